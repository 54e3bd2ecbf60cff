"""Many different levels with known costs: the built-in maps, turned and mirrored."""
import functools
from dataclasses import dataclass

from rig import started
from wire import encode

MAPS = 151


@dataclass
class Level:
    rows: list[str]
    cost: int
    nodes: int


def symmetries(rows: list[str]) -> list[list[str]]:
    width = max(map(len, rows))
    turns = [[row.ljust(width) for row in rows]]
    for _ in range(3):
        turns.append(["".join(column) for column in zip(*reversed(turns[-1]))])
    return turns + [turn[::-1] for turn in turns]


@functools.cache
def known_levels() -> list[Level]:
    """Each cost is from a direct solve of the map as it is built in."""
    levels = []
    with started("--store", "off") as server:
        for number in range(MAPS):
            rows = server.ask(encode(f"/v1/sokoban/levels/{number}")).json["level"]
            reply = server.ask(encode("/v1/sokoban/solve", {"level": rows})).json
            assert reply["optimal"], reply
            levels.append([Level(each, reply["cost"], reply["stats"]["expanded"]) for each in symmetries(rows)])
    return [level for same_way in zip(*levels) for level in same_way]
