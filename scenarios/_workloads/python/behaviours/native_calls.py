"""Equal CPU time in bytecode, in C that holds the GIL, and in C that has released it."""

import hashlib
import itertools
import time

import truth
from work import spin


def in_bytecode() -> None:
    spin(truth.round_ns() // 3)


def holding_lock() -> None:
    end = time.thread_time_ns() + truth.round_ns() // 3
    while time.thread_time_ns() < end:
        sum(itertools.repeat(1, 10_000_000))


def without_lock() -> None:
    end = time.thread_time_ns() + truth.round_ns() // 3
    while time.thread_time_ns() < end:
        hashlib.pbkdf2_hmac("sha256", b"password", b"salt", 100_000)


def workload() -> None:
    with truth.measure("bytecode"):
        in_bytecode()
    with truth.measure("holding"):
        holding_lock()
    with truth.measure("without"):
        without_lock()
