"""validate, verify, render, convert, generate, the numbered maps, and .slc files."""
import statistics
from xml.etree import ElementTree

import pytest

from harness import started

MAP_0 = ["HHHHHH", "H BD H", "HWC HH", "H BD H", "HHHHHH"]
ONE_BOX = {"level": ["#######", "#F....#", "####B.#", "#...P.#", "#######"]}
RING = {"grid": [[1, 1, 1], [1, 0, 1], [1, 1, 2.5]], "start": [0, 0], "goal": [2, 2]}
PACMAN = {"map": ["XP", ".S", "B."]}
FROGS = {"start": "*WWBB", "goal": "WWBB*"}
PUZZLES = {"sokoban": {"level": MAP_0}, "grid": RING, "pacman": PACMAN, "frogs": FROGS}
SVG = "{http://www.w3.org/2000/svg}"
SLC = """<?xml version="1.0" encoding="ISO-8859-1"?>
<SokobanLevels><Title>#@$.#</Title><LevelCollection>
 <Level Id="Entrep\u00f4t &amp; co">
  <L>#####</L>
  <L>#@$.#</L>
  <L>#####</L>
 </Level>
 <Level Id="2">
  <L> ######</L>
  <L>##@$%s.#</L>
  <L> ######</L>
 </Level>
</LevelCollection></SokobanLevels>"""


@pytest.mark.parametrize("puzzle, body, counts", [
    ("sokoban", {"level": MAP_0}, {"rows": 5, "cols": 6, "boxes": 3, "boxes_on_goals": 1, "notation": "hbdw"}),
    ("grid", "1,0\n2,0\n3,3", {"rows": 3, "cols": 2, "walls": 2}),
    ("pacman", PACMAN, {"rows": 3, "cols": 2, "props": 1}),
    ("frogs", "*WWBB WWBB*", {"cups": 5, "colours": 2}),
])
def test_a_valid_puzzle_gets_its_counts(server, puzzle, body, counts):
    reply = server.send(f"/v1/{puzzle}/validate", body)
    assert reply.json.items() >= (counts | {"valid": True, "errors": [], "warnings": []}).items()


def test_every_fault_of_a_collection_has_its_place(server):
    reply = server.send("/v1/sokoban/validate", "; A\n#####\n#@$.#\n#####\n\n; B\n#####\n#@$x#\n#####\n\n#@$.300#")
    assert (reply["valid"], reply["count"], reply["valid_count"]) == (False, 3, 1)
    assert [(each["code"], each["item"], each.get("title"), each["line"]) for each in reply["errors"]] == [
        ("unknown_character", 1, "B", 8), ("goal_count", 1, "B", 7), ("limit_exceeded", 2, None, 11)]


@pytest.mark.parametrize("text, code, cell", [
    ("HHHHH\nHwbDH\nHHHHH", "letter_case", (1, 1)),
    ("#####\t\n#@$.#\n#####", "trailing_blank", (0, 5)),
    ("######\n#@$\u00a0.#\n######", "unseen_character", (1, 3)),
    ("  #####\n  #@$.#\n  #####", "indent", (0, 0)),
])
def test_what_is_tidied_is_a_warning_and_under_strict_an_error(server, text, code, cell):
    lenient, strict = (server.send(f"/v1/sokoban/validate?strict={flag}", text) for flag in ("false", "true"))
    assert lenient["valid"] and not strict["valid"] and len(lenient["warnings"]) == 1
    for fault in lenient["warnings"][0], strict["errors"][0]:
        assert (fault["code"], (fault["row"], fault["col"])) == (code, cell)


def test_a_fault_in_the_request_is_still_an_error(server):
    assert server.send("/v1/sokoban/validate?notation=x", "#@$x#")["code"] == "invalid_request"
    assert server.send("/v1/grid/validate", "")["code"] == "empty_body"


def test_a_large_collection(server):
    assert server.send("/v1/sokoban/validate", "; x\n#####\n#@$.#\n#####\n\n" * 10000)["valid_count"] == 10000


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
def test_slc(server, encoding):
    body = (SLC % " ").encode(encoding)
    results = server.send("/v1/sokoban/batch", body)["results"]
    assert [(each["title"], each["cost"]) for each in results] == [("Entrep\u00f4t & co", 1), ("2", 2)]
    assert server.send("/v1/sokoban/solve?index=2", body)["cost"] == 2
    assert "index" in server.send("/v1/sokoban/solve", body)["detail"]


