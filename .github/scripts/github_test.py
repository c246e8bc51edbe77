"""The workflows' scripts, run as GitHub runs them, and the rules that the workflows must keep."""

import hashlib
import http.server
import json
import os
import platform
import re
import subprocess
import threading
from pathlib import Path

import pytest
import yaml

HERE = Path(__file__).resolve().parent
WORKFLOWS = HERE.parent / "workflows"


@pytest.fixture
def step(tmp_path, stackproof):
    def run(*command, **env):
        summary, output = tmp_path / "summary.md", tmp_path / "output"
        summary.write_text("")
        output.write_text("")
        runner = {
            "PATH": os.environ["PATH"],
            "RUNNER_TEMP": tmp_path,
            "GITHUB_WORKSPACE": tmp_path,
            "GITHUB_STEP_SUMMARY": summary,
            "GITHUB_OUTPUT": output,
            "STACKPROOF": stackproof.path,
            "STACKPROOF_BIN": stackproof.path.parent,
        }
        result = subprocess.run(
            command,
            cwd=tmp_path,
            env={key: str(value) for key, value in (runner | env).items()},
            capture_output=True,
            text=True,
            check=False,
        )
        result.summary, result.outputs = summary.read_text(), output.read_text()
        heeded = re.sub(r"::stop-commands::(\w+)\n.*?\n::\1::\n", "", result.stdout, flags=re.S)
        result.commands = [line for line in heeded.splitlines() if line.lstrip().startswith("::")]
        return result

    return run


@pytest.fixture
def analyze(step, tmp_path):
    def run(*entries, **env):
        (tmp_path / "my run").mkdir(exist_ok=True)
        (tmp_path / "my run/cpu.folded").write_text("main;a 1\nmain;<b>|[x](y) 3\n")
        file = tmp_path / "a,b:c.json"
        stacks = [{"profile-type": "samples", "stack-content": entries}]
        file.write_text(json.dumps({"stacks": stacks}, indent=1))
        return step(HERE / "analyze.py", **{"EXPECTED_JSON": file, "PPROF_PATH": "my run"} | env)

    return run


def test_the_action_annotates_failing_lines(analyze):
    holds = {"regular_expression": ";a$", "percent": 25}
    passed = analyze(holds)
    assert (passed.returncode, passed.commands) == (0, [])
    assert "| ok | 7 |" in passed.summary
    assert Path(passed.outputs.splitlines()[1]).read_text().startswith("<!doctype html>")

    failed = analyze(holds, {"regular_expression": "<b>", "percent": 5, "name": "<b>|\n::error::x"})
    assert failed.returncode == 1
    (command,) = failed.commands
    assert command.startswith(
        "::error file=a%2Cb%3Ac.json,line=11,title=<b>|%0A%3A%3Aerror%3A%3Ax::"
        "expected 5%25 ± 0 points, actual 75%25"
    )
    rows = failed.summary.strip().splitlines()[4:]
    assert [row.split(" | ")[0] for row in rows] == ["| FAIL", "| ok"]
    assert "<b>" not in failed.summary
    assert rows[0].count("|") == rows[1].count("|")


def test_the_action_fails_on_bad_input_and_when_strict(analyze):
    bad = analyze({"regular_expression": "(", "percent": 5})
    assert bad.returncode == 1
    assert "file=a%2Cb%3Ac.json,line=7::" in bad.commands[0]
    assert "a,b:c.json: line 7" in Path(bad.outputs.splitlines()[1]).read_text()
    loose = {"regular_expression": ";a$", "percent": 25, "error_margin": 30}
    warned = analyze(loose)
    assert warned.returncode == 0
    assert warned.commands[0].startswith("::warning file=")
    assert analyze(loose, STRICT="true").returncode == 1
    assert analyze(loose, STRICT="yes").returncode == 1
    assert "no such folder" in analyze(loose, PPROF_PATH="--help").commands[0]
    assert analyze(loose, PPROF_PATH="").returncode == 1


