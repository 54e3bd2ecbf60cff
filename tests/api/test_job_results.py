"""A job keeps its work: the items finished so far, its best solution, and its result after a cancel."""
import csv

import pytest

from harness import EASY, wait_until
from stores import ENDLESS, ROOMY, SHORT_LEASE, Sqlite, job_when, pages_of, submit, when_over


def finished_items(server, path):
    return [each for page in pages_of(server, path + "/results?limit=10000", "results") for each in page]


def test_results_come_in_pages_while_the_job_runs_and_after_a_cancel(store):
    """Its chunks have two items each, so item 6 is finished in a chunk that is not."""
    items = [EASY | {"id": f'"}}{{{place}\\'} for place in range(256)]
    items[3], items[7] = {"start": "?"}, ENDLESS
    with store.serve("--workers", 1) as server:
        path = submit(server, "frogs/batch", {"items": items})
        job_when(server, path, lambda job: job["progress"]["items_done"] == 7)
        pages = pages_of(server, path + "/results?limit=3", "results")
        assert [[each["item"] for each in page] for page in pages] == [[0, 1, 2], [3, 4, 5], [6]]
        assert (pages[2][0]["id"], pages[2][0]["cost"], "error" in pages[1][0]) == (items[6]["id"], 2, True)
        server.send(path, method="DELETE")
        wait_until(lambda: server.send(path + "/results")["state"] == "cancelled")
        assert pages_of(server, path + "/results?limit=3", "results") == pages
        assert server.send(path + "/results?cursor=6")["results"] == pages[2]


def test_a_failed_job_keeps_its_finished_items(store):
    vast = {"goal": [0, 119999], "include_path": True}
    batch = {"grid": ["1" * 120000], "start": [0, 0], "items": [{"goal": [0, 5]}, vast]}
    with store.serve("--workers", 1, "--max-jobs-mb", 1) as server:
        path = submit(server, "grid/batch", batch)
        assert when_over(server, path)["state"] == "failed"
        assert [(each["item"], each["cost"]) for each in finished_items(server, path)] == [(0, 5)]


def test_a_job_that_is_no_batch_has_one_item(server):
    path = submit(server, "frogs/solve", EASY)
    result = when_over(server, path)["result"]
    assert finished_items(server, path) == [{"item": 0} | result]
    assert server.send(f"/v1/jobs/{'0' * 32}/results")["code"] == "job_not_found"


@pytest.mark.parametrize("query, word", [("limit=0", "limit"), ("limit=10001", "limit"), ("limit=2.5", "limit"),
                                         ("next=-1", "next"), ("state=done", "no option"),
                                         ("limit=1&limit=2", "twice")])
def test_a_wrong_option_is_named(server, query, word):
    reply = server.send(f"/v1/jobs/{'0' * 32}/results?{query}")
    assert reply.status == 422 and word in reply["detail"]


def test_the_best_solution_outlives_its_server(store):
    """The cancel is answered by a server that never searches, so its solution can only be the stored one."""
    with store.serve("--workers", 1, *SHORT_LEASE) as doomed:
        path = submit(doomed, "sokoban/solve", {"level": ROOMY, "time_limit_ms": 3600000, "include_path": True})
        seen = job_when(doomed, path, lambda job: job["progress"]["cost"])["progress"]["cost"]
        doomed.kill()
    with store.serve_without_running(*SHORT_LEASE) as heir:
        best = job_when(heir, path, lambda job: "best" in job)["best"]
        verdict = heir.send("/v1/sokoban/verify", {"level": ROOMY, "solution": best["solution"]})
        assert verdict["solved"] and verdict["cost"] == best["cost"] <= seen
        heir.send(path, method="DELETE")
        result = when_over(heir, path)["result"]
    assert (result["status"], result["stopped_by"]) == ("solved", "cancelled")
    assert len(result["solution"]) == result["cost"] <= best["cost"]


