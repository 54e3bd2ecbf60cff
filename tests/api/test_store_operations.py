"""What docs/stores.md tells an operator: backups, locks, users, replicas, TLS, and puzzled_store_up."""
import contextlib
import fcntl
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import BUILD, EASY, PATIENCE, clean_environment, reserve_port, started, wait_until
from spec import ROOT
from stores import Redis, Sqlite, submit, when_over

JOB = "/v1/frogs/solve?async"


def back_up(address, file):
    return subprocess.run([BUILD / "puzzled", "--store", address, "--backup", file], capture_output=True, text=True,
                          env=clean_environment(), timeout=PATIENCE)


def test_a_backup_under_load_has_every_job_that_came_before(tmp_path):
    store, copy = Sqlite(tmp_path / "live"), tmp_path / "copy.db"
    with store.serve() as server, ThreadPoolExecutor(1) as thread:
        paths = [submit(server, "frogs/solve", EASY) for _ in range(10)]
        backup = thread.submit(back_up, store.address, copy)
        while not backup.done():
            submit(server, "frogs/solve", EASY)
        assert (backup.result().returncode, backup.result().stderr) == (0, "")
        later = submit(server, "frogs/solve", EASY)
        server.kill()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["copy.db", "live"]
    assert copy.stat().st_mode & 0o777 == 0o600
    for ending in "", "-wal", "-shm":
        store.file.with_name("jobs.db" + ending).unlink()
    shutil.copy(copy, store.file)
    with store.serve() as server:
        assert {when_over(server, path)["result"]["cost"] for path in paths} == {2}
        assert server.send(later).status == 404


def test_a_backup_that_fails_says_why_and_spoils_nothing(tmp_path):
    store, copy, notes = Sqlite(tmp_path), tmp_path / "copy.db", tmp_path / "notes"
    copy.write_text("the last backup")
    notes.write_text("not a database\n" * 100)
    (tmp_path / "in-use.db-wal").touch()
    with store.serve() as server:
        submit(server, "frogs/solve", EASY)
    for address, file, cause in [(f"sqlite:{tmp_path}/missing.db", copy, "can't be read"),
                                 (f"sqlite:{notes}", copy, "not a database"), ("off", copy, "only an SQLite store"),
                                 (store.address, store.file, "the store itself"),
                                 (store.address, tmp_path / "in-use.db", "-wal"),
                                 (store.address, tmp_path / "no/folder", "No such file")]:
        ended = back_up(address, file)
        assert ended.returncode == 1 and cause in ended.stderr
    assert copy.read_text() == "the last backup" and not (tmp_path / "missing.db").exists()


