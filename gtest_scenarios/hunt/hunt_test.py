"""Hunts under a sampler whose faults we choose. HUNT_SECONDS=120 makes the sound one's longer."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from conftest import ROOT

HUNT = "--gtest_filter=python_s_generated.Hunt"


@pytest.fixture
def sampled(suite):
    shutil.copytree(
        ROOT / "gtest_scenarios/cells/test_sampler", suite.root / "scenarios/_profilers/s"
    )
    return suite


def reduced_in(suite):
    return {file.name: file for file in suite.root.glob("data/hunt-*/reduced-*.py")}


def hunt_for(suite, fault):
    """A program gives each construct about a dozen samples, and fewer on a busy machine.

    So a hunt of one or two programs can miss a fault. This repeats it until it finds one.
    """
    for _ in range(4):
        result = suite.run(HUNT, STACKPROOF_HUNT=8, STACKPROOF_SEED=5, FAULT=fault)
        if result.returncode != 0:
            break
    return result


def test_there_is_one_hunt_for_each_adapter_and_only_if_asked_for(suite):
    suite.adapter(modes=["cpu", "wall", "alloc"])
    assert "Hunt" not in suite.run("--gtest_list_tests").stdout
    listing = suite.run("--gtest_list_tests", STACKPROOF_HUNT=5).stdout
    assert re.findall(r"Hunt .*/(\w+)", listing) == ["python_p_generated"]


def test_a_sound_sampler_passes_a_hunt(sampled):
    result = sampled.run(HUNT, STACKPROOF_HUNT=os.environ.get("HUNT_SECONDS", "8"))
    assert result.returncode == 0, result.output
    assert re.search(r"\] seed \d+, wall: ", result.output)
    assert [file.name for file in sampled.root.glob("data/*/*")] == ["hunt.txt"]
    cleaned = [sys.executable, ROOT / "scripts/clean_data.py", sampled.root / "data", "0"]
    subprocess.run(cleaned, check=True)
    assert list(sampled.root.glob("data/*")) == []


@pytest.mark.parametrize(
    ("fault", "name", "construct"),
    [
        ("callers of a constructor lost", "construct", "constructor"),
        ("caller of a lambda skipped", "construct", "lambda"),
        ("callee of a constructor skipped", "construct", "constructor"),
        ("recursion folded", "construct", "recursion"),
        ("wrong line of a comprehension", "lines-of", "comprehension"),
        ("wrong line in a finalizer", "lines-of", "finalizer"),
        ("callees of a property lost", "work-below", "property"),
    ],
)
def test_a_planted_fault_is_named_and_reduced(sampled, fault, name, construct):
    result = hunt_for(sampled, fault)
    assert result.returncode == 1, result.output
    assert re.findall(r"a new fault in a program with (\w+)", result.output) == [construct], (
        result.output
    )
    assert re.search(r"STACKPROOF_SEED=\d+ .*=python_s_generated.Profile", result.output)
    text = reduced_in(sampled)[f"reduced-{name}-{construct}.py"].read_text()
    assert len(text.splitlines()) <= 40
    assert re.search(r"# True stack: +f0;(\S+;)?f1;work\n# Reported", text)
    # For a moment, and with nothing of ours on its path.
    subprocess.run([sys.executable, "-I", "-c", text.replace("+ 5", "+ 0.1")], check=True)


@pytest.mark.parametrize(
    ("fault", "found", "file"),
    [
        ("some operators doubled", "operator", "reduced-calls.py"),
        ("leaves lost", "plain", "reduced-the-run.py"),
    ],
)
def test_a_fault_that_no_constructs_assertion_shows_is_found(sampled, fault, found, file):
    result = hunt_for(sampled, fault)
    assert re.findall(r"a new fault in a program with (\w+)", result.output) == [found], (
        result.output
    )
    assert len(reduced_in(sampled)[file].read_text().splitlines()) <= 40


def test_a_known_fault_is_passed_over_and_hides_no_other(sampled):
    adapter = sampled.root / "scenarios/_profilers/s/profiler.json"
    bug = """"known_bugs": {"lost": {"why": "Planted.", "cells": ["generated"],
      "fails": [{"name": "construct constructor", "min": 95, "max": 100}]},"""
    adapter.write_text(adapter.read_text().replace('"known_bugs": {', bug))
    known = "callers of a constructor lost"
    result = hunt_for(sampled, f"{known}+caller of a lambda skipped")
    assert "already known: construct constructor" in result.output
    assert list(reduced_in(sampled)) == ["reduced-construct-lambda.py"], result.output


def test_a_crash_is_reduced_to_its_construct(suite):
    suite.adapter(
        script='grep -q "__del__" "${@: -1}" && kill -SEGV $$; echo "f0;work 1" >cpu.folded'
    )
    result = suite.run("--gtest_filter=*.Hunt", STACKPROOF_HUNT=1, TEST_RUN_SECS=1)
    assert "a new fault in a program with finalizer" in result.output, result.output
    assert "__del__" in reduced_in(suite)["reduced-the-run.py"].read_text()


def test_a_crash_that_never_comes_again_is_reported_whole(suite, tmp_path):
    suite.adapter(script=f'mkdir {tmp_path}/once && kill -SEGV $$; echo "f0;work 1" >cpu.folded')
    result = suite.run("--gtest_filter=*.Hunt", STACKPROOF_HUNT=1, TEST_RUN_SECS=1)
    assert "a new fault in a program with 41 constructs" in result.output, result.output


def test_a_program_that_breaks_without_the_profiler_accuses_nobody(suite):
    template = '{"about": "Broken."}\n--- call\n{{callee}}(1)\n'
    suite.write("scenarios/_workloads/python/constructs/broken.tmpl", template)
    suite.adapter(script='"$@"')
    result = suite.run("--gtest_filter=*.Hunt", STACKPROOF_HUNT=1)
    assert result.returncode == 1
    assert "fails without the profiler too" in result.output
    assert reduced_in(suite) == {}
