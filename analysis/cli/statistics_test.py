"""calibrate and compare, as a user runs them."""

import json
import re
import statistics

import pytest

SHARES = [331, 352, 318, 340, 325, 347, 329, 322, 338, 331]  # Of 1000.

EXPECTATION = """{"note": "é 𝄞 \\"error_margin\\": 9",
  "stacks": [{
    "profile-type": "samples", "error-margin": 1.0,
    "stack-content": [
      {
\t"name": "a",
\t"regular_expression": ";a$",
\t"percent": 33.30
      },
      {"name": "b", "regular_expression": ";b$", "error_margin" :2e1, "percent": 66.7 }
    ]}]}
"""


def write_runs(folder, name, profiles):
    runs = [folder / f"{name}-{i}" for i in range(len(profiles))]
    for run, profile in zip(runs, profiles, strict=True):
        run.mkdir()
        (run / "cpu.folded").write_text(profile)
    return runs


def split(shares, total=1000):
    return [f"main;a {a}\nmain;b {total - a}\n" for a in shares]


@pytest.fixture
def calibrate(stackproof, tmp_path):
    def run(profiles, *args, text=EXPECTATION, encoding="utf-8"):
        file = tmp_path / "e.json"
        file.write_bytes(text.encode(encoding))
        runs = write_runs(tmp_path, len(list(tmp_path.iterdir())), profiles)
        result = stackproof("calibrate", "--expected", file, *runs, *args)
        result.text = file.read_bytes().decode(encoding)
        return result

    return run


def expecting(*entries, **block):
    block |= {"profile-type": "samples", "stack-content": entries}
    return json.dumps({"stacks": [block]})


def test_calibrate_reports_each_assertion_and_writes_nothing(calibrate):
    result = calibrate(split(SHARES), "--json", "-")
    assert (result.returncode, result.text) == (0, EXPECTATION)
    report = json.loads(result.stdout)
    assert (report["runs"], report["passed"]) == (10, 6)
    a = report["assertions"][0]
    assert a["actual"]["mean"] == pytest.approx(statistics.mean(SHARES) / 10)
    assert a["figures"]["sd"] == pytest.approx(statistics.stdev(SHARES) / 10)
    assert a["distance_to_limit"] == pytest.approx(0.97)
    assert a["diagnosis"] == "noise"
    assert 0.35 < a["failure_chance"] < 0.45
    assert a["floor"]["sd"] == pytest.approx(100 * (0.3333 * 0.6667 / 1000) ** 0.5)
    # Student's t at 9 degrees and 0.5% is 3.69, and 3.69 * 1.087 * sqrt(1 + 1/10) is 4.21.
    assert report["margins"][0]["proposed"] == 4.3

    text = calibrate(split(SHARES), "--margin", "2").stdout
    assert "pass rate: 6/10 (60.0%), 95% interval 26.2% to 87.8%" in text
    assert "n 10, mean 33.33%; error +0.03 points, sd 1.09 points, range -1.50 to +1.90" in text
    assert "so ± 2 needs 4378 samples" in text
    assert "line 7: a: 1 -> 4.3" in text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_write_changes_only_the_margins(calibrate, encoding, line_end):
    def as_saved(text):
        return "\ufeff" + text.replace("\n", line_end)

    result = calibrate(split(SHARES), "--write", text=as_saved(EXPECTATION), encoding=encoding)
    wanted = EXPECTATION.replace("33.30\n", '33.30,\n\t"error_margin": 4.3\n').replace("2e1", "4.3")
    assert result.text == as_saved(wanted)


def test_a_sums_margin_does_not_drag_entries_along(calibrate):
    text = expecting(
        {"regular_expression": ";a$", "percent": 10},
        {"regular_expression": ";b$"},
        **{"value-matching-sum": 1000, "error-margin": 3},
    )
    profiles = [f"main;a 333\nmain;b {b + 334}\n" for b in SHARES]
    result = calibrate(profiles, "--write", text=text)
    (block,) = json.loads(result.text)["stacks"]
    assert block["error-margin"] > 3
    assert block["stack-content"][0] == {
        "regular_expression": ";a$",
        "percent": 10,
        "error_margin": 3,
    }


def test_bias_is_not_hidden_under_a_margin(calibrate):
    biased = split([a + 100 for a in SHARES])
    text = expecting({"regular_expression": ";a$", "percent": 33.3, "error_margin": 2})
    result = calibrate(biased, "--write", text=text)
    assert (result.returncode, result.text) == (1, text)
    assert "bias: the mean is above" in result.stdout
    assert "REFUSED; a bias of +10.03 points" in result.stdout
    accepted = calibrate(biased, "--write", "--accept-bias", text=text)
    (entry,) = json.loads(accepted.text)["stacks"][0]["stack-content"]
    assert entry["percent"] == 33.3
    assert entry["error_margin"] > 12


