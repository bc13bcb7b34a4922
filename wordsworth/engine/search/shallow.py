"""Valuing moves with no rollouts, and the noise that keeps all games from being one game."""

import math
import random
from collections.abc import Mapping, Sequence
from operator import sub
from typing import NamedTuple

from wordsworth.engine.beliefs.forecast import Forecast
from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.opponents import COOPERATIVE
from wordsworth.game.rules import top_points
from wordsworth.kernels import engine

CONTENDING = 0.12  # in top word scores: further below the best, no other type will save a move
WIDENING = 0.08  # what a Shortlist's window gains by the end, as values err more there
# Two players who want the same letters would build the same square every time. Another letter
# costs the caller no more than it costs the other, so it can afford much noise.
NOISE = 0.13  # in top word scores


class Shortlist(NamedTuple):
    """The moves that are worth looking ahead from."""

    most: int
    window: float  # below the best at the start, in top word scores


def expected_values(
    observation: Observation,
    forecast: Forecast,
    model: Model,
    considered: int,
    bonus: Sequence[float] | None,
) -> dict[IndexedMove, float]:
    """The best moves against the likeliest type, with their mean values over the posterior.

    `bonus`, by letter, is part of the values.
    """
    (_, opponent, turns), *others = forecast.posterior
    with model[opponent].borrow() as values:
        position = engine.Position(values, turns, observation.cells)
        first = position.evaluated_moves(
            observation.letter, observation.row, considered, bonus=bonus
        )
    if not others:
        return first
    least = max(first.values()) - CONTENDING * top_points(observation.rules)
    expected = {move: value for move, value in first.items() if value >= least}
    if len(expected) == 1:
        return expected
    for weight, opponent, turns in others:
        with model[opponent].borrow() as values:
            opinions = engine.Position(values, turns, observation.cells).evaluate(expected)
        for move, opinion in zip(expected, opinions, strict=True):
            expected[move] += weight * (opinion + (bonus[move[1]] if bonus else 0) - first[move])
    return expected


def looked_ahead(
    observation: Observation,
    forecast: Forecast,
    model: Model,
    values: Mapping[IndexedMove, float],
    shortlist: Shortlist,
) -> dict[IndexedMove, float] | None:
    """The best few of some `expected_values`, mended by a look past the next letter of chance.

    None with no network, and where it would mislead: the look takes every letter for chance, and
    lets it go in any row.
    """
    rules, (_, opponent, turns) = observation.rules, forecast.posterior[0]
    if opponent is COOPERATIVE or rules.follow_row:
        return None
    window = shortlist.window + WIDENING * observation.progress**2
    moves = best_moves(values, shortlist.most, window * top_points(rules))
    with model[opponent].borrow() as line_values:
        position = engine.Position(line_values, turns, observation.cells)
        if not position.has_network:
            return None
        if len(moves) == 1:
            return {moves[0]: values[moves[0]]}
        changes = map(sub, position.look_ahead(moves), position.evaluate(moves))
    return {move: values[move] + change for move, change in zip(moves, changes, strict=True)}


def best_moves(values: Mapping[IndexedMove, float], most: int, window: float) -> list[IndexedMove]:
    """Best first, of those within so many points of the best."""
    least = max(values.values()) - window
    moves = [move for move, value in values.items() if value >= least]
    return sorted(moves, key=values.__getitem__, reverse=True)[:most]


def gumbel(rng: random.Random, scale: float) -> float:
    """Noise with which the best of some moves is a draw from their softmax at that temperature."""
    return -scale * math.log(rng.expovariate(1) + 1e-12)


def is_early(observation: Observation) -> bool:
    """Whether a different move would still make a different game."""
    return observation.progress < 0.5


def exploration_noise(
    observation: Observation, cooperation: float, rng: random.Random
) -> list[float]:
    """By letter: a bonus for calling it. Chance varies a game by itself, and so gets none."""
    rules = observation.rules
    if not (cooperation and is_early(observation)):
        return [0.0] * len(rules.alphabet)
    scale = NOISE * top_points(rules) * cooperation
    return [gumbel(rng, scale) for _ in rules.alphabet]
