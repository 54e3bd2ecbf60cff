"""The grid's formats other than tables, legends, and the formats that are refused by name."""
import bz2
import io
import json
import random
import struct
import zipfile

import pytest

from test_reading import board_of, chunk, png_of, validated

WATER = "type octile\nheight 2\nwidth 3\nmap\nWW.\n...\n"
RASTER = "ncols 3\nnrows 1\nNODATA_value {}\n1 {} 2\n"
RED_AND_BLUE = chunk(b"PLTE", b"\xff\0\0\0\0\xff")
WHITE_AND_BLACK = chunk(b"PLTE", b"\xff\xff\xff\0\0\0")


def npy(dtype, values):
    header = f"{{'descr': '{dtype}', 'fortran_order': False, 'shape': (1, {len(values)})}}".ljust(118).encode()
    code = {"<f4": "f", "<f2": "e", "|b1": "?", "|u1": "B"}[dtype]
    return b"\x93NUMPY\1\0\x76\0" + header + struct.pack(f"<{len(values)}{code}", *values)


def pair(depth, colour, first, second, extra=b""):
    return png_of([[0, 1]], depth, colour, first, second, extra=extra)


@pytest.mark.parametrize("body, query, costs", [
    # Mazes.
    ("# # #\n# S E\n# . #\n", "", "000 011 010"),
    ("  # # # #  \n  S     E\n  # # # #\n", "", "0000 1111 0000"),
    ("S # E\n. . .\n", "", "101 111"),
    ("#  #  #\nS  .  E\n", "", "000 111"),
    ("X X X X\nX S o X\nX o E X\n", "legend=X:wall,o:2", "0000 0120 0210"),
    ("1 1 1 1\n1 S 0 1\n1 0 E 1\n", "legend=1:wall,0:2", "0000 0120 0210"),
    ("X X X X X\nX S   E X\nX X X X X\n", "legend=X:wall,S:start,E:goal", "00000 01110 00000"),
    ("X X X\nX S X\nX E X\n", "legend=X:wall,S:start,E:goal", "000 010 010"),
    ("X X X\nX a X\nb c d\n", "legend=X:wall&legend_default=2", "000 020 222"),
    ("XXXX\nXa X\nbcdX\n", "legend=X:wall&legend_default=2", "0000 0220 2220"),
    ("S . . E", "", "1111"),
    ("S   E", "", "11111"),
    ("S # E\n. . .\n", "legend=%20:1", "11011 11111"),
    ("X X X\nS o E\n", "legend=X:wall,o:2", "000 121"),
    ("X X X X\nS     E\n", "legend=X:wall", "0000 1111"),
    ("X X X\no o X\no o o\n", "legend=X:wall,o:2", "000 220 222"),
    ("# o o\no # o\n", "legend=o:2", "022 202"),
    ("█ █ █\nS · E\n", "legend=%E2%96%88:wall,%C2%B7:2", "000 121"),
    (json.dumps(["# # #", "S . E"]), "", "000 111"),
    (" S#  \n .E \n", "", "10 11"),
    ("\tS #\n\t  E\n\t## \n", "", "110 111 001"),
    ("\t   \n\tS#E\n", "", "111 101"),
    ("  #####\n  S   E\n  #####\n", "", "00000 11111 00000"),
    (" S#\n  E\n", "legend=%20:1", "110 111"),
    ("S#E\n\n...\n\n.#.\n", "", "101 111 101"),
    ("###\n#S###\n#  E#\n#####\n", "", "00000 01000 01110 00000"),
    ("S #  \n  # E\n##   \n", "", "11011 11011 00111"),
    ("S#E\n.\n", "legend=:1", "101 111"),
    ("S#E\n.\n", "legend=:wall", "101 100"),
    ("Maze A to B\n\n#####\n#A B#\n#####\n", "", "00000 01110 00000"),
    ("#####\n#abc#\nxyzzy\n", "legend=%23:wall&legend_default=2", "00000 02220 22222"),
    ("a#b\ncde\n", "legend=%23:wall&legend_default=2", "202 222"),
    # Moving AI maps and ESRI rasters.
    (WATER, "", "001 111"),
    (WATER, "legend=W:1&legend_default=wall", "110 000"),
    (WATER + "Saved on Monday\n\n// GOTO 10\n", "", "001 111"),
    (RASTER.format("999.89999999999997726", "999.9000244140625"), "", "102"),
    (RASTER.format("999.9000244140625", "999.9"), "", "102"),
    (RASTER.format("-inf", "-Infinity"), "", "102"),
    (RASTER.format("nan", "nan"), "", "102"),
    (RASTER.format("*", "*"), "", "102"),
    (RASTER.format("7.1", "7.099999904632568"), "legend=7.1:5", "152"),
    (RASTER.format("-9", "-9"), "legend_default=3", "303"),
    ("Slopes\n\n" + RASTER.format("255", "255"), "", "102"),
    # Images and arrays.
    ("P2 3 1 255 0 205 254", "", "001"),
    (b"P5 2 1 255\n\xcd\xfe", "legend=254:2", "02"),
    ("P2 3 1 255 0 205 254", "threshold=128", "011"),
    ("P2 3 1 255 0 205 254", "legend=205:3", "031"),
    ("P2 3 1 255 0 205 255", "", "011"),
    ("P2 3 1 255 100 205 254", "", "011"),
    ("P2 2 1 255 0 1", "threshold=1", "01"),
    ("P2 2 1 255 0 1", "threshold=128", "00"),
    ("P2 2 1 1000 300 999", "legend=300:4", "41"),
    (pair(8, 2, [205] * 3, [254] * 3), "", "01"),
    (pair(8, 3, [0], [1], RED_AND_BLUE), "legend=0:3,1:7", "37"),
    (pair(1, 3, [0], [1], WHITE_AND_BLACK), "legend=1:7", "17"),
    (pair(16, 0, [1], [300]), "legend=1:3,300:7", "37"),
    (pair(4, 0, [2], [15]), "legend=2:3", "31"),
    (pair(1, 0, [0], [1]), "legend=0:1,255:wall", "10"),
    (pair(8, 4, [0, 255], [0, 0]), "", "01"),
    (pair(8, 4, [255, 255], [0, 0]), "legend=transparent:wall", "10"),
    (pair(16, 0, [0], [60000], chunk(b"tRNS", b"\0\0")), "legend=0:wall", "01"),
    (pair(8, 2, [1, 2, 3], [0, 0, 0], chunk(b"tRNS", b"\0\1\0\2\0\3")), "", "10"),
    (npy("<f4", [999.9, 2]), "legend=999.9:wall", "02"),
    (npy("<f2", [0.1, 2]), "legend=0.1:5", "52"),
    (npy("|u1", [7, 8, 0]), "legend=7:2&legend_default=3", "233"),
    # A default in tables and matrices.
    ("a,b\n7,0\n7,3\n", "legend=7:2&legend_default=1", "21 21"),
    ("X..5\n.7..\n", "legend=X:wall,5:3&legend_default=1", "0113 1111"),
    ("Level1\nX..X..\n......\n", "legend=X:wall&legend_default=1", "011011 111111"),
    ("Maze 3\nX~~X~~\nXXXX~~\n", "legend=X:wall&legend_default=1", "011011 000011"),
    ("2 3\nX..\n...\n", "legend=X:wall&legend_default=1", "011 111"),
    ("Level1\n010000\n000000\n", "legend=1:wall&legend_default=1", "101111 111111"),
    ("Level 1\n\nX,a,b\nc,d,X\n", "legend=X:wall&legend_default=1", "011 110"),
    ("Var1,Var2,Var3\n5,6,7\n", "", "567"),
    ("sand,sand\ngrass,ice\n", "legend=grass:2&legend_default=wall", "00 20"),
    ({"grid": [[7, None, 2.5]], "legend": {"7": 2}, "legend_default": 4}, "", "244"),
], ids=lambda value: repr(value)[:30])
def test_a_file_is_read_as_its_author_meant(server, body, query, costs):
    assert board_of(server, "grid", body, query) == [[int(cost) for cost in row] for row in costs.split()]


