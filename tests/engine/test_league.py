"""Training against opponents that answer back."""

from pathlib import Path

import numpy as np
import pytest
from helpers import DATA

from wordsworth import Rules, play_game, train
from wordsworth.engine import training_run
from wordsworth.engine.graph import no_phases
from wordsworth.engine.kinds import DICE_KINDS, DUELS, KINDS, MIDDLE, turns_for_kind
from wordsworth.engine.line_values import make_values, solved_table
from wordsworth.engine.model import parse_model
from wordsworth.engine.training_run import LEAGUE, ROUNDS, TRIALS
from wordsworth.engine.valuation import best_values
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine

SMALL = Rules(size=3, lexicon="common")
FOUR = Rules(size=4, lexicon="common")
DICE = [1 / 26] * 26


def solved(rules):
    lines = lines_of(rules)
    tables = np.tile(solved_table(lines, 0.3), rules.size)
    return make_values(lines, tables, no_phases(rules.size))


def trainer_against(rules, values, *, stake=0.0, spite=0, dice_share=0, **options):
    area = rules.size**2
    opponent = engine.Opponent(
        solved(rules),
        learner_spite=stake,
        temperatures=[0.1] * area,
        spites=[spite] * area,
        chance_shares=[dice_share] * area,
        chances=DICE,
        **options,
    )
    seats = [turns_for_kind(rules, seat, MIDDLE) for seat in (0, 1)]
    return engine.TableTrainer(values, seats, [opponent] * 2)


def result(**options):
    return trainer_against(FOUR, solved(FOUR), **options).train(range(600), 1, 0)


def test_a_builder_helps_more_than_dice_do_and_spite_hurts():
    building = result()
    assert result(dice_share=1) < building - 2
    assert result(spite=3) < building - 2


def test_spite_that_is_aimed_at_a_guess_hurts_less():
    assert result(spite=3, learner_values=solved(FOUR)) > result(spite=3) + 0.5


def test_a_stake_counts_the_opponents_score():
    assert abs(result(stake=1)) < 0.3 * result()


def test_training_learns_to_beat_an_opponent():
    trainer = trainer_against(FOUR, solved(FOUR), stake=1)
    before = trainer.train(range(1000), 2, 0)
    trainer.train(range(15_000), 1, 1)
    assert trainer.train(range(1000), 2, 0) > before + 2


def test_opponents_know_nothing_of_rows():
    rules = Rules(size=3, lexicon="common", follow_row=True)
    with pytest.raises(ValueError, match="follow_row"):
        trainer_against(rules, solved(rules))


def kinds_in(path):
    return len(parse_model(Path(path).read_bytes(), path).networks)


def test_only_games_for_two_have_a_league():
    assert kinds_in(train(SMALL, games=500, output="two.npz").path) == len(KINDS)
    three = Rules(size=3, lexicon="common", players=3)
    assert kinds_in(train(three, games=500, output="three.npz").path) == len(DICE_KINDS)


def test_a_run_that_is_stopped_in_the_league_ends_the_same(monkeypatch):
    train(SMALL, games=3000, threads=1, output="whole.npz")
    save, last = training_run.save_state, TRIALS + LEAGUE * ROUNDS + 5

    def save_and_stop(path, about, state):
        if state.steps == last:
            save(path, about, state)
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(training_run, "SAVE_SECONDS", -1)
        patch.setattr(training_run, "save_state", save_and_stop)
        with pytest.raises(KeyboardInterrupt):
            train(SMALL, games=3000, threads=2, output="parts.npz")
    train(SMALL, games=3000, threads=2, output="parts.npz")
    assert Path("parts.npz").read_bytes() == Path("whole.npz").read_bytes()


@pytest.mark.parametrize(("version", "has_league"), [(1, False), (2, True)])
def test_rival_plays_by_a_model_of_either_version(version, has_league):
    model = str(DATA / f"model-v{version}.npz")
    assert best_values(SMALL, model).has_kind(DUELS[0]) == has_league
    assert play_game(f"rival:rollouts=8,model={model}", "greedy", rules=SMALL).forfeit is None


def test_a_version_2_training_run_goes_on():
    Path("m.npz.partial").write_bytes((DATA / "training-v2.npz").read_bytes())
    seen = []
    train(SMALL, games=20_000, output="m.npz", progress=lambda done, _: seen.append(done))
    assert seen[0] > 24_000
    assert kinds_in("m.npz") == len(KINDS)
