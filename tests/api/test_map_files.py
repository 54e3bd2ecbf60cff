"""Tiled maps, ROS maps and Moving AI scenarios, as requests, as jobs and on the command line."""
import base64
import gzip
import json
import math
import random
import struct
import subprocess
import zlib

import pytest

from harness import BUILD
from stores import when_over
from test_reading import png_of
from test_uploads import FORM, form

FLIPPED = 0xF0000000
IDS = [1, 2, 1, 3, FLIPPED | 1, 0]
LEGEND = "legend=0:wall,1:1,2:wall,3:2.5"
BOARD = [[1, 0, 1], [2.5, 1, 0]]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}


def packed(compression, ids=IDS):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(ids)}I", *ids))).decode()


def tmj(*layers, **more):
    layers = layers or [{"data": IDS}]
    return json.dumps({"height": 2, "width": 3, "tilewidth": 8, "layers": layers} | more, indent=1)


def xml_layer(data=",".join(map(str, IDS)), attributes='encoding="csv"', name="ground"):
    return f'<layer name="{name}" width="3" height="2"><data {attributes}>\n{data}\n</data></layer>'


def tmx(inside=xml_layer(), attributes=""):
    return f'<?xml version="1.0"?>\n<map width="3" height="2" tilewidth="8" {attributes}>\n{inside}\n</map>\n'


def board(server, body, query, headers=None):
    reply = server.send(f"/v1/grid/validate?include_board=true&{query}", body, headers=headers or {})
    assert reply.status == 200 and reply["valid"], reply.text
    return reply["boards"][0]["board"]


def assert_refused(reply, *words):
    assert reply.status == 422 and all(word in reply["detail"] for word in words), reply.text


@pytest.mark.parametrize("body", [
    tmj(), tmx(), tmj().encode("utf-16"), tmx().encode("utf-8-sig"), {"grid": tmx()}, {"grid": tmj()},
    {"grid": json.loads(tmj())}, tmx(xml_layer("".join(f'<tile gid="{i}"/>' if i else "<tile/>" for i in IDS), "")),
    *(tmj({"data": packed(each), "encoding": "base64", "compression": each}) for each in PACKERS),
    *(tmx(xml_layer(packed(each), f'encoding="base64" compression="{each}"')) for each in PACKERS),
], ids=lambda _: "")
def test_every_encoding_of_a_tiled_map_gives_one_grid(server, body):
    assert board(server, body, LEGEND) == BOARD


@pytest.mark.parametrize("body", [
    tmj({"name": "a", "data": [3] * 6}, {"name": "things", "objects": []},
        {"name": "up", "layers": [{"name": "a", "data": IDS}]}, {"name": "b", "data": [1] * 6}),
    tmx(xml_layer("3,3,3,3,3,3", name="a") + f'<objectgroup/><group name="up">{xml_layer(name="a")}</group>'
        + xml_layer("1,1,1,1,1,1", name="b")),
], ids=["json", "tmx"])
def test_a_layer_is_picked_by_name_path_or_number(server, body):
    assert_refused(server.send(f"/v1/grid/solve?start=0,0&goal=0,0&{LEGEND}", body), "layer", '1 "a", 2 "up/a", 3 "b"')
    for layer, costs in [("a", [[2.5] * 3] * 2), ("up/a", BOARD), ("2", BOARD), ("b", [[1] * 3] * 2)]:
        assert board(server, body, f"{LEGEND}&layer={layer}") == costs


TILES = [{"id": i, "properties": [{"name": "cost", "value": value}]} for i, value in [(1, True), (2, 2.5)]]
TILE_SET = """<tileset firstgid="1">
<tile id="0"><objectgroup><object><properties><property name="cost" value="9"/></properties></object></objectgroup>
</tile><tile id="1"><properties><property name="cost" type="bool" value="true"/></properties></tile>
<tile id="2"><properties><property name="cost" value="2.5"/></properties></tile></tileset>"""


@pytest.mark.parametrize("body", [tmj(tilesets=[{"firstgid": 1, "tiles": TILES}]), tmx(TILE_SET + xml_layer())],
                         ids=["json", "tmx"])
