import json
import platform
import re
import shutil
from pathlib import Path

import pytest

HALF = 'printf "workload;a;spin 100\\nworkload;b;spin 200\\n" >cpu.folded'
FAILS = [{"name": name, "min": 0.45, "max": 0.7} for name in ("total", "sample_rate")]
MARKUP = '<img src=x> "a" | b'


@pytest.fixture
def draw(suite, stackproof):
    def cells(*folders):
        result = stackproof("scoreboard", *(folders or [suite.root / "data"]), "--json", "-")
        assert result.returncode == 0, result.stderr
        board = json.loads(result.stdout)
        assert board["version"] == 1
        return {(cell["profiler"], cell["behaviour"]): cell for cell in board["cells"]}

    return cells


@pytest.fixture
def field(suite):
    suite.adapter("sound", version="echo 1.0", settings={MARKUP: MARKUP})
    suite.adapter("failing", HALF)
    suite.adapter("crashing", "exit 1")
    suite.adapter("missing", requires={"programs": ["no-such-program"]})
    for kind in ("bug", "limit"):
        suite.adapter(kind, HALF, known_bugs={"cpu": {"kind": kind, "why": MARKUP, "fails": FAILS}})
    suite.add("folder_cpu")
    suite.run("--gtest_filter=*_cpu.*")
    return suite


def test_each_outcome_is_told_apart(field, draw):
    cells = draw()
    assert {name: cell["outcome"] for (name, row), cell in cells.items() if row == "cpu"} == {
        "sound": "holds",
        "failing": "fails",
        "crashing": "fails",
        "missing": "not_run",
        "bug": "bug",
        "limit": "limit",
    }
    assert cells["sound", "names"]["outcome"] == "not_run"
    assert cells["sound", "lines"]["outcome"] == "not_offered"
    assert cells["sound", "lines"]["reason"] == "the adapter does not claim lines"
    assert "no-such-program" in cells["missing", "cpu"]["reason"]
    assert cells["bug", "cpu"]["total_error_percent"] == -50
    assert cells["sound", "cpu"]["runtime"] == "python"


def test_the_tables_have_no_rank_say_what_failed_and_keep_text_as_text(field, stackproof, tmp_path):
    tables = tmp_path / "board.md"
    printed = stackproof("scoreboard", field.root / "data", "--markdown", tables).stdout
    lines = dict(re.findall(r"^  (\w+): (.*)", printed, re.MULTILINE))
    assert list(lines) == ["bug", "crashing", "failing", "limit", "sound"]
    assert lines["sound"].endswith("judged, median error 0.0%; faults: none seen")
    assert lines["failing"].endswith("median error 50.0%; faults: unexplained failure 1")
    text = tables.read_text()
    assert "| Behaviour | bug<br> | crashing<br> | failing<br> | limit<br> | missing<br>" in text
    assert "| missing | not run |" in text
    assert "| sound<br>1.0 | none seen in 1 cell |" in text
    assert re.search(r"cpu: \*\*bug\*\* [^|]*total -50.0%", text)
    assert "cpu: **fails** the run broke" in text
    assert r'\<img src=x\> "a" \| b' in text
    assert "| folder_cpu | holds" in text


def test_a_result_keeps_where_it_ran_when_its_run_is_deleted(suite, stackproof, draw):
    suite.adapter(version="echo 1.0")
    suite.adapter("own", version="echo 1.0")
    suite.write(
        "scenarios/_profilers/own/runtime-version", "#!/bin/sh\necho 'Own 7 (a build)'\n"
    ).chmod(0o755)
    suite.run("--gtest_filter=*_cpu.*")
    for run in suite.runs("python_p_cpu"):
        shutil.rmtree(run)
    cell = draw()["p", "cpu"]
    assert cell["runtime_version"].startswith("Python 3.")
    assert cell["machine"] == f"Linux {platform.release()}, host engine"
    tables = stackproof("scoreboard", suite.root / "data", "--markdown", "-").stdout
    assert "one version of the runtime: own on Own 7; p on Python 3." in tables


def test_a_cell_that_only_a_variant_offers_stands_alone_in_its_table(suite, stackproof, tmp_path):
    suite.adapter(variants={"wall": {"behaviours": ["wall"], "modes": ["wall"]}})
    suite.run("--gtest_filter=python_p_cpu.*:python_p_wall*")
    stackproof("scoreboard", suite.root / "data", "--markdown", tmp_path / "board.md")
    assert "| wall | wall: " in (tmp_path / "board.md").read_text()


