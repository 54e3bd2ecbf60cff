"""PuzzleScript through the API and the command line, on the games in examples/puzzlescript."""
import json
import re
import subprocess
from xml.etree import ElementTree

import pytest

from harness import BUILD, started
from spec import ROOT
from stores import submit, when_over
from test_uploads import FORM, form

FOLDER = ROOT / "examples/puzzlescript"
GAMES = {path.stem: path.read_text() for path in FOLDER.glob("*.txt")}
ICE, KEYS = GAMES["ice"], GAMES["keys"]
COSTS = {"ice": [3, 14], "keys": [8, 27, 6], "beans": [13, 18]}
# Once the key is held, the door turns into a crate and back for ever.
BLINK = """late [ Keeper ] [ Door ] -> [ Keeper ] [ Hero ] again
late [ Keeper ] [ Crate ] -> [ Keeper ] [ Door ] again
late [ Keeper ] [ Hero ] -> [ Keeper ] [ Crate ]"""
SVG = "{http://www.w3.org/2000/svg}"


def ask(server, route, game=ICE, headers=None, **fields):
    return server.send(f"/v1/puzzlescript/{route}", {"game": game} | fields, headers)


def line_of(game, text):
    return game[:game.index(text)].count("\n") + 1


def with_rule(game, rule):
    return game.replace("RULES\n======\n", f"RULES\n======\n{rule}\n")


def names_in(board):
    return [[board["kinds"][kind] for kind in row] for row in board["cells"]]


def fewest_moves(server, game, index):
    """Breadth-first search through verify, which uses the plain engine alone."""
    layer, seen = [""], set()
    while layer:
        items = [{"solution": moves + key} for moves in layer for key in ("lurd" if "noaction" in game else "lurdx")]
        results = ask(server, "batch", game, index=index, operation="verify", include_board=True, items=items)
        layer = []
        for item, result in zip(items, results["results"]):
            if result["solved"]:
                return result["cost"]
            if result["legal"] and (board := json.dumps(result["board"])) not in seen:
                seen.add(board)
                layer.append(item["solution"])
    return -1


@pytest.mark.parametrize("name", GAMES)
def test_every_level_of_the_examples_is_solved(server, name):
    results = server.send("/v1/puzzlescript/batch?include_path", GAMES[name])["results"]
    assert [each["cost"] for each in results] == COSTS[name] and all(each["optimal"] for each in results)
    assert fewest_moves(server, GAMES[name], 1) == COSTS[name][0]
    for index, each in enumerate(results, 1):
        assert ask(server, "verify", GAMES[name], index=index, solution=each["solution"])["solved"]
    assert server.send("/v1/puzzlescript/validate", GAMES[name])["warnings"] == []


@pytest.mark.parametrize("level", [["#P~~F#"], "#P~~F#", ["#p~~f#\r\n"], "#P~~F#\n"])
def test_a_level_of_ones_own(server, level):
    reply = ask(server, "solve", level=level, include_path=True)
    assert (reply["cost"], reply["solution"], "path" in reply.json) == (1, "r", False)


@pytest.mark.parametrize("fields, pointer, word", [
    ({}, "/game", "index"), ({"index": 3}, "/index", "3"), ({"level": 2}, "/level", "index"),
    ({"level": "2"}, "/level", "index"), ({"level": ["PF"], "index": 1}, "/level", "not both"),
    ({"level": ["P?F"]}, "/level", "'?'"), ({"level": [1]}, "/level", "string"), ({"game": ["a"]}, "/game", "string"),
    ({"game": None}, "/game", "missing"), ({"index": 1, "objective": "pushes"}, "/objective", "any")])
def test_a_wrong_request_names_its_field(server, fields, pointer, word):
    reply = server.send("/v1/puzzlescript/solve", {"game": ICE} | fields)
    assert reply.status == 422 and reply["errors"][0]["pointer"] == pointer and word in reply["detail"]


