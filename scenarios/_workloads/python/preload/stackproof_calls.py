"""Learns a program's calls by tracing it, on the very interpreter that is then profiled."""

import sys
from collections.abc import Callable
from types import CodeType, FrameType


def key_of(code: CodeType) -> str:
    return f"{code.co_name} {code.co_filename}:{code.co_firstlineno}"


class Tracer:
    def __init__(self, root: Callable[[], None]) -> None:
        self.root = root
        # By the code's id, since its hash takes long and its equality leaves out the file.
        self.codes = {id(root.__code__): root.__code__}
        self.calls: set[tuple[int, int, int]] = set()

    def note(self, frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_back and frame.f_code is not self.root.__code__:
            self.codes[id(frame.f_code)] = frame.f_code
            self.calls.add((id(frame.f_back.f_code), id(frame.f_code), frame.f_back.f_lineno or 0))

    def run(self) -> None:
        sys.setprofile(self.note)
        try:
            self.root()
        finally:
            sys.setprofile(None)

    def describe(self) -> dict[str, dict[str, object]]:
        callees: dict[str, set[tuple[str, int]]] = {}
        for caller, callee, line in self.calls:
            if caller in self.codes:
                known = callees.setdefault(key_of(self.codes[caller]), set())
                known.add((key_of(self.codes[callee]), line))
        return {
            key_of(code): {
                "name": code.co_name,
                "file": code.co_filename,
                "owners": [
                    owner.strip("<>")
                    for owner in getattr(code, "co_qualname", code.co_name).split(".")[:-1]
                ],
                "calls": [
                    {"to": to, "line": line} for to, line in sorted(callees.get(key_of(code), ()))
                ],
                # Other threads, the profiler and the harness use the same libraries, so only the
                # root marks a stack as one of the graph's.
                "common": code is not self.root.__code__,
            }
            for code in self.codes.values()
        }

    def write(self, path: str) -> None:
        # Only now, so that a program's own import of it has been traced.
        import json

        with open(path, "w") as file:
            json.dump({"roots": [key_of(self.root.__code__)], "functions": self.describe()}, file)
