def work():
    for _ in range(80000):
        pass

def f1():
    work()

async def generate1():
    yield
    f1()
async def consume1():
    async for _ in generate1(): pass

def f0():
    work()
    list(consume1().__await__())

import time
end = time.monotonic() + 5
while time.monotonic() < end:
    f0()

# Profiler:       austin (austin 4.0.0), for the mode wall
# Command:        austin --interval 1ms --output austin.mojo python3 reduced-calls.py && mojo2austin austin.mojo profile.austin
# Settings:       --interval 1ms
# True stack:     f0;consume1;generate1;f1;work
# Reported stack: P30;T0:30;reduced-calls.py:f1:6;reduced-calls.py:work:2
# What is wrong:  no root leads to reduced-calls.py:f1:6 (no root), in 0.5% of the samples
