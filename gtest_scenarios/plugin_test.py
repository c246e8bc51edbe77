"""Discovery, selection, verdicts and clean-up, on the host engine."""

import json
import os
import re
import signal
import xml.etree.ElementTree as ET
from pathlib import Path
from xml.etree import ElementTree

import pytest

# One child stays in the group, one is orphaned as a daemon is, and one drops its environment.
HANG = """cd "$DATA_DIR"; echo last words
sleep 900 & echo $! > pids
(setsid sleep 900 & echo $! >> pids)
env -i setsid sleep 900 & echo $! >> pids
touch started; wait"""


def alive(suite, name):
    def state(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2]
        except OSError:
            return "Z"

    return [p for p in (suite.runs(name)[0] / "pids").read_text().split() if state(p) != "Z"]


def test_a_new_folder_is_a_test_in_gtest_and_ctest(suite):
    suite.add("python_3.11", labels=["fast"])
    assert "Total Tests: 1" in suite.ctest("-N").stdout
    for name in ("go-cpu", "go_cpu", "odd ]=] ;$name", "_helpers"):
        suite.add(name)
    listed = re.findall(r"^(\S+)\.$", suite.run("--gtest_list_tests").stdout, re.M)
    assert listed == ["go_cpu_2", "go_cpu", "odd_______name", "python_3.11"]
    assert "Total Tests: 1" in suite.ctest("-N", "-L", "fast").stdout

    assert suite.ctest("-R", "go-cpu").returncode == 0
    assert (len(suite.runs("go-cpu")), len(suite.runs("go_cpu"))) == (1, 0)
    assert "0 tests failed out of 4" in suite.ctest().stdout


def test_ctest_runs_undeclared_scenarios_alone_and_tells_a_skip_from_a_failure(suite):
    lock = '"$DATA_DIR/../lock"'
    alone = f"mkdir {lock} && sleep 0.3 && rmdir {lock} && {suite.write_profile}"
    suite.add("one", alone)
    suite.add("two", alone)
    suite.add("skipped", requires={"cpus": 100_000})
    suite.add("liar", "echo '[  SKIPPED ]'; exit 77")
    output = suite.ctest("-j4").stdout
    assert dict(re.findall(r"(\w+)\.Profile \.+\W*(\w+)", output)) == {
        "one": "Passed",
        "two": "Passed",
        "skipped": "Skipped",
        "liar": "Failed",
    }


def test_a_selection_of_nothing_fails_but_an_empty_shard_does_not(suite):
    assert suite.run().returncode == 1
    suite.add("a")
    suite.add("b")
    assert suite.run("--gtest_filter=c*").returncode == 1
    assert suite.run("--gtest_filtre=a*").returncode == 1
    assert suite.run("--gtest_repeat=0").returncode == 1
    assert suite.run(TEST_SCENARIOS="^c").returncode == 1
    assert suite.ctest(TEST_SCENARIOS="^c").returncode != 0
    assert suite.run("--gtest_filter=c*", GTEST_TOTAL_SHARDS=3, GTEST_SHARD_INDEX=0).returncode == 1
    for index in range(3):
        assert suite.run(GTEST_TOTAL_SHARDS=3, GTEST_SHARD_INDEX=index).returncode == 0
    assert suite.run(TEST_SCENARIOS="^scenarios/b$").returncode == 0
    assert (len(suite.runs("a")), len(suite.runs("b"))) == (1, 2)


@pytest.mark.parametrize(
    "name",
    [
        "TEST_RUN_SECS",
        "FLAKINESS_RUNS",
        "STACKPROOF_ENGINE",
        "STACKPROOF_STRICT",
        "TEST_SCENARIOS",
        "NETWORK_HOST",
    ],
)
def test_a_bad_setting_is_an_error(suite, name):
    suite.add("a")
    result = suite.run(**{name: "(yes"})
    assert result.returncode == 1
    assert name in result.stderr


def test_half_made_scenarios_fail(suite):
    suite.write("scenarios/no_expectation/Dockerfile", "")
    suite.add("DISABLED_nothing_to_run", None)
    suite.add("not_executable")
    (suite.root / "scenarios/not_executable/run").chmod(0o644)
    suite.add("bad_config", timeout_sec="soon")
    suite.add("bad_but_skipped", entries=[], requires={"cpus": 100_000})
    result = suite.run()
    assert "5 FAILED TESTS" in result.stdout
    for cause in (
        "has no expected_profile",
        "neither a Dockerfile",
        "chmod +x",
        "timeout_sec: must",
    ):
        assert cause in result.stdout


