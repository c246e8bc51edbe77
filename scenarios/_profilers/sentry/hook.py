"""sentry-sdk's continuous profiler."""

import sentry_sdk
from file_transport import FileTransport


def start(mode: str) -> None:
    sentry_sdk.init(
        transport=FileTransport(),
        release="workload",
        default_integrations=False,
        profile_session_sample_rate=1.0,
    )
    sentry_sdk.profiler.start_profiler()


def stop() -> None:
    sentry_sdk.profiler.stop_profiler()
    sentry_sdk.flush()
