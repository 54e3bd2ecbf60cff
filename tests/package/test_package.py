"""What a user gets from the .deb, and from a clone of their own."""
import gzip
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, EASY, started
from spec import ROOT
from stores import submit, when_over

UNIT = "lib/systemd/system/puzzled.service"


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


def test_lintian_finds_no_error_but_the_missing_licence(deb):
    report = subprocess.run(["lintian", deb], capture_output=True, text=True).stdout
    assert re.findall(r"^E: puzzled: (.*)", report, re.MULTILINE) == ["no-copyright-file"]


def test_the_deb_has_the_changelog_and_a_shlibs_file(deb, from_deb):
    changelog = gzip.decompress((from_deb / "share/doc/puzzled/changelog.gz").read_bytes())
    assert changelog == (ROOT / "CHANGELOG.md").read_bytes()
    version = output_of(from_deb / "bin/puzzled", "--version").split()[1]
    assert output_of("dpkg-deb", "--info", deb, "shlibs") == f"libpuzzled 1 puzzled (>= {version})\n"
    assert list(from_deb.rglob("libpuzzled.so.1"))


@pytest.mark.parametrize("program", ["puzzled", "puzzle"])
def test_a_manual_page_has_every_flag_of_the_help(from_deb, program):
    page = output_of("groff", "-man", "-Tascii", "-P-cbou", "-rHY=0", "-rLL=200n", "-ww", stderr=subprocess.STDOUT,
                     input=gzip.decompress((from_deb / f"share/man/man1/{program}.1.gz").read_bytes()).decode())
    flags = re.findall(r"--[a-z-]+", output_of(from_deb / "bin" / program, "--help"))
    assert len(flags) > 10 and [flag for flag in flags if flag not in page] == [] and "troff:" not in page


def test_the_unit_is_valid_and_hardened(from_deb, tmp_path):
    unit = tmp_path / "puzzled.service"
    unit.write_text((from_deb / UNIT).read_text().replace("/usr/bin/", f"{from_deb}/bin/"))
    assert output_of("systemd-analyze", "verify", "--man=no", unit, stderr=subprocess.STDOUT) == ""
    assert "OK" in output_of("systemd-analyze", "security", "--offline=true", "--threshold=15", unit).splitlines()[-1]


def system_calls_in(group):
    names = re.findall(r"^ +([@\w-]+)$", output_of("systemd-analyze", "syscall-filter", group), re.MULTILINE)
    return set().union(*(system_calls_in(name) if name[0] == "@" else {name} for name in names))


def test_the_unit_allows_the_system_calls_of_a_job(from_deb, tmp_path):
    allowed, denied = re.findall(r"^SystemCallFilter=~?(.*)", (from_deb / UNIT).read_text(), re.MULTILINE)
    traced = ("--daemonize", "-f", "-o", tmp_path / "calls", from_deb / "bin/puzzled", "--port", "0")
    with started(program="strace", port_flag=traced) as server:
        assert when_over(server, submit(server, "frogs/solve", EASY))["result"]["cost"] == 2
    calls = set(re.findall(r"^\d+ +(\w+)\(", (tmp_path / "calls").read_text(), re.MULTILINE))
    calls.discard("fchown")  # SQLite calls it only as root
    assert "listen" in calls and calls - (system_calls_in(allowed) - system_calls_in(denied)) == set()


def test_installing_adds_the_user_and_enables_nothing(deb, tmp_path):
    """The package's own script runs on a folder that stands for the root."""
    output_of("dpkg-deb", "--raw-extract", deb, tmp_path)
    (tmp_path / "etc").mkdir()
    as_root = [] if os.geteuid() == 0 else ["unshare", "--map-root-user"]
    output_of(*as_root, tmp_path / "DEBIAN/postinst", "configure", env=os.environ | {"DPKG_ROOT": str(tmp_path)})
    user = re.search(r"^User=(.*)", (tmp_path / "usr" / UNIT).read_text(), re.MULTILINE)[1]
    assert (tmp_path / "etc/passwd").read_text().startswith(f"{user}:") and list(tmp_path.rglob("*.wants")) == []
