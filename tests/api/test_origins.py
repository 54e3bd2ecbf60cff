"""Which web pages may call the server. The headers are those that browsers send; no name here is looked up."""
import pytest

from harness import EASY, started

SOLVE = "/v1/frogs/solve"
LINK = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
PICTURE = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}


@pytest.fixture(scope="module")
def keyless():
    with started("--list-jobs") as running:
        yield running


def for_port(server, headers):
    return {name: value.format(port=server.port) for name, value in headers.items()}


@pytest.mark.parametrize("headers", [
    *({"Origin": each} for each in [
        "https://other.example", "null", "", "file://", "http://localhost.other.example", "http://notlocalhost",
        "http://127.0.0.1.other.example", "http://localhost:1@other.example", "http://" + "a" * 300, "http://["]),
    {"Origin": "null", "Sec-Fetch-Site": "same-origin"},
    {"Origin": "https://other.example"} | LINK,
    {"Origin": "https://other.example", "Referer": "http://localhost/"},
    {"Origin": "http://puzzles.example:81", "Host": "puzzles.example"},
    {"Origin": "http://puzzles.example", "Host": "puzzles.example", "Sec-Fetch-Site": "cross-site"},
    {"Origin": "https://blog.puzzles.example", "Host": "puzzles.example", "Sec-Fetch-Site": "same-site"},
    {"Origin": "http://rebound.example:{port}", "Host": "rebound.example:{port}"},
    {"Origin": "http://rebound.example:{port}", "X-Forwarded-Host": "rebound.example:{port}"},
    PICTURE, PICTURE | {"Referer": "https://other.example/http://localhost/"}, LINK], ids=str)
def test_another_sites_page_gets_403_and_no_work_is_done(keyless, headers):
    headers = for_port(keyless, headers) | {"Content-Type": "text/plain"}
    for method, path in ("POST", SOLVE + "?async"), ("OPTIONS", SOLVE), ("GET", "/v1/jobs"):
        reply = keyless.send(path, EASY if method == "POST" else None, headers, method)
        assert (reply.status, reply["code"]) == (403, "origin_not_allowed") and "--cors-origin" in reply["detail"]
        assert "Access-Control-Allow-Origin" not in reply.headers
    assert keyless.send("/v1/jobs")["jobs"] == []


@pytest.mark.parametrize("headers", [
    {}, {"Host": "any.example:{port}", "Referer": "https://other.example/"}, {"Sec-Fetch-Mode": "cors"},
    {"Sec-Fetch-Site": "none"}, {"Sec-Fetch-Site": "same-origin"}, PICTURE | {"Referer": "http://localhost:3000/a"},
    {"Origin": "http://127.0.0.1:{port}"},
    {"Origin": "https://puzzles.example", "Sec-Fetch-Site": "same-origin"},
    {"Origin": "https://puzzles.example", "Host": "Puzzles.example:443"},
    {"Origin": "http://puzzles.example:81", "Host": "puzzles.example:81"},
    {"Origin": "http://[2001:db8::1]:{port}", "Host": "[2001:db8::1]:{port}"},
    {"Origin": "http://puzzles.example", "X-Forwarded-Host": "puzzles.example, inner"}], ids=str)
def test_programs_and_the_servers_own_pages_are_served(keyless, headers):
    assert keyless.send(SOLVE, EASY, for_port(keyless, headers))["cost"] == 2


@pytest.mark.parametrize("origin", ["http://localhost", "https://localhost:5173", "http://127.0.0.1:3000",
                                    "http://[::1]:3000", "http://app.localhost:3000"])
def test_a_page_on_localhost_may_read_the_reply(keyless, origin):
    headers = {"Origin": origin, "Sec-Fetch-Site": "cross-site"}
    preflight = keyless.send(SOLVE, method="OPTIONS", headers=headers).headers
    assert preflight["Access-Control-Allow-Origin"] == origin and "POST" in preflight["Access-Control-Allow-Methods"]
    assert "*" in preflight["Access-Control-Allow-Headers"]
    refusal = keyless.send(SOLVE, "", headers).headers
    assert (refusal["Access-Control-Allow-Origin"], refusal["Vary"]) == (origin, "Origin")
    assert refusal["Access-Control-Expose-Headers"] == \
        "Location, Retry-After, X-Request-Id, Puzzled-Warning, Preference-Applied"


@pytest.mark.parametrize("path", ["/", "/docs", "/openapi.yaml", "/metrics"])
def test_another_site_may_link_to_a_page_but_not_load_it(keyless, path):
    assert [keyless.send(path, headers=each).status for each in (LINK, PICTURE)] == [200, 403]


@pytest.mark.parametrize("has_keys, allowed, origin, status, shown", [
    (False, "*", "https://c.example", 200, "*"),
    (False, "https://a.example/, https://b.example", "https://a.example", 200, "https://a.example"),
    (False, "https://a.example/, https://b.example", "https://b.example", 200, "https://b.example"),
    (False, "https://a.example/, https://b.example", "https://b.ex", 403, None),
    (False, "https://a.example", "http://localhost:1", 403, None),
    (False, "https://a.example", "http://127.0.0.1:{port}", 200, None),
    (False, "null", "null", 200, "null"),
    (True, None, "https://c.example", 200, "*"),
    (True, "https://a.example", "https://c.example", 200, None)])
def test_keys_and_the_flag_change_the_default(tmp_path, has_keys, allowed, origin, status, shown):
    (tmp_path / "keys").write_text("key")
    flags = ["--api-key-file", tmp_path / "keys"] * has_keys + (["--cors-origin", allowed] if allowed else [])
    with started("--store", "off", *flags) as server:
        reply = server.send(SOLVE, EASY, for_port(server, {"Origin": origin, "Authorization": "Bearer key"}))
    assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (status, shown)
    assert reply.headers["Vary"] == (None if shown == "*" else "Origin")
