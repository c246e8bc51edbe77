"""One outcome for each test, wherever it is shown. The profilers here are made up."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

CPU = "--gtest_filter=python_p_cpu.*"
HALF = 'printf "workload;a;spin 100\\nworkload;b;spin 200\\n" >cpu.folded'
SWAPPED = 'printf "workload;a;spin 400\\nworkload;b;spin 200\\n" >cpu.folded'
CUT_SHORT = "seq 1000 | gzip | head --bytes 100 >cpu.pprof"
LOSS = [
    {"name": "total", "min": 0.45, "max": 0.55},
    {"name": "sample_rate", "min": 0.6, "max": 0.7},
]
SWAP = [{"name": "a", "min": 1.9, "max": 2.1}, {"name": "b", "min": 0.45, "max": 0.55}]
SKIPPED = 77


def bug(fails, cells=("cpu",), **keys):
    return {"why": "It errs.", "effect": "wrong_total", "cells": cells, "fails": fails} | keys


def sometimes(fails):
    return [each | {"sometimes": True} for each in fails]


def in_turn(*scripts):
    """Each run takes the next script, and the last stays."""
    cases = "".join(f"{i}) {script} ;; " for i, script in enumerate(scripts[:-1], 1))
    return f"echo >>../../turns; case $(wc -l <../../turns) in {cases}*) {scripts[-1]} ;; esac"


@pytest.fixture
def board(suite, stackproof):
    def results():
        drawn = json.loads(stackproof("scoreboard", suite.root / "data", "--json", "-").stdout)
        return {
            each["scenario"] or each["behaviour"]: each
            for each in drawn["cells"] + drawn["folders"]
        }

    return results


@pytest.fixture
def analyze(stackproof):
    return lambda run, *flags: stackproof(
        "analyze", "--expected", run / "expected_profile.json", "--profiles", run, *flags
    )


def test_a_pass_does_not_undo_failures_of_the_same_inputs(suite, board):
    suite.adapter(script=in_turn(HALF, HALF, suite.write_thirds))
    assert [suite.run(CPU).returncode for _ in range(3)] == [1, 1, 0]
    cell = board()["python_p_cpu"]
    assert (cell["outcome"], cell["passed_runs"], cell["runs"]) == ("fails", 1, 3)
    for outcome in ("fails", "holds"):
        shutil.rmtree(board()["python_p_cpu"]["run"])
        suite.run(CPU)
        assert board()["python_p_cpu"]["outcome"] == outcome


@pytest.mark.parametrize("between", [{"TEST_RUN_SECS": 3}, {"STACKPROOF_ENGINE": "docker"}])
def test_another_test_in_between_does_not_undo_a_failure(suite, board, between):
    suite.adapter(script=in_turn(HALF, suite.write_thirds))
    for env in ({}, between, {}):
        suite.run(CPU, **env)
    assert board()["python_p_cpu"]["outcome"] == "fails"


def test_a_folder_that_meets_a_broken_adapter_voids_its_cells(suite, board):
    suite.adapter()
    suite.add("mine", adapter="p")
    suite.run(CPU)
    suite.adapter(misspelt=1)
    assert suite.run("--gtest_filter=mine.*").returncode == 1
    assert [board()[name]["outcome"] for name in ("python_p_cpu", "mine")] == ["not_run", "fails"]


def test_a_misspelt_assertion_does_not_hide_under_a_wildcard(suite):
    suite.adapter(known_bugs={"loses": bug([{"name": "totl", "min": 0.4, "max": 0.6}], "*")})
    assert 'unknown assertion "totl"; did you mean "total"?' in suite.run().output


@pytest.mark.parametrize("change", [{"script": "exit 1"}, {"misspelt": 1}])
def test_a_pass_does_not_outlive_its_adapter(suite, board, change):
    suite.adapter()
    suite.run(CPU)
    suite.adapter(**change)
    suite.run("--gtest_filter=*_names.*:*_profiler_json.*")
    assert board()["python_p_cpu"]["outcome"] == "not_run"
    assert "its adapter has changed" in board()["python_p_cpu"]["reason"]
    suite.adapter()
    suite.run("--gtest_filter=*_gil.*:*_names.*")
    assert board()["python_p_cpu"]["outcome"] == "holds"
    assert "python_p_profiler_json" not in board()


def test_what_we_lack_is_not_held_against_the_profiler(suite, board):
    suite.adapter(modes=["cpu", "instructions"], features=["inlining"])
    suite.run(CPU)
    assert board()["inlining"]["outcome"] == "not_tested"
    assert board()["lines"]["outcome"] == "not_offered"
    assert board()["cpu"]["reason"] == "the runtime cannot measure the mode instructions"


def test_a_cell_shows_several_faults_each_under_its_name(suite, board, analyze):
    script = 'printf "workload;a;spin 200\\nworkload;b;spin 100\\n" >cpu.folded'
    known = {"loses": bug(LOSS, "*", workaround="Wait."), "swaps": bug(SWAP, kind="limit")}
    suite.adapter(script=script, known_bugs=known)
    assert suite.run(CPU, "--strict").returncode == 0
    cell = board()["python_p_cpu"]
    assert cell["outcome"] == "bug"
    assert [(each["name"], each["effect"]) for each in cell["known_bugs"]] == [
        ("loses", "wrong_total"),
        ("swaps", "wrong_total"),
    ]
    run = Path(cell["run"])
    assert "workaround: Wait." in analyze(run).stdout
    assert [analyze(run).returncode, analyze(run, "--ignore-known-bug").returncode] == [0, 1]
    assert json.loads((run / "stackproof-report.json").read_text())["audit"]["faults"]


@pytest.mark.parametrize(
    ("name", "waiver", "code"),
    [("a", "", 1), ("a", "It varies.", 0), ("a's share", "It varies.", 1)],
)
def test_a_fault_that_hides_in_a_wide_band_needs_that_bugs_waiver(suite, name, waiver, code):
    figure = {"value": 200} if name == "a" else {"percent": 66}
    entries = [{"name": name, "regular_expression": "^main;a$", **figure}]
    fails = [{"name": name, "min": 0.3, "max": 0.9}]
    script = 'printf "main;a 100\\nmain;b 200\\n" >"$DATA_DIR/cpu.folded"'
    known = {"why": "It errs.", "audit_waiver": waiver, "fails": fails}
    suite.add("wide", script, entries=entries, known_bug=known)
    assert suite.run("--gtest_filter=wide.*").returncode == 0
    result = suite.run("--gtest_filter=wide.*", "--strict")
    assert result.returncode == code, result.output
    assert ("SURVIVED lose_samples" in result.output) == bool(code)


def test_a_bug_that_comes_sometimes_is_run_for_until_it_shows(suite, board):
    script = in_turn(suite.write_thirds, suite.write_thirds, HALF)
    suite.adapter(script=script, known_bugs={"loses": bug(sometimes(LOSS))})
    assert suite.run(CPU).returncode == 0
    assert (board()["python_p_cpu"]["outcome"], len(suite.runs("python_p_cpu"))) == ("bug", 3)


def test_a_bug_that_never_shows_is_undecided_everywhere(suite, board, analyze, stackproof):
    suite.adapter(known_bugs={"loses": bug(sometimes(LOSS))})
    result = suite.run(CPU, "--strict")
    assert result.returncode == SKIPPED
    assert "is undecided: an intermittent known bug did not show in 5" in result.output
    assert "1 test ended as undecided" in result.output
    assert board()["python_p_cpu"]["outcome"] == "undecided"
    again = analyze(suite.runs("python_p_cpu")[0])
    assert (again.returncode, again.stdout.splitlines()[-1].split(":")[0]) == (2, "UNDECIDED")
    pages = (*suite.root.glob("data/report-*.html"), "-o", suite.root / "all.html")
    assert stackproof("report", *pages).returncode == 0
    gate = stackproof("scoreboard", suite.root / "data", "--json", "-", "--max-undecided", 5)
    assert (gate.returncode, "1 of 1 test that ran are undecided" in gate.stderr) == (1, True)


@pytest.mark.parametrize(
    ("bands", "is_sometimes"),
    [([(0, 3.01)], True), ([(0, 3.01)], False), ([(0, 0.9), (1.1, 3)], True), ([(0.001, 3)], True)],
)
@pytest.mark.parametrize("script", [SWAPPED, HALF])
def test_a_band_that_lets_every_value_pass_fails_and_is_named(suite, script, bands, is_sometimes):
    fails = [
        {"name": "a", "min": low, "max": high, "sometimes": is_sometimes} for low, high in bands
    ]
    suite.adapter(script=script, known_bugs={"any": bug(fails)})
    result = suite.run(CPU)
    assert result.returncode == 1
    assert "the known bug's band of 0" in result.output
    assert 'for "a" lets every value pass' in result.output


@pytest.mark.parametrize(
    ("breakage", "script", "code"),
    [
        ({"run": "crash"}, "kill -SEGV $$", 0),
        ({"run": "crash"}, "exit 1", 1),
        ({"run": "crash", "output": "SystemError"}, "echo SystemError; exit 1", 0),
        ({"run": "crash", "output": "SystemError"}, "kill -SEGV $$", 1),
        ({"run": "crash"}, "true", 1),
        ({"run": "crash"}, "exit 255", 1),
        ({"run": "crash", "output": "profiler"}, "no-such-profiler", 1),
        ({"run": "no_profile"}, "rm truth.json", 1),
        ({"run": "crash"}, None, 1),
        ({"run": "crash", "sometimes": True}, None, SKIPPED),
        ({"run": "hang"}, "sleep 900", 0),
        ({"run": "no_profile"}, "true", 0),
        ({"run": "no_profile"}, "exit 1", 1),
        ({"run": "empty_profile"}, "echo 'main;idle 3' >cpu.folded", 0),
        ({"run": "empty_profile"}, "echo 'spin;a;main 600' >cpu.folded", 1),
        ({"run": "empty_profile"}, "echo 'main;idle 3' >cpu.folded; echo {} >truth.json", 1),
        ({"run": "empty_profile"}, "echo 'workload;a;spin 0' >cpu.folded", 0),
        ({"run": "empty_profile"}, "echo 'main;idle 3' >cpu.folded; rm truth.json", 1),
        ({"run": "empty_profile"}, "echo 'main;idle 3' >cpu.folded; exit 1", 1),
        ({"run": "empty_profile"}, "echo 'workload;a;spin 1' >cpu.folded", 1),
        ({"run": "empty_profile"}, "true", 1),
        ({"run": "empty_profile"}, None, 1),
        ({"run": "damaged_profile"}, CUT_SHORT, 0),
        ({"run": "damaged_profile"}, f"{CUT_SHORT}; exit 1", 1),
        ({"run": "damaged_profile"}, f"{CUT_SHORT}; rm truth.json", 1),
        ({"run": "damaged_profile"}, "true", 1),
        ({"run": "damaged_profile"}, None, 1),
    ],
)
def test_a_broken_run_can_be_a_known_bug(suite, analyze, breakage, script, code):
    keys = {"timeout_sec": 1} if breakage["run"] == "hang" else {}
    suite.adapter(script=script or suite.write_thirds, known_bugs={"b": bug([breakage])}, **keys)
    result = suite.run(CPU)
    assert result.returncode == code, result.output
    # A damaged file that no known bug excuses is an input that cannot be read.
    is_unjudged = code == SKIPPED or (code == 1 and CUT_SHORT in (script or ""))
    assert analyze(suite.runs("python_p_cpu")[0]).returncode == (2 if is_unjudged else code)


def test_resuming_judges_a_kept_run_by_the_known_bugs_of_now(suite, stackproof):
    def resume(**keys):
        suite.adapter(script=HALF, **keys)
        code = suite.run(CPU, STACKPROOF_RESUME=1).returncode
        board = json.loads(stackproof("scoreboard", suite.root / "data", "--json", "-").stdout)
        (cell,) = (each for each in board["cells"] if each["behaviour"] == "cpu")
        return code, cell["outcome"], len(suite.runs("python_p_cpu"))

    loses = {"loses": bug([{"name": "total", "min": 0.4, "max": 0.6}])}
    assert resume() == (1, "fails", 1)
    assert resume(known_bugs=loses) == (0, "bug", 1)
    assert resume() == (1, "fails", 1)
    assert resume(known_bugs=loses, env={"RATE": "1"}) == (0, "bug", 2)


def test_calibrate_proposes_the_bands_that_then_pass(suite, stackproof):
    losses = [
        f'printf "workload;a;spin {n}\\nworkload;b;spin {2 * n}\\n" >cpu.folded'
        for n in (98, 99, 100, 101, 102)
    ]
    suite.adapter(script=in_turn(*losses))
    suite.run(CPU, "--gtest_repeat=5")
    runs = suite.runs("python_p_cpu")
    proposed = stackproof(
        "calibrate", "--expected", runs[0] / "expected_profile.json", *runs, "--json", "-"
    )
    bands = json.loads(proposed.stdout)["bands"]
    assert [band["name"] for band in bands] == ["total"]
    assert 0.4 < bands[0]["min"] < 0.49 < 0.51 < bands[0]["max"] < 0.6
    for script, code in ((HALF, 0), (suite.write_thirds, 1)):
        suite.adapter(script=script, known_bugs={"loses": bug(bands)})
        assert suite.run(CPU).returncode == code


@pytest.mark.parametrize(
    ("machine", "code"),
    [
        ({}, 1),
        ({"waited_sec": 3.5, "others_cpu_sec": 3.5}, 2),
        ({"waited_sec": 1, "others_cpu_sec": 3.5}, 1),
        ({"waited_sec": 3.5, "others_cpu_sec": 0.1}, 1),
        ({"waited_sec": 3.5, "others_cpu_sec": 3.5, "cpus": 64}, 1),
        ({"stolen_sec": 3}, 2),
        ({"stolen_sec": 3, "cpus": 64}, 1),
    ],
)
def test_only_a_measured_cause_of_its_size_leaves_a_low_rate_undecided(
    tmp_path, analyze, machine, code
):
    rate = {"min": 80, "max": 120, "truth": "a_ns"}
    block = {
        "profile-type": "samples",
        "sample_rate": rate,
        "stack-content": [{"regular_expression": "^a$", "present": True}],
    }
    facts = {"ending": "exited", "exit_code": 0, "seconds": 6, "cpus": 1}
    (tmp_path / "cpu.folded").write_text("a 300\n")
    (tmp_path / "truth.json").write_text('{"a_ns": 6000000000}')
    (tmp_path / "run.json").write_text(json.dumps(facts | machine))
    expectation = tmp_path / "expected_profile.json"
    expectation.write_text(json.dumps({"stacks": [block]}))
    assert analyze(tmp_path).returncode == 1
    expectation.write_text(json.dumps({"load_sensitive": ["sample_rate"], "stacks": [block]}))
    assert analyze(tmp_path).returncode == code
    (tmp_path / "stackproof-no-waits.txt").touch()
    assert analyze(tmp_path).returncode == 2


@pytest.fixture
def busy_core():
    """The test, and all that it starts, shares one core with a busy loop."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as loop:
        yield
        loop.kill()
    os.sched_setaffinity(0, cores)


