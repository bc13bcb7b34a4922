"""Inferring an opponent's hidden grid, how it lays grids out, and how it calls.

A particle is one grid that the opponent may have. Each placement policy has particles of its own,
which the kernel moves on by a call. This module weighs the placement policies and the call policies
by how well they predicted the opponent's calls. Its call policy may change at any call.
"""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from enum import Enum, auto
from typing import NamedTuple

from wordsworth._core import NO_LETTER
from wordsworth.engine.beliefs import Tracker, Turn
from wordsworth.engine.beliefs.calls import chance_of_last, nearest_type, predict_calls
from wordsworth.engine.evaluator import line_graph
from wordsworth.engine.model import Model, solved_model
from wordsworth.engine.observation import Observation
from wordsworth.engine.opponents import (
    COMPETITIVE,
    ENGLISH,
    MIDDLE,
    VETERAN,
    OpponentType,
    turns_against,
    turns_against_chance,
)
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels import engine


class OtherValues(Enum):
    ADAPTING = auto()  # those for the type that the others' calls are most like, as greedy's are
    SOLVED = auto()  # from the word list: they favour no part of the grid


ADAPTING, SOLVED = OtherValues
FOR_THE_LEAD = (*COMPETITIVE, VETERAN)


class PlacementPolicy(NamedTuple):
    values: OpponentType | OtherValues  # that it places letters by
    temperature: float  # in top word scores: a move that loses this much is 16 times less likely
    prior: float


class CallPolicy(NamedTuple):
    spite: float
    temperature: float
    prior: float


PLACEMENT_POLICIES = (
    PlacementPolicy(ADAPTING, temperature=0.08, prior=0.3),
    PlacementPolicy(ADAPTING, temperature=0.2, prior=0.1),  # a fair player
    PlacementPolicy(SOLVED, temperature=0.1, prior=0.3),
    *(PlacementPolicy(source, temperature=0.08, prior=0.08) for source in FOR_THE_LEAD),
)
CALL_POLICIES = (
    CallPolicy(spite=0, temperature=0.1, prior=0.3),
    CallPolicy(spite=0, temperature=0.3, prior=0.15),
    CallPolicy(spite=0.6, temperature=0.12, prior=0.15),
    CallPolicy(spite=1.1, temperature=0.12, prior=0.15),
    CallPolicy(spite=2, temperature=0.2, prior=0.1),
)
PRIOR_SHARES = (
    *(policy.prior for policy in CALL_POLICIES),
    1 - sum(policy.prior for policy in CALL_POLICIES),
)
PRIOR_ODDS = 8.0  # that an opponent is more than chance
CHANGE_OF_CALLS = 0.1  # the chance, at each call, that it is drawn afresh
CHANGE_OF_PLACEMENT = 0.05  # likewise, so that a few calls made to mislead cannot rule one out
EVEN_SHARE = 0.3  # of the particles, which go to all placement policies alike, however unlikely
PARTICLES_WITHOUT_GRAPH = 16


def has_competitive(model: Model) -> bool:
    return all(opponent in model for opponent in COMPETITIVE)


