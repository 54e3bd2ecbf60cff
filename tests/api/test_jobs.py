"""What clients do with jobs. Each test runs on both stores."""
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import EASY, HARD, HUNGRY, wait_until
from stores import ENDLESS, ROOMY, events_of, job_when, submit, when_over, when_searching

REQUESTS = [
    ("frogs/solve", EASY | {"include_path": True}),
    ("frogs/solve", {"start": "*WB", "goal": "*WW"}),
    ("pacman/solve?include_path", "XP\r\n.S\r\nB.\r\n".encode("utf-16")),
    ("grid/solve?start=0,0&goal=0,2", "1,0.25,1\n"),
    ("sokoban/optimize", {"level": ["######", "#@$ .#", "#    #", "######"], "solution": "duRR"}),
    ("sokoban/batch?objective=pushes", "; <One>\n#@$.#\n\n; Two\n#@$$.#\n"),
    ("frogs/batch", {"items": []}),
    ("grid/batch", {"grid": ["123456789" * 40], "start": [0, 0],
                    "items": [{"goal": [0, col], "id": col} for col in range(361)]}),
]


def without_stats(reply):
    if "results" in reply:
        return [without_stats(each) for each in reply["results"]]
    return reply | {"stats": None}


def test_a_job_has_the_reply_that_its_request_would_have_had(store):
    with store.serve("--workers", 2) as server:
        for route, body in REQUESTS:
            job, direct = when_over(server, submit(server, route, body)), server.send(f"/v1/{route}", body).json
            assert job["state"] == "done" and without_stats(job["result"]) == without_stats(direct)
            count = len(direct.get("results", [direct]))
            assert (job["progress"]["items_done"], job["progress"]["items"]) == (count, count)
            assert job["progress"]["cost"] == (direct["cost"] if direct.get("status") == "solved" else None)


def test_ids_have_128_random_bits(store):
    with store.serve() as server:
        ids = [submit(server, "frogs/solve", EASY).rpartition("/")[2] for _ in range(24)]
    assert all(re.fullmatch("[0-9a-f]{32}", each) for each in ids)
    assert all(len(set(digits)) > 3 for digits in zip(*ids))


@pytest.mark.parametrize("path, body, headers, status", [
    ("frogs/solve", EASY, {"Prefer": "wait=5, respond-async"}, 202),
    ("frogs/solve?async", EASY, {"Accept": "text/plain"}, 202),
    ("frogs/solve?async=false", EASY, {"Prefer": "respond-async"}, 200),
    ("frogs/validate", EASY, {"Prefer": "respond-async"}, 200),
    ("frogs/validate?async=true", EASY, {}, 422),
    ("frogs/solve?async=soon", EASY, {}, 422),
    ("frogs/solve?async=true", {"start": "WW", "goal": "WW"}, {}, 422),
    ("frogs/solve?async=true", "{", {}, 400),
    ("frogs/batch?async=true", {"items": 3}, {}, 422),
    ("sokoban/optimize?async=true", {"level": "#@$.#", "solution": "L"}, {}, 422),
    ("grid/solve?async=true", {"map_id": "0" * 32, "start": [0, 0], "goal": [0, 0]}, {}, 404),
    ("frogs/solve?async=true", EASY | {"time_limit_ms": 3600000}, {}, 202),
    ("frogs/solve?async=true", EASY | {"time_limit_ms": 3600001}, {}, 422),
])
def test_a_request_is_checked_before_it_becomes_a_job(server, path, body, headers, status):
    assert server.send(f"/v1/{path}", body, headers).status == status


def test_a_job_that_is_not_there(store):
    with store.serve() as server:
        for name in ("0" * 32, "nonsense"):
            for method, path in [("GET", ""), ("DELETE", ""), ("GET", "/events")]:
                assert server.send(f"/v1/jobs/{name}{path}", method=method)["code"] == "job_not_found"


def test_a_retry_with_its_key_gets_the_same_job(store):
    key = {"Idempotency-Key": "order-17"}
    with store.serve() as one, store.serve() as other, ThreadPoolExecutor(8) as threads:
        (path,) = set(threads.map(lambda server: submit(server, "frogs/solve", EASY, key), [one, other] * 8))
        when_over(one, path)
        assert one.send("/v1/frogs/solve?async=true", EASY, key)["state"] == "done"
        for route, body in [("solve?async", HARD), ("batch?async", EASY), ("solve?async&strict", EASY)]:
            assert other.send(f"/v1/frogs/{route}", body, key)["code"] == "idempotency_conflict"
        assert submit(one, "frogs/solve", EASY, {"Idempotency-Key": "order-18"}) != path


