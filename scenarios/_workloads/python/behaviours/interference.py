"""The mix, and then blocking calls, signals, a timer and a child, for no profiler to disturb."""

import ctypes
import os
import select
import signal

import truth
from mix import mix
from work import join, pause, spin, start_threads

ROUNDS = 20
BLOCK_MS = 10
TIMER_SECONDS = 1000
# Python's own functions would try again after EINTR. A C extension calls these.
libc = ctypes.CDLL(None)

# Before the profiler starts, unless it has started from outside and taken the timer already.
entries = len(os.listdir("/usr/bin"))
has_timer = signal.getitimer(signal.ITIMER_REAL)[0] == 0
own_signals = [signal.SIGUSR1, signal.SIGALRM] if has_timer else [signal.SIGUSR1]
received: list[int] = []
for number in own_signals:
    signal.signal(number, lambda number, _: received.append(number))
if has_timer:
    signal.alarm(TIMER_SECONDS)


def write_later(pipe: int) -> None:
    spin(BLOCK_MS * 10**6)
    os.write(pipe, b"x")


def is_read_cut(buffer: "ctypes.Array[ctypes.c_char]") -> bool:
    reader, writer = os.pipe()
    threads = start_threads({"writer": lambda: write_later(writer)})
    count: int = libc.read(reader, buffer, 1)
    join(threads)
    os.close(reader)
    os.close(writer)
    return count != 1


def is_listing_bad() -> bool:
    try:
        return len(os.listdir("/usr/bin")) != entries
    except InterruptedError:
        return True


def block() -> None:
    buffer = ctypes.create_string_buffer(64)
    with select.epoll() as nothing:
        for _ in range(ROUNDS):
            truth.add("rounds", 1)
            truth.add("cut_sleeps", libc.usleep(BLOCK_MS * 1000) != 0)
            truth.add("cut_waits", libc.epoll_wait(nothing.fileno(), buffer, 1, BLOCK_MS) != 0)
            truth.add("cut_reads", is_read_cut(buffer))
            truth.add("bad_listings", is_listing_bad())


def is_child_bad() -> bool:
    program = os.environ["STACKPROOF_WORKLOADS"] + "/child"
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        os.dup2(writer, 1)
        os.execv(program, [program])
    os.close(writer)
    with open(reader, "rb") as pipe:
        output = pipe.read()
    return output != b"counted\n" or os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != 7


def are_signals_wrong() -> bool:
    for number in own_signals:
        os.kill(os.getpid(), number)
    # Counted in pauses, since time may pass with no core for the handler.
    for _ in range(2000):
        if len(received) >= len(own_signals):
            break
        pause(10**6)
    return sorted(received) != sorted(own_signals)


def workload() -> None:
    if os.environ.get("STACKPROOF_BRIEF"):
        spin(100_000_000)
    else:
        mix()
        with truth.measure("blocked"):
            block()
            truth.add("bad_children", is_child_bad())
        truth.add("wrong_signals", are_signals_wrong())
        truth.add("lost_timers", not (has_timer and signal.alarm(0) > TIMER_SECONDS / 2))
    print("the workload has ended")
