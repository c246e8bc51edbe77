"""Changes to a real trace, of a program that spins and allocates 10 MB in a() and 20 MB in b()."""

import gzip
import json
from pathlib import Path

import pytest

TRACE = gzip.decompress(
    (Path(__file__).parents[3] / "testing/real/dotnet.nettrace.gz").read_bytes()
)


@pytest.fixture
def dump(stackproof, tmp_path):
    def run(content, *flags):
        (tmp_path / "trace").write_bytes(content)
        return stackproof("dump", *flags, tmp_path / "trace")

    return run


def test_allocations_are_those_of_the_program(dump):
    lines = dump(TRACE, "--folded", "--type", "alloc_space").stdout.splitlines()
    found = {stack: int(amount) for stack, amount in (line.rsplit(" ", 1) for line in lines)}
    # An array of 1000 bytes takes 1024.
    assert found["Cpu.Main;Cpu.a"] == pytest.approx(10_240_000, rel=0.02)
    assert found["Cpu.Main;Cpu.b"] == pytest.approx(20_480_000, rel=0.02)


def test_events_that_the_runtime_dropped_are_a_warning(dump):
    assert json.loads(dump(TRACE, "--json").stdout)["losses"] == []
    # The last block ends with how many events a thread has tried to write.
    tried = int.from_bytes(TRACE[-6:-2], "little")
    changed = TRACE[:-6] + (tried + 5).to_bytes(4, "little") + TRACE[-2:]
    (loss,) = json.loads(dump(changed, "--json").stdout)["losses"]
    assert (loss["name"], loss["count"]) == ("lost_samples", 5)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (TRACE[:-1], "is cut short"),
        (TRACE * 2, "more data follows"),
        (b"Nettrace" + bytes(4) + TRACE[12:], "only versions 4 and 5"),
    ],
    ids=["cut", "doubled", "later"],
)
def test_damage_is_refused(dump, content, complaint):
    result = dump(content)
    assert result.returncode == 2
    assert complaint in result.stderr
