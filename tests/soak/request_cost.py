"""What a small request costs beside nginx, measured with the benchmark's servers and load."""
import importlib
import statistics
import sys
import tempfile
from pathlib import Path

import harness  # type: ignore

import figures

CONNECTIONS, ROUNDS = 32, 5


def small_request() -> None:
    """The CPU time of a small solve, with the log on, over that of nginx's `return 200`."""
    sys.path.append(str(Path(__file__).parents[1] / "bench"))
    bench = importlib.import_module("service")
    with tempfile.TemporaryDirectory() as folder:
        setup = bench.Setup(harness.BUILD, Path(folder), None, None, None, None)
        body = Path(folder, "small.json")
        body.write_text(bench.SMALL_REQUEST)
        with bench.puzzled(setup) as ours, bench.nginx(setup) as peer:
            rounds = [[bench.load(setup, server, body, CONNECTIONS)[0] for server in (ours, peer)]
                      for _ in range(ROUNDS)]
    for our_us, peer_us in rounds:
        figures.show("ours, and nginx's", f"{our_us:.1f} us, {peer_us:.1f} us")
    ratio = statistics.median(our_us / peer_us for our_us, peer_us in rounds)
    figures.show("the median ratio", f"{ratio:.2f} x", "at most 2.2 x", ratio <= 2.2)
