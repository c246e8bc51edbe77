"""Runs a workload module's main() and writes its truth. py-spy watches from outside."""

import importlib
import os
import sys
import time

import truth

workload = importlib.import_module(sys.argv[1])
if os.environ.get("PYSPY_ATTACH") == "1":
    time.sleep(0.5)  # It attaches meanwhile, and gives up unless it can read the first stack.
with truth.measuring():
    workload.main()
