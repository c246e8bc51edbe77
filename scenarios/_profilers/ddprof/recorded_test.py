"""The adapter's rules, on runs of ddprof 0.25.0 that are kept outside the project.

They are of programs whose root is main(). RECORDED_RUNS names their folder.
"""

import json
import os
from pathlib import Path

import pytest

ADAPTER = json.loads(Path(__file__).with_name("profiler.json").read_text())
RECORDED = os.environ.get("RECORDED_RUNS")
A, B = ({"truth": f"{name}_cpu_ns", "of": "cpu_ns"} for name in "ab")
KEPT = ("keep_small", "keep_mixed", "keep_large")


@pytest.mark.skipif(not RECORDED, reason="RECORDED_RUNS is not set")
@pytest.mark.parametrize(
    ("run", "kind", "shares"),
    [
        ("cpu", "cpu-time", {"a;spin": A, "b;spin": B}),
        ("inlining", "cpu-time", {"outer;a;burn": A, "outer;b;burn": B}),
        (
            "allocations",
            "alloc-space",
            dict(zip((*KEPT, "discard"), (12.5, 12.5, 25, 50), strict=True)),
        ),
        ("live_heap", "inuse-space", dict(zip(KEPT, (25, 25, 50), strict=True))),
    ],
)
def test_recorded_runs_have_their_shares_under_the_adapters_rules(
    stackproof, tmp_path, run, kind, shares
):
    entries = [
        {"regular_expression": f"^main;{stack}(;|$)", "percent": share}
        for stack, share in shares.items()
    ]
    entries.append({"regular_expression": ";;|;$", "present": False})
    block = {"profile-type": kind, "frame_names": "bare", "merge_files": True, "error-margin": 4}
    if kind == "cpu-time":
        rate = ADAPTER["rate_hz"]
        block["sample_rate"] = {"min": 0.8 * rate, "max": 1.2 * rate, "truth": "cpu_ns"}
    adapt = {"root": "^main$", "frames": ADAPTER["frames"]}
    file = tmp_path / "expected.json"
    file.write_text(json.dumps({"adapt": adapt, "stacks": [block | {"stack-content": entries}]}))
    result = stackproof("analyze", "--expected", file, "--profiles", f"{RECORDED}/ddprof_{run}")
    assert result.returncode == 0, result.stdout
    # With --inlined_functions, ddprof names every frame.
    assert ("/^$/ are dropped, which affects 0.0%" in result.stdout) == (run == "inlining")
    assert "frames that match /^$/ are dropped" in result.stdout
