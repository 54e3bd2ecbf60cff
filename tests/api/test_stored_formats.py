"""What any release has stored opens whole. A new format adds its files to stored/, and none there ever changes."""
import contextlib
import json
import sqlite3
import subprocess
from pathlib import Path

import pytest

from harness import EASY, wait_until
from stores import Redis, Sqlite, submit, when_over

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


@pytest.mark.parametrize("name", CONTENTS)
def test_it_opens_whole(tmp_path, name):
    paths, maps = CONTENTS[name]["jobs"], CONTENTS[name]["maps"]
    with store_with(name, tmp_path) as store, store.serve() as server:
        jobs = {label: when_over(server, path) for label, path in paths.items()}
        assert (jobs["done"]["result"]["cost"], jobs["queued"]["result"]["cost"]) == (2, 4)
        assert (jobs["cancelled"]["state"], jobs["cancelled"]["result"]["status"]) == ("cancelled", "unknown")
        assert [each["cost"] for each in jobs["half done"]["result"]["results"]] == [2, None, 2]
        assert submit(server, "frogs/solve", EASY, {"Idempotency-Key": "first"}) == paths["done"]
        costs = [server.send("/v1/grid/solve", {"map_id": each, "start": [0, 0], "goal": [0, 2]})["cost"]
                 for each in maps]
        assert costs == pytest.approx([1.5 * 2 ** 0.5, 4])
        wait_until(lambda: server.metric("puzzled_jobs_stored") == 4)
