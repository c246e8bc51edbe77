"""Tools that we did not write read our output, and we read theirs.

They need `go`, `callgrind_annotate` and opentelemetry-proto. A missing one is a failure.
"""

import json
import re
import subprocess

import pytest
from opentelemetry.proto.profiles.v1development import profiles_pb2

# `hot` does three times the work of `cold`, and keeps three times the memory. The rounds are short,
# so that a change in the machine's speed hits both alike.
GO_PROGRAM = """
package main

import (
    "context"
    "os"
    "runtime"
    "runtime/pprof"
    "syscall"
    "time"
)

var sink uint64
var kept = make([][]byte, 0, 64)

//go:noinline
func spin(n int) {
    x := sink
    for i := 0; i < n; i++ {
        x = x*6364136223846793005 + 1
    }
    sink = x
}

//go:noinline
func hot() { spin(300_000) }

//go:noinline
func cold() { spin(100_000) }

//go:noinline
func keepMuch() { kept = append(kept, make([]byte, 3<<20)) }

//go:noinline
func keepLittle() { kept = append(kept, make([]byte, 1<<20)) }

func check(err error) {
    if err != nil {
        panic(err)
    }
}

func create(name string) *os.File {
    file, err := os.Create(name)
    check(err)
    return file
}

func cpuTime() time.Duration {
    var usage syscall.Rusage
    check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
    return time.Duration(usage.Utime.Nano())
}

func main() {
    runtime.MemProfileRate = 1 // Every allocation, so that the bytes are exact.
    for i := 0; i < 8; i++ {
        keepMuch()
        keepLittle()
    }
    runtime.GC()
    check(pprof.WriteHeapProfile(create("heap.pprof")))

    check(pprof.StartCPUProfile(create("cpu.pprof")))
    pprof.Do(context.Background(), pprof.Labels("phase", "spin"), func(context.Context) {
        for cpuTime() < 3*time.Second {
            hot()
            cold()
        }
    })
    pprof.StopCPUProfile()
}
"""

START_NS = 1_700_000_000 * 10**9

# Two threads, whose samples last until the next: 30 ms in `work` and 10 ms in `rest`.
# The chunk has only six samples, so its stacks get this root frame when it is converted.
MARK = "(time from few gaps)"
SENTRY_CHUNK = {
    "version": "2",
    "chunk_id": "a" * 32,
    "profiler_id": "b" * 32,
    "profile": {
        "frames": [
            {"function": name, "filename": "app.py"} for name in ("main", "work", "(7) rest")
        ],
        "stacks": [[1, 0], [2, 0]],
        "thread_metadata": {"1": {"name": "worker"}, "2": {"name": "idler"}},
        "samples": [
            {"stack_id": stack, "thread_id": thread, "timestamp": 1_700_000_000 + ms / 1000}
            for stack, thread, times in ((0, "1", (0, 10, 20, 30)), (1, "2", (0, 10)))
            for ms in times
        ],
    },
}


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    return result


def pprof(*arguments):
    return run("go", "tool", "pprof", "-nodefraction=0", "-edgefraction=0", *arguments)


@pytest.fixture(scope="module")
def go_profiles(tmp_path_factory):
    folder = tmp_path_factory.mktemp("go")
    (folder / "main.go").write_text(GO_PROGRAM)
    run("go", "build", "-o", "workload", "main.go", cwd=folder)
    run("./workload", cwd=folder)
    return folder


@pytest.fixture
def convert(stackproof, tmp_path):
    """Converts a file, by default the Sentry chunk, and returns the output's path."""
    chunk = tmp_path / "chunk.json"
    # With all that Relay asks for, since `convert` refuses an invalid file.
    metadata = {
        "platform": "python",
        "release": "1",
        "client_sdk": {"name": "test", "version": "1"},
    }
    chunk.write_text(json.dumps(metadata | SENTRY_CHUNK))

    def to(target, source=chunk):
        output = tmp_path / f"converted.{target}"
        result = stackproof("convert", "--to", target, source, "-o", output)
        assert result.returncode == 0, result.stderr
        return output

    return to


def top(path, *flags):
    """Each function's flat and cumulative figure, as `pprof -top` prints them."""
    text = pprof("-top", *flags, path).stdout
    rows = re.findall(r"^ *(\S+) +\S+% +\S+% +(\S+) +\S+% +(.+?)(?: \(inline\))?$", text, re.M)
    return {name: (flat, cumulative) for flat, cumulative, name in rows if flat != "flat"}


def test_go_pprof_reads_our_pprof(convert):
    path = convert("pprof")
    wall = ("-sample_index=wall", "-unit=ms")
    assert top(path, *wall) == {
        MARK: ("0", "40ms"),
        "main": ("0", "40ms"),
        "work": ("30ms", "30ms"),
        "(7) rest": ("10ms", "10ms"),
    }
    assert top(path, *wall, "-tagfocus=thread name=worker")["main"] == ("0", "30ms")
    assert "Duration: 30ms" in pprof("-top", path).stdout


