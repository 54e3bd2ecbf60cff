"""The nginx, Redis and Kubernetes files in scripts/deploy, with only their addresses and paths changed."""
import contextlib
import http.client
import json
import os
import shutil
import socket
import ssl
import subprocess

import pytest
import yaml

from harness import EASY, HARD, PATIENCE, Reply, Server, reserve_port, started, wait_until
from spec import ROOT
from stores import ENDLESS, Redis, events_of, submit, when_over, when_searching

DEPLOY = ROOT / "scripts/deploy"
NGINX = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
MAIN_FILE = """daemon off; master_process off; pid pid; error_log error.log; events {}
http {
    access_log off; include site.conf;
    client_body_temp_path t1; proxy_temp_path t2; fastcgi_temp_path t3; uwsgi_temp_path t4; scgi_temp_path t5;
}"""


class Proxy(Server):
    def __init__(self, port):
        self.port = port

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextlib.contextmanager
def nginx(folder, name, changes):
    proxy, site = Proxy(reserve_port()), (DEPLOY / "nginx" / name).read_text()
    for old, new in (changes | {"/var/log/nginx/": ""}).items():
        assert old in site
        site = site.replace(old, new.format(port=proxy.port))
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(MAIN_FILE)
    shutil.copy(DEPLOY / "nginx/proxy.conf", folder / "puzzled-proxy.conf")
    process = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", folder / "error.log"])
    try:
        wait_until(lambda: process.poll() is not None or proxy.is_listening())
        yield proxy
    finally:
        process.kill()
        process.wait()


@pytest.fixture
def fleet(tmp_path):
    with Redis(tmp_path) as store, contextlib.ExitStack() as stack:
        replicas = [stack.enter_context(store.serve("--workers", 1, "--lease-ms", 1000)) for _ in range(3)]
        changes = {f"puzzled-{number}:8080": f"127.0.0.1:{each.port}" for number, each in enumerate(replicas, 1)}
        with nginx(tmp_path, "replicas.conf", changes | {"listen 8080": "listen 127.0.0.1:{port}"}) as proxy:
            yield proxy, replicas


def test_redis_is_set_up_as_it_is_in_the_tests(tmp_path):
    settings = [line.split() for line in (DEPLOY / "redis.conf").read_text().splitlines() if line[:1].isalpha()]
    with Redis(tmp_path) as store:
        assert [store.ask("CONFIG", "GET", name).split() for name, _ in settings] == settings
    assert len(settings) == 3


def test_every_replica_knows_every_job_and_map(fleet):
    proxy, replicas = fleet
    path = submit(proxy, "frogs/batch", {"items": [EASY] * 9})
    assert [each["cost"] for each in when_over(proxy, path)["result"]["results"]] == [2] * 9
    query = {"map_id": proxy.send("/v1/grid/maps", {"grid": ["13"]})["map_id"], "start": [0, 0], "goal": [0, 1]}
    assert [proxy.send("/v1/grid/solve", query)["cost"] for _ in range(9)] == [3] * 9
    assert all(each.log_line("/v1/grid/solve") for each in replicas)


def test_events_pass_while_the_job_runs(fleet):
    proxy, _ = fleet
    path = submit(proxy, "frogs/solve", ENDLESS)
    events = events_of(proxy, path)
    assert next(events)[1]["state"] in ("queued", "running")
    proxy.send(path, method="DELETE")
    assert list(events)[-1][1]["state"] == "cancelled"


def test_a_job_and_its_client_outlive_a_replica(fleet):
    proxy, replicas = fleet
    path = submit(proxy, "frogs/solve", ENDLESS)
    when_searching(proxy, path)
    (doomed,) = [each for each in replicas if each.metric("puzzled_jobs_running")]
    doomed.kill()
    wait_until(lambda: any(each.metric("puzzled_jobs_running") for each in replicas if each is not doomed))
    assert [proxy.send("/v1/frogs/solve", EASY)["cost"] for _ in range(6)] == [2] * 6
    assert when_searching(proxy, path)["state"] == "running"


def test_every_replica_reports_the_same_backlog(fleet):
    proxy, replicas = fleet
    submit(proxy, "frogs/batch", ENDLESS | {"items": [{}] * 10})
    wait_until(lambda: [each.metric("puzzled_jobs_waiting") for each in replicas] == [7] * 3)
    wait_until(lambda: [each.metric("puzzled_jobs_running") for each in replicas] == [1] * 3)


