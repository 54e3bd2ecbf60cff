"""One API key can't keep another from the workers."""
import contextlib
import json
import tempfile
import time
from pathlib import Path

import figures
import inputs
from rig import STORES, Server, new_store, seconds_until, started
from wire import Link, Reply, encode

WORKERS, QUEUE, JOBS = 2, 64, 1000
TURN_MS = 20
# What the kernel's scheduler and the client itself may add to a wait.
SLACK_MS = 10
# A job is also written to the store and claimed from it, each with a sync to the disk.
STORE_MS = 50
TRIALS = 9

FLOODER = "Authorization: Bearer first-key\r\n"
OTHER = "Authorization: Bearer second-key\r\n"


def flood(server: Server, stack: contextlib.ExitStack) -> None:
    with Link(server.port) as link:
        job = encode("/v1/frogs/solve?async=true", inputs.ENDLESS_FROGS | {"time_limit_ms": 3600000}, FLOODER)
        statuses = [link.ask(job).status for _ in range(JOBS)]
    figures.exactly("the flooding key's jobs, accepted", statuses.count(202), JOBS)
    request = encode("/v1/frogs/solve", inputs.ENDLESS_FROGS | {"time_limit_ms": 60000}, FLOODER)
    for _ in range(WORKERS + QUEUE):
        stack.enter_context(server.begin(request))
    seconds_until(lambda: server.metric("puzzled_queue_depth") >= QUEUE)
    refusal = server.ask(request)
    figures.exactly("its next request", refusal.status, 503)
    figures.at_least("with a Retry-After of", int(refusal.headers[b"Retry-After"]), 2, "s")


def cpu_ms_of(server: Server, reply: Reply) -> float:
    request_id = reply.headers[b"X-Request-Id"].decode()
    seconds_until(lambda: server.has_logged(request_id), pause=0.02)
    return float(next(json.loads(line)["cpu_ms"] for line in server.log.read_text().splitlines() if request_id in line))


def solve_for_a_second(server: Server) -> None:
    before = server.cpu_ms()
    reply = server.ask(encode("/v1/frogs/solve", inputs.ENDLESS_FROGS | {"time_limit_ms": 1000}, OTHER))
    all_cpu_ms = server.cpu_ms() - before
    figures.exactly("another key's 1 s solve", reply.status, 200)
    figures.at_least("its share of the server's CPU time", 100 * cpu_ms_of(server, reply) / all_cpu_ms, 40, "%")


def ms_until_a_solve_starts(server: Server) -> float:
    """All the time of the request in which no thread worked on it."""
    reply = server.ask(encode("/v1/frogs/solve", inputs.ONE_TURN_OF_WORK, OTHER + inputs.NO_CACHE))
    assert reply.status == 200, reply.body
    return reply.ms - cpu_ms_of(server, reply)


def ms_until_a_job_starts(server: Server) -> float:
    """Until a job of a few microseconds is done, which it can't be before it has had a worker."""
    start = time.monotonic()
    accepted = server.ask(encode("/v1/frogs/solve?async=true", {"start": "*W", "goal": "W*"}, OTHER))
    assert accepted.status == 202, accepted.body
    poll = encode(accepted.headers[b"Location"].decode(), headers=OTHER)
    seconds_until(lambda: server.ask(poll).json["state"] == "done", pause=0.003)
    return (time.monotonic() - start) * 1000


def fair_shares() -> None:
    """One key fills the queue and has 1,000 jobs waiting; another sends solves and jobs."""
    for kind in STORES:
        with tempfile.TemporaryDirectory() as folder, new_store(kind) as store:
            keys = Path(folder, "keys")
            keys.write_text("first-key name=flooder\nsecond-key name=other\n")
            flags = *store.flags, "--api-key-file", keys, "--workers", WORKERS, "--queue", QUEUE
            with started(*flags) as server, contextlib.ExitStack() as stack:
                print(f"  {kind}:")
                seconds_until(lambda: server.metric("puzzled_store_up"))
                flood(server, stack)
                solve_for_a_second(server)
                figures.at_most(f"its longest wait for a worker, of {TRIALS} solves",
                                max(ms_until_a_solve_starts(server) for _ in range(TRIALS)), TURN_MS + SLACK_MS, "ms")
                figures.at_most(f"its longest time from submitting to done, of {TRIALS} tiny jobs",
                                max(ms_until_a_job_starts(server) for _ in range(TRIALS)),
                                TURN_MS + SLACK_MS + STORE_MS, "ms")
