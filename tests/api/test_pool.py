"""Long work and short work side by side, overload, and stopping."""
import contextlib
import json
import select
import signal
import socket

import pytest

from harness import EASY, HARD, HUNGRY, PATIENCE, Reply, started, wait_until

SOLVE = "/v1/frogs/solve"

# A solution is found at once, but none is ever proven the shortest.
ROOMY_LEVEL = ["@" + "-" * 19, *["-$" * 9 + "--", "-" * 20] * 3, *["-" * 20, "." * 9 + "-" * 11] * 3]


def begin_roomy_level(server):
    before = server.cpu_seconds()
    link = server.begin("/v1/sokoban/solve", {"level": ROOMY_LEVEL, "time_limit_ms": 60000, "include_path": True})
    wait_until(lambda: server.cpu_seconds() > before + 1)
    return link


def test_short_work_passes_long_work_and_a_full_queue_is_refused():
    with started("--workers", 1, "--queue", 1) as server, server.occupy() as running:
        with server.begin(SOLVE, HARD | {"time_limit_ms": 60000}) as second, \
                server.begin(SOLVE, HARD | {"time_limit_ms": 60000}) as third:
            refused = Reply.read_from(select.select([second, third], [], [], PATIENCE)[0][0])
            assert (refused.status, refused["code"], refused.headers["Retry-After"]) == (503, "overloaded", "1")
            assert server.send("/v1/frogs/batch", {"items": [HARD]}, {"Accept": "application/x-ndjson"}).status == 503
            assert server.send(SOLVE, EASY)["cost"] == 2
            assert server.send("/healthz")["status"] == "ok"
            assert not select.select([running], [], [], 0)[0]
        wait_until(lambda: server.send(SOLVE, HARD | {"time_limit_ms": 100}).status == 200)


def test_time_in_the_queue_counts():
    with started("--workers", 1) as server, server.occupy():
        assert server.send(SOLVE, HARD | {"time_limit_ms": 200})["stopped_by"] == "time"


def test_work_that_only_queued_says_so():
    """One worker can't give each of a crowd a turn within its time limit. But the limits end in the order of the
    queue, so now and then each gets the worker for its last moment. Such a crowd is sent again."""
    def until_one_of_a_crowd(path, body, was_not_started):
        def crowd():
            with contextlib.ExitStack() as stack:
                links = [stack.enter_context(server.begin(path, body | {"time_limit_ms": 100})) for _ in range(20)]
                return [Reply.read_from(link) for link in links]
        wait_until(lambda: any(map(was_not_started, crowd())))

    def is_refused(reply):
        return reply.status == 503 and int(reply.headers["Retry-After"]) > 0

    corners = [[0, 0], [0, 299], [299, 0], [299, 299]] * 200
    floor = ["-" * 200] * 99
    level = "|".join(floor + ["-@" + "-$" * 99, "-." * 99 + "--"] + floor)
    order = {"seed": 1, "rows": 16, "cols": 16, "boxes": 8, "difficulty": "hard"}
    with started("--workers", 1, "--store", "off") as server:
        until_one_of_a_crowd("/v1/grid/matrix", {"grid": ["123" * 100] * 300, "sources": corners, "targets": corners},
                             is_refused)
        until_one_of_a_crowd("/v1/sokoban/solve", {"level": level},
                             lambda reply: reply.json.get("started") is False and reply["status"] == "unknown")
        until_one_of_a_crowd("/v1/sokoban/generate", order, is_refused)
        until_one_of_a_crowd("/v1/sokoban/generate", order | {"count": 9}, is_refused)


@pytest.mark.parametrize("time_ms, memory_mb, cause", [(50, 1024, "time"), (60000, 32, "memory")])
def test_a_limit_stops_the_reading_of_a_large_document(time_ms, memory_mb, cause):
    body = '{"grid":[[1]],"blocked":[' + "[0,0]," * 1500000 + "oops"
    with started("--memory-mb", memory_mb) as server:
        assert server.send(f"/v1/grid/solve?time_limit_ms={time_ms}", body)["stopped_by"] == cause
        wait_until(lambda: server.metric("puzzled_memory_used_bytes") < 1 << 20)


def test_a_search_stops_when_its_client_leaves():
    with started("--workers", 1) as server:
        server.occupy().close()
        assert json.loads(server.log_line(SOLVE))["ms"] < 50000


def test_a_client_that_half_closes_still_gets_its_reply(server):
    with server.occupy() as link:
        link.shutdown(socket.SHUT_WR)
        assert Reply.read_from(link)["stopped_by"] == "cancelled"
    for _ in range(50):
        with server.begin(SOLVE, EASY) as link:
            link.shutdown(socket.SHUT_WR)
            assert Reply.read_from(link).status == 200


def test_a_half_close_gets_the_best_solution_so_far(server):
    with begin_roomy_level(server) as link:
        link.shutdown(socket.SHUT_WR)
        reply = Reply.read_from(link)
    assert (reply["status"], reply["optimal"], reply["stopped_by"]) == ("solved", False, "cancelled")
    assert server.send("/v1/sokoban/verify", {"level": ROOMY_LEVEL, "solution": reply["solution"]})["solved"]


def test_the_memory_pool_bounds_searches_and_uploads():
    with started("--memory-mb", 16) as server:
        assert server.send(SOLVE, HUNGRY)["stopped_by"] == "memory"
        assert server.send("/v1/pacman/solve", b"." * (20 << 20))["code"] == "overloaded"
        assert server.send(SOLVE, EASY)["cost"] == 2


def test_full_connections_are_refused_but_probes_answer():
    with started("--max-connections", 2) as server:
        idle = [server.raw() for _ in range(100)]
        assert server.send("/healthz").status == 200
        assert server.send(SOLVE, EASY)["code"] == "overloaded"
        for link in idle:
            link.close()
        wait_until(lambda: server.send(SOLVE, EASY).status == 200)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_stopping_answers_every_running_search(stop):
    with started("--workers", 1, "--grace-ms", 100) as server, server.occupy() as running, \
            server.occupy() as queued, server.raw():
        wait_until(lambda: server.metric("puzzled_load") == 2)
        server.process.send_signal(stop)
        assert [Reply.read_from(link)["stopped_by"] for link in (running, queued)] == ["shutdown"] * 2
        assert server.process.wait(PATIENCE) == 0


def test_stopping_returns_the_best_solution_so_far():
    with started("--grace-ms", 0) as server, begin_roomy_level(server) as link:
        server.process.terminate()
        reply = Reply.read_from(link)
        assert (reply["status"], reply["optimal"], reply["stopped_by"]) == ("solved", False, "shutdown")


def test_a_search_may_finish_in_the_grace_period():
    with started("--grace-ms", 600000) as server, server.occupy(time_limit_ms=1000) as link:
        server.process.terminate()
        assert Reply.read_from(link)["stopped_by"] == "time"
        assert server.process.wait(PATIENCE) == 0


def test_a_draining_server_is_not_ready_but_serves():
    with started("--drain-ms", 600000) as server:
        server.process.terminate()
        wait_until(lambda: server.send("/readyz").status == 503)
        assert server.send("/healthz").status == 200
        assert server.send(SOLVE, EASY)["cost"] == 2


def test_a_short_search_passes_a_long_one():
    short = {"start": "W" * 9 + "*" + "B" * 9, "goal": "B" * 9 + "*" + "W" * 9, "time_limit_ms": 30000}
    with started("--workers", 1) as server, server.occupy() as running:
        assert server.send(SOLVE, short)["optimal"]
        assert not select.select([running], [], [], 0)[0]
