"""The grid's options, its tables of costs, and prepared maps."""
import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import started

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


def test_the_life_of_a_prepared_map(server):
    made = server.send("/v1/grid/maps", {"grid": ["11", "11"], "diagonal": "always"})
    place = made.headers["Location"]
    assert made.status == 201 and server.send(place).json == made.json
    assert server.send("/v1/grid/maps?diagonal=always", "1.0,1\n1,1")["map_id"] == made["map_id"]
    others = [{"grid": ["11", "11"]}, {"grid": ["1111"], "diagonal": "always"}]
    assert made["map_id"] not in {server.send("/v1/grid/maps", each)["map_id"] for each in others}

    query = {"map_id": made["map_id"], "start": [0, 0], "goal": [1, 1]}
    items = [{}, {"diagonal": "never"}, {"blocked": [[1, 1]]}, {"grid": ["13", "13"]}, {"goals": [[0, 1]]}]
    results = server.send("/v1/grid/batch", query | {"items": items})["results"]
    assert [each["cost"] for each in results] == [ROOT_2, 2, -1, 4, 1]
    assert server.send("/v1/grid/field", {"map_id": made["map_id"], "goal": [0, 0]})["directions"] == ["54", "87"]

    assert server.send(place, method="DELETE").status == 204
    assert [server.send(place)["code"], server.send("/v1/grid/solve", query)["code"]] == ["map_not_found"] * 2


def square(cost, side=70):
    return {"grid": [str(cost) * side] * side}


def test_the_least_recently_used_map_goes_first():
    with started("--map-cache-mb", 1, "--store", "off") as server:
        places = [server.send("/v1/grid/maps", square(cost)).headers["Location"] for cost in (1, 2, 3)]
        server.send(places[0])
        server.send("/v1/grid/maps", square(4))
        assert [server.send(place).status for place in places] == [200, 404, 200]
        assert server.send("/v1/grid/maps", square(1, 300))["landmarks"] == 0
        assert server.send("/v1/grid/maps", square(1, 1000))["code"] == "limit_exceeded"


def test_maps_come_and_go_while_they_are_in_use():
    def use(cost):
        made = server.send("/v1/grid/maps", square(cost))
        if made.status == 201:
            batch = {"map_id": made["map_id"], "start": [0, 0], "items": [{"goal": [69, 69]}] * 200}
            reply = server.send("/v1/grid/batch", batch)
            server.send(made.headers["Location"], method="DELETE")
            if reply.status != 200:
                return reply["code"] in ("map_not_found", "overloaded")
            return {each["cost"] for each in reply["results"]} == {138 * cost}
        return made.status == 503
    with started("--map-cache-mb", 1) as server, ThreadPoolExecutor(4) as threads:
        assert all(threads.map(use, [1, 2, 1, 3, 4, 2] * 4))


def test_a_large_batch_prepares_its_grid(server):
    def expanded(count):
        batch = {"grid": ["19" * 30] * 60, "start": [0, 0], "items": [{"goal": [59, 58]}] * count}
        result = server.send("/v1/grid/batch", batch)["results"][0]
        assert result["cost"] == 349
        return result["stats"]["expanded"]
    assert expanded(200) * 5 < expanded(2)
