"""count-crashes tells a program that hangs from one that is only kept from its core."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

COUNT_CRASHES = Path(__file__).with_name("count-crashes")
# With a run of no length, the full start has 10 s, and a brief one has this.
BRIEF_DEADLINE_SEC = 3
ON_ONE_CORE = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))]
SPIN = "while :; do :; done"


def count(folder, brief, full=":"):
    """Gives the truth of one full start and one brief one, which run these scripts."""
    script = f'if [ -n "$STACKPROOF_BRIEF" ]; then {brief}; else {full}; fi'
    subprocess.run(
        [COUNT_CRASHES, *ON_ONE_CORE, "bash", "-c", f"{script}; echo the workload has ended"],
        env=os.environ
        | {"DATA_DIR": str(folder), "EXECUTION_TIME_SEC": "0", "STACKPROOF_STARTS": "2"},
        timeout=300,
        check=True,
    )
    return json.loads((folder / "truth-starts.json").read_text())


def truth(**counts):
    return {"starts": 2, "crashes": 0, "hangs": 0, "lost_output": 0} | counts


@contextmanager
def busy_core():
    loop = subprocess.Popen([*ON_ONE_CORE, "bash", "-c", SPIN])
    try:
        yield
    finally:
        loop.kill()
        loop.wait()


def test_waiting_for_a_core_is_no_hang(tmp_path):
    # A thread of a grandchild gets a tenth of the core, for longer than the deadline.
    (tmp_path / "slow.py").write_text(
        "import threading, time\n"
        "def compute():\n"
        f"    end = time.monotonic() + {2 * BRIEF_DEADLINE_SEC}\n"
        "    while time.monotonic() < end: pass\n"
        "threading.Thread(target=compute).start()\n"
    )
    with busy_core():
        assert count(tmp_path, f"nice -n 10 '{sys.executable}' '{tmp_path}/slow.py'") == truth()


@pytest.mark.parametrize(
    "hang",
    ["sleep 900", SPIN, "kill -STOP $$", "trap '' TERM; sleep 900"],
    ids=["sleeps", "spins", "is stopped", "ignores SIGTERM"],
)
def test_a_hang_is_counted_on_a_busy_core(tmp_path, hang):
    began = time.monotonic()
    with busy_core():
        assert count(tmp_path, hang) == truth(hangs=1)
    assert time.monotonic() - began >= BRIEF_DEADLINE_SEC


def test_spinners_that_keep_each_other_waiting_are_a_hang(tmp_path):
    # Each ends after a second of CPU time, and waits for the rest of its life.
    spinners = f"for _ in {{1..30}}; do (ulimit -t 1; {SPIN}) & done; wait"
    assert count(tmp_path, spinners) == truth(hangs=1)


@pytest.mark.parametrize("crash", ["kill -KILL $$", "kill -TERM $$", "exit 124"])
def test_an_end_like_that_of_a_hang_is_a_crash(tmp_path, crash):
    assert count(tmp_path, crash) == truth(crashes=1)


def test_the_program_does_not_start_with_interrupts_ignored(tmp_path):
    count(tmp_path, ":", full="grep SigIgn /proc/self/status >ignored")
    ignored = int((tmp_path / "ignored").read_text().split()[1], 16)
    assert not ignored & (1 << signal.SIGINT - 1 | 1 << signal.SIGQUIT - 1)
