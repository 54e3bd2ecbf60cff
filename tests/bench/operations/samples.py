"""A random puzzle of each kind, with a game that solves it wastefully.

A large board has a hundred times the cells, or as many as the puzzle allows, and its game is a hundred times as long.
Those whose search can take exponential time are only a few moves from their goal."""
import functools
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from operations.rows import SMALL, Fields, Source

STEPS = {"l": (0, -1), "u": (-1, 0), "r": (0, 1), "d": (1, 0)}
BACK = str.maketrans("lurd", "rdlu")
WASTED_MOVES, GRID_SIDE = 20, 50
KEYS_AND_DOORS = Path(__file__).parents[3] / "examples" / "puzzlescript" / "keys.txt"

Cell = tuple[int, int]


@dataclass
class Sample:
    fields: Fields
    game: str | list[int] | list[list[int]]


def walk(chance: random.Random, at: Cell, is_free: Callable[[Cell], bool], count: int) -> str:
    moves = ""
    for _ in range(count):
        ahead = {move: (at[0] + down, at[1] + right) for move, (down, right) in STEPS.items()}
        moves += chance.choice([move for move in STEPS if is_free(ahead[move])])
        at = ahead[moves[-1]]
    return moves


def there_and_back(moves: str) -> str:
    return moves + moves[::-1].translate(BACK)


def best_solution(source: Source, puzzle: str, fields: Fields) -> str:
    return str(source.ask(f"{puzzle}/solve", fields | {"include_path": True})["solution"])


def room(chance: random.Random, side: int, wall: str, floor: str) -> list[list[str]]:
    """Walls all round, and pillars that shut nothing off."""
    return [[wall if {row, col} & {0, side - 1} or (row % 2 == col % 2 == 0 and chance.random() < 0.4) else floor
             for col in range(side)] for row in range(side)]


def stroll(source: Source, rows: list[list[str]], floor: str) -> str:
    """A random walk from [1, 1] that touches nothing, and the same way back."""
    return there_and_back(walk(source.chance("stroll"), (1, 1), lambda at: at == (1, 1) or rows[at[0]][at[1]] == floor,
                               WASTED_MOVES // 2 * source.scale ** 2))


def sokoban(source: Source) -> Sample:
    chance = source.chance("sokoban")
    rows = room(chance, 11 * source.scale, "#", " ")
    rows[1][1] = "@"
    for row in 3, 7:
        rows[row][3] = "$"
        rows[row][chance.randint(5, 8)] = "."
    fields = {"level": ["".join(row) for row in rows]}
    return Sample(fields, stroll(source, rows, " ") + best_solution(source, "sokoban", fields))


def pacman(source: Source) -> Sample:
    side = GRID_SIDE * source.scale
    rows = room(source.chance("pacman"), side, "X", ".")
    rows[1][1], rows[side // 4 | 1][side // 2], rows[side - 3][side - 3] = "P", "S", "B"
    fields = {"map": ["".join(row) for row in rows]}
    return Sample(fields, stroll(source, rows, ".") + best_solution(source, "pacman", fields))


def puzzlescript(source: Source) -> Sample:
    side = 6 * source.scale
    rows = room(source.chance("puzzlescript"), side, "#", ".")
    rows[1][1], rows[3][1] = "P", "K"
    rows[side - 3][side - 3:side - 1], rows[side - 2][side - 3:side - 1] = ".D", "#S"
    fields = {"game": KEYS_AND_DOORS.read_text(), "level": ["".join(row) for row in rows]}
    return Sample(fields, stroll(source, rows, ".") + best_solution(source, "puzzlescript", fields))


def tiles(source: Source) -> Sample:
    chance, side = source.chance("tiles"), 3 if source.scale == SMALL else 10

    def is_inside(at: Cell) -> bool:
        return 0 <= min(at) and max(at) < side

    board = [[(row * side + col + 1) % side ** 2 for col in range(side)] for row in range(side)]
    row, col = side - 1, side - 1
    for move in "lu" + walk(chance, (row - 1, col - 1), is_inside, 20):
        to_row, to_col = row + STEPS[move][0], col + STEPS[move][1]
        board[row][col], board[to_row][to_col] = board[to_row][to_col], 0
        row, col = to_row, to_col
    detours = [there_and_back(walk(chance, (row, col), is_inside, WASTED_MOVES // 2)) for _ in range(source.scale ** 2)]
    return Sample({"board": board}, "".join(detours) + best_solution(source, "tiles", {"board": board}))


def frogs(source: Source) -> Sample:
    chance, cups = source.chance("frogs"), 7 if source.scale == SMALL else 64

    def jumps(empty: int, count: int) -> list[int]:
        """The empty cup before each jump, and after the last."""
        places = [empty]
        for _ in range(count):
            places.append(chance.choice([cup for cup in range(cups) if 0 < abs(cup - places[-1]) <= 3]))
        return places

    start = [*chance.choices("WB", k=cups // 2), "*", *chance.choices("WB", k=(cups - 1) // 2)]
    goal, solution = start.copy(), jumps(cups // 2, 6)
    for empty, cup in zip(solution, solution[1:]):
        goal[empty], goal[cup] = goal[cup], "*"
    detours = [jumps(cups // 2, 2) for _ in range(WASTED_MOVES // 4 * source.scale ** 2)]
    game = [cup for detour in detours for cup in detour[1:] + detour[-2::-1]]
    return Sample({"start": "".join(start), "goal": "".join(goal)}, game + solution[1:])


def is_road(side: int, row: int, col: int) -> bool:
    """Roads are two cells wide, have no walls, and all meet."""
    return row % 10 < 2 or col >= side - 2


@functools.cache
def costs(source: Source, topic: str = "costs") -> list[list[int]]:
    """From 1 to 9. Every topic has the same walls: a fifth of the cells beside the roads."""
    side, walls, chance = GRID_SIDE * source.scale, source.chance("walls"), source.chance(topic)
    return [[cost if walls.random() > 0.2 or is_road(side, row, col) else 0
             for col, cost in enumerate(chance.choices(range(1, 10), k=side))] for row in range(side)]


def ends(source: Source) -> Fields:
    return {"start": [0, 0], "goal": [GRID_SIDE * source.scale - 2] * 2}


def grid_game(source: Source, options: Fields) -> list[list[int]]:
    """The best path on other costs, with the stops in the order given."""
    other = options | {"grid": costs(source, "other costs"), "via_order": None, "include_path": True}
    return list(source.ask("grid/solve", other)["path"][1:])


def grid(source: Source) -> Sample:
    return Sample({"grid": costs(source)} | ends(source), grid_game(source, ends(source)))


SAMPLES: dict[str, Callable[[Source], Sample]] = {
    make.__name__: functools.cache(make) for make in (sokoban, grid, pacman, frogs, tiles, puzzlescript)}
