"""--jobs and its fellow flags, on the host engine."""

import json
import os
import signal
import subprocess
from xml.etree import ElementTree

import pytest

CORES = os.sched_getaffinity(0)
CATALOGUE = {"STACKPROOF_ROOT": os.path.dirname(os.path.dirname(os.path.dirname(__file__)))}


def listed(suite, *args, **env):
    result = suite.run("--list", *args, **env)
    assert result.returncode == 0, result.output
    return [line.split()[0].removesuffix(".Profile") for line in result.stdout.splitlines()]


@pytest.mark.skipif(len(CORES) < 2, reason="needs two cores")
def test_side_by_side_each_has_its_own_core_and_idle_ones_share(suite):
    cores = {"one": 1, "two": 1, "idle": 0}
    meet = "; ".join(f'until [[ -e "$DATA_DIR/../{name}" ]]; do sleep 0.05; done' for name in cores)
    for name, count in cores.items():
        script = f'grep Cpus_allowed: /proc/self/status; nproc; touch "$DATA_DIR/../{name}"; {meet}'
        suite.add(name, f"{script}; {suite.write_profile}", cores=count, timeout_sec=120)
    result = suite.run("--jobs", "auto")
    assert result.returncode == 0, result.output
    one, two, idle = ((suite.runs(name)[0] / "output.txt").read_text().split() for name in cores)
    assert (one[2], two[2], idle[2]) == ("1", "1", str(len(CORES)))
    assert one[1] != two[1]
    assert "1 of 3 done, 0 failed, about " in result.stdout
    board = json.loads((suite.root / "data/scoreboard.json").read_text())
    assert sorted(folder["scenario"] for folder in board["folders"]) == sorted(cores)
    assert (suite.root / "data/scoreboard.html").exists()
    (page,) = suite.root.glob("data/report-suite-*.html")
    assert all(f'"{name}"' in page.read_text() for name in cores)


@pytest.mark.parametrize(
    ("jobs", "config"), [("4", {"cores": 1, "exclusive": True}), ("4", {}), ("1", {"cores": 0})]
)
def test_nothing_runs_beside_a_test_that_is_to_be_alone(suite, jobs, config):
    lock = '"$DATA_DIR/../lock"'
    alone = f"mkdir {lock} && sleep 0.3 && rmdir {lock} && {suite.write_profile}"
    suite.add("one", alone, **config)
    suite.add("two", alone, **config)
    suite.add("three", alone, cores=0)
    assert suite.run(f"-j{jobs}").returncode == 0


def test_each_ending_is_in_the_exit_code_and_the_xml(suite, tmp_path):
    suite.add("good")
    suite.add("bad", "echo '<&\"\x1b>'; exit 3")
    suite.add("skipped", requires={"cpus": 9999})
    xml = tmp_path / "new/tests.xml"
    result = suite.run("--jobs=2", f"--gtest_output=xml:{xml}")
    assert result.returncode == 1
    assert "3 tests: 1 passed, 1 FAILED, 1 skipped" in result.stdout
    cases = {case.get("classname"): case for case in ElementTree.parse(xml).iter("testcase")}
    assert "exited with code 3" in cases["bad"].find("failure").get("message")
    assert "9999 CPUs" in cases["skipped"].find("skipped").get("message")
    assert [child.tag for child in cases["good"]] == ["properties"]
    assert cases["good"].find(".//property[@name='outcome']").get("value") == "holds"
    assert suite.run("-E", "bad").returncode == 0
    assert suite.run("-R", "skipped").returncode == 77


def test_a_test_whose_process_dies_has_failed(suite):
    # The run's parent is its keeper, and that one's is the test's process.
    suite.add("a", f"{suite.write_profile}; kill -KILL $(cut -d ' ' -f 4 /proc/$PPID/stat)")
    result = suite.run("--jobs", "1")
    assert result.returncode == 1
    assert "FAILED: a.Profile" in result.stdout


