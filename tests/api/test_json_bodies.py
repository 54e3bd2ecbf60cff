"""The parts of a JSON body that bypass jansson (limits, matrices and ids) behave like the rest."""
import re

import pytest

from stores import submit, when_over

GOOD_ITEM = '{"grid":[[1,1]]}'


def grid_batch(*items):
    return '{"start":[0,0],"goal":[0,1],"items":[' + ",".join(items) + "]}"


def test_the_limit_on_items_holds_however_the_key_is_spelt(server):
    reply = server.send("/v1/frogs/batch", '{"it\\u0065ms":[' + "{}," * 100_000 + "{}]}")
    assert reply["code"] == "limit_exceeded" and "items" in reply["detail"]


@pytest.mark.parametrize("matrix", ["[[1,,1]]", "[[1,01]]", "[[1 1]]", "[[1,1],]", "[[1,NaN]]", "[[],[x]]", "[[1,1\0]]",
                                    "[[" + "1," * 40 + "]]"])
@pytest.mark.parametrize("query", ["", "?async=true"])
def test_a_syntax_error_in_one_item_refuses_the_whole_body(server, matrix, query):
    reply = server.send("/v1/grid/batch" + query, grid_batch(GOOD_ITEM, f'{{"grid":{matrix}}}'))
    assert (reply.status, reply["code"]) == (400, "malformed_json")


@pytest.mark.parametrize("path, body", [
    ("grid/solve", '{"grid":[[1,,1]],"unknown":1}'), ("grid/solve", '{"grid":[[1,,1]],"map_id":"a"}'),
    ("frogs/solve", '{"grid":[[x]]}'), ("frogs/solve", '{"start":"*W","goal":"W*","max_jump":2\0}')])
def test_a_syntax_error_comes_before_any_other_fault(server, path, body):
    assert server.send(f"/v1/{path}", body)["code"] == "malformed_json"


def test_an_id_comes_back_as_it_was_written(server):
    ids = ["12345678901234567890", "9007199254740993", "0.1234567890123456789", "1.50", "-0", "1e400", "7", '"07"']
    body = grid_batch(*(f'{{"id": {each} ,"grid":[[1,1]]}}' for each in ids))
    path = submit(server, "grid/batch", body)
    when_over(server, path)
    for reply in server.send("/v1/grid/batch", body), server.send(path):
        assert re.findall(r'"id":([^,]*),', reply.text)[-len(ids):] == ids
