import re
import shutil
import subprocess
import tarfile
from pathlib import Path

SCRIPT = Path(__file__).with_name("publish_results.py")


def test_a_pass_is_published_part_by_part(suite, tmp_path):
    def publish(*flags):
        command = [SCRIPT, suite.binary.path.parent, suite.root, *flags]
        return subprocess.check_output(command, env=suite.binary.environment({}), text=True).strip()

    def lacks(name):
        return re.search(publish("--lacking"), f"{name}.Profile") is not None

    def run_on_a_new_machine(selection, **env):
        shutil.rmtree(suite.root / "data", ignore_errors=True)
        suite.run(f"--gtest_filter={selection}", **env)

    readme = suite.write("README.md", "It has 0 profilers, and 0 [scenario folders](x.md).\n")
    suite.write("docs/catalogue.md", "")
    suite.adapter("sound")
    suite.adapter("damaged", r"printf '\037\213\010broken' >cpu.pprof")
    suite.add("folder", requires={"host_programs": ["only-here"]})
    (tmp_path / "only-here").touch(0o755)
    path = f"{tmp_path}:/usr/bin:/bin"

    run_on_a_new_machine("python_sound_cpu.*:folder.*", PATH=path)
    assert publish().splitlines()[-1].startswith("2 of ")
    assert readme.read_text() == "It has 2 profilers, and 1 [scenario folders](x.md).\n"
    assert lacks("python_damaged_cpu")

    run_on_a_new_machine("python_damaged_cpu.*:folder.*")  # The folder is skipped there.
    assert publish().splitlines()[-1].startswith("3 of ")
    assert not any(map(lacks, ["python_sound_cpu", "python_damaged_cpu", "folder"]))
    findings = (suite.root / "docs/findings.md").read_text()
    assert "python_damaged_cpu" in findings
    assert "sound" in (suite.root / "docs/catalogue-results.md").read_text()
    with tarfile.open(suite.root / "docs/results.tar.xz") as archive:
        stored = b"".join(archive.extractfile(each).read() for each in archive).decode()
    assert "cpu.pprof" in stored
    assert str(suite.root) not in stored + findings

    suite.adapter("sound", rate_hz=101)
    run_on_a_new_machine("python_sound_lines.*:python_sound_deep_stacks.*")
    assert lacks("python_sound_cpu")
