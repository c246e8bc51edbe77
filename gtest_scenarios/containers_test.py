"""The container engine, against the real Docker or Podman."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

ENGINE = os.environ.get("STACKPROOF_ENGINE") or next(filter(shutil.which, ("docker", "podman")), "")
pytestmark = pytest.mark.skipif(ENGINE in ("", "host"), reason="needs Docker or Podman")

ROOT = "ARG ROOT_IMAGE=debian:bookworm-slim\nFROM ${ROOT_IMAGE}\n"
HANG = 'echo last words; touch "$DATA_DIR/started"; sleep 900'


def engine(*args):
    return subprocess.run(
        [ENGINE, *args], capture_output=True, text=True, check=True
    ).stdout.split()


def containers(suite):
    folders = [path.name for path in suite.root.glob("data/*") if path.is_dir()]
    return [
        c for f in folders for c in engine("ps", "-aq", "--filter", f"label=stackproof.run={f}")
    ]


def run(suite, *args, **env):
    result = suite.run(*args, STACKPROOF_ENGINE=ENGINE, **env)
    assert containers(suite) == []
    return result


@pytest.fixture(autouse=True)
def remove_tags(suite):
    yield
    for name in {path.name.split("-")[0] for path in suite.root.glob("data/*/")}:
        if (suite.runs(name)[-1] / "run.json").exists():
            subprocess.run(
                [ENGINE, "rmi", "--no-prune", suite.facts(name)["image"]],
                capture_output=True,
                check=False,
            )


def test_a_suite_laid_out_as_prof_correctness_runs_unchanged(suite):
    suite.write("binaries/tool", "local tool\n")
    suite.write(
        "profilers/start.sh",
        'echo "$EXECUTION_TIME_SEC $DD_SERVICE $(id -u):$(id -g)" $(cat /app/tool /app/url) '
        '$(ls /sys/class/net | grep -E "^(lo|eth)") $(grep Seccomp: /proc/self/status)\n'
        'printf "main;a 1\\nmain;b 2\\n" > /app/data/profile.txt\n',
    )
    suite.write(
        "base_images/Dockerfile.selftest-1.0",
        ROOT + "ARG DDTRACE_INSTALL_URL\nCOPY binaries/tool profilers/start.sh /app/\n"
        'RUN echo "$DDTRACE_INSTALL_URL" > /app/url\n',
    )
    suite.add(
        "Old_3.11",
        None,
        'ARG BASE_IMAGE="prof-selftest-1.0"\nFROM $BASE_IMAGE\n'
        "ENV EXECUTION_TIME_SEC=3\nCMD sh /app/start.sh\n",
    )
    for seconds, env in ((3, {}), (8, {"TEST_RUN_SECS": 8})):
        result = run(suite, DDTRACE_INSTALL_URL="$(a)&b", **env)
        assert result.returncode == 0, result.output
        (folder,) = suite.runs("Old_3.11")
        assert (folder / "output.txt").read_text() == (
            f"{seconds} prof-correctness-Old_3.11 {os.getuid()}:{os.getgid()} "
            "local tool $(a)&b lo Seccomp: 0\n"
        )
        assert suite.facts("Old_3.11")["engine"] == ENGINE
        shutil.rmtree(folder)


def test_pins_reach_the_build_and_the_environment_overrides_them(suite):
    suite.write("scenarios/_base_images/versions.env", "# pins\nONE=1\nTWO=2\n")
    dockerfile = ROOT + 'ARG ONE\nARG TWO\nARG THREE\nRUN echo "got $ONE $TWO $THREE"; exit 3\n'
    suite.add("a", None, dockerfile, build_args={"THREE": "3"})
    result = run(suite, TWO="two")
    assert "the build of a failed" in result.stdout
    assert "got 1 two 3" in result.stdout
    assert "got 1 two 3" in next(suite.root.glob("data/build-*.log")).read_text()


def test_a_local_build_is_laid_over_its_base_image(suite):
    suite.write("scenarios/_base_images/Dockerfile.selftest", ROOT)
    script = f"grep local /etc/debian_version && {suite.write_profile}"
    suite.add("a", script, 'ARG BASE_IMAGE="prof-selftest"\nFROM $BASE_IMAGE\n')
    assert run(suite).returncode == 1
    suite.write("scenarios/_binaries/selftest/etc/debian_version", "local\n")
    assert run(suite).returncode == 0


def test_base_images_that_are_missing_or_circular(suite):
    on = 'ARG BASE_IMAGE="prof-{}"\nFROM $BASE_IMAGE\n'.format
    suite.write("scenarios/_base_images/Dockerfile.loop", on("loop"))
    suite.add("a", None, on("nowhere"))
    suite.add("b", None, on("loop"))
    output = run(suite).stdout
    assert "base_images/Dockerfile.nowhere" in output
    assert "prof-loop -> prof-loop" in output


@pytest.mark.parametrize(
    ("script", "config", "ending", "message"),
    [
        ("exit 137", {}, "exited", "exited with code 137"),
        ("exec tail /dev/zero", {"memory_mb": 64}, "out_of_memory", "ran out of memory"),
        ("sleep 900", {"timeout_sec": 8}, "deadline", "missed its deadline"),
    ],
)
def test_each_bad_ending_has_its_own_message(suite, script, config, ending, message):
    suite.add("a", f"echo last words; {script}", ROOT, **config)
    result = run(suite)
    assert result.returncode == 1
    assert message in result.stdout
    assert "output.txt\n  | last words" in result.stdout
    assert suite.facts("a")["ending"] == ending


def test_a_command_that_cannot_start_is_no_pass(suite):
    suite.add("a", None, ROOT + 'CMD ["/no/such/program"]\n')
    suite.write("scenarios/a/expected_profile.json", '{"stacks": [], "note": "exit 0 is enough"}')
    result = run(suite)
    assert result.returncode == 1
    assert "/no/such/program" in result.stdout


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_no_container(suite, how):
    suite.add("a", HANG, ROOT)
    with suite.start(STACKPROOF_ENGINE=ENGINE) as process:
        assert len(containers(suite)) == 1
        process.send_signal(how)
        assert process.wait() == -how
    if how == signal.SIGKILL:
        suite.wait_until(lambda: not containers(suite))
    else:
        assert containers(suite) == []
        assert suite.facts("a")["ending"] == "interrupted"


def test_two_suites_at_once_each_run_their_own_image(suite, tmp_path):
    other = type(suite)(tmp_path / "other", suite.binary)
    for one, word in ((suite, "one"), (other, "two")):
        script = f"cat /word; sleep 1; {one.write_profile}"
        one.add("same_name", script, ROOT + f"RUN echo {word} > /word\n")
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda s: s.run(STACKPROOF_ENGINE=ENGINE), (suite, suite, other)))
    assert [result.returncode for result in results] == [0, 0, 0]
    logs = [(r / "output.txt").read_text() for s in (suite, other) for r in s.runs("same_name")]
    assert logs == ["one\n", "one\n", "two\n"]
    assert containers(suite) + containers(other) == []
    engine("rmi", other.facts("same_name")["image"])


def test_an_engine_that_dies_mid_run_is_no_pass(suite, tmp_path):
    # The client loses its engine once the profile, which would pass, has been written.
    suite.add("a", f"{suite.write_profile}; {HANG}", ROOT)
    real = shutil.which(ENGINE)
    client = tmp_path / ENGINE
    client.write_text(
        f'#!/bin/bash\n[[ $1 == start ]] || exec {real} "$@"\n{real} start "${{@: -1}}"\n'
        'until [[ -e started ]]; do sleep 0.1; done; echo "unexpected EOF"\n'
    )
    client.chmod(0o755)
    result = run(suite, PATH=f"{tmp_path}:{os.environ['PATH']}")
    assert result.returncode == 1
    assert "did not run to its end" in result.stdout
    assert suite.facts("a")["ending"] == "engine_error"


def test_the_engine_builds_only_after_a_change(suite, tmp_path):
    suite.write("scenarios/_base_images/Dockerfile.selftest", ROOT + "COPY \\\n  too* /t/\n")
    suite.write("tools/one", "1")
    script = f"cat /t/*; {suite.write_profile}"
    suite.add("a", script, 'ARG BASE_IMAGE="prof-selftest"\nFROM $BASE_IMAGE\n')
    client = tmp_path / ENGINE
    client.write_text(f'#!/bin/bash\necho $1 >> {tmp_path}/asked; exec {shutil.which(ENGINE)} "$@"')
    client.chmod(0o755)

    def asked_and_shown():
        (tmp_path / "asked").write_text("")
        before = set(suite.runs("a"))
        assert run(suite, PATH=f"{tmp_path}:{os.environ['PATH']}").returncode == 0
        (folder,) = set(suite.runs("a")) - before
        asked = (tmp_path / "asked").read_text().split()
        return asked[: asked.index("create")], (folder / "output.txt").read_text()

    assert "build" in asked_and_shown()[0]
    assert asked_and_shown() == (["images", "info"], "1")
    suite.write("tools/one", "2")
    assert asked_and_shown()[1] == "2"
    suite.write("tool", "3")
    assert asked_and_shown()[1] == "23"
    engine("rmi", "--no-prune", suite.facts("a")["image"])
    assert "build" in asked_and_shown()[0]


def test_a_profiler_is_built_from_the_repository_around_its_suite(suite):
    dockerfile = ROOT + "COPY . /src\n"
    suite.add("a", f"cat /src/*.c; ls -d /src/*/*; {suite.write_profile}", dockerfile, context="..")
    suite.write("../.dockerignore", "ignored.c\n")
    suite.write("../ignored.c", "ignored\n")
    for text in ("1\n", "2\n"):
        suite.write("../a.c", text)
        before = set(suite.runs("a"))
        result = run(suite)
        assert result.returncode == 0, result.output
        (folder,) = set(suite.runs("a")) - before
        assert (folder / "output.txt").read_text() == f"{text}/src/{suite.root.name}/scenarios\n"


def test_a_container_gets_the_cores_of_its_run(suite):
    suite.add("a", f"nproc; {suite.write_profile}", ROOT, cores=1)
    assert run(suite, "--gtest_filter=*.Flakiness", FLAKINESS_RUNS=2).returncode == 0
    assert [(folder / "output.txt").read_text() for folder in suite.runs("a")] == ["1\n"] * 2


def test_only_the_images_of_selected_scenarios_are_listed(suite):
    suite.add("a", dockerfile=ROOT, build_args={"PYTHON_VERSION": "3.14"})
    suite.add("b", dockerfile=ROOT, build_args={"PYTHON_VERSION": "3.15"}, requires={"cpus": 9999})
    suite.add("c", dockerfile=ROOT)
    suite.add("d")
    listed = run(suite, "--stackproof_list_images", "--gtest_filter=-c.*").stdout
    assert listed == "image for a\n"


@pytest.mark.parametrize("how", [signal.SIGPROF, signal.SIGALRM, signal.SIGTERM])
@pytest.mark.parametrize("is_own_command", [False, True])
def test_a_signal_without_a_handler_kills_as_on_the_host(suite, how, is_own_command):
    script = f"{suite.write_profile}; kill -{how.value} $$; exit 0"
    if is_own_command:
        suite.add("a", None, ROOT + f"CMD {json.dumps(['sh', '-c', script])}\n")
    else:
        suite.add("a", script, ROOT)
    result = run(suite)
    assert result.returncode == 1
    assert f"signal {how.value} (" in result.stdout


def test_values_of_the_caller_arrive_whole_and_are_not_stored(suite):
    token, proxy = "two\nlines, $(and) more", "http://me:open-sesame@proxy.invalid"
    script = f'echo "$TOKEN"; printf %s "$TOKEN" | md5sum; {suite.write_profile}'
    suite.add("a", script, ROOT, pass_env=["TOKEN"])
    suite.add("b", None, ROOT + 'RUN echo "through $https_proxy"; exit 1\n')
    result = run(suite, TOKEN=token, https_proxy=proxy)
    digest = hashlib.md5(token.encode()).hexdigest()
    assert (suite.runs("a")[0] / "output.txt").read_text() == f"[TOKEN]\n{digest}  -\n"
    assert "through http://me:[password of https_proxy]@proxy.invalid" in result.stdout
    stored = [file.read_text() for file in suite.root.glob("data/**/*") if file.is_file()]
    assert not any("open-sesame" in text or "$(and)" in text for text in stored)


PROBE = """grep -E '^(CapBnd|NoNewPrivs|Seccomp):' /proc/self/status | tr -d '\\t'
setarch -R true && echo personality works
unshare --user true && echo unshare works"""


@pytest.mark.parametrize(
    ("requires", "shown"),
    [
        ({}, ["CapBnd:0000000000000000", "NoNewPrivs:1", "Seccomp:2"]),
        (
            {"system_calls": ["ptrace"], "capabilities": ["CHOWN"]},
            ["CapBnd:0000000000000001", "NoNewPrivs:0", "Seccomp:2"],
        ),
        (
            {"system_calls": ["personality"]},
            ["CapBnd:0000000000000000", "NoNewPrivs:1", "Seccomp:2", "personality works"],
        ),
    ],
)
def test_a_cell_may_do_only_what_its_adapter_asks_for(suite, requires, shown):
    suite.adapter(script=f"({PROBE}) 2>/dev/null; {suite.write_thirds}", requires=requires)
    suite.write("scenarios/_profilers/p/Dockerfile", ROOT)
    result = run(suite, "--gtest_filter=python_p_cpu.*")
    assert result.returncode == 0, result.output
    assert (suite.runs("python_p_cpu")[0] / "output.txt").read_text().splitlines() == shown


def test_what_a_cell_keeps_between_tests_follows_every_mounted_file(suite):
    suite.adapter(version="cat /app/scenarios/_binaries/release")
    suite.write("scenarios/_profilers/p/Dockerfile", ROOT)
    for release, builds in (("1", 1), ("1", 1), ("2", 2)):
        suite.write("scenarios/_binaries/release", release)
        shutil.rmtree(suite.root / "data", ignore_errors=True)
        assert run(suite, "--gtest_filter=python_p_cpu.*").returncode == 0
        assert suite.facts("python_p_cpu")["profiler"]["version"] == release
        assert len(list(suite.root.glob(".stackproof-cache/builds/*/*"))) == builds
