"""Searching a position in which we have beliefs about the other grids."""

import math
import random
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.opponents import OpponentType, chances_for
from wordsworth.engine.search import SearchLimits
from wordsworth.engine.search.rollouts import CONSIDERED, Halving, ParallelRollouts
from wordsworth.engine.search.shallow import gumbel
from wordsworth.kernels import engine
from wordsworth.kernels.engine import CHANCE, MAX_MOVES, US

LATE = 8  # with so many empty cells or fewer, rollouts go on to the end
ENDGAME, LONG_ENDGAME = 3, 4  # empty cells
ROLLOUTS_FOR_LONG_ENDGAME = 1000  # the work that allows for one
ENDGAME_MOVES = 8  # that are searched, where there are three cells or more
SAMPLES, BREADTH, NEGLIGIBLE = 48, 3, 0.02  # as kernels/engine/endgame.pxi says

# By seat, what makes a belief for one thread, with values borrowed until the stack closes.
Beliefs = Mapping[int, Callable[[ExitStack], engine.Belief]]


class Utility(NamedTuple):
    """What a result is worth, as kernels/engine/opposed.pxi says."""

    spite: float
    win_margin: float = 0


@dataclass
class OpposedSearch:
    observation: Observation
    model: Model
    opponent: OpponentType  # whose values we go by
    beliefs: Beliefs
    utility: Utility

    def best_move(
        self,
        limits: SearchLimits,
        deadline: float,
        rng: random.Random,
        *,
        by_letter: Sequence[float] | None = None,
        temperature: float = 0,
    ) -> IndexedMove:
        """Each move's value gets a bonus for its letter, and noise of that temperature."""
        observation = self.observation
        if self._is_endgame(limits) and (solved := self._solve(deadline)):
            return solved
        with ExitStack() as borrowing:
            kernels = [self._rollouts(borrowing) for _ in range(limits.threads)]
            values = kernels[0].evaluated_moves(
                observation.letter, observation.row, CONSIDERED, bonus=by_letter
            )
            bonuses = {move: by_letter[move[1]] if by_letter else 0.0 for move in values}
            for move in values:
                noise = gumbel(rng, temperature)
                values[move] += noise
                bonuses[move] += noise
            rollouts = ParallelRollouts(kernels, observation.row, rng.getrandbits(64))
            halving = Halving(observation.rules, rollouts.breadth, limits, deadline)
            return halving.best([(1, rollouts)], values, bonuses)

    def _is_endgame(self, limits: SearchLimits) -> bool:
        rules = self.observation.rules
        most = LONG_ENDGAME if limits.rollouts >= ROLLOUTS_FOR_LONG_ENDGAME else ENDGAME
        return self.observation.empty_cells <= most and rules.players == 2 and not rules.follow_row

    def _solve(self, deadline: float) -> IndexedMove | None:
        """Search to the last cell, with up to half of the time."""
        observation, until = self.observation, (time.monotonic() + deadline) / 2
        with ExitStack() as borrowing:
            values = borrowing.enter_context(self.model[self.opponent].borrow())
            [belief] = self._beliefs(borrowing)
            endgame = engine.Endgame(
                values,
                self._turns(),
                observation.cells,
                belief,
                self.utility,
                samples=SAMPLES,
                breadth=BREADTH,
                negligible=NEGLIGIBLE,
            )
            most = ENDGAME_MOVES if observation.empty_cells >= ENDGAME else MAX_MOVES
            ranked = endgame.ranked_moves(observation.letter, observation.row, most, distinct=False)
            moves = [move[1:] for move in ranked]
            found = endgame.search(moves, math.inf if observation.empty_cells <= ENDGAME else until)
        return moves[found.index(max(found))] if found else None

    def _rollouts(self, borrowing: ExitStack) -> engine.Rollouts:
        observation = self.observation
        values = borrowing.enter_context(self.model[self.opponent].borrow())
        return engine.Rollouts(
            values,
            self._turns(),
            observation.cells,
            self._beliefs(borrowing),
            self.utility,
            to_the_end=observation.empty_cells <= LATE,
        )

    def _beliefs(self, borrowing: ExitStack) -> list[engine.Belief]:
        return [believe(borrowing) for believe in self.beliefs.values()]

    def _turns(self) -> engine.Turns:
        rules = self.observation.rules
        players = {None: CHANCE, self.observation.view.seat: US}
        players |= {seat: player for player, seat in enumerate(self.beliefs, 1)}
        return engine.Turns(
            [players[caller] for caller in rules.callers],
            chances_for(self.opponent, rules.lexicon),
            follow_row=rules.follow_row,
        )
