"""Text is read in the charset that it declares, and a pack is written back in the bytes that it came with."""
import subprocess
import urllib.request

import pytest

from harness import BUILD
from stores import submit, when_over

BATCH = "/v1/sokoban/batch"
LEVEL = "#####\n#@$.#\n#####\n"
SOLUTION = "\nSolution/Moves 1/1\nR\n"
FORM = {"Content-Type": "multipart/form-data; boundary=cut"}


def declared(charset):
    return {"Content-Type": f"text/plain; charset={charset}"} if charset else {}


def title_in(reply):
    return reply["results"][0]["title"]


def part(name, contents, more=""):
    return f'--cut\r\nContent-Disposition: form-data; name="{name}"{more}\r\n\r\n'.encode() + contents + b"\r\n"


@pytest.mark.parametrize("charset, saved, title", [
    (None, "cp1252", "Joe’s 5 €"), (None, "utf-8-sig", "Склад"), (None, "utf-16", "Склад"), (None, "utf-32", "Склад"),
    ("windows-1251", "cp1251", "Склад"), ('"KOI8-R"', "koi8-r", "Склад"), ("cp866", "cp866", "Склад"),
    ("UTF-16BE", "utf-16-be", "Склад"), ("utf-16", "utf-16", "Склад"), ("Shift_JIS", "shift_jis", "倉庫"),
    ("GBK", "gbk", "仓库"), ("Big5", "big5", "倉庫"), ("EUC-KR", "euc-kr", "창고"), ("windows-1255", "cp1255", "מחסן"),
    ("ISO-8859-1", "latin-1", "Ã©")])
def test_a_title_is_read_in_its_charset(server, charset, saved, title):
    body = f"{LEVEL}Title: {title}".encode(saved)
    assert title_in(server.send(BATCH, body, declared(charset))) == title
    assert title_in(when_over(server, submit(server, "sokoban/batch", body, declared(charset)))["result"]) == title


def test_the_option_beats_the_header_and_that_the_xml_declaration(server):
    body = '<?xml version="1.0" encoding="latin1"?><Levels><Level Id="Я"><L>#@$.#</L></Level></Levels>'.encode("cp1251")
    assert title_in(server.send(BATCH, body)) == "ß"
    assert title_in(server.send(BATCH, body, declared("cp1251"))) == "Я"
    assert title_in(server.send(f"{BATCH}?charset=cp1251", body, declared("utf-8"))) == "Я"


RUSSIAN = f"{LEVEL}Title: Склад\n".encode("cp1251")


@pytest.mark.parametrize("parts, title", [
    (part("file", RUSSIAN, '; filename="a"\r\nContent-Type: text/plain; charset=cp1251'), "Склад"),
    (part("file", RUSSIAN, '; filename="a"') + part("charset", b"cp1251"), "Склад"),
    (part("file", RUSSIAN) + part("_charset_", b"cp1251"), "Склад"),
    (part("_charset_", b"cp1251") + part("level", RUSSIAN), "Склад"),
    (part("_charset_", b"UTF-8") + part("file", RUSSIAN, '; filename="a"'), "Ñêëàä")], ids=range(5))
def test_a_form_declares_its_charsets(server, parts, title):
    body = parts + b"--cut--\r\n"
    assert title_in(server.send(BATCH, body, FORM)) == title
    assert title_in(when_over(server, submit(server, "sokoban/batch", body, FORM))["result"]) == title


@pytest.mark.parametrize("body, charset, words", [
    (RUSSIAN, "utf-8", "declared as utf-8, but line 4, column 8"), (b"\xef\xbb\xbf" + RUSSIAN, None, "marked as utf-8"),
    (RUSSIAN, "ISO-2022-CN-EXT", "not read"), (LEVEL.encode("utf-16-le"), None, "UTF-16LE"),
    (LEVEL.encode("utf-16")[:-1], None, "line 3, column 6")], ids=range(5))
def test_bytes_that_do_not_fit_are_refused(server, body, charset, words):
    reply = server.send(BATCH, body, declared(charset))
    assert reply.status == 422 and words in reply["detail"] and "charset" in reply["detail"]


def pack(title, charset, line_end="\n", start="", end=""):
    """A pack before and after it is solved. | marks where the solutions go."""
    text = f"{start}; Set \t\n\n{LEVEL}Title: {title}  \n|\n\n; Broken\n#####\n#@$ #\n#####\n\n; Last\n{LEVEL}|\n{end}"
    return [text.replace("|", each).replace("\n", line_end).encode(charset) for each in ("", SOLUTION)]


PACKS = {
    "undeclared windows-1251": (None, *pack("Склад ЃЌЏђќ", "cp1251", "\r\n")),
    "undeclared Shift_JIS": (None, *pack("倉庫、番", "shift_jis")),
    "declared": ("KOI8-R", *pack("Склад", "koi8-r", "\r")),
    "a character with two codes": ("cp932", *(each.replace(b"??", b"\x87\x90") for each in pack("??", "ascii"))),
    "UTF-8 with a mark": (None, *pack("a\u00a0b\u200b", "utf-8", start="\ufeff")),
    "UTF-16LE": (None, *pack("Склад\u00a0😁", "utf-16-le", "\r\n", "\ufeff")),
    "UTF-16BE without a mark": ("UTF-16BE", *pack("Склад", "utf-16-be")),
    "UTF-32BE": (None, *pack("Склад", "utf-32-be", start="\ufeff")),
    "DOS": (None, *pack("Café", "cp437", "\r\n", end="\x1a")),
    "fenced": (None, *pack("é", "utf-8", "\r\n", "\n```text\n", "```\n")),
    "no-break spaces as floor": (None, *(each.replace(b"#@$", b"#\xa0@$").replace(b"#####", b"######")
                                         for each in pack("é", "latin-1"))),
}


def fetch(server, path, body=None, headers=None):
    request = urllib.request.Request(f"http://127.0.0.1:{server.port}{path}", body, headers or {})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return reply.read(), reply.headers.get_content_charset()


@pytest.mark.parametrize("charset, before, after", PACKS.values(), ids=PACKS)
def test_a_pack_gains_only_its_solutions(server, tmp_path, charset, before, after):
    headers = declared(charset) | {"Accept": "text/x-sok"}
    direct = fetch(server, BATCH, before, headers)
    assert direct[0] == after
    assert fetch(server, BATCH, after, headers) == direct
    job = submit(server, "sokoban/batch", before, headers)
    when_over(server, job)
    assert fetch(server, f"{job}/file") == direct
    file = tmp_path / "pack.sok"
    file.write_bytes(before)
    flags = ["--charset", charset] if charset else []
    subprocess.run([BUILD / "puzzle", "solve", "sokoban", file, "--output", file, *flags], capture_output=True)
    assert file.read_bytes() == after


@pytest.mark.parametrize("saved", ["cp1252", "utf-8", "utf-16"])
def test_a_pack_of_many_chunks_says_its_charset(server, saved):
    level = f"{LEVEL}Title: Entrepôt\n"
    job = submit(server, "sokoban/batch", (f"{level}\n" * 300).encode(saved), {"Accept": "text/x-sok"})
    when_over(server, job)
    body, charset = fetch(server, f"{job}/file")
    assert body.decode(charset).removeprefix("\ufeff") == f"{level}{SOLUTION}\n" * 300
