"""`--binaries`, on a program that is compiled here and says where its own code lies."""

import json
import shutil
import struct
import subprocess

import pytest

SOURCE = r"""#include <cstdio>
__attribute__((noinline)) void* here() { return __builtin_return_address(0); }
__attribute__((always_inline)) inline void* inner() {
  return here();
}
__attribute__((noinline)) void* outer(long) {
  void* volatile address = inner();
  return address;
}
int main() {
  std::printf("%lu\n", reinterpret_cast<unsigned long>(outer(0)));
  FILE* maps = std::fopen("/proc/self/maps", "r");
  for (int c; (c = std::fgetc(maps)) != EOF;) std::putchar(c);
}
"""


@pytest.fixture(params=["-no-pie", "-pie"])
def run(request, tmp_path):
    """A folder with bin/app, and a gperftools profile of one stack that returns into `inner`."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "app.cc").write_text(SOURCE)
    flags = ["-O1", "-g", "-fPIE", request.param, "-fno-optimize-sibling-calls"]
    subprocess.run(["c++", *flags, "app.cc", "-o", "bin/app"], cwd=tmp_path, check=True)
    address, maps = subprocess.check_output([tmp_path / "bin/app"]).split(b"\n", 1)
    words = [0, 3, 0, 10_000, 0, 7, 2, 0x10, int(address), 0, 1, 0]
    (tmp_path / "cpu.prof").write_bytes(struct.pack(f"<{len(words)}Q", *words) + maps)
    return tmp_path


def test_addresses_get_names_lines_and_inlined_frames(stackproof, run):
    assert "outer" not in stackproof("dump", "--folded", run / "cpu.prof").stdout
    dump = stackproof("dump", "--folded", "--lines", "--binaries", "bin", "cpu.prof", cwd=run)
    outer, inner, unknown = dump.stdout.split(";")
    assert outer.startswith("outer(long) (") and outer.endswith("app.cc:7)")
    assert inner.startswith("inner") and inner.endswith("app.cc:4) [inlined]")
    assert unknown.startswith("0x10")


def test_a_run_brings_its_own_binaries_and_a_conversion_keeps_what_they_gave(stackproof, run):
    frame = {"name": "^inner", "line": 4, "inlined": True, "module": "/app$"}
    entry = {"regular_expression": "", "frames": [frame], "value": 7}
    block = {"profile-type": "samples", "stack-content": [entry]}
    (run / "expected.json").write_text(json.dumps({"stacks": [block]}))

    def analyze(*args):
        return stackproof(
            "analyze", "--expected", "expected.json", "--profiles", *args, cwd=run
        ).returncode

    assert analyze(".") == 1
    assert analyze(".", "--binaries", "bin") == 0
    stackproof("convert", "--to", "pprof", "--binaries", "bin", "cpu.prof", "-o", "out", cwd=run)
    assert analyze("out") == 0
    shutil.copytree(run / "bin", run / "stackproof-binaries")
    assert analyze(".") == 0


def test_a_folder_without_binaries_is_refused(stackproof, tmp_path):
    (tmp_path / "cpu.folded").write_text("main;a 1\n")
    result = stackproof("dump", "--binaries", ".", "cpu.folded", cwd=tmp_path)
    assert (result.returncode, "ELF" in result.stderr) == (2, True)