def test_a_retry_gets_its_job_though_its_map_has_gone(store):
    with store.serve() as server:
        made = server.send("/v1/grid/maps", {"grid": ["11"]})
        query = {"map_id": made["map_id"], "start": [0, 0], "goal": [0, 1]}
        path = submit(server, "grid/solve", query, {"Idempotency-Key": "a"})
        server.send(made.headers["Location"], method="DELETE")
        assert submit(server, "grid/solve", query, {"Idempotency-Key": "a"}) == path
        assert server.send("/v1/grid/solve?async", query, {"Idempotency-Key": "b"})["code"] == "map_not_found"


def test_progress_closes_in_and_a_cancel_keeps_the_best(store):
    with store.serve("--workers", 1) as runner:
        path = submit(runner, "sokoban/solve", {"level": ROOMY, "time_limit_ms": 3600000, "include_path": True})
        when_searching(runner, path)
        with store.serve() as other:
            events = events_of(other, path)
            seen = [next(events)[1]]
            while seen[-1]["cost"] is None or len(seen) < 3:
                seen.append(next(events)[1])
            assert other.send(path, method="DELETE").status == 200
            *_, (name, job) = events
    assert [each["lower_bound"] for each in seen] == sorted(each["lower_bound"] for each in seen)
    assert (name, job["state"], job["result"]["stopped_by"]) == ("done", "cancelled", "cancelled")
    assert 0 < seen[-1]["lower_bound"] <= job["result"]["lower_bound"] < job["result"]["cost"] <= seen[-1]["cost"]
    assert len(job["result"]["solution"]) == job["result"]["cost"] == job["progress"]["cost"]


def test_cancelling_what_has_not_started(store):
    items = [EASY | {"id": "first"}, ENDLESS, EASY | {"id": "last"}]
    with store.serve("--workers", 1) as server:
        batch = submit(server, "frogs/batch", {"items": items})
        job_when(server, batch, lambda job: job["progress"]["expanded"] > 1000)
        queued = submit(server, "frogs/solve", EASY)
        assert server.send(queued)["state"] == "queued"
        job = server.send(queued, method="DELETE").json
        assert (job["state"], job["result"]["status"], job["result"]["stopped_by"]) == \
            ("cancelled", "unknown", "cancelled")
        server.send(batch, method="DELETE")
        job = when_over(server, batch)
        assert [(each.get("id"), each["status"]) for each in job["result"]["results"]] == \
            [("first", "solved"), (None, "solved"), ("last", "unknown")]
        assert (job["progress"]["items_done"], job["progress"]["items"]) == (1, 3)
        done = when_over(server, submit(server, "frogs/solve", EASY))
        assert server.send(f"/v1/jobs/{done['id']}", method="DELETE").json == done
        assert server.send(queued)["state"] == "cancelled"


def test_the_events_of_a_job_that_is_over(store):
    with store.serve() as server:
        path = submit(server, "frogs/solve", EASY)
        job = when_over(server, path)
        assert list(events_of(server, path)) == [("progress", job["progress"] | {"state": "done"}), ("done", job)]


def test_streams_end_with_their_clients_and_with_the_server(store):
    with store.serve("--workers", 1, "--grace-ms", 3600000) as server:
        path = submit(server, "frogs/solve", ENDLESS)
        streams = [events_of(server, path) for _ in range(40)]
        assert {next(each)[0] for each in streams} == {"progress"}
        assert server.send(path + "/events", method="HEAD").status == 200
        streams[0].close()
        wait_until(lambda: server.metric('puzzled_request_duration_seconds_count{route="/v1/jobs/{id}/events"}') == 2)
        server.process.terminate()
        assert all(name == "progress" for stream in streams for name, _ in stream)
        server.process.wait()


def test_time_counts_from_the_start_of_the_work(store):
    with store.serve("--workers", 1) as server:
        first = submit(server, "frogs/solve", HARD | {"time_limit_ms": 1200})
        second = submit(server, "frogs/solve", EASY | {"time_limit_ms": 1000})
        batch = submit(server, "frogs/batch", {"items": [EASY, ENDLESS, EASY], "batch_time_limit_ms": 1000})
        assert when_over(server, first)["result"]["stopped_by"] == "time"
        assert when_over(server, second)["result"]["cost"] == 2
        assert [each.get("stopped_by") for each in when_over(server, batch)["result"]["results"]] == \
            [None, "time", None]


def test_a_job_pauses_for_direct_requests(store):
    with store.serve("--workers", 1, "--queue", 0) as server:
        path = submit(server, "frogs/solve", ENDLESS)
        when_searching(server, path)

        def expanded():
            return server.send(path)["progress"]["expanded"]

        def stands_still():
            before, cpu = expanded(), server.cpu_seconds()
            wait_until(lambda: server.cpu_seconds() > cpu + 0.5)
            return expanded() == before

        with server.occupy():
            wait_until(stands_still)
            assert server.metric("puzzled_workers_busy") == server.metric("puzzled_jobs_running") == 1
            paused_at = expanded()
        wait_until(lambda: expanded() > paused_at)


