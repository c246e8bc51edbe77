"""Made-up traces, and a real one of a program that allocates 10 MB in a() and 20 MB in b()."""

import gzip
import json
import struct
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
        (TRACE[:200], "is cut short"),
        (TRACE * 2, "more data follows"),
        (b"Nettrace" + bytes(4) + TRACE[12:], "only versions 4 and 5"),
    ],
    ids=["cut", "doubled", "later"],
)
def test_damage_is_refused(dump, content, complaint):
    result = dump(content)
    assert result.returncode == 2
    assert complaint in result.stderr


@pytest.mark.parametrize("size", [-1, -2, -30, len(TRACE) // 2])
def test_the_whole_blocks_of_a_process_that_died_are_read(dump, size):
    summary = json.loads(dump(TRACE[:size], "--json").stdout)
    assert "cut_short" in {loss["name"] for loss in summary["losses"]}
    assert 0 < summary["types"][0]["total"] <= 160


SAMPLE = ("Microsoft-DotNETCore-SampleProfiler", 0)
TICK = ("Microsoft-Windows-DotNETRuntime", 10)
SAMPLED = ("Microsoft-Windows-DotNETRuntime", 303)
RUNDOWN = ("Microsoft-Windows-DotNETRuntimeRundown", 146)
PROCESS_INFO = ("Microsoft-DotNETCore-EventPipe", 1)
KINDS = [SAMPLE, TICK, SAMPLED, RUNDOWN, PROCESS_INFO]


def text(value):
    return f"{value}\0".encode("utf-16le")


def trace(events):
    """Each event has a kind, a thread, a time in microseconds and a payload.

    A thread's stack is one frame, whose address is the thread's id.
    """
    out = bytearray(b"Nettrace\x14\0\0\0!FastSerialization.1")

    def add(name, body):
        out.extend(b"\5\5\1" + struct.pack("<3I", 2, 2, len(name)) + name + b"\6")
        if name != b"Trace":
            out.extend(struct.pack("<I", len(body)) + bytes(-len(out) % 4))
        out.extend(body + b"\6")

    def block(rows):
        body = struct.pack("<2H16x", 20, 0)
        for kind, thread, time, payload in rows:
            body += struct.pack("<4xI4xQ12xIQ32xI", kind, thread, thread, time, len(payload))
            body += payload + bytes(-len(payload) % 4)
        return body

    add(b"Trace", struct.pack("<8H2Q4I", 2024, 1, 1, 1, 0, 0, 0, 0, 0, 10**6, 8, 1, 2, 10**6))
    types = [
        struct.pack("<I", i) + text(provider) + struct.pack("<I10xI", event, 2)
        for i, (provider, event) in enumerate(KINDS, 1)
    ]
    add(b"MetadataBlock", block((0, 0, 0, payload) for payload in types))
    add(b"StackBlock", struct.pack("<2I" + "IQ" * 3, 1, 3, 8, 1, 8, 2, 8, 3))
    add(b"EventBlock", block((KINDS.index(kind) + 1, *rest) for kind, *rest in events))
    return bytes(out + b"\1")


def rounds(threads, length=1200):
    """`threads` has those of each round, in the sampler's order."""
    return [
        (SAMPLE, thread, i * length + place, struct.pack("<I", 2))
        for i, visited in enumerate(threads)
        for place, thread in enumerate(visited)
    ]


def totals(dump, events, name):
    lines = dump(trace(events), "--folded", "--type", name).stdout.splitlines()
    return {int(line.split()[0], 16): int(line.split()[1]) for line in lines}


@pytest.mark.parametrize(
    ("threads", "lengths"),
    [
        ([[1, 2]] * 2 + [[1]] * 50 + [[1, 2]] + [[1]] * 2, {1: 54, 2: 3}),
        ([[2, 1]] * 2 + [[1]] * 50 + [[2, 1]] + [[1]] * 2, {1: 54, 2: 3}),
        ([[1, 2], [1]] * 10, {1: 19, 2: 10}),
        ([[1]] * 5 + [[]] * 50 + [[2]] * 5 + [[]] * 50 + [[1]] * 5, {1: 9, 2: 5}),
        ([[1, 2]] * 3 + [[]] * 50 + [[1, 2]] * 3, {1: 55, 2: 55}),
    ],
    ids=["last", "first", "every other", "in turns", "the sampler stalls"],
)
def test_a_thread_has_no_time_in_the_rounds_that_skip_it(dump, threads, lengths):
    expected = {thread: count * 1_200_000 for thread, count in lengths.items()}
    assert totals(dump, rounds(threads), "wall") == pytest.approx(expected, abs=5000)


def test_the_duration_ends_with_the_session_and_before_the_rundown(dump):
    samples = rounds([[1]] * 101, 1000)
    rundown = [(RUNDOWN, 1, time, b"") for time in (900_000, 2_000_000)]
    assert "duration=0.10s" in dump(trace(samples + rundown)).stdout
    stopped_early = [*samples, (PROCESS_INFO, 1, 800_000, b""), *rundown]
    assert "duration=0.80s" in dump(trace(stopped_early)).stdout


def test_a_sampled_allocation_stands_for_those_that_were_not(dump):
    sampled = [
        (SAMPLED, thread, 0, bytes(14) + text("Byte[]") + struct.pack("<8xQ8x", size))
        for thread, size in ((1, 24), (2, 102_400), (3, 10**8))
    ]
    tick = (TICK, 1, 0, struct.pack("<10xQ8x", 100_000) + text("Byte[]"))
    # A size, divided by 1 - (1 - 1/102400) ** size.
    expected = pytest.approx({1: 102_411.5, 2: 161_994, 3: 10**8}, abs=1)
    assert totals(dump, sampled, "alloc_space") == expected
    assert totals(dump, [*sampled, tick], "alloc_space") == expected
    assert totals(dump, [*sampled, tick], "tick-space") == {1: 100_000}
