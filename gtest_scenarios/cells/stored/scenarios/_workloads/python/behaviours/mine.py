def workload() -> None:
    pass
