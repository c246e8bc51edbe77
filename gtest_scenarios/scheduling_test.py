"""Cores, compiled workloads, resuming and shards, on the host engine."""

import json
import os
import shutil
import signal
from pathlib import Path

import pytest

CORES = sorted(os.sched_getaffinity(0))
needs_two_cores = pytest.mark.skipif(len(CORES) < 2, reason="needs two cores")
SHOW_CORES = "grep Cpus_allowed: /proc/self/status; nproc"


def meets(name, others):
    """Ends only once the others have started, so it passes only beside them."""
    waits = [f'until [[ -e "$DATA_DIR/../{other}" ]]; do sleep 0.05; done' for other in others]
    return "\n".join([SHOW_CORES, f'touch "$DATA_DIR/../{name}"', *waits])


def shown(suite, name):
    return (suite.runs(name)[-1] / "output.txt").read_text().split()[1:]


@needs_two_cores
def test_side_by_side_each_has_its_own_core_and_idle_ones_share(suite):
    cores = {"one": 1, "two": 1, "idle": 0}
    for name, count in cores.items():
        suite.add(name, f"{meets(name, cores)}\n{suite.write_profile}", cores=count, timeout_sec=60)
    assert suite.ctest("-j4").returncode == 0
    one, two, idle = (shown(suite, name) for name in cores)
    assert (one[1], two[1], idle[1]) == ("1", "1", str(len(CORES)))
    assert one[0] != two[0]


def test_an_exclusive_scenario_runs_alone_whatever_its_cores(suite):
    lock = '"$DATA_DIR/../lock"'
    alone = f"mkdir {lock} && sleep 0.3 && rmdir {lock} && {suite.write_profile}"
    suite.add("one", alone, cores=1, exclusive=True)
    suite.add("two", alone, cores=0)
    assert suite.ctest("-j4").returncode == 0


@needs_two_cores
def test_a_scenario_gets_its_cores_without_j_too(suite):
    suite.add("a", f"{SHOW_CORES}; {suite.write_profile}", cores=1, requires={"cpus": 2})
    assert suite.ctest().returncode == 0
    assert shown(suite, "a")[1] == "2"


def test_a_workload_is_built_once_for_its_content_and_toolchain(suite):
    helper = Path(__file__).resolve().parent.parent / "scenarios/_workloads/build-once"
    tool = suite.write("compiler", '#!/bin/sh\necho compiled; cp "$1" program\n')
    tool.chmod(0o755)
    source = suite.write("sources/main", "one")
    build = f'"{helper}" --tool "{tool}" --input "{source.parent}" -- "{tool}" "{source}"'
    suite.add("a", f'set -e; built=$({build}); cat "$built/program"; {suite.write_profile}')

    def output():
        suite.run()
        (folder,) = suite.runs("a")
        words = (folder / "output.txt").read_text().split()
        shutil.rmtree(folder)
        return words

    assert output() == ["compiled", "one"]
    assert output() == ["one"]
    source.write_text("two")
    assert output() == ["compiled", "two"]
    tool.write_text("#!/bin/sh\necho broken; touch program; exit 1\n")
    assert output() == output() == ["broken"]


def test_resuming_runs_only_what_has_no_result_for_its_inputs(suite):
    names = ("good", "bad", "edited", "stopped")
    suite.add("good", pass_env=["RATE"])
    suite.add("bad", "exit 3")
    suite.add("edited")
    hang = '[[ -e "$DATA_DIR/../go" ]] || { touch "$DATA_DIR/started"; sleep 900; }'
    suite.add("stopped", f"{hang}; {suite.write_profile}")
    with suite.start() as process:
        process.send_signal(signal.SIGINT)
    suite.write("data/go", "")
    suite.add("edited", f"true; {suite.write_profile}")

    def resume(**env):
        result = suite.run(STACKPROOF_RESUME=1, **env)
        assert "1 FAILED TEST\n" in result.stdout
        assert "exited with code 3" in result.stdout
        return [len(suite.runs(name)) for name in names]

    assert resume() == resume() == [1, 1, 2, 2]
    assert resume(RATE=5) == [2, 1, 2, 2]
    suite.write("scenarios/_workloads/shared", "")
    assert resume() == [3, 2, 3, 3]


def test_resuming_never_counts_one_run_twice(suite):
    suite.add("a")
    flakiness = ("--gtest_filter=*.Flakiness",)
    suite.run(*flakiness, FLAKINESS_RUNS=2)
    assert "5/5" in suite.run(*flakiness, FLAKINESS_RUNS=5, STACKPROOF_RESUME=1).stdout
    assert len(suite.runs("a")) == 5
    suite.run("--gtest_repeat=3", STACKPROOF_RESUME=1)
    assert len(suite.runs("a")) == 8


def test_shards_are_balanced_by_time_and_keep_an_image_together(suite, program):
    def add(name, image, seconds):
        dockerfile = f'ARG BASE_IMAGE="prof-{image}"\nENV EXECUTION_TIME_SEC {seconds}\n'
        suite.add(name, dockerfile=dockerfile)

    def shards(count):
        listed = program("list-scenarios")("-pattern", ".*", "-shards", count, cwd=suite.root)
        return sorted(shard["names"] for shard in json.loads(listed.stdout))

    for name, image in {"a": "x", "b": "y", "c": "x", "d": "y"}.items():
        add(name, image, 10)
    suite.add("long", expected_sec=130)
    assert shards(2) == ["a, b, c, d", "long"]
    assert shards(99) == ["a, c", "b, d", "long"]
    add("a", "x", 600)
    add("c", "x", 600)
    assert shards(3) == ["a", "b, d, long", "c"]
