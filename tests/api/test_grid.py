"""The grid's options, and its routes that give many costs."""
import math

import pytest

ROOT_2 = pytest.approx(math.sqrt(2), rel=1e-14)
MOVING_AI = "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.GT\r\nS..\r\n"


@pytest.mark.parametrize("grid, options, expected", [
    (["10", "01"], {"goal": [1, 1], "diagonal": "always"}, {"cost": ROOT_2}),
    (["10", "01"], {"goal": [1, 1], "diagonal": "one_side_open"}, {"cost": -1}),
    (["11", "01"], {"goal": [1, 1], "diagonal": "both_sides_open"}, {"cost": 2}),
    (["1191"], {"start": [0, 1], "goals": [[0, 3], [0, 0]]}, {"cost": 1, "goal": [0, 0]}),
    (["111", "111"], {"goal": [0, 2], "blocked": [[0, 1]]}, {"cost": 4}),
    (["11011", "11111", "11111"], {"goal": [0, 3], "agent_size": 2}, {"cost": 5}),
    (["11"], {"goal": [0, 1], "agent_size": 9}, {"cost": -1}),
    (["1201"], {"goal": [0, 3], "allow_partial": True}, {"partial": {"cost": 2, "path": [[0, 0], [0, 1]]}}),
    (["111"], {"goal": [0, 2], "include_explored": True, "algorithm": "astar"}, {"explored": [[0, 0], [0, 1]]}),
    (["1234"], {"goal": [0, 1], "via": [[0, 3], [0, 3]]}, {"cost": 14, "legs": [9, 0, 5]}),
    (["12"], {"goal": [0, 1], "via": []}, {"legs": [2]}),
    (["11101"], {"goal": [0, 0], "via": [[0, 4]], "allow_partial": True, "smooth": True},
     {"partial": {"cost": 2, "path": [[0, 0], [0, 1], [0, 2]], "waypoints": [[0, 0], [0, 2]]}}),
    (["111", "111"], {"goal": [1, 2], "smooth": True}, {"cost": 3, "waypoints": [[0, 0], [1, 2]]}),
    (["11", "01"], {"goal": [1, 1], "smooth": True}, {"waypoints": [[0, 0], [0, 1], [1, 1]]}),
    (["111", "991"], {"goal": [1, 2], "smooth": True}, {"waypoints": [[0, 0], [0, 2], [1, 2]]}),
    (["101"], {"goal": [0, 2], "changes": [{"at": [0, 1], "cost": 9}, {"at": {"x": 1, "y": 0}, "cost": 0.5}]},
     {"cost": 1.5}),
    (["101"], {"goal": [0, 2], "changes": [{"at": [0, 1], "cost": 9}], "blocked": [[0, 1]]}, {"cost": -1}),
    (MOVING_AI, {"goal": [1, 1]}, {"cost": ROOT_2}),
    (MOVING_AI.splitlines(), {"goal": [1, 1], "diagonal": "never"}, {"cost": 2}),
])
def test_options(server, grid, options, expected):
    reply = server.send("/v1/grid/solve", {"grid": grid, "start": [0, 0]} | options)
    assert {name: reply[name] for name in expected} == expected


@pytest.mark.parametrize("change, code, words", [
    ({"goals": [[0, 1]]}, "invalid_request", "not both"),
    ({"map_id": "a"}, "invalid_request", "not both"),
    ({"goal": None, "goals": []}, "invalid_request", "empty"),
    ({"blocked": [[0, 1], 3]}, "invalid_request", "Entry 1"),
    ({"blocked": [[1, 0]]}, "invalid_puzzle", "outside"),
    ({"via": [[0, 2]]}, "invalid_puzzle", "outside"),
    ({"changes": [{"at": [1, 0], "cost": 1}]}, "invalid_puzzle", "outside"),
    ({"changes": [{"at": [0, 0], "cost": -1}]}, "invalid_puzzle", "negative"),
    ({"changes": [{"at": [0, 0], "cost": 2e9}]}, "invalid_puzzle", "too large"),
    ({"changes": [{"at": [0, 0]}]}, "invalid_request", "Entry 0"),
    ({"changes": [{"at": [0, 0.5], "cost": 1}]}, "invalid_request", "Entry 0"),
    ({"changes": [{"at": [0, 0], "cost": 1, "costs": 2}]}, "invalid_request", "nothing else"),
    ({"changes": {"at": [0, 0], "cost": 1}}, "invalid_request", "a list"),
    ({"agent_size": 0}, "invalid_request", "from 1"),
    ({"grid": MOVING_AI.replace("G", "?")}, "invalid_puzzle", "[0, 1]"),
    ({"grid": MOVING_AI.replace("height 2", "height 3")}, "invalid_puzzle", "not the 3"),
    ({"grid": "type octile\nheight 5000\nwidth 5000\nmap\n"}, "limit_exceeded", "16777216"),
    ({"grid": None, "map_id": "a"}, "map_not_found", "/v1/grid/maps"),
])
def test_options_that_will_not_do(server, change, code, words):
    reply = server.send("/v1/grid/solve", {"grid": ["11"], "start": [0, 0], "goal": [0, 1]} | change)
    assert reply["code"] == code and words in reply["detail"]


