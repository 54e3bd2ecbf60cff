"""The grid's options, its own operations, and its stored maps."""
import functools
from collections.abc import Callable, Iterator

from operations.common_rows import playing_rows
from operations.rows import Fields, Request, Row, Source
from operations.samples import Sample, costs, ends, grid_game, is_road

SOLVE = ("grid solve",)
STOPS = 6


def cells(source: Source, topic: str, count: int, on_roads: bool) -> list[list[int]]:
    chance, side = source.chance(topic), len(costs(source))
    found: list[list[int]] = []
    while len(found) < count:
        cell = [chance.randrange(side), chance.randrange(side)]
        found += [cell] * (is_road(side, *cell) == on_roads)
    return found


def scattered(source: Source, topic: str) -> list[list[int]]:
    """One cell in 250, beside the roads."""
    return cells(source, topic, 10 * source.scale ** 2, False)


def far_goals(source: Source, count: int) -> Fields:
    last = len(costs(source)) - 1
    return {"goal": None, "goals": [[last - i, last] for i in range(count)]}


def stops(source: Source) -> Fields:
    return {"via": cells(source, "stops", STOPS, True)}


def links(source: Source) -> Fields:
    return {"links": [{"from": cell, "to": [cell[0] - 2, cell[1]], "cost": 3} for cell in scattered(source, "links")]}


Options = Callable[[Source], Fields]

# These change the game, and so are timed with every operation that takes moves. Each has its plainest form.
RULES: dict[str, tuple[Options, str]] = {
    "fractions": (lambda source: {"grid": [[cost * 1.25 for cost in row] for row in costs(source)]}, ""),
    "one cost": (lambda source: {"grid": [[min(cost, 1) for cost in row] for row in costs(source)],
                                 "diagonal": "both_sides_open"}, ""),
    "diagonal": (lambda _: {"diagonal": "always"}, ""),
    "hex": (lambda _: {"hex": "odd_r"}, ""),
    "links": (links, ""),
    "one_way": (lambda source: {"one_way": [{"at": at, "direction": "right"} for at in scattered(source, "ways")]}, ""),
    "turn_cost": (lambda _: {"turn_cost": 2}, ""),
    "goals": (lambda source: far_goals(source, 2), ""),
    "via": (stops, ""),
    "best order": (lambda source: stops(source) | {"via_order": "best"}, "via"),
    "blocked": (lambda source: {"blocked": scattered(source, "blocked")}, ""),
    "agent_size": (lambda _: {"agent_size": 2}, ""),
}

# These are timed with a solve alone.
OTHER_OPTIONS: dict[str, tuple[Options, str]] = {
    "via, turn_cost": (lambda source: stops(source) | {"turn_cost": 2}, "turn_cost"),
    "many goals": (lambda source: far_goals(source, 40), ""),
    "changes": (lambda source: {"changes": [{"at": at, "cost": 1} for at in scattered(source, "changes")]}, ""),
    "allow_partial": (lambda source: {"allow_partial": True, "blocked": [ends(source)["goal"]]}, ""),
    "smooth": (lambda _: {"smooth": True}, ""),
    "include_explored": (lambda _: {"include_explored": True}, ""),
    "astar": (lambda _: {"algorithm": "astar"}, ""),
}


def with_options(options: Options, source: Source) -> Request:
    return Request({"grid": costs(source), "include_path": True} | ends(source) | options(source))


def sample_with(options: Options, source: Source) -> Sample:
    rules = ends(source) | options(source)
    return Sample({"grid": costs(source)} | rules, grid_game(source, rules))


def option_rows() -> Iterator[Row]:
    for name, (options, plainest) in (RULES | OTHER_OPTIONS).items():
        yield Row("grid", "solve", name, functools.partial(with_options, options), (f"grid solve {plainest}".rstrip(),),
                  only_http=name == "allow_partial")  # for which the command's exit code is that of no path
        if name in RULES:
            yield from playing_rows("grid", name, functools.cache(functools.partial(sample_with, options)))


# The fields of each operation that a bare grid and a stored map both take.
QUERIES: dict[str, Options] = {
    "matrix": lambda source: {"sources": cells(source, "from", 2, True), "targets": cells(source, "to", 20, True)},
    "field": lambda source: {"goal": ends(source)["goal"]},
    "range": lambda source: {"start": [0, 0], "max_cost": 60 * source.scale},
}


def on_grid(fields: Options, source: Source) -> Request:
    return Request({"grid": costs(source)} | fields(source))


@functools.cache
def stored_map(source: Source) -> str:
    return str(source.ask("grid/maps", {"grid": costs(source)})["map_id"])


def on_map(fields: Options, source: Source) -> Request:
    return Request({"map_id": stored_map(source)} | fields(source), size=len(costs(source)) ** 2)


def edit(source: Source, topic: str = "edit") -> Fields:
    return {"changes": [{"at": at, "cost": 9} for at in cells(source, topic, 10, False)]}


def map_by_id(method: str, source: Source) -> Request:
    edited = source.ask("grid/maps", {"map_id": stored_map(source)} | edit(source, method))
    return Request(method=method, name=edited["map_id"], size=len(costs(source)) ** 2)


def map_rows() -> Iterator[Row]:
    yield Row("grid", "maps", "", functools.partial(on_grid, lambda _: {}), SOLVE, only_http=True, only_once=True)
    yield Row("grid", "maps", "again", functools.partial(on_grid, lambda _: {}), ("grid maps",), only_http=True)
    yield Row("grid", "maps", "an edit", functools.partial(on_map, edit), SOLVE, only_http=True, only_once=True)
    for method in "GET", "DELETE":
        yield Row("grid", "maps/{id}", method, functools.partial(map_by_id, method), SOLVE, only_http=True,
                  only_once=method == "DELETE")
    queries = QUERIES | {"solve": ends, "hint": ends, "analyze": ends,
                         "grade": lambda source: ends(source) | {"solution": grid_game(source, ends(source))}}
    for operation, fields in queries.items():
        yield Row("grid", operation, "on a stored map", functools.partial(on_map, fields), (f"grid {operation}",),
                  only_http=True)


def grid_rows() -> Iterator[Row]:
    yield from option_rows()
    for operation, fields in QUERIES.items():
        yield Row("grid", operation, "", functools.partial(on_grid, fields), SOLVE)
    yield from map_rows()
