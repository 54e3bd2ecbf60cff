"""Labelling and making data sets of Sokoban levels: analyze, generate with a count, and the example."""
import csv
import io
import json
import subprocess
import sys

import pytest

from harness import clean_environment, wait_until, with_time_enough
from spec import ROOT

ROOM = ["#####", "#@  #", "# $ #", "#  .#", "#####"]
TURNED_ROOM = ["HHHHH", "HD  H", "H B H", "H W H", "HHHHH"]
TINY = {"rows": 5, "cols": 5, "boxes": 1, "difficulty": "easy", "seed": 3}


def analyze(server, level, **fields):
    return server.send("/v1/sokoban/analyze", {"level": level} | fields).json


def finished(server, job):
    return wait_until(lambda: server.send(f"/v1/jobs/{job['id']}").json.get("result"))


@pytest.mark.parametrize("objective, cost", [("moves", 5), ("pushes", 2), ("pushes_then_moves", 2)])
def test_the_facts_of_a_level_are_the_same_under_each_objective(server, objective, cost):
    found = analyze(server, ROOM, objective=objective)
    assert (found["cost"], found["level"], found["best_moves"], found["score"]) == (cost, ROOM, ["d", "r"], 4)
    assert found["dead_squares"] == [[1, 1], [1, 2], [1, 3], [2, 1], [3, 1]] and "stopped_by" not in found


def test_the_position_after_the_played_moves_is_analysed(server):
    found = analyze(server, ROOM, played="rd")
    assert (found["level"][2:4], found["cost"], found["best_moves"]) == (["# @ #", "# $.#"], 3, ["l"])
    assert found["canonical_id"] == analyze(server, found["level"])["canonical_id"]
    assert found["canonical_id"] != analyze(server, ROOM)["canonical_id"]
    lost = analyze(server, ROOM, played="rrdL")
    assert (lost["status"], lost["best_moves"], "difficulty" in lost) == ("unsolvable", [], False)
    assert analyze(server, ROOM, played="rDldR")["best_moves"] == []
    assert "Move 0 of played" in analyze(server, ROOM, played="u")["detail"]


def test_a_stored_solution_is_not_taken_for_one_from_the_played_position(server):
    assert analyze(server, "\n".join(ROOM) + "\n\nSolution\nrDldR\n", played="d")["cost"] == 4


def test_a_batch_marks_later_equal_levels(server):
    levels = [["#@$.#"], ROOM, ["#"], TURNED_ROOM, ROOM]
    batch = {"operation": "analyze", "items": [{"level": level} for level in levels]}
    results = server.send("/v1/sokoban/batch", batch)["results"]
    assert [each.get("duplicate_of") for each in results] == [None, None, None, 1, 1]
    rows = list(csv.DictReader(io.StringIO(server.send("/v1/sokoban/batch", batch, {"Accept": "text/csv"}).text)))
    assert [(row["best_moves"], row["duplicate_of"]) for row in rows[1:4]] == [("dr", ""), ("", ""), ("U", "1")]
    assert rows[0]["dead_squares"] == "[0,1]" and rows[3]["canonical_id"] == results[1]["canonical_id"]


def test_generated_levels_are_distinct_and_each_has_its_seed(server):
    order = {"rows": 6, "cols": 6, "boxes": 1, "seed": 1}
    made = server.send("/v1/sokoban/generate", order | {"count": 60}).json
    assert len({each["canonical_id"] for each in made["levels"]}) == 60 and "stopped_by" not in made
    last = made["levels"][-1]
    assert made["levels"][0] == server.send("/v1/sokoban/generate", order).json
    assert last == server.send("/v1/sokoban/generate", order | {"seed": last["seed"]}).json
    found = analyze(server, last["level"])
    assert all(found[name] == last[name] for name in ("canonical_id", "score", "moves"))
    job = server.send("/v1/sokoban/generate?async=true", order | {"count": 60})
    assert job.status == 202 and finished(server, job) == made


@pytest.mark.parametrize("order, time_ms, cause", [
    (TINY, 60000, "exhausted"), ({"rows": 10, "cols": 10, "boxes": 4}, 50, "time")])
def test_a_short_set_says_why(server, order, time_ms, cause):
    made = with_time_enough(
        time_ms, lambda ms: server.send("/v1/sokoban/generate", order | {"count": 10000, "time_limit_ms": ms}).json,
        lambda reply: reply.get("levels"))
    assert made["stopped_by"] == cause and f"Only {len(made['levels'])} of the 10000" in made["warnings"][0]["detail"]


@pytest.mark.parametrize("count, code", [(0, "invalid_request"), (10001, "limit_exceeded")])
def test_the_count_has_limits(server, count, code):
    assert server.send("/v1/sokoban/generate", {"count": count})["code"] == code


def test_the_example_labels_a_data_set(server, tmp_path):
    (tmp_path / "set.sok").write_text("".join(f"; {name}\n" + "\n".join(level) + "\n\n" for name, level in [
        ("first", ROOM), ("second", TURNED_ROOM), ("broken", ["#####", "#@$ #", "#####"])]))
    output = subprocess.run([sys.executable, "-I", "-S", ROOT / "examples/label_levels.py", tmp_path / "set.sok",
                             "--server", f"http://127.0.0.1:{server.port}"], capture_output=True, check=True,
                            env=clean_environment({"no_proxy": "127.0.0.1"}), timeout=60).stdout
    first, second, broken = map(json.loads, output.splitlines())
    assert (first["title"], first["cost"], first["best_moves"]) == ("first", 5, ["d", "r"])
    assert second["duplicate_of"] == 0 and broken["error"]["code"] == "invalid_puzzle"