def test_sqlite_is_written_only_under_the_lock_file(tmp_path):
    """That keeps a checkpoint apart from another server's commit, which older SQLite versions need."""
    store = Sqlite(tmp_path)
    with store.serve() as server:
        when_over(server, submit(server, "frogs/solve", EASY))
        with store.file.with_name("jobs.db-lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            log = store.file.with_name("jobs.db-wal").read_bytes()
            link = server.begin(JOB, EASY)
            link.settimeout(0.3)
            with pytest.raises(TimeoutError):
                link.recv(1)
            assert store.file.with_name("jobs.db-wal").read_bytes() == log
        with link:
            link.settimeout(PATIENCE)
            assert link.recv(12) == b"HTTP/1.1 202"


def test_the_store_is_not_up_before_it_is_open():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        with started("--store", f"redis://127.0.0.1:{silent.getsockname()[1]}") as server, silent.accept()[0]:
            assert server.metric("puzzled_store_up") == 0
            silent.close()


def test_the_store_is_not_up_while_it_is_full(store):
    with store.serve() as server:
        when_over(server, submit(server, "frogs/solve", EASY))
        assert server.metric("puzzled_store_up") == 1
        store.fill_up(server)
        assert server.send(JOB, EASY)["code"] == "store_full"
        assert server.metric("puzzled_store_up") == 0
        store.make_room(server)
        wait_until(lambda: server.metric("puzzled_store_up") == 1)


def test_a_read_only_replica_is_not_up(tmp_path):
    """The primary that it is told to follow is a socket that never answers, so it keeps its data."""
    with Redis(tmp_path) as store, socket.create_server(("127.0.0.1", 0)) as primary:
        with store.serve() as server:
            path = submit(server, "frogs/solve", EASY)
            when_over(server, path)
            store.ask("REPLICAOF", "127.0.0.1", str(primary.getsockname()[1]))
            wait_until(lambda: server.metric("puzzled_store_up") == 0)
        with store.serve() as server:
            assert "read-only replica" in server.send(JOB, EASY)["detail"]
            assert server.metric("puzzled_store_up") == 0
            store.ask("REPLICAOF", "NO", "ONE")
            wait_until(lambda: server.metric("puzzled_store_up") == 1)
            assert server.send(path)["state"] == "done"


def test_a_redis_user_without_a_password_in_the_url(tmp_path):
    file = tmp_path / "password"
    file.write_text("app-secret\n")
    with Redis(tmp_path, "admin-secret") as store:
        store.ask("ACL", "SETUSER", "app", "on", ">app-secret", "~puzzled:*", "+@all")
        store.ask("ACL", "SETUSER", "open", "on", "nopass", "~puzzled:*", "+@all")
        for user, flags in ("app", ["--store-password-file", file]), ("open", []):
            with started("--store", f"redis://{user}@127.0.0.1:{store.port}", *flags) as server:
                submit(server, "frogs/solve", EASY)
                assert f"user={user} " in store.ask("CLIENT", "LIST")
        with started("--store", f"redis://admin-secret@127.0.0.1:{store.port}") as server:
            detail = server.send(JOB, EASY)["detail"]
            assert "redis://:PASSWORD@HOST" in detail and "secret" not in detail + server.log_line("unavailable")


@contextlib.contextmanager
def tunnel(folder, tls_port, host_name, certificate):
    """Runs stunnel with the example's settings, on loopback, and gives the port that it listens on."""
    port, settings = reserve_port(), (ROOT / "scripts/deploy/stunnel.conf").read_text()
    for old, new in [("127.0.0.1:6380", f"127.0.0.1:{port}"), ("redis.example.com:6379", f"127.0.0.1:{tls_port}"),
                     ("redis.example.com", host_name), ("/etc/ssl/certs/ca-certificates.crt", str(certificate))]:
        assert old in settings
        settings = settings.replace(old, new)
    (folder / "stunnel.conf").write_text(settings)
    with (folder / "stunnel.log").open("w") as log, \
            subprocess.Popen(["stunnel4", folder / "stunnel.conf"], stderr=log) as process:
        try:
            wait_until(lambda: "Configuration successful" in (folder / "stunnel.log").read_text())
            yield port
        finally:
            process.kill()


def test_the_tls_tunnel_of_the_manual(tmp_path):
    example = [line for line in (ROOT / "scripts/deploy/stunnel.conf").read_text().splitlines() if line[:1] != ";"]
    assert "\n".join(example) in (ROOT / "docs/stores.md").read_text()
    key, certificate, tls_port = tmp_path / "key.pem", tmp_path / "certificate.pem", reserve_port()
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-subj", "/CN=redis.test", "-keyout", key, "-out", certificate], check=True, capture_output=True)
    with Redis(tmp_path, options=["--tls-port", str(tls_port), "--tls-cert-file", certificate, "--tls-key-file", key,
                                  "--tls-auth-clients", "no"]):
        with tunnel(tmp_path, tls_port, "redis.test", certificate) as port, \
                started("--store", f"redis://127.0.0.1:{port}") as server:
            wait_until(lambda: server.metric("puzzled_store_up") == 1)
            assert when_over(server, submit(server, "frogs/solve", EASY))["result"]["cost"] == 2
        with tunnel(tmp_path, tls_port, "another.test", certificate) as port, \
                started("--store", f"redis://127.0.0.1:{port}") as server:
            wait_until(lambda: "Rejected by CERT" in (tmp_path / "stunnel.log").read_text())
            assert server.send(JOB, EASY)["code"] == "store_unavailable"
