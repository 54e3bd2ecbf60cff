"""The servers of the API tests, with types, and what the kernel knows of them."""
import contextlib
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from subprocess import Popen

import harness  # type: ignore

import wire


def seconds_until(condition: Callable[[], object], patience: float = wire.PATIENCE) -> float:
    """Infinite if it never happens."""
    start = time.monotonic()
    while not condition():
        if time.monotonic() > start + patience:
            return float("inf")
        time.sleep(0.001)
    return time.monotonic() - start


class Server:
    def __init__(self, process: Popen[bytes], port: int, log: Path) -> None:
        self.process, self.port, self.log = process, port, log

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
        yield Server(server.process, server.port, server.log)
