"""A long search borrows idle workers by default, and gives them up to any other work."""
import os
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, HARD, clean_environment, started, wait_until
from stores import submit, when_over

pytestmark = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="the default is one thread for each CPU")

# Neither is ever proven.
ROOM = ["@" + "-" * 19, *["-$" * 9 + "--", "-" * 20] * 3, *["-" * 20, "." * 9 + "-" * 11] * 3]
GAME = """OBJECTS

Background
black

Target
blue

Player
white

Crate
orange

LEGEND

- = Background
. = Target
@ = Player
$ = Crate

COLLISIONLAYERS

Background
Target
Player, Crate

RULES

[ > Player | Crate ] -> [ > Player | > Crate ]

WINCONDITIONS

All Target on Crate

LEVELS

""" + "\n".join(ROOM) + "\n"
LONG = {"time_limit_ms": 60000}
ENDLESS = {"sokoban": {"level": ROOM} | LONG, "puzzlescript": {"game": GAME} | LONG}


@pytest.fixture
def server(tmp_path):
    with started("--workers", 2, "--store", f"sqlite:{tmp_path}/jobs.db", "--grace-ms", 0) as running:
        yield running


def until_workers(server, busy, lent):
    wait_until(lambda: (server.metric("puzzled_workers_busy"), server.metric("puzzled_workers_lent")) == (busy, lent))


@pytest.mark.parametrize("puzzle", ENDLESS)
def test_a_request_borrows_a_worker_whenever_it_is_idle(server, puzzle):
    with server.begin(f"/v1/{puzzle}/solve", ENDLESS[puzzle]):
        until_workers(server, busy=1, lent=1)
        assert server.metric("puzzled_load") == 0.5
        with server.occupy():
            until_workers(server, busy=2, lent=0)
        until_workers(server, busy=1, lent=1)
    until_workers(server, busy=0, lent=0)


def test_a_job_borrows_a_worker_and_gives_it_to_the_next_job(server):
    submit(server, "sokoban/solve", ENDLESS["sokoban"])
    until_workers(server, busy=0, lent=1)
    job = when_over(server, submit(server, "frogs/solve", HARD | {"time_limit_ms": 50}))
    assert job["result"]["stopped_by"] == "time"
    assert server.metric("puzzled_jobs_running") >= 1


def test_the_items_of_a_batch_come_before_further_threads():
    with started("--workers", 3, "--store", "off") as server, \
            server.begin("/v1/sokoban/solve", ENDLESS["sokoban"] | {"threads": 3}):
        until_workers(server, busy=1, lent=2)
        with server.begin("/v1/frogs/batch", {"items": [HARD] * 8} | LONG):
            until_workers(server, busy=3, lent=0)


@pytest.mark.parametrize("flags, fields", [((), {"threads": 1}), (("--threads", 1), {})])
def test_one_thread_borrows_nothing(flags, fields):
    with started("--workers", 2, "--store", "off", *flags) as server, \
            server.begin("/v1/sokoban/solve", ENDLESS["sokoban"] | fields):
        until_workers(server, busy=1, lent=0)
        before = server.cpu_seconds()
        wait_until(lambda: server.cpu_seconds() > before + 0.3)
        assert server.metric("puzzled_workers_lent") == 0


def test_one_thread_is_not_given_what_several_have_found(server):
    level = server.send("/v1/sokoban/levels/147")["level"]

    def solve(**fields):
        return server.send("/v1/sokoban/solve", {"level": level} | LONG | fields)

    def is_cached_in_a_crowd():
        """Other work slows the search, so that it is worth keeping even on a fast machine."""
        with server.occupy(), server.occupy(), server.occupy():
            return "cached" in solve()["stats"]

    wait_until(is_cached_in_a_crowd)
    assert "cached" not in solve(threads=1)["stats"]


def test_the_command_line_borrows_too():
    def working_threads(process):
        files = Path(f"/proc/{process.pid}").glob("task/*/stat")
        stats = [path.read_text().rpartition(")")[2].split() for path in files]
        return sum(int(fields[11]) >= os.sysconf("SC_CLK_TCK") / 20 for fields in stats)

    with subprocess.Popen([BUILD / "puzzle", "solve", "sokoban", "--time-limit-ms=60000", "--level", "|".join(ROOM)],
                          stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, env=clean_environment()) as process:
        try:
            wait_until(lambda: working_threads(process) >= 2)
        finally:
            process.kill()
