def work():
    for _ in range(80000):
        pass

def f1():
    work()

def функция1():
    f1()

def f0():
    work()
    функция1()

import time
end = time.monotonic() + 5
while time.monotonic() < end:
    f0()

# Profiler:       austin (austin 4.0.0), for the mode wall
# Command:        austin --interval 1ms --output austin.mojo python3 reduced-construct-wide_name.py && mojo2austin austin.mojo profile.austin
# Settings:       --interval 1ms
# True stack:     f0;функция1;f1;work
# Reported stack: P30;T0:30;reduced-construct-wide_name.py:f1:6;reduced-construct-wide_name.py:work:2
# What is wrong:  no root leads to f1 (no root), in 100.0% of the samples that pass through this construct
