"""Pyroscope's SDK, which pushes to the receiver that `run` has started."""

import os

import pyroscope


def start(mode: str) -> None:
    is_memory = mode in ("alloc", "heap")
    sampler = os.environ.get("CPU_IMPLEMENTATION", "PySpy")
    if not pyroscope.configure(
        application_name="workload",
        server_address=os.environ["PYROSCOPE_SERVER_ADDRESS"],
        report_thread_name=True,
        cpu_enabled=not is_memory,
        cpu_implementation=getattr(pyroscope.ProfilerImplementation, sampler),
        mem_enabled=is_memory,
        **({"mem_heap_sample_size": 16 * 1024} if mode == "heap" else {}),
    ):
        raise RuntimeError("Pyroscope did not start")


def stop() -> None:
    pyroscope.shutdown()
