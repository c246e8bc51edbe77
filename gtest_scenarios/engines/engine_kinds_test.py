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
  create) echo "$*" >"$here/create"; exit 1 ;;
esac
"""
US = f"--user {os.getuid()}:{os.getgid()}"


def docker(*options):
    return {"SecurityOptions": ["name=seccomp,profile=builtin", *options], "CPUSet": True}


def podman(rootless, selinux):
    return {"host": {"security": {"rootless": rootless, "selinuxEnabled": selinux}}}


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
def test_a_run_suits_what_the_engine_says_it_is(suite, tmp_path, info, identity, unlabelled):
    (tmp_path / "docker").write_text(CLIENT)
    (tmp_path / "docker").chmod(0o755)
    (tmp_path / "info").write_text(json.dumps(info, indent=2 if "host" in info else None))
    suite.add("a", dockerfile="ARG ROOT_IMAGE=x\nFROM ${ROOT_IMAGE}\n")
    suite.run(STACKPROOF_ENGINE="docker", PATH=f"{tmp_path}:{os.environ['PATH']}")
    create = (tmp_path / "create").read_text()
    assert identity in create
    assert ("--userns" in create) == ("--userns" in identity)
    assert ("label=disable" in create) == unlabelled
    # The id is the one that the engine lists, and Snap's Docker sees nothing outside the suite.
    assert create.split()[-1] == (tmp_path / "images").read_text().split()[-1]
    builds = (tmp_path / "builds").read_text().splitlines()
    assert all(line.startswith(str(suite.root)) and "--iidfile" not in line for line in builds)
