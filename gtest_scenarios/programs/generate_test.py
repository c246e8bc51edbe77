"""stackproof-generate, and constructs that a user adds."""

import hashlib
import json
import subprocess
import sys

import pytest

from conftest import ROOT

OWN = """\
{"about": "A match statement's guard.", "frames": ["guard{{n}}"]}
--- define
def guard{{n}}():
    {{callee}}()
--- call
match 1:
    case 1 if guard{{n}}(): pass @0
"""


@pytest.fixture
def generate(suite, program):
    def run(seed=1, runtime="python", work="time"):
        flags = ["-runtime", runtime, "-seed", seed, "-work", work, "-o", "out"]
        env = {"STACKPROOF_CATALOGUE": ROOT}
        return program("stackproof-generate")(*flags, cwd=suite.root, env=env)

    return run


def functions_in(suite):
    return json.loads((suite.root / "out/calls.json").read_text())["functions"]


def shape_of(suite):
    calls = {
        key: [call["to"] if isinstance(call, dict) else call for call in own.get("calls", [])]
        for key, own in functions_in(suite).items()
    }
    return hashlib.sha256(json.dumps(calls, sort_keys=True).encode()).hexdigest()[:12]


def test_a_seed_gives_the_same_program_on_every_machine(suite, generate):
    """A new shipped construct changes these."""
    shapes = [(generate(seed), shape_of(suite))[1] for seed in (1, 2)]
    assert shapes == ["f4c3690c73f8", "afdd082a9a0f"]


@pytest.mark.parametrize("runtime", ["python", "go", "java", "native", "node", "ruby"])
def test_every_program_has_every_construct(suite, generate, runtime):
    shipped = {file.stem for file in ROOT.glob(f"scenarios/_workloads/{runtime}/constructs/*")}
    assert len(shipped) >= (30 if runtime == "python" else 12)
    for seed in range(1, 6):
        assert generate(seed, runtime).returncode == 0
        functions = functions_in(suite)
        assert 150 <= len(functions) <= 200
        assert {own.get("construct") for own in functions.values()} == shipped | {None}


@pytest.mark.parametrize(
    "data",
    [OWN.encode(), OWN.replace("\n", " \r\n").encode("utf-8-sig"), OWN.rstrip().encode("utf-16")],
)
def test_a_users_own_construct_takes_only_a_file(suite, generate, stackproof, data):
    suite.write("scenarios/_workloads/python/constructs/guard.tmpl", "").write_bytes(data)
    assert generate(work="backtrace").stdout == "python3 generated.py\n"
    stacks = subprocess.check_output(
        [sys.executable, "generated.py"], cwd=suite.root / "out", text=True
    )
    assert ";guard" in stacks
    suite.write("out/stacks.folded", stacks)
    block = {
        "profile-type": "samples",
        "calls": {"file": "calls.json", "max_impossible_percent": 0},
    }
    expected = suite.write("expected.json", json.dumps({"stacks": [block]}))
    verdict = stackproof("analyze", "--expected", expected, "--profiles", suite.root / "out")
    assert verdict.returncode == 0, verdict.stdout


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("--- define", "--- defines", 'line 2: no section is called "defines"'),
        ('"frames"', '"frame"', "frame"),
        ("{{callee}}", "{{calee}}", "{{calee}} is not a known placeholder"),
        ("{{callee}}()", "pass", "no line has {{callee}}"),
        ('["guard{{n}}"]', '["guard{{N}}"]', "{{N}} is not a known placeholder"),
        ("{{callee}}()", "{{callee}}({{x}})", "{{x}} is not a known placeholder"),
        ("{{callee}}()", "{{callee}}()\n    {{callee}}()", "2 lines have {{callee}}"),
        (
            "--- define",
            "--- imports\nfrom os import (\n  path)\n--- define",
            "each import must be one line",
        ),
        ("@0", "@2", "a line is marked @2, but there is no such frame"),
        ("--- call", "--- imports", 'the section "call" is missing'),
    ],
)
def test_a_mistake_in_a_construct_is_named_and_fails_its_cells(suite, generate, old, new, cause):
    suite.write("scenarios/_workloads/python/constructs/guard.tmpl", OWN.replace(old, new))
    suite.adapter()
    for result in (generate(), suite.run("--gtest_filter=python_p_generated.*")):
        assert result.returncode == 1
        assert "guard.tmpl: " in result.stdout + result.stderr
        assert cause in result.stdout + result.stderr
