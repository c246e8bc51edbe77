"""Made-up samples in every format that stackproof reads, for benchmarks and as seeds for fuzzing.

Formats that stackproof can write come from `stackproof convert`; the others are written here.
"""

import itertools
import json
import marshal
import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

START_NS = 1_700_000_000 * 10**9
PERIOD_NS = 10_000_000


@dataclass
class Samples:
    names: list[str]
    stacks: list[list[int]]  # Indexes into `names`, root first.
    rows: list[tuple[int, int, int]]  # A stack's index, a thread, and nanoseconds of CPU.
    timed: bool = True
    seconds: int = 60

    def time_ns(self, row: int) -> int:
        return START_NS + row * self.seconds * 10**9 // len(self.rows)

    def addresses(self, stack: int) -> list[int]:
        return [0x1000 + 16 * frame for frame in reversed(self.stacks[stack])]

    def hex_stacks(self) -> list[str]:
        """For each row."""
        texts = [" ".join(map(hex, self.addresses(i))) for i in range(len(self.stacks))]
        return [texts[stack] for stack, _, _ in self.rows]


def varint(*numbers: int) -> bytes:
    out = bytearray()
    for number in numbers:
        while number > 127:
            out.append(number & 127 | 128)
            number >>= 7
        out.append(number)
    return bytes(out)


def message(*fields: tuple[int, int | bytes]) -> bytes:
    return b"".join(
        varint(tag << 3, value)
        if isinstance(value, int)
        else varint(tag << 3 | 2, len(value)) + value
        for tag, value in fields
    )


def lines(*parts: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for part in parts for line in part).encode()


WORDS = ["", "cpu-time", "wall-time", "nanoseconds", "thread name", "thread id", "end_timestamp_ns"]
THREADS = [f"worker-{i}" for i in range(32)]


def pprof(s: Samples) -> bytes:
    first_name = len(WORDS) + len(THREADS)
    stacks = [message((1, varint(*(frame + 1 for frame in reversed(one))))) for one in s.stacks]
    threads = [
        message((3, message((1, 4), (2, len(WORDS) + i))), (3, message((1, 5), (3, 1000 + i))))
        for i in range(len(THREADS))
    ]
    fields: list[tuple[int, int | bytes]] = [(1, message((1, kind), (2, 3))) for kind in (1, 2)]
    for row, (stack, thread, cpu) in enumerate(s.rows):
        time = message((3, message((1, 6), (3, s.time_ns(row))))) if s.timed else b""
        fields.append(
            (2, stacks[stack] + message((2, varint(cpu, PERIOD_NS))) + threads[thread] + time)
        )
    for i in range(len(s.names)):
        fields.append((4, message((1, i + 1), (4, message((1, i + 1))))))
        fields.append((5, message((1, i + 1), (2, first_name + i))))
    fields += [(6, text.encode()) for text in (*WORDS, *THREADS, *s.names)]
    return message(*fields, (9, START_NS), (10, s.seconds * 10**9))


def otlp_json(s: Samples) -> bytes:
    def profile(kind: int) -> dict[str, Any]:
        samples = [
            {"stackIndex": stack + 1, "attributeIndices": [2 * thread + 1, 2 * thread + 2]}
            | {"values": [str(cpu if kind == 1 else PERIOD_NS)]}
            for stack, thread, cpu in s.rows
        ]
        span = {"timeUnixNano": str(START_NS), "durationNano": str(s.seconds * 10**9)}
        return {"sampleType": {"typeStrindex": kind, "unitStrindex": 3}, "samples": samples} | span

    attributes: list[dict[str, Any]] = [{}]
    for i, name in enumerate(THREADS):
        attributes.append({"keyStrindex": 4, "value": {"stringValue": name}})
        attributes.append({"keyStrindex": 5, "value": {"intValue": str(1000 + i)}})
    ids = range(len(s.names))
    dictionary = {
        "stringTable": [*WORDS, *s.names],
        "functionTable": [{}, *({"nameStrindex": len(WORDS) + i} for i in ids)],
        "locationTable": [{}, *({"lines": [{"functionIndex": i + 1}]} for i in ids)],
        "stackTable": [{}, *({"locationIndices": [f + 1 for f in one[::-1]]} for one in s.stacks)],
        "attributeTable": attributes,
        "mappingTable": [{}],
        "linkTable": [{}],
    }
    resources = [{"scopeProfiles": [{"profiles": [profile(1), profile(2)]}]}]
    return json.dumps({"resourceProfiles": resources, "dictionary": dictionary}).encode()


