"""convert, capture and dump make no doubtful profile look clean, and count nothing twice."""

import json
import shutil

import pytest

RULE = "-" * 11 + "+" + "-" * 55
# a and b both call shared, which calls x and y. Nothing says which caller led to which callee.
CALL_GRAPH = """# callgrind format
events: Ir
fn=a
1 7
cfn=shared
calls=1 1
1 100
fn=b
cfn=shared
calls=1 1
1 100
fn=shared
cfn=x
calls=1 1
1 100
cfn=y
calls=1 1
1 100
fn=x
1 100
fn=y
1 100
totals: 207
"""


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields):
    """Protobuf, from pairs of a field's number and its value."""
    return b"".join(
        varint(key << 3) + varint(value)
        if isinstance(value, int)
        else varint(key << 3 | 2) + varint(len(value)) + value
        for key, value in fields
    )


def pprof(value, kind="cpu", unit="nanoseconds", start=0, seconds=0, label=(), symbols=True):
    """One sample in main;a."""
    strings = ("", kind, unit, "main", "a")
    lines = [[(4, message((1, i)))] if symbols else [] for i in (1, 2)]
    return message(
        (1, message((1, 1), (2, 2))),
        (2, message((1, 2), (1, 1), (2, value), *([(3, message(*label))] if label else []))),
        *((4, message((1, i), (3, 16 * i), *lines[i - 1])) for i in (1, 2)),
        *((5, message((1, i), (2, i + 2))) for i in (1, 2)),
        *((6, text.encode()) for text in strings),
        (9, (1_700_000_000 + start) * 10**9 + 123),
        (10, seconds * 10**9),
    )


def heap(value, start):
    return pprof(value, "inuse_space", "bytes", start)


def stackprof(missed):
    frames = {"1": {"name": "a", "samples": 9, "total_samples": 9}}
    head = {"version": 1.2, "mode": "cpu", "interval": 1000, "samples": 9}
    return json.dumps(
        head | {"missed_samples": missed, "frames": frames, "raw": [1, 1, 9]}
    ).encode()


def cpuprofile(samples):
    nodes = [
        {"id": 1, "callFrame": {"functionName": "(root)"}, "children": [2]},
        {"id": 2, "callFrame": {"functionName": "a"}},
    ]
    times = {"startTime": 0, "endTime": 1000 * samples, "timeDeltas": [0] + [1000] * (samples - 1)}
    return json.dumps({"nodes": nodes, "samples": [2] * samples} | times).encode()


