"""Where sentry-sdk's envelopes go, in place of a server."""

import os
import threading
import time

import sentry_sdk
import truth
from sentry_sdk.envelope import Envelope

SENDING_SEC = int(os.environ.get("SENTRY_SENDING_MS", "0")) / 1000


class FileTransport(sentry_sdk.Transport):  # type: ignore[misc]
    """Keeps all envelopes in one file, since spans label only the chunks that are beside them."""

    lock = threading.Lock()

    def capture_envelope(self, envelope: Envelope) -> None:
        if any(item.type == "profile_chunk" for item in envelope):
            time.sleep(SENDING_SEC)
        with self.lock, (truth.DATA_DIR / "profile.envelope").open("ab") as file:
            file.write(envelope.serialize())