def test_each_failed_stack_is_an_assertion_at_its_line(suite, tmp_path):
    suite.add("even", 'printf "main;a 1\\nmain;b 1\\n" > "$DATA_DIR/cpu.folded"')
    assert suite.run(f"--gtest_output=xml:{tmp_path}/out.xml").returncode == 1
    case = ET.parse(tmp_path / "out.xml").find(".//testcase")
    assert (case.get("classname"), case.get("value_param")) == ("even", "scenarios/even")
    places = [re.search(r"expected_profile\.json:(\d+)", f.text)[1] for f in case.iter("failure")]
    assert places == ["8", "14", "14"]
    assert "expected 33% ± 0 points, actual 50%" in case.find("failure").text


def test_a_run_gets_its_variables_and_leaves_its_files(suite):
    show = 'echo "$EXECUTION_TIME_SEC $DD_SERVICE $GREETING $RATE"'
    env = {"GREETING": "$(a) b", "EXECUTION_TIME_SEC": "1", "RATE": "1"}
    suite.add("a", f"{show}; echo err >&2; {suite.write_profile}", env=env, pass_env=["RATE"])
    assert suite.run(TEST_RUN_SECS=7, RATE=2).returncode == 0
    (folder,) = suite.runs("a")
    assert re.fullmatch(r"a-\d{8}-\d{6}-\w{6}", folder.name)
    assert (folder / "output.txt").read_text() == "7 prof-correctness-a $(a) b 2\nerr\n"
    assert {"cpu.json", "stackproof-report.json"} < set(os.listdir(folder))
    facts = suite.facts("a")
    assert (facts["engine"], facts["exit_code"], facts["kernel"]) == ("host", 0, os.uname().release)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("exit 9", "exited with code 9"),
        ("kill -9 $$", "killed by signal 9"),
        ("true", "no profile"),
    ],
)
def test_a_bad_ending_shows_the_log(suite, script, message):
    suite.add("a", f"echo last words; {script}")
    result = suite.run()
    assert result.returncode == 1
    assert message in result.stdout
    assert f"log: {suite.runs('a')[0]}/output.txt\n  | last words" in result.stdout


def test_a_deadline_leaves_no_child(suite):
    suite.add("a", HANG, timeout_sec=3)
    assert "missed its deadline of 3 s" in suite.run().stdout
    suite.wait_until(lambda: not alive(suite, "a"))
    assert suite.facts("a")["ending"] == "deadline"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, "close the output"])
def test_an_interrupt_leaves_no_child_and_starts_nothing_more(suite, how):
    suite.add("a", HANG)
    suite.add("b")
    with suite.start() as process:
        if isinstance(how, str):
            process.stdout.close()
        else:
            process.send_signal(how)
        assert process.wait() == -(signal.SIGPIPE if isinstance(how, str) else how)
    suite.wait_until(lambda: not alive(suite, "a"))
    assert suite.facts("a")["ending"] == "interrupted"
    assert suite.runs("b") == []


@pytest.mark.parametrize(
    ("name", "requires", "reason"),
    [
        ("a", {"programs": ["no-such-program"]}, "no-such-program"),
        ("a", {"files": ["scenarios/_binaries/x*"]}, "_binaries/x*"),
        ("a", {"max_tick_hz": 10}, "kernel tick"),
        ("a", {"architectures": ["s390x", "i686"]}, "needs the architecture s390x or i686"),
        (
            "a",
            {"downloads": [{"file": "x", "url": "file:///no/such/file"}]},
            "neither is available",
        ),
        ("a", {"privileged": True}, "STACKPROOF_ALLOW_PRIVILEGED"),
        ("my_full_host", {}, "STACKPROOF_ALLOW_PRIVILEGED"),
    ],
)
def test_an_unmet_requirement_is_a_skip_with_its_reason(suite, name, requires, reason):
    suite.add(name, requires=requires)
    result = suite.run(STACKPROOF_STRICT=1)
    assert result.returncode == 77
    assert reason in result.stdout
    suite.add("met", requires={"programs": ["sh"], "files": ["scenarios/m*"], "max_tick_hz": 9999})
    assert suite.run().returncode == 0


