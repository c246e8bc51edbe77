def work():
    for _ in range(80000):
        pass

def f1():
    work()

class Thing1:
    def __init__(self):
        f1()

def f0():
    work()
    Thing1()

import time
end = time.monotonic() + 5
while time.monotonic() < end:
    f0()

# Profiler:       austin (austin 4.0.0), for the mode wall
# Command:        austin --interval 1ms --output austin.mojo python3 reduced-construct-constructor.py && mojo2austin austin.mojo profile.austin
# Settings:       --interval 1ms
# True stack:     f0;Thing1.__init__;f1;work
# Reported stack: P29;T0:29;reduced-construct-constructor.py:Thing1.__init__:10;reduced-construct-constructor.py:f1:6;reduced-construct-constructor.py:work:2
# What is wrong:  no root leads to f1 (no root), in 99.9% of the samples that pass through this construct
