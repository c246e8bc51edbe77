"""yappi, whose clocks have the modes' names."""

import yappi


def start(mode: str) -> None:
    yappi.set_clock_type(mode)
    yappi.start(builtins=True)


def stop() -> None:
    yappi.stop()
    yappi.get_func_stats().save("profile.pstats", "pstat")
