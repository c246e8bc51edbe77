"""No key of an adapter can make a wrong profiler look right. The profilers here are made up."""

import json
import re
import shutil
from pathlib import Path

import pytest

CPU = "--gtest_filter=python_p_cpu.*"


def folded(a=200, b=400, stack="main;workload;{};spin", file="cpu.folded"):
    return f"printf '%s\\n' '{stack.format('a')} {a}' '{stack.format('b')} {b}' >{file}"


def stackprof(mode, a=200, b=400):
    """A file that names its clock and its period of 10 ms."""
    frames = {str(i): {"name": name} for i, name in enumerate(["workload", "a", "b", "spin"], 1)}
    profile = {"version": 1.2, "mode": mode, "interval": 10_000, "samples": a + b, "frames": frames}
    profile["raw"] = [3, 1, 2, 4, a, 3, 1, 3, 4, b]
    profile["raw_timestamp_deltas"] = [10_000] * (a + b)
    return f"echo '{json.dumps(profile)}' >profile.stackprof"


def verdict(suite, stackproof, name="python_p_cpu"):
    """The test's output. `analyze` must give the same verdict from the run's folder alone."""
    result = suite.run(f"--gtest_filter={name}.*")
    run = max(suite.runs(name), key=lambda run: run.stat().st_mtime_ns)
    again = stackproof("analyze", "--expected", run / "expected_profile.json", "--profiles", run)
    assert again.returncode == result.returncode, again.stdout
    return result


@pytest.mark.parametrize(
    ("script", "keys", "complaint"),
    [
        (stackprof("cpu"), {}, ""),
        (stackprof("cpu"), {"tracing": True, "rate_hz": None}, '"tracing" is claimed'),
        (folded(), {"tracing": True}, '"tracing" is claimed'),
        (folded(), {"call_graph": True}, '"call_graph" is claimed'),
        (stackprof("cpu"), {"rate_hz": 101}, "states a period of 100 Hz"),
        (stackprof("cpu"), {"totals": False}, '"totals" is false'),
        (folded(stack="workload;{};spin;thread_time_ns" + ";f" * 29), {"max_depth": 32}, ""),
        (folded(stack="workload;{};spin" + ";f" * 40), {"max_depth": 32}, "a stack has 43 frames"),
    ],
)
def test_a_claim_is_checked_against_the_file(suite, stackproof, script, keys, complaint):
    suite.adapter(script=script, **keys)
    result = verdict(suite, stackproof)
    assert result.returncode == bool(complaint), result.output
    assert complaint in result.output


def test_types_cannot_pass_over_the_files_own_time(suite, stackproof):
    types = {"cpu": {"type": "samples", "unit": "milliseconds"}}
    suite.adapter(script=stackprof("cpu", 2000, 4000), types=types)
    result = verdict(suite, stackproof)
    assert result.returncode == 1
    assert '"types" is not used' in result.output


@pytest.mark.parametrize("types", [{}, {"cpu": "wall"}, {"cpu": "samples"}])
def test_wall_time_serves_only_the_mode_wall(suite, stackproof, types):
    suite.adapter(script=stackprof("wall"), modes=["cpu", "wall"], types=types)
    assert verdict(suite, stackproof, "python_p_cpu_wall").returncode == 0
    result = verdict(suite, stackproof)
    assert result.returncode == 1
    assert "cannot be used for the mode cpu" in result.output


@pytest.mark.parametrize(
    ("script", "frames"),
    [
        (folded(stack="workload;{};pause;spin"), [{"match": "^pause$", "drop": True}]),
        (
            "printf '%s\\n' 'workload;a.b;spin 200' 'workload;b.a;spin 400' >cpu.folded",
            [{"match": r"^(\w)\.", "rename": r"\1"}],
        ),
        (
            folded(stack="workload;{};@pause@;spin"),
            [{"match": "^@pause", "drop": True}, {"match": "^@(.*)@", "rename": r"\1"}],
        ),
    ],
)
def test_frames_cannot_touch_a_function_of_the_workloads(suite, stackproof, script, frames):
    suite.adapter(script=script, frames=frames)
    result = verdict(suite, stackproof)
    assert result.returncode == 1
    assert "belong to the workload, and are kept" in result.output


def test_frames_cannot_make_a_function_out_of_a_piece_of_a_word(suite, stackproof):
    script = "printf '%s\\n' 'workload;malloc;spin 200' 'workload;b;spin 400' >cpu.folded"
    suite.adapter(script=script, frames=[{"match": "^m(a)lloc$", "rename": r"\1"}])
    assert verdict(suite, stackproof).returncode == 1


