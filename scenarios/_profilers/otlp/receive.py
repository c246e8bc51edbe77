#!/usr/bin/env -S STACKPROOF_HELPER=1 python3
"""receive.py COMMAND...: runs COMMAND, and saves the OTLP or Pyroscope profiles that it sends.

The receiver listens on a free loopback port, which COMMAND finds in OTEL_EXPORTER_OTLP_ENDPOINT and
PYROSCOPE_SERVER_ADDRESS. Each request becomes DATA_DIR/request-N.otlp, .otlp.json or .pyroscope.pb,
and the profile of a form that is posted to Pyroscope's /ingest becomes request-N.pprof.
Only HTTP's encodings are undone, so what gets judged is what the profiler wrote.

The exit code is COMMAND's, or 1 if it succeeded but a profile was refused: a run that lost part of
its data must not be judged as if it were whole.
"""

import gzip
import itertools
import os
import re
import signal
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qs, urlsplit

PROFILES_PATH = "/v1development/profiles"
INGEST_PATH = "/ingest"
# For each path and content type: the file's suffix, and the response that means "all accepted".
CONTENT_TYPES = {
    PROFILES_PATH: {
        "application/x-protobuf": (".otlp", b""),
        "application/json": (".otlp.json", b"{}"),
    },
    "/push.v1.PusherService/Push": {"application/proto": (".pyroscope.pb", b"")},
    INGEST_PATH: {"multipart/form-data": (".pprof", b"")},
}
# An SDK sends these to the same endpoint. Any other request may be a profile.
OTHER_SIGNALS = ("/v1/traces", "/v1/metrics", "/v1/logs")
DECODERS: dict[str, Callable[[bytes], bytes]] = {
    "identity": bytes,
    "gzip": gzip.decompress,
    "deflate": zlib.decompress,
}
# How long a request that is under way gets to finish once COMMAND has ended.
GRACE_SECONDS = 2


class Refusal(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def profile_in_form(body: bytes, headers: Message, query: str) -> bytes:
    if parse_qs(query).get("format", ["pprof"]) != ["pprof"]:
        raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "only pprof is taken in a form")
    *parts, end = (b"\r\n" + body).split(f"\r\n--{headers.get_boundary()}".encode())
    fields = []
    for part in parts[1:]:
        head, _, content = part.partition(b"\r\n\r\n")
        name = re.search(rb'(?im)^content-disposition:.*?;\s*name="?([^";\r]*)', head)
        fields.append((name and name[1], content))
    profiles = [content for name, content in fields if name == b"profile"]
    if len(profiles) != 1 or not end.startswith(b"--"):
        raise Refusal(HTTPStatus.BAD_REQUEST, "the form is cut short, or has not one profile")
    if any(name == b"prev_profile" for name, _ in fields):
        raise Refusal(HTTPStatus.BAD_REQUEST, "a profile to subtract is not taken")
    return profiles[0]


