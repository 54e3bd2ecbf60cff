"""The whole server under load on loopback, by the CPU time of its process."""
import contextlib
import os
import re
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from common import Setup, report

SMALL_REQUEST = '{"grid":[[1,1,1],[1,0,1],[1,1,1]],"start":[0,0],"goal":[2,2]}\n'
SECONDS, ROUNDS = 2, 3

NGINX_CONFIG = """
user root; daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{ worker_connections 1024; }}
http {{
    access_log off; keepalive_requests 100000000;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
    uwsgi_temp_path tmp; scgi_temp_path tmp;
    server {{ listen 127.0.0.1:{port}; location / {{ return 200 "ok"; }} }}
}}
"""

# Sends the lines of a file in turn.
WRK_SCRIPT = """
local requests, sent = {}, 0
function init(arguments)
    for body in io.lines(arguments[1]) do
        requests[#requests + 1] = wrk.format("POST", nil, {["Cache-Control"] = "no-cache"}, body)
    end
end
function request()
    sent = sent + 1
    return requests[sent % #requests + 1]
end
"""


@dataclass
class Server:
    pid: int
    port: int

    @property
    def cpu_clock(self) -> int:
        """As clock_getcpuclockid gives it."""
        return ~self.pid << 3 | 2

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_mb(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextlib.contextmanager
def running(command: list[str], port: int) -> Iterator[Server]:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            for _ in range(100):
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield Server(process.pid, port)
        finally:
            process.terminate()


def puzzled(setup: Setup) -> contextlib.AbstractContextManager[Server]:
    port, store = free_port(), f"sqlite:{setup.scratch / 'jobs.db'}"
    return running([str(setup.build / "puzzled"), "--port", str(port), "--store", store, "--threads", "1"], port)


def nginx(setup: Setup) -> contextlib.AbstractContextManager[Server]:
    port = free_port()
    (setup.scratch / "nginx.conf").write_text(NGINX_CONFIG.format(port=port))
    return running(["nginx", "-e", "stderr", "-p", str(setup.scratch), "-c", "nginx.conf"], port)


def load(setup: Setup, server: Server, bodies: Path, connections: int) -> tuple[float, float]:
    """CPU microseconds a request, and requests a second."""
    script = setup.scratch / "post.lua"
    script.write_text(WRK_SCRIPT)
    before = server.cpu_seconds()
    output = subprocess.run(
        ["wrk", "-t1", f"-c{connections}", f"-d{SECONDS}s", "-s", str(script),
         f"http://127.0.0.1:{server.port}/v1/grid/solve", "--", str(bodies)],
        check=True, capture_output=True, text=True).stdout
    count = re.search(r"(\d+) requests in", output)
    if not count or "Non-2xx" in output or "Socket errors" in output:
        raise SystemExit(f"the load test failed:\n{output}")
    return (server.cpu_seconds() - before) * 1e6 / int(count[1]), int(count[1]) / SECONDS


def medians(rounds: Sequence[Sequence[float]]) -> list[float]:
    return [statistics.median(each[i] for each in rounds) for i in range(len(rounds[0]))]


def small_requests(setup: Setup) -> None:
    bodies = setup.scratch / "small.json"
    bodies.write_text(SMALL_REQUEST)
    with puzzled(setup) as ours, nginx(setup) as peer:
        time.sleep(1)
        before = ours.cpu_seconds()
        time.sleep(10)
        share = (ours.cpu_seconds() - before) / 10
        report("idle server", f"{ours.resident_mb():.1f} MB resident, {share:.1%} of a core")
        for connections in (32, 128, 256):
            rounds = [load(setup, ours, bodies, connections) + load(setup, peer, bodies, connections)
                      for _ in range(ROUNDS)]
            cpu, rate, peer_cpu, peer_rate = medians(rounds)
            report(f"small request, {connections} connections", f"{cpu:.1f} us, {rate:.0f} a second",
                   f"nginx {peer_cpu:.1f} us, {peer_rate:.0f} a second", peer_cpu / cpu)


def grid_requests(setup: Setup) -> None:
    bodies = setup.scratch / "grids.json"
    with puzzled(setup) as server:
        rounds = [(float(setup.table("grid_search", 100, 40, 3, bodies)[0][1]),
                   load(setup, server, bodies, 1)[0] / 1e3) for _ in range(ROUNDS)]
    libtcod, ours = medians(rounds)
    report("whole request, 100x100 with its path", f"{ours:.3f} ms",
           f"libtcod's search alone {libtcod:.2f} ms", libtcod / ours)