def test_findings_give_each_fault_with_what_a_maintainer_needs(suite, stackproof, tmp_path):
    bug = {"kind": "bug", "why": "It drops half.", "fails": FAILS, "upstream": "tracker 7"}
    suite.adapter("sound")
    suite.adapter("failing", HALF)
    suite.adapter("lossy", HALF, version="echo 2.5", known_bugs={"cpu": bug})
    suite.adapter("old", HALF, known_bugs={"cpu": bug | {"fixed_in": "3.0"}})
    suite.run("--gtest_filter=*_cpu.*")
    page = tmp_path / "findings.md"
    assert stackproof("scoreboard", suite.root / "data", "--findings", page).returncode == 0
    failing, lossy, fixed = page.read_text().split("\n## ")[1:]
    assert "Cause: not known" in failing
    assert "Also in" not in lossy
    for line in ("Version: 2.5", "Cause: It drops half.", "Measured: total", "Upstream: tracker 7"):
        assert f"\n- {line}" in lossy
    assert re.search(r"--gtest_filter=\w*lossy_cpu\.Profile`", lossy)
    assert fixed.startswith("Fixed in later releases")
    assert "Fixed in: 3.0" in fixed


def test_a_finding_names_only_the_reduced_program_of_its_own_fault(suite, stackproof):
    suite.adapter(script=HALF, known_bugs={"cpu": {"why": "It drops half.", "fails": FAILS}})
    suite.run("--gtest_filter=python_p_cpu.*")
    record = suite.root / "data/result-python_p_cpu.json"
    programs = {"another": "reduced/other.py", "total": "reduced/total.py"}
    record.write_text(json.dumps(json.loads(record.read_text()) | {"reduced_programs": programs}))
    findings = stackproof("scoreboard", suite.root / "data", "--findings", "-").stdout
    assert re.findall(r"- Reduced program: .*/p/(.*)", findings) == ["reduced/total.py"]


def test_a_fault_is_one_entry_with_only_its_own_figures_and_settings(suite, stackproof):
    swapped = 'printf "workload;a;spin 200\\nworkload;b;spin 100\\n" >cpu.folded'
    shares = [{"name": "a", "min": 1.9, "max": 2.1}, {"name": "b", "min": 0.45, "max": 0.55}]
    bugs = {
        "low": {"why": "Lost.", "effect": "wrong_total", "cells": ["cpu"], "fails": FAILS[:1]},
        "swap": {"why": "Swapped.", "effect": "wrong_culprit", "cells": ["cpu"], "fails": shares},
    }
    fast = {"behaviours": ["cpu"], "env": {"FAST": "1"}, "known_bugs": bugs}
    suite.adapter(
        script=f'if [ -n "$FAST" ]; then {swapped}; else {suite.write_thirds}; fi',
        settings={"--always": "It is needed."},
        variants={
            "a": fast | {"settings": {"--fast": "To see.", "--only-here": "To see."}},
            "b": fast | {"settings": {"--fast": "To see."}},
        },
    )
    result = suite.run("--gtest_filter=python_p_cpu.*:python_p_cpu_?.*")
    assert result.returncode == 0, result.output
    findings = stackproof("scoreboard", suite.root / "data", "--findings", "-").stdout
    swap, low = findings.split("\n### ")[1:]
    assert low.startswith("low\n\nThe profile shows more or less than the program really used.")
    assert re.findall(r"- Measured: (\w+)", low) == ["total"]
    assert re.findall(r"- Measured: (\w+)", swap) == ["a", "b"]
    assert re.findall(r"- Setting: (.*)", low) == ["--fast"]
    assert "- Also in: python_p_cpu_b" in low


def test_no_failure_or_fault_is_missing_from_the_summaries(suite, stackproof):
    swapped = 'printf "workload;a;spin 200\\nworkload;b;spin 100\\n" >cpu.folded'
    bugs = {"low": {"why": "Lost.", "effect": "wrong_total", "cells": ["cpu"], "fails": FAILS}}
    suite.adapter(
        script=f'if [ -n "$FAST" ]; then {swapped}; else {suite.write_thirds}; fi',
        variants={"a": {"behaviours": ["cpu"], "env": {"FAST": "1"}, "known_bugs": bugs}},
    )
    suite.add("own_run", adapter="p", mode="cpu")
    suite.run("--gtest_filter=python_p_cpu.*:python_p_cpu_a.*:own_run.*")
    printed = stackproof("scoreboard", suite.root / "data", "-o", suite.root / "page.html").stdout
    assert "python: CPU time\n  p: 2 of " in printed
    assert re.search(r"  p \(a\): .*unexplained failure 1, wrong total 1", printed)


def test_a_folder_lends_its_name_to_its_only_bug_and_its_version_to_no_summary(suite, stackproof):
    suite.adapter(version="echo 1.0")
    suite.add("own_run", adapter="p", mode="cpu")
    suite.run("--gtest_filter=python_p_cpu.*:own_run.*")
    record = suite.root / "data/result-own_run.json"
    result = json.loads(record.read_text())
    texts = dict.fromkeys(["effect", "upstream", "workaround", "fixed_in"], "")
    fault = texts | {"name": "known_bug", "why": "Lost.", "is_limit": False, "has_shown": True}
    result |= {"outcome": "bug", "faults": [fault]}
    result["profiler"] = {"name": "p", "version": "p 1.0", "settings": {}}
    record.write_text(json.dumps(result))
    tables = stackproof("scoreboard", suite.root / "data", "--markdown", "-").stdout
    assert r"| p<br>1.0 | effect not stated: own_run |" in tables


