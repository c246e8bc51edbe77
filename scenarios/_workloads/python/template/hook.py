"""Called on the main thread, around the workload."""


def start(mode: str) -> None:
    raise NotImplementedError("hook.py: start the profiler here")


def stop() -> None:
    raise NotImplementedError("hook.py: stop it, and write $DATA_DIR/profile.*")
