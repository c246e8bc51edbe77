from pathlib import Path

from pyinstrument import Profiler, renderers

profiler = Profiler()


def start(mode: str) -> None:
    profiler.start()


def stop() -> None:
    profiler.stop()
    renderer = renderers.SpeedscopeRenderer(show_all=True)
    Path("profile.speedscope.json").write_text(profiler.output(renderer))
