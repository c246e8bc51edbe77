#!/usr/bin/env python3
"""inputs.py STACKPROOF cases DIR | formats DIR SAMPLES [FORMAT...] | processes DIR COUNT
                     | assertions DIR COUNT

Writes seeded inputs: the cases as DIR/NAME/{expected_profile.json,profiles/}; a file of so many
samples in each format as DIR/FORMAT; cases in which each process left a profile and its truth; or
one case with so many assertions.
"""

import gzip
import itertools
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import encoders
from encoders import Samples

# The format, the samples, the distinct stacks, and whether samples have timestamps.
CASES = {
    "small": ("pprof", 2_000, 500, False),
    "timeline": ("pprof", 100_000, 5_000, True),
    "timeline_x10": ("pprof", 1_000_000, 50_000, True),
    "host": ("pprof", 100_000, 100_000, False),
    "otlp": ("otlp", 100_000, 5_000, False),
    "otlp_json": ("otlp-json", 100_000, 5_000, False),
}
ROUTES = 10


def make_samples(count: int, stacks: int, timed: bool = True) -> Samples:
    """A server whose routes each take a tenth of its time, in stacks of 14 to 54 frames."""
    dice = random.Random(1)
    names = ["start", "main", "dispatch", *(f"route_{i}" for i in range(ROUTES))]
    inner = range(len(names), len(names) + min(4000, 2 * stacks))
    names += [f"company.package{i % 89}.Class{i % 37}.call_{i}" for i in inner]
    deepest = 50 if count > 100 else 10
    threads = min(32, count // 3)  # Sentry drops a thread with a single sample.
    return Samples(
        names,
        [
            [0, 1, 2, 3 + i % ROUTES, *dice.choices(inner, k=dice.randint(10, deepest))]
            for i in range(stacks)
        ],
        [
            (i % stacks, dice.randrange(threads), dice.randint(9_000_000, 11_000_000))
            for i in range(count)
        ],
        timed,
    )


def encode(program: str, form: str, samples: Samples) -> bytes:
    if form in encoders.ENCODERS:
        return encoders.ENCODERS[form](samples)
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "in"), Path(folder, "out")
        source.write_bytes(encoders.pprof(samples))
        command = [program, "convert", "--to", form, str(source), "-o", str(result)]
        subprocess.run(command, check=True, capture_output=True)
        return result.read_bytes()


def write_cases(program: str, root: Path) -> None:
    on_workers = {"labels": [{"key": "thread name", "values_regex": r"^worker-\d+$"}]}
    entries = [
        {"regular_expression": rf"main;.*route_{i};.*call_\d+$", "percent": 10, "error_margin": 2}
        | (on_workers if i % 2 else {})
        for i in range(ROUTES)
    ]
    blocks = [
        {"profile-type": kind, "stack-content": entries} for kind in ("cpu-time", "wall-time")
    ]
    for name, (form, count, stacks, timed) in CASES.items():
        data = encode(program, form, make_samples(count, stacks, timed))
        file = root / name / "profiles" / f"profile.{form.replace('-', '.')}"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(gzip.compress(data, 1) if form == "pprof" else data)
        (root / name / "expected_profile.json").write_text(json.dumps({"stacks": blocks}))


def write_formats(program: str, root: Path, count: int, forms: list[str]) -> None:
    samples = make_samples(count, max(2, count // 20))
    samples.seconds = max(1, count // 3200)  # 32 threads at 100 Hz.
    root.mkdir(parents=True, exist_ok=True)
    for form in forms or (*encoders.ENCODERS, *encoders.CONVERTED):
        (root / form).write_bytes(encode(program, form, samples))


def write_processes(root: Path, count: int) -> None:
    """In one folder or a folder each, and judged one by one or merged."""
    share = {"truth": "a_cpu_ns", "of": "cpu_ns"}
    entry = {"regular_expression": "route_0;", "percent": share, "error_margin": 2}
    for layout, merge in itertools.product(("flat", "folders"), (False, True)):
        case = root / f"{layout}-{'merged' if merge else 'separate'}"
        for pid in range(1, count + 1):
            folder = case / "profiles" / (str(pid) if layout == "folders" else "")
            folder.mkdir(parents=True, exist_ok=True)
            samples = make_samples(20, 10)
            samples.seconds = pid  # Or they would be copies of each other.
            (folder / f"profile.{pid}.pprof").write_bytes(encoders.pprof(samples))
            truth = {"a_cpu_ns": 20_000_000 + pid, "cpu_ns": 200_000_000 + pid}
            (folder / f"truth.{pid}.json").write_text(json.dumps(truth))
        block = {"profile-type": "wall-time", "merge_files": merge, "stack-content": [entry]}
        (case / "expected_profile.json").write_text(json.dumps({"stacks": [block]}))


def write_assertions(case: Path, count: int) -> None:
    """One for each stack, as in a capture."""
    stacks = {f"main;route_{i % ROUTES};call_{i}": 100 + i % 7 for i in range(count)}
    (case / "profiles").mkdir(parents=True, exist_ok=True)
    folded = "".join(f"{stack} {value}\n" for stack, value in stacks.items())
    (case / "profiles/cpu.folded").write_text(folded)
    entries = [
        {"regular_expression": f"^{stack}$", "value": value, "error_margin": 5}
        for stack, value in stacks.items()
    ]
    block = {"profile-type": "samples", "stack-content": entries}
    (case / "expected_profile.json").write_text(json.dumps({"stacks": [block]}, indent=1))


if __name__ == "__main__":
    match sys.argv[1:]:
        case [stackproof, "cases", folder]:
            write_cases(stackproof, Path(folder))
        case [stackproof, "formats", folder, size, *names]:
            write_formats(stackproof, Path(folder), int(size), names)
        case [_, "processes", folder, size]:
            write_processes(Path(folder), int(size))
        case [_, "assertions", folder, size]:
            write_assertions(Path(folder), int(size))
        case _:
            sys.exit(__doc__)
