"""API keys: the key file, names, caps, and reading the file again on SIGHUP."""
import hashlib
import json
import signal
import subprocess

import pytest

from harness import BUILD, EASY, HARD, clean_environment, started, wait_until
from stores import submit

SOLVE = "/v1/frogs/solve"


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    file = tmp_path_factory.mktemp("keys") / "keys"
    file.write_text("# for the shop\n\nfirst-key\nsecond+key=")
    with started("--api-key-file", file) as running:
        yield running


@pytest.mark.parametrize("header, status", [
    ("Bearer first-key", 200), ("bearer  second+key=", 200), (None, 401), ("Bearer", 401), ("Bearer first-ke", 401),
    ("Bearer first-keys", 401), ("Bearer FIRST-KEY", 401), ("Basic first-key", 401), ("first-key", 401),
    ("Bearer # for the shop", 401)])
def test_only_a_whole_key_opens_the_api(locked, header, status):
    reply = locked.send(SOLVE, EASY, {"Authorization": header} if header else {})
    assert (reply.status, reply.headers["WWW-Authenticate"]) == (status, "Bearer" if status == 401 else None)
    assert reply.headers["Access-Control-Allow-Origin"] == "*" and "first-ke" not in locked.log.read_text()


def test_what_stays_open(locked):
    assert {locked.send(path).status for path in ("/healthz", "/readyz", "/metrics", "/openapi.yaml")} == {200}
    assert locked.send(SOLVE, method="OPTIONS").status == 204
    path = submit(locked, "frogs/solve", EASY, {"Authorization": "Bearer first-key"})
    assert {locked.send(path).status, locked.send(path, method="DELETE").status, locked.send(path + "/events").status,
            locked.send("/v1/puzzles").status, locked.send(SOLVE, b"x" * 3000000).status} == {401}


@pytest.mark.parametrize("content", [b"key\n", b"\xef\xbb\xbfkey\r\n", "key\r\n".encode("utf-16"), b"\r\t key \rother"])
def test_a_file_as_it_is_saved(tmp_path, content):
    (tmp_path / "keys").write_bytes(content)
    with started(variables={"PUZZLED_API_KEY_FILE": str(tmp_path / "keys")}) as server:
        replies = [server.send(SOLVE, EASY, {"Authorization": f"Bearer {key}"}) for key in ("key", "")]
        assert [each.status for each in replies] == [200, 401]


@pytest.mark.parametrize("content, cause", [(None, "No such file"), ("", "no key"), ("# none yet\n", "no key"),
                                            ("two words", "blank")])
def test_the_server_does_not_start_open_by_mistake(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "keys").write_text(content)
    ended = subprocess.run([BUILD / "puzzled", "--port", "0", "--api-key-file", tmp_path / "keys"], text=True,
                           capture_output=True, env=clean_environment(), timeout=60)
    assert ended.returncode == 2 and cause in ended.stderr


@pytest.mark.parametrize("content, cause", [
    ("# first\r\nsecret shop", "line 2: a key has no blank"), ("secret name=a/b", "letters"),
    ("secret name=secret", "the key itself"), ("secret running=-1", "whole number"),
    ("secret name=a name=b", "twice"), ("secret name=a\nsecret name=b", "same key but other names"),
    ("secret name=a waiting=1\nsecret2 name=a", "same name but other caps"), ("sec\0ret", "NUL")])
def test_a_bad_line_is_named_and_not_quoted(tmp_path, content, cause):
    (tmp_path / "keys").write_text(content)
    ended = subprocess.run([BUILD / "puzzled", "--port", "0", "--api-key-file", "keys"], text=True, cwd=tmp_path,
                           capture_output=True, env=clean_environment(), timeout=60)
    assert ended.returncode == 2 and cause in ended.stderr and "secret" not in ended.stderr


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def begin_long_search(server, key):
    text = json.dumps(HARD | {"time_limit_ms": 60000})
    return server.raw(f"POST {SOLVE} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n"
                      f"Content-Length: {len(text)}\r\n\r\n{text}".encode())


