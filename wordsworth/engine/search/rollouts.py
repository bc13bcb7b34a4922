"""Comparing moves by rollouts, on any number of threads."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple, Protocol

from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove
from wordsworth.engine.opponents import OpponentType
from wordsworth.engine.search import SearchLimits, slice_end
from wordsworth.engine.search.shallow import best_moves
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels import engine
from wordsworth.parallel.threads import map_briefly

CONSIDERED = 24


class Breadth(NamedTuple):
    candidates: int
    window: float  # moves this far below the best, in top word scores, are not worth a rollout
    prior_weight: int  # a move's value before any rollout counts as this many rollouts


WITH_NETWORK, WITHOUT_NETWORK = Breadth(8, 0.12, 3), Breadth(12, 0.4, 12)
AFTER_LOOKING_AHEAD = Breadth(4, 0.07, 15)


class RollsOut(Protocol):
    def totals(
        self, moves: Sequence[IndexedMove], each: int, deadline: float
    ) -> tuple[list[float], int]: ...


class ParallelRollouts:
    """One Rollouts kernel for each thread, all on the same position."""

    def __init__(self, kernels: Sequence[engine.Rollouts], row: int, seed: int) -> None:
        self._kernels, self._row, self._seed = kernels, row, seed
        self._next_number = 0

    def final_grid(self, move: IndexedMove, seed: int) -> bytes:
        return self._kernels[0].final_grid(move, seed)

    def totals(
        self, moves: Sequence[IndexedMove], each: int, deadline: float
    ) -> tuple[list[float], int]:
        """Roll every move out on the same fresh letters, `each` times or until the deadline."""
        threads, first = len(self._kernels), self._next_number
        todo = [range(first + i, first + each, threads) for i in range(threads)]
        totals, count = [0.0] * len(moves), 0

        def work(index: int) -> tuple[list[float], int]:
            until = slice_end(deadline)
            return self._kernels[index].run(moves, self._row, self._seed, todo[index], until)

        while any(todo) and (not count or time.monotonic() < deadline):
            for index, (sums, done) in enumerate(map_briefly(work, range(threads))):
                totals = [a + b for a, b in zip(totals, sums, strict=True)]
                todo[index], count = todo[index][done:], count + done
        self._next_number = max(min(numbers.start, first + each) for numbers in todo)
        return totals, count

    @property
    def breadth(self) -> Breadth:
        return WITH_NETWORK if self._kernels[0].has_network else WITHOUT_NETWORK


class Halving(NamedTuple):
    """Successive halving: share the work among rounds, and drop the worse half after each."""

    rules: Rules
    breadth: Breadth
    limits: SearchLimits
    deadline: float

    def best(
        self,
        searches: Sequence[tuple[float, RollsOut]],
        values: Mapping[IndexedMove, float],
        bonuses: Mapping[IndexedMove, float],
    ) -> IndexedMove:
        """Each search has its share of every round.

        `bonuses` add to whatever the searches find, and are already part of `values`.
        """
        rules, breadth, limits, deadline = self
        moves = best_moves(values, breadth.candidates, breadth.window * top_points(rules))
        totals = {move: breadth.prior_weight * values[move] for move in moves}
        rounds = math.ceil(math.log2(len(moves)))
        for rounds_left in range(rounds, 0, -1):
            start = time.monotonic()
            if start > deadline:
                break
            each, reach, rolled = max(1, limits.work // rounds // len(moves)), 0.0, 0
            for share, search in searches:
                reach += share
                if (due := round(each * reach) - rolled) > 0:
                    until = start + (deadline - start) / rounds_left * reach
                    sums, count = search.totals(moves, due, until)
                    for move, total in zip(moves, sums, strict=True):
                        totals[move] += total + count * bonuses.get(move, 0)
                    rolled += due
            moves = sorted(moves, key=totals.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
        return moves[0]


@contextmanager
def open_rollouts(
    model: Model,
    opponent: OpponentType,
    make: Callable[[engine.LineValues], engine.Rollouts],
    threads: int,
    row: int,
    seed: int,
) -> Iterator[ParallelRollouts]:
    with ExitStack() as stack:
        kernels = [make(stack.enter_context(model[opponent].borrow())) for _ in range(threads)]
        yield ParallelRollouts(kernels, row, seed)
