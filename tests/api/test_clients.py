"""Refusals reach real clients. Many read nothing until they have sent all, and lose a reply that comes early."""
import json
import subprocess
import urllib.error
import urllib.request

import pytest

from harness import PATIENCE, started

MIB = 1 << 20
REFUSALS = {
    "too large": ("grid/solve", b"1" * (5 * MIB), 413, "body_too_large"),
    "far too large": ("grid/solve", b"1" * (40 * MIB), 413, "body_too_large"),
    "too deep": ("grid/solve", b'{"a":' + b"[" * (3 * MIB), 422, "limit_exceeded"),
    "too many objects": ("grid/batch", b'{"items":[' + b"{}," * MIB + b"{}]}", 422, "limit_exceeded"),
    "a huge run length": ("sokoban/solve", b"#@$.99999999999999999999-#", 422, "limit_exceeded"),
    "huge runs of moves": ("sokoban/verify", b'{"level":"#@-$.#","solution":"99999(99999(99999(rl)))"}',
                           422, "limit_exceeded"),
    "no such route": ("chess/solve", b"1" * (3 * MIB), 404, "not_found"),
}

FETCH = """
const [url, file, chunked] = process.argv.slice(1);
const body = chunked ? fs.createReadStream(file) : fs.readFileSync(file);
fetch(url, {method: "POST", body, duplex: "half"}).then(async reply => console.log(await reply.text(), reply.status));
"""


def reply_printed_by(*command):
    text, status = subprocess.check_output(command, text=True, timeout=PATIENCE).rsplit(maxsplit=1)
    return int(status), json.loads(text)


def with_curl(url, file, chunked):
    return reply_printed_by("curl", "-sS", "--noproxy", "*", "-w", " %{http_code}", "--data-binary", f"@{file}", url,
                            *["-H", "Transfer-Encoding: chunked"] * chunked)


def with_node(url, file, chunked):
    return reply_printed_by("node", "--no-warnings", "-e", FETCH, url, file, *["chunked"] * chunked)


def with_python(url, file, chunked):
    body = iter([file.read_bytes()]) if chunked else file.read_bytes()
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, body, PATIENCE)
    return refusal.value.status, json.load(refusal.value)


@pytest.fixture(scope="module")
def small_server():
    with started("--max-body-mb", 4) as running:
        yield running


CASES = [(name, False) for name in REFUSALS] + [("far too large", True)]


@pytest.mark.parametrize("client", [with_curl, with_node, with_python])
@pytest.mark.parametrize("name, chunked", CASES)
def test_a_refusal_is_received(small_server, tmp_path, client, name, chunked):
    path, body, status, code = REFUSALS[name]
    (tmp_path / "body").write_bytes(body)
    received, problem = client(f"http://127.0.0.1:{small_server.port}/v1/{path}", tmp_path / "body", chunked)
    (tmp_path / "body").unlink()
    assert (received, problem["code"]) == (status, code)
