"""A small wall-clock sampler for the project's own tests. FAULT plants a fault in it."""

import json
import os
import random
import signal
import sys
import threading
import time
from collections import defaultdict
from pathlib import Path
from types import FrameType

FAULT = os.environ.get("FAULT")
PERIOD = 0.005
KEPT_FRAMES = 64

frames: dict[tuple[str, str, int], int] = {}
stacks: dict[str, list[list[int]]] = defaultdict(list)
stopping = threading.Event()
main_thread = threading.get_ident()
own_cpu_seconds: list[float] = []


def walk(frame: FrameType | None) -> list[int]:
    stack = []
    while frame is not None:
        line = (frame.f_lineno or 0) + (FAULT == "line off by one")
        key = (frame.f_code.co_name, frame.f_code.co_filename, line)
        stack.append(frames.setdefault(key, len(frames)))
        frame = frame.f_back
    return (stack[:KEPT_FRAMES] if FAULT == "cut roots" else stack)[::-1]


def sample() -> None:
    """Once in each period, at a random point. A late sample stands for those that it missed."""
    chance = random.Random(1)
    began = time.monotonic()
    taken = 0
    while not stopping.wait(began + (taken + chance.random()) * PERIOD - time.monotonic()):
        due = range(taken, max(int((time.monotonic() - began) / PERIOD), taken + 1))
        taken = due.stop
        count = sum(FAULT != "lost samples" or number % 4 > 0 for number in due)
        if FAULT == "signals":
            signal.pthread_kill(main_thread, signal.SIGPROF)
        running = sys._current_frames()
        for thread in threading.enumerate():
            is_missed = FAULT == "missed thread" and thread.name == "short"
            if thread is not sampler and thread.ident in running and not is_missed:
                stacks[thread.name] += [walk(running[thread.ident])] * count
    own_cpu_seconds.append(time.thread_time())


sampler = threading.Thread(target=sample)


def start(mode: str) -> None:
    if FAULT == "off":
        return
    if FAULT == "signals":
        signal.signal(signal.SIGPROF, lambda *_: None)
    if FAULT == "timer":
        signal.alarm(0)
    sys.setswitchinterval(0.0001)
    sampler.start()


def stop() -> None:
    if FAULT == "off":
        return
    stopping.set()
    sampler.join()
    unprofiled = time.process_time() - sum(own_cpu_seconds)
    profile = {
        "$schema": "https://www.speedscope.app/file-format-schema.json",
        "shared": {"frames": [{"name": n, "file": f, "line": line} for n, f, line in frames]},
        "profiles": [
            {
                "type": "sampled",
                "name": name,
                "unit": "seconds",
                "startValue": 0,
                "endValue": PERIOD * len(samples),
                "samples": samples,
                "weights": [PERIOD] * len(samples),
            }
            for name, samples in stacks.items()
        ],
    }
    Path("profile.speedscope.json").write_text(json.dumps(profile))
    while FAULT == "20% overhead" and time.process_time() < 1.2 * unprofiled:
        pass
    if FAULT == "crash" and os.environ.get("STACKPROOF_BRIEF"):
        os.abort()
    if FAULT == "hang" and os.environ.get("STACKPROOF_BRIEF"):
        signal.pause()
