"""Whole requests that are one step to the side of the fastest one, by the server's CPU time."""
import http.client
import json
import random
import time
from collections.abc import Iterator
from typing import Any

import service
from common import Setup, report

Body = dict[str, Any]


def least_ms(server: service.Server, route: str, body: Body, count: int) -> float:
    """The CPU time of the quickest of some requests."""
    sent = json.dumps(body, separators=(",", ":")).encode()
    link = http.client.HTTPConnection("127.0.0.1", server.port)
    times = []
    for _ in range(count):
        before = time.clock_gettime(server.cpu_clock)
        link.request("POST", route, sent, {"Cache-Control": "no-cache"})
        start = link.getresponse().read()[:100]
        assert b'"solved"' in start or b'"costs"' in start, start
        time.sleep(0.005)  # the server frees the request after it has replied
        times.append(time.clock_gettime(server.cpu_clock) - before)
    link.close()
    return min(times) * 1e3


def grid_requests(side: int = 1000) -> Iterator[tuple[str, str, Body]]:
    """The plain request first. A fifth of the cells are walls, but none near a corner."""
    draw = random.Random(1)
    edge = [min(at, side - 1 - at) for at in range(side)]
    rows = [[0 if draw.random() < 0.2 and down + across > 8 else draw.randint(1, 9) for across in edge]
            for down in edge]
    fractions = [[cost and round(cost + draw.random(), 2) for cost in row] for row in rows]
    ends = {"start": [0, 0], "goal": [side - 1, side - 1]}
    yield "whole costs", "solve", {"grid": rows, **ends}
    yield "fractions", "solve", {"grid": fractions, **ends}
    yield "diagonal", "solve", {"grid": rows, "diagonal": "both_sides_open", **ends}
    yield "two goals", "solve", {"grid": rows, "start": [0, 0], "goals": [ends["goal"], [side - 1, side - 4]]}
    yield "field", "field", {"grid": rows, "goal": ends["goal"]}
    yield "rows of digits", "solve", {"grid": ["".join(map(str, row)) for row in rows], **ends}
    yield "a link of 900.5", "solve", {"grid": rows, "links": [{"from": [1, 1], "to": [2, side - 2], "cost": 900.5}],
                                       **ends}


def grids(setup: Setup) -> None:
    plain = 0.0
    for work, route, body in grid_requests():
        with service.puzzled(setup) as server:
            ours = least_ms(server, f"/v1/grid/{route}", body, 15)
        plain = plain or ours
        report(f"whole request, 1000x1000, {work}", f"{ours:.1f} ms, {ours / plain:.2f} times the first")


def maze(draw: random.Random, side: int) -> list[bytearray]:
    """Dug depth first, so that its corridors are long."""
    rows = [bytearray(b"X" * side) for _ in range(side)]
    rows[0][0] = ord(".")
    trail = [(0, 0)]
    while trail:
        row, col = trail[-1]
        ways = [(down, across) for down, across in ((row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2))
                if 0 <= down < side and 0 <= across < side and rows[down][across] == ord("X")]
        if ways:
            down, across = draw.choice(ways)
            rows[down][across] = rows[(row + down) // 2][(col + across) // 2] = ord(".")
            trail.append((down, across))
        else:
            trail.pop()
    return rows


def pacman_requests(side: int = 2000) -> Iterator[tuple[str, Body]]:
    draw = random.Random(1)
    boards = {"open": [bytearray(b"." * side) for _ in range(side)],
              "a fifth walls": [bytearray(draw.choices(b"X....", k=side)) for _ in range(side)],
              "a maze": maze(draw, side)}
    for kind, rows in boards.items():
        for symbol, at in ("P", 0), ("S", side // 2), ("B", side - 4):
            for row in rows[at:at + 3]:
                row[at:at + 3] = b"..."
            rows[at][at] = ord(symbol)
        yield kind, {"map": [row.decode() for row in rows]}


def pacman(setup: Setup) -> None:
    for kind, body in pacman_requests():
        with service.puzzled(setup) as server:
            report(f"whole request, Pac-Man 2000x2000, {kind}",
                   f"{least_ms(server, '/v1/pacman/solve', body, 5):.1f} ms")