@pytest.mark.usefixtures("busy_core")
@pytest.mark.parametrize(
    ("mode", "scripts", "outcome", "runs"),
    [
        ("wall", [HALF], "undecided", 2),
        ("wall", [HALF, None], "holds", 2),
        ("wall", [SWAPPED], "fails", 1),
        ("cpu", [HALF], "fails", 1),
    ],
)
def test_a_run_that_was_kept_from_its_core_runs_again_alone(
    suite, board, mode, scripts, outcome, runs
):
    waited = """echo '{"waited_ns": 3000000000}' >truth.1.json; mv truth.json truth.2.json"""
    profile = in_turn(*(script or suite.write_thirds for script in scripts))
    suite.adapter(script=f"{waited}; sleep 1; {profile}", modes=[mode])
    result = suite.run(CPU)
    assert board()["python_p_cpu"]["outcome"] == outcome, result.output
    assert len(suite.runs("python_p_cpu")) == runs
    assert ("runs again, alone" in result.output) == (runs == 2)


@pytest.mark.parametrize(("a_in_turn", "code"), [([6, 7, 5], 0), ([18, 0, 0], 1)])
def test_lock_step_shows_between_rounds_though_the_overall_share_is_right(suite, a_in_turn, code):
    lines = ["control;a;until 110", "control;b;until 220"]
    for number in range(1, 16):
        a, laps = a_in_turn[number % 3], "lap;" * number
        lines += [f"{laps}a;until {a}", f"{laps}b;until {18 - a}"]
    suite.adapter(script="echo '{}' >cpu.folded".format("\n".join(lines)))
    result = suite.run("--gtest_filter=python_p_periodic.*")
    assert result.returncode == code, result.output
    failures = [line for line in result.output.splitlines() if "FAIL  line" in line]
    assert [": lock step: " in line for line in failures] == [True] * code


