"""The real Docker, through a client that keeps it from our files or our processes."""

import json
import os
import shutil
import subprocess

import pytest

DOCKER = shutil.which("docker")
pytestmark = pytest.mark.skipif(
    not DOCKER or os.environ.get("STACKPROOF_ENGINE", "docker") != "docker", reason="needs Docker"
)

ROOT = "ARG ROOT_IMAGE=debian:bookworm-slim\nFROM ${ROOT_IMAGE}\n"
WITHOUT_FILES = f'exec {DOCKER} "${{@/source=/source=/nowhere}}"'
ELSEWHERE = f"""[[ $1 != info ]] || {{ {DOCKER} "$@" | sed 's/"Name":"/&far-/g'; exit; }}
{WITHOUT_FILES}"""
BUSY = "for ((i = 0; i < 100000; i++)); do :; done"


def docker(*args):
    return subprocess.run([DOCKER, *args], capture_output=True, text=True, check=False).stdout


@pytest.fixture
def far(suite, tmp_path):
    def run(*args, client=ELSEWHERE, **env):
        note = f'[[ $1 != create ]] || printf "%s\\n" "$@" >>{tmp_path}/created'
        (tmp_path / "docker").write_text(f"#!/bin/bash\n{note}\n{client}\n")
        (tmp_path / "docker").chmod(0o755)
        return suite.run(*args, PATH=f"{tmp_path}:{os.environ['PATH']}", **env)

    yield run
    words = (tmp_path / "created").read_text().split()
    names = {words[at + 1] for at, word in enumerate(words) if word == "--name"}
    left = names & set(docker("ps", "--all", "--format", "{{.Names}}").split())
    volumes = {word.split(":")[0] for word in words if word.startswith("stackproof-cache-")}
    docker("volume", "rm", *volumes)
    images = {json.loads(file.read_text())["image"] for file in suite.root.glob("data/*/run.json")}
    docker("rmi", "--no-prune", *images)
    assert left == set()


@pytest.mark.parametrize("client", [WITHOUT_FILES, ELSEWHERE])
def test_a_cell_is_copied_in_and_out_and_measured_where_it_runs(suite, far, client):
    count = 'mkdir -p "$STACKPROOF_CACHE"; echo run >>"$STACKPROOF_CACHE/runs"'
    show = 'wc -l <"$STACKPROOF_CACHE/runs"; nproc; mkdir sub; ln -s ../cpu.folded sub/link.txt'
    suite.adapter(script=f"{BUSY}; {count}; {show}; {suite.write_thirds}")
    suite.write("scenarios/_profilers/p/Dockerfile", ROOT)
    for runs in (1, 2):
        shutil.rmtree(suite.root / "data", ignore_errors=True)
        result = far("-R", "^python_p_cpu.Profile", client=client)
        assert result.returncode == 0, result.output
        assert "files are copied in and out" in result.stdout
        (folder,) = suite.runs("python_p_cpu")
        assert (folder / "output.txt").read_text().split() == [str(runs), "1"]
    assert (folder / "sub/link.txt").is_symlink()
    facts = suite.facts("python_p_cpu")
    assert (facts["cpus"], facts["kernel"]) == (1, os.uname().release)
    assert 0.02 < facts["cpu_sec"] <= facts["seconds"] + 0.05


def test_an_images_own_command_runs_and_its_own_files_are_no_result(suite, far):
    stale = "RUN mkdir -p /app/data && printf 'main;a 1\\nmain;b 2\\n' >/app/data/cpu.folded\n"
    command = json.dumps([suite.write_profile])
    suite.add("fresh", None, ROOT + f'ENTRYPOINT ["sh", "-c"]\nCMD {command}\n')
    suite.add("stale", None, ROOT + stale + 'CMD ["true"]\n')
    result = far()
    assert "[       OK ] fresh.Profile" in result.stdout, result.output
    assert "[  FAILED  ] stale.Profile" in result.stdout
    assert "left no profile" in result.stdout


@pytest.mark.parametrize(
    ("script", "config", "ending", "message"),
    [
        ("kill -PROF 0", {}, "exited", "signal 27 ("),
        ("sleep 900", {"timeout_sec": 8}, "deadline", "missed its deadline"),
    ],
)
def test_a_broken_run_keeps_its_files_and_its_facts(suite, far, script, config, ending, message):
    suite.add("a", f"{suite.write_profile}; sleep 0.2; {script}", ROOT, **config)
    result = far()
    assert result.returncode == 1
    assert message in result.stdout
    assert (suite.runs("a")[0] / "cpu.folded").exists()
    assert suite.facts("a")["ending"] == ending
    assert suite.facts("a")["peak_rss_mb"] > 0


def test_links_that_leave_their_folders_lead_where_they_would_in_a_mount(suite, far):
    script = (
        'cat "${0%/*}/release" && ln -s ../../no/file "$DATA_DIR/link" && mkfifo "$DATA_DIR/pipe"'
    )
    suite.add("a", f"{script} && {suite.write_profile}", ROOT)
    (suite.root / "scenarios/a/release").symlink_to("../../../etc/debian_version")
    result = far()
    assert suite.facts("a")["exit_code"] == 0, result.output
    assert (suite.runs("a")[0] / "cpu.folded").exists()
    assert os.readlink(suite.runs("a")[0] / "link") == "/no/file"


def test_requirements_are_held_against_the_daemons_machine(suite, far):
    suite.add("met", dockerfile=ROOT, requires={"max_tick_hz": 100000})
    suite.add("unmet", dockerfile=ROOT, requires={"cpus": 9999})
    result = far()
    assert "[       OK ] met.Profile" in result.stdout, result.output
    assert "unmet is skipped: it needs 9999 CPUs" in result.stdout


def test_results_that_cannot_be_copied_back_are_the_engines_failure(suite, far):
    suite.add("a", dockerfile=ROOT)
    result = far(client=f"[[ $1 != cp || $2 != stackproof-* ]] || exit 1\n{ELSEWHERE}")
    assert result.returncode == 1
    assert "docker failed: cannot copy" in result.stdout
    assert suite.facts("a")["ending"] == "engine_error"
