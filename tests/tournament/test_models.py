"""The games of one run, and of one saved file, are played by one model."""

import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from bots import write

from wordsworth import InputError, Rules, load_games, make_strategy, run_match, train
from wordsworth.engine import store
from wordsworth.game.lines import lines_of

pytestmark = pytest.mark.usefixtures("own_modules")

RULES = Rules(size=3, lexicon="common")
BOTS = """
import numpy as np
import wordsworth
from wordsworth import make_strategy

class ByValues:
    def call(self, view):
        values = wordsworth.move_values(view)
        letter, row, column = np.unravel_index(np.nanargmax(values), values.shape)
        return view.rules.alphabet[letter], (int(row), int(column))

    def place(self, view, letter):
        return self.call(view)[1]

def wrapping(seed):
    return Holder(make_strategy("greedy", seed=seed))

def by_option(method="learned"):
    class Bot:
        def call(self, view):
            return "e", self.place(view, "e")

        def place(self, view, letter):  # its rules are not the run's own object
            rules = wordsworth.Rules(size=3, lexicon="common")
            grids = [view.grid.with_letter(cell, letter) for cell in view.legal_cells]
            try:
                values = wordsworth.evaluate_many(grids, method=method, rules=rules)
            except Exception:
                return view.legal_cells[0]
            return view.legal_cells[values.argmax()]

    return Bot()

def unlearned():
    return Holder(make_strategy("sleepy"))

class Holder:
    def __init__(self, inner):
        self.call, self.place = inner.call, inner.place
"""
PLAYERS = ["greedy", "bots.py:ByValues", "bots.py:wrapping", "bots.py:by_option"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "trained.npz"
    return train(RULES, games=20_000, output=path).path


@pytest.fixture
def install(trained):
    write("bots.py", BOTS)

    def install():
        path = store.own_model_path(lines_of(RULES), RULES)
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(trained, path)

    return install


def play(player, games=10, **options):
    return run_match(player, "english-random", games=games, rules=RULES, **options)


def moves(path):
    return [game.moves for game in load_games(path)]


@pytest.mark.parametrize("player", PLAYERS)
def test_a_worker_with_other_folders_plays_the_model_of_the_run(player, install, tmp_path):
    play(player, save="without", workers=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for name in ("WORDSWORTH_DATA", "WORDSWORTH_CACHE"):
            pool.submit(exec, f"import os; os.environ[{name!r}] = 'other-{name}'").result()
        install()
        play(player, save="there", executor=pool)
    play(player, save="here", workers=1)
    assert moves("there") == moves("here") != moves("without")


def test_so_does_one_of_a_dask_cluster(install, caplog):
    distributed = pytest.importorskip("distributed")
    play("greedy", save="without", workers=1)
    install()
    with distributed.LocalCluster(n_workers=1, dashboard_address=None) as cluster:
        with distributed.Client(cluster) as client:
            client.run(exec, "import os; os.environ['WORDSWORTH_DATA'] = 'other'")
        play("greedy", save="there", executor=cluster.scheduler_address)
    play("greedy", save="here", workers=1)
    assert "Using the model that you trained" in caplog.text
    assert moves("there") == moves("here") != moves("without")


@pytest.mark.parametrize("player", PLAYERS)
def test_a_model_that_is_installed_in_mid_run_waits_for_the_next(player, install):
    play(player, save="without", workers=1)
    play(player, save="meanwhile", workers=1, progress=lambda *_: install())
    assert moves("meanwhile") == moves("without")


@pytest.mark.parametrize("player", PLAYERS)
def test_a_saved_match_does_not_go_on_with_another_model(player, install, caplog):
    before = play(player, save="games")
    assert play(player, 12, save="games").games_from_file == 10
    install()
    with pytest.raises(InputError, match=r"model has changed.*name another file"):
        play(player, 14, save="games")
    assert len(load_games("games")) == 12
    assert play(player, save="games") == before
    assert player != "greedy" or "may not be what these strategies would play" in caplog.text


def test_nor_once_training_is_no_longer_skipped(run, monkeypatch):
    monkeypatch.delenv("WORDSWORTH_SKIP_TRAINING")
    Path("list.txt").write_text("ate\neat\ntea\ntat\nzit\n")
    line = "match greedy random --size 3 --words list.txt --save games --games"
    assert run(line, 2, "--skip-training").status == run(line, 4, "--skip-training").status == 0
    ran = run(line, 6)
    assert ran.status == 2 and "model has changed" in ran.err and "--skip-training" in ran.err
    assert len(load_games("games")) == 4


def test_a_model_that_is_named_inside_an_instance_is_checked(install, trained):
    class Holding:
        def __init__(self):
            self.inner = make_strategy("greedy", model="own.npz")

        def call(self, view):
            return self.inner.call(view)

        def place(self, view, letter):
            return self.inner.place(view, letter)

    shutil.copy(trained, "own.npz")
    play(Holding(), 2, save="games", workers=1)
    Path("own.npz").unlink()
    train(RULES, games=100, output="own.npz")
    with pytest.raises(InputError, match="model has changed"):
        play(Holding(), 4, save="games", workers=1)


def test_a_player_that_uses_no_model_is_given_none(install):
    play("bots.py:unlearned", 2, save="games")
    assert "models" not in Path("games").read_text()


@pytest.mark.parametrize("player", PLAYERS[1:])
def test_forked_workers_neither_train_nor_look_for_themselves(player, install, monkeypatch):
    find, here = store.Models._find, os.getpid()

    def find_only_here(*arguments):
        assert os.getpid() == here
        return find(*arguments)

    monkeypatch.setattr(store.Models, "_find", find_only_here)
    assert play(player, workers=2, raise_errors=True) == play(player, workers=1)