@pytest.mark.parametrize("body, query, words", [
    (" S#\n  E\n", "", ["margin", "legend", '" S#"']),
    ("\t S#\n\t  E\n", "", ["margin", "left"]),
    ("S    \n#### \n   # \n#### \nE    \n", "", ["margin", "right"]),
    ("S#  \n #E \n", "", ["margin", "right"]),
    ("S #\n  E\n#  \n", "", ["between the cells"]),
    ("S   #\n#   E\n", "", ["between the cells", "legend"]),
    ("S     #\n   #  E\n", "", ["between the cells", "legend"]),
    ("X   E\n  S   X\n", "legend=X:wall,S:start,E:goal", ["between the cells", "legend"]),
    ("[1 2; 3 4]\n[5 6; 7 8]\n", "", ["2 boards", "index"]),
    ("[[1 2]] [[5 6]]\n", "", ["[[1"]),
    ("[[1 2]\n [3 4]]\n5 6\n", "", ["2 boards"]),
    *((f"{names}\n0,0,1\n0,1,2\n", "", ["coordinates", "header to row"])
      for names in ("r,c,w", "pos_x,pos_y,cost", "from,to,weight", "Var1,Var2,value")),
    ("row,col,kind,cost\n0,0,1,1\n0,1,2,1\n", "", ["coordinates"]),
    ("x,y\n4,5\n6,1\n", "", ["coordinates"]),
    ("id,a,b\n101,5,6\n107,7,8\n", "", ['"id"', "header to both"]),
    *((grid, "threshold=128", ["threshold"]) for grid in (npy("|u1", [100, 255]), "100,255\n", "[[100,255]]")),
    ("S#E\n.\n", "", ["Row 1", "legend=:wall"]),
    ("S#\n..E\n", "", ["Row 0", "legend=:1"]),
    ("S#E\nooo\n", "", ["ooo"]),
    ("S.A\n.BE\n", "", ["'A'"]),
    ("#####\n#AAB#\n#####\n", "", ["'A'"]),
    (WATER + "..@\n", "", ["height is 2"]),
    (WATER + "\n" + WATER, "", ["one map"]),
    (RASTER.format("-9999", "-inf"), "", ["-inf"]),
    ("P2 2 1 255 0 1", "", ["threshold", "legend"]),
    ("P2 3 1 255 205 254 255", "", ["threshold=206"]),
    (pair(8, 4, [255, 255], [0, 0]), "", ["[0, 1]", "legend=transparent:wall"]),
    (pair(1, 3, [0], [1], WHITE_AND_BLACK), "legend=0:wall,255:1", ["own values"]),
    (pair(8, 3, [0], [2], WHITE_AND_BLACK), "", ["palette"]),
    (npy("|b1", [True, False]), "legend=True:wall", ["True is 1"]),
    ("1,2", "legend_default=lava", ["legend_default", "lava"]),
], ids=lambda value: repr(value)[:30])
def test_a_file_with_two_readings_or_none_is_refused(server, body, query, words):
    reply = server.send(f"/v1/grid/solve?start=0,0&goal=0,0&{query}", body)
    assert reply.status == 422 and all(word in reply["detail"] for word in words), reply.text


