"""What a client owns is its own: its jobs, their events, its maps, and its share of the store."""
import datetime
import json
import time

import pytest

from harness import EASY, started, wait_until
from spec import SPEC, fields_of
from stores import ENDLESS, events_of, job_when, submit, when_over

ANN, NEW_ANN, BOB, CARL = ({"Authorization": f"Bearer key-{number}"} for number in range(4))
MAPS, JOB = "/v1/grid/maps", "/v1/frogs/solve?async"
GRID = {"grid": ["1234567891"] * 10}
QUERY = {"start": [0, 0], "goal": [0, 2]}


@pytest.fixture
def keys(tmp_path):
    file = tmp_path / "keys"
    file.write_text("key-0 name=ann\nkey-1 name=ann\nkey-2 name=bob\nkey-3\n")
    return "--api-key-file", file


def add_map(server, key, body=GRID):
    return server.send(MAPS, body, key)["map_id"]


def add_edit(server, key, map_id, cost=7):
    return add_map(server, key, {"map_id": map_id, "changes": [{"at": [0, 1], "cost": cost}]})


def delete_map(server, key, map_id):
    return server.send(f"{MAPS}/{map_id}", None, key, "DELETE").status


def cost_on(server, key, map_id):
    """Or the problem's code."""
    reply = server.send("/v1/grid/solve", QUERY | {"map_id": map_id}, key).json
    return reply.get("code", reply.get("cost"))


def purge(server, key, path):
    return server.send(path + "?purge=true", None, key, "DELETE").status


def test_no_route_shows_or_harms_what_another_key_owns(store, keys):
    """Each reply must be the one for an id that never existed. A route of a new kind fails this until it is added."""
    retry = {"Idempotency-Key": "same"}
    batch = {"items": [EASY | {"id": "ann's secret"}]}

    def try_operation(path, method, operation):
        if path.startswith(("/v1/jobs/{id}", MAPS + "/{id}")):
            for each in job_ids if "jobs" in path else map_ids:
                for query in "", "?purge=true", f"?token={own_token}":
                    check_like_missing(each, lambda name: server.send(path.format(id=name) + query, None, BOB, method))
        elif method == "POST":
            media = operation["requestBody"]["content"]["application/json"]
            named = {name for name in fields_of(media["schema"]) if name.endswith("_id")}
            assert "{" not in path and named <= {"map_id"}, f"this test can't try {path}"
            for query in "", "?async":
                check_free_of_secrets(server.send(path + query, media.get("example", {}), BOB))
            for each in map_ids if named else []:
                body = {name: value for name, value in media["example"].items() if name != "grid"}
                check_like_missing(each, lambda name: server.send(path, body | {"map_id": name}, BOB))
        elif path.endswith("/generate"):
            check_free_of_secrets(reply := server.send(path + "?seed=1", None, BOB))
            assert reply.headers["Cache-Control"].startswith("private")
        else:
            assert method == "GET" and path in ("/v1/jobs", "/v1/puzzles", "/v1/sokoban/levels", "/healthz", "/readyz",
                                                "/v1/sokoban/levels/{n}", "/metrics", "/openapi.yaml", "/docs", "/",
                                                "/assets/{file}"), f"this test can't try {method} {path}"
            check_free_of_secrets(server.send(path.format(n=1, file="api/jobs.js"), None, BOB))

    def check_like_missing(name, ask):
        reply, missing = ask(name), ask("0" * 32)
        assert reply.status in (404, 422) and reply.text.replace(name, "0" * 32) == missing.text

    def check_free_of_secrets(reply):
        assert [each for each in (*job_ids, *map_ids, "ann's secret", '"ann"') if each in reply.text] == []

    with store.serve("--workers", 2, *keys) as server:
        map_ids = [whole := add_map(server, ANN), add_edit(server, ANN, whole)]
        done = when_over(server, submit(server, "frogs/batch", batch, ANN | retry | {"Accept": "text/csv"}), ANN)
        running = submit(server, "frogs/solve", ENDLESS, ANN)
        job_ids = [done["id"], running.rpartition("/")[2]]
        own = server.send("/v1/frogs/batch?async", {"items": [EASY]}, BOB | retry)
        own_token = own["events"].partition("token=")[2]
        for path, item in SPEC["paths"].items():
            for method in item.keys() - {"parameters"}:
                try_operation(path, method.upper(), item[method])
        items = QUERY | {"items": [{"map_id": each} for each in map_ids]}
        for reply in server.send("/v1/grid/batch", items, BOB), \
                when_over(server, submit(server, "grid/batch", items, BOB), BOB)["result"]:
            assert [each["error"]["code"] for each in reply["results"]] == ["map_not_found"] * 2
        assert server.send(f"/v1/jobs/{done['id']}", None, NEW_ANN).json == done
        assert server.send(running, None, NEW_ANN)["state"] == "running"
        assert [cost_on(server, NEW_ANN, each) for each in map_ids] == [5, 9]


