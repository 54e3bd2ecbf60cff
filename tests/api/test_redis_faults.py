"""Redis loses keys, forgets its script, goes away or hangs. test_job_recovery.py has what both stores must survive."""
import random
import re
import signal
import time

import pytest

from harness import EASY, started, wait_until
from stores import ENDLESS, Redis, submit, when_over, when_searching

GRID, QUERY = {"grid": ["123"]}, {"start": [0, 0], "goal": [0, 2]}
KINDS = ["evictable:", "expiries", "expiries:", "holders", "inventory", "job:", "keys", "leased", "list:",
         "max-running", "object:", "running", "sequences", "sizes", "totals", "turns", "version", "waiting:"]


def keys_of(store, kind):
    return [key for key in store.ask("KEYS", "*").split() if re.match("puzzled:([^:]*:?)", key)[1] == kind]


def counts(server):
    return [server.metric(f"puzzled_jobs_{name}") for name in ("stored", "waiting", "running")]


def fill(server):
    """A job that is done, one that runs, one that waits and holds a map, and another map."""
    map_ids = [server.send("/v1/grid/maps", grid)["map_id"] for grid in (GRID, {"grid": ["111"]})]
    paths = [submit(server, "frogs/solve", EASY, {"Idempotency-Key": "k"}), submit(server, "frogs/solve", ENDLESS),
             submit(server, "grid/solve", QUERY | {"map_id": map_ids[0]})]
    when_searching(server, paths[1])
    wait_until(lambda: counts(server) == [3, 1, 1])
    return map_ids, paths


def check_all_goes(store, server, map_ids):
    for job in server.send("/v1/jobs")["jobs"]:
        assert server.send(f"/v1/jobs/{job['id']}?purge=true", method="DELETE").status == 204
    for each in map_ids:
        server.send(f"/v1/grid/maps/{each}", method="DELETE")
    wait_until(lambda: counts(server) == [0] * 3 and server.metric("puzzled_jobs_stored_bytes") == 0)
    assert store.ask("HGET", "puzzled:totals", "object_size") in ("0", "")
    assert set(store.ask("KEYS", "*").split()) == {*store.ask("SMEMBERS", "puzzled:inventory").split(),
                                                   "puzzled:inventory"}
    assert keys_of(store, "job:") == keys_of(store, "object:") == []
    assert "unavailable" not in server.log.read_text()


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ("job:", "object:")])
def test_a_lost_index_loses_nothing(tmp_path, kind):
    with Redis(tmp_path) as store, store.serve("--workers", 1, "--list-jobs") as server:
        map_ids, (done, running, queued) = fill(server)
        assert sum(len(keys_of(store, each)) for each in KINDS) == int(store.ask("DBSIZE"))
        assert int(store.ask("DEL", *keys_of(store, kind))) > 0
        assert submit(server, "frogs/solve", EASY, {"Idempotency-Key": "k"}) == done
        later = submit(server, "frogs/solve", EASY)
        assert [f"/v1/jobs/{job['id']}" for job in server.send("/v1/jobs")["jobs"]] == [later, queued, running, done]
        wait_until(lambda: counts(server) == [4, 2, 1])
        if kind != "inventory":
            server.log_line("Redis has lost the key puzzled:" + kind)
        server.send(f"/v1/grid/maps/{map_ids[0]}", method="DELETE")
        server.send(running, method="DELETE")
        assert [when_over(server, path)["result"]["cost"] for path in (done, queued, later)] == [2, 5, 2]
        check_all_goes(store, server, map_ids)


@pytest.mark.parametrize("lost", range(3), ids=["done", "running", "queued"])
def test_a_lost_job_stops_no_other_and_is_no_longer_counted(tmp_path, lost):
    with Redis(tmp_path) as store, store.serve("--workers", 1, "--list-jobs") as server:
        map_ids, paths = fill(server)
        store.ask("DEL", "puzzled:job:" + paths[lost].rpartition("/")[2])
        wait_until(lambda: server.metric("puzzled_jobs_stored") == 2)
        server.send(paths[1], method="DELETE")
        assert server.send(paths.pop(lost)).status == 404
        paths.append(submit(server, "frogs/solve", EASY, {"Idempotency-Key": "k"}))
        assert all("result" in when_over(server, path) for path in paths)
        check_all_goes(store, server, map_ids)


def test_lost_maps_can_be_sent_again(tmp_path):
    with Redis(tmp_path) as store, store.serve("--workers", 1, "--list-jobs") as server:
        map_ids, (_, running, queued) = fill(server)
        store.ask("DEL", *keys_of(store, "object:"))
        wait_until(lambda: server.send(f"/v1/grid/maps/{map_ids[0]}").status == 404)
        assert server.send("/v1/grid/maps", GRID)["shared"]
        server.send(running, method="DELETE")
        assert when_over(server, queued)["result"]["cost"] == 5
        check_all_goes(store, server, map_ids)


