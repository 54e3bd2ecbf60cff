"""What a user gets from the .deb, and from a clone of their own."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, started
from spec import ROOT


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    return next(folder.glob("puzzled_*.deb"))


@pytest.fixture(scope="module")
def from_deb(deb):
    output_of("dpkg-deb", "--extract", deb, deb.parent / "root")
    return deb.parent / "root/usr"


def clone_with_changes(clone):
    """Only what git tracks, but as it is now, so that a mend can be tested before it is committed."""
    for name in output_of("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)


@pytest.fixture(scope="module")
def from_clone(tmp_path_factory):
    """It is built without optimisation, to be quick, and the clone is gone before anything runs."""
    folder = tmp_path_factory.mktemp("elsewhere")
    clone, prefix = folder / "a clone", folder / "prefix"
    clone_with_changes(clone)
    output_of("cmake", "-B", "build", "-DCMAKE_BUILD_TYPE=None", cwd=clone)
    output_of("cmake", "--build", "build", "--parallel", str(len(os.sched_getaffinity(0))), cwd=clone)
    output_of("cmake", "--install", "build", "--prefix", prefix, cwd=clone)
    shutil.rmtree(clone)
    return prefix


@pytest.fixture(params=["from_deb", "from_clone"])
def prefix(request):
    return request.getfixturevalue(request.param)


def test_the_server_solves_a_puzzle(prefix):
    with started(program=prefix / "bin/puzzled") as server:
        level = server.send("/v1/sokoban/levels/1")["level"]
        assert server.send("/v1/sokoban/solve", {"level": level})["optimal"]
        assert server.send("/v1/sokoban/solve", "#@$ .#")["cost"] == 2


def test_the_command_line_solves_a_puzzle(prefix):
    assert output_of(prefix / "bin/puzzle", "solve", "sokoban", input="#@$ .#") == "2\n"


def test_a_program_links_through_pkg_config(prefix, tmp_path):
    variables = os.environ | {"PKG_CONFIG_LIBDIR": str(next(prefix.rglob("pkgconfig"))), "PKG_CONFIG_PATH": ""}
    options = output_of("pkg-config", "--cflags", "--libs", "puzzled", env=variables).split()
    output_of("cc", Path(__file__).with_name("example.c"), *options, "-o", tmp_path / "example")
    assert output_of(tmp_path / "example") == "RR\n"


def test_the_deb_names_the_libraries_that_it_needs(deb):
    depends = output_of("dpkg-deb", "--field", deb, "Depends")
    assert [name for name in ("libc6", "libmicrohttpd", "libjansson", "libncursesw") if name not in depends] == []


def test_the_deb_holds_only_roots_files_under_usr(deb):
    entries = [line.split() for line in output_of("dpkg-deb", "--contents", deb).splitlines()]
    assert {entry[1] for entry in entries} == {"root/root"}
    assert {entry[0] for entry in entries} == {"drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--", "lrwxrwxrwx"}
    assert {entry[5].split("/")[1] for entry in entries} == {"usr"}
