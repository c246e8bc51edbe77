"""How cells pool and share their runs. The profilers here are made up, and start no workload."""

import json
import re

import pytest

# Each round has a second of CPU time and of wall time. NOISE is a round's standard deviation.
PROFILER = """\
import json, os, random
from pathlib import Path
count = Path(os.environ["STACKPROOF_ADAPTER"]).parents[2] / "starts"
with count.open("a") as file:
    print(os.environ["STACKPROOF_MODE"], file=file)
run = len(count.read_text().split())
parts, lines, truth = [], [], {}
for number in range(1, 11):
    gain = GAIN + NOISE * (-1) ** (number + run)
    for part, samples in ("a", 100), ("b", 200):
        amounts = {"cpu_ns": samples * 10**7, "wall_ns": samples * 10**7}
        parts.append({"part": part, "round": number, **amounts})
        for clock, amount in amounts.items():
            for key in f"{part}_{clock}", f"total_{clock}":
                truth[key] = truth.get(key, 0) + amount
        lines.append(f"round_{number};workload;{part};spin {round(samples * gain)}")
end = {"unix_us": 4 * 10**15, "process_cpu_ns": 40 * 10**9}
Path("truth.json").write_text(json.dumps({**truth, "parts": parts, "end": end}))
Path("cpu.folded").write_text("\\n".join(lines) + "\\n")
"""
RATE = "--gtest_filter=python_p_sample_rate.*"


def add_profiler(suite, gain=1.0, noise=0.0, **keys):
    program = PROFILER.replace("GAIN", str(gain)).replace("NOISE", str(noise))
    suite.adapter(script=f"python3 - <<'END'\n{program}END", **keys)


def starts(suite):
    return (suite.root / "starts").read_text().split()


def analyze(stackproof, run):
    return stackproof("analyze", "--expected", run / "expected_profile.json", "--profiles", run)


def latest_run(suite, name):
    return max(suite.runs(name), key=lambda run: (run / "run.json").stat().st_mtime_ns)


def test_a_precise_profiler_holds_after_one_run_and_says_how_tightly(suite):
    add_profiler(suite, gain=1.01)
    result = suite.run(RATE, "--strict")
    assert result.returncode == 0, result.output
    assert re.search(
        r"total: .*; the error is within 1\.[01]%, measured over 10 rounds", result.output
    )
    assert len(starts(suite)) == 1


def test_it_fails_for_an_error_that_a_fixed_margin_would_allow(suite):
    add_profiler(suite, gain=1.05)
    result = suite.run(RATE)
    assert result.returncode == 1
    assert "more than 3% is a fault" in result.output


def test_a_noisy_profiler_runs_until_it_holds_and_analyze_repeats_that(suite, stackproof):
    add_profiler(suite, noise=0.18)
    result = suite.run(RATE)
    assert "[  PASSED  ] 1 test" in result.output
    assert len(starts(suite)) == 2
    again = analyze(stackproof, latest_run(suite, "python_p_sample_rate"))
    assert again.returncode == 0
    assert "measured over 20 rounds of 2 runs" in again.stdout
    stored = json.loads((suite.root / "data/result-python_p_sample_rate.json").read_text())
    assert stored["outcome"] == "holds"
    assert "[  PASSED  ] 1 test" in suite.run(RATE, STACKPROOF_RESUME=1).output
    assert len(starts(suite)) == 2


def test_too_noisy_a_profiler_is_undecided_after_eight_runs(suite, stackproof):
    add_profiler(suite, noise=0.6)
    result = suite.run(RATE)
    assert "is undecided" in result.output
    assert "raise run_secs to make the runs" in result.output
    assert len(starts(suite)) == 8
    assert analyze(stackproof, latest_run(suite, "python_p_sample_rate")).returncode == 2


@pytest.mark.parametrize(
    ("keys", "modes"), [({}, ["cpu", "wall"]), ({"same_run": ["cpu", "wall"]}, ["cpu"])]
)
def test_one_run_serves_the_modes_of_one_configuration_once(suite, keys, modes):
    add_profiler(suite, modes=["cpu", "wall"], **keys)
    both = "--gtest_filter=python_p_cpu.*:python_p_cpu_wall.*"
    assert "[  PASSED  ] 2 tests" in suite.run(both).output
    assert starts(suite) == modes
    assert suite.facts("python_p_cpu_wall")["scenario"] == "python_p_cpu_wall"
    assert suite.run("--gtest_filter=python_p_cpu_wall.*").returncode == 0
    assert len(starts(suite)) == len(modes) + 1


def test_a_truth_without_parts_keeps_fixed_margins(suite):
    suite.adapter(script="printf 'workload;a;spin 210\\nworkload;b;spin 420\\n' >cpu.folded")
    result = suite.run("--gtest_filter=python_p_cpu.*")
    assert result.returncode == 0, result.output
    assert "the cell uses fixed margins" in result.output


def test_a_stored_bug_of_whole_stacks_is_one_of_calls(suite):
    stacks = "workload;a;ping_1 300\\nworkload;a;ping_2 300\\n"
    bug = {"why": "It skips.", "fails": [{"name": "whole stacks", "min": 0.3, "max": 0.7}]}
    suite.adapter(script=f"printf '{stacks}' >cpu.folded", known_bugs={"recursion": bug})
    result = suite.run("--gtest_filter=python_p_recursion.*")
    assert result.returncode == 0, result.output
    assert "a does not call ping_2" in result.output
