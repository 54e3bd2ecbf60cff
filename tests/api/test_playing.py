"""Moves in every spelling, and hint, analyze and grade for every puzzle."""
import csv
import io
import subprocess

import pytest

from harness import BUILD, wait_until

LEVEL = {"level": ["#######", "#@    #", "#  $ .#", "#######"]}
CORRIDOR = {"level": ["#######", "#@$ . #", "#######"]}
GRID = {"grid": [[1, 9, 1], [1, 9, 1], [1, 1, 1]], "start": [0, 0], "goal": [0, 2]}
OPEN = {"grid": ["111", "111", "111"], "start": [0, 0], "goal": [2, 2], "diagonal": "always"}
PACMAN = {"map": ["XP", ".S", "B."]}
FROGS = {"start": "*WWBB", "goal": "WWBB*"}
TILES = {"board": [[1, 2, 3], [4, 0, 6], [7, 5, 8]]}
DIAGONALS = pytest.approx(2 * 2 ** 0.5)


@pytest.mark.parametrize("puzzle, board, cost, spellings", [
    ("sokoban", LEVEL, 4, ["down right right right", ["d", "R", "right", "EAST"], "↓→→→", "```\nd3r\n```",
                           "1. Down\r\n2. Right\r\n3. R\r\n4. R", '["down", "right", "right", "right"]', "v>>>",
                           "down, 3 right", "down\n3 right", "1 down 3 right", "d 3r", "1-d\n2-r\n3-r\n4-r",
                           "• down\n• right\n• right\n• right", "[“down”, “right”, ‘right’, ‘right’]"]),
    ("grid", GRID, 6, ["ddrruu", "south, south, east, east, north, north", "1,0 2,0 2,1 2,2 1,2 0,2",
                       [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2]],
                       "[(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)]"]),
    ("grid", OPEN, DIAGONALS, ["SE SE", ["south-east", "down_right"], "↘↘", "2 southeast", "dr, dr", "1. (1,1)\n2) 2,2",
                               "(0,0) → (1,1) → (2,2)"]),
    ("grid", OPEN, 4, ["drdr", "2(dr)", "sese"]),
    ("grid", OPEN | {"diagonal": "never"}, 4, ["se se", "dr dr"]),
    ("pacman", PACMAN, 1.7, ["d, l, D", "Down, Left, shoot down", "down left DOWN", "DOWN LEFT SHOOT DOWN",
                             "↓← shoot ↓"]),
    ("pacman", PACMAN, 2, ["down left down", "dldR"]),
    ("frogs", FROGS, 2, [[2, 4], "2 4", "1. 2\n2. 4.", "[2, 4]", ["2", "4"], "*WWBB WW*BB WWBB*"]),
    ("frogs", FROGS, 4, ["2 -> 0 ->\n2 -> 4", "- 2\n- 0\n- 2\n- 4", "(2) (0) (2) (4)", "2-0-2-4", "(2, 0, 2, 4)"]),
    ("tiles", TILES, 4, ["u2dr", "1. up\n2. down\n3. down\n4. right", "1 u\n2 d\n3 d\n4 r"]),
    ("tiles", TILES, 2, ["dr", [5, 8], "5, 8", "1: 5\n2: 8", "5 -> 8", "• 5\n• 8", "down right"]),
])
def test_every_spelling_is_the_same_solution(server, puzzle, board, cost, spellings):
    for solution in spellings:
        reply = server.send(f"/v1/{puzzle}/verify", board | {"solution": solution})
        assert (reply.json.get("solved"), reply.json.get("cost")) == (True, cost), solution