def call_tree(s: Samples) -> tuple[list[dict[str, Any]], list[int]]:
    """V8's nodes, with their children nested, and each stack's node."""
    nodes: list[dict[str, Any]] = []

    def add(name: str) -> dict[str, Any]:
        frame = {"functionName": name}
        nodes.append({"id": len(nodes), "callFrame": frame, "selfSize": 0, "children": []})
        return nodes[-1]

    root, leaves = add("(root)"), []
    known: dict[tuple[int, int], dict[str, Any]] = {}
    for stack in s.stacks:
        node = root
        for frame in stack:
            if (node["id"], frame) not in known:
                node["children"].append(known.setdefault((node["id"], frame), add(s.names[frame])))
            node = known[node["id"], frame]
        leaves.append(node["id"])
    return nodes, leaves


def cpuprofile(s: Samples) -> bytes:
    nodes, leaves = call_tree(s)
    flat = [node | {"children": [child["id"] for child in node["children"]]} for node in nodes]
    samples = [leaves[stack] for stack, _, _ in s.rows]
    span = {"startTime": 0, "endTime": 1000 * len(samples), "timeDeltas": [1000] * len(samples)}
    return json.dumps({"nodes": flat, "samples": samples} | span).encode()


def heapprofile(s: Samples) -> bytes:
    nodes, leaves = call_tree(s)
    for stack, _, _ in s.rows:
        nodes[leaves[stack]]["selfSize"] += 64
    return json.dumps({"head": nodes[0]}).encode()


def chrome_trace(s: Samples) -> bytes:
    whole = json.loads(cpuprofile(s))
    event = {"ph": "P", "pid": 1, "tid": 1, "id": "0x1", "ts": 0}
    data = {"timeDeltas": whole.pop("timeDeltas"), "cpuProfile": whole}
    chunk = event | {"name": "ProfileChunk", "args": {"data": data}}
    return json.dumps([event | {"name": "Profile"}, chunk]).encode()


def austin(s: Samples) -> bytes:
    stacks = [";".join(f"a.py:{s.names[frame]}:1" for frame in one) for one in s.stacks]
    rows = (f"P1;T0:{thread};{stacks[stack]} {cpu // 1000},0,8" for stack, thread, cpu in s.rows)
    return lines(["# austin: 3.7.0", "# interval: 100", "# mode: full"], rows, ["# duration: 9"])


def dhat(s: Samples) -> bytes:
    figures = dict.fromkeys(("tb", "tbk", "eb", "ebk", "gb", "gbk"), 8)
    points = [figures | {"fs": s.stacks[stack][::-1]} for stack, _, _ in s.rows]
    frames = [f"{i:#x}: {name} (a.c:{i})" for i, name in enumerate(s.names)]
    header = {"dhatFileVersion": 2, "mode": "heap"}
    return json.dumps(header | {"pps": points, "ftbl": frames}).encode()


def pstats(s: Samples) -> bytes:
    keys = [("a.py", 1, name) for name in s.names]
    callers: list[dict[Any, Any]] = [{} for _ in keys]
    for stack in s.stacks:
        for caller, callee in itertools.pairwise(stack):
            callers[callee][keys[caller]] = (1, 1, 0.5, 1.0)
    return marshal.dumps({key: (1, 1, 1.0, 2.0, callers[i]) for i, key in enumerate(keys)})


def pyroscope(s: Samples) -> bytes:
    label = message((1, b"service_name"), (2, b"app"))
    return message((1, message((1, label), (2, message((1, pprof(s)))))))


