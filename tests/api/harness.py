"""Runs the real server on loopback, and talks to it."""
import contextlib
import gzip
import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from functools import cached_property
from pathlib import Path

import spec

BUILD = Path(os.environ.get("PUZZLED_BUILD", spec.ROOT / "build"))
PATIENCE = 60

# No search proves this in the time of a test, and none needs much memory to start on it.
# HARD has a solution at once but is never proven. SLOW_LEVEL has none within a millisecond.
SLOW_LEVEL = {"level": "40#|#@37-#|#-18($-)-#|#38-#|#-18($-)-#|#38-#|#36.--#|40#"}
HARD = {"start": "ABCDEFGHIJKLMNOPQRSTUVWXYZ*", "goal": "*ZYXWVUTSRQPONMLKJIHGFEDCBA"}
HUNGRY = {"start": "ABCDEFGHIJKLMN*", "goal": "*NMLKJIHGFEDCBA", "time_limit_ms": 60000}  # soon fills 16 MB
EASY = {"start": "*WWBB", "goal": "WWBB*"}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def with_time_enough(time_ms, ask, got_far_enough):
    """Asks with longer and longer time limits, since on a busy machine a short one can pass before any work is done."""
    while not got_far_enough(reply := ask(time_ms)):
        time_ms *= 4
        assert time_ms <= 1000 * PATIENCE, "no time limit was enough"
    return reply


reservations = []


def reserve_port():
    """The port stays bound, so the kernel gives it to nobody else, even while its server is down.
    A server that sets SO_REUSEADDR can still listen on it, since this socket doesn't."""
    reservations.append(reservation := socket.socket())
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    return reservation.getsockname()[1]


def clean_environment(variables=None):
    kept = {name: value for name, value in os.environ.items() if not re.match("PUZZLED_|PORT$", name)}
    return kept | (variables or {})


class Reply:
    def __init__(self, response):
        self.status, self.headers, self.bytes = response.status, response.headers, response.read()
        content = gzip.decompress(self.bytes) if self.headers["Content-Encoding"] else self.bytes
        self.text = content.decode("latin-1" if self.headers["Content-Type"] == "image/png" else "utf-8")

    @classmethod
    def read_from(cls, link):
        response = http.client.HTTPResponse(link)
        response.begin()
        return cls(response)

    @cached_property
    def json(self):
        return json.loads(self.text)

    def __getitem__(self, name):
        return self.json[name]


class Server:
    def __init__(self, process, log):
        self.process, self.log, self.was_killed = process, log, False
        started = wait_until(lambda: re.search(r"http://[^ ]+:(\d+)", log.read_text()) or process.poll())
        assert isinstance(started, re.Match), log.read_text()
        self.port = int(started[1])

    def connection(self):
        return contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE))

    def send(self, path, body=None, headers=None, method=None):
        """A dict is sent as JSON. Every reply is checked against openapi.yaml."""
        method = method or ("GET" if body is None else "POST")
        body = json.dumps(body) if isinstance(body, dict) else body
        with self.connection() as link:
            link.request(method, path, body.encode() if isinstance(body, str) else body, headers or {})
            reply = Reply(link.getresponse())
        spec.assert_reply_fits(method, path, reply)
        return reply

    def raw(self, data=b""):
        link = socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)
        link.sendall(data)
        return link

    def begin(self, path, body):
        """Sends a request, and returns the socket on which its reply will come."""
        text = json.dumps(body)
        return self.raw(f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode())

    def occupy(self, **options):
        """Starts a long search, and returns its socket once it has run for a while."""
        before = self.cpu_seconds()
        link = self.begin("/v1/frogs/solve", HARD | {"time_limit_ms": 60000} | options)
        wait_until(lambda: self.cpu_seconds() > before + 0.05)
        return link

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def metric(self, name, headers=None):
        """The value of a series, named with its labels; None if there is none."""
        found = re.search(f"^{re.escape(name)} (.*)", self.send("/metrics", headers=headers).text, re.MULTILINE)
        return found and float(found[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.was_killed = True

    def log_line(self, text):
        def whole_lines():
            return self.log.read_bytes().rpartition(b"\n")[0].decode().splitlines()
        return wait_until(lambda: next((line for line in whole_lines() if text in line), None))


@contextlib.contextmanager
def started(*flags, variables=None, program=BUILD / "puzzled", port_flag=("--port", "0")):
    """The server must stop cleanly at the end, which under the sanitizers also means no leak."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("w") as file:
            process = subprocess.Popen([program, *port_flag, *map(str, flags)], stderr=file, cwd=folder,
                                       env=clean_environment({"XDG_STATE_HOME": folder} | (variables or {})))
        try:
            yield (server := Server(process, log))
            process.terminate()
            assert process.wait(PATIENCE) == 0 or server.was_killed, log.read_text()[-4000:]
        finally:
            process.kill()
            process.wait()
