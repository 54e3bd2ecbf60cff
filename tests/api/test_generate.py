"""`generate` for every puzzle, held against a plain search that shares nothing with the product."""
import csv
import hashlib
import heapq
import io
import json
import math
import subprocess

import pytest

from harness import BUILD, clean_environment, started, wait_until

STEPS = (0, -1), (-1, 0), (0, 1), (1, 0)
SMALL = {"tiles": {"rows": 2, "cols": 3}, "frogs": {"cups": 7, "colours": 3}, "grid": {"rows": 6, "cols": 9},
         "pacman": {"rows": 9, "cols": 6}, "sokoban": {"rows": 6, "cols": 6, "boxes": 1, "difficulty": "easy"}}


def least_cost(start, moves, is_end):
    queue, done = [(0, start)], set()
    while queue:
        cost, at = heapq.heappop(queue)
        if is_end(at):
            return cost
        if at not in done:
            done.add(at)
            for price, after in moves(at):
                heapq.heappush(queue, (cost + price, after))
    return math.inf


def cells_of(rows):
    return {(row, col): cell for row, line in enumerate(rows) for col, cell in enumerate(line)}


def swap_cost(start, goal, gap, are_near):
    def moves(at):
        hole = at.index(gap)
        for place in range(len(at)):
            if are_near(hole, place):
                after = list(at)
                after[hole], after[place] = at[place], gap
                yield 1, tuple(after)
    return least_cost(tuple(start), moves, tuple(goal).__eq__)


