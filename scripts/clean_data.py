#!/usr/bin/env python3
"""clean_data.py DATA DAYS: deletes what stackproof wrote in DATA, if it is older than DAYS.

A name proves nothing, so an entry goes only if its content is stackproof's too. A copy under
another name is somebody's keepsake, and stays.
"""

import json
import re
import shutil
import sys
import time
from pathlib import Path
from typing import Any

REPORT_OPENING = b"<!doctype html>\n<!-- stackproof report -->\n"
OPENINGS = {
    r"report-.+-\d{8}-\d{6}(-\d+-\d+)?\.html": REPORT_OPENING,
    r"scoreboard\.html": b"<!doctype html>\n<!-- stackproof scoreboard -->\n",
    r"build-stackproof.*-\d+\.log": b"[stackproof] build log\n",
}


def starts_with(file: Path, opening: bytes) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as content:
        return content.read(len(opening)) == opening


def keys_of(file: Path) -> dict[str, Any]:
    try:
        keys = json.loads(file.read_bytes()) if file.is_file() else None
    except (ValueError, RecursionError):
        return {}
    return keys if isinstance(keys, dict) else {}


def is_run_of(folder: Path, scenario: str) -> bool:
    facts = keys_of(folder / "run.json")
    if not facts:  # It is damaged.
        return starts_with(folder / "stackproof-report.html", REPORT_OPENING)
    return facts.get("scenario") == scenario and {"version", "started", "ending"} <= facts.keys()


def is_our_folder(folder: Path) -> bool:
    named = re.fullmatch(r"(.+)-\d{8}-\d{6}-[A-Za-z0-9]{6}", folder.name, re.DOTALL)
    if not named:
        return False
    name = named[1]
    if name.startswith("hunt-") and starts_with(folder / "hunt.txt", b"[stackproof] hunt\n"):
        return True
    return is_run_of(folder, name) or (
        name.startswith("compare-") and is_run_of(folder / "base-1", name.removeprefix("compare-"))
    )


def is_our_file(file: Path) -> bool:
    if named := re.fullmatch(r"(result|unrun)-(.+)\.json", file.name, re.DOTALL):
        keys = keys_of(file)
        return f"stackproof_{named[1]}" in keys and keys.get("scenario") == named[2]
    if re.fullmatch(r"adapter-.+\.json", file.name, re.DOTALL):
        keys = keys_of(file)
        if "stackproof_adapter" not in keys or not isinstance(keys.get("profiler"), dict):
            return False
        variant = f"@{keys['variant']}" if keys.get("variant") else ""
        return file.name == f"adapter-{keys['profiler'].get('name')}{variant}.json"
    return any(
        re.fullmatch(name, file.name, re.DOTALL) and starts_with(file, opening)
        for name, opening in OPENINGS.items()
    )


def main(data: Path, days: int) -> int:
    code = 0
    for entry in sorted(data.iterdir()) if data.is_dir() else []:
        try:
            if entry.is_symlink() or (days and time.time() - entry.stat().st_mtime < days * 86400):
                continue
            if entry.is_dir() and is_our_folder(entry):
                shutil.rmtree(entry)
            elif is_our_file(entry):
                entry.unlink()
            else:
                continue
            print(entry)
        except OSError as error:
            print(f"error: {entry}: {error}", file=sys.stderr)
            code = 1
    return code


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2])))
