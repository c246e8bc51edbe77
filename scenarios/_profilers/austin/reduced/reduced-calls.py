def work():
    for _ in range(4000):
        pass

def f1():
    work()

def f0():
    work()
    any(f1() for _ in (0,))

import time
end = time.monotonic() + 5
while time.monotonic() < end:
    f0()

# Profiler:       austin (austin 4.0.0), for the mode wall
# Command:        austin --interval 1ms --output austin.mojo python3 reduced-calls.py && mojo2austin austin.mojo profile.austin
# Settings:       --interval 1ms
# True stack:     f0;<genexpr>;f1;work
# Reported stack: P30;T0:30;reduced-calls.py:f1:6;reduced-calls.py:work:2
# What is wrong:  no root leads to reduced-calls.py:f1:6 (no root), in 1.5% of the samples
