"""Sokoban packs in and out: stored solutions, Accept: text/x-sok, and items that index one pack."""
import json

import pytest

ROOM = "#####\n#@  #\n# $ #\n#  .#\n#####\n"
CORRIDOR = "######\n#@$ .#\n######\n"
LONG = f"{'#' * 80}\n#@${' ' * 75}.#\n{'#' * 80}\n"
SLC = """<?xml version="1.0"?><SokobanLevels><Title>Set</Title><Description>Free to copy</Description>
<LevelCollection Copyright="Everybody"><Level Id="A &amp; B" Copyright="Nobody"><L>#####</L><L>#@$.#</L><L>#####</L>
</Level></LevelCollection></SokobanLevels>"""
PACKS = {
    "titles below": f"Title: Set\nAuthor: All\n\n{ROOM}Title: A\nAuthor: Nobody\n\n{CORRIDOR}Title: B\nComment: easy",
    "titles above": f"Notes on the set\n\nFirst\n\n{ROOM}\nSecond\n\n{CORRIDOR}",
    "comments, tightly packed": f"; 1\n{ROOM}; 2\n{CORRIDOR}; 3\n{LONG}",
    "no titles": f"{ROOM}\n{CORRIDOR}",
    "CRLF": f"; 1\n\n{ROOM}\n; 2\n\n{CORRIDOR}".replace("\n", "\r\n"),
    "run lengths": "One\n\n5#|#@$.#|5#\n\nTwo\n\n6#|#@$-.#|6#\n",
    "quoted": "".join(f">{line}\n" for line in f"One\n\n{ROOM}\nTwo\n\n{CORRIDOR}".splitlines()),
}


def results(server, pack, query=""):
    return server.send(f"/v1/sokoban/batch?{query}", pack)["results"]


def written(server, body, query=""):
    reply = server.send(f"/v1/sokoban/batch?{query}", body, {"Accept": "text/x-sok"})
    assert reply.headers["Content-Type"] == "text/x-sok; charset=utf-8"
    return reply.text


def assert_is_solved_copy(server, pack, output):
    before, after = results(server, pack), results(server, output)
    for earlier, each in zip(before, after, strict=True):
        assert (each.get("title"), each["cost"]) == (earlier.get("title"), earlier["cost"])
        assert each["stored"] == {"solved": True, "moves": each["moves"], "pushes": each["pushes"]}
        assert "warnings" not in each
    assert written(server, output) == output


@pytest.mark.parametrize("pack", PACKS.values(), ids=PACKS)
def test_a_pack_comes_back_whole_and_reads_back_solved(server, pack):
    output = written(server, pack)
    lines = iter(output.splitlines())
    assert all(line in lines for line in pack.splitlines() if line.strip(">"))
    assert "\r" not in pack or output.count("\n") == output.count("\r\n")
    assert_is_solved_copy(server, pack, output)
    assert written(server, pack, "operation=validate") == pack


def test_the_form_of_a_solution(server):
    assert written(server, f"{LONG}Title: L\n", "objective=pushes") == (
        f"{LONG}Title: L\n\nSolution/Pushes 76/76\n{'R' * 70}\nRRRRRR\n\n")


SOLUTION = "\nSolution/Moves 2/2\nRR\n\n"


@pytest.mark.parametrize("levels, query", [
    (["; map\nHHHHHH\nHWB DH\nHHHHHH\n; easy\n", "; 2\nhhhhhh\nhwb dh\nhhhhhh\n"], ""),
    (["2\n3 6\n######\n#PB.F#\n######\n", "1 4\nSB.T\n"], ""),
    (["6H|HWB DH|6H\n", "; 2\n6#|#@$-.#|6#\n"], ""),
    (["# # # # # #\n# P B . F #\n# # # # # #\n"] * 2, "notation=pbf"),
    (["0,0,0,0,0,0\n0,4,3,1,2,0\n0,0,0,0,0,0\n"] * 2, "legend=0:wall,1:floor,2:goal,3:box,4:player"),
    (["UUUUUU\nURL.DU\nUUUUUU\n"] * 2, "legend=U:wall,R:player,L:box,.:floor,D:goal"),
    (["@$ .\n"] * 2, "legend=@:player,$:box,.:goal&legend_default=wall")], ids=lambda value: repr(value)[:30])
