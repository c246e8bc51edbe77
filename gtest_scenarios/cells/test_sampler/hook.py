"""A small wall-clock sampler for the project's own tests. FAULT=A+B plants faults in it."""

import functools
import itertools
import os
import random
import signal
import sys
import threading
import time
from pathlib import Path
from types import FrameType

from disturbances import AT_EACH_SAMPLE, AT_START
from faults import FAULTS
from recording import Frame, Recording, Sample, as_pprof

FAULT = os.environ.get("FAULT", "")
PERIOD_NS = 5_000_000

main_thread = threading.get_ident()
sessions = itertools.count(1)


@functools.cache
def shared(stack: tuple[Frame, ...]) -> list[Frame]:
    """Or its own samples would be a leak."""
    return list(stack)


def walk(frame: FrameType | None) -> list[Frame]:
    stack = []
    while frame is not None:
        stack.append(Frame(frame.f_code.co_name, frame.f_code.co_filename, frame.f_lineno or 0))
        frame = frame.f_back
    return shared(tuple(reversed(stack)))


def snapshot() -> dict[int, list[Frame]]:
    """A thread may run on while its frames are read, so one with a new leaf is read again."""
    leaves: dict[int, FrameType] = {}
    stacks: dict[int, list[Frame]] = {}
    own = threading.get_ident()
    while moved := {
        ident: leaf
        for ident, leaf in sys._current_frames().items()
        if ident != own and leaves.get(ident) is not leaf
    }:
        leaves |= moved
        stacks |= {ident: walk(leaf) for ident, leaf in moved.items()}
    return stacks


def sample(recording: Recording, stopping: threading.Event) -> None:
    """Once in each period, at a random point. A late sample stands for those that it missed."""
    chance = random.Random()
    began = time.monotonic_ns()
    taken = 0
    while not stopping.wait(
        (began + (taken + chance.random()) * PERIOD_NS - time.monotonic_ns()) / 1e9
    ):
        due = range(taken, max((time.monotonic_ns() - began) // PERIOD_NS, taken + 1))
        taken = due.stop
        if FAULT == "signals":
            signal.pthread_kill(main_thread, signal.SIGPROF)
        for _ in due if FAULT in AT_EACH_SAMPLE else ():
            AT_EACH_SAMPLE[FAULT]()
        now, stacks = time.time_ns(), snapshot()
        for thread in threading.enumerate():
            if thread.ident in stacks:
                stack = stacks[thread.ident]
                recording.samples += [
                    Sample(stack, thread.ident, thread.name, now, PERIOD_NS) for _ in due
                ]


running: list[tuple[threading.Thread, Recording, threading.Event]] = []


def start(mode: str) -> None:
    if FAULT == "off" or (running and FAULT != "second sampler"):
        return
    if FAULT in AT_START:
        AT_START[FAULT]()
    sys.setswitchinterval(0.0001)
    session = Recording(PERIOD_NS, time.time_ns()), threading.Event()
    running.append((threading.Thread(target=sample, args=session, daemon=True), *session))
    # Its thread must take none of the program's signals.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    running[-1][0].start()
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def stop() -> None:
    if FAULT == "off":
        return
    sampler, recording, stopping = running.pop()
    running.clear()
    stopping.set()
    sampler.join()
    recording.duration_ns = time.time_ns() - recording.start_ns
    for fault in FAULT.split("+"):
        if fault in FAULTS:
            FAULTS[fault](recording)
    if (number := next(sessions)) != 3 or FAULT != "lost session":
        Path(f"profile_{number}.pprof").write_bytes(as_pprof(recording))
    if FAULT == "crash" and os.environ.get("STACKPROOF_BRIEF"):
        os.abort()
    if FAULT == "hang" and os.environ.get("STACKPROOF_BRIEF"):
        signal.pause()
