"""Runs a workload module's main() under sentry-sdk, whose envelopes go to a file in DATA_DIR."""

import importlib
import sys

import sentry_sdk
import truth
from file_transport import FileTransport

continuous = sys.argv[2:] != ["v1"]
sentry_sdk.init(
    transport=FileTransport(),
    release="workload",
    default_integrations=False,
    traces_sample_rate=1.0,
    **{"profile_session_sample_rate" if continuous else "profiles_sample_rate": 1.0},
)
workload = importlib.import_module(sys.argv[1])
if continuous:
    sentry_sdk.profiler.start_profiler()
with truth.measuring():
    workload.main()
if continuous:
    sentry_sdk.profiler.stop_profiler()
sentry_sdk.flush()
