"""Two chains of ten functions take turns, and each returns at once.

No two depths have one function, and no depth always has the same, so a stack that changes while it
is read cannot look whole.
"""

import time

import truth

# A loop lets the interpreter stop on the way back up too. See no_safepoints for code without.
ONCE = (None,)


def ping_10() -> None:
    for _ in ONCE:
        pass


def ping_9() -> None:
    for _ in ONCE:
        ping_10()


def ping_8() -> None:
    for _ in ONCE:
        ping_9()


def ping_7() -> None:
    for _ in ONCE:
        ping_8()


def ping_6() -> None:
    for _ in ONCE:
        ping_7()


def ping_5() -> None:
    for _ in ONCE:
        ping_6()


def ping_4() -> None:
    for _ in ONCE:
        ping_5()


def ping_3() -> None:
    for _ in ONCE:
        ping_4()


def ping_2() -> None:
    for _ in ONCE:
        ping_3()


def ping_1() -> None:
    for _ in ONCE:
        ping_2()
        ping_2()
        ping_2()


def pong_10() -> None:
    for _ in ONCE:
        pass


def pong_9() -> None:
    for _ in ONCE:
        pong_10()


def pong_8() -> None:
    for _ in ONCE:
        pong_9()


def pong_7() -> None:
    for _ in ONCE:
        pong_8()


def pong_6() -> None:
    for _ in ONCE:
        pong_7()


def pong_5() -> None:
    for _ in ONCE:
        pong_6()


def pong_4() -> None:
    for _ in ONCE:
        pong_5()


def pong_3() -> None:
    for _ in ONCE:
        pong_4()


def pong_2() -> None:
    for _ in ONCE:
        pong_3()


def pong_1() -> None:
    for _ in ONCE:
        pong_2()
        pong_2()
        pong_2()


def a() -> None:
    end = time.monotonic_ns() + truth.round_ns()
    while time.monotonic_ns() < end:
        for _ in range(2000):
            ping_1()
            pong_1()


def workload() -> None:
    with truth.measure("a"):
        a()
