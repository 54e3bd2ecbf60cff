"""Clients submit and poll 1,000 jobs while servers, and Redis, are killed under them."""
import contextlib
import json
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import figures
import inputs
from levels import Level, known_levels
from rig import STORES, Server, Store, new_store, seconds_until, started
from wire import Reply, encode

JOBS, CLIENTS, BATCH_SIZE = 1000, 4, 5

# Under two leases, so that no job can be caught three times, which would rightly fail it.
STRIKING_SECONDS = 19


class Fleet(contextlib.ExitStack):
    """Replicas on one store, and a client that tries them at random until one answers."""

    def __init__(self, store: Store, size: int, *flags: object) -> None:
        super().__init__()
        self.flags = (*store.flags, *flags)
        self.servers = [self.start() for _ in range(size)]

    def start(self) -> Server:
        return self.enter_context(started(*self.flags))

    def restart(self, place: int) -> None:
        """On the same port, or clients might call whatever took it next."""
        self.servers[place].kill()
        self.servers[place] = self.enter_context(started(*self.flags, "--port", self.servers[place].port))

    def ask(self, request: bytes) -> Reply:
        for _ in range(3000):
            with contextlib.suppress(ConnectionError):
                if (reply := random.choice(self.servers).ask(request)).status != 503:
                    return reply
            time.sleep(0.01)
        raise TimeoutError("no replica has answered for 30 s")


@dataclass
class Job:
    key: int
    levels: list[Level]
    path: str = ""
    endings: list[bytes] = field(default_factory=list)  # each reply that said that it was over

    def submit(self, fleet: Fleet) -> None:
        items = [{"level": level.rows} for level in self.levels]
        route, body = ("batch", {"items": items}) if len(items) > 1 else ("solve", items[0])
        reply = fleet.ask(encode(f"/v1/sokoban/{route}?async=true", body, f"Idempotency-Key: {self.key}\r\n"))
        assert reply.status == 202, reply.body
        self.path = reply.headers[b"Location"].decode()

    def poll(self, fleet: Fleet) -> bool:
        reply = fleet.ask(encode(self.path))
        if self.endings or reply.json.get("state") not in ("queued", "running"):
            self.endings.append(reply.body)
        return bool(self.endings)

    def is_right(self) -> bool:
        job = json.loads(self.endings[0]) if self.endings else {}
        results = job["result"].get("results", [job["result"]]) if job.get("state") == "done" else []
        return [(each.get("cost"), each.get("optimal")) for each in results] == \
            [(level.cost, True) for level in self.levels] and job["progress"]["items_done"] == len(self.levels)


def plan_jobs() -> list[Job]:
    levels = [level for level in known_levels() if level.nodes < 20000] * 2
    return [Job(key, levels[key:key + (BATCH_SIZE if key % 10 == 0 else 1)]) for key in range(JOBS)]


def play_client(fleet: Fleet, jobs: list[Job]) -> None:
    """It submits in bursts, so that a kill finds submissions, searches and results under way."""
    for first in range(0, len(jobs), 5):
        for job in jobs[first:first + 5]:
            job.submit(fleet)
        for job in jobs[:first]:
            if not job.endings:
                job.poll(fleet)
        time.sleep(random.uniform(0, 0.4))


def run_jobs_through(fleet: Fleet, what: str, strike: Callable[[], None], longest_calm: float) -> None:
    jobs, strikes, end = plan_jobs(), 0, time.monotonic() + STRIKING_SECONDS
    with ThreadPoolExecutor(CLIENTS) as threads:
        clients = [threads.submit(play_client, fleet, jobs[first::CLIENTS]) for first in range(CLIENTS)]
        while not all(client.done() for client in clients) and time.monotonic() + longest_calm < end:
            time.sleep(random.uniform(0, longest_calm))
            strike()
            strikes += 1
        for client in clients:
            client.result()
    figures.at_most(f"{what} {strikes} times; all are over, after the last 202",
                    seconds_until(lambda: all([job.endings or job.poll(fleet) for job in jobs]), pause=0.1), 15, "s")
    check_jobs(fleet, jobs)


def check_jobs(fleet: Fleet, jobs: list[Job]) -> None:
    """A result holds its solve_ms, so one that was stored a second time would differ."""
    for place in range(len(fleet.servers)):
        fleet.restart(place)
    paths = [job.path for job in jobs]
    for job in jobs:
        job.submit(fleet)
        job.poll(fleet)
    figures.none_of("jobs lost, failed or wrong", [repr(job.endings[:1]) for job in jobs if not job.is_right()])
    figures.none_of("jobs whose ending changed", [repr(set(job.endings)) for job in jobs if len(set(job.endings)) > 1])
    figures.none_of("keys that gave a second job", [path for job, path in zip(jobs, paths) if job.path != path])
    time.sleep(1)
    figures.exactly("jobs in the store, and chunks waiting",
                    [int(fleet.servers[0].metric(f"puzzled_jobs_{name}")) for name in ("stored", "waiting")], [JOBS, 0])


def seconds_to_resume(store: Store) -> float:
    """Of a job that was running when its server died. Others need not wait for a lease."""
    with Fleet(store, 1) as fleet:
        fleet.ask(encode("/v1/frogs/solve?async=true", inputs.ENDLESS_FROGS | {"time_limit_ms": 3600000}))
        seconds_until(lambda: fleet.servers[0].metric("puzzled_jobs_running") == 1)
        fleet.restart(0)
        seconds = seconds_until(lambda: fleet.servers[0].metric("puzzled_jobs_running") == 1, pause=0.05)
    return seconds


def kills() -> None:
    """kill -9 at random moments during 1,000 jobs, with each store."""
    for kind in STORES:
        with new_store(kind) as store:
            with Fleet(store, 1, "--workers", 2) as fleet:
                run_jobs_through(fleet, f"{kind}, killed", lambda: fleet.restart(0), longest_calm=0.5)
            figures.at_most(f"{kind}: a job that was running resumes after", seconds_to_resume(store), 15, "s")


def replicas() -> None:
    """The same with three replicas, of which one is killed for good, while Redis is killed again and again."""
    with new_store("Redis") as store, Fleet(store, 3, "--workers", 1) as fleet:
        def strike() -> None:
            if len(fleet.servers) == 3:
                fleet.servers.pop().kill()
            store.kill()
            time.sleep(random.uniform(0, 0.5))
            store.start()

        run_jobs_through(fleet, "Redis killed", strike, longest_calm=3)


def outages() -> None:
    """Redis is away for longer than a lease, five times, while clients go on submitting. No server dies."""
    small_job = encode("/v1/frogs/solve?async=true", b"*W W*")
    with new_store("Redis") as store, Fleet(store, 2, "--workers", 2, "--lease-ms", 1000) as fleet:
        body = {"level": inputs.warehouse(24, 30), "time_limit_ms": 3600000}
        look = encode(fleet.ask(encode("/v1/sokoban/solve?async=true", body)).headers[b"Location"].decode())
        nodes = []
        for _ in range(5):
            time.sleep(0.5)
            store.kill()
            time.sleep(1.3)
            store.start()
            for _ in range(20):
                fleet.ask(small_job)
            time.sleep(0.5)
            nodes.append(fleet.ask(look).json["progress"]["expanded"])
        figures.exactly("the state of a long job", fleet.ask(look).json["state"], "running")
        figures.exactly("its search has gone on, and not begun again", nodes == sorted(set(nodes)), True)
