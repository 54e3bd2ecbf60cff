"""Many-box Sokoban on public collections, checked against their known answers."""
import csv
from dataclasses import dataclass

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
    assert setup.data
    path = setup.data / "sokoban" / name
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


def solve(setup: Setup, collection: str, objective: str, seconds: int) -> list[Outcome]:
    assert setup.data
    path = setup.data / "sokoban" / f"{collection}.xsb"
    outcomes = [Outcome(int(row[0]), row[1], int(row[2]), int(row[3]), int(row[4]), float(row[5]))
                for row in setup.table("sokoban_levels", path, objective, seconds * 1000)]
    check(setup, collection, objective, outcomes)
    return outcomes


def report_proven(name: str, outcomes: list[Outcome]) -> None:
    proven = [each for each in outcomes if each.status == "optimal"]
    seconds = sum(each.milliseconds for each in proven) / 1e3
    nodes = sum(each.nodes for each in proven)
    report(name, f"{len(proven)} of {len(outcomes)}, {seconds:.1f} s, {nodes} nodes")


def microban(setup: Setup) -> None:
    for objective in ("moves", "pushes"):
        report_proven(f"Microban I, {objective} proven at 5 s", solve(setup, "microban1", objective, 5))


def boxoban(setup: Setup) -> None:
    for objective in ("moves", "pushes"):
        outcomes = solve(setup, "boxoban_hard", objective, 5)
        milliseconds = sum(each.milliseconds for each in outcomes) / len(outcomes)
        nodes = sum(each.nodes for each in outcomes) / len(outcomes)
        report(f"Boxoban hard, mean for {objective}", f"{milliseconds:.3f} ms, {nodes:.0f} nodes")


def xsokoban(setup: Setup) -> None:
    report_proven("XSokoban, pushes proven at 10 s", solve(setup, "xsokoban", "pushes", 10))
