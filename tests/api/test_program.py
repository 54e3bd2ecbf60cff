"""Flags, variables, and what gets installed."""
import os
import socket
import subprocess

import pytest

from harness import BUILD, EASY, clean_environment, reserve_port, started
from spec import ROOT


def run(*arguments, variables=None):
    return subprocess.run([BUILD / "puzzled", *map(str, arguments)], capture_output=True, text=True, timeout=30,
                          env=clean_environment(variables))


def test_version():
    assert run("--version").stdout.startswith("puzzled 0.")


def test_every_flag_is_in_the_manual():
    flags = {word.rstrip(",)") for word in run("--help").stdout.split() if word.startswith("--")}
    manual = (ROOT / "docs/operations.md").read_text()
    assert len(flags) > 10 and [flag for flag in flags if f"`{flag}`" not in manual] == []


@pytest.mark.parametrize("arguments, variables, words", [
    (["--prot", "1"], {}, "--prot is not an option"),
    (["--port"], {}, "needs a value"),
    (["--", "--port"], {}, "--port is not an option"),
    (["8080"], {}, "8080 is not an option"),
    (["-p", "1"], {}, "-p is not an option"),
    (["--healthcheck=false"], {}, "--healthcheck=false is not an option"),
    (["--list-jobs=perhaps"], {}, "--list-jobs must be true or false"),
    (["--port=70000"], {}, "0 to 65535"),
    (["--log", "loud"], {}, "json, text or off"),
    ([], {"PUZZLED_WORKERS": "many"}, "PUZZLED_WORKERS must be a whole number"),
])
def test_a_bad_setting_is_named(arguments, variables, words):
    result = run(*arguments, variables=variables)
    assert result.returncode == 2 and words in result.stderr


def test_a_flag_beats_its_variable():
    variables = {"PUZZLED_MAX_TIME_MS": "junk", "PUZZLED_MAX_BODY_MB": "2"}
    with started("--max-time-ms", 7000, variables=variables) as server:
        limits = server.send("/v1/puzzles")["limits"]
        assert (limits["time_limit_ms"], limits["body_bytes"]) == (7000, 2 << 20)
        assert server.send("/v1/frogs/batch", {"items": [EASY]})["results"][0]["cost"] == 2


@pytest.mark.parametrize("variables", [{"PUZZLED_PORT": "{}", "PORT": "junk"},
                                       {"PUZZLED_PORT": "tcp://127.0.0.1:80", "PORT": "{}"}])
def test_the_port_from_the_environment(variables):
    port = reserve_port()
    with started(variables={name: value.format(port) for name, value in variables.items()}, port_flag=()) as server:
        assert server.port == port


def variables_of_a_service(name):
    """What Kubernetes gives every pod in the Service's namespace."""
    address = "tcp://127.0.0.1:80"
    return {f"{name}_SERVICE_HOST": "127.0.0.1", f"{name}_SERVICE_PORT": "80", f"{name}_SERVICE_PORT_HTTP": "80",
            f"{name}_PORT": address, f"{name}_PORT_80_TCP": address, f"{name}_PORT_80_TCP_PROTO": "tcp",
            f"{name}_PORT_80_TCP_PORT": "80", f"{name}_PORT_80_TCP_ADDR": "127.0.0.1"}


def test_a_start_among_the_variables_of_kubernetes():
    variables = variables_of_a_service("PUZZLED") | variables_of_a_service("PUZZLED_STORE")
    variables["PORT"] = str(reserve_port())
    with started(variables=variables, port_flag=()) as server:
        assert server.port == int(variables["PORT"]) and server.send("/v1/frogs/solve", EASY)["cost"] == 2
        assert run("--healthcheck", variables=variables).returncode == 0


# The server sees these files in place of the real ones, in a mount namespace of its own.
IN_A_CONTROL_GROUP = """mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup &&
    echo '50000 100000' >cpu.max && echo "$1" >memory.max && echo "$2" >memory.high && shift 2 && exec "$@"
"""


@pytest.mark.parametrize("memory_max, memory_high", [(400 << 20, "max"), ("max", 400 << 20), (800 << 20, 400 << 20)])
def test_the_defaults_come_from_the_control_group(memory_max, memory_high):
    confine = ["--map-root-user", "--mount", "sh", "-c", IN_A_CONTROL_GROUP, "sh", str(memory_max), str(memory_high)]
    if subprocess.run(["unshare", *confine, "grep", "-q", "^0::", "/proc/self/cgroup"]).returncode:
        pytest.skip("it needs user namespaces, and version 2 of control groups")
    with started(program="unshare", port_flag=(*confine, BUILD / "puzzled", "--port", "0")) as server:
        assert "with 1 workers and 300 MiB" in server.log_line("listening")


def test_a_port_that_is_taken(server):
    result = run("--port", server.port)
    assert result.returncode == 1 and f"port {server.port}: the port is already in use" in result.stderr


def test_healthcheck(server):
    assert run("--healthcheck", "--host", "0.0.0.0", "--port", server.port).returncode == 0
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        assert run("--healthcheck", "--port", not_listening.getsockname()[1]).returncode == 1


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder], check=True, capture_output=True)
    return folder


@pytest.fixture
def example(tmp_path):
    """The programs in the library's manual, and the options to link them with this build."""
    manual = (ROOT / "docs/library.md").read_text()
    for number, block in enumerate(manual.split("```c\n")[1:]):
        (tmp_path / f"example{number}.c").write_text(block.partition("```")[0])
    sanitizers = (BUILD / "CMakeCache.txt").read_text().partition("PUZZLED_SANITIZE:STRING=")[2].partition("\n")[0]
    return tmp_path, f"-fsanitize={sanitizers}" if sanitizers else ""


def test_the_installed_server_needs_no_checkout(prefix):
    with started(program=prefix / "bin/puzzled") as server:
        assert server.send("/openapi.yaml").text.startswith("openapi:")


def test_linking_through_pkg_config(prefix, example):
    folder, options = example
    variables = os.environ | {"PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig")))}
    command = f"cc -std=c99 -Wall -Werror {options} example0.c $(pkg-config --cflags --libs puzzled) && ./a.out"
    assert subprocess.check_output(command, shell=True, cwd=folder, env=variables, text=True) == "6\n"


def test_linking_through_cmake(prefix, example):
    folder, options = example
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.18)\nproject(example C)\nfind_package(puzzled 0.1 REQUIRED)\n"
        "add_executable(example example1.c)\ntarget_link_libraries(example puzzled::puzzled)\n")
    subprocess.run(["cmake", ".", f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_FLAGS={options}"],
                   cwd=folder, check=True)
    subprocess.run(["cmake", "--build", "."], cwd=folder, check=True)
    assert subprocess.check_output([folder / "example"], text=True) == "2 moves: RR\n"


def test_the_library_exports_only_prefixed_names(prefix):
    listing = subprocess.check_output(["nm", "-g", "--defined-only", next(prefix.rglob("libpuzzled.a"))], text=True)
    names = [line.split()[2] for line in listing.splitlines() if len(line.split()) == 3]
    assert len(names) > 50 and [name for name in names if not name.startswith(("pz_", "__"))] == []
