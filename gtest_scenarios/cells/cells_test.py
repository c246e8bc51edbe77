"""Adapters as their authors write them. The profilers here are made up, and start no workload."""

import json
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CPU = "--gtest_filter=python_p_cpu.*"


def folded(a, b, stack="main;workload;{};spin"):
    return f"printf '%s\\n' '{stack.format('a')} {a}' '{stack.format('b')} {b}' >cpu.folded"


def test_claims_decide_which_cells_there_are(suite):
    suite.adapter(modes=["wall", "cpu"], features=["threads"])
    suite.adapter("graph", call_graph=True, tracing=True, features=["lines"], prefix="g")
    tests = set(suite.tests())
    assert {"python_p_cpu", "python_p_cpu_wall", "python_p_wall_threads", "g_lines"} <= tests
    assert {"python_p_many_threads", "python_p_many_threads_cpu", "python_p_periodic"} <= tests
    assert not tests & {"python_p_lines", "g_deep_stacks", "g_periodic", "g_wall", "g_gil"}


def test_a_cell_passes_and_analyze_repeats_its_verdict(suite, stackproof):
    suite.adapter(version="echo 1.2 beta; echo more", settings={"--fast": "It is slow."})
    result = suite.run(CPU, "--strict")
    assert result.returncode == 0, result.output
    (run,) = suite.runs("python_p_cpu")
    profiler = {"name": "p", "version": "1.2 beta", "settings": {"--fast": "It is slow."}}
    assert suite.facts("python_p_cpu")["profiler"] == profiler
    assert json.loads((run / "stackproof-report.json").read_text())["profiler"] == profiler
    again = ("analyze", "--strict", "--expected", run / "expected_profile.json", "--profiles", run)
    for text in (
        result.output,
        stackproof(*again).stdout,
        (run / "stackproof-report.html").read_text(),
    ):
        assert "profiler: p, 1.2 beta" in text
        assert "setting: --fast (It is slow.)" in text
        assert "is read as a count of samples taken at 100 Hz" in text
    assert stackproof(*again).returncode == 0
    (run / "cpu.folded").write_text("workload;a;spin 300\nworkload;b;spin 300\n")
    assert stackproof(*again).returncode == 1


@pytest.mark.parametrize(
    ("script", "keys", "complaint"),
    [
        (folded(150, 300), {}, "total: expected"),
        (folded(300, 300), {}, "a: expected"),
        (folded(200, 400, "{};spin"), {}, "total: expected"),
        (folded(200, 400, "workload;{};own;spin"), {}, "a: expected"),
        (folded(200, 400), {"rate_hz": None}, 'profiler.json needs "rate_hz"'),
        (folded(200, 400), {"version": "exit 3"}, 'the "version" command of profiler.json failed'),
        ("true", {}, "left no profile"),
    ],
)
def test_a_wrong_profile_fails(suite, script, keys, complaint):
    suite.adapter(script=script, **keys)
    result = suite.run(CPU)
    assert result.returncode == 1
    assert complaint in result.output


def test_rules_bring_a_profilers_own_frames_and_units_into_line(suite):
    suite.adapter(
        script=folded(2000.5, 4000, "workload;py@{}@1;[own];spin"),
        rate_hz=None,
        frames=[{"match": r"^\[own\]$", "drop": True}, {"match": "^py@(.*)@", "rename": r"\1"}],
        types={"cpu": {"type": "samples", "unit": "milliseconds"}},
    )
    result = suite.run(CPU, "--strict")
    assert result.returncode == 0, result.output
    assert "2 frames that match /^py@(.*)@/ are renamed" in result.output
    assert "is read as a figure in milliseconds" in result.output


def test_an_adapter_says_which_label_names_its_threads(suite):
    suite.adapter(features=["threads", "thread-names"], thread_label="thread_name")
    suite.run("--gtest_filter=python_p_thread_churn.*")
    (run,) = suite.runs("python_p_thread_churn")
    (block,) = json.loads((run / "expected_profile.json").read_text())["stacks"]
    labels = [label for entry in block["stack-content"] for label in entry.get("labels", [])]
    assert [label["key"] for label in labels] == ["thread_name"] * 2


@pytest.mark.parametrize(("least", "is_allowed"), [(0.3, True), (1.1, False)])
def test_stolen_time_cannot_hide_a_known_bug_that_counts_too_much(suite, least, is_allowed):
    bug = {"kind": "bug", "why": "It errs.", "fails": [{"name": "total", "min": least, "max": 2}]}
    suite.adapter(modes=["running"], known_bugs={"cpu": bug})
    suite.run(CPU)
    (run,) = suite.runs("python_p_cpu")
    (block,) = json.loads((run / "expected_profile.json").read_text())["stacks"]
    assert block.get("allow_stolen_time", False) == is_allowed


