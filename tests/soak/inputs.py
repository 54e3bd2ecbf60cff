"""Requests that are small, endless, or as large as the limits allow."""
import functools
import random
from collections.abc import Callable

from wire import encode

SIDE = 4096
FAR_CORNER = f"start=0,0&goal={SIDE - 1},{SIDE - 1}"
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ*"

HEALTH = encode("/healthz")
SMALL_SOLVE = encode("/v1/sokoban/solve", {"level": ["#######", "#F....#", "####B.#", "#...P.#", "#######"]})
ENDLESS_FROGS = {"start": ALPHABET, "goal": ALPHABET[::-1]}
NO_CACHE = "Cache-Control: no-cache\r\n"

# This takes a few milliseconds: long enough to need a worker, and short enough to need only one turn.
ONE_TURN_OF_WORK = {"start": "WWWWWWW*BBBBBBB", "goal": "BBBBBBB*WWWWWWW"}


@functools.cache
def warehouse(side: int, boxes: int, seed: int = 1) -> str:
    """A room with pillars, and boxes all over it: easy to solve, and hopeless to solve in the fewest moves."""
    rows = [["#" if row % 6 == col % 6 == 0 else " " for col in range(side)] for row in range(side)]
    spots = [(row, col) for row in range(1, side - 1, 2) for col in range(1, side - 1, 2)]
    for (row, col), piece in zip(random.Random(seed).sample(spots, 2 * boxes + 1), "@" + "$." * boxes):
        rows[row][col] = piece
    return "\n".join("".join(row).replace(" ", "-") for row in rows)


def hard_level(time_limit_ms: int = 60000, headers: str = "") -> bytes:
    return encode("/v1/sokoban/solve", {"level": warehouse(24, 30), "time_limit_ms": time_limit_ms}, headers)


@functools.cache
def digit_rows(side: int = SIDE) -> list[bytes]:
    digits = bytes(ord("1") + byte % 9 for byte in range(256))
    chance = random.Random(side)
    return [chance.randbytes(side).translate(digits) for _ in range(side)]


def with_commas(row: bytes) -> bytes:
    spread = bytearray(b"," * (2 * len(row) - 1))
    spread[::2] = row
    return bytes(spread)


@functools.cache
def json_grid(side: int = SIDE, fields: bytes = b"") -> bytes:
    return b'{%s"grid":[[%s]]}' % (fields, b"],[".join(map(with_commas, digit_rows(side))))


@functools.cache
def csv_grid() -> bytes:
    return b"\n".join(map(with_commas, digit_rows()))


@functools.cache
def winding_pacman() -> bytes:
    """One corridor through the whole of the largest map."""
    gaps = [b"X" * (SIDE - 1) + b".", b"." + b"X" * (SIDE - 1)]
    rows = [gaps[row // 2 % 2] if row % 2 else b"." * SIDE for row in range(SIDE - 1)]
    return b"\n".join([b"PS" + rows[0][2:], *rows[1:-1], b"B" + rows[-1][1:]])


def many_positions(count: int) -> bytes:
    return str([[place * 7 % SIDE, place * 13 % SIDE] for place in range(count)]).encode()


# Each gives a path that ends in its query, and a body.
LARGEST: dict[str, Callable[[], tuple[str, object]]] = {
    "Sokoban, 30 boxes": lambda: ("/v1/sokoban/solve?", {"level": warehouse(24, 30)}),
    "Sokoban, 256 by 256, 1,024 boxes": lambda: ("/v1/sokoban/solve?", {"level": warehouse(256, 1024)}),
    "the same for pushes": lambda: ("/v1/sokoban/solve?objective=pushes", {"level": warehouse(256, 1024)}),
    "a hint for it": lambda: ("/v1/sokoban/hint?", {"level": warehouse(256, 1024), "played": ""}),
    "frogs, 64 cups": lambda: ("/v1/frogs/solve?", {"start": "ABC" * 21 + "*", "goal": "*" + "C" * 21 + "BA" * 21}),
    "frogs, 29 cups of two colours": lambda: ("/v1/frogs/solve?", b"W" * 14 + b"*" + b"B" * 14 + b" " +
                                              b"B" * 14 + b"*" + b"W" * 14),
    "Pac-Man, 16M cells": lambda: ("/v1/pacman/solve?", winding_pacman()),
    "grid, 16M cells of JSON": lambda: (f"/v1/grid/solve?{FAR_CORNER}&include_path=true", json_grid()),
    "grid, 16M cells of CSV, diagonals": lambda: (f"/v1/grid/solve?{FAR_CORNER}&diagonal=always", csv_grid()),
    "a matrix of 1M pairs on it": lambda: ("/v1/grid/matrix?", json_grid(
        SIDE, b'"sources":%s,"targets":%s,' % (many_positions(1000), many_positions(1000)))),
    "a field on it": lambda: ("/v1/grid/field?", json_grid(SIDE, b'"goals":[[0,0]],')),
    "JSON with 4.5M values": lambda: ("/v1/grid/solve?start=0,0&goal=0,0", b'{"grid":[[1]],"blocked":[%s]}' %
                                      b",".join([b"[0,0]"] * 1500000)),
}


def largest(name: str, time_limit_ms: int, headers: str = "") -> bytes:
    path, body = LARGEST[name]()
    return encode(f"{path}&time_limit_ms={time_limit_ms}", body, headers)
