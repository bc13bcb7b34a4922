"""Instances, factories and partials enter wherever a class does."""

import multiprocessing
import random
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from wordsworth import (
    InputError,
    Rules,
    compare,
    load_games,
    make_strategy,
    play_game,
    run_match,
    run_tournament,
)
from wordsworth.strategies.baselines import Sleepy
from wordsworth.strategies.specs import distinct_names

SMALL = Rules(size=3)


class Bot(Sleepy):
    def __init__(self, letter="e", *, seed=None):
        self.letter, self.seed, self.calls = letter, seed, 0

    def call(self, view):
        self.calls += 1
        assert self.calls <= 5, "it was used before"
        return self.letter, view.legal_cells[0]


class Dice(Sleepy):
    def __init__(self, rng):
        self.parts = {"deep": [rng]}

    def call(self, view):
        return "abcdefgh"[int(8 * self.parts["deep"][0].random())], view.legal_cells[0]


def make_bot():
    return Bot("q")


@pytest.mark.parametrize(
    "spec", [Bot("q"), partial(Bot, letter="q"), partial(Bot, "q"), make_bot, lambda: Bot("q")]
)
def test_each_form_enters_everywhere(spec):
    assert make_strategy(spec).letter == "q"
    for workers in (1, 2):
        results = run_match(spec, spec, games=4, rules=SMALL, workers=workers)
        assert results.forfeits == ()
        assert {move.letter for move in results.first_game.moves} == {"q"}
    assert run_tournament([spec, Bot], games=2, rules=SMALL, workers=1).forfeits == ()
    assert compare(spec, Bot, spec, games=8, rules=SMALL, workers=1).forfeits == ()
    assert play_game(spec, "random", rules=SMALL).moves[0].letter == "q"


def test_names_are_readable_and_distinct():
    one, named = Bot(), Bot()
    named.name = "champion"
    specs = [
        *(Bot, one, Bot(), one, Bot("q"), named, partial(Bot, letter="x"), partial(Bot, "y")),
        *(partial(Dice, rng=random.Random()), make_bot, lambda: one, lambda: one),
    ]
    assert distinct_names(specs) == [
        *("Bot", "Bot #2", "Bot #3", "Bot #2", "Bot(letter='q')", "champion"),
        *("Bot(letter='x')", "Bot('y')", "Dice(rng=<Random>)", "make_bot", "lambda", "lambda #2"),
    ]
    assert len(run_match(Bot(), Bot(), games=2, rules=SMALL, workers=1).standings) == 2
    with pytest.raises(InputError, match="twice"):
        run_tournament([one, one])


def test_a_sweep_over_numpys_numbers_is_named_by_them():
    specs = [partial(Bot, letter=np.int64(1)), Bot(np.int64(2)), Bot(np.float64(0.5))]
    assert distinct_names(specs) == ["Bot(letter=1)", "Bot(letter=2)", "Bot(letter=0.5)"]


def test_a_factory_gets_the_seed_unless_it_has_one():
    specs = [partial(Bot, "q"), lambda seed: Bot(seed=seed), partial(Bot, seed=1), make_bot]
    assert [make_strategy(spec, seed=7).seed for spec in specs] == [7, 7, 1, None]


@pytest.mark.parametrize("rng", [random.Random, np.random.default_rng, np.random.RandomState])
def test_an_instance_is_reseeded_for_each_game_on_any_workers(rng):
    agent = Dice(rng(1))
    for workers in (1, 2):
        run_match(agent, agent, games=8, rules=SMALL, workers=workers, save=f"{workers}.jsonl")
    games = load_games("1.jsonl")
    assert games == load_games("2.jsonl")
    assert len({game.moves for game in games}) == 8
    assert agent.parts["deep"][0].random() == rng(1).random()


def test_an_instance_keeps_what_it_prepares():
    class Prepares(Bot):
        def prepare(self, rules):
            self.letter = "p"

    results = run_match(Prepares(), "random", games=2, rules=SMALL, workers=2)
    assert results.first_game.moves[0].letter == "p"


def test_play_game_and_a_lambda_use_the_object_itself():
    agent, other = Bot(), Bot()
    play_game(agent, "random", rules=SMALL)
    run_match(lambda: other, "random", games=1, rules=SMALL, workers=1)
    assert agent.calls == other.calls == 5


def test_what_cannot_be_copied_plays_here_with_a_notice(caplog):
    agent = Bot()
    agent.lock, agent.calls = threading.Lock(), -100
    assert run_match(agent, "random", games=2, rules=SMALL, workers=2).forfeits == ()
    assert agent.calls == -91
    assert "Bot cannot be copied" in caplog.text


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (3, "type int is no strategy"),
        (lambda: 3, "lambda returned 3"),
        (lambda: Bot, "lambda returned <class"),
        (lambda view: 3, "lambda cannot be called.*'view'"),
        (partial(Bot, depth=2), r"Bot\(depth=2\) cannot be called.*'depth'"),
    ],
)
def test_what_is_no_strategy_is_refused(spec, cause, workers):
    with pytest.raises(InputError, match=cause):
        run_match(spec, "random", workers=workers)


def test_a_file_may_name_a_function_or_an_instance(run):
    Path("bots.py").write_text(
        "import wordsworth\n"
        "agent = wordsworth.make_strategy('random', seed=1)\n"
        "def make(slips=0): return wordsworth.make_strategy('sleepy')\n"
    )
    for workers in (1, 2):
        line = f"match bots.py:agent bots.py:make:slips=1 --games 6 --workers {workers} --save"
        assert "forfeit" not in run(line, workers).out
    assert load_games("1") == load_games("2")
    assert run("match bots.py:agent:depth=1 random").refused("already made")


def test_one_that_cannot_travel_is_named_before_any_game(monkeypatch):
    with ProcessPoolExecutor(1) as pool, pytest.raises(InputError, match="lambda cannot be sent"):
        run_match("random", lambda: Bot(), executor=pool, save="games")
    assert load_games("games") == []
    monkeypatch.setattr("wordsworth.parallel.processes.START_METHOD", "spawn")
    with pytest.raises(InputError, match="lambda cannot be sent"):
        run_match("random", lambda: Bot(), workers=2)


def test_workers_started_afresh_play_the_same_games(monkeypatch):
    entrants = make_strategy("english-random"), partial(make_strategy, "random")
    here = run_match(*entrants, games=4, rules=SMALL, workers=1)
    monkeypatch.setattr("wordsworth.parallel.processes.START_METHOD", "spawn")
    assert run_match(*entrants, games=4, rules=SMALL, workers=2, move_seconds=30) == here
    assert multiprocessing.active_children() == []


NOTEBOOK = """
import wordsworth
from wordsworth.parallel import processes
from wordsworth.strategies.baselines import Sleepy

class Mine(Sleepy):
    pass

processes.START_METHOD = "spawn"
try:
    wordsworth.run_match(Mine, "random", workers=2)
except wordsworth.InputError as error:
    print(error)
"""


def test_a_notebooks_class_that_a_fresh_worker_lacks_is_named():
    ran = subprocess.run([sys.executable, "-c", NOTEBOOK], capture_output=True, text=True)
    assert ran.stdout.startswith("Mine cannot be sent to a worker")
    assert ran.stderr == ""
