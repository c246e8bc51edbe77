"""memray's tracker. `run` turns its file into one that has stacks."""

from contextlib import ExitStack

import memray

tracking = ExitStack()


def start(mode: str) -> None:
    tracking.enter_context(memray.Tracker("memray.bin"))


def stop() -> None:
    tracking.close()
