"""Splits a run into rounds, each under a frame of its own: round_1, round_2 and so on."""

from collections.abc import Callable
from typing import Any

import truth

Body = Callable[[], None]

_frames: dict[str, Any] = {}
for _number in range(len(truth.ROUNDS)):
    exec(f"def round_{_number}(body): body()", _frames)
NUMBERS = range(1, len(truth.ROUNDS)) or range(1)


def in_rounds(body: Body) -> None:
    for number in NUMBERS:
        truth.enter_round(number)
        _frames[f"round_{number}"](body)


def measure_round(index: int, part: str, body: Body) -> None:
    """Measures `body` as a part of one round. After the last round comes the first again."""
    number = NUMBERS[index % len(NUMBERS)]
    truth.enter_round(number)
    with truth.measure(part):
        _frames[f"round_{number}"](body)


def measure_rounds(part: str, body: Body) -> None:
    for index in range(len(NUMBERS)):
        measure_round(index, part, body)