# Not http.server's own, which looks up the host's name as it starts.
class Receiver(ThreadingTCPServer):
    daemon_threads = True  # A client may leave its connection open.

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self._folder = folder
        self._changed = threading.Condition()
        self._begun = self._ended = self._saved = 0

    @contextmanager
    def receiving(self) -> Iterator[None]:
        with self._changed:
            self._begun += 1
        try:
            yield
        finally:
            with self._changed:
                self._ended += 1
                self._changed.notify_all()

    def save(self, body: bytes, suffix: str) -> None:
        with self._changed:
            for number in itertools.count(self._saved + 1):
                path = self._folder / f"request-{number:05}{suffix}"
                # An earlier receiver of the same run may have taken the name.
                with suppress(FileExistsError), path.open("xb") as file:
                    file.write(body)
                    break
            self._saved += 1

    def count_lost(self) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self._ended == self._begun, GRACE_SECONDS)
            return self._begun - self._saved


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Receiver

    def do_POST(self) -> None:
        url = urlsplit(self.path)
        if url.path in OTHER_SIGNALS:
            self.send_error(HTTPStatus.NOT_FOUND, explain="only profiles are taken")
            return
        content_type = self.headers.get_content_type()
        try:
            with self.server.receiving():
                body = self.decode(self.read_body())
                if url.path not in CONTENT_TYPES:
                    raise Refusal(HTTPStatus.NOT_FOUND, "no profiles are taken at this path")
                if content_type not in CONTENT_TYPES[url.path]:
                    raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"content type {content_type}")
                suffix, response = CONTENT_TYPES[url.path][content_type]
                if url.path == INGEST_PATH:
                    body = profile_in_form(body, self.headers, url.query)
                self.server.save(body, suffix)
        except Refusal as refusal:
            self.send_error(refusal.status, str(refusal))
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(response)))
        self.end_headers()
        self.wfile.write(response)

    def read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding", "").lower() == "chunked":
            return self.read_chunks()
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            raise Refusal(HTTPStatus.LENGTH_REQUIRED, "neither a length nor chunks")
        return self.read_exactly(int(length))

    def read_chunks(self) -> bytes:
        chunks = []
        while size := self.read_chunk_size():
            chunks.append(self.read_exactly(size))
            if self.read_exactly(2) != b"\r\n":
                raise Refusal(HTTPStatus.BAD_REQUEST, "a chunk is longer than it says")
        while self.rfile.readline().strip():
            pass  # Trailers.
        return b"".join(chunks)

    def read_chunk_size(self) -> int:
        line = re.fullmatch(rb"([0-9a-fA-F]+)[ \t]*(;.*)?\r\n", self.rfile.readline())
        if not line:
            raise Refusal(HTTPStatus.BAD_REQUEST, "a chunk has no size")
        return int(line[1], 16)

    def read_exactly(self, size: int) -> bytes:
        data = self.rfile.read(size)
        if len(data) < size:
            raise Refusal(HTTPStatus.BAD_REQUEST, "the body is cut short")
        return data

    def decode(self, body: bytes) -> bytes:
        encoding = self.headers.get("Content-Encoding", "identity").lower()
        if encoding not in DECODERS:
            raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"content encoding {encoding}")
        try:
            return DECODERS[encoding](body)
        except (OSError, EOFError, zlib.error) as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, f"bad {encoding}") from error


def run(command: list[str], port: int) -> int:
    endpoint = f"http://127.0.0.1:{port}"
    environment = os.environ | {
        "OTEL_EXPORTER_OTLP_ENDPOINT": endpoint,
        "PYROSCOPE_SERVER_ADDRESS": endpoint,
        # It would take precedence, if the host engine passed one on.
        "OTEL_EXPORTER_OTLP_PROFILES_ENDPOINT": endpoint + PROFILES_PATH,
    }
    environment["STACKPROOF_HELPER"] = ""  # It keeps only this process out of a profiler's cost.
    environment.setdefault("OTEL_EXPORTER_OTLP_PROTOCOL", "http/protobuf")
    environment["NO_PROXY"] = environment["no_proxy"] = "127.0.0.1"
    with subprocess.Popen(command, env=environment) as child:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda received, _: child.send_signal(received))
        code = child.wait()
    return code if code >= 0 else 128 - code


def main(command: list[str]) -> int:
    if not command:
        print(__doc__, file=sys.stderr)
        return 2
    with Receiver(Path(os.environ.get("DATA_DIR", "."))) as receiver:
        threading.Thread(target=receiver.serve_forever, args=(0.1,), daemon=True).start()
        try:
            code = run(command, receiver.server_address[1])
        except OSError as error:
            print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr)
            code = 127
        receiver.shutdown()
        lost = receiver.count_lost()
    if lost:
        print(f"requests with profiles that were not saved: {lost}", file=sys.stderr)
    return code or int(lost > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
