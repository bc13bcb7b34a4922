"""Sharing the effort among a query's layouts of blocks. Most queries have just the one."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from wordsworth.kernels import fill
from wordsworth.squares.filler.problems import Problem, Tables
from wordsworth.squares.query import Query

STEPS_A_TURN = 500  # a few milliseconds, and under a second for the largest lists
MOST_AT_ONCE = 12
FIRST_PATIENCE = 4  # turns


@dataclass
class Attempt:
    problem: Problem
    filler: fill.Filler
    patience: float  # the turns that it may take before it must make way for another layout
    turns: int = 0

    def lines(self, most: int) -> str:
        before = self.filler.steps
        lines = self.problem.lines(self.filler, STEPS_A_TURN, most)
        self.problem.tables.steps += self.filler.steps - before
        return lines


def layouts_of(tables: Tables, rng: random.Random) -> Iterator[Query | None]:
    """None is a sign of life."""
    if tables.query.blocks is None:
        return iter([tables.query])
    from wordsworth.squares.blocks import Layouts  # most searches start faster without

    return Layouts(tables.query, tables.vocabulary).promising_first(rng)


class Portfolio:
    """Gives attempts their turns, until every layout has been searched to its end.

    One that runs out of patience while others wait starts again later, with twice as much. So a
    caller that must not see a grid twice gives endless patience to an attempt that has found one.
    """

    def __init__(self, tables: Tables, seed: int, noise: float, lowest: int | None = None) -> None:
        self._tables, self._noise, self._rng = tables, noise, random.Random(seed)
        self._lowest = lowest
        self._running: deque[Attempt] = deque()
        self._postponed: deque[tuple[Query, float]] = deque()

    def turns(self) -> Iterator[Attempt | None]:
        """The attempt to run for a turn, or None as a sign of life."""
        for layout in layouts_of(self._tables, self._rng):
            if layout is not None:
                yield from self._admit(layout, FIRST_PATIENCE)
            yield self._next_turn()
        while self._running or self._postponed:
            if self._postponed:
                yield from self._admit(*self._postponed.popleft())
            yield self._next_turn()

    def _admit(self, layout: Query, patience: float) -> Iterator[Attempt | None]:
        while self._count_running() == MOST_AT_ONCE:
            if self._running[0].turns >= self._running[0].patience:
                tired = self._running.popleft()
                self._postponed.append((tired.problem.query, 2 * tired.patience))
            else:
                yield self._next_turn()
        problem = Problem(layout, self._tables)
        if problem.is_possible:
            filler = problem.filler(self._rng.getrandbits(64), self._noise)
            if self._lowest is not None:
                filler.set_floor(self._lowest)
            self._running.appendleft(Attempt(problem, filler, patience))

    def _count_running(self) -> int:
        self._running = deque(each for each in self._running if not each.filler.is_exhausted)
        return len(self._running)

    def _next_turn(self) -> Attempt | None:
        if not self._count_running():
            return None
        attempt = self._running[0]
        self._running.rotate(-1)
        attempt.turns += 1
        return attempt
