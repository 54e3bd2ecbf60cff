"""The servers and stores of the API tests, with types, and what the kernel knows of them."""
import contextlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from subprocess import Popen
from typing import Any

import harness  # type: ignore
import stores  # type: ignore

import wire


def seconds_until(condition: Callable[[], object], patience: float = wire.PATIENCE, pause: float = 0.001) -> float:
    """Infinite if it never happens."""
    start = time.monotonic()
    while not condition():
        if time.monotonic() > start + patience:
            return float("inf")
        time.sleep(pause)
    return time.monotonic() - start


class Server:
    def __init__(self, plain: Any) -> None:
        self.process: Popen[bytes] = plain.process
        self.port: int = plain.port
        self.log: Path = plain.log
        self.kill: Callable[[], None] = plain.kill
        self.metric: Callable[[str], float] = plain.metric

    def ask(self, request: bytes) -> wire.Reply:
        return wire.ask(self.port, request)

    def begin(self, request: bytes) -> wire.Link:
        return wire.Link(self.port).send(request)

    def status_mib(self, field: str) -> float:
        text = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(text.partition(f"{field}:")[2].split()[0]) / 1024

    def resident_mib(self) -> float:
        return self.status_mib("VmRSS")

    def peak_mib(self) -> float:
        return self.status_mib("VmHWM")

    def open_files(self) -> int:
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def cpu_ms(self) -> float:
        process_clock = ~self.process.pid << 3 | 2  # what clock_getcpuclockid gives
        return time.clock_gettime(process_clock) * 1000

    def has_logged(self, text: str) -> bool:
        return text in self.log.read_text()


@contextlib.contextmanager
def started(*flags: object) -> Iterator[Server]:
    with harness.started(*flags) as server:
        yield Server(server)


class Store:
    """SQLite or Redis, with its files in a folder."""

    def __init__(self, plain: Any) -> None:
        self.plain = plain
        self.flags = ("--store", plain.address)

    def kill(self) -> None:
        self.plain.kill()

    def start(self) -> None:
        self.plain.start()

    def has_exited(self) -> bool:
        return hasattr(self.plain, "process") and self.plain.process.poll() is not None


STORES = "SQLite", "Redis"


@contextlib.contextmanager
def new_store(kind: str, within: Path | None = None) -> Iterator[Store]:
    with tempfile.TemporaryDirectory(dir=within) as folder:
        with (stores.Redis if kind == "Redis" else stores.Sqlite)(Path(folder)) as plain:
            yield Store(plain)