def test_a_fault_in_an_slc_row_has_its_line(server):
    assert server.send("/v1/sokoban/validate", SLC % "x")["errors"][0]["line"] == 10


@pytest.mark.parametrize("text, words", [
    (SLC % "</Level>", "line 10"),
    (SLC % "<b/>", "nested"),
    ('<!DOCTYPE a [<!ENTITY b "#">]><Level><L>&b;@$.#</L></Level>', "entities"),
    ('<!DOCTYPE a SYSTEM "a.dtd"><Level><L>#@$&b;.#</L></Level>', "entities"),
    ('<?xml version="1.0"?><html/>', "no <Level>"),
], ids=range(5))
def test_xml_that_will_not_do(server, text, words):
    reply = server.send("/v1/sokoban/batch", text)
    assert reply["code"] == "invalid_puzzle" and words in reply["detail"]


@pytest.mark.parametrize("puzzle, request_, expected, error", [
    ("sokoban", ONE_BOX | {"solution": "uru\n3l"}, {"solved": True, "cost": 6, "pushes": 4}, None),
    ("sokoban", ONE_BOX | {"solution": "Uru", "objective": "pushes"}, {"solved": False, "cost": 1, "moves": 3}, None),
    ("sokoban", ONE_BOX | {"solution": "2U"}, {"cost": 1}, (1, "box_blocked")),
    ("pacman", PACMAN | {"solution": "dlD"}, {"solved": True, "cost": 1.7}, None),
    ("pacman", PACMAN | {"solution": "dL"}, {"cost": 1.0}, (1, "tongue_missed")),
    ("grid", RING | {"path": [[0, 0], {"x": 1, "y": 0}, [0, 2], [1, 2], [2, 2]]}, {"solved": True, "cost": 5.5}, None),
    ("grid", RING | {"path": [[0, 0], [0, 1], [-1e30, 1]]}, {"cost": 1}, (1, "blocked")),
    ("grid", RING | {"path": []}, {"cost": 0}, (0, "wrong_start")),
    ("frogs", FROGS | {"path": ["*wwbb", "WW*BB", "WWBB*"]}, {"solved": True, "cost": 2}, None),
    ("frogs", FROGS | {"path": ["*WWBB", "BWWB*"]}, {"cost": 0}, (0, "too_far")),
])
def test_verify(server, puzzle, request_, expected, error):
    reply = server.send(f"/v1/{puzzle}/verify", request_)
    assert reply.json.items() >= (expected | {"legal": not error}).items()
    assert not error or (reply["error"]["step"], reply["error"]["code"]) == error


def with_its_solution(server, puzzle):
    solved = server.send(f"/v1/{puzzle}/solve?include_path", PUZZLES[puzzle])
    field = "solution" if "solution" in solved.json else "path"
    return PUZZLES[puzzle] | {field: solved[field]}


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_solution_plays_in_the_svg(server, puzzle):
    still = ElementTree.fromstring(server.send(f"/v1/{puzzle}/render", PUZZLES[puzzle]).text)
    moving = ElementTree.fromstring(server.send(f"/v1/{puzzle}/render", with_its_solution(server, puzzle)).text)
    animations = list(moving.iter(f"{SVG}animateTransform"))
    assert animations and not list(still.iter(f"{SVG}animateTransform"))
    for each in animations:
        times = [float(time) for time in each.get("keyTimes").split(";")]
        assert times == sorted(times)
        assert (times[0], times[-1], len(times)) == (0, 1, len(each.get("values").split(";")))


def test_the_boxes_of_the_svg_end_on_their_goals(server):
    svg = ElementTree.fromstring(server.send("/v1/sokoban/render", with_its_solution(server, "sokoban")).text)
    ends = [each.find(f"{SVG}animateTransform").get("values").split(";")[-1] for each in svg.iter(f"{SVG}g")
            if each.find(f"{SVG}rect") is not None and each.find(f"{SVG}animateTransform") is not None]
    assert ends == ["35 15", "35 35"]


