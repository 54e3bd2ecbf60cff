"""Pictures of mazes, as programs save them, give the maze that was drawn or a refusal with a remedy that works."""
import random
import re

import pytest

from test_map_files import FORM, board, pgm, two_files, yaml
from test_reading import board_of, chunk, png_of, validated

SHADES = range(16)  # how much of a pixel is wall, in fifteenths
SCALE = 6


def coverage(maze, shift):
    """The maze scaled up, and moved right by `shift` fifteenths of a pixel, which softens the edges of its walls."""
    rows = [[is_wall for is_wall in row for _ in range(SCALE)] for row in maze for _ in range(SCALE)]
    return [[left * shift + here * (15 - shift) for left, here in zip(row[:1] + row, row)] for row in rows]


def picture(shades, depth, colour, samples, interlaced=False, extra=b""):
    return png_of(shades, depth, colour, *(samples(shade) for shade in SHADES), interlaced=interlaced, extra=extra)


def blend(wall, floor, shade):
    return (wall * shade + floor * (15 - shade)) // 15


def palette(colours, alphas=b""):
    return chunk(b"PLTE", bytes(sample for colour in colours for sample in colour)) + (
        chunk(b"tRNS", bytes(alphas)) if alphas else b"")


NAVY = [20, 60, 140]
KINDS = {
    "grey": (8, 0, lambda shade: [blend(0, 255, shade)], b""),
    "4 bits": (4, 0, lambda shade: [15 - shade], b""),
    "16 bits": (16, 0, lambda shade: [blend(0, 65535, shade)], b""),
    "colour": (8, 2, lambda shade: [blend(wall, 250, shade) for wall in NAVY], b""),
    "opaque alpha": (16, 6, lambda shade: [blend(257 * wall, 65535, shade) for wall in NAVY] + [65535], b""),
    "palette": (4, 3, lambda shade: [shade], palette([blend(wall, 255, shade) for wall in NAVY] for shade in SHADES)),
    "black on nothing": (8, 4, lambda shade: [0, 17 * shade], b""),
    "colour on nothing": (8, 6, lambda shade: NAVY + [17 * shade], b""),
    "16 bits on nothing": (16, 4, lambda shade: [20000, 4369 * shade], b""),
    "palette on nothing": (8, 3, lambda shade: [shade], palette([NAVY] * 16, range(0, 256, 17)))}


@pytest.mark.parametrize("kind", KINDS)
def test_a_maze_with_soft_edges_keeps_its_walls(server, kind):
    rng = random.Random(1)
    depth, colour, samples, extra = KINDS[kind]
    for shift in range(15):
        maze = [[1, 0, 1, 0]] + [[rng.randint(0, 1) for _ in range(4)] for _ in range(3)]
        costs = board_of(server, "grid", picture(coverage(maze, shift), depth, colour, samples, shift % 2 == 1, extra))
        assert [[1 - cost for cost in row[SCALE // 2::SCALE]] for row in costs[::SCALE]] == maze, shift


def drawn(rows, greys):
    return pgm([[greys[cell] for cell in row] for row in rows])


ROOM = ["..#...", "..#...", "..+###", "......"]
ROOM_COSTS = [[int(cell == ".") for cell in row] for row in ROOM]


@pytest.mark.parametrize("image", [
    drawn(ROOM, {".": 255, "#": 190, "+": 190}),
    drawn(ROOM, {".": 255, "#": 128, "+": 64}),
    drawn(ROOM, {".": 254, "#": 205, "+": 90}),
    drawn(ROOM, {".": 255, "#": 205, "+": 0}),
    png_of(ROOM_COSTS, 8, 2, [255, 165, 0], [255] * 3),
    png_of(ROOM_COSTS, 8, 4, [0, 100], [0, 0]),
], ids=["pale", "lines between pixels", "retouched ROS map", "ROS map on white", "orange", "faint on nothing"])
def test_walls_lighter_than_the_threshold_do_not_vanish(server, image):
    detail = validated(server, "grid", image)["errors"][0]["detail"]
    as_wall, as_floor = re.findall(r"threshold=\d+", detail)
    assert "[0, 2]" in detail and board_of(server, "grid", image, as_wall) == ROOM_COSTS
    assert board_of(server, "grid", image, as_floor)[0] == [1] * 6


@pytest.mark.parametrize("is_upright", [False, True])
def test_one_thin_wall_between_two_lines_of_pixels_does_not_vanish(server, is_upright):
    rows = ["#" + cell * 18 + "#" for cell in "##...++.........##"]
    rows = list(zip(*rows)) if is_upright else rows
    image = drawn(rows, {".": 255, "#": 0, "+": 140})
    as_wall = re.search(r"threshold=\d+", validated(server, "grid", image)["errors"][0]["detail"])[0]
    assert board_of(server, "grid", image, as_wall) == [[int(cell == ".") for cell in row] for row in rows]


@pytest.mark.parametrize("line", ["." + "+" * 18 + ".", "#" * 17 + "++.", "####++###..........."],
                         ids=["a drawn path", "a wall's soft end", "a letter's stroke"])
def test_other_thin_pale_lines_are_floor(server, line):
    rows = ["#" * 20] * 3 + ["." * 20] * 3 + [line] + ["." * 20] * 3
    image = drawn(rows, {".": 255, "#": 0, "+": 140})
    assert board_of(server, "grid", image) == [[int(cell != "#") for cell in row] for row in rows]


def test_white_walls_on_nothing_are_refused_with_their_remedy(server):
    image = png_of(ROOM_COSTS, 8, 4, [255, 255], [0, 0])
    assert "threshold=256" in validated(server, "grid", image)["errors"][0]["detail"]
    assert board_of(server, "grid", image, "threshold=256") == ROOM_COSTS


def test_a_mark_or_a_mottled_floor_is_no_wall(server):
    assert board_of(server, "grid", pgm([[150, 255, 255, 0, 0, 240, 240, 240]])) == [[1, 1, 1, 0, 0, 1, 1, 1]]


def test_soft_edges_may_outnumber_a_wall(server):
    assert board_of(server, "grid", pgm([[255, 128, 0, 128, 255]] * 3)) == [[1, 1, 0, 1, 1]] * 3


def test_a_dark_floor_gets_advice_that_fits_an_image(server):
    image = drawn(ROOM, {".": 30, "#": 255, "+": 255})
    assert "legend_default=wall" in server.send("/v1/grid/solve?start=0,0&goal=0,3", image)["reason"]["detail"]
    assert board_of(server, "grid", image, "legend=30:1&legend_default=wall") == ROOM_COSTS


@pytest.mark.parametrize("negate", [0, 1])
@pytest.mark.parametrize("free_thresh", [0.1, 0.196, 0.2, 0.25, 0.6])
def test_a_ros_map_is_the_same_in_every_kind_of_png(server, negate, free_thresh):
    greys = [0, 49, 50, 51, 100, 204, 205, 206, 254, 255]
    costs = [[int((grey if negate else 255 - grey) / 255 < free_thresh) for grey in greys]]
    for depth, colour, samples, extra in [
            (8, 0, lambda grey: [grey], b""), (16, 0, lambda grey: [257 * grey], b""),
            (8, 2, lambda grey: [grey] * 3, b""), (16, 6, lambda grey: [257 * grey] * 3 + [65535], b""),
            (4, 3, lambda grey: [greys.index(grey)], palette([grey] * 3 for grey in greys))]:
        image = png_of([list(range(len(greys)))], depth, colour, *map(samples, greys), interlaced=True, extra=extra)
        assert board(server, two_files(yaml(negate=negate, free_thresh=free_thresh), image), "", FORM) == costs
