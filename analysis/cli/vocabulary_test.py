"""The keys that look at frames, sampling and the run as a whole, as a user writes them."""

import json

import pytest

SPY = (
    "main (a.py:3);f (a.py:6) 70\nmain (a.py:3);f (a.py:7) 20\nmain (a.py:4);g (b.py:2);0x1f0 10\n"
)
START = 1_700_000_000


def chunk(start, seconds=1, hertz=100):
    """A Sentry chunk, which has a date."""
    times = [start + i / hertz for i in range(seconds * hertz + 1)]
    samples = [{"stack_id": 0, "thread_id": "1", "timestamp": time} for time in times]
    frames = [{"function": "a"}, {"function": "main"}]
    profile = {"samples": samples, "stacks": [[0, 1]], "frames": frames, "thread_metadata": {}}
    ids = {"profiler_id": "1" * 32, "chunk_id": f"{int(start * 1000):032x}"}
    sdk = {"platform": "python", "release": "1", "client_sdk": {"name": "s", "version": "1"}}
    return json.dumps({"version": "2", "profile": profile} | ids | sdk)


@pytest.fixture
def judge(stackproof, tmp_path):
    """Judges `files` against one entry, or with `entry=None` against the file's own keys."""
    count = iter(range(100))

    def run(entry, block=None, files=None, command=("analyze", "--strict"), **keys):
        folder = tmp_path / f"run{next(count)}"
        folder.mkdir()
        for name, text in (files or {"cpu.folded": SPY}).items():
            (folder / name).write_text(text)
        if entry is not None:
            content = [{"regular_expression": ""} | entry]
            keys["stacks"] = [{"profile-type": "samples", "stack-content": content} | (block or {})]
        (tmp_path / "expected.json").write_text(json.dumps(keys))
        result = stackproof(
            *command, "--expected", "expected.json", "--profiles", folder, cwd=tmp_path
        )
        result.output = result.stdout + result.stderr
        return result

    return run


@pytest.mark.parametrize(
    ("picks", "samples"),
    [
        ({"frames": [{"line": 6}]}, 70),
        ({"frames": [{"name": "^f$", "line": {"min": 6, "max": 7}}]}, 90),
        ({"frames": [{"name": "^f$"}, {"line": 3}]}, 90),
        ({"frames": [{"name": "^f$", "line": 3}]}, 0),
        ({"frames": [{"file": "b\\.py$"}]}, 10),
        ({"frames": [{"file": "a\\.py$", "leaf": True}]}, 90),
        ({"frames": [{"name": "^f$", "leaf": False}]}, 0),
        ({"frames": [{"symbolized": False}]}, 10),
        ({"depth": {"min": 3}}, 10),
        ({"regular_expression": "^main;f$", "of": {"frames": [{"line": 7}]}}, 20),
    ],
)
def test_frames_and_depth_pick_samples(judge, picks, samples):
    bare = {"frame_names": "bare"}
    assert judge(picks | {"value": samples}, bare).returncode == 0
    assert judge(picks | {"value": samples + 1}, bare).returncode == 1


def test_frames_narrow_the_matches_and_not_the_total(judge):
    assert judge({"frames": [{"line": 6}], "percent": 70}).returncode == 0


def test_a_failure_shows_the_lines_that_there_are(judge):
    result = judge({"frames": [{"line": 5}], "present": True}, {"frame_names": "bare"})
    assert "main (a.py:3);f (a.py:6)" in result.stdout


@pytest.mark.parametrize(
    "key", [{"line": 1}, {"file": "a"}, {"module": "a"}, {"build_id": "a"}, {"inlined": True}]
)
def test_what_a_profile_does_not_carry_is_not_absent(judge, key):
    result = judge({"frames": [key], "present": False}, files={"cpu.folded": "main;f 1\n"})
    assert (result.returncode, "cannot be judged" in result.stdout) == (1, True)


def test_a_line_is_not_absent_from_a_function_without_lines(judge):
    files = {"cpu.folded": "main (a.py:3);f 1\n"}
    result = judge({"frames": [{"name": "^f$", "line": 9}], "present": False}, files=files)
    assert (result.returncode, "has a line" in result.stdout) == (1, True)


