"""The analyzer against its peers, and against itself on a tenth of the work."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from timing import BIN, HERE, Command, Cost, generated, measure

STACKPROOF = BIN / "stackproof"
INFERNO = HERE.parent / ".tools/inferno/bin/inferno-collapse-perf"
USUAL_SAMPLES = 20_000
WRITERS = ("pprof", "otlp", "speedscope", "firefox", "sentry", "callgrind", "folded")


class Target(NamedTuple):
    """What a command is held against, the most that it may take of that, and the most megabytes."""

    base: str
    ratio: float | None = None
    megabytes: int | None = None


def table(costs: Mapping[str, Cost], targets: Mapping[str, Target]) -> Iterator[str]:
    yield "| Work | Against | Ratio | Target | MB | Target | Seconds |\n" + "|---" * 7 + "|"
    for name, (base, most, memory) in targets.items():
        cost, other = costs[name], costs[base]
        ratio = cost.seconds / other.seconds
        met = ratio <= (most or ratio) and cost.megabytes <= (memory or cost.megabytes)
        yield (
            f"| `{name}`{'' if met else ' **missed**'} | `{base}` | {ratio:.2f} | {most or ''} "
            f"| {cost.megabytes:.0f} | {memory or ''} | {cost.seconds:.2f} |"
        )


def judge(case: Path, profiles: Path | None = None, command: str = "analyze") -> Command:
    expected = case / "expected_profile.json"
    return (
        STACKPROOF,
        command,
        "--expected",
        expected,
        "--profiles",
        profiles or case / "profiles",
    )


def verdicts(cases: Path, scratch: Path, rounds: int) -> Iterator[str]:
    timeline = cases / "timeline"
    names = ("timeline", "timeline_x10", "host", "otlp", "otlp_json")
    commands = {f"analyze {name}": judge(cases / name) for name in names}
    for name in ("timeline", "host"):
        commands[f"gzip -dc {name}"] = ("gzip", "-dc", cases / name / "profiles/profile.pprof")
    shutil.copytree(timeline / "profiles", scratch / "captured")
    expected = f"-expectedJson={timeline / 'expected_profile.json'}"
    commands["prof-analyze timeline"] = (
        BIN / "prof-analyze",
        expected,
        "-pprofPath",
        scratch / "captured",
    )
    for i in range(8):
        shutil.copytree(timeline / "profiles", scratch / "many" / str(i))
    commands["analyze 8 x timeline"] = judge(timeline, scratch / "many")
    commands["audit timeline"] = judge(timeline, command="audit")
    targets = {
        "analyze timeline": Target("gzip -dc timeline", 1.2, 80),
        "analyze host": Target("gzip -dc host", 3, 120),
        "analyze timeline_x10": Target("analyze timeline", 12, 500),
        "analyze otlp": Target("analyze timeline", 1.5, 80),
        "analyze otlp_json": Target("analyze timeline", 6, 150),
        "analyze 8 x timeline": Target("analyze timeline"),
        "prof-analyze timeline": Target("gzip -dc timeline", 30, 80),
        "audit timeline": Target("analyze timeline", 8),
    }
    many, few = generated("processes", "1000"), generated("processes", "250")
    for layout in sorted(case.name for case in many.iterdir()):
        commands[f"1000 processes, {layout}"] = judge(many / layout)
        commands[f"250 processes, {layout}"] = judge(few / layout)
        targets[f"1000 processes, {layout}"] = Target(f"250 processes, {layout}", 5)
    return table(measure(commands, rounds), targets)


def scaling(scratch: Path, rounds: int) -> Iterator[str]:
    """Ten times the files or the assertions should take about ten times as long."""
    commands: dict[str, Command] = {}
    for count in (100, 1_000):
        merged = generated("processes", str(count)) / "flat-merged"
        commands[f"audit, {count} merged files"] = judge(merged, command="audit")
    for count in (2_000, 20_000):
        analyze = judge(generated("assertions", str(count)))
        commands[f"page, {count} assertions"] = (*analyze, "--html", scratch / "page.html")
    targets = {
        "audit, 1000 merged files": Target("audit, 100 merged files", 13),
        "page, 20000 assertions": Target("page, 2000 assertions", 13),
    }
    return table(measure(commands, rounds), targets)


def peers(cases: Path, rounds: int) -> Iterator[str]:
    files = generated("formats", "100000", "perf-script", "cpuprofile")
    pprof = cases / "timeline/profiles/profile.pprof"
    parse = "JSON.parse(require('fs').readFileSync(process.argv[1], 'utf8'))"
    commands: dict[str, Command] = {
        "dump --folded perf-script": (STACKPROOF, "dump", "--folded", files / "perf-script"),
        "inferno-collapse-perf": (INFERNO, files / "perf-script"),
        "dump --json cpuprofile": (STACKPROOF, "dump", "--json", files / "cpuprofile"),
        "JSON.parse": ("node", "-e", parse, files / "cpuprofile"),
        "analyze timeline": judge(cases / "timeline"),
        "go tool pprof -top": ("go", "tool", "pprof", "-symbolize=none", "-top", pprof),
    }
    targets = {
        "dump --folded perf-script": Target("inferno-collapse-perf", 0.9, 50),
        "dump --json cpuprofile": Target("JSON.parse", 0.7, 60),
        "analyze timeline": Target("go tool pprof -top"),
    }
    return table(measure(commands, rounds), targets)


def conversions(cases: Path, scratch: Path, rounds: int) -> Iterator[str]:
    works: dict[str, Command] = {"validate": ("validate",)}
    works |= {f"convert {to}": ("convert", "--to", to, "-o", scratch / "out") for to in WRITERS}
    commands: dict[str, Command] = {
        f"{work} {size}": (STACKPROOF, *arguments, cases / size / "profiles/profile.pprof")
        for work, arguments in works.items()
        for size in ("timeline", "timeline_x10")
    }
    targets = {f"{work} timeline_x10": Target(f"{work} timeline", 13, 450) for work in works}
    return table(measure(commands, rounds), targets)


def growth(rounds: int) -> Iterator[str]:
    usual, large = (generated("formats", str(n)) for n in (USUAL_SAMPLES, 10 * USUAL_SAMPLES))
    yield (
        "| Reader | File, MB | Seconds | Memory, MB | File x | Time x | Memory x |\n"
        + "|---" * 7
        + "|"
    )
    for name in sorted(file.name for file in usual.iterdir()):
        files = (usual / name, large / name)
        commands = {str(file): (STACKPROOF, "dump", "--json", file) for file in files}
        one, ten = measure(commands, rounds).values()
        size, larger = (file.stat().st_size for file in files)
        yield (
            f"| {name} | {larger / 2**20:.0f} | {ten.seconds:.2f} | {ten.megabytes:.0f} "
            f"| {larger / size:.1f} | {ten.seconds / one.seconds:.1f} "
            f"| {ten.megabytes / one.megabytes:.1f} |"
        )