def test_jobs_leave_half_of_the_memory(store):
    with store.serve("--memory-mb", 16) as server:
        job = when_over(server, submit(server, "frogs/solve", HUNGRY))["result"]
        direct = server.send("/v1/frogs/solve", HUNGRY)
    assert job["stopped_by"] == direct["stopped_by"] == "memory"
    assert job["stats"]["expanded"] < direct["stats"]["expanded"]


def test_the_number_of_jobs_is_capped_until_they_expire(store):
    key = {"Idempotency-Key": "k"}
    with store.serve("--max-jobs", 2, "--job-ttl-s", 1) as server:
        paths = [submit(server, "frogs/solve", ENDLESS, key), submit(server, "frogs/solve", ENDLESS)]
        refused = server.send("/v1/frogs/solve?async", EASY)
        assert (refused["code"], refused.headers["Retry-After"]) == ("store_full", "1")
        assert "2 jobs" in refused["detail"]
        assert submit(server, "frogs/solve", ENDLESS, key) == paths[0]
        for path in paths:
            server.send(path, method="DELETE")
        wait_until(lambda: server.send(paths[1]).status == 404)
        wait_until(lambda: server.metric("puzzled_jobs_stored") == server.metric("puzzled_jobs_stored_bytes") == 0)
        assert submit(server, "frogs/solve", EASY, key) != paths[0]


def test_the_bytes_of_jobs_are_capped(store):
    padded = '{"start":"*W","goal":"W*"}' + " " * 500000
    vast = {"grid": ["1" * 120000], "start": [0, 0], "goal": [0, 119999], "include_path": True}
    with store.serve("--max-jobs-mb", 1) as server:
        assert server.send("/v1/frogs/solve?async", padded + padded[100:])["code"] == "store_full"
        for _ in range(3):
            assert when_over(server, submit(server, "frogs/solve", padded))["state"] == "done"
        job = when_over(server, submit(server, "grid/solve", vast))
        assert (job["state"], job["error"]["code"]) == ("failed", "store_full")


@pytest.mark.parametrize("megabytes, state", [(10, "done"), (13, "failed")])
def test_a_job_that_is_done_can_be_read(store, megabytes, state):
    batch = {"grid": ["1" * 11000], "start": [0, 0], "goal": [0, 10999], "include_path": True,
             "items": [{}] * (megabytes * 11)}
    with store.serve("--memory-mb", 16) as server:
        path = submit(server, "grid/batch", batch)
        *_, (_, told) = events_of(server, path)
        assert (told["state"], "result" in told) == (state, False)
        with server.connection() as link:
            link.request("GET", path)
            reply = link.getresponse()
            assert (reply.status, reply.read().count(b'"solved"')) == (200, len(batch["items"]) * (state == "done"))


def test_replicas_share_a_batch(store):
    with store.serve("--workers", 1) as one, store.serve("--workers", 1) as other:
        path = submit(one, "frogs/batch", {"items": [ENDLESS] * 5})
        wait_until(lambda: one.metric("puzzled_jobs_running") == other.metric("puzzled_jobs_running") == 1)
        wait_until(lambda: one.metric("puzzled_jobs_waiting") == other.metric("puzzled_jobs_waiting") == 3)
        job_when(one, path, lambda job: job["progress"]["expanded"] > 0)
        other.send(path, method="DELETE")
        assert len(when_over(one, path)["result"]["results"]) == 5
        wait_until(lambda: one.metric("puzzled_jobs_waiting") == 0)


def test_a_job_can_bypass_the_result_cache(store):
    with store.serve() as server:
        for frogs in range(10, 16):  # the first size that takes this machine long enough to be remembered
            body = {"start": "W" * frogs + "*" + "B" * frogs, "goal": "B" * frogs + "*" + "W" * frogs}
            if server.send("/v1/frogs/solve", body | {"time_limit_ms": 60000})["stats"]["solve_ms"] > 60:
                break
        route, retry = "frogs/solve?time_limit_ms=60000&include_path", {"Idempotency-Key": "k"}
        assert when_over(server, submit(server, route, body))["result"]["stats"]["cached"]
        path = submit(server, route, body, retry | {"Cache-Control": "no-cache"})
        result = when_over(server, path)["result"]
        assert result["optimal"] and result["path"] and "cached" not in result["stats"]
        assert submit(server, route, body, retry) == path
