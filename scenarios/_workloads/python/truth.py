"""Ground truth for Python workloads: figures that the kernel measured without a profiler."""

import ctypes
import json
import os
import platform
import resource
import struct
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DATA_DIR = Path(os.environ.get("DATA_DIR", "."))
RUN_NS = int(os.environ.get("EXECUTION_TIME_SEC", "6")) * 10**9
MODE = os.environ.get("STACKPROOF_MODE", "")

# Each round's thousandths of the run. Round 0 is all of a run that has no rounds.
ROUNDS = [1000, *map(int, os.environ.get("STACKPROOF_ROUNDS", "").split())]

spent_bytes = 0

_figures: Counter[str] = Counter()
_parts: list[dict[str, object]] = []
_thread = threading.local()
# Its calls keep the GIL. A sampler that waits for the GIL would otherwise always find us here.
_libc = ctypes.PyDLL(None, use_errno=True)
_lock = threading.Lock()
_start = (0, 0, 0, 0)


def add(key: str, amount: int) -> None:
    with _lock:
        _figures[key] += amount


def process_cpu_ns() -> int:
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return round((usage.ru_utime + usage.ru_stime) * 10**9)


@contextmanager
def thread_cpu(*keys: str) -> Iterator[None]:
    """Adds the CPU time that this thread spends in the block to each of `keys`."""
    start = time.thread_time_ns()
    yield
    spent = time.thread_time_ns() - start
    for key in keys:
        add(key, spent)


@contextmanager
def wall(*keys: str) -> Iterator[None]:
    """Adds the time that the block takes to each of `keys`."""
    start = time.monotonic_ns()
    yield
    elapsed = time.monotonic_ns() - start
    for key in keys:
        add(key, elapsed)


def enter_round(number: int) -> None:
    _thread.round = number


def round_ns() -> int:
    """How long this thread's round should run."""
    return RUN_NS * ROUNDS[getattr(_thread, "round", 0)] // 1000


def about_this_thread(name: bytes) -> bytes:
    text = ctypes.create_string_buffer(100)
    file = _libc.open(b"/proc/thread-self/" + name, os.O_RDONLY)
    if file < 0 or _libc.read(file, text, len(text) - 1) < 0:
        raise OSError(ctypes.get_errno(), "cannot read /proc/thread-self", name)
    _libc.close(file)
    return text.value


def waited_ns() -> int:
    """How long this thread has been ready to run, and had no core. See ../has-waits."""
    try:
        return int(about_this_thread(b"schedstat").split()[1])
    except FileNotFoundError:
        return 0


def add_part(part: str, amounts: dict[str, int], **when: int) -> None:
    """Adds each amount to `part` and to the total, and notes the round and the thread."""
    for clock, amount in amounts.items():
        add(f"{part}_{clock}", amount)
        add(f"total_{clock}", amount)
    names = [threading.current_thread().name, about_this_thread(b"comm").decode().strip()]
    thread = {
        "thread_ids": [threading.get_native_id(), threading.get_ident()],
        "thread_names": names,
    }
    _parts.append(
        {"part": part, "round": getattr(_thread, "round", 0), **thread, **when, **amounts}
    )


def open_task_clock() -> int:
    """Perf's task clock of this thread, which counts from now."""
    perf_event_open = {"x86_64": 298, "aarch64": 241}[platform.machine()]
    software, task_clock, user_only = 1, 1, 0b1100000
    event = struct.pack("IIQ24xQ16x", software, 64, task_clock, user_only)
    counter = ctypes.CDLL(None, use_errno=True).syscall(perf_event_open, event, 0, -1, -1, 0)
    if counter < 0:
        raise OSError(ctypes.get_errno(), "cannot open perf's task clock")
    return int(counter)


@contextmanager
def measure(part: str) -> Iterator[None]:
    """Adds this thread's time in the block, on each clock, to `part` and to the total."""
    counter = open_task_clock() if MODE == "task" else None
    waited, began, bytes_before = waited_ns(), time.time_ns(), spent_bytes
    cpu, start = time.thread_time_ns(), time.monotonic_ns()
    yield
    spent = {"wall_ns": time.monotonic_ns() - start, "cpu_ns": time.thread_time_ns() - cpu}
    waited = waited_ns() - waited
    spent["running_ns"] = spent["cpu_ns"] + waited
    if spent_bytes > bytes_before:
        spent["bytes"] = spent_bytes - bytes_before
    if counter is not None:
        (spent["task_ns"],) = struct.unpack("Q", os.read(counter, 8))
        os.close(counter)
    add("waited_ns", waited)
    add_part(part, spent, from_unix_us=began // 1000)


@contextmanager
def awaiting(part: str) -> Iterator[None]:
    """Adds the time that a task takes over the block, in which others may run, to `part`."""
    start = time.monotonic_ns()
    yield
    add_part(part, {"await_ns": time.monotonic_ns() - start})


def count(part: str, objects: int, size: int) -> None:
    """Adds so many objects of so many bytes each to `part` and to the total."""
    add_part(part, {"objects": objects, "bytes": objects * size})


def start_again() -> None:
    """For a forked child, which must not report its parent's figures."""
    global _start
    _figures.clear()
    _parts.clear()
    _start = (process_cpu_ns(), time.thread_time_ns(), time.monotonic_ns(), waited_ns())


@contextmanager
def measuring() -> Iterator[None]:
    """Writes truth.PID.json after the block, with `cpu_ns`, `wall_ns` and all that was added.

    `cpu_ns` includes the profiler's own threads, which can take several percent at a fixed rate.
    `main_thread_cpu_ns` does not.
    """
    start_again()
    yield
    cpu, thread_cpu_ns, wall_ns, waited = _start
    add("wall_ns", time.monotonic_ns() - wall_ns)
    add("main_thread_cpu_ns", time.thread_time_ns() - thread_cpu_ns)
    add("cpu_ns", process_cpu_ns() - cpu)
    _figures.setdefault("waited_ns", waited_ns() - waited)
    write()


def write() -> None:
    end = {"unix_us": time.time_ns() // 1000, "process_cpu_ns": process_cpu_ns()}
    text = json.dumps({**_figures, "parts": _parts, "end": end})
    (DATA_DIR / f"truth.{os.getpid()}.json").write_text(text + "\n")