def test_events_take_the_owners_key_or_the_token(store, keys):
    retry = ANN | {"Idempotency-Key": "k"}
    with store.serve(*keys) as server:
        accepted = server.send(JOB, EASY, retry)
        path, events = accepted.headers["Location"], accepted["events"]
        token = events.partition("?token=")[2]
        job = when_over(server, path, ANN)
        assert events == job["events"] == server.send(JOB, EASY, retry)["events"] == f"{path}/events?token={token}"
        assert len(token) == 32 and token not in path
        for reply in server.send(events), server.send(events, None, BOB), server.send(path + "/events", None, ANN):
            assert json.loads(reply.text.rpartition("data: ")[2]) == job
        assert [server.send(path + "/events" + query).status for query in ("", "?token=", "?token=" + "0" * 32)] == \
            [401, 404, 404]
        assert {server.send(f"{path}{rest}?token={token}", method=method).status
                for method, rest in [("GET", ""), ("DELETE", ""), ("GET", "/results"), ("GET", "/file")]} == {401}
        server.send("/healthz/last")
        server.log_line("/healthz/last")
        assert "/events" in server.log.read_text() and token not in server.log.read_text()


def test_what_was_stored_without_keys_has_no_owner(store, keys):
    with store.serve() as server:
        path, whole = submit(server, "frogs/solve", EASY), add_map(server, None)
        edited = add_edit(server, None, whole)
    with store.serve(*keys) as server:
        assert when_over(server, path, ANN) == when_over(server, path, BOB)
        assert server.send(path + "/events?token=" + "0" * 32).status == 404
        assert [cost_on(server, key, each) for key in (ANN, BOB) for each in (whole, edited)] == [5, 9] * 2
        assert [delete_map(server, ANN, whole) for _ in range(2)] == [204, 404]
    with store.serve(*keys) as server:
        assert [cost_on(server, key, whole) for key in (ANN, BOB, CARL)] == ["map_not_found", 5, 5]
        assert cost_on(server, ANN, add_map(server, ANN)) == 5


def test_two_keys_share_a_maps_memory_but_not_its_life(store, keys):
    with store.serve(*keys) as one, store.serve(*keys) as other:
        whole = add_map(one, ANN)
        edited, size = add_edit(one, ANN, whole), one.metric("puzzled_map_cache_bytes")
        assert (add_map(one, BOB), add_edit(one, BOB, whole)) == (whole, edited)
        assert one.metric("puzzled_map_cache_bytes") == size
        for each, cost in (whole, 5), (edited, 9):
            assert [cost_on(other, key, each) for key in (ANN, CARL)] == [cost, "map_not_found"]
            assert [delete_map(one, key, each) for key in (CARL, ANN, ANN)] == [404, 204, 404]
            assert cost_on(one, ANN, each) == "map_not_found"
            wait_until(lambda: cost_on(other, ANN, each) == "map_not_found")
            assert [cost_on(server, BOB, each) for server in (one, other)] == [cost, cost]
            assert delete_map(one, BOB, each) == 204
        assert one.metric("puzzled_map_cache_bytes") == 0


def test_maps_have_owners_without_a_store(keys):
    with started("--store", "off", *keys) as server:
        map_id = add_map(server, ANN)
        assert (cost_on(server, BOB, map_id), delete_map(server, BOB, map_id)) == ("map_not_found", 404)
        assert delete_map(server, BOB, add_map(server, BOB)) == 204
        assert [cost_on(server, key, map_id) for key in (ANN, BOB)] == [5, "map_not_found"]


def test_one_map_that_two_keys_edited_from_different_bases(store, keys):
    with store.serve(*keys) as server:
        edited = add_edit(server, ANN, add_map(server, ANN))
    with store.serve(*keys) as server:
        assert add_edit(server, BOB, add_map(server, BOB, {"grid": ["1934567891"] + GRID["grid"][1:]})) == edited
        assert delete_map(server, ANN, edited) == 204
    with store.serve(*keys) as server:
        assert [cost_on(server, key, edited) for key in (BOB, ANN)] == [9, "map_not_found"]


def large(number):
    """About 0.23 MiB, so that four fill a store of 1 MiB. The walls make its tables quick to make."""
    return "\n".join([f"1,1,{number}.5" + ",1" * 171] + ["0" + ",0" * 173] * 173)


def test_a_job_holds_its_maps_until_it_ends(store, keys):
    flags = ("--stored-maps-mb", 1, "--map-cache-mb", 8, *keys)
    with store.serve("--workers", 1, *flags) as server:
        blocker = submit(server, "frogs/solve", ENDLESS, ANN)
        whole, evicted = add_map(server, ANN), add_map(server, ANN, large(0))
        edited = add_edit(server, ANN, whole)
        single = submit(server, f"grid/solve?map_id={edited}", QUERY, ANN)
        batch = submit(server, "grid/batch", QUERY | {"map_id": evicted, "items": [{}, {"map_id": whole}]}, ANN)
        assert [delete_map(server, ANN, each) for each in (whole, edited)] == [204, 204]
        assert cost_on(server, ANN, whole) == "map_not_found"
        for number in range(1, 7):
            add_map(server, ANN, large(number))
    with store.serve("--workers", 1, *flags) as server:
        purge(server, ANN, blocker)
        assert when_over(server, single, ANN)["result"]["cost"] == 9
        assert [each["cost"] for each in when_over(server, batch, ANN)["result"]["results"]] == [1.5, 5]
        assert cost_on(server, ANN, whole) == "map_not_found"
        assert not store.has_object(whole)