def test_items_share_the_game_or_bring_their_own(server):
    items = [{}, {"index": 2}, {"level": ["PF"]}, {"game": KEYS}, {"level": ["P#F"]}, {"game": "title nothing"}]
    results = ask(server, "batch", index=1, items=items)["results"]
    assert [each.get("cost") for each in results] == [*COSTS["ice"], 1, COSTS["keys"][0], -1, None]
    assert results[-1]["error"]["errors"][0]["pointer"] == "/items/5/game"


def test_a_data_set_may_bring_games_and_a_game_is_no_data_set(server):
    lines = "".join(json.dumps({"game": game, "index": 1}) + "\n" for game in (ICE, KEYS))
    for body, costs in (lines, [3, 8]), (ICE.replace("Thin ice", "A game, level, index"), COSTS["ice"]):
        assert [each["cost"] for each in server.send("/v1/puzzlescript/batch", body)["results"]] == costs


def test_validate_gives_every_errors_line(server):
    game = KEYS.replace("| Crate ]", "| Crates ]").replace("on Stairs", "on Steps")
    errors = server.send("/v1/puzzlescript/validate", game)["errors"]
    assert [each["line"] for each in errors] == [line_of(game, "Crates"), line_of(game, "Steps")]
    assert "crates" in errors[0]["detail"].lower()
    assert server.send("/v1/puzzlescript/batch", game)["errors"] == errors


def test_validate_gives_all_that_is_needed_to_draw(server):
    report = ask(server, "validate", include_board=True)
    first, second = report["boards"]
    assert (first["line"], first["line_count"], first["board"][1]) == (line_of(ICE, "#######\n#P"), 6, "#P~~~~#")
    assert second["title"] == "Rocks are your brakes."
    assert names_in(first["position"])[1][:3] == [["background", name] for name in ("rock", "player", "ice")]
    game = report["game"]
    assert (game["title"], game["has_action"]) == ("Thin ice", False)
    assert [each["name"] for each in game["objects"]] == ["background", "ice", "flag", "rock", "player"]
    assert game["objects"][3]["sprite"][0] == ["#5d6675ff", *["#7d8797ff"] * 3, "#5d6675ff"]
    assert game["objects"][4]["sprite"][0][0] is None


def test_a_playback_passes_through_the_boards_of_its_moves(server):
    moves = "llxurrrrd"
    playback = ask(server, "verify", KEYS, index=1, solution=moves, include_playback=True)["playback"]
    assert len(playback["changes"]) == len(moves) and playback["changes"][3] == []
    for count, changes in enumerate([[], *playback["changes"]]):
        for row, col, kind in changes:
            playback["cells"][row][col] = kind
        board = ask(server, "verify", KEYS, index=1, solution=moves[:count], include_board=True)["board"]
        assert names_in(board) == names_in(playback)


@pytest.mark.parametrize("game, moves, step, code", [
    (KEYS, "llxrrrrdu", 8, "already_won"), (with_rule(KEYS, BLINK), "llx", 2, "endless_turn")], ids=["won", "endless"])
def test_an_illegal_move_is_explained(server, game, moves, step, code):
    reply = ask(server, "verify", game, index=1, solution=moves, include_playback=True)
    assert (reply["error"]["step"], reply["error"]["code"], len(reply["playback"]["changes"])) == (step, code, step)
    assert reply["error"]["detail"] != "It breaks the rules."


@pytest.mark.parametrize("game, word", [(with_rule(KEYS, "[ stationary Crate ] -> [ randomdir Crate ]"), "randomdir"),
                                        ("realtime_interval 1\n" + KEYS, "realtime_interval")], ids=["chance", "time"])
def test_chance_and_real_time_validate_but_are_not_solved(server, game, word):
    report = ask(server, "validate", game)
    assert report["valid"] and [each["line"] for each in report["warnings"]] == [line_of(game, word)]
    assert ask(server, "render", game, index=1).status == 200
    for operation in "solve", "hint", "analyze", "generate", "verify?solution=l", "grade?solution=l":
        error = ask(server, operation, game, index=1)["errors"][0]
        assert (error["code"], error["line"]) == ("depends_on_chance", line_of(game, word)) and word in error["detail"]


