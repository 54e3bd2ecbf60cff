"""Prepared maps: their life in the cache and the store, edits, and when their tables are made."""
import hashlib
import math
import random
import sqlite3
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from harness import started, wait_until

ROOT_2 = pytest.approx(math.sqrt(2), rel=1e-14)
MAPS = "/v1/grid/maps"


def noisy(side, seed=1):
    """Costs from 1 to 9, with no walls."""
    draw = random.Random(seed)
    return [[draw.randint(1, 9) for _ in range(side)] for _ in range(side)]


def across(side):
    return {"start": [0, 0], "goal": [side - 1, side - 1]}


def edit(server, map_id, *changes):
    return server.send(MAPS, {"map_id": map_id, "changes": [{"at": at, "cost": cost} for at, cost in changes]})


def tables_of(server, map_id):
    return server.send(f"{MAPS}/{map_id}")["tables"]


def cost_across(server, side, **board):
    return server.send("/v1/grid/solve", across(side) | board)["cost"]


def with_store(folder, *flags):
    return started("--store", f"sqlite:{folder}/store.db", *flags)


def stored_sizes(folder):
    with closing(sqlite3.connect(folder / "store.db")) as database:
        return [len(record) for _, record in database.execute("SELECT * FROM object_bytes")]


@pytest.mark.parametrize("diagonal", ["both_sides_open", "one_side_open", "always"])
def test_open_ground_gets_a_hierarchy(server, diagonal):
    rows = ["1" * 300] * 150 + ["0" * 299 + "1"] + ["1" * 300] * 149
    made = server.send(MAPS, {"grid": rows, "diagonal": diagonal})
    assert made["tables"] == ["components", "hierarchy"]
    query = {"start": [0, 0], "goals": [[299, 0]], "diagonal": diagonal}
    brief = server.send("/v1/grid/solve", query | {"map_id": made["map_id"]})
    whole = server.send("/v1/grid/solve", query | {"map_id": made["map_id"], "include_path": True})
    assert brief["goal"] == [299, 0] and brief["stats"]["expanded"] < 10
    checked = server.send("/v1/grid/verify", query | {"grid": rows, "path": whole["path"]})
    plain = server.send("/v1/grid/solve", query | {"grid": rows, "algorithm": "astar"})
    assert brief["cost"] == whole["cost"] == checked["cost"] == pytest.approx(plain["cost"], rel=1e-12)


@pytest.mark.parametrize("board", ["grid", "map", "edited map"])
@pytest.mark.parametrize("fields", ["agent_size", "blocked", "changes", "agent_size blocked changes"])
def test_a_batchs_obstacles_give_what_each_item_gets_alone(server, board, fields):
    draw = random.Random(board + fields)

    def cell():
        return [draw.randrange(24), draw.randrange(24)]

    shared = {"grid": [[cost if draw.random() > 0.03 else 0 for cost in row] for row in noisy(24)]}
    if board != "grid":
        shared = {"map_id": server.send(MAPS, shared)["map_id"]}
    if board == "edited map":
        shared = {"map_id": edit(server, shared["map_id"], ([5, 5], 0), ([6, 7], 0.5))["map_id"]}
    obstacles = {"agent_size": 2, "blocked": [cell() for _ in range(20)],
                 "changes": [{"at": cell(), "cost": draw.choice([0, 0.25, 300])} for _ in range(20)]}
    shared |= {name: obstacles[name] for name in fields.split()}
    own = [{}, {}, {}, {"diagonal": "always"}, {"via": [cell()]}, {"agent_size": 1}, {"blocked": []},
           {"changes": [{"at": cell(), "cost": 1}]}, {"allow_partial": True}]
    items = [{"start": cell(), "goal": cell()} | each for each in own * 3]
    results = server.send("/v1/grid/batch", shared | {"items": items})["results"]
    for item, result in zip(items, results, strict=True):
        alone = server.send("/v1/grid/solve", shared | item).json
        assert (result["status"], result.get("reason")) == (alone["status"], alone.get("reason"))
        assert result["cost"] == pytest.approx(alone["cost"], rel=1e-12)
    assert sum(result["status"] == "solved" for result in results) > 5


def test_a_fault_in_a_batchs_obstacles_is_that_of_the_items_that_use_them(server):
    items = [{}, {"blocked": [[0, 1]]}]
    batch = {"grid": ["11", "11"], **across(2), "blocked": [[2, 2]], "items": items}
    faulty, sound = server.send("/v1/grid/batch", batch)["results"]
    assert faulty["error"]["code"] == "invalid_puzzle" and sound["cost"] == 2


