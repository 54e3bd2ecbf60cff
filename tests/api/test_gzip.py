"""Large replies are compressed for those who accept it."""
import gzip

import pytest

from harness import EASY
from stores import submit, when_over

GZIP = {"Accept-Encoding": "gzip"}
FIELD = {"grid": ["1234567" * 40] * 300, "goals": [[0, 0]]}
BATCH = {"items": [EASY] * 100}


@pytest.mark.parametrize("path, body, headers", [
    ("/v1/grid/field", FIELD, {}), ("/openapi.yaml", None, {}), ("/v1/sokoban/levels", None, {}),
    ("/v1/frogs/batch", {"items": [EASY] * 2000}, {"Accept": "text/plain"})], ids=range(4))
def test_it_is_the_same_reply(server, path, body, headers):
    plain, packed = server.send(path, body, headers), server.send(path, body, headers | GZIP)
    assert packed.text == plain.text and len(packed.bytes) < len(plain.bytes) / 2
    assert plain.headers["Vary"] == packed.headers["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize("accepted, encoding", [
    ("deflate, gzip, br", "gzip"), ("GZIP;q=0.5", "gzip"), ("*", "gzip"), ("gzip;q=0, *", None), ("br", None),
    ("gzipped", None), ("", None)])
def test_the_client_chooses(server, accepted, encoding):
    assert server.send("/v1/frogs/batch", BATCH, {"Accept-Encoding": accepted}).headers["Content-Encoding"] == encoding


def test_small_replies_and_streams_stay_plain(server):
    assert not server.send("/v1/frogs/solve", EASY, GZIP).headers["Content-Encoding"]
    lines = server.send("/v1/frogs/batch", BATCH, GZIP | {"Accept": "application/x-ndjson"})
    assert not lines.headers["Content-Encoding"] and len(lines.text.splitlines()) == 100


def test_a_job_and_the_metrics(server):
    path = submit(server, "frogs/batch", BATCH)
    assert when_over(server, path) == server.send(path, headers=GZIP).json
    assert {server.send(each, headers=GZIP).headers["Content-Encoding"] for each in (path, "/metrics")} == {"gzip"}


@pytest.mark.parametrize("path, line, count, word", [
    ("sokoban/batch", b"#@$.#\n\n", 500000, "100000 puzzles"), ("grid/solve", b"1\n", 18000000, "lines"),
    ("grid/solve", b"11\n", 9000000, "8500000 lines"), ("tiles/solve", b"1\n", 4000000, "1500000 lines")])
def test_too_much_text_is_refused_before_its_end(server, path, line, count, word):
    reply = server.send(f"/v1/{path}", gzip.compress(line * count, 1)[:-12])
    assert reply["code"] == "limit_exceeded" and word in reply["detail"]