def test_engines_that_are_missing_down_or_unfit(suite, tmp_path):
    suite.add("a", None, "FROM scratch")
    tools = tmp_path / "tools"
    tools.mkdir()
    assert suite.run(PATH=tools).returncode == 77
    assert suite.run(PATH=tools, STACKPROOF_STRICT=1).returncode == 1
    assert "podman is not installed" in suite.run(PATH=tools, STACKPROOF_ENGINE="podman").stdout
    (tools / "docker").write_text("#!/bin/sh\necho the daemon is down; exit 1\n")
    (tools / "docker").chmod(0o755)
    down = suite.run(PATH=tools)
    assert down.returncode == 1
    assert "does not answer" in down.stdout
    assert "the daemon is down" in down.stdout


def test_strict_fails_warnings_and_survivors_of_the_audit(suite):
    suite.add("in_another_case", Timeout_sec=5)
    suite.add(
        "shares_only",
        'printf "main;a 100\\nmain;b 200\\n" > "$DATA_DIR/cpu.folded"',
        entries=[{"regular_expression": "^main;b$", "percent": 66, "error_margin": 20}],
    )
    assert suite.run().returncode == 0
    strict = suite.run(STACKPROOF_STRICT=1).stdout
    assert "2 FAILED TESTS" in strict
    assert 'is read as "timeout_sec"' in strict
    assert "SURVIVED lose_samples" in strict


def test_a_doubt_fails_a_scenario_and_its_flakiness_test_without_strict(suite):
    suite.add("misspelt", timeout_secs=5)
    suite.add(
        "no_symbols",
        'printf "0x10;0x20 100\\n" > "$DATA_DIR/cpu.folded"',
        entries=[{"regular_expression": "leak", "present": False}],
    )
    result = suite.run(FLAKINESS_RUNS=2).stdout
    assert "4 FAILED TESTS" in result
    assert 'did you mean "timeout_sec"' in result
    assert "[no_symbols]" in result


def test_flakiness_keeps_every_run_and_fails_on_one(suite):
    suite.add("a", f'mkdir "$DATA_DIR/../first" 2>/dev/null && exit 1; {suite.write_profile}')
    result = suite.run("--gtest_filter=*.Flakiness", FLAKINESS_RUNS=5)
    assert result.returncode == 1
    (failed,) = [run for run in suite.runs("a") if not (run / "cpu.folded").exists()]
    assert "4/5 (80.0%), 95% interval 28.4% to 99.5%" in result.stdout
    assert f"\n  failed: {failed}, with no figures: " in result.stdout
    assert "n 4, mean 33.33%" in result.stdout
    assert len(suite.runs("a")) == 5
    again = suite.run("--gtest_filter=*.Flakiness", FLAKINESS_RUNS=3)
    assert again.returncode == 0
    assert "3/3" in again.stdout


def test_gtest_repeat_gives_the_same_statistics(suite):
    suite.add("a", f'mkdir "$DATA_DIR/../first" 2>/dev/null && exit 1; {suite.write_profile}')
    result = suite.run("--gtest_repeat=3")
    assert result.returncode == 1
    assert "pass rate of a: 2/3 (66.7%), 95% interval" in result.stdout
    assert "n 2, mean 33.33%" in result.stdout


def test_a_known_bugs_band_follows_each_runs_truth(suite):
    truth = 'echo "{\\"c\\": $((RANDOM + 9000)), \\"all\\": 50000}" > "$DATA_DIR/truth.json"'
    lost = [{"name": "c", "regular_expression": ";c$", "percent": {"truth": "c", "of": "all"}}]
    bug = {"why": "It loses c.", "fails": [{"name": "c", "min": 0, "max": 0}]}
    suite.add("a", f"{suite.write_profile}; {truth}", entries=lost, known_bug=bug)
    result = suite.run("--gtest_filter=*.Flakiness", FLAKINESS_RUNS=3)
    assert result.returncode == 0
    assert "error -100.00%, sd 0.00%" in result.stdout


def test_a_failing_test_prints_its_reports_path(suite):
    suite.add("a", 'echo "main;a 1" > "$DATA_DIR/cpu.folded"')
    result = suite.run()
    (run,) = suite.runs("a")
    assert f"report: {run}/stackproof-report.html\n" in result.stdout
    assert (run / "stackproof-report.html").exists()


