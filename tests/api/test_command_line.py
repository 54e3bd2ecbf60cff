"""The `puzzle` program, but for its viewer on a terminal."""
import csv
import gzip
import json
import signal
import struct
import subprocess
import zlib

import pytest

from harness import BUILD, EASY, HARD, SLOW_LEVEL, clean_environment

LEVELS = "; One\n#####\n#@$.#\n#####\n\n; Two\n######\n#@$ .#\n######\n"


def puzzle(arguments, text="", folder=None):
    words = arguments.split() if isinstance(arguments, str) else arguments
    return subprocess.run([BUILD / "puzzle", *words], input=text, capture_output=True, text=isinstance(text, str),
                          timeout=60, cwd=folder, env=clean_environment())


@pytest.mark.parametrize("arguments, text, output, code", [
    ("solve sokoban", "5 7\n#######\n#F....#\n####B.#\n#...P.#\n#######\n1 3\nBPF\n0 0\n", "6\n-1\n", 1),
    ("solve pacman", "2 2\nXP\nB.\n1 11\nP.........B\n", "1.2\n2.0\n", 0),
    ("solve frogs -", "*WWBB\nWWBB*\n", "2\n", 0),
    ("solve frogs --start *WB --goal=BW* --path", "", "1 *WB BW*\n", 0),
    ("solve sokoban --path --objective pushes", LEVELS, "1 R\n2 RR\n", 0),
    ("solve sokoban", "; a\0b\n#####\n#@$.#\n#####\n", "1\n", 0),
    ("solve sokoban --index 2", LEVELS, "2\n", 0),
    ("solve grid --start 0,0 --goal 0,2 --path", "1;0,5;1\n", "1.5 0,0 0,1 0,2\n", 0),
    ("solve sokoban --time-limit-ms 1", json.dumps(SLOW_LEVEL), "unknown\n", 3),
    ("solve sokoban", LEVELS + "\n#@$#\n\n#.@$#\n", "1\n2\nerror\n-1\n", 2),
    ("validate sokoban", LEVELS, "2 of 2 valid\n", 0),
    ("validate pacman --strict", "pb\n", "invalid\n", 2),
    ("verify sokoban --index 2 --solution 2r", LEVELS, "solved 2\n", 0),
    ("verify grid --start 0,0 --goal 0,2 --path 0,0;0,1", "191", "unfinished 9\n", 1),
    ("verify frogs --path *WB,B*W", "*WB BW*", "illegal 0\n", 1),
    ("convert --to rle --index 1", LEVELS, "5#|#@$.#|5#\n", 0),
    ("hint --played r --index 2", LEVELS, "1 R\n", 0),
    ("solve sokoban --json=false --path=false --workers 1 --threads=2", LEVELS, "1\n2\n", 0),
    ("solve --time_limit-ms 9000 --level --5#|--#@$.#|--5# sokoban", "", "1\n", 0),
    ("solve sokoban --json=on --json=off", LEVELS, "1\n2\n", 0),
    ("solve -- sokoban -", LEVELS, "1\n2\n", 0),
    ("verify sokoban --solution r", LEVELS, "solved 1\nunfinished 1\n", 1),
    ("verify sokoban", '{"level": "#@$.#", "items": [{"solution": "R"}, {}]}', "solved 1\nerror\n", 2),
    ("optimize", LEVELS + "\nSolution\nRlrR\n", "error\n2 RR\n", 2),
    ("hint", LEVELS, "1 R\n2 RR\n", 0),
    ("batch sokoban --operation validate", LEVELS, "valid\nvalid\n", 0),
    ("solve sokoban --exit-zero", "5#|#.@$#|5#", "-1\n", 0),
    ("solve sokoban --exit-zero=false", "#.@$#", "-1\n", 1),
    ("solve --exit-zero sokoban", "#@$#\n\n#.@$#\n", "error\n-1\n", 2),
    ("hint --played r*r --index 2", LEVELS, "1 R\n", 0),
    ("solve sokoban --objective any", "6#|#@$-.#|6#\n\nSolution\nRlrR\n", "4\n", 0),
    ("render frogs --format text", "*W W*", "*W\nW*\n", 0),
])
def test_output_and_exit_code(arguments, text, output, code):
    result = puzzle(arguments, text)
    assert (result.stdout, result.returncode) == (output, code)
    assert code != 0 or result.stderr == ""