def test_a_line_from_several_truths_is_not_their_sum(judge):
    entry = {"frames": [{"line": {"truth": "hot"}}], "value": 70}
    files = {"cpu.folded": SPY, "truth.1.json": '{"hot": 6}', "truth.2.json": '{"hot": 6}'}
    assert judge(entry, files=files).returncode == 0
    assert "disagree" in judge(entry, files=files | {"truth.2.json": '{"hot": 7}'}).stdout


def test_the_audit_shifts_lines_and_swaps_files(judge):
    exact = {"frames": [{"file": "a\\.py", "line": 6}], "value": 70, "error_margin": 5}
    caught = judge(exact, command=["audit"]).stdout
    assert "caught   shift_lines" in caught
    assert "caught   swap_files" in caught
    loose = judge({"frames": [{"line": {"min": 6, "max": 7}}], "present": True}, command=["audit"])
    assert "SURVIVED shift_lines" in loose.stdout


def test_a_sample_rate_sees_what_a_derived_total_hides(judge):
    block = {"profile-type": "wall-time", "sample_rate": {"min": 90, "max": 110}}
    total = {"value": 1e9, "error_margin": 5}
    assert judge(total, block, {"profile": chunk(START)}).returncode == 0
    assert judge(total, block, {"profile": chunk(START, hertz=25)}).returncode == 1
    audit = judge(total, block, {"profile": chunk(START)}, command=["audit"])
    assert "caught   lose_samples" in audit.stdout


def test_a_rate_needs_a_duration_and_a_period_must_be_stated(judge):
    assert "no duration" in judge({"present": True}, {"sample_rate": {"max": 9}}).stdout
    assert "states no period" in judge({"present": True}, {"period": {"max": 9}}).stdout


@pytest.mark.parametrize("merge", [True, False])
@pytest.mark.parametrize(("second", "code"), [(1.005, 0), (1.055, 1), (0.9, 1)])
def test_gaps_and_overlaps(judge, merge, second, code):
    files = {"profile.1": chunk(START), "profile.2": chunk(START + second)}
    block = {"max_gap_ms": 20, "merge_files": merge}
    assert judge({"present": True}, block, files).returncode == code


def test_one_profile_shows_no_gap_and_a_wide_limit_fails_the_audit(judge):
    one = {"profile.1": chunk(START)}
    assert "no process has two" in judge({"present": True}, {"max_gap_ms": 20}, one).stdout
    two = one | {"profile.2": chunk(START + 1)}
    for limit, outcome in [(20, "caught  "), (500, "SURVIVED")]:
        audit = judge({"present": True}, {"max_gap_ms": limit}, two, command=["audit"])
        assert f"{outcome} leave_gap" in audit.stdout


def test_valid_holds_profiles_to_their_run(judge):
    times = {"started": "2023-11-14T22:13:20Z", "ended": "2023-11-14T22:13:21Z"}
    run = {"run.json": json.dumps({"ending": "exited"} | times)}
    assert judge(None, files=run | {"profile": chunk(START)}, valid=True).returncode == 0
    late = run | {"profile": chunk(START + 60)}
    result = judge(None, files=late, valid=True)
    assert (result.returncode, "[outside_run]" in result.stdout) == (1, True)
    assert judge(None, files=late, valid={"allow": ["outside_run"]}).returncode == 0
    assert 'did you mean "outside_run"' in judge(None, valid={"allow": ["outside_rn"]}).output
    assert judge(None, files=run, valid=True).returncode == 1


@pytest.mark.parametrize(
    ("fact", "code"),
    [
        ({"truth": "eintr", "max": 0}, 0),
        ({"truth": "seen", "max": 60}, 1),
        ({"truth": "seen", "of": "made", "min": 0.61, "max": 0.61}, 0),
        ({"truth": "missing", "max": 0}, 1),
        ({"truth": "eintr", "of": "eintr", "max": 1}, 1),
    ],
)
def test_facts(judge, fact, code):
    files = {"truth.json": '{"eintr": 0, "seen": 61, "made": 100}'}
    assert judge(None, files=files, facts=[fact]).returncode == code


