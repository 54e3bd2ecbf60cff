"""The PuzzleScript sections. They read puzzlescript/levels.tsv and puzzlescript/games/ in the data folder.

The peer is a program that takes GAME INDEX bfs|astar|gbfs MILLISECONDS, and prints between tabs "solved",
"unsolvable" or "unknown", its cost, and its CPU milliseconds.
"""
import csv
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from common import Setup, report

LIMIT_MS = 2000
SLOW_PEER_MS = 20
UNSOLVABLE = -1


@dataclass
class Level:
    game: Path
    index: int
    optimum: int | None
    upper_bound: int | None


@dataclass
class Outcome:
    cost: int | None  # None if the level was not decided
    proven: bool
    ms: float


def levels(setup: Setup) -> list[Level]:
    assert setup.data
    folder = setup.data / "puzzlescript"
    with open(folder / "levels.tsv", encoding="utf-8") as file:
        return [Level(folder / "games" / row["file"], int(row["index"]), int(row["moves"]) if row["moves"] else None,
                      len(row["solution"]) or None) for row in csv.DictReader(file, delimiter="\t")]


def solve(setup: Setup, level: Level, objective: str, limit_ms: int = LIMIT_MS, threads: int = 1) -> Outcome:
    """Stops the benchmark if the answer disagrees with what is known of the level."""
    [[status, cost, bound, ms, _]] = setup.table("puzzlescript", objective, level.game, level.index, limit_ms, threads)
    found = {"optimal": int(cost), "solved": int(cost), "unsolvable": UNSOLVABLE}.get(status)
    outcome = Outcome(found, status in ("optimal", "unsolvable"), float(ms))
    is_right = status != "failed"
    if level.upper_bound:
        is_right = is_right and found != UNSOLVABLE and int(bound) <= level.upper_bound
    if level.optimum is not None and found is not None:
        is_right = is_right and (found == level.optimum or (not outcome.proven and found > level.optimum > 0))
    if not is_right:
        raise SystemExit(f"wrong: {level} gave {status}, cost {cost}, bound {bound}")
    return outcome


def peer_solves(setup: Setup, level: Level, search: str, ours: Outcome) -> float | None:
    """The peer's milliseconds, if it decides the level and neither the table nor our answer contradicts it."""
    command = [str(setup.puzzlejax), str(level.game), str(level.index), search, str(LIMIT_MS)]
    status, cost, ms = subprocess.run(command, capture_output=True, text=True).stdout.split() or ("unknown", "0", "0")
    known = ours.cost if ours.proven else level.optimum
    is_solvable = level.upper_bound or (ours.cost or 0) > 0
    is_wrong = (status == "unsolvable" and is_solvable) or (search == "bfs" and known not in (None, int(cost)))
    return None if status == "unknown" or is_wrong else float(ms)


def proofs(setup: Setup) -> None:
    every = levels(setup)
    proven, peer_proven, ratios = 0, 0, []
    for level in every:
        ours = solve(setup, level, "moves")
        peer_ms = peer_solves(setup, level, "bfs", ours) if setup.puzzlejax else None
        proven += ours.proven
        peer_proven += peer_ms is not None
        if peer_ms and peer_ms > SLOW_PEER_MS:
            ratios.append(peer_ms / ours.ms)
    report(f"PuzzleScript, proven of {len(every)} in 2 s", str(proven), f"PuzzleJAX {peer_proven}" * bool(peer_proven))
    if ratios:
        report(f"  time of the {len(ratios)} slower proofs", "geometric mean", "", statistics.geometric_mean(ratios))


def any_solution(setup: Setup) -> None:
    every = levels(setup)
    decided, peer_decided = 0, 0
    for level in every:
        ours = solve(setup, level, "any")
        decided += ours.cost is not None
        searches = ("gbfs", "astar", "bfs") if setup.puzzlejax else ()
        peer_decided += any(peer_solves(setup, level, search, ours) is not None for search in searches)
    report(f"PuzzleScript, decided of {len(every)} in 2 s", str(decided),
           f"PuzzleJAX {peer_decided}" * bool(peer_decided))


def threads(setup: Setup) -> None:
    """Needs two idle cores."""
    ratios: list[float] = []
    for level in levels(setup):
        alone = solve(setup, level, "moves", 2 * LIMIT_MS)
        if alone.proven and alone.ms > 1000:
            ratios.append(alone.ms / solve(setup, level, "moves", 4 * LIMIT_MS, threads=2).ms)
    report(f"PuzzleScript, {len(ratios)} proofs of 1 to 4 s", "two threads", "one thread",
           statistics.geometric_mean(ratios))


def engines_agree(setup: Setup) -> None:
    games = sorted(levels(setup)[0].game.parent.glob("*.txt"))
    *faults, (level_count, presses, given_up) = setup.table("puzzlescript", "agree", *games)
    if faults:
        raise SystemExit(f"the engines differ: {faults}")
    report(f"PuzzleScript, engines on {level_count} levels", f"agree on {presses} presses; {given_up} unreduced")
