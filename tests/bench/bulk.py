"""Whole packs and data sets through the API, on a server with two workers, by the wall clock."""
import contextlib
import json
import re
import statistics
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from common import Setup, report
from service import free_port, running

WORKERS, ROUNDS = 2, 5


class Client:
    def __init__(self, port: int) -> None:
        self.port = port

    def post(self, operation: str, body: object, may_be_cached: bool = False,
             puzzle: str = "sokoban") -> tuple[Any, float]:
        """Sends a string as text and anything else as JSON. Returns the reply, and its seconds."""
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}/v1/{puzzle}/{operation}", data,
                                         {} if may_be_cached else {"Cache-Control": "no-cache"})
        started = time.perf_counter()
        with urllib.request.urlopen(request, timeout=120) as reply:
            text = reply.read()
        seconds = time.perf_counter() - started
        return json.loads(text), seconds

    def median_seconds(self, operation: str, body: object) -> float:
        return statistics.median(self.post(operation, body)[1] for _ in range(ROUNDS))


@contextlib.contextmanager
def server(setup: Setup, workers: int = WORKERS) -> Iterator[Client]:
    port = free_port()
    with running([str(setup.build / "puzzled"), "--port", str(port), "--workers", str(workers), "--store", "off"],
                 port):
        yield Client(port)


def pack(setup: Setup, name: str) -> str:
    assert setup.data
    return (setup.data / "sokoban" / f"{name}.xsb").read_text()


def boards_of(text: str) -> list[str]:
    return re.findall(r"(?:^ *#[ #@+$*.]*\n)+", text, re.MULTILINE)


def repeated(items: list[Any], count: int) -> list[Any]:
    return [items[i % len(items)] for i in range(count)]


def quick_pass(setup: Setup) -> None:
    levels = pack(setup, "sasquatch1")
    with server(setup) as client:
        early = client.post("batch?batch_time_limit_ms=5000", levels)[0]["results"]
        whole, seconds = client.post("batch", levels)
    started = sum(result.get("started", True) for result in early)
    solved = sum(result["status"] == "solved" for result in whole["results"])
    report("Sasquatch I in one batch", f"{started} started in 5 s; {solved} solved in {seconds:.0f} s")


def verify(setup: Setup) -> None:
    boards = boards_of(pack(setup, "boxoban_medium_valid"))
    with server(setup) as client:
        solved = client.post("batch", {"items": [{"level": board} for board in boards], "include_path": True})[0]
        items = [{"level": board, "solution": result["solution"]} for board, result in zip(boards, solved["results"])]
        request = {"operation": "verify", "items": repeated(items, 10000)}
        right = sum(result["solved"] for result in client.post("batch", request)[0]["results"])
        report("10,000 Boxoban solutions verified", f"{client.median_seconds('batch', request):.3f} s, {right} right")


def index_items(setup: Setup) -> None:
    boards = repeated(boards_of(pack(setup, "boxoban_medium_valid")), 10000)
    collection = "".join(f"; {number}\n{board}\n" for number, board in enumerate(boards))
    chosen = range(0, len(boards), 10)
    with server(setup) as client:
        by_index = client.median_seconds("batch", {"level": collection, "items": [{"index": i + 1} for i in chosen]})
        apart = client.median_seconds("batch", {"items": [{"level": boards[i]} for i in chosen]})
    report("1,000 index items into 10,000 levels", f"{by_index:.3f} s", f"one level an item {apart:.3f} s",
           apart / by_index)


def generate(setup: Setup) -> None:
    order = {"rows": 10, "cols": 10, "boxes": 4}
    with server(setup) as client, ThreadPoolExecutor(WORKERS) as callers:
        made, together = client.post("generate", order | {"seed": 1, "count": 1000})
        seeds = [level["seed"] for level in made["levels"]]
        started = time.perf_counter()
        list(callers.map(lambda seed: client.post("generate", order | {"seed": seed}), seeds))
        apart = time.perf_counter() - started
    report(f"{len(seeds):,} levels generated, 10x10, 4 boxes", f"{together:.1f} s",
           f"a call each, {WORKERS} at a time {apart:.1f} s", apart / together)


def generate_others(setup: Setup) -> None:
    side = {"rows": 20, "cols": 20}
    sizes: dict[str, dict[str, int]] = {"tiles": {}, "frogs": {"cups": 15}, "grid": side, "pacman": side}
    with server(setup, workers=1) as client:
        for puzzle, size in sizes.items():
            made, seconds = client.post("generate", size | {"seed": 1, "count": 10000}, puzzle=puzzle)
            report(f"{len(made['levels']):,} generated on one thread: {puzzle}", f"{seconds:.2f} s")


def repeat(setup: Setup) -> None:
    with server(setup) as client:
        for board in boards_of(pack(setup, "microban2")):
            request = {"level": board, "time_limit_ms": 3000}
            first, seconds = client.post("solve", request, may_be_cached=True)
            if first["optimal"] and seconds > 0.5:
                again = statistics.median(client.post("solve", request, may_be_cached=True)[1] for _ in range(21))
                report("a proven level asked again", f"{again * 1e3:.2f} ms", f"the first time {seconds:.2f} s")
                return
    raise SystemExit("no level took between half a second and three")