def test_a_large_body_passes_and_a_search_stops_when_its_client_leaves(fleet):
    proxy, replicas = fleet
    assert proxy.send("/v1/frogs/solve", b"*W W*".ljust(3 << 20))["cost"] == 1
    wait_until(lambda: not any(each.metric("puzzled_workers_busy") for each in replicas))
    with proxy.begin("/v1/frogs/batch", HARD | {"items": [{}], "time_limit_ms": 60000}):
        busy = wait_until(lambda: next((each for each in replicas if each.metric("puzzled_workers_busy")), None))
    assert json.loads(busy.log_line("/v1/frogs/batch"))["ms"] < 50000


def test_the_proxy_keeps_the_metrics_and_query_strings_private(fleet, tmp_path):
    proxy, _ = fleet
    for path in "/metrics", "/metrics?a", "//metrics", "/%6detrics", "/docs/../metrics":
        with proxy.raw(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode()) as link:
            assert Reply.read_from(link).status == 404
    proxy.send("/healthz?token=hush")
    wait_until(lambda: "/healthz" in (tmp_path / "access.log").read_text())
    assert "hush" not in (tmp_path / "access.log").read_text()


def test_the_proxy_logs_no_token_when_the_replicas_are_down(fleet, tmp_path):
    proxy, replicas = fleet
    for each in replicas:
        each.kill()
    for path in "/v1/jobs/0/events?token=hush", "/healthz":
        with proxy.raw(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode()) as link:
            assert Reply.read_from(link).status == 502
    log = (tmp_path / "error.log").read_text()
    assert "/healthz" in log and "hush" not in log


def test_the_servers_own_pages_are_known_behind_the_proxy(fleet):
    proxy, _ = fleet
    host = f"puzzles.example:{proxy.port}"
    assert [proxy.send("/v1/frogs/solve", EASY, {"Host": host, "Origin": origin}).status
            for origin in (f"http://{host}", "http://puzzles.example", "http://other.example")] == [200, 403, 403]


def test_the_pods_take_their_keys_from_a_secret_and_have_a_disruption_budget(tmp_path):
    text = (DEPLOY / "kubernetes/puzzled.yaml").read_text()
    objects = {each["kind"]: each["spec"] for each in yaml.safe_load_all(text)}
    pod, budget = objects["Deployment"]["template"], objects["PodDisruptionBudget"]
    assert (budget["selector"]["matchLabels"], budget["maxUnavailable"]) == (pod["metadata"]["labels"], 1)
    (container,) = pod["spec"]["containers"]
    secrets = {each["name"]: each["secret"]["secretName"] for each in pod["spec"]["volumes"]}
    for mount in container["volumeMounts"]:
        entry = {"puzzled-keys": "keys", "redis": "password"}[secrets[mount["name"]]]
        (folder := tmp_path / mount["mountPath"].lstrip("/")).mkdir(parents=True)
        (folder / entry).write_text("hush")
    flags = [each.replace("=/", f"={tmp_path}/") for each in container["args"]]
    with Redis(tmp_path, "hush") as store, started(*flags, "--store", store.address, "--drain-ms", 0) as server:
        assert server.send("/v1/frogs/solve", EASY).status == 401
        submit(server, "frogs/solve", EASY, {"Authorization": "Bearer hush"})
        assert [server.send(container[probe]["httpGet"]["path"]).status
                for probe in ("livenessProbe", "readinessProbe")] == [200, 200]


def test_tls(server, tmp_path):
    subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext "
                   "subjectAltName=IP:127.0.0.1 -keyout key.pem -out fullchain.pem".split(), cwd=tmp_path, check=True)
    changes = {"127.0.0.1:8080": f"127.0.0.1:{server.port}", "listen 443": "listen 127.0.0.1:{port}",
               "/etc/ssl/puzzled/": ""}
    with nginx(tmp_path, "tls.conf", changes) as proxy:
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        link = http.client.HTTPSConnection("127.0.0.1", proxy.port, timeout=PATIENCE, context=trust)
        with contextlib.closing(link):
            link.request("POST", "/v1/frogs/solve", json.dumps(EASY))
            assert Reply(link.getresponse())["cost"] == 2
            link.request("GET", "/metrics")
            assert link.getresponse().status == 404