@pytest.mark.parametrize(
    ("shares", "cause"),
    [
        (range(700, 900, 20), "a bias of +12.30 points"),
        ([800, 850, 900], "a bias of +18.30 points"),
        ([668, 664, 670, 667, 300, 665, 669, 666], "-4 is off by -36.70 points"),
    ],
    ids=["wrong and noisy", "wrong in few runs", "broken once"],
)
def test_a_wrong_profiler_does_not_pass_for_a_noisy_one(calibrate, shares, cause):
    text = expecting({"regular_expression": ";a$", "percent": 66.7, "error_margin": 2})
    result = calibrate(split(shares), "--write", text=text)
    assert (result.returncode, result.text) == (1, text)
    assert cause in result.stdout


def test_a_mean_outside_the_margin_is_not_taken_for_noise(calibrate):
    """The mean is +5.4%. The runs scatter just too much to prove a bias, and one is below zero."""
    text = expecting({"regular_expression": "", "value": 1000, "error_margin": 2})
    profiles = totals(990, 1005, 1025, 1045, 1063, 1083, 1103, 1118)
    result = calibrate(profiles, "--write", text=text)
    assert (result.returncode, result.text) == (1, text)
    assert "noise or bias: the mean is outside the margin" in result.stdout
    assert "by +5.40% on average, so a wider margin may hide a bias" in result.stdout


TOTAL = {"regular_expression": "", "value": 1000, "error_margin": 10}
THIRD = {"regular_expression": ";a$", "percent": 33.3, "error_margin": 4}


def totals(*values):
    return [f"main;a {value}\n" for value in values]


@pytest.mark.parametrize(
    ("entry", "profiles", "cause"),
    [
        (TOTAL, totals(940, 925, 915, 912, 905, 903, 896, 893, 890, 886), "a bias of -9.35% fails"),
        (TOTAL, totals(950, 940, 935, 930, 925, 920, 915, 910, 905, 902), "now and then"),
        (THIRD, split([323, 313, 303, 292, 318]), "off in the same direction"),
        (THIRD, split([333, 313, 353]), "miss a fault of 10"),
        (TOTAL, totals(1000, 880, 1110, 950, 1060, 920, 1090), "miss a fault of 20"),
        (THIRD | {"percent": 9.0, "error_margin": 2}, split([90, 78, 104, 84, 97, 88]), "of 3"),
        (TOTAL | {"error_margin": 50}, totals(700, 710, 690, 705, 695), "miss a fault of 20"),
        (TOTAL, totals(1000, 1002, 998, 1001, 999, 1003, 997, 1000, 1001, 905), "far outside"),
    ],
    ids=[
        "a bias near the limit",
        "a bias that has not failed yet",
        "too few runs to prove a bias",
        "a blind share",
        "a blind value",
        "a blind small share",
        "a narrower margin that hides a large bias",
        "an outlier that holds",
    ],
)
def test_write_hides_no_bias_and_no_large_fault(calibrate, entry, profiles, cause):
    result = calibrate(profiles, "--write", text=expecting(entry))
    assert (result.returncode, result.text) == (1, expecting(entry))
    assert cause in result.stdout


@pytest.mark.parametrize(
    "other",
    [{"present": False}, {"max_value": 0}, {"value": 0, "error_margin": 5}],
    ids=lambda entry: next(iter(entry)),
)
def test_a_miss_of_a_margin_hides_no_other_failure_of_its_run(calibrate, other):
    text = expecting(THIRD, {"regular_expression": "leak"} | other)
    profiles = split([333, 320, 345, 310, 352, 328, 340, 300, 362, 288])
    assert calibrate(profiles, text=text).returncode == 0
    profiles[-1] += "main;leak 1\n"
    result = calibrate(profiles, "--write", text=text)
    assert (result.returncode, result.text) == (1, text)
    assert "1 run failed for a reason that no margin can fix" in result.stdout


def test_an_exact_count_keeps_its_margin_of_zero(calibrate):
    text = expecting({"regular_expression": ";a$", "value": 2})
    result = calibrate(split([2] * 5), "--write", text=text)
    assert (result.returncode, result.text) == (0, text)


def test_a_truncated_third_is_no_bias(calibrate):
    text = expecting({"regular_expression": ";a$", "percent": 33})
    assert "bias:" not in calibrate(split([333, 334, 333, 334, 333]), text=text).stdout


