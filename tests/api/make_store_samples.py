"""Writes a sample of each store's current format into stored/, for test_stored_formats.py.

Run it once for a new format, from this folder: python3 make_store_samples.py NAME, where NAME starts with the
format's number. It writes sqlite-NAME.sql and redis-NAME.txt, and adds them to contents.json.
"""
import contextlib
import json
import re
import sqlite3
import sys
import tempfile
from pathlib import Path

from harness import EASY, HARD
from stores import ENDLESS, ROOMY, Redis, Sqlite, job_when, submit, when_over

STORED = Path(__file__).with_name("stored")
FLAGS = ("--workers", 1, "--job-ttl-s", 2 ** 31 - 1, "--lease-ms", 1000, "--stored-maps-mb", 1)


def add_jobs_that_are_over(store, jobs):
    with store.serve_without_running(*FLAGS) as server:
        jobs["cancelled"] = submit(server, "frogs/solve", EASY)
        server.send(jobs["cancelled"], method="DELETE")
        gone = server.send("/v1/grid/maps", {"grid": ["1" + "0" * 1099] * 1000})  # too large to be stored
        jobs["failed"] = submit(server, "grid/batch", {"map_id": gone["map_id"], "items": [{}, {}]})
    with store.serve(*FLAGS) as server:
        jobs["done"] = submit(server, "frogs/solve", EASY, {"Idempotency-Key": "first"})
        jobs["cancelled batch"] = submit(server, "frogs/batch", {"items": [EASY, ENDLESS, EASY | {"id": "last"}]},
                                         {"Accept": "text/csv"})
        job_when(server, jobs["cancelled batch"], lambda job: job["progress"]["expanded"] > 1000)
        server.send(jobs["cancelled batch"], method="DELETE")
        assert [when_over(server, path)["state"] for path in jobs.values()] == \
            ["cancelled", "failed", "done", "cancelled"]


def add_unfinished_jobs(store, jobs):
    """The server is killed while it holds leases on the first two."""
    with store.serve(*FLAGS, "--workers", 2) as server:
        jobs["improving"] = submit(server, "sokoban/solve", {"level": ROOMY, "time_limit_ms": 3600000})
        job_when(server, jobs["improving"], lambda job: job["progress"]["cost"])
        jobs["half done"] = submit(server, "frogs/batch", {"items": [EASY, HARD | {"time_limit_ms": 400}, EASY]})
        jobs["queued"] = submit(server, "grid/solve?start=0,0&goal=0,2", "1,9,1\n1,1,1\n")
        job_when(server, jobs["half done"], lambda job: job["progress"]["items_done"] == 1)
        server.kill()


def add_what_a_key_owns(store, keys, ownerless_map):
    """Her job is queued, and holds a map that she has deleted. She has also deleted the map without an owner."""
    keys.write_text("key name=ann")
    key = {"Authorization": "Bearer key"}
    with store.serve_without_running(*FLAGS, "--api-key-file", keys) as server:
        kept, deleted = (server.send("/v1/grid/maps", {"grid": [row]}, key)["map_id"] for row in ("123", "145"))
        job = server.send("/v1/grid/solve?async", {"map_id": deleted, "start": [0, 0], "goal": [0, 2]}, key)
        for each in deleted, ownerless_map:
            server.send(f"/v1/grid/maps/{each}", None, key, "DELETE")
    return {"events": job["events"], "kept map": kept, "deleted maps": [deleted, ownerless_map]}


def fill(store, folder):
    jobs = {}
    with store.serve(*FLAGS) as server:
        maps = [server.send("/v1/grid/maps", body)["map_id"] for body in (
            {"grid": [[1, 9, 0.5], [1, 1, 1]], "diagonal": "always"}, {"grid": ["191", "111"]})]
    add_jobs_that_are_over(store, jobs)
    add_unfinished_jobs(store, jobs)
    return {"jobs": jobs, "maps": maps, "of ann": add_what_a_key_owns(store, folder / "keys", maps[0])}


def dump_sqlite(store):
    with contextlib.closing(sqlite3.connect(store.file)) as database:
        for pragma in "application_id", "user_version":
            yield f"PRAGMA {pragma} = {database.execute(f'PRAGMA {pragma}').fetchone()[0]};"
        yield from database.iterdump()


def dump_redis(store):
    def quoted_values(*command):
        return re.findall(r'"(?:[^"\\]|\\.)*"', store.ask("--csv", *command))

    for key in sorted(store.ask("KEYS", "*").split()):
        kind = store.ask("TYPE", key)
        if kind == "string":
            yield f"SET {key} {quoted_values('GET', key)[0]}"
        elif kind == "hash":
            values = quoted_values("HGETALL", key)
            yield from (f"HSET {key} {name} {value}" for name, value in sorted(zip(values[::2], values[1::2])))
        elif kind == "set":
            yield from (f"SADD {key} {member}" for member in sorted(quoted_values("SMEMBERS", key)))
        else:
            values = quoted_values("ZRANGE", key, "0", "-1", "WITHSCORES")
            yield from (f"ZADD {key} {score} {member}" for member, score in zip(values[::2], values[1::2]))


def let_leases_lapse(store):
    """So that they have lapsed whatever the clock says where the sample is opened."""
    if isinstance(store, Sqlite):
        with contextlib.closing(sqlite3.connect(store.file)) as database, database:
            database.execute("UPDATE job_chunks SET until_ms = 1 WHERE until_ms > 0")
    else:
        for key in "puzzled:leased", "puzzled:lapsed":
            for chunk in store.ask("ZRANGE", key, "0", "-1").split():
                store.ask("ZADD", key, "1", chunk)


def main(name):
    contents = json.loads((STORED / "contents.json").read_text())
    for kind, dump, file in (Sqlite, dump_sqlite, f"sqlite-{name}.sql"), (Redis, dump_redis, f"redis-{name}.txt"):
        with tempfile.TemporaryDirectory() as folder, kind(Path(folder)) as store:
            contents[file] = fill(store, Path(folder))
            let_leases_lapse(store)
            (STORED / file).write_text("".join(line + "\n" for line in dump(store)))
    (STORED / "contents.json").write_text(json.dumps(contents, indent=2) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
