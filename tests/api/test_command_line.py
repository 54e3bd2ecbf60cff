import json
import subprocess

import pytest

from harness import BUILD, HARD, clean_environment

LEVELS = "; One\n#####\n#@$.#\n#####\n\n; Two\n######\n#@$ .#\n######\n"


def puzzle(arguments, text="", folder=None):
    words = arguments.split() if isinstance(arguments, str) else arguments
    return subprocess.run([BUILD / "puzzle", *words], input=text, capture_output=True, text=True, timeout=60,
                          cwd=folder, env=clean_environment())


@pytest.mark.parametrize("arguments, text, output, code", [
    ("solve sokoban", "5 7\n#######\n#F....#\n####B.#\n#...P.#\n#######\n1 3\nBPF\n0 0\n", "6\n-1\n", 1),
    ("solve pacman", "2 2\nXP\nB.\n1 11\nP.........B\n", "1.2\n2.0\n", 0),
    ("solve frogs -", "*WWBB\nWWBB*\n", "2\n", 0),
    ("solve frogs --start *WB --goal=BW* --path", "", "1 *WB BW*\n", 0),
    ("solve sokoban --path --objective pushes", LEVELS, "1 R\n2 RR\n", 0),
    ("solve sokoban", "; a\0b\n#####\n#@$.#\n#####\n", "1\n", 0),
    ("solve sokoban --index 2", LEVELS, "2\n", 0),
    ("solve grid --start 0,0 --goal 0,2 --path", "1;0,5;1\n", "1.5 0,0 0,1 0,2\n", 0),
    ("solve frogs --time-limit-ms 50", json.dumps(HARD), "unknown\n", 3),
    ("solve sokoban", LEVELS + "\n#@$#\n\n#.@$#\n", "1\n2\nerror\n-1\n", 2),
    ("validate sokoban", LEVELS, "2 of 2 valid\n", 0),
    ("validate pacman --strict", "pb\n", "invalid\n", 2),
    ("verify sokoban --index 2 --solution 2r", LEVELS, "solved 2\n", 0),
    ("verify grid --start 0,0 --goal 0,2 --path 0,0;0,1", "191", "unfinished 9\n", 1),
    ("verify frogs --path *WB,B*W", "*WB BW*", "illegal 0\n", 1),
    ("convert --to rle --index 1", LEVELS, "5#|#@$.#|5#\n", 0),
    ("hint --played r --index 2", LEVELS, "1 R\n", 0),
    ("render frogs --format text", "*W W*", "*W\nW*\n", 0),
])
def test_output_and_exit_code(arguments, text, output, code):
    result = puzzle(arguments, text)
    assert (result.stdout, result.returncode) == (output, code)
    assert code != 0 or result.stderr == ""


@pytest.mark.parametrize("arguments, text, words", [
    ("solve chess", "", "name the puzzle"),
    ("slove grid", "", "no command slove"),
    ("solve grid nothing.txt", "", "nothing.txt: No such file"),
    ("solve grid", "", "empty"),
    ("solve sokoban --objectiv pushes", LEVELS, "Did you mean objective?"),
    ("solve sokoban --index", LEVELS, "needs a value"),
    ("solve sokoban a b", "", "one word too many"),
    ("validate sokoban", "; \x1b[2J\n#####\n#@$x#\n", "line 3 (?[2J): The character 'x'"),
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
    assert puzzle("show 0", folder=tmp_path).stderr == "Map 0, from ./map000.txt\n"
    assert puzzle(["show", "0", "--levels-dir", tmp_path]).stdout == "HWBDH\n"
    assert puzzle("show 1", folder=tmp_path).returncode == 2
    assert puzzle(["show", "2", "--levels-dir", tmp_path]).returncode == 2
