"""Runs the Festival solver on one level at a time, with its own defaults but for the cores."""
import os
import re
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path

from common import Setup


@dataclass
class Attempt:
    seconds: float
    solution: str | None


def attempt(setup: Setup, levels: Path, number: int, cpu_limit: int) -> Attempt:
    assert setup.festival
    output = setup.scratch / "festival.txt"
    output.unlink(missing_ok=True)
    command = [setup.festival.resolve(), levels.resolve(), "-level", str(number), "-cores", "1",
               "-out_dir", setup.scratch, "-out_file", output]
    process = subprocess.Popen(list(map(str, command)), cwd=setup.scratch, stdout=subprocess.DEVNULL,
                               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (cpu_limit, cpu_limit)))
    _, process.returncode, usage = os.wait4(process.pid, 0)
    text = output.read_text(errors="replace") if output.exists() else ""
    solution = re.search(r"^[lurdLURD]+$", text, re.MULTILINE)
    return Attempt(usage.ru_utime + usage.ru_stime, solution[0] if solution else None)


def solve(setup: Setup, levels: Path, count: int, seconds: int) -> list[Attempt]:
    """Its start-up, measured on a trivial level, is not counted."""
    trivial = setup.scratch / "trivial.xsb"
    trivial.write_text("#####\n#@$.#\n#####\n")
    start_up = min(attempt(setup, trivial, 1, 60).seconds for _ in range(3))
    attempts = [attempt(setup, levels, number, seconds + int(start_up) + 1) for number in range(1, count + 1)]
    return [Attempt(max(each.seconds - start_up, 0), each.solution) for each in attempts]
