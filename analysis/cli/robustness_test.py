"""Input that is too large, or a machine in the way: a clear error, and nothing half-made."""

import gzip
import json
import os
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

PROFILE = "main;a 1\nmain;b 2\n"
ANALYZE = ("analyze", "--expected", "e.json", "--profiles", "run")


def expecting(regex=";b$"):
    entries = [{"regular_expression": regex, "percent": 66}]
    return json.dumps({"stacks": [{"profile-type": "samples", "stack-content": entries}]})


def make_run(folder):
    (folder / "run").mkdir(parents=True)
    (folder / "run/cpu.folded").write_text(PROFILE)
    (folder / "e.json").write_text(expecting())
    return folder


@pytest.fixture
def capped(stackproof, tmp_path):
    """Runs with 256 MiB of address space and 20 s of CPU, past which the kernel ends it."""
    make_run(tmp_path)

    def run(*args, limits=(), **env):
        def cap():
            for kind, most in [(resource.RLIMIT_AS, 256 << 20), (resource.RLIMIT_CPU, 20), *limits]:
                resource.setrlimit(kind, (most, most))

        return subprocess.run(
            [stackproof.path, *args],
            cwd=tmp_path,
            env=stackproof.environment(env),
            preexec_fn=cap,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )

    return run


def bomb():
    return gzip.compress(bytes(16 << 20)) * 1024


def chain(length):
    nodes = [{"id": i, "parent": i - 1, "callFrame": {"functionName": "f"}} for i in range(length)]
    del nodes[0]["parent"]
    return nodes


def cpuprofile(nodes, samples):
    times = {"startTime": 0, "endTime": len(samples), "timeDeltas": [1] * len(samples)}
    return json.dumps({"nodes": nodes, "samples": samples} | times).encode()


def cycle():
    nodes = chain(3)
    nodes[0]["parent"] = 2
    return cpuprofile(nodes, [2])


def one_long_name_many_times():
    shared = {"frames": [{"name": "x" * 100_000}]}
    profile = {"type": "sampled", "unit": "none", "samples": [[0] * 50_000], "weights": [1]}
    schema = {"$schema": "https://www.speedscope.app/file-format-schema.json"}
    return json.dumps(schema | {"shared": shared, "profiles": [profile]}).encode()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (bomb, "1073741824 bytes; set STACKPROOF_MAX_DECOMPRESSED_BYTES"),
        (lambda: gzip.compress(bomb()), "set STACKPROOF_MAX_DECOMPRESSED_BYTES"),
        (lambda: b'{"resourceProfiles": [], "x": ' + b"[" * 10**7, "set STACKPROOF_MAX_NESTING"),
        (lambda: b'{"timeDeltas": [], "nodes": ' + b"[" * 10**7, "set STACKPROOF_MAX_NESTING"),
        (lambda: b"f;" * 200_000 + b"g 1\n", "100000 frames; set STACKPROOF_MAX_STACK_DEPTH"),
        (one_long_name_many_times, "set STACKPROOF_MAX_STACK_BYTES"),
        (cycle, "the node is in a cycle"),
    ],
)
def test_input_past_a_limit_is_refused_by_name(capped, tmp_path, make, message):
    (tmp_path / "profile").write_bytes(make())
    result = capped("dump", "profile")
    assert result.returncode == 2
    assert result.stderr.startswith("stackproof: profile: ")
    assert message in result.stderr


def test_a_huge_or_endless_file_is_refused(capped, tmp_path):
    with (tmp_path / "profile").open("wb") as sparse:
        sparse.truncate(2 << 30)
    assert "set STACKPROOF_MAX_FILE_BYTES" in capped("dump", "profile").stderr
    endless = capped("dump", "/dev/zero", STACKPROOF_MAX_FILE_BYTES="8M")
    assert "8388608 bytes; set STACKPROOF_MAX_FILE_BYTES" in endless.stderr


def test_a_chain_of_sampled_nodes_is_refused_before_its_square_is_spelt_out(capped, tmp_path):
    (tmp_path / "profile").write_bytes(cpuprofile(chain(20_000), list(range(20_000))))
    result = capped("dump", "profile", STACKPROOF_MAX_STACK_BYTES="128M")
    assert "set STACKPROOF_MAX_STACK_BYTES" in result.stderr


@pytest.mark.parametrize("regex", ["a." * 600_000, r"\pL{999}" * 20], ids=["long", "repeats"])
def test_a_huge_regex_is_refused_at_its_line(capped, tmp_path, regex):
    (tmp_path / "e.json").write_text(expecting(regex))
    result = capped(*ANALYZE)
    assert "e.json: line 1" in result.stderr
    assert "set STACKPROOF_MAX_REGEX_BYTES" in result.stderr
    assert len(result.stderr) < 500


def test_a_limit_can_be_raised(capped, tmp_path):
    (tmp_path / "profile").write_bytes(gzip.compress(b"f;" * 200_000 + b"g 1\n"))
    assert capped("dump", "profile", STACKPROOF_MAX_STACK_DEPTH="1M").returncode == 0
    assert "must be a whole number" in capped(*ANALYZE, STACKPROOF_MAX_NESTING="lots").stderr


