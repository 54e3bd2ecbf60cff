"""Each allocation of a small request fails in turn, in the real server. The requests are the fuzzer's seeds."""
import contextlib
import ctypes
import http.client
import itertools
import json
import mmap
import os
import re

import pytest

import spec
from harness import BUILD, EASY, Reply, started, wait_until

SEEDS = sorted((spec.ROOT / "tests/fuzz/corpus/request").glob("*.seed"))
HEADERS = {"json": ("Content-Type", "application/json"), "form": ("Content-Type", "application/x-www-form-urlencoded"),
           "text": ("Accept", "text/plain"), "ndjson": ("Accept", "application/x-ndjson")}
BLOCKS_OF_A_THREAD = 2


class Controls(ctypes.Structure):
    """As in tests/faults/failing_malloc.c."""
    _fields_ = [(name, ctypes.c_int64) for name in ("calls", "first_to_fail", "last_to_fail", "live_blocks")]


@contextlib.contextmanager
def failing_server(folder, *flags):
    path = folder / "controls"
    path.write_bytes(bytes(Controls()))
    variables = {"LD_PRELOAD": str(BUILD / "failing_malloc.so"), "FAILING_MALLOC": str(path),
                 "ASAN_OPTIONS": "verify_asan_link_order=0"}
    with path.open("r+b") as file, started("--workers", 1, *flags, variables=variables) as server:
        yield server, Controls.from_buffer(mmap.mmap(file.fileno(), 0))


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    """With no store, whose threads allocate at any time."""
    with failing_server(tmp_path_factory.mktemp("malloc"), "--store", "off") as server_and_controls:
        yield server_and_controls


@pytest.fixture
def failing_with_store(tmp_path):
    with failing_server(tmp_path, "--lease-ms", 500) as server_and_controls:
        yield server_and_controls


def requests_in(seed):
    """In the form that tests/fuzz/exchange.h describes."""
    for request in seed.read_bytes().split(b"\f"):
        line, _, body = request.partition(b"\n")
        method, path, *words = line.decode().split()
        yield method, path, body, dict(HEADERS[word] for word in words)


def send(server, request):
    """None if the connection was closed, which is all that libmicrohttpd can do when it has no memory."""
    with server.connection() as link:
        try:
            link.request(*request)
            return Reply(link.getresponse())
        except (ConnectionError, http.client.IncompleteRead):
            return None


def outcomes_in(reply):
    """One for each item, without what may differ between two right answers."""
    if "json" not in reply.headers.get("Content-Type", ""):
        return reply.text.splitlines()
    documents = [json.loads(line) for line in reply.text.splitlines()]
    items = documents[0].get("results", documents[0].get("levels", documents))
    return [{name: value for name, value in item.items() if name not in ("stats", "bytes", "landmarks", "tables")}
            for item in sorted(items, key=lambda item: item.get("item", 0))]


def is_right_or_says_why(outcome, right):
    if outcome == right or isinstance(outcome, str):
        return outcome in (right, "unknown", "error")
    if outcome.get("stopped_by") == "memory" and "steps" in outcome:  # a grade may have null for any figure
        pairs = [(outcome | {"steps": None, "stopped_by": None}, right), *zip(outcome["steps"], right["steps"])]
        return len(outcome["steps"]) == len(right["steps"]) and all(
            value == pytest.approx(whole[name]) if isinstance(value, float)
            else value in (None, whole.get(name)) for part, whole in pairs for name, value in part.items())
    if outcome.get("stopped_by") == "memory" and outcome["optimal"] and "canonical_id" in right:
        parts = ("cost", "level", "best_moves", "dead_squares", "canonical_id")  # an analysis may lack some
        return all(outcome[name] == right[name] for name in parts if name in outcome)
    if outcome.get("stopped_by") == "memory":
        return not outcome["optimal"] and (right.get("status") != "solved" or outcome["lower_bound"] <= right["cost"])
    if "error" in outcome:
        return outcome["error"]["code"] in ("overloaded", right.get("error", {}).get("code"))
    # Another engine may have found another way, or the cells to blame may have been left out.
    return "status" in right and all(outcome.get(name) == right.get(name) for name in ("status", "cost", "optimal"))