def test_a_pack_keeps_its_notation(server, levels, query):
    pack = "".join(f"{level}\n" for level in levels)
    output = written(server, pack, query)
    assert output == "".join(level + SOLUTION for level in levels)
    assert [each["stored"]["moves"] for each in results(server, output, query)] == [2, 2]
    assert written(server, output, query) == output


def test_a_solution_in_the_letters_of_a_notation_is_no_level(server):
    output = written(server, "W \n  \nB \nD \n")
    assert output.endswith("\ndD\n\n") and len(results(server, output)) == 1


def test_a_size_line_stays_with_its_level(server):
    assert written(server, "1 4\nSB.T\n1 5\nSB.T.\n") == f"1 4\nSB.T\n{SOLUTION}1 5\nSB.T.\n{SOLUTION}"


def test_an_slc_file_loses_nothing_and_says_that_it_is_converted(server):
    extras = "<!-- By hand --><Hint>Push\n#@$.#</Hint><L>   </L><L>  #</L></Level>"
    pack = SLC.replace("</Level>", extras).replace("<Level ", '<Level Rating="7" ')
    reply = server.send("/v1/sokoban/batch", pack, {"Accept": "text/x-sok"})
    kept = ["Title: Set", "Free to copy", "Everybody", "Title: A & B", "Author: Nobody", "Rating: 7", "By hand",
            "Hint: Push\n; #@$.#\n", "#####\n-  \n  #\n", "now .sok"]
    assert [text for text in kept if text not in reply.text] == []
    assert "now .sok" in reply.headers["Puzzled-Warning"]
    assert_is_solved_copy(server, pack, reply.text)


def test_levels_with_an_error_or_no_solution_are_kept(server):
    pack = "; broken\n#####\n#@$ #\n#####\n\n; lost\n#####\n#@.$#\n#####\n"
    reply = server.send("/v1/sokoban/batch", pack, {"Accept": "text/x-sok"})
    assert reply.text == pack and "item 0: invalid_puzzle" in reply.headers["Puzzled-Warning"]


def test_a_file_with_no_level_is_kept(server):
    assert written(server, "Only notes, so far\r\n", "operation=validate") == "Only notes, so far\r\n"


def test_items_are_written_with_their_ids(server):
    items = [{"id": "one\n#@$.#", "level": CORRIDOR.splitlines()}, {"level": 5}]
    assert written(server, {"items": items}) == (
        f"{CORRIDOR}Title: one #@$.#\n\nSolution/Moves 2/2\nRR\n\n; Item 1 has no level that can be read.\n\n")


@pytest.mark.parametrize("level", [CORRIDOR, CORRIDOR.splitlines()], ids=["text", "rows"])
@pytest.mark.parametrize("number", ["7", "1.50", "12345678901234567890"])
def test_a_numeric_id_becomes_the_title(server, level, number):
    output = written(server, f'{{"items": [{{"id": {number}, "level": {json.dumps(level)}}}]}}')
    assert output == f"{CORRIDOR}Title: {number}\n\nSolution/Moves 2/2\nRR\n\n"


def test_verify_adds_solutions_without_solving(server):
    items = [{"index": 1, "solution": "rlrdldr"}, {"index": 2}]
    output = written(server, {"level": PACKS["titles below"], "operation": "verify", "items": items})
    assert output == PACKS["titles below"].replace("Nobody\n", "Nobody\n\nSolution 7/2\nrlrDldR\n")


