"""Grading a whole game, beside one solve of the same puzzle. It is the server's CPU time, for one request at a time."""
import contextlib
import http.client
import json
import math
import random
import statistics
import time
from collections.abc import Iterator, Sequence
from typing import Any

from bulk import boards_of, pack
from common import Setup, report
from service import Server, puzzled

STEPS = {"l": (0, -1), "u": (-1, 0), "r": (0, 1), "d": (1, 0)}
OPPOSITE = dict(zip("lurd", "rdlu"))
Body = dict[str, Any]


class Link:
    """One connection, so that the time of a small request is not mostly that of connecting."""

    def __init__(self, server: Server) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        self.clock = server.cpu_clock

    def post(self, path: str, body: Body, rounds: int = 1) -> tuple[Any, float]:
        """The reply, and the least of the times."""
        data, times = json.dumps(body | {"time_limit_ms": 55000}, separators=(",", ":")).encode(), []
        for _ in range(rounds):
            started = time.clock_gettime(self.clock)
            self.connection.request("POST", "/v1/" + path, data, {"Cache-Control": "no-cache"})
            text = self.connection.getresponse().read()
            times.append(time.clock_gettime(self.clock) - started)
        return json.loads(text), min(times)


@contextlib.contextmanager
def linked(setup: Setup) -> Iterator[Link]:
    with puzzled(setup) as server:
        yield Link(server)


def compare(link: Link, work: str, puzzle: str, games: Sequence[tuple[Body, object]], rounds: int) -> None:
    solves, grades = [], []
    for body, solution in games:
        solved, seconds = link.post(f"{puzzle}/solve", body, rounds)
        solves.append(seconds)
        grade, seconds = link.post(f"{puzzle}/grade", body | {"solution": solution}, rounds)
        grades.append(seconds)
        assert grade["solved"] and math.isclose(grade["optimal_cost"], solved["cost"]) and "stopped_by" not in grade
    ratios = [grade / solve for grade, solve in zip(grades, solves)]
    report(work, f"{statistics.mean(grades) * 1000:.2f} ms; one solve {statistics.mean(solves) * 1000:.2f} ms",
           f"{sum(grades) / sum(solves):.1f} solves; median {statistics.median(ratios):.1f}, worst {max(ratios):.1f}")


def stray(link: Link, puzzle: str, body: Body, played: str, count: int, chance: random.Random) -> tuple[str, str]:
    """Adds `count` random moves that do not lose the game. Returns all the moves, and the best way on."""
    while count > 0:
        move = chance.choice([move for move in STEPS if count % 2 or OPPOSITE[move] != played[-1:].lower()])
        if link.post(f"{puzzle}/hint", body | {"played": played + move})[0].get("status") == "solved":
            played, count = played + move, count - 1
        elif chance.random() < 0.1:
            break
    return played, link.post(f"{puzzle}/hint", body | {"played": played})[0]["solution"]


def boxoban(setup: Setup) -> None:
    """A best solution that strays three times, for one to four moves, and goes on in the best way."""
    chance, games = random.Random(1), []
    with linked(setup) as link:
        for level in boards_of(pack(setup, "boxoban_medium_valid"))[:100]:
            body = {"level": level}
            played, rest = stray(link, "sokoban", body, "", 0, chance)
            for left in (3, 2, 1):
                played += rest[:chance.randrange(len(rest) * 2 // (left + 1) + 1)]
                played, rest = stray(link, "sokoban", body, played, chance.randint(1, 4), chance)
            games.append((body, played + rest))
        compare(link, "grading Boxoban with three detours", "sokoban", games, 3)
        quick = {"objective": "any", "include_path": True}
        games = [(body, link.post("sokoban/solve", body | quick)[0]["solution"]) for body, _ in games]
        compare(link, "grading Boxoban's first solutions found", "sokoban", games, 3)


def grid(setup: Setup) -> None:
    """A random staircase from corner to corner, with one step back."""
    chance = random.Random(1)
    moves = chance.sample("dr" * 998, 1996)
    body = {"grid": [chance.choices(range(1, 10), k=1000) for _ in range(1000)], "start": [0, 0], "goal": [999, 999]}
    with linked(setup) as link:
        for name, diagonal in ("", "never"), (" with diagonals", "always"):
            games: list[tuple[Body, object]] = [(body | {"diagonal": diagonal}, "".join(moves) + "drlr")]
            compare(link, f"grading 2,000 steps on 1000x1000{name}", "grid", games, 3)


def scrambled(chance: random.Random, count: int) -> tuple[list[int], str]:
    """A 15-puzzle after so many moves, none of which takes back the last, and those moves reversed."""
    board, moves = [*range(1, 16), 0], ""
    while len(moves) < count:
        move = chance.choice("lurd")
        blank = board.index(0)
        row, col = blank // 4 + STEPS[move][0], blank % 4 + STEPS[move][1]
        if 0 <= row < 4 and 0 <= col < 4 and move != moves[:1]:
            board[blank], board[4 * row + col] = board[4 * row + col], 0
            moves = OPPOSITE[move] + moves
    return board, moves


def tiles(setup: Setup) -> None:
    """Sixty random moves, played back; and random boards, with detours that bring a best solution to sixty."""
    chance = random.Random(1)
    walks: list[tuple[Body, object]] = [({"board": board}, moves) for board, moves in
                                        (scrambled(chance, 60) for _ in range(30))]
    games: list[tuple[Body, object]] = []
    with linked(setup) as link:
        while len(games) < 12:
            body = {"board": scrambled(chance, 1000)[0]}
            played, rest = "", link.post("tiles/solve", body | {"include_path": True})[0]["solution"]
            while rest and len(played + rest) < 60:
                played, rest = stray(link, "tiles", body, played + rest[:chance.randrange(12)], 2, chance)
            games += [(body, played + rest)] if len(played + rest) == 60 else []
        compare(link, "grading 60 moves on random 15-puzzles", "tiles", games, 2)
        compare(link, "grading 60 random moves played back", "tiles", walks, 2)
