"""Batches of any operation, the quick first pass, tables, and the result cache."""
import csv
import io
import json

import pytest

from harness import EASY, HARD, started, with_time_enough

LEVEL = ["#######", "#F....#", "####B.#", "#...P.#", "#######"]
NDJSON = {"Accept": "application/x-ndjson"}

# A solution is found at once, but none is ever proven the shortest.
ROOMY_LEVEL = ["@" + "-" * 19, *["-$" * 9 + "--", "-" * 20] * 3, *["-" * 20, "." * 9 + "-" * 11] * 3]


def without_times(reply):
    return json.loads(json.dumps(reply), object_hook=lambda fields: fields | {"solve_ms": 0})


@pytest.mark.parametrize("puzzle, operation, items", [
    ("sokoban", "verify", [{"level": LEVEL, "solution": "UruLLL"}, {"level": LEVEL, "solution": "UU"}]),
    ("sokoban", "validate", [{"level": LEVEL}, {"level": "#@$#"}]),
    ("sokoban", "hint", [{"level": LEVEL, "played": "U"}, {"level": "#@$ . #", "played": "RRR"}]),
    ("sokoban", "optimize", [{"level": LEVEL, "solution": "lrUruLLL"}]),
    ("grid", "verify", [{"grid": ["19"], "start": [0, 0], "goal": [0, 1], "path": [[0, 0], [0, 1]]}]),
    ("grid", "validate", [{"grid": [[1, 0]]}]),
    ("pacman", "verify", [{"map": "P.B", "solution": "R"}]),
    ("frogs", "verify", [EASY | {"path": ["*WWBB", "W*WBB"]}]),
])
def test_each_result_is_what_the_route_would_answer(server, puzzle, operation, items):
    results = server.send(f"/v1/{puzzle}/batch", {"operation": operation, "items": items})["results"]
    alone = [server.send(f"/v1/{puzzle}/{operation}", item).json for item in items]
    assert json.dumps(without_times(results)).replace("/items/1", "") == json.dumps(without_times(alone))


def test_a_text_is_validated_a_level_at_a_time(server):
    results = server.send("/v1/sokoban/batch?operation=validate", "; A\n#@$.#\n\n; B\n#@$ #\n")["results"]
    assert [(each["title"], each["valid"]) for each in results] == [("A", True), ("B", False)]


def test_an_operation_takes_only_its_own_fields(server):
    assert "optimize" not in server.send("/v1/grid/batch", {"operation": "render", "items": []})["detail"]
    assert server.send("/v1/sokoban/batch", {"solution": "R", "items": []}).status == 422
    result = server.send("/v1/sokoban/batch", {"operation": "verify", "items": [{"level": LEVEL}]})["results"][0]
    assert result["error"]["errors"][0]["pointer"] == "/items/0/solution"


def test_every_item_is_tried_before_any_has_its_whole_time():
    body = {"time_limit_ms": 50000, "items": [HARD] * 3 + [EASY]}
    with started("--workers", 1) as server, server.connection() as link:
        link.request("POST", "/v1/frogs/batch", json.dumps(body), NDJSON)
        assert json.loads(link.getresponse().readline())["item"] == 3


def test_an_item_keeps_its_solution_from_one_slice_to_the_next():
    """With one worker, one item is waiting when the time runs out, so its solution can only be an earlier slice's."""
    body = {"level": ROOMY_LEVEL, "include_path": True, "time_limit_ms": 60000, "items": [{}, {}]}
    with started("--workers", 1) as server:
        results = with_time_enough(
            500, lambda ms: server.send("/v1/sokoban/batch", body | {"batch_time_limit_ms": ms})["results"],
            lambda results: all(result["status"] == "solved" for result in results))
        for result in results:
            assert (result["status"], result["stopped_by"], result["optimal"]) == ("solved", "time", False)
            verdict = server.send("/v1/sokoban/verify", {"level": ROOMY_LEVEL, "solution": result["solution"]})
            assert verdict["solved"] and result["lower_bound"] < verdict["cost"] == result["cost"]


