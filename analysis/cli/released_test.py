"""What a released stackproof stored still opens, whole, and its reports' keys keep their values."""

import json
import shutil
from pathlib import Path

import pytest

RELEASES = sorted((Path(__file__).parent.parent / "testing" / "released").iterdir())
# Sentences for people, and the lists that later releases add rows to.
FREE = {"summary", "message", "remark", "why_not", "notes", "measures"}


def assert_keeps(old, new, path=""):
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), path
        for key in old.keys() - FREE:
            assert_keeps(old[key], new[key], f"{path}.{key}")
    elif isinstance(old, list):
        for one, other in zip(old, new, strict=True):
            assert_keeps(one, other, path)
    else:
        assert new == (pytest.approx(old) if isinstance(old, float) else old), path


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


EXPECTED = ("--expected", "scenarios/split/expected_profile.json")
RUNS = [f"runs/{i}" for i in range(1, 5)]


@pytest.mark.parametrize(
    ("report", "command"),
    [
        ("analysis.json", ("analyze", "--strict", *EXPECTED, "--profiles", RUNS[0])),
        ("calibration.json", ("calibrate", *EXPECTED, *RUNS)),
        ("comparison.json", ("compare", "--base", *RUNS, "--head", *RUNS)),
    ],
)
def test_stored_runs_give_the_stored_reports(stackproof, stored, report, command):
    result = stackproof(*command, "--json", "-", cwd=stored)
    assert result.returncode == 0, result.stderr
    assert_keeps(json.loads((stored / report).read_text()), json.loads(result.stdout))


def test_a_stored_page_joins_with_all_its_data(stackproof, stored):
    def data(name):
        page = (stored / name).read_text()
        return json.loads(page.split('type="application/json">')[1].split("</script>")[0])

    assert stackproof("report", "page.html", "-o", "joined.html", cwd=stored).returncode == 0
    assert data("joined.html")["sets"] == data("page.html")["sets"]


def test_a_stored_scenario_runs(program, stored):
    result = program("stackproof-scenarios")(cwd=stored)
    assert result.returncode == 0, result.stdout
    assert "warning" not in result.stdout
