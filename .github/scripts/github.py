"""Writes to GitHub Actions' channels so that users' text stays text."""

import os
import re
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

# GitHub drops a step's whole summary above 1 MiB.
SUMMARY_BYTES = 900_000
CELL_LENGTH = 1000


def required(name: str) -> str:
    return os.environ.get(name) or sys.exit(f"error: the variable {name} is not set")


def spelt_out(text: str) -> str:
    """Without control characters, apart from line breaks and tabs."""
    controls = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]"
    return re.sub(controls, lambda found: ascii(found[0]).strip("'"), text)


def annotate(level: str, message: str, **properties: object) -> None:
    def data(text: object) -> str:
        return spelt_out(str(text)).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    fields = (
        f"{key}={data(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    print(f"::{level} {','.join(fields)}::{data(message)}")


def print_as_text(text: str) -> None:
    """A frame's name could otherwise be a workflow command."""
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}\n{text}\n::{token}::")


def set_output(name: str, value: str) -> None:
    if path := os.environ.get("GITHUB_OUTPUT"):
        end = secrets.token_hex(16)
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(f"{name}<<{end}\n{value}\n{end}\n")


def plain(text: str) -> str:
    """Markdown that shows this text, on one line."""
    text = spelt_out(text)
    if len(text) > CELL_LENGTH:
        text = text[:CELL_LENGTH] + "…"
    escaped = (f"&#{ord(c)};" if c in "\\`*_[]<>|&~#!$@:" else c for c in text.replace("\r", ""))
    return "".join(escaped).replace("\n", "<br>")


def write_summary(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Adds a table to the step's summary. What does not fit is cut from its end."""
    lines = [f"### {plain(title)}", "", f"| {' | '.join(header)} |", "|" + "---|" * len(header)]
    size = 0
    for count, row in enumerate(rows):
        line = f"| {' | '.join(map(plain, row))} |"
        size += len(line.encode())
        if size > SUMMARY_BYTES:
            lines.append(f"\n{len(rows) - count} more rows are left out.")
            break
        lines.append(line)
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write("\n".join(lines) + "\n\n")