def random_maze(rng, is_walled):
    rows, cols = rng.randint(4, 7), rng.randint(4, 7)
    inner = [(row, col) for row in range(is_walled, rows - is_walled) for col in range(is_walled, cols - is_walled)]
    cells = {cell: rng.choice("..#") for cell in inner} | dict(zip(rng.sample(inner, 2), "SE"))
    return [[cells.get((row, col), "#") for col in range(cols)] for row in range(rows)]


@pytest.mark.parametrize("is_walled, floor", [(True, " "), (True, "."), (False, ".")])
def test_margins_and_spacing_leave_a_maze_as_it_is(server, is_walled, floor):
    rng = random.Random(23)
    for _ in range(100):
        maze = random_maze(rng, is_walled)
        margin, gap, end = rng.choice(["", " ", "    ", "\t"]), rng.choice(["", " "]), rng.choice(["\n", "\r\n"])
        text = "".join(margin + gap.join(row).replace(".", floor) + " " * rng.randint(0, 2) + end for row in maze)
        assert board_of(server, "grid", text) == [[int(cell != "#") for cell in row] for row in maze], text


@pytest.mark.parametrize("body, query", [
    ("A#B\n...\n", ""),
    ("A # B\n. . .\n", ""),
    ("@#T\n---\n", "legend=-:1,@:start,T:goal"),
    ("2,1,3\n0,0,0\n", "legend=0:1,1:wall,2:start,3:goal"),
    ("213\n000\n", "legend=0:1,1:wall,2:start,3:goal"),
    ("me,0,you\n1,1,1\n", "legend=me:start,you:goal"),
    ("[[2,0,3],[1,1,1]]", "legend=2:start,3:goal"),
    ({"grid": [["S", "#", "E"], [".", ".", "."]], "legend": {"S": "start", "E": "goal", "#": "wall", ".": 1}}, ""),
    ("P2 3 2 255 50 0 60 255 255 255", "legend=50:start,60:goal"),
    ("type octile\nheight 2\nwidth 3\nmap\na@b\n...\n", "legend=a:start,b:goal"),
    ("S#E\nxyz\n", "legend=%23:wall&legend_default=1"),
])
def test_a_grid_marks_its_start_and_goal(server, body, query):
    assert server.send(f"/v1/grid/solve?{query}", body)["cost"] == 4
    board = validated(server, "grid", body, query)["boards"][0]
    assert (board["start"], board["goal"]) == ([0, 0], [0, 2])


