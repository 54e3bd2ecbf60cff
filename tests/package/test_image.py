"""The running image. scripts/test-image builds it, and names it and the engine in the environment."""
import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness import EASY, PATIENCE, Server, reserve_port, wait_until

ENGINE, IMAGE = os.environ["ENGINE"], os.environ["IMAGE"]
NAME = f"puzzled-test-{os.getpid()}"


def engine(*arguments):
    return subprocess.check_output([ENGINE, *arguments], text=True).strip()


class Daemon:
    """Docker or Podman. Each run has a new container, and all share one volume."""

    def __init__(self):
        self.details = json.loads(engine("image", "inspect", IMAGE))[0]
        self.config = self.details["Config"] | self.details

    def size(self):
        return self.details["Size"]

    def command(self, variables, arguments):
        return [ENGINE, "run", "--rm", "--read-only", "--cap-drop=ALL", "--network=host", f"--volume={NAME}:/data",
                "--add-host=redis:127.0.0.1", *(f"--env={each}" for each in variables), IMAGE, *arguments]

    def remove(self):
        engine("volume", "rm", "--force", NAME)


class Buildah:
    """It can't make the root read-only, so that is done in a mount namespace. It needs to write to /run itself."""

    AS_ROOT = ["buildah", "unshare"] if os.geteuid() else []
    READ_ONLY = """root=$(buildah mount "$0") &&
        (cd "$root" && mkdir -p dev etc proc run sys && touch etc/hostname etc/hosts etc/resolv.conf) &&
        mount -o bind,ro "$root" "$root" && mount -t tmpfs none "$root/run" && exec buildah run "$@"
    """

    def __init__(self):
        self.config = json.loads(engine("inspect", "--type=image", IMAGE))["Docker"]["config"]
        engine("from", "--name", NAME, "--add-host=redis:127.0.0.1", IMAGE)

    def size(self):
        usage = subprocess.check_output([*self.AS_ROOT, "sh", "-c", 'du -sb "$(buildah mount "$0")"', NAME])
        return int(usage.split()[0])

    def command(self, variables, arguments):
        return [*self.AS_ROOT, "unshare", "--mount", "sh", "-c", self.READ_ONLY, NAME, "--network=host",
                *(f"--env={each}" for each in variables), NAME, *self.config["Entrypoint"], *arguments]

    def remove(self):
        engine("rm", NAME)


@pytest.fixture(scope="module")
def image():
    made = Buildah() if ENGINE == "buildah" else Daemon()
    yield made
    made.remove()


def process_with(marker):
    """The folder in /proc of the server itself, as against the engine's processes round it."""
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            words = (folder / "cmdline").read_text(errors="replace").split("\0")
            if words[0] == "/usr/bin/puzzled" and marker in words:
                return folder
    return None


@contextlib.contextmanager
def running(image, *variables):
    marker = f"--cors-origin=https://{NAME}.example"
    variables = ["PUZZLED_HOST=127.0.0.1", f"PUZZLED_PORT={reserve_port()}", *variables]
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(image.command(variables, [marker]), stderr=log, stdin=subprocess.DEVNULL)
        try:
            server = Server(process, Path(log.name))
            server.variables, server.proc = variables, process_with(marker)
            yield server
        finally:
            process.terminate()
            process.wait(PATIENCE)
            wait_until(lambda: not process_with(marker))


def finished_job(server, location=None):
    location = location or server.send("/v1/frogs/solve?async=true", EASY).headers["Location"]
    wait_until(lambda: server.send(location)["state"] == "done")
    return location, server.send(location)["result"]["cost"]


def test_it_is_under_20_mb(image):
    print(f"{image.size() / 1e6:.1f} MB")
    assert image.size() < 20e6


def test_it_listens_on_every_address(image):
    assert "PUZZLED_HOST=0.0.0.0" in image.config["Env"] and "8080/tcp" in image.config["ExposedPorts"]


def test_it_has_the_converters_of_the_charsets(image):
    titles = {"utf-16": "Я", "utf-32": "Я", "windows-1251": "Я", "cp866": "Я", "ISO-8859-2": "Ł", "Shift_JIS": "倉",
              "EUC-JP": "倉", "GB2312": "仓", "Big5": "倉", "EUC-KR": "창", "cp949": "창"}
    with running(image) as server:
        for charset, title in titles.items():
            reply = server.send(f"/v1/sokoban/batch?charset={charset}", f"#@$.#\nTitle: {title}".encode(charset))
            assert reply["results"][0]["title"] == title


def test_it_solves_a_puzzle_as_a_plain_user_on_a_read_only_root(image):
    with running(image) as server:
        mounts = [line.split() for line in (server.proc / "mountinfo").read_text().splitlines()]
        assert [mount[5].split(",")[0] for mount in mounts if mount[4] == "/"][-1] == "ro"
        assert image.config["User"] == "65532:65532" and "Uid:\t0\t" not in (server.proc / "status").read_text()
        assert server.send("/v1/frogs/solve", EASY)["cost"] == 2


def test_its_healthcheck_tells_whether_a_server_runs(image):
    kind, program, *arguments = image.config["Healthcheck"]["Test"]
    assert (kind, [program]) == ("CMD", image.config["Entrypoint"])
    with running(image) as server:
        check = image.command([each for each in server.variables if "HOST" not in each], arguments)
        assert subprocess.run(check).returncode == 0
    assert subprocess.run(check).returncode == 1


def test_a_job_in_its_data_folder_outlives_the_container(image):
    with running(image) as server:
        location, cost = finished_job(server)
    with running(image) as server:
        assert finished_job(server, location) == (location, cost) and cost == 2


def test_it_finds_redis_by_name(image, tmp_path):
    port = reserve_port()
    redis = subprocess.Popen(["redis-server", "--bind", "127.0.0.1", "--port", str(port)], cwd=tmp_path,
                             stdout=subprocess.DEVNULL)
    try:
        with running(image, f"PUZZLED_STORE=redis://redis:{port}") as server:
            wait_until(lambda: server.send("/v1/frogs/solve?async=true", EASY).status == 202)
            assert finished_job(server)[1] == 2
    finally:
        redis.terminate()
        redis.wait()
