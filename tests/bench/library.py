"""The solvers alone, beside their peers. A ratio is the peer's time over ours."""
from common import Setup, report


def grid(setup: Setup) -> None:
    for side, grids, rounds in ((100, 40, 15), (1000, 3, 5)):
        ours, libtcod, boost = map(float, setup.table("grid_search", side, grids, rounds)[0])
        report(f"grid search, {side}x{side}", f"{ours:.3f} ms",
               f"libtcod {libtcod:.2f} ms, Boost {boost:.2f} ms", min(libtcod, boost) / ours)


def numbers(setup: Setup) -> None:
    for kind, ours, strtod in setup.table("numbers")[1:]:
        report(f"reading a number, {kind}", f"{ours} ns", f"strtod_l {strtod} ns", float(strtod) / float(ours))


def one_box(setup: Setup) -> None:
    for kind, ours, our_nodes, plain, plain_nodes in setup.table("one_box"):
        report(f"one box, 30x30, {kind}", f"{ours} us, {our_nodes} nodes",
               f"breadth first {plain} us, {plain_nodes} nodes", float(plain) / float(ours))