def test_a_restart_goes_on_from_the_best_solution(tmp_path):
    store = Sqlite(tmp_path)
    with store.serve("--workers", 1) as server:
        path = submit(server, "sokoban/solve", {"level": ROOMY, "time_limit_ms": 3600000})
        before = job_when(server, path, lambda job: job["progress"]["cost"])["progress"]
    with store.serve("--workers", 1) as server:
        def has_gone_on(job):
            assert job["progress"]["cost"] <= before["cost"] and job["progress"]["lower_bound"] >= before["lower_bound"]
            return job["state"] == "running"
        job_when(server, path, has_gone_on)
        server.send(path, method="DELETE")
        assert when_over(server, path)["result"]["cost"] <= before["cost"]


def test_a_cancelled_job_reads_the_same_after_its_map_is_deleted(store):
    with store.serve_without_running() as server:
        made = server.send("/v1/grid/maps", {"grid": ["111"]})
        batch = {"map_id": made["map_id"], "start": [0, 0], "items": [{"goal": [0, 2], "id": "a"}] * 2}
        paths = [submit(server, "grid/batch", batch) for _ in range(2)]
        server.send(paths[0], method="DELETE")
        assert [each["id"] for each in when_over(server, paths[0])["result"]["results"]] == ["a", "a"]
        first_read = server.send(paths[0]).text
        server.send(made.headers["Location"], method="DELETE")
        server.send(paths[1], method="DELETE")
        assert [each["started"] for each in when_over(server, paths[1])["result"]["results"]] == [False, False]
    with store.serve() as server:
        assert server.send(paths[0]).text == first_read
        assert server.metric("puzzled_map_cache_bytes") == 0


def test_every_item_gets_a_short_try_before_any_gets_a_long_one(store):
    with store.serve("--workers", 1) as server:
        path = submit(server, "frogs/batch", {"items": [ENDLESS, ENDLESS, EASY], "batch_time_limit_ms": 3600000})
        job_when(server, path, lambda job: job["progress"]["items_done"] == 1)
        assert [each["item"] for each in finished_items(server, path)] == [2]
        server.send(path, method="DELETE")
        results = when_over(server, path)["result"]["results"]
    assert [(each.get("stopped_by"), each.get("started", True)) for each in results] == \
        [("cancelled", True), ("cancelled", True), (None, True)]


@pytest.mark.parametrize("media_type", ["text/csv", "text/x-sok"])
def test_the_file_of_a_batch_is_what_a_direct_request_gets(server, media_type):
    pack = "; My pack\n\n" + "".join(f"#@${' ' * size}.#\nTitle: =Café {size}\n\n" for size in range(3)) + "#@$$.#\n"
    accept = {"Accept": media_type}
    direct, path = server.send("/v1/sokoban/batch", pack, accept), submit(server, "sokoban/batch", pack, accept)
    assert [each.get("cost") for each in when_over(server, path)["result"]["results"]] == [1, 2, 3, None]
    assert len(finished_items(server, path)) == 4
    file = server.send(path + "/file")
    assert (file.text, file.headers["Content-Type"]) == (direct.text, direct.headers["Content-Type"])
    assert "RRR" in file.text


def test_a_cancelled_batch_has_its_file_and_other_jobs_say_why_they_have_none(tmp_path):
    with Sqlite(tmp_path).serve("--workers", 1) as server:
        plain = submit(server, "frogs/batch", {"items": [EASY]})
        path = submit(server, "frogs/batch", {"items": [EASY, ENDLESS, EASY]}, {"Accept": "text/csv"})
        job_when(server, path, lambda job: job["progress"]["items_done"] == 1)
        assert "is running" in server.send(path + "/file")["detail"]
        assert "Accept: text/csv" in server.send(plain + "/file")["detail"]
        server.send(path, method="DELETE")
        when_over(server, path)
        rows = csv.DictReader(server.send(path + "/file").text.splitlines())
        assert [row["stopped_by"] for row in rows] == ["", "cancelled", "cancelled"]


def test_a_set_of_generated_levels_is_one_item(server):
    path = submit(server, "sokoban/generate", {"count": 2, "rows": 6, "cols": 6, "boxes": 1, "seed": 1})
    assert [{"item": 0} | when_over(server, path)["result"]] == finished_items(server, path)
