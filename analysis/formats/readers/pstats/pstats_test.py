"""Files of Python's own profilers, held against its pstats module."""

import cProfile
import json
import marshal
import profile
import pstats
import struct
import subprocess
import sys

import pytest


def leaf(turns):
    for _ in range(turns):
        pass


def work():
    leaf(100_000)
    sum(range(1000))


def own_times(stackproof, file):
    result = stackproof("dump", "--folded", file)
    assert result.returncode == 0, result.stderr
    assert "does not say whether its time is CPU or wall time" in result.stderr
    return {line.rsplit(" ", 1)[0]: int(line.split()[-1]) for line in result.stdout.splitlines()}


@pytest.mark.parametrize("module", [cProfile, profile])
def test_each_function_has_the_time_that_pstats_gives_it(stackproof, tmp_path, module):
    profiler = module.Profile()
    profiler.runcall(work)
    profiler.dump_stats(tmp_path / "p")
    stacks = own_times(stackproof, tmp_path / "p")
    assert any(stack.endswith("work;leaf") for stack in stacks)
    for (_, _, name), figures in pstats.Stats(str(tmp_path / "p")).stats.items():
        found = sum(nanos for stack, nanos in stacks.items() if stack.split(";")[-1] == name)
        assert found == pytest.approx(figures[2] * 1e9, abs=1)


@pytest.mark.parametrize("version", [2, 3, 4])
def test_a_shared_callee_is_split_by_what_its_calls_took(stackproof, tmp_path, version):
    a, b, spin = (("x.py", line, name) for line, name in enumerate(("a", "b", "spin"), 1))
    callers = {a: (1, 1, 1.0, 1.0), b: (2**40, 2**40, 2.0, 2.0)}
    stats = {a: (1, 1, 0.0, 1.0, {}), b: (1, 1, 0.0, 2.0, {}), spin: (9, 9, 3.0, 3.0, callers)}
    whole = marshal.dumps(stats, version)
    (tmp_path / "p").write_bytes(whole)
    assert own_times(stackproof, tmp_path / "p") == {"a;spin": 10**9, "b;spin": 2 * 10**9}
    for damaged, complaint in ((whole[:-9], "is cut short"), (whole * 2, "more data follows")):
        (tmp_path / "p").write_bytes(damaged)
        assert complaint in stackproof("dump", tmp_path / "p").stderr


PROGRAM = """
def work(x=(None, True, ..., 2j, 1.5, 10**40, b"")):
    return [lambda: x[1:2] for _ in range(9) if x[0] in {1, 2}]
work()
"""


def test_profile_run_as_a_module_names_the_programs_code(stackproof, tmp_path):
    (tmp_path / "app.py").write_text(PROGRAM)
    subprocess.run([sys.executable, "-m", "profile", "-o", "p", "app.py"], cwd=tmp_path, check=True)
    assert "profiler;<code object <module>>;exec;<module>;work" in own_times(
        stackproof, tmp_path / "p"
    )


@pytest.mark.parametrize("integers", [4, 5, 6], ids=["2.7", "3.7", "3.10"])
def test_the_code_of_an_older_python_is_read(stackproof, tmp_path, integers):
    def packed(*values):
        return b"".join(marshal.dumps(value, 2) for value in values)

    code = b"c" + struct.pack(f"<{integers}I", *[0] * (integers - 2), 2, 64)
    code += packed(b"d\0S\0", (None,), (), (), (), (), "app.py", "old") + bytes(4) + packed(b"")
    file = packed({("profile", 0, "CODE"): (1, 1, 2.0, 2.0, {})})
    (tmp_path / "p").write_bytes(file.replace(packed("CODE"), code))
    assert own_times(stackproof, tmp_path / "p") == {"<code object old>": 2 * 10**9}


def summary_of_counts(stackproof, file, mark):
    a, b, spin = (("x.py", line, name) for line, name in enumerate(("a", "b", "spin"), 1))
    stats = {a: (0, 100, 0.0, 0.1, {}), b: (0, 200, 0.0, 0.2, {})}
    stats[spin] = (300, 300, 0.3, 0.3, {a: 100, b: 200})
    file.write_bytes(marshal.dumps(stats | mark))
    return json.loads(stackproof("dump", "--json", file).stdout)


def test_the_counts_of_the_sampler_are_samples(stackproof, tmp_path):
    summary = summary_of_counts(stackproof, tmp_path / "p", {("__sampled__",): True})
    assert {one["name"]: one["total"] for one in summary["types"]} == {
        "wall": 3 * 10**8,
        "samples": 300,
    }
    assert [loss["name"] for loss in summary["losses"]] == ["no_time"]
    assert own_times(stackproof, tmp_path / "p") == {"a;spin": 10**8, "b;spin": 2 * 10**8}


def test_a_split_by_counts_of_calls_is_only_an_estimate(stackproof, tmp_path):
    losses = summary_of_counts(stackproof, tmp_path / "p", {})["losses"]
    assert ("estimated", 2) in {(loss["name"], loss["count"]) for loss in losses}
