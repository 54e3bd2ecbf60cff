"""Too much work, too many clients, bad clients, and stopping under load."""
import contextlib
import gzip
import resource
import time
from concurrent.futures import ThreadPoolExecutor

import figures
import inputs
from rig import Server, seconds_until, started
from wire import Link, encode

DEFAULT_CONNECTIONS = 4096


def allow_many_files() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def report_refusals(server: Server, what: str, request: bytes) -> None:
    replies = [server.ask(request) for _ in range(200)]
    figures.exactly(f"{what}: 503 with Retry-After, of 200",
                    sum(reply.status == 503 and b"Retry-After" in reply.headers for reply in replies), 200)
    figures.at_most(f"{what}: the refusal, p99", figures.p99([reply.ms for reply in replies]), 25, "ms")
    probes = [server.ask(encode(path)) for path in ["/healthz", "/readyz"] * 100]
    figures.exactly(f"{what}: probes that answer 200, of 200", sum(reply.status == 200 for reply in probes), 200)


def report_recovery(server: Server, what: str) -> None:
    figures.at_most(f"{what}: served again after the crowd has left",
                    seconds_until(lambda: server.ask(inputs.hard_level(20)).status == 200), 1, "s")


def full() -> None:
    """The queue is full, then the connections are."""
    allow_many_files()
    with started("--workers", 1) as server:
        with contextlib.ExitStack() as stack:
            crowd = [stack.enter_context(server.begin(inputs.hard_level())) for _ in range(1 + 64 + 1)]
            seconds_until(lambda: any(link.has_news() for link in crowd))
            report_refusals(server, "full queue", inputs.hard_level())
        report_recovery(server, "full queue")
        with contextlib.ExitStack() as stack:
            for _ in range(DEFAULT_CONNECTIONS + 200):
                stack.enter_context(Link(server.port))
            report_refusals(server, "full connections", inputs.SMALL_SOLVE)
        report_recovery(server, "full connections")


def bombs() -> None:
    """A body that is too large, too deep, or small but vast once read."""
    room = (64 << 20) - 100
    requests = {
        "65 MiB": (413, encode("/v1/grid/solve", b"1" * (65 << 20))),
        "64 MiB of [": (422, encode("/v1/grid/solve", b'{"a":' + b"[" * room)),
        "64 MiB of {},": (422, encode("/v1/grid/batch", b'{"items":[' + b"{}," * (room // 3) + b"{}]}")),
        "64 MiB of 0,": (422, encode("/v1/frogs/solve", b'{"a":[' + b"0," * (room // 2) + b"0]}")),
        "4 GiB in 4 MiB of gzip": (413, encode("/v1/grid/solve", gzip.compress(b"1," * (8 << 20)) * 256)),
        "a row of 10^18 cells": (422, encode("/v1/sokoban/solve", b"#@$.999999999999999999-#")),
        "10^15 moves": (422, encode("/v1/sokoban/verify", {"level": "#@-$.#", "solution": "99999(99999(99999(rl)))"})),
    }
    for name, (status, request) in requests.items():
        with started() as server:
            before = server.resident_mib()
            reply = server.ask(request)
            figures.exactly(f"{name}: status", reply.status, status)
            figures.at_most(f"{name}: refused after the upload", reply.ms, 250, "ms")
            figures.at_most(f"{name}: memory beyond the body", server.peak_mib() - before - len(request) / 2**20,
                            16, "MiB")


def seconds_to_drop(server: Server, start: bytes, drip: bytes) -> float:
    def is_dropped() -> bool:
        time.sleep(0.05)
        with contextlib.suppress(OSError):
            link.send(drip)
        return server.open_files() == idle

    idle = server.open_files()
    with server.begin(start) as link:
        if start and not drip:
            seconds_until(link.has_news)
        return seconds_until(is_dropped, patience=8)


def dawdlers() -> None:
    """Clients that drip bytes or never read, under --client-timeout-ms 1000. A burst earns as long again."""
    field = encode("/v1/grid/field", inputs.json_grid(1500, b'"goals":[[0,0]],'))
    stream = encode("/v1/grid/batch", {"grid": ["1" * 9000], "start": [0, 0], "goal": [0, 8999], "include_path": True,
                                       "items": [{}] * 200}, "Accept: application/x-ndjson\r\n")
    clients = {"says nothing": (b"", b""),
               "drips its headers": (b"GET /healthz HTTP/1.1\r\nX: ", b"x"),
               "drips its body": (encode("/v1/grid/solve", b"1" * 9999)[:-9999], b"1"),
               "sends 30 MiB, and then drips": (encode("/v1/grid/solve", inputs.csv_grid())[:30 << 20], b"1"),
               "never reads a reply of 14 MiB": (field, b""),
               "never reads a stream of 15 MiB": (stream, b"")}
    for name, (start, drip) in clients.items():
        with started("--client-timeout-ms", 1000, "--store", "off") as server:
            figures.at_most(f"{name}: dropped after", seconds_to_drop(server, start, drip), 2.5, "s")


def call_until_refused(port: int) -> tuple[int, int]:
    """Counts the replies, and those that were neither an answer nor a clear refusal."""
    statuses = []
    with contextlib.suppress(ConnectionError):
        while True:
            with Link(port) as link:
                statuses.append(link.ask(inputs.SMALL_SOLVE).status)
    return len(statuses), sum(status not in (200, 503) for status in statuses)


def sigterm() -> None:
    """SIGTERM under load, with --drain-ms 1000 and --grace-ms 1000."""
    with started("--workers", 1, "--drain-ms", 1000, "--grace-ms", 1000) as server, contextlib.ExitStack() as stack:
        searches = [stack.enter_context(server.begin(inputs.hard_level())) for _ in range(8)]
        time.sleep(0.5)
        threads = stack.enter_context(ThreadPoolExecutor())
        callers = [threads.submit(call_until_refused, server.port) for _ in range(2)]
        server.process.terminate()
        start = time.monotonic()
        figures.at_most("/readyz turns 503 after",
                        seconds_until(lambda: server.ask(encode("/readyz")).status == 503) * 1000, 50, "ms")
        counts = [caller.result() for caller in callers]
        figures.at_least("new clients are served for", time.monotonic() - start, 1, "s")
        replies = [link.receive().json for link in searches]
        figures.at_least("searches run on until", time.monotonic() - start, 2, "s")
        figures.exactly("searches stopped by it", sum(each["stopped_by"] == "shutdown" for each in replies), 8)
        figures.exactly("the running one has its best so far", any(each["cost"] for each in replies), True)
        figures.exactly("exit code", server.process.wait(), 0)
        figures.at_most("it has exited after", time.monotonic() - start, 2.2, "s")
        answered = sum(count for count, _ in counts)
        figures.exactly(f"odd replies among {answered:,}", sum(odd for _, odd in counts), 0)
        figures.exactly("requests that were taken in and not answered",
                        server.log.read_text().count("/v1/sokoban/solve") - answered - len(searches), 0)
