"""What `stackproof init --ci` writes, and GitLab's jobs, run as its runners run them."""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
import yaml

HERE = Path(__file__).resolve().parent
WORKFLOW = yaml.safe_load((HERE.parent / ".github/workflows/profiler.yml").read_text())


@pytest.fixture
def init(stackproof, suite):
    """The suite is in a folder of the repository."""
    (suite.root.parent / ".git").mkdir()
    return lambda *arguments, cwd=suite.root: stackproof("init", *arguments, cwd=cwd)


def test_github_is_called_with_five_lines_at_this_version(init, stackproof, tmp_path):
    assert init("--ci", "github", "--repository", "o/r", cwd=tmp_path).returncode == 0
    text = (tmp_path / ".github/workflows/stackproof.yml").read_text()
    version = stackproof("--version").stdout.split()[1]
    assert len(text.splitlines()) == 5
    assert f"uses: o/r/.github/workflows/profiler.yml@v{version}\n" in text
    assert WORKFLOW["jobs"]["plan"]["steps"][1]["env"]["VERSION"] == version


def test_a_suite_in_a_folder_is_named_and_nothing_is_overwritten(init, suite, tmp_path):
    assert init("--ci", "github", "--tarball", 'a "b": c').returncode == 0
    file = tmp_path / ".github/workflows/stackproof.yml"
    given = yaml.safe_load(file.read_text())["jobs"]["stackproof"]["with"]
    assert given == {"suite": suite.root.name, "tarball": 'a "b": c'}
    assert given.keys() <= WORKFLOW[True]["workflow_call"]["inputs"].keys()  # YAML's `on`.
    assert "already exists" in init("--ci", "github").stderr
    (tmp_path / ".gitlab-ci.yml").write_text("mine")
    assert "- local: .gitlab/stackproof.yml" in init("--ci", "gitlab").stdout
    assert (tmp_path / ".gitlab-ci.yml").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--ci", "jenkins"], "must be github or gitlab"),
        (["--ci", "github", "--repository", "o/r@main\nx: y"], "must be OWNER/NAME"),
        (["--ci", "github", "--tarball", "${{ github.token }}"], "has a $"),
        (["--ci", "github", "--runtime", "python"], "needs --runtime and a NAME"),
        (["--tarball", "t", "--runtime", "python", "p"], "only for --ci"),
        ([], "a pipeline needs --ci"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(init, tmp_path, arguments, message):
    result = init(*arguments)
    assert result.returncode == 2
    assert message in result.stderr
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == []


@pytest.fixture
def gitlab(init, stackproof, tmp_path):
    """Runs a pipeline, and returns its first job that failed, or else the one that compares."""
    installed = tmp_path / "made/stackproof"
    shutil.copytree(HERE, installed / "share/stackproof/pipelines")
    (installed / "bin").symlink_to(stackproof.path.parent.resolve())
    with tarfile.open(tmp_path / "release.tar.gz", "w:gz") as tarball:
        tarball.add(installed, "stackproof")
    assert init("--ci", "gitlab", "--tarball", "release.tar.gz").returncode == 0
    (included,) = yaml.safe_load((tmp_path / ".gitlab-ci.yml").read_text())["include"]
    jobs = yaml.safe_load((tmp_path / included["local"]).read_text())
    common = jobs[".stackproof"]

    def job(name, **env):
        # The first line installs Alpine's packages.
        script = "\n".join(common["before_script"][1:] + jobs[name]["script"])
        variables = {key: value.replace("$$", "$") for key, value in common["variables"].items()}
        variables |= {"PATH": os.environ["PATH"], "TMPDIR": str(tmp_path), "STACKPROOF_LABEL": ""}
        return subprocess.run(
            ["sh", "-ec", script],
            cwd=tmp_path,
            env=variables | env,
            capture_output=True,
            text=True,
            check=False,
        )

    def pipeline(commit, is_main=False, **env):
        shutil.rmtree(tmp_path / "stackproof-results", ignore_errors=True)
        for index in "12":
            shard = job("stackproof shard", CI_NODE_INDEX=index, CI_NODE_TOTAL="2", **env)
            if shard.returncode != 0:
                return shard
        result = job("stackproof", CI_COMMIT_SHA=commit)
        assert not is_main or job("stackproof baseline", CI_COMMIT_SHA=commit).returncode == 0
        return result

    return pipeline


def test_gitlab_fails_what_is_worse_than_the_default_branch(gitlab, suite):
    suite.add("a")
    assert "There is no baseline" in gitlab("1", is_main=True).stdout
    suite.add("a", 'printf "main;a 2\\nmain;b 2\\n" >"$DATA_DIR/cpu.folded"')
    suite.add("b")
    for _ in range(2):  # A second run of the commit is not compared with its first.
        worse = gitlab("2", is_main=True)
        assert worse.returncode == 1
        assert "| a | holds | fails | a: expected" in worse.stdout
    later = gitlab("3")
    assert later.returncode == 0
    assert "### Still failing" in later.stdout
    assert "### Trend" in later.stdout


def test_a_selection_of_nothing_fails_the_pipeline(gitlab, suite):
    suite.add("a")
    assert gitlab("1", STACKPROOF_LABEL="^no-such-label$").returncode == 1


def test_a_test_that_leaves_no_result_to_judge_is_refused(gitlab, suite):
    suite.add("a")
    assert "unset STACKPROOF_BASE" in gitlab("1", STACKPROOF_BASE="A=1").stderr


def test_a_branch_is_compared_with_where_it_left_the_default_branch(gitlab, suite, tmp_path):
    def commit(*parents):
        user = ["-c", "user.name=t", "-c", "user.email=t@example.invalid", "-C", tmp_path]
        git = ["git", *user]
        subprocess.run([*git, "init", "--quiet"], check=True)
        tree = subprocess.check_output([*git, "write-tree"], text=True).strip()
        made = [*git, "commit-tree", tree, "-m", os.urandom(8).hex(), *parents]
        return subprocess.check_output(made, text=True).strip()

    suite.add("a")
    fork = commit()
    gitlab(fork, is_main=True)
    suite.add("added_on_main")
    gitlab(commit("-p", fork), is_main=True)
    shutil.rmtree(suite.root / "scenarios/added_on_main")
    assert gitlab(commit("-p", fork)).returncode == 0
    assert gitlab(commit()).returncode == 1


def test_the_baseline_keeps_the_last_five(tmp_path):
    (tmp_path / "scoreboard.json").write_text("{}")
    for commit in "abcdefe":
        subprocess.run([HERE / "keep", tmp_path, tmp_path / "kept", commit], check=True)
    assert [file.stem[-1] for file in sorted(tmp_path.glob("kept/*"))] == list("bcdfe")