@pytest.mark.parametrize("seed", range(2))
def test_keys_that_are_lost_at_any_moment_fail_no_request(tmp_path, seed):
    draw, paths, map_ids = random.Random(seed), [], []

    def add_map():
        map_ids.append(server.send("/v1/grid/maps", {"grid": [f"1{draw.randint(1, 5)}1"]})["map_id"])

    def add_job():
        route, body = draw.choice([("frogs/solve", EASY), ("frogs/batch", {"items": [EASY, ENDLESS, EASY]}),
                                   ("grid/batch", QUERY | {"items": [{"map_id": draw.choice(map_ids)}] * 3})])
        paths.append(submit(server, route, body, {"Idempotency-Key": str(len(paths))}))

    def use_something():
        path = draw.choice([draw.choice(paths), draw.choice(paths) + "?purge", "/v1/grid/maps/" + draw.choice(map_ids)])
        assert server.send(path, method=draw.choice(["GET", "DELETE"])).status in (200, 204, 404)

    def lose_a_key():
        """Without both its version and its inventory, the store is away until the server has connected again."""
        store.ask("DEL", draw.choice(sorted(set(store.ask("KEYS", "*").split()) - {"puzzled:version"})))

    with Redis(tmp_path) as store, store.serve("--workers", 1, "--list-jobs") as server:
        for step in [add_map, add_job, *draw.choices([add_map, add_job, use_something, lose_a_key], k=150)]:
            step()
        for path in paths:
            server.send(path, method="DELETE")
        wait_until(lambda: counts(server) == [len(server.send("/v1/jobs")["jobs"]), 0, 0])
        check_all_goes(store, server, map_ids)


def test_a_lapsed_lease_that_is_lost_is_still_taken_over(tmp_path):
    with Redis(tmp_path) as store:
        with store.serve("--lease-ms", 500) as server:
            when_searching(server, path := submit(server, "frogs/solve", ENDLESS))
            server.kill()
        with store.serve_without_running("--lease-ms", 4000):
            wait_until(lambda: store.ask("DEL", "puzzled:lapsed") == "1")
        with store.serve("--lease-ms", 500) as server:
            assert path.rpartition("/")[2] in server.log_line("job taken over")


@pytest.mark.parametrize("policy, warns", [("allkeys-lru", True), ("volatile-lru", False), ("noeviction", False)])
def test_a_policy_that_can_lose_jobs_is_logged(tmp_path, policy, warns):
    with Redis(tmp_path, options=["--maxmemory-policy", policy]) as store, store.serve() as server:
        server.log_line("the job store is redis")
        assert (f"maxmemory-policy {policy}" in server.log.read_text()) == warns


def test_a_forgotten_script_fails_no_request(tmp_path):
    with Redis(tmp_path) as store, store.serve() as server:
        for _ in range(5):
            store.ask("SCRIPT", "FLUSH")
            path = submit(server, "frogs/solve", EASY)
        assert when_over(server, path)["state"] == "done" and "unavailable" not in server.log.read_text()


def test_events_wait_for_a_store_that_is_away(tmp_path):
    keys = tmp_path / "keys"
    keys.write_text("key name=ann")
    with Redis(tmp_path) as store, store.serve("--api-key-file", keys) as server:
        events = server.send("/v1/frogs/solve?async", EASY, {"Authorization": "Bearer key"})["events"]
        store.kill()
        with server.connection() as right, server.connection() as wrong:
            right.request("GET", events)
            wrong.request("GET", events[:-32] + "0" * 32)
            streams = [link.getresponse() for link in (right, wrong)]
            assert [stream.status for stream in streams] == [200, 200]
            store.start()
            assert [set(re.findall(b"event: (.*)", stream.read())) for stream in streams] == \
                [{b"progress", b"done"}, set()]


def test_events_end_at_once_where_there_is_no_store():
    with started("--store", "off") as server:
        assert server.send(f"/v1/jobs/{'0' * 32}/events")["code"] == "store_unavailable"


def test_a_redis_that_hangs_holds_up_no_query_on_a_map_in_memory(tmp_path):
    with Redis(tmp_path) as store, store.serve() as server:
        query = QUERY | {"map_id": server.send("/v1/grid/maps", GRID)["map_id"]}
        time.sleep(1.1)  # so that the map is due to be checked
        store.process.send_signal(signal.SIGSTOP)
        assert [server.send("/v1/grid/solve", query)["cost"] for _ in range(3)] == [5] * 3
        assert server.metric("puzzled_store_up") == 1, "a query waited until the store was given up"
        store.process.send_signal(signal.SIGCONT)
