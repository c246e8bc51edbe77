"""`stackproof init`, for the shipped runtimes and for a user's own."""

import json
from pathlib import Path

import pytest

WORKLOADS = Path(__file__).resolve().parents[2] / "scenarios/_workloads"
SHIPPED = sorted(harness.parent.name for harness in WORKLOADS.glob("*/harness"))
OWN = {"modes": ["wall", "alloc"], "hook": "templates/hook.lua"}


@pytest.fixture
def init(stackproof, tmp_path):
    return lambda runtime: stackproof("init", "--runtime", runtime, "p", cwd=tmp_path)


def add_runtime(root, name, keys):
    folder = root / "scenarios/_workloads" / name
    (folder / "templates").mkdir(parents=True)
    (folder / "harness").touch()
    (folder / "templates/hook.lua").write_text("error('fill this in')\n")
    if keys is not None:
        (folder / "runtime.json").write_text(keys if isinstance(keys, str) else json.dumps(keys))


def written(root):
    return {file.name: file.read_text() for file in root.glob("scenarios/_profilers/p/*")}


@pytest.mark.parametrize("runtime", SHIPPED)
def test_a_shipped_runtime_gives_the_template_in_its_folder(init, tmp_path, runtime):
    keys = json.loads((WORKLOADS / runtime / "runtime.json").read_text())
    template = WORKLOADS / runtime / keys["hook"]
    assert init(runtime).returncode == 0
    files = written(tmp_path)
    adapter = json.loads(files.pop("profiler.json"))
    assert (adapter["runtime"], adapter["modes"]) == (runtime, keys["modes"][:1])
    assert files == {template.name: template.read_text()}


def test_an_own_runtime_gives_its_template_and_its_first_mode(init, tmp_path):
    add_runtime(tmp_path, "lua", OWN | {"$schema": "s", "note": "n"})
    result = init("lua")
    assert "wrote scenarios/_profilers/p/profiler.json and hook.lua" in result.stdout
    files = written(tmp_path)
    adapter = json.loads(files.pop("profiler.json"))
    assert (adapter["runtime"], adapter["modes"]) == ("lua", ["wall"])
    assert files == {"hook.lua": "error('fill this in')\n"}


def test_a_runtime_that_lists_no_modes_measures_cpu(init, tmp_path):
    add_runtime(tmp_path, "lua", {"hook": OWN["hook"]})
    assert init("lua").returncode == 0
    assert json.loads(written(tmp_path)["profiler.json"])["modes"] == ["cpu"]


def test_a_suite_cannot_replace_a_shipped_runtime(init, tmp_path):
    add_runtime(tmp_path, "python", OWN)
    assert init("python").returncode == 0
    assert set(written(tmp_path)) == {"profiler.json", "hook.py"}


def test_an_unknown_runtime_lists_the_shipped_ones_and_the_own(init, tmp_path):
    add_runtime(tmp_path, "lua", OWN)
    (tmp_path / "scenarios/_workloads/julia").mkdir()
    result = init("julia")
    assert result.returncode == 2
    assert "no scenarios/_workloads/julia/harness" in result.stderr
    assert f"there are: {', '.join([*SHIPPED, 'lua'])}\n" in result.stderr


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (None, "is missing"),
        ("{", "line 1"),
        ({"modes": ["cpu"]}, '"hook" is missing'),
        (OWN | {"modes": []}, "must list the modes"),
        (OWN | {"hok": "h"}, "hok"),
        (OWN | {"hook": "templates/lost.lua"}, "lost.lua"),
        (OWN | {"hook": "templates"}, "templates"),
        (OWN | {"hook": ""}, "inside the runtime's folder"),
        (OWN | {"hook": "templates/../../lua/harness"}, "inside the runtime's folder"),
        (OWN | {"hook": __file__}, "inside the runtime's folder"),
    ],
)
def test_a_mistake_in_runtime_json_is_named_and_nothing_is_written(init, tmp_path, keys, message):
    add_runtime(tmp_path, "lua", keys)
    result = init("lua")
    assert result.returncode == 2
    assert "scenarios/_workloads/lua/runtime.json: " in result.stderr
    assert message in result.stderr
    assert not (tmp_path / "scenarios/_profilers").exists()
