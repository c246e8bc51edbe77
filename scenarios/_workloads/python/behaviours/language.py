"""A tour of Python's odd corners, and the standard library's examples. Each notes its result."""

import asyncio
import contextlib
import contextvars
import ctypes
import dataclasses
import difflib
import doctest
import functools
import gc
import importlib.util
import io
import pickletools
import statistics
import sys
import threading
import time
import traceback
import unittest
import weakref
from collections.abc import AsyncIterator, Callable, Generator
from typing import Any

import truth
from stackproof_service import at_work, observe

# Of the interpreter's own tests, where a distribution has packaged them.
OWN_TESTS = "scope super yield_from contextlib property with raise exception_variations"

corners: list[Callable[[], object]] = []


def corner(function: Callable[[], object]) -> Callable[[], object]:
    corners.append(function)
    return function


def dwell() -> None:
    """Long enough for a sampler to find the caller's frame as it is now."""
    for _ in range(3000):
        pass


@corner
def deleted_names() -> object:
    class Thing:
        def method(self, other: int, *rest: int) -> int:
            del self, other, rest
            dwell()
            return 1

        @classmethod
        def maker(cls) -> int:
            del cls
            dwell()
            return 2

    return Thing().method(0), Thing.maker()


@corner
def odd_receivers() -> object:
    """What is called self or cls may be anything, and may not like to be looked at."""
    looks = []

    class Touchy:
        def __getattribute__(self, name: str) -> Any:
            looks.append(name)
            raise RuntimeError(name)

        def __repr__(self) -> str:
            looks.append("repr")
            return "touchy"

    def take(self: object, cls: object) -> Callable[[], object]:
        dwell()
        return lambda: (self, cls)

    for each in (Touchy(), None, 3, Touchy):
        take(each, each)()
    return looks


@corner
def cells_and_locals() -> object:
    count = 0

    def bump() -> None:
        nonlocal count
        dwell()
        count += 1

    for _ in range(3):
        bump()
        count *= 2
    return count, sorted(locals())


@corner
def generators() -> object:
    log: list[object] = []

    def inner() -> Generator[int, int, str]:
        try:
            log.append((yield 1))
            yield 2
        except KeyError:
            dwell()
            return "thrown"
        finally:
            log.append("closed")
        return "ended"

    def outer() -> Generator[int, int, None]:
        log.append((yield from inner()))
        yield 3

    first, second = outer(), outer()
    log += [next(first), first.send(7), first.throw(KeyError()), next(second)]
    second.close()
    return log


@corner
def exception_chains() -> object:
    def fail() -> None:
        try:
            dwell()
            raise KeyError(1)
        except KeyError as error:
            dwell()
            raise ExceptionGroup("both", [ValueError(2), TypeError(3)]) from error

    seen: list[object] = []
    try:
        fail()
    except* ValueError as group:
        seen += [repr(group.__cause__), len(traceback.extract_tb(group.__traceback__))]
    except* TypeError:
        seen.append(sys.exception() is not None)
    return seen, sys.exception()


@corner
def lifetimes() -> object:
    log = []

    class Mortal:
        def __del__(self) -> None:
            dwell()
            log.append("died")

    def hold() -> "weakref.ref[Mortal]":
        mortal = Mortal()
        dwell()
        return weakref.ref(mortal)

    gone = hold()
    # A sampler may hold a frame until its next sample.
    end = time.thread_time() + 0.5
    while gone() is not None and time.thread_time() < end:
        dwell()
        gc.collect(0)
    return log, gone() is None


@corner
def too_deep() -> object:
    def descend() -> None:
        descend()

    # The usual limit then leaves room for a profiler that walks these stacks by recursion too.
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(100)
    try:
        descend()
    except RecursionError:
        return "refused"
    finally:
        sys.setrecursionlimit(usual)
    return "endless"


@corner
def classes_made_on_the_fly() -> object:
    class Meta(type):
        def __call__(cls, *arguments: int) -> Any:
            dwell()
            return super().__call__(*reversed(arguments))

    base = dataclasses.make_dataclass("Pair", ["left", "right"], slots=True)
    pair = Meta("Odd \N{SNOWMAN}", (base,), {"both": property(lambda own: own.left - own.right)})(
        1, 5
    )
    match pair:
        case base(left=5):  # type: ignore[misc]
            return pair.both
    return None


@corner
def code_without_a_source() -> object:
    code = compile("def f(): dwell(); return f.__code__.co_name", "", "exec")
    names: dict[str, Any] = {"dwell": dwell}
    exec(code, names)
    own = names["f"].__code__
    names["f"].__code__ = own.replace(
        co_name="", co_qualname="", co_firstlineno=0, co_linetable=b""
    )
    return names["f"]()


@corner
def callbacks_from_c() -> object:
    pointer = ctypes.POINTER(ctypes.c_int)

    def compare(left: Any, right: Any) -> int:
        return int(left[0] - right[0])

    numbers = (ctypes.c_int * 5)(3, 1, 4, 1, 5)
    callback = ctypes.CFUNCTYPE(ctypes.c_int, pointer, pointer)(compare)
    ctypes.CDLL(None).qsort(numbers, len(numbers), ctypes.sizeof(ctypes.c_int), callback)
    return list(numbers), functools.reduce(lambda left, right: left * 2 + right, numbers)


@corner
def tasks_and_contexts() -> object:
    variable = contextvars.ContextVar("variable", default=0)

    async def numbers() -> AsyncIterator[int]:
        for number in range(3):
            await asyncio.sleep(0)
            yield number + variable.get()

    async def add(start: int) -> int:
        variable.set(start)
        return sum([number async for number in numbers()])

    async def main() -> object:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(add(start)) for start in (10, 20)]
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.Event().wait(), 0.001)
        return [task.result() for task in tasks], await asyncio.to_thread(variable.get)

    return asyncio.run(main())


@corner
def locks() -> object:
    lock, again = threading.Lock(), threading.RLock()
    with lock, again, again, threading.Condition(again) as condition:
        taken = lock.acquire(blocking=False), lock.acquire(True, 0.001), lock.locked(), condition
    with contextlib.suppress(RuntimeError):
        lock.release()
    event, semaphore = threading.Event(), threading.BoundedSemaphore(1)
    return taken, event.wait(0.001), semaphore.acquire(timeout=1), semaphore.acquire(False)


def try_out(function: Callable[[], object], results: set[str], errors: set[str]) -> None:
    try:
        results.add(repr(function()))
    except Exception as error:
        errors.add(repr(error))


def own_tests() -> None:
    for module in (difflib, pickletools, statistics):
        with contextlib.redirect_stdout(io.StringIO()):
            observe(f"examples of {module.__name__}", tuple(doctest.testmod(module)))
    for name in OWN_TESTS.split():
        if importlib.util.find_spec("test") and importlib.util.find_spec(f"test.test_{name}"):
            result = unittest.TestResult()
            unittest.defaultTestLoader.loadTestsFromName(f"test.test_{name}").run(result)
            failed = [test.id() for test, _ in result.failures + result.errors]
            observe(f"tests of {name}", failed)


def workload() -> None:
    own_tests()
    # Each runs many times, so that the interpreter specializes it and a sampler meets it.
    for function in corners:
        end = time.monotonic_ns() + truth.RUN_NS // 4 // len(corners)
        results: set[str] = set()
        errors: set[str] = set()
        while not (results or errors) or time.monotonic_ns() < end:
            try_out(function, results, errors)
        observe(function.__name__, sorted(results))
        observe(f"errors in {function.__name__}", sorted(errors))
    at_work()
