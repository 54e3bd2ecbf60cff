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
    ("tiles", "array([[1, 2, 3],\n       [4, 0, 6],\n       [7, 5, 8]])\n", 2)])
def test_a_pasted_board_is_read(server, puzzle, text, cost):
    assert outcome(server, puzzle, text, "start=0,0&goal=0,1" * ("P2" in text)) == ("solved", cost)


@pytest.mark.parametrize("puzzle, text, words", [
    ("grid", " # \n E#\n ##\n   \n #S\n  #\n ##\n", "legend=%20:1"),
    ("grid", "#S# \n  # \n#   \n### \n    \nE # \n", "to the right"),
    ("grid", "  # # #\n  S # #\n  # # #\n  E #  \n  #   #\n", "to the left"),
    ("grid", "ncols,3\nnrows,1\nNODATA_value,255\n1,255,1\n", "legend=255:wall"),
    ("grid", "rows: 1\ncols: 4\nnull: 255\n1 255 1 1\n", "legend=255:wall"),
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
