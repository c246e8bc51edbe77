"""What an engine is asked to build, and when, as a client that notes it all sees it."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

# As BuildKit, it keeps no image that a build starts from.
CLIENT = r"""#!/bin/bash
here=$(dirname "$0")
echo "$*" >>"$here/asked"
case $1 in
  info) echo '{"SecurityOptions": []}' ;;
  images) cat "$here/images" ;;
  image) exit 1 ;;
  pull) [[ ! -e $here/offline ]] && echo "image ${*: -1} sha256:pulled" >>"$here/images" ;;
  build) find . ! -type d -printf '%P\n' >"$here/sent"
    while [[ $1 != --tag ]]; do shift; done
    echo "image $2 sha256:$RANDOM$RANDOM" >>"$here/images" ;;
  create) exit 1 ;;
esac
"""
TOOLS = ("bash", "cat", "dirname", "find", "grep", "timeout")


class Engine:
    def __init__(self, suite, folder):
        self.suite = suite
        self.folder = folder
        folder.mkdir()
        self.program("docker", CLIENT)
        (folder / "images").touch()
        for tool in TOOLS:
            (folder / tool).symlink_to(shutil.which(tool))

    def program(self, name, text):
        (self.folder / name).write_text(text)
        (self.folder / name).chmod(0o755)

    def run(self, *args, **env):
        return self.suite.run(*args, STACKPROOF_ENGINE="docker", PATH=self.folder, **env)

    def asked(self, verb):
        lines = (self.folder / "asked").read_text().splitlines()
        return [line for line in lines if line.startswith(verb + " ")]

    def builds(self, *args, **env):
        """How many builds one more run takes."""
        (self.folder / "asked").write_text("")
        result = self.run(*args, **env)
        assert self.asked("create"), result.output
        return len(self.asked("build"))

    def sent(self):
        return set((self.folder / "sent").read_text().splitlines())


@pytest.fixture
def engine(suite, tmp_path_factory):
    return Engine(suite, tmp_path_factory.mktemp("engine") / "bin")


def add_profiler(suite, copy, **keys):
    suite.adapter(context="..", **keys)
    suite.write("scenarios/_profilers/p/Dockerfile", f"FROM scratch\n{copy}\n")


CELL = "--gtest_filter=python_p_cpu.*"


def test_a_profiler_is_built_from_the_repository_once_for_each_change(suite, engine):
    add_profiler(suite, "COPY . /src")
    suite.write("../.dockerignore", "build\n")
    source = suite.write("../src/a.c", "1")
    assert engine.builds("--gtest_filter=python_p_cpu.*:python_p_recursion.*") == 1
    assert "src/a.c" in engine.sent()
    suite.write("../build/a.o", "")
    os.utime(source, (1, 1))
    assert engine.builds(CELL) == 0
    for change in (
        lambda: source.write_text("2"),
        lambda: source.chmod(0o755),
        lambda: source.rename(source.with_name("b.c")),
        lambda: source.symlink_to("b.c"),
        source.unlink,
    ):
        change()
        assert (engine.builds(CELL), engine.builds(CELL)) == (1, 0)


def test_a_large_file_of_the_same_size_and_date_is_a_change(suite, engine):
    add_profiler(suite, "COPY lib.so /")
    for last in "12":
        os.utime(suite.write("../lib.so", "0" * 2**21 + last), (1, 1))
        assert engine.builds(CELL) == 1


def test_a_file_that_is_edited_during_the_build_is_built_again(suite, engine):
    add_profiler(suite, "COPY a.c /")
    source = suite.write("../a.c", "1")
    engine.program("docker", CLIENT.replace("build) ", f"build) echo 2 >'{source}'; "))
    assert engine.builds(CELL) == 1
    source.write_text("1")
    assert engine.builds(CELL) == 1


def test_tests_that_start_together_build_once(suite, engine):
    add_profiler(suite, "COPY a.c /")
    suite.write("../a.c", "")
    with ThreadPoolExecutor() as pool:
        list(pool.map(engine.run, [CELL] * 3))
    assert (len(engine.asked("build")), len(engine.asked("create"))) == (1, 3)


@pytest.mark.parametrize("context", [{}, {"context": ".."}])
def test_no_suites_runs_or_cache_are_sent(suite, engine, context):
    suite.add("a", dockerfile="FROM scratch\nCOPY . .\n", **context)
    suite.write(".dockerignore", "!data\n")
    for name in ("data/old/x", "other/data/x", "other/.stackproof-cache/x", "src/data/x"):
        suite.write(name, "")
    assert (engine.builds(), engine.builds()) == (1, 0)
    sent = {name.removeprefix(suite.root.name + "/") for name in engine.sent()}
    assert {name for name in sent if "data/" in name or "cache" in name} == {"src/data/x"}


FILES = {"a.c", "a.md", "doc/a.md", "doc/keep.md", "src/a.c", "src/deep/a.md", "é.c"}


@pytest.mark.parametrize(
    ("copy", "ignored", "sent"),
    [
        ("COPY src /", "", {"src/a.c", "src/deep/a.md"}),
        ("COPY --chown=1 /*.c ./doc/k* /", "", {"a.c", "é.c", "doc/keep.md"}),
        (
            "RUN --mount=type=cache,target=/c --mount=src=src/deep,dst=/s true",
            "",
            {"src/deep/a.md"},
        ),
        ("RUN <<END\nCOPY doc /\nfrom os import path\nEND\nCOPY a.c /", "", {"a.c"}),
        ('COPY ["a.c","/"]', "", FILES),
        ("ARG WHAT\nCOPY $WHAT /", "*.md\n# a.c\né*", FILES - {"a.md", "é.c"}),
        ("COPY . /", "**/*.md\n!doc/keep.md", {"a.c", "doc/keep.md", "src/a.c", "é.c"}),
        ("COPY . /", "*\n! ./src/ \nsrc/*/[a-c].m?", {"src/a.c"}),
        ("COPY . /", "/doc\nsrc/**\n!**/a.c", {"a.c", "a.md", "src/a.c", "é.c"}),
    ],
)
def test_only_what_it_copies_and_does_not_ignore_is_sent(suite, engine, copy, ignored, sent):
    suite.add("a", dockerfile=f"FROM scratch\n{copy}\n", context="repository")
    suite.write("scenarios/a/Dockerfile.dockerignore", ignored)
    suite.write("repository/.dockerignore", "*")
    for name in FILES:
        suite.write(f"repository/{name}", "")
    assert engine.builds() == 1
    assert engine.sent() == sent
    assert engine.asked("pull") == []


def test_what_a_link_or_a_parents_trigger_leads_to_counts(suite, engine):
    suite.add("a", dockerfile="FROM scratch\nCOPY link /\n")
    (suite.root / "link").symlink_to("real")
    suite.write("base_images/Dockerfile.eager", "FROM scratch\nONBUILD COPY real /\n")
    suite.add("b", dockerfile="ARG BASE_IMAGE=prof-eager\nFROM $BASE_IMAGE\n")
    for text in "12":
        suite.write("real/file", text)
        for name in "ab":
            assert engine.builds(f"--gtest_filter={name}.*") > 0
            assert "real/file" in engine.sent()


@pytest.mark.parametrize(
    ("context", "dockerfile", "message"),
    [
        ("/src", "FROM scratch", "must be a path from the suite's root"),
        ("../nowhere", "FROM scratch", "nowhere, which is not a folder"),
        ("..", None, "has no Dockerfile to build"),
    ],
)
def test_a_context_that_makes_no_sense_fails(suite, context, dockerfile, message):
    suite.add("a", dockerfile=dockerfile, context=context)
    result = suite.run()
    assert result.returncode == 1
    assert message in result.stdout


def test_the_host_does_not_stand_in_for_a_build_from_the_repository(suite):
    add_profiler(suite, "")
    result = suite.run(CELL, STACKPROOF_ENGINE="host")
    assert result.returncode == 77
    assert "it tests the software in its image" in result.stdout


def test_images_to_start_from_are_pulled_once_and_kept(suite, engine):
    suite.add(
        "a",
        dockerfile="ARG ROOT_IMAGE=root:1\nARG TAG=2\nFROM tools:${TAG} AS Tools\n"
        "FROM $ROOT_IMAGE\nCOPY --from=tools /a /\nCOPY --from=0 /b /\nCOPY --from=more:3 /c /\n",
    )
    assert engine.builds() > 0
    assert [line.split()[-1] for line in engine.asked("pull")] == ["root:1", "tools:2", "more:3"]
    assert engine.builds() == 0
    assert engine.asked("pull") == []


def test_only_a_build_asks_whether_a_download_can_be_had(suite, engine):
    download = {"file": "none", "url": "file:///release"}
    for name in "ab":
        suite.add(name, dockerfile="FROM scratch\n", requires={"downloads": [download]})
    probe = f'#!/bin/bash\necho "curl $*" >>{engine.folder}/asked\n'
    engine.program("curl", probe + "exit 22")
    refused = engine.run()
    assert refused.returncode == 77
    assert "neither is available here" in refused.stdout
    assert engine.asked("build") == []
    engine.program("curl", probe)
    assert engine.builds() == 2
    engine.program("curl", probe + "exit 22")
    assert engine.builds() == 0
    assert engine.asked("curl") == []


@pytest.mark.parametrize("runtime", ["deno", "go"])
def test_a_runtime_that_cannot_be_had_is_a_skip(suite, engine, runtime):
    (engine.folder / "offline").touch()
    suite.add("a", dockerfile=f"ARG V=1.2\nFROM ${{V:+stackproof-{runtime}:}}${{V}}\n")
    result = engine.run()
    assert result.returncode == 77, result.output
    assert f"it needs {runtime} 1.2" in result.stdout
    assert "micromamba" in result.stdout


def test_a_build_is_told_which_releases_its_scenario_names(suite, engine):
    suite.write("scenarios/_base_images/versions.env", "ONE=1\nTWO=2\n")
    arguments = "".join(f"ARG {name}\nARG {name}_IS_FIXED\n" for name in ("ONE", "TWO"))
    suite.add("a", dockerfile="FROM scratch\n" + arguments, build_args={"ONE": "1"})
    assert engine.builds(TWO="3") == 1
    (build,) = engine.asked("build")
    assert "ONE_IS_FIXED=1" in build
    assert "TWO_IS_FIXED" not in build
