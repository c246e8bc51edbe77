"""compare across loads, labels and profilers. statistics_test.py has the test itself."""

import json
import re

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
    assert "(ticks +99.6%); give --truth KEY" in plain.stdout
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


def test_equal_totals_of_unequal_loads_are_no_pass(compare):
    result = compare(loaded(1000), loaded(2000, seen=0.502))
    assert result.returncode == 2
    assert "the totals did not change with it" in result.stdout


def cpuprofile(url="/app/work.js", line=10, end=3000):
    nodes = [
        {"id": 1, "callFrame": {"functionName": "(root)"}, "children": [2]},
        {"id": 2, "callFrame": {"functionName": "work", "url": url, "lineNumber": line}},
    ]
    times = {"startTime": 0, "endTime": end, "timeDeltas": [0, 1000, 1000]}
    return {"a.cpuprofile": json.dumps({"nodes": nodes, "samples": [2, 2, 2]} | times)}


@pytest.mark.parametrize(
    ("change", "finding", "flag"),
    [
        ({"url": "/app/other.js"}, "file work in", "--ignore-files"),
        ({"url": "/lib/work.js"}, "file work in /", "--ignore-files"),
        ({"url": ""}, "file work in", "--ignore-files"),
        ({"line": 11}, "line work at line 1", "--ignore-lines"),
        ({"line": -1}, "line work at line 11", "--ignore-lines"),
    ],
)
def test_wrong_or_lost_files_and_lines_differ(compare, change, finding, flag):
    sides = lambda _: cpuprofile(), lambda _: cpuprofile(**change)
    result = compare(*sides)
    assert result.returncode == 1
    assert re.search(f"DIFFERS .* {finding}", result.stdout)
    assert compare(*sides, flag).returncode == 0


def test_a_folder_that_is_new_in_each_run_is_no_difference_and_hides_no_wrong_file(compare):
    def in_folders(side, name):
        return lambda number: cpuprofile(url=f"/tmp/{side}{number}/{name}")

    assert compare(in_folders("b", "work.js"), in_folders("h", "work.js")).returncode == 0
    assert compare(in_folders("b", "work.js"), in_folders("h", "other.js")).returncode == 1


def test_equal_counts_over_unequal_times_differ(compare):
    sides = lambda _: cpuprofile(), lambda _: cpuprofile(end=6000)
    assert "DIFFERS samples duration" in compare(*sides, "--type", "samples").stdout


def test_a_rate_needs_a_duration(compare):
    result = compare(loaded(1000), loaded(1000), "--per-second")
    assert result.returncode == 2
    assert "samples has no duration" in result.stdout


@pytest.mark.parametrize("lost", ["the label", "the type"])
def test_another_name_does_not_excuse_what_head_has_lost(compare, lost):
    def side(name, files):
        run = {"ending": "exited", "exit_code": 0, "profiler": {"name": name}}
        return lambda _: files | {"run.json": json.dumps(run)}

    full = {"profile.txt": pprof_traces("one"), "cpu.folded": "main;b 5\n"}
    less = {"profile.txt": pprof_traces("one").replace("    worker:  one\n", "")}
    less = full | less if lost == "the label" else {"profile.txt": full["profile.txt"]}
    sides = side("mine", full), side("mine-next", less)
    assert compare(*sides).returncode == 1
    asked = compare(*sides, "--two-profilers")
    assert asked.returncode == 0
    assert f"only one side has it: {lost}" in asked.stdout


def test_a_lost_label_is_found_however_few_samples_had_it(compare):
    def side(rare):
        heavy = pprof_traces("one").replace("10ms", "100s")
        return lambda _: {"profile.txt": heavy + f"{rare}      10ms   b\n{'-' * 11}+{'-' * 55}\n"}

    result = compare(side("      task:  gc\n"), side(""))
    assert "DIFFERS cpu-time presence of the label task" in result.stdout


@pytest.mark.parametrize(("lapses", "code"), [(0, 0), (1, 0), (2, 2), (3, 2), (4, 1), (5, 1)])
def test_a_function_that_only_some_runs_lose(compare, lapses, code):
    def side(lost):
        def files(number):
            a = 0 if number < lost else 330 + 3 * number
            return {"cpu.folded": f"main;a {a}\nmain;b {1000 - a}\n"}

        return files

    assert compare(side(0), side(lapses)).returncode == code


def test_runs_that_could_show_nothing_are_no_pass(compare):
    def wild(number):
        return {"cpu.folded": f"main;a {100 + 200 * number}\nmain;b {900 - 200 * number}\n"}

    result = compare(wild, wild)
    assert result.returncode == 2
    assert "the runs vary so much" in result.stdout
