"""Paired cells. The work is brief, and the made-up profiler costs memory, which is steady."""

import json

import pytest

WORKLOAD = """
import os, time, truth
def workload():
    open(os.environ["STACKPROOF_GATE"], "w").close()
    while os.path.exists(os.environ["STACKPROOF_GATE"]):
        time.sleep(0.005)
    truth.add("from_unix_ms", time.time_ns() // 10**6)
    for part in ("calls", "loop"):
        with truth.measure(part):
            sum(range(1_500_000))
    truth.add("checksum", int(os.environ.get("CHECKSUM", 1)))
    truth.add("to_unix_ms", time.time_ns() // 10**6)
"""
HOOK = """
import os
def start(mode):
    global held
    held = b"x" * (int(os.environ["MB"]) << 20)
def stop():
    open("cpu.folded", "w").write(os.environ.get("PROFILE", "workload 10"))
"""
ALIVE = {"name": "alive", "regular_expression": "^workload$", "value": 10**8, "error_margin": 50}


@pytest.fixture
def cost(suite):
    suite.write("scenarios/_behaviours/cost/behaviour.json", '{"modes": ["cpu"], "paired": true}')
    expectation = json.dumps({"stacks": [{"stack-content": [ALIVE]}]})
    suite.write("scenarios/_behaviours/cost/expected_profile.json", expectation)
    suite.write("scenarios/_workloads/python/behaviours/cost.py", WORKLOAD)

    def run(hook=HOOK, script='shift; exec "$@"', env=None, **keys):
        suite.adapter(env={"MB": "60"} | (env or {}), **keys)
        suite.write("scenarios/_profilers/p/run", f"#!/bin/bash\n{script}\n")
        suite.write("scenarios/_profilers/p/hook.py", hook)
        result = suite.run("--gtest_filter=python_p_cost.*")
        result.folder = suite.runs("python_p_cost")[-1]
        return result

    return run


def measured(result):
    return json.loads((result.folder / "overhead.json").read_text())


def test_a_pair_works_at_once_on_one_core_and_gives_the_profilers_cost(cost, suite, stackproof):
    result = cost(budget={"rss_mb": 100}, script='sleep 0.3; shift; exec "$@"')
    assert result.returncode == 0, result.output
    overhead = measured(result)
    assert (overhead["version"], overhead["pairs"]) == (2, len(overhead["runs"]))
    assert overhead["features"] == ["samples"]
    assert overhead["rss_mb"]["estimate"] == pytest.approx(62, rel=0.15)
    for key in ("cpu_percent", "own_cpu_percent", "start_ms", "rss_mb", "distortion_points"):
        assert overhead[key]["low"] <= overhead[key]["estimate"] <= overhead[key]["high"]
    for profiled in result.folder.glob("*-with"):
        pair = (profiled, profiled.with_name(profiled.name + "out"))
        assert [json.loads((run / "run.json").read_text())["cpus"] for run in pair] == [1, 1]
        launched_ns = int((profiled / "stackproof-start.txt").read_text().split()[0])
        plain = json.loads(next(pair[1].glob("truth*.json")).read_text())
        assert plain["from_unix_ms"] >= launched_ns // 10**6 + 300, "it waits for the other"
    board = json.loads(stackproof("scoreboard", suite.root / "data", "--json", "-").stdout)
    (cell,) = (cell for cell in board["cells"] if cell["behaviour"] == "cost")
    assert cell["overhead"]["rss_mb"] == overhead["rss_mb"]


def test_a_profiler_in_another_process_counts_and_breaks_its_budget(cost):
    outside = 'python3 -c \'import sys, subprocess; held = b"x" * (60 << 20); '
    outside += 'subprocess.run(sys.argv[2:])\' "$@"'
    result = cost(script=outside, env={"MB": "0"}, budget={"rss_mb": 30})
    assert result.returncode == 1
    assert "budget: extra memory: expected" in result.output
    assert measured(result)["rss_mb"]["low"] > 55


def test_a_converter_is_in_no_figure_and_is_named(cost):
    convert = "python3 -c 'import time; held = b\"x\" * (60 << 20); time.sleep(0.1)'"
    result = cost(
        script=f'shift; "$@"; STACKPROOF_HELPER=1 {convert}', env={"MB": "0"}, budget={"rss_mb": 30}
    )
    assert result.returncode == 0, result.output
    assert "that receivers and converters used" in result.output


def test_an_interval_that_straddles_the_budget_takes_more_pairs_and_is_undecided(cost):
    by_turns = 'case $PWD in *[13579]-with) export MB=0 ;; esac; shift; exec "$@"'
    result = cost(script=by_turns, budget={"rss_mb": 31})
    assert result.returncode == 77
    assert "is undecided: budget: extra memory: cannot tell: after 32 pairs" in result.output


@pytest.mark.parametrize(
    ("keys", "outcome", "code"),
    [
        ({}, "measured", 0),
        ({"budget": {"rss_mb": 100}}, "holds", 0),
        ({"budget": {"rss_mb": 30}}, "fails", 1),
    ],
)
def test_analyze_repeats_the_verdict_on_a_budget(cost, stackproof, keys, outcome, code):
    result = cost(**keys)
    stored = ("--expected", result.folder / "expected_profile.json", "--profiles", result.folder)
    again = stackproof("analyze", *stored, "--json", "-")
    assert (result.returncode, again.returncode) == (code, code)
    assert json.loads(again.stdout)["outcome"] == outcome


@pytest.mark.parametrize(
    ("old_budget", "is_paired", "words"),
    [(100, True, "has a budget"), (30, True, "has a budget"), (100, False, "measured")],
)
def test_a_cost_that_is_no_longer_checked_is_a_change_for_the_worse(
    cost, suite, stackproof, old_budget, is_paired, words
):
    data, old = suite.root / "data", suite.root / "old.json"
    cost(budget={"rss_mb": old_budget})
    stackproof("scoreboard", data, "--json", old)
    behaviour = json.dumps({"modes": ["cpu"], "paired": is_paired})
    suite.write("scenarios/_behaviours/cost/behaviour.json", behaviour)
    if not is_paired:
        ungated = WORKLOAD.replace('os.environ["STACKPROOF_GATE"], "w"', 'os.devnull, "w"')
        ungated = ungated.replace('os.path.exists(os.environ["STACKPROOF_GATE"])', "False")
        suite.write("scenarios/_workloads/python/behaviours/cost.py", ungated)
    assert cost().returncode == 0
    changes = stackproof("scoreboard", data, "--against", old)
    assert changes.returncode == 1
    assert f"no longer {words}" in changes.stdout.partition("### No longer tested")[2]
    assert "Mended" not in changes.stdout


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"env": {"CHECKSUM": "2"}}, "did not do the same work"),
        ({"env": {"PROFILE": "workload 1"}}, "failed, so the overhead does not count"),
        ({"script": 'case $PWD in *02-with) exit 3 ;; esac; shift; exec "$@"'}, "in 02-with, "),
        ({"script": "echo 'workload 10' >cpu.folded"}, "the workload did not run to its end"),
    ],
)
def test_a_dead_or_broken_profiler_is_never_the_cheapest(cost, suite, stackproof, keys, complaint):
    result = cost(budget={"rss_mb": 1000}, **keys)
    assert result.returncode == 1
    assert complaint in result.output
    board = json.loads(stackproof("scoreboard", suite.root / "data", "--json", "-").stdout)
    (cell,) = (cell for cell in board["cells"] if cell["behaviour"] == "cost")
    assert (cell["outcome"], cell.get("overhead")) == ("fails", None)
