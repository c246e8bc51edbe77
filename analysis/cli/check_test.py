"""stackproof check, on a command that writes a profile of a chosen part of its own CPU time."""

import json
import sys

import pytest

COMMAND = """
import sys, time
path, part, seconds, code = sys.argv[1:]
while time.process_time() < float(seconds):
    pass
print("the program's output")
open(path, "w").write(f"main;a {round(time.process_time() * 100 * float(part))}\\n")
sys.exit(int(code))
"""


@pytest.fixture
def check(stackproof, tmp_path):
    def run(*flags, part=1.0, seconds=1.1, code=0, writes="cpu.folded"):
        command = (sys.executable, "-c", COMMAND, writes, part, seconds, code)
        flags = ("--profiles", "cpu.folded", "--rate-hz", 100, *flags)
        return stackproof("check", *flags, "--", *command, cwd=tmp_path)

    return run


def test_a_true_total_passes_and_the_limits_are_stated(check):
    result = check("--json", "-")
    assert result.returncode == 0, result.stdout
    assert "the program's output" in result.stderr
    (block,) = json.loads(result.stdout)["results"]
    assert "cannot separate the profiler's own CPU time" in block["notes"][0]


@pytest.mark.parametrize(
    ("keys", "code", "complaint"),
    [
        ({"part": 0.25}, 1, "CPU time: expected"),
        ({"part": 2}, 1, "CPU time: expected"),
        ({"seconds": 0.2}, 2, "too short to judge"),
        ({"seconds": 0.2, "code": 3}, 1, "the command exited with code 3"),
        ({"seconds": 0.2, "writes": "other"}, 1, "the command left no profile"),
    ],
)
def test_anything_else_is_no_pass(check, keys, code, complaint):
    result = check(**keys)
    assert result.returncode == code
    assert complaint in result.stdout


CROWDED = """
import os, subprocess, sys, time
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
subprocess.run(["sh", "-c", "(while [ ! -e done ]; do :; done) &"])
try:
    while time.process_time() < 1.1:
        pass
finally:
    open("done", "w").close()
waited = int(open("/proc/self/schedstat").read().split()[1]) / 1e9
samples = round((time.process_time() + waited) * 100 * float(sys.argv[1]))
open("cpu.folded", "w").write(f"main;a {samples}\\n")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the wait for a core")
@pytest.mark.parametrize(
    ("flags", "part", "code", "said"),
    [
        ((), 1, 0, "running time"),
        (("--clock", "running"), 1, 0, "running time"),
        (("--clock", "cpu"), 1, 1, "CPU time: expected"),
        ((), 1.5, 1, "CPU time: expected"),
        (("--clock", "sundial"), 1, 2, "--clock must be"),
    ],
)
def test_a_sampler_of_runnable_threads_is_held_on_its_own_clock(
    stackproof, tmp_path, flags, part, code, said
):
    flags = ("--profiles", "cpu.folded", "--rate-hz", 100, *flags)
    result = stackproof("check", *flags, "--", sys.executable, "-c", CROWDED, part, cwd=tmp_path)
    assert result.returncode == code, result.stdout
    assert said in result.stdout + result.stderr


def test_an_old_profile_does_not_stand_for_the_command(check, tmp_path):
    (tmp_path / "cpu.folded").write_text("main;a 110\n")
    result = check(writes="other")
    assert result.returncode == 1
    assert "is from before the command ran" in result.stdout


@pytest.mark.parametrize(
    ("words", "complaint"),
    [((), "it goes after --"), (("--", "no-such-program"), "cannot start no-such-program")],
)
def test_a_missing_command_is_bad_usage(stackproof, tmp_path, words, complaint):
    result = stackproof("check", "--profiles", tmp_path, *words)
    assert result.returncode == 2
    assert complaint in result.stderr
