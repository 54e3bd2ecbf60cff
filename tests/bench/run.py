"""Measures puzzled beside its peers. docs/performance.md gives the method."""
import argparse
import tempfile
from pathlib import Path

import bulk
import grading
import grids
import library
import permutations
import pictures
import puzzlescript
import service
import shared_maps
import side_paths
import sokoban
import sokoban_threads
from common import Setup, report
from operations.table import every_operation

SECTIONS = {
    "grid": library.grid,
    "prepared-grid": grids.prepared,
    "open-maps": shared_maps.open_maps,
    "batch-obstacles": shared_maps.batch_obstacles,
    "movement": grids.movement,
    "numbers": library.numbers,
    "one-box": library.one_box,
    "frogs": permutations.frogs,
    "large-tiles": permutations.large_tiles,
    "small-requests": service.small_requests,
    "grid-requests": service.grid_requests,
    "large-requests": grids.large_requests,
    "npy-requests": grids.npy_requests,
    "grid-options": side_paths.grids,
    "pacman": side_paths.pacman,
    "generate-many": bulk.generate,
    "generate-others": bulk.generate_others,
    "grade-grid": grading.grid,
    "grade-tiles": grading.tiles,
    "pictures": pictures.large_grids,
    "every-operation": every_operation,
}
SECTIONS_WITH_DATA = {
    "moving-ai": grids.moving_ai,
    "known-solutions": sokoban.known_solutions,
    "boxoban": sokoban.boxoban,
    "microban": sokoban.microban,
    "xsokoban": sokoban.xsokoban,
    "sokoban-sample": sokoban.sample,
    "sokoban-threads": sokoban_threads.two_threads,
    "any": sokoban.any_solution,
    "other-collections": sokoban.other_collections,
    "hard-levels": sokoban.hard_levels,
    "korf": permutations.korf,
    "korf-command-line": permutations.korf_from_the_command_line,
    "puzzlescript": puzzlescript.proofs,
    "puzzlescript-any": puzzlescript.any_solution,
    "puzzlescript-threads": puzzlescript.threads,
    "puzzlescript-engines": puzzlescript.engines_agree,
    "quick-pass": bulk.quick_pass,
    "verify-many": bulk.verify,
    "grade-boxoban": grading.boxoban,
    "index-items": bulk.index_items,
    "repeat": bulk.repeat,
}


def main() -> None:
    every = SECTIONS | SECTIONS_WITH_DATA
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(every))
    parser.add_argument("--data", type=Path, help="a folder with sokoban/, movingai/, tiles/ and puzzlescript/ in it")
    parser.add_argument("--festival", type=Path, help="a Festival binary, to run on the same levels")
    parser.add_argument("--warthog", type=Path, help="a warthog-jps binary, to run on the same scenarios")
    parser.add_argument("--puzzlejax", type=Path, help="a driver of its C++ engine: see puzzlescript.py")
    parser.add_argument("--seed", type=int, help="for every-operation, in place of a fresh one")
    parser.add_argument("--rows", default="", metavar="REGEX", help="the rows of every-operation to run (all)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    available = every if arguments.data else SECTIONS
    for name in arguments.sections:
        if name not in available:
            parser.error(f"{name} needs --data" if name in every else f"there is no section {name}")
    report("work", "puzzled", f"{'peer':<38} peer / puzzled")
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.sections or available:
            every[name](Setup(arguments.build, Path(scratch), arguments.data, arguments.festival, arguments.warthog,
                              arguments.puzzlejax, arguments.seed, arguments.rows))


if __name__ == "__main__":
    main()
