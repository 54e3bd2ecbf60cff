"""The frogs and the sliding tiles."""
import os
import resource
import subprocess
import tempfile
from statistics import median

from common import Setup, report


def frogs(setup: Setup) -> None:
    for cups, rounds, limit in (15, 200, 10000), (25, 3, 10000), (29, 1, 10000), (41, 1, 1000), (63, 1, 1000):
        runs = setup.table("frogs", "swapped", cups, rounds, limit)
        cost, bound, nodes, milliseconds = min(runs, key=lambda run: float(run[3]))
        report(f"frogs, {cups} cups swapped ({cost}, bound {bound})", f"{milliseconds} ms, {nodes} nodes")
    runs = setup.table("frogs", "distinct", 14, 30, 10000)
    times = [float(run[3]) for run in runs]
    report(f"frogs, 13 distinct ({sum(run[0] == run[1] for run in runs)} of {len(runs)} proven)",
           f"median {median(times):.0f} ms, longest {max(times):.0f} ms")


def large_tiles(setup: Setup) -> None:
    for side, boards, limit in (5, 10, 1000), (10, 5, 100), (10, 5, 1000):
        cost, bound, worst = setup.table("tiles", "random", side, boards, limit)[0]
        report(f"tiles, {side}x{side} at {limit} ms", f"cost {cost}, bound {bound}, worst {worst}")


def korf(setup: Setup) -> None:
    assert setup.data
    for path in sorted((setup.data / "tiles").glob("*.tsv")):
        cold, milliseconds, expanded, generated, megabytes = setup.table("tiles", "optimal", path)[0]
        baseline_ms, baseline_nodes = setup.table("tiles", "baseline", path)[0]
        report(f"tiles, {path.stem}: from a cold start", f"{cold} s, {megabytes} MB of tables")
        report(f"tiles, {path.stem}: mean nodes", f"{generated} generated, {expanded} expanded",
               f"Manhattan IDA* {baseline_nodes} generated")
        report(f"tiles, {path.stem}: mean time", f"{milliseconds} ms", f"Manhattan IDA* {baseline_ms} ms",
               float(baseline_ms) / float(milliseconds))


def seconds_to_prove(setup: Setup, board: str, optimum: str, cache: str) -> float:
    """The CPU time of one run of the command line."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run([setup.build / "puzzle", "solve", "tiles", "--goal", "blank_first"], input=board,
                            env=os.environ | {"XDG_CACHE_HOME": cache}, check=True, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert output.stdout.strip() == optimum
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def korf_from_the_command_line(setup: Setup) -> None:
    """The five longest boards with an empty cache folder each, and then every board with a full one."""
    assert setup.data
    for path in sorted((setup.data / "tiles").glob("*.tsv")):
        lines = [line.split("\t") for line in path.read_text().splitlines()[1:]]
        boards = sorted(((board, optimum) for _, board, optimum in lines), key=lambda each: -int(each[1]))
        caches = [tempfile.mkdtemp(dir=setup.scratch) for _ in range(5)]
        first = [seconds_to_prove(setup, *board, cache) for board, cache in zip(boards, caches)]
        later = [seconds_to_prove(setup, *board, caches[0]) for board in boards]
        for name, times in ("a first run", first), ("a later run", later):
            report(f"tiles, {path.stem}: {name}", f"median {median(times):.2f} s, longest {max(times):.2f} s")