def test_names_and_labels_select_as_under_ctest(suite):
    suite.add("a", labels=["red", "big"])
    suite.add("b-2", labels=["red"])
    suite.add("c", labels=["big"])
    assert listed(suite, "-L", "red") == ["a", "b-2"]
    assert listed(suite, "--label", "red", "--label-regex=^big$") == ["a"]
    assert listed(suite, "-LE", "red") == ["c"]
    assert listed(suite, "-R", "b-2", "-R", "^c") == ["b-2", "c"]
    assert listed(suite, "-Lred", "--gtest_filter=-a.*") == ["b-2"]


def test_no_label_passes_over_a_test_whose_files_are_broken(suite):
    suite.add("good", labels=["quick"])
    suite.add("broken")
    suite.write("scenarios/broken/scenario.json", '{"labels": ["quick"],}')
    suite.adapter(misspelt=True)
    assert listed(suite, "-L", "quick") == ["broken", "good", "python_p_profiler_json"]
    assert suite.run("-L", "quick").returncode == 1


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["a"], "write -R a"),
        (["--jobs", "2", "a"], "write -R a"),
        (["-R", "^a", "-R", "typo"], '"typo" selects no test'),
        (["--label", "typo"], '"typo" selects no test'),
        (["--label", ""], "--label needs REGEX"),
        (["--label="], "--label needs REGEX"),
        (["--label"], "--label needs REGEX"),
        (["-R", "^a", "-E", "^a"], "no test matches all of these flags"),
        (["-R", "("], "--tests-regex: "),
        (["--jobs", "0"], "--jobs: "),
        (["--shard", "3/2"], "--shard: "),
        (["--rerun-failed"], "unknown flag --rerun-failed"),
        (["--jobs", "2", "--gtest_output=json"], "must be xml:FILE"),
    ],
)
def test_an_argument_that_makes_no_sense_runs_nothing(suite, args, message):
    suite.add("a")
    result = suite.run(*args)
    assert result.returncode == 1
    assert message in result.stderr
    assert suite.runs("a") == []


def test_the_shards_have_each_test_once(suite):
    names = [f"t{number}" for number in range(5)]
    for name in names:
        suite.add(name)
    for count in (2, 7):
        shards = [listed(suite, f"--shard={i + 1}/{count}") for i in range(count)]
        assert sorted(name for shard in shards for name in shard) == names
    assert suite.run("--shard=7/7").returncode == 0
    assert suite.run("--jobs=2", GTEST_TOTAL_SHARDS=2, GTEST_SHARD_INDEX=1).returncode == 1


def test_a_stopped_pass_is_taken_up_again(suite):
    hang = '[[ -e "$DATA_DIR/../go" ]] || { touch "$DATA_DIR/started"; sleep 900; }'
    suite.add("first", expected_sec=9)
    suite.add("second", f"{hang}; {suite.write_profile}", expected_sec=8)
    suite.add("third", expected_sec=7)
    env = suite.binary.environment({"STACKPROOF_ROOT": suite.root})
    with subprocess.Popen([suite.binary.path, "-j1"], env=env, stdout=subprocess.PIPE) as process:
        suite.wait_until(lambda: any(suite.root.glob("data/*/started")))
        process.send_signal(signal.SIGINT)
        assert b"3 tests: 1 passed, 2 not finished" in process.stdout.read()
    assert process.returncode == -signal.SIGINT
    assert suite.facts("second")["ending"] == "interrupted"
    suite.write("data/go", "")
    assert suite.run("-j1", "--resume").returncode == 0
    assert [len(suite.runs(name)) for name in ("first", "second", "third")] == [1, 2, 1]


def test_no_test_starts_after_a_failure_if_that_is_asked(suite):
    suite.add("bad", "exit 3", expected_sec=9)
    suite.add("good", expected_sec=1)
    assert suite.run("--stop-on-failure").returncode == 1
    assert suite.runs("good") == []


def test_quick_has_one_cell_of_a_behaviour_for_each_profiler(suite):
    quick = listed(suite, "-L", "^quick$", "-L", "^profiler:ddtrace$", **CATALOGUE)
    assert {"python_cpu", "python_soak", "python_live_heap"} <= set(quick)
    assert not {"python_cpu_wall", "python_cpu_3.14", "python_overhead"} & set(quick)
