"""Many locks are each made, held once for 20 ms, and dropped."""

import threading
import time

import truth

HOLD_NS = 20_000_000


def hold_once() -> None:
    with threading.Lock():
        start = time.monotonic_ns()
        time.sleep(HOLD_NS / 1e9)
        held = time.monotonic_ns() - start
    truth.add("sampled_hold_ns", held // 10)


def main() -> None:
    for _ in range(truth.RUN_NS // HOLD_NS):
        hold_once()
