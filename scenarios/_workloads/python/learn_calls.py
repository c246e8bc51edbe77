"""learn_calls.py WORKLOAD: traces its root(), and writes the calls that it made as a calls.json.

It must run on the very interpreter that is then profiled.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType

import truth
from work import load

PASSES = 3

Calls = dict[str, set[tuple[str, int]]]


def key_of(code: CodeType) -> str:
    return f"{code.co_name} {code.co_filename}:{code.co_firstlineno}"


def trace(root: Callable[[], None]) -> tuple[set[CodeType], Calls]:
    codes = {root.__code__}
    calls: Calls = defaultdict(set)

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_back and frame.f_code is not root.__code__:
            codes.add(frame.f_code)
            calls[key_of(frame.f_back.f_code)].add(
                (key_of(frame.f_code), frame.f_back.f_lineno or 0)
            )

    sys.setprofile(note)
    for _ in range(PASSES):
        root()
    sys.setprofile(None)
    return codes, calls


def describe(code: CodeType, calls: Calls) -> dict[str, object]:
    *owners, _ = getattr(code, "co_qualname", code.co_name).split(".")
    return {
        "name": code.co_name,
        "file": code.co_filename,
        "owners": [owner.strip("<>") for owner in owners],
        "calls": [{"to": to, "line": line} for to, line in sorted(calls[key_of(code)])],
    }


def main() -> None:
    root = load(Path(sys.argv[1])).root
    codes, calls = trace(root)
    # The profiler and the harness use the same libraries, so only the root marks a stack as ours.
    functions = {
        key_of(code): describe(code, calls) | {"common": code is not root.__code__}
        for code in codes
    }
    folder = truth.DATA_DIR / "stackproof-program"
    folder.mkdir(exist_ok=True)
    graph = {"roots": [key_of(root.__code__)], "functions": functions}
    (folder / "calls.json").write_text(json.dumps(graph))


if __name__ == "__main__":
    main()
