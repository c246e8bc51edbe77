"""Nearly all time is in zlib's deflate(), which Python calls in a loop."""

import os
import time
import zlib

import truth

DATA = os.urandom(1 << 16)


def compress() -> None:
    end = time.thread_time_ns() + truth.RUN_NS
    while time.thread_time_ns() < end:
        zlib.compress(DATA)


def main() -> None:
    with truth.measure("compress"):
        compress()