@pytest.fixture
def run(stackproof, tmp_path):
    def call(*words, **files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        return stackproof(*words, cwd=tmp_path)

    return call


def summary(run, path):
    result = run("dump", "--json", path)
    assert result.returncode == 0, result.stderr
    dump = json.loads(result.stdout)
    return [one["total"] for one in dump["types"]], [loss["name"] for loss in dump["losses"]]


CUT_SHORT = f"Type: cpu\nDuration: 1s, Total samples = 9s\n{RULE}\n  5s   a\n{RULE}\n"
DAMAGED = {
    "cut_short": CUT_SHORT.encode(),
    "lost_samples": stackprof(missed=500),
    "label_value": pprof(5, label=[(1, 3), (2, 4), (3, 7)]),
}
WRITING = [
    ("convert", "--to", "pprof", "in", "-o", "out"),
    ("capture", "in", "-o", "out"),
    ("dump", "--folded", "in"),
]


@pytest.mark.parametrize("loss", DAMAGED)
@pytest.mark.parametrize("command", WRITING, ids=lambda words: words[0])
def test_damage_stops_a_clean_output_unless_it_is_allowed_by_name(run, tmp_path, command, loss):
    result = run(*command, **{"in": DAMAGED[loss]})
    assert (result.returncode, result.stdout) == (2, "")
    assert f"--allow {loss}" in result.stderr
    assert not (tmp_path / "out").exists()
    assert run(*command, "--allow", "unread").returncode == 2
    allowed = run(*command, "--allow", f"unread,{loss}")
    assert allowed.returncode == 0
    assert allowed.stderr
    assert allowed.stdout or (tmp_path / "out").exists()


def test_other_dumps_name_the_loss(run, program, tmp_path):
    plain = run("dump", "in", **{"in": DAMAGED["cut_short"]})
    for result in (plain, program("prof-dump")(tmp_path / "in")):
        assert result.returncode == 0
        assert "[cut_short]" in result.stdout
    assert summary(run, "in")[1] == ["cut_short"]


def test_no_capture_is_left_beside_a_damaged_profile(program, tmp_path):
    (tmp_path / "profile.1").write_bytes(DAMAGED["cut_short"])
    block = {"profile-type": "cpu", "stack-content": [{"regular_expression": "a", "percent": 100}]}
    (tmp_path / "e").write_text(json.dumps({"stacks": [block]}))
    result = program("prof-analyze")("-expectedJson", tmp_path / "e", "-pprofPath", tmp_path)
    assert "no capture: profile.1" in result.stdout + result.stderr
    assert not list(tmp_path.glob("*.json"))


def test_an_empty_profile_has_no_capture(run):
    result = run("capture", "in", **{"in": pprof(0)})
    assert (result.returncode, result.stdout) == (2, "")


def test_a_file_that_was_appended_to_itself_counts_once(run, program, tmp_path):
    run("convert", "--to", "otlp", "in", "-o", "one", **{"in": pprof(50, seconds=1)})
    (tmp_path / "in").write_bytes((tmp_path / "one").read_bytes() * 2)
    assert summary(run, "in") == ([50], ["repeated_samples"])
    assert "total-value=50 " in program("prof-dump")(tmp_path / "in").stdout
    assert [run(*command).returncode for command in WRITING] == [2, 2, 2]


@pytest.mark.parametrize("target", ["copy", "pprof", "otlp", "speedscope", "firefox", "folded"])
def test_a_profile_and_its_copy_count_once(run, tmp_path, target):
    (tmp_path / "profile.a").write_bytes(pprof(5_000_000, seconds=1))
    if target == "copy":
        shutil.copy(tmp_path / "profile.a", tmp_path / "profile.b")
    else:
        assert run("convert", "--to", target, "profile.a", "-o", "profile.b").returncode == 0
    totals, losses = summary(run, ".")
    assert "repeated_samples" in losses
    assert totals.count(5_000_000) == 1
    assert run("dump", "--folded", ".").returncode == 2


@pytest.mark.parametrize(
    ("files", "total"),
    [
        ({"7.1": heap(30, 1), "7.2": heap(20, 2), "8.1": heap(5, 1)}, 25),
        ({"7.1": pprof(30, seconds=1), "7.2": pprof(70, seconds=2)}, 70),
        ({"7.1": pprof(30, seconds=1), "7.2": pprof(70, start=1, seconds=1)}, 100),
    ],
    ids=["live memory", "counted from the start", "consecutive"],
)
def test_only_profiles_that_follow_each_other_add_up(run, files, total):
    named = {f"profile.{name}.pprof": data for name, data in files.items()}
    assert run("dump", "--folded", ".", **named).stdout == f"main;a {total}\n"


def test_snapshots_of_unknown_processes_are_not_added_up(run):
    result = run("dump", "--folded", ".", **{"profile.a": heap(30, 1), "profile.b": heap(20, 2)})
    assert (result.returncode, result.stdout) == (2, "")
    totals, losses = summary(run, ".")
    assert totals == [20]
    assert "mixed_snapshots" in losses
    other = run("dump", "--folded", "--type", "cpu", ".", **{"profile.c": pprof(9, seconds=1)})
    assert other.stdout == "main;a 9\n"


def test_snapshots_within_a_file_are_not_added_up(run, tmp_path):
    snapshots = [
        {
            "sampleType": {"typeStrindex": 1, "unitStrindex": 2},
            "timeUnixNano": str((1_700_000_000 + second) * 10**9),
            "samples": [{"stackIndex": 1, "values": [value]}],
        }
        for second, value in enumerate((30, 20))
    ]
    dictionary = {name + "Table": [{}] for name in ("mapping", "link", "attribute")} | {
        "stringTable": ["", "inuse_space", "bytes", "a"],
        "functionTable": [{}, {"nameStrindex": 3}],
        "locationTable": [{}, {"lines": [{"functionIndex": 1}]}],
        "stackTable": [{}, {"locationIndices": [1]}],
    }
    resources = [{"scopeProfiles": [{"profiles": snapshots}]}]
    (tmp_path / "in").write_text(
        json.dumps({"resourceProfiles": resources, "dictionary": dictionary})
    )
    assert run(*WRITING[0]).returncode == 0
    assert summary(run, "out")[0] == [20]
    (block,) = json.loads(run("capture", "in").stdout)["stacks"]
    assert (block["merge_files"], block["stack-content"][0]["value"]) == (True, 20)


def test_compare_takes_the_last_snapshot_of_each_run(stackproof, tmp_path):
    runs = {side: [tmp_path / f"{side}{i}" for i in range(4)] for side in "bh"}
    for side, values in (("b", [100]), ("h", [50, 50])):
        for folder in runs[side]:
            folder.mkdir()
            for i, value in enumerate(values):
                (folder / f"profile.7.{i}.pprof").write_bytes(heap(value, i))
    result = stackproof("compare", "--base", *runs["b"], "--head", *runs["h"])
    assert "100 bytes -> 50 bytes" in result.stdout


@pytest.mark.parametrize(
    "target", ["pprof", "otlp", "speedscope", "firefox", "folded", "callgrind"]
)
def test_an_estimated_stack_stays_one(run, target):
    flame = run("dump", "--folded", "in", **{"in": CALL_GRAPH.encode()}).stdout
    assert {"a 7", "(estimated stack);a;shared;y 50"} <= set(flame.splitlines())
    assert run("convert", "--to", target, "in", "-o", "out").returncode == 0
    totals, losses = summary(run, "out")
    assert (totals[0], losses) == (207, ["estimated"])
    assert run("dump", "--folded", "out").stdout == flame
    assert "stack: a;shared;y\n" in run("dump", "out").stdout


def test_a_capture_of_a_call_graph_has_only_its_self_costs(run):
    assert run("capture", "in", "-o", "e.json", **{"in": CALL_GRAPH.encode()}).returncode == 0
    (block,) = json.loads(run("capture", "in").stdout)["stacks"]
    costs = {entry["regular_expression"]: entry["value"] for entry in block["stack-content"]}
    assert costs == {"(^|;)a$": 7, "(^|;)x$": 100, "(^|;)y$": 100}
    assert run("analyze", "--expected", "e.json", "--profiles", "in").returncode == 0


@pytest.mark.parametrize("target", ["pprof", "otlp", "speedscope", "firefox"])
@pytest.mark.parametrize(("samples", "is_marked"), [(3, True), (100, False)])
def test_a_time_from_few_gaps_stays_one(run, target, samples, is_marked):
    result = run("convert", "--to", target, "in", "-o", "out", **{"in": cpuprofile(samples)})
    assert result.returncode == 0, result.stderr
    types = json.loads(run("dump", "--json", "out").stdout)["types"]
    assert any(one["derived"] == "gaps" for one in types) == is_marked
    assert run("dump", "--folded", "out").stdout.startswith("a ")


def test_a_profile_without_symbols_does_not_lose_its_frames(run):
    bare = {"in": pprof(5, symbols=False)}
    assert run("dump", "--folded", "in", **bare).stdout == "0x10;0x20 5\n"
    assert run("convert", "--to", "speedscope", "in", "-o", "out").returncode == 0
    assert run("dump", "--folded", "out").stdout == "0x10;0x20 5\n"
