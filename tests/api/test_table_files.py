"""The pattern databases that `puzzle` keeps in the user's cache folder."""
import os
import resource
import subprocess

import pytest

from harness import BUILD, PATIENCE, clean_environment, started

# Too hard to settle without databases, and small enough for them to be built at once.
BOARD = "0 11 10 9 8 7\n6 5 4 3 2 1\n"
COST = "66\n"


def start(cache, variables=None, **options):
    return subprocess.Popen([BUILD / "puzzle", "solve", "tiles", "--board", BOARD], text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            env=clean_environment({"XDG_CACHE_HOME": str(cache)} | (variables or {})), **options)


def assert_solves(process):
    assert (process.communicate(timeout=PATIENCE)[0], process.returncode) == (COST, 0)


def tables_in(cache):
    return {path: path.read_bytes() for path in sorted(cache.glob("puzzled/tables/*"))}


@pytest.fixture
def tables(tmp_path):
    assert_solves(start(tmp_path))
    assert tables_in(tmp_path)
    return tables_in(tmp_path)


def test_a_second_run_reads_what_the_first_wrote(tmp_path, tables):
    files = [path.stat().st_ino for path in tables]
    assert_solves(start(tmp_path))
    assert [path.stat().st_ino for path in tables] == files and tables_in(tmp_path) == tables
    assert {path.stat().st_mode & 0o777 for path in (*tables, tmp_path / "puzzled")} == {0o600, 0o700}


@pytest.mark.parametrize("damage", [
    lambda data: b"", lambda data: data[:-1], lambda data: data + b"\n", lambda data: bytes(len(data)),
    lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
    lambda data: data[:4096] + b"\xff" * (len(data) - 8192) + data[-4096:],
])
def test_a_damaged_file_is_replaced(tmp_path, tables, damage):
    for path, data in tables.items():
        path.write_bytes(damage(data))
    assert_solves(start(tmp_path))
    assert tables_in(tmp_path) == tables


def test_another_goals_table_is_not_believed(tmp_path, tables):
    other = ["--board", "1 2 3 4 5 6\n7 8 9 10 11 0\n", "--goal", "11 10 0 9 8 7\n6 5 4 3 2 1\n"]
    subprocess.run([BUILD / "puzzle", "solve", "tiles", *other], check=True, capture_output=True,
                   env=clean_environment({"XDG_CACHE_HOME": str(tmp_path / "other")}))
    for path, data in tables.items():
        path.write_bytes(next(each for each in tables_in(tmp_path / "other").values()
                              if len(each) == len(data) and each != data))
    assert_solves(start(tmp_path))
    assert tables_in(tmp_path) == tables


def test_a_file_that_others_may_write_is_replaced(tmp_path, tables):
    for path in tables:
        path.chmod(0o666)
    assert_solves(start(tmp_path))
    assert {path.stat().st_mode & 0o777 for path in tables} == {0o600}


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir])
def test_what_is_no_file_is_passed_over(tmp_path, tables, make):
    for path in tables:
        path.unlink()
        make(path)
    assert_solves(start(tmp_path))
    assert sorted(tmp_path.glob("puzzled/tables/*")) == list(tables)


def test_programs_may_run_at_once(tmp_path, tables):
    for process in [start(tmp_path / "new") for _ in range(4)]:
        assert_solves(process)
    assert list(tables_in(tmp_path / "new").values()) == list(tables.values())


def test_a_folder_that_cannot_be_made_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    assert_solves(start(tmp_path / "file"))
    assert_solves(start("relative", {"HOME": ""}, cwd=tmp_path))
    assert os.listdir(tmp_path) == ["file"]


@pytest.mark.parametrize("room", [0, 100000])
def test_a_write_that_fails_leaves_nothing(tmp_path, room):
    assert_solves(start(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))))
    assert os.listdir(tmp_path / "puzzled/tables") == []


def test_the_default_folder_is_under_home(tmp_path):
    assert_solves(start("", {"HOME": str(tmp_path)}))
    assert tables_in(tmp_path / ".cache")


def test_the_files_unused_longest_make_room(tmp_path):
    (folder := tmp_path / "puzzled/tables").mkdir(parents=True)
    for age, name in enumerate(["older", "old"]):
        (folder / name).touch()
        os.truncate(folder / name, 128 << 20)
        os.utime(folder / name, (age, age))
    assert_solves(start(tmp_path))
    assert (folder / "old").exists() and not (folder / "older").exists()


def test_the_server_keeps_no_tables_in_files(tmp_path):
    with started("--store", "off", variables={"XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}) as server:
        assert server.send("/v1/tiles/solve", BOARD)["optimal"]
    assert os.listdir(tmp_path) == []