@pytest.mark.parametrize("puzzle, request_, picture", [
    ("sokoban", {"level": "; One\n#####\n#@$.#\n#####", "solution": "r"},
     "; One\n#####\n#@$.#\n#####\n\n#####\n# @*#\n#####\n"),
    ("grid", {"grid": ["120", "345"], "start": [0, 0], "goal": [1, 1], "path": [[0, 0], [0, 1], [1, 1]]},
     "S1 *2  #\n 3 G4  5\n"),
    ("pacman", {"map": ["PX..", "...B"], "solution": "dR"}, "PX..\no--B\n"),
    ("frogs", FROGS, "*WWBB\nWWBB*\n"),
])
def test_a_picture_in_text(server, puzzle, request_, picture):
    assert server.send(f"/v1/{puzzle}/render?format=text", request_).text == picture
    assert "\x1b[" in server.send(f"/v1/{puzzle}/render?format=ansi", request_).text


def test_a_title_stays_text(server):
    request = {"level": "; <script>&\x1b[2J\u009b\uffff</script>\n#@$.#"}
    svg = ElementTree.fromstring(server.send("/v1/sokoban/render", request).text)
    assert svg.find(f"{SVG}title").text == "<script>& [2J  </script>" and not list(svg.iter(f"{SVG}script"))
    assert server.send("/v1/sokoban/render?format=ansi", request).text.startswith("; <script>& [2J  </script>\n")


def test_pictures_that_will_not_do(server):
    assert "Move 1 of solution" in server.send("/v1/sokoban/render", ONE_BOX | {"solution": "UU"})["detail"]
    assert server.send("/v1/grid/render", {"grid": ["1" * 1025] * 1024})["code"] == "limit_exceeded"


@pytest.mark.parametrize("level, to, converted", [
    (MAP_0, "xsb", ["######", "# $. #", "#@* ##", "# $. #", "######"]),
    (MAP_0, "rle", "6#|#-$.-#|#@*-2#|#-$.-#|6#"),
    ([" ####", "##@$.#", " #####"], "hbdw", [" HHHH", "HHWBDH", " HHHHH"]),
    (["P.", "B.", "F."], "xsb", ["@-", "$-", ".-"]),
    ("#@$ .#", "pbf", ["#PB.F#"]),
])
def test_convert(server, level, to, converted):
    assert server.send("/v1/sokoban/convert", {"level": level, "to": to})["level"] == converted


@pytest.mark.parametrize("level, to", [(MAP_0, "pbf"), ("#+$ #", "hbdw"), ("#@*#", "pbf")])
def test_a_notation_that_cannot_show_the_level(server, level, to):
    assert server.send("/v1/sokoban/convert", {"level": level, "to": to})["code"] == "invalid_request"


def test_generated_levels_have_their_par_and_differ_by_difficulty(server):
    medians = []
    for difficulty in "easy", "medium", "hard":
        order = {"rows": 7, "cols": 8, "boxes": 3, "difficulty": difficulty, "time_limit_ms": 60000}
        made = [server.send("/v1/sokoban/generate", order | {"seed": seed}).json for seed in range(7)]
        assert made[0] == server.send("/v1/sokoban/generate", order | {"seed": 0}).json
        assert len({tuple(each["level"]) for each in made}) == len(made)
        for each in made:
            assert [len(row) for row in each["level"]] == [8] * 7 and "".join(each["level"]).count("$") == 3
            for objective in "moves", "pushes":
                solved = server.send("/v1/sokoban/solve", {"level": each["level"], "objective": objective})
                assert solved["cost"] == each[objective]
        medians.append(statistics.median(each["pushes"] for each in made))
    assert medians[0] < medians[1] < medians[2]


def test_generate_needs_no_body_and_names_its_seed(server):
    made = server.send("/v1/sokoban/generate?boxes=2", "")
    assert server.send("/v1/sokoban/generate", {"boxes": 2, "seed": made["seed"]}).json == made.json


