"""Measures the real server against its promises, and exits with 1 if it misses any."""
import argparse
import sys
import time
import traceback
from collections.abc import Callable

import crashes
import endurance
import fairness
import figures
import jobs
import maps
import memory
import overload
import request_cost
import shared_jobs
import timing

SCENARIOS = {scenario.__name__.replace("_", "-"): scenario for scenario in [
    timing.busy, timing.deadlines, timing.disconnects, request_cost.small_request,
    overload.full, overload.bombs, overload.dawdlers, overload.sigterm, fairness.fair_shares,
    memory.hungry, memory.connections, endurance.million,
    crashes.kills, crashes.replicas, crashes.outages, jobs.hand_back, jobs.full_disk, jobs.scaling,
    shared_jobs.listing, shared_jobs.streams, shared_jobs.backup, shared_jobs.large_values,
    maps.map_restart, maps.map_batches, maps.map_job, maps.map_cache, maps.map_never_slower, maps.map_options,
    maps.map_edits, maps.map_passing,
]}


def run(name: str, scenario: Callable[[], None]) -> None:
    print(f"{name}: {scenario.__doc__}", flush=True)
    start = time.monotonic()
    try:
        scenario()
    except Exception:
        traceback.print_exc()
        figures.exactly(f"{name} ran to its end", False, True)
    print(f"  ({time.monotonic() - start:.0f} s)", flush=True)


def main() -> int:
    listing = "\n".join(f"  {name:<14} {scenario.__doc__}" for name, scenario in SCENARIOS.items())
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__, epilog=f"scenarios:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="all of them, if none is named")
    names = parser.parse_args().scenarios or list(SCENARIOS)
    for name in set(names) - set(SCENARIOS):
        parser.error(f"there is no scenario {name}")
    for name in names:
        run(name, SCENARIOS[name])
    print("\n  ".join([f"Missed: {len(figures.misses)}", *figures.misses]))
    return 1 if figures.misses else 0


if __name__ == "__main__":
    sys.exit(main())
