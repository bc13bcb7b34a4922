"""The two trainers."""

import math
from array import array

import pytest
from hypothesis import given, settings
from players import CHANCES, alternating_turns, table_values
from samples import GREEK, small_games

from wordsworth import Lexicon, Rules, _core
from wordsworth.engine.evaluator import line_graph, no_phases, solve
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine


@settings(max_examples=10)
@given(small_games())
def test_the_table_trainer_changes_values_only_at_a_positive_rate(game):
    rules, _ = game
    graph = line_graph(lines_of(rules))
    table, phases = solve(graph, list(CHANCES.values()), 0), no_phases(rules.size)
    start = table[:]
    turns = alternating_turns(rules)
    trainer = engine.TableTrainer(engine.TableValues(graph, table, phases), [turns])
    assert trainer.train(range(50), 1, 0) == trainer.train(range(50), 1, 0)
    assert table == start
    trainer.train(range(50), 1, 1)
    assert table != start
    assert all(map(math.isfinite, table))


@settings(max_examples=5)
@given(small_games())
def test_the_network_trainer_changes_weights_only_at_a_positive_rate(game):
    rules, _ = game
    values, weights = table_values(rules), array("f", [0]) * engine.network_size()
    engine.initialise_network(weights, 1)
    values.add_network(weights)
    start = weights[:]
    trainer = engine.NetworkTrainer(values, [alternating_turns(rules)])
    trainer.train(range(8), 1, 0)
    assert weights == start
    trainer.train(range(8), 1, 1)
    assert weights != start
    assert all(map(math.isfinite, weights))


@pytest.mark.parametrize("kind", [engine.TableTrainer, engine.NetworkTrainer])
def test_a_trainer_plays_no_game_once_it_is_stopped(kind):
    rules = Rules(lexicon=Lexicon([GREEK[:3], GREEK[0] * 3]), size=3)
    values, stop = table_values(rules), _core.StopFlag()
    values.add_network(array("f", [0]) * engine.network_size())
    trainer = kind(values, [alternating_turns(rules)])
    assert trainer.train(range(8), 1, 0, stop) > 0
    stop.set()
    assert trainer.train(range(8), 1, 0, stop) == 0


@pytest.mark.parametrize("kind", [engine.TableTrainer, engine.NetworkTrainer])
def test_a_guide_opens_some_games_of_a_training_but_none_of_a_test(kind):
    rules = Rules(lexicon=Lexicon([GREEK[:3], GREEK[0] * 3]), size=3)
    graph = line_graph(lines_of(rules))
    upside_down = array("f", [-value for value in solve(graph, list(CHANCES.values()), 0)])
    spoiler = engine.TableValues(graph, upside_down, no_phases(3))

    def mean(rate, guides):
        values = table_values(rules)
        values.add_network(array("f", [0]) * engine.network_size())
        return kind(values, [alternating_turns(rules)], guides=guides).train(range(200), 1, rate)

    assert mean(0, [spoiler]) == mean(0, [])
    assert mean(1e-6, [spoiler]) < mean(1e-6, []) - 1
