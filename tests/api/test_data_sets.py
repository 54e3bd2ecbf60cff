"""A batch's items as JSON Lines and as CSV, and the `meta` that comes back."""
import csv
import io
import json
import subprocess
import sys

import pytest

from harness import clean_environment, wait_until
from spec import ROOT

ROWS = '"start":"*WWBB","goal":"WWBB*"'
LEVEL = "#####\n#@$.#\n#####"


def results(server, puzzle, text, query=""):
    return server.send(f"/v1/{puzzle}/batch?{query}", text)["results"]


def costs(server, puzzle, text, query=""):
    return [each.get("cost") for each in results(server, puzzle, text, query)]


def table_of(server, puzzle, text):
    return list(csv.DictReader(io.StringIO(server.send(f"/v1/{puzzle}/batch", text, {"Accept": "text/csv"}).text)))


@pytest.mark.parametrize("text, count", [
    ("{%s}\n{%s}", 2), ("{%s}\r{%s}\r", 2),
    ("\ufeff{%s} \r\n\r\n {%s}\r\n\r\n", 2), ('{"id":1,%s}\n', 1), ('{\n"meta":{},\n%s\n}', 1)])
def test_json_lines_are_an_item_a_line(server, text, count):
    assert costs(server, "frogs", text % ((ROWS,) * count)) == [2] * count


def test_a_broken_line_is_named_and_a_wrong_one_fails_alone(server):
    assert "line 3, column 2" in server.send("/v1/frogs/batch", "{%s}\n{%s}\n{,}\n" % (ROWS, ROWS))["detail"]
    assert "line 1, column 6" in server.send("/v1/frogs/batch", '{"a":}\n{%s}\n' % ROWS)["detail"]
    assert costs(server, "frogs", '{%s}\n{"seed":1,%s}\n{%s}' % (ROWS, ROWS, ROWS)) == [2, None, 2]


@pytest.mark.parametrize("meta", ['18446744073709551616123', '1.10', 'null', '"\\u00e9 \\"},"', '[]',
                                  '{"id":1.0,"meta":[{"grid":[[1]]},2e3],"items":[]}'])
def test_meta_comes_back_as_it_was_sent(server, meta):
    body = '{"items":[{"grid":[[1,1]],"meta": %s ,"id":7},{"grid":"SG"},{"meta":%s}],"start":[0,0],"goal":[0,1]}'
    body %= meta, meta
    job = server.send("/v1/grid/batch?async=true", body)
    wait_until(lambda: server.send(f"/v1/jobs/{job['id']}")["state"] == "done")
    for reply in server.send("/v1/grid/batch", body), server.send(f"/v1/jobs/{job['id']}"):
        assert reply.text.count(f'"meta":{meta},') == 2 and f'"id":7,"meta":{meta},' in reply.text


def test_meta_keeps_to_one_line_and_stays_text_in_a_spreadsheet(server):
    metas = [{"a": [1, "\n"]}, "=1+1", -5]
    body = json.dumps([json.loads("{%s}" % ROWS) | {"meta": meta} for meta in metas], indent=2)
    lines = server.send("/v1/frogs/batch", body, {"Accept": "application/x-ndjson"}).text.splitlines()
    assert {each["item"]: each["meta"] for each in map(json.loads, lines)} == dict(enumerate(metas))
    first, *rest = (row["meta"] for row in table_of(server, "frogs", body))
    assert json.loads(first) == metas[0] and rest == ["'=1+1", "-5"]


