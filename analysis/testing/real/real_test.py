"""Profiles that real profilers wrote of our workloads, each beside its golden dump.

They are kept as they were written, and gzipped where that was not the profiler's own doing.
"""

import json
import os
import re
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
GOLDEN = sorted(HERE.glob("*.golden"))


def profile_of(golden):
    (profile,) = set(HERE.glob(f"{golden.stem}.*")) - {golden}
    return profile


def dump(stackproof, profile):
    summary = json.loads(stackproof("dump", "--json", profile).stdout)
    lines = [f"{summary['format']}"]
    lines += [f"{one['name']} {one['total']} {one['unit']}" for one in summary["types"]]
    # The OTLP file lacks the zero entries of its tables, which changes none of its stacks.
    flags = ("--folded", "--lines", "--allow", "no_zero_entry")
    stacks = stackproof("dump", *flags, profile).stdout.splitlines()
    heaviest = sorted(stacks, key=lambda line: -int(line.split()[-1]))[:12]
    return "\n".join([*lines, f"{len(stacks)} stacks, the heaviest first", *heaviest, ""])


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda path: path.stem)
def test_it_reads_as_it_did(stackproof, golden):
    text = dump(stackproof, profile_of(golden))
    if os.environ.get("UPDATE_GOLDEN") == "1":
        golden.write_text(text)
    assert text == golden.read_text()


@pytest.mark.parametrize("target", ["pprof", "otlp"])
@pytest.mark.parametrize("name", ["go", "v8", "jfr", "stackprof"])
def test_a_conversion_keeps_its_lines(stackproof, tmp_path, name, target):
    profile = profile_of(HERE / f"{name}.golden")
    assert stackproof("convert", "--to", target, profile, "-o", tmp_path / "out").returncode == 0
    before, after = (
        stackproof("dump", "--folded", "--lines", "--type", "samples", file).stdout
        for file in (profile, tmp_path / "out")
    )
    assert re.search(r"(:|line )\d+\)", before)
    assert after == before