def test_the_latest_test_counts_and_all_of_its_runs(suite, draw):
    suite.adapter(script=HALF)
    suite.run("--gtest_filter=*_cpu.*")
    suite.adapter()
    suite.run("--gtest_filter=*_cpu.*")
    assert draw()["p", "cpu"]["outcome"] == "holds"
    suite.adapter(script=f"mkdir ../once && exit 1; {suite.write_thirds}")
    suite.run("--gtest_filter=*_cpu.Flakiness", FLAKINESS_RUNS=3)
    cell = draw(suite.root / "data", suite.root / "data")["p", "cpu"]
    assert (cell["outcome"], cell["passed_runs"], cell["runs"]) == ("fails", 2, 3)


def test_an_old_pass_does_not_stand_for_a_cell_that_no_longer_runs(suite, draw):
    suite.adapter()
    suite.run("--gtest_filter=*_cpu.*")
    suite.adapter(requires={"programs": ["no-such-program"]})
    suite.run("--gtest_filter=*_cpu.*")
    assert draw()["p", "cpu"]["outcome"] == "not_run"


def test_bad_input_is_named_and_nothing_is_overwritten(field, stackproof, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "has no runs" in stackproof("scoreboard", tmp_path / "empty").stderr
    report = field.runs("python_sound_cpu")[0] / "stackproof-report.json"
    assert stackproof("scoreboard", field.root / "data", "--json", report).returncode == 2


@pytest.mark.parametrize("name", ["run.json", "stackproof-report.json"])
@pytest.mark.parametrize(
    "text", ["", "\0\0", '{"version": 1, "sce', "{}", "[" * 99, '{"version": 2}']
)
def test_a_damaged_run_is_no_pass_and_stops_nothing(suite, draw, name, text):
    suite.adapter()
    suite.adapter("other")
    suite.run("--gtest_filter=*_cpu.*")
    file = suite.runs("python_p_cpu")[0] / name
    file.write_text(text)
    cells = draw()
    assert (cells["p", "cpu"]["outcome"], cells["other", "cpu"]["outcome"]) == ("not_run", "holds")
    assert cells["p", "cpu"]["reason"].startswith(f"{file}: ")
    assert "json.exception" not in cells["p", "cpu"]["reason"]


@pytest.mark.parametrize("damaged", [0, 1])
def test_a_damaged_run_counts_against_its_own_test_and_not_a_later_one(suite, draw, damaged):
    suite.adapter(script=f"sleep 1; {suite.write_thirds}", exclusive={"cpu": "One after another."})
    suite.run("--gtest_filter=*_cpu.Flakiness", FLAKINESS_RUNS=2)
    (suite.runs("python_p_cpu")[damaged] / "run.json").write_text("")
    assert draw()["p", "cpu"]["outcome"] == "not_run"
    suite.run("--gtest_filter=*_cpu.Profile")
    assert draw()["p", "cpu"]["outcome"] == "holds"


def test_damaged_records_are_shown_and_stop_nothing(suite, stackproof, draw):
    suite.adapter()
    suite.run("--gtest_filter=*_cpu.*")
    suite.write("data/adapter-p.json", "{")
    assert draw()["p", "cpu"]["outcome"] == "holds"
    tables = stackproof("scoreboard", suite.root / "data", "--markdown", "-").stdout
    assert "adapter-p.json: is damaged" in tables
    suite.write("data/unrun-python_p_cpu.json", "")
    assert draw()["p", "cpu"]["outcome"] == "not_run"


def test_findings_name_the_test_that_failed_and_keep_underscores(suite, stackproof):
    suite.add("a_b")
    suite.add("a-b", "exit 3", settings={"__init__ _x_ a_b": "Why not."})
    suite.run()
    findings = stackproof("scoreboard", suite.root / "data", "--findings", "-").stdout
    assert suite.run(re.search(r"--gtest_filter=[\w.]+", findings)[0]).returncode == 1
    assert len(suite.runs("a-b")) == 2
    assert r"Setting: \_\_init\_\_ \_x\_ a_b" in findings


def test_stored_runs_keep_opening(stackproof, tmp_path, draw):
    released = Path(__file__).parents[1] / "testing/released"
    cells = draw(Path(__file__).with_name("stored"))
    assert cells["excimer", "cpu"]["outcome"] == "holds"
    assert cells["ddprof", "cpu"]["outcome"] == "not_run"
    assert round(cells["jfr", "overhead"]["overhead"]["cpu_percent"]["estimate"], 1) == 82.6
    shutil.copytree(released / "0.1.0/runs/1", tmp_path / "run")
    shutil.copy(released / "0.1.0/analysis.json", tmp_path / "run/stackproof-report.json")
    board = json.loads(stackproof("scoreboard", tmp_path, "--json", "-").stdout)
    assert [folder["scenario"] for folder in board["folders"]] == ["split"]
