"""Bodies as people upload them: compressed with gzip, in a multipart form, or both."""
import gzip
import json
import subprocess
import zlib
from pathlib import Path

import pytest

from harness import BUILD, started
from stores import submit, when_over

SOLVE = "/v1/grid/solve?start=0,0&goal=1,1"
GRID = b"1,2\r\n3,4\r\n"
LONG = gzip.compress(b'{"grid": [[1, 2], [3, 4]' + b" " * (5 << 20) + b"]}", 1)
GZIP = {"Content-Encoding": "gzip"}
FORM = {"Content-Type": 'multipart/form-data; boundary="cut here"'}


def form(*parts):
    """Each part is a name, its contents, and perhaps a file name."""
    body = b""
    for name, contents, *filename in parts:
        disposition = f'form-data; name="{name}"' + "".join(f'; filename="{each}"' for each in filename)
        body += f"--cut here\r\nContent-Disposition: {disposition}\r\n\r\n".encode() + contents + b"\r\n"
    return body + b"--cut here--\r\n"


UPLOADS = {
    "declared": (gzip.compress(GRID), GZIP),
    "declared by its old name": (gzip.compress(GRID), {"Content-Encoding": "X-Gzip"}),
    "bare": (gzip.compress(GRID), {}),
    "a .gz file, compressed again by the client": (gzip.compress(gzip.compress(GRID)), GZIP),
    "two members": (gzip.compress(GRID[:6]) + gzip.compress(GRID[6:]), {}),
    "padded with zeros": (gzip.compress(GRID).ljust(10240, b"\0"), {}),
    "long, and padded with zeros": (LONG + bytes(70000), GZIP),
    "JSON": (gzip.compress(b'{"grid": [[1, 2], [3, 4]]}'), GZIP | {"Content-Type": "application/json"}),
    "long enough to be measured first": (LONG, GZIP),
    "form": (form(("file", GRID, "a;b.csv")), FORM),
    "form with any name for its one file": (form(("upload", GRID, "a.csv")), FORM),
    "form with the board as a field": (form(("grid", GRID)), FORM),
    "form with a .gz file": (form(("file", gzip.compress(GRID), "a.csv.gz")), FORM),
    "compressed form": (gzip.compress(form(("file", GRID, "a.csv"))), FORM | GZIP),
}


@pytest.mark.parametrize("name", UPLOADS)
def test_an_upload_is_read_directly_and_as_a_job(server, name):
    assert server.send(SOLVE, *UPLOADS[name])["cost"] == 6
    assert when_over(server, submit(server, SOLVE[len("/v1/"):], *UPLOADS[name]))["result"]["cost"] == 6


@pytest.mark.parametrize("value, status", [(b"true", 202), (b"false", 200), (b"soon", 422)])
def test_a_form_can_ask_for_a_job(server, value, status):
    reply = server.send(SOLVE, form(("file", GRID, "a.csv"), ("async", value)), FORM)
    assert reply.status == status
    assert status != 202 or when_over(server, reply.headers["Location"])["result"]["cost"] == 6


def test_curl_sends_files_and_fields(server, tmp_path):
    (tmp_path / "level.sok").write_text("######\n#@$ .#\n######\n")
    (tmp_path / "moves.txt").write_text("RR\n")
    output = subprocess.check_output(["curl", "-sS", "--noproxy", "*", "-F", "level=@level.sok", "-F", "strict=true",
                                      "-F", "solution=@moves.txt", f"http://127.0.0.1:{server.port}/v1/sokoban/verify"],
                                     cwd=tmp_path)
    assert json.loads(output)["solved"]


def test_the_command_line_reads_a_gz_file(tmp_path):
    (tmp_path / "rows.gz").write_bytes(gzip.compress(b"*WWBB\nWWBB*\n"))
    output = subprocess.check_output([BUILD / "puzzle", "solve", "frogs", "--json", tmp_path / "rows.gz"])
    assert json.loads(output)["cost"] == 2


def with_bad_checksum(data):
    return data[:-8] + bytes([data[-8] ^ 1]) + data[-7:]


REFUSALS = {
    "not gzip": (GRID, GZIP, 400, "the body is not"),
    "cut short": (gzip.compress(GRID)[:-3], {}, 400, "ends too early"),
    "cut short, long": (LONG[:-8] + b"\xff" * 4, {}, 400, "ends too early"),
    "bad checksum": (with_bad_checksum(gzip.compress(GRID)), {}, 400, "damaged"),
    "bad checksum, long": (with_bad_checksum(LONG), {}, 400, "damaged"),
    "data after it": (gzip.compress(GRID) + b"5,6\n", {}, 400, "other data after it"),
    "data after its padding": (gzip.compress(GRID) + bytes(40000) + b"5,6\n", {}, 400, "other data after it"),
    "gzip in gzip": (gzip.compress(gzip.compress(GRID)), {}, 415, "more than once"),
    "another coding": (GRID, {"Content-Encoding": "br"}, 415, "use gzip"),
    "zip": (b"PK\3\4" + bytes(30), {}, 415, "zip archive"),
    "no boundary": (form(("file", GRID)), {"Content-Type": "multipart/form-data"}, 400, "needs a boundary"),
    "not a form": (GRID, FORM, 400, "does not contain the boundary"),
    "form cut short": (form(("file", GRID))[:-14], FORM, 400, "closing boundary"),
    "two files": (form(("a", GRID, "a"), ("b", GRID, "b")), FORM, 422, "2 files"),
    "a field twice": (form(("file", GRID), ("goal", b"0,1")), FORM, 422, "goal is given twice"),
    "an unknown field": (form(("file", GRID), ("submit", b"Go")), FORM, 422, "submit"),
    "a NUL in a field": (form(("file", GRID), ("diagonal", b"never\0x")), FORM, 422, "NUL"),
    "too many parts": (form(*[(f"a{number}", b"") for number in range(65)]), FORM, 400, "64 parts"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_the_cause(server, name):
    body, headers, status, words = REFUSALS[name]
    reply = server.send(SOLVE, body, headers)
    assert reply.status == status and words in reply["detail"]


def test_the_limit_applies_after_decompression():
    with started("--max-body-mb", 1, "--store", "off") as server:
        statuses = [server.send("/v1/frogs/solve", gzip.compress(b"*W W*".ljust(size))).status
                    for size in (1 << 20, (1 << 20) + 1)]
        assert statuses == [200, 413]


def test_a_bomb_is_refused_without_its_memory():
    # Its last member is empty, so the length in its trailer is no warning.
    bomb = zlib.compress(b"1," * (1 << 19), wbits=31) * 4000 + gzip.compress(b"")
    with started("--store", "off") as server:
        def peak_kib():
            return int(Path(f"/proc/{server.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0])
        before = peak_kib()
        assert server.send(SOLVE, bomb)["code"] == "body_too_large"
        assert peak_kib() - before < 48 << 10
