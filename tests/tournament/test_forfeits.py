"""Strategies that raise, print, hang or crash."""

import ctypes
import json
import multiprocessing
import os
import pickle
import resource
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import start, wait_until

from wordsworth import InputError, Rules, WorkerError, load_games, play_game, run_match
from wordsworth.strategies.baselines import Sleepy

SMALL = Rules(size=3)


def failing(fail, *, at_once=False):
    """A strategy that fails in its constructor, or at its third call from the first seat."""

    class Failing(Sleepy):
        def __init__(self):
            if at_once:
                fail()

        def prepare(self, rules):
            pass

        def call(self, view):
            if len(view.calls) == 4:
                fail()
            return super().call(view)

    return Failing


def divide():
    return 1 / 0


def segfault():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ctypes.string_at(0)


def hang_in_c():
    ctypes.PyDLL(None).sleep(1000)  # and keeps the GIL


class Odd(BaseException):
    def __init__(self):
        super().__init__("odd")
        self.unpicklable = memoryview(b"")


def raise_odd():
    raise Odd


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize(
    ("fail", "reason", "where"),
    [
        (lambda: os._exit(0), "its process exited with status 0", ""),
        (segfault, "its process was killed by SIGSEGV", "in segfault"),
        (lambda: sys.exit(4), "SystemExit: 4", "sys.exit(4)"),
        (raise_odd, "Odd: odd", "in raise_odd"),
    ],
)
def test_it_is_named_and_the_run_goes_on(fail, reason, where, at_once):
    bot = failing(fail, at_once=at_once)
    results = run_match("random", bot, games=6, rules=SMALL, workers=2, save="games")
    assert results.forfeits == (("Failing", reason, 6 if at_once else 3),)
    assert where in results.forfeits[0].traceback
    assert [len(game.moves) for game in load_games("games")] == (
        [0] * 6 if at_once else [18, 8] * 3
    )
    assert multiprocessing.active_children() == []


def test_a_crash_leaves_the_moves_that_an_error_would():
    for name, fail in {"raised": divide, "crashed": lambda: os._exit(1)}.items():
        run_match(failing(fail), "random", games=60, rules=SMALL, workers=2, save=name)
    raised, crashed = ([game.moves for game in load_games(n)] for n in ("raised", "crashed"))
    assert raised == crashed


@pytest.mark.parametrize("hang", [hang_in_c, lambda: time.sleep(1000)])
def test_a_move_that_hangs_forfeits(hang):
    results = run_match("random", failing(hang), games=3, rules=SMALL, workers=1, move_seconds=0.5)
    assert results.forfeits == (("Failing", "it took more than 0.5 s over a move", 2),)
    assert "in call" in results.forfeits[0].traceback
    assert "in run_match" not in results.forfeits[0].traceback
    assert results.pairing("random", "Failing").score is not None


def test_a_late_move_forfeits_even_if_the_supervisor_was_not_looking(monkeypatch):
    monkeypatch.setattr("wordsworth.parallel.processes.WATCH_SECONDS", 60)
    late = failing(lambda: time.sleep(0.6))
    results = run_match(late, "random", games=1, rules=SMALL, move_seconds=0.5)
    assert results.forfeits == (("Failing", "it took more than 0.5 s over a move", 1),)


def test_a_slow_first_move_in_a_worker_is_allowed_for():
    pauses = [0.6]

    class Lazy(Sleepy):
        def call(self, view):
            time.sleep(pauses.pop() if pauses else 0)
            return super().call(view)

    assert run_match("random", Lazy, games=1, rules=SMALL, move_seconds=0.5).forfeits == ()


def test_a_constructor_that_hangs_forfeits(monkeypatch):
    monkeypatch.setattr("wordsworth.tournament.scoresheet.LEAST_SECONDS_TO_START", 0.3)
    bot = failing(hang_in_c, at_once=True)
    results = run_match("random", bot, games=1, rules=SMALL, move_seconds=0.1)
    assert results.forfeits == (("Failing", "it took more than 0.3 s to start", 1),)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_failure_to_prepare_is_told_once(workers, caplog):
    class Unready(Sleepy):
        def prepare(self, rules):
            raise OSError("no model")

    assert run_match(Unready, "random", games=2, rules=SMALL, workers=workers).forfeits == ()
    assert caplog.messages == ["Unready plays on, but its prepare() failed: OSError: no model"]


def test_a_limit_needs_workers_of_our_own():
    with ThreadPoolExecutor() as pool, pytest.raises(InputError, match="cannot be used together"):
        run_match("random", "random", executor=pool, move_seconds=1)


