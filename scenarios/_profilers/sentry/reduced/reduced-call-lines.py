def work():
    for _ in range(80000):
        pass

def f1():
    work()

class Thing1:
    def __format__(self, spec):
        f1()
        return ""

def f0():
    work()
    f"{Thing1()}"

import time
end = time.monotonic() + 5
while time.monotonic() < end:
    f0()

# Profiler:       sentry (3.1.0 on Python 3.11.2), for the mode wall
# Command:        python3 reduced-call-lines.py, under the profiler
# Settings:       sys.setswitchinterval(1e-5)
# True stack:     f0;Thing1.__format__;f1;work
# Reported stack: f0;Thing1.__format__;f1;work
# What is wrong:  Thing1.__format__ calls f1 at line 10, not 11 (wrong line), in 2.2% of the samples