def test_hints_and_grades_know_the_action_key(server):
    assert ask(server, "hint", KEYS, index=1, played="left left")["next"] == "x"
    graded = ask(server, "grade", KEYS, index=1, solution="x l l action r r r r d")
    assert (graded["optimal_cost"], graded["excess"], graded["steps"][0]["regret"]) == (8, 1, 1)


def test_unused_rules_show_an_unintended_solution(server):
    push, pick_up, unlock = (line_of(KEYS, text) for text in ("[ > Player", "[ action", "[ > Keeper"))
    assert ask(server, "analyze", KEYS, index=1)["unused_rules"] == [push]
    assert ask(server, "analyze", KEYS, index=1, played="llx")["unused_rules"] == [push]
    assert ask(server, "analyze", KEYS, index=3)["unused_rules"] == [pick_up, unlock]
    assert "unused_rules" not in ask(server, "analyze", KEYS, level=["P#S"]).json


def test_a_canonical_id_follows_the_rules_and_the_position_but_not_the_looks(server):
    def id_of(game, **fields):
        return ask(server, "analyze", game, **fields)["canonical_id"]
    first = id_of(KEYS, level=[".P.S"])
    assert first == id_of(KEYS.replace("lightblue", "red").replace("Hero", "Thief"), level=["P..S"], played="r")
    assert len({first, id_of(KEYS, level=["P..S"]), id_of(with_rule(KEYS, "[ Key ] -> [ ]"), level=[".P.S"])}) == 3


@pytest.mark.parametrize("movable, symbols", [(None, "PC"), (["Hero", "key"], "PK"), ("hero, key", "PK")])
def test_generate_shuffles_the_movable_things_within_the_walls(server, movable, symbols):
    template = ["########.", "#K..#..#.", "#.P.C.S#.", "#...#..#.", "########."]
    fields = {"level": template, "movable": movable, "seed": 1, "count": 5, "min_cost": 5, "max_cost": 7}
    levels = ask(server, "generate", KEYS, **fields)["levels"]
    assert len({each["canonical_id"] for each in levels}) == 5
    assert levels == ask(server, "generate", KEYS, **fields)["levels"]
    for each in levels:
        before, after = "".join(template), "".join(each["level"])
        assert before != after and sorted(before) == sorted(after) and {row[-1] for row in each["level"]} == {"."}
        assert re.sub(f"[{symbols}]", ".", before) == re.sub(f"[{symbols}]", ".", after)
        analysis = ask(server, "analyze", KEYS, level=each["level"])
        assert 5 <= each["cost"] == analysis["cost"] <= 7 and analysis["canonical_id"] == each["canonical_id"]


def test_the_player_can_be_shuffled_under_its_legends_name(server):
    by_name, by_object = (ask(server, "generate", KEYS, index=2, seed=3, movable=name) for name in ("Player", "hero"))
    assert by_name["level"] == by_object["level"]


def test_the_action_key_under_noaction_is_an_illegal_move(server):
    error = ask(server, "verify", index=1, solution="r action")["error"]
    assert (error["step"], error["code"]) == (1, "no_action") and "noaction" in error["detail"]
    assert ask(server, "grade", index=1, solution="xr", on_illegal="skip")["skipped"] == [0]


def test_every_operation_warns_of_an_ignored_rule(server):
    game = ICE.replace("RULES\n", "RULES\n[ Rock ] -> [ Ice\n")
    replies = [ask(server, "validate", game) for _ in range(2)] + ask(server, "batch", game)["results"]
    for reply in replies + [ask(server, route, game, index=1) for route in ("solve", "hint", "analyze")]:
        [warning] = reply["warnings"]
        assert (warning["code"], warning["line"]) == ("ignored_rule", line_of(game, "[ Rock ] -> [ Ice"))


def test_a_game_is_a_second_file_beside_a_table_of_its_levels(server, tmp_path):
    table = b"id,index\na,2\nb,1\n"
    for parts, costs in [([("file", table, "set.csv")], [14, 3]), ([], [3, 14])]:
        reply = server.send("/v1/puzzlescript/batch", form(*parts, ("game", ICE.encode(), "ice.txt")), FORM)
        assert [each["cost"] for each in reply["results"]] == costs
    (tmp_path / "set.csv").write_bytes(table)
    command = [BUILD / "puzzle", "solve", "puzzlescript", tmp_path / "set.csv", "--game", FOLDER / "ice.txt"]
    assert subprocess.run(command, capture_output=True, check=True).stdout == b"14\n3\n"