def test_a_forfeit_keeps_its_shape_and_its_traceback():
    results = run_match(failing(divide), "random", games=2, rules=SMALL, workers=2, save="games")
    saved, count = load_games("games")[0].forfeit, results.forfeits[0]
    assert saved == (0, "ZeroDivisionError: division by zero")
    assert len(count) == 3
    for each in (saved, count, pickle.loads(pickle.dumps(saved))):
        assert "return 1 / 0" in each.traceback
    assert json.loads(results.to_json())["forfeits"][0]["traceback"] == count.traceback


def test_raise_errors_raises_the_strategys_own():
    with pytest.raises(ZeroDivisionError):
        play_game(failing(divide), "random", raise_errors=True)
    with pytest.raises(ZeroDivisionError) as here:
        run_match(failing(divide), "random", workers=1, raise_errors=True)
    assert here.traceback[-1].name == "divide"
    with pytest.raises(ZeroDivisionError) as there:
        run_match(failing(divide), "random", workers=2, raise_errors=True)
    assert "return 1 / 0" in str(there.value.__cause__)
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("fail", [raise_odd, segfault])
def test_raise_errors_tells_of_one_that_cannot_be_brought_back(fail):
    with pytest.raises(WorkerError, match=f"(?s)Failing forfeited game 1: .*in {fail.__name__}"):
        run_match(failing(fail), "random", workers=2, raise_errors=True)


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interrupt_is_no_forfeit(workers):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_match(failing(interrupt), "random", workers=workers)


def test_what_is_printed_in_a_worker_goes_to_standard_error(capfd):
    def shout():
        print("python")
        os.write(1, b"descriptor\n")

    run_match(failing(shout), "random", games=2, rules=SMALL, workers=2)
    assert capfd.readouterr() == ("", "python\ndescriptor\n")


BOTS = """
import atexit, ctypes, os, pathlib, subprocess
from wordsworth.strategies.baselines import Sleepy

def shout(word):
    print("python", word)
    os.write(1, f"descriptor {word}\\n".encode())
    ctypes.CDLL(None).puts(f"c {word}".encode())

class Loud(Sleepy):
    def prepare(self, rules):
        shout("prepare")
        atexit.register(shout, "exit")
    def call(self, view):
        shout("move")
        return super().call(view)

class Exits(Sleepy):
    def __init__(self):
        os._exit(0)

class Raises(Sleepy):
    def call(self, view):
        raise OSError("no luck")

class Stuck(Sleepy):
    def call(self, view):
        helper = subprocess.Popen(["sleep", "100"]).pid if os.environ["HELPER"] else ""
        pathlib.Path("draft").write_text(f"{os.getpid()} {helper}")
        os.rename("draft", "pids")
        ctypes.PyDLL(None).sleep(100)

shout("import")
"""


@pytest.mark.parametrize("command", ["match", "compare"])
def test_the_commands_json_survives_prints_and_exits(command):
    Path("bots.py").write_text(BOTS)
    line = f"{command} --size 3 --games 4 --workers 1 --format json bots.py:Loud"
    with start(line, "random" if command == "match" else "bots.py:Exits") as process:
        out, err = process.communicate()
    assert process.returncode == 0
    words = ["import", "prepare", "exit"]
    if command == "match":
        words.append("move")
    else:
        assert json.loads(out)["forfeits"][0]["strategy"] == "bots.py:Exits"
    assert json.loads(out)["version"] == 1
    said = {f"{way} {word}" for way in ("python", "descriptor", "c") for word in words}
    assert said <= set(err.splitlines())


def test_the_flag_shows_a_traceback_even_of_a_saved_forfeit(run):
    Path("bots.py").write_text(BOTS)
    line = "match bots.py:Raises random --games 2 --save games"
    for _ in ("played", "saved"):
        ran = run(line, "--raise-errors")
        assert (ran.status, ran.out) == (3, "")
        assert '    raise OSError("no luck")\n' in ran.err
        assert ran.err.endswith("wordsworth: bots.py:Raises forfeited game 1: OSError: no luck\n")
        assert "--raise-errors" in run(line).err


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("how", "helper"), [(signal.SIGINT, "yes"), (signal.SIGKILL, "")])
def test_no_process_outlives_the_command(how, helper):
    Path("bots.py").write_text(BOTS)
    options = {
        "env": os.environ | {"HELPER": helper},
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with start("match bots.py:Stuck random --workers 1", **options) as process:
        wait_until(Path("pids").exists)
        pids = Path("pids").read_text().split()
        assert all(map(is_running, pids))
        process.send_signal(how)
        assert process.wait() == (130 if how == signal.SIGINT else -how)
        wait_until(lambda: not any(map(is_running, pids)))
