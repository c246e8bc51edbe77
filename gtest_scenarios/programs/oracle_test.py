"""The call graph of a generated program must accept every backtrace that its runtime takes of it.

ORACLE_SEEDS=200 tries so many programs in each runtime.
"""

import json
import os
import re
import shutil
import subprocess

import pytest

from conftest import ROOT

ENGINE = os.environ.get("STACKPROOF_ENGINE") or next(filter(shutil.which, ("docker", "podman")), "")
pytestmark = pytest.mark.skipif(ENGINE in ("", "host"), reason="needs Docker or Podman")

SEEDS = range(1, 1 + int(os.environ.get("ORACLE_SEEDS", "2")))
BATCHES = [SEEDS[first : first + 40] for first in range(0, len(SEEDS), 40)]
IMAGES = {
    "go": "prof-go",
    "java": "prof-java",
    "native": "prof-native",
    "node": "prof-node",
    "python": "prof-python-plain",
    "ruby": "prof-ruby-plain",
}
# Each program is run as a user would, in a copy of its folder. The results are packed, or the
# plugin would take them for profiles.
RUN_PROGRAMS = """\
set -e
export HOME=$(mktemp -d) GOCACHE=$(mktemp -d) JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1
cp -r "$(dirname "$0")/programs" "$HOME" && cd "$HOME/programs"
for seed in *; do (cd "$seed" && sh command >stacks.folded); done
tar -cf "$DATA_DIR/programs.tar" ."""
EXPECTATION = {
    "stacks": [
        {"profile-type": "samples", "calls": {"file": "calls.json", "max_impossible_percent": 0}}
    ]
}


def with_symbols(stacks, binary):
    """addr2line gives each address its functions, innermost first, most with FILE:LINE."""
    addresses = sorted(set(re.findall("0x[0-9a-f]+", stacks)))
    command = ["addr2line", "-aCfie", binary, *addresses]
    answers = subprocess.check_output(command, text=True).split("0x0000")[1:]
    frames = {}
    for address, answer in zip(addresses, answers, strict=True):
        lines = answer.splitlines()[1:]
        known = [
            name if "?" in place else f"{name} ({place.split()[0]})"
            for name, place in zip(lines[::2], lines[1::2], strict=True)
            if name != "??"
        ]
        frames[address] = ";".join(reversed(known)) or address
    return re.sub("0x[0-9a-f]+", lambda address: frames[address[0]], stacks)


@pytest.mark.parametrize("runtime", IMAGES)
@pytest.mark.parametrize("seeds", BATCHES)
def test_the_oracle_accepts_the_runtimes_own_backtraces(suite, program, stackproof, runtime, seeds):
    dockerfile = f'ARG BASE_IMAGE="{IMAGES[runtime]}"\nFROM ${{BASE_IMAGE}}\n'
    suite.add("oracle", RUN_PROGRAMS, dockerfile, timeout_sec=100 + 30 * len(seeds))
    suite.write("scenarios/oracle/expected_profile.json", '{"note": "See the test.", "stacks": []}')
    env = {"STACKPROOF_CATALOGUE": ROOT, "STACKPROOF_ENGINE": ENGINE}
    for seed in seeds:
        folder = suite.write(f"scenarios/oracle/programs/{seed}/command", "").parent
        flags = ["-runtime", runtime, "-seed", seed, "-work", "backtrace", "-o", "."]
        generated = program("stackproof-generate")(*flags, cwd=folder, env=env)
        assert generated.returncode == 0, generated.stderr
        (folder / "command").write_text(generated.stdout)
    result = suite.run("--gtest_filter=oracle.*", **env)
    assert result.returncode == 0, result.output
    untag = [ENGINE, "rmi", "--no-prune", suite.facts("oracle")["image"]]
    subprocess.run(untag, capture_output=True, check=True)
    packed = suite.runs("oracle")[-1] / "programs.tar"
    subprocess.run(["tar", "-xf", packed], cwd=suite.root, check=True)

    expectation = suite.write("expected.json", json.dumps(EXPECTATION))
    for seed in seeds:
        folder = suite.root / str(seed)
        stacks = (folder / "stacks.folded").read_text()
        if runtime == "native":
            stacks = with_symbols(stacks, folder / "a.out")
        graph = suite.write(f"judged/{seed}/calls.json", (folder / "calls.json").read_text())
        suite.write(f"judged/{seed}/stacks.folded", stacks)
        verdict = stackproof("analyze", "--expected", expectation, "--profiles", graph.parent)
        assert verdict.returncode == 0, verdict.stdout + verdict.stderr
        functions = json.loads(graph.read_text())["functions"]
        assert 100 <= len(functions) <= 200
        at_work = set(re.findall(r"\b(f\d+)\b[^;]*;[^;]*\bwork\b", stacks))
        assert at_work == {name for name in functions if re.fullmatch(r"f\d+", name)}
