"""analyze, dump, capture, lint, audit, prof-analyze and prof-dump, as a user runs them."""

import json
import os
import pty
import re
import subprocess

import pytest


@pytest.fixture
def run(tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/cpu.folded").write_text("main;a 331\nmain;b 669\n")
    return tmp_path


def expect(folder, **entry):
    content = [{"regular_expression": "^main;b$"} | entry]
    file = {"stacks": [{"profile-type": "samples", "stack-content": content}]}
    (folder / "e.json").write_text(json.dumps(file, indent=1))


ANALYZE = ("analyze", "--expected", "e.json", "--profiles", "run")


def test_analyze_exits_by_the_verdict_and_writes_nothing(stackproof, run):
    expect(run, percent=66, error_margin=2)
    passed = stackproof(*ANALYZE, cwd=run)
    assert passed.returncode == 0
    assert "line 7: /^main;b$/: expected 66% ± 2 points, actual 66.9%" in passed.stdout
    assert os.listdir(run / "run") == ["cpu.folded"]

    expect(run, percent=50)
    assert stackproof(*ANALYZE, cwd=run).returncode == 1
    (run / "run/profile.pprof").write_text("")
    assert stackproof(*ANALYZE, cwd=run).returncode == 2
    assert stackproof("analyze", "--expected", "e.json", cwd=run).returncode == 2
    assert stackproof(cwd=run).returncode == 2


def test_strict_makes_a_lint_finding_a_failure(stackproof, run):
    expect(run, percent=66, error_margin=100)
    lenient = stackproof(*ANALYZE, cwd=run)
    assert lenient.returncode == 0
    assert "e.json:7: warning:" in lenient.stdout
    assert stackproof(*ANALYZE, "--strict", cwd=run).returncode == 1
    assert stackproof("lint", "e.json", cwd=run).returncode == 1
    assert stackproof("lint", "e.json", "missing.json", cwd=run).returncode == 2
    expect(run, percent=66)
    assert stackproof("lint", "e.json", cwd=run).returncode == 0


def test_the_json_report_is_versioned_and_spares_the_inputs(stackproof, run):
    expect(run, percent=50, error_margin=1.5, name="b")
    for _ in range(2):
        assert stackproof(*ANALYZE, "--json", "run/report.json", cwd=run).returncode == 1
    report = json.loads((run / "run/report.json").read_text())
    assert (report["version"], report["passed"]) == (1, False)
    check = report["results"][0]["assertions"][0]
    wanted = {"name": "b", "outcome": "fails", "expected": 50, "actual": 66.9, "margin": 1.5}
    assert {key: check[key] for key in wanted} == wanted
    assert json.loads(stackproof(*ANALYZE, "--json", "-", cwd=run).stdout) == report

    for target in ("e.json", "run/cpu.folded", "nowhere/report.json"):
        assert stackproof(*ANALYZE, "--json", target, cwd=run).returncode == 2
    assert (run / "run/cpu.folded").read_text().startswith("main;a")


@pytest.mark.parametrize(
    ("on_terminal", "no_color", "colored"),
    [(True, "", True), (True, "1", False), (False, "", False)],
)
def test_colour_only_on_a_terminal(stackproof, run, on_terminal, no_color, colored):
    expect(run, percent=66)
    reader, writer = pty.openpty() if on_terminal else os.pipe()
    env = {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([stackproof.path, *ANALYZE], cwd=run, stdout=writer, env=env, check=True)
    assert (b"\x1b[" in os.read(reader, 4096)) == colored
    os.close(reader)
    os.close(writer)


def test_frame_names_cannot_steer_the_terminal(stackproof, run):
    (run / "run/cpu.folded").write_text("main;\x1b[2Jgone 1\n")
    expect(run, percent=66)
    assert r"main;\x1b[2Jgone" in stackproof(*ANALYZE, cwd=run).stdout


def test_every_help_has_an_example(stackproof, program):
    commands = re.findall(r"^  (\w+)  ", stackproof("--help").stdout, re.M)
    assert {"analyze", "dump", "capture", "lint", "audit"} <= set(commands)
    for command in commands:
        assert re.search(
            rf"Examples?:\n  stackproof {command} ", stackproof(command, "--help").stdout
        )
    for name in ("prof-analyze", "prof-dump", "list-scenarios", "stackproof-scenarios"):
        assert "Example:" in program(name)("--help").stdout


def test_dump(stackproof, run):
    file = run / "run/cpu.folded"
    assert stackproof("dump", "--folded", file).stdout == file.read_text()
    assert json.loads(stackproof("dump", "--json", file).stdout)["types"] == [
        {
            "name": "samples",
            "unit": "count",
            "derived": "",
            "total": 1000,
            "samples": 2,
            "duration_seconds": 0,
        }
    ]
    missing = stackproof("dump", "--folded", "--type", "wall", file)
    assert missing.returncode == 2
    assert "has: samples" in missing.stderr


def test_a_capture_passes_and_never_replaces_its_profile(stackproof, run):
    assert stackproof("capture", "run/cpu.folded", "-o", "e.json", cwd=run).returncode == 0
    assert stackproof(*ANALYZE, "--strict", cwd=run).returncode == 0
    assert (
        stackproof("capture", "run/cpu.folded", "-o", "run/./cpu.folded", cwd=run).returncode == 2
    )


def test_audit_exits_by_the_survivors(stackproof, run):
    audit = ("audit", *ANALYZE[1:])
    expect(run, percent=66, error_margin=2)
    shares_only = stackproof(*audit, cwd=run)
    assert shares_only.returncode == 1
    assert "SURVIVED lose_samples" in shares_only.stdout
    expect(run, percent=66, value=669, error_margin=2)
    assert stackproof(*audit, cwd=run).returncode == 0
    expect(run, percent=5)
    assert stackproof(*audit, cwd=run).returncode == 2


def test_prof_analyze_takes_go_flags_and_writes_captures(program, run):
    analyze = program("prof-analyze")
    expect(run, percent=66)
    assert analyze("-expectedJson", "e.json", "--pprofPath=run", cwd=run).returncode == 0
    assert analyze("-expectedJson=run/cpu.json", "-pprofPath", "run", cwd=run).returncode == 0
    assert analyze("-expectedJson=none", "-pprofPath=run", cwd=run).returncode == 1
    assert analyze("-expectedJson=e.json", cwd=run).returncode == 2
    assert analyze("-expectedJson=e.json", "-pprofPath=run", "-x", cwd=run).returncode == 2
    assert analyze("-expectedJson=e.json", "-pprofPath", "run", "run2", cwd=run).returncode == 2


def test_prof_dump_goes_on_after_a_bad_file(program, run):
    dump = program("prof-dump")
    result = dump("-n=1", "none", "run/cpu.folded", cwd=run)
    assert result.returncode == 0
    assert "none: ERROR" in result.stdout
    assert "stack: main;b" in result.stdout
    assert "main;a" not in result.stdout
    assert dump().returncode == 2
    assert dump("-n", "x", "file").returncode == 2


def test_every_program_tells_its_version(program):
    names = ("stackproof", "stackproof-scenarios", "prof-analyze", "prof-dump", "list-scenarios")
    (version,) = {program(name)("--version").stdout.split()[-1] for name in names}
    assert re.fullmatch(r"\d+\.\d+\.\d+", version)


def test_bash_completes_commands_and_their_options(stackproof):
    def complete(*words):
        call = f"COMP_WORDS=(stackproof {' '.join(words)}); COMP_CWORD={len(words)}; _stackproof"
        script = f'{stackproof("completion", "bash").stdout}\n{call}; echo "${{COMPREPLY[@]}}"'
        return subprocess.check_output(["bash", "-c", script], text=True).split()

    assert complete("ca") == ["capture", "calibrate"]
    assert complete("analyze", "--h") == ["--help", "--html"]
    assert complete("analyze", "--expected", "e") == []
    assert stackproof("completion", "csh").returncode == 2


def test_a_heading_is_not_repeated_and_a_long_stack_is_folded(stackproof, tmp_path):
    rest = ";".join(f"function_{i}" for i in range(60))
    (tmp_path / "cpu.folded").write_text(f"main;{'a;b;' * 50}c 1\nmain;{rest};leaf 1\n")
    block = {"profile-type": "samples", "stack-content": [{"regular_expression": "x", "value": 1}]}
    (tmp_path / "e.json").write_text(json.dumps({"stacks": [block, block]}))
    text = stackproof("analyze", "--expected", "e.json", "--profiles", ".", cwd=tmp_path).stdout
    assert text.count("in cpu.folded: samples") == 1
    assert "%  main;(a;b) x50;c\n" in text
    assert "%  main;function_0;function_1;function_2 ... function_51;" in text
    assert max(map(len, text.splitlines())) < 180


def test_unknown_words_are_named_in_their_order(stackproof):
    unknown = stackproof("analyse", "one", "two")
    assert unknown.returncode == 2
    assert 'unknown command "analyse"; did you mean "analyze"?' in unknown.stderr
    extra = stackproof("dump", "file", "one", "--two")
    assert extra.returncode == 2
    assert "unexpected arguments: one --two" in extra.stderr
