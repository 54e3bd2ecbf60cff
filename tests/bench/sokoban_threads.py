"""What a second thread gains on Sokoban's proofs, by the clock. It needs two idle cores."""
import statistics
from dataclasses import dataclass

from common import Setup, report
from sokoban import file_of

COLLECTIONS = ("sample", "microban1")
SHORTEST_MS, LONGEST_MS = 500, 3000


@dataclass
class Proof:
    cost: int
    milliseconds: float


def prove(setup: Setup, collection: str, objective: str, threads: int, limit_ms: int, *levels: int) -> dict[int, Proof]:
    rows = setup.table("sokoban_levels", file_of(setup, f"{collection}.xsb"), objective, limit_ms, *levels,
                       variables={"THREADS": str(threads)})
    return {int(row[0]): Proof(int(row[2]), float(row[9])) for row in rows if row[1] == "optimal"}


def gains(setup: Setup, collection: str, objective: str) -> list[float]:
    ratios = []
    for level, alone in prove(setup, collection, objective, 1, LONGEST_MS).items():
        if alone.milliseconds > SHORTEST_MS:
            shared = prove(setup, collection, objective, 2, 10 * LONGEST_MS, level).get(level)
            if not shared or shared.cost != alone.cost:
                raise SystemExit(f"{collection} {level}: two threads did not prove the same cost")
            ratios.append(alone.milliseconds / shared.milliseconds)
    return ratios


def two_threads(setup: Setup) -> None:
    for objective in ("moves", "pushes"):
        ratios = [ratio for collection in COLLECTIONS for ratio in gains(setup, collection, objective)]
        report(f"Sokoban, {len(ratios)} proofs of {objective}, 0.5 to 3 s",
               f"two threads, {min(ratios):.2f} to {max(ratios):.2f}", "one thread", statistics.geometric_mean(ratios))
