"""The real behaviours and workloads, under a sampler whose faults we choose."""

import re
import shutil
from pathlib import Path

import pytest

NEED_PACKAGES = {"green_threads", "fastapi_uvicorn"}


@pytest.fixture
def sampled(suite):
    shutil.copytree(Path(__file__).with_name("test_sampler"), suite.root / "scenarios/_profilers/s")
    return suite


def test_a_sound_sampler_passes_its_cells(sampled):
    passed, selection = set(), "*"
    # Other tests load the machine, which may leave a cell undecided. Each must pass in the end.
    for _ in range(4):
        result = sampled.run("--strict", f"--gtest_filter={selection}", TEST_RUN_SECS=3)
        assert result.returncode in (0, 77), result.output
        passed |= set(re.findall(r"OK \] python_s_(\w+)", result.output))
        # Those that need packages are the only ones that may not run.
        assert set(re.findall(r"python_s_(\w+) is skipped", result.output)) <= NEED_PACKAGES
        undecided = re.findall(r"scenario (\w+) is undecided", result.output)
        if not undecided:
            break
        selection = ":".join(f"{name}.*" for name in undecided)
    assert len(passed - NEED_PACKAGES) == 31, result.output


# It takes a run of the usual length to show these.
SMALL_FAULTS = [
    ("lost samples", "wall_threads", "total"),
    ("empty stacks", "wall_threads", "total"),
    ("no symbols", "wall_threads", "total"),
    ("to a sibling", "wall", "a|b|timestamps"),
    ("to the parent", "wall_threads", "self time"),
    ("torn", "wall_threads", "impossible stacks"),
    ("reversed", "wall_threads", "impossible stacks"),
    ("cut", "wall", "impossible stacks"),
    ("cut leaves", "cpu", "lost leaves"),
    ("doubled frame", "wall", "impossible stacks"),
    ("skipped frame", "wall", "impossible stacks"),
    ("invented frame", "wall_threads", "impossible stacks"),
    ("wrong line", "wall_threads", "stacks with a wrong line"),
    ("wrong file", "wall_threads", "impossible stacks"),
    ("wrong thread name", "wall_threads", "thread names"),
    ("phantom samples", "wall", "whole total"),
    ("first samples lost", "wall", "first samples"),
    ("last samples lost", "wall", "last samples"),
]
PLAIN_FAULTS = [
    ("values too high", "wall_threads", "total"),
    ("cut roots", "deep_stacks", "deep"),
    ("line off by one", "lines", "first line"),
    ("line in a byte", "lines", "second line"),
    ("missed thread", "wall_threads", "short"),
    ("phantom leaf", "cpu", "impossible stacks"),
    ("stale stacks", "wall", "timestamps"),
    ("wrong thread ids", "wall", "thread ids"),
    ("wrong timestamps", "wall", "timestamps"),
    ("wrong period", "sample_rate", "the adapter's claims"),
    ("wrong counts", "sample_rate", "sample rate"),
    ("wrong duration", "wall", "duration"),
    ("wrong date", "wall", "date"),
    ("wrong class", "wall", "impossible stacks"),
    ("wrong folder", "wall", "impossible stacks"),
    ("negative values", "wall", "negative values"),
]


@pytest.mark.parametrize(
    ("fault", "behaviour", "complaint", "seconds"),
    [(*each, 6) for each in SMALL_FAULTS] + [(*each, 2) for each in PLAIN_FAULTS],
)
def test_each_planted_fault_fails_a_cell(sampled, fault, behaviour, complaint, seconds):
    cell = f"--gtest_filter=python_s_{behaviour}.*"
    # So few samples are hit that a cell can hold by chance. The sampler has many such cells.
    results = (sampled.run(cell, FAULT=fault, TEST_RUN_SECS=seconds) for _ in range(5))
    failed = next(result for result in results if result.returncode == 1)
    assert re.search(f"FAIL  line \\d+: ({complaint}): ", failed.output), failed.output


@pytest.mark.parametrize(
    ("fault", "fact"),
    [
        ("signals", "sleeps cut short"),
        ("timer", "own timer"),
        ("crash", "crashes"),
        ("hang", "hangs"),
    ],
)
def test_each_planted_disturbance_fails_interference(sampled, fault, fact):
    result = sampled.run("--gtest_filter=python_s_interference.*", TEST_RUN_SECS=1, FAULT=fault)
    assert result.returncode == 1
    assert any("FAIL" in line and f": {fact}: " in line for line in result.output.splitlines())


SERVICE_FAULTS = [
    ("leak", "soak", "memory", 2),
    ("leaked descriptors", "soak", "descriptors", 1),
    ("kept alive", "soak", "kept alive", 1),
    ("pause", "soak", "longest pause", 1),
    ("changed environment", "children", "variables", 1),
    ("inherited descriptor", "children", "descriptors", 1),
    ("handler taken over", "signals", "handlers", 1),
    ("orphan", "exit_paths", "left behind", 1),
    ("swallowed SIGTERM", "exit_paths", "exit codes", 1),
    ("crash report", "exit_paths", "exit codes", 1),
    ("second sampler", "start_stop", "wakes when stopped", 2),
    ("lost session", "start_stop", "each session back to back", 2),
]


def test_the_quick_cells_are_those_that_catch_the_planted_faults(sampled):
    listing = sampled.run("--list", "--label", "^quick$").stdout
    catching = {behaviour for _, behaviour, *_ in SMALL_FAULTS + PLAIN_FAULTS + SERVICE_FAULTS}
    assert catching | {"interference"} <= set(re.findall(r"^python_s_(\w+)", listing, re.MULTILINE))


@pytest.mark.parametrize(("fault", "behaviour", "complaint", "seconds"), SERVICE_FAULTS)
def test_each_planted_fault_of_a_service_fails_its_cell(
    sampled, fault, behaviour, complaint, seconds
):
    cell = f"--gtest_filter=python_s_{behaviour}.*"
    result = sampled.run(cell, FAULT=fault, TEST_RUN_SECS=seconds)
    assert result.returncode == 1, result.output
    assert re.search(f"FAIL  line \\d+: {complaint}: ", result.output), result.output
