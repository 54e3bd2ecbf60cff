"""Hexagons, links, one-way cells, turning and the best order, through every route that takes them."""
import xml.etree.ElementTree as ElementTree

import pytest

from harness import started

OPEN = ["111", "111", "111"]
JUMP = [{"from": [0, 0], "to": [2, 2], "cost": 0.5}]
ARROWS = {"grid": "#####\n#S<E#\n#.>^#\n#####\n", "legend": {">": "right", "<": "left", "^": "up"}}


@pytest.mark.parametrize("options, expected", [
    ({"hex": "odd_r"}, {"cost": 3}),
    ({"hex": "odd_r", "goal": [1, 1]}, {"cost": 2}),
    ({"hex": "even_r", "goal": [1, 1]}, {"cost": 1}),
    ({"hex": "odd_q", "turn_cost": 3, "goal": [0, 2]}, {"cost": 4}),
    ({"links": JUMP, "include_path": True}, {"cost": 0.5, "path": [[0, 0], [2, 2]]}),
    ({"links": JUMP, "blocked": [[2, 2]]}, {"cost": -1}),
    ({"links": JUMP, "goal": [2, 1], "smooth": True}, {"waypoints": [[0, 0], [2, 2], [2, 1]]}),
    ({"one_way": [{"at": [0, 0], "direction": "up"}]}, {"cost": -1}),
    ({"one_way": [{"at": [0, 0], "direction": "down"}], "goal": [0, 1]}, {"cost": 3}),
    ({"turn_cost": 10}, {"cost": 14}),
    ({"turn_cost": 10, "heading": "up"}, {"cost": 24}),
    ({"turn_cost": 10, "via": [[0, 2]], "goal": [0, 0]}, {"cost": 24, "legs": [2, 22]}),
    ({"via": [[2, 1], [0, 1], [1, 1]], "via_order": "best"}, {"cost": 4, "order": [1, 2, 0], "legs": [1, 1, 1, 1]}),
    ({"via": [], "via_order": "best"}, {"order": [], "legs": [4]}),
    ({"via": [[0, 2]], "goal": [0, 0], "include_explored": True, "grid": ["111"]},
     {"explored": [[0, 0], [0, 1], [0, 2]]}),
    (ARROWS | {"start": None, "goal": None}, {"cost": 4}),
    ({"grid": [[0.71] * 1002 + [225]], "goal": [0, 1002]}, {"cost": 935.71}),
])
def test_solve(server, options, expected):
    reply = server.send("/v1/grid/solve", {"grid": OPEN, "start": [0, 0], "goal": [2, 2]} | options)
    assert {name: reply[name] for name in expected} == expected


def test_a_query_string_takes_the_lists(server):
    query = "start=0,0&goal=2,2&links=1,0,2,1,0;0,1,2,2,0&one_way=0,0,down&turn_cost=2&heading=right"
    assert server.send(f"/v1/grid/solve?{query}", "111\n111\n111\n")["cost"] == 4


@pytest.mark.parametrize("options, field, words", [
    ({"hex": "odd_r", "diagonal": "always"}, "hex", "diagonal"),
    ({"hex": "odd_r", "agent_size": 2}, "agent_size", "hex"),
    ({"hex": "odd_r", "smooth": True}, "smooth", "hex"),
    ({"hex": "odd_r", "one_way": [{"at": [0, 0], "direction": "up"}]}, "one_way", "up_left"),
    ({"one_way": [{"at": [0, 0], "direction": "north"}]}, "one_way", "Entry 0"),
    ({"one_way": [{"at": [3, 0], "direction": "up"}]}, "one_way", "outside"),
    ({"links": [{"from": [0, 0], "to": [0, 3], "cost": 1}]}, "links", "outside"),
    ({"links": [{"from": [0, 0], "to": [0, 1], "cost": -1}]}, "links", "from 0 to 1e9"),
    ({"links": [{"from": [0, 0], "to": [0, 1]}]}, "links", "Entry 0"),
    ({"turn_cost": 2e9}, "turn_cost", "1e9"),
    ({"heading": "up"}, "heading", "turn_cost"),
    ({"heading": "up_left", "turn_cost": 1}, "heading", "diagonal"),
    ({"via_order": "best"}, "via_order", "give via"),
    ({"via_order": "best", "via": [[0, 1]] * 201}, "via", "200"),
    ({"grid": [[1, 5e-324]], "goal": [0, 1]}, "grid", "1e-300"),
    ({"changes": [{"at": [0, 1], "cost": 1e-310}]}, "changes", "1e-300"),
])
def test_refusals_name_the_field(server, options, field, words):
    problem = server.send("/v1/grid/solve", {"grid": OPEN, "start": [0, 0], "goal": [2, 2]} | options)
    assert problem["errors"][0]["pointer"] == f"/{field}" and words in problem["detail"]


def test_a_long_list_of_stops_has_an_order_and_a_bound(server):
    stops = [[(7 * i) % 30, (11 * i * i) % 29] for i in range(60)]
    query = {"grid": ["123" * 10] * 30, "start": [0, 0], "goal": [0, 0], "via": stops, "via_order": "best"}
    reply = server.send("/v1/grid/solve", query | {"include_path": True})
    assert sorted(reply["order"]) == list(range(60))
    assert 0.9 * reply["cost"] <= reply.json.get("lower_bound", reply["cost"]) <= reply["cost"]
    assert server.send("/v1/grid/verify", query | {"path": reply["path"]})["cost"] == reply["cost"]


