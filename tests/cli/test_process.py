"""The command as a process: what it loads, and how it treats terminals and pipes."""

import os
import select
import signal
import subprocess
import sys

import pytest

from tests.runs.helpers import finished_games, slow_command, wait_until

HEAVY = {"numba", "polars", "matplotlib", "pandas", "distributed"}


def packages_loaded(*arguments):
    line = [sys.executable, "-X", "importtime", "-m", "sfsim", *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    return {row.rpartition("|")[2].strip().partition(".")[0] for row in done.stderr.splitlines()}


def test_help_loads_nothing_heavy():
    assert packages_loaded("--help") & {"typer", *HEAVY} == {"typer"}


def test_statistics_load_no_compiler(planner_run):
    assert packages_loaded("stats", "seats", planner_run) & HEAVY == {"polars"}


def test_a_run_loads_only_what_it_needs(tmp_path):
    loaded = packages_loaded("simulate", "--games", 50, "--out", tmp_path / "run")
    assert loaded & HEAVY == {"numba", "polars"}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar_and_its_cursor_back(tmp_path):
    screen, terminal = os.openpty()
    shown = bytearray()

    def has_shown(text):
        while select.select([screen], [], [], 0)[0]:
            shown.extend(os.read(screen, 4096))
        return text in shown

    options = {"cwd": tmp_path, "stderr": terminal, "env": {**os.environ, "TERM": "xterm"}}
    with slow_command("simulate --games 5000 --bots planner --threads 1", **options) as process:
        wait_until(lambda: has_shown(b" a second, ") and has_shown(b" left"), process)
        process.send_signal(signal.SIGINT)
        wait_until(lambda: has_shown(b"--resume"))
        assert process.wait() == 130
    (folder,) = (tmp_path / "runs").iterdir()
    assert finished_games(folder) > 0
    assert f"--out runs/{folder.name} --resume" in " ".join(shown.decode().split())
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")
    os.close(screen)
    os.close(terminal)


def test_a_closed_pipe_is_no_error(planner_run):
    with slow_command(f"replay {planner_run} --game 0:600 --format jsonl") as process:
        assert process.stdout.readline().startswith('{"game": 0')
        process.stdout.close()
        assert process.wait() == 0
        assert "Error" not in process.stderr.read()