def nettrace(s: Samples) -> bytes:
    out = bytearray(b"Nettrace" + struct.pack("<I", 20) + b"!FastSerialization.1")

    def text(value: str) -> bytes:
        return f"{value}\0".encode("utf-16le")

    def add(name: bytes, body: bytes) -> None:
        out.extend(b"\5\5\1" + struct.pack("<3I", 2, 2, len(name)) + name + b"\6")
        if name != b"Trace":
            out.extend(struct.pack("<I", len(body)) + bytes(-len(out) % 4))
        out.extend(body + b"\6")

    def block(events: Iterable[tuple[int, int, int, bytes]]) -> bytes:
        """Each has a type, a thread, a stack and a payload."""
        blobs = (b"\x8d" + varint(*ids, 10**6, len(payload)) + payload for *ids, payload in events)
        return struct.pack("<2H2Q", 20, 1, 0, 0) + b"".join(blobs)

    def kind(number: int, provider: str, event: int) -> tuple[int, int, int, bytes]:
        return 0, 0, 0, struct.pack("<I", number) + text(provider) + struct.pack("<I22x", event)

    add(b"Trace", struct.pack("<8H2Q4I", 2024, 1, 1, 1, 0, 0, 0, 0, 0, 10**9, 8, 1, 2, 10**6))
    sampler, runtime = "Microsoft-DotNETCore-SampleProfiler", "Microsoft-Windows-DotNETRuntime"
    add(b"MetadataBlock", block([kind(1, sampler, 0), kind(2, runtime, 143)]))
    stacks = (s.addresses(i) for i in range(len(s.stacks)))
    packed = b"".join(struct.pack(f"<I{len(one)}Q", 8 * len(one), *one) for one in stacks)
    add(b"StackBlock", struct.pack("<2I", 1, len(s.stacks)) + packed)
    methods = [
        (2, 0, 0, struct.pack("<16xQI8x", 0x1000 + 16 * i, 8) + text("App") + text(name))
        for i, name in enumerate(s.names)
    ]
    samples = [(1, thread, stack + 1, struct.pack("<I", 2)) for stack, thread, _ in s.rows]
    add(b"EventBlock", block(methods + samples))
    return bytes(out + b"\1")


def stackprof(s: Samples) -> bytes:
    raw = [n for stack, _, _ in s.rows for n in (len(s.stacks[stack]), *s.stacks[stack], 1)]
    frames = {i: {"name": name, "samples": 0} for i, name in enumerate(s.names)}
    header = {"version": 1.2, "mode": "wall", "interval": 1000, "samples": len(s.rows)}
    times = {"raw_timestamp_deltas": [1000] * len(s.rows)}
    return json.dumps(header | {"frames": frames, "raw": raw} | times).encode()


def perf_script(s: Samples) -> bytes:
    chains = ["".join(f"\t{f:x} {s.names[f]}+0x1 (/app)\n" for f in one[::-1]) for one in s.stacks]
    return lines(
        f"worker 10/{11 + thread} [001] {5 + row / 100:.6f}: {cpu} cpu-clock:u: \n{chains[stack]}"
        for row, (stack, thread, cpu) in enumerate(s.rows)
    )


def pprof_traces(s: Samples) -> bytes:
    rule = "-" * 11 + "+" + "-" * 55
    chains = [f"\n{' ' * 13}".join(s.names[f] for f in one[::-1]) for one in s.stacks]
    body = (f"    thread:  {t}\n      10ms   {chains[stack]}\n{rule}" for stack, t, _ in s.rows)
    return lines(["Type: cpu", f"Duration: {s.seconds}s, Total samples = 1s (1%)", rule], body)


def gperftools_cpu(s: Samples) -> bytes:
    words = [0, 3, 0, 10_000, 0]
    for stack, _, _ in s.rows:
        words += [1, len(s.stacks[stack]), *s.addresses(stack)]
    symbols = (
        f"0x{0x1000 + 16 * i - back:016x} {n}" for i, n in enumerate(s.names) for back in (0, 1)
    )
    header = lines(["--- symbol", "binary=app"], symbols, ["---", "--- profile"])
    return header + struct.pack(f"<{len(words) + 3}Q", *words, 0, 1, 0)


def heap_text(s: Samples) -> bytes:
    header = f"heap profile: {len(s.rows)}: {64 * len(s.rows)} [0: 0] @ heap_v2/1000"
    return lines([header], (f"1: 64 [1: 64] @ {stack}" for stack in s.hex_stacks()))


def jemalloc(s: Samples) -> bytes:
    body = (f"@ {stack}\n  t*: 1: 64 [0: 0]\n  t0: 1: 64 [0: 0]" for stack in s.hex_stacks())
    return lines(["heap_v2/1000", "  t*: 1: 64 [0: 0]"], body, ["", "MAPPED_LIBRARIES:"])


def go_count(s: Samples) -> bytes:
    note = '# labels: {"k":"v"}\n#\t0x20\tmain.work+0x1f\t/a.go:9\n'
    body = (f"1 @ {stack}\n{note}" for stack in s.hex_stacks())
    return lines([f"goroutine profile: total {len(s.rows)}"], body)


def contention(s: Samples) -> bytes:
    header = ["--- mutex:", "cycles/second=2000000000", "sampling period=10"]
    return lines(header, (f"400 3 @ {stack}" for stack in s.hex_stacks()))


