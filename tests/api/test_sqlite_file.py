"""The SQLite file through a full disk, an upgrade and a backup, and addresses that name no store."""
import contextlib
import re
import resource
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import BUILD, EASY, PATIENCE, clean_environment, reserve_port, started, wait_until
from spec import ROOT
from stores import Sqlite, submit, when_over
from test_stored_formats import CONTENTS, store_with

JOB = "/v1/frogs/solve?async"


@pytest.fixture
def small_disk(tmp_path):
    """A file system of 2 MiB in a namespace of its own: its folder as seen from here, and a way to serve on it."""
    script = 'mount -t tmpfs -o size=2m none "$0" && echo mounted && read -r _'
    with subprocess.Popen(["unshare", "--map-root-user", "--mount", "sh", "-c", script, tmp_path],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("it needs user namespaces")
        enter = (f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials", BUILD / "puzzled")
        yield Path(f"/proc/{holder.pid}/root{tmp_path}"), lambda: started(
            "--store", f"sqlite:{tmp_path}/100% jobs?.db", program="nsenter", port_flag=(*enter, "--port", "0"))


def fill(folder):
    with pytest.raises(OSError, match="No space"):
        (folder / "filler").write_bytes(bytes(3 << 20))


@pytest.mark.parametrize("crashes, spare_kib", [(False, 0), (False, 32), (True, 0)])
def test_jobs_can_be_read_after_a_restart_on_a_full_disk(small_disk, crashes, spare_kib):
    folder, serve = small_disk
    with serve() as server:
        path = submit(server, "frogs/solve", EASY)
        when_over(server, path)
        if crashes:
            server.kill()
            next(folder.glob("*-shm")).write_bytes(b"")  # its room goes to the filler, and the job is only in the log
    (folder / "spare").write_bytes(bytes(spare_kib << 10))
    fill(folder)
    (folder / "spare").unlink()
    with serve() as server, serve() as other:
        assert [each.send(path)["result"]["cost"] for each in (server, other)] == [2, 2]
        assert server.send(JOB, EASY)["code"] == "store_full" and server.metric("puzzled_store_up") == 0
        assert server.log_line("the disk is full") and server.send(path)["state"] == "done"
        (folder / "filler").unlink()
        wait_until(lambda: server.metric("puzzled_store_up") and other.metric("puzzled_store_up"))
        assert when_over(other, submit(server, "frogs/solve", EASY))["result"]["cost"] == 2


def test_a_server_that_starts_on_a_full_disk_spoils_no_read_of_another(small_disk):
    folder, serve = small_disk
    with serve() as server:
        path = submit(server, "frogs/solve", EASY)
        when_over(server, path)
    fill(folder)

    def start_others():
        for _ in range(30):
            with serve() as other:
                assert other.send(path).status == 200

    with serve() as server, ThreadPoolExecutor(1) as thread:
        others = thread.submit(start_others)
        while not others.done():
            assert server.send(path).status == 200
        others.result()


def test_jobs_can_be_read_after_a_restart_when_no_file_may_grow(tmp_path):
    store = Sqlite(tmp_path)
    with store.serve() as server:
        path = submit(server, "frogs/solve", EASY)
        when_over(server, path)
    limited = (f"--fsize=4000:{resource.RLIM_INFINITY}", BUILD / "puzzled", "--port", "0")
    with started("--store", store.address, program="prlimit", port_flag=limited) as server:
        assert server.send(path)["result"]["cost"] == 2 and server.send(JOB, EASY)["code"] == "store_full"
        store.make_room(server)
        wait_until(lambda: server.send(JOB, EASY).status == 202)


def contents_of(file):
    with contextlib.closing(sqlite3.connect(file)) as database:
        return database.execute("PRAGMA user_version").fetchone(), list(database.iterdump())


@pytest.mark.parametrize("version", range(1, len(list(ROOT.glob("server/store/sqlite/migrations/*.sql")))))
def test_a_migration_is_logged_and_first_leaves_a_copy(tmp_path, version):
    name, copy = f"sqlite-{version}.sql", tmp_path / f"jobs.db.format-{version}"
    with store_with(name, tmp_path) as store:
        before = contents_of(store.file)
        with store.serve() as server:
            assert str(copy) in server.log_line(f"migrated the job store from format {version} to")
        assert contents_of(copy) == before != contents_of(store.file) and copy.stat().st_mode & 0o777 == 0o600
        copy.unlink()
        with store.serve() as server:
            assert server.send(CONTENTS[name]["jobs"]["done"])["state"] == "done"
        assert list(tmp_path.glob("*.format-*")) == []


def test_a_store_that_cannot_be_copied_is_not_migrated(tmp_path):
    (tmp_path / "jobs.db.format-1").mkdir()
    with store_with("sqlite-1.sql", tmp_path) as store:
        before = contents_of(store.file)
        with store.serve() as server:
            assert "must be copied before it is migrated" in server.send(JOB, EASY)["detail"]
        assert contents_of(store.file) == before


def test_a_backup_syncs_the_copy_and_then_its_folder(tmp_path):
    store = Sqlite(tmp_path / "live")
    with store.serve() as server:
        submit(server, "frogs/solve", EASY)
    assert list(store.file.parent.glob("*.format-*")) == []
    calls = subprocess.run(["strace", "-y", "-e", "trace=/sync$|^rename", BUILD / "puzzled", "--store", store.address,
                            "--backup", "copy.db"], cwd=tmp_path, capture_output=True, text=True, check=True,
                           env=clean_environment({"ASAN_OPTIONS": "detect_leaks=0"}), timeout=PATIENCE).stderr
    folder = re.escape(str(tmp_path))
    assert re.search(rf"sync\(\d+<{folder}/copy\.db\.\w+>\).*rename.*fsync\(\d+<{folder}>\) += 0", calls, re.DOTALL)


@pytest.mark.parametrize("address, cause", [
    ("sqlite::memory:", "no file name"), ("sqlite:file:jobs?mode=memory", "no file name"),
    ("redis+sentinel://:hush@localhost/main", "Sentinel is not supported"),
    ("sentinel://localhost:26379", "Sentinel is not supported")])
def test_an_address_that_is_not_supported_is_refused_plainly(tmp_path, address, cause):
    ended = subprocess.run([BUILD / "puzzled", "--port", "0", "--store", address], capture_output=True, text=True,
                           cwd=tmp_path, env=clean_environment(), timeout=PATIENCE)
    assert ended.returncode == 2 and cause in ended.stderr and "hush" not in ended.stderr
    assert list(tmp_path.iterdir()) == []


def test_an_address_that_leads_to_a_sentinel_is_refused_plainly(tmp_path):
    port, settings = reserve_port(), tmp_path / "sentinel.conf"
    settings.write_text(f"bind 127.0.0.1\nport {port}\n")
    with subprocess.Popen(["redis-server", settings, "--sentinel"], cwd=tmp_path) as sentinel:
        try:
            with started("--store", f"redis://127.0.0.1:{port}") as server:
                server.log_line("Sentinel is not supported")
                assert "Sentinel is not supported" in server.send(JOB, EASY)["detail"]
        finally:
            sentinel.kill()
