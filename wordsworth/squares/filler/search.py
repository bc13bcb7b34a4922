"""The filler as a Search."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from wordsworth.lexicon.options import UNSCORED
from wordsworth.squares.filler.portfolio import STEPS_A_TURN, Portfolio
from wordsworth.squares.filler.problems import USUAL_NOISE, Tables
from wordsworth.squares.search import Progress, Ranked, Search, SearchEvents

RANDOM_NOISE = 3.0
# Every restart is remembered, and costs a little ever after. So the first this many fills at
# random get a restart each, and later ones share.
FRESH_STARTS = 256
MOST_EVERYDAY_FILLS = 1000
EVERYDAY_TURNS_WITH_BLOCKS = 24
SHORT_SEARCH = 20_000  # steps


class FillerSearch(Search):
    """Only `best` runs on a pool, and the rest on the caller's thread. It has no shards."""

    _total: int | None = None  # of its fills, once they have all been counted

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self.lexicon, self.query)

    def count_briefly(self) -> tuple[int, bool]:
        """The number of fills that a short search finds, and whether those are all."""
        found, last_step = 0, self._tables.steps + SHORT_SEARCH
        for progress in self.count():
            assert isinstance(progress, Progress)
            found += progress.found
            if progress.steps > last_step:
                return found, False
        self._total = found
        return found, True

    def count(self) -> SearchEvents:
        if self._total is not None:
            yield Progress(1, self._total)
            return
        for text in _fills(self._tables, seed=None):
            yield Progress(None, text.count("\n"), steps=self._tables.steps)

    def grids(self) -> SearchEvents:
        yield from _everyday_first(self._tables, seed=None)

    def list_briefly(self) -> list[str] | None:
        """Every fill, if a short search finds them all."""
        lines, last_step = [], self._tables.steps + SHORT_SEARCH
        for text in _fills(self._tables, seed=None):
            lines += text.splitlines()
            if self._tables.steps > last_step:
                return None
        return lines

    def scattered(self, seed: int) -> SearchEvents:
        """Every fill once, each unlike the last. Some are far likelier to come early."""
        yield from _everyday_first(self._tables, seed)

    def best(self, count: int, first: Sequence[Ranked], seed: int) -> SearchEvents:
        from wordsworth.squares.filler.best import BestFills  # other searches start faster without

        search = BestFills(self._tables, count, first[0], seed)
        yield search.progress
        with self._open_pool(self._tables) as pool:
            yield from search.events(pool)


def _everyday_first(tables: Tables, seed: int | None) -> SearchEvents:
    """Those of everyday words come first, for as long as they come easily."""
    everyday: set[str] = set()
    if min(tables.vocabulary.sizes_by_score(), default=UNSCORED) < UNSCORED:
        turns = 1 if tables.query.blocks is None else EVERYDAY_TURNS_WITH_BLOCKS
        found_at = tables.steps
        for text in _fills(tables, seed, lowest=UNSCORED):
            if text:
                everyday.update(text.splitlines())
                found_at = tables.steps
            yield text or Progress(None, steps=tables.steps)
            is_stuck = tables.steps >= found_at + turns * STEPS_A_TURN
            if is_stuck or len(everyday) >= MOST_EVERYDAY_FILLS:
                break
    for text in _fills(tables, seed):
        if fresh := [line for line in text.splitlines() if line not in everyday]:
            yield "\n".join(fresh) + "\n"
        yield Progress(None, steps=tables.steps)


def _fills(tables: Tables, seed: int | None, lowest: int | None = None) -> Iterator[str]:
    """Each turn's lines. With a seed it restarts after a fill, so that the next is unlike it."""
    portfolio = Portfolio(tables, seed or 0, USUAL_NOISE if seed is None else RANDOM_NOISE, lowest)
    found = 0
    for attempt in portfolio.turns():
        most = 1 + (found if seed is None else found // FRESH_STARTS)
        text = attempt.lines(most) if attempt else ""
        if attempt and text:
            attempt.patience = math.inf
            found += text.count("\n")
            if seed is not None:
                attempt.filler.restart()
        yield text
