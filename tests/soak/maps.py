"""Prepared maps in use: after a restart, in batches and jobs, in a small cache, and through many edits."""
import random
import sqlite3
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

import figures
import inputs
from rig import Server, new_store, seconds_until, started
from wire import Link, encode, ms_since

Json = dict[str, Any]


def noisy(side: int, seed: int = 1) -> list[str]:
    """Costs from 1 to 9, with a fifth walls."""
    draw = random.Random(seed)
    return ["".join(draw.choices("0123456789", [9] + [4] * 9, k=side)) for _ in range(side)]


def open_cells(grid: list[str], count: int, seed: int = 2) -> list[list[int]]:
    draw = random.Random(seed)
    cells = ([draw.randrange(len(grid)), draw.randrange(len(grid))] for _ in range(3 * count + 20))
    return [cell for cell in cells if grid[cell[0]][cell[1]] != "0"][:count]


def far_queries(grid: list[str], count: int) -> list[Json]:
    return [{"start": start, "goal": goal}
            for start, goal in zip(open_cells(grid, count), open_cells(grid, count, seed=3))]


def beside(cell: list[int]) -> list[int]:
    return [abs(cell[0] - 2), abs(cell[1] - 1)]


def near_queries(grid: list[str], count: int) -> list[Json]:
    return [{"start": cell, "goal": beside(cell)} for cell in open_cells(grid, count)]


def post(server: Server, operation: str, body: Json) -> Any:
    reply = server.ask(encode(f"/v1/grid/{operation}", body))
    assert reply.status < 300, reply.body[:300]
    return reply.json


def cpu_ms(server: Server, operation: str, body: Json) -> float:
    """The server's CPU time for a request: the least of three."""
    def once() -> float:
        before = server.cpu_ms()
        post(server, operation, body)
        return server.cpu_ms() - before
    return min(once() for _ in range(3))


def tables_of(server: Server, map_id: str) -> list[str]:
    return list(server.ask(encode(f"/v1/grid/maps/{map_id}")).json["tables"])


def map_restart() -> None:
    """After a restart, 30 clients ask about one stored map of 1000 by 1000."""
    grid = noisy(1000)
    queries = far_queries(grid, 30)
    with new_store("SQLite") as store:
        with started(*store.flags) as server:
            made = post(server, "maps", {"grid": grid})
            preparing_ms = server.cpu_ms()
        with started(*store.flags) as server, ThreadPoolExecutor(30) as threads:
            def ask_all() -> list[str]:
                bodies = [query | {"map_id": made["map_id"], "time_limit_ms": 2000} for query in queries]
                return list(threads.map(lambda body: str(post(server, "solve", body)["status"]), bodies))
            statuses = ask_all()
            figures.exactly("first queries that time out, of 30", statuses.count("unknown"), 0)
            while len(tables_of(server, made["map_id"])) < 2 and len(statuses) < 30000:
                statuses += ask_all()
            figures.exactly(f"time-outs in the {len(statuses)} until it has a table for long queries",
                            statuses.count("unknown"), 0)
            figures.at_most("CPU time until then, over that of preparing once", server.cpu_ms() / preparing_ms, 3, "x")


def map_batches() -> None:
    """Batches of short queries prepare nothing."""
    grid = noisy(1000)
    with started() as server:
        def batch(count: int) -> Json:
            return {"grid": grid, "items": near_queries(grid, count), "batch_time_limit_ms": 2000}
        figures.at_most("a batch of 100 short queries over one of 99",
                        cpu_ms(server, "batch", batch(100)) / cpu_ms(server, "batch", batch(99)), 1.5, "x")
        results = post(server, "batch", batch(3000))["results"]
        figures.exactly("unanswered in 2 s, of 3,000", sum(each["status"] == "unknown" for each in results), 0)


