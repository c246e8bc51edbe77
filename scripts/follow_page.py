#!/usr/bin/env python3
"""follow_page.py PAGE [HEADING]: does what a page of the docs says, in the working directory.

Each `sh` block is run, in one shell, and `sh fails` must fail. A block with `file=PATH` is written
there. With a heading, only that section is followed.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)


def step_of(kind: str, text: str) -> str:
    if kind == "sh":
        return text
    if kind == "sh fails":
        return f"code=0; (\n{text}) || code=$?; test $code = 1\n"
    if path := kind.partition(" file=")[2]:
        folder, file = shlex.quote(str(Path(path).parent)), shlex.quote(path)
        return f"mkdir -p {folder}; printf %s {shlex.quote(text)} >{file}\n"
    return ""


def main() -> int:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    page = Path(sys.argv[1]).read_text(encoding="utf-8")
    if len(sys.argv) == 3:
        page = page.partition(f"\n## {sys.argv[2]}\n")[2].partition("\n## ")[0]
    script = "".join(step_of(*block) for block in BLOCK.findall(page))
    if not script:
        sys.exit(f"{' '.join(sys.argv[1:])} has no commands")
    return subprocess.run(["bash", "-euo", "pipefail", "-c", script], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
