"""`render` as PNG, and large boards in SVG."""
import base64
import json
import os
import random
import struct
import subprocess
import zlib
from xml.etree import ElementTree

import pytest

from harness import BUILD, EASY
from spec import ROOT

SVG = "{http://www.w3.org/2000/svg}"
BACKGROUND, WALL, CHEAPEST, DEAREST = "171c28", "414b64", "eef3e2", "c77b5a"
LEVEL = {"level": ["######", "#@$ .#", "######"]}
ICE = (ROOT / "examples/puzzlescript/ice.txt").read_text()


class Png:
    """Reads what the server writes: no interlacing, and no filters."""

    def __init__(self, data):
        assert data.startswith(b"\x89PNG\r\n\x1a\n")
        self.chunks, at = {}, 8
        while at < len(data):
            size, name = struct.unpack_from(">I4s", data, at)
            assert struct.unpack_from(">I", data, at + 8 + size)[0] == zlib.crc32(data[at + 4:at + 8 + size])
            self.chunks[name] = self.chunks.get(name, b"") + data[at + 8:at + 8 + size]
            at += size + 12
        assert name == b"IEND"
        self.width, self.height = struct.unpack_from(">II", self.chunks[b"IHDR"])
        self.bytes = zlib.decompress(self.chunks[b"IDAT"])
        self.stride = len(self.bytes) // self.height
        assert not any(self.bytes[::self.stride])

    def at(self, x, y):
        row = y * self.stride + 1
        if b"PLTE" in self.chunks:
            index = self.bytes[row + x // 2] >> (0 if x % 2 else 4) & 15
            return self.chunks[b"PLTE"][3 * index:3 * index + 3].hex()
        return self.bytes[row + 3 * x:row + 3 * x + 3].hex()

    def in_cell(self, row, col, x=20, y=20):
        """On a small board a cell is 40 pixels square, and the margin is 12."""
        return self.at(12 + 40 * col + x, 12 + 40 * row + y)


def png_of(server, puzzle, request):
    reply = server.send(f"/v1/{puzzle}/render?format=png", request, {"Accept-Encoding": "gzip"})
    assert (reply.status, reply.headers["Content-Type"], reply.headers["Content-Encoding"]) == (200, "image/png", None)
    return Png(reply.bytes)


def random_rows(rows, cols):
    chance = random.Random(1)
    return ["".join(chance.choices("019", k=cols)) for _ in range(rows)]


def colour_of(digit):
    return {"0": WALL, "1": CHEAPEST, "9": DEAREST}[digit]


@pytest.mark.parametrize("puzzle, request_, moves, size, before, after, colour", [
    ("sokoban", LEVEL, "RR", (3, 6), (1, 1), (1, 3), "63b3ff"),
    ("pacman", {"map": ["P..", "X.B"]}, "r", (2, 3), (0, 0, 10), (0, 1, 10), "ffd23f"),
    ("tiles", {"board": [[1, 2], [0, 3]]}, "r", (2, 2), (1, 0), (1, 1), "262e40"),
    ("frogs", EASY, [EASY["start"], "WW*BB"], (3, 5), (1, 2, 8), (1, 0, 8), "f1f3f7"),
])
def test_a_png_shows_the_position_after_the_moves(server, puzzle, request_, moves, size, before, after, colour):
    start = png_of(server, puzzle, request_)
    end = png_of(server, puzzle, request_ | {"solution" if isinstance(moves, str) else "path": moves})
    assert (start.height, start.width) == (end.height, end.width) == tuple(40 * side + 24 for side in size)
    assert start.in_cell(*before) == end.in_cell(*after) == colour
    assert colour not in (start.in_cell(*after), end.in_cell(*before))


def test_a_box_turns_green_on_its_goal(server):
    colours = [png_of(server, "sokoban", LEVEL | {"solution": "R" * count}).in_cell(1, 2 + count, 6)
               for count in (1, 2)]
    assert colours == ["e0973c", "4fbf7f"]


def test_faults_are_marked_in_a_png(server):
    picture = png_of(server, "sokoban", {"level": ["HHHHHH", "HWBBDH", "HHHHHH"], "show_faults": True})
    assert picture.in_cell(1, 2, y=0) == "ff4d5e" != picture.in_cell(1, 1, y=0)


def test_a_png_has_a_games_sprites(server):
    start, end = (png_of(server, "puzzlescript", {"game": ICE, "level": ["P~F#"]} | moves)
                  for moves in ({}, {"solution": "r"}))
    assert start.in_cell(0, 0) == end.in_cell(0, 2) != end.in_cell(0, 0)
    assert "5d6675" in {start.in_cell(0, 3, x, y) for x in range(40) for y in range(40)}


def test_a_path_is_no_darker_where_it_crosses_itself(server):
    path = [[0, 0]] + [[0, 1], [0, 2]] * 40 + [[0, 3]]
    picture = png_of(server, "grid", {"grid": ["1111"], "start": [0, 0], "goal": [0, 3], "path": path})
    assert picture.in_cell(0, 1, 0) == picture.in_cell(0, 2, 0) != picture.in_cell(0, 2, 0, 2) == CHEAPEST


@pytest.mark.parametrize("side, cell, margin", [(60, 16, 5), (1000, 1, 1)])
def test_every_cell_of_a_grid_has_its_colour_in_a_png(server, side, cell, margin):
    rows = random_rows(side, side)
    picture = png_of(server, "grid", {"grid": rows})
    assert picture.width == picture.height == side * cell + 2 * margin and picture.at(0, 0) == BACKGROUND
    for row in range(side - 1, -1, -side // 20):
        assert [picture.at(margin + cell * col, margin + cell * row) for col in range(side)] == [
            *map(colour_of, rows[row])]


@pytest.mark.parametrize("rows, cols", [(1, 100000), (5000, 200)])
def test_a_long_board_is_scaled_down(server, rows, cols):
    picture = png_of(server, "grid", {"grid": random_rows(rows, cols), "title": "W" * 300})
    assert 2048 < max(picture.width, picture.height) <= 2100
    assert picture.at(picture.width // 2, 33) in (WALL, CHEAPEST, DEAREST)


@pytest.mark.parametrize("layout, place", [
    ("none", lambda row, col: (col, row)),
    ("odd_r", lambda row, col: (2 * col + row % 2, row)),
    ("even_q", lambda row, col: (col, 2 * row + 1 - col % 2)),
])
def test_a_large_grid_is_under_2_mb_of_svg_even_with_the_longest_path(server, layout, place):
    rows = random_rows(1000, 1000)
    rows[:2] = ["11" + row[2:] for row in rows[:2]]
    request = {"grid": rows, "hex": layout, "start": [0, 0], "goal": [0, 1], "path": [[0, 0], [0, 1]] * 50000}
    reply = server.send("/v1/grid/render", request)
    assert len(reply.bytes) < 2e6
    address = ElementTree.fromstring(reply.text).find(SVG + "image").get("href")
    image = Png(base64.b64decode(address.removeprefix("data:image/png;base64,"), validate=True))
    for row in 0, 501, 999:
        assert [image.at(*place(row, col)) for col in range(1000)] == [*map(colour_of, rows[row])]


def test_a_title_is_drawn_in_a_png_and_kept_as_text(server):
    pictures = [png_of(server, "sokoban", LEVEL | {"title": title}) for title in ("<б>\x1b&", "<ю>\x1b&", " ")]
    assert pictures[0].chunks[b"iTXt"] == b"Title\0\0\0\0\0" + "<б> &".encode()
    assert len({picture.bytes for picture in pictures}) == 3


@pytest.mark.parametrize("query, accept, kind", [
    ("", "image/png", "image/png"), ("", "image/png, */*", "image/png"), ("", "image/*", "image/svg+xml"),
    ("", "image/png,image/svg+xml", "image/svg+xml"), ("", "image/svg+xml;q=0.5, image/*", "image/png"),
    ("", "image/png;q=0", "image/svg+xml"), ("", "application/json", "image/svg+xml"),
    ("?format=svg", "image/png", "image/svg+xml"),
])
def test_accept_chooses_where_format_does_not(server, query, accept, kind):
    assert server.send("/v1/sokoban/render" + query, LEVEL, {"Accept": accept}).headers["Content-Type"] == kind


def test_a_png_keeps_to_the_limits(server):
    assert server.send("/v1/grid/render?format=png", {"grid": ["1" * 1025] * 1024})["code"] == "limit_exceeded"
    request = {"grid": ["1" * 100] * 100, "memory_limit_mb": 1}
    assert [server.send(f"/v1/grid/render?format={form}", request).status == 200 for form in ("svg", "png")] == [
        True, False]


def test_the_command_line_writes_a_png_but_not_to_a_terminal(server, tmp_path):
    def render(*words, stdout=subprocess.PIPE):
        return subprocess.run([BUILD / "puzzle", "render", "sokoban", *words], input=json.dumps(LEVEL).encode(),
                              stdout=stdout, stderr=subprocess.PIPE)

    picture = server.send("/v1/sokoban/render?format=png", LEVEL).bytes
    assert render("--format", "png").stdout == picture
    assert render("--output", tmp_path / "a.PNG").returncode == 0 and (tmp_path / "a.PNG").read_bytes() == picture
    master, terminal = os.openpty()
    refused = render("--format", "png", stdout=terminal)
    os.close(master)
    os.close(terminal)
    assert refused.returncode == 2 and b"--output" in refused.stderr
