"""pyinstrument's API. With --show-all, its command keeps only the first call that it sampled."""

from pathlib import Path

import pyinstrument

profiler = pyinstrument.Profiler()


def start(mode: str) -> None:
    profiler.start()


def stop() -> None:
    renderer = pyinstrument.renderers.SpeedscopeRenderer(show_all=True)
    Path("profile.speedscope.json").write_text(renderer.render(profiler.stop()))