def test_of_two_marked_starts_the_request_must_choose(server):
    assert "2 cells as its start" in server.send("/v1/grid/solve?legend=2:start,3:goal", "[[2,2,3]]")["detail"]
    assert server.send("/v1/grid/solve?legend=2:start,3:goal&start=0,1", "[[2,2,3]]")["cost"] == 1


@pytest.mark.parametrize("path", [
    "solve?start=0,1&goal=0,0", "verify?start=0,1&goal=0,0&path=0,1,0,0", "render?start=0,1&goal=0,0",
    "matrix?sources=1,1,0,1&targets=0,0", "range?start=0,1&max_cost=3", "field?goals=0,0", "maps?strict=false",
])
def test_a_path_from_water_needs_a_legend(server, path):
    reply = server.send(f"/v1/grid/{path}", WATER)
    assert reply.status == 422 and "water" in reply["detail"] and "legend=W:wall" in reply["detail"]
    assert server.send(f"/v1/grid/{path}&legend=W:1&legend_default=wall", WATER).status in (200, 201)


def test_from_land_water_is_a_wall(server):
    items = [{"start": [1, 0], "goal": [0, 2]}, {"start": [1, 0], "goal": [0, 0]}, {"start": [0, 1], "goal": [0, 0]}]
    around, into, inside = server.send("/v1/grid/batch", {"grid": WATER, "items": items})["results"]
    assert (around["cost"], into["status"], "warnings" in around) == (3, "unsolvable", False)
    assert "legend" in inside["error"]["detail"]
    assert server.send("/v1/grid/solve?start=0,1&goal=0,0&legend=W:1&legend_default=wall", WATER)["cost"] == 1


@pytest.mark.parametrize(
    "goal", [["0", "2"], [0, " 2"], {"row": "0", "col": "2"}, {"x": "2", "y": "0"}, "(0, 2)", "0 2"])