def test_what_compresses_very_well_but_fits_is_read_whole(capped, tmp_path):
    (tmp_path / "profile").write_bytes(gzip.compress((b"f" * 999 + b" 1\n") * 40_001))
    assert json.loads(capped("dump", "--json", "profile").stdout)["types"][0]["total"] == 40_001


def test_a_call_graph_with_exponentially_many_paths_keeps_its_total(capped, tmp_path):
    # 200 layers of two functions, each of which calls both of the next: 2 ** 200 paths.
    text = "events: Ir\n"
    for layer in range(200):
        for name in "ab":
            text += f"fn={name}{layer}\n1 1000000\n"
            for callee in "ab" if layer < 199 else "":
                text += f"cfn={callee}{layer + 1}\ncalls=1 1\n1 {500_000 * (199 - layer)}\n"
    (tmp_path / "callgrind.out").write_text(text)
    result = capped("dump", "--json", "callgrind.out")
    assert json.loads(result.stdout)["types"][0]["total"] == 400_000_000


@pytest.mark.parametrize(
    "command",
    [
        (*ANALYZE, "--json", "out"),
        (*ANALYZE, "--html", "out"),
        ("capture", "run/cpu.folded", "-o", "out"),
        ("convert", "--to", "firefox", "run/cpu.folded", "-o", "out"),
    ],
)
def test_a_full_disk_leaves_the_old_file(capped, tmp_path, command):
    (tmp_path / "out").write_text("old")
    result = capped(*command, limits=[(resource.RLIMIT_FSIZE, 100)])
    assert result.returncode == 2
    assert "out: cannot write" in result.stderr
    assert (tmp_path / "out").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["e.json", "out", "run"]
    assert "No space left" in capped(*command[:-1], "/dev/full").stderr


def test_pipes_and_link_loops_among_the_profiles_are_errors(capped, tmp_path):
    (tmp_path / "run/again").symlink_to(".")
    os.mkfifo(tmp_path / "run/control")
    assert capped(*ANALYZE).returncode == 0
    os.mkfifo(tmp_path / "run/profile.pipe")
    (tmp_path / "run/profile.loop").symlink_to("profile.loop")
    result = capped(*ANALYZE)
    assert result.returncode == 2
    assert "profile.pipe: is a pipe" in result.stdout
    assert "profile.loop: cannot read: Too many levels" in result.stdout


def test_a_read_only_folder_is_still_judged(program):
    # Root may write anywhere, and nobody else may enter pytest's folders.
    with tempfile.TemporaryDirectory() as name:
        folder = make_run(Path(name) / "a b,c:d")
        Path(name).chmod(0o755)
        (folder / "run").chmod(0o555)
        result = subprocess.run(
            [
                shutil.copy(program("prof-analyze").path, name),
                "-expectedJson=e.json",
                f"-pprofPath={folder}/run",
            ],
            cwd=folder,
            user=65534 if os.getuid() == 0 else None,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == 0
        assert "no capture:" in result.stdout
        assert os.listdir(folder / "run") == ["cpu.folded"]


def test_many_files_are_judged_in_their_order(capped, tmp_path):
    for i in range(150):
        (tmp_path / f"run/{i:03}.folded").write_text("main;a 1\n" if i == 77 else PROFILE)
    results = json.loads(capped(*ANALYZE, "--json", "-").stdout)["results"]
    assert [r["files"][0] for r in results] == sorted(os.listdir(tmp_path / "run"))
    assert [r["files"] for r in results if r["total"] != 3] == [["077.folded"]]


def perf_script(samples):
    header = "app {0}/{0} [00{1}] {2}.000001: 1000 cpu-clock: "
    chain = "".join(f"\t{i + 1:x}0 f{i} (/app)\r\n" for i in range(40))
    for i in range(samples):
        own = f"1f g{i % 7} (/app)\n"
        yield header.format(7 + i % 3, i % 2, i) + (f"\n{chain}\n" if i % 5 else own)


def test_perf_script_that_is_read_in_pieces_gives_what_it_gives_whole(capped, tmp_path):
    text = "".join(perf_script(3000))
    for ending, error in (
        ("", ""),
        ("app 7 1.0: 1 cpu-clock:\n\t10 f (/app)\n\t20 g", "line 101403"),
    ):
        (tmp_path / "plain").write_text(text + ending)
        (tmp_path / "packed").write_bytes(gzip.compress((text + ending).encode()))
        plain, packed = (capped("dump", "--folded", name) for name in ("plain", "packed"))
        assert plain.stdout == packed.stdout
        assert plain.stderr.replace("plain", "packed") == packed.stderr
        assert error in plain.stderr
        assert plain.returncode == (2 if error else 0)


def test_perf_script_need_not_fit_in_memory(capped, tmp_path):
    with (tmp_path / "profile").open("w") as file:
        file.writelines(perf_script(150_000))
    assert (tmp_path / "profile").stat().st_size > 80 << 20
    result = capped("dump", "--json", "profile", limits=[(resource.RLIMIT_AS, 80 << 20)])
    assert json.loads(result.stdout)["types"][0]["total"] == 150_000_000
