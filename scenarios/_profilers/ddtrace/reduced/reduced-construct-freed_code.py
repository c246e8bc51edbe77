def work():
    for _ in range(80000):
        pass

def f1():
    work()

def f2():
    work()

def f3():
    work()

def f0():
    work()
    exec("def fresh1(): f1()", globals())
    globals().pop("fresh1")()
    exec("def fresh2(): f2()", globals())
    globals().pop("fresh2")()
    exec("def fresh3(): f3()", globals())
    globals().pop("fresh3")()

import time
end = time.monotonic() + 5
while time.monotonic() < end:
    f0()

# Profiler:       ddtrace (4.16.1 on Python 3.11.2), for the mode cpu
# Command:        DD_PROFILING_ENABLED=true DD_PROFILING_OUTPUT_PPROF=profile DD_TRACE_ENABLED=false DD_INSTRUMENTATION_TELEMETRY_ENABLED=false DD_REMOTE_CONFIGURATION_ENABLED=false ddtrace-run python3 reduced-construct-freed_code.py
# Settings:       DD_PROFILING_HEAP_SAMPLE_SIZE: 128 KiB for alloc, 16 KiB for heap; DD_PROFILING_CAPTURE_PCT=100, for lock; DD_PROFILING_UPLOAD_INTERVAL=86400, and only the last snapshot is kept, for heap
# True stack:     f0;fresh3;f3;work
# Reported stack: f0;fresh1;f3;work
# What is wrong:  fresh1 does not call f3 (wrong caller), in 64.4% of the samples that pass through this construct
