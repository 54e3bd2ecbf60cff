"""/metrics, and the figures that follow the server's load."""
import contextlib
import re
import subprocess

import yaml

from harness import EASY, HARD, started, wait_until
from spec import ROOT
from stores import ENDLESS, submit


def requests(server, route, status, outcome):
    return server.metric(f'puzzled_requests_total{{route="{route}",status="{status}",outcome="{outcome}"}}')


def test_requests_are_counted_by_route_and_outcome():
    with started() as server:
        for body in EASY, EASY, {"start": "*W", "goal": "*B"}, "{":
            server.send("/v1/frogs/solve", body)
        for number in range(30):
            for path in "/v1/sokoban/levels/", "/v1/grid/maps/", "/v1/jobs/", "/v1/frogs/x", "/%22%0A":
                server.send(f"{path}{number}")
        server.send("/healthz")
        wait_until(lambda: requests(server, "other", 404, "not_found") == 60)
        wait_until(lambda: requests(server, "/healthz", 200, "ok") == 1)
        assert [requests(server, "/v1/frogs/solve", *end) for end in
                [(200, "solved"), (200, "unsolvable"), (400, "malformed_json")]] == [2, 1, 1]
        assert requests(server, "/v1/sokoban/levels/{n}", 200, "ok") == 30
        assert server.metric('puzzled_request_duration_seconds_bucket{route="/v1/frogs/solve",le="+Inf"}') == 4
        text = server.send("/metrics").text
    assert len(set(re.findall(r'route="([^"]*)"', text))) == 7
    subprocess.run(["promtool", "check", "metrics"], input=text, text=True, check=True)
    manual = (ROOT / "docs/operations.md").read_text()
    assert [name for name in re.findall(r"# TYPE (\w+)", text) if f"`{name}`" not in manual] == []


def test_the_gauges_follow_the_load():
    def load():
        return server.metric("puzzled_workers_busy"), server.metric("puzzled_queue_depth")

    with started("--workers", 1, "--memory-mb", 4096) as server:
        with server.occupy(), server.begin("/v1/frogs/solve", HARD | {"time_limit_ms": 60000}):
            wait_until(lambda: load() == (1, 1))
            assert 0 < server.metric("puzzled_memory_used_bytes") < 4096 << 20
            assert server.metric("puzzled_memory_limit_bytes") == 4096 << 20
            assert server.metric("process_resident_memory_bytes") > 1 << 20
        wait_until(lambda: load() == (0, 0) and server.metric("puzzled_memory_used_bytes") == 0)


def test_the_autoscalers_signal_rises_with_jobs_and_with_requests():
    autoscaler = yaml.safe_load((ROOT / "scripts/deploy/kubernetes/autoscaler.yaml").read_text())
    signal = autoscaler["spec"]["metrics"][0]["pods"]["metric"]["name"]
    with started("--workers", 1) as server:
        assert server.metric(signal) == 0
        job = submit(server, "frogs/solve", ENDLESS)
        wait_until(lambda: server.metric(signal) == 1)
        server.send(job, method="DELETE")
        wait_until(lambda: server.metric(signal) == 0)
        with server.occupy():
            assert server.metric(signal) == 1
            with server.begin("/v1/frogs/solve", HARD | {"time_limit_ms": 60000}):
                wait_until(lambda: server.metric(signal) == 2)


def test_retry_after_follows_the_backlog():
    def retry_after(queue):
        with started("--workers", 1, "--queue", queue, "--store", "off") as server, contextlib.ExitStack() as stack:
            for _ in range(1 + queue):
                stack.enter_context(server.begin("/v1/frogs/solve", HARD | {"time_limit_ms": 60000}))
            wait_until(lambda: server.metric("puzzled_load") == 1 + queue)
            return int(server.send("/v1/frogs/solve", HARD).headers["Retry-After"])

    assert 1 == retry_after(0) < retry_after(5)
