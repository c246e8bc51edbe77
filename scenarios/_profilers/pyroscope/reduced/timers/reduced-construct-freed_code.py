def work():
    for _ in range(4000):
        pass

def f1():
    work()

def f2():
    work()

def f0():
    work()
    exec("def fresh1(): f1()", globals())
    globals().pop("fresh1")()
    exec("def fresh2(): f2()", globals())
    globals().pop("fresh2")()

import time
end = time.monotonic() + 5
while time.monotonic() < end:
    f0()

# Profiler:       pyroscope (1.4.0 on Python 3.14.8), for the mode cpu
# Command:        python3 reduced-construct-freed_code.py, under the profiler
# Settings:       cpu_implementation=Stack; report_thread_name=True; mem_heap_sample_size=16 KiB, for heap
# True stack:     f0;fresh1;f1;work
# Reported stack: f0;fresh2;f1;work
# What is wrong:  fresh2 does not call f1 (wrong caller), in 61.3% of the samples that pass through this construct