def test_a_batch_with_time_enough_proves_what_a_solve_proves():
    slow = {"start": "W" * 10 + "*" + "B" * 10, "goal": "B" * 10 + "*" + "W" * 10}
    with started("--workers", 1, "--result-cache-mb", 0) as server:
        cost = server.send("/v1/frogs/solve", slow | {"time_limit_ms": 50000})["cost"]
        body = {"time_limit_ms": 50000, "items": [slow] + [EASY] * 4000}  # so many make the first slice short
        first = server.send("/v1/frogs/batch", body)["results"][0]
        assert (first["cost"], first["optimal"], "stopped_by" in first) == (cost, True, False)


def table_of(reply):
    assert reply.headers.get_content_type() == "text/csv"
    return list(csv.DictReader(io.StringIO(reply.text), strict=True))


@pytest.mark.parametrize("name, cell", [
    ("=1+1", "'=1+1"), ("+a", "'+a"), ("-a", "'-a"), (" @a", "' @a"), ("\t=a", "'\t=a"),
    ('a,"b"\n=c', 'a,"b"\n=c'), ("a;=b", "a;=b"), (-7, "-7"), ("\u00e9-1", "\u00e9-1"), ("\u200b", "\u200b"),
    *((text, "'" + text) for text in ["\u00a0=a", "\u3000+a", "\u200b=a", "\ufeff@a", " \u2060\u00ad -a", "\x01=a",
                                      "\u202e=a", "\u3164=a", "\ufe0f=a", "\U000e0020=a", "\u2800=a", "\uff1da",
                                      "\v=a"]),
])
def test_a_table_keeps_text_as_text(server, name, cell):
    body = {"level": LEVEL, "items": [{"id": name}]}
    assert table_of(server.send("/v1/sokoban/batch", body, {"Accept": "text/csv"}))[0]["id"] == cell


@pytest.mark.parametrize("operation, first", [
    ("solve", {"status": "solved", "cost": "6", "optimal": "true", "solution": "UruLLL", "pushes": "4"}),
    ("verify", {"legal": "true", "solved": "true", "cost": "6"}),
    ("validate", {"valid": "true"}),
])
def test_every_row_of_a_table_has_every_column(server, operation, first):
    body = {"operation": operation, "items": [{"level": LEVEL}, {"level": "#.@$#"}, {"levle": 1}]}
    body |= {"solution": "UruLLL"} if operation == "verify" else {}
    rows = table_of(server.send("/v1/sokoban/batch", body, {"Accept": "text/csv"}))
    assert first.items() <= rows[0].items() and rows[0]["error"] == "" and "levle" in rows[2]["error"]
    assert [None in row or None in row.values() for row in rows] == [False] * 3


def test_a_costly_proof_is_remembered():
    with started() as server:
        for frogs in range(9, 14):  # the first size that takes this machine long enough to be worth keeping
            body = {"start": "W" * frogs + "*" + "B" * frogs, "goal": "B" * frogs + "*" + "W" * frogs,
                    "include_path": True, "time_limit_ms": 60000}
            first = server.send("/v1/frogs/solve", body).json
            if first["stats"]["solve_ms"] > 60:
                break
        again = server.send("/v1/frogs/solve", body | {"time_limit_ms": 50000}).json
        assert again["stats"].pop("cached") and without_times(again) == without_times(first)
        assert server.send("/v1/frogs/batch", {"items": [body]})["results"][0]["stats"]["cached"]
        assert "cached" not in server.send("/v1/frogs/solve", body, {"Cache-Control": "no-cache"})["stats"]
        assert "cached" not in server.send("/v1/frogs/solve", body | {"max_jump": 1})["stats"]


def test_neither_cheap_nor_unproven_results_are_remembered(server):
    for body in [HARD | {"time_limit_ms": 80}, {"start": "*", "goal": "*"}] * 2:
        assert "cached" not in server.send("/v1/frogs/solve", body)["stats"]
