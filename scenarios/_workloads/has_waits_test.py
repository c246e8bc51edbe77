"""Cells on a kernel without schedstat, which a preloaded library plays."""

import subprocess

import pytest

LIBRARY = """
#include <errno.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
int open(const char* path, int flags, int mode) {
  if (strstr(path, "schedstat")) return errno = ENOENT, -1;
  return syscall(SYS_openat, -100, path, flags, mode);
}
int open64(const char* path, int flags, int mode) { return open(path, flags, mode); }
"""
MEASURE = """python3 -c '
import truth
with truth.measure("a"): pass' || exit"""


@pytest.fixture
def without_schedstat(tmp_path):
    library = tmp_path / "library.so"
    build = ["g++", "-shared", "-fPIC", "-x", "c", "-o", library, "-"]
    subprocess.run(build, input=LIBRARY, text=True, check=True)
    return {"LD_PRELOAD": str(library)}


def test_a_cell_that_needs_no_waits_is_judged(suite, without_schedstat):
    script = f'PYTHONPATH="$STACKPROOF_WORKLOADS/python" {MEASURE}\n{suite.write_thirds}'
    suite.adapter(script=script, env=without_schedstat)
    result = suite.run("--gtest_filter=python_p_cpu.*", STACKPROOF_STRICT=1)
    assert result.returncode == 0, result.output
    assert (suite.runs("python_p_cpu")[0] / "stackproof-no-waits.txt").exists()


@pytest.mark.parametrize(
    ("keys", "cell", "reason"),
    [
        ({"modes": ["running"]}, "python_p_cpu", "the mode running counts"),
        ({"runtime": "node"}, "node_p_cpu", "Node has no other clock"),
        ({"features": ["attach"]}, "python_p_attach", "nothing else gives"),
    ],
)
def test_a_cell_that_needs_them_is_undecided(suite, without_schedstat, keys, cell, reason):
    suite.adapter(env=without_schedstat, **keys)
    suite.write("scenarios/_profilers/p/attach", "#!/bin/sh\n").chmod(0o755)
    result = suite.run(f"--gtest_filter={cell}.*")
    assert result.returncode == 77, result.output
    assert f"is undecided: the machine: this kernel has no schedstat, and {reason}" in result.stdout
