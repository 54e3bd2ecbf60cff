"""Sends a request in each way that a user can, checks the answer, and measures its CPU time."""
import contextlib
import gzip
import http.client
import json
import os
import subprocess
import time
import urllib.parse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from common import Setup
from operations.rows import Fields, Request, Row
from service import Server, free_port, running

BATCHED = {"solve", "validate", "verify", "hint", "analyze", "grade", "optimize"}
JOBS = {"solve", "hint", "analyze", "grade", "optimize", "generate", "batch"}
UNTIMED = {"levels", "levels/{n}", "maps/{id}"}
TIME_LIMIT_MS = 30000
ENOUGH_SECONDS, LONG_SECONDS, MOST_ROUNDS = 0.005, 0.03, 20
FIRST_PAUSE_SECONDS = 0.008
BATCH_BYTES, MOST_COPIES = 20000, 4


class WrongAnswer(Exception):
    pass


def check_result(result: Fields) -> None:
    is_good = (result.get("status", "solved") == "solved" or "partial" in result) and all(
        result.get(key, True) for key in ("valid", "legal", "solved"))
    if not is_good or result.get("error") or result.get("stopped_by"):
        raise WrongAnswer(json.dumps(result)[:300])
    for each in result.get("results", []):
        check_result(each)


def check_reply(row: Row, reply: http.client.HTTPResponse, data: bytes) -> None:
    if row.is_refused and reply.status == 422:
        return
    data = gzip.decompress(data) if reply.getheader("Content-Encoding") else data
    kind = reply.getheader("Content-Type", "")
    if row.is_refused or reply.status >= 300 or (not data and reply.status != 204):
        raise WrongAnswer(f"{reply.status} {data[:300]!r}")
    if "json" in kind:
        for line in data.splitlines():
            check_result(json.loads(line))
    elif row.operation == "batch" and (b"unknown" in data or reply.getheader("Puzzled-Warning")):
        raise WrongAnswer(repr(data[:300]))


def query_of(row: Row, request: Request) -> Fields:
    return request.query | ({} if row.operation in UNTIMED else {"time_limit_ms": TIME_LIMIT_MS})


def mean_seconds(row: Row, seconds_of: Callable[[int], float]) -> float:
    """The first round warms the caches, and counts only if it is long or can't be repeated."""
    first = seconds_of(1)
    if row.only_once or first > LONG_SECONDS:
        return first
    rounds = min(MOST_ROUNDS, 1 + int(ENOUGH_SECONDS / first))
    return seconds_of(rounds) / rounds


def as_batch(row: Row, request: Request, copies: int) -> tuple[Row, Request]:
    """A file is a batch by itself."""
    body = request.data if isinstance(request.body, bytes) else b'{"items":[%s]}' % b",".join([request.data] * copies)
    return replace(row, operation="batch"), replace(request, body=body,
                                                    query=request.query | {"operation": row.operation})


