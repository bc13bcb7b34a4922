"""Training against opponents that answer back."""

import numpy as np
import pytest

from wordsworth import Rules, find_model, train
from wordsworth.engine.beliefs.particle_filter import has_competitive
from wordsworth.engine.evaluator import make_values, no_phases, solved_table
from wordsworth.engine.opponents import COMPETITIVE, MIDDLE, forsworn_letters, turns_against
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine

SMALL = Rules(size=3, lexicon="common")
FOUR = Rules(size=4, lexicon="common")
UNIFORM = [1 / 26] * 26


def solved(rules):
    lines = lines_of(rules)
    tables = np.tile(solved_table(lines, 0.3), rules.size)
    return make_values(lines, tables, no_phases(rules.size))


def trainer_against(rules, values, *, learner_spite=0.0, spite=0, chance_share=0, **options):
    area = rules.size**2
    opponent = engine.Opponent(
        solved(rules),
        learner_spite=learner_spite,
        temperatures=[0.1] * area,
        spites=[spite] * area,
        chance_shares=[chance_share] * area,
        chances=UNIFORM,
        **options,
    )
    seats = [turns_against(rules, seat, MIDDLE) for seat in (0, 1)]
    return engine.TableTrainer(values, seats, [opponent] * 2)


def result(**options):
    return trainer_against(FOUR, solved(FOUR), **options).train(range(600), 1, 0)


def test_a_builder_helps_more_than_dice_do_and_spite_hurts():
    building = result()
    assert result(chance_share=1) < building - 2
    assert result(spite=3) < building - 2


def test_spite_that_is_aimed_at_a_guess_hurts_less():
    assert result(spite=3, learner_values=solved(FOUR)) > result(spite=3) + 0.5


def test_the_learners_spite_counts_the_opponents_score():
    assert abs(result(learner_spite=1)) < 0.3 * result()


def test_a_learner_does_without_its_forsworn_letters():
    vowels = [FOUR.alphabet.index(letter) for letter in "aeiou"]
    assert result(forsworn=vowels, chance_share=1) < result(chance_share=1) - 2


def test_each_competitive_type_has_a_rare_letter_of_its_own():
    found = [forsworn_letters(each, FOUR.lexicon) for each in (*COMPETITIVE, MIDDLE)]
    assert ["".join(FOUR.alphabet[i] for i in each) for each in found] == ["jx", "qx", "qj", ""]


def test_training_learns_to_beat_an_opponent():
    trainer = trainer_against(FOUR, solved(FOUR), learner_spite=1)
    before = trainer.train(range(1000), 2, 0)
    trainer.train(range(15_000), 1, 1)
    assert trainer.train(range(1000), 2, 0) > before + 2


def test_opponents_know_nothing_of_rows():
    rules = Rules(size=3, lexicon="common", follow_row=True)
    with pytest.raises(ValueError, match="follow_row"):
        trainer_against(rules, solved(rules))


def test_only_games_for_two_have_a_league():
    for players in (2, 3):
        rules = Rules(size=3, lexicon="common", players=players)
        model = find_model(rules, train(rules, games=500, output="model.npz").path)
        assert has_competitive(model) == (players == 2)
