"""Equal time under a Unicode name, one of 300 letters, and two functions that are both twin()."""

from pathlib import Path

import truth
from work import load, spin

twin_one = load(Path(__file__).with_name("twin_one.py"))
twin_two = load(Path(__file__).with_name("twin_two.py"))


def größe_测试() -> None:
    spin(truth.round_ns() // 4)


def long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end() -> None:  # noqa: E501  # fmt: skip
    spin(truth.round_ns() // 4)


def one() -> None:
    twin_one.twin(truth.round_ns() // 4)


def two() -> None:
    twin_two.twin(truth.round_ns() // 4)


def workload() -> None:
    with truth.measure("unicode"):
        größe_测试()
    with truth.measure("long"):
        long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end()
    with truth.measure("one"):
        one()
    with truth.measure("two"):
        two()
