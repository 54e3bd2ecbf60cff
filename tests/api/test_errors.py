"""Bad input gets a problem document that names the cause."""
import pytest

GRID = {"grid": [[1, 1, 1]], "start": [0, 0], "goal": [0, 2]}
JSON = {"Content-Type": "application/json"}


def assert_problem(reply, status, code, *mentions):
    assert (reply.status, reply["status"], reply["code"]) == (status, status, code)
    for words in mentions:
        assert words in reply["detail"]


@pytest.mark.parametrize("body, place", [
    ('{"grid": [[1,', "line 1, column 13"),
    ('{"grid": [[1, 1],\n [1, 1]],\n "start": oops}', "line 3, column 14"),
    ('{"grid": [[1, 1],\n [1, 01]], "start": [0, 0], "goal": [0, 0]}', "line 2, column 6"),
    ('{"grid": [[1, 1,]], "start": [0, 0], "goal": [0, 0]}', "line 1, column 17"),
    ('{"grid": [[1]], "grid": [[2]]}', "duplicate"),
    ('{"grid": [[1]]} x', "line 1, column 17"),
    ('{"grid": "\\u0000"}', "\\u0000"),
    ('{"grid": "1', "line 1"),
    ("1 1\n1 1", "text/plain"),
])
def test_malformed_json(server, body, place):
    assert_problem(server.send("/v1/grid/solve", body, JSON), 400, "malformed_json", place)


def test_json_under_a_comment_is_not_taken_for_a_board(server):
    assert_problem(server.send("/v1/grid/solve", '// mine\n{"grid": [[1]]}'), 400, "malformed_json", "line 1")


@pytest.mark.parametrize("puzzle", ["sokoban", "grid", "pacman", "frogs"])
@pytest.mark.parametrize("operation", ["solve", "batch"])
@pytest.mark.parametrize("body", ["", " \r\n"])
def test_empty_body(server, puzzle, operation, body):
    assert_problem(server.send(f"/v1/{puzzle}/{operation}", body, JSON), 400, "empty_body")


@pytest.mark.parametrize("change, pointer, words", [
    ({"goal": None}, "/goal", "goal is missing"),
    ({"includePath": True}, "/includePath", "Did you mean include_path?"),
    ({"timeout": 5}, "/timeout", "Did you mean time_limit_ms?"),
    ({"a/b~": 5}, "/a~1b~0", "no field"),
    ({"include_path": "yes"}, "/include_path", "true or false"),
    ({"time_limit_ms": 0}, "/time_limit_ms", "from 1 to 60000"),
    ({"time_limit_ms": 1.5}, "/time_limit_ms", "whole number"),
    ({"algorithm": "bfs"}, "/algorithm", "auto or astar"),
    ({"start": [0]}, "/start", "[row, col]"),
    ({"start": [0, 0.5]}, "/start", "whole numbers"),
    ({"start": {"row": 0, "x": 0}}, "/start", "[row, col]"),
    ({"grid": 7}, "/grid", "array of rows"),
    ({"grid": [1, 1, 1]}, "/grid", "Row 0"),
])
def test_invalid_request(server, change, pointer, words):
    reply = server.send("/v1/grid/solve", GRID | change)
    assert_problem(reply, 422, "invalid_request", words)
    assert [each["pointer"] for each in reply["errors"]] == [pointer]


@pytest.mark.parametrize("query, words", [
    ("strict=maybe", "true or false"), ("strct=1", "Did you mean strict?"), ("strict=1&strict=0", "twice"),
    ("algorithm=auto%00x", "auto or astar"), ("%ff%0a=1", "\ufffd\n"),
])
def test_invalid_query(server, query, words):
    assert_problem(server.send(f"/v1/grid/solve?{query}", GRID), 422, "invalid_request", words)


def test_json_that_is_no_object(server):
    assert_problem(server.send("/v1/grid/solve", "[1, 1]", JSON), 422, "invalid_request", "object")


