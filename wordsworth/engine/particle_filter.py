"""Inferring an opponent's hidden grid, how it lays grids out, and how it calls.

A particle is one grid that the opponent may have. Each style of layout has particles of its own,
which the kernel moves on by a call. This module weighs the styles and the habits of calling by how
well they predicted the opponent's calls. Habits may change at any call.
"""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import NamedTuple

from wordsworth._core import NO_LETTER
from wordsworth.engine.callers import chance_of_last, nearest_kind, predict_calls
from wordsworth.engine.following import Follower, Turn
from wordsworth.engine.graph import line_graph
from wordsworth.engine.kinds import DUELS, ENGLISH, MIDDLE, turns_against_chance, turns_for_kind
from wordsworth.engine.situation import Situation
from wordsworth.engine.valuation import Valuation, solved_values
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels import engine

ADAPTING = -1  # as a kind: the dice that the others' calls are most like, as greedy would choose
UNTRAINED = -2  # values solved from the word list, which favour no part of the grid


class Style(NamedTuple):
    kind: int  # of the values that it places letters by
    tolerance: float  # in top word scores: a move that loses this much is 16 times less likely
    prior: float


class Habit(NamedTuple):
    spite: float
    tolerance: float
    prior: float


STYLES = (
    Style(ADAPTING, tolerance=0.08, prior=0.3),
    Style(ADAPTING, tolerance=0.2, prior=0.1),  # a fair player
    Style(UNTRAINED, tolerance=0.1, prior=0.3),
    *(Style(kind, tolerance=0.08, prior=0.1) for kind in DUELS),
)
HABITS = (
    Habit(spite=0, tolerance=0.1, prior=0.3),
    Habit(spite=0, tolerance=0.3, prior=0.15),
    Habit(spite=0.6, tolerance=0.12, prior=0.15),
    Habit(spite=1.1, tolerance=0.12, prior=0.15),
    Habit(spite=2, tolerance=0.2, prior=0.1),
)
PRIOR_SHARES = (*(habit.prior for habit in HABITS), 1 - sum(habit.prior for habit in HABITS))
PRIOR_ODDS = 8.0  # that an opponent is more than dice
CHANGE_OF_HABIT = 0.1  # the chance, at each call, that it is drawn afresh
DOUBT_OF_STYLE = 0.05  # likewise, so that a few calls made to mislead cannot rule one out
EVEN_SHARE = 0.3  # of the particles, which go to the styles alike, however unlikely
PARTICLES_WITHOUT_GRAPH = 16


