"""Many-box Sokoban on public collections, checked against their known answers."""
import csv
import re
import statistics
from dataclasses import dataclass
from pathlib import Path

import festival
from common import Setup, report


@dataclass
class Outcome:
    level: int
    status: str
    cost: int
    lower_bound: int
    nodes: int
    milliseconds: float


def known_costs(setup: Setup, name: str, objective: str) -> dict[int, int]:
    path = file_of(setup, name)
    if not path.exists():
        return {}
    with path.open() as file:
        rows = csv.DictReader((line for line in file if not line.startswith("#")), delimiter="\t")
        return {int(row["level"]): int(row[objective]) for row in rows if row.get(objective)}


def check(setup: Setup, collection: str, objective: str, outcomes: list[Outcome]) -> None:
    """Every level of these collections can be solved."""
    optima = known_costs(setup, f"{collection}.optimal.tsv", objective)
    upper = known_costs(setup, f"{collection}.known.tsv", objective) | optima
    for each in outcomes:
        if each.status not in ("optimal", "solved", "unknown"):
            raise SystemExit(f"{collection} {each.level} came back {each.status}")
        if each.lower_bound > upper.get(each.level, each.lower_bound):
            raise SystemExit(f"{collection} {each.level}: the bound is above a known solution")
        if 0 <= each.cost < optima.get(each.level, 0):
            print(f"{collection} {each.level}: {each.cost} {objective} beats the listed optimum")


def file_of(setup: Setup, name: str) -> Path:
    assert setup.data
    return setup.data / "sokoban" / name


def rotated(setup: Setup, path: Path) -> Path:
    boards = [board.splitlines() for board in re.findall(r"(?m)(?:^[- _]*#[-#@+$*. _]*\n)+", path.read_text())]
    turned = ["\n".join(map("".join, zip(*(row.ljust(max(map(len, rows))) for row in reversed(rows)))))
              for rows in boards]
    (setup.scratch / path.name).write_text("\n\n".join(turned) + "\n")
    return setup.scratch / path.name


def solve(setup: Setup, collection: str, objective: str, seconds: int, rotate: bool = False) -> list[Outcome]:
    path = file_of(setup, f"{collection}.xsb")
    path = rotated(setup, path) if rotate else path
    outcomes = [Outcome(int(row[0]), row[1], int(row[2]), int(row[3]), int(row[4]), float(row[5]))
                for row in setup.table("sokoban_levels", path, objective, seconds * 1000)]
    check(setup, collection, "pushes" if objective.startswith("pushes") else "moves", outcomes)
    return outcomes


def report_proven(name: str, outcomes: list[Outcome]) -> None:
    proven = [each for each in outcomes if each.status == "optimal"]
    seconds = sum(each.milliseconds for each in proven) / 1e3
    nodes = sum(each.nodes for each in proven)
    report(name, f"{len(proven)} of {len(outcomes)}, {seconds:.1f} s, {nodes} nodes")


def microban(setup: Setup) -> None:
    for objective in ("moves", "pushes", "moves_then_pushes", "pushes_then_moves"):
        report_proven(f"Microban I, {objective} proven at 5 s", solve(setup, "microban1", objective, 5))


def boxoban(setup: Setup) -> None:
    for objective in ("moves", "pushes"):
        outcomes = solve(setup, "boxoban_hard", objective, 5)
        milliseconds = sum(each.milliseconds for each in outcomes) / len(outcomes)
        nodes = sum(each.nodes for each in outcomes) / len(outcomes)
        report(f"Boxoban hard, mean for {objective}", f"{milliseconds:.3f} ms, {nodes:.0f} nodes")


def report_excess(setup: Setup, name: str, costs: dict[int, int], objective: str = "pushes") -> None:
    known = known_costs(setup, "xsokoban.known.tsv", objective)
    excess = sum(costs.values()) / sum(known[level] for level in costs) - 1
    near = sum(count <= 1.05 * known[level] for level, count in costs.items())
    report(name, f"{excess:+.2%} on {len(costs)} levels; {near} within 5%")


def xsokoban(setup: Setup) -> None:
    for objective in ("pushes", "moves"):
        outcomes = solve(setup, "xsokoban", objective, 2)
        report_proven(f"XSokoban, {objective} proven at 2 s", outcomes)
        report_excess(setup, f"XSokoban, {objective} over the known",
                      {each.level: each.cost for each in outcomes if each.cost >= 0}, objective)


def sample(setup: Setup) -> None:
    for objective in ("moves", "pushes"):
        outcomes = solve(setup, "sample", objective, 2, rotate=True)
        report_proven(f"sample, rotated, {objective} proven at 2 s", outcomes)
        ratios = [each.cost / each.lower_bound for each in outcomes if each.status == "solved"]
        report(f"sample, rotated, unproven {objective}: cost over bound",
               f"median {statistics.median(ratios):.2f} on {len(ratios)} levels")


def tally(times: list[float], count: int) -> str:
    times = [each for each in times if each <= 10]
    sooner = ", ".join(f"{sum(each <= limit for each in times)} at {limit} s" for limit in (1, 2))
    return f"{len(times)} of {count} in {sum(times):.1f} s; {sooner}"


def race(setup: Setup, collection: str, rotate: bool = False, with_peer: bool = False) -> None:
    outcomes = solve(setup, collection, "any", 10, rotate)
    ours = tally([each.milliseconds / 1e3 for each in outcomes if each.cost >= 0], len(outcomes))
    name = f"{collection}{', rotated' * rotate}, any solution at 10 s"
    if not (with_peer and setup.festival):
        report(name, ours)
        return
    attempts = festival.solve(setup, file_of(setup, f"{collection}.xsb"), len(outcomes), 10)
    report(name, ours, "Festival " + tally([each.seconds for each in attempts if each.solution], len(outcomes)))
    if collection == "xsokoban":
        report_excess(setup, "Festival's pushes over the known",
                      {level: sum(map(str.isupper, each.solution))
                       for level, each in enumerate(attempts, 1) if each.solution and each.seconds <= 10})


def any_solution(setup: Setup) -> None:
    race(setup, "microban1")
    for collection in ("xsokoban", "sasquatch1"):
        race(setup, collection, with_peer=True)


def other_collections(setup: Setup) -> None:
    for collection in ("xsokoban", "sasquatch1"):
        race(setup, collection, rotate=True)
    for collection in ("microban2", "microban4", "sasquatch2", "sasquatch4"):
        race(setup, collection)


def hard_levels(setup: Setup) -> None:
    for collection in ("missed", "hard"):
        race(setup, collection, rotate=True)


def known_solutions(setup: Setup) -> None:
    for collection, stride in (("microban1", 1), ("xsokoban", 100)):
        files = [file_of(setup, f"{collection}.{kind}") for kind in ("xsb", "solutions.tsv")]
        positions = setup.table("sokoban_solutions", *files, stride)[0][0]
        report(f"{collection}, along known solutions", f"none of {positions} positions misjudged")