def test_a_position_may_be_text(server, goal):
    request = {"grid": [[1, 2, 3], [1, 1, 1]], "start": [0, 0]}
    assert server.send("/v1/grid/solve", request | {"goal": goal})["cost"] == 5
    assert server.send("/v1/grid/solve", request | {"goals": [goal]})["cost"] == 5


@pytest.mark.parametrize("goal", [["0", "2x"], ["", "2"], ["0", "1.5"], "02", "0,2,1", "0-2"])
def test_other_text_is_no_position(server, goal):
    assert server.send("/v1/grid/solve", {"grid": [[1, 2, 3]], "start": [0, 0], "goal": goal}).status == 422


@pytest.mark.parametrize("puzzle, text, query, cost", [
    ("sokoban", "XXXXXX\nXYaKZX\nXXXXXX\n", "legend=X:wall,Y:player,K:box,Z:goal&legend_default=floor", 2),
    ("sokoban", "a%b&c=\n#YoKZ$\n/()!?+\n", "legend=o:floor,Y:player,K:box,Z:goal&legend_default=wall", 2),
    ("sokoban", "a b c d e f\ng Y o K Z h\n", "legend=o:floor,Y:player,K:box,Z:goal&legend_default=wall", 2),
    ("sokoban", "[[1,5,2,0,3,4,9]]", "legend=0:floor,2:player,3:box,4:goal&legend_default=wall", 2),
])
def test_a_level_has_a_default_too(server, puzzle, text, query, cost):
    assert server.send(f"/v1/{puzzle}/solve?{query}", text)["cost"] == cost


def test_a_default_keeps_a_row_of_unnamed_symbols(server):
    query = "legend=P:player,B:bean,X:wall&legend_default=floor"
    assert board_of(server, "pacman", "PXB\nabc\n", query) == ["PXB", "..."]
    assert board_of(server, "pacman", "Map 12\nPXBXXX\n", query) == ["PXBXXX"]
    assert board_of(server, "pacman", "1 3\nPXB\n", query) == ["PXB"]


def zipped(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, "1,2")
    return data.getvalue()


TMX = '<?xml version="1.0"?>\n<map tilewidth="8">\n<layer>\n<data encoding="csv">\n1,2,\n1,1\n</data></layer></map>\n'


@pytest.mark.parametrize("puzzle", ["grid", "sokoban", "pacman", "frogs", "tiles"])
@pytest.mark.parametrize("body, status, words", [
    (zipped("xl/workbook.xml"), 415, [".xlsx", "as CSV"]),
    (zipped("a.npy"), 415, [".npz"]),
    (bz2.compress(b"1,2", 1), 415, ["bzip2", "Unpack"]),
    (b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0", 422, ["BMP"]),
    (b"RIFF\x1a\0\0\0WEBPVP8L", 422, ["WebP"]),
    (b"%PDF-1.7\n1 0 obj\n", 422, ["PDF"]),
    (TMX, 422, ["Tiled"]),
    ('{"height": 1, "layers": [{"data": [1, 2]}], "tilewidth": 8}', 422, ["Tiled"]),
], ids=["xlsx", "npz", "bzip2", "bmp", "webp", "pdf", "tmx", "tmj"])
def test_a_format_that_is_not_read_is_named(server, puzzle, body, status, words):
    reply = server.send(f"/v1/{puzzle}/solve" + "?start=0,0&goal=0,0" * (puzzle == "grid"), body)
    assert reply.status == status and all(word in reply["detail"] for word in words), reply.text


@pytest.mark.parametrize("grid", [TMX, '{"layers": [{"data": [1, 2]}], "tilewidth": 8}'])
def test_a_tiled_map_in_a_field_is_named(server, grid):
    assert "Tiled" in server.send("/v1/grid/solve", {"grid": grid, "start": [0, 0], "goal": [0, 0]})["detail"]


@pytest.mark.parametrize("title", ["BMX", "P1", "RIFF", "BZh"])
def test_a_title_is_no_signature(server, title):
    assert server.send("/v1/sokoban/solve", f"{title}\n#####\n#@$.#\n#####\n")["cost"] == 1
