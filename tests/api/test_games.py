"""Hints, and shortening a solution."""
import pytest

ONE_BOX = ["#######", "#F....#", "####B.#", "#...P.#", "#######"]
TWO_BOXES = ["#######", "#@$ . #", "# $ . #", "#######"]


@pytest.mark.parametrize("level, played, expected", [
    (ONE_BOX, None, {"cost": 6, "next": "U", "solution": "UruLLL"}),
    (ONE_BOX, "u", {"cost": 5, "next": "ruL", "solution": "ruLLL"}),
    (ONE_BOX, "uru3l", {"cost": 0, "next": ""}),
    (["#######", "#@$ . #", "#######"], "RRRl", {"status": "unsolvable", "undo": 2}),
    (TWO_BOXES, "3r3ldr", {"status": "unsolvable", "undo": 6}),
])
def test_hint(server, level, played, expected):
    assert server.send("/v1/sokoban/hint", {"level": level, "played": played}).json.items() >= expected.items()


def test_a_level_that_was_lost_from_the_start_has_no_undo(server):
    reply = server.send("/v1/sokoban/hint", {"level": ["#######", "#.@$  #", "#######"], "played": "R"})
    assert reply["status"] == "unsolvable" and "undo" not in reply.json


@pytest.mark.parametrize("level, solution, objective, cost", [
    (ONE_BOX, "lrUdruuLLL", "moves", 6), (TWO_BOXES, "rldrlu2r2ld2r", "any", 7), (TWO_BOXES, "rrlldrr", "pushes", 4),
])
def test_optimize(server, level, solution, objective, cost):
    reply = server.send("/v1/sokoban/optimize", {"level": level, "solution": solution, "objective": objective,
                                                 "include_path": True})
    assert (reply["cost"], reply["optimal"]) == (cost, True)
    assert reply.text.count('"solution"') == 1 and len(reply["path"]) == len(reply["solution"]) + 1


def test_optimize_is_never_worse_when_it_has_no_room_to_search(server):
    level = ["@$." + "-" * 253, "-$." + "-" * 253] + ["-" * 256] * 254
    reply = server.send("/v1/sokoban/optimize", {"level": level, "solution": "rldudr", "memory_limit_mb": 1})
    assert (reply["status"], reply["solution"], reply["stopped_by"]) == ("solved", "RldudR", "memory")


@pytest.mark.parametrize("operation, fields, words", [
    ("hint", {"played": "UU"}, "Move 1 of played"),
    ("hint", {"played": "Ux"}, '"Ux" is not a move'),
    ("hint", {"played": "2(U"}, "still open"),
    ("hint", {"played": 3}, "must be a string"),
    ("optimize", {}, "solution is missing"),
    ("optimize", {"solution": "Uru"}, "leaves a box off its goal"),
])
def test_moves_that_will_not_do(server, operation, fields, words):
    reply = server.send(f"/v1/sokoban/{operation}", {"level": ONE_BOX} | fields)
    assert (reply.status, reply["code"]) == (422, "invalid_request") and words in reply["detail"]
