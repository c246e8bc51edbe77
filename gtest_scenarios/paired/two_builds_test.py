"""NAME.Compare, with a made-up profiler whose release is a variable."""

import json

import pytest

# The load changes from run to run, and the release "old" loses half of it.
SCRIPT = """
load=$((100 + RANDOM % 100))
printf '{"a_cpu_ns": %de7, "b_cpu_ns": %de7, "total_cpu_ns": %de7}' \\
  $((load * 2)) $((load * 4)) $((load * 6)) >truth.json
[[ $RELEASE != crashing ]] || exit 1
[[ $RELEASE == old ]] || load=$((load * 2))
printf 'workload;a;spin %d\\nworkload;b;spin %d\\n' $load $((load * 2)) >cpu.folded
"""
COMPARE = "--gtest_filter=python_p_cpu.Compare"


@pytest.fixture
def releases(suite):
    suite.adapter(script=SCRIPT, env={"RELEASE": "new"}, version="echo v-$RELEASE")
    return suite


def test_a_release_that_loses_samples_is_found_and_both_are_named(releases):
    result = releases.run(COMPARE, STACKPROOF_BASE="RELEASE=old")
    assert result.returncode == 1
    for text in ("DIFFERENT", "base profiler: p, v-old", "head profiler: p, v-new"):
        assert text in result.output
    (folder,) = releases.runs("compare-python_p_cpu")
    assert json.loads((folder / "comparison.json").read_text())["verdict"] == "differ"


def test_a_change_of_load_is_no_difference(releases):
    result = releases.run(COMPARE, STACKPROOF_BASE="RELEASE=same")
    assert result.returncode == 0, result.output
    assert "no difference found" in result.output


def test_a_build_that_cannot_run_is_no_pass(releases):
    result = releases.run(COMPARE, STACKPROOF_BASE="RELEASE=crashing")
    assert result.returncode == 1
    assert "base-1 has no figures" in result.output


def test_the_tests_exist_only_with_a_base(releases):
    assert "Compare" not in releases.run("--gtest_list_tests").stdout
    listing = releases.ctest("--show-only", "-R", "p_cpu", STACKPROOF_BASE="RELEASE=old").stdout
    assert "python_p_cpu.Compare" in listing


@pytest.mark.parametrize("base", ["0.3.14", "A=1,B=2", "A=1 A=2"])
def test_a_mistyped_base_is_refused(releases, base):
    result = releases.run(COMPARE, STACKPROOF_BASE=base)
    assert result.returncode == 1
    assert "STACKPROOF_BASE" in result.output


def test_passed_values_reach_each_side_and_no_stored_file(suite):
    script = f'echo "$TOKEN" "${{#TOKEN}}"; {suite.write_thirds}'
    suite.adapter(script=script, pass_env=["TOKEN"], version='echo "with $TOKEN"')
    base = "TOKEN=hush-of-the-base https_proxy=http://me:hush@proxy.invalid"
    result = suite.run(COMPARE, STACKPROOF_BASE=base, TOKEN="hush-of-head")
    assert result.returncode == 0, result.output
    (folder,) = suite.runs("compare-python_p_cpu")
    assert (folder / "base-1/output.txt").read_text() == "[TOKEN] 16\n"
    assert (folder / "head-1/output.txt").read_text() == "[TOKEN] 12\n"
    assert "hush" not in result.output
    assert [f for f in folder.rglob("*") if f.is_file() and b"hush" in f.read_bytes()] == []
