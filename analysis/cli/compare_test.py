"""compare across loads, labels and profilers. statistics_test.py has the test itself."""

import json

import pytest


def pprof_traces(thread):
    rule = "-" * 11 + "+" + "-" * 55
    return f"Type: cpu\n{rule}\n    worker:  {thread}\n      10ms   a\n             main\n{rule}\n"


@pytest.fixture
def compare(stackproof, tmp_path):
    """Five runs of each side, whose files a function of the run's number gives."""

    def run(base, head, *flags):
        words = []
        for side, files in (("base", base), ("head", head)):
            words.append(f"--{side}")
            for number in range(5):
                folder = tmp_path / f"{side}-{number}"
                folder.mkdir(exist_ok=True)
                for name, text in files(number).items():
                    (folder / name).write_text(text)
                words.append(folder)
        return stackproof("compare", *words, *flags)

    return run


def loaded(load, seen=1.0, frame="a"):
    return lambda number: {
        "cpu.folded": f"main;{frame} {round((load + 2 * number) * seen)}\n",
        "truth.json": json.dumps({"ticks": load + 2 * number}),
    }


def test_truth_tells_a_change_of_load_from_a_change_of_profiler(compare):
    plain = compare(loaded(1000), loaded(2000))
    assert plain.returncode == 1
    assert "(ticks +99.6%); --truth KEY" in plain.stdout
    assert compare(loaded(1000), loaded(2000), "--truth", "ticks").returncode == 0
    assert compare(loaded(1000), loaded(2000, seen=0.5), "--truth", "ticks").returncode == 1
    mistyped = compare(loaded(1000), loaded(2000), "--truth", "tick")
    assert mistyped.returncode == 2
    assert "base-0" in mistyped.stderr


@pytest.mark.parametrize("flags", [("--frame-names", "bare"), ("--two-profilers",)])
def test_bare_names_make_two_spellings_one_function(compare, flags):
    sides = loaded(1000, frame="Object#a"), loaded(1000, frame="a(long)")
    assert compare(*sides).returncode == 1
    assert compare(*sides, *flags).returncode == 0


def test_a_label_can_be_left_out_but_not_by_a_wrong_name(compare):
    sides = [lambda _, name=name: {"profile.txt": pprof_traces(name)} for name in ("one", "two")]
    assert compare(*sides).returncode == 1
    assert compare(*sides, "--ignore-label", "worker").returncode == 0
    assert 'no run has a label "workr"' in compare(*sides, "--ignore-label", "workr").stderr
