#!/usr/bin/env python3
"""merge_shards.py DIR: one summary of the GoogleTest XML files under DIR.

MATRIX is what list-scenarios printed. A scenario in it that has no result is a failure, so a shard
that died cannot pass for one that had nothing to report. So is a run that only skipped, and a
skip of a scenario in whose name the regex EXPECTED_SKIPS is not found. Undecided scenarios are
counted apart, and fail the whole if they are over one in twenty of those that ran.
"""

import json
import os
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import github

ORDER = ("FAILED", "NO RESULT", "undecided", "skipped", "passed")
FAILED, MISSING, UNDECIDED, SKIPPED, PASSED = ORDER


def row_of(case: ElementTree.Element) -> list[str]:
    # A test's own name has been made fit for GoogleTest's filters; its parameter is the folder's.
    name = case.get("value_param", "").removeprefix("scenarios/") or case.get("classname", "")
    properties = {p.get("name"): p.get("value") for p in case.iter("property")}
    runs = f"{properties['passed_runs']} of {properties['runs']}" if "runs" in properties else ""
    skip = UNDECIDED if properties.get("outcome") == "undecided" else SKIPPED
    for verdict, element in ((FAILED, "failure"), (skip, "skipped")):
        if messages := [part.get("message", "") for part in case.iter(element)]:
            return [verdict, name, runs, "\n".join(messages)]
    return [PASSED if case.get("result") == "completed" else MISSING, name, runs, ""]


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rows: list[list[str]] = []
    for file in sorted(Path(sys.argv[1]).rglob("*.xml")):
        try:
            rows += map(row_of, ElementTree.parse(file).iter("testcase"))
        except ElementTree.ParseError as error:
            github.annotate("error", f"{file}: {error}")
    seen = {row[1] for row in rows}
    for shard in json.loads(github.required("MATRIX")):
        for name in shard["names"].split(", "):
            if name not in seen:
                rows.append([MISSING, name, "", f"see the log of shard {shard['shard']}"])
    expected = os.environ.get("EXPECTED_SKIPS", "")
    for row in rows:
        if row[0] == SKIPPED and not (expected and re.search(expected, row[1])):
            row[0], row[3] = FAILED, f"expected_skips does not allow this skip\n{row[3]}"
    rows.sort(key=lambda row: (ORDER.index(row[0]), row[1]))
    counts = {verdict: sum(row[0] == verdict for row in rows) for verdict in ORDER}
    title = ", ".join(f"{count} {verdict}" for verdict, count in counts.items() if count)
    github.write_summary(f"Scenarios: {title}", ["", "Scenario", "Runs passed", "Why"], rows)
    failed = [row[1] for row in rows if row[0] in (FAILED, MISSING)]
    github.set_output("failed", ", ".join(dict.fromkeys(failed)))
    print(title)
    ran = counts[FAILED] + counts[UNDECIDED] + counts[PASSED]
    if counts[UNDECIDED] * 20 > ran:
        github.annotate("error", f"{counts[UNDECIDED]} of {ran} are undecided, over one in twenty")
        return 1
    if not failed and not counts[PASSED]:
        github.annotate("error", "no scenario ran: all that were selected were skipped")
    return 0 if counts[PASSED] and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