@pytest.mark.parametrize("puzzle, board, solution, word", [
    ("sokoban", LEVEL, "The answer is down right right right", '"The"'),
    ("sokoban", LEVEL, "up up jump fly", '"jump"'),
    ("sokoban", LEVEL, ["down", "northeast"], '"northeast"'),
    ("sokoban", LEVEL, "down → right", '"→"'),
    ("sokoban", LEVEL, ["down", None], "Entry 1"),
    ("sokoban", LEVEL, "drx", '"drx"'),
    ("sokoban", LEVEL, "d1r3", '"3"'),
    ("pacman", PACMAN, "down left shoot", '"shoot"'),
    ("grid", GRID, "1,0 2", '"2"'),
    ("grid", GRID, "1,0 then 2,0", '"then"'),
    ("frogs", FROGS, "left", '"left"'),
    ("frogs", FROGS, [2, 4.5], '"4.5"'),
    ("tiles", TILES, "tile 5", '"tile"'),
    ("sokoban", LEVEL, "N/A", '"N/A"'),
    *(("grid", GRID, f"{count}{gap}down", f'"{count}"') for count in ("right 2", "R2", "→ 2") for gap in " \n"),
    *(("tiles", TILES, f"5{gap}up, 8{gap}left", '"5"') for gap in ("", " ", "-", " - ", "->")),
    ("tiles", TILES, "5↑ 8←", '"5"'),
    ("tiles", TILES, "5 U 8 L", '"5"'),
    ("tiles", TILES, "[(2, 1), (2, 2)]", "groups"),
    *(("frogs", FROGS, pairs, "groups") for pairs in ("[(2, 0), (4, 2)]", "2->0, 4->2", "2-0 4-2", "2 → 0\n4 → 2")),
])
@pytest.mark.parametrize("operation, field", [("verify", "solution"), ("grade", "solution"), ("hint", "played")])
def test_what_is_no_move_is_quoted_and_never_judged(server, operation, field, puzzle, board, solution, word):
    reply = server.send(f"/v1/{puzzle}/{operation}", board | {field: solution, "on_illegal": "skip"})
    assert reply.status == 422 and word in reply["detail"] and "not a move" in reply["detail"]


@pytest.mark.parametrize("puzzle, board, played, position, next_, best", [
    ("sokoban", LEVEL, "r", {"level": ["#######", "# @   #", "#  $ .#", "#######"]}, "dR", ["d"]),
    ("grid", GRID | {"via": [[1, 0]]}, "dd", {"cell": [2, 0]}, [2, 1], [[2, 1]]),
    ("pacman", PACMAN, "d", {"cell": [1, 1], "has_prop": True, "has_eaten": False}, None, ["d", "l"]),
    ("frogs", FROGS, [2], {"row": "WW*BB"}, 4, [4]),
    ("tiles", TILES, [5], {"board": [[1, 2, 3], [4, 5, 6], [7, 0, 8]]}, "r", ["r"]),
])
def test_a_front_end_needs_no_rules(server, puzzle, board, played, position, next_, best):
    hint, analysis = (server.send(f"/v1/{puzzle}/{name}", board | {"played": played}) for name in ("hint", "analyze"))
    verdict = server.send(f"/v1/{puzzle}/verify", board | {"solution": played, "include_position": True})
    assert hint["position"] == analysis["position"] == verdict["position"] == position
    assert hint["next"] in ([next_] if next_ else best) and analysis["best_moves"] == best
    assert hint["cost"] == analysis["cost"] and analysis["canonical_id"]


def test_skipped_moves_keep_their_places(server):
    game = CORRIDOR | {"on_illegal": "skip"}
    grade = server.send("/v1/sokoban/grade", game | {"solution": "uRRdRRl"})
    assert (grade["skipped"], grade["lost_at"], grade["cost"], grade["excess"]) == ([0, 3, 5], 4, 4, None)
    assert [list(step.values()) for step in grade["steps"]] == [["R", 1, 0], ["R", 0, 0], ["R", -1, None],
                                                                ["l", -1, None]]
    assert server.send("/v1/sokoban/hint", game | {"played": "uRRdRRl"})["undo"] == 3


def test_a_skipped_direction_leaves_the_walker_where_he_was(server):
    reply = server.send("/v1/grid/grade", GRID | {"solution": "urr", "on_illegal": "skip"})
    assert (reply["skipped"], reply["optimal_cost"], reply["excess"]) == ([0], 6, 4)