class ParticleFilter(Tracker):
    """Follows one seat, with about so many `particles` in all.

    Attributes:
        placements: The placement policies that the model allows.
        chances: Of each of those.
        particles: Of each of those.
        shares: The chance of each call policy at the next call, and last that of chance.
    """

    def __init__(self, seat: int, seed: int, rules: Rules, model: Model, particles: int) -> None:
        self.placements = [
            placement
            for placement in PLACEMENT_POLICIES
            if isinstance(placement.values, OtherValues) or placement.values in model
        ]
        self._is_rough = not line_graph(lines_of(rules))
        if self._is_rough:
            self.placements, particles = self.placements[:1], PARTICLES_WITHOUT_GRAPH
        self._most = particles
        super().__init__(seat, seed, rules, model)

    def begin(self) -> None:
        self.chances = self._priors = _normalised(
            [placement.prior for placement in self.placements]
        )
        self.particles = [self.empty_grid()] * len(self.placements)
        self.shares, self._odds = list(PRIOR_SHARES), PRIOR_ODDS
        self._expects = predict_calls((), self.rules.lexicon)  # of the others, as we do of it

    @property
    def trust(self) -> float:
        """The share of its calls that the particles explain, if it is a player at all."""
        if self.rules.open_grids:
            return 1
        if self._is_rough:  # so few explain little, yet know what hurts most grids
            return self.player_chance
        return (1 - self.shares[-1]) * self.player_chance

    @property
    def player_chance(self) -> float:
        """The chance that it is more than chance."""
        return self._odds / (1 + self._odds)

    @property
    def competitive_chance(self) -> float:
        """The chance that it lays its grid out to compete, as we do."""
        pairs = zip(self.placements, self.chances, strict=True)
        return sum(chance for placement, chance in pairs if placement.values in FOR_THE_LEAD)

    @property
    def spite(self) -> float:
        """How spiteful its calls are just now, apart from those that are like chance."""
        pairs = zip(CALL_POLICIES, self.shares[:-1], strict=True)
        return sum(policy.spite * share for policy, share in pairs) / (1 - self.shares[-1])

    def belief(self, borrowing: ExitStack) -> engine.Belief:
        """For one thread's search, with values that stay borrowed until the stack closes."""
        # Solved values rank moves, but do not predict a score.
        sources = [
            ENGLISH if placement.values == SOLVED else placement.values
            for placement in self.placements
        ]
        values = {source: borrowing.enter_context(self._borrow(source)) for source in set(sources)}
        placements = zip(
            self.chances, [values[source] for source in sources], self.particles, strict=True
        )
        return engine.Belief(self._call_mixture(), placements)

    def catch_up(self, observation: Observation) -> None:
        super().catch_up(observation)
        self._look(observation, len(self.turns))

    def follow(self, turn: Turn, observation: Observation) -> None:
        rules = self.rules
        if turn.caller not in (self.seat, None):
            others = [each for each in (*self.turns, turn) if each.caller not in (self.seat, None)]
            self._expects = predict_calls([each.letter for each in others], rules.lexicon)
        self._look(observation, turn.number)
        call_mixture, target = None, None
        if turn.caller == self.seat:
            call_mixture, target = self._call_mixture(), self._our_gains(observation, turn.number)
        evidence = [
            self._update(i, turn, call_mixture, target) for i in range(len(self.placements))
        ]
        if turn.caller == self.seat:
            by_chance = chance_of_last((*self.its_calls(), turn.letter), rules.lexicon)
            self._weigh([[*by_policy, by_chance] for by_policy in evidence])

    def _update(
        self,
        index: int,
        turn: Turn,
        call_mixture: engine.CallMixture | None,
        target: list[float] | None,
    ) -> list[float]:
        """Move some particles on. Returns the letter's chance by call policy, if it called."""
        rules, (source, temperature, _) = self.rules, self.placements[index]
        turns = turns_against(rules, self.seat, MIDDLE)
        if source is ADAPTING:
            turns = turns_against_chance(rules, self.seat, self._expects)
        share = (1 - EVEN_SHARE) * self.chances[index] + EVEN_SHARE / len(self.placements)
        with self._borrow(source) as values:
            self.particles[index], evidence = engine.update_particles(
                self.particles[index],
                values,
                turns,
                turn.letter,
                turn.row,
                call_mixture,
                target,
                temperature=temperature * top_points(rules),
                most=math.ceil(self._most * share),
                seed=self.seed + index,
            )
        return evidence

    def _weigh(self, evidence: list[list[float]]) -> None:
        """Bayes's rule, given the call's chance by placement policy and call policy."""
        joint = [
            [
                chance * share * likelihood
                for share, likelihood in zip(self.shares, row, strict=True)
            ]
            for chance, row in zip(self.chances, evidence, strict=True)
        ]
        by_chance = evidence[0][-1]
        self._odds *= sum(map(sum, joint)) / by_chance
        chances = _normalised([sum(by_policy) for by_policy in joint])
        shares = _normalised([sum(by_placement) for by_placement in zip(*joint, strict=True)])
        self.chances = _mixed(chances, self._priors, CHANGE_OF_PLACEMENT)
        self.shares = _mixed(shares, PRIOR_SHARES, CHANGE_OF_CALLS)

    def _call_mixture(self) -> engine.CallMixture:
        scale = top_points(self.rules)
        policies = [
            (share, policy.spite, policy.temperature * scale)
            for share, policy in zip(self.shares[:-1], CALL_POLICIES, strict=True)
        ]
        return engine.CallMixture(policies, predict_calls(self.its_calls(), self.rules.lexicon))

    def _borrow(
        self, source: OpponentType | OtherValues
    ) -> AbstractContextManager[engine.LineValues]:
        if source is SOLVED:
            return solved_model(self.rules)[MIDDLE].borrow()
        if isinstance(source, OtherValues):
            source = nearest_type(self._expects, self.rules.lexicon)
        return self.model[source].borrow()

    def _look(self, observation: Observation, placed: int) -> None:
        """An open grid needs no guessing, if it has just so many letters."""
        if grid := observation.view.visible_grids.get(self.seat):
            cells = lines_of(self.rules).cells(grid)
            if len(cells) - cells.count(NO_LETTER) == placed:
                self.particles = [self.only_grid(cells)] * len(self.placements)

    def _our_gains(self, observation: Observation, placed: int) -> list[float]:
        """What each letter was worth to us then, as a spiteful opponent may have guessed."""
        turns = turns_against(self.rules, observation.view.seat, COMPETITIVE[1])
        with self.model[COMPETITIVE[1]].borrow() as values:
            return self.only_grid(observation.earlier_cells(placed)).gains(values, turns)


def _normalised(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def _mixed(chances: Sequence[float], priors: Sequence[float], share: float) -> list[float]:
    return [
        chance + share * (prior - chance) for chance, prior in zip(chances, priors, strict=True)
    ]
