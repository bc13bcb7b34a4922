"""Workers play the strategies that were entered, or the run is refused; and say who is slow."""

import fcntl
import importlib
import os
import signal
import subprocess
import sys
import termios
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path

import pytest
from bots import SMALL, bot, first_letter, write
from helpers import start, wait_until

from wordsworth import WorkerError, load_games, run_match
from wordsworth.strategies.baselines import Sleepy

pytestmark = pytest.mark.usefixtures("own_modules")


def play(spec, **options):
    return first_letter(run_match(spec, "random", games=2, rules=SMALL, **options))


@pytest.fixture
def pool(own_modules):
    with ProcessPoolExecutor(1) as pool:
        pool.submit(int).result()
        yield pool


@pytest.mark.parametrize("spec", ["bot.py:Bot", "bot:Bot"])
def test_a_pool_that_outlives_an_edit_plays_it(pool, spec):
    write("bot.py", bot("aid.LETTER", "import aid"))
    for letter in "zqz":
        write("aid.py", f"LETTER = {letter!r}")
        assert play(spec, executor=pool) == letter


def test_an_edit_that_a_later_run_brings_to_a_worker_stops_an_earlier_one(pool):
    def edit_and_play(done, _):
        if done == 1:
            write("bot.py", bot("'q'"))
            assert play("bot.py:Bot", executor=pool) == "q"

    write("bot.py", bot("'z'"))
    options = {"games": 200, "rules": SMALL, "executor": pool, "save": "games"}
    with pytest.raises(WorkerError, match=r"bot\.py:Bot was edited"):
        run_match("bot.py:Bot", "bot.py:Bot", progress=edit_and_play, **options)
    assert {move.letter for game in load_games("games") for move in game.moves} == {"z"}


def test_a_pool_follows_a_module_that_was_reloaded(pool):
    write("mod.py", bot("'z'"))
    module = importlib.import_module("mod")
    assert play(module.Bot, executor=pool) == "z"
    write("mod.py", bot("'q'").replace("Bot", "Newer"))
    assert play(importlib.reload(module).Newer(), executor=pool) == "q"


def test_a_worker_that_has_newer_code_than_was_entered_is_refused(monkeypatch):
    monkeypatch.setattr("wordsworth.parallel.processes.START_METHOD", "spawn")
    write("mod.py", bot("'z'"))
    module = importlib.import_module("mod")
    write("mod.py", bot("'q'", "# edited"))
    with pytest.raises(WorkerError, match=r"another Bot: its code differs \(Bot.call\)"):
        play(module.Bot, workers=2, save="games")
    assert load_games("games") == []


def test_a_global_that_a_worker_does_not_share_is_refused(pool):
    write("mod.py", bot("EXTRA.get('call', 'z')", "EXTRA = {}"))
    module = importlib.import_module("mod")
    assert play(module.Bot, executor=pool) == "z"
    module.EXTRA["call"] = "q"
    with pytest.raises(WorkerError, match=r"its data differs \(EXTRA\)"):
        play(module.Bot, executor=pool)
    with ThreadPoolExecutor(1) as threads:
        assert play(module.Bot, executor=threads) == play(module.Bot, workers=2) == "q"


def test_a_flag_is_not_taken_for_a_cache_because_its_reader_stores_something(pool):
    write("mod.py", bot("self.last", "RARE = False", first="self.last = 'q' if RARE else 'z'"))
    module = importlib.import_module("mod")
    assert play(module.Bot, executor=pool) == "z"
    module.RARE = True
    with pytest.raises(WorkerError, match=r"its data differs \(RARE\)"):
        play(module.Bot, executor=pool)


def test_caches_and_paths_need_not_be_shared(pool):
    top = "import logging, os, random\nSEEN, RNG, LOG = {}, random.Random(), logging.getLogger()"
    top += "\nHOME = f'/home/{os.getpid()}'"
    write("mod.py", bot("'z'", top, first="SEEN[view.grid] = RNG.random(), LOG.name, HOME"))
    for options in ({"executor": pool}, {"workers": 1}, {"executor": pool}):
        assert play("mod:Bot", **options) == "z"


