"""Comparing moves by rollouts, on any number of threads."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from wordsworth.engine.effort import Effort, slice_end
from wordsworth.engine.situation import IndexedMove
from wordsworth.engine.valuation import Valuation
from wordsworth.kernels import engine
from wordsworth.parallel.mapping import map_briefly

CONSIDERED = 24


class Breadth(NamedTuple):
    candidates: int
    window: float  # moves this far below the best, in top word scores, are not worth a rollout
    prior_weight: int  # a move's value one move deep counts as this many rollouts


WITH_NETWORK, WITHOUT_NETWORK = Breadth(8, 0.12, 3), Breadth(12, 0.4, 12)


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

    def best(self, letter: int, top_score: float, effort: Effort, deadline: float) -> IndexedMove:
        """Successive halving: share the effort among rounds, and drop the worse half after each."""
        breadth = WITH_NETWORK if self._kernels[0].has_network else WITHOUT_NETWORK
        ranked = self._kernels[0].evaluated_moves(letter, self._row, CONSIDERED)[
            : breadth.candidates
        ]
        totals = {
            (cell, called): breadth.prior_weight * value
            for value, cell, called in ranked
            if value >= ranked[0][0] - breadth.window * top_score
        }
        moves, rounds = list(totals), math.ceil(math.log2(len(totals)))
        for rounds_left in range(rounds, 0, -1):
            now = time.monotonic()
            if now > deadline:
                break
            each = max(1, effort.work // rounds // len(moves))
            sums, _ = self.totals(moves, each, now + (deadline - now) / rounds_left)
            for move, total in zip(moves, sums, strict=True):
                totals[move] += total
            moves = sorted(moves, key=totals.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
        return moves[0]


@contextmanager
def open_rollouts(
    valuation: Valuation,
    kind: int,
    make: Callable[[engine.LineValues], engine.Rollouts],
    threads: int,
    row: int,
    seed: int,
) -> Iterator[ParallelRollouts]:
    with ExitStack() as stack:
        kernels = [make(stack.enter_context(valuation.borrow(kind))) for _ in range(threads)]
        yield ParallelRollouts(kernels, row, seed)
