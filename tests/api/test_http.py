"""HTTP itself, and the traps in libmicrohttpd."""
import contextlib
import http.client
import json
import socket
import time
import urllib.parse

import pytest

from harness import EASY, Reply, started

SOLVE = "/v1/frogs/solve"


@pytest.fixture(scope="module")
def strict_server():
    with started("--max-body-mb", 1, "--client-timeout-ms", 1000) as running:
        yield running


def test_a_connection_is_kept_open_through_every_kind_of_reply(server):
    with server.connection() as link:
        link.connect()
        first = link.sock
        for method, path, status in [("GET", "/healthz", 200), ("HEAD", "/v1/puzzles", 200), ("POST", SOLVE, 200),
                                     ("POST", "/nothing", 404), ("OPTIONS", SOLVE, 204), ("GET", "/readyz", 200)]:
            link.request(method, path, json.dumps(EASY) if method == "POST" else None)
            assert Reply(link.getresponse()).status == status
        assert link.sock is first


@pytest.mark.parametrize("count", [128, 256])
def test_many_sockets_that_are_ready_at_once(server, count):
    with contextlib.ExitStack() as stack:
        links = [stack.enter_context(server.begin(SOLVE, EASY)) for _ in range(count)]
        assert [Reply.read_from(link)["cost"] for link in links] == [2] * count


def test_pipelined_requests(server):
    request = b"POST /v1/frogs/solve HTTP/1.1\r\nHost: x\r\nAccept: text/plain\r\nContent-Length: 5\r\n"
    with server.raw(request + b"\r\n*W W*" + request + b"Connection: close\r\n\r\n*W *W") as link:
        text = link.makefile().read()
    assert [line for line in text.splitlines() if line.isdigit()] == ["1", "0"]


def test_a_chunked_body(server):
    assert server.send(SOLVE, iter([b"*WW", b"BB\nWW", b"BB*"]))["cost"] == 2


@pytest.mark.parametrize("headers", ["Content-Length: 5\r\nContent-Length: 4",
                                     "Content-Length: 5\r\nTransfer-Encoding: chunked"])
def test_a_length_given_twice_is_refused_and_the_connection_closed(server, headers):
    with server.raw(f"POST {SOLVE} HTTP/1.1\r\nHost: x\r\n{headers}\r\n\r\n".encode()) as link:
        assert link.makefile().read().startswith("HTTP/1.1 400")


@pytest.mark.parametrize("body", [b"." * (3 << 20), iter([b"." * (1 << 19)] * 5)], ids=["declared", "chunked"])
def test_a_client_that_sends_too_much_hears_why(strict_server, body):
    reply = strict_server.send("/v1/pacman/solve", body)
    assert (reply.status, reply["code"]) == (413, "body_too_large") and "1048576" in reply["detail"]


def test_a_body_of_just_the_limit_is_taken(strict_server):
    assert strict_server.send(SOLVE, b"*W W*".ljust(1 << 20))["cost"] == 1


@pytest.mark.parametrize("headers", ["Content-Length: 2000000\r\nExpect: 100-continue", "Content-Length: 99999999999"])
def test_a_large_body_is_refused_before_it_is_sent(strict_server, headers):
    with strict_server.raw(f"POST {SOLVE} HTTP/1.1\r\nHost: x\r\n{headers}\r\n\r\n".encode()) as link:
        assert Reply.read_from(link).status == 413


@pytest.mark.parametrize("start", [b"GET /healthz HTTP/1.1\r\nX: ",
                                   b"POST /v1/frogs/solve HTTP/1.1\r\nHost: x\r\nContent-Length: 9999\r\n\r\n"])
def test_a_client_that_drips_is_dropped(strict_server, start):
    with strict_server.raw(start) as link, pytest.raises(ConnectionError):
        link.settimeout(0.1)
        for _ in range(300):
            link.sendall(b"x")
            with contextlib.suppress(socket.timeout):
                link.recv(1)


LARGE_REPLY = "/v1/grid/field", {"grid": ["9" * 1400] * 1400, "goals": [[0, 0]], "time_limit_ms": 60000}


