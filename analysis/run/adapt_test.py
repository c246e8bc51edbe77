import json

import pytest

STACKS = "x;w;own;a 30\ny;z;w;w;b 10\nother 60\n"


@pytest.fixture
def analyze(stackproof, tmp_path):
    def run(adapt, entries, truth=None, profile=STACKS, **block):
        (tmp_path / "run").mkdir(exist_ok=True)
        (tmp_path / "run/cpu.folded").write_text(profile)
        (tmp_path / "run/truth.json").write_text(json.dumps(truth or {"all_ns": 4 * 10**8}))
        block = {"profile-type": "samples", "stack-content": entries} | block
        (tmp_path / "e.json").write_text(json.dumps({"adapt": adapt, "stacks": [block]}))
        return stackproof("analyze", "--expected", "e.json", "--profiles", "run", cwd=tmp_path)

    return run


def exactly(**values):
    return [
        {"regular_expression": f"^{stack.replace('_', ';')}$", "value": value}
        for stack, value in values.items()
    ]


def test_the_outermost_root_starts_a_stack_and_others_stay(analyze):
    assert analyze({"root": "^w$"}, exactly(w_own_a=30, w_w_b=10, other=60)).returncode == 0
    assert analyze({}, exactly(w_own_a=30)).returncode == 1


def test_the_first_rule_that_matches_decides(analyze):
    rules = [{"match": "^o(w)n$", "rename": r"\1"}, {"match": "^(own|y|z)$", "drop": True}]
    assert analyze({"frames": rules}, exactly(x_w_w_a=30, w_w_b=10)).returncode == 0
    result = analyze({"frames": [{"match": "a", "rename": r"\1"}]}, exactly(other=60))
    assert result.returncode == 2
    assert 'adapt.frames[0].rename: names a group that "match" does not have' in result.stderr


def test_counts_become_time_and_still_give_a_rate(analyze):
    adapt = {"root": "^w$", "types": [{"type": "samples", "rate_hz": 100}]}
    total = [{"regular_expression": "^w;", "value": {"truth": "all_ns"}}]
    for rate, code in ((100, 0), (250, 1)):
        bounds = {"min": rate - 1, "max": rate + 1, "truth": "all_ns", "regular_expression": "^w;"}
        block = {"profile-type": "samples-time", "sample_rate": bounds}
        assert analyze(adapt, total, **block).returncode == code


def test_a_rate_counts_its_own_stacks_where_bare_names_make_two_functions_one(analyze):
    stacks = "w;x.py:a:1 10\nw;x.py:a:2 20\nw;x.py:b:3 40\nw;x.py:c:4 80\n"
    for name, rate in (("a", 75), ("b", 100), ("c", 200)):
        regex = {"regular_expression": f";{name}$"}
        bounds = {"min": rate - 1, "max": rate + 1, "truth": "all_ns"} | regex
        entries = [regex | {"present": True}]
        result = analyze({}, entries, profile=stacks, frame_names="bare", sample_rate=bounds)
        assert result.returncode == 0, result.stdout


def test_no_rule_changes_a_unit_that_is_known(analyze):
    rules = [{"type": "samples", "unit": unit} for unit in ("ms", "s")]
    assert analyze({"types": rules[:1]}, exactly(other=60 * 10**6)).returncode == 0
    result = analyze({"types": rules}, exactly(other=60 * 10**9))
    assert result.returncode == 2
    assert "which no rule can change" in result.stdout


@pytest.mark.parametrize(("waited_ns", "is_noted"), [(2 * 10**9, True), (10**8, False)])
def test_a_long_wait_for_a_core_is_noted_and_changes_no_verdict(analyze, waited_ns, is_noted):
    result = analyze({}, exactly(other=60), {"total_cpu_ns": 6 * 10**9, "waited_ns": waited_ns})
    assert result.returncode == 0
    assert ("the workload waited 2.00 s for a core" in result.stdout) == is_noted
