"""The two job stores, each in a folder of its own, and what a client does with a job."""
import contextlib
import json
import resource
import sqlite3
import subprocess

import spec
from harness import HARD, PATIENCE, reserve_port, started, wait_until

ENDLESS = HARD | {"time_limit_ms": 3600000, "memory_limit_mb": 2000}
SHORT_LEASE = ("--lease-ms", 500)

# A Sokoban level that is soon solved, and never proven.
ROOMY = ["#" * 17, "#@" + " " * 14 + "#", *["# " + "$  ." * 3 + "  #", "#" + " " * 15 + "#",
                                            "#  " + ". $ " * 3 + " #", "#" + " " * 15 + "#"] * 3, "#" * 17]


class Store:
    def serve(self, *flags):
        return started("--store", self.address, *flags)

    @contextlib.contextmanager
    def serve_without_running(self, *flags):
        """A server that is draining still answers the job routes, but claims no work."""
        with self.serve("--drain-ms", 3600000, *flags) as server:
            server.process.terminate()
            wait_until(lambda: server.send("/readyz").status == 503)
            yield server

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass


class Sqlite(Store):
    def __init__(self, folder):
        self.file = folder / "jobs.db"
        self.address = f"sqlite:{self.file}"

    def has_object(self, key):
        with contextlib.closing(sqlite3.connect(f"file:{self.file}?mode=ro", uri=True)) as database:
            return database.execute("SELECT count(*) FROM object_bytes WHERE object = ?", [key]).fetchone()[0] == 1

    def fill_up(self, server):
        """No file of the server's can grow, which is all that it would see of a full disk."""
        size = self.file.with_name("jobs.db-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def make_room(self, server):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


class Redis(Store):
    def __init__(self, folder, password=None, options=()):
        self.folder, self.password, self.options, self.port = folder, password, options, reserve_port()
        self.address = f"redis://127.0.0.1:{self.port}"

    def start(self):
        self.process = subprocess.Popen(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder, "--save", "",
             "--appendonly", "yes", "--appendfsync", "always", "--requirepass", self.password or "", *self.options],
            stdout=subprocess.DEVNULL)
        wait_until(lambda: self.process.poll() is not None or self.ask("PING") == "PONG")
        assert self.process.poll() is None

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ask(self, *words):
        login = ["--no-auth-warning", "-a", self.password] if self.password else []
        return subprocess.run(["redis-cli", "-h", "127.0.0.1", "-p", str(self.port), *login, *words],
                              capture_output=True, text=True, timeout=PATIENCE).stdout.strip()

    def has_object(self, key):
        return self.ask("EXISTS", "puzzled:object:" + key) == "1"

    def fill_up(self, _):
        self.ask("CONFIG", "SET", "maxmemory", "1")

    def make_room(self, _):
        self.ask("CONFIG", "SET", "maxmemory", "0")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()


def submit(server, route, body, headers=None):
    """Returns the job's path."""
    reply = server.send(f"/v1/{route}{'&' if '?' in route else '?'}async=true", body, headers)
    assert reply.status == 202, reply.text
    assert reply.headers["Location"] == f"/v1/jobs/{reply['id']}"
    return reply.headers["Location"]


def job_when(server, path, condition, headers=None):
    """Waits through outages of the store too."""
    def ask():
        reply = server.send(path, headers=headers)
        assert reply.status in (200, 503), reply.text
        return reply.status == 200 and condition(reply.json) and reply.json
    return wait_until(ask)


def when_over(server, path, headers=None):
    return job_when(server, path, lambda job: job["state"] not in ("queued", "running"), headers)


def when_searching(server, path):
    return job_when(server, path, lambda job: job["state"] == "running" and job["progress"]["expanded"] > 0)


def pages_of(server, path, field, headers=None):
    """Follows `next` from the first page to the last. The path must have a query string."""
    pages = [server.send(path, headers=headers).json]
    while pages[-1]["next"]:
        pages.append(server.send(f"{path}&next={pages[-1]['next']}", headers=headers).json)
    return [page[field] for page in pages]


def events_of(server, path, headers=None):
    """Yields the name and the data of each event as it comes."""
    with server.connection() as link:
        link.request("GET", path + "/events", headers=headers or {})
        stream = link.getresponse()
        assert (stream.status, stream.headers["Content-Type"]) == (200, "text/event-stream")
        for line in stream:
            if line.startswith(b"event: "):
                name, data = line[len("event: "):].decode().strip(), json.loads(next(stream)[len("data: "):])
                shown = data if name == "done" else {key: data[key] for key in data if key != "state"}
                spec.assert_fits(shown, {"$ref": "#/components/schemas/" + ("Job" if name == "done" else "Progress")})
                yield name, data
