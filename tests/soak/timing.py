"""Searches end when they should, and long ones do not hold up short ones."""
import contextlib
import os
import time

import figures
import inputs
from rig import Server, seconds_until, started
from wire import Link, encode, ms_since


def latencies(server: Server, request: bytes) -> list[float]:
    """With a connection each, and spread over time, as callers come."""
    samples = []
    for _ in range(1000):
        start = time.monotonic()
        reply = server.ask(request)
        samples.append(ms_since(start) if reply.status == 200 and b"unknown" not in reply.body else float("inf"))
        time.sleep(0.001)
    return samples


def busy() -> None:
    """Every worker has a hard level, and more are queued."""
    for workers in sorted({1, len(os.sched_getaffinity(0))}):
        with started("--workers", workers) as server, contextlib.ExitStack() as stack:
            links = [stack.enter_context(server.begin(inputs.hard_level())) for _ in range(workers + 8)]
            for name, request in ("/healthz", inputs.HEALTH), ("a small solve", inputs.SMALL_SOLVE):
                figures.at_most(f"--workers {workers}: {name}, p99", figures.p99(latencies(server, request)), 25, "ms")
            figures.exactly("hard levels that ended meanwhile", sum(link.has_news() for link in links), 0)


def lateness_ms(server: Server, request: bytes, limit: int) -> float:
    reply = server.ask(request)
    assert reply.status in (200, 422, 503), reply.body
    return reply.ms - limit


def allowance_ms(limit: int) -> float:
    return max(50, limit / 20)


def deadlines() -> None:
    """The reply comes soon after time_limit_ms, in whichever phase that falls."""
    with started() as server:
        for name in inputs.LARGEST:
            late, limit = max((lateness_ms(server, inputs.largest(name, limit), limit), limit)
                              for limit in (1, 30, *range(100, 650, 60), 1000))
            figures.at_most(f"{name}: latest, at {limit} ms", late, allowance_ms(limit), "ms")
        for name in "Sokoban, 256 by 256, 1,024 boxes", "frogs, 64 cups":
            figures.at_most(f"{name}: at 5 s", lateness_ms(server, inputs.largest(name, 5000), 5000),
                            allowance_ms(5000), "ms")
        batch = encode("/v1/frogs/batch", inputs.ENDLESS_FROGS | {"items": [{}] * 100000, "batch_time_limit_ms": 1000})
        figures.at_most("a batch of 100,000: at 1 s", lateness_ms(server, batch, 1000), allowance_ms(1000), "ms")
        with contextlib.ExitStack() as stack:
            for _ in range(len(os.sched_getaffinity(0))):
                stack.enter_context(server.begin(inputs.hard_level()))
            time.sleep(0.1)
            figures.at_most("a level while every worker is busy: at 300 ms",
                            lateness_ms(server, inputs.hard_level(300), 300), allowance_ms(300), "ms")


def ms_to_stop(server: Server, link: Link, request_id: str) -> float:
    """A request is logged once its work has ended, and its memory is free."""
    link.close()
    return seconds_until(lambda: server.has_logged(f'"{request_id}"')) * 1000


def disconnects() -> None:
    """A search stops when its client leaves."""
    with started() as server:
        for number, name in enumerate(inputs.LARGEST):
            samples = []
            for stay in 0.02, 0.15, 0.4:
                request_id = f"{number}-{stay}"
                link = server.begin(inputs.largest(name, 60000, f"X-Request-Id: {request_id}\r\n"))
                time.sleep(stay)
                samples.append(ms_to_stop(server, link, request_id))
            figures.at_most(f"{name}: slowest stop", max(samples), 100, "ms")
        before = server.cpu_ms()
        time.sleep(1)
        figures.at_most("CPU in the second after", server.cpu_ms() - before, 10, "ms")