@pytest.mark.parametrize("entry", [{"percent": 3}, {"value": 30}, {"percent": 3.0, "value": 30}])
def test_a_margin_that_reaches_zero_is_refused(calibrate, entry):
    text = expecting({"regular_expression": ";a$", "error_margin": 1} | entry)
    result = calibrate(split([5, 60, 20, 45, 10, 40]), "--write", "--accept-bias", text=text)
    assert (result.returncode, result.text) == (1, text)
    assert re.search("would (pass even if its stack were absent|allow every share)", result.stdout)


def test_too_few_runs_size_no_margin(calibrate):
    result = calibrate(split(SHARES[:2]), "--write")
    assert (result.returncode, result.text) == (1, EXPECTATION)
    assert "at least 3 runs are needed" in result.stdout


def test_errors_are_taken_against_each_runs_own_truth(stackproof, tmp_path):
    totals = [1000, 2000, 3000, 4000]
    runs = write_runs(tmp_path, "run", [f"main {total}\n" for total in totals])
    for run, total in zip(runs, totals, strict=True):
        (run / "truth.json").write_text(json.dumps({"n": total * 1.25}))
    file = tmp_path / "e.json"
    file.write_text(
        expecting({"regular_expression": "", "value": {"truth": "n"}, "error_margin": 5})
    )
    assert "error -20.00%, sd 0.00%" in stackproof("calibrate", "--expected", file, *runs).stdout


def test_broken_and_repeated_runs_are_not_noise(stackproof, tmp_path):
    file = tmp_path / "e.json"
    file.write_text(EXPECTATION)
    runs = write_runs(tmp_path, "run", split([333, 334, 335, 900]))
    (runs[3] / "run.json").write_text('{"ending": "exited", "exit_code": 3}')
    command = ("calibrate", "--expected", file, *runs)
    text = stackproof(*command).stdout
    assert "3/4" in text
    assert "exited with code 3" in text
    assert "n 3, mean 33.4%" in text
    assert "1 run failed for a reason that no margin can fix" in text
    for more, cause in [
        ([f"{runs[0]}/."], "named twice"),
        ([tmp_path / "none"], "no such folder"),
        (["--json", file], "is also an input"),
        (["--html", runs[1] / "cpu.folded"], "is also an input"),
        (["--false-failure-rate", "5"], "fraction"),
    ]:
        result = stackproof(*command, *more)
        assert result.returncode == 2
        assert cause in result.stderr


@pytest.mark.parametrize("order", [1, -1])
def test_a_bug_that_shows_in_some_runs_has_one_scale_and_widens_no_margin(
    stackproof, tmp_path, order
):
    file = tmp_path / "expected_profile.json"
    file.write_text(
        expecting({"name": "a", "regular_expression": ";a$", "percent": 50.0, "error_margin": 4})
    )
    fails = [{"name": "a", "min": 0.8, "max": 0.95, "sometimes": True}]
    (tmp_path / "scenario.json").write_text(
        json.dumps({"known_bug": {"why": "A race.", "fails": fails}})
    )
    runs = write_runs(tmp_path, "run", split([480, 470, 490, 450, 440][::order]))
    command = ["calibrate", "--expected", file, *runs]

    report = json.loads(stackproof(*command, "--json", "-").stdout)
    (a,) = report["assertions"]
    assert (a["scale"], a["diagnosis"], a["failure_chance"]) == ("percent", "known_bug", None)
    assert (a["figures"]["min"], a["figures"]["max"]) == pytest.approx((-12, -2))
    assert report["margins"][0]["proposed"] == 4
    assert "in the band 2 of 5, and held 3" in stackproof(*command).stdout


@pytest.fixture
def compare(stackproof, tmp_path):
    def run(base, head, *args):
        name = len(list(tmp_path.iterdir()))
        sides = write_runs(tmp_path, f"b{name}", base), write_runs(tmp_path, f"h{name}", head)
        return stackproof("compare", "--base", *sides[0], "--head", *sides[1], *args)

    return run


def test_compare_says_same_different_or_cannot_tell(compare):
    same = compare(split(SHARES[:5]), split(SHARES[5:]))
    assert same.returncode == 0
    assert "no difference found" in same.stdout

    shifted = compare(split(SHARES[:5]), split([a + 50 for a in SHARES[5:]]))
    assert shifted.returncode == 1
    assert re.search(
        r"DIFFERS samples stack main;a\n +33.32% -> 38.34%: \+5.02 points", shifted.stdout
    )

    few = compare(split(SHARES[:3]), split([900] * 3))
    assert few.returncode == 2
    assert few.stdout.startswith("cannot tell")
    assert "4 on each side" in few.stdout


