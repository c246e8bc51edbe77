"""A cell is built from what is there now, wherever its flags and its hook lead."""

import subprocess

import pytest

CPU = "--gtest_filter=native_p_cpu.*"
HOOK = "#include <mine.h>\nvoid start(const char*) { mine(); }\nvoid stop() {}\n"


@pytest.mark.parametrize("way", ["flag", "include"])
def test_a_changed_header_is_compiled(suite, tmp_path, way):
    header = tmp_path / "mine.h"
    header.write_text('#include "deeper.h"\n')
    (tmp_path / "deeper.h").write_text("inline void mine() {}\n")
    flags = ["-include", str(header)] if way == "flag" else []
    suite.adapter(runtime="native", build_flags=flags)
    if way == "include":
        suite.write("scenarios/_profilers/p/hook.cc", HOOK.replace("<mine.h>", f'"{header}"'))
    assert suite.run(CPU).returncode == 0
    (tmp_path / "deeper.h").write_text("#error it has changed\n")
    result = suite.run(CPU, STACKPROOF_RESUME=int(way == "flag"))
    assert result.returncode == 1
    assert "#error it has changed" in result.stdout
    assert list(suite.root.glob(".stackproof-cache/builds/*")) == []


def test_a_changed_library_is_linked(suite, tmp_path):
    def make_library(function):
        (tmp_path / "mine.cc").write_text(f"void {function}() {{}}\n")
        subprocess.run(
            "g++ -c mine.cc && ar rcs libmine.a mine.o", shell=True, cwd=tmp_path, check=True
        )

    (tmp_path / "mine.h").write_text("void mine();\n")
    suite.adapter(runtime="native", build_flags=[f"-I{tmp_path}", f"-L{tmp_path}", "-lmine"])
    suite.write("scenarios/_profilers/p/hook.cc", HOOK)
    make_library("mine")
    assert suite.run(CPU).returncode == 0
    make_library("renamed")
    assert "undefined reference to `mine()'" in suite.run(CPU).stdout
