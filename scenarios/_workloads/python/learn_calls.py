"""learn_calls.py WORKLOAD: traces its root(), and writes the calls that it made as a calls.json."""

import sys
from pathlib import Path

import truth
from work import load

PASSES = 3


def main() -> None:
    calls = load(Path(__file__).parent / "preload/stackproof_calls.py")
    tracer = calls.Tracer(load(Path(sys.argv[1])).root)
    for _ in range(PASSES):
        tracer.run()
    folder = truth.DATA_DIR / "stackproof-program"
    folder.mkdir(exist_ok=True)
    tracer.write(str(folder / "calls.json"))


if __name__ == "__main__":
    main()
