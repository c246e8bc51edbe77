"""Default files of profilers that stackproof does not read, by how they start."""

import gzip
import json

import pytest

PACKET = b"\x40\x07\x50\x01\x5a\x02\x48\x01"
PERF = b"PERFILE2h" + bytes(95)
FILES = {
    "perf script -i": PERF,
    "mojo2austin": b"MOJ\x03\x01austin\x004.0.0\x00",
    "memray transform": b"memray\x00\x0d" + bytes(20),
    "heaptrack_print": b"v 10400 3\nX ./app 1\nI 1000 5\n",
    "go tool trace": b"go 1.25 trace\x00\x00\x00",
    "profiling.sampling replay": b"HCAT\x01" + bytes(20),
    "nytprofcalls": b"NYTProf 5 0\n#Perl profile database.\n",
    "stackprof --json": b"\x04\x08{\x0f:\x0cversionf\x081.2",
    "traceconv": (b"\x0a\x08" + PACKET) * 3,
}
SOME = {"regular_expression": "a", "percent": 100}


@pytest.fixture
def analyze(stackproof, tmp_path):
    (tmp_path / "run").mkdir()

    def run(**more):
        stacks = [{"profile-type": "samples", "stack-content": [SOME]}]
        (tmp_path / "e.json").write_text(json.dumps({"stacks": stacks} | more))
        return stackproof("analyze", "--expected", "e.json", "--profiles", "run", cwd=tmp_path)

    return run


@pytest.mark.parametrize("command", FILES)
@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
def test_each_is_named_with_its_command(stackproof, analyze, tmp_path, command, pack):
    (tmp_path / "run/out").write_bytes(pack(FILES[command]))
    for program in ("dump", "validate"):
        result = stackproof(program, "run/out", cwd=tmp_path)
        assert result.returncode == 2
        assert command in result.stdout + result.stderr
    result = analyze()
    assert result.returncode != 0
    assert command in result.stdout + result.stderr


def test_one_beside_its_converted_profile_does_no_harm(analyze, tmp_path):
    (tmp_path / "run/perf.data").write_bytes(PERF)
    (tmp_path / "run/profile.folded").write_text("main;a 5\n")
    assert analyze().returncode == 0


def test_one_shows_that_the_profiler_ran(analyze, tmp_path):
    assert analyze(no_profiles=True, stacks=[]).returncode == 0
    (tmp_path / "run/perf.data").write_bytes(PERF)
    result = analyze(no_profiles=True, stacks=[])
    assert result.returncode == 1
    assert "a recording of perf" in result.stdout


def test_check_names_what_the_command_left(stackproof, tmp_path):
    (tmp_path / "source").write_bytes(PERF)
    (tmp_path / "run").mkdir()
    result = stackproof("check", "--profiles", "run", "--", "cp", "source", "run/x", cwd=tmp_path)
    assert result.returncode != 0
    assert "perf script -i run/x" in result.stdout + result.stderr


@pytest.mark.parametrize("text", ["PERFILE2;a 1\n", "MOJO;a 1\n", "memray;a 1\n", "HCAT;a 1\n"])
def test_stacks_that_start_alike_are_read(stackproof, tmp_path, text):
    (tmp_path / "p").write_text(text)
    assert stackproof("dump", "--folded", tmp_path / "p").stdout == text
