"""One thread waits for a lock that another holds: 40 ms in short_wait(), 80 ms in long_wait()."""

import queue
import threading

import truth
from work import join, pause, start_threads

PART_NS = 40_000_000

# These use no lock that Python code can see.
requests: queue.SimpleQueue[int] = queue.SimpleQueue()
held: queue.SimpleQueue[None] = queue.SimpleQueue()


def hold(lock: "threading.Lock") -> None:
    while hold_ns := requests.get():
        with lock:
            held.put(None)
            pause(hold_ns)


def contend(lock: "threading.Lock", hold_ns: int, part: str) -> None:
    requests.put(hold_ns)
    held.get()
    with truth.measure(part):
        lock.acquire()
    lock.release()


def short_wait(lock: "threading.Lock") -> None:
    contend(lock, PART_NS, "short")


def long_wait(lock: "threading.Lock") -> None:
    contend(lock, 2 * PART_NS, "long")


def workload() -> None:
    # Made here, since a profiler sees only the locks that are made after it has started.
    lock = threading.Lock()
    threads = start_threads({"holder": lambda: hold(lock)})
    for _ in range(max(1, round(truth.round_ns() / (3 * PART_NS)))):
        short_wait(lock)
        long_wait(lock)
    requests.put(0)
    join(threads)