@pytest.mark.parametrize("name", ["cpu.pprof", "heap.pprof"])
def test_go_pprof_sees_no_change_in_a_go_profile_that_we_rewrote(convert, go_profiles, name):
    original = top(go_profiles / name)
    assert "main.main" in original
    assert top(convert("pprof", go_profiles / name)) == original


def test_opentelemetry_proto_reads_our_otlp(convert):
    raw = convert("otlp").read_bytes()
    data = profiles_pb2.ProfilesData.FromString(raw)
    data.DiscardUnknownFields()
    assert data.ByteSize() == len(raw)

    tables = data.dictionary
    strings = tables.string_table

    def describe(sample):
        locations = tables.stack_table[sample.stack_index].location_indices
        lines = [line for index in locations for line in tables.location_table[index].lines]
        names = [strings[tables.function_table[n.function_index].name_strindex] for n in lines]
        attributes = {
            strings[a.key_strindex]: a.value.string_value or a.value.int_value
            for a in (tables.attribute_table[index] for index in sample.attribute_indices)
        }
        offsets_ms = [(time - START_NS) / 1e6 for time in sample.timestamps_unix_nano]
        return names, attributes, list(sample.values), offsets_ms

    count, wall = data.resource_profiles[0].scope_profiles[0].profiles
    assert strings[count.sample_type.type_strindex] == "samples"
    assert strings[wall.sample_type.unit_strindex] == "nanoseconds"
    # The last sample is at 30 ms, and the span excludes its end.
    assert (wall.time_unix_nano, wall.duration_nano) == (START_NS, 30_000_001)
    assert [describe(sample) for sample in wall.samples] == [
        (
            ["work", "main", MARK],
            {"thread.id": 1, "thread.name": "worker"},
            [10**7] * 3,
            [0, 10, 20],
        ),
        (["(7) rest", "main", MARK], {"thread.id": 2, "thread.name": "idler"}, [10**7], [0]),
    ]


def test_callgrind_annotate_reads_our_callgrind(convert):
    path = convert("callgrind")

    def costs(*flags):
        result = run("callgrind_annotate", "--auto=no", "--threshold=100", *flags, path)
        assert result.stderr == ""
        text = re.sub(r"\( *[\d.]+%\)", "", result.stdout).replace(",", "")
        rows = re.findall(r"^ *(\d+) +(\d+) +(?:app\.py:)?(\S.*)$", text, re.M)
        return {name: (int(count), int(wall)) for count, wall, name in rows}

    assert costs()["work"] == (4, 30_000_000)
    assert costs()["(7) rest"] == (2, 10_000_000)
    assert costs()["PROGRAM TOTALS"] == (6, 40_000_000)
    assert costs("--inclusive=yes")["main"] == (6, 40_000_000)


def share(function, percent, margin):
    regex = rf"(^|;)main\.{function}(;|$)"
    return {"regular_expression": regex, "percent": percent, "error_margin": margin}


# 300 samples put one standard deviation of a share at 2.5 points.
EXPECTATIONS = {
    "cpu.pprof": ("cpu-time", [share("hot", 75, 13), share("cold", 25, 13)]),
    "heap.pprof": (
        "inuse-space",
        [
            share("keepMuch", 75, 2),
            {"regular_expression": r"main\.keepLittle$", "value": 8 << 20, "error_margin": 2},
        ],
    ),
}


@pytest.mark.parametrize("export", ["proto", "traces", "callgrind"])
@pytest.mark.parametrize("name", EXPECTATIONS)
def test_one_expectation_serves_each_export_of_go_pprof(
    stackproof, go_profiles, tmp_path, name, export
):
    profiles = tmp_path / "profiles"
    profiles.mkdir()
    pprof(f"-{export}", f"-output={profiles / f'profile.{export}'}", go_profiles / name)
    profile_type, entries = EXPECTATIONS[name]

    def analyze(content):
        expected = tmp_path / "expected.json"
        block = {"profile-type": profile_type, "stack-content": content}
        expected.write_text(json.dumps({"stacks": [block]}))
        return stackproof("analyze", "--expected", expected, "--profiles", profiles)

    result = analyze(entries)
    assert result.returncode == 0, result.stdout + result.stderr
    assert analyze([{**entries[0], "percent": 25}]).returncode == 1


def test_validate_finds_nothing_in_what_go_writes(stackproof, go_profiles):
    result = stackproof("validate", go_profiles / "cpu.pprof", go_profiles / "heap.pprof")
    assert result.stdout == "2 files: 0 errors, 0 warnings\n"
