"""Files of Python's own profilers, held against its pstats module."""

import cProfile
import marshal
import profile
import pstats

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
