"""A bare HTTP client. It costs a few microseconds a request, so that what is timed is the server."""
import json
import select
import socket
import time
from dataclasses import dataclass
from typing import Any

PATIENCE = 90


def encode(path: str, body: object = None, headers: str = "", method: str = "") -> bytes:
    """A body that is not bytes is sent as JSON."""
    data = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
    method = method or ("GET" if body is None else "POST")
    return f"{method} {path} HTTP/1.1\r\nHost: x\r\n{headers}Content-Length: {len(data)}\r\n\r\n".encode() + data


def ms_since(start: float) -> float:
    return (time.monotonic() - start) * 1000


@dataclass
class Reply:
    status: int
    headers: dict[bytes, bytes]
    body: bytes
    ms: float  # from the end of the upload to the first line

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Link:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.socket.makefile("rb")
        self.sent_at = 0.0

    def __enter__(self) -> "Link":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()
        self.socket.close()

    def send(self, request: bytes) -> "Link":
        self.socket.sendall(request)
        self.sent_at = time.monotonic()
        return self

    def has_news(self) -> bool:
        watch = select.poll()
        watch.register(self.socket, select.POLLIN)
        return bool(watch.poll(0))

    def receive(self) -> Reply:
        first = self.file.readline()
        ms = ms_since(self.sent_at)
        if not first:
            raise ConnectionError("closed with no reply")
        headers = {}
        while line := self.file.readline().rstrip():
            name, _, value = line.partition(b": ")
            headers[name] = value
        chunked = b"Transfer-Encoding" in headers
        body = self.read_chunks() if chunked else self.read(int(headers.get(b"Content-Length", 0)))
        return Reply(int(first[9:12]), headers, body, ms)

    def read(self, size: int) -> bytes:
        data = self.file.read(size)
        if len(data) < size:
            raise ConnectionError("closed in the middle of a reply")
        return data

    def read_chunks(self) -> bytes:
        chunks: list[bytes] = []
        while not chunks or chunks[-1]:
            chunks.append(self.read(int(self.read(1) + self.file.readline(), 16) + 2)[:-2])
        return b"".join(chunks)

    def ask(self, request: bytes) -> Reply:
        return self.send(request).receive()


def ask(port: int, request: bytes) -> Reply:
    with Link(port) as link:
        return link.ask(request)
