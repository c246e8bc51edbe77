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

# Profiler:       ddtrace (4.16.1 on Python 3.11.2), for the mode wall
# Command:        DD_PROFILING_ENABLED=true DD_PROFILING_OUTPUT_PPROF=profile DD_TRACE_ENABLED=false DD_INSTRUMENTATION_TELEMETRY_ENABLED=false DD_REMOTE_CONFIGURATION_ENABLED=false ddtrace-run python3 reduced-calls.py
# Settings:       DD_PROFILING_HEAP_SAMPLE_SIZE: 128 KiB for alloc, 16 KiB for heap; DD_PROFILING_CAPTURE_PCT=100, for lock; DD_PROFILING_UPLOAD_INTERVAL=86400, and only the last snapshot is kept, for heap
# True stack:     f0;consume1;generate1;f1;work
# Reported stack: generate1;f1;work
# What is wrong:  no root leads to generate1 (no root), in 1.3% of the samples
