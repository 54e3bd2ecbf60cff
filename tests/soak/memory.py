"""Resident memory stays near --memory-mb, and does not creep."""
import collections
import contextlib
import random
import time
from concurrent.futures import ThreadPoolExecutor

import figures
import inputs
from overload import DEFAULT_CONNECTIONS, allow_many_files
from rig import Server, seconds_until, started
from wire import Link, encode

# What docs/operations.md promises beyond the pool.
OVERHEAD_MIB = 64
CONNECTION_KIB = 36


def hungry_requests() -> list[bytes]:
    return [*(inputs.largest(name, 1500) for name in inputs.LARGEST),
            encode("/v1/frogs/solve", inputs.ENDLESS_FROGS | {"time_limit_ms": 3000}),
            encode("/v1/frogs/batch", {"start": "*WB", "goal": "BW*", "items": [{}] * 100000}),
            encode("/v1/grid/maps", inputs.json_grid(400)),
            encode("/v1/grid/field", inputs.json_grid(1500, b'"goals":[[0,0]],'), "Accept-Encoding: gzip\r\n")]


def keep_asking(server: Server, requests: list[bytes], seed: int, until: float) -> list[int]:
    chance, statuses = random.Random(seed), []
    while time.monotonic() < until:
        statuses.append(server.ask(chance.choice(requests)).status)
    return statuses


def hungry() -> None:
    """Many hungry solves and large uploads at once."""
    requests = hungry_requests()
    for pool, clients in (64, 32), (256, 32), (256, 4), (1024, 32):
        with started("--memory-mb", pool, "--workers", 8) as server, ThreadPoolExecutor(clients) as threads:
            runs = [threads.submit(keep_asking, server, requests, seed, time.monotonic() + 8) for seed in range(clients)]
            statuses = collections.Counter(status for run in runs for status in run.result())
            figures.at_most(f"--memory-mb {pool}, {clients} clients: peak beyond the pool", server.peak_mib() - pool,
                            OVERHEAD_MIB, "MiB")
            figures.show("replies", ", ".join(f"{count} of {status}" for status, count in sorted(statuses.items())),
                         "200, 201, 422 or 503", statuses.keys() <= {200, 201, 422, 503})


def connections() -> None:
    """What each open connection costs outside the pool."""
    allow_many_files()
    request = encode("/healthz", headers=f"Cookie: {'x' * 15000}\r\n")
    with started() as server, contextlib.ExitStack() as stack:
        before = server.resident_mib()
        figures.show("resident when idle", f"{before:.1f} MiB")
        for _ in range(DEFAULT_CONNECTIONS):
            link = stack.enter_context(Link(server.port))
            link.ask(request)
            link.send(encode("/v1/grid/solve", b"11")[:-2])
        figures.at_most(f"for each of {DEFAULT_CONNECTIONS:,} connections",
                        (server.peak_mib() - before) * 1024 / DEFAULT_CONNECTIONS, CONNECTION_KIB, "KiB")