def test_the_life_of_a_prepared_map(server):
    made = server.send(MAPS, {"grid": ["11", "11"], "diagonal": "always"})
    place = made.headers["Location"]
    assert made.status == 201 and server.send(place).json == made.json
    assert made["map_id"] == hashlib.sha256(bytes([1] * 4) + struct.pack("<3I", 2, 2, 3)).hexdigest()[:32]
    assert server.send(MAPS + "?diagonal=always", "1.0,1\n1,1")["map_id"] == made["map_id"]
    others = [{"grid": ["11", "11"]}, {"grid": ["1111"], "diagonal": "always"}]
    assert made["map_id"] not in {server.send(MAPS, each)["map_id"] for each in others}

    query = {"map_id": made["map_id"], "start": [0, 0], "goal": [1, 1]}
    items = [{}, {"diagonal": "never"}, {"blocked": [[1, 1]]}, {"grid": ["13", "13"]}, {"goals": [[0, 1]]}]
    results = server.send("/v1/grid/batch", query | {"items": items})["results"]
    assert [each["cost"] for each in results] == [ROOT_2, 2, -1, 4, 1]
    assert server.send("/v1/grid/field", {"map_id": made["map_id"], "goal": [0, 0]})["directions"] == ["54", "87"]

    assert server.send(place, method="DELETE").status == 204
    assert [server.send(place)["code"], server.send("/v1/grid/solve", query)["code"]] == ["map_not_found"] * 2


@pytest.mark.parametrize("side", [3, 20])
def test_an_edit_has_the_id_of_the_whole_grid(server, side):
    grid = noisy(side, seed=2)
    map_id = server.send(MAPS, {"grid": grid})["map_id"]
    versions = {map_id: cost_across(server, side, grid=grid)}
    # The fraction turns the grid's bytes into doubles, and replacing it turns them back.
    for (row, col), cost in [((0, 1), 0), ((1, 0), 0.5), ((0, 1), 300), ((1, 0), 1), ((0, 1), 1), ((0, 1), 1)]:
        grid[row][col] = cost
        map_id = edit(server, map_id, ([row, col], cost))["map_id"]
        versions[map_id] = cost_across(server, side, grid=grid)
        assert cost_across(server, side, map_id=map_id) == versions[map_id]
        assert server.send("/v1/grid/validate", {"map_id": map_id})["walls"] == (grid[0][1] == 0)
    assert {each: cost_across(server, side, map_id=each) for each in versions} == versions
    assert server.send(MAPS, {"grid": grid})["map_id"] == map_id
    assert server.send(MAPS, {"map_id": map_id, "diagonal": "always"})["map_id"] == \
        server.send(MAPS, {"grid": grid, "diagonal": "always"})["map_id"]


def test_an_edited_map_outlives_its_base_and_a_restart(tmp_path):
    grid = noisy(100)
    with with_store(tmp_path) as server:
        base = server.send(MAPS, {"grid": grid})
        edited = edit(server, base["map_id"], ([0, 1], 0), ([1, 0], 0.25))
        assert edited["shared"] and edited["tables"] == base["tables"] and edited["bytes"] < base["bytes"] / 4
        assert server.send(base.headers["Location"], method="DELETE").status == 204
        assert server.send(base.headers["Location"]).status == 404
    grid[0][1], grid[1][0] = 0, 0.25
    with with_store(tmp_path) as server:
        assert cost_across(server, 100, map_id=edited["map_id"]) == cost_across(server, 100, grid=grid)
        assert server.send(base.headers["Location"]).status == 404
        assert server.send(edited.headers["Location"], method="DELETE").status == 204
        assert server.send(edited.headers["Location"]).status == 404
        assert server.metric("puzzled_map_cache_bytes") == 0


def test_the_stored_form_of_an_edited_map(tmp_path):
    """Every later release must read these records."""
    def key(text):
        return hashlib.sha256(text.encode()).hexdigest()[:32]
    with with_store(tmp_path) as server:
        base = server.send(MAPS, {"grid": ["1" * 8] * 8})["map_id"]
        edited = edit(server, base, ([2, 3], 0.5))["map_id"]
    whole = bytes([1] * 64) + struct.pack("<3I", 8, 8, 0)
    with closing(sqlite3.connect(tmp_path / "store.db")) as database:
        assert dict(database.execute("SELECT * FROM object_bytes")) == {
            base: whole, key(f"snapshot of {base}"): whole,
            key(f"changes of {edited}"): base.encode() + struct.pack("<2Id", 2, 3, 0.5)}


def test_a_chain_of_edits_shares_memory_and_the_store(tmp_path):
    grid, draw, count = noisy(100), random.Random(3), 280
    with with_store(tmp_path) as server:
        first = server.send(MAPS, {"grid": grid})
        map_id, costs = first["map_id"], {}
        for step in range(count):
            row, col, cost = draw.randrange(100), draw.randrange(100), draw.randint(1, 9)
            grid[row][col] = cost
            map_id = edit(server, map_id, ([row, col], cost))["map_id"]
            if step % 50 == 0:
                costs[map_id] = cost_across(server, 100, grid=grid)
        assert {each: cost_across(server, 100, map_id=each) for each in costs} == costs
    assert sum(stored_sizes(tmp_path)) < count * 100 * 100 / 4