class Client:
    """One connection to a server. Its time is that of the server and, if it has one, of its Redis."""

    def __init__(self, server: Server, *others: Server) -> None:
        self.port, self.processes = server.port, (server, *others)
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port)

    def send(self, method: str, path: str, data: bytes = b"",
             headers: dict[str, str] | None = None) -> tuple[http.client.HTTPResponse, bytes]:
        self.connection.request(method, path, data or None, {"Cache-Control": "no-cache"} | (headers or {}))
        reply = self.connection.getresponse()
        return reply, reply.read()

    def get(self, route: str) -> Any:
        return json.loads(self.send("GET", "/v1/" + route)[1])

    def ask(self, route: str, body: Fields) -> Any:
        result = json.loads(self.send("POST", "/v1/" + route, json.dumps(body).encode())[1])
        check_result(result)
        return result

    def send_row(self, row: Row, request: Request) -> tuple[http.client.HTTPResponse, bytes]:
        route = row.operation.partition("{")[0] + request.name
        path = f"/v1/{row.puzzle}/{route}?{urllib.parse.urlencode(query_of(row, request))}"
        return self.send(request.method, path, request.data, request.headers)

    def cpu_seconds(self) -> float:
        time.sleep(0.001)  # a thread's time is counted once it has stopped running
        return sum(time.clock_gettime(process.cpu_clock) for process in self.processes)

    def over_http(self, row: Row, request: Request) -> float:
        def seconds_of(rounds: int) -> float:
            before = self.cpu_seconds()
            replies = [self.send_row(row, request) for _ in range(rounds)]
            seconds = self.cpu_seconds() - before
            check_reply(row, *replies[-1])
            return seconds
        self.get("sokoban/levels/0")  # the server may have closed an idle connection
        return mean_seconds(row, seconds_of)

    def in_batch(self, row: Row, request: Request) -> float | None:
        if row.operation not in BATCHED:
            return None
        copies = 1 if isinstance(request.body, bytes) or len(request.data) > BATCH_BYTES else MOST_COPIES
        return self.over_http(*as_batch(row, request, copies)) / copies

    def run_job(self, row: Row, request: Request) -> Any:
        """Returns the job once it is over. Asking at ever longer intervals is quicker than its stream of events."""
        reply, data = self.send_row(row, replace(request, query=request.query | {"async": "true"}))
        if reply.status != 202:
            raise WrongAnswer(f"{reply.status} {data[:300]!r}")
        job, pause = json.loads(data), FIRST_PAUSE_SECONDS
        while job["state"] in ("queued", "running"):
            time.sleep(pause)
            job, pause = self.get("jobs/" + job["id"]), pause * 1.5
        return job

    def as_job(self, row: Row, request: Request) -> float | None:
        """From storing it to reading its result. An operation that is no job by itself goes as a batch of one."""
        if row.operation not in JOBS:
            return self.as_job(*as_batch(row, request, 1)) if row.operation in BATCHED else None

        def seconds_of(rounds: int) -> float:
            before = self.cpu_seconds()
            jobs = [self.run_job(row, request) for _ in range(rounds)]
            seconds = self.cpu_seconds() - before
            for job in jobs:
                check_result(job["result"] if job["state"] == "done" else {"error": job})
                self.send("DELETE", f"/v1/jobs/{job['id']}?purge=true")
            return seconds
        return mean_seconds(row, seconds_of)


@dataclass
class CommandLine:
    setup: Setup

    def run(self, row: Row, request: Request) -> float:
        source = self.setup.scratch / "input"
        source.write_bytes(request.data)
        flags = [f"--{key.replace('_', '-')}={value}" for key, value in query_of(row, request).items()]
        command = [str(self.setup.build / "puzzle"), row.operation, row.puzzle, str(source), "--workers=1", *flags]

        def seconds_of_one() -> float:
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                  env=os.environ | {"XDG_CACHE_HOME": str(self.setup.scratch)}) as process:
                assert process.stderr
                notes = process.stderr.read()
                _, status, usage = os.wait4(process.pid, 0)
                process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode != 0:
                raise WrongAnswer(f"exit code {process.returncode}: {notes[:300]!r}")
            return float(usage.ru_utime + usage.ru_stime)
        return mean_seconds(row, lambda rounds: sum(seconds_of_one() for _ in range(rounds)))


Way = Callable[[Row, Request], float | None]


@contextlib.contextmanager
def every_way(setup: Setup) -> Iterator[tuple[Client, dict[str, Way]]]:
    """A client, and the ways beside plain HTTP. Each gives CPU seconds, or None for an operation that it lacks."""
    with contextlib.ExitStack() as stack:
        def start(*command: str) -> Server:
            port = free_port()
            return stack.enter_context(running([*command, "--port", str(port)], port))

        def serve(store: str) -> Server:
            return start(str(setup.build / "puzzled"), "--workers", "1", "--store", store)

        redis = start("redis-server", "--bind", "127.0.0.1", "--dir", str(setup.scratch), "--save", "",
                      "--appendonly", "yes", "--appendfsync", "always", "--logfile", "redis.log")
        client = Client(serve(f"sqlite:{setup.scratch / 'operations.db'}"))
        on_redis = Client(serve(f"redis://127.0.0.1:{redis.port}"), redis)
        yield client, {"batch": client.in_batch, "job": client.as_job, "Redis job": on_redis.as_job,
                       "command": CommandLine(setup).run}
