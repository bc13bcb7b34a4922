"""Taking a census: its shapes in turn, cheapest first. The function and the command share it."""

import time
import warnings
from collections.abc import Generator
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wordsworth import storage
from wordsworth.errors import InputError, WorkerError
from wordsworth.lexicon import Lexicon
from wordsworth.parallel.opening import checked_executor, connected, open_pool
from wordsworth.parallel.pool import Executor, Pool, worker_count
from wordsworth.squares import checkpoint
from wordsworth.squares.census.counting import Count, continued, most_familiar, with_shape
from wordsworth.squares.census.shapes import (
    Shape,
    ShapeCount,
    Sizes,
    shape_name,
    shapes_for,
    shapes_of,
    wide,
)
from wordsworth.squares.census.state import CensusState
from wordsworth.squares.options import QueryOptions, mention_unscored, spelled_query
from wordsworth.squares.search import Search

# Costs are in partial grids, as a fill order's is.
COST_OF_STARTING = 5e6  # building a shape's tries, and finding its best grid
WORTH_SENDING = 1e8  # about a second's search


class CensusProgress(NamedTuple):
    fraction: float  # of the work that was left when this run began
    shape: Shape | None  # the one in hand; None while their costs are worked out
    found: int  # its grids so far


Reports = Generator[CensusProgress, None, None]


class CensusRun:
    """A shape and its transpose are counted once.

    Turning a grid over keeps its words. Only `symmetric`, `diagonals` and `no_transposes` look at
    more than the words, and they bear on squares alone.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        sizes: Sizes,
        options: QueryOptions,
        *,
        threads: int | None,
        executor: Executor | str | None,
        clean: bool | None,
    ) -> None:
        self._query = spelled_query(lexicon, options)
        self.shapes = shapes_for(self._query, shapes_of(sizes))
        self._threads, self._executor = worker_count("threads", threads), checked_executor(executor)
        self.state = CensusState(lexicon, self._query, is_clean=clean is None)
        sides = {side for shape in self.shapes for side in shape}
        mention_unscored(lexicon, sides, "the most familiar grids")

    @property
    def counted(self) -> tuple[ShapeCount, ...]:
        return tuple(filter(None, map(self.state.counted, self.shapes)))

    @property
    def unfinished(self) -> list[Shape]:
        return [shape for shape in self.shapes if not self.state.is_finished(shape)]

    def run(self, path: storage.StrPath | None) -> Reports:
        """Do what is left, with a checkpoint if there is a path."""
        yield from self._search() if path is None else self._search_and_save(path)
        crude = {wide((s.rows, s.columns)) for s in self.counted if s.count and not s.best}
        if crude:
            warnings.warn(
                f"every grid of {', '.join(map(shape_name, sorted(crude)))} needs offensive words,"
                " so none is shown: `clean=False` allows them",
                stacklevel=3,
            )

    def _search_and_save(self, path: storage.StrPath) -> Reports:
        with storage.exclusive(path):
            if Path(path).exists():
                self.state.load(path)
            if not self.unfinished:
                return
            self.state.save(path)
            saved_at = time.monotonic()
            try:
                with closing(self._search()) as reports:
                    for report in reports:
                        if time.monotonic() > saved_at + checkpoint.SAVE_SECONDS:
                            self.state.save(path)
                            saved_at = time.monotonic()
                        yield report
            except (KeyboardInterrupt, GeneratorExit, WorkerError):
                self.state.save(path)
                raise
            self.state.save(path)

    def _search(self) -> Reports:
        with connected(self._executor) as executor:
            counts: dict[Shape, Count] = {}
            for shape in sorted(set(map(wide, self.unfinished))):
                counts[shape] = self._count_of(shape)
                yield CensusProgress(0.0, None, 0)
            costs = {shape: _cost_left(count) for shape, count in counts.items()}
            total, spent = sum(costs.values()) + COST_OF_STARTING * len(costs), 0.0
            for shape in sorted(costs, key=lambda shape: (costs[shape], shape)):
                # Popped, so that a finished shape's tries are freed.
                with closing(self._finish(shape, counts.pop(shape), executor)) as steps:
                    for count in steps:
                        gained = costs[shape] - _cost_left(count)
                        yield CensusProgress((spent + gained) / total, shape, count.found)
                spent += costs[shape] + COST_OF_STARTING

    def _count_of(self, shape: Shape) -> Count:
        if shape in self.state.counts:
            return self.state.counts[shape]
        try:
            search = Search(self.state.lexicon, with_shape(self._query, shape)).prepared(shards=1)
        except InputError as error:
            raise InputError(f"in {shape_name(shape)}, {error}") from None
        return Count(0, (), checkpoint.Bookmark(search))

    def _finish(
        self, shape: Shape, count: Count, executor: Executor | None
    ) -> Generator[Count, None, None]:
        if count.bookmark:
            with open_pool(count.bookmark.search, self._threads, executor) as pool:
                for latest in continued(count, pool):
                    self.state.counts[shape] = count = latest
                    yield count
        open_pool_for = partial(self._open_pool_for_best, executor)
        # Ties may fall differently for the transpose, so it has a search of its own.
        for each in [each for each in self.unfinished if wide(each) == shape]:
            query, best = self.state.query_for_best(each), None
            for grid in most_familiar(self.state.lexicon, query, count, open_pool_for):
                best = grid
                yield count
            self.state.best[each] = best
        if self.state.is_finished(shape) and self.state.is_finished((shape[1], shape[0])):
            self.state.counts[shape] = count._replace(grids=())  # they only swell the checkpoint

    def _open_pool_for_best(
        self, executor: Executor | None, search: Search
    ) -> AbstractContextManager[Pool]:
        """These searches go in waves of small jobs, and most are over before a cluster answers."""
        is_long = sum(tasks.order.cost for tasks in search.parts) >= WORTH_SENDING
        return open_pool(search, self._threads, executor if is_long else None)


def _cost_left(count: Count) -> float:
    if not count.bookmark:
        return 0.0
    parts = count.bookmark.search.parts
    return sum(
        parts[part].order.cost * len(tasks) / parts[part].count
        for part, tasks in count.bookmark.remaining()
    )
