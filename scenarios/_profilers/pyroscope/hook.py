"""Pyroscope's SDK, which pushes to the receiver that `run` has started."""

import os
import threading

import pyroscope

FOR_THE_HEAP = {"mem_heap_sample_size": 16 * 1024, "upload_interval": 3600}

current = threading.local()


def start(mode: str) -> None:
    is_memory = mode in ("alloc", "heap")
    is_on_cpu = os.environ.get("ONCPU") != "0"
    sampler = os.environ.get("CPU_IMPLEMENTATION", "PySpy")
    if not pyroscope.configure(
        application_name="workload",
        server_address=os.environ["PYROSCOPE_SERVER_ADDRESS"],
        oncpu=is_on_cpu,
        gil_only=is_on_cpu,
        report_thread_name=True,
        cpu_enabled=not is_memory,
        cpu_implementation=getattr(pyroscope.ProfilerImplementation, sampler),
        mem_enabled=is_memory,
        **(FOR_THE_HEAP if mode == "heap" else {}),
    ):
        raise RuntimeError("Pyroscope did not start")


def stop() -> None:
    pyroscope.shutdown()


def retag(span: str | None) -> str | None:
    """A second tag with the same key would not replace the first."""
    if getattr(current, "span", None):
        pyroscope.remove_thread_tag("span_id", current.span)
    if span:
        pyroscope.add_thread_tag("span_id", span)
    current.span = span
    return span


def label(number: int, parent: object) -> str | None:
    return retag(f"{number:016x}")


def unlabel(span: str, outer: str | None) -> None:
    retag(outer)
