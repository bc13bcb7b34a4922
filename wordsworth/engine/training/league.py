"""The league: opponents to train against that have grids of their own, and answer back.

Values learned against chance know nothing of what a call gives away. So copies of them train on
against the league. The *cooperative* values play mostly for their own score, against word builders.
Each set of *competitive* values plays for the lead, against all comers: the chance-trained players,
with and without spite, a fair player, each other, their past selves, and an *exploiter*, which
trains against them alone to find what they overlook.

Left to themselves, the competitive values all find one opening, which an opponent could learn. So
they then join the league as *veterans*, and a second generation learns to beat them, each with an
opening of its own.
"""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wordsworth.engine.evaluator import control_of, line_graph, make_values, no_phases, solved_table
from wordsworth.engine.opponents import (
    BUILDER,
    COMPETITIVE,
    COMPETITIVE_SPITE,
    COOPERATIVE,
    COOPERATIVE_SPITE,
    ENGLISH,
    MIDDLE,
    SPITEFUL,
    UNIFORM,
    VETERAN,
    OpponentType,
    chances_for,
    forsworn_letters,
    turns_against,
)
from wordsworth.engine.weights import Weights
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels.engine import LineValues, Opponent, Turns

Players = dict[str, Weights]  # in training: by an OpponentType, or by a name that no model keeps

EXPLOITER, PAST = "exploiter", "past-"
VETERANS = (VETERAN, "veteran-2", "veteran-3")  # a model keeps the first
# Each learner, in order, and the type that it starts as a copy of.
LEARNERS: dict[str, OpponentType] = {
    COOPERATIVE: ENGLISH,
    **dict(zip(COMPETITIVE, (UNIFORM, MIDDLE, ENGLISH), strict=True)),
    EXPLOITER: MIDDLE,
}
OPPONENTS = 120  # drawn afresh for each round
FEWEST_GAMES = 300  # against each, in a round: it takes some to learn what is usual against it
# Temperatures, in top word scores. Opponents open loosely, for variety, and then play sharply.
LOOSE, SHARP = (0.05, 0.1, 0.15), 0.02
SLIP_CHANCE = 0.03  # of a call by chance, at any turn
LONGEST_SCRIPT, MOST_GUIDED = 4, 10  # in calls by chance; in moves that other values make


class Group(NamedTuple):
    """Some players who are met equally often."""

    share: float
    values: Sequence[LineValues]
    spites: Sequence[float]
    is_unwary: bool = False  # whether they suppose that the learner opens as one of them would


def has_league(rules: Rules) -> bool:
    """Its opponents play games for two, with tables, and know nothing of rows."""
    return rules.players == 2 and not rules.follow_row and line_graph(lines_of(rules)) is not None


def values_of(weights: Weights, rules: Rules) -> LineValues:
    """They share the arrays, so that what a kernel learns is in the weights."""
    return make_values(lines_of(rules), weights.tables.reshape(-1), weights.phases, weights.network)