def test_a_file_that_an_option_names_must_be_the_same_on_a_worker(pool, tmp_path):
    write("bot.py", bot("'z'") + "def make(weights): return Bot()")
    write("weights", "1")
    write("elsewhere/weights", "2")
    pool.submit(os.chdir, "elsewhere").result()
    with pytest.raises(WorkerError, match=r"file differs \(weights\)"):
        play(f"{tmp_path}/bot.py:make:weights=weights", executor=pool)


NOTEBOOK = f"""
import concurrent.futures, multiprocessing, wordsworth
with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
    for letter in "zq":
        exec({bot("'?'")!r}.replace("?", letter))
        try:
            results = wordsworth.run_match(Bot, "random", games=1, executor=pool)
            print(results.first_game.moves[0].letter)
        except wordsworth.WorkerError as error:
            print(error)
"""


def test_a_pool_that_has_a_notebooks_older_class_is_refused():
    first, second = subprocess.check_output(
        [sys.executable, "-c", NOTEBOOK], text=True
    ).splitlines()
    assert first == "z"
    assert second.startswith("a worker has another Bot: its code differs")


def test_a_dead_workers_pipe_may_fail_as_it_does_on_windows(run, monkeypatch):
    poll = Connection.poll

    def poll_as_windows(pipe, timeout=0):
        is_ready = poll(pipe, timeout)
        if is_ready and not any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4))):
            raise BrokenPipeError("the pipe has been ended")
        return is_ready

    monkeypatch.setattr(Connection, "poll", poll_as_windows)
    write("bot.py", bot("os._exit(1)", "import os"))
    ran = run("match bot.py:Bot random --size 3 --games 2")
    assert ran.status == 0
    assert "bot.py:Bot forfeited 2 games: its process exited with status 1" in ran.out


def test_no_other_broken_pipe_is_taken_for_a_closed_pager(run, monkeypatch):
    def broken(*_):
        raise BrokenPipeError

    monkeypatch.setattr("wordsworth.parallel.processes.wait", broken)
    ran = run("match sleepy random")
    assert (ran.status, ran.err) == (3, "wordsworth: a pipe broke while the games were played\n")


class Dawdles(Sleepy):
    def call(self, view):
        time.sleep(0.6 if len(view.calls) == 1 else 0)
        return super().call(view)


def test_a_slow_strategy_is_named_once(monkeypatch, caplog):
    monkeypatch.setattr("wordsworth.tournament.hosting.SLOW_SECONDS", 0.3)
    run_match("random", Dawdles, games=4, rules=SMALL, workers=2)
    (notice,) = caplog.messages
    assert notice.startswith("Dawdles has been over one move of game")
    assert "`move_seconds`" in notice


def test_a_slow_game_on_an_executor_is_named(monkeypatch, caplog):
    monkeypatch.setattr("wordsworth.tournament.hosting.SLOW_SECONDS", 0.1)
    with ThreadPoolExecutor(1) as threads:
        run_match("random", Dawdles, games=1, rules=SMALL, executor=threads)
    (notice,) = caplog.messages
    assert notice.startswith("A game of random and Dawdles has been awaited for")


@pytest.mark.parametrize(
    ("method", "doing"), [("call", "over one move of game 1"), ("__init__", "starting")]
)
def test_ctrl_c_names_a_hung_strategy(method, doing):
    hang = f"""
    def {method}(self, *_):
        time.sleep(1)
        open("hung", "w")
        time.sleep(1000)
"""
    write("bot.py", bot("'z'", "import time") + hang)
    with start("match random bot.py:Bot --workers 1") as process:
        wait_until(Path("hung").exists)
        process.send_signal(signal.SIGINT)
        assert f"bot.py:Bot has been {doing} for" in process.communicate()[1]
    assert process.returncode == 130