@pytest.fixture(scope="module")
def impatient_server():
    with started("--client-timeout-ms", 500) as running:
        yield running


def test_a_client_that_never_reads_is_dropped(impatient_server):
    with impatient_server.begin(*LARGE_REPLY) as link:
        impatient_server.log_line(LARGE_REPLY[0])
        with pytest.raises(http.client.IncompleteRead):
            Reply.read_from(link)


def test_a_client_that_was_fast_and_then_stalls_is_dropped(impatient_server):
    head = f"POST {SOLVE} HTTP/1.1\r\nHost: x\r\nContent-Length: {16 << 20}\r\n\r\n".encode()
    with impatient_server.raw(head + b" " * (15 << 20)) as link:
        assert link.recv(1) == b""


def test_a_client_that_keeps_sending_may_outlast_its_timeout(strict_server):
    def pieces():
        for _ in range(15):
            time.sleep(0.1)
            yield b" " * (64 << 10)
        yield b"*W W*"
    assert strict_server.send(SOLVE, pieces())["cost"] == 1


def test_a_client_that_keeps_reading_may_outlast_its_timeout():
    with started("--client-timeout-ms", 1000) as server, server.begin(*LARGE_REPLY) as link:
        response = http.client.HTTPResponse(link)
        response.begin()
        pieces = []
        for _ in range(15):
            pieces.append(response.read(128 << 10))
            time.sleep(0.1)
        assert len(json.loads(b"".join(pieces) + response.read())["costs"]) == 1400


@pytest.mark.parametrize("head, status",
                         [("HTTP/1.1", 400), ("HTTP/1.1\r\nHost: a\r\nHost: b", 400), ("HTTP/1.0", 200)])
@pytest.mark.parametrize("path", ["/healthz", "/v1/puzzles"])
def test_a_request_has_one_host(server, path, head, status):
    with server.raw(f"GET {path} {head}\r\n\r\n".encode()) as link:
        reply = Reply.read_from(link)
    assert reply.status == status and (status == 200 or "Host" in reply["detail"])


def test_a_request_has_an_id_and_a_log_line(server):
    assert server.send(SOLVE, EASY, {"X-Request-Id": 'my "id"'}).headers["X-Request-Id"] == 'my "id"'
    line = json.loads(server.log_line("my "))
    assert line.items() >= {"id": 'my "id"', "method": "POST", "path": SOLVE,
                            "status": 200, "outcome": "solved"}.items()
    made = {server.send("/healthz", headers={"X-Request-Id": given}).headers["X-Request-Id"]
            for given in ("\x1b[2J", "x" * 129)}
    assert len(made) == 2 and all(each.isalnum() and len(each) == 16 for each in made)


@pytest.mark.parametrize("style, logged", [("json", r"/a\n\u001b\ufffd"), ("text", "/a%0A%1B%FF")])
def test_a_path_stays_text_in_the_log(style, logged):
    with started("--log", style) as server:
        server.send("/a%0A%1B%FF")
        assert logged in server.log_line("not_found")


