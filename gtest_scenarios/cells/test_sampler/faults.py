"""The faults that can be planted in a recording, by name."""

import random
import re
from collections.abc import Callable
from dataclasses import replace
from linecache import getline
from pathlib import Path

from recording import Frame, Recording, Sample

LOST_NS = 300_000_000
chance = random.Random()

Fault = Callable[[Recording], None]
StackEdit = Callable[[list[Frame]], list[Frame]]


def in_samples(part: float, edit: Callable[[Sample], list[Sample]]) -> Fault:
    def plant(run: Recording) -> None:
        run.samples = [
            new for old in run.samples for new in (edit(old) if chance.random() < part else [old])
        ]

    return plant


def in_stacks(part: float, edit: StackEdit) -> Fault:
    return in_samples(part, lambda sample: [replace(sample, stack=edit(sample.stack))])


def in_frames(part: float, edit: Callable[[Frame], Frame]) -> Fault:
    return in_stacks(part, lambda stack: [edit(frame) for frame in stack])


def keep_if(test: Callable[[Recording, Sample], bool]) -> Fault:
    def plant(run: Recording) -> None:
        run.samples = [sample for sample in run.samples if test(run, sample)]

    return plant


def to_sibling(run: Recording) -> None:
    """4.5% of the samples in b(), which has two thirds, are 3 points."""
    of_a = next(s.stack[-3:] for s in run.samples if [f.name for f in s.stack[-2:-1]] == ["a"])
    in_stacks(0.045, lambda stack: stack[:-3] + of_a if stack[-2].name == "b" else stack)(run)


def tear(run: Recording) -> None:
    stacks = [sample.stack for sample in run.samples]
    in_stacks(0.01, lambda stack: stack[:-1] + chance.choice(stacks)[-2:])(run)


def make_stale(run: Recording) -> None:
    stacks = [sample.stack for sample in run.samples]
    for index, sample in enumerate(run.samples):
        sample.stack = (
            stacks[index - LOST_NS // run.period_ns] if index * run.period_ns >= LOST_NS else []
        )


def shuffle_timestamps(run: Recording) -> None:
    times = chance.sample([sample.unix_ns for sample in run.samples], len(run.samples))
    for sample, time in zip(run.samples, times, strict=True):
        sample.unix_ns = time


def negate(run: Recording) -> None:
    first = run.samples[0]
    run.samples += [replace(first, wall_ns=-first.wall_ns), first]


def at_frame(name: str, edit: Callable[[list[Frame], int], list[Frame]], part: float = 1) -> Fault:
    """Edits each stack at its innermost frame whose name matches."""

    def edit_stack(stack: list[Frame]) -> list[Frame]:
        places = [at for at, frame in enumerate(stack) if re.fullmatch(name, frame.name)]
        return edit(stack, places[-1]) if places else stack

    return in_stacks(part, edit_stack)


def move_line(stack: list[Frame], at: int) -> list[Frame]:
    return [*stack[:at], stack[at]._replace(line=stack[at].line - 1), *stack[at + 1 :]]


def move_comprehensions(stack: list[Frame]) -> list[Frame]:
    return [
        frame._replace(line=1) if re.match(r" +\[f\d", getline(frame.file, frame.line)) else frame
        for frame in stack
    ]


FAULTS: dict[str, Fault] = {
    "values too high": in_samples(1, lambda s: [replace(s, wall_ns=s.wall_ns * 105 // 100)]),
    "lost samples": in_samples(0.05, lambda _: []),
    "empty stacks": in_stacks(0.05, lambda _: []),
    "no symbols": in_frames(0.05, lambda frame: Frame(hex(id(frame.name)), "", 0)),
    "to a sibling": to_sibling,
    "to the parent": in_stacks(0.03, lambda stack: stack[:-1]),
    "torn": tear,
    "reversed": in_stacks(0.01, lambda stack: stack[::-1]),
    "cut": in_stacks(0.01, lambda stack: stack[-2:]),
    "cut leaves": in_stacks(0.01, lambda stack: stack[:-1]),
    "cut roots": in_stacks(1, lambda stack: stack[-64:]),
    "doubled frame": in_stacks(0.01, lambda stack: stack + stack[-1:]),
    "often doubled frame": in_stacks(0.08, lambda stack: stack + stack[-1:]),
    "skipped frame": in_stacks(0.01, lambda stack: stack[:-2] + stack[-1:]),
    "invented frame": in_stacks(0.01, lambda stack: [*stack[:-1], Frame("x", "", 0), stack[-1]]),
    "wrong line": in_frames(0.01, lambda frame: frame._replace(line=frame.line + 1)),
    "line off by one": in_frames(1, lambda frame: frame._replace(line=frame.line + 1)),
    "line in a byte": in_frames(1, lambda frame: frame._replace(line=frame.line % 256)),
    "wrong file": in_stacks(0.01, lambda stack: [*stack[:-1], stack[-1]._replace(file="other.py")]),
    "wrong thread name": in_samples(0.01, lambda s: [replace(s, thread_name="other")]),
    "missed thread": keep_if(lambda _, sample: sample.thread_name != "short"),
    "phantom samples": in_samples(0.1, lambda s: [s, replace(s, stack=[Frame("idle", "", 0)])]),
    "phantom leaf": in_stacks(0.1, lambda stack: [*stack, Frame("phantom", "", 0)]),
    "first samples lost": keep_if(lambda run, s: s.unix_ns > run.start_ns + LOST_NS),
    "last samples lost": keep_if(
        lambda run, s: s.unix_ns < run.start_ns + run.duration_ns - LOST_NS
    ),
    "stale stacks": make_stale,
    "wrong thread ids": in_samples(1, lambda s: [replace(s, thread_id=s.thread_id + 1)]),
    "wrong timestamps": shuffle_timestamps,
    "wrong period": lambda run: setattr(run, "period_ns", 2 * run.period_ns),
    "wrong counts": in_samples(1, lambda sample: [replace(sample, count=2)]),
    "wrong duration": lambda run: setattr(run, "duration_ns", 2 * run.duration_ns),
    "wrong date": lambda run: setattr(run, "start_ns", run.start_ns - 3600 * 10**9),
    "wrong class": in_frames(1, lambda frame: frame._replace(name=f"Other.{frame.name}")),
    "wrong folder": in_frames(
        1, lambda frame: frame._replace(file=f"/lib/{Path(frame.file).name}")
    ),
    "negative values": negate,
    "callers of a constructor lost": at_frame("__init__", lambda stack, at: stack[at:]),
    "caller of a lambda skipped": at_frame("<lambda>", lambda s, at: s[: at - 1] + s[at:]),
    "callees of a property lost": at_frame(r"value\d+", lambda stack, at: stack[: at + 1]),
    "wrong line in a finalizer": at_frame("__del__", move_line),
    "callee of a constructor skipped": at_frame(
        "__init__", lambda s, at: s[: at + 1] + s[at + 2 :]
    ),
    "recursion folded": at_frame(r"descend\d+", lambda s, at: s[:at] + s[at + 1 :]),
    "wrong line of a comprehension": in_stacks(1, move_comprehensions),
    "leaves lost": in_stacks(1, lambda stack: stack[:-1]),
    "some operators doubled": at_frame("__radd__", lambda s, at: s[: at + 1] + s[at:], 0.2),
}
