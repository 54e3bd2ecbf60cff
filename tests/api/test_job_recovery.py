"""Jobs outlive their servers, and their store's troubles. scripts/soak has the long forms."""
import contextlib
import random
import signal
import time

from harness import EASY, HARD, PATIENCE, wait_until
from stores import ENDLESS, SHORT_LEASE, Redis, events_of, job_when, submit, when_over, when_searching


def corridor(length):
    return {"grid": ["2" * length], "start": [0, 0], "goal": [0, length - 1]}


def test_every_accepted_job_finishes_through_kills(store):
    chance, paths = random.Random(8), {}
    for _ in range(4):
        with store.serve(*SHORT_LEASE) as server:
            submit(server, "frogs/solve", HARD | {"time_limit_ms": chance.randrange(1, 30)})
            for length in range(len(paths) + 1, len(paths) + chance.randrange(5, 15)):
                paths[length] = submit(server, "grid/solve", corridor(length))
            server.kill()
    with store.serve(*SHORT_LEASE) as server:
        assert {length: when_over(server, path)["result"]["cost"] for length, path in paths.items()} == \
            {length: 2 * (length - 1) for length in paths}


def test_finished_chunks_are_not_solved_again(store):
    """A search that is ended by the clock never gets equally far twice."""
    with store.serve_without_running(*SHORT_LEASE) as observer:
        path = submit(observer, "frogs/batch", {"items": [HARD | {"time_limit_ms": 300}, ENDLESS]})
        with store.serve("--workers", 1, *SHORT_LEASE) as server:
            job_when(server, path, lambda job: job["progress"]["items_done"] == 1)
            wait_until(lambda: observer.metric("puzzled_jobs_waiting") == 0)
            server.kill()
        wait_until(lambda: observer.metric("puzzled_jobs_waiting") == 1)
        (before,) = observer.send(path + "/results")["results"]
        expanded = observer.send(path)["progress"]["expanded"]
        with store.serve("--workers", 1, *SHORT_LEASE) as server:
            job_when(server, path, lambda job: job["progress"]["expanded"] > expanded)
            server.send(path, method="DELETE")
            first, second = when_over(server, path)["result"]["results"]
    assert (first | {"item": 0}, first["stopped_by"], second["stopped_by"]) == (before, "time", "cancelled")


def test_another_replica_takes_over_from_one_that_died(store):
    with store.serve("--workers", 1, *SHORT_LEASE) as doomed:
        path = submit(doomed, "frogs/solve", ENDLESS)
        when_searching(doomed, path)
        with store.serve(*SHORT_LEASE) as heir:
            doomed.kill()
            wait_until(lambda: heir.metric("puzzled_jobs_running") == 1)
            assert when_searching(heir, path)["state"] == "running"


def test_a_replica_that_was_frozen_gives_up_its_lost_lease(tmp_path):
    with Redis(tmp_path) as store, store.serve(*SHORT_LEASE) as frozen:
        path = submit(frozen, "frogs/solve", ENDLESS)
        when_searching(frozen, path)
        with store.serve(*SHORT_LEASE) as heir:
            frozen.process.send_signal(signal.SIGSTOP)
            wait_until(lambda: heir.metric("puzzled_jobs_running") == 1)
            frozen.process.send_signal(signal.SIGCONT)
            wait_until(lambda: frozen.metric("puzzled_jobs_running") == 0)
            assert heir.send(path)["state"] == "running"


def test_a_cancel_is_final_though_the_holder_comes_back(tmp_path):
    with Redis(tmp_path) as store, store.serve("--lease-ms", 1000) as frozen:
        path = submit(frozen, "frogs/solve", ENDLESS)
        when_searching(frozen, path)
        with store.serve("--lease-ms", 1000) as other:
            frozen.process.send_signal(signal.SIGSTOP)
            other.send(path, method="DELETE")
            job = when_over(other, path)
            frozen.process.send_signal(signal.SIGCONT)
            wait_until(lambda: frozen.metric("puzzled_jobs_running") == 0)
            assert other.send(path).json == job


def test_a_store_that_was_away_takes_no_job_from_a_live_server(tmp_path):
    lease = ("--lease-ms", 2000)
    with Redis(tmp_path) as store, store.serve(*lease) as holder:
        path = submit(holder, "frogs/solve", ENDLESS)
        when_searching(holder, path)
        with store.serve(*lease) as other:
            store.process.send_signal(signal.SIGSTOP)
            time.sleep(2.2)  # the outage must outlast the lease, and may be any longer
            store.process.send_signal(signal.SIGCONT)
            when_over(other, submit(other, "frogs/solve", EASY))
            when_searching(other, path)
            assert store.ask("HGET", "puzzled:job:" + path.rpartition("/")[2], "tries:0") == "1"