def test_work_is_counted_by_name_and_never_by_key(tmp_path):
    def metric(name):
        return server.metric(name, bearer("watching-secret"))

    (tmp_path / "keys").write_text("old-secret name=shop # until May\nnew-secret\tname=shop\nthird#secret # no name\n"
                                   "watching-secret name=prometheus metrics\n")
    with started("--api-key-file", tmp_path / "keys") as server:
        for key in "old-secret", "new-secret", "third#secret", "wrong-secret":
            server.send(SOLVE, HARD | {"time_limit_ms": 30}, bearer(key) | {"X-Request-Id": key[:3]})
        lines = [server.log_line(f'"id":"{each}"') for each in ("old", "new", "thi", "wro")]
        old, new, third, wrong = map(json.loads, lines)
        assert (old["key"], new["key"], third["key"], wrong.get("key")) == ("shop", "shop", "unnamed", None)
        assert [metric(f'puzzled_key_requests_total{{key="{name}"}}') for name in ("shop", "unnamed")] == [2, 1]
        cpu_ms = 1000 * metric('puzzled_key_cpu_seconds_total{key="shop"}')
        assert old["cpu_ms"] > 0 and cpu_ms == pytest.approx(old["cpu_ms"] + new["cpu_ms"], abs=0.01)
        submit(server, "frogs/solve", HARD | {"time_limit_ms": 200}, bearer("old-secret"))
        wait_until(lambda: 1000 * metric('puzzled_key_cpu_seconds_total{key="shop"}') > cpu_ms + 5)
        shown = server.send("/metrics", headers=bearer("watching-secret")).text + server.log.read_text()
        assert "secret" not in shown and hashlib.sha256(b"third#secret").hexdigest()[:8] not in shown


def test_only_a_marked_key_sees_the_clients_in_the_metrics(tmp_path):
    (tmp_path / "keys").write_text("plain name=shop\nmarked metrics name=shop\ncommented # metrics\n")
    with started("--api-key-file", tmp_path / "keys") as server:
        server.send(SOLVE, EASY, bearer("plain"))
        wait_until(lambda: server.metric('puzzled_key_requests_total{key="shop"}', bearer("marked")) == 1)
        for headers in None, bearer("plain"), bearer("commented"), bearer("metrics"):
            page = server.send("/metrics", headers=headers).text
            assert "puzzled_load" in page and "shop" not in page and "puzzled_key" not in page


def test_sighup_reads_the_file_again_and_a_bad_file_changes_nothing(tmp_path):
    def accepted():
        return [key for key in ("first", "second") if server.send(SOLVE, EASY, bearer(key)).status == 200]

    file = tmp_path / "keys"
    file.write_text("first name=leaving")
    with started("--api-key-file", file, "--store", "off") as server:
        with begin_long_search(server, "first"):
            wait_until(lambda: server.metric("puzzled_workers_busy"))
            file.write_text("second")
            server.process.send_signal(signal.SIGHUP)
            server.log_line("read 1 API keys")
            assert accepted() == ["second"]
        server.log_line('"key":"leaving"')
        for change, cause in (lambda: file.write_text("first x"), "line 1"), (file.unlink, "No such file"):
            change()
            server.process.send_signal(signal.SIGHUP)
            assert "old API keys stay" in server.log_line(cause) and accepted() == ["second"]


def test_sighup_does_not_stop_a_server_without_keys(server):
    server.process.send_signal(signal.SIGHUP)
    assert server.log_line("SIGHUP") and server.send("/readyz").status == 200


def test_a_key_past_its_caps_gets_429_and_others_go_on(tmp_path):
    def load():
        return server.metric("puzzled_workers_busy"), server.metric("puzzled_queue_depth")

    (tmp_path / "keys").write_text("capped running=1\nfree waiting=0\n")
    with started("--api-key-file", tmp_path / "keys", "--key-waiting", 1, "--workers", 2, "--store", "off") as server:
        with begin_long_search(server, "capped"), begin_long_search(server, "capped"):
            wait_until(lambda: load() == (1, 1))
            refused = server.send(SOLVE, HARD, bearer("capped"))
            assert (refused.status, refused["code"]) == (429, "too_many_requests")
            assert int(refused.headers["Retry-After"]) >= 1
            assert server.send(SOLVE, EASY, bearer("capped"))["cost"] == 2
            with begin_long_search(server, "free"), begin_long_search(server, "free"):
                with begin_long_search(server, "free"), begin_long_search(server, "free"):
                    wait_until(lambda: load() == (2, 4))
