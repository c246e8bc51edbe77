"""A behaviour with a control charges a profiler only with what is not so without it."""

import json
import os
import sys
from pathlib import Path

import pytest

SEEN = 'open(truth.DATA_DIR / "stackproof-seen.txt", "a")'
WORKLOAD = f"""import os, truth
def workload():
    is_profiled = "no_adapter" not in os.environ["STACKPROOF_ADAPTER"]
    truth.add("slips", int(os.environ["SLIPS"].split()[is_profiled]))
    with {SEEN} as seen:
        print("colour: red", file=seen)
        for name in ("LISTED", "HIDDEN", "DECLARED"):
            if name in os.environ:
                print(f"variable {{name}}: set", file=seen)
"""
SLIPS = {"facts": [{"name": "slips", "truth": "slips", "max": 2}]}
ADDED = {"facts": [{"name": "slips", "truth": "slips", "max": 2, "added": True}]}
SAME = {"unchanged": [{"name": "seen", "subjects": ".", "except": ["{inherited}"]}]}


def cell(suite, expectation, slips="0 0", exports="", behaviour=None, **adapter):
    keys = {"modes": ["cpu"], "control": True, "env": {"SLIPS": slips}} | (behaviour or {})
    suite.write("scenarios/_behaviours/own/behaviour.json", json.dumps(keys))
    suite.write("scenarios/_behaviours/own/expected_profile.json", json.dumps(expectation))
    suite.write("scenarios/_workloads/python/behaviours/own.py", WORKLOAD)
    suite.adapter(script=f'rm truth.json; shift; {exports} exec "$@"', **adapter)
    return suite.run("--gtest_filter=python_p_own.*")


def outcome(suite):
    return json.loads((suite.root / "data/result-python_p_own.json").read_text())["outcome"]


@pytest.mark.parametrize(
    ("expectation", "slips", "expected"),
    [
        (SLIPS, "0 2", "holds"),
        (SLIPS, "2 3", "fails"),
        (SLIPS, "3 3", "undecided"),
        (SLIPS, "3 0", "holds"),
        (ADDED, "2 4", "holds"),
        (ADDED, "1 4", "fails"),
        # What the control adds by itself could hide as much of the profiler's.
        (ADDED, "9 9", "undecided"),
        (SLIPS, "crash 9", "undecided"),
        (SLIPS, "0 crash", "fails"),
    ],
)
def test_a_fact_counts_against_the_profiler_only_if_the_control_is_clean(
    suite, stackproof, expectation, slips, expected
):
    result = cell(suite, expectation, slips)
    assert outcome(suite) == expected, result.output
    run = suite.runs("python_p_own")[-1]
    again = stackproof("analyze", "--expected", run / "expected_profile.json", "--profiles", run)
    assert again.returncode == {"holds": 0, "fails": 1, "undecided": 2}[expected], again.stdout


def test_a_change_is_named_unless_the_adapter_declares_it(suite):
    declared = {"env": {"LISTED": "1"}, "inherited": {"variable DECL.*": "Its users set it."}}
    result = cell(suite, SAME, exports="DECLARED=1 HIDDEN=1", **declared)
    assert outcome(suite) == "fails"
    assert "variable HIDDEN: with the profiler, set; without it, nothing" in result.output
    assert "these changed, which is allowed: variable DECLARED, variable LISTED" in result.output


def test_an_adapter_excuses_nothing_where_the_behaviour_does_not_allow_it(suite):
    strict = {"unchanged": [{"name": "seen", "subjects": "."}]}
    cell(suite, strict, exports="DECLARED=1", inherited={".*": "Anything."})
    assert outcome(suite) == "fails"


@pytest.mark.parametrize(
    ("subjects", "behaviour", "complaint"),
    [
        ("^flavour", {}, "saw no such subject"),
        ("^colour", {"control": False}, "needs a run without the profiler"),
    ],
)
def test_nothing_to_compare_is_no_pass(suite, subjects, behaviour, complaint):
    result = cell(suite, {"unchanged": [{"subjects": subjects}]}, behaviour=behaviour)
    assert result.returncode == 1
    assert complaint in result.output


@pytest.mark.parametrize(
    ("behaviour", "expected"),
    [
        ({"packages": {"python": ["pytest>=1"]}}, "holds"),
        ({"packages": {"python": ["no-such-package==1"]}}, "not_run"),
        ({"packages": {"python": ["pytest==1.0"]}}, "not_run"),
        ({"packages": {"python": ["no-such-package==1"]}, "optional_packages": True}, "holds"),
    ],
)
def test_the_host_must_have_a_behaviours_packages(suite, monkeypatch, behaviour, expected):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    result = cell(suite, SLIPS, behaviour=behaviour)
    assert outcome(suite) == expected, result.output


@pytest.mark.parametrize(
    ("behaviour", "complaint"),
    [
        ({"includes": "nowhere"}, "must name another folder"),
        ({"control": True, "seeds": [1]}, '"control" cannot be used with "seeds"'),
        ({"packages": {"pithon": ["a"]}}, 'no runtime is called "pithon"'),
        ({"packages": {"perl": ["a"]}}, "no _workloads/perl/packages"),
        ({"paired": True}, '"control" cannot be used with "paired"'),
    ],
)
def test_a_mistake_in_these_keys_is_a_failing_test(suite, behaviour, complaint):
    cell(suite, SLIPS, behaviour=behaviour)
    assert complaint in suite.run("--gtest_filter=behaviour_own.*").output