def java_text(s: Samples) -> bytes:
    header = ["--- heapz 1 ---", "format = java", "resolution = bytes"]
    names = (f" {0x1000 + 16 * i:#x} {name} (A.java:1)" for i, name in enumerate(s.names))
    return lines(header, (f" 4096 2 @ {stack}" for stack in s.hex_stacks()), [""], names)


def threadz(s: Samples) -> bytes:
    body = (
        f"--- Thread {i:x} (name: pool/{i}) stack: ---\n  {stack}"
        for i, stack in enumerate(s.hex_stacks())
    )
    return lines(["--- threadz 1 ---", ""], body, ["--- Memory map: ---"])


# Each class's fields and their types: * marks a pool reference, and + a list.
JFR_CLASSES = {
    "long": {},
    "java.lang.String": {},
    "Symbol": {"string": "java.lang.String"},
    "Class": {"name": "*Symbol"},
    "Method": {"type": "*Class", "name": "*Symbol"},
    "Frame": {"method": "*Method"},
    "Trace": {"frames": "+Frame"},
    "jdk.ExecutionSample": {"startTime": "long", "stackTrace": "*Trace"},
    "jdk.ObjectAllocationSample": {"startTime": "long", "stackTrace": "*Trace", "weight": "long"},
}


def jfr(s: Samples) -> bytes:
    ids = {name: i + 2 for i, name in enumerate(JFR_CLASSES)}
    strings: dict[str, int] = {}

    def text(value: str) -> bytes:
        return varint(3, len(value)) + value.encode()

    def record(kind: int, body: bytes) -> bytes:
        size = len(body) + 5  # Its own size takes four bytes, however small it is.
        return (
            bytes(
                [size & 127 | 128, size >> 7 & 127 | 128, size >> 14 & 127 | 128, size >> 21, kind]
            )
            + body
        )

    def element(name: str, attributes: dict[str, Any], children: list[bytes]) -> bytes:
        words = [
            name,
            *(
                str(word).lower() if isinstance(word, bool) else str(word)
                for pair in attributes.items()
                for word in pair
            ),
        ]
        first, *rest = (strings.setdefault(word, len(strings)) for word in words)
        return varint(first, len(attributes), *rest, len(children)) + b"".join(children)

    def field(name: str, kind: str) -> bytes:
        form = {"constantPool": kind[0] == "*", "dimension": int(kind[0] == "+")}
        return element("field", {"name": name, "class": ids[kind.lstrip("*+")]} | form, [])

    def pool(name: str, entries: list[bytes]) -> bytes:
        return varint(ids[name], len(entries)) + b"".join(
            varint(i + 1) + entry for i, entry in enumerate(entries)
        )

    classes = [
        element("class", {"name": name, "id": ids[name]}, [field(*f) for f in fields.items()])
        for name, fields in JFR_CLASSES.items()
    ]
    tree = element("root", {}, [element("metadata", {}, classes)])
    metadata = record(0, varint(0, 0, 0, len(strings)) + b"".join(map(text, strings)) + tree)
    pools = record(
        1,
        varint(0, 0, 0, 0, 4)
        + pool("Symbol", [text(name) for name in s.names])
        + pool("Class", [varint(1)])
        + pool("Method", [varint(1, i + 1) for i in range(len(s.names))])
        + pool("Trace", [varint(len(one), *(f + 1 for f in one[::-1])) for one in s.stacks]),
    )
    events = b"".join(
        record(ids["jdk.ExecutionSample"], varint(row, stack + 1))
        + record(ids["jdk.ObjectAllocationSample"], varint(row, stack + 1, 64))
        for row, (stack, _, _) in enumerate(s.rows)
    )
    at_pools = 68 + len(events)
    at_metadata = at_pools + len(pools)
    offsets = (at_metadata + len(metadata), at_pools, at_metadata)
    header = struct.pack(
        ">4s2H7QI", b"FLR\0", 2, 1, *offsets, START_NS, s.seconds * 10**9, 0, 10**6, 1
    )
    return header + events + pools + metadata


CONVERTED = ("otlp", "speedscope", "firefox", "sentry", "callgrind", "folded")
ENCODERS: dict[str, Callable[[Samples], bytes]] = {
    encode.__name__.replace("_", "-"): encode
    for encode in (
        *(pprof, otlp_json, cpuprofile, heapprofile, stackprof, perf_script, pprof_traces, jfr),
        *(gperftools_cpu, heap_text, jemalloc, go_count, contention, java_text, threadz),
        *(chrome_trace, austin, dhat, pstats, pyroscope, nettrace),
    )
}