@pytest.mark.parametrize("puzzle, query, text, expected", [
    ("frogs", "", "start,goal,max_jump\n*WWBB,WWBB*,\n*WWBB,WWBB*,1\n", [2, 4]),
    ("frogs", "", "My rows;;\r\n;;\r\n Start ;GOAL;Max Jump\r\n*WWBB;WWBB*;1.0\r\n;;\r\n", [4]),
    ("frogs", "", "start\tgoal\n", []),
    ("sokoban", "", f'level\n"{LEVEL}"\n"{LEVEL}"', [1, 1]),
    ("sokoban", "", ",level,index\n0,\"['#####', '#@$.#', '#####']\",0\n1,5#|#@$.#|5#,1\n", [1, 1]),
    ("tiles", "operation=verify", 'board,solution\n1 2 0 3,r\n"[[1,2],[3,0]]",\n', [1, 0]),
    ("grid", "", 'grid,start,goal\n"[[1,9],[1,1]]","0,0","[1, 1]"\n', [2]),
    ("grid", "grid=123", "start,goal\n0 0,0 2\n0 0,0 1\n", [5, 2]),
    ("pacman", "", "map,author\nP..B,me\n", [0.6]),
    # These are boards.
    ("sokoban", "", f"Level\n{LEVEL}\n", [1]), ("sokoban", "", f"; level\n{LEVEL}\n", [1]),
    ("grid", "start=0,0&goal=1,1", "grid,a,b\nr1,1,9\nr2,2,3\n", [5]),
    ("grid", "start=0,0&goal=1,1", "start,goal\n4,9\n2,3\n", [5]),
    ("grid", "start=0,0&goal=0,1&table=board&header=row", "id,grid\n1,191\n2,121\n", [191]),
    ("grid", "start=0,0&goal=0,1&table=items", "id,grid\n1,191\n2,121\n", [9, 2])])
def test_a_table_is_read_as_it_was_meant(server, puzzle, query, text, expected):
    assert costs(server, puzzle, text, query) == expected


@pytest.mark.parametrize("puzzle, text, words", [
    ("grid", "id,grid\n1,191\n2,121\n", "Set table to items or to board"),
    ("frogs", "start,goal,max_jmp\n*WB,WB*,1\n", "meta_columns"),
    ("frogs", "start,goal,Goal\n*WB,WB*,B*W\n", "two columns"),
    ("frogs", "start,goal\n*WB,WB*\n*WB,WB*,1\n", "line 3 has more cells"),
    ("frogs", 'start,goal,note\n*WB,WB*,"open\n*WB,WB*,1\n', "line 2 has a quote")])
def test_a_table_that_is_unclear_is_refused(server, puzzle, text, words):
    assert words in server.send(f"/v1/{puzzle}/batch", text)["detail"]


def test_a_table_may_query_a_stored_grid(server):
    stored = server.send("/v1/grid/maps", {"grid": [[1, 2, 3]]})
    assert costs(server, "grid", "start,goal\n0 0,0 2\n0 0,0 1\n", f"map_id={stored['map_id']}") == [5, 2]


def test_other_columns_come_back(server):
    text = 'id,start,goal,=Model,cost,note\n007,*WB,WB*,@a,-1,"say ""hi"",\nthen go "\n'
    first = results(server, "frogs", text)[0]
    assert (first["id"], first["meta"]) == ("007", {"=Model": "@a", "cost": "-1", "note": 'say "hi",\nthen go '})
    row = table_of(server, "frogs", text)[0]
    assert (row["'=Model"], row["cost"], row["meta.cost"], row["note"]) == ("'@a", "2", "-1", first["meta"]["note"])
    listed = results(server, "frogs", "start,goal,max_jump,max_jmp\n*WWBB,WWBB*,1,x\n", "meta_columns=max_jump,max_jmp")
    assert (listed[0]["cost"], listed[0]["meta"]) == (2, {"max_jump": "1", "max_jmp": "x"})
    assert results(server, "frogs", "start,goal,meta\n*WB,WB*,x\n")[0]["meta"] == "x"


def test_the_example_grades_a_file_of_answers(server):
    output = subprocess.run([sys.executable, "-I", "-S", ROOT / "examples/grade_answers.py",
                             ROOT / "examples/answers.csv", "--server", f"http://127.0.0.1:{server.port}"],
                            capture_output=True, check=True, text=True, timeout=60,
                            env=clean_environment({"no_proxy": "127.0.0.1"})).stdout
    assert [line.split() for line in output.splitlines()] == [
        ["player", "answers", "solved", "optimal", "excess", "illegal", "unread"],
        ["careful", "4", "4", "4", "0", "0", "0"], ["hasty", "4", "1", "0", "2", "1", "1"]]