def test_an_order_that_the_memory_cannot_prove_is_still_given(server):
    query = {"grid": ["123" * 4] * 12, "start": [0, 0], "goal": [0, 0], "turn_cost": 5, "memory_limit_mb": 16}
    reply = server.send("/v1/grid/solve", query | {"via": [[i % 12, i % 7] for i in range(20)], "via_order": "best"})
    assert (reply["status"], reply["optimal"], reply["stopped_by"]) == ("solved", False, "memory")


def test_tables_of_costs(server):
    ground = {"grid": ["1101"], "links": [{"from": [0, 1], "to": [0, 3], "cost": 0}]}
    ends = [[0, 0], [0, 3]]
    assert server.send("/v1/grid/matrix", ground | {"sources": ends, "targets": ends})["costs"] == [[0, 1], [-1, 0]]
    assert server.send("/v1/grid/field", ground | {"goal": [0, 3]})["directions"] == ["6L05"]
    assert server.send("/v1/grid/range", ground | {"start": [0, 1], "max_cost": 0})["cells"] == [[0, 1, 0], [0, 3, 0]]
    hexagons = {"grid": ["11", "11"], "hex": "odd_r", "goal": [1, 0]}
    assert server.send("/v1/grid/field", hexagons)["directions"] == ["31", "54"]


def test_verify_names_a_step_against_an_arrow(server):
    reply = server.send("/v1/grid/verify", ARROWS | {"path": [[1, 1], [1, 2], [1, 3]]})
    assert reply["error"]["code"] == "one_way"


def test_validate_lists_the_legends_one_way_cells(server):
    reply = server.send("/v1/grid/validate", ARROWS | {"include_board": True})
    assert [cell["direction"] for cell in reply["boards"][0]["one_way"]] == ["left", "right", "up"]


def test_items_share_the_movement_of_their_batch(server):
    batch = {"grid": OPEN, "hex": "odd_r", "start": [0, 0], "goal": [2, 2],
             "items": [{}, {"hex": "none"}, {"links": JUMP}]}
    assert [each["cost"] for each in server.send("/v1/grid/batch", batch)["results"]] == [3, 4, 0.5]


def test_a_map_keeps_its_hexagons(server):
    made = server.send("/v1/grid/maps", {"grid": OPEN, "hex": "odd_r"})
    assert made["hex"] == "odd_r" and "hierarchy" in made["tables"]
    assert made["map_id"] == "cf0b46b35488de06e496f799791fea47"  # stored maps are found by it
    edited = server.send("/v1/grid/maps", {"map_id": made["map_id"], "changes": [{"at": [2, 2], "cost": 5}]})
    query = {"map_id": edited["map_id"], "start": [0, 0], "goal": [2, 2]}
    assert [server.send("/v1/grid/solve", query | more)["cost"]
            for more in ({}, {"hex": "none"}, {"links": JUMP})] == [7, 8, 0.5]


def test_a_stored_map_keeps_its_hexagons(tmp_path):
    store = ("--store", f"sqlite:{tmp_path}/jobs.db")
    with started(*store) as server:
        base = server.send("/v1/grid/maps", {"grid": ["1" * 30] * 30, "hex": "even_q"})["map_id"]
        edited = server.send("/v1/grid/maps", {"map_id": base, "changes": [{"at": [1, 1], "cost": 5}]})["map_id"]
    with started(*store) as server:
        assert [server.send(f"/v1/grid/maps/{each}")["hex"] for each in (base, edited)] == ["even_q"] * 2
        assert server.send("/v1/grid/solve", {"map_id": edited, "start": [0, 0], "goal": [1, 1]})["cost"] == 5


def test_a_hint_knows_the_heading_and_a_lost_game(server):
    turning = {"grid": OPEN, "start": [0, 0], "goal": [2, 2], "turn_cost": 10, "played": "r"}
    assert server.send("/v1/grid/hint", turning)["cost"] == 13
    trap = {"grid": ["111"], "start": [0, 1], "goal": [0, 0], "one_way": [{"at": [0, 2], "direction": "up"}]}
    assert server.send("/v1/grid/hint", trap | {"played": "r"})["undo"] == 1


def test_a_map_does_not_drop_the_legends_one_way_cells(server):
    assert "one_way" in server.send("/v1/grid/maps", ARROWS)["detail"]


@pytest.mark.parametrize("options, picture", [
    ({"hex": "odd_r"}, " 1  1\n  1  1\n"),
    ({"hex": "odd_q"}, " 1\n    1\n 1\n    1\n"),
    ({"one_way": [{"at": [0, 1], "direction": "down"}], "links": [{"from": [1, 0], "to": [0, 0], "cost": 1}]},
     " 1 v1\n@1  1\n"),
])
def test_render(server, options, picture):
    assert server.send("/v1/grid/render?format=text", {"grid": ["11", "11"]} | options).text == picture
    ElementTree.fromstring(server.send("/v1/grid/render", {"grid": ["11", "11"]} | options).text)