def test_shards_merge_into_one_summary(step, suite, program, tmp_path):
    suite.add("a-passes")
    suite.add("b_fails", "echo '::error::from the workload'; exit 1")
    suite.add("c_skips", requires={"programs": ["no-such-program"]})
    suite.add("d_is_lost")

    def run(pattern, shards, skips="^c_", **env):
        listing = ("-pattern", pattern, "-chunk-size", "1")
        matrix = program("list-scenarios")(*listing, cwd=suite.root).stdout
        results = tmp_path / f"results {pattern}"
        results.mkdir()
        codes = []
        for i, shard in enumerate(json.loads(matrix)[:shards]):
            env |= {"STACKPROOF_ROOT": suite.root, "TEST_SCENARIOS": shard["regex"]}
            result = step(HERE / "run_shard", **env)
            assert result.commands == []
            codes.append(result.returncode)
            (suite.root / "results").rename(results / str(i))
        return codes, step(HERE / "merge_shards.py", results, MATRIX=matrix, EXPECTED_SKIPS=skips)

    codes, merged = run(".*", 3)
    assert (codes, merged.returncode) == ([0, 1, 0], 1)
    assert merged.stdout == "1 FAILED, 1 NO RESULT, 1 skipped, 1 passed\n"
    assert "\nb_fails, d_is_lost\n" in merged.outputs
    assert "exited with code 1" in merged.summary
    assert (tmp_path / "results .*/1/shard.html").exists()
    assert run("c.*", 1)[1].returncode == 1
    _, surprised = run("(a|c).*", 2, skips="^a")
    assert (surprised.returncode, surprised.stdout) == (1, "1 FAILED, 1 passed\n")
    assert "does not allow this skip" in surprised.summary
    _, repeated = run("[ac].*", 2, FLAKINESS_RUNS=3)
    assert repeated.returncode == 0
    assert "| passed | a-passes | 3 of 3 |" in repeated.summary


@pytest.mark.parametrize(("passing", "code"), [(18, 1), (19, 0)])
def test_one_scenario_in_twenty_may_be_undecided(step, suite, passing, code):
    fails = [{"name": "a", "min": 2, "max": 3, "sometimes": True}]
    entries = [{"name": "a", "regular_expression": "^main;a$", "value": 1}]
    suite.add("shy", entries=entries, known_bug={"why": "It is a race.", "fails": fails})
    for i in range(passing):
        suite.add(f"sound_{i}")
    assert step(HERE / "run_shard", STACKPROOF_ROOT=suite.root).returncode == 0
    merged = step(HERE / "merge_shards.py", suite.root / "results", MATRIX="[]")
    assert (merged.returncode, merged.stdout.splitlines()[0]) == (
        code,
        f"1 undecided, {passing} passed",
    )


def test_the_plan_has_the_cells_of_the_catalogue(program):
    listed = program("list-scenarios")("-pattern", "native_cpu", cwd=HERE.parents[1])
    assert [shard["names"] for shard in json.loads(listed.stdout)] == ["native_cpu"]


def test_a_shard_keeps_what_the_scoreboard_shows(step, suite, stackproof):
    suite.adapter()
    step(HERE / "run_shard", STACKPROOF_ROOT=suite.root, TEST_SCENARIOS="p_(cpu|names)$")
    whole, kept = (
        stackproof("scoreboard", "data", "--json", "-", cwd=suite.root / folder).stdout
        for folder in (".", "results")
    )
    assert kept == whole
    assert {"holds", "fails"} <= {cell["outcome"] for cell in json.loads(kept)["cells"]}


