"""Fixtures for the tests that use the built programs as a user would."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent
BIN = Path(os.environ.get("STACKPROOF_BIN", ROOT / "build" / "bin"))

# The caller's settings must not leak into a test's suite.
SETTINGS = ("STACKPROOF_", "TEST_SCENARIOS", "TEST_RUN_SECS", "FLAKINESS_RUNS", "NETWORK_HOST")
KEPT = ("STACKPROOF_ROOT_IMAGE",)


class Program:
    def __init__(self, path):
        self.path = path

    def environment(self, env):
        inherited = {
            key: value
            for key, value in os.environ.items()
            if key in KEPT or not key.startswith((*SETTINGS, "GTEST_"))
        }
        return inherited | {key: str(value) for key, value in (env or {}).items()}

    def __call__(self, *args, cwd=None, env=None):
        return subprocess.run(
            [self.path, *map(str, args)],
            cwd=cwd,
            env=self.environment(env),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=600,
            check=False,
        )


@pytest.fixture
def program():
    return lambda name: Program(BIN / name)


@pytest.fixture
def stackproof(program):
    return program("stackproof")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # Slow to load, and few tests need it.

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("google-chrome")
        )


@pytest.fixture
def show(browser):
    """Opens a page, which must load nothing and raise no error."""
    page = browser.new_context(offline=True, viewport={"width": 1200, "height": 900}).new_page()
    trouble = []
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: message.type == "error" and trouble.append(message))
    page.on("dialog", trouble.append)
    page.on("request", lambda r: r.is_navigation_request() or trouble.append(r.url))

    def open_page(path):
        page.goto(path.as_uri())
        return page

    yield open_page
    assert trouble == []


WRITE_PROFILE = 'printf "main;a 1\\nmain;b 2\\n" > "$DATA_DIR/cpu.folded"'
THIRDS = 'printf "main;workload;a;spin 200\\nmain;workload;b;spin 400\\n" >cpu.folded'
SHARES = [
    {"name": "a", "regular_expression": "^main;a$", "percent": 33, "value": 1},
    {"name": "b", "regular_expression": "^main;b$", "percent": 66, "value": 2},
]


class Suite:
    """A made-up suite, for testing the plugin itself. The shipped scenarios run real profilers."""

    write_profile = WRITE_PROFILE
    write_thirds = THIRDS

    def __init__(self, root, binary):
        self.root = root
        self.binary = binary
        (root / "scenarios").mkdir(parents=True)

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def add(self, name, script=WRITE_PROFILE, dockerfile=None, entries=SHARES, **config):
        folder = f"scenarios/{name}"
        expectation = {"stacks": [{"profile-type": "samples", "stack-content": entries}]}
        self.write(f"{folder}/expected_profile.json", json.dumps(expectation, indent=1))
        if script is not None:
            self.write(f"{folder}/run", f"#!/bin/bash\n{script}\n").chmod(0o755)
        if dockerfile is not None:
            self.write(f"{folder}/Dockerfile", dockerfile)
        if config:
            self.write(f"{folder}/scenario.json", json.dumps(config))

    def adapter(self, name="p", script=THIRDS, **keys):
        """Its `run` starts no workload, but writes a truth of 2 s and 4 s beside its profile."""
        folder = f"scenarios/_profilers/{name}"
        figures = {"a": 2 * 10**9, "b": 4 * 10**9, "total": 6 * 10**9}
        truth = {f"{p}_{c}_ns": ns for p, ns in figures.items() for c in ("cpu", "wall")}
        lines = ["#!/bin/bash", f"echo '{json.dumps(truth)}' >truth.json", script]
        self.write(f"{folder}/run", "\n".join(lines) + "\n").chmod(0o755)
        keys = {"runtime": "python", "modes": ["cpu"], "rate_hz": 100} | keys
        return self.write(f"{folder}/profiler.json", json.dumps(keys, indent=1))

    def tests(self, **env):
        listing = self.run("--gtest_list_tests", **env).stdout.splitlines()
        return [line.removesuffix(".") for line in listing if line.endswith(".")]

    def run(self, *args, **env):
        result = self.binary(*args, env={"STACKPROOF_ROOT": self.root} | env)
        result.output = result.stdout + result.stderr
        return result

    def ctest(self, *args, **env):
        # From a folder of its own, so that it leaves the log of the ctest that runs us alone.
        (listing,) = self.binary.path.parent.parent.glob("gtest_scenarios/*_scenarios-*.cmake")
        self.write("ctest/CTestTestfile.cmake", f'include("{listing}")')
        return subprocess.run(
            ["ctest", "--test-dir", self.root / "ctest", *args],
            env=self.binary.environment({"STACKPROOF_ROOT": self.root} | env),
            capture_output=True,
            text=True,
            check=False,
        )

    def start(self, **env):
        """Returns once the workload has created the file `started` in its folder."""
        process = subprocess.Popen(
            [self.binary.path],
            env=self.binary.environment({"STACKPROOF_ROOT": self.root} | env),
            stdout=subprocess.PIPE,
        )
        self.wait_until(lambda: any(self.root.glob("data/*/started")) or process.poll() is not None)
        return process

    def runs(self, name):
        return sorted(self.root.glob(f"data/{name}-*"))

    def facts(self, name):
        return json.loads((self.runs(name)[-1] / "run.json").read_text())

    @staticmethod
    def wait_until(condition):
        deadline = time.monotonic() + 300
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)


@pytest.fixture
def suite(tmp_path, program):
    return Suite(tmp_path / "my suite, v1:2", program("stackproof-scenarios"))