def test_compare_sees_totals_and_shifts_that_are_spread_over_many_stacks(compare):
    halved = compare(split([300] * 4), split([150] * 4, 500), "--json", "-")
    (total,) = [m for m in json.loads(halved.stdout)["measures"] if m["significant"]]
    assert (total["part"], total["change"]) == ("total", -500)

    def thin(count):
        return "main;b 1000\n" + "".join(f"main;a;leaf{i} 1\n" for i in range(count))

    spread = compare([thin(n) for n in range(100, 104)], [thin(n) for n in range(170, 174)])
    assert "DIFFERS samples function a\n" in spread.stdout


def test_compare_sees_a_long_tail_that_has_changed(compare):
    base, head = ("".join(f"main;{name}{i} 1\n" for i in range(1000)) for name in ("f", "0x"))
    assert compare([base] * 5, [head] * 5).returncode == 1
    assert "100% of samples is in stacks too light" in compare([base] * 5, [base] * 5).stdout


def test_compare_gives_no_percentage_of_a_total_that_was_0(stackproof, tmp_path):
    base, head = (write_runs(tmp_path, side, ["main;a 7\n"] * 5) for side in ("base", "head"))
    (head[0] / "callgrind.out.1").write_text("# callgrind format\nevents: Ir\nfn=main\n1 50\n")
    result = stackproof("compare", "--base", *base, "--head", *head)
    assert "a total may still have moved by up to 0.00%" in result.stdout
    assert "Ir may have moved from 0 by up to 37.76" in result.stdout


def test_compare_refuses_a_run_that_is_on_both_sides(stackproof, tmp_path):
    runs = write_runs(tmp_path, "run", split(SHARES))
    assert "named twice" in stackproof("compare", "--base", *runs, "--head", *runs[5:]).stderr


def test_compare_refuses_what_it_cannot_read(compare):
    assert "no profile type" in compare(split([1] * 4), split([1] * 4), "--type", "cpu").stderr
    assert "no file matches" in compare(split([1]), split([1]), "--pprof-regex", "x$").stderr
    empty = compare(["main 0\n"] * 4, ["main 0\n"] * 4)
    assert empty.returncode == 2
    assert "it has no samples" in empty.stderr


def test_calibrate_sizes_no_margin_by_several_bad_runs(calibrate):
    text = expecting({"regular_expression": ";a$", "percent": 33.3, "error_margin": 4})
    result = calibrate(split([*SHARES[:7], 530, 535, 540]), "--write", text=text)
    assert (result.returncode, result.text) == (1, text)
    assert "far outside the others' noise" in result.stdout


def test_calibrate_refuses_a_run_without_samples(calibrate):
    result = calibrate([*split(SHARES), "main;a 0\n"], "--write")
    assert (result.returncode, result.text) == (1, EXPECTATION)
    assert "1 run broke or had nothing to judge" in result.stdout


def test_write_goes_through_a_link_only_if_asked(stackproof, tmp_path):
    shared, link = tmp_path / "shared.json", tmp_path / "e.json"
    shared.write_text(EXPECTATION)
    link.symlink_to(shared)
    command = (
        "calibrate",
        "--write",
        "--expected",
        link,
        *write_runs(tmp_path, "r", split(SHARES)),
    )
    assert (stackproof(*command).returncode, shared.read_text()) == (2, EXPECTATION)
    assert stackproof(*command, "--through-link").returncode == 0
    assert link.is_symlink()
    assert shared.read_text() != EXPECTATION


def traces(value, label=""):
    rule = "-----------+----------\n"
    return f"Type: work\n{rule}{label}{value:>10}   a\n{rule}"


@pytest.mark.parametrize(
    ("head", "code", "message"),
    [
        (traces("5ns", "   span id:  9\n"), 0, "no difference"),
        (traces("5ns"), 1, "span id is set"),
        (traces("5ns", "   span id:  0\n"), 1, "span id is set"),
        (traces("5B", "   span id:  9\n"), 1, "5 bytes"),
        (traces("0"), 2, "it has no samples"),
        ("Duration: 1s, Total samples = 9ns\n" + traces("5ns"), 2, "cut short"),
    ],
)
def test_compare_sees_what_shares_do_not(stackproof, tmp_path, head, code, message):
    base = write_runs(tmp_path, "b", [traces("5ns", "   span id:  7\n")] * 5)
    result = stackproof(
        "compare", "--base", *base, "--head", *write_runs(tmp_path, "h", [head] * 5)
    )
    assert result.returncode == code
    assert message in result.stdout + result.stderr