class Loopback(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((self.headers["Content-Type"], json.loads(body)))
        self.send_response(200 if self.path == "/hook" else 403)
        self.end_headers()

    def do_GET(self):
        body = self.server.files.get(self.path)
        self.send_response(200 if body else 404)
        self.end_headers()
        self.wfile.write(body or b"")


@pytest.fixture
def server():
    with http.server.HTTPServer(("127.0.0.1", 0), Loopback) as server:
        server.posts, server.files = [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_slack_hears_of_failures_outside_pull_requests(step, server):
    def notify(**env):
        run = {
            "SLACK_WEBHOOK": f"{server.url}/hook",
            "GITHUB_EVENT_NAME": "schedule",
            "GITHUB_SERVER_URL": "https://example.com",
            "GITHUB_REPOSITORY": "o/r",
            "GITHUB_RUN_ID": 7,
            "TEST_SCENARIOS": "\"'$(x)\\.*",
            "FAILED_SCENARIOS": "a, b",
        }
        return step(HERE / "notify_slack.py", **run | env)

    assert notify(SLACK_WEBHOOK="").returncode == 0
    assert notify(GITHUB_EVENT_NAME="pull_request").returncode == 0
    assert server.posts == []
    assert notify().returncode == 0
    payload = {"scenario": "a, b", "scenarios": "\"'$(x)\\.*"}
    payload["failed_run_url"] = "https://example.com/o/r/actions/runs/7"
    assert server.posts == [("application/json", payload)]
    refused = notify(SLACK_WEBHOOK=f"{server.url}/secret")
    assert refused.returncode == 1
    assert "403" in refused.stderr
    assert "secret" not in refused.stdout + refused.stderr


@pytest.mark.parametrize(
    ("system", "name"),
    [
        ("Linux", f"stackproof-linux-{platform.machine()}"),
        ("macOS", f"stackproof-macos-{platform.machine()}"),
        ("Windows", "stackproof-windows-x86_64.exe"),
    ],
)
def test_the_action_takes_the_released_program_only_with_its_checksum(step, server, system, name):
    asset = f"/o/r/releases/download/v1.2.3/{name}"
    released = b"#!/bin/sh\necho released\n"
    server.files[f"{asset}.sha256"] = f"{hashlib.sha256(released).hexdigest()}  {name}\n".encode()
    env = {"GITHUB_SERVER_URL": server.url, "ACTION_REPOSITORY": "o/r", "ACTION_REF": "v1.2.3"}
    env["RUNNER_OS"] = system

    server.files[asset] = released + b"echo tampered\n"
    refused = step(HERE / "install_analyzer", **env)
    assert (refused.returncode, refused.outputs) == (1, "")
    assert "checksum" in refused.stderr
    server.files[asset] = released
    installed = step(HERE / "install_analyzer", **env)
    assert Path(installed.outputs.strip().removeprefix("program=")).read_bytes() == released


def test_a_downstream_commit_becomes_an_address_and_nothing_else_does(step):
    workflow = yaml.safe_load((WORKFLOWS / "downstream-python.yml").read_text())
    script = ("bash", "-e", "-c", workflow["jobs"]["address"]["steps"][0]["run"])
    url = f"url=https://dd-trace-py-builds.s3.amazonaws.com/{'ab' * 20}/install.sh\n"
    assert step(*script, SHA="ab" * 20).outputs == url
    assert step(*script, SHA="AB" * 20).outputs == url
    for bad in ("", "main", "abcdef12", "abcdef12/../x", "abcdef12\nurl=x"):
        result = step(*script, SHA=bad)
        assert (result.returncode, result.outputs) == (1, "")


def test_the_action_is_the_same_at_both_paths_and_has_default_inputs():
    root = HERE.parents[1]
    short = (root / "analyze/action.yml").read_text()
    first = (root / ".github/actions/analyze/action.yml").read_text()
    action = yaml.safe_load(short)
    assert action == yaml.safe_load(first.replace("/../../scripts/", "/../.github/scripts/"))
    defaults = [action["inputs"][name]["default"] for name in ("expected_json", "pprof_path")]
    assert defaults == ["expected.json", "pprof/"]


def test_no_script_has_an_expression_substituted_into_it():
    scripts = []
    for file in HERE.parent.rglob("*.yml"):
        document = yaml.safe_load(file.read_text())
        for job in document.get("jobs", {"action": document.get("runs")}).values():
            scripts += [one["run"] for one in job.get("steps", []) if "run" in one]
    assert len(scripts) > 10
    assert [script for script in scripts if "${{" in script] == []


def test_no_control_character_reaches_an_annotation(analyze):
    failed = analyze({"regular_expression": "x", "percent": 5, "name": "\x1b[2J\x00\x85"})
    assert r"title=\x1b[2J\x00\x85::" in failed.commands[0]
