"""What any release has stored opens whole. make_store_samples.py adds a new format to stored/; no sample changes."""
import contextlib
import json
import re
import sqlite3
import subprocess
from pathlib import Path

import pytest

from harness import EASY, wait_until
from stores import SHORT_LEASE, Redis, Sqlite, job_when, submit, when_over

STORED = Path(__file__).with_name("stored")
CONTENTS = json.loads((STORED / "contents.json").read_text())


@contextlib.contextmanager
def store_with(name, folder):
    text = (STORED / name).read_text()
    with (Sqlite if name.startswith("sqlite") else Redis)(folder) as store:
        if isinstance(store, Sqlite):
            with contextlib.closing(sqlite3.connect(store.file)) as database:
                database.executescript(text)
        else:
            subprocess.run(["redis-cli", "-h", "127.0.0.1", "-p", str(store.port)], input=text, text=True, check=True,
                           capture_output=True)
        yield store


def check_later_samples(server, paths):
    """The first samples lack these three jobs. In format 1, the one that was improving has no stored solution."""
    assert server.send(paths["failed"])["error"]["code"] == "map_not_found"
    assert [(each.get("id"), each.get("stopped_by")) for each in
            when_over(server, paths["cancelled batch"])["result"]["results"]] == \
        [(None, None), (None, "cancelled"), ("last", "cancelled")]
    assert [each["item"] for each in server.send(paths["cancelled batch"] + "/results")["results"]] == [0]
    best = job_when(server, paths["improving"], lambda job: "best" in job)["best"]
    server.send(paths["improving"], method="DELETE")
    assert when_over(server, paths["improving"])["result"]["cost"] <= best["cost"]


@pytest.mark.parametrize("name", CONTENTS)
def test_it_opens_whole(tmp_path, name):
    paths, maps = CONTENTS[name]["jobs"], CONTENTS[name]["maps"]
    with store_with(name, tmp_path) as store, store.serve("--list-jobs", *SHORT_LEASE) as server:
        if "failed" in paths:
            check_later_samples(server, paths)
        if "-1" not in name:
            assert server.send(paths["cancelled batch"] + "/file").text.startswith("item,id,title,")
        jobs = {label: when_over(server, path) for label, path in paths.items()}
        assert (jobs["done"]["result"]["cost"], jobs["queued"]["result"]["cost"]) == (2, 4)
        assert (jobs["cancelled"]["state"], jobs["cancelled"]["result"]["status"]) == ("cancelled", "unknown")
        assert [each.get("stopped_by") for each in jobs["half done"]["result"]["results"]] == [None, "time", None]
        assert [each["item"] for each in server.send(paths["half done"] + "/results")["results"]] == [0, 1, 2]
        assert [jobs[label]["progress"]["items_done"] for label in ("done", "half done", "cancelled")] == [1, 3, 0]
        assert submit(server, "frogs/solve", EASY, {"Idempotency-Key": "first"}) == paths["done"]
        costs = [server.send("/v1/grid/solve", {"map_id": each, "start": [0, 0], "goal": [0, 2]})["cost"]
                 for each in maps]
        assert costs == pytest.approx([1.5 * 2 ** 0.5, 4])
        assert sorted((job["id"], job["state"]) for job in server.send("/v1/jobs")["jobs"]) == \
            sorted((job["id"], job["state"]) for job in jobs.values())
        assert server.send("/v1/jobs?state=running")["jobs"] == server.send("/v1/jobs?state=queued")["jobs"] == []
        wait_until(lambda: server.metric("puzzled_jobs_stored") == len(paths) + ("of ann" in CONTENTS[name]))
        wait_until(lambda: server.metric("puzzled_jobs_waiting") == 0)
        assert len({job["events"][-32:] for job in jobs.values()}) == len(jobs)
        assert all(job["expires"] for job in jobs.values())
        old = re.search(r"\d", name)[0]
        assert (f"migrated the job store from format {old} to 3" in server.log.read_text()) == (old != "3")


@pytest.mark.parametrize("name", CONTENTS)
def test_it_opens_whole_for_a_server_with_keys(tmp_path, name):
    def statuses(key, map_ids):
        return [server.send(f"/v1/grid/maps/{each}", headers=key).status for each in map_ids]

    ann, bob = ({"Authorization": f"Bearer {key}"} for key in ("key", "other"))
    keys, owned = tmp_path / "keys", CONTENTS[name].get("of ann")
    keys.write_text("key name=ann\nother name=bob")
    with store_with(name, tmp_path) as store, store.serve("--api-key-file", keys, *SHORT_LEASE) as server:
        assert statuses(bob, CONTENTS[name]["maps"]) == [200, 200]
        assert '"cost":2' in server.send(server.send(CONTENTS[name]["jobs"]["done"], headers=bob)["events"]).text
        if owned:
            assert statuses(ann, [owned["kept map"], *owned["deleted maps"]]) == [200, 404, 404]
            assert statuses(bob, [owned["kept map"]]) == [404]
            assert '"cost":9' in server.send(owned["events"]).text
            assert server.send(owned["events"].partition("/events")[0], headers=bob).status == 404


def test_a_redis_that_lost_a_job_under_format_2(tmp_path):
    """A claim of that release then left a hash with a few fields."""
    paths = CONTENTS["redis-2.txt"]["jobs"]
    with store_with("redis-2.txt", tmp_path) as store:
        key = "puzzled:job:" + paths["improving"].rpartition("/")[2]
        store.ask("DEL", key, "puzzled:version")
        store.ask("HSET", key, "started", "1", "tries:0", "1")
        with store.serve(*SHORT_LEASE) as server:
            assert when_over(server, paths["queued"])["result"]["cost"] == 4
            wait_until(lambda: server.metric("puzzled_jobs_stored") == len(paths) - 1)


@pytest.mark.parametrize("name", ["sqlite-1.sql", "redis-1.txt"])
def test_a_job_from_before_keys_had_names_is_found_by_its_id_and_by_a_retry(tmp_path, name):
    path, key = CONTENTS[name]["jobs"]["done"], {"Authorization": "Bearer key"}
    keys = tmp_path / "keys"
    keys.write_text("key name=ann")
    with store_with(name, tmp_path) as store, store.serve_without_running("--api-key-file", keys) as server:
        assert server.send(path, headers=key)["result"]["cost"] == 2
        assert submit(server, "frogs/solve", EASY, key | {"Idempotency-Key": "first"}) == path
        assert server.send("/v1/jobs", headers=key)["jobs"] == []
