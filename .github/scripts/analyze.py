#!/usr/bin/env python3
"""The analyze action: runs the analyzer, annotates failing lines and writes a step summary.

Reads EXPECTED_JSON, PPROF_PATH, STRICT, and STACKPROOF, which is the program.
"""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import github

Json = dict[str, Any]
MARKS = {"ok": "ok", "excused": "excused", "known_bug": "bug", "undecided": "undecided"}
ORDER = ("error", "FAIL", "undecided", "warning", "bug", "excused", "ok")
ERROR_PAGE = """<!doctype html>
<meta charset="utf-8">
<title>stackproof failed</title>
<pre>{}</pre>
"""


def in_repository(path: str) -> str:
    """Annotations find their file only by its path from the repository's root."""
    return os.path.relpath(path, os.environ.get("GITHUB_WORKSPACE", ".")).replace(os.sep, "/")


def explain(check: Json) -> str:
    lines = [check["summary"], *check["notes"]]
    lines += [check["known_bug"]["remark"]] if check.get("known_bug") else []
    lines += [f"{near['percent']:.2f}% {near['stack'][-300:]}" for near in check["closest"]]
    return "\n".join(lines)


def publish(report: Json, file: str) -> None:
    errors = report["errors"] + report.get("problems", [])
    rows = [["error", "", "", "", error] for error in errors]
    for error in errors:
        github.annotate("error", error, title="stackproof")
    for result in report["results"]:
        profile = " + ".join(result["files"])
        for check in result["assertions"]:
            title = check["name"] or check["subject"]
            verdict = MARKS.get(check["standing"], "FAIL")
            rows.append([verdict, str(check["line"]), title, profile, check["summary"]])
            if verdict == "FAIL":
                message = explain(check) + (f"\nin {profile}" if profile else "")
                github.annotate("error", message, file=file, line=check["line"], title=title)
    for warning in report["warnings"]:
        level = "error" if report["strict"] else "warning"
        github.annotate(level, warning["message"], file=file, line=warning["line"])
        rows.append([level, str(warning["line"]), "", "", warning["message"]])
    rows.sort(key=lambda row: ORDER.index(row[0]))
    verdict = "passed" if report["passed"] else "FAILED"
    if report.get("verdict") == "known_bug":
        verdict = "shows its known bug"
    elif report.get("verdict") == "undecided":
        verdict = "cannot tell from this run"
    elif report["passed"] and not report["results"]:
        verdict = "asserted nothing"
    header = ["", "Line", "Assertion", "Profile", "Result"]
    github.write_summary(f"stackproof {verdict}: {file}", header, rows)


def publish_bad_input(message: str, expected: str, page: Path) -> None:
    place = re.match(rf"stackproof: {re.escape(expected)}: line (\d+)", message)
    where = {"file": in_repository(expected), "line": place[1]} if place else {}
    github.annotate("error", message, title="stackproof", **where)
    github.write_summary("stackproof FAILED", ["Error"], [[message]])
    if not page.exists():
        text = html.escape(github.spelt_out(message))
        page.write_text(ERROR_PAGE.format(text), encoding="utf-8")


def main() -> int:
    folder = Path(tempfile.mkdtemp(prefix="stackproof-", dir=os.environ.get("RUNNER_TEMP")))
    report, page = folder / "report.json", folder / "stackproof-report.html"
    # Even on bad input, or a step that uploads it would fail too, and hide the cause.
    github.set_output("report", str(page))
    expected, profiles = os.environ.get("EXPECTED_JSON", ""), os.environ.get("PPROF_PATH", "")
    strict = os.environ.get("STRICT", "false").lower()
    if strict not in ("true", "false"):
        publish_bad_input("The input strict must be true or false.", expected, page)
        return 1
    if not expected or not profiles:
        publish_bad_input(
            "The inputs expected_json and pprof_path cannot be empty.", expected, page
        )
        return 1
    command = [github.required("STACKPROOF"), "analyze", f"--json={report}", f"--html={page}"]
    command += [f"--expected={expected}", f"--profiles={profiles}"]
    command += ["--strict"] if strict == "true" else []
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    github.print_as_text(result.stdout + result.stderr)
    if report.exists():
        publish(json.loads(report.read_text(encoding="utf-8")), in_repository(expected))
    if result.returncode != 0 and (result.stderr or not report.exists()):
        publish_bad_input(result.stderr.strip() or f"exit code {result.returncode}", expected, page)
    return 0 if result.returncode == 0 and report.exists() else 1


if __name__ == "__main__":
    sys.exit(main())