class ParticleFilter(Follower):
    """Follows one seat, with about so many `particles` in all.

    Attributes:
        styles: Those that the values allow.
        chances: Of each style.
        particles: Of each style.
        shares: The chance of each habit at the next call, and last that of calling like dice.
    """

    def __init__(
        self, seat: int, seed: int, rules: Rules, valuation: Valuation, particles: int
    ) -> None:
        self.styles = [
            style for style in STYLES if style.kind < 0 or valuation.has_kind(style.kind)
        ]
        if not line_graph(lines_of(rules)):
            self.styles, particles = self.styles[:1], PARTICLES_WITHOUT_GRAPH
        self._most = particles
        super().__init__(seat, seed, rules, valuation)

    def begin(self) -> None:
        self.chances = self._priors = _normalised([style.prior for style in self.styles])
        self.particles = [self.empty_grid()] * len(self.styles)
        self.shares, self._odds = list(PRIOR_SHARES), PRIOR_ODDS
        self._expects = predict_calls((), self.rules.lexicon)  # of the others, as we do of it

    @property
    def trust(self) -> float:
        """The share of its calls that the particles explain, if it is a player at all."""
        return (1 - self.shares[-1]) * self.player_chance

    @property
    def player_chance(self) -> float:
        """The chance that it is more than dice."""
        return self._odds / (1 + self._odds)

    @property
    def duelling(self) -> float:
        """The chance that it lays its grid out for a duel, as we do."""
        pairs = zip(self.styles, self.chances, strict=True)
        return sum(chance for style, chance in pairs if style.kind in DUELS)

    @property
    def spite(self) -> float:
        """How spiteful its calls are just now, apart from those that are like dice."""
        pairs = zip(HABITS, self.shares[:-1], strict=True)
        return sum(habit.spite * share for habit, share in pairs) / (1 - self.shares[-1])

    def belief(self, borrowing: ExitStack) -> engine.Belief:
        """For one thread's search, with values that stay borrowed until the stack closes."""
        # Solved values rank moves, but do not predict a score.
        kinds = [ENGLISH if style.kind == UNTRAINED else style.kind for style in self.styles]
        values = {kind: borrowing.enter_context(self._borrow(kind)) for kind in set(kinds)}
        styles = zip(self.chances, [values[kind] for kind in kinds], self.particles, strict=True)
        return engine.Belief(self._calling(), styles)

    def catch_up(self, situation: Situation) -> None:
        super().catch_up(situation)
        self._look(situation, len(self.turns))

    def follow(self, turn: Turn, situation: Situation) -> None:
        rules = self.rules
        if turn.caller not in (self.seat, None):
            others = [each for each in (*self.turns, turn) if each.caller not in (self.seat, None)]
            self._expects = predict_calls([each.letter for each in others], rules.lexicon)
        self._look(situation, turn.number)
        calling, target = None, None
        if turn.caller == self.seat:
            calling, target = self._calling(), self._our_gains(situation, turn.number)
        evidence = [self._update(i, turn, calling, target) for i in range(len(self.styles))]
        if turn.caller == self.seat:
            by_dice = chance_of_last((*self.its_calls(), turn.letter), rules.lexicon)
            self._weigh([[*by_habit, by_dice] for by_habit in evidence])

    def _update(
        self, index: int, turn: Turn, calling: engine.CallMixture | None, target: list[float] | None
    ) -> list[float]:
        """Move one style's particles on. Returns the letter's chance by habit, if it called it."""
        rules, (kind, tolerance, _) = self.rules, self.styles[index]
        turns = turns_for_kind(rules, self.seat, MIDDLE)
        if kind == ADAPTING:
            turns = turns_against_chance(rules, self.seat, self._expects)
        share = (1 - EVEN_SHARE) * self.chances[index] + EVEN_SHARE / len(self.styles)
        with self._borrow(kind) as values:
            self.particles[index], evidence = engine.update_particles(
                self.particles[index],
                values,
                turns,
                turn.letter,
                turn.row,
                calling,
                target,
                temperature=tolerance * top_points(rules),
                most=math.ceil(self._most * share),
                seed=self.seed + index,
            )
        return evidence

    def _weigh(self, evidence: list[list[float]]) -> None:
        """Bayes's rule, given the call's chance by style and habit."""
        joint = [
            [
                chance * share * likelihood
                for share, likelihood in zip(self.shares, row, strict=True)
            ]
            for chance, row in zip(self.chances, evidence, strict=True)
        ]
        by_dice = evidence[0][-1]
        self._odds *= sum(map(sum, joint)) / by_dice
        chances = _normalised([sum(by_habit) for by_habit in joint])
        shares = _normalised([sum(by_style) for by_style in zip(*joint, strict=True)])
        self.chances = _mixed(chances, self._priors, DOUBT_OF_STYLE)
        self.shares = _mixed(shares, PRIOR_SHARES, CHANGE_OF_HABIT)

    def _calling(self) -> engine.CallMixture:
        scale = top_points(self.rules)
        habits = [
            (share, habit.spite, habit.tolerance * scale)
            for share, habit in zip(self.shares[:-1], HABITS, strict=True)
        ]
        return engine.CallMixture(habits, predict_calls(self.its_calls(), self.rules.lexicon))

    def _borrow(self, kind: int) -> AbstractContextManager[engine.LineValues]:
        if kind == UNTRAINED:
            return solved_values(self.rules).borrow()
        if kind == ADAPTING:
            kind = nearest_kind(self._expects, self.rules.lexicon)
        return self.valuation.borrow(kind)

    def _look(self, situation: Situation, placed: int) -> None:
        """An open grid needs no guessing, if it has just so many letters."""
        if grid := situation.view.visible_grids.get(self.seat):
            cells = lines_of(self.rules).cells(grid)
            if len(cells) - cells.count(NO_LETTER) == placed:
                self.particles = [self.only_grid(cells)] * len(self.styles)

    def _our_gains(self, situation: Situation, placed: int) -> list[float]:
        """What each letter was worth to us then, as a spiteful opponent may have guessed."""
        turns = turns_for_kind(self.rules, situation.view.seat, DUELS[1])
        with self.valuation.borrow(DUELS[1]) as values:
            return self.only_grid(situation.earlier_cells(placed)).gains(values, turns)


def _normalised(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def _mixed(chances: Sequence[float], priors: Sequence[float], share: float) -> list[float]:
    return [
        chance + share * (prior - chance) for chance, prior in zip(chances, priors, strict=True)
    ]
