"""stackproof try, with the tests' own sampler and made-up adapters."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

SAMPLER = Path(__file__).parent.parent / "cells/test_sampler"
APP = """
import atexit, os, sys, time
import truth  # Its own, though the workloads have one of that name.

def busy(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        for _ in range(20_000):
            pass

def main():
    busy(float(os.environ.get("SECONDS_BUSY", 0.1)))
    print(open("input.txt").read(), sys.argv[1:], truth.MINE, os.environ.get("DATA_DIR"))
    print(os.environ.get("NOISE"))

atexit.register(lambda: open("made at exit", "w").close())
main()
sys.exit(int(os.environ.get("CODE", 0)))
"""
PROFILE = 'echo "main;a 10" >cpu.folded'


@pytest.fixture
def tryout(suite, stackproof):
    shutil.copytree(SAMPLER, suite.root / "scenarios/_profilers/s")
    suite.write("app.py", APP)
    suite.write("truth.py", "MINE = True")
    suite.write("input.txt", "in")

    def run(profilers, *flags, command=(sys.executable, "app.py"), **env):
        arguments = ("--profilers", profilers, "--runs", 2, *flags, "--", *command)
        return stackproof("try", *arguments, cwd=suite.root, env=env)

    return run


def row(result, title):
    (line,) = (line for line in result.stdout.splitlines() if line.strip().startswith(title))
    return re.split(" {2,}", line.strip())[1:]


def test_it_holds_each_total_against_the_os_and_finds_the_hot_function(tryout, suite):
    result = tryout("s", "--keep", "kept", SECONDS_BUSY=1.1, DATA_DIR="mine")
    assert result.returncode == 0, result.stdout + result.stderr
    assert abs(float(row(result, "Against the OS")[0].split("%")[0])) < 5
    assert float(row(result, "busy (app.py)")[0].removesuffix("%")) > 90
    assert row(result, "Exit code") + row(result, "Output") == ["the same", "the same"]
    assert "s: known faults that could apply: no_safepoints" in result.stdout
    assert (suite.root / "kept/s-1.stdout").read_text() == "in [] True mine\nNone\n"
    assert (suite.root / "made at exit").exists()
    assert not list(suite.root.glob("*.pprof"))


@pytest.mark.parametrize(
    "command",
    [("-m", "app", "a b"), ("-u", "-X", "utf8", "app.py", "a b"), ("-uc", "import app", "a b"), ()],
)
def test_it_takes_a_python_command_as_users_type_it(tryout, suite, command):
    suite.write("tool", f"#!{sys.executable}\n{APP}").chmod(0o755)
    command = (sys.executable, *command) if command else ("./tool", "a b")
    result = tryout("s", "--keep", "kept", command=command)
    assert result.returncode == 0, result.stdout + result.stderr
    assert (suite.root / "kept/s-1.stdout").read_text() == "in ['a b'] True None\nNone\n"


def test_a_change_to_the_program_is_shown_and_a_profilers_chatter_is_none(tryout, suite):
    suite.adapter("loud", script=f'echo hello; "${{@:2}}"; code=$?; {PROFILE}; exit $code')
    suite.adapter("rude", script=f'NOISE=1 "${{@:2}}"; {PROFILE}')
    suite.adapter("fatal", script=f'CODE=7 "${{@:2}}"; {PROFILE}')
    result = tryout("loud,rude,fatal", CODE=3)
    assert result.returncode == 0, result.stdout + result.stderr
    assert row(result, "Exit code") == ["the same", "the same", "7, not 3"]
    assert row(result, "Output") == ["the same", "changed", "the same"]
    varying = tryout("loud", command=(sys.executable, "-c", "import os; print(os.getpid())"))
    assert row(varying, "Output") == ["varies anyway"]


ODD = """
import atexit, os, pickle, random, sys, time
time.sleep(0.05)

class Saver:
    def __del__(self, open=open):
        open("finalized", "a").write("x")

saver = Saver()
atexit.register(lambda: open("pickled", "ab").write(pickle.dumps(Saver)[:1]))
with sys.stdout:
    print(random.MINE, os.path.isabs(__file__))
"""


@pytest.mark.parametrize("flags", [(), ("-Bu",)])
def test_the_program_keeps_its_modules_and_its_folder_to_the_end(tryout, suite, flags):
    suite.write("own/odd.py", ODD)
    suite.write("own/random.py", "MINE = True")
    result = tryout("s", "--keep", "kept", command=(sys.executable, *flags, "own/odd.py"))
    assert result.returncode == 0, result.stdout + result.stderr
    assert (suite.root / "kept/s-1.stdout").read_text() == "True True\n"
    assert [(suite.root / name).stat().st_size for name in ("finalized", "pickled")] == [5, 5]


def test_any_other_program_runs_in_the_users_folder(tryout, suite):
    suite.adapter(script=f'"${{@:2}}"; {PROFILE}', runtime="native")
    result = tryout("p", "--keep", "kept", command=("cat", "input.txt"))
    assert result.returncode == 0, result.stdout + result.stderr
    assert (suite.root / "kept/p-1.stdout").read_text() == "in"


@pytest.mark.skipif(not shutil.which("node"), reason="it needs Node")
def test_a_hook_for_node_runs_around_the_program(tryout, suite):
    suite.write(
        "scenarios/_profilers/n/profiler.json",
        '{"runtime": "node", "modes": ["cpu"], "rate_hz": 100}',
    )
    suite.write(
        "scenarios/_profilers/n/hook.js",
        "let seen; exports.start = async (mode) => { seen = mode; };"
        'exports.stop = () => require("fs").writeFileSync("cpu.folded", `main;${seen} 10\\n`);',
    )
    suite.write("app.js", 'console.log(require("fs").readFileSync("input.txt", "utf8"));')
    result = tryout("n", "--keep", "kept", command=("node", "app.js"))
    assert row(result, "cpu") == ["100.0%"], result.stdout + result.stderr
    assert (suite.root / "kept/n-1.stdout").read_text() == "in\n"


def test_a_missing_or_dead_profiler_is_named_and_has_no_cost(tryout, suite):
    suite.adapter("missing", version="no-such-profiler", install="pip install it")
    suite.adapter("dead", script='echo "out of luck"; "${@:2}"')
    result = tryout("missing,dead,s")
    assert result.returncode == 2
    assert (
        "missing: the profiler is not installed, or does not start. "
        "To install it, run: pip install it" in result.stdout
    )
    assert (
        "dead: run 1 under this profiler exited with code 0, and left no profile" in result.stdout
    )
    assert "out of luck" in result.stdout
    assert len(row(result, "Extra CPU time")) == 1


# A second has 200 samples, so a fault in one of a hundred would often hit none.
@pytest.mark.parametrize(
    ("fault", "least", "most"), [("", 0, 0.5), ("often doubled frame+torn", 0.5, 20)]
)
def test_learned_calls_show_impossible_stacks(tryout, fault, least, most):
    result = tryout("s", "--learn-calls", FAULT=fault, SECONDS_BUSY=1)
    assert least <= float(row(result, "Impossible stacks")[0].removesuffix("%")) <= most


def test_only_the_faults_that_the_program_could_meet_are_named(tryout, suite):
    bugs = {
        cell: {"why": "w", "cells": [cell], "fails": [{"run": "crash"}]}
        for cell in ("cpu", "thread_churn", "start_stop", "allocations")
    }
    suite.adapter(
        script=f'"${{@:2}}"; {PROFILE}',
        modes=["cpu", "alloc"],
        features=["threads", "restart"],
        known_bugs=bugs,
    )
    assert "could apply: cpu\n" in tryout("p").stdout
    threads = "import threading, time; threading.Thread(target=time.sleep, args=[1]).start()"
    result = tryout("p", command=(sys.executable, "-c", threads))
    assert "could apply: cpu, thread_churn\n" in result.stdout


@pytest.mark.parametrize(
    ("profilers", "flags", "command", "complaint"),
    [
        ("pyspi", (), ("true",), 'did you mean "pyspy"?'),
        ("s:heap", (), ("true",), 'has no mode "heap"'),
        ("s,rbspy", (), ("true",), "cannot profile one program"),
        ("go", (), ("true",), "must be compiled into the program"),
        ("s", (), ("no-such-program",), "cannot start no-such-program"),
        ("s", (), (sys.executable,), "names no script"),
        ("s", (), ("true", "app.py"), "is neither a Python interpreter"),
        ("s", (), (), "it goes after --"),
        ("s", ("-o", "app.py"), ("true",), "will not replace it"),
        ("s", ("--keep", "scenarios"), ("true",), "is not empty"),
    ],
)
def test_bad_usage_is_refused(tryout, profilers, flags, command, complaint):
    result = tryout(profilers, *flags, command=command)
    assert result.returncode == 2
    assert complaint in result.stderr


def test_the_page_has_a_graph_for_each_and_keeps_text_as_text(tryout, suite):
    hostile = "</script><img src=x onerror=alert(1)>"
    suite.adapter(script=f'"${{@:2}}"; echo {json.dumps(f"main;{hostile} 10")} >cpu.folded')
    assert tryout("s,p", command=(sys.executable, "app.py", hostile)).returncode == 0
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("google-chrome")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        trouble = []
        page.on("pageerror", trouble.append)
        page.goto((suite.root / "stackproof-try.html").as_uri())
        expect(page.locator("h1")).to_contain_text(hostile)
        expect(page.locator("canvas")).to_have_count(2)
        page.get_by_role("button", name="busy").click()
        expect(page.get_by_role("status").first).to_contain_text("Found")
        assert (trouble, page.locator("img").count()) == ([], 0)
