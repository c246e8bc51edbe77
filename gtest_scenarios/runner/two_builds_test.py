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
    releases.adapter(script=SCRIPT, env={"RELEASE": "old"}, version="echo v-$RELEASE")
    result = releases.run(COMPARE, STACKPROOF_BASE="RELEASE=new")
    assert result.returncode == 1
    for text in ("DIFFERENT", "base profiler: p, v-new", "head profiler: p, v-old"):
        assert text in result.output
    (folder,) = releases.runs("compare-python_p_cpu")
    assert json.loads((folder / "comparison.json").read_text())["verdict"] == "differ"


def test_a_release_that_mends_that_passes_and_is_called_better(releases):
    result = releases.run(COMPARE, STACKPROOF_BASE="RELEASE=old")
    assert result.returncode == 0, result.output
    assert "head is BETTER in" in result.output
    (folder,) = releases.runs("compare-python_p_cpu")
    assert json.loads((folder / "comparison.json").read_text())["verdict"] == "better"


def test_a_change_of_load_is_no_difference(releases):
    result = releases.run(COMPARE, STACKPROOF_BASE="RELEASE=same")
    assert result.returncode == 0, result.output
    assert "no difference found" in result.output


THIRD = {"regular_expression": "^main;a$", "percent": 33.3, "error_margin": 4}


def compare_builds(suite, script):
    suite.add("a", script=f'cd "$DATA_DIR"\n{script}', entries=[THIRD])
    file = suite.root / "scenarios/a/expected_profile.json"
    only_the_first = {"pprof-regex": r"^(cpu\.folded|profile\.txt)$"}
    file.write_text(json.dumps(json.loads(file.read_text()) | only_the_first))
    return suite.run("--gtest_filter=a.Compare", STACKPROOF_BASE="BUILD=old")


@pytest.mark.parametrize(
    ("runs", "share", "text"),
    [
        ("head-[1-4]", 0, "DIFFERS run failures"),
        ("head-[1-4]", 290, "DIFFERS run failures"),
        ("head-[1-3]", 290, "head failed 3 of 5 runs and base failed 0"),
        ("head-[12]", 0, "2 of head's 5 runs lie far outside"),
        ("head-[12]", 290, "no difference found"),
        ("*-[12]", 0, "no difference found"),
    ],
)
def test_a_head_that_fails_in_some_runs(suite, runs, share, text):
    result = compare_builds(
        suite,
        f"case $PWD in */{runs}) a={share} ;; *) a=333 ;; esac\n"
        'printf "main;a %d\\nmain;b %d\\n" $a $((1000 - a)) >cpu.folded',
    )
    assert text in result.output
    assert result.returncode == (0 if text == "no difference found" else 1)


@pytest.mark.parametrize(
    ("shares", "code", "text"),
    [
        ("*/base-*) a=100 ;; *) a=200", 0, "head is BETTER in 1 measure, and worse in none"),
        ("*/base-*) a=233 ;; *) a=433", 1, "DIFFERENT in 1 measure"),
        ("*/base-*) a=200 ;; */head-1) a=480 ;; *) a=333", 1, "DIFFERENT"),
        ("*/head-[12]) a=333 ;; *) a=100", 0, "no difference found"),
    ],
    ids=["half mended", "as wrong the other way", "one run is worse", "mended in two runs"],
)
def test_only_a_head_that_is_closer_to_the_truth_is_better(suite, shares, code, text):
    result = compare_builds(
        suite,
        f"case $PWD in {shares} ;; esac\n"
        'printf "main;a %d\\nmain;b %d\\n" $a $((1000 - a)) >cpu.folded',
    )
    assert text in result.output
    assert result.returncode == code


def traces(label="  span id:  7", file="app.c", line=5, own_line=90, kind="samples"):
    """Stacks as `pprof -traces -lines` prints them. `hook` is a frame of the profiler's own."""
    rule = "-" * 11 + "+" + "-" * 55
    text = f"Type: {kind}\n{rule}\n"
    for value, frames in ((333, [f"a {file}:{line}"]), (667, ["b b.c:1", f"hook p.c:{own_line}"])):
        stack = "".join(f"\n{' ' * 13}{frame}" for frame in [*frames[1:], "main app.c:2"])
        text += f"{label}\n" * bool(label) + f"{value:>10}   {frames[0]}{stack}\n{rule}\n"
    return text


@pytest.mark.parametrize(
    ("base", "head", "text"),
    [
        ([{}], [{"label": ""}], "DIFFERS samples label span id is set"),
        ([{}], [{"file": "other.c"}], "DIFFERS samples file a in app.c"),
        ([{}], [{"line": 6}], "DIFFERS samples line a at line 5"),
        ([{}, {"kind": "locks"}], [{}], "DIFFERS locks presence of the type"),
        ([{"label": ""}], [{"own_line": 91}, {"kind": "locks"}], "no difference found"),
    ],
    ids=["label", "file", "line", "type", "gains, and the profiler's own lines"],
)
def test_what_no_assertion_looks_at_is_compared_too(suite, base, head, text):
    def writes(files):
        names = ("profile.txt", "profile-more.txt")
        return "; ".join(
            f"printf %s '{traces(**keys)}' >{name}"
            for name, keys in zip(names, files, strict=False)
        )

    script = f"if [[ $BUILD == old ]]; then {writes(base)}; else {writes(head)}; fi"
    result = compare_builds(suite, script)
    assert text in result.output
    assert result.returncode == (0 if text == "no difference found" else 1)


def test_a_gain_does_not_make_up_for_a_loss(suite):
    base, head = traces().replace(" 333 ", " 100 "), traces(label="")
    script = f"if [[ $BUILD == old ]]; then printf %s '{base}'; else printf %s '{head}'; fi"
    result = compare_builds(suite, f"{script} >profile.txt")
    assert result.returncode == 1
    assert "BETTER  samples error" in result.output
    assert "DIFFERS samples label span id is set" in result.output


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