def test_validate_and_dump_take_a_run_folder(stackproof, tmp_path):
    (tmp_path / "profile.1").write_text(chunk(START))
    (tmp_path / "profile.2").write_text(chunk(START + 3))
    (tmp_path / "output.txt").write_text("no profile")
    lenient = stackproof("validate", tmp_path)
    assert (lenient.returncode, "[gap]" in lenient.stdout) == (0, True)
    assert stackproof("validate", "--strict", tmp_path).returncode == 1
    assert stackproof("dump", "--folded", "--type", "samples", tmp_path).stdout == "main;a 202\n"
    assert stackproof("dump", "--pprof-regex", "none", tmp_path).returncode == 2


@pytest.mark.parametrize(
    ("samples", "is_allowed", "holds"),
    [
        (100, True, True),
        (110, True, True),
        (125, True, True),
        (100, False, False),
        (94, True, False),
        (132, True, False),
    ],
)
def test_a_profiler_may_count_any_part_of_stolen_time(judge, samples, is_allowed, holds):
    truth = {"total_task_ns": 1_250_000_000, "total_cpu_ns": 1_000_000_000}
    files = {"cpu.folded": f"main;f {samples}\n", "truth.json": json.dumps(truth)}
    rate = {"min": 95, "max": 105, "truth": "total_task_ns"}
    timed = {"adapt": {"types": [{"type": "samples", "rate_hz": 100}]}}
    total = {"value": {"truth": "total_task_ns"}, "error_margin": 5}
    for entry, block in [
        (total, {"profile-type": "samples-time"}),
        ({"min_value": 1}, {"sample_rate": rate}),
    ]:
        result = judge(entry, block | {"allow_stolen_time": is_allowed}, files, **timed)
        assert result.returncode == (0 if holds else 1), result.output


@pytest.mark.parametrize(
    ("samples", "stolen", "wall", "holds"),
    [
        (100, 0.2, 2, True),
        (120, 0.2, 2, True),
        (120, 0, 2, False),
        (120, 0.1, 2, False),
        (120, 0.2, 1.1, False),
        (94, 0.2, 2, False),
    ],
)
def test_the_running_clock_grows_by_no_more_than_was_stolen(judge, samples, stolen, wall, holds):
    truth = {"total_running_ns": 10**9, "total_wall_ns": wall * 10**9}
    files = {
        "cpu.folded": f"main;f {samples}\n",
        "truth.json": json.dumps(truth),
        "run.json": json.dumps({"exit_code": 0, "seconds": 2, "stolen_sec": stolen}),
    }
    result = judge(
        {"value": {"truth": "total_running_ns"}, "error_margin": 5},
        {"profile-type": "samples-time", "allow_stolen_time": True},
        files,
        adapt={"types": [{"type": "samples", "rate_hz": 100}]},
    )
    assert result.returncode == (0 if holds else 1), result.output


@pytest.mark.parametrize(("share", "holds"), [(25, True), (30, False), (20, False)])
def test_stolen_time_leaves_the_shares_of_the_running_clock(judge, share, holds):
    truth = {"total_running_ns": 10**9, "total_wall_ns": 2 * 10**9, "f_running_ns": 250_000_000}
    files = {
        "cpu.folded": f"main;f {share}\nmain;g {100 - share}\n",
        "truth.json": json.dumps(truth),
        "run.json": json.dumps({"exit_code": 0, "seconds": 2, "stolen_sec": 0.5}),
    }
    true_share = {"truth": "f_running_ns", "of": "total_running_ns"}
    entry = {"regular_expression": ";f$", "percent": true_share, "error_margin": 2}
    result = judge(entry, {"allow_stolen_time": True}, files)
    assert result.returncode == (0 if holds else 1), result.output


@pytest.mark.parametrize(("hits", "holds"), [(100, True), (150, False), (50, False)])
def test_v8s_samples_at_deoptimizations_are_no_part_of_its_rate(judge, hits, holds):
    ticks = [{"line": 1, "ticks": hits}]
    node = {"id": 1, "callFrame": {"functionName": "f"}, "hitCount": hits, "positionTicks": ticks}
    times = {"startTime": 0, "endTime": 10**6, "timeDeltas": [6000] * 150}
    files = {"cpu.cpuprofile": json.dumps({"nodes": [node], "samples": [1] * 150} | times)}
    for picked in ({}, {"regular_expression": "f"}):
        block = {"profile-type": "wall", "sample_rate": {"min": 95, "max": 105} | picked}
        result = judge({"min_value": 1}, block, files)
        assert result.returncode == (0 if holds else 1), result.output