def test_a_folder_runs_under_an_adapter_and_counts_in_its_column(suite, stackproof, board):
    suite.adapter(
        script=f'[ "$1 $A $B ${{4##*/}}" = "wall a own workload.py" ] && {suite.write_profile}',
        modes=["cpu", "wall"],
        env={"A": "a", "B": "b"},
    )
    suite.add("mine", script=None, adapter="p", mode="wall", env={"B": "own"})
    suite.write("scenarios/mine/workload.py", "def workload(): pass\n")
    suite.add("own_run", adapter="p")
    result = suite.run("--gtest_filter=mine.*:own_run.*")
    assert result.returncode == 0, result.output
    assert [board()[name]["profiler"] for name in ("mine", "own_run")] == ["p", "p"]
    summary = stackproof("scoreboard", suite.root / "data", "-o", suite.root / "board.html").stdout
    assert "python: Wall time\n  p: 1 of " in summary
    assert "python: Other tests\n  p: 1 of 1 cell judged" in summary


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"adapter": "py-spy"}, 'unknown adapter "py-spy"; did you mean "pyspy"?'),
        ({"adapter": "p", "mode": "heap"}, "is not one of its adapter's modes"),
        ({"mode": "cpu"}, 'needs "adapter"'),
    ],
)
def test_a_mistake_in_naming_an_adapter_fails_the_folder(suite, keys, complaint):
    suite.adapter()
    suite.add("mine", script=None, **keys)
    suite.write("scenarios/mine/workload.py", "")
    result = suite.run("--gtest_filter=mine.*")
    assert (result.returncode, complaint in result.output) == (1, True), result.output
