import json

import pytest

from harness import EASY, HARD, started, wait_until, with_time_enough

NDJSON = {"Accept": "application/x-ndjson"}
COLLECTION = '; One\n#####\n#@$.#\n#####\n\n#####\n#@$ #\n#####\nTitle: <"Two">\x1b\n\n######\n#@$ .#\n######\n'


def test_one_bad_item_spoils_no_other(server):
    items = [{"goal": [0, 2], "id": "a"}, {"goal": [5, 5], "id": 7}, {"gaol": 1}, 3, {"goal": [0, 1]}]
    results = server.send("/v1/grid/batch", {"grid": ["191"], "start": [0, 0], "items": items})["results"]
    assert [each.get("cost") for each in results] == [10, None, None, None, 9]
    assert [each.get("id") for each in results] == ["a", 7, None, None, None]
    assert [each["error"]["errors"][0]["pointer"] for each in results[1:4]] == [
        "/items/1/goal", "/items/2/gaol", "/items/3"]


@pytest.mark.parametrize("grid_first", [True, False])
def test_items_beat_the_defaults(server, grid_first):
    items = [{"grid": [[1, cost]]} if cost % 3 else {"grid": None} for cost in range(1, 20)] + [{"grid": ["14"]}]
    fields = [("grid", [[1, 50]]), ("items", items), ("start", [0, 0])]
    reply = server.send("/v1/grid/batch?goal=0,1", dict(fields if grid_first else reversed(fields)))
    assert [each["cost"] for each in reply["results"]] == [cost if cost % 3 else 50 for cost in range(1, 20)] + [4]


@pytest.mark.parametrize("body", [COLLECTION, {"level": COLLECTION}])
def test_a_collection_keeps_its_titles(server, body):
    results = server.send("/v1/sokoban/batch", body)["results"]
    assert [(each.get("title"), each.get("cost")) for each in results] == [("One", 1), ('<"Two">\x1b', None), (None, 2)]


@pytest.mark.parametrize("puzzle, text, lines", [
    ("sokoban", COLLECTION, "1 error 2"),
    ("pacman", "2 2\nXP\nB.\n2 2\nPX\nXB\n", "1.2 -1"),
    ("frogs", "*WWBB\nWWBB*\n\nW*B W*B\n", "2 0"),
])
def test_plain_text_has_a_line_a_puzzle(server, puzzle, text, lines):
    assert server.send(f"/v1/{puzzle}/batch", text, {"Accept": "text/plain"}).text.splitlines() == lines.split()


def test_no_items_give_no_results(server):
    assert server.send("/v1/frogs/batch", {"items": []})["results"] == []


@pytest.mark.parametrize("path, body", [
    ("frogs/batch", {"items": {}}),
    ("frogs/batch", {"items": [EASY], "time_limit_ms": "soon"}),
    ("sokoban/batch?objective=fewest", COLLECTION),
    ("sokoban/batch", "no board here"),
    ("grid/batch", {"grid": [[-1]], "items": [{}]}),
])
def test_a_fault_outside_the_items_refuses_the_whole(server, path, body):
    assert server.send(f"/v1/{path}", body, NDJSON).status == 422


def test_each_item_has_its_own_time_and_all_have_one_together(server):
    def ask(ms):
        items = [HARD, EASY] + [HARD] * (10 * ms) + [EASY]  # more than can have a slice each
        body = {"time_limit_ms": ms, "batch_time_limit_ms": ms * 3 // 2, "items": items}
        return server.send("/v1/frogs/batch", body)["results"]

    results = with_time_enough(200, ask, lambda results: results[1]["status"] == "solved")
    assert results[0]["stopped_by"] == "time" and results[1]["cost"] == 2 and "started" not in results[1]
    last = results[-1]
    assert (last["status"], last["stopped_by"], last["started"]) == ("unknown", "time", False)


@pytest.mark.parametrize("count", [3, 30000])
def test_a_stream_has_every_item_once(server, count):
    body = {"grid": ["1" * 50], "start": [0, 0], "items": [{"goal": [0, i % 50]} for i in range(count)]}
    lines = [json.loads(line) for line in server.send("/v1/grid/batch", body, NDJSON).text.splitlines()]
    assert sorted((each["item"], each["cost"]) for each in lines) == [(i, i % 50) for i in range(count)]
    assert [each["cost"] for each in server.send("/v1/grid/batch", body)["results"]] == [i % 50 for i in range(count)]


def test_a_stream_is_spread_over_the_workers_and_ends_when_the_client_leaves():
    with started("--workers", 2) as server:
        with server.connection() as link:
            link.request("POST", "/v1/frogs/batch", json.dumps({"time_limit_ms": 55000, "items": [HARD, EASY]}), NDJSON)
            response = link.getresponse()
            assert json.loads(response.readline())["item"] == 1
            response.close()
        assert json.loads(server.log_line("/v1/frogs/batch"))["ms"] < 50000


def test_a_batch_takes_turns_with_other_long_work():
    with started("--workers", 1) as server, \
            server.begin("/v1/frogs/batch", {"time_limit_ms": 50, "items": [HARD] * 2000}):
        wait_until(lambda: server.cpu_seconds() > 0.2)
        long_enough = {"start": "W" * 9 + "*" + "B" * 9, "goal": "B" * 9 + "*" + "W" * 9, "time_limit_ms": 30000}
        assert server.send("/v1/frogs/solve", long_enough)["optimal"]


def test_a_stream_has_interim_results_only_on_request(server):
    def lines(**fields):
        body = {"items": [HARD] * 12, "batch_time_limit_ms": 600, **fields}
        return [json.loads(line) for line in server.send("/v1/frogs/batch", body, NDJSON).text.splitlines()]

    assert sorted(line["item"] for line in lines()) == list(range(12))
    streamed = lines(include_interim=True)
    assert len(streamed) > 12
    for item in range(12):
        own = [line for line in streamed if line["item"] == item]
        assert [line.get("interim") for line in own] == [True] * (len(own) - 1) + [None]
        costs = [line["cost"] or float("inf") for line in own]
        assert costs == sorted(costs, reverse=True)


def test_a_first_solution_is_streamed_before_its_long_search_ends(server):
    body = {"items": [HARD], "time_limit_ms": 50000, "include_interim": True, "include_path": True}
    with server.connection() as link:
        link.request("POST", "/v1/frogs/batch", json.dumps(body), NDJSON)
        first = json.loads(link.getresponse().readline())
    assert first["interim"] and first["path"][-1] == HARD["goal"] and len(first["path"]) == first["cost"] + 1


def test_a_search_is_cut_short_only_for_its_first_solution(server):
    def interim_marks(time_ms):
        body = {"items": [HARD], "time_limit_ms": time_ms, "include_interim": True}
        lines = server.send("/v1/frogs/batch", body, NDJSON).text.splitlines()
        return [json.loads(line).get("interim") for line in lines]

    assert with_time_enough(500, interim_marks, any) == [True, None]


def test_a_board_as_read_has_its_lines_and_its_best_stored_solution(server):
    pack = "; One\n######\n#@$ .#\n######\n\nSolution\nRlrR\n\nSolution\nRR\n\n#####|#@$.#|#####\n"
    boards = server.send("/v1/sokoban/validate?include_board=true", pack)["boards"]
    found = [(each["line"], each["line_count"], each.get("solution")) for each in boards]
    assert found == [(2, 3, "RR"), (12, 1, None)]
