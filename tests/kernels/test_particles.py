"""The particle filter's kernel, against Bayes's rule on a plain model of a player."""

from collections import Counter

import players
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from players import CHANCES, relettered
from samples import GREEK, small_games

from wordsworth import Rules
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine

TEMPERATURE = 0.8
TARGET = dict(zip(CHANCES, (1.0, 4.0, 2.5), strict=True))
games = small_games(sizes=(3, 4), empty=(2, 4))


def turns_of(rules, caller, *, follow_row=False):
    return engine.Turns([caller] * rules.size**2, list(CHANCES.values()), follow_row=follow_row)


def update(rules, weights, letter, *, calls, row=None, most=100, seed=1):
    particles, evidence = engine.update_particles(
        players.kernel_particles(rules, weights),
        players.kernel_values(rules),
        turns_of(rules, engine.US if calls else engine.CHANCE, follow_row=row is not None),
        GREEK.index(letter),
        engine.ANY if row is None else row,
        players.kernel_call_mixture() if calls else None,
        list(TARGET.values()),
        temperature=TEMPERATURE,
        most=most,
        seed=seed,
    )
    found = {lines_of(rules).grid(cells).rows: w for cells, w in particles.weights().items()}
    return found, evidence


def posterior(rules, weights, letter, *, calls, row=None):
    def either_way(rows):  # an empty cell sorts after any letter
        return min(rows, tuple(reference.columns(rows)), key=lambda r: "".join(r).replace(".", "ω"))

    found = Counter()
    for rows, weight in weights.items():
        likelihood = players.call_chance(players.gains(rules, rows), TARGET, letter) if calls else 1
        placings = players.placings(rules, rows, letter, row)
        for after, chance in players.choice_chances(placings, TEMPERATURE).items():
            found[either_way(after) if row is None else after] += weight * likelihood * chance
    return {rows: weight / found.total() for rows, weight in found.items()}


def some_grids(rows):
    return {rows: 5, relettered(rows): 2, relettered(relettered(rows)): 1}


@settings(max_examples=30)
@given(games, st.sampled_from(list(CHANCES)), st.booleans(), st.none() | st.integers(0, 2))
def test_with_room_for_every_grid_the_filter_is_exact(game, letter, calls, row):
    rules, weights = game[0], some_grids(game[1])
    found, _ = update(rules, weights, letter, calls=calls, row=row)
    assert found == pytest.approx(posterior(rules, weights, letter, calls=calls, row=row), rel=2e-3)


@settings(max_examples=15)
@given(games, st.sampled_from(list(CHANCES)))
def test_each_call_policy_is_told_how_likely_it_made_the_call(game, letter):
    rules, weights = game[0], some_grids(game[1])
    expected = [0, 0]
    for rows, weight in weights.items():
        for policy, calls in enumerate(players.calls_by_policy(players.gains(rules, rows), TARGET)):
            expected[policy] += calls[letter] * weight / sum(weights.values())
    assert update(rules, weights, letter, calls=True)[1] == pytest.approx(expected, rel=2e-3)


@settings(max_examples=4)
@given(small_games(sizes=(3,), empty=(3, 4)))
def test_with_little_room_the_filter_is_right_on_average(game):
    rules, weights, runs, means = game[0], some_grids(game[1]), 150, Counter()
    for seed in range(runs):
        found, _ = update(rules, weights, GREEK[0], calls=True, most=3, seed=seed)
        assert len(found) <= 3
        means.update({rows: weight / runs for rows, weight in found.items()})
    for rows, chance in posterior(rules, weights, GREEK[0], calls=True).items():
        assert means[rows] == pytest.approx(chance, abs=0.05)


@settings(max_examples=15)
@given(games)
def test_gains_are_the_mean_over_the_particles(game):
    rules, weights = game[0], some_grids(game[1])
    expected = [
        sum(weight * players.gains(rules, rows)[letter] for rows, weight in weights.items())
        / sum(weights.values())
        for letter in CHANCES
    ]
    particles = players.kernel_particles(rules, weights)
    found = particles.gains(players.kernel_values(rules), turns_of(rules, engine.US))
    assert found == pytest.approx(expected, abs=1e-3)


EMPTY = b"\xff" * 9


@pytest.mark.parametrize(
    ("weights", "letter", "row", "cause"),
    [
        ({}, 0, engine.ANY, "grids of one turn"),
        ({EMPTY: 1, b"\0" + EMPTY[1:]: 1}, 0, engine.ANY, "grids of one turn"),
        ({EMPTY: 0}, 0, engine.ANY, "above zero"),
        ({EMPTY + b"\xff": 1}, 0, engine.ANY, "9 cells"),
        ({EMPTY: 1}, 26, engine.ANY, "no such move"),
        ({EMPTY: 1}, 0, 3, "no such move"),
        ({b"\0" * 9: 1}, 0, engine.ANY, "full"),
    ],
)
def test_impossible_updates_are_refused(weights, letter, row, cause):
    chances = [1 / 26] * 26
    lines, phases = lines_of(Rules(size=3)), players.no_phases(3)
    values = engine.ComputedValues(lines.automaton, chances, phases, 1, 0)
    turns = engine.Turns([engine.US] * 9, chances, follow_row=False)
    with pytest.raises(ValueError, match=cause):
        engine.update_particles(
            engine.Particles(3, 26, weights), values, turns, letter, row, None,
            temperature=1, most=5, seed=1,
        )  # fmt: skip