def test_generate_keeps_to_a_range_of_costs_and_names_its_version(server):
    made = server.send("/v1/sokoban/generate", {"boxes": 2, "seed": 1, "count": 5, "min_cost": 20, "max_cost": 22})
    assert made["generator"] == 2 and len(made["levels"]) == 5
    assert all(20 <= each["moves"] <= 22 and each["generator"] == 2 for each in made["levels"])


@pytest.mark.parametrize("order, code", [
    ({"min_cost": 30, "max_cost": 29}, "invalid_request"), ({"max_cost": 0}, "invalid_request"),
    ({"boxes": 1, "min_cost": 500}, "limit_exceeded"),
    ({"rows": 17}, "limit_exceeded"), ({"boxes": 9}, "limit_exceeded"), ({"rows": 2}, "invalid_request"),
    ({"rows": 5, "cols": 5, "boxes": 4}, "limit_exceeded"),
    ({"boxes": 8, "rows": 12, "time_limit_ms": 1}, "limit_exceeded"),
])
def test_orders_that_cannot_be_met(server, order, code):
    assert server.send("/v1/sokoban/generate", order)["code"] == code


def test_the_built_in_maps_are_all_different_solvable_and_rising(server):
    assert [each["number"] for each in server.send("/v1/sokoban/levels")["levels"]] == list(range(151))
    maps = [server.send(f"/v1/sokoban/levels/{number}")["level"] for number in range(151)]
    assert maps[0] == MAP_0 and len(set(map(tuple, maps))) == 151
    batch = {"objective": "pushes", "items": [{"level": each} for each in maps]}
    results = server.send("/v1/sokoban/batch", batch)["results"]
    assert all(each["optimal"] and "warnings" not in each for each in results)
    totals = [sum(each["cost"] for each in results[first:first + 30]) for first in range(1, 151, 30)]
    assert totals == sorted(totals)
    assert [server.send(f"/v1/sokoban/levels/{name}").status for name in ("151", "9" * 30, "-1", "1x")] == [404] * 4


def test_a_folder_of_maps(tmp_path):
    (tmp_path / "map001.txt").write_bytes("\ufeffHHHHH\r\nHWBDH\r\nHHHHH\r\n".encode())
    (tmp_path / "map002.txt").write_text("HHHHH\nHWBXH\nHHHHH\n")
    (tmp_path / "map003.txt").mkdir()
    with started("--levels-dir", tmp_path) as server:
        assert server.send("/v1/sokoban/levels/1")["level"] == ["HHHHH", "HWBDH", "HHHHH"]
        assert "map000.txt" in server.send("/v1/sokoban/levels/0")["detail"]
        assert server.send("/v1/sokoban/levels/2")["errors"][0]["col"] == 3
        faulty = server.send("/v1/sokoban/levels/2?show_faults=true").json
        assert faulty["level"][1] == "HWB?H" and faulty["error"]["errors"][0]["col"] == 3
        listed = server.send("/v1/sokoban/levels")["levels"]
        assert [each.get("error", {}).get("status") for each in listed[:4]] == [404, None, 422, 422]


def test_a_faulty_level_is_drawn_only_on_request(server):
    faulty = {"level": ["HHHHHH", "HWBB?H", "HHDHHH"], "notation": "hbdw"}
    assert server.send("/v1/sokoban/render", faulty)["code"] == "invalid_puzzle"
    shown = faulty | {"show_faults": True}
    text = server.send("/v1/sokoban/render", shown | {"format": "text"})
    assert text.text == "HHHHHH\nHWBB?H\n  ^^^\nHHDHHH\n" and "unknown_character" in text.headers["Puzzled-Warning"]
    assert "\x1b[0;1;37;41mBB?" in server.send("/v1/sokoban/render", shown | {"format": "ansi"}).text
    assert 'd="M20 10h30v10h-30z"' in server.send("/v1/sokoban/render", shown).text.partition('"faults"')[2]
    assert server.send("/v1/sokoban/render", shown | {"solution": "R"})["code"] == "invalid_puzzle"
    assert server.send("/v1/sokoban/render", shown | {"format": "gif"})["code"] == "invalid_request"
    good = {"level": ["#@$.#"]}
    assert server.send("/v1/sokoban/render", good | {"show_faults": True}).text == server.send(
        "/v1/sokoban/render", good).text
