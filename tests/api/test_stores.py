"""Finding and opening the store, and the maps in it."""
import contextlib
import sqlite3
import subprocess
import urllib.parse
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import BUILD, EASY, clean_environment, started, wait_until
from stores import Redis, Sqlite, submit, when_over

JOB = "/v1/frogs/solve?async"


def refusal(server):
    reply = server.send(JOB, EASY)
    assert (reply.status, reply["code"]) == (503, "store_unavailable")
    assert server.send("/v1/frogs/solve", EASY)["cost"] == 2
    return reply["detail"]


@pytest.mark.parametrize("variables, file", [({"XDG_STATE_HOME": "{}/new/state"}, "new/state/puzzled/jobs.db"),
                                             ({"XDG_STATE_HOME": "", "HOME": "{}"}, ".local/state/puzzled/jobs.db")])
def test_servers_that_start_together_share_the_default(tmp_path, variables, file):
    variables = {name: value.format(tmp_path) for name, value in variables.items()}
    with contextlib.ExitStack() as stack, ThreadPoolExecutor(3) as threads:
        servers = list(threads.map(lambda _: stack.enter_context(started(variables=variables)), range(3)))
        for path in list(threads.map(lambda server: submit(server, "frogs/solve", EASY), servers * 5)):
            assert when_over(servers[0], path)["result"]["cost"] == 2
    assert (tmp_path / file).stat().st_mode & 0o777 == 0o600


def run_sql(file, script):
    with contextlib.closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def scribble(file):
    with file.open("r+b") as pages:
        pages.seek(2 * 4096)
        pages.write(b"\xAA" * 8192)


@pytest.mark.parametrize("spoil, cause", [
    (lambda file: file.write_text("my notes\n" * 100), "damaged"),
    (lambda file: file.write_bytes(file.read_bytes()[:10000]), "damaged"),
    (scribble, "damaged"),
    (lambda file: run_sql(file, "PRAGMA user_version = 999"), "newer release"),
    (lambda file: (file.unlink(), run_sql(file, "CREATE TABLE recipes (name)")), "another program"),
])
def test_a_database_in_doubt_is_reported_and_left_alone(tmp_path, spoil, cause):
    store = Sqlite(tmp_path)
    with store.serve() as server:
        path = submit(server, "frogs/solve", EASY)
    whole = store.file.read_bytes()
    spoil(store.file)
    spoilt = store.file.read_bytes()
    with store.serve() as server:
        assert cause in refusal(server) and str(store.file) in server.log_line(cause)
        assert store.file.read_bytes() == spoilt
        (tmp_path / "restored").write_bytes(whole)
        (tmp_path / "restored").replace(store.file)
        assert when_over(server, path)["result"]["cost"] == 2


def test_a_folder_that_cannot_be_made_yet(tmp_path):
    (tmp_path / "state").touch()
    with started("--store", f"sqlite:{tmp_path}/state/jobs.db") as server:
        assert "Not a directory" in refusal(server)
        (tmp_path / "state").unlink()
        wait_until(lambda: server.send(JOB, EASY).status == 202)


def test_no_store():
    with started("--store", "off") as server:
        assert "--store off" in refusal(server)
        made = server.send("/v1/grid/maps", {"grid": ["11"]})
        assert not made["shared"] and server.send(made.headers["Location"], method="DELETE").status == 204


def test_a_newer_redis_is_left_alone(tmp_path):
    with Redis(tmp_path) as store:
        store.ask("SET", "puzzled:version", "999")
        with store.serve() as server:
            assert "newer release" in refusal(server)
        assert store.ask("KEYS", "*") == "puzzled:version"


def test_redis_passwords(tmp_path):
    password = "s3 cr@t/:%41"
    quoted, file = urllib.parse.quote(password, safe=""), tmp_path / "password"
    file.write_bytes(f"\ufeff{password}\r\n".encode())
    with Redis(tmp_path, password) as store:
        place = f"127.0.0.1:{store.port}"
        for flags in [[f"redis://:{quoted}@{place}"], [f"valkey://default:{quoted}@localhost:{store.port}/3"],
                      [f"redis://{place}/", "--store-password-file", file]]:
            with started("--store", *flags) as server:
                submit(server, "frogs/solve", EASY)
                assert "s3" not in server.log_line("the job store")
        assert [store.ask("-n", database, "HGET", "puzzled:totals", "jobs") for database in "03"] == ["2", "1"]
        for address, cause in [(f"redis://{place}", "NOAUTH"), (f"redis://:s3wrong@{place}", "WRONGPASS")]:
            with started("--store", address) as server:
                assert cause in refusal(server) and "s3" not in server.log_line(cause)


@pytest.mark.parametrize("address", ["jobs.db", "sqlite:", "redis://", "redis://:hush@localhost:99999",
                                     "redis://:hush@localhost/zero", "redis://[::1", "rediss://:hush@localhost"])
def test_an_address_that_is_none(address):
    ended = subprocess.run([BUILD / "puzzled", "--port", "0", "--store", address], capture_output=True, text=True,
                           env=clean_environment(), timeout=60)
    assert ended.returncode == 2 and "sqlite:PATH" in ended.stderr and "hush" not in ended.stderr


@pytest.mark.parametrize("grid, cost", [(["191", "111"], 2 * 2 ** 0.5), ([[1, 9, 0.5], [1, 1, 1]], 1.5 * 2 ** 0.5)])
def test_a_map_works_on_every_replica_until_it_is_deleted(store, grid, cost):
    with store.serve() as one, store.serve() as other:
        made = one.send("/v1/grid/maps", {"grid": grid, "diagonal": "always"})
        query = {"map_id": made["map_id"], "start": [0, 0], "goal": [0, 2]}
        assert other.send("/v1/grid/solve", query)["cost"] == pytest.approx(cost)
        assert made["shared"] and other.send(made.headers["Location"]).json == made.json
        assert when_over(one, submit(other, "grid/solve", query))["result"]["cost"] == pytest.approx(cost)
        assert one.send(made.headers["Location"], method="DELETE").status == 204
        wait_until(lambda: other.send("/v1/grid/solve", query).status == 404)


def walled(cost, side):
    """A fraction makes it take 8 bytes a cell, and the walls make its tables quick to make."""
    return "\n".join([f"{cost}.5" + ",1" * (side - 1)] + ["0" + ",0" * (side - 1)] * (side - 1))


def test_the_least_recently_used_grid_leaves_the_store(store):
    with store.serve("--stored-maps-mb", 1, "--map-cache-mb", 4) as server:
        places = [server.send("/v1/grid/maps", walled(cost, 212)).headers["Location"] for cost in (2, 3, 2, 4)]
        assert not server.send("/v1/grid/maps", walled(2, 370))["shared"]
    with store.serve() as server:
        assert [server.send(place, method="DELETE").status for place in places[1:]] == [404, 204, 204]


def test_a_damaged_grid_is_never_searched(tmp_path):
    store = Sqlite(tmp_path)
    with store.serve() as server:
        made = server.send("/v1/grid/maps", {"grid": ["11"]})
    run_sql(store.file, "UPDATE object_bytes SET bytes = CAST(x'09' || substr(bytes, 2) AS BLOB)")
    with store.serve() as server:
        assert server.send(made.headers["Location"])["code"] == "map_not_found"
        server.send("/v1/grid/maps", {"grid": ["11"]})
    with store.serve() as server:
        assert server.send(made.headers["Location"]).json == made.json
