"""What late_code.py loads."""

import time


def late_spin(cpu_ns: int) -> None:
    end = time.thread_time_ns() + cpu_ns
    while time.thread_time_ns() < end:
        for _ in range(20_000):
            pass


def late(cpu_ns: int) -> None:
    late_spin(cpu_ns)
