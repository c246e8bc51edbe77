"""Nearly all time is in zlib's deflate(), which Python calls in a loop."""

import os
import time
import zlib

import truth

DATA = os.urandom(1 << 16)


def compress() -> None:
    # By the wall clock, whose reading is no system call: samplers on the same core favour those.
    end = time.monotonic_ns() + truth.RUN_NS
    while time.monotonic_ns() < end:
        zlib.compress(DATA)


def main() -> None:
    with truth.measure("compress"):
        compress()
