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

# Profiler:       ddtrace (4.16.1 on Python 3.11.2), for the mode cpu
# Command:        DD_PROFILING_ENABLED=true DD_PROFILING_OUTPUT_PPROF=profile DD_TRACE_ENABLED=false DD_INSTRUMENTATION_TELEMETRY_ENABLED=false DD_REMOTE_CONFIGURATION_ENABLED=false ddtrace-run python3 reduced-construct-wide_name-cpu.py
# Settings:       DD_PROFILING_HEAP_SAMPLE_SIZE: 128 KiB for alloc, 16 KiB for heap; DD_PROFILING_CAPTURE_PCT=100, for lock; DD_PROFILING_UPLOAD_INTERVAL=86400, and only the last snapshot is kept, for heap
# True stack:     f0;функция1;f1;work
# Reported stack: <invalid>;f1;work
# What is wrong:  no root leads to f1 (no root), in 100.0% of the samples that pass through this construct
