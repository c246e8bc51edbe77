#!/usr/bin/env python3
"""publish_results.py BIN ROOT [--lacking]: see scripts/publish-results.

A pass of the catalogue takes hours, and some of its profilers need a machine of their own. So the
published results are kept in an archive, to which a pass can be added part by part.
"""

import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ARCHIVE = "docs/results.tar.xz"
PAGES_WITH_COUNTS = ("README.md", "docs/catalogue.md")

Records = dict[str, bytes]  # The files of a data/ folder, by name.
Tests = dict[str, list[str]]  # Their labels, by name.


def list_tests(programs: Path, root: Path) -> Tests:
    listing = subprocess.check_output(
        [programs / "stackproof-scenarios", "--list"],
        env=os.environ | {"STACKPROOF_ROOT": str(root)},
        text=True,
    )
    rows = (line.split() for line in listing.splitlines())
    return {name.removesuffix(".Profile"): labels for name, *labels in rows}


def read_archive(path: Path) -> Records:
    if not path.exists():
        return {}
    with tarfile.open(path) as archive:
        return {each.name: file.read() for each in archive if (file := archive.extractfile(each))}


def write_archive(path: Path, records: Records) -> None:
    """The same records give the same bytes, since no owner or time is stored."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:xz") as archive:
        for name, record in sorted(records.items()):
            member = tarfile.TarInfo(name)
            member.size = len(record)
            archive.addfile(member, io.BytesIO(record))
    path.write_bytes(content.getvalue())


def test_of(record: bytes) -> str | None:
    """None for the record of an adapter."""
    name: str | None = json.loads(record).get("scenario")
    return name


def merged(root: Path, tests: Tests) -> Records:
    records = read_archive(root / ARCHIVE)
    own_path = json.dumps(f"{root}/", ensure_ascii=False).strip('"').encode()
    for file in [*root.glob("data/adapter-*.json"), *root.glob("data/result-*.json")]:
        record = file.read_bytes().replace(own_path, b"")
        new, old = json.loads(record), json.loads(records.get(file.name, "{}"))
        # A machine that cannot run a test says nothing against one that could.
        is_skip = new.get("outcome") == "not_run" and old.get("outcome", "not_run") != "not_run"
        if not is_skip and new.get("began_ns", 0) >= old.get("began_ns", 0):
            records[file.name] = record
    return {name: each for name, each in records.items() if test_of(each) in (None, *tests)}


def lacking(records: Records, tests: Tests) -> list[str]:
    """Those that have not run, and those that ran under an earlier state of their adapter."""
    results = [json.loads(each) for each in records.values() if test_of(each)]
    results.sort(key=lambda result: result["began_ns"])
    digests = {result["adapter"]: result["adapter_digest"] for result in results}
    current = {
        result["scenario"]
        for result in results
        if result["outcome"] != "not_run" and result["adapter_digest"] == digests[result["adapter"]]
    }
    return sorted(tests.keys() - current)


def write_pages(programs: Path, root: Path, records: Records) -> None:
    with tempfile.TemporaryDirectory() as data:
        for name, record in records.items():
            (Path(data) / Path(name).name).write_bytes(record)
        pages = ["--markdown", "docs/catalogue-results.md", "--findings", "docs/findings.md"]
        subprocess.run([programs / "stackproof", "scoreboard", data, *pages], cwd=root, check=True)


def write_counts(root: Path, tests: Tests) -> None:
    cells = [labels for labels in tests.values() if any(x.startswith("behaviour:") for x in labels)]
    labels = {label for each in cells for label in each}
    counts = {
        "behaviours": sum(label.startswith("behaviour:") for label in labels),
        "profilers": sum(label.startswith("profiler:") for label in labels),
        "runtimes": sum(each.name in labels for each in root.glob("scenarios/_workloads/*/")),
        "cells": len(cells),
        "scenario folders": len(tests) - len(cells),
    }
    for page in (root / name for name in PAGES_WITH_COUNTS):
        text = page.read_text()
        for noun, count in counts.items():
            text = re.sub(rf"\b\d[\d,]*(?= \[?{noun}\b)", f"{count:,}", text, count=1)
        page.write_text(text)


def main(programs: Path, root: Path, only_lacking: bool) -> None:
    tests = list_tests(programs, root)
    records = merged(root, tests)
    left = lacking(records, tests)
    if only_lacking:
        print("^(" + "|".join(map(re.escape, left)) + r")\.Profile$")
        return
    write_pages(programs, root, records)
    write_archive(root / ARCHIVE, records)
    write_counts(root, tests)
    print(f"{len(tests) - len(left)} of {len(tests)} tests have a published result")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:] == ["--lacking"])
