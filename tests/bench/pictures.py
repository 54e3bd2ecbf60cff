"""The sizes of large pictures, and the CPU time of the command line that draws them."""
import json
import random
import resource
import subprocess

from common import Setup, report

SIDE = 1000


def run(setup: Setup, request: dict[str, object], *words: str) -> tuple[bytes, float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run([str(setup.build / "puzzle"), *words], input=json.dumps(request).encode(), check=True,
                            capture_output=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def large_grids(setup: Setup) -> None:
    """Random costs and walls, with the cheapest path from corner to corner."""
    chance = random.Random(1)
    rows = ["1" + "".join(chance.choices("0123456789", k=SIDE - 1)) for _ in range(SIDE - 1)] + ["1" * SIDE]
    for layout in "none", "odd_r", "odd_q":
        request: dict[str, object] = {"grid": rows, "hex": layout, "start": [0, 0], "goal": [SIDE - 1, SIDE - 1]}
        request["path"] = json.loads(run(setup, request, "solve", "grid", "--json", "--path")[0])["path"]
        for form in "svg", "png":
            picture, seconds = min((run(setup, request, "render", "grid", "--format", form) for _ in range(3)),
                                   key=lambda each: each[1])
            report(f"render, {SIDE}x{SIDE}, hex {layout}: {form}",
                   f"{len(picture) / 1e6:.2f} MB, {seconds * 1e3:.0f} ms")
