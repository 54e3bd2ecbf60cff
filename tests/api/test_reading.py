"""How requests become boards: images, bare arrays, legends, encodings, and what `validate` gives back."""
import json
import struct
import zlib

import pytest

LEVEL = ["#####", "#@$.#", "#####"]
ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
MASK = [[int((3 * row + col * col) % 5 > 1) for col in range(11)] for row in range(9)]


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_file(rows, cols, depth, colour, data, interlaced=False, extra=b""):
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", cols, rows, depth, colour, 0, 0, interlaced))
    return b"\x89PNG\r\n\x1a\n" + head + extra + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")


def packed(samples, depth):
    bits = "".join(f"{sample:0{depth}b}" for sample in samples)
    return bytes(int(bits[at:at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))


def png_of(mask, depth, colour, *pixels, interlaced=False, extra=b""):
    """Each cell of the mask picks one of the pixels."""
    lines = [row[left::across] for top, left, down, across in (ADAM7 if interlaced else [(0, 0, 1, 1)])
             for row in mask[top::down] if row[left::across]]
    data = b"".join(b"\0" + packed([sample for cell in line for sample in pixels[cell]], depth)
                    for line in lines)
    return png_file(len(mask), len(mask[0]), depth, colour, data, interlaced, extra)


def validated(server, puzzle, body, query=""):
    return server.send(f"/v1/{puzzle}/validate?include_board&{query}", body)


def board_of(server, puzzle, body, query=""):
    reply = validated(server, puzzle, body, query)
    assert (reply["errors"], reply["warnings"]) == ([], [])
    return reply["boards"][0]["board"]


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("depth, colour, dark, light, extra", [
    (1, 0, [0], [1], b""),
    (8, 0, [127], [128], chunk(b"gAMA", struct.pack(">I", 100000))),
    (16, 0, [0x7000], [0x9000], b""),
    (8, 2, [255, 0, 255], [0, 255, 0], b""),
    (2, 3, [1], [0], chunk(b"PLTE", b"\xff\xff\xff\0\0\0")),
    (8, 4, [0, 255], [255, 0], b""),
    (16, 6, [0, 0, 0, 65535], [65535] * 4, b""),
])
def test_every_kind_of_png_is_read(server, depth, colour, dark, light, extra, interlaced):
    assert board_of(server, "grid", png_of(MASK, depth, colour, dark, light, interlaced=interlaced,
                                           extra=extra)) == MASK


def test_the_options_of_an_image(server):
    image = png_of([[0, 1]], 8, 0, [205], [254])
    assert board_of(server, "grid", image, "threshold=250") == [[0, 1]]
    assert board_of(server, "grid", image, "legend=205:7") == [[7, 1]]


@pytest.mark.parametrize("body, code, word", [
    (png_file(60000, 60000, 1, 0, bytes(1000)), "limit_exceeded", "60000 rows"),
    (png_file(1, 1, 8, 0, bytes(40 << 20)), "invalid_puzzle", "more data"),
    (png_file(9, 9, 8, 0, bytes(90))[:-30], "invalid_puzzle", "cut short"),
    (png_file(9, 9, 8, 0, bytes(50)), "invalid_puzzle", "PNG"),
    (png_file(9, 9, 8, 0, bytes(90)).replace(b"\r", b"").replace(b"\n", b""), "invalid_puzzle", "--data-binary"),
    (b"P5 60000 60000 255\n", "limit_exceeded", "60000 rows"),
], ids=["too large", "excess data", "cut short", "too little data", "no line breaks", "large PGM"])
def test_a_bad_image_is_refused_in_little_memory(server, body, code, word):
    reply = server.send("/v1/grid/solve?start=0,0&goal=0,0&memory_limit_mb=1", body)
    assert reply["code"] == code and word in reply["detail"]


def test_a_binary_grid_works_wherever_a_grid_does(server):
    image = b"P5 2 2 255\n\xff\x00\xff\xff"
    assert server.send("/v1/grid/matrix?sources=0,0&targets=1,1", image)["costs"] == [[2]]
    assert server.send("/v1/grid/batch?start=0,0&goal=1,1", image)["results"][0]["cost"] == 2
    query = {"map_id": server.send("/v1/grid/maps?legend=0:1", image)["map_id"], "start": [0, 0], "goal": [0, 1]}
    assert server.send("/v1/grid/solve", query)["cost"] == 1
    assert "prepared" in server.send("/v1/grid/solve", query | {"legend": {"1": 2}})["detail"]


def test_a_maze_gives_the_start_and_goal_unless_the_request_does(server):
    assert server.send("/v1/grid/solve", "S..E")["cost"] == 3
    assert server.send("/v1/grid/solve?start=0,2", "S..E")["cost"] == 1
    assert "2 cells as its goal" in server.send("/v1/grid/solve", "SE.E")["detail"]
    batch = server.send("/v1/grid/batch", {"grid": ["S..E"], "items": [{}, {"goal": [0, 1]}, {"legend": {".": 5}}]})
    assert [each["cost"] for each in batch["results"]] == [3, 1, 11]


def test_a_warning_about_a_shared_grid_is_in_each_result(server):
    items = [{}, {"grid": ["56"]}, {"grid": [[1, 1]]}]
    reply = server.send("/v1/grid/batch", {"grid": ["", "56"], "start": [0, 1], "goal": [0, 1], "items": items})
    assert ["warnings" in each for each in reply["results"]] == [True, False, False]


@pytest.mark.parametrize("puzzle, query, items, costs", [
    ("sokoban", "", [LEVEL, "#@$ .#\n", {"level": LEVEL}], [1, 2, 1]),
    ("sokoban", "", LEVEL, [1]),
    ("sokoban", "", [list(row) for row in LEVEL], [1]),
    ("grid", "start=0,0&goal=0,1", [[[1, 2]], [[1, 3]], ["14"], {"grid": [[1, 5]]}], [2, 3, 4, 5]),
    ("grid", "start=0,0&goal=0,1", [[1, 2], [3, 4]], [2]),
    ("frogs", "", [{"start": "*A", "goal": "A*"}], [1]),
])
def test_a_bare_array_is_a_batch_or_one_board(server, puzzle, query, items, costs):
    reply = server.send(f"/v1/{puzzle}/batch?{query}", json.dumps(items))
    assert [each["cost"] for each in reply["results"]] == costs


def test_a_title_in_brackets_is_no_array(server):
    assert server.send("/v1/sokoban/solve", "\n".join(["[[First]]", *LEVEL]))["cost"] == 1


@pytest.mark.parametrize("puzzle, field, rows, start", [
    ("sokoban", "level", ["", "", *LEVEL], [3, 1]),
    ("sokoban", "level", ["; One", "", *("  " + row for row in LEVEL)], [3, 3]),
    ("sokoban", "level", [row + "\n" for row in LEVEL], [1, 1]),
    ("pacman", "map", ["", "  .P", "  BX"], [1, 3]),
])
def test_positions_count_the_rows_and_columns_of_an_array(server, puzzle, field, rows, start):
    assert server.send(f"/v1/{puzzle}/solve", {field: rows, "include_path": True})["path"][0] == start


@pytest.mark.parametrize("puzzle, body, word", [
    ("pacman", {"map": [["P", " ", ".", " ", "B"]]}, "blanks"),
    ("sokoban", {"level": [[0, 5, 4, 2]]}, "legend"),
    ("sokoban", {"level": [[5, 4, 2, 3]], "legend": {"5": "player", "4": "box", "2": "goal"}}, "[0, 3]"),
    ("sokoban", {"level": LEVEL, "legend": {"#": "prop"}}, "prop"),
    ("sokoban", {"level": LEVEL, "legend": ["#"]}, "object"),
    ("grid", {"grid": [[1, 2]], "header": "row", "start": [0, 0], "goal": [0, 0]}, "header"),
    ("grid", {"grid": [[True]], "start": [0, 0], "goal": [0, 0]}, "legend"),
])
def test_a_refusal_names_its_cause(server, puzzle, body, word):
    assert word in server.send(f"/v1/{puzzle}/solve", body)["detail"]


def test_a_batch_refuses_only_the_board_with_a_mistyped_row(server):
    results = server.send("/v1/pacman/batch", "PXB\n.X.\nooo\n\n; Two\nP.B\n")["results"]
    assert "ooo" in results[0]["error"]["detail"] and results[1]["status"] == "solved"


def test_a_frog_row_that_has_lost_its_cup_shifts_no_pairs(server):
    results = server.send("/v1/frogs/batch", "AB_\n*AB\nCase1\n*AB\nA*B\n")["results"]
    assert [each.get("cost") for each in results] == [None, 1]
    assert "'a'" in server.send("/v1/frogs/solve", "aA* *Aa")["detail"]


@pytest.mark.parametrize("declared, saved, title", [
    ("windows-1252", "cp1252", "5 € – Entrepôt"),
    ("ISO-8859-2", "iso8859-2", "Łódź"),
    ("windows-1251", "cp1251", "Склад"),
    ("ISO-8859-1", "latin-1", "«CAFÉ»"),
    ("Shift_JIS", "shift_jis", "倉庫"),
    ("UTF-16", "utf-8", "Entrepôt"),
    ("ISO-8859-1", "utf-16", "Склад"),
])
def test_an_slc_file_is_read_in_its_encoding(server, declared, saved, title):
    text = f'<?xml version="1.0" encoding="{declared}"?><Levels><Level Id="{title}"><L>X@$.X</L></Level></Levels>'
    result = server.send("/v1/sokoban/batch?legend=X:wall", text.encode(saved))["results"][0]
    assert (result["title"], result["cost"]) == (title, 1)


@pytest.mark.parametrize("puzzle, text, query, expected", [
    ("sokoban", "; One\nHHHHH\nHWBDH\nHHHHH", "", {"title": "One", "notation": "hbdw", "board": LEVEL}),
    ("sokoban", "0 0 0\n10 4 2", "legend=0:wall,10:player,4:box,2:goal", {"notation": "xsb", "board": ["###", "@$."]}),
    ("sokoban", "#####\n#@$x#\n####", "", {"valid": False, "notation": "xsb", "board": ["#####", "#@$?#", "####"]}),
    ("pacman", "x p\n. .", "", {"valid": False, "board": ["XP", ".."]}),
    ("frogs", "*ab b*a", "", {"board": ["*AB", "B*A"]}),
    ("tiles", "1 2\n0 3", "", {"board": [[1, 2], [0, 3]], "goal": [[1, 2], [3, 0]]}),
    ("grid", "0.1;NA;0,30000000000000004", "", {"board": [[0.1, 0, 0.1 + 0.2]]}),
    ("grid", "S#\n.E", "", {"board": [[1, 0], [1, 1]], "start": [0, 0], "goal": [1, 1]}),
    ("grid", "type octile\nheight 1\nwidth 2\nmap\n.T", "", {"board": [[1, 0]], "diagonal": "both_sides_open"}),
    ("grid", "1,x", "", {"valid": False}),
    ("tiles", "1 2\n2 0", "", {"valid": False, "board": [[1, 2], [2, 0]]}),
    ("tiles", "1 2\n9 0", "", {"valid": False}),
])
def test_validate_returns_the_board_as_it_was_read(server, puzzle, text, query, expected):
    [board] = validated(server, puzzle, text, query)["boards"]
    assert {name: board[name] for name in board.keys() - {"line", "line_count"}} == {"valid": True} | expected


@pytest.mark.parametrize("name, offered", [("gaol", "goal"), ("Legends", "legend"), ("colour", None), ("x", None)])
def test_only_a_close_name_is_offered(server, name, offered):
    detail = server.send("/v1/grid/solve", {name: 1})["detail"]
    assert f"Did you mean {offered}?" in detail if offered else "Did you mean" not in detail


@pytest.mark.parametrize("puzzle", ["grid", "tiles"])
def test_a_matrix_as_numpy_prints_it_is_not_taken_for_json(server, puzzle):
    assert board_of(server, puzzle, "[[1 2]\n [3 0]]\n") == [[1, 2], [3, 0]]
    assert server.send(f"/v1/{puzzle}/solve", "[[1 2],\n [3 0]]")["code"] == "malformed_json"


@pytest.mark.parametrize("puzzle, text, quoted", [
    ("frogs", "*WB\nWBW\nBW*\n", '"BW*"'),
    ("frogs", "*WB\nBW*\n1\n", '"1"'),
    ("pacman", "PXB\n…\n", "…"),
    ("tiles", "1 2\n3 0\n4 S\n", '"S"'),
])
def test_a_line_that_may_matter_is_refused(server, puzzle, text, quoted):
    reply = server.send(f"/v1/{puzzle}/solve", text)
    assert reply.status == 422 and any(quoted in each["detail"] for each in reply["errors"])


# For each puzzle: a query, and two boards.
PAIRS = [
    ("sokoban", "", "#####\n#@$.#\n#####", "######\n#@$ .#\n######"),
    ("pacman", "", "PB.\n...", "PXB\n..."),
    ("frogs", "", "*AB\nA*B", "*AB\nBA*"),
    ("tiles", "", "1 2 3\n4 5 6\n7 0 8", "1 2 3\n4 0 6\n7 5 8"),
    ("grid", "start=0,0&goal=0,1", "7 1 7\n7 7 7", "7 2 7\n7 7 7"),
    ("grid", "start=0,0&goal=0,1", "[[7 1 7]\n [7 7 7]]", "[[7 2 7]\n [7 7 7]]"),
    ("grid", "start=0,0&goal=0,1", "[7, 1, 7]\n[7, 7, 7]", "array([[7, 2, 7],\n       [7, 7, 7]], dtype=int8)"),
    ("grid", "start=0,0&goal=0,1", "[7 1 7; 7 7 7]", "[7 2 7\n 7 7 7]"),
    ("grid", "", "SE.#\n...#", "S.E#\n...#"),
]


@pytest.mark.parametrize("puzzle, query, first, second", PAIRS)
@pytest.mark.parametrize("layout, titles", [
    ("{}\n\n{}\n", [None, None]),
    ("2\n{}\n\n{}\n", [None, None]),
    ("; One\n{}\n; Two\n{}\n", ["One", "Two"]),
    ("# Level one\n{}\n\n# Level two\n{}\n", ["Level one", "Level two"]),
    ("Puzzle 1\n{}\nPuzzle 2\n{}\n", ["Puzzle 1", "Puzzle 2"]),
    ("{{Level one}}\n\n{}\nAuthor: Me\nA closing remark\n\n{}\n", ["{Level one}", None]),
    ("{}\nTitle: One\n\n{}\nTitle: Two\n", ["One", "Two"]),
])
def test_collections_work_alike_for_every_puzzle(server, puzzle, query, first, second, layout, titles):
    text = layout.format(first, second)
    alone = [server.send(f"/v1/{puzzle}/solve?{query}", board + "\n")["cost"] for board in (first, second)]
    results = server.send(f"/v1/{puzzle}/batch?{query}", text)["results"]
    assert [(each["cost"], each.get("title")) for each in results] == list(zip(alone, titles))
    assert server.send(f"/v1/{puzzle}/solve?{query}&index=2", text)["cost"] == alone[1]
    assert "index" in server.send(f"/v1/{puzzle}/solve?{query}", text)["detail"]


@pytest.mark.parametrize("puzzle, field, text, more", [
    ("tiles", "board", "1 2 0 3\n1 2 3 0\n", {}),
    ("grid", "grid", "7 1\n7 7\n\n7 0\n7 7\n", {"start": [0, 0], "goal": [0, 1]}),
])
def test_items_pick_from_the_text_that_they_share(server, puzzle, field, text, more):
    results = server.send(f"/v1/{puzzle}/batch", {field: text, "items": [{"index": 1}, {"index": 3}, {}]} | more)
    assert [each.get("cost") for each in results["results"]] == [1, None, None]


@pytest.mark.parametrize("puzzle, text, query, cost", [
    ("tiles", "1 2 3\n4 9 6\n7 5 8\n", "legend=9:blank", 2),
    ("tiles", "A B\n- C\n", "legend=A:1,B:2,C:3,-:blank", 1),
    ("frogs", "_<>\n<_>\n", "legend=_:empty,<:L,>:R", 1),
    ("frogs", "*aA\na*A\n", "legend=a:B", 1),
    ("frogs", "*AB\nA*B\n1\n", "max_jump=1", 1),
    ("sokoban", "# @ $ . #\n", "legend=%20:floor", 3),
    ("sokoban", "######\n#@2-$.#\n#######\n", "notation=xsb", 3),
    ("grid", "0,1,2\n5,6,7\n", "header=none&start=1,0&goal=1,1", 6),
])
def test_an_option_settles_a_refusal(server, puzzle, text, query, cost):
    assert server.send(f"/v1/{puzzle}/solve", text).status == 422
    assert server.send(f"/v1/{puzzle}/solve?{query}", text)["cost"] == cost


def test_a_batch_with_no_level_in_it_names_the_character(server):
    assert "'\"' at [0, 0]" in server.send("/v1/sokoban/batch", '"#####"\n"#@$.#"\n"#####"\n')["detail"]


@pytest.mark.parametrize("text", [
    ",A,B\nr1,1,2\nr2,3,0\n", '"","V1","V2"\n"1",1,2\n"2",3,0\n', ",0,1\n0,1,2\n1,3,0\n",
    "name,a,b\ntop,1,2\nlow,3,0\n"])
def test_tiles_lose_the_same_labels_as_a_grid(server, text):
    assert board_of(server, "tiles", text) == board_of(server, "grid", text) == [[1, 2], [3, 0]]


def test_an_array_of_tiles_is_one_board(server):
    assert server.send("/v1/tiles/solve", {"board": [[1, 2], [3, 0]], "index": 2}).status == 422


@pytest.mark.parametrize("boards, costs", [
    ([[1, 2, 3, 0], [1, 2, 0, 3]], [0, 1]),
    (["1 2 3 0", "1 2 0 3"], [0, 1]),
    ([[1, 2, 3, 4], [5, 6, 0, 7]], [1]),
])
def test_a_batch_takes_an_array_of_flat_tile_boards(server, boards, costs):
    assert [each["cost"] for each in server.send("/v1/tiles/batch", json.dumps(boards))["results"]] == costs


def test_a_comment_in_json_is_named(server):
    assert "no comments" in server.send("/v1/grid/solve", '// a\n{"grid": [[1]]}')["detail"]


@pytest.mark.parametrize("puzzle, board, as_wall, as_floor", [
    ("pacman", "PXB\n.\n", -1, 3.2),
    ("sokoban", "######\n#@\n##.$ #\n######\n", -1, 5),
])
def test_what_a_short_row_leaves_out_is_for_the_legend_to_say(server, puzzle, board, as_wall, as_floor):
    refusal = server.send(f"/v1/{puzzle}/solve", board)
    assert refusal.status == 422 and "Row 1" in refusal["detail"] and "legend=:wall" in refusal["detail"]
    assert server.send(f"/v1/{puzzle}/solve?legend=:wall", board)["cost"] == as_wall
    assert server.send(f"/v1/{puzzle}/solve?legend=:floor", board)["cost"] == as_floor
    assert "wall or floor" in server.send(f"/v1/{puzzle}/solve?legend=:player", board)["detail"]


@pytest.mark.parametrize("board, query", [
    ("X X X X X\nX S . . X\nX X X E X\n", "legend=X:wall"),
    ("\u2588 \u2588 \u2588 \u2588 \u2588\n\u2588 S     \u2588\n\u2588 \u2588 \u2588 E \u2588\n",
     "legend=%E2%96%88:wall"),
    ("w w w w w\nw a o o w\nw w w z w\n", "legend=w:wall,a:start,z:goal&legend_default=1"),
])
def test_a_spaced_maze_is_read_under_a_legend(server, board, query):
    assert server.send(f"/v1/grid/solve?{query}", board.encode())["cost"] == 3


def test_a_default_must_exist_in_the_notation(server):
    query = "/v1/sokoban/solve?legend=H:wall,W:player,B:box,D:goal,%20:floor&legend_default=player_on_goal"
    assert server.send(query, "HHHHH\nHWBDH\nHHHHH\n")["cost"] == 1
    assert "has no player_on_goal" in server.send(query + "&notation=hbdw", "HHHHH\nHWBDH\nHHHHH\n")["detail"]


@pytest.mark.parametrize("puzzle, text, titles", [
    ("sokoban", "; 1\n'Easy'\n\n#####\n#@$.#\n#####\n\n; 2\n'Too'\n\n#####\n#.$@#\n#####\n", ["'Easy'", "'Too'"]),
    ("tiles", "name\tcells\tmoves\nan easy one\t1 2 3 4 5 6 7 0 8\t1\n7\t1 2 3 4 5 6 0 7 8\t2\n", ["an easy one", "7"]),
])
def test_a_title_may_follow_a_comment_or_be_the_first_cell(server, puzzle, text, titles):
    assert [each["title"] for each in server.send(f"/v1/{puzzle}/batch", text)["results"]] == titles
