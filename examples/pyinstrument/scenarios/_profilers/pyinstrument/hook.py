from pathlib import Path

from pyinstrument import Profiler, renderers

profiler = Profiler()


def start(mode: str) -> None:
    profiler.start()


def stop() -> None:
    profiler.stop()
    Path("profile.speedscope.json").write_text(profiler.output(renderers.SpeedscopeRenderer()))