@pytest.mark.parametrize("flags", ["", "--exit-zero"])
def test_an_unproven_cost_is_marked(flags):
    result = puzzle(f"solve frogs --time-limit-ms 300 {flags}", json.dumps(HARD))
    assert (result.stdout[:2], result.returncode) == ("<=", 3) and int(result.stdout[2:]) > 0


def test_an_unproven_order_has_its_bound():
    stops = [[7 * i % 30, 11 * i * i % 29] for i in range(30)]
    query = {"grid": ["123" * 10] * 30, "start": [0, 0], "goal": [0, 0], "via": stops, "turn_cost": 3}
    result = puzzle("solve grid --via-order best", json.dumps(query))
    assert (result.stdout[:2], result.returncode) == ("<=", 3) and "the lower bound is" in result.stderr


@pytest.mark.parametrize("arguments, text, words", [
    ("solve chess", "", "name the puzzle"),
    ("slove grid", "", "no command slove"),
    ("solve grid nothing.txt", "", "nothing.txt: No such file"),
    ("solve grid", "", "empty"),
    ("solve sokoban --objectiv pushes", LEVELS, "Did you mean objective?"),
    ("solve sokoban --index", LEVELS, "needs a value"),
    ("solve sokoban a b", "", "one word too many"),
    ("validate sokoban", "; \x1b[2J\n#####\n#@$x#\n", "line 3 (?[2J): The character 'x'"),
    ("solve sokoban -- --help", "", "can't read --help"),
    ("solve sokoban -x.sok", "", "can't read -x.sok"),
    ("solve sokoban --json=maybe", LEVELS, "true or false"),
    ("solve sokoban --workers 0", LEVELS, "from 1 to 1024"),
    ("solve sokoban --output levels.pdf", LEVELS, "ends in .sok, .xsb, .csv, .json or .jsonl"),
    ("solve frogs --output levels.sok", "*W W*", "ends in .csv, .json or .jsonl"),
    ("solve sokoban --output no/such/folder.sok", LEVELS, "No such file"),
    ("verify sokoban --index 1", LEVELS, "The flag --solution is missing"),
    ("show 151", "", "from 0 to 150"),
    ("play 1", "", "needs a terminal"),
])
def test_bad_input_is_explained(arguments, text, words):
    result = puzzle(arguments, text)
    assert result.returncode == 2 and words in result.stderr


@pytest.mark.parametrize("operation, text", [("solve", "#@$.#"), ("batch", LEVELS)])
def test_json_is_the_apis_reply(server, operation, text):
    def timeless(text):
        return json.loads(text, object_hook=lambda fields: fields | {"solve_ms": 0})
    reply = server.send(f"/v1/sokoban/{operation}", text)
    assert timeless(puzzle("solve sokoban --json", text).stdout) == timeless(reply.text)


def test_a_long_collection_comes_out_in_order():
    text = "".join(f"#@${' ' * (i % 40)}.#\n\n" for i in range(20000))
    assert puzzle("solve sokoban", text).stdout.split() == [str(i % 40 + 1) for i in range(20000)]


def test_what_is_generated_can_be_solved_for_its_par():
    level = puzzle("generate --boxes 2 --seed 5").stdout
    assert level.startswith(f"; seed 5, medium: {puzzle('solve sokoban', level).stdout.strip()} moves")


def test_show_says_where_its_map_is_from(tmp_path):
    built_in = puzzle("show 0", folder=tmp_path)
    assert (built_in.stdout, built_in.stderr) == ("HHHHHH\nH BD H\nHWC HH\nH BD H\nHHHHHH\n", "Map 0, built in\n")
    (tmp_path / "map000.txt").write_text("HWBDH\n")
    (tmp_path / "map001.txt").write_text("HWBBH\n")
    assert puzzle("show 0", folder=tmp_path).stderr.startswith("Map 0, from ./map000.txt\npuzzle: warning: The walls")
    assert puzzle(["show", "0", "--levels-dir", tmp_path]).stdout == "HWBDH\n"
    faulty = puzzle("show 1", folder=tmp_path)
    assert (faulty.stdout, faulty.returncode) == ("HWBBH\n  ^^\n", 2) and "2 boxes but 0 goals" in faulty.stderr
    assert puzzle(["show", "2", "--levels-dir", tmp_path]).returncode == 2


