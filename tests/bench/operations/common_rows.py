"""The rows that every puzzle has, and Sokoban's own."""
import csv
import functools
import io
from collections.abc import Callable, Iterator
from dataclasses import replace

from operations.rows import SMALL, Fields, Request, Row, Source, encoded
from operations.samples import SAMPLES, Sample

PICTURE_FORMATS = "svg", "png", "ansi", "text"
BATCH_ITEMS = 5


def playing_rows(puzzle: str, variant: str, sample: Callable[[Source], Sample]) -> Iterator[Row]:
    """The operations that take moves, beside the solve of the same variant."""
    def whole(source: Source) -> Request:
        return Request(sample(source).fields | {"solution": sample(source).game})

    def half(source: Source) -> Request:
        game = sample(source).game
        return Request(sample(source).fields | {"played": game[:len(game) // 4]})

    solve, verify = (f"{puzzle} {operation} {variant}".rstrip() for operation in ("solve", "verify"))
    yield Row(puzzle, "verify", variant, whole, (f"{puzzle} verify",) if variant else (), only_http=bool(variant))
    for operation, make in ("hint", half), ("analyze", half), ("grade", whole):
        yield Row(puzzle, operation, variant, make, (solve, verify), only_http=bool(variant))


def with_fields(puzzle: str, source: Source, **more: object) -> Request:
    return Request(SAMPLES[puzzle](source).fields | more)


def with_game(puzzle: str, source: Source, **more: object) -> Request:
    return with_fields(puzzle, source, solution=SAMPLES[puzzle](source).game, **more)


def single_rows(puzzle: str) -> Iterator[Row]:
    solve, verify = f"{puzzle} solve", f"{puzzle} verify"
    yield Row(puzzle, "solve", "", functools.partial(with_fields, puzzle, include_path=True))
    yield Row(puzzle, "validate", "", functools.partial(with_fields, puzzle, include_board=True), (solve,))
    yield from playing_rows(puzzle, "", SAMPLES[puzzle])
    for kind in PICTURE_FORMATS:
        yield Row(puzzle, "render", kind, functools.partial(with_fields, puzzle, format=kind), (solve,))
    yield Row(puzzle, "render", "a game", functools.partial(with_game, puzzle), (f"{puzzle} render svg", solve, verify))


def as_table(items: list[Fields]) -> bytes:
    def cell(value: object) -> str:
        return value if isinstance(value, str) else encoded(value).decode()

    text = io.StringIO()
    csv.writer(text).writerows([list(items[0]), *(map(cell, item.values()) for item in items)])
    return text.getvalue().encode()


def batch_rows(puzzle: str) -> Iterator[Row]:
    """A large batch has a hundred times as many of the small puzzle."""
    def items(source: Source) -> list[Fields]:
        return [SAMPLES[puzzle](replace(source, scale=SMALL)).fields] * BATCH_ITEMS * source.scale ** 2

    def as_json(source: Source, accept: str = "application/json") -> Request:
        return Request({"items": items(source)}, headers={"Accept": accept})

    plain = (f"{puzzle} batch",)
    yield Row(puzzle, "batch", "", as_json)
    yield Row(puzzle, "batch", "from JSON Lines", lambda source: Request(b"\n".join(map(encoded, items(source)))),
              plain)
    yield Row(puzzle, "batch", "from CSV", lambda source: Request(as_table(items(source)), {"table": "items"}), plain)
    for accept in "application/x-ndjson", "text/csv", "text/plain", *["text/x-sok"] * (puzzle == "sokoban"):
        yield Row(puzzle, "batch", f"to {accept}", functools.partial(as_json, accept=accept), plain, only_http=True)


def generate_rows(puzzle: str, variant: str, order: Callable[[Source], Fields]) -> Iterator[Row]:
    """Making puzzles, beside solving those that were made."""
    def generate(source: Source) -> Request:
        fields = order(source) | {"seed": source.seed}
        return Request(fields, size=fields["count"] * fields.get("rows", 1) * fields.get("cols", 1))

    def solve(source: Source) -> Request:
        request, names = generate(source), set(SAMPLES[puzzle](source).fields)
        levels = source.ask(f"{puzzle}/generate", order(source) | {"seed": source.seed})["levels"]
        shared = {name: value for name, value in order(source).items() if name == "game"}
        return Request(shared | {"items": [{name: level[name] for name in names & set(level)} for level in levels]},
                       size=request.size)

    made = Row(puzzle, "batch", f"of generated {variant}".rstrip(), solve, only_http=True)
    yield made
    yield Row(puzzle, "generate", variant, generate, (made.name,), only_http=bool(variant))


def a_set(puzzle: str, source: Source) -> Fields:
    game = {"game": SAMPLES[puzzle](source).fields["game"], "index": 2} if puzzle == "puzzlescript" else {}
    return game | {"count": source.scale ** 2}


def sokoban_rows() -> Iterator[Row]:
    solve = ("sokoban solve",)
    for objective in "pushes", "moves_then_pushes", "pushes_then_moves", "any":
        yield Row("sokoban", "solve", objective, functools.partial(with_fields, "sokoban", objective=objective), solve)
    yield Row("sokoban", "optimize", "", functools.partial(with_game, "sokoban"), solve)
    yield Row("sokoban", "convert", "", functools.partial(with_fields, "sokoban", to="rle"), solve)
    yield Row("sokoban", "levels", "", lambda _: Request(method="GET", size=1), only_http=True)
    yield Row("sokoban", "levels/{n}", "", lambda source: Request(method="GET", name=str(source.scale ** 2), size=1),
              only_http=True)
    yield from generate_rows("sokoban", "6 boxes", lambda source: {"count": source.scale, "boxes": 6})


def junk_rows() -> Iterator[Row]:
    """Refusing a text that is no puzzle, beside reading a grid of as many bytes."""
    def junk(source: Source) -> Request:
        side = len(SAMPLES["grid"](source).fields["grid"])
        return Request(b"?!" * side + (b"\n" + b"? " * side) * (side - 1))

    for puzzle in SAMPLES:
        yield Row(puzzle, "solve", "refusing junk", junk, ("grid solve",), only_http=True, is_refused=True)


def common_rows() -> Iterator[Row]:
    for puzzle in SAMPLES:
        yield from single_rows(puzzle)
        yield from batch_rows(puzzle)
        yield from generate_rows(puzzle, "", functools.partial(a_set, puzzle))
    for puzzle in "grid", "pacman":
        yield from generate_rows(puzzle, "by size", lambda source: {
            "count": 1, "rows": 25 * source.scale, "cols": 25 * source.scale})
    yield Row("puzzlescript", "solve", "any", functools.partial(with_fields, "puzzlescript", objective="any"),
              ("puzzlescript solve",))
    yield Row("puzzlescript", "verify", "include_playback",
              functools.partial(with_game, "puzzlescript", include_playback=True), ("puzzlescript verify",))
    yield from sokoban_rows()
    yield from junk_rows()
