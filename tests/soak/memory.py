"""Resident memory stays near --memory-mb."""
import contextlib
import random
import time
from concurrent.futures import ThreadPoolExecutor

import figures
import inputs
from overload import DEFAULT_CONNECTIONS, allow_many_files
from rig import Server, started
from wire import Link, encode

# What the manual promises beyond the pool.
OVERHEAD_MIB = 32
CONNECTION_KIB = 35


def largest_requests() -> list[bytes]:
    return [*(inputs.largest(name, 1500) for name in inputs.LARGEST),
            encode("/v1/frogs/batch", {"start": "*WB", "goal": "BW*", "items": [{}] * 100000}),
            encode("/v1/grid/field", inputs.json_grid(1500, b'"goals":[[0,0]],'), "Accept-Encoding: gzip\r\n")]


def middling_requests() -> list[bytes]:
    """Their blocks are of the sizes that an allocator likes to keep."""
    return [inputs.hard_level(1000), inputs.largest("JSON with 4.5M values", 1500),
            encode("/v1/frogs/solve", inputs.ENDLESS_FROGS | {"time_limit_ms": 1500}),
            *(encode(f"/v1/grid/solve?start=0,0&goal={side - 1},{side - 1}", inputs.json_grid(side))
              for side in (200, 500, 1000)),
            encode("/v1/grid/solve?start=0,0&goal=0,0", {"grid": [[1]], "blocked": [[0, 0]] * 400000}),
            encode("/v1/grid/maps", inputs.json_grid(200)),
            encode("/v1/grid/field", inputs.json_grid(700, b'"goals":[[0,0]],'))]


def keep_asking(server: Server, requests: list[bytes], seed: int, until: float) -> list[int]:
    chance, statuses = random.Random(seed), []
    while time.monotonic() < until:
        statuses.append(server.ask(chance.choice(requests)).status)
    return statuses


def middling_jobs() -> list[bytes]:
    return [request.replace(b"Host:", b"Prefer: respond-async\r\nHost:", 1) for request in middling_requests()]


def hungry() -> None:
    """32 clients keep sending hungry solves and large uploads."""
    loads = {"largest inputs": (largest_requests(), [32, 128, 512]),
             "middling inputs": (middling_requests(), [32, 128, 512]),
             "the same as jobs": (middling_jobs(), [32, 256])}
    for name, (requests, pools) in loads.items():
        for pool in pools:
            with started("--memory-mb", pool, "--workers", 8) as server, ThreadPoolExecutor(32) as threads:
                runs = [threads.submit(keep_asking, server, requests, seed, time.monotonic() + 5) for seed in range(32)]
                statuses = [status for run in runs for status in run.result()]
                figures.at_most(f"--memory-mb {pool}, {name}: peak beyond the pool", server.peak_mib() - pool,
                                OVERHEAD_MIB, "MiB")
                figures.none_of(f"odd replies among {len(statuses)}, of which {statuses.count(503)} were 503",
                                [str(status) for status in statuses if status not in (200, 201, 202, 422, 503)])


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
