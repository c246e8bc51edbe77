"""`stackproof convert`, as a user runs it."""

import json

import pytest

FOLDED = "main;work 30\nmain;rest 10\n"
TARGETS = ["firefox", "pprof", "otlp", "speedscope", "folded", "callgrind", "sentry"]


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "in.folded"
    path.write_text(FOLDED)
    return path


@pytest.mark.parametrize("target", TARGETS)
def test_output_has_the_same_stacks_and_is_valid(stackproof, source, tmp_path, target):
    output = tmp_path / "out"
    result = stackproof("convert", "--to", target, source, "-o", output)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    stacks = stackproof("dump", "--folded", "--type", "samples", output).stdout
    assert sorted(stacks.splitlines()) == sorted(FOLDED.splitlines())
    assert stackproof("validate", output).returncode == 0


def test_says_on_stderr_what_the_target_cannot_hold(stackproof, source, tmp_path):
    result = stackproof("convert", "--to", "callgrind", source, "-o", tmp_path / "out")
    assert "note: stacks are reduced to callers and callees" in result.stderr


def test_never_writes_over_its_input(stackproof, source, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(source)
    for output in (source, link):
        result = stackproof("convert", "--to", "pprof", source, "-o", output)
        assert result.returncode == 2
        assert "is also an input" in result.stderr
    assert source.read_text() == FOLDED


def test_a_refusal_leaves_the_old_output_and_nothing_else(stackproof, source, tmp_path):
    source.write_text("main;work -3\n")
    output = tmp_path / "out"
    output.write_text("old")
    result = stackproof("convert", "--to", "speedscope", source, "-o", output)
    assert result.returncode == 2
    assert "no negative values" in result.stderr
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [source, output]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--to", "svg"], "there are: " + ", ".join(TARGETS)),
        (["--to", "pprof", "--split-transactions"], "goes with --to sentry"),
        (["--to", "pprof", "--type", "wall"], "this profile has: samples"),
        (["--to", "pprof", "--format", "callgrind"], "callgrind: "),
        (["--to", "sentry", "--split-transactions"], "no sample is in a transaction"),
    ],
)
def test_bad_requests(stackproof, source, tmp_path, flags, message):
    result = stackproof("convert", *flags, source, "-o", tmp_path / "out")
    assert result.returncode == 2
    assert message in result.stderr
    assert not (tmp_path / "out").exists()


def test_split_fills_a_new_folder_and_no_other(stackproof, tmp_path):
    source = tmp_path / "in.json"
    samples = [{"stack_id": 0, "thread_id": 1, "elapsed_since_start_ns": n} for n in (1, 2, 5, 6)]
    profile = {
        "version": "1",
        "event_id": "e" * 32,
        "timestamp": "2024-05-06T07:08:09Z",
        "profile": {"frames": [{"function": "main"}], "stacks": [[0]], "samples": samples},
        "transactions": [
            {"name": name, "id": name * 32, "relative_start_ns": at, "relative_end_ns": at + 3}
            for name, at in (("a", 0), ("b", 4))
        ],
    }
    source.write_text(json.dumps(profile))
    command = ("convert", "--to", "sentry", "--split-transactions", source, "-o", tmp_path / "out")
    assert "[relay_rejects]" in stackproof(*command).stderr  # It names no platform.
    command += ("--allow", "relay_rejects")
    assert stackproof(*command).returncode == 0
    files = sorted((tmp_path / "out").iterdir())
    assert sorted(json.loads(f.read_text())["transaction"]["name"] for f in files) == ["a", "b"]
    assert stackproof("validate", *files).returncode == 0

    again = stackproof(*command)
    assert again.returncode == 2
    assert "name a new or empty folder" in again.stderr
    assert sorted((tmp_path / "out").iterdir()) == files


def test_help_has_the_targets_and_an_example(stackproof):
    text = stackproof("convert", "--help").stdout
    assert all(target in text for target in TARGETS)
    assert "stackproof convert --to firefox" in text