def map_job() -> None:
    """A batch job of long queries prepares its map once, though direct requests keep taking its worker."""
    grid = noisy(500)
    traffic = encode("/v1/frogs/solve", inputs.ONE_TURN_OF_WORK, inputs.NO_CACHE)
    with started("--workers", 1) as server:
        for _ in range(20):
            server.ask(traffic)
        traffic_ms = server.cpu_ms() / 20
        post(server, "maps", {"grid": noisy(500, seed=9)})
        before = server.cpu_ms()
        preparing_ms = before - 20 * traffic_ms
        accepted = server.ask(encode("/v1/grid/batch?async=true", {"grid": grid, "items": far_queries(grid, 5000)}))
        poll = encode(accepted.headers[b"Location"].decode())
        statuses = []

        def is_done_after_traffic() -> bool:
            statuses.append(server.ask(traffic).status)
            return bool(server.ask(poll).json["state"] == "done")
        seconds_until(is_done_after_traffic, pause=0.05)
        job_ms = server.cpu_ms() - before - len(statuses) * traffic_ms
        figures.exactly("direct requests that were answered meanwhile", statuses.count(200), len(statuses))
        figures.at_most("CPU time of a job of 5,000 long queries, over preparing once", job_ms / preparing_ms, 4, "x")


def map_cache() -> None:
    """Two busy maps whose tables don't fit the cache together."""
    grids = [noisy(400, seed) for seed in (1, 2)]
    with started("--map-cache-mb", 24) as server:
        ids = [post(server, "maps", {"grid": grid})["map_id"] for grid in grids]
        items = [query | {"map_id": map_id} for pair in zip(*(far_queries(grid, 200) for grid in grids))
                 for query, map_id in zip(pair, ids)]
        had_hierarchy = []
        for _ in range(30):
            post(server, "batch", {"items": items})
            had_hierarchy.append("hierarchy" in tables_of(server, ids[1]))
        figures.exactly("rounds in which the later map kept its hierarchy, of 30", sum(had_hierarchy), 30)
        figures.exactly("the other has one too", "hierarchy" in tables_of(server, ids[0]), False)


def search_ms(server: Server, board: Json, queries: list[Json]) -> float:
    """The mean time of the searches alone, each the quickest of three."""
    def once(query: Json) -> float:
        return float(post(server, "solve", board | query)["stats"]["solve_ms"])
    return statistics.mean(min(once(query) for _ in range(3)) for query in queries)


def map_never_slower() -> None:
    """A prepared map beside the bare grid, by kind of costs, tables and query."""
    digits = noisy(400)
    wide = [[10 ** int(digit) if digit in "89" else int(digit) / 3 for digit in row] for row in digits]
    far = far_queries(digits, 8)
    kinds = {"near": near_queries(digits, 8), "far": far,
             "blocked": [query | {"blocked": open_cells(digits, 2000, seed=5)} for query in far],
             "changes": [query | {"changes": [{"at": at, "cost": 1} for at in open_cells(digits, 20, seed=6)]}
                         for query in far],
             "goals": [{"start": query["start"], "goals": open_cells(digits, 30, seed=7)} for query in far]}
    for name, grid, cache_mb in [("small costs", digits, 100), ("small costs", digits, 13), ("small costs", digits, 2),
                                 ("costs up to 1e9", wide, 100), ("costs up to 1e9", wide, 14)]:
        with started("--map-cache-mb", cache_mb, "--store", "off") as server:
            made = post(server, "maps", {"grid": grid})
            worst, kind = max((search_ms(server, {"map_id": made["map_id"]}, queries) /
                               search_ms(server, {"grid": grid}, queries), kind) for kind, queries in kinds.items())
            figures.at_most(f"{name}, with {made['tables'][-1]}: worst ({kind}), over bare", worst, 1.5, "x")