def test_costs_come_from_the_legend_then_a_property_then_the_default(server, body):
    assert board(server, body, "cost_property=cost&legend=0:wall,true:wall&legend_default=1") == BOARD
    assert board(server, body, "cost_property=cost&legend=2:7&legend_default=1") == [[1, 7, 1], [2.5, 1, 1]]


@pytest.mark.parametrize("axis, index, layout", [
    ("y", "odd", "odd_r"), ("y", "even", "even_r"), ("x", "odd", "odd_q"), ("x", "even", "even_q")])
def test_a_hexagonal_map_sets_hex(server, axis, index, layout):
    def costs(body, query):
        return [server.send(f"/v1/grid/solve?start={a}&goal={b}&{query}", body)["cost"]
                for a, b in [("0,0", "1,1"), ("0,1", "1,0"), ("0,1", "1,2")]]
    body = tmx(attributes=f'orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}"')
    assert costs(body, "legend_default=1") == costs("1 1 1\n1 1 1\n", f"hex={layout}") != [2, 2, 2]


@pytest.mark.parametrize("body, query, words", [
    (tmj(), "", ["Tiled", "legend", "cost_property"]),
    (tmj(), "legend=1:1,2:1,3:1", ["[1, 2]", "no tile"]),
    (tmj(), "legend=2147483650:wall&legend_default=1", ["tile 2 with flip bits"]),
    (tmj(infinite=True), LEGEND, ["infinite"]),
    (tmx(xml_layer('<chunk x="0" y="0">1</chunk>')), LEGEND, ["infinite"]),
    (tmj(orientation="staggered"), LEGEND, ["staggered"]),
    (tmj(orientation="hexagonal"), LEGEND, ["hex"]),
    (tmj({"data": "AAAA", "encoding": "base64", "compression": "zstd"}), LEGEND, ["zstd"]),
    (tmj({"data": "A?AA", "encoding": "base64"}), LEGEND, ["base64"]),
    (tmj({"data": packed("zlib")[:-8], "encoding": "base64", "compression": "zlib"}), LEGEND, ["cut short"]),
    (tmj({"data": packed("zlib", [1] * 99999), "encoding": "base64", "compression": "zlib"}), LEGEND, ["more tiles"]),
    (tmj({"data": IDS[:5]}), LEGEND, ["fewer tiles"]),
    (tmj({"data": IDS + [1]}), LEGEND, ["more tiles"]),
    (tmj({"data": [1, -1, 1, 1, 1, 1]}), LEGEND, ["Entry 2"]),
    (tmj(width=5000, height=5000), LEGEND, ["limit"]),
    (tmj()[:-1] + ",}", LEGEND, [f"line {len(tmj().splitlines())}"]),
    (tmx(TILE_SET + xml_layer()), "cost_property=cots&legend_default=1", ["cots"]),
    (tmx(TILE_SET + xml_layer()), "cost_property=cost&legend_default=1", ['"true"', "legend"]),
    (tmx(TILE_SET.replace('id="2"', 'id="7"') + '<tileset firstgid="3" source="more.tsx"/>' + xml_layer()),
     "cost_property=cost&legend=2:1&legend_default=1", ["more.tsx", "never opened"]),
    ("1 1\n1 1\n", "layer=a", ["only for a Tiled map"]),
    ("1 1\n1 1\n", "robot_radius_m=1", ["yaml"]),
], ids=lambda _: "")
def test_what_would_be_a_guess_is_refused(server, body, query, words):
    assert_refused(server.send(f"/v1/grid/solve?start=0,0&goal=0,0&{query}", body), *words)


def pgm(rows):
    return b"P5\n%d %d\n255\n" % (len(rows[0]), len(rows)) + b"".join(map(bytes, rows))


def yaml(**changes):
    fields = {"image": "room.pgm", "resolution": 0.5, "origin": [-1, 2, 0], "negate": 0, "occupied_thresh": 0.65,
              "free_thresh": 0.196} | changes
    return "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None).encode()


def two_files(first, second):
    return form(("file", first, "first"), ("other", second, "second"))


ROOM = pgm([[254, 205, 254], [254, 254, 254]])
GREYS = pgm([[0, 40, 100, 205, 254]])