@pytest.mark.parametrize("puzzle, body, faults", [
    ("grid", GRID | {"grid": [[1, -1, None], [1, 2e9, True]]},
     [("cost_out_of_range", 0, 1), ("cost_out_of_range", 1, 1), ("not_a_number", 1, 2)]),
    ("grid", GRID | {"grid": [[1, 1, "x"], [1, 1]]}, [("not_a_number", 0, 2), ("ragged_rows", 1, None)]),
    ("grid", GRID | {"grid": []}, [("empty_board", None, None)]),
    ("grid", GRID | {"goal": [2, 0], "start": [0, -1e300]}, [("invalid_puzzle", None, None)] * 2),
    ("sokoban", {"level": ["HHHHHHH", "HWBBDXH", "HW    H", "HHHHHHH"]},
     [("unknown_character", 1, 5), ("player_count", 2, 1), ("goal_count", None, None)]),
    ("sokoban", {"level": ["Pbf"], "strict": True}, [("letter_case", 0, 1), ("letter_case", 0, 2)]),
    ("pacman", {"map": ["PB", "B\u00e9"]}, [("unknown_character", 1, 1), ("bean_count", 1, 0)]),
    ("frogs", {"start": "W*1", "goal": "WWB"}, [("unknown_character", 0, 2), ("empty_cup_count", None, None)]),
])
def test_every_fault_of_a_board_is_listed(server, puzzle, body, faults):
    reply = server.send(f"/v1/{puzzle}/solve", body)
    assert_problem(reply, 422, "invalid_puzzle")
    assert [(each["code"], each.get("row"), each.get("col")) for each in reply["errors"]] == faults
    assert {each["pointer"][1:] for each in reply["errors"]} <= set(body)


def test_only_the_first_hundred_bad_characters_are_listed(server):
    assert len(server.send("/v1/pacman/solve", {"map": ["PB" + "?" * 500]})["errors"]) == 100


def test_a_level_that_curl_flattened(server):
    reply = server.send("/v1/sokoban/solve", "######@$.######", {"Content-Type": "application/x-www-form-urlencoded"})
    assert_problem(reply, 422, "invalid_puzzle", "--data-binary")


@pytest.mark.parametrize("path, body, words", [
    ("frogs/solve", {"start": "*" + "W" * 64, "goal": "W" * 64 + "*"}, ["65", "64"]),
    ("sokoban/solve", "@$.300-#", ["257", "256"]),
    ("sokoban/solve", "#@#\n" + "#205*#\n" * 5, ["1025", "1024"]),
    ("grid/solve", GRID | {"grid": [[1] * 5000] + [[]] * 4000}, ["4001", "5000", "16777216"]),
    ("grid/solve", GRID | {"time_limit_ms": 60001}, ["60001", "60000"]),
    ("grid/solve", '{"a":' + "[" * 100000, ["33", "32"]),
    ("grid/solve", '{"a":[' + "{}," * 600000, ["500000"]),
    ("grid/batch", {"items": [0] * 100001}, ["100001", "100000"]),
    ("pacman/batch", "PB\n\n" * 100001, ["more than 100000"]),
], ids=range(9))
def test_limit_exceeded(server, path, body, words):
    assert_problem(server.send(f"/v1/{path}", body), 422, "limit_exceeded", *words)


def test_routes_that_do_not_exist(server):
    assert_problem(server.send("/v1/chess/solve", {}), 404, "not_found", "/v1/frogs/solve")
    assert_problem(server.send("/v1/grid/slove", {}), 404, "not_found", "/v1/grid/batch")
    assert_problem(server.send("/v1/grid/solve/more", {}), 404, "not_found")
    assert_problem(server.send("/healthz%00.txt"), 400, "bad_request", "NUL")


@pytest.mark.parametrize("method, path, allow", [
    ("GET", "/v1/grid/solve", "POST, OPTIONS"), ("POST", "/healthz", "GET, HEAD, OPTIONS"),
])
def test_wrong_method(server, method, path, allow):
    reply = server.send(path, method=method)
    assert_problem(reply, 405, "method_not_allowed")
    assert reply.headers["Allow"] == allow


@pytest.mark.parametrize("headers", [{"Content-Encoding": "br"}, {"Content-Encoding": "zstd"}])
def test_unsupported_encoding(server, headers):
    assert_problem(server.send("/v1/grid/solve", GRID, headers), 415, "unsupported_encoding")
