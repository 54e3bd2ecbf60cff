"""A long run of every kind of request: every answer is right, and nothing creeps."""
import contextlib
import json
import random
import socket
import struct
from dataclasses import dataclass

import figures
import inputs
from rig import Server, seconds_until, started
from wire import Link, Reply, encode

LINKS, ROUNDS_A_CONNECTION = 25, 40
LEVEL = ["#######", "#F....#", "####B.#", "#...P.#", "#######"]
GRID = {"grid": [[1, 9, 1], [1, 9, 1], [1, 1, 1]], "start": [0, 0], "goal": [0, 2]}


@dataclass
class Case:
    path: str
    body: object
    status: int | None  # None takes any but a 5xx
    words: bytes = b""
    headers: str = ""

    def __post_init__(self) -> None:
        self.request = encode(self.path, self.body, self.headers)

    def accepts(self, reply: Reply) -> bool:
        return (reply.status == self.status if self.status else reply.status < 500) and self.words in reply.body


GOOD = [
    Case("/healthz", None, 200, b"ok"),
    Case("/v1/sokoban/levels/7", None, 200, b'"level"'),
    Case("/v1/sokoban/solve", {"level": LEVEL, "include_path": True}, 200, b'"cost":6,'),
    Case("/v1/sokoban/solve", b"#######\n#@$ . #\n# $ . #\n#######", 200, b"7\n", "Accept: text/plain\r\n"),
    Case("/v1/sokoban/solve", {"level": "#$@.#"}, 200, b'"unsolvable"'),
    Case("/v1/sokoban/hint", {"level": LEVEL, "played": "U"}, 200, b'"cost":5,'),
    Case("/v1/sokoban/optimize", {"level": LEVEL, "solution": "lrUruLLL"}, 200, b'"cost":6,'),
    Case("/v1/sokoban/verify", {"level": LEVEL, "solution": "UruLLL"}, 200, b'"solved":true'),
    Case("/v1/sokoban/render", {"level": LEVEL, "solution": "UruLLL"}, 200, b"<svg"),
    Case("/v1/sokoban/validate", {"level": "#@$$.#"}, 200, b'"valid":false'),
    Case("/v1/sokoban/convert", {"level": LEVEL, "to": "xsb"}, 200, b"$"),
    Case("/v1/grid/solve", GRID, 200, b'"cost":6,'),
    Case("/v1/grid/solve?start=0,0&goal=0,2", b"1,9,1\n1,9,1\n1,1,1", 200, b'"cost":6,'),
    Case("/v1/grid/batch", GRID | {"items": [{}, {"goal": [9, 9]}]}, 200, b'"invalid_puzzle"'),
    Case("/v1/grid/batch", GRID | {"items": [{}, {}]}, 200, b'"item":1', "Accept: application/x-ndjson\r\n"),
    Case("/v1/grid/field", {"grid": ["12301"], "goals": [[0, 0]]}, 200, b"[[0,1,3,-1,-1]]"),
    Case("/v1/grid/maps", {"grid": GRID["grid"]}, 201, b"map_id"),
    Case("/v1/pacman/solve", {"map": ["P..B"]}, 200, b'"cost":0.6,'),
    Case("/v1/frogs/solve", {"start": "*WWBB", "goal": "WWBB*"}, 200, b'"cost":2,'),
]
BAD = [
    Case("/v1/grid/solve", b'{"grid": [[1,', 400, b"malformed_json"),
    Case("/v1/grid/solve", b"", 400, b"empty_body"),
    Case("/v1/grid/solve", None, 405),
    Case("/v1/chess/solve", {}, 404),
    Case("/v1/grid/solve", {"map_id": "0" * 32, "start": [0, 0], "goal": [0, 0]}, 404, b"map_not_found"),
    Case("/v1/grid/solve", GRID, 415, headers="Content-Encoding: br\r\n"),
    Case("/v1/grid/solve", GRID | {"includePath": True}, 422, b"include_path"),
    Case("/v1/sokoban/solve", b"@$.300-#", 422, b"limit_exceeded"),
]
RARE = [
    Case("/metrics", None, 200, b"puzzled_"),
    Case("/openapi.yaml", None, 200, headers="Accept-Encoding: gzip\r\n"),
    Case("/v1/sokoban/generate", {"seed": 1, "difficulty": "easy"}, 200, b'"pushes"'),
    Case("/v1/grid/solve?start=0,0&goal=299,299&include_path=true", inputs.json_grid(300), 200, b'"solved"'),
    Case("/v1/frogs/solve", inputs.ENDLESS_FROGS | {"memory_limit_mb": 1}, 200, b'"stopped_by":"memory"'),
]

# Nothing here is hungry: the free memory that the allocator then keeps would hide a leak.
LONG_BATCH = encode("/v1/frogs/batch", {"start": "WWWW*BBBB", "goal": "BBBB*WWWW", "items": [{}] * 1000})


def garbled(chance: random.Random) -> Case:
    case = chance.choice([case for case in GOOD if case.body])
    body = bytearray(case.body if isinstance(case.body, bytes) else json.dumps(case.body).encode())
    body[chance.randrange(len(body))] = chance.choice(b'\0\xff"[]{},-.019#$@ \n')
    return Case(case.path, bytes(body), None)


def abandon_a_request(server: Server, chance: random.Random) -> None:
    """Resets the connection during the upload or the search, or after something that is not HTTP."""
    start = chance.choice([LONG_BATCH, LONG_BATCH[:chance.randrange(len(LONG_BATCH))], chance.randbytes(80)])
    with server.begin(start) as link:
        link.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def send_mixed(server: Server, cases: list[Case], count: int, chance: random.Random) -> list[str]:
    """Returns the replies that were wrong."""
    faults = []
    for _ in range(count // (LINKS * ROUNDS_A_CONNECTION)):
        abandon_a_request(server, chance)
        with contextlib.ExitStack() as stack:
            links = [stack.enter_context(Link(server.port)) for _ in range(LINKS)]
            for _ in range(ROUNDS_A_CONNECTION):
                sent = [(link.send(case.request), case) for link, case in zip(links, chance.choices(cases, k=LINKS))]
                faults += [f"{case.path} {case.body!r:.80}: {reply.status} {reply.body!r}"
                           for link, case in sent if not case.accepts(reply := link.receive())]
    return faults


def million() -> None:
    """A million mixed requests, a third of them bad, and a thousand that are abandoned."""
    chance = random.Random(1)
    cases = GOOD * 350 + BAD * 200 + RARE * 2 + [garbled(chance) for _ in range(2000)]
    with started("--workers", 2) as server:
        seconds_until(lambda: server.has_logged("the job store is "))
        idle_files = server.open_files()
        faults, resident = [], []
        for _ in range(10):
            faults += send_mixed(server, cases, 100000, chance)
            resident.append(server.resident_mib())
        figures.none_of("replies that were wrong, or 5xx", faults)
        figures.show("resident MiB after each 100,000: " + " ".join(f"{each:.1f}" for each in resident), "")
        figures.at_most("growth since the first 200,000", resident[-1] - resident[1], 4, "MiB")
        figures.at_most("every file is closed again after", seconds_until(lambda: server.open_files() <= idle_files, 5),
                        1, "s")
