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
    assert "[  PASSED  ] 16 tests" in result.output


@pytest.mark.parametrize(
    ("fault", "behaviour", "entry"),
    [
        ("lost samples", "cpu", "total"),
        ("line off by one", "lines", "first line"),
        ("missed thread", "wall_threads", "short"),
        ("cut roots", "deep_stacks", "deep"),
    ],
)
def test_each_planted_fault_fails_a_cell(sampled, fault, behaviour, entry):
    result = sampled.run(f"--gtest_filter=python_s_{behaviour}.*", TEST_RUN_SECS=2, FAULT=fault)
    assert result.returncode == 1
    assert any(
        "FAIL" in line and f": {entry}: expected" in line for line in result.output.splitlines()
    )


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
