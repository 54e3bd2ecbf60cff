"""Jobs on a service that many clients share: listing, event streams, backups and large values."""
import contextlib
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness  # type: ignore

import figures
import inputs
from overload import allow_many_files
from rig import STORES, Server, Store, new_store, seconds_until, started
from wire import Link, encode

SMALL_JOB = encode("/v1/frogs/solve?async=true", b"*W W*")


def submit_many(server: Server, request: bytes, count: int) -> list[str]:
    """Returns the jobs' paths."""
    replies = [server.ask(request) for _ in range(count)]
    assert {reply.status for reply in replies} == {202}
    return [reply.headers[b"Location"].decode() for reply in replies]


@contextlib.contextmanager
def server_that_runs_no_jobs(store: Store, *flags: object) -> Iterator[Server]:
    with store.plain.serve_without_running(*flags) as server:
        yield Server(server)


def page_ms(servers: dict[int, Server]) -> dict[int, float]:
    """The median time of the slowest kind of page, by the number of jobs. The servers are asked in turn, so that
    both meet the same noise. No job is done, so that filter has to reject them all."""
    slowest = dict.fromkeys(servers, 0.0)
    for query, size in {"": 100, "next=5000": 100, "state=queued&next=200": 100, "state=done": 0}.items():
        turns = [{count: server.ask(encode(f"/v1/jobs?{query}")) for count, server in servers.items()}
                 for _ in range(101)]
        for count in servers:
            assert len(turns[0][count].json["jobs"]) == size
            slowest[count] = max(slowest[count], statistics.median(turn[count].ms for turn in turns))
    return slowest


def listing() -> None:
    """A page of 100 among 10,000 jobs, and among 100,000, on each store."""
    for kind in STORES:
        with contextlib.ExitStack() as stack:
            servers = {}
            for count in 10000, 100000:
                store = stack.enter_context(new_store(kind))
                flags = ("--list-jobs", "--max-jobs", count)
                servers[count] = stack.enter_context(server_that_runs_no_jobs(store, *flags))
                submit_many(servers[count], SMALL_JOB, count)
            times = page_ms(servers)
        figures.at_most(f"{kind}: among 10,000", times[10000], 20, "ms")
        figures.at_most("among 100,000, with a quarter for noise", times[100000], round(times[10000] * 1.25, 2), "ms")


def streams() -> None:
    """1,000 event streams of 100 jobs are opened at once, and each gets its job's end."""
    allow_many_files()
    for kind in STORES:
        with new_store(kind) as store, server_that_runs_no_jobs(store) as server, contextlib.ExitStack() as stack:
            paths = submit_many(server, SMALL_JOB, 100)
            links = [stack.enter_context(Link(server.port)) for _ in range(1000)]
            for link, path in zip(links, paths * 10):
                link.send(encode(f"{path}/events"))
            seconds_until(lambda: all(link.has_news() for link in links))
            stack.enter_context(started(*store.flags))
            replies = [link.receive() for link in links]
            figures.none_of(f"{kind}: streams that were refused, or had no end",
                            [repr(reply) for reply in replies if reply.status != 200 or b"id: done" not in reply.body])


def backup() -> None:
    """A backup is taken while two servers accept and run 1,000 jobs, and is restored in a new folder."""
    with new_store("SQLite") as store, tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as threads:
        copy = Path(folder, "copy.db")
        with started(*store.flags) as one, started(*store.flags) as other:
            job = encode("/v1/frogs/solve?async=true", inputs.ENDLESS_FROGS | {"time_limit_ms": 5})
            before = submit_many(one, job, 500)
            during = [threads.submit(submit_many, server, job, 250) for server in (one, other)]
            subprocess.run([harness.BUILD / "puzzled", *store.flags, "--backup", copy], check=True)
            figures.exactly("jobs were still arriving when it ended", any(not each.done() for each in during), True)
            for each in during:
                each.result()
        restored = Path(folder, "new", "jobs.db")
        restored.parent.mkdir()
        shutil.copy(copy, restored)
        with started("--store", f"sqlite:{restored}") as server:
            def unfinished() -> list[str]:
                return [path for path in before if server.ask(encode(path)).json.get("state") != "done"]

            seconds_until(lambda: not unfinished(), 60, pause=1)
            figures.none_of(f"jobs accepted before it that are missing or unfinished, of {len(before)}", unfinished())


def large_values() -> None:
    """A job of 513 MiB is refused without being sent to Redis, which would close the connection."""
    with new_store("Redis") as store, started(*store.flags, "--max-body-mb", 600, "--memory-mb", 4000,
                                              "--max-jobs-mb", 4000) as server:
        reply = server.ask(encode("/v1/frogs/solve?async=true", b'{"start":"*W","goal":"W*"}' + b" " * (513 << 20)))
        figures.exactly("its status, and whether it names the store", (reply.status, b"job store" in reply.body),
                        (413, True))
        figures.exactly("the connection was lost", server.has_logged("unavailable"), False)
