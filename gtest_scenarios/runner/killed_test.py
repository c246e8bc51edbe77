"""What a runner that is killed leaves behind."""

import json
import os

import pytest

WAIT = '[[ -z $HANG ]] || { touch "$DATA_DIR/started"; sleep 900; }'


def outcomes(suite, stackproof):
    board = json.loads(stackproof("scoreboard", suite.root / "data", "--json", "-").stdout)
    return {cell["scenario"]: cell["outcome"] for cell in board["cells"] + board["folders"]}


@pytest.mark.parametrize("has_run_file", [True, False])
def test_its_folder_is_no_run_and_the_earlier_pass_is_gone(suite, stackproof, has_run_file):
    suite.add("a", f"{suite.write_profile}; {WAIT}")
    assert suite.run().returncode == 0
    with suite.start(HANG=1) as process:
        process.kill()
    run = next(suite.root.glob("data/*/started")).parent
    expected = suite.root / "scenarios/a/expected_profile.json"
    judged = stackproof("analyze", "--expected", expected, "--profiles", run)
    assert judged.returncode != 0
    assert "unfinished" in judged.stdout + judged.stderr
    # The folder says so by itself, also as earlier releases left it.
    (suite.root / "data/result-a.json").unlink()
    if not has_run_file:
        (run / "run.json").unlink()
    assert outcomes(suite, stackproof) == {"a": "not_run"}


def test_resuming_runs_it_again(suite, stackproof):
    suite.add("a", f"{suite.write_profile}; {WAIT}")
    with suite.start(HANG=1) as process:
        process.kill()
    assert suite.run(STACKPROOF_RESUME=1).returncode == 0
    assert len(suite.runs("a")) == 2
    assert outcomes(suite, stackproof) == {"a": "holds"}


def test_a_kill_before_the_run_takes_the_earlier_pass_away_too(suite, stackproof, tmp_path):
    suite.add("a", dockerfile="FROM x\n")
    assert suite.run(STACKPROOF_ENGINE="host").returncode == 0
    (tmp_path / "docker").write_text("#!/bin/sh\nkill -KILL $PPID\n")
    (tmp_path / "docker").chmod(0o755)
    assert suite.run(PATH=f"{tmp_path}:{os.environ['PATH']}").returncode == -9
    assert outcomes(suite, stackproof) == {"a": "not_run"}


def test_the_folder_of_a_paired_cell_is_no_run_either(suite):
    suite.adapter(script='touch "$DATA_DIR/../started"; sleep 900')
    with suite.start(TEST_SCENARIOS="p_overhead$") as process:
        process.kill()
    assert suite.facts("python_p_overhead")["ending"] == "unfinished"
