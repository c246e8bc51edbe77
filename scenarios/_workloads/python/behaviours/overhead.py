"""Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep."""

import os
import time

import truth
from mix import mix
from work import pause


def workload() -> None:
    if gate := os.environ.get("STACKPROOF_GATE"):
        open(gate, "w").close()
        while os.path.exists(gate):
            pause(5_000_000)
    truth.add("from_unix_ms", time.time_ns() // 10**6)
    if idle := os.environ.get("IDLE_SEC"):
        pause(int(idle) * 10**9)
    else:
        mix()
    truth.add("to_unix_ms", time.time_ns() // 10**6)
