"""`stackproof scoreboard --against`, and the commit that a run records."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
FIRST_RELEASE = HERE.parents[1] / "gtest_scenarios/cells/stored"


def profile(a, b):
    return f'printf "main;workload;a;spin {a}\\nmain;workload;b;spin {b}\\n" >cpu.folded'


def bug(low, high, *names):
    fails = [{"name": name, "min": low, "max": high} for name in names or ["total"]]
    return {"known_bugs": {"cpu": {"why": "It drops samples.", "fails": fails}}}


SOUND = {"script": profile(200, 400)}
HALF = {"script": profile(100, 200)}
SKEWED_HALF = {"script": profile(200, 100)}
CRASH = {"script": "exit 3"}
UNMET = SOUND | {"requires": {"programs": ["no-such-program"]}}
HALF_DECLARED = HALF | bug(0.45, 0.55)
QUARTER_DECLARED = {"script": profile(50, 100)} | bug(0.2, 0.3)
SKEW = bug(0.45, 0.55)
SKEW["known_bugs"]["cpu"]["fails"] += [
    {"name": "a", "min": 1.9, "max": 2.1},
    {"name": "b", "min": 0.45, "max": 0.55},
]
SHY = bug(0.45, 0.55)
SHY["known_bugs"]["cpu"]["fails"][0]["sometimes"] = True


@pytest.fixture
def keep(suite, stackproof, tmp_path):
    """Runs the suite, and puts its scoreboard aside in place of its data."""

    def run(name="old.json"):
        suite.run("--gtest_filter=*_cpu.*")
        assert (
            stackproof("scoreboard", suite.root / "data", "--json", tmp_path / name).returncode == 0
        )
        shutil.rmtree(suite.root / "data")
        return tmp_path / name

    return run


@pytest.fixture
def against(suite, stackproof):
    def run(*arguments, data=suite.root / "data"):
        result = stackproof("scoreboard", data, *arguments)
        sections = [section.splitlines() for section in result.stdout.split("\n### ")[1:]]
        result.sections = {lines[0]: "\n".join(lines[4:]) for lines in sections}
        return result

    return run


def git(folder, *arguments):
    user = ("-c", "user.name=t", "-c", "user.email=t@example.invalid", "-c", "commit.gpgsign=0")
    command = ["git", "-C", folder, *user, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def commit(folder):
    git(folder, "init")
    git(folder, "add", "--", "*/scenarios/*")
    git(folder, "commit", "--allow-empty", "--message", "m")
    return git(folder, "rev-parse", "HEAD")


GROWN = "Known bugs that are new or have grown"
CHANGES = {
    "sound": (SOUND, SOUND, 0, None, ""),
    "fault": (SOUND, HALF, 1, "Newly failing", "| holds | fails | total: expected"),
    "crash": (SOUND, CRASH, 1, "Newly failing", "exited with code 3"),
    "mended": (HALF, SOUND, 0, "Mended", "| fails | holds | total: expected"),
    "mended bug": (HALF_DECLARED, SOUND, 0, "Mended", "| bug | holds |"),
    "old fault": (HALF, HALF, 0, "Still failing", "total: expected"),
    "further fault": (HALF, SKEWED_HALF, 1, "Newly failing", "| fails | fails | a: expected"),
    "fault to crash": (HALF, CRASH, 1, "Newly failing", "exited with code 3"),
    "crash to fault": (CRASH, HALF, 0, "Still failing", "total: expected"),
    "declared at once": (SOUND, HALF_DECLARED, 1, GROWN, "total at 0.45 to 0.55: It drops"),
    "declared as rare": (SOUND, SOUND | SHY, 1, GROWN, "| holds | undecided |"),
    "declared later": (HALF, HALF_DECLARED, 0, "Failures that are now known bugs", "total"),
    "declared with more": (HALF, SKEWED_HALF | SKEW, 1, GROWN, "| a at 1.9 to 2.1, b at"),
    "bug spreads": (HALF_DECLARED, SKEWED_HALF | SKEW, 1, GROWN, "| a at 1.9 to 2.1, b at"),
    "bug grows": (HALF_DECLARED, QUARTER_DECLARED, 1, GROWN, "total at 0.2 to 0.3"),
    "bug shrinks": (QUARTER_DECLARED, HALF_DECLARED, 0, "Mended", "total at 0.2 to 0.3"),
    "old bug": (HALF_DECLARED, HALF_DECLARED, 0, None, ""),
    "rare bug hides": (HALF | SHY, SOUND | SHY, 0, None, ""),
    "not run": (SOUND, UNMET, 2, "Not run", "no-such-program"),
    "fault not run": (HALF, UNMET, 2, "Not run", "| fails | not run |"),
    "never run": (UNMET, UNMET, 0, None, ""),
    "new and not run": (None, UNMET, 2, "Not run", "| absent | not run |"),
    "new fault": (None, HALF, 1, "Newly failing", "| absent | fails |"),
    "new": (None, SOUND, 0, "New", "| absent | holds |"),
    "removed": (SOUND, None, 1, "No longer tested", "| holds | absent |"),
    "claims less": (SOUND | {"features": ["restart"]}, SOUND, 1, "No longer tested", "restart"),
    "unclaimed": (SOUND, SOUND | {"modes": ["alloc"]}, 1, "No longer tested", "| absent |"),
}


@pytest.mark.parametrize(("old", "new", "code", "title", "text"), CHANGES.values(), ids=CHANGES)
def test_each_change_of_a_cell(suite, keep, against, old, new, code, title, text):
    suite.add("steady_cpu")
    if old:
        suite.adapter(**old)
    baseline = keep()
    shutil.rmtree(suite.root / "scenarios/_profilers", ignore_errors=True)
    if new:
        suite.adapter(**new)
    suite.run("--gtest_filter=*_cpu.*")
    result = against("--against", baseline)
    assert (result.returncode, list(result.sections)) == (code, [title] * bool(title)), (
        result.stdout
    )
    assert text in result.sections.get(title, "")
    headline = ("nothing got worse", "something got worse", "cannot tell whether anything")[code]
    assert result.stdout.startswith(f"## stackproof: {headline}")


def test_a_cell_that_was_left_out_or_replaced_by_a_folder_is_no_pass(suite, keep, against):
    suite.adapter()
    suite.add("steady_cpu")
    baseline = keep()
    suite.run("--gtest_filter=steady_cpu.*")
    assert against("--against", baseline).returncode == 1
    suite.add("python_p_cpu")
    suite.run("--gtest_filter=*_cpu.*:python_p_names.*")
    assert "| python_p_cpu | holds | not run |" in against("--against", baseline).stdout


def test_a_suite_whose_runs_all_break_is_no_pass(suite, keep, against):
    suite.adapter(**CRASH)
    baseline = keep()
    suite.run("--gtest_filter=*_cpu.*")
    assert against("--against", baseline).returncode == 2


def test_a_test_that_is_undecided_now_passes_only_within_a_given_limit(suite, keep, against):
    suite.add("a_cpu")
    suite.add("b_cpu")
    baseline = keep()
    suite.run()
    file = suite.root / "data/result-a_cpu.json"
    noisy = {"outcome": "undecided", "is_disturbed": True, "reason": "<b> too | noisy"}
    file.write_text(json.dumps(json.loads(file.read_text()) | noisy))
    result = against("--against", baseline)
    assert result.returncode == 2
    assert result.sections == {"Undecided": r"| a_cpu | holds | undecided | \<b\> too \| noisy |"}
    assert against("--against", baseline, "--max-undecided", 50).returncode == 0
    assert against("--against", baseline, "--max-undecided", 49).returncode == 2


def test_without_a_baseline_every_failure_is_new(suite, against):
    suite.add("a")
    suite.run()
    assert against("--changes", "-").returncode == 0
    suite.add("b", "exit 1")
    suite.run()
    result = against("--changes", "-")
    assert (result.returncode, list(result.sections)) == (1, ["Newly failing", "New"])


def test_a_run_records_its_commit_and_one_of_another_commit_is_no_pass(suite, keep, against):
    repository = suite.root.parent
    suite.add("a_cpu")
    suite.add("b_cpu")
    suite.run()
    assert suite.facts("a_cpu")["commit"] is None
    first = commit(repository)
    suite.run()  # data/ is there by now, and is no change.
    board = json.loads(against("--json", "-").stdout)
    assert board["commit"] == board["folders"][0]["commit"] == {"id": first, "dirty": False}
    baseline = repository / "old.json"
    baseline.write_text(json.dumps(board))  # This is a change, though outside the suite.
    second = commit(repository)
    suite.run("--gtest_filter=a_cpu.*")
    runs = [json.loads((run / "run.json").read_text()) for run in suite.runs("a_cpu")]
    assert {"id": second, "dirty": True} in [run["commit"] for run in runs]
    result = against("--against", baseline)
    assert result.returncode == 2
    assert f"At {second[:10]} with local changes, 1 test came" in result.stdout
    assert f"The baseline is {first[:10]}." in result.stdout
    assert (
        "| b_cpu | holds | holds | its result comes from another commit"
        in result.sections["Not run"]
    )


def test_results_that_are_the_baselines_own_are_no_pass(suite, against, tmp_path):
    suite.add("a")
    suite.run()
    against("--json", tmp_path / "old.json")
    result = against("--against", tmp_path / "old.json")
    assert result.returncode == 2
    assert "it has not run since" in result.sections["Not run"]


def test_a_failure_of_an_earlier_commit_is_not_held_against_a_later_one(suite, against):
    tool = suite.write("tool", "exit 3")
    suite.add("a", f'source "{tool}"; {suite.write_profile}')
    for text, outcome in (("exit 3", "fails"), ("true", "holds")):
        tool.write_text(text)
        commit(suite.root.parent)
        suite.run()
        assert json.loads(against("--json", "-").stdout)["folders"][0]["outcome"] == outcome


def test_a_run_needs_no_git(suite, tmp_path):
    suite.add("a")
    commit(tmp_path)
    assert suite.run(PATH=tmp_path, STACKPROOF_ENGINE="host").returncode == 0
    assert suite.facts("a")["commit"] is None


def cost(version=2, **figures):
    keys = ["cpu_percent", "own_cpu_percent", "start_ms", "rss_mb", "distortion_points"]
    keys += ["steady_cpu_percent", "wall_percent"]
    spans = {key: figures.get(key, (9, 11)) for key in keys}
    estimates = {k: {"estimate": (a + b) / 2, "low": a, "high": b} for k, (a, b) in spans.items()}
    run = "cpu_sec steady_cpu_sec wall_sec rss_mb calls_percent work_cpu_sec work_sec"
    took = dict.fromkeys([*run.split(), "start_cpu_sec", "helper_cpu_sec"], 1)
    rest = {"idle_cpu_percent": 0, "features": [], "runs": [{"with": took, "without": took}]}
    return {"version": version} | estimates | rest


@pytest.mark.parametrize(
    ("old", "new", "code", "title", "text"),
    [
        (cost(), cost(cpu_percent=(12, 14)), 1, "Dearer", "steady cost: was +10.0% (+9.0 to"),
        (cost(), cost(cpu_percent=(10.9, 30)), 0, None, ""),
        (cost(), cost(cpu_percent=(1, 3)), 0, "Cheaper", "is +2.0% (+1.0 to +3.0)"),
        (cost(), cost(rss_mb=(20, 21)), 1, "Dearer", "extra memory"),
        (cost(rss_mb=(30.7, 30.8)), cost(rss_mb=(31, 31.1)), 0, None, ""),
        (cost(), cost(start_ms=(90, 110)), 1, "Dearer", "start and stop"),
        (cost(1), cost(cpu_percent=(50, 52)), 0, "Costs that were not compared", "methods"),
    ],
)
def test_costs_differ_only_if_their_intervals_are_apart(
    suite, against, tmp_path, old, new, code, title, text
):
    suite.add("a")
    suite.run()
    file = suite.root / "data/result-a.json"
    stored = json.loads(file.read_text()) | {"outcome": "measured"}
    file.write_text(json.dumps(stored | {"overhead": old}))
    against("--json", tmp_path / "old.json")
    file.write_text(json.dumps(stored | {"overhead": new, "began_ns": stored["began_ns"] + 1}))
    result = against("--against", tmp_path / "old.json")
    assert (result.returncode, list(result.sections)) == (code, [title] * bool(title)), (
        result.stdout
    )
    assert text in result.sections.get(title, "")


def test_several_files_make_a_trend_and_the_last_is_the_baseline(suite, keep, against):
    suite.add("steady_cpu")
    suite.adapter("known", **HALF_DECLARED)
    files = []
    for name, keys in (("1.json", SOUND), ("2.json", HALF)):
        suite.adapter(**keys)
        files.append(keep(name))
    suite.run("--gtest_filter=*_cpu.*")
    result = against("--against", *files)
    assert result.returncode == 0
    assert "| Test | 1.json | 2.json | Now |" in result.stdout
    assert result.sections["Trend"].splitlines() == [
        "| *Tests that pass* | 3 of 3 | 2 of 3 | 2 of 3 |",
        "| python_p_cpu | holds | fails | fails |",
    ]
    assert against("--against", files[1], "--against", files[0]).returncode == 1


def test_stored_scoreboards_keep_opening(against):
    (run,) = FIRST_RELEASE.glob("data/lossy_cpu-*")
    result = against("--against", FIRST_RELEASE / "scoreboard.json", data=run)
    assert (result.returncode, result.sections) == (0, {})
    result = against("--against", HERE / "stored/scoreboard-with-commit.json", data=run)
    assert "The baseline is " in result.stdout
    assert "| python_p_cpu | bug | absent |" in result.sections["No longer tested"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "old.json"),
        ("", "old.json: is damaged: it is empty"),
        ("[]", "old.json: is not a scoreboard"),
        ('{"stackproof_report": "analysis", "version": 1}', "is not a scoreboard"),
        ('{"stackproof_report": "scoreboard", "version": 2}', "by a later stackproof"),
        ('{"stackproof_report": "scoreboard", "version": 1, "cells": null}', "is damaged"),
    ],
)
def test_a_bad_baseline_is_no_pass(against, tmp_path, text, message):
    if text is not None:
        (tmp_path / "old.json").write_text(text)
    result = against("--against", tmp_path / "old.json", data=FIRST_RELEASE / "data")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_baseline_is_not_overwritten(against, tmp_path):
    old = Path(shutil.copy(FIRST_RELEASE / "scoreboard.json", tmp_path))
    assert against("--against", old, "--json", old, data=FIRST_RELEASE / "data").returncode == 2
    assert old.read_bytes() == (FIRST_RELEASE / "scoreboard.json").read_bytes()
