"""Runs receive.py as a scenario would, around a client that talks to the port it is given."""

import gzip
import os
import signal
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

RECEIVE = Path(__file__).with_name("receive.py")
PROTOBUF = "Content-Type: application/x-protobuf"
CHUNKED = "Transfer-Encoding: chunked"
BODY = bytes(range(256)) * 1000

# Sends its input on one connection, and prints the responses.
CLIENT = """
import os, socket, sys, urllib.parse
url = urllib.parse.urlsplit(os.environ["OTEL_EXPORTER_OTLP_ENDPOINT"])
assert url.hostname == "127.0.0.1"
with socket.create_connection((url.hostname, url.port)) as connection:
    connection.sendall(sys.stdin.buffer.read())
    connection.shutdown(socket.SHUT_WR)
    sys.stdout.buffer.write(connection.makefile("rb").read())
"""


def environment(folder: Path) -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "DATA_DIR": str(folder)}


def receive(folder: Path, *command: str, data: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        [RECEIVE, *command], input=data, env=environment(folder), capture_output=True, timeout=30
    )


def send(folder: Path, data: bytes) -> subprocess.CompletedProcess[bytes]:
    return receive(folder, sys.executable, "-c", CLIENT, data=data)


def head(*headers: str, path: str = "/v1development/profiles") -> bytes:
    return "\r\n".join([f"POST {path} HTTP/1.1", *headers, "", ""]).encode()


def post(body: bytes, *headers: str) -> bytes:
    return head(f"Content-Length: {len(body)}", *headers) + body


def chunks(body: bytes) -> bytes:
    pieces = [body[start : start + 1000] for start in range(0, len(body), 1000)]
    return b"".join(b"%x;note=1\r\n%b\r\n" % (len(piece), piece) for piece in pieces) + b"0\r\n\r\n"


def saved(folder: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    "data",
    [
        post(BODY, PROTOBUF),
        post(gzip.compress(BODY), PROTOBUF, "Content-Encoding: gzip"),
        post(zlib.compress(BODY), PROTOBUF, "Content-Encoding: deflate"),
        head(PROTOBUF, CHUNKED) + chunks(BODY),
        head(PROTOBUF, CHUNKED, "Content-Encoding: gzip") + chunks(gzip.compress(BODY)),
    ],
    ids=["plain", "gzip", "deflate", "chunked", "chunked gzip"],
)
def test_saves_each_request_of_a_connection_whole(tmp_path: Path, data: bytes) -> None:
    result = send(tmp_path, data * 2)
    assert result.returncode == 0
    assert result.stdout.count(b"HTTP/1.1 200") == 2
    assert saved(tmp_path) == {"request-00001.otlp": BODY, "request-00002.otlp": BODY}


def test_answers_json_in_json(tmp_path: Path) -> None:
    body = b'{"resourceProfiles": []}'
    result = send(tmp_path, post(body, "Content-Type: application/json; charset=utf-8"))
    assert b"Content-Type: application/json\r\n" in result.stdout
    assert result.stdout.endswith(b"\r\n\r\n{}")
    assert saved(tmp_path) == {"request-00001.otlp.json": body}


def test_keeps_the_files_of_an_earlier_receiver(tmp_path: Path) -> None:
    send(tmp_path, post(b"first", PROTOBUF))
    send(tmp_path, post(b"second", PROTOBUF))
    assert saved(tmp_path) == {"request-00001.otlp": b"first", "request-00002.otlp": b"second"}


