"""What the test sampler has recorded, and how it is written as a pprof file."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Frame(NamedTuple):
    name: str
    file: str
    line: int


@dataclass
class Sample:
    stack: list[Frame]  # Root first.
    thread_id: int
    thread_name: str
    unix_ns: int
    wall_ns: int
    count: int = 1


@dataclass
class Recording:
    period_ns: int
    start_ns: int = 0
    duration_ns: int = 0
    samples: list[Sample] = field(default_factory=list)


def varint(number: int) -> bytes:
    number &= 2**64 - 1
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields: tuple[int, int | bytes]) -> bytes:
    return b"".join(
        varint(tag << 3) + varint(value)
        if isinstance(value, int)
        else varint(tag << 3 | 2) + varint(len(value)) + value
        for tag, value in fields
    )


def as_pprof(recording: Recording) -> bytes:
    strings = {"": 0}
    frames: dict[Frame, int] = {}

    def text(word: str) -> int:
        return strings.setdefault(word, len(strings))

    def encode(sample: Sample) -> bytes:
        locations = [frames.setdefault(frame, len(frames) + 1) for frame in reversed(sample.stack)]
        return message(
            (1, b"".join(map(varint, locations))),
            (2, varint(sample.count) + varint(sample.wall_ns)),
            (3, message((1, text("thread id")), (3, sample.thread_id))),
            (3, message((1, text("thread name")), (2, text(sample.thread_name)))),
            (3, message((1, text("end_timestamp_ns")), (3, sample.unix_ns))),
        )

    wall = message((1, text("wall")), (2, text("nanoseconds")))
    parts = [(1, message((1, text("samples")), (2, text("count")))), (1, wall), (11, wall)]
    parts += [(2, encode(sample)) for sample in recording.samples]
    for frame, number in frames.items():
        parts.append((4, message((1, number), (4, message((1, number), (2, frame.line))))))
        parts.append((5, message((1, number), (2, text(frame.name)), (4, text(frame.file)))))
    parts += [(6, word.encode()) for word in strings]
    times = (9, recording.start_ns), (10, recording.duration_ns), (12, recording.period_ns)
    return message(*parts, *times)
