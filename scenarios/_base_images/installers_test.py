"""The scripts that fill images, with stand-ins for the programs that would reach a network."""

import hashlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SCENARIOS = HERE.parent


@pytest.fixture
def run(tmp_path):
    """Runs a command in a folder of its own. Each of `programs` is the script of a stand-in."""

    def run(*command, programs=None, **env):
        (tmp_path / "bin").mkdir(exist_ok=True)
        for name, script in (programs or {}).items():
            (tmp_path / "bin" / name).write_text(f"#!/bin/bash\n{script}\n")
            (tmp_path / "bin" / name).chmod(0o755)
        env["PATH"] = f"{tmp_path}/bin:{os.environ['PATH']}"
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return run


def test_every_runtime_is_pinned_to_a_whole_release():
    files = [HERE / "versions.env", *SCENARIOS.glob("*/*.json"), *SCENARIOS.glob("_*/*/*.json")]
    pin = r'\b(?:PYTHON|GO|JDK|MRI|NODEJS|RUST|DENO|DOTNET_SDK)_VERSION(?:=|": ")([^"\s]+)'
    pins = [found for file in files for found in re.findall(pin, file.read_text())]
    assert len(pins) > 7
    assert [found for found in pins if found.count(".") != 2] == []


@pytest.mark.parametrize(
    ("profiler", "wheel", "name"),
    [("ddtrace", "ddtrace-9.whl", "DDTRACE"), ("sentry", "sentry_sdk-9.whl", "SENTRY_SDK")],
)
def test_a_local_wheel_replaces_only_the_pin(run, tmp_path, profiler, wheel, name):
    install = shutil.copy(SCENARIOS / "_profilers" / profiler / "install", tmp_path)
    (tmp_path / wheel).touch()
    env = {f"{name}_VERSION": "1.2", "SENTRY_SDK_2_VERSION": "2"}
    assert wheel in run(install, programs={"pip": 'echo "$*"'}, **env).stdout
    env |= {f"{name}_VERSION_IS_FIXED": "1", "DDTRACE_INSTALL_URL": "file:///no/such/file"}
    fixed = run(install, **env).stdout
    assert "==1.2" in fixed
    assert wheel not in fixed


def test_every_dockerfile_that_takes_a_local_build_knows_when_not_to():
    files = [*HERE.glob("Dockerfile.*"), *SCENARIOS.glob("_profilers/*/Dockerfile")]
    takers = [file for file in files if "_binaries/" in file.read_text()]
    assert takers
    assert [file for file in takers if "_VERSION_IS_FIXED\n" not in file.read_text()] == []


def test_a_download_must_have_its_checksum(run, tmp_path_factory, tmp_path):
    release = tmp_path_factory.mktemp("server") / "release.tar"
    release.write_text("release")
    checksum = hashlib.sha256(b"release").hexdigest()
    wrong = run(HERE / "download", release.as_uri(), "0" * 64)
    assert wrong.returncode == 1
    assert checksum in wrong.stderr
    assert not (tmp_path / release.name).exists()
    assert checksum in run(HERE / "download", release.as_uri(), "").stdout
    assert run(HERE / "download", release.as_uri(), f"{checksum}  release.tar").returncode == 0
    assert (tmp_path / release.name).read_text() == "release"


@pytest.mark.parametrize(
    ("profiler", "version", "checksum"),
    [
        ("ebpf", {"EBPF_PROFILER_VERSION": "1"}, "1234"),
        ("ddprof", {"DDPROF_VERSION": "1"}, "5678"),
        ("async-profiler", {"ASYNC_PROFILER_VERSION": "4.5"}, "89546fbb"),
    ],
)
def test_an_archive_is_checked_by_default(run, tmp_path, profiler, version, checksum):
    install = shutil.copy(SCENARIOS / "_profilers" / profiler / "install", tmp_path)
    shutil.copy(HERE / "download", tmp_path)
    curl = 'if [[ $* == *--output* ]]; then echo other >"$6"; else printf 1234; fi'
    programs = {"curl": curl, "dpkg": "echo amd64", "jq": "echo sha256:5678"}
    result = run(install, programs=programs, **version)
    assert result.returncode == 1
    assert f"but it should have {checksum}" in result.stderr


PODMAN = """case "$*" in
  --version) echo podman version 4.3.1 ;;
  'image inspect --format'*) echo mine:1 official.invalid/all/debian:bookworm-slim ;;
  'pull debian:'* | 'pull official.invalid/all/'*) ;;
  tag*) echo "$*" ;;
  *) exit 125 ;;
esac"""


def test_podman_finds_an_official_image_beside_debians(run):
    result = run(HERE / "runtime-image", "podman", "go", "1.2.3", programs={"podman": PODMAN})
    assert result.stdout == "tag official.invalid/all/golang:1.2.3 stackproof-go:1.2.3\n"
