"""Whose results the server remembers, and what it answers when the request holds a better solution."""
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import started
from stores import submit, when_over

SOLVE = "/v1/sokoban/solve?include_path=true&time_limit_ms=60000"
ANN, ANNS_OTHER_KEY, BOB, UNNAMED = ({"Authorization": f"Bearer key-{number}"} for number in range(4))


@pytest.fixture
def server(tmp_path):
    (tmp_path / "keys").write_text("key-0 name=ann\nkey-1 name=ann\nkey-2 name=bob\nkey-3\n")
    with started("--api-key-file", tmp_path / "keys", "--workers", 1) as running:
        yield running


@pytest.fixture
def level(server):
    """Its shortest solutions have 162 moves. The first that the search finds has 47 pushes, and the best 45."""
    return "".join(row[::-1] + "\n" for row in server.send("/v1/sokoban/levels/147", headers=ANN)["level"])


def remember(server, text):
    """Searches that share one worker take long enough to be kept, even on a fast machine."""
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: server.send(SOLVE, text, ANN | {"Cache-Control": "no-cache"}), range(8)))


def outcome(result):
    return result["moves"], result["pushes"], "cached" in result["stats"]


def with_best_solution(server, level):
    return f"{level}Solution\n{server.send(SOLVE + '&objective=moves_then_pushes', level, ANN)['solution']}\n"


def test_a_result_is_remembered_for_its_client_alone(server, level):
    remember(server, with_best_solution(server, level))
    assert outcome(server.send(SOLVE, level, ANNS_OTHER_KEY).json) == (162, 45, True)
    assert outcome(server.send(SOLVE, level, BOB).json) == (162, 47, False)
    for client, expected in (ANN, (162, 45, True)), (UNNAMED, (162, 47, False)):
        job = submit(server, "sokoban/solve", level, client)
        assert outcome(when_over(server, job, client)["result"]) == expected


def test_a_cached_result_is_never_worse_than_the_stored_solution(server, level):
    remember(server, level)
    plain = server.send(SOLVE, level, ANN).json
    assert outcome(plain) == (162, 47, True)
    assert outcome(server.send(SOLVE, f"{level}Solution\n{plain['solution']}\n", ANN).json) == (162, 47, True)
    pack = with_best_solution(server, level)
    assert outcome(server.send("/v1/sokoban/batch", pack, ANN)["results"][0]) == (162, 45, False)
    assert outcome(server.send(SOLVE, pack, ANN).json)[:2] == (162, 45)
    remember(server, pack)
    assert outcome(server.send(SOLVE, pack, ANN).json) == (162, 45, True)
