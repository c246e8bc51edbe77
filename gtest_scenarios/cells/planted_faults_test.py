"""The real behaviours and workloads, under a sampler whose faults we choose."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture
def sampled(suite):
    shutil.copytree(Path(__file__).with_name("test_sampler"), suite.root / "scenarios/_profilers/s")
    return suite


def test_a_sound_sampler_passes_its_cells(sampled):
    result = sampled.run("--strict", TEST_RUN_SECS=3)
    assert result.returncode == 0, result.output
    assert "[  PASSED  ] 18 tests" in result.output


@pytest.mark.parametrize(
    ("fault", "behaviour", "complaint"),
    [
        ("values too high", "wall", "total"),
        ("lost samples", "wall_threads", "total"),
        ("empty stacks", "wall_threads", "total"),
        ("no symbols", "wall_threads", "total"),
        ("to a sibling", "wall", "a"),
        ("to the parent", "wall_threads", "self time"),
        ("torn", "wall_threads", "impossible stacks"),
        ("reversed", "wall_threads", "impossible stacks"),
        ("cut", "wall", "impossible stacks"),
        ("cut roots", "deep_stacks", "deep"),
        ("doubled frame", "wall", "impossible stacks"),
        ("skipped frame", "wall", "impossible stacks"),
        ("invented frame", "wall_threads", "impossible stacks"),
        ("wrong line", "wall_threads", "stacks with a wrong line"),
        ("line off by one", "lines", "first line"),
        ("line in a byte", "lines", "second line"),
        ("wrong file", "wall_threads", "impossible stacks"),
        ("wrong thread name", "wall_threads", "thread names"),
        ("missed thread", "wall_threads", "short"),
        ("phantom samples", "wall", "whole total"),
        ("phantom leaf", "wall", "impossible stacks"),
        ("first samples lost", "wall", "first samples"),
        ("last samples lost", "wall", "last samples"),
        ("stale stacks", "wall", "timestamps"),
        ("wrong thread ids", "wall", "thread ids"),
        ("wrong timestamps", "wall", "timestamps"),
        ("wrong period", "sample_rate", "the adapter's claims"),
        ("wrong counts", "sample_rate", "sampling events per second"),
        ("wrong duration", "wall", "duration"),
        ("wrong date", "wall", "date"),
        ("wrong class", "wall", "impossible stacks"),
        ("wrong folder", "wall", "impossible stacks"),
        ("negative values", "wall", "negative values"),
    ],
)
def test_each_planted_fault_fails_a_cell(sampled, fault, behaviour, complaint):
    result = sampled.run(f"--gtest_filter=python_s_{behaviour}.*", FAULT=fault)
    assert result.returncode == 1
    assert any(
        "FAIL" in line and f": {complaint}: " in line for line in result.output.splitlines()
    ), result.output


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