def test_a_slowdown_reaches_the_workload(suite):
    suite.adapter(script=f'[ "$STACKPROOF_SLOWDOWN" = 8 ] && {folded(200, 400)}', slowdown=8)
    assert suite.run(CPU).returncode == 0


def test_the_host_engine_does_not_stand_in_for_an_image(suite):
    suite.adapter(engine="container")
    result = suite.run(CPU, "--strict")
    assert result.returncode == 1
    assert "Docker or Podman" in result.output


def v8_profile(every):
    """Six seconds, of which only every so many milliseconds have a sample."""
    names = ["(root)", "workload", "a", "spin", "b", "spin"]
    children = [[2], [3, 5], [4], [], [6], []]
    nodes = [
        {"id": i + 1, "callFrame": {"functionName": name}, "children": children[i]}
        for i, name in enumerate(names)
    ]
    samples = [4] * (2000 // every) + [6] * (4000 // every)
    deltas = [0] + [1000 * every] * (len(samples) - 1)
    profile = {"nodes": nodes, "startTime": 0, "endTime": 6 * 10**6, "samples": samples}
    return f"echo '{json.dumps(profile | {'timeDeltas': deltas})}' >p.cpuprofile"


@pytest.mark.parametrize(
    ("every", "rate", "complaint"),
    [(10, 100, ""), (20, 100, "sample rate: expected 90"), (10, None, 'needs "rate_hz"')],
)
def test_time_from_gaps_cannot_hide_lost_samples(suite, every, rate, complaint):
    suite.adapter(script=v8_profile(every), modes=["wall"], rate_hz=rate)
    result = suite.run("--gtest_filter=python_p_sample_rate.*", "--strict")
    assert result.returncode == bool(complaint), result.output
    assert complaint in result.output


def test_a_known_bug_must_show_at_its_size(suite):
    fails = [{"name": name, "min": 0.45, "max": 0.7} for name in ("total", "sample_rate")]
    for a, sometimes, code in (
        (100, False, 0),
        (50, False, 1),
        (200, False, 1),
        (200, True, 77),
        (50, True, 1),
    ):
        bug = {"why": "It loses half.", "fails": [f | {"sometimes": sometimes} for f in fails]}
        suite.adapter(script=folded(a, 2 * a), known_bugs={"cpu": bug})
        assert suite.run(CPU, "--strict").returncode == code


@pytest.mark.parametrize(
    ("keys", "word", "complaint"),
    [
        ({"feature": []}, '"feature"', 'unknown key "feature"; did you mean "features"?'),
        ({"modes": ["cpu", "wal"]}, '"wal"', 'unknown mode "wal"; did you mean "wall"?'),
        ({"features": ["line"]}, '"line"', 'did you mean "lines"?'),
        ({"runtime": "pyton"}, '"pyton"', 'did you mean "python"?'),
        ({"slowdown": 33}, '"slowdown"', "must be from 1 to 32"),
        ({"names": {"deep_stack": "x"}}, '"deep_stack"', 'did you mean "deep_stacks"?'),
        ({"exclusive": {"lines": "why"}}, '"lines"', "offers no cell for lines"),
        ({"env": {"STACK_DEPTH": "1"}}, '"STACK_DEPTH"', "is set by stackproof"),
        ({"frames": [{"match": "x", "rename": "a"}]}, '"rename"', "can only keep parts"),
        ({"variants": {"v": {"behaviours": ["cpu"], "max_depth": 3}}}, "max_depth", "32 or more"),
    ],
)
def test_a_mistake_is_a_failing_test_at_its_line(suite, keys, word, complaint):
    file = suite.adapter(**keys)
    line = next(i for i, text in enumerate(file.read_text().splitlines(), 1) if word in text)
    result = suite.run()
    assert result.returncode == 1
    assert f"{file}:{line}: Failure" in result.output
    assert complaint in result.output


def test_an_adapter_that_cannot_be_read_or_started_is_not_absent(suite):
    file = suite.adapter("broken", prefix="mine")
    file.write_text(file.read_text().replace("}", ""))
    file = suite.adapter("misnamed")
    file.rename(file.with_name("Profiler.json.txt"))
    suite.adapter("stuck").with_name("run").chmod(0o644)
    suite.write("scenarios/_profilers/helpers/launch", "")
    prefixes = ("mine", "python_misnamed", "python_stuck")
    assert suite.tests() == [f"{prefix}_profiler_json" for prefix in prefixes]
    assert "3 FAILED TESTS" in suite.run().output


def test_a_folder_wins_over_a_cell_and_two_cells_of_one_name_fail(suite):
    suite.adapter(script="exit 1")
    suite.add("python_p_cpu")
    assert suite.run(CPU).returncode == 0
    suite.adapter("q", names={"cpu": "python_p_names"})
    result = suite.run("--gtest_filter=python_p_names.*")
    assert result.returncode == 1
    assert "two cells are called python_p_names" in result.output


@pytest.mark.parametrize(("key", "is_stale"), [("cpu", False), ("cpu_threads", True)])
def test_a_folder_stands_in_for_its_own_cell_only(suite, key, is_stale):
    suite.adapter(exclusive={key: "why"})
    suite.add("python_p_cpu")
    assert ("python_p_profiler_json" in suite.tests()) == is_stale


def test_variants_lay_their_keys_over_the_adapters(suite):
    variant = {"behaviours": ["cpu"], "env": {"B": "own"}, "settings": {"x": None}}
    script = f'echo "$1 $A $B $STACK_DEPTH"; {suite.write_thirds}'
    env = {"A": "a", "B": "b"}
    suite.adapter(
        script=script, env=env, max_depth=64, settings={"x": "y"}, variants={"2.0": variant}
    )
    assert suite.run("--gtest_filter=python_p_cpu_2.0.*").returncode == 0
    (run,) = suite.runs("python_p_cpu_2.0")
    assert (run / "output.txt").read_text() == "cpu a own 48\n"
    assert suite.facts("python_p_cpu_2.0")["profiler"]["settings"] == {}


@pytest.mark.parametrize(("asked", "given"), [("", "20"), (5, "20"), (30, "30")])
def test_a_slow_samplers_run_is_never_shortened(suite, asked, given):
    suite.adapter(run_secs=20)
    suite.run(CPU, TEST_RUN_SECS=asked)
    assert suite.facts("python_p_cpu")["execution_time_sec"] == given


def test_exclusive_cells_run_alone(suite):
    suite.adapter(modes=["cpu", "wall"], exclusive={"*_wall": "why", "names": "why"})
    alone = {
        test["name"].removesuffix(".Profile")
        for test in json.loads(suite.ctest("--show-only=json-v1").stdout)["tests"]
        if any(each["name"] == "RUN_SERIAL" for each in test["properties"])
    }
    assert {"python_p_names", "python_p_cpu_wall", "python_p_wall"} <= alone
    assert "python_p_cpu" not in alone


def test_a_suite_adds_behaviours_and_replaces_none(suite):
    suite.adapter(features=["mine"])
    for name in ("own", "names"):
        shutil.copytree(
            ROOT / "scenarios/_behaviours/cpu", suite.root / f"scenarios/_behaviours/{name}"
        )
    suite.write("scenarios/_behaviours/own/behaviour.json", '{"modes": ["cpu"], "needs": ["mine"]}')
    suite.write("scenarios/_workloads/python/behaviours/own.py", "")
    assert suite.run("--gtest_filter=python_p_own.*").returncode == 0
    assert "cannot be replaced" in suite.run("--gtest_filter=behaviour_names.*").output


def test_peers_are_shipped_adapters_in_ones_own_suite(suite):
    suite.adapter()
    assert "python_pyspy_cpu" not in suite.tests()
    assert {"python_p_cpu", "python_pyspy_cpu", "go_cpu"} <= set(
        suite.tests(STACKPROOF_PEERS="pyspy, go")
    )
    result = suite.run(STACKPROOF_PEERS="py-spy")
    assert result.returncode == 1
    assert 'no shipped adapter is called "py-spy"' in result.output


def test_ctest_shards_flakiness_and_resuming_work_on_cells(suite, program):
    suite.adapter(labels=["mine"])
    assert (
        "100% tests passed, 0 tests failed out of 1"
        in suite.ctest("-L", "mine", "-L", "^behaviour:cpu$").stdout
    )
    shards = program("list-scenarios")(
        "-pattern", ".*_p_(cpu|names)", "-chunk-size=1", cwd=suite.root
    )
    assert [shard["names"] for shard in json.loads(shards.stdout)] == [
        "python_p_cpu",
        "python_p_names",
    ]
    selection = json.loads(shards.stdout)[0]["regex"]
    for resume in (0, 1):
        result = suite.run(
            "--gtest_filter=*.Flakiness",
            TEST_SCENARIOS=selection,
            FLAKINESS_RUNS=3,
            STACKPROOF_RESUME=resume,
        )
        assert result.returncode == 0, result.output
        assert len(suite.runs("python_p_cpu")) == 4


def test_every_released_test_keeps_its_name_and_labels(suite):
    listing = json.loads(suite.ctest("--show-only=json-v1", STACKPROOF_ROOT=ROOT).stdout)
    labels = {
        test["name"]: next(p["value"] for p in test["properties"] if p["name"] == "LABELS")
        for test in listing["tests"]
    }
    lines = (ROOT / "gtest_scenarios/released_tests.txt").read_text().splitlines()[1:]
    assert len(lines) == 85
    missing = {
        name: set(old) - set(labels[f"{name}.Profile"]) for name, *old in map(str.split, lines)
    }
    assert {name: gone for name, gone in missing.items() if gone} == {}
    assert [
        name for name in labels if "profiler_json" in name or name.startswith("behaviour_")
    ] == []


@pytest.mark.parametrize(
    "runtime", ["python", "go", "native", "ruby", "node", "java", "php", "dotnet", "rust", "perl"]
)
def test_init_writes_an_adapter_that_has_cells_and_overwrites_nothing(suite, stackproof, runtime):
    result = stackproof("init", "--runtime", runtime, "my-prof", cwd=suite.root)
    assert f"--gtest_filter='{runtime}_my_prof_cpu.*'" in result.stdout
    assert f"{runtime}_my_prof_cpu" in suite.tests()
    assert stackproof("init", "--runtime", runtime, "my-prof", cwd=suite.root).returncode == 2


def test_an_adapter_fails_until_it_is_filled_in(suite, stackproof):
    stackproof("init", "--runtime", "python", "p", cwd=suite.root)
    result = suite.run(CPU)
    assert result.returncode == 1
    assert "hook.py: start the profiler here" in result.output
    assert stackproof("init", "--runtime", "python", "../p", cwd=suite.root).returncode == 2


@pytest.mark.parametrize("engine", [{}, {"engine": "host"}])
def test_the_host_does_not_stand_in_for_what_build_arguments_choose(suite, engine):
    variants = {
        "old": {"behaviours": ["cpu"], "build_args": {"RELEASE": "1"}},
        "fast": {"behaviours": ["cpu"], "env": {"FAST": "1"}},
    }
    suite.adapter(build_args={"RELEASE": "2"}, variants=variants, **engine)
    suite.write("scenarios/_profilers/p/Dockerfile", "FROM x\nARG RELEASE\n")
    suite.add("old", dockerfile="FROM x\nARG RELEASE\n", build_args={"RELEASE": "1"})
    for test, code in {
        "python_p_cpu": 0,
        "python_p_cpu_fast": 0,
        "python_p_cpu_old": 77,
        "old": 77,
    }.items():
        assert suite.run(f"--gtest_filter={test}.*", STACKPROOF_ENGINE="host").returncode == code


def test_the_host_engine_needs_the_program_and_not_its_download(suite):
    def run(program):
        download = {"file": "none", "url": "file:///no/such/file"}
        suite.adapter(requires={"downloads": [download], "host_programs": [program]})
        suite.write("scenarios/_profilers/p/Dockerfile", "FROM x\n")
        return suite.run(CPU, STACKPROOF_ENGINE="host")

    assert run("sh").returncode == 0
    assert "no-such-program, which is not on PATH" in run("no-such-program").stdout


@pytest.mark.parametrize("name", ["Dockerfile", "Containerfile", "run", "hook.py", "scenario.json"])
def test_a_file_that_a_behaviour_would_ignore_is_refused(suite, name):
    suite.adapter()
    folder = suite.root / "scenarios/_behaviours/mine"
    shutil.copytree(ROOT / "scenarios/_behaviours/cpu", folder)
    suite.write(folder / "behaviour.json", '{"modes": ["cpu"], "workload": "cpu"}')
    assert "python_p_mine" in suite.tests()
    suite.write(folder / name, "")
    result = suite.run("--gtest_filter=*_mine.*")
    assert result.returncode == 1
    assert f"{folder / name}: this file would be ignored" in result.stdout


@pytest.mark.parametrize(
    ("script", "message"), [("exec sleep 900", "hung"), ("kill -KILL $$", "crashed")]
)
def test_a_counted_hang_or_crash_without_a_profile_is_named(suite, script, message):
    suite.adapter(script=script)
    result = suite.run("--gtest_filter=python_p_interference.*", TEST_RUN_SECS=1)
    assert result.returncode == 1
    assert f"the workload {message}" in result.stdout
    assert "exited with code 0" not in result.stdout