def test_flakiness_gives_each_run_the_cpus_that_it_needs(suite):
    suite.add("a", exclusive=True)
    assert "4 runs, 1 at a time" in suite.run(FLAKINESS_RUNS=4).stdout
    suite.add("b")
    at_once = re.search(
        r"(\d+) at a time", suite.run(FLAKINESS_RUNS=64, TEST_SCENARIOS="/b").stdout
    )
    assert 1 <= int(at_once[1]) <= len(os.sched_getaffinity(0))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("main;a 25\nmain;b 50", None),
        ("main;a 100\nmain;b 200", "did not show"),
        ("main;a 5\nmain;b 10", "outside the known bug's band"),
        ("main;a 50\nmain;b 25", "b: expected 66%"),
        ("main;a 0", "no samples"),
    ],
)
def test_a_known_bug_passes_only_as_described(suite, lines, message):
    entries = [
        {"name": "total", "regular_expression": "", "value": 300, "error_margin": 10},
        {"name": "b", "regular_expression": ";b$", "percent": 66},
    ]
    bug = {"why": "it loses samples", "fails": [{"name": "total", "min": 0.2, "max": 0.3}]}
    suite.add("a", f"echo '{lines}' > \"$DATA_DIR/cpu.folded\"", entries=entries, known_bug=bug)
    result = suite.run(STACKPROOF_STRICT=1)
    assert result.returncode == (0 if message is None else 1)
    assert (message or "inside the known bug's band") in result.stdout


@pytest.mark.parametrize(
    ("name", "message"), [("total", "no truth*.json"), ("typo", "exactly one")]
)
def test_a_known_bug_excuses_no_broken_set_up(suite, name, message):
    entries = [{"name": "total", "regular_expression": "", "value": {"truth": "n"}}]
    suite.add(
        "a", entries=entries, known_bug={"why": "w", "fails": [{"name": name, "min": 0, "max": 9}]}
    )
    result = suite.run()
    assert result.returncode == 1
    assert message in result.stdout


def test_list_scenarios_makes_shards_that_select_their_scenarios(suite, program):
    for name in ("a.1", "a_1", "a2", "ba", "_a"):
        suite.add(name)
    lister = program("list-scenarios")
    assert json.loads(lister("-pattern", "_?a.*", "--chunk-size=2", cwd=suite.root).stdout) == [
        {"shard": "1/2", "regex": r"(^|/)(a\.1|a2)$", "names": "a.1, a2"},
        {"shard": "2/2", "regex": "(^|/)(a_1)$", "names": "a_1"},
    ]
    assert lister("-pattern", "a", cwd=suite.root).returncode == 1
    assert lister("-pattern", "a.*", "-chunk-size", "0", cwd=suite.root).returncode == 2
    assert lister(cwd=suite.root).returncode == 2


def test_a_flood_of_output_keeps_its_ends_and_not_its_middle(suite):
    flood = 'echo first; yes | head -c 200M; sleep 0.3; du -k "$DATA_DIR/output.txt" | cut -f 1'
    suite.add("a", f"{flood}; {suite.write_profile}")
    assert suite.run(STACKPROOF_MAX_LOG_BYTES="1M").returncode == 0
    log = (suite.runs("a")[0] / "output.txt").read_text()
    assert log.startswith("first\n")
    assert "bytes are left out here; set STACKPROOF_MAX_LOG_BYTES" in log
    assert "\0" not in log
    assert len(log) < 2**20 + 200
    assert int(log.split()[-1]) < 100_000, "kilobytes on disk while it ran"


def test_the_runner_takes_strict_and_refuses_what_it_does_not_know(suite):
    suite.add("a", entries=[{"regular_expression": "", "Value": 3}])
    assert suite.run().returncode == 0
    assert suite.run("--strict").returncode == 1
    for unknown in ("--strikt", "a"):
        result = suite.run(unknown)
        assert (result.returncode, "RUN" in result.stdout) == (1, False)
        assert f" {unknown}; see --help" in result.stderr


