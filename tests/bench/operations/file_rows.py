"""One grid in each format that it may come in, beside the same as a JSON matrix."""
import array
import base64
import functools
import gzip
import struct
import zlib
from collections.abc import Callable, Iterator

from grids import npy_file
from operations.rows import Fields, Request, Row, Source, encoded
from operations.samples import costs, ends

Costs = list[list[int]]
TILE_LEGEND = {"legend": "0:wall," + ",".join(f"{cost}:{cost}" for cost in range(1, 10))}
ROS_YAML = b"image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
SOLVE = ("grid solve",)


def table(rows: Costs, separator: str, form: str = "{}") -> bytes:
    cells = [form.format(cost) for cost in range(10)]
    return "".join(separator.join([cells[cost] for cost in row]) + "\n" for row in rows).encode()


def drawn(rows: Costs, wall: int, floor: int) -> list[bytes]:
    return [bytes(row).translate(bytes([wall] + [floor] * 255)) for row in rows]


def named_table(rows: Costs) -> bytes:
    header = ",".join(["", *(f"c{col}" for col in range(len(rows)))]).encode()
    return b"\n".join([header, *(b"r%d,%s" % line for line in enumerate(table(rows, ",").splitlines()))])


def moving_ai(rows: Costs) -> bytes:
    return b"type octile\nheight %d\nwidth %d\nmap\n" % (len(rows), len(rows)) + b"\n".join(drawn(rows, *b"@."))


def pgm(rows: Costs) -> bytes:
    return b"P5\n%d %d\n255\n" % (len(rows), len(rows)) + b"".join(drawn(rows, 0, 254))


def png(rows: Costs) -> bytes:
    chunks = (b"IHDR" + struct.pack(">2I5B", len(rows), len(rows), 8, 0, 0, 0, 0),
              b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in drawn(rows, 0, 255)), 1), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def flat(rows: Costs) -> list[int]:
    return [cost for row in rows for cost in row]


def tmx(rows: Costs, encoding: bytes, data: bytes) -> bytes:
    size = b'width="%d" height="%d"' % (len(rows), len(rows))
    return b'<?xml version="1.0"?>\n<map %s tilewidth="8"><layer %s><data %s>\n%s\n</data></layer></map>' % (
        size, size, encoding, data)


FORMATS: dict[str, tuple[Callable[[Costs], bytes], Fields]] = {
    "gzip": (lambda rows: gzip.compress(encoded(rows), 1), {}),
    "rows of digits": (lambda rows: encoded(table(rows, "").decode().split()), {}),
    "CSV": (lambda rows: table(rows, ","), {}),
    "CSV with names": (named_table, {}),
    "CSV with quotes": (lambda rows: table(rows, ",", '"{}"'), {}),
    "CSV with decimal commas": (lambda rows: table(rows, ";", "{},0"), {}),
    "CSV with a legend": (lambda rows: table(rows, ","), TILE_LEGEND),
    "CSV in UTF-16": (lambda rows: table(rows, ",").decode().encode("utf-16"), {}),
    "a table with blanks": (lambda rows: table(rows, " "), {}),
    "a printed matrix": (lambda rows: b"[[%s]]" % b"]\n [".join(table(rows, " ").splitlines()), {}),
    "a drawn maze": (lambda rows: b"\n".join(drawn(rows, *b"#.")), {}),
    "Moving AI": (moving_ai, {}),
    "ESRI": (lambda rows: b"ncols %d\nnrows %d\n" % (len(rows), len(rows)) + table(rows, " "), {}),
    ".npy": (lambda rows: npy_file(rows, "<f8", "d"), {}),
    "PGM": (pgm, {}),
    "PGM as text": (lambda rows: b"P2\n%d %d\n9\n" % (len(rows), len(rows)) + table(rows, " "), {"threshold": 1}),
    "PNG": (png, {}),
    "Tiled JSON": (lambda rows: encoded({"height": len(rows), "width": len(rows), "tilewidth": 8,
                                         "layers": [{"data": flat(rows)}]}), TILE_LEGEND),
    "TMX with CSV": (lambda rows: tmx(rows, b'encoding="csv"', encoded(flat(rows))[1:-1]), TILE_LEGEND),
    "TMX with zlib": (lambda rows: tmx(rows, b'encoding="base64" compression="zlib"', base64.b64encode(
        zlib.compress(array.array("I", flat(rows)), 1))), TILE_LEGEND),
}


def as_file(write: Callable[[Costs], bytes], query: Fields, source: Source) -> Request:
    places = {name: f"{row},{col}" for name, (row, col) in ends(source).items()}
    return Request(write(costs(source)), query | places, size=len(costs(source)) ** 2)


def form(**parts: bytes) -> bytes:
    part = b'--boundary\r\nContent-Disposition: form-data; name="%s"; filename="%s"\r\n\r\n%s\r\n'
    return b"".join(part % (name.encode(), name.encode(), data) for name, data in parts.items()) + b"--boundary--\r\n"


FORM_TYPE = {"Content-Type": "multipart/form-data; boundary=boundary"}


def ros_map(source: Source) -> Request:
    request = as_file(lambda rows: form(file=pgm(rows), yaml=ROS_YAML), {"robot_radius_m": 0.4}, source)
    request.headers = FORM_TYPE
    return request


def scenario(source: Source) -> Request:
    side = len(costs(source))
    line = b"version 1\n0\tmap\t%d\t%d\t0\t0\t%d\t%d\t1\n" % (side, side, side - 2, side - 2)
    return Request(form(file=moving_ai(costs(source)), scen=line), headers=FORM_TYPE)


def file_rows() -> Iterator[Row]:
    for name, (write, query) in FORMATS.items():
        yield Row("grid", "solve", f"from {name}", functools.partial(as_file, write, query), SOLVE)
    yield Row("grid", "solve", "from a ROS map", ros_map, SOLVE, only_http=True)
    yield Row("grid", "batch", "from a scenario", scenario, SOLVE, only_http=True)
