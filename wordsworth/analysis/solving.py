"""The highest-scoring way to fill a grid, by branch and bound with help from annealing."""

import math
import re
import time
from array import array
from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache
from typing import NamedTuple

from wordsworth._core import NO_LETTER
from wordsworth.errors import InputError
from wordsworth.game.lines import Lines, Window, counted_words, lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.game.scoring import grid_and_rules, refuse_blocks, score
from wordsworth.grid import EMPTY, Grid
from wordsworth.kernels import solver
from wordsworth.lexicon.alphabet import encode
from wordsworth.lexicon.lexicon import tiers_of
from wordsworth.squares.request import Request
from wordsworth.squares.search import first_grids
from wordsworth.text import counted
from wordsworth.validation import instance_of, kernel_seed, real_number


class WindowTables:
    """Read-only, so searches share them."""

    def __init__(self, lines: Lines) -> None:
        self._rules = lines.rules
        self._windows = sorted(lines.windows, key=lambda window: -window.points)
        self._ceilings = self._ceilings_by_set()
        by_length = {length: self._familiar_first(length) for length, _ in lines.rules.points}
        self._words = [by_length[window.stop - window.start] for window in self._windows]

    def solver(self, cells: bytes, given: bytes) -> solver.Solver:
        described = [self._describe(window) for window in self._windows]
        windows = solver.Windows(self._rules.size, described, self._ceilings)
        return solver.Solver(windows, self._words, cells, len(self._rules.lexicon.alphabet), given)

    def _describe(self, window: Window) -> tuple[int, int, int, int]:
        peers = [other for other in self._windows if other.points == window.points]
        inside = [other for other in self._windows if other != window and window.holds(other)]
        hidden = inside if self._rules.scoring == "maximal" else []
        return window.start, window.stop - window.start, self._bits(peers), self._bits(hidden)

    def _bits(self, windows: list[Window]) -> int:
        return sum(1 << self._windows.index(window) for window in windows)

    def _ceilings_by_set(self) -> "array[int]":
        """Under `maximal` a word can cost points, so a set's ceiling is that of its best subset."""
        ceilings = array("i")
        for found in range(1 << len(self._windows)):
            bits = [bit for bit in range(len(self._windows)) if found >> bit & 1]
            words = sorted(self._windows[bit] for bit in bits)
            points = sum(word.points for word in counted_words(words, self._rules.scoring))
            ceilings.append(max([points, *(ceilings[found ^ 1 << bit] for bit in bits)]))
        return ceilings

    def _familiar_first(self, length: int) -> bytes:
        lexicon = self._rules.lexicon
        tiers = tiers_of(lexicon, length)
        text = "".join("".join(tiers[score]) for score in sorted(tiers, reverse=True))
        return encode(text, lexicon.alphabet)


@lru_cache(maxsize=4)
def window_tables(lines: Lines) -> WindowTables:
    return WindowTables(lines)


# In top word scores.
HOT, COLD = 0.16, 0.11  # annealing's first and last temperature
CONCESSION = 0.6  # how far the target falls after a search that finds nothing

FIRST_STEPS, MOST_STEPS = 4_000, 1_000_000  # of a round of annealing, which doubles each time
STEPS_A_PAUSE = 100_000  # about as long as the search runs between its pauses
EVEN_ROUNDS = 48  # after so many, annealing's share of the time dwindles
SQUARES_FIRST = 6  # from this size, the search for squares finds one far sooner


class Solution(NamedTuple):
    """What `solve` found.

    Attributes:
        grid: The best full grid.
        total: Its score.
        proven: Whether no grid scores more.
        ceiling: A score that no grid beats; `total`, if that is proven.
    """

    grid: Grid
    total: int
    proven: bool
    ceiling: int


def solve(
    grid: Grid | str,
    letters: str | None = None,
    seconds: float | None = None,
    *,
    rules: Rules | None = None,
    seed: int | None = 0,
) -> Solution:
    """The highest-scoring way to fill a grid's empty cells.

    Args:
        grid: A Grid or its text. Its letters stay where they are.
        letters: The letters to use, one for each empty cell, in any order; a dot among them stands
            for any letter. By default all are free.
        seconds: Stop after this long, with the best so far. By default it goes on to a proof,
            which for a grid with few letters in it can take minutes, or for 6×6 far longer.
        rules: By default the usual ones for the grid's size.
        seed: Chooses annealing's moves, and so among equal grids; None for fresh ones.

    Example:
        >>> solve("heart/...../...../...../.....").total
        100
        >>> solve("c../.../...", letters="aaeortww")[1:]
        (15, True, 15)
    """
    deadline = deadline_after(seconds)
    search = GridSearch(*grid_and_rules(grid, rules), letters, kernel_seed(seed))
    return search.run(should_stop=lambda: time.monotonic() > deadline)


