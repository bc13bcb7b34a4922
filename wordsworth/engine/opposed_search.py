"""Searching a position in which we have beliefs about the other grids."""

import math
import random
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from wordsworth.engine.effort import Effort
from wordsworth.engine.kinds import chances_for
from wordsworth.engine.rollouts import CONSIDERED, ParallelRollouts, best_by_rollouts
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.valuation import Valuation
from wordsworth.engine.variety import gumbel
from wordsworth.kernels import engine
from wordsworth.kernels.engine import CHANCE, MAX_MOVES, US

LATE = 8  # with so many empty cells or fewer, rollouts go on to the end
ENDGAME, LONG_ENDGAME = 3, 4  # empty cells
ROLLOUTS_FOR_LONG_ENDGAME = 1000  # the effort that allows for one
ENDGAME_MOVES = 8  # that are searched, where there are three cells or more
GUESSES, BREADTH, NEGLIGIBLE = 48, 3, 0.02  # as kernels/engine/endgame.pxi says

# By seat, what makes a belief for one thread, with values borrowed until the stack closes.
Believers = Mapping[int, Callable[[ExitStack], engine.Belief]]


class Aim(NamedTuple):
    """What a result is worth, as kernels/engine/opposed.pxi says."""

    spite: float
    closeness: float = 0


@dataclass
class OpposedSearch:
    situation: Situation
    valuation: Valuation
    kind: int  # of our values
    believers: Believers
    aim: Aim

    def best_move(
        self,
        effort: Effort,
        deadline: float,
        rng: random.Random,
        *,
        by_letter: Sequence[float] | None = None,
        temperature: float = 0,
    ) -> IndexedMove:
        """Each move's value gets a bonus for its letter, and noise of that temperature."""
        situation = self.situation
        if self._is_endgame(effort) and (solved := self._solve(deadline)):
            return solved
        with ExitStack() as borrowing:
            kernels = [self._rollouts(borrowing) for _ in range(effort.threads)]
            values = kernels[0].evaluated_moves(
                situation.letter, situation.row, CONSIDERED, bonus=by_letter
            )
            bonuses = {move: by_letter[move[1]] if by_letter else 0.0 for move in values}
            for move in values:
                noise = gumbel(rng, temperature)
                values[move] += noise
                bonuses[move] += noise
            searches = [(1.0, ParallelRollouts(kernels, situation.row, rng.getrandbits(64)))]
            return best_by_rollouts(searches, values, bonuses, situation.rules, effort, deadline)

    def _is_endgame(self, effort: Effort) -> bool:
        rules = self.situation.rules
        most = LONG_ENDGAME if effort.rollouts >= ROLLOUTS_FOR_LONG_ENDGAME else ENDGAME
        return self.situation.empty_cells <= most and rules.players == 2 and not rules.follow_row

    def _solve(self, deadline: float) -> IndexedMove | None:
        """Search to the last cell, with up to half of the time."""
        situation, until = self.situation, (time.monotonic() + deadline) / 2
        with ExitStack() as borrowing:
            values = borrowing.enter_context(self.valuation.borrow(self.kind))
            [belief] = self._beliefs(borrowing)
            endgame = engine.Endgame(
                values,
                self._turns(),
                situation.cells,
                belief,
                self.aim,
                samples=GUESSES,
                breadth=BREADTH,
                negligible=NEGLIGIBLE,
            )
            most = ENDGAME_MOVES if situation.empty_cells >= ENDGAME else MAX_MOVES
            ranked = endgame.ranked_moves(situation.letter, situation.row, most, distinct=False)
            moves = [move[1:] for move in ranked]
            found = endgame.search(moves, math.inf if situation.empty_cells <= ENDGAME else until)
        return moves[found.index(max(found))] if found else None

    def _rollouts(self, borrowing: ExitStack) -> engine.Rollouts:
        situation = self.situation
        values = borrowing.enter_context(self.valuation.borrow(self.kind))
        return engine.Rollouts(
            values,
            self._turns(),
            situation.cells,
            self._beliefs(borrowing),
            self.aim,
            to_the_end=situation.empty_cells <= LATE,
        )

    def _beliefs(self, borrowing: ExitStack) -> list[engine.Belief]:
        return [believe(borrowing) for believe in self.believers.values()]

    def _turns(self) -> engine.Turns:
        rules = self.situation.rules
        players = {None: CHANCE, self.situation.view.seat: US}
        players |= {seat: player for player, seat in enumerate(self.believers, 1)}
        return engine.Turns(
            [players[caller] for caller in rules.callers],
            chances_for(self.kind, rules.lexicon),
            follow_row=rules.follow_row,
        )