@pytest.mark.parametrize("image, changes, query, costs", [
    (GREYS, {}, "", [0, 0, 0, 0, 1]),
    (GREYS, {"free_thresh": 0.25}, "", [0, 0, 0, 1, 1]),
    (GREYS, {"free_thresh": 0.25}, "legend=205:wall", [0, 0, 0, 0, 1]),
    (GREYS, {"negate": "true"}, "", [1, 1, 0, 0, 0]),
    (GREYS, {"mode": "scale"}, "max_occupancy=90", [0, 0, 0, 1, 1]),
    (GREYS, {"mode": "scale"}, "max_occupancy=91", [0, 0, 1, 1, 1]),
    (GREYS, {"mode": "raw"}, "max_occupancy=40", [1, 1, 0, 0, 0]),
    (png_of([[0, 1]], 8, 2, b"\xff\xff\0", b"\xff\xff\xff"), {}, "", [0, 1]),
], ids=lambda _: "")
def test_a_ros_yaml_says_what_the_greys_mean(server, image, changes, query, costs):
    assert board(server, two_files(yaml(**changes), image), query, FORM) == [costs]
    assert board(server, two_files(gzip.compress(image), yaml(**changes)), query, FORM) == [costs]


@pytest.mark.parametrize("yaw, path", [
    (0, [[-0.75, 2.75], [-0.75, 2.25], [-0.25, 2.25], [0.25, 2.25], [0.25, 2.75]]),
    (math.pi / 2, [[-1.75, 2.25], [-1.25, 2.25], [-1.25, 2.75], [-1.25, 3.25], [-1.75, 3.25]])])
def test_positions_are_in_the_maps_metres(server, yaw, path):
    text = yaml(origin=[-1, 2, yaw])
    query = "start_m={},{}&goal_m={},{}".format(*path[0], *path[-1])
    reply = server.send(f"/v1/grid/solve?include_path=true&{query}", two_files(text, ROOM), headers=FORM)
    assert (reply["path"][0], reply["path_m"], reply["length_m"]) == ([0, 0], path, 2)
    map_id = server.send("/v1/grid/maps", two_files(text, ROOM), headers=FORM)["map_id"]
    reply = server.send("/v1/grid/solve", {"map_id": map_id, "yaml": text.decode(), "start_m": path[0],
                                           "goal_m": dict(zip("xy", path[-1])), "include_path": True})
    assert reply["path_m"] == path


@pytest.mark.parametrize("yaw", ["0", "nan", "-nan"])
def test_range_and_field_take_metres(server, yaw):
    files = two_files(yaml(origin=f"[-1, 2, {yaw}]"), ROOM)
    assert server.send("/v1/grid/range?start_m=-0.75,2.75&max_cost=1", files, FORM)["cells"] == [[0, 0, 0], [1, 0, 1]]
    assert server.send("/v1/grid/field?goal_m=-0.75,2.75", files, FORM)["costs"][1] == [1, 2, 3]


def test_a_robot_too_wide_for_its_start_is_told_so(server):
    files = two_files(yaml(), ROOM)
    reason = server.send("/v1/grid/solve?start=0,0&goal=1,2&robot_radius_m=0.3", files, FORM)["reason"]
    assert reason["code"] == "start_on_wall" and "robot_radius_m" in reason["detail"]


def test_a_robot_overlaps_no_wall(server):
    rng = random.Random(1)
    for radius in [0, 0.5, 0.6, 0.75, 1.5, 1.6, 2.2, 3, 40]:
        rows = [[0 if rng.random() < 0.02 else 254 for _ in range(17)] for _ in range(13)]
        walls = [(r, c) for r in range(-1, 14) for c in range(-1, 18)
                 if not (0 <= r < 13 and 0 <= c < 17 and rows[r][c])]
        clear = [[int((r, c) not in walls and all(
            math.hypot(max(abs(r - y) - 0.5, 0), max(abs(c - x) - 0.5, 0)) >= radius for y, x in walls))
            for c in range(17)] for r in range(13)]
        assert board(server, two_files(yaml(), pgm(rows)), f"robot_radius_m={radius / 2}", FORM) == clear


