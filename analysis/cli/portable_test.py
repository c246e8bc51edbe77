"""What must hold on every platform. scripts/check-windows runs these under Wine too."""

import gzip
import json

import pytest

PAST_A_DOUBLE = 2**62 + 1


def analyze(stackproof, folder, profile, entry):
    run = folder / "prófile 配置 🔥" / "sub"
    run.mkdir(parents=True)
    (run / "cpu.folded.gz").write_bytes(gzip.compress(profile.encode()))
    (run / "truth.json").write_text(json.dumps({"calls": PAST_A_DOUBLE}))
    stacks = [{"profile-type": "samples", "stack-content": [{"regular_expression": "é$"} | entry]}]
    (folder / "e.json").write_text(json.dumps({"stacks": stacks}))
    flags = ("--expected", "e.json", "--profiles", run.parent.name, "--json", "-")
    return json.loads(stackproof("analyze", *flags, cwd=folder).stdout)


@pytest.mark.parametrize(
    ("entry", "holds"),
    [
        ({"value": PAST_A_DOUBLE}, True),
        ({"value": PAST_A_DOUBLE - 1}, False),
        ({"value": {"truth": "calls"}}, True),
        ({"min_value": PAST_A_DOUBLE, "max_value": PAST_A_DOUBLE}, True),
        ({"min_value": PAST_A_DOUBLE + 1}, False),
        ({"max_value": PAST_A_DOUBLE - 1}, False),
        ({"min_percent": 100}, False),
        ({"percent": 99}, True),
    ],
)
def test_one_sample_in_a_total_past_a_double_decides(stackproof, tmp_path, entry, holds):
    report = analyze(stackproof, tmp_path, f"main;é {PAST_A_DOUBLE}\nmain;b 1\n", entry)
    assert report["passed"] == holds
    (result,) = report["results"]
    assert (result["files"], result["total"]) == (["sub/cpu.folded.gz"], PAST_A_DOUBLE + 1)


@pytest.mark.parametrize("to", ["pprof", "otlp", "speedscope", "firefox", "callgrind", "folded"])
def test_a_conversion_replaces_its_output_and_keeps_every_digit(stackproof, tmp_path, to):
    (tmp_path / "in").write_text(f"main;a {PAST_A_DOUBLE // 2**20}\nmain;b 1\n")
    (tmp_path / "öut").write_text("old")
    assert stackproof("convert", "--to", to, "in", "-o", "öut", cwd=tmp_path).returncode == 0
    dump = json.loads(stackproof("dump", "--json", "öut", cwd=tmp_path).stdout)
    assert dump["types"][0]["total"] == PAST_A_DOUBLE // 2**20 + 1
