"""What the benchmark sections share."""
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Setup:
    build: Path
    scratch: Path
    data: Path | None
    festival: Path | None
    warthog: Path | None
    puzzlejax: Path | None
    seed: int | None = None
    rows: str = ""

    def table(self, program: str, *arguments: object, variables: dict[str, str] | None = None) -> list[list[str]]:
        """Runs one of the benchmark programs, and returns the cells of its lines."""
        command = [str(self.build / f"bench_{program}"), *map(str, arguments)]
        environment = os.environ | (variables or {})
        output = subprocess.run(command, check=True, capture_output=True, text=True, env=environment).stdout
        return [line.split("\t") for line in output.splitlines()]


def report(work: str, ours: str, peer: str = "", ratio: float | None = None) -> None:
    shown = "" if ratio is None else f"{ratio:.2f}"
    print(f"{work:<42} {ours:<38} {peer:<38} {shown}".rstrip(), flush=True)
