"""stand_in_action.py STORE ACTION: GitHub's artifact and cache actions, for check-workflows.

It keeps their files in the folder STORE. INPUTS has the step's inputs, as JSON.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from urllib.parse import quote

Inputs = dict[str, str]


def upload(store: Path, inputs: Inputs) -> None:
    if not inputs["path"]:
        sys.exit("Input required and not supplied: path")
    source, kept = Path(inputs["path"]), store / "artifacts" / inputs["name"]
    if source.is_dir():
        shutil.copytree(source, kept, copy_function=shutil.copyfile)  # GitHub drops the modes too.
    elif source.exists():
        kept.mkdir(parents=True)
        shutil.copyfile(source, kept / source.name)


def download(store: Path, inputs: Inputs) -> None:
    found = sorted(store.glob(f"artifacts/{inputs['name'] or inputs['pattern']}"))
    if inputs["name"] and not found:
        sys.exit(f"Artifact not found for name: {inputs['name']}")
    merges = len(found) == 1 or inputs["merge-multiple"] == "true"
    for kept in found:
        shutil.copytree(kept, Path(inputs["path"], "" if merges else kept.name), dirs_exist_ok=True)


def save(store: Path, inputs: Inputs) -> None:
    shutil.copytree(inputs["path"], store / "caches" / quote(inputs["key"], safe=""))


def restore(store: Path, inputs: Inputs) -> None:
    for prefix in [inputs["key"], *inputs["restore-keys"].split()]:
        if found := list(store.glob(f"caches/{quote(prefix, safe='')}*")):
            shutil.copytree(max(found, key=os.path.getctime), inputs["path"])
            return


# The others only save time, or install what this machine has.
ACTIONS = {
    "actions/upload-artifact": upload,
    "actions/download-artifact": download,
    "actions/cache/save": save,
    "actions/cache/restore": restore,
}

if __name__ == "__main__" and (action := ACTIONS.get(sys.argv[2])):
    action(Path(sys.argv[1]), json.loads(os.environ["INPUTS"]))