def test_one_keys_maps_do_not_push_out_anothers(store, keys):
    flags = ("--stored-maps-mb", 1, "--map-cache-mb", 8, *keys)
    with store.serve_without_running(*flags) as server:
        of_bob = add_map(server, BOB, large(0))
        of_ann = [add_map(server, ANN, large(number)) for number in range(1, 7)]
        of_carl = add_map(server, CARL, large(7))
        for number in range(8, 12):
            made = server.send(MAPS, large(number), ANN)
            submit(server, "grid/solve", QUERY | {"map_id": made["map_id"]}, ANN)
            delete_map(server, ANN, made["map_id"])
        assert not made["shared"]
    with store.serve(*flags) as server:
        assert [cost_on(server, *each) for each in [(BOB, of_bob), (CARL, of_carl), (ANN, of_ann[0])]] == \
            [1.5, 8.5, "map_not_found"]


def seconds_until(text):
    return datetime.datetime.fromisoformat(text.replace("Z", "+00:00")).timestamp() - time.time()


def test_no_key_can_take_all_the_jobs(store, keys):
    with store.serve("--max-jobs", 8, "--job-ttl-s", 5000, *keys) as server:
        first = when_over(server, submit(server, "frogs/solve", EASY, ANN), ANN)
    with store.serve("--max-jobs", 8, *keys) as server:
        jobs = [when_over(server, submit(server, "frogs/solve", EASY, ANN), ANN) for _ in range(3)]
        assert seconds_until(jobs[0]["expires"]) == pytest.approx(86400, abs=100)
        refused = server.send(JOB, EASY, NEW_ANN)
        assert refused.status == 429 and "purge=true" in refused["detail"]
        assert int(refused.headers["Retry-After"]) == pytest.approx(seconds_until(first["expires"]), abs=30)
        assert purge(server, ANN, f"/v1/jobs/{first['id']}") == 204
        assert [server.send(JOB, EASY, key).status for key in (ANN, ANN, BOB, BOB, BOB, CARL)] == \
            [202, 429, 202, 202, 429, 202]


def test_retry_after_of_a_full_store_follows_the_first_expiry(store):
    with store.serve("--max-jobs", 1, "--job-ttl-s", 5000) as server:
        path = submit(server, "frogs/solve", ENDLESS)
        assert (server.send(path)["expires"], server.send(JOB, EASY).headers["Retry-After"]) == (None, "5000")
        server.send(path, method="DELETE")
        expires = when_over(server, path)["expires"]
    with store.serve("--max-jobs", 1) as server:
        refused = server.send(JOB, EASY)
        assert refused["code"] == "store_full"
        assert int(refused.headers["Retry-After"]) == pytest.approx(seconds_until(expires), abs=30)


def test_no_key_can_take_all_the_bytes(store, keys):
    padded = json.dumps(EASY) + " " * 150000
    long_path = {"grid": ["1" * 30000], "start": [0, 0], "goal": [0, 29999], "include_path": True}
    with store.serve_without_running("--max-jobs-mb", 1, *keys) as server:
        assert [server.send(JOB, padded, key).status for key in (ANN, ANN, ANN, BOB)] == [202, 202, 429, 202]
    with store.serve("--max-jobs-mb", 1, *keys) as server:
        wait_until(lambda: len(server.send("/v1/jobs?state=done", None, ANN)["jobs"]) == 2)
        jobs = [when_over(server, submit(server, "grid/solve", long_path, ANN), ANN) for _ in range(2)]
        assert [job["state"] for job in jobs] == ["done", "failed"] and jobs[1]["error"]["code"] == "store_full"
        assert when_over(server, submit(server, "grid/solve", long_path, BOB), BOB)["state"] == "done"


def test_a_purge_removes_a_job_in_any_state(store):
    retry = {"Idempotency-Key": "k"}
    with store.serve("--workers", 1) as server:
        when_over(server, done := submit(server, "frogs/solve", EASY, retry))
        running, queued = (submit(server, "frogs/batch", {"items": [ENDLESS] * 3}) for _ in range(2))
        job_when(server, running, lambda job: job["state"] == "running")
        events = events_of(server, queued)
        next(events)
        for query in "purge=soon", "purge=true&purge=false":
            assert server.send(f"{done}?{query}", method="DELETE").status == 422
        assert server.send(done + "?purge=false", method="DELETE")["state"] == "done"
        for path in queued, running, done:
            assert [purge(server, None, path), purge(server, None, path), server.send(path).status] == [204, 404, 404]
        assert list(events) == []
        for name in "stored", "stored_bytes", "waiting", "running":
            wait_until(lambda: server.metric(f"puzzled_jobs_{name}") == 0)
        again = submit(server, "frogs/solve", EASY, retry)
        assert again != done and when_over(server, again)["state"] == "done"
