"""A suite and its data/, as the first release with adapters made them. Its profilers are made up.

`result-1/` has a result of the first version, which that release did not yet write.
"""

import json
import shutil
from pathlib import Path

import pytest

OUTCOMES = {
    "lossy_cpu": "bug",
    "lossy_cpu_wall": "limit",
    "lossy_own": "bug",
    "lossy_cpu_absent": "not_run",
    # The changelog says why these no longer hold.
    "flaky_cpu": "fails",
    "anyshare_cpu": "undecided",
    "anyshare_mine": "undecided",
}


@pytest.fixture
def stored(suite):
    shutil.copytree(Path(__file__).with_name("stored"), suite.root, dirs_exist_ok=True)
    return suite


@pytest.fixture
def cells(stored, stackproof):
    def draw(*folders):
        board = stackproof("scoreboard", *folders, "--json", "-", cwd=stored.root)
        return {cell["scenario"]: cell for cell in json.loads(board.stdout)["cells"]}

    return draw


def test_its_data_is_drawn_whole(cells):
    drawn = cells("data")
    assert {name: drawn[name]["outcome"] for name in OUTCOMES} == OUTCOMES
    assert (drawn["flaky_cpu"]["passed_runs"], drawn["flaky_cpu"]["runs"]) == (1, 3)
    assert drawn["lossy_cpu_wall"]["total_error_percent"] == -75
    assert drawn["lossy_own"]["known_bugs"][0]["upstream"] == "tracker 7"
    assert "no-such-program" in drawn["lossy_cpu_absent"]["reason"]


def test_the_scoreboards_json_keeps_its_keys_and_their_values(stored, cells):
    (old,) = json.loads((stored.root / "scoreboard.json").read_text())["cells"]
    assert old.items() <= cells(old["run"])["lossy_cpu"].items()


@pytest.mark.parametrize(
    ("name", "codes"),
    [("lossy_cpu", [0]), ("lossy_own", [0]), ("flaky_cpu", [1, 1, 0]), ("anyshare_cpu", [1])],
)
def test_its_runs_are_judged_again(stored, stackproof, name, codes):
    assert codes == [
        stackproof(
            "analyze", "--expected", run / "expected_profile.json", "--profiles", run
        ).returncode
        for run in stored.runs(name)
    ]


def test_its_adapters_and_its_behaviour_run_beside_the_old_data(stored, cells):
    before = set(stored.root.glob("data/*"))
    stored.run("--gtest_filter=" + ":".join(f"{name}.*" for name in OUTCOMES))
    drawn = cells("data")
    assert {name: drawn[name]["outcome"] for name in OUTCOMES} == OUTCOMES | {
        "anyshare_cpu": "fails"
    }
    assert "lets every value pass" in drawn["anyshare_cpu"]["reason"]
    assert stored.root / drawn["lossy_own"]["run"] not in before


def test_a_stored_result_opens_without_its_run(cells):
    cell = cells("result-1")["lossy_cpu"]
    assert (cell["outcome"], cell["total_error_percent"], cell["runs"]) == ("bug", -50, 1)
    assert cell["known_bugs"][0]["why"] == "It loses half."
    assert list(cell["frame_rules"].values()) == [pytest.approx(100 / 3)]
