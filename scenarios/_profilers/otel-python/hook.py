"""opentelemetry-sdk-extension-profiling, which pushes to the receiver that `run` has started."""

from opentelemetry.sdk.extension.profiling import Profiler

profiler = Profiler()


def start(mode: str) -> None:
    profiler.start()


def stop() -> None:
    profiler.stop()