@pytest.mark.parametrize("objective", ["moves", "pushes", "any"])
def test_the_best_stored_solution_is_reported(server, objective):
    level = "#######\n#@$  .#\n#######\n\nSolution\nRlrRR\n\nSolution\nU\n\nSolution\n3r\n\nSolution\nRR\n"
    reply = server.send(f"/v1/sokoban/solve?objective={objective}", level).json
    assert (reply["stored"]["moves"], reply["stored"]["pushes"], reply["cost"]) == (3, 3, 3)
    assert "stopped_by" not in reply
    assert [each["detail"][:10] for each in reply["warnings"]] == ["Solution 2", "Solution 4"]


def test_a_stored_solution_that_fails_is_reported_and_not_used(server):
    (result,) = results(server, f"{CORRIDOR}\nSolution\nRU\n")
    assert (result["cost"], result["stored"]) == (2, {"solved": False, "moves": 1, "pushes": 1})
    assert "move 1, counted from 0, is not legal" in result["warnings"][0]["detail"]


@pytest.mark.parametrize("notes, stored", [
    ("RR\n", 2), ("Solution\nRR*\n", 2), ("Savegame\nR*lrR\n", None), ("Savegame\nRlrR\n*\n", None),
    ("Snapshot\n[]llR\n", None), ("Solution\n[ll]RR\n", None), ("Rlr*R\n", None),
    ("Savegame\n[r]*\n\nSolution\nRlrR\n", 4)])
def test_saved_games_are_told_from_solutions(server, notes, stored):
    first, second = results(server, f"; A\n{CORRIDOR}\n{notes}\n; B\n{ROOM}")
    assert (first.get("stored", {}).get("moves"), first["cost"], second["cost"]) == (stored, 2, 5)
    assert "warnings" not in first


@pytest.mark.parametrize("line, stored, title", [("RR", 2, None), ("Rlr\nR", 4, None), ("LURD", None, "LURD")])
def test_moves_between_levels_are_a_solution_if_they_solve_the_first(server, line, stored, title):
    first, second = results(server, f"{CORRIDOR}\n{line}\n\n{ROOM}")
    assert (first.get("stored", {}).get("moves"), second.get("title")) == (stored, title)


def test_the_search_starts_from_the_stored_solution(server):
    level = f"{ROOM}\nSolution\nrlrDldR\n"
    assert server.send("/v1/sokoban/solve?objective=any&include_path", level)["solution"] == "rlrDldR"
    assert server.send("/v1/sokoban/verify", level)["cost"] == 7
    assert server.send("/v1/sokoban/optimize", level)["cost"] == 5
    assert written(server, level).endswith("rlrDldR\n\nSolution/Moves 5/2\n" + results(
        server, level, "include_path")[0]["solution"] + "\n\n")


def test_optimize_returns_a_solution_however_short_the_time(server):
    game = {"level": ROOM, "solution": "rl" * 200000 + "rDldR"}
    alone = server.send("/v1/sokoban/optimize", game | {"time_limit_ms": 1}).json
    in_batch = results(server, {"operation": "optimize", "time_limit_ms": 1, "items": [game] * 2})
    assert all(each["status"] == "solved" and each["solution"] for each in [alone, *in_batch])


def test_items_index_one_pack(server):
    pack = f"; A\n{ROOM}\n; B\n{CORRIDOR}\nSolution\nRR\n"
    items = [{"index": 2}, {}, {"index": 3}, {"index": "x"}, {"level": LONG}, {"level": ["#@$.#"]}]
    found = results(server, {"level": pack, "index": 1, "items": items})
    assert [each.get("cost") or each["error"]["errors"][0]["pointer"] for each in found] == [
        2, 5, "/items/2/index", "/items/3/index", 76, 1]
    assert [(each.get("title"), "stored" in each) for each in found[:2] + found[4:]] == [
        ("B", True), ("A", False), (None, False), (None, False)]
