SIXTEEN, LENGTH = [0] * 16, 2048 - b"".__sizeof__()
def work():
    for _ in SIXTEEN:
        b"x" * LENGTH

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

# Profiler:       pyroscope (1.4.0 on Python 3.14.8), for the mode alloc
# Command:        python3 reduced-construct-wide_name.py, under the profiler
# Settings:       report_thread_name=True; mem_heap_sample_size=16 KiB, for heap
# True stack:     f0;функция1;f1;work
# Reported stack: f0;<non-ascii>;f1;work
# What is wrong:  <non-ascii> stands between f0 and f1 (phantom frame), in 100.0% of the samples that pass through this construct