def ask_raw(server, head, body=b"*W W*"):
    with server.raw(f"{head}\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body) as link:
        return Reply.read_from(link)


@pytest.mark.parametrize("target", ["http://x/v1/frogs/solve", "HTTPS://x:8443/v1/frogs/solve?max_jump=1"])
def test_a_target_may_be_a_whole_url(server, target):
    assert ask_raw(server, f"POST {target} HTTP/1.1")["cost"] == 1


def test_a_whole_url_without_a_path_is_the_root(server):
    assert ask_raw(server, "GET http://x HTTP/1.1", b"").headers.get_content_type() == "text/html"


@pytest.mark.parametrize("route, lines, chosen", [
    ("solve", ["text/plain", "application/json;q=0.5"], "text/plain"),
    ("solve", ["application/json;q=0.5", "text/plain"], "text/plain"),
    ("solve", ["application/json", "text/plain"], "application/json"),
    ("solve", ["text/csv"], "application/json"),
    ("solve", ["text/plain;seq=0"], "text/plain"),
    ("solve", ['text/html;a=",text/plain,"'], "application/json"),
    ("batch", ["text/csv", "*/*"], "text/csv"),
    ("batch", ["TEXT/CSV;\tQ=0.4, text/plain;q=0.3"], "text/csv"),
    ("batch", ["text/csv;q=0", "*/*"], "application/json"),
    ("batch", ["text/csv, application/json"], "application/json"),
    ("batch", ["text/*"], "text/plain"),
    ("batch", ["text/x-sok, text/csv;q=0.1"], "text/csv"),
    ("batch", ["application/x-ndjson", "*/*"], "application/x-ndjson")])
def test_the_accept_lines_together_choose_the_format(server, route, lines, chosen):
    head = f"POST /v1/frogs/{route} HTTP/1.1" + "".join(f"\r\nAccept: {each}" for each in lines)
    assert ask_raw(server, head).headers.get_content_type() == chosen


# libmicrohttpd has 32 KiB for the headers of a request and its response together. The sizes pass through
# the range in which the request fits, but the response would not.
@pytest.mark.parametrize("make, sizes", [
    (lambda size: " HTTP/1.1\r\nX: " + "a" * size, [*range(30000, 33000, 100), 70000]),
    (lambda size: " HTTP/1.1\r\nCookie: a=" + "a" * size, range(15000, 17000, 100)),
    (lambda size: " HTTP/1.1" + "\r\nX: a" * size, range(400, 500, 3))], ids=["long", "cookie", "many"])
def test_headers_that_are_too_large_get_431(server, make, sizes):
    statuses = [ask_raw(server, "GET /healthz" + make(size), b"").status for size in sizes]
    assert statuses == sorted(statuses) and set(statuses) == {200, 431}


@pytest.mark.parametrize("count", [201, 490, 2000])
def test_too_many_query_parameters_get_414(server, count):
    assert ask_raw(server, "GET /healthz?" + "a=1&" * count + " HTTP/1.1", b"")["code"] == "uri_too_long"


def test_a_request_that_got_414_is_not_run():
    with started("--list-jobs") as server:
        assert ask_raw(server, f"POST {SOLVE}?" + "async=1&" * 300 + " HTTP/1.1").status == 414
        accepted = server.send(SOLVE + "?async=1", EASY)
        assert [job["id"] for job in server.send("/v1/jobs")["jobs"]] == [accepted["id"]]


def test_respond_async_is_only_a_preference(server):
    prefer = {"Prefer": "wait=5, respond-async"}
    job = server.send(SOLVE, EASY, prefer)
    assert (job.status, job.headers["Preference-Applied"]) == (202, "respond-async")
    assert server.send("/v1/frogs/validate", EASY, prefer)["valid"]
    with started("--store", "off") as storeless:
        direct = storeless.send(SOLVE, EASY, prefer)
        assert (direct["cost"], direct.headers["Preference-Applied"]) == (2, None)
        assert storeless.send(SOLVE + "?async=true", EASY).status == 503


WARNED = "#####\n#@$.#\n### #\n"  # its walls do not enclose it


def test_a_reply_that_is_not_json_has_its_warnings_in_a_header(server):
    path = "/v1/sokoban/solve"
    as_json = server.send(path, WARNED)
    (warning,) = as_json["warnings"]
    header = server.send(path, WARNED, {"Accept": "text/plain"}).headers["Puzzled-Warning"]
    assert urllib.parse.unquote(header) == f"{warning['code']}: {warning['detail']}"
    assert as_json.headers["Puzzled-Warning"] is None
    assert server.send("/v1/sokoban/render", WARNED).headers["Puzzled-Warning"] == header


def test_the_header_says_when_not_all_warnings_fit(server):
    batch = {"items": [{"level": WARNED}] * 100}
    header = server.send("/v1/sokoban/batch", batch, {"Accept": "text/plain"}).headers["Puzzled-Warning"]
    first, *_, last = header.split(" | ")
    assert len(header) < 1100 and first.startswith("item 0: ") and last.startswith("more_warnings: ")
