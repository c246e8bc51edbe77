"""Engines that this machine may not have, played by a client that answers as they do."""

import json
import os

import pytest

CLIENT = """#!/bin/bash
echo "Emulate Docker CLI using podman." >&2
here=$(dirname "$0")
case $1 in
  info) cat "$here/info" ;;
  images) cat "$here/images" 2>/dev/null || true ;;
  build) echo "$PWD $*" >>"$here/builds"
    while [[ $1 != --tag ]]; do shift; done
    echo "image $2 sha256:$RANDOM" >>"$here/images" ;;
  image) echo '{"Entrypoint": ["entry"], "Cmd": ["point"]}' ;;
  create) [[ -e $here/create ]] || echo "$*" >"$here/create"; exit 1 ;;
esac
"""
US = f"--user {os.getuid()}:{os.getgid()}"


def docker(*options):
    ours = {"Name": os.uname().nodename, "KernelVersion": os.uname().release, "CPUSet": True}
    return ours | {"SecurityOptions": ["name=seccomp,profile=builtin", *options]}


def podman(rootless, selinux):
    return {"host": {"security": {"rootless": rootless, "selinuxEnabled": selinux}}}


@pytest.fixture
def play(suite, tmp_path):
    """Runs the suite on an engine that gives `info`, and returns the arguments of its `create`."""

    def run(info, *args, **env):
        (tmp_path / "docker").write_text(CLIENT)
        (tmp_path / "docker").chmod(0o755)
        (tmp_path / "create").unlink(missing_ok=True)
        (tmp_path / "info").write_text(json.dumps(info, indent=2 if "host" in info else None))
        suite.run(*args, STACKPROOF_ENGINE="docker", PATH=f"{tmp_path}:{os.environ['PATH']}", **env)
        return (tmp_path / "create").read_text()

    return run


@pytest.mark.parametrize(
    ("info", "identity", "unlabelled"),
    [
        (docker(), f"{US} --", False),
        (docker("name=rootless"), "--user 0:0 --", False),
        (docker("name=selinux"), f"{US} --", True),
        (docker("name=userns"), f"{US} --userns=host", False),
        (podman(False, False), f"{US} --", False),
        (podman(True, True), f"{US} --userns=keep-id", True),
    ],
)
def test_a_run_suits_what_the_engine_says_it_is(suite, play, tmp_path, info, identity, unlabelled):
    suite.add("a", dockerfile="ARG ROOT_IMAGE=x\nFROM ${ROOT_IMAGE}\n")
    create = play(info)
    assert identity in create
    assert " --init " in create
    assert ("--userns" in create) == ("--userns" in identity)
    assert ("label=disable" in create) == unlabelled
    # The id is the one that the engine lists, and Snap's Docker sees nothing outside the suite.
    assert (tmp_path / "images").read_text().split()[-1] in create.split()
    builds = (tmp_path / "builds").read_text().splitlines()
    assert all(line.startswith(str(suite.root)) and "--iidfile" not in line for line in builds)


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_without_a_cpuset_the_probe_sets_the_cores(suite, play):
    suite.add("a", None, "FROM x\n", cores=1)
    create = play(podman(True, False), "--jobs", "1")
    assert "--cpuset-cpus" not in create
    assert "target=/app/stackproof-probe,readonly" in create
    assert create.endswith(f" {max(os.sched_getaffinity(0))} entry point\n")


@pytest.mark.parametrize(
    "info",
    [
        docker() | {"Name": "docker-desktop"},
        docker() | {"KernelVersion": "6.6.0-linuxkit"},
        {"host": {"serviceIsRemote": True, "security": {}}},
    ],
)
def test_nothing_is_mounted_on_another_machine(suite, play, info):
    suite.add("a", dockerfile="FROM x\n")
    assert "type=bind" not in play(info)


def test_a_runs_inputs_go_with_the_daemons_kernel(suite, play):
    suite.add("a", dockerfile="FROM x\n")
    inputs = []
    for release in ("6.6.0", "6.6.0", "6.7.0"):
        play(docker() | {"KernelVersion": release})
        inputs.append(json.loads((suite.root / "data/result-a.json").read_text())["inputs"])
    assert inputs[0] == inputs[1] != inputs[2]


@pytest.mark.parametrize(
    ("value", "network"),
    [(word, "none") for word in ("", "0", "false", "No", "OFF", "off")]
    + [(word, "host") for word in ("1", "true", "YES", "on")],
)
def test_only_a_yes_gives_the_hosts_network(suite, play, value, network):
    suite.add("a", dockerfile="FROM x\n")
    assert f" --network={network} " in play(docker(), NETWORK_HOST=value)


@pytest.mark.parametrize("info", [docker(), podman(True, False)])
def test_no_command_line_has_a_value_of_the_caller(suite, play, tmp_path, info):
    suite.write("scenarios/_base_images/versions.env", "INDEX=public\n")
    own = {"all_proxy": "me:hush-0@proxy.invalid:1080"}
    dockerfile = "FROM x\nARG INDEX\nARG TOKEN\nARG all_proxy\n"
    suite.add("a", dockerfile=dockerfile, pass_env=["TOKEN"], env=own, build_args=own)
    secrets = {
        "TOKEN": "hush-1",
        "https_proxy": "http://me:hush-2@proxy.invalid",
        "DDTRACE_INSTALL_URL": "https://me:hush-3@builds.invalid",
        "INDEX": "https://me:hush-4@index.invalid",
    }
    play(info, "--gtest_filter=*.Profile", **secrets)
    create = play(info, "--gtest_filter=*.Compare", STACKPROOF_BASE="TOKEN=hush-5", **secrets)
    builds = (tmp_path / "builds").read_text()
    assert " --env TOKEN " in create
    assert [name for name in secrets if f" --build-arg {name} " not in builds] == []
    assert "hush" not in create + builds