@pytest.mark.parametrize(
    ("data", "status"),
    [
        pytest.param(post(b"abc", PROTOBUF)[:-1], 400, id="cut short"),
        pytest.param(head(PROTOBUF, CHUNKED) + b"3\r\nabc\r\n", 400, id="no last chunk"),
        pytest.param(head(PROTOBUF, CHUNKED) + b"1\r\nabc\r\n0\r\n\r\n", 400, id="long chunk"),
        pytest.param(post(b"abc", PROTOBUF, "Content-Encoding: gzip"), 400, id="bad gzip"),
        pytest.param(head(PROTOBUF), 411, id="no length"),
        pytest.param(post(b"abc", PROTOBUF, "Content-Encoding: br"), 415, id="other encoding"),
        pytest.param(post(b"abc", "Content-Type: text/plain"), 415, id="other type"),
    ],
)
def test_a_refused_profile_fails_the_run(tmp_path: Path, data: bytes, status: int) -> None:
    result = send(tmp_path, data)
    assert result.stdout.startswith(b"HTTP/1.1 %d" % status)
    assert result.returncode == 1
    assert saved(tmp_path) == {}


def test_a_profile_that_cannot_be_written_fails_the_run(tmp_path: Path) -> None:
    result = send(tmp_path / "missing", post(b"abc", PROTOBUF))
    assert b" 200 " not in result.stdout
    assert result.returncode == 1


def test_other_signals_are_turned_away_without_failing_the_run(tmp_path: Path) -> None:
    result = send(tmp_path, head(PROTOBUF, "Content-Length: 0", path="/v1/traces"))
    assert result.stdout.startswith(b"HTTP/1.1 404")
    assert result.returncode == 0
    assert saved(tmp_path) == {}


def test_exit_codes(tmp_path: Path) -> None:
    assert receive(tmp_path, "sh", "-c", "exit 7").returncode == 7
    assert receive(tmp_path, str(tmp_path / "missing")).returncode == 127
    assert receive(tmp_path).returncode == 2


def test_passes_a_request_to_stop_on_to_the_command(tmp_path: Path) -> None:
    command = [str(RECEIVE), "sh", "-c", "sleep 0.5; echo started; exec sleep 20"]
    with subprocess.Popen(command, env=environment(tmp_path), stdout=subprocess.PIPE) as receiver:
        assert receiver.stdout is not None
        receiver.stdout.readline()
        receiver.terminate()
        assert receiver.wait(timeout=10) == 128 + signal.SIGTERM


def test_a_push_to_pyroscope_is_saved_unpacked(tmp_path):
    body = gzip.compress(BODY)
    headers = ["Content-Type: application/proto", "Content-Encoding: gzip"]
    request = head(f"Content-Length: {len(body)}", *headers, path="/push.v1.PusherService/Push")
    assert send(tmp_path, request + body).returncode == 0
    assert saved(tmp_path) == {"request-00001.pyroscope.pb": BODY}


def form(*fields: str, query: str = "name=a%7B%7D", end: bytes = b"--edge--\r\n") -> bytes:
    """As pyroscope-go posts a profile."""
    start = '--edge\r\nContent-Disposition: form-data; name="{0}"; filename="{0}.x"\r\n\r\n'
    body = b"".join(start.format(name).encode() + BODY + b"\r\n" for name in fields) + end
    headers = ["Content-Type: multipart/form-data; boundary=edge", f"Content-Length: {len(body)}"]
    return head(*headers, path=f"/ingest?{query}") + body


def test_the_profile_in_a_form_for_pyroscope_is_saved(tmp_path: Path) -> None:
    result = send(tmp_path, form("profile", "sample_type_config"))
    assert result.stdout.startswith(b"HTTP/1.1 200")
    assert result.returncode == 0
    assert saved(tmp_path) == {"request-00001.pprof": BODY}


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(form("jfr"), id="no profile"),
        pytest.param(form("profile", end=b""), id="no end"),
        pytest.param(form("profile", "prev_profile"), id="a difference"),
        pytest.param(form("profile", query="format=trie"), id="other format"),
        pytest.param(head(PROTOBUF, "Content-Length: 0", path="/v2/profiles"), id="unknown path"),
    ],
)
def test_what_may_be_a_lost_profile_fails_the_run(tmp_path: Path, data: bytes) -> None:
    result = send(tmp_path, data)
    assert result.stdout.startswith(b"HTTP/1.1 4")
    assert result.returncode == 1
    assert saved(tmp_path) == {}