def map_options() -> None:
    """A matrix, allow_partial and blocked cost what they touch."""
    grid = noisy(1000)
    grid[998:] = ["0" * 1000, "1" * 1000]
    with started() as server:
        board = {"map_id": post(server, "maps", {"grid": grid})["map_id"]}
        cluster = [[row, col] for row in range(500, 510) for col in range(500, 510)]
        matrix = {"grid": grid, "sources": cluster, "targets": cluster}
        figures.at_most("a bare 100 by 100 matrix of neighbours", cpu_ms(server, "matrix", matrix), 200, "ms")
        partial = board | {"start": open_cells(grid, 1)[0], "allow_partial": True}
        goals = [[999, col] for col in range(1000)]
        figures.at_most("allow_partial with 1,000 goals, over one goal",
                        cpu_ms(server, "solve", partial | {"goals": goals}) /
                        cpu_ms(server, "solve", partial | {"goals": goals[:1]}), 3, "x")
        batch = board | {"items": far_queries(grid, 300)}
        figures.at_most("queries with 10 cells blocked, over none",
                        cpu_ms(server, "batch", batch | {"blocked": open_cells(grid, 10, seed=5)}) /
                        cpu_ms(server, "batch", batch), 1.5, "x")


def map_edits() -> None:
    """An edit of 10 cells beside preparing, and a chain of 10,000 edits."""
    def edit(map_id: str, side: int, count: int) -> bytes:
        changes = [{"at": [draw.randrange(side), draw.randrange(side)], "cost": draw.randrange(10)}
                   for _ in range(count)]
        return encode("/v1/grid/maps", {"map_id": map_id, "changes": changes})
    draw = random.Random(8)
    with started() as server:
        start = time.monotonic()
        map_id = post(server, "maps", {"grid": noisy(1000)})["map_id"]
        preparing_ms = ms_since(start)
        editing_ms = statistics.mean(server.ask(edit(map_id, 1000, 10)).ms for _ in range(10))
        figures.at_least("preparing 1000 by 1000, over a request that edits it", preparing_ms / editing_ms, 50, "x")
    with tempfile.TemporaryDirectory() as folder:
        with started("--store", f"sqlite:{folder}/store.db") as server, Link(server.port) as link:
            ids = [post(server, "maps", {"grid": noisy(300)})["map_id"]]
            before = server.resident_mib()
            for _ in range(10000):
                ids.append(link.ask(edit(ids[-1], 300, 2)).json["map_id"])
            figures.at_most("memory that 10,000 edits of 300 by 300 add", server.resident_mib() - before, 64, "MiB")
            statuses = [link.ask(encode(f"/v1/grid/maps/{each}")).status for each in ids[::100]]
            figures.exactly("every hundredth version is still there", statuses.count(200), len(statuses))
        with closing(sqlite3.connect(f"{folder}/store.db")) as database:
            stored = sum(len(record) for _, record in database.execute("SELECT * FROM object_bytes"))
        figures.at_most("their records, where whole grids would take 858 MiB", stored / 2**20, 64, "MiB")


def across_open_grid(side: int) -> bytes:
    return encode("/v1/grid/solve", {"grid": ["1" * side] * side, "start": [0, 0], "goal": [side - 1, side - 1]})


def median_ms(server: Server, request: bytes) -> float:
    return statistics.median(server.ask(request).ms for _ in range(9))


def map_passing() -> None:
    """A path query that takes this machine 20 ms, while every worker has a long search."""
    with started("--workers", 2) as server:
        query = across_open_grid(round(1000 * (20 / median_ms(server, across_open_grid(1000))) ** 0.5))
        figures.show("its reply on an idle server", f"{median_ms(server, query):.1f} ms")
        with server.begin(inputs.hard_level()) as one, server.begin(inputs.hard_level()) as other:
            time.sleep(0.5)
            replies = [server.ask(query) for _ in range(300)]
            figures.exactly("queries solved, of 300", sum(b'"solved"' in reply.body for reply in replies), 300)
            figures.at_most("its reply, p99", figures.p99([reply.ms for reply in replies]), 100, "ms")
            figures.exactly("long searches that ended meanwhile", one.has_news() + other.has_news(), 0)
