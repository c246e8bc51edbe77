"""For names.py: the same name, at the same line, as in its twin."""

from work import spin


def twin(cpu_ns: int) -> None:
    spin(cpu_ns)
