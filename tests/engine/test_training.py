"""`train`: its result, going on after a break, and which model is used afterwards."""

import re
from pathlib import Path

import pytest
from helpers import DATA, interrupted_training

from wordsworth import InputError, Rules, find_model, prepare, run_match, train
from wordsworth.engine import store
from wordsworth.engine.beliefs.particle_filter import has_competitive
from wordsworth.engine.training.schedules import QuickSchedule
from wordsworth.game.lines import lines_of

SMALL = Rules(size=3, lexicon="common")
SMALL_FLAGS = "--size 3 --words common"


@pytest.fixture
def short_training_of(monkeypatch):
    monkeypatch.setenv("WORDSWORTH_CACHE", str(Path("cache").absolute()))
    monkeypatch.setattr(store, "_quick_files", {})
    monkeypatch.setattr("wordsworth.engine.train.FEWEST_COMPARED", 1500)
    monkeypatch.setattr(QuickSchedule, "GAMES_A_STATE", 0)
    return lambda games: monkeypatch.setattr(QuickSchedule, "FEWEST_GAMES", games)


def mean(spec):
    results = run_match(spec, "random", games=400, rules=SMALL, workers=1)
    return results.pairing(spec, "random").score.value


def test_a_stronger_model_is_used_and_scores_as_reported(short_training_of):
    short_training_of(100)
    trained = train(SMALL, games=40_000)
    assert (trained.in_use, trained.replaced, trained.gain.low > 0) == (True, None, True)
    assert str(trained.path) in prepare(SMALL)
    of_400 = run_match("greedy", "random", games=400, rules=SMALL).pairing("greedy", "random").score
    expected_margin = (of_400.high - of_400.value) * (400 / 4001) ** 0.5
    assert trained.margins[0] == pytest.approx(expected_margin, rel=0.25)
    assert mean("greedy") == pytest.approx(trained.against_uniform, abs=0.6)
    assert mean("greedy") > mean("greedy:model=none") + 0.8


def test_a_weak_model_does_not_displace_the_short_training(short_training_of, run):
    short_training_of(20_000)
    out = run(f"train --games 10 {SMALL_FLAGS}").out
    assert re.search(
        r"scores \d+\.\d\d ± 0\.\d\d against uniform.*\nThat is -\d\.\d\d ± .*\n.*keep", out
    )
    assert "short training" in prepare(SMALL)
    assert find_model(SMALL, out.rpartition("model=")[2].strip()) is not find_model(SMALL)


def test_no_model_of_yours_is_ever_lost(short_training_of):
    short_training_of(100)
    first = train(SMALL, games=6000)
    content = first.path.read_bytes()
    weak = train(SMALL, games=10)
    assert (weak.in_use, first.path.read_bytes(), weak.path.exists()) == (False, content, True)
    strong = train(SMALL, games=40_000)
    assert (strong.path, strong.replaced.read_bytes()) == (first.path, content)
    assert find_model(SMALL).digest != find_model(SMALL, strong.replaced).digest


def test_training_again_mends_a_damaged_model(short_training_of):
    short_training_of(100)
    train(SMALL, games=6000).path.write_text("ruined")
    with pytest.raises(InputError, match="damaged"):
        find_model(SMALL)
    assert train(SMALL, games=10).replaced.read_text() == "ruined"
    assert "you trained" in prepare(SMALL)


def test_training_repeats_on_any_threads_and_across_an_interruption(monkeypatch):
    monkeypatch.setattr("wordsworth.engine.training.trainer.SAVE_SECONDS", 0)
    train(SMALL, games=5000, seed=1, threads=1, output="whole.npz")
    for stop_at in (600, 1800, 3000):

        def interrupt(done, total, stop_at=stop_at):
            if done > stop_at:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            train(SMALL, games=5000, seed=1, threads=3, output="parts.npz", progress=interrupt)
    with pytest.raises(InputError, match="unfinished run"):
        train(SMALL, games=5000, seed=2, output="parts.npz")
    train(SMALL, games=5000, seed=1, output="parts.npz")
    assert Path("parts.npz").read_bytes() == Path("whole.npz").read_bytes()
    assert not Path("parts.npz.partial").exists()


def test_a_run_that_is_stopped_in_the_league_ends_the_same():
    train(SMALL, games=3000, threads=1, output="whole.npz")
    with interrupted_training(after_step=67):
        train(SMALL, games=3000, threads=2, output="parts.npz")
    train(SMALL, games=3000, threads=2, output="parts.npz")
    assert Path("parts.npz").read_bytes() == Path("whole.npz").read_bytes()


@pytest.mark.parametrize(("version", "played"), [(1, 6000), (2, 22_500), (3, 11_000), (4, 25_000)])
def test_a_training_run_of_each_version_goes_on(version, played):
    Path("m.npz.partial").write_bytes((DATA / f"training-v{version}.npz").read_bytes())
    seen = []
    train(SMALL, games=20_000, output="m.npz", progress=lambda done, _: seen.append(done))
    assert played < seen[0] < seen[-1]
    assert has_competitive(find_model(SMALL, "m.npz"))


def test_a_damaged_model_does_not_let_a_weak_one_in(short_training_of):
    short_training_of(20_000)
    path = store.own_model_path(lines_of(SMALL), SMALL)
    path.parent.mkdir(parents=True)
    path.write_text("junk")
    with pytest.raises(InputError, match="delete it, or `train` again"):
        prepare(SMALL)
    trained = train(SMALL, games=10)
    assert (trained.in_use, trained.replaced.read_text()) == (False, "junk")
    assert "short training" in prepare(SMALL)


def test_a_lone_players_model_is_not_taken_for_that_of_two_who_follow_rows():
    lone, two = (Rules(size=3, follow_row=True, players=players) for players in (1, 2))
    assert store.own_model_path(lines_of(lone), lone) != store.own_model_path(lines_of(two), two)
