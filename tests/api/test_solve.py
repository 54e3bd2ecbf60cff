"""The three outcomes, and the ways of asking for them."""
import json

import pytest

from harness import HARD, SLOW_LEVEL, with_time_enough

LEVEL = ["#######", "#F....#", "####B.#", "#...P.#", "#######"]
RING = {"grid": [[1, 1, 1], [1, 0, 1], [1, 1, 1]], "start": [0, 0], "goal": [2, 2]}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.mark.parametrize("puzzle, request_, expected", [
    ("sokoban", {"level": LEVEL}, {"cost": 6, "pushes": 4, "solution": "UruLLL", "notation": "pbf"}),
    ("sokoban", {"level": ["HHHHHH", "H BD H", "HWC HH", "H BD H", "HHHHHH"], "objective": "pushes"},
     {"cost": 2, "objective": "pushes", "notation": "hbdw"}),
    ("sokoban", {"level": ["####", "#@*#", "####"]}, {"cost": 0, "solution": "", "path": [[1, 1]]}),
    ("pacman", {"map": ["XP", ".S", "B."]}, {"cost": 1.7, "lower_bound": 1.7}),
    ("pacman", {"map": "PSB"}, {"cost": 0.4, "solution": "R", "path": [[0, 0]]}),
    ("frogs", {"start": "*wwbb", "goal": "WWBB*"}, {"cost": 2, "path": ["*WWBB", "WW*BB", "WWBB*"]}),
    ("grid", {"grid": ["191", "111"], "start": [0, 0], "goal": [0, 2], "algorithm": "astar"},
     {"cost": 4, "path": [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]}),
    ("grid", {"grid": [[1, 1.1]], "start": [0, 0], "goal": [0, 1]}, {"cost": 1.1}),
    ("grid", {"grid": [[1e9] * 6], "start": [0, 0], "goal": [0, 5]}, {"cost": 5000000000}),
])
def test_solved(server, puzzle, request_, expected):
    reply = server.send(f"/v1/{puzzle}/solve", request_ | {"include_path": True})
    assert reply["status"] == "solved" and reply["optimal"] and "stopped_by" not in reply.json
    assert json.dumps({name: reply[name] for name in expected}) == json.dumps(expected)
    assert not {"path", "solution"} & set(server.send(f"/v1/{puzzle}/solve", request_).json)


@pytest.mark.parametrize("puzzle, request_, code, cells", [
    ("sokoban", {"level": ["B..", ".P.", "..F"]}, "dead_square", [[0, 0]]),
    ("pacman", {"map": ["PX", "XB"]}, "no_path", None),
    ("frogs", {"start": "WW*B", "goal": "WB*B"}, "different_frogs", None),
    ("frogs", {"start": "W*B", "goal": "B*W", "max_jump": 1}, "no_path", None),
    ("grid", {"grid": [[0]], "start": [0, 0], "goal": [0, 0]}, "start_on_wall", [[0, 0]]),
    ("grid", {"grid": [[1, 0]], "start": [0, 0], "goal": [0, 1]}, "goal_on_wall", [[0, 1]]),
    ("grid", {"grid": [[1, 0, 1]], "start": [0, 0], "goal": [0, 2]}, "no_path", None),
])
def test_unsolvable(server, puzzle, request_, code, cells):
    reply = server.send(f"/v1/{puzzle}/solve", request_)
    assert (reply["status"], reply["cost"], reply["optimal"]) == ("unsolvable", -1, False)
    assert (reply["reason"]["code"], reply["reason"].get("cells")) == (code, cells)


@pytest.mark.parametrize("time_ms, limit, stopped_by", [(300, {}, "time"), (60000, {"memory_limit_mb": 1}, "memory")])
def test_a_limit_gives_the_solution_and_the_bound_so_far(server, time_ms, limit, stopped_by):
    reply = with_time_enough(time_ms, lambda ms: server.send(f"/v1/frogs/solve?time_limit_ms={ms}", HARD | limit),
                             lambda reply: reply["status"] != "unknown")
    assert (reply["status"], reply["optimal"], reply["stopped_by"]) == ("solved", False, stopped_by)
    assert 0 < reply["lower_bound"] < reply["cost"]


def test_the_time_limit_covers_the_reading(server):
    reply = server.send("/v1/pacman/solve", {"map": [["."] * 1000] * 1000, "time_limit_ms": 1})
    assert (reply["status"], reply["stopped_by"], reply["lower_bound"]) == ("unknown", "time", 0)


@pytest.mark.parametrize("body", [
    {"level": "\n".join(LEVEL)},
    {"level": [list(row) for row in LEVEL]},
    {"level": [row + "\r" for row in LEVEL] + [""], "objective": None},
    {"level": ["; a comment", *LEVEL]},
    "5 7\r\n" + "\r\n".join(LEVEL),
    "\n".join(LEVEL).encode("utf-16"),
    b"\xef\xbb\xbf \n" + json.dumps({"level": LEVEL}).encode(),
    json.dumps({"level": LEVEL}).encode("utf-16"),
])
def test_ways_to_send_a_board(server, body):
    assert server.send("/v1/sokoban/solve", body, FORM)["cost"] == 6


@pytest.mark.parametrize("query, body", [
    ("", RING | {"start": {"row": 0, "col": 0}, "goal": {"x": 2.0, "y": 2}}),
    ("", json.dumps(RING, indent=2)),
    ("", f"```json\n{json.dumps(RING)}\n```\n"),
    ("?start=0,0&goal=2,2", "```\r\n111\r\n101\r\n111\r\n```"),
    ("", RING | {"grid": [["1", "1", "1"], ["1", "0", "1"], ["1", "1", "1"]]}),
    ("?start=0,0&goal=%5B2,+2%5D", "1,1,1\n1,0,1\n1,1,1\n"),
    ("?start=0,0&goal=0,1", RING | {"start": None}),
])
def test_ways_to_send_a_grid(server, query, body):
    assert server.send(f"/v1/grid/solve{query}", body)["cost"] == 4


def test_a_puzzle_may_be_all_in_the_query_string(server):
    assert len(server.send("/v1/frogs/solve?start=*WB&goal=WB*&include_path&max_jump=1", "")["path"]) == 3


def test_x_is_the_column(server):
    assert server.send("/v1/grid/solve", {"grid": ["123"], "start": [0, 0], "goal": {"x": 2, "y": 0}})["cost"] == 5


@pytest.mark.parametrize("puzzle, body, line", [
    ("pacman", "P.........B", "2.0"), ("pacman", "PXB", "-1"), ("grid", RING, "4"),
    ("sokoban", SLOW_LEVEL | {"time_limit_ms": 1}, "unknown"),
])
def test_plain_text_replies(server, puzzle, body, line):
    assert server.send(f"/v1/{puzzle}/solve", body, {"Accept": "text/plain"}).text == line + "\n"


@pytest.mark.parametrize("accept, kind", [
    ("application/json, text/plain, */*", "application/json"),
    ("text/html,application/xml;q=0.9,*/*;q=0.8", "application/json"),
    ("application/json;q=0.5, TEXT/*", "text/plain"),
    ("text/plain;q=0", "application/json"),
    ("application/x-ndjson", "application/json"),
])
def test_accept(server, accept, kind):
    assert server.send("/v1/grid/solve", RING, {"Accept": accept}).headers.get_content_type() == kind


def test_a_map_that_may_have_lost_its_line_breaks_is_refused(server):
    assert "--data-binary" in server.send("/v1/pacman/solve", "XP.SB.", FORM)["detail"]
    assert "warnings" not in server.send("/v1/pacman/solve", "XP.SB.").json