def deadline_after(seconds: float | None) -> float:
    if seconds is None:
        return math.inf
    return time.monotonic() + real_number("seconds", seconds, 0, 1e9)


class _Stopped(Exception):
    pass


class GridSearch:
    """Aims first at the ceiling, and then lower and lower, since a high target prunes the most.

    Annealing takes turns with it. Both go by work and not by the clock, so a seed repeats.
    """

    def __init__(
        self,
        grid: Grid,
        rules: Rules,
        letters: str | None,
        seed: int,
        accepts: Callable[[Grid], bool] = lambda _: True,
    ) -> None:
        """Where `accepts` takes no grid that is found, the solution is an arbitrary one."""
        refuse_blocks(grid)
        self._grid, self._accepts = grid, accepts
        self._rules, self._lines, self._seed = rules, lines_of(rules), seed
        cells = self._lines.cells(grid)
        self._empty = [at for at, cell in enumerate(cells) if cell == NO_LETTER]
        self._given = _given_letters(letters, len(self._empty), rules)
        self._solver = window_tables(self._lines).solver(cells, self._given)
        self._ceiling = self._solver.ceiling
        filling = iter(self._given.ljust(len(self._empty), b"\0"))
        self._first = bytes(next(filling) if cell == NO_LETTER else cell for cell in cells)
        self._best = self._lines.grid(self._first)
        self._total = score(self._best, rules=rules).total if accepts(self._best) else 0
        self._rounds, self._steps_owed = 0, 0.0

    @property
    def solution(self) -> Solution:
        """The best so far."""
        ceiling = max(self._ceiling, self._total)
        return Solution(self._best, self._total, ceiling == self._total, ceiling)

    def run(self, should_stop: Callable[[], bool]) -> Solution:
        """`should_stop` is asked every few milliseconds."""

        def on_pause() -> int:
            if should_stop():
                raise _Stopped
            self._anneal_if_due()
            return self._total

        concession = max(1, round(CONCESSION * top_points(self._rules)))
        if self._total < self._ceiling:
            self._anneal_if_due()
        with suppress(_Stopped):
            if self._total < self._ceiling and self._rules.size >= SQUARES_FIRST:
                self._seek_a_square(should_stop)
            while self._total < self._ceiling:
                to_beat = max(self._total, self._ceiling - concession)
                self._solver.search(to_beat, self._offer, on_pause)
                self._ceiling = max(to_beat, self._total)
        return self.solution

    def _seek_a_square(self, should_stop: Callable[[], bool]) -> None:
        lexicon, size = self._rules.lexicon, self._rules.size
        if self._given or size not in self._rules.points or not lexicon.words(size):
            return
        request = Request(lexicon, {"pattern": self._grid}, threads=1, executor=None, shard=None)
        with closing(first_grids(request.search("some").grids(), 1)) as events:
            for event in events:
                if isinstance(event, str):
                    self._offer(self._lines.cells(Grid.parse(event)))
                elif should_stop():
                    raise _Stopped

    def _offer(self, cells: bytes) -> int:
        """Keep a grid if it is the best yet. Returns the best total."""
        grid = self._lines.grid(cells)
        total = score(grid, rules=self._rules).total
        if total > self._total and self._accepts(grid):
            self._best, self._total = grid, total
        return self._total

    def _anneal_if_due(self) -> None:
        self._steps_owed += STEPS_A_PAUSE * min(1, EVEN_ROUNDS / (self._rounds + 1)) ** 2
        steps = min(FIRST_STEPS << self._rounds, MOST_STEPS)
        if self._steps_owed < steps:
            return
        seed, top = kernel_seed(self._seed + self._rounds), top_points(self._rules)
        self._rounds, self._steps_owed = self._rounds + 1, self._steps_owed - steps
        annealer = solver.Rearranger(
            self._lines.automaton, self._first, self._empty, self._given, seed
        )
        self._offer(annealer.cool(steps, HOT * top, COLD * top))


def _given_letters(letters: str | None, empty_cells: int, rules: Rules) -> bytes:
    """Without the dots. They may be typed as a grid is, or with spaces or commas."""
    if letters is None:
        return b""
    text = re.sub(r"[\s,/]", "", rules.lexicon.spell(instance_of("letters", letters, str)))
    if strangers := set(text).difference(rules.alphabet, EMPTY):
        where = f"the alphabet of {rules.lexicon.name}"
        raise InputError(f"`letters` has {min(strangers)!r}, which is not in {where}")
    if len(text) != empty_cells:
        raise InputError(
            f"`letters` has {counted(len(text), 'letter')},"
            f" but the grid has {counted(empty_cells, 'empty cell')}"
        )
    return encode("".join(sorted(text.replace(EMPTY, ""))), rules.alphabet)
