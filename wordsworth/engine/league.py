"""The league: opponents to train against that have grids of their own, and answer back.

Values learned against dice know nothing of what a call gives away. So copies of them train on
against the league. The *partner* values play mostly for their own score, against word builders.
Each set of *duel* values plays for the lead, against all comers: the dice-trained players, with and
without spite, a fair player, each other, their past selves, and an *exploiter*, which trains
against them alone to find what they overlook.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from wordsworth.engine.graph import line_graph
from wordsworth.engine.kinds import (
    BUILDER,
    DUEL_STAKE,
    DUELS,
    ENGLISH,
    KINDS,
    MIDDLE,
    PARTNER,
    PARTNER_STAKE,
    SPITEFUL,
    UNIFORM,
    chances_for,
    turns_for_kind,
)
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels.engine import LineValues, Opponent, Turns

EXPLOITER = len(KINDS)  # after the kinds that a model keeps; past versions follow it
# Each learner, in order, and the kind that it starts as a copy of.
LEARNERS = {
    PARTNER: ENGLISH,
    **dict(zip(DUELS, (UNIFORM, MIDDLE, ENGLISH), strict=True)),
    EXPLOITER: MIDDLE,
}
OPPONENTS = 120  # drawn afresh for each round
FEWEST_GAMES = 300  # against each, in a round: it takes some to learn what is usual against it
# Tolerances, in top word scores. Opponents open loosely, for variety, and then play sharply.
LOOSE, SHARP = (0.05, 0.1, 0.15), 0.02
SLIP_CHANCE = 0.03  # of a call by dice, at any turn
LONGEST_SCRIPT, LONGEST_LEAD = 4, 10  # in calls by dice; in moves that other values make


class Entrant(NamedTuple):
    """Some players who are met equally often."""

    share: float
    values: Sequence[LineValues]
    spites: Sequence[float]


def has_league(rules: Rules) -> bool:
    """Its opponents play games for two, with tables, and know nothing of rows."""
    return rules.players == 2 and not rules.follow_row and line_graph(lines_of(rules)) is not None


class League:
    """`values` are by kind, then the exploiter and past versions. They must stay as they are."""

    def __init__(self, rules: Rules, values: Sequence[LineValues], solved: LineValues) -> None:
        self._rules, self._values, self._solved = rules, values, solved

    def fixtures(self, learner: int, games: int, seed: str) -> tuple[list[Turns], list[Opponent]]:
        """The games that a learner takes in rotation: each opponent from each seat."""
        rng, entrants = random.Random(seed), self._entrants(learner)
        count = max(1, min(OPPONENTS, games // FEWEST_GAMES))
        seats = [turns_for_kind(self._rules, seat, learner) for seat in range(2)]
        drawn = rng.choices(entrants, [entrant.share for entrant in entrants], k=count)
        opponents = [self._opponent(learner, entrant, rng) for entrant in drawn]
        return seats * count, [opponent for opponent in opponents for _ in seats]

    def _entrants(self, learner: int) -> list[Entrant]:
        duels, past = self._pick(*DUELS), self._values[EXPLOITER + 1 :]
        if learner == PARTNER:
            builders = self._pick(MIDDLE, ENGLISH, ENGLISH, BUILDER)
            return [Entrant(0.8, builders, [0]), Entrant(0.2, self._pick(PARTNER), [PARTNER_STAKE])]
        if learner == EXPLOITER:
            return [Entrant(1, duels, [1])]
        return [
            Entrant(0.45, self._pick(UNIFORM, MIDDLE, ENGLISH), [0, 0, 0, 0.6, 0.9, 1.4]),
            Entrant(0.15, [self._solved], [0]),
            Entrant(0.22, duels, [0.5, 1, 1, 1.4]),
            Entrant(0.08, past or duels, [1]),
            Entrant(0.1, self._pick(EXPLOITER), [1]),
        ]

    def _opponent(self, learner: int, entrant: Entrant, rng: random.Random) -> Opponent:
        rules, area = self._rules, self._rules.size**2
        spite = rng.choice(entrant.spites)
        spite_from = rng.choice((0, 0, 0, rng.randrange(area)))
        loose, settled = rng.choice(LOOSE), rng.randint(1, area // 2)
        guess, led = self._guess(learner, rng)
        return Opponent(
            rng.choice(entrant.values),
            learner_spite=PARTNER_STAKE if learner == PARTNER else DUEL_STAKE,
            temperatures=[
                top_points(rules) * (loose if turn < settled else SHARP) for turn in range(area)
            ],
            spites=[spite if turn >= spite_from else 0 for turn in range(area)],
            chance_shares=self._script(0.7 if learner == PARTNER else 0.3, rng),
            chances=chances_for(rng.choice((SPITEFUL, UNIFORM, UNIFORM)), rules.lexicon),
            learner_values=guess,
            guided_moves=led,
        )

    def _guess(self, learner: int, rng: random.Random) -> tuple[LineValues | None, int]:
        """How the opponent supposes the learner to play, and for how many moves that is so."""
        if learner == PARTNER:  # these values take over from others, once the opponent is known
            return rng.choice(self._pick(UNIFORM, MIDDLE, ENGLISH)), rng.randint(1, LONGEST_LEAD)
        if learner == EXPLOITER or rng.random() < 0.4:
            return None, 0
        guess = rng.choice(self._pick(learner, learner, ENGLISH, *DUELS))
        return guess, rng.choice((0, rng.randint(1, LONGEST_LEAD // 2)))

    def _script(self, chance: float, rng: random.Random) -> list[float]:
        """By turn, the chance of a call by dice. Some opponents make a run of such calls."""
        area, scripted = self._rules.size**2, range(0)
        if rng.random() < chance:
            start = rng.choice((0, rng.randrange(area)))
            scripted = range(start, start + 2 * rng.randint(1, LONGEST_SCRIPT))
        return [1 if turn in scripted else SLIP_CHANCE for turn in range(area)]

    def _pick(self, *kinds: int) -> list[LineValues]:
        return [self._values[kind] for kind in kinds]