@pytest.mark.parametrize("text, query, words", [
    (yaml(mode="scale"), "", ["100", "max_occupancy"]),
    (yaml(mode="raw", negate=1), "", ["negate"]),
    (yaml(origin=[0, 0]), "", ["origin"]),
    (yaml(free_thresh=None), "", ["free_thresh"]),
    (yaml() + b"resolution: 1\n", "", ["resolution once"]),
    (yaml(more="[" * 5000), "", ["too deep"]),
    (yaml(more='"'), "", ["line"]),
    (yaml(), "threshold=9", ["threshold"]),
    (yaml(), "start_m=0,2", ["not both"]),
    (yaml(), "robot_radius_m=0.1&blocked=0,1", ["blocked"]),
], ids=lambda _: "")
def test_a_doubtful_ros_map_is_refused(server, text, query, words):
    assert_refused(server.send(f"/v1/grid/solve?start=0,0&goal=0,0&{query}", two_files(text, GREYS), headers=FORM),
                   *words)


MAP = b"type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"
SCEN = b"version 1\n0\tmy room.map\t3\t2\t0\t0\t2\t0\t4.0\n0\tmy room.map\t3\t2\t2\t1\t1\t1\t1.0\n"


def costs_of(reply):
    return [result["cost"] for result in reply["results"]]


def test_scenarios_are_the_items_of_a_batch(server):
    map_id = server.send("/v1/grid/maps", MAP)["map_id"]
    for reply in [server.send("/v1/grid/batch", two_files(SCEN, MAP), headers=FORM),
                  server.send("/v1/grid/batch", two_files(MAP, gzip.compress(SCEN)), headers=FORM),
                  server.send("/v1/grid/batch", {"grid": MAP.decode(), "scen": SCEN.decode()}),
                  server.send(f"/v1/grid/batch?map_id={map_id}", SCEN.replace(b"\t", b" "))]:
        assert costs_of(reply) == [4, 1]


def test_a_file_without_its_right_map_is_refused(server):
    assert_refused(server.send("/v1/grid/batch", SCEN), ".scen", "map_id")
    assert_refused(server.send("/v1/grid/solve", SCEN), ".scen", "batch")
    assert_refused(server.send("/v1/grid/solve?start=0,0&goal=0,0", yaml()), "ROS", "image")
    assert_refused(server.send("/v1/grid/solve?start_m=0,0&goal=0,0", ROOM), "yaml")
    for scen, words in [(SCEN.replace(b"\t3\t", b"\t4\t"), "4 wide"), (SCEN + b"0 a.map 3 2\n", "Line 4"),
                        (SCEN.replace(b"my", b"a", 1), "another map")]:
        assert_refused(server.send("/v1/grid/batch", two_files(scen, MAP), headers=FORM), words)


def test_a_job_keeps_both_files(store):
    with store.serve() as server:
        batch = server.send("/v1/grid/batch?async=true", two_files(SCEN, MAP), headers=FORM)
        solve = server.send("/v1/grid/solve?async=true&start_m=-0.7,2.7&goal_m=0.3,2.7", two_files(yaml(), ROOM),
                            headers=FORM)
        batch, solve = (when_over(server, reply.headers["Location"])["result"] for reply in (batch, solve))
        assert (costs_of(batch), solve["length_m"]) == ([4, 1], 2)


def test_the_command_line_takes_two_files(tmp_path):
    def run(*words):
        return subprocess.run([BUILD / "puzzle", "solve", "grid", *words], cwd=tmp_path, capture_output=True,
                              text=True, timeout=60).stdout.split()
    for name, contents in {"a.scen": SCEN, "a.map": MAP, "a.yaml": yaml(), "a.pgm": ROOM}.items():
        (tmp_path / name).write_bytes(contents)
    assert run("a.scen", "--map", "a.map") == run("a.map", "--scen", "a.scen") == ["4", "1"]
    ends = ["--start-m", "-0.7,2.7", "--goal-m", "0.3,2.7"]
    assert run("a.yaml", "--map", "a.pgm", *ends) == run("a.pgm", "--yaml", "a.yaml", *ends) == ["4"]