def test_a_behaviour_of_your_own_keeps_its_names_from_no_other_cells_rules(suite, stackproof):
    frames = [{"match": "^helper$", "drop": True}]
    suite.adapter(script=folded(stack="workload;{};helper;spin"), frames=frames)
    entries = [{"regular_expression": ";helper;", "present": False}]
    suite.write("scenarios/_behaviours/m/behaviour.json", '{"modes": ["cpu"]}')
    blocks = json.dumps({"stacks": [{"stack-content": entries}]})
    suite.write("scenarios/_behaviours/m/expected_profile.json", blocks)
    suite.write("scenarios/_workloads/python/behaviours/m.py", "")
    assert verdict(suite, stackproof).returncode == 0
    assert suite.run("--gtest_filter=python_p_m.*").returncode == 1


def test_the_scoreboard_shows_what_each_frame_rule_touched(suite, stackproof, tmp_path):
    script = "printf '%s\\n' 'workload;a;0x1f;spin 200' 'workload;b;spin 400' >cpu.folded"
    rules = [{"match": match, "drop": True} for match in ("^0x", "^idle$")]
    suite.adapter(script=script, frames=rules)
    assert suite.run(CPU).returncode == 0
    page = tmp_path / "board.html"
    tables = stackproof("scoreboard", suite.root / "data", "-o", page, "--markdown", "-").stdout
    for text in (tables, page.read_text()):
        assert re.search(r"/\^0x/ are dropped\D*up to 33.3% of a profile", text)
        assert re.search(r"idle\\?\$/ are dropped\D*up to 0.0% of a profile", text)


@pytest.mark.parametrize(("behaviour", "given"), [("interference", "8"), ("overhead", "1")])
def test_a_slowdown_does_not_reach_a_cell_that_measures_cost(suite, behaviour, given):
    suite.adapter(script='echo "slowdown=$STACKPROOF_SLOWDOWN"; exit 3', slowdown=8)
    result = suite.run(f"--gtest_filter=python_p_{behaviour}.*", TEST_RUN_SECS=1)
    assert set(re.findall(r"slowdown=(\d+)", result.output)) == {given}


def test_a_folder_of_a_cells_name_leaves_that_cell_not_run(suite, stackproof):
    suite.adapter(script="exit 1")
    suite.add("python_p_cpu")
    suite.run("--gtest_filter=python_p_cpu.*:python_p_names.*")
    board = json.loads(stackproof("scoreboard", suite.root / "data", "--json", "-").stdout)
    (cell,) = (cell for cell in board["cells"] if cell["behaviour"] == "cpu")
    assert (cell["outcome"], cell["mode"]) == ("not_run", "cpu")
    assert "replaces this cell" in cell["reason"]


def test_an_adapter_says_which_of_its_files_are_profiles(suite, stackproof):
    script = folded(file="stacks.txt") + "; echo 'x 1' >profile"
    suite.adapter(script=script)
    assert verdict(suite, stackproof).returncode == 1
    suite.adapter(script=script, profiles=r"^stacks\.txt$")
    assert verdict(suite, stackproof).returncode == 0


@pytest.mark.parametrize(("a", "code"), [(0.25, 0), (0.5, 1)])
def test_a_file_without_totals_is_judged_by_its_shares(suite, stackproof, a, code):
    suite.adapter(script=folded(a, 0.5), totals=False, rate_hz=None)
    result = verdict(suite, stackproof)
    assert result.returncode == code, result.output
    assert "files have no totals, so stackproof does not check: total" in result.output


@pytest.mark.parametrize(("caller", "code"), [("warm", 0), ("another", 1)])
def test_only_the_runtimes_warm_up_may_spin_outside_the_workload(suite, stackproof, caller, code):
    shipped = Path(__file__).parents[2] / "scenarios/_workloads/python"
    file = shutil.copytree(shipped, suite.root / "scenarios/_workloads/own") / "runtime.json"
    shutil.copy(shipped.parent / "start", file.parents[1])
    file.write_text(json.dumps(json.loads(file.read_text()) | {"warm_up": "warm"}))
    suite.adapter(script=f"{folded()}; echo 'main;{caller};spin 20' >>cpu.folded", runtime="own")
    result = verdict(suite, stackproof, "own_p_cpu")
    assert result.returncode == code, result.output
    assert ("no root leads to spin" in result.output) == bool(code)
