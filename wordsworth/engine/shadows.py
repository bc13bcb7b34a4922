"""Guessing a partner's grid cheaply: a few shadow grids, filled as we would fill them."""

from contextlib import ExitStack
from functools import lru_cache

from wordsworth.engine.following import Follower, Turn
from wordsworth.engine.kinds import ENGLISH, chances_for, turns_for_kind
from wordsworth.engine.situation import Situation
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels import engine

SHADOWS = 10
PLACING_TOLERANCE, CALLING_TOLERANCE = 0.07, 0.15  # in top word scores
PREDICTED_SHARE = 0.9  # of a partner's calls for words; the rest are any common letter


@lru_cache(maxsize=8)
def partners_calling(rules: Rules) -> engine.CallMixture:
    building = PREDICTED_SHARE, 0, CALLING_TOLERANCE * top_points(rules)
    return engine.CallMixture([building], chances_for(ENGLISH, rules.lexicon))


class Shadows(Follower):
    def begin(self) -> None:
        self._particles = self.empty_grid()
        self._turns = turns_for_kind(self.rules, self.seat, ENGLISH)
        self._calling = partners_calling(self.rules)
        self._tolerance = PLACING_TOLERANCE * top_points(self.rules)
        self.chances: dict[int, float] = {}  # that they gave each of its calls, by turn

    def follow(self, turn: Turn, situation: Situation) -> None:
        with self.valuation.borrow(ENGLISH) as values:
            self._particles, evidence = engine.update_particles(
                self._particles,
                values,
                self._turns,
                turn.letter,
                turn.row,
                self._calling if turn.caller == self.seat else None,
                temperature=self._tolerance,
                most=SHADOWS,
                seed=self.seed,
                by_network=False,
            )
        if evidence:
            common = chances_for(ENGLISH, self.rules.lexicon)[turn.letter]
            self.chances[turn.number] = common + PREDICTED_SHARE * (evidence[0] - common)

    def gains(self) -> list[float]:
        """By letter: what the partner's grid would be worth with it."""
        with self.valuation.borrow(ENGLISH) as values:
            return self._particles.gains(values, self._turns)

    def belief(self, borrowing: ExitStack) -> engine.Belief:
        """For one thread's search, with values that stay borrowed until the stack closes."""
        values = borrowing.enter_context(self.valuation.borrow(ENGLISH))
        return engine.Belief(self._calling, [(1, values, self._particles)])
