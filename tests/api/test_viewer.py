"""`show` and `play`, in a pseudo-terminal whose screen is emulated."""
import contextlib
import fcntl
import os
import select
import signal
import struct
import subprocess
import termios

import pyte
import pytest

from harness import BUILD, PATIENCE, clean_environment, wait_until

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


def take_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell has it ignored in background jobs


class Terminal:
    def __init__(self, arguments, folder, variables):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(24, 80)
        self.settings = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [BUILD / "puzzle", *arguments], stdin=self.slave, stdout=self.slave, stderr=self.slave, cwd=folder,
            env=clean_environment({"TERM": "linux", "NO_COLOR": "", "LINES": "", "COLUMNS": ""} | variables),
            start_new_session=True, preexec_fn=take_terminal)

    def resize(self, rows, cols):
        self.screen.resize(rows, cols)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))

    def text(self):
        while select.select([self.master], [], [], 0)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self.stream.feed(data)
        return "\n".join(line.rstrip() for line in self.screen.display)

    def press(self, keys, expected):
        os.write(self.master, keys.encode())
        wait_until(lambda: expected in self.text())

    def look(self, row, col):
        cell = self.screen.buffer[row][col]
        return cell.data, cell.fg, cell.bg, cell.reverse

    def assert_restored(self):
        wait_until(lambda: self.text() is not None and self.process.poll() is not None)
        self.text()
        assert termios.tcgetattr(self.slave) == self.settings and not self.screen.cursor.hidden


@pytest.fixture
def start(tmp_path):
    with contextlib.ExitStack() as stack:
        def start_one(*arguments, **variables):
            terminal = Terminal(arguments, tmp_path, variables)
            stack.callback(os.close, terminal.master)
            stack.callback(os.close, terminal.slave)
            stack.callback(terminal.process.wait, PATIENCE)
            stack.callback(terminal.process.kill)
            return terminal
        yield start_one


def test_show_has_the_colours(start):
    terminal = start("show", "0")
    terminal.press("", "Map 0, built in\nHHHHHH\nH B  H\nHWC HH\nH B  H\nHHHHHH\n\nany key")
    assert [terminal.look(*cell)[:3] for cell in [(1, 0), (3, 1), (2, 2), (3, 2)]] == [
        ("H", "brown", "black"), ("W", "white", "black"), ("B", "red", "black"), ("C", "white", "cyan")]
    assert terminal.look(2, 3)[::2] == (" ", "cyan")
    terminal.press("x", "")
    terminal.assert_restored()
    assert terminal.process.returncode == 0


def test_no_color(start):
    terminal = start("show", "0", NO_COLOR="1")
    terminal.press("", "any key")
    assert [terminal.look(*cell) for cell in [(1, 0), (2, 3)]] == [
        ("H", "default", "default", False), (" ", "default", "default", True)]


def test_playing(start):
    terminal = start("play", "0")
    terminal.press("", "0 moves")
    terminal.press(LEFT + UP + RIGHT, "H WC H\nH C HH\nH B  H\nHHHHHH\n2 moves, 1 pushes")
    terminal.press(RIGHT + LEFT + "h", "take back 2 moves")
    terminal.press("uu", "2 moves, 1 pushes")
    terminal.press("h", "6 moves, 2 pushes. Solved!")
    terminal.press("r", "0 moves")
    terminal.press("s", "Solved!\narrows")
    terminal.press("n", "Map 1, built in")
    terminal.press("pp", "There is no map -1")
    terminal.press("q", "")
    terminal.assert_restored()
    assert terminal.process.returncode == 0


def test_a_faulty_map_is_shown_with_its_faults_marked(start, tmp_path):
    (tmp_path / "map001.txt").write_text("HHHHHH\nHWBDWH\nHHHHHH\n")
    terminal = start("play", "0")
    terminal.press("n", "map001.txt\nHHHHHH\nHWB WH\nHHHHHH\nThe level has 2 workers")
    assert [terminal.look(2, col)[2] for col in (1, 2, 4)] == ["red", "black", "red"]
    terminal.press(RIGHT + "hn", "Map 2, built in")


def test_a_small_window_follows_the_player(start, tmp_path):
    (tmp_path / "long.sok").write_text("; Long\n#@" + " " * 60 + "$.#\n\n#.$@#\n")
    terminal = start("play", "long.sok")
    terminal.press("", "long.sok, level 1: Long")
    terminal.resize(1, 10)
    terminal.press(RIGHT * 61, "WCH")
    terminal.resize(24, 80)
    terminal.press("", "61 moves, 1 pushes. Solved!")
    terminal.press("n", "level 2")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_restores_the_terminal(start, stop):
    terminal = start("play", "150")
    terminal.press("", "0 moves")
    terminal.process.send_signal(stop)
    terminal.assert_restored()


def test_it_ends_when_the_terminal_goes_even_under_nohup():
    handler = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    terminal = Terminal(["play", "0"], None, {})
    signal.signal(signal.SIGHUP, handler)
    try:
        terminal.press("", "0 moves")
        os.close(terminal.master)
        assert terminal.process.wait(PATIENCE) >= 0
    finally:
        terminal.process.kill()
        os.close(terminal.slave)


def test_a_collection_has_a_progress_bar(start, tmp_path):
    (tmp_path / "frogs.txt").write_text("*W W*\nABCDEFGHIJKLMNOPQRSTUVWXYZ* *ZYXWVUTSRQPONMLKJIHGFEDCBA\n")
    terminal = start("solve", "frogs", "frogs.txt", "--time-limit-ms", "300")
    terminal.press("", "stopped by time")
    assert b"] 1 of 2" in terminal.output and "1 of 2" not in terminal.text()
