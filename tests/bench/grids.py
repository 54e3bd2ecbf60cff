"""Grids beside Warthog and libtcod. A ratio is the peer's time over ours."""
import array
import csv
import http.client
import json
import re
import shutil
import statistics
import subprocess
from pathlib import Path

import service
from common import Setup, report


SYNTHETIC_MAPS = re.compile(r"\d+room_|maze|random")  # as Moving AI names them; the rest are of games and cities
MOVING_AI_PEERS = {"bare grid": "jps2", "held as bits": "jps2", "prepared": "jps2+", "prepared, no path": "jps2+"}


def warthog_microseconds(setup: Setup, algorithm: str, scenarios: Path) -> float:
    """Its own clock round each search, in the quickest of three rounds. Its lengths are checked, as ours are.

    It opens the map that the scenarios name and writes its tables beside that, so it gets copies."""
    grid = shutil.copyfile(scenarios.with_suffix(""), setup.scratch / scenarios.stem)
    rows = [line.split() for line in scenarios.read_text().splitlines()[1:] if line.strip()]
    copy, output = setup.scratch / scenarios.name, setup.scratch / "warthog.tsv"
    copy.write_text("version 1\n" + "".join("\t".join([row[0], str(grid), *row[2:]]) + "\n" for row in rows))
    means = []
    for _ in range(3):
        with output.open("w") as file:
            subprocess.run([str(setup.warthog), "--alg", algorithm, "--scen", str(copy), "--map", str(grid)],
                           check=True, stdout=file, stderr=subprocess.DEVNULL)
        answers = list(csv.DictReader(output.read_text().splitlines(), delimiter="\t"))
        if any(abs(float(answer["pcost"]) - float(row[8])) > 0.02 for answer, row in zip(answers, rows, strict=True)):
            raise SystemExit(f"Warthog's {algorithm} gives a wrong length on {scenarios.stem}")
        means.append(statistics.mean(float(answer["nanos"]) for answer in answers))
    return min(means) / 1e3


def moving_ai(setup: Setup) -> None:
    assert setup.data
    ratios: dict[tuple[str, str], dict[str, float]] = {}
    for scenarios in sorted((setup.data / "movingai").glob("*.map.scen")):
        name = scenarios.name.removesuffix(".map.scen")
        seconds, *times = map(float, setup.table("moving_ai", scenarios.with_suffix(""), scenarios)[0])
        peers = {each: warthog_microseconds(setup, each, scenarios) for each in ("jps2", "jps2+") if setup.warthog}
        report(f"{name}, prepared in {seconds:.2f} s", " / ".join(f"{each:.2f}" for each in times) + " us",
               ", ".join(f"{peer.upper()} {time:.2f} us" for peer, time in peers.items()))
        group = "synthetic" if SYNTHETIC_MAPS.match(name) else "real"
        for (kind, peer), ours in zip(MOVING_AI_PEERS.items(), times):
            if peers:
                ratios.setdefault((group, kind), {})[name] = peers[peer] / ours
    for (group, kind), by_map in sorted(ratios.items()):
        peer, worst = MOVING_AI_PEERS[kind].upper(), min(by_map, key=by_map.__getitem__)
        report(f"{len(by_map)} {group} maps, {kind}", "geometric mean", peer,
               statistics.geometric_mean(by_map.values()))
        report("  the worst map", worst, peer, by_map[worst])


def prepared(setup: Setup) -> None:
    for kind in ("whole", "fractions", "diagonals"):
        preparing, query, libtcod, edit, edited, blocked, on_path, matrix, sweeps = \
            map(float, setup.table("prepared_grid", kind)[0])
        report(f"1000x1000, {kind}, prepared in {preparing / 1e3:.1f} s", f"{query:.3f} ms",
               f"libtcod {libtcod:.1f} ms", libtcod / query)
        report("  an edit of 10 cells", f"{edit:.1f} ms", "preparing", preparing / edit)
        report("  a query after it", f"{edited:.3f} ms", "a query before", query / edited)
        report("  10 random cells blocked", f"{blocked:.3f} ms", "none blocked", query / blocked)
        report("  the middle of the path blocked", f"{on_path:.3f} ms", "none blocked", query / on_path)
        report("  a 100x100 matrix", f"{matrix:.1f} ms", f"100 sweeps {sweeps:.0f} ms", sweeps / matrix)
    small, large = map(float, setup.table("prepared_grid", "range")[0])
    report("a range of 200 cells on 4096x4096", f"{large * 1e3:.1f} us", f"on 100x100 {small * 1e3:.1f} us",
           small / large)


def movement(setup: Setup) -> None:
    for work, other in (("hex", "Boost.Graph"), ("turns", "Boost.Graph"), ("passages", "without them"),
                        ("prepared-hex", "Boost.Graph"), ("order", "as given"), ("fractions", "astar"),
                        ("diagonals", "astar")):
        ours, theirs = map(float, setup.table("grid_movement", work)[0])
        report(f"1000x1000, {work}", f"{ours:.3f} ms", f"{other} {theirs:.1f} ms", theirs / ours)


def peak_mb(server: service.Server) -> float:
    return int(Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def large_requests(setup: Setup) -> None:
    for side, count in ((1000, 60), (4096, 6)):
        body = setup.scratch / "large.json"
        libtcod = float(setup.table("grid_search", side, 1, 3 if side == 1000 else 0, body)[0][1])
        with service.puzzled(setup) as server:
            idle = peak_mb(server)
            link = http.client.HTTPConnection("127.0.0.1", server.port)
            for _ in range(count):
                link.request("POST", "/v1/grid/solve", body.read_bytes(), {"Cache-Control": "no-cache"})
                assert b'"solved"' in link.getresponse().read()
            link.close()
            ours = server.cpu_seconds() * 1e3 / count
            beyond = peak_mb(server) - idle - body.stat().st_size / 1e6
        figures = f"whole request, {side}x{side}", f"{ours:.1f} ms, {beyond:.1f} MB beyond the body"
        if side == 1000:
            report(*figures, f"libtcod's search alone {libtcod:.0f} ms", libtcod / ours)
        else:
            report(*figures)


def npy_file(rows: list[list[int]], dtype: str, code: str) -> bytes:
    header = str({"descr": dtype, "fortran_order": False, "shape": (len(rows), len(rows[0]))}).ljust(117) + "\n"
    values = array.array(code, (cost for row in rows for cost in row))
    return b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header.encode() + values.tobytes()


def request_ms(setup: Setup, query: str, body: bytes, count: int = 100) -> float:
    with service.puzzled(setup) as server:
        link = http.client.HTTPConnection("127.0.0.1", server.port)
        for _ in range(count):
            link.request("POST", "/v1/grid/solve" + query, body, {"Cache-Control": "no-cache"})
            assert b'"solved"' in link.getresponse().read()
        link.close()
        return server.cpu_seconds() * 1e3 / count


def npy_requests(setup: Setup) -> None:
    path = setup.scratch / "large.json"
    setup.table("grid_search", 1000, 1, 0, path)
    rows = json.loads(path.read_text())["grid"]
    as_json = request_ms(setup, "", path.read_bytes())
    for dtype, code in ("|u1", "B"), ("<i8", "q"), ("<f8", "d"):
        ours = request_ms(setup, "?start=0,0&goal=999,999&include_path=true", npy_file(rows, dtype, code))
        report(f"1000x1000 .npy of {dtype}", f"{ours:.1f} ms", f"as JSON {as_json:.1f} ms", as_json / ours)
