"""Jobs on a server that many clients share: turns, caps, listing, the log, and event streams."""
import contextlib
import json
import re

import pytest

from harness import EASY, SLOW_LEVEL, started, wait_until
from stores import ENDLESS, Sqlite, job_when, pages_of, submit, when_over

ANN, BOB, CAPPED, UNNAMED, OTHER_UNNAMED = ({"Authorization": f"Bearer key-{number}"} for number in range(5))


@pytest.fixture
def keys(tmp_path):
    file = tmp_path / "keys"
    file.write_text("key-0 name=ann\nkey-1 name=bob\nkey-2 name=capped running=1 waiting=2\nkey-3\nkey-4\n")
    return "--api-key-file", file


def id_of(path):
    return path.rpartition("/")[2]


def logged(server, message):
    lines = [json.loads(line) for line in server.log.read_text().splitlines(keepends=True) if line.endswith("}\n")]
    return [line for line in lines if line.get("message") == message]


def listed(server, query, headers):
    return [[job["id"] for job in page] for page in pages_of(server, f"/v1/jobs?{query}", "jobs", headers)]


def test_keys_take_turns(store, keys):
    with store.serve_without_running(*keys) as server:
        ids = [[id_of(submit(server, "frogs/solve", ENDLESS, key)) for _ in range(4)] for key in (ANN, BOB)]
    with store.serve("--workers", 4, *keys) as server:
        wait_until(lambda: server.metric("puzzled_jobs_running") == 4)
        assert [listed(server, "state=running", key) for key in (ANN, BOB)] == [[[each[1], each[0]]] for each in ids]


def test_a_job_starts_though_another_key_has_every_worker(store, keys):
    with store.serve("--workers", 1, *keys) as server:
        paths = [submit(server, "frogs/solve", ENDLESS, ANN) for _ in range(2)]
        job_when(server, paths[0], lambda job: job["state"] == "running", ANN)
        assert when_over(server, submit(server, "frogs/solve", EASY, BOB), BOB)["result"]["cost"] == 2
        assert server.send(paths[1], headers=ANN)["state"] == "queued"


def test_the_caps_of_a_key(store, keys):
    retry = CAPPED | {"Idempotency-Key": "k"}
    with store.serve("--workers", 2, *keys) as server:
        first = submit(server, "frogs/solve", ENDLESS, CAPPED)
        job_when(server, first, lambda job: job["state"] == "running", CAPPED)
        waiting = [submit(server, "frogs/solve", ENDLESS, headers) for headers in (CAPPED, retry)]
        refused = server.send("/v1/frogs/solve?async", EASY, CAPPED)
        assert (refused.status, int(refused.headers["Retry-After"]) > 0) == (429, True)
        assert submit(server, "frogs/solve", ENDLESS, retry) == waiting[1]
        when_over(server, submit(server, "frogs/solve", EASY, ANN), ANN)
        assert listed(server, "state=queued", CAPPED) == [[id_of(path) for path in reversed(waiting)]]
        server.send(waiting[0], method="DELETE", headers=CAPPED)
        submit(server, "frogs/solve", EASY, CAPPED)


def test_a_key_lists_its_own_jobs_newest_first(store, keys):
    same_key = {"Idempotency-Key": "1"}
    with store.serve_without_running(*keys) as server:
        ids = [id_of(submit(server, "frogs/solve", EASY, ANN)) for _ in range(5)][::-1]
        others = [id_of(submit(server, "frogs/batch", EASY, key | same_key)) for key in (BOB, UNNAMED, OTHER_UNNAMED)]
        assert [listed(server, "limit=1", key) for key in (BOB, UNNAMED, OTHER_UNNAMED)] == [[[id]] for id in others]
        assert listed(server, "limit=2", ANN) == [ids[:2], ids[2:4], ids[4:]]
        server.send(f"/v1/jobs/{ids[1]}", method="DELETE", headers=ANN)
        cancelled = when_over(server, f"/v1/jobs/{ids[1]}", ANN)
        assert listed(server, "state=queued&limit=2", ANN) == [[ids[0], ids[2]], ids[3:]]
        assert listed(server, "state=done", ANN) == listed(server, "limit=1", CAPPED) == [[]]
        (job,) = server.send("/v1/jobs?state=cancelled", headers=ANN)["jobs"]
        assert job | {"result": cancelled["result"]} == cancelled and job["route"] == "/v1/frogs/solve"
        assert "queued, running" in server.send("/v1/jobs?state=over", headers=ANN)["detail"]
        assert server.send("/v1/jobs").status == 401
    with store.serve("--list-jobs") as server:
        assert listed(server, "limit=9", None) == [[]]