def test_verify_knows_the_diagonal_rule(server):
    request = {"grid": ["11", "01"], "start": [0, 0], "goal": [1, 1], "path": [[0, 0], [1, 1]]}
    assert server.send("/v1/grid/verify?diagonal=one_side_open", request)["cost"] == ROOT_2
    assert server.send("/v1/grid/verify?diagonal=both_sides_open", request)["error"]["code"] == "cuts_corner"


def test_matrix(server):
    request = {"grid": ["1901"], "sources": [[0, 0], [0, 1], [0, 2]], "targets": [[0, 0], [0, 1], [0, 3]]}
    assert server.send("/v1/grid/matrix", request)["costs"] == [[0, 9, -1], [1, 0, -1], [-1, -1, -1]]
    many = {"sources": [[0, 0]] * 1001, "targets": [[0, 0]] * 1000}
    assert server.send("/v1/grid/matrix", request | many)["code"] == "limit_exceeded"


def test_field(server):
    reply = server.send("/v1/grid/field?diagonal=always&max_cost=2.5", {"grid": ["123", "111"], "goals": [[0, 0]]})
    assert reply["directions"] == ["540", "874"] and reply["costs"][0] == [0, 1, -1]


def test_range(server):
    request = {"grid": [[1, 0.1, 0.2], [0.3, 0, 1]], "start": [0, 0], "max_cost": 0.3}
    assert server.send("/v1/grid/range", request)["cells"] == [[0, 0, 0], [0, 1, 0.1], [0, 2, 0.3], [1, 0, 0.3]]
    assert server.send("/v1/grid/range", request | {"start": [1, 1]})["cells"] == []
    for name in ("start", "max_cost"):
        assert name in server.send("/v1/grid/range", request | {name: None})["detail"]


def test_changes_and_via_in_a_query_string(server):
    assert server.send("/v1/grid/solve?start=0,0&goal=0,1&via=0,2&changes=0,1,5;0,2,0.5", "101")["legs"] == [5.5, 5]
    assert "row,col,cost" in server.send("/v1/grid/solve?start=0,0&goal=0,1&changes=0,1", "101")["detail"]


def test_verify_and_validate_know_via_and_changes(server):
    request = {"grid": ["101"], "start": [0, 0], "goal": [0, 1], "changes": [{"at": [0, 1], "cost": 4}]}
    assert server.send("/v1/grid/validate", request)["walls"] == 0
    request |= {"via": [[0, 2]], "path": [[0, 0], [0, 1]]}
    assert not server.send("/v1/grid/verify", request)["solved"]
    request["path"] += [[0, 2], [0, 1]]
    assert server.send("/v1/grid/verify", request)["solved"]


def test_sums_of_decimals_are_printed_as_on_paper(server):
    grid, end = [[0.1] * 1001], [0, 1000]
    assert server.send("/v1/grid/solve", {"grid": grid, "start": [0, 0], "goal": end})["cost"] == 100
    assert server.send("/v1/grid/matrix", {"grid": grid, "sources": [[0, 0]], "targets": [end]})["costs"] == [[100]]
    tenths = [steps / 10 for steps in range(1001)]
    assert server.send("/v1/grid/field", {"grid": grid, "goal": [0, 0], "max_cost": 100})["costs"] == [tenths]
    cells = server.send("/v1/grid/range", {"grid": grid, "start": [0, 0], "max_cost": 100})["cells"]
    assert [cost for _, _, cost in cells] == tenths