def test_generate_says_what_it_cannot_do(server):
    assert re.search('"crates".* crate,', ask(server, "generate", KEYS, index=1, movable="crates")["detail"])
    assert ask(server, "generate", level=["PF"]).status == 422


def test_a_picture_has_the_sprites_and_plays_the_solution(server):
    picture = ElementTree.fromstring(ask(server, "render", level=["P~F#"], solution="ur").text)
    assert "#5d6675" in {each.get("fill") for each in picture.iter(SVG + "path")}
    ids = {"#" + each.get("id") for each in picture.find(SVG + "defs")}
    assert {each.get("href") for each in picture.iter(SVG + "use")} == ids
    [move] = [each for each in picture.iter(SVG + "g") if each.find(SVG + "animate") is not None]
    assert [each.get("x") for each in move.iter(SVG + "use")] == ["0", "20"]
    assert ask(server, "render", level=["P~F#"], solution="r", format="text").text == "P~F#\n\n.~P#\n"
    lines = ask(server, "render", level=["P~F#"], format="ansi").text.splitlines()
    assert [re.sub(r"\033\[[\d;]*m", "", line) for line in lines] == ["▀" * 20] * 3 and "2;93;102;117m" in lines[0]


@pytest.mark.parametrize("form", ["svg", "ansi", "text"])
def test_a_games_text_stays_out_of_its_picture(server, form):
    hostile = '"><script>alert</script>\033]0;x\007'
    game = ICE.replace("title Thin ice", f"title {hostile}\nauthor {hostile}\nbackground_color {hostile}")
    game = game.replace("Rocks are", hostile).replace("~", "\033")
    reply = ask(server, "render", game, index=2, format=form)
    assert reply.status == 200 and "script>alert" not in reply.text
    assert not re.search("[\0-\t\v-\037]", re.sub(r"\033\[[\d;]*m", "", reply.text))


def test_compiled_games_are_kept_for_each_key_and_within_their_share(tmp_path):
    (keys := tmp_path / "keys").write_text("key-0 name=ann\nkey-1 name=bob\n")
    ann, bob = ({"Authorization": f"Bearer key-{number}"} for number in range(2))

    def memory_after(key, games):
        for game in games:
            assert ask(server, "solve", game, key, index=1)["cost"] == COSTS["ice"][0]
        return server.metric("puzzled_memory_used_bytes", key)

    with started("--api-key-file", keys, "--result-cache-mb", 1, "--store", "off") as server:
        one = memory_after(ann, [ICE])
        assert 0 < one == memory_after(ann, [ICE]) < memory_after(bob, [ICE])
        assert memory_after(ann, [f"({number})\n{ICE}" for number in range(300)]) < 200 * one


def test_a_job_solves_every_level(store):
    with store.serve() as server:
        job = when_over(server, submit(server, "puzzlescript/batch", {"game": KEYS, "threads": 2}))
        assert [each["cost"] for each in job["result"]["results"]] == COSTS["keys"]


def test_the_command_line(tmp_path):
    def run(*words):
        return subprocess.run([BUILD / "puzzle", *words], capture_output=True, text=True, check=True).stdout
    file = FOLDER / "keys.txt"
    assert run("solve", "puzzlescript", file).split() == [str(cost) for cost in COSTS["keys"]]
    assert run("verify", "puzzlescript", file, "--index", "1", "--solution", "llxrrrrd") == "solved 8\n"
    assert run("validate", "puzzlescript", file) == "3 of 3 valid\n"
    made = run("generate", "puzzlescript", file, "--index", "2", "--seed", "1")
    assert made.count("#########") == 2
    (pasted := tmp_path / "game.txt").write_text(f"{KEYS}\n{made}")
    assert made.startswith(f"(seed 1, cost {run('solve', 'puzzlescript', pasted).split()[-1]})\n")