def test_without_keys_listing_must_be_turned_on(server):
    refused = server.send("/v1/jobs")
    assert refused.status == 404 and "--list-jobs" in refused["detail"]
    with started("--list-jobs") as listing:
        path = submit(listing, "frogs/solve", EASY)
        assert listed(listing, "limit=1", None) == [[id_of(path)]]


def test_the_log_ties_a_job_to_its_request(store, keys):
    def lines_of(server, message):
        return [(line["job"], line["id"], line["key"]) for line in wait_until(lambda: logged(server, message))]

    with store.serve("--log", "json", *keys) as server:
        path = submit(server, "frogs/solve", ENDLESS, UNNAMED | {"X-Request-Id": "order-17"})
        expected = [(id_of(path), "order-17", "unnamed")]
        assert lines_of(server, "job started") == expected
    with store.serve("--log", "json", *keys) as server:
        assert lines_of(server, "job taken over") == expected
        server.send(path, method="DELETE", headers=UNNAMED)
        assert lines_of(server, "job ended") == expected
        assert (logged(server, "job ended")[0]["state"], logged(server, "job started")) == ("cancelled", [])


def test_events_have_ids_and_a_client_that_has_seen_done_gets_204(server):
    path = submit(server, "frogs/solve", EASY)
    when_over(server, path)

    def ids_after(last_id):
        return re.findall("^id: (.*)", server.send(path + "/events", headers={"Last-Event-ID": last_id}).text, re.M)

    assert (ids_after(""), ids_after("7")) == (["1", "done"], ["8", "done"])
    again = server.send(path + "/events", headers={"Last-Event-ID": "done"})
    assert (again.status, again.text) == (204, "")


def test_streams_opened_at_once_succeed_up_to_the_limit(tmp_path):
    limit = 600
    with Sqlite(tmp_path).serve_without_running("--max-event-streams", limit) as server, \
            contextlib.ExitStack() as stack:
        path = submit(server, "frogs/solve", EASY) + "/events"
        links = [stack.enter_context(server.raw()) for _ in range(limit)]
        for link in links:
            link.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        assert {link.recv(12) for link in links} == {b"HTTP/1.1 200"}
        refused = server.send(path)
        assert refused.status == 503 and f"{limit} event streams" in refused["detail"]
        links[0].close()
        wait_until(lambda: server.send(path, method="HEAD").status == 200)


def test_retry_after_follows_the_jobs_that_a_key_has_waiting(tmp_path, keys):
    def retry_after(server, key, cap):
        for _ in range(cap):
            submit(server, "frogs/solve", EASY, key)
        return int(server.send("/v1/frogs/solve?async", EASY, key).headers["Retry-After"])

    with Sqlite(tmp_path).serve_without_running("--workers", 2, "--key-waiting", 10, *keys) as server:
        assert [retry_after(server, CAPPED, 2), retry_after(server, ANN, 10)] == [2, 5]


def test_a_job_that_was_paused_has_still_started(tmp_path, keys):
    text = json.dumps(ENDLESS | {"time_limit_ms": 60000})
    request = f"POST /v1/frogs/solve HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer key-0\r\nContent-Length: {len(text)}"
    with Sqlite(tmp_path).serve("--workers", 1, *keys) as server:
        with server.raw(f"{request}\r\n\r\n{text}".encode()):
            wait_until(lambda: server.metric("puzzled_workers_busy") == 1)
            path = submit(server, "sokoban/solve", SLOW_LEVEL | {"time_limit_ms": 1}, ANN)
            job_when(server, path, lambda job: job["state"] == "running", ANN)
        result = when_over(server, path, ANN)["result"]
    assert result["stopped_by"] == "time" and "started" not in result