def assert_acceptable(request, reply, right):
    spec.assert_reply_fits(request[0], request[1], reply)
    if reply.status != right.status:
        assert (reply.status, reply["code"]) == (503, "overloaded")
        return
    outcomes, right_outcomes = outcomes_in(reply), outcomes_in(right)
    if "/generate" in request[1] and reply.json.get("stopped_by") == "memory":  # a short set that says why
        assert outcomes == right_outcomes[:len(outcomes)]
        return
    assert len(outcomes) == len(right_outcomes)
    for outcome, right_outcome in zip(outcomes, right_outcomes):
        assert is_right_or_says_why(outcome, right_outcome), (outcome, right_outcome)


def blocks_held(server, controls):
    return controls.live_blocks - BLOCKS_OF_A_THREAD * len(os.listdir(f"/proc/{server.process.pid}/task"))


def fail_each_allocation(server, controls, before, request, after, failures):
    """`before` and `after` set up and clear away, with nothing failing, so that every round starts alike."""
    def play_round(n):
        for other in before:
            send(server, other)
        first = controls.first_to_fail = controls.calls + n
        controls.last_to_fail = first + failures - 1 if n else 0
        reply = send(server, request)
        controls.last_to_fail = 0
        reached = controls.calls >= first
        for other in after:
            send(server, other)
        return reply, reached

    right, _ = play_round(0)
    assert right.status < 300
    spoilt = 0
    for n in itertools.chain(range(1, 300), itertools.count(300, 37)):  # only the list of maps is that long
        reply, reached = play_round(n)
        if reply:
            assert_acceptable(request, reply, right)
        spoilt += not reply or reply.status != right.status or outcomes_in(reply) != outcomes_in(right)
        if not reached:
            assert spoilt > 0 and reply.status == right.status
            return


@pytest.mark.parametrize("failures", [1, 2 ** 40], ids=["once", "from_then_on"])
@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: seed.stem)
def test_a_failed_allocation_spoils_only_its_request(failing, seed, failures):
    server, controls = failing
    requests = list(requests_in(seed))
    for request in requests:
        send(server, request)
    held = blocks_held(server, controls)
    for i, request in enumerate(requests):
        fail_each_allocation(server, controls, requests[:i], request, requests[1:][-1:], failures)
    wait_until(lambda: blocks_held(server, controls) <= held)


def ended_job(server, location):
    """None also if it was the asking that failed."""
    reply = send(server, ("GET", location))
    return reply.json if reply and reply.status == 200 and reply["state"] not in ("queued", "running") else None


def test_an_accepted_job_ends_whichever_allocation_fails(failing_with_store):
    server, controls = failing_with_store
    right = server.send("/v1/frogs/solve", EASY).json
    for n in itertools.count(1, 11):  # SQLite allocates thousands of times
        wait_until(lambda: server.send("/v1/jobs/" + "0" * 32).status == 404)  # the store is open
        first = controls.first_to_fail = controls.last_to_fail = controls.calls + n
        reply = send(server, ("POST", "/v1/frogs/solve?async=true", json.dumps(EASY)))
        assert not reply or reply.status in (202, 503)
        if reply and reply.status == 202:
            result = wait_until(lambda: ended_job(server, reply.headers["Location"]))["result"]
            assert is_right_or_says_why(result, right), result
        controls.last_to_fail = 0
        if controls.calls < first:
            assert n > 1 and result["optimal"]
            return


def test_the_seeds_cover_every_operation(failing):
    paths = [path.partition("?")[0] for seed in SEEDS for _, path, _, _ in requests_in(seed)]
    for puzzle in failing[0].send("/v1/puzzles")["puzzles"]:
        for operation in puzzle["operations"]:
            pattern = f"/v1/{puzzle['name']}/" + re.sub("{.*}", ".+", operation)
            assert any(re.fullmatch(pattern, path) for path in paths), pattern
