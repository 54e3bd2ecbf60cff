"""Boards as people draw and paste them get the answer of the plain board, or a refusal: never another."""
import random

import pytest

PIECES = {"grid": ("#", ".", "SE"), "pacman": ("X", ".", "PB"), "sokoban": ("#", "-", "@$.")}


def outcome(server, puzzle, text, query=""):
    """None for a refusal."""
    reply = server.send(f"/v1/{puzzle}/solve?{query}", text, {"Content-Type": "text/plain"})
    return None if reply.status == 422 else (reply["status"], reply["cost"])


def open_board(rng, puzzle):
    """Has no outer wall, and some of its edges are all floor but for a piece."""
    wall, floor, pieces = PIECES[puzzle]
    rows, cols, walls = rng.randint(3, 6), rng.randint(3, 6), rng.choice([0.3, 0.7])
    open_row, open_col = rng.choice([0, rows - 1, None]), rng.choice([0, cols - 1, None])
    cells = {(row, col): wall if row != open_row and col != open_col and rng.random() < walls else floor
             for row in range(rows) for col in range(cols)}
    cells |= dict(zip(rng.sample(list(cells), len(pieces)), pieces))
    return "".join("".join(cells[row, col] for col in range(cols)) + "\n" for row in range(rows))


@pytest.mark.parametrize("puzzle, meaning", [("grid", "1"), ("pacman", "floor"), ("sokoban", "floor")])
def test_floor_in_spaces_is_never_lost_at_an_edge(server, puzzle, meaning):
    rng = random.Random(1)
    for _ in range(250):
        plain = open_board(rng, puzzle)
        text = plain.replace(PIECES[puzzle][1], " ")
        meant = outcome(server, puzzle, plain)
        assert meant and outcome(server, puzzle, text) in (meant, None), text
        assert outcome(server, puzzle, text, f"legend=%20:{meaning}") == meant, text


@pytest.mark.parametrize("puzzle", ["grid", "sokoban"])
def test_a_sparse_board_is_not_read_at_twice_its_width(server, puzzle):
    rng = random.Random(3)
    wall, floor, pieces = PIECES[puzzle]
    for _ in range(100):
        marks = rng.sample(pieces + wall, len(pieces) + 1)
        columns = rng.sample(range(4), len(marks))
        plain = "".join((floor * col + mark).ljust(4, floor) + "\n" for col, mark in zip(columns, marks))
        text = "".join(" ".join(row).replace(floor, " ") + "\n" for row in plain.split())
        reply = server.send(f"/v1/{puzzle}/solve", text)
        assert reply.status == 422 and "between the cells" in reply["detail"], text


@pytest.mark.parametrize("rows", [["      ", "### ##", ". $@ #"], ["      ", "  ### ", " .$@  "]])
@pytest.mark.parametrize("order", [1, -1])
def test_a_row_of_spaces_that_the_player_can_reach_is_not_dropped(server, rows, order):
    text = "".join(row + "\n" for row in rows[::order])
    reply = server.send("/v1/sokoban/solve", text)
    assert reply.status == 422 and "blank line" in reply["detail"] and "legend=%20:floor" in reply["detail"]
    assert len(server.send("/v1/sokoban/validate?include_board&legend=%20:floor", text)["boards"][0]["board"]) == 3


def test_a_line_of_spaces_still_parts_closed_levels(server):
    level = "### ###\n# ### #\n# @$. #\n# ### #\n### ###\n"
    reply = server.send("/v1/sokoban/validate?include_board", "       \n".join(["", level, level, ""]))
    assert reply["valid"] and len(reply["boards"]) == 2


NOTES = ["{} <- the last row of them all", "Here is one more of the rows: {}", "{}<-see the note on this one here",
         "{} (so far, this is what I have left)"]


@pytest.mark.parametrize("puzzle, query", [("tiles", ""), ("grid", "start=0,0&goal=1,1&header=none")])
def test_a_row_of_numbers_with_a_note_is_not_dropped(server, puzzle, query):
    rng = random.Random(4)
    for _ in range(100):
        width, between = rng.randint(2, 4), rng.choice([" ", ",", "\t"])
        numbers = rng.sample(range(2 * width), 2 * width) + rng.sample(range(2 * width, 3 * width), width)
        *rows, extra = [between.join(map(str, numbers[i:i + width])) for i in range(0, len(numbers), width)]
        place, note = rng.choice([0, 2]), rng.choice(NOTES).format(extra)
        noted, commented = ("\n".join(rows[:place] + [line] + rows[place:]) + "\n" for line in (note, "; " + note))
        assert outcome(server, puzzle, noted, query) is None, noted
        assert outcome(server, puzzle, commented, query) == outcome(server, puzzle, "\n".join(rows), query), commented


def test_a_legend_does_not_hide_a_row_with_a_note(server):
    assert outcome(server, "tiles", "A B\nC 0\nD E is the last row\n", "legend=A:1,B:2,C:3,D:4,E:5") is None


