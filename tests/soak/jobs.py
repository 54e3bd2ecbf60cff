"""Jobs when a server stops in good order, when the disk is full, and over two replicas."""
import contextlib
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import figures
import inputs
from levels import known_levels
from rig import STORES, Server, Store, new_store, seconds_until, started
from wire import encode

DISK_MIB = 16


def submit(server: Server, route: str, body: object) -> str:
    reply = server.ask(encode(f"/v1/{route}?async=true", body, inputs.NO_CACHE))
    assert reply.status == 202, reply.body
    return reply.headers[b"Location"].decode()


def job_at(server: Server, path: str) -> Any:
    return server.ask(encode(path)).json


def seconds_until_state(server: Server, path: str, state: str, pause: float = 0.005) -> float:
    return seconds_until(lambda: job_at(server, path).get("state") == state, pause=pause)


def hand_back() -> None:
    """SIGTERM during a job, and during a batch: another replica takes over at once, with no lease to wait for."""
    levels = known_levels()[:100]
    for kind in STORES:
        with new_store(kind) as store, started(*store.flags, "--workers", 2, "--drain-ms", 2000) as leaving:
            endless = submit(leaving, "sokoban/solve", {"level": inputs.warehouse(24, 30), "time_limit_ms": 3600000})
            batch = submit(leaving, "sokoban/batch", {"items": [{"level": level.rows} for level in levels]})
            seconds_until(lambda: job_at(leaving, batch)["progress"]["items_done"] > 20)
            leaving.process.terminate()
            figures.at_most(f"{kind}: the job is queued again after",
                            seconds_until_state(leaving, endless, "queued") * 1000, 100, "ms")
            figures.exactly("it has a result", "result" in job_at(leaving, endless), False)
            with started(*store.flags, "--workers", 2) as heir:
                figures.at_most("a new replica runs it after", seconds_until_state(heir, endless, "running"), 1.5, "s")
                seconds_until_state(heir, batch, "done", pause=0.1)
                results = job_at(heir, batch)["result"]["results"]
                figures.none_of("items of the batch that are wrong, or cut short",
                                [str(each) for each, level in zip(results, levels, strict=True)
                                 if each["cost"] != level.cost or "stopped_by" in each])


@contextlib.contextmanager
def small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_MIB}m", "none", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", folder], check=True)


def corridor(length: int) -> object:
    return {"grid": ["2" * length], "start": [0, 0], "goal": [0, length - 1], "include_path": True}


def submit_until_refused(server: Server) -> dict[str, int]:
    """Returns the right cost of each job that was accepted."""
    costs = {}
    for length in range(1000, 9000):
        reply = server.ask(encode("/v1/grid/solve?async=true", corridor(length)))
        if reply.status != 202:
            break
        costs[reply.headers[b"Location"].decode()] = 2 * (length - 1)
    figures.show(f"the refusal after {len(costs)} jobs: {reply.json.get('code')}", str(reply.status),
                 "503 with Retry-After", reply.status == 503 and b"Retry-After" in reply.headers)
    return costs


def check_recovery(server: Server, costs: dict[str, int], earlier: dict[str, Any]) -> None:
    def cost_of(path: str) -> Any:
        return job_at(server, path).get("result", {}).get("cost")

    figures.at_most("with room again, every accepted job is right after",
                    seconds_until(lambda: all(cost_of(path) == costs[path] for path in costs), 30, pause=0.2), 15, "s")
    figures.none_of(f"earlier results that changed, of {len(earlier)}",
                    [path for path, job in earlier.items() if job_at(server, path) != job])
    figures.at_most("a new job is done after",
                    seconds_until_state(server, submit(server, "grid/solve", corridor(9)), "done"), 1.5, "s")


def fill_and_free(store: Store, ballast: Path, restart_while_full: bool) -> None:
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(started(*store.flags))
        paths = [submit(server, "grid/solve", corridor(length)) for length in range(1, 21)]
        for path in paths:
            seconds_until_state(server, path, "done")
        earlier = {path: job_at(server, path) for path in paths}
        ballast.write_bytes(bytes(DISK_MIB * 3 // 4 << 20))
        costs = submit_until_refused(server)
        if restart_while_full:
            server.kill()
            server = stack.enter_context(started(*store.flags))
        time.sleep(1)
        figures.exactly("a plain solve meanwhile", server.ask(inputs.SMALL_SOLVE).status, 200)
        ballast.unlink()
        if store.has_exited():
            store.start()
        check_recovery(server, costs, earlier)


def full_disk() -> None:
    """A real disk fills with jobs. Redis then exits, and is started again once there is room."""
    for kind, restart_while_full in ("SQLite", False), ("SQLite", True), ("Redis", False):
        figures.show(kind + ", and the server is killed and started while it is full" * restart_while_full, "")
        with small_disk() as disk, new_store(kind, within=disk) as store:
            fill_and_free(store, disk / "ballast", restart_while_full)


def time_batch(replicas: int) -> tuple[float, float]:
    """Seconds by the clock, and of the servers' CPU."""
    levels = known_levels()[:1000]
    with new_store("Redis") as store, contextlib.ExitStack() as stack:
        servers = [stack.enter_context(started(*store.flags, "--workers", 1)) for _ in range(replicas)]
        seconds_until(lambda: all(server.metric("puzzled_store_up") for server in servers))
        start = time.monotonic()
        path = submit(servers[0], "sokoban/batch", {"items": [{"level": level.rows} for level in levels]})
        servers[0].ask(encode(f"{path}/events"))
        seconds = time.monotonic() - start
        cpu_seconds = sum(server.cpu_ms() for server in servers) / 1000
        costs = [each["cost"] for each in job_at(servers[-1], path)["result"]["results"]]
        assert costs == [level.cost for level in levels]
    return seconds, cpu_seconds


def scaling() -> None:
    """A batch of 1,000 levels on two replicas of one worker, against one. It needs two idle cores."""
    gains = []
    for _ in range(11):  # a shared machine's speed moves by a fifth between runs, as the CPU times show
        (one, cpu_of_one), (two, cpu_of_two) = time_batch(1), time_batch(2)
        figures.show(f"on one, and on two, with {cpu_of_one:.1f} s and {cpu_of_two:.1f} s of CPU",
                     f"{one:.2f} s, {two:.2f} s")
        gains.append(one / two)
    figures.at_least("the median gain", statistics.median(gains), 1.8, "times")
