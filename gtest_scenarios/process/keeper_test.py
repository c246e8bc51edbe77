"""Daemons of a run on the host engine."""

from pathlib import Path

# It has left the group, the session and the environment, and its parent is gone.
DAEMON = """(setsid env -i /bin/sh -c 'echo $$ >"$0"; exec /bin/sleep 900' "$DATA_DIR/pid" &)
until [ -s "$DATA_DIR/pid" ]; do sleep 0.05; done"""


def has_daemon(run):
    return Path("/proc", (run / "pid").read_text().strip()).exists()


def test_a_daemon_ends_with_its_own_run_and_no_other(suite):
    # The first run ends at once, and the others must find their daemons alive after that.
    wait = 'mkdir "$DATA_DIR/../first" || sleep 1; kill -0 "$(cat "$DATA_DIR/pid")" || exit'
    suite.add("a", f"{DAEMON}; {wait}; {suite.write_profile}")
    assert suite.run("--gtest_filter=*.Flakiness", FLAKINESS_RUNS=3).returncode == 0
    assert [has_daemon(run) for run in suite.runs("a")] == [False] * 3


def test_a_daemon_ends_at_the_deadline(suite):
    suite.add("a", f"{DAEMON}; sleep 900", timeout_sec=3)
    assert "missed its deadline" in suite.run().stdout
    assert not has_daemon(suite.runs("a")[0])


def test_a_daemon_ends_when_we_are_killed(suite):
    suite.add("a", f'{DAEMON}; touch "$DATA_DIR/started"; sleep 900')
    with suite.start() as process:
        assert has_daemon(suite.runs("a")[0])
        process.kill()
    suite.wait_until(lambda: not has_daemon(suite.runs("a")[0]))


def test_a_run_leads_its_own_group_and_has_no_signal_blocked(suite):
    suite.add(
        "a", f"kill -0 -- -$$ && grep 'SigBlk:.0*$' /proc/self/status && {suite.write_profile}"
    )
    assert suite.run().returncode == 0
