"""Where sentry-sdk's envelopes go, in place of a server."""

import threading

import sentry_sdk
import truth
from sentry_sdk.envelope import Envelope


class FileTransport(sentry_sdk.Transport):  # type: ignore[misc]
    """Keeps all envelopes in one file, since spans label only the chunks that are beside them."""

    lock = threading.Lock()

    def capture_envelope(self, envelope: Envelope) -> None:
        with self.lock, (truth.DATA_DIR / "profile.envelope").open("ab") as file:
            file.write(envelope.serialize())