@pytest.mark.parametrize("objective, least, excess", [("any", 4, 2), ("pushes", 2, 0), ("moves_then_pushes", 4, 2)])
def test_a_grade_counts_what_the_objective_does(server, objective, least, excess):
    reply = server.send("/v1/sokoban/grade", LEVEL | {"solution": "rldrrr", "objective": objective})
    assert (reply["optimal_cost"], reply["excess"]) == (least, excess)


def test_an_unsolvable_start_was_lost_by_no_move(server):
    reply = server.send("/v1/tiles/grade", {"board": [[2, 1], [3, 0]], "solution": "u"})
    assert (reply["optimal_cost"], reply["lost_at"]) == (-1, None)
    assert reply["steps"] == [{"move": "u", "cost_to_go": -1, "regret": None}]


def test_a_limit_leaves_null_and_says_so(server):
    board = [[7 * row + col for col in range(7)][::-1] for row in range(7)][::-1]
    reply = server.send("/v1/tiles/grade", {"board": board, "solution": "u", "time_limit_ms": 300})
    assert (reply["stopped_by"], reply["optimal_cost"], reply["steps"][0]["cost_to_go"]) == ("time", None, None)


def test_a_solution_and_a_path_are_not_both_taken(server):
    reply = server.send("/v1/grid/verify", GRID | {"solution": "rr", "path": [[0, 0]]})
    assert reply.status == 422 and "not both" in reply["detail"]


@pytest.mark.parametrize("puzzle, board, solution, path", [
    ("grid", GRID, "rr", [[0, 0], [0, 1], [0, 2]]), ("frogs", FROGS, [2, 4], ["*WWBB", "WW*BB", "WWBB*"])])
def test_a_solution_is_drawn_as_its_path_is(server, puzzle, board, solution, path):
    pictures = [server.send(f"/v1/{puzzle}/render", board | moves).text
                for moves in ({"solution": solution}, {"path": path}, {})]
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_table_of_grades(server):
    items = [{"solution": "rr"}, {"solution": "u"}, {"solution": "no idea"}]
    reply = server.send("/v1/grid/batch", GRID | {"operation": "grade", "items": items}, {"Accept": "text/csv"})
    rows = list(csv.DictReader(io.StringIO(reply.text.lstrip("\ufeff"))))
    assert [(row["legal"], row["optimal_cost"], row["excess"]) for row in rows] == [
        ("true", "6", "4"), ("false", "6", ""), ("", "", "")]
    assert '"no"' in rows[2]["error"]


@pytest.mark.parametrize("operation, field", [("grade", "solution"), ("hint", "played"), ("analyze", "played")])
def test_a_job_gives_what_a_request_does(server, operation, field):
    path, body = f"/v1/frogs/{operation}", FROGS | {field: [1, 2]}
    job = server.send(path + "?async=true", body)["id"]
    wait_until(lambda: server.send(f"/v1/jobs/{job}")["state"] == "done")
    assert server.send(f"/v1/jobs/{job}")["result"] | {"stats": 0} == server.send(path, body).json | {"stats": 0}


@pytest.mark.parametrize("words, text, line", [
    (["grade", "tiles", "--solution", "5 5 5 8"], "1 2 3\n4 0 6\n7 5 8\n", "solved 4 2 2\n"),
    (["grade", "frogs", "--path", "*WB BW*"], "*WB BW*\n", "solved 1 1 0\n"),
    (["hint", "pacman", "--played", "down left"], "XP\n.S\nB.\n", "0.2 D\n"),
    (["hint", "--played", "R"], "#@$ .#\n", "1 R\n"),
    (["analyze", "frogs"], "*WWBB WWBB*\n", "2 2 "),
])
def test_the_command_line(words, text, line):
    done = subprocess.run([BUILD / "puzzle", *words], input=text, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.startswith(line)
