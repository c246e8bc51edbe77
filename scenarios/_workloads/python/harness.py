"""Runs a behaviour's workload() between the start() and stop() of an adapter's hook.py."""

import os
import sys
from pathlib import Path

import truth
from rounds import in_rounds
from work import load

adapter = Path(os.environ["STACKPROOF_ADAPTER"])
behaviour = load(Path(sys.argv[1]))
sys.path.append(str(adapter))
hook = load(adapter / "hook.py") if (adapter / "hook.py").exists() else None

if hook:
    hook.start(truth.MODE)
# A forked child returns through here as well, and so stops its profiler and writes its truth.
with truth.measuring():
    if os.environ.get("STACKPROOF_REPEAT"):
        in_rounds(behaviour.workload)
    else:
        behaviour.workload()
if hook:
    hook.stop()
    truth.write()
