"""Times the rows, and prints each beside its plainest form."""
import random
import re
from dataclasses import dataclass, field

from common import Setup
from operations.common_rows import common_rows
from operations.file_rows import file_rows
from operations.grid_rows import grid_rows
from operations.rows import SCALES, Fields, Request, Row, Source
from operations.ways import Client, Way, WrongAnswer, every_way

WIDEST_GAP = 4
KEY = """CPU milliseconds over HTTP, and as a multiple of the plainest form; the growth of the time, and of the input;
and each other way over the sum of HTTP and its own fixed cost. Pairs are for the small and the large input."""


def chosen_rows(puzzles: list[Fields], pattern: str) -> list[Row]:
    """The rows that match, each after its plainest forms. Every operation that the server lists must have a row."""
    rows = {row.name: row for row in (*common_rows(), *grid_rows(), *file_rows())}
    listed = {(puzzle["name"], operation) for puzzle in puzzles for operation in puzzle["operations"]}
    if missing := listed - {(row.puzzle, row.operation) for row in rows.values()}:
        raise SystemExit("no row times " + ", ".join(sorted(map(" ".join, missing))))

    def with_plainest(name: str) -> list[str]:
        return [each for plain in rows[name].plainest for each in with_plainest(plain)] + [name]

    names = [each for name in rows if re.search(pattern, name) for each in with_plainest(name)]
    if not names:
        raise SystemExit(f"no row matches {pattern}")
    return [rows[name] for name in dict.fromkeys(names)]


def pair(ratios: list[float]) -> str:
    return "/".join(f"{ratio:.1f}" if ratio < 100 else f"{ratio:.0f}" for ratio in ratios) or "-"


@dataclass
class Table:
    client: Client
    ways: dict[str, Way]
    sources: list[Source]
    fixed_seconds: dict[str, float] = field(default_factory=dict)
    seconds: dict[str, list[float]] = field(default_factory=dict)  # over HTTP, by row and scale
    gaps: list[tuple[float, str]] = field(default_factory=list)

    def add_fixed_costs(self, example: Fields) -> None:
        """What each way takes for next to no work."""
        request = Request(example)
        row = Row("grid", "solve", "", lambda _: request)
        plain = min(self.client.over_http(row, request) for _ in range(3))
        print(f"a 3x3 grid over HTTP: {plain * 1e3:.3f} ms")
        for name, way in self.ways.items():
            seconds = self.fixed_seconds[name] = min(way(row, request) or 0 for _ in range(3))
            print(f"the fixed cost of a {name}: {seconds * 1e3:.3f} ms")
            self.gaps.append((seconds / plain, f"the fixed cost of a {name}, beside a small request"))

    def noted(self, ratios: list[float], what: str) -> str:
        self.gaps += [(max(ratios), what)] if ratios else []
        return pair(ratios)

    def beside_plainest(self, row: Row) -> str:
        known = [self.seconds[name] for name in row.plainest if name in self.seconds]
        ratios = [own / max(plain) for own, *plain in zip(self.seconds[row.name], *known) if plain]
        return self.noted(ratios, f"{row.name}, beside {' or '.join(row.plainest)}")

    def beside_http(self, row: Row, requests: list[Request], way: str) -> str:
        times = [] if row.only_http else [self.ways[way](row, request) for request in requests]
        ratios = [own / (plain + self.fixed_seconds[way]) for own, plain in zip(times, self.seconds[row.name]) if own]
        return self.noted(ratios, f"{row.name} as a {way}, beside HTTP")

    def add(self, row: Row) -> None:
        requests = [row.make(source) for source in self.sources]
        small, large = self.seconds[row.name] = [self.client.over_http(row, request) for request in requests]
        small_size, large_size = (request.input_size for request in requests)
        growth, input_growth = large / small, large_size / small_size
        self.gaps.append((growth / input_growth, f"{row.name}, its growth beside its input's"))
        print_line(row.name, f"{small * 1e3:.3f}", f"{large * 1e3:.2f}", self.beside_plainest(row),
                   f"{growth:.0f}:{input_growth:.0f}", *(self.beside_http(row, requests, way) for way in self.ways),
                   " or ".join(name.removeprefix(row.puzzle + " ") for name in row.plainest))


def print_line(name: str, *cells: str) -> None:
    print(f"{name:<44}", *(f"{cell:>10}" for cell in cells[:-1]), "", cells[-1], flush=True)


def every_operation(setup: Setup) -> None:
    seed = random.randrange(10 ** 6) if setup.seed is None else setup.seed
    print(f"seed {seed}\n{KEY}")
    failures = 0
    with every_way(setup) as (client, ways):
        puzzles, ask = client.get("puzzles")["puzzles"], client.ask
        rows = chosen_rows(puzzles, setup.rows)
        table = Table(client, ways, [Source(seed, scale, ask) for scale in SCALES])
        table.add_fixed_costs(next(puzzle["example"] for puzzle in puzzles if puzzle["name"] == "grid"))
        print_line("row", "small", "large", "multiple", "growth", *ways, "plainest form")
        for row in rows:
            try:
                table.add(row)
            except WrongAnswer as answer:
                failures += 1
                print(f"{row.name}: FAILED: {answer}", flush=True)
    print(f"gaps of over {WIDEST_GAP} times, with seed {seed}:")
    for ratio, what in sorted(table.gaps, reverse=True):
        if ratio > WIDEST_GAP:
            print(f"{ratio:8.1f}  {what}")
    if failures:
        raise SystemExit(f"{failures} rows had a wrong answer")
