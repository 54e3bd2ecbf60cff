"""Maps that many queries share, by the server's CPU time."""
import http.client
import json
import random
import time
from typing import Any

import service
from common import Setup, report
from side_paths import Body

SIDE = 1000


def post(server: service.Server, route: str, body: Body) -> tuple[Any, float]:
    """The reply, and the CPU milliseconds that it took."""
    link = http.client.HTTPConnection("127.0.0.1", server.port)
    before = time.clock_gettime(server.cpu_clock)
    link.request("POST", f"/v1/grid/{route}", json.dumps(body, separators=(",", ":")))
    reply = link.getresponse()
    text = reply.read()
    assert reply.status < 300, text
    link.close()
    time.sleep(0.005)  # the server frees the request after it has replied
    return json.loads(text), (time.clock_gettime(server.cpu_clock) - before) * 1e3


def batch_ms(server: service.Server, body: Body, rounds: int = 5) -> float:
    """The quickest of some rounds."""
    replies = [post(server, "batch", body) for _ in range(rounds)]
    assert sum(each["status"] == "solved" for each in replies[0][0]["results"]) > len(body["items"]) / 2
    return min(ms for _, ms in replies)


def open_ground(draw: random.Random, walls: int, largest: int) -> list[str]:
    """Cells of one cost, with some rectangles of walls."""
    rows = [bytearray(b"1" * SIDE) for _ in range(SIDE)]
    for _ in range(walls):
        top, left = draw.randrange(SIDE - largest), draw.randrange(SIDE - largest)
        width = draw.randint(1, largest)
        for row in rows[top:top + draw.randint(1, largest)]:
            row[left:left + width] = b"0" * width
    return [row.decode() for row in rows]


def open_maps(setup: Setup) -> None:
    draw = random.Random(1)
    for name, walls, largest in ("no walls", 0, 1), ("300 blocks", 300, 30), ("10,000 pillars", 10000, 1):
        board = {"grid": open_ground(draw, walls, largest), "diagonal": "always"}
        items = [{end: [draw.randrange(SIDE), draw.randrange(SIDE)] for end in ("start", "goal")} for _ in range(100)]
        with service.puzzled(setup) as server:
            plain = batch_ms(server, board | {"items": items, "algorithm": "astar"}, 1)
            made, first = post(server, "maps", board)
            again = post(server, "maps", board)[1]
            prepared = batch_ms(server, {"map_id": made["map_id"], "items": items})
        report(f"preparing {SIDE}x{SIDE}, always, {name}", f"{first:.0f} ms; sent again, {again:.0f} ms",
               ", ".join(made["tables"]))
        report("  100 queries on it", f"{prepared:.1f} ms", f"astar {plain:.0f} ms", plain / prepared)


def batch_obstacles(setup: Setup) -> None:
    draw = random.Random(1)
    rows = [[draw.randint(1, 9) for _ in range(SIDE)] for _ in range(SIDE)]
    starts = [[draw.randrange(10, SIDE - 20) for _ in range(2)] for _ in range(1000)]
    items = [{"start": start, "goal": [at + draw.randint(-10, 10) for at in start]} for start in starts]
    cells = [[draw.randrange(SIDE), draw.randrange(SIDE)] for _ in range(10000)]
    obstacles: dict[str, Body] = {"agent_size 2": {"agent_size": 2}, "10,000 blocked": {"blocked": cells}}
    with service.puzzled(setup) as server:
        for name in "grid", "map_id":
            board = {name: rows if name == "grid" else post(server, "maps", {"grid": rows})[0]["map_id"]}
            plain = batch_ms(server, board | {"items": items})
            report(f"1,000 short queries on a {name}", f"{plain:.1f} ms")
            for label, fields in obstacles.items():
                ours = batch_ms(server, board | fields | {"items": items})
                report(f"  with {label}", f"{ours:.1f} ms, {ours / plain:.2f} times as long")