def tiles_cost(made):
    cols, start = len(made["board"][0]), sum(made["board"], [])
    return swap_cost(start, [*range(1, len(start)), 0], 0,
                     lambda a, b: abs(a // cols - b // cols) + abs(a % cols - b % cols) == 1)


def frogs_cost(made):
    return swap_cost(made["start"], made["goal"], "*", lambda a, b: 0 < abs(a - b) <= 3)


def grid_cost(made, straight=False):
    cells, goal = cells_of(made["grid"]), tuple(made["goal"])

    def moves(at):
        for after in ((at[0] + down, at[1] + right) for down, right in STEPS):
            if cells.get(after) and (not straight or math.dist(after, goal) < math.dist(at, goal)):
                yield cells[after], after
    return least_cost(tuple(made["start"]), moves, goal.__eq__)


def pacman_cost(made, quick_step=5, tongue=math.inf):
    cells = {at: cell for at, cell in cells_of(made["map"]).items() if cell != "X"}

    def moves(state):
        (row, col), step = state
        for down, right in STEPS:
            if (after := (row + down, col + right)) in cells:
                yield step, (after, quick_step if cells[after] == "S" else step)
            reach = 1
            while reach <= tongue and (tip := (row + reach * down, col + reach * right)) in cells:
                if cells[tip] == "B":
                    yield 2 * reach, (tip, 0)
                reach += 1
    return least_cost((next(at for at in cells if cells[at] == "P"), 10), moves, lambda state: state[1] == 0) / 10


PLAIN = {"tiles": tiles_cost, "frogs": frogs_cost, "grid": grid_cost, "pacman": pacman_cost}


def levels(server, puzzle, **fields):
    return server.send(f"/v1/{puzzle}/generate", SMALL[puzzle] | {"seed": 1} | fields)["levels"]


def ids(made):
    return {each["canonical_id"] for each in made}


@pytest.mark.parametrize("puzzle", PLAIN)
def test_a_set_is_distinct_and_has_its_least_costs(server, puzzle):
    made = levels(server, puzzle, count=40)
    assert len(ids(made)) == 40 and made[:7] == levels(server, puzzle, count=7)
    assert [each["cost"] for each in made] == [PLAIN[puzzle](each) for each in made]
    assert made[-1] == server.send(f"/v1/{puzzle}/generate", SMALL[puzzle] | {"seed": made[-1]["seed"]}).json


@pytest.mark.parametrize("puzzle, fields, cost", [
    ("tiles", {}, 2), ("tiles", {}, 19), ("tiles", {"rows": 6, "cols": 6}, 5), ("frogs", {}, 1), ("frogs", {}, 8),
    ("grid", {}, 5), ("grid", {}, 90), ("pacman", {}, 0.4), ("pacman", {}, 4.1), ("pacman", {}, 18.2)])
def test_a_range_of_one_cost_is_met(server, puzzle, fields, cost):
    made = levels(server, puzzle, count=3, min_cost=cost, max_cost=cost, **fields)
    assert [(each["cost"], PLAIN[puzzle](each)) for each in made] == [(cost, cost)] * 3


def test_puzzles_are_worth_playing(server):
    for size in {}, {"rows": 2, "cols": 4}:
        assert all(each["cost"] < grid_cost(each, straight=True) for each in levels(server, "grid", count=40, **size))
    assert all(each["cost"] < pacman_cost(each, quick_step=10) for each in levels(server, "pacman", count=40))
    assert all(each["cost"] < pacman_cost(each, tongue=1) for each in levels(server, "pacman", count=9, max_cost=1))


def test_a_small_puzzle_is_exhausted_when_all_of_it_is_made(server):
    made = server.send("/v1/tiles/generate", SMALL["tiles"] | {"seed": 1, "count": 400})
    assert made["stopped_by"] == "exhausted" and len(made["levels"]) == math.factorial(6) // 2 - 1


@pytest.mark.parametrize("puzzle, size", [("tiles", {"rows": 2, "cols": 2}), ("frogs", {"cups": 4, "colours": 2}),
                                          ("grid", {"rows": 2, "cols": 3}), ("pacman", {"rows": 2, "cols": 3})])
def test_parts_share_no_puzzle_whatever_their_seeds(server, puzzle, size):
    first, second = (ids(levels(server, puzzle, seed=k, part=[k, 2], count=30, **size)) for k in (1, 2))
    assert first and second and not first & second


def test_sokoban_has_parts_too(server):
    whole = ids(levels(server, "sokoban", count=60))
    first, second = (ids(levels(server, "sokoban", seed=k, part=[k, 2], count=25)) for k in (1, 2))
    assert first & whole and second & whole and not first & second


@pytest.mark.parametrize("puzzle, request_, turned, other", [
    ("tiles", {"board": [[1, 2, 3], [4, 5, 6], [7, 0, 8]]}, {"board": [[1, 2, 3], [4, 5, 0], [7, 8, 6]]},
     {"board": [[1, 2, 3], [4, 5, 6], [0, 7, 8]]}),
    ("frogs", {"start": "*WWB", "goal": "WB*W"}, {"start": "XYY*", "goal": "Y*XY"}, {"start": "*WWB", "goal": "BW*W"}),
    ("grid", {"grid": ["S#.", "..G"]}, {"grid": [".S", ".#", "G."]}, {"grid": ["S.#", "..G"]}),
    ("pacman", {"map": ["PX.", "S.B"]}, {"map": ["B.S", ".XP"]}, {"map": ["SX.", "P.B"]})])
def test_an_id_is_the_same_only_for_the_same_puzzle(server, puzzle, request_, turned, other):
    found = [server.send(f"/v1/{puzzle}/analyze", each)["canonical_id"] for each in (request_, turned, other)]
    assert found[0] == found[1] != found[2]
    made = levels(server, puzzle, count=1)[0]
    analyzed = server.send(f"/v1/{puzzle}/batch?operation=analyze", made)["results"][0]
    assert analyzed["canonical_id"] == made["canonical_id"]


@pytest.mark.parametrize("puzzle, fields, digest", [
    ("tiles", {}, "a89733810133"),
    ("tiles", {"rows": 4, "cols": 4, "min_cost": 25, "max_cost": 25}, "76a61d163114"),
    ("frogs", {"cups": 15}, "78ed78bff6ec"),
    ("frogs", {"cups": 30, "colours": 4, "part": [2, 3]}, "0a7d36191885"),
    ("grid", {}, "58226585165d"),
    ("pacman", {"min_cost": 20}, "58b1843fe404"),
])
def test_a_seed_gives_its_pinned_puzzles(server, puzzle, fields, digest):
    """Whatever changes these must raise the generator's version, and say so in the changelog."""
    made = server.send(f"/v1/{puzzle}/generate", {"seed": "2027-01-02", "count": 5} | fields)
    assert hashlib.sha256(made.bytes).hexdigest()[:12] == digest


def test_a_daily_puzzle_is_a_url_that_can_be_cached(server):
    daily = server.send("/v1/tiles/generate?seed=2027-01-02")
    assert daily.json == server.send("/v1/tiles/generate", {"seed": "2027-01-02"}).json
    assert daily["seed"] == "2027-01-02"
    assert daily["board"] != server.send("/v1/tiles/generate?seed=2027-01-03")["board"]
    assert daily.headers["Cache-Control"] == "public, max-age=86400"
    assert "Accept, Authorization" in daily.headers.get_all("Vary")
    assert server.send("/v1/tiles/generate?seed=7").json == server.send("/v1/tiles/generate", {"seed": 7}).json
    for query, body in [("", None), ("?seed=1&rows=99", None), ("?seed=1", {"rows": 2}),
                        ("?seed=1&rows=9&cols=9&min_cost=300&count=9&time_limit_ms=5", None)]:
        assert server.send("/v1/tiles/generate" + query, body, method="GET").headers["Cache-Control"] == "no-store"


def test_no_shared_cache_may_keep_what_needed_a_key(tmp_path):
    (tmp_path / "keys").write_text(key := "a-key")
    with started("--api-key-file", tmp_path / "keys") as server:
        made = server.send("/v1/grid/generate?seed=1", headers={"Authorization": f"Bearer {key}"})
        assert made.headers["Cache-Control"] == "private, max-age=86400"
        assert server.send("/v1/grid/generate?seed=1").status == 401


@pytest.mark.parametrize("puzzle", SMALL)
def test_every_form_of_a_set_can_be_solved_for_its_costs(server, puzzle, tmp_path):
    fields = SMALL[puzzle] | {"seed": "a", "count": 4}
    made = server.send(f"/v1/{puzzle}/generate", fields).json
    costs = [each["cost"] for each in made["levels"]]
    job = server.send(f"/v1/{puzzle}/generate?async=true", fields)
    assert wait_until(lambda: server.send(f"/v1/jobs/{job['id']}").json.get("result")) == made
    lines, table = (server.send(f"/v1/{puzzle}/generate", fields, {"Accept": kind}).text
                    for kind in ("application/x-ndjson", "text/csv"))
    assert [json.loads(line) for line in lines.splitlines()] == made["levels"]
    assert [float(row["cost"]) for row in csv.DictReader(io.StringIO(table))] == costs
    assert all(len(row["seed"]) < 12 for row in csv.DictReader(io.StringIO(table)))  # a spreadsheet rounds longer ones

    def written(name):
        subprocess.run([BUILD / "puzzle", "generate", puzzle, "--output", tmp_path / name,
                        *(f"--{name}={value}" for name, value in fields.items())], env=clean_environment(), check=True)
        return (tmp_path / name).read_bytes().decode()

    assert json.loads(written("set.json")) == made
    for name in ["set.csv", "set.jsonl"] + ["set.txt"] * (puzzle != "grid"):  # a grid's text has no start
        text = written(name)
        assert text == {"set.csv": table, "set.jsonl": lines}.get(name, text)
        assert [each["cost"] for each in server.send(f"/v1/{puzzle}/batch", text)["results"]] == costs


@pytest.mark.parametrize("puzzle, fields, code", [
    ("tiles", {"part": [0, 2]}, "invalid_request"), ("tiles", {"part": [3, 2]}, "invalid_request"),
    ("tiles", {"part": 2}, "invalid_request"), ("tiles", {"part": [1, 1001]}, "limit_exceeded"),
    ("tiles", {"seed": [1]}, "invalid_request"), ("tiles", {"cups": 5}, "invalid_request"),
    ("tiles", {"rows": 2, "cols": 2, "min_cost": 7}, "limit_exceeded"),
    ("tiles", {"min_cost": 1.2, "max_cost": 1.8}, "invalid_request"), ("pacman", {"max_cost": 0.05}, "invalid_request"),
    ("frogs", {"cups": 3, "colours": 3}, "invalid_request"), ("grid", {"rows": 2, "cols": 2}, "limit_exceeded"),
    ("grid", {"rows": 256, "cols": 256, "count": 257}, "limit_exceeded")])
def test_requests_that_cannot_be_met(server, puzzle, fields, code):
    assert server.send(f"/v1/{puzzle}/generate", fields)["code"] == code


def test_a_requests_own_memory_limit_is_named(server):
    reply = server.send("/v1/grid/generate", {"rows": 256, "cols": 256, "seed": 1, "memory_limit_mb": 1})
    assert reply.status == 422 and "Raise memory_limit_mb" in reply["detail"]