def test_warnings_go_to_standard_error():
    result = puzzle("solve sokoban", LEVELS + "\nSolution\nU\n")
    assert (result.stdout, result.returncode) == ("1\n2\n", 0)
    assert "puzzle 2 (Two): warning: Solution 1" in result.stderr
    for command in ("solve sokoban", "render sokoban"):
        assert "warning: " in puzzle(command, "#####\n#@$.#\n### #\n").stderr


def png(rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))) + chunk(b"IEND", b""))


NPY_HEADER = b"{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3), }".ljust(117) + b"\n"
GRID_FILES = {
    "csv": b"1,0,1\n1,1,1\n",
    "json": b"[[1,0,1],[1,1,1]]",
    "maze": b".#.\n...\n",
    "pgm": b"P5 3 2 255\n\xff\0\xff\xff\xff\xff",
    "png": png([b"\xff\0\xff", b"\xff\xff\xff"]),
    "npy": b"\x93NUMPY\1\0" + struct.pack("<H", len(NPY_HEADER)) + NPY_HEADER + bytes([1, 0, 1, 1, 1, 1]),
    "asc": b"ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9\n1 -9 1\n1 1 1\n",
}


@pytest.mark.parametrize("contents", GRID_FILES.values(), ids=GRID_FILES)
def test_every_kind_of_grid_file_is_read_plain_or_compressed(contents):
    for data in (contents, gzip.compress(contents)):
        result = puzzle("solve grid --start 0,0 --goal 0,2", data)
        assert (result.stdout, result.stderr) == (b"4\n", b"")
    assert b"ends too early" in puzzle("solve grid", gzip.compress(contents)[:-5]).stderr


def test_a_generated_set_is_labelled_in_a_table(tmp_path):
    assert puzzle("generate --count 3 --boxes 1 --seed 1 --output set.sok", folder=tmp_path).returncode == 0
    assert puzzle("analyze set.sok --output labels.csv", folder=tmp_path).stdout == ""
    rows = list(csv.DictReader((tmp_path / "labels.csv").open(newline="")))
    assert len(rows) == 3 and all(f": {row['cost']} moves" in row["title"] for row in rows)
    assert puzzle("analyze set.sok", folder=tmp_path).stdout.splitlines() == [
        " ".join(row[name] for name in ("cost", "difficulty", "best_moves", "canonical_id")) for row in rows]


def test_a_pack_is_solved_in_place_and_never_lost(tmp_path):
    pack = tmp_path / "pack.sok"
    pack.write_text(LEVELS)
    pack.chmod(0o640)
    (tmp_path / "link.sok").symlink_to(pack)
    for flags in ("--index 1", "--objective best"):
        assert puzzle(f"solve sokoban pack.sok --output link.sok {flags}", folder=tmp_path).returncode == 2
        assert pack.read_text() == LEVELS
    assert puzzle("solve sokoban pack.sok --output link.sok", folder=tmp_path).returncode == 0
    assert puzzle("verify sokoban pack.sok", folder=tmp_path).stdout == "solved 1\nsolved 2\n"
    assert pack.stat().st_mode & 0o777 == 0o640 and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_keeps_what_it_has(tmp_path, stop):
    (tmp_path / "in.json").write_text(json.dumps({"items": [EASY, {"start": "?"}, HARD], "time_limit_ms": 600000}))
    with subprocess.Popen([BUILD / "puzzle", "solve", "frogs", "in.json", "--output", "out.csv"], cwd=tmp_path,
                          stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)) as process:
        try:
            assert b"puzzle 2" in process.stderr.readline() and not (tmp_path / "out.csv").exists()
            process.send_signal(stop)
            assert process.wait(60) == -stop
        finally:
            process.kill()
    rows = list(csv.DictReader((tmp_path / "out.csv").open(newline="")))
    assert (len(rows), rows[0]["cost"], rows[2]["stopped_by"]) == (3, "2", "cancelled")