@pytest.mark.parametrize("title", ["My map", "Map 1\n", "# room.pgm", "Here it is:\n\n```"])
@pytest.mark.parametrize("header", ["P2\n# by GIMP\n3 2\n255", "P2 3 2 255", "P2\n3 2 255"])
@pytest.mark.parametrize("note", ["", "```\n\nThanks!\n"])
def test_a_plain_image_may_have_text_round_it(server, title, header, note):
    text = f"{title}\n{header}\n255 0 255\n255 255 255\n{note}"
    assert outcome(server, "grid", text, "start=0,0&goal=0,2") == ("solved", 4)
    is_tidy = title.startswith("#") and not note
    assert bool(outcome(server, "grid", text, "start=0,0&goal=0,2&strict=true")) == is_tidy


def test_a_title_p2_makes_no_image(server):
    assert outcome(server, "grid", "P1\n1 2 3\n\nP2\n1 2 3\n4 5 6\n", "index=2&start=0,0&goal=0,0")


@pytest.mark.parametrize("rows", [["P.", ".B"], ["P.B"]])
def test_steps_in_capitals_are_told_that_they_are_shots(server, rows):
    reply = server.send("/v1/pacman/grade", {"map": rows, "solution": "R, D"})
    assert not reply["legal"] and "A capital letter shoots" in reply["error"]["detail"]


DRESSES = ["Here it is:\n\n```\n{}\n```\n\nGood luck!\n", "````text\n{}\n````", "```{}```", "\u200e{}\n"]
DOUBTFUL_DRESSES = ["[code]{}[/code]\n", 'board = """{}"""\n', "Input: {}\n", "{} <- the last row\n"]


@pytest.mark.parametrize("puzzle", ["grid", "pacman"])
def test_text_on_the_line_of_a_row_does_not_hide_it(server, puzzle):
    rng = random.Random(2)
    for _ in range(40):
        plain = open_board(rng, puzzle).strip()
        meant = outcome(server, puzzle, plain)
        for dress in DRESSES + DOUBTFUL_DRESSES:
            found = outcome(server, puzzle, dress.format(plain))
            assert found == meant or (found is None and dress in DOUBTFUL_DRESSES), dress.format(plain)


@pytest.mark.parametrize("puzzle, text, cost", [
    ("grid", "  #####\n  S   #\n  ### #\n  E   #\n  #####\n", 8),
    ("grid", "    ####\n  ###S #\n  #E   #\n  ###  #\n    ####\n", 3),
    ("grid", "Sample Input\nS..\n.#E\n\nSample Output\n3\n", 3),
    ("grid", "````\nP2 2 1 255 255 255\n````\n", 1),
    ("tiles", "Saved on 10/11/24 by me\n1 2 3\n4 0 6\n7 5 8\nI would first slide 6 7 8 to the left\n", 2),
    ("tiles", "array([[1, 2, 3],\n       [4, 0, 6],\n       [7, 5, 8]])\n", 2)])
def test_a_pasted_board_is_read(server, puzzle, text, cost):
    assert outcome(server, puzzle, text, "start=0,0&goal=0,1" * ("P2" in text)) == ("solved", cost)


@pytest.mark.parametrize("puzzle, text, words", [
    ("grid", " # \n E#\n ##\n   \n #S\n  #\n ##\n", "legend=%20:1"),
    ("grid", "#S# \n  # \n#   \n### \n    \nE # \n", "to the right"),
    ("grid", "  # # #\n  S # #\n  # # #\n  E #  \n  #   #\n", "to the left"),
    ("grid", "ncols,3\nnrows,1\nNODATA_value,255\n1,255,1\n", "legend=255:wall"),
    ("grid", "rows: 1\ncols: 4\nnull: 255\n1 255 1 1\n", "legend=255:wall"),
    ("grid", "     \nS   E\n", "between the cells"),
    ("grid", "1 2 3\n4 5 6\n7 8 9 is the last row\n", '"7 8 9 is the last row" may be a row with a note'),
    ("tiles", "123\n450\n678 is the last row\n", '"678 is the last row" may be a row with a note'),
    ("grid", "S.E\n\nP2 2 1 255 255 255\n", "another grid"),
    ("grid", "P2 2 1 255 255 255\n\nP2 2 1 255 255 255\n", "another grid"),
    ("grid", "Room\nP2\n2 2\n255\n255 255\n", "call for 4"),
    ("pacman", "B  P\nX   \n", "legend"),
    ("pacman", "P   B\n", "legend"),
    ("sokoban", "######\n\n#    #\n\n#.@$ #\n\n#    #\n\n######\n", "boards"),
    ("tiles", "1 2 3\n4 5 6\n7 0 8\nGoal: 012345678\n", "Goal"),
    ("frogs", "Start: *WB\nGoal: WB*\n", "':'"),
    ("frogs", "start W * B\nfinal B * W\n", "label"),
    ("frogs", "*WWBB\nWWBB*\nMax jump: 2\n", "max_jump")])
def test_a_doubtful_board_is_refused(server, puzzle, text, words):
    reply = server.send(f"/v1/{puzzle}/solve", text)
    assert reply.status == 422 and words in reply["detail"], reply.text


def test_a_python_list_of_strings_is_told_from_json(server):
    assert "Python" in server.send("/v1/pacman/solve", "[['P', '.', 'B']]")["detail"]
