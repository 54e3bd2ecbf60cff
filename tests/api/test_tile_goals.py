"""The goals of the sliding tiles: their names, and that every reply says which was used."""
import csv

import pytest

from harness import with_time_enough

SPIRAL_BOARD = "1 3 4\n8 6 2\n7 0 5\n"


@pytest.mark.parametrize("name, goal", [
    (None, [[1, 2, 3], [4, 5, 0]]),
    ("blank_last", [[1, 2], [3, 0]]),
    ("blank_first", [[0, 1, 2], [3, 4, 5]]),
    ("spiral", [[1, 2, 3], [0, 5, 4]]),
    ("spiral", [[1, 2], [0, 3], [5, 4]]),
    ("Spiral", [[1, 2, 3], [8, 0, 4], [7, 6, 5]]),
    ("spiral", [[1, 2, 3, 4], [12, 13, 14, 5], [11, 0, 15, 6], [10, 9, 8, 7]]),
])
def test_every_reply_has_the_goal(server, name, goal):
    request = {"board": goal, "goal": name}
    solved = server.send("/v1/tiles/solve", request)
    assert (solved["cost"], solved["goal"]) == (0, goal)
    assert server.send("/v1/tiles/batch", {"items": [request]})["results"][0]["goal"] == goal
    verified = server.send("/v1/tiles/verify", request | {"solution": ""})
    assert (verified["solved"], verified["goal"]) == (True, goal)
    report = server.send("/v1/tiles/validate?include_board", request)
    assert report["goal"] == report["boards"][0]["goal"] == goal


@pytest.mark.parametrize("board, query, offered", [
    (SPIRAL_BOARD, "", {"spiral"}),
    ("1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15", "", {"blank_first"}),
    ("4 1 3\n0 2 6\n7 5 8\n", "goal=spiral", {"blank_last", "blank_first"}),
])
def test_an_unsolvable_board_names_the_goals_that_it_can_reach(server, board, query, offered):
    reply = server.send(f"/v1/tiles/solve?{query}", board)
    assert reply["status"] == "unsolvable" and "goal" in reply.json
    for name in ("blank_last", "blank_first", "spiral"):
        status = with_time_enough(
            100, lambda ms: server.send(f"/v1/tiles/solve?goal={name}&time_limit_ms={ms}", board)["status"],
            lambda status: status != "unknown")
        assert (name in reply["reason"]["detail"]) == (name in offered) == (status != "unsolvable")


def test_a_goal_is_named_in_the_query(server):
    assert server.send("/v1/tiles/solve?goal=spiral", SPIRAL_BOARD)["cost"] == 5
    assert "blank_first, spiral" in server.send("/v1/tiles/solve?goal=snail", SPIRAL_BOARD)["detail"]


def test_a_table_of_results_has_each_goal(server):
    table = server.send("/v1/tiles/batch?goal=blank_first", "1 0\n2 3\n\n1 1\n2 3\n", {"Accept": "text/csv"})
    rows = list(csv.DictReader(table.text.splitlines()))
    assert [(row["cost"], row["goal"]) for row in rows] == [("1", "0 1;2 3"), ("", "")]


@pytest.mark.parametrize("extra, top_row", [("first", [1, 2, 3]), ("last", [8, 1, 2])])
def test_extra_number_says_which_is_no_tile(server, extra, top_row):
    line = "8 1 2 3 4 5 6 7 0 8\n"
    assert "extra_number" in server.send("/v1/tiles/solve", line)["detail"]
    report = server.send(f"/v1/tiles/validate?include_board&extra_number={extra}", line)
    assert report["boards"][0]["board"][0] == top_row