def test_names_stay_text_in_the_log_and_in_xml(suite, tmp_path):
    name = "::error::\uffff\x01\n::error::"
    entries = [{"name": name, "regular_expression": "zzz", "present": True}]
    script = r"""printf '::error::;##[error]\357\277\277 5\n' > "$DATA_DIR/::error::.folded" """
    suite.add(name, script, entries=entries)
    result = suite.run(f"--gtest_output=xml:{tmp_path}/r.xml")
    assert result.returncode == 1
    assert not re.search(r"^\s*::|##\[", result.output, re.MULTILINE)
    assert ElementTree.parse(tmp_path / "r.xml").find(".//failure") is not None


def test_a_known_bug_is_one_verdict_everywhere(suite, stackproof):
    entries = [{"name": "c", "regular_expression": ";c$", "present": True}]
    bug = {"why": "It loses c.", "fails": [{"name": "c", "min": 0, "max": 0}]}
    suite.add("a", entries=entries, known_bug=bug)
    tested = suite.run("--gtest_filter=*.Flakiness", FLAKINESS_RUNS=3)
    assert tested.returncode == 0
    assert "expected present, or 0 to 0 times that with its known bug" in tested.stdout
    run = suite.runs("a")[0]
    report = json.loads((run / "stackproof-report.json").read_text())
    assert (report["verdict"], report["passed"], report["scenario_passed"]) == (
        "known_bug",
        True,
        True,
    )
    page = (run / "stackproof-report.html").read_text()
    assert "expected present, actual 0 samples" in page
    assert '"known_bug":"It loses c."' in page

    expected = ("--expected", suite.root / "scenarios/a/expected_profile.json")
    again = stackproof("analyze", *expected, "--profiles", run)
    assert again.returncode == 0
    assert "KNOWN BUG: 0 of 1 assertion held, 1 failed because of a known bug" in again.stdout
    assert stackproof("analyze", *expected, "--profiles", run, "--ignore-known-bug").returncode == 1
    calibrated = stackproof("calibrate", *expected, *suite.runs("a"), "--json", "-")
    assert calibrated.returncode == 0
    assert json.loads(calibrated.stdout)["assertions"][0]["diagnosis"] == "known_bug"


def test_an_empty_selection_does_not_say_that_it_passed(suite):
    suite.add("a")
    result = suite.run("--gtest_filter=b*")
    assert result.returncode == 1
    assert "PASSED" not in result.output


def test_a_run_without_a_profile_leads_with_its_log(suite):
    suite.add("none", "echo cannot attach")
    suite.add("misnamed", 'echo "main;a 1" >"$DATA_DIR/stacks.out"')
    none = suite.run("--gtest_filter=none*")
    assert none.returncode == 1
    assert "left no profile" in none.stdout.partition("| cannot attach")[0]
    assert "| cannot attach" in none.stdout
    assert "pprof-regex" not in none.stdout
    assert "pprof-regex" in suite.run("--gtest_filter=misnamed*").stdout


def test_a_readme_alone_is_no_scenario_and_names_can_be_excluded(suite, program):
    for name in ("a_3.14", "a_3.15"):
        suite.add(name)
    for name in ("a_index", "a_half"):
        suite.write(f"scenarios/{name}/README.md", "text")
    suite.write("scenarios/a_half/Dockerfile", "FROM scratch")
    assert suite.tests() == ["a_3.14", "a_3.15", "a_half"]

    def listed(exclude):
        return program("list-scenarios")("-pattern", "a.*", "-exclude", exclude, cwd=suite.root)

    assert json.loads(listed(r"_3\.15$|half").stdout)[0]["names"] == "a_3.14"
    assert json.loads(listed("").stdout)[0]["names"] == "a_3.14, a_3.15, a_half"
    assert "leaves no scenario" in listed("a").stderr
    assert "-exclude" in listed("(").stderr


def test_what_left_the_process_group_ends_when_we_are_killed(suite):
    child = "sh -c 'echo $$ >>\"$DATA_DIR/pids\"; exec sleep 900' &"
    started = 'until [ "$(cat "$DATA_DIR/pids" | wc -l)" = 2 ]; do sleep 0.05; done'
    suite.add("a", f'setsid {child} timeout 900 {child} {started}; touch "$DATA_DIR/started"; wait')
    with suite.start() as process:
        assert len(alive(suite, "a")) == 2
        process.kill()
    suite.wait_until(lambda: not alive(suite, "a"))