class League:
    """The players as they were at the start of a round."""

    def __init__(self, rules: Rules, values: Mapping[str, LineValues]) -> None:
        self._rules, self._values, lines = rules, values, lines_of(rules)
        self._has_veterans = VETERAN in values
        solved = solved_table(lines, control_of(rules))
        self._solved = make_values(lines, solved, no_phases(rules.size))

    def fixtures(self, learner: str, games: int, seed: str) -> tuple[list[Turns], list[Opponent]]:
        """The games that a learner takes in rotation: each opponent from each seat."""
        rng, groups = random.Random(seed), self._groups(learner)
        count = max(1, min(OPPONENTS, games // FEWEST_GAMES))
        against = MIDDLE if learner == EXPLOITER else OpponentType(learner)
        seats = [turns_against(self._rules, seat, against) for seat in range(2)]
        drawn = rng.choices(groups, [group.share for group in groups], k=count)
        opponents = [self._opponent(learner, group, rng) for group in drawn]
        return seats * count, [opponent for opponent in opponents for _ in seats]

    def _groups(self, learner: str) -> list[Group]:
        competitive = self._pick(*COMPETITIVE)
        past = [values for name, values in self._values.items() if name.startswith(PAST)]
        if learner == COOPERATIVE:
            builders = self._pick(MIDDLE, ENGLISH, ENGLISH, BUILDER)
            return [
                Group(0.8, builders, [0]),
                Group(0.2, self._pick(COOPERATIVE), [COOPERATIVE_SPITE]),
            ]
        if learner == EXPLOITER:
            return [Group(1, competitive, [1])]
        chance_trained, exploiter = self._pick(UNIFORM, MIDDLE, ENGLISH), self._pick(EXPLOITER)
        if self._has_veterans:
            return [
                Group(0.25, chance_trained, [0, 0, 0, 0.6, 0.9, 1.4]),
                Group(0.05, [self._solved], [0]),
                Group(0.45, self._pick(*VETERANS), [1.5, 2, 2], is_unwary=True),
                Group(0.2, competitive, [1, 1.5, 2]),
                Group(0.05, exploiter, [1]),
            ]
        return [
            Group(0.45, chance_trained, [0, 0, 0, 0.6, 0.9, 1.4]),
            Group(0.15, [self._solved], [0]),
            Group(0.22, competitive, [0.5, 1, 1, 1.4]),
            Group(0.08, past or competitive, [1]),
            Group(0.1, exploiter, [1]),
        ]

    def _opponent(self, learner: str, group: Group, rng: random.Random) -> Opponent:
        rules, area = self._rules, self._rules.size**2
        spite = rng.choice(group.spites)
        spite_from = rng.choice((0, 0, 0, rng.randrange(area)))
        loose, settled = rng.choice(LOOSE), rng.randint(1, area // 2)
        supposed, guided_moves = self._supposed(learner, group, rng)
        return Opponent(
            rng.choice(group.values),
            learner_spite=COOPERATIVE_SPITE if learner == COOPERATIVE else COMPETITIVE_SPITE,
            temperatures=[
                top_points(rules) * (loose if turn < settled else SHARP) for turn in range(area)
            ],
            spites=[spite if turn >= spite_from else 0 for turn in range(area)],
            chance_shares=self._script(0.7 if learner == COOPERATIVE else 0.3, rng),
            chances=chances_for(rng.choice((SPITEFUL, UNIFORM, UNIFORM)), rules.lexicon),
            forsworn=forsworn_letters(learner, rules.lexicon) if self._has_veterans else (),
            learner_values=supposed,
            guided_moves=guided_moves,
        )

    def _supposed(
        self, learner: str, group: Group, rng: random.Random
    ) -> tuple[LineValues | None, int]:
        """How the opponent supposes the learner to play, and for how many moves that is so."""
        if group.is_unwary:
            return rng.choice(group.values), 0
        if learner == COOPERATIVE:  # they take over from others, once the opponent is known
            return rng.choice(self._pick(UNIFORM, MIDDLE, ENGLISH)), rng.randint(1, MOST_GUIDED)
        if learner == EXPLOITER or rng.random() < 0.4:
            return None, 0
        supposed = rng.choice(self._pick(learner, learner, ENGLISH, *COMPETITIVE))
        return supposed, rng.choice((0, rng.randint(1, MOST_GUIDED // 2)))

    def _script(self, chance: float, rng: random.Random) -> list[float]:
        """By turn, the share of its calls that are left to chance. Some have a run of those."""
        area, scripted = self._rules.size**2, range(0)
        if rng.random() < chance:
            start = rng.choice((0, rng.randrange(area)))
            scripted = range(start, start + 2 * rng.randint(1, LONGEST_SCRIPT))
        return [1 if turn in scripted else SLIP_CHANCE for turn in range(area)]

    def _pick(self, *names: str) -> list[LineValues]:
        return [self._values[name] for name in names]