def test_sigterm_hands_a_job_back_at_once_and_costs_it_no_try(store):
    path = None
    for _ in range(4):
        with store.serve("--lease-ms", 3600000, "--drain-ms", 3600000) as server:
            path = path or submit(server, "frogs/solve", ENDLESS)
            when_searching(server, path)
            server.process.terminate()
            assert "result" not in job_when(server, path, lambda job: job["state"] == "queued")


def test_a_job_that_kills_its_server_three_times_fails_and_its_neighbour_does_not(store):
    with store.serve_without_running(*SHORT_LEASE) as observer:
        paths = [submit(observer, "frogs/solve", ENDLESS) for _ in range(2)]
        for running in 2, 2, 1:
            with store.serve("--workers", 2, *SHORT_LEASE) as server:
                wait_until(lambda: server.metric("puzzled_jobs_running") == running)
                assert [server.send(path)["state"] for path in paths] == (["running"] * running + ["queued"])[:2]
                wait_until(lambda: observer.metric("puzzled_jobs_waiting") == 2 - running)
                server.kill()
            wait_until(lambda: observer.metric("puzzled_jobs_waiting") == 2)
    with store.serve("--workers", 2, *SHORT_LEASE) as server:
        when_searching(server, paths[1])
        server.send(paths[1], method="DELETE")
        job = when_over(server, paths[0])
        assert job["state"] == "failed" and "3 times" in job["error"]["detail"] and "result" not in job
        assert list(events_of(server, paths[0]))[-1] == ("done", job)


def test_a_full_store_refuses_jobs_and_harms_none(store):
    with store.serve("--workers", 1) as server:
        done = when_over(server, submit(server, "frogs/solve", EASY))
        running = submit(server, "frogs/solve", HARD | {"time_limit_ms": 1000})
        job_when(server, running, lambda job: job["state"] != "queued")
        store.fill_up(server)
        refused = server.send("/v1/frogs/solve?async", EASY)
        assert (refused.status, refused["code"]) == (503, "store_full")
        assert server.send(f"/v1/jobs/{done['id']}").json == done
        assert not server.send("/v1/grid/maps", {"grid": ["11"]})["shared"]
        wait_until(lambda: server.metric("puzzled_workers_busy") == 0)
        store.make_room(server)
        assert when_over(server, running)["result"]["stopped_by"] == "time"
        assert when_over(server, submit(server, "frogs/solve", EASY))["state"] == "done"


def test_redis_is_killed_and_comes_back(tmp_path):
    with Redis(tmp_path) as store, store.serve("--workers", 1) as server:
        paths = [submit(server, "frogs/solve", body) for body in (HARD | {"time_limit_ms": 500}, EASY)]
        events = events_of(server, paths[1])
        next(events)
        store.kill()
        for reply in server.send(paths[0]), server.send("/v1/frogs/solve?async", EASY):
            assert (reply.status, reply["code"], reply.headers["Retry-After"]) == (503, "store_unavailable", "1")
        assert server.send("/v1/frogs/solve", EASY)["cost"] == 2
        assert (server.send("/readyz").status, server.metric("puzzled_store_up")) == (200, 0)
        store.start()
        assert when_over(server, paths[0])["result"]["stopped_by"] == "time"
        assert list(events)[-1][1]["result"]["cost"] == 2


def test_a_redis_that_hangs_holds_up_no_plain_solve(tmp_path):
    with Redis(tmp_path) as store, store.serve("--workers", 1) as server, contextlib.ExitStack() as links:
        when_over(server, submit(server, "frogs/solve", EASY))
        store.process.send_signal(signal.SIGSTOP)
        waiting = [links.enter_context(server.begin("/v1/frogs/solve?async", EASY)) for _ in range(20)]
        assert server.send("/v1/frogs/solve", EASY)["cost"] == 2
        assert server.metric("puzzled_store_up") == 1, "the solve waited until the store was given up"
        for link in waiting:
            link.settimeout(PATIENCE)
            assert b" 503 " in link.recv(20)
        store.process.send_signal(signal.SIGCONT)
        wait_until(lambda: server.send("/v1/frogs/solve?async", EASY).status == 202)


def test_a_redis_that_has_lost_everything_is_set_up_again(tmp_path):
    with Redis(tmp_path) as store, store.serve() as server:
        path = submit(server, "frogs/solve", ENDLESS)
        store.ask("FLUSHALL")
        wait_until(lambda: server.send(path).status == 404 and server.metric("puzzled_jobs_running") == 0)
        wait_until(lambda: server.send("/v1/frogs/solve?async", EASY).status == 202)
        assert when_over(server, submit(server, "frogs/solve", EASY))["state"] == "done"
