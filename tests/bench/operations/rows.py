"""A row of the table is one kind of request, which can be made small or large."""
import functools
import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

Fields = dict[str, Any]

# A large input has this many times the rows and columns of a small one.
SCALES = SMALL, LARGE = 1, 10


def encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


@dataclass
class Request:
    body: Fields | bytes = b""
    query: Fields = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)
    method: str = "POST"
    name: str = ""  # for the {id} or {n} in the operation's path
    size: int = 0  # of the input, where that is not the length of the body

    @functools.cached_property
    def data(self) -> bytes:
        return self.body if isinstance(self.body, bytes) else encoded(self.body)

    @property
    def input_size(self) -> int:
        """A PuzzleScript game's text is the same for every level, and is not counted."""
        rules = self.body.get("game", "") if isinstance(self.body, dict) else ""
        return self.size or len(self.data) - len(encoded(rules))


@dataclass(frozen=True)
class Source:
    """What inputs are made from. Each topic has its own random numbers, so no row depends on which others run."""
    seed: int
    scale: int
    ask: Callable[[str, Fields], Any]  # posts to a route under /v1/

    def chance(self, topic: str) -> random.Random:
        return random.Random(f"{self.seed} {self.scale} {topic}")


@dataclass
class Row:
    puzzle: str
    operation: str
    variant: str
    make: Callable[[Source], Request]
    plainest: tuple[str, ...] = ()  # the names of rows; it is set beside the slowest of them
    only_http: bool = False
    only_once: bool = False  # the server keeps what it did, so a repeat would be less work
    is_refused: bool = False  # its right answer is 422

    @property
    def name(self) -> str:
        return f"{self.puzzle} {self.operation} {self.variant}".rstrip()
