"""--api-key-file."""
import subprocess

import pytest

from harness import BUILD, EASY, clean_environment, started
from stores import events_of, submit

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
    assert list(events_of(locked, path))[-1][1]["result"]["cost"] == 2
    assert {locked.send(path).status, locked.send(path, method="DELETE").status,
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