def test_the_least_recently_used_map_goes_first():
    def square(cost, side):
        return {"grid": [str(cost) * side] * side}
    with started("--map-cache-mb", 1, "--store", "off") as server:
        made = [server.send(MAPS, square(cost, 500)) for cost in (1, 2, 3, 4)]
        assert [each["tables"] for each in made] == [[]] * 4
        server.send(made[0].headers["Location"])
        server.send(MAPS, square(5, 500))
        assert [server.send(each.headers["Location"]).status for each in made] == [200, 404, 200, 200]
        assert server.send(MAPS, square(1, 1100))["code"] == "limit_exceeded"


def test_maps_come_and_go_while_they_are_in_use():
    def use(cost):
        made = server.send(MAPS, {"grid": [str(cost) * 40] * 40})
        if made.status == 201:
            edited = edit(server, made["map_id"], ([5, 5], 0))
            batch = across(40) | {"map_id": edited.json.get("map_id", made["map_id"]), "items": [{}] * 30}
            reply = server.send("/v1/grid/batch", batch)
            server.send(made.headers["Location"], method="DELETE")
            if reply.status != 200:
                return reply["code"] in ("map_not_found", "overloaded")
            return {each["cost"] for each in reply["results"]} == {78 * cost}
        return made.status == 503
    with started("--map-cache-mb", 1) as server, ThreadPoolExecutor(4) as threads:
        assert all(threads.map(use, [1, 2, 1, 3, 4, 2, 5, 6, 7, 8] * 2))


def test_a_stored_map_is_prepared_only_when_queries_show_that_it_pays(tmp_path):
    grid = noisy(100)
    with with_store(tmp_path) as server:
        made = server.send(MAPS, {"grid": grid})
    query = {"map_id": made["map_id"]}
    with with_store(tmp_path) as server, ThreadPoolExecutor(8) as threads:
        short = query | {"start": [5, 5], "goal": [6, 7]}
        assert all(threads.map(lambda _: server.send("/v1/grid/solve", short)["optimal"], range(16)))
        server.send("/v1/grid/batch", short | {"items": [{}] * 500})
        assert tables_of(server, made["map_id"]) == []

        def is_prepared_after_more_work():
            results = server.send("/v1/grid/batch", query | across(100) | {"items": [{}] * 200})["results"]
            assert {each["cost"] for each in results} == {cost_across(server, 100, grid=grid)}
            return len(tables_of(server, made["map_id"])) > 1
        wait_until(is_prepared_after_more_work)


def test_batches_with_the_same_grid_share_its_tables():
    batch = across(100) | {"grid": noisy(100), "items": [{}] * 200}
    with started("--store", "off") as server:
        def expanded():
            return [each["stats"]["expanded"] for each in server.send("/v1/grid/batch", batch)["results"]]
        plain = expanded()[0]
        wait_until(lambda: expanded()[-1] * 3 < plain)
        map_id = hashlib.sha256(bytes(sum(batch["grid"], [])) + struct.pack("<3I", 100, 100, 0)).hexdigest()[:32]
        assert server.send(f"{MAPS}/{map_id}").status == 404


def test_two_busy_maps_do_not_displace_each_other(tmp_path):
    with with_store(tmp_path, "--map-cache-mb", 1) as server:
        ids = [server.send(MAPS, {"grid": noisy(100, seed)})["map_id"] for seed in (1, 2)]
        items = [{"map_id": each} for each in ids] * 300
        for _ in range(2):
            server.send("/v1/grid/batch", across(100) | {"items": items})

        def holds_both_and_one_table():  # a table may be finished between two readings
            sizes = [server.send(f"{MAPS}/{each}")["bytes"] for each in ids]
            assert sizes[0] * 4 < sizes[1]
            return server.metric("puzzled_map_cache_bytes") == sum(sizes)
        wait_until(holds_both_and_one_table)


def test_a_much_edited_map_is_prepared_afresh():
    grid, draw = noisy(100), random.Random(4)
    changes = [([draw.randrange(100), draw.randrange(100)], 0.5) for _ in range(150)]
    with started("--store", "off") as server:
        edited = edit(server, server.send(MAPS, {"grid": grid})["map_id"], *changes)
        batch = across(100) | {"map_id": edited["map_id"], "items": [{}] * 50}
        plain = server.send("/v1/grid/solve", across(100) | {"map_id": edited["map_id"]})

        def is_quicker():
            last = server.send("/v1/grid/batch", batch)["results"][-1]
            assert last["cost"] == plain["cost"]
            return last["stats"]["expanded"] * 3 < plain["stats"]["expanded"]
        wait_until(is_quicker)
        assert edit(server, edited["map_id"], ([1, 1], 20))["bytes"] < 40000
