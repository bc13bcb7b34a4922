"""Taking a census: its shapes in turn, cheapest first. The function and the command share it."""

import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from functools import partial
from typing import NamedTuple

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.grid import Grid
from wordsworth.lexicon import Lexicon
from wordsworth.parallel.opening import PoolOpener, checked_executor, connected, open_pool
from wordsworth.parallel.pool import Executor, Pool, worker_count
from wordsworth.squares.census.shapes import (
    Shape,
    ShapeCount,
    Sizes,
    facing,
    shape_name,
    shapes_for,
    shapes_of,
    wide,
)
from wordsworth.squares.census.state import CensusState, Count, with_shape
from wordsworth.squares.checkpoint import Bookmark
from wordsworth.squares.enumerator.best import best_grids
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.merit import merit_reader
from wordsworth.squares.options import QueryOptions, mention_unscored, spelled_query
from wordsworth.squares.query import Query
from wordsworth.squares.search import Progress, Ranked
from wordsworth.squares.vocabulary import Vocabulary

# Costs are in partial grids, as a fill order's is.
COST_OF_STARTING = 5e6  # building a shape's tries, and finding its best grid
WORTH_SENDING = 1e8  # about a second's search
# Up to this many grids are kept as they are counted. With more, some nearly always use only the
# commoner words, and so a search for the best ends on a small part of the list.
FEW = 2000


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
            file = self.state.envelope(path)
            self.state.load(file)
            if self.unfinished:
                yield from file.saving(self._search(), self.state.fields)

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
        workload = Workload(self.state.lexicon, with_shape(self._query, shape))
        try:
            workload.prepared(shards=1)
        except InputError as error:
            raise InputError(f"in {shape_name(shape)}, {error}") from None
        return Count(0, (), Bookmark(workload))

    def _finish(
        self, shape: Shape, count: Count, executor: Executor | None
    ) -> Generator[Count, None, None]:
        if count.bookmark:
            with open_pool(count.bookmark.workload, self._threads, executor) as pool:
                for latest in _continued(count, pool):
                    self.state.counts[shape] = count = latest
                    yield count
        open_pool_for = partial(self._open_pool_for_best, executor)
        # Ties may fall differently for the transpose, so it has a search of its own.
        for each in [each for each in self.unfinished if wide(each) == shape]:
            query, best = self.state.query_for_best(each), None
            for grid in _most_familiar(self.state.lexicon, query, count, open_pool_for):
                best = grid
                yield count
            self.state.best[each] = best
        if self.state.is_finished(shape) and self.state.is_finished((shape[1], shape[0])):
            self.state.counts[shape] = count._replace(grids=())  # they only swell the checkpoint

    def _open_pool_for_best(
        self, executor: Executor | None, workload: Workload
    ) -> AbstractContextManager[Pool]:
        """These searches go in waves of small jobs, and most are over before a cluster answers."""
        is_long = sum(tasks.order.cost for tasks in workload.parts) >= WORTH_SENDING
        return open_pool(workload, self._threads, executor if is_long else None)


def _cost_left(count: Count) -> float:
    if not count.bookmark:
        return 0.0
    parts = count.bookmark.workload.parts
    return sum(
        parts[part].order.cost * len(tasks) / parts[part].count
        for part, tasks in count.bookmark.remaining()
    )


def _continued(count: Count, pool: Pool) -> Generator[Count, None, None]:
    """Yield the count as it stands, several times a second, and last of all finished."""
    if len(count.grids) == count.found:
        count = yield from _by_batches(count, pool, listing=True)
    if count.bookmark:
        yield from _by_batches(count, pool, listing=False)


def _by_batches(count: Count, pool: Pool, *, listing: bool) -> Generator[Count, None, Count]:
    """Returns the last count. A listing gives up the batch in hand once the grids are not few."""
    bookmark = count.bookmark
    assert bookmark
    lines: list[str] = []
    with closing(bookmark.workload.run(pool, bookmark.remaining(), listing=listing)) as events:
        for event in events:
            if isinstance(event, str):
                if count.found + len(lines) + event.count("\n") > FEW:
                    return count
                lines += event.splitlines()
                continue
            if event.batch:
                grids = (*count.grids, *map(Grid.parse, lines)) if listing else ()
                bookmark = bookmark.after(event.batch)
                count, lines = Count(count.found + event.found, grids, bookmark), []
            yield count
    count = count._replace(bookmark=None)
    yield count
    return count


def _most_familiar(
    lexicon: Lexicon, query: Query, count: Count, open_pool: PoolOpener
) -> Iterator[Grid | None]:
    """Yield None while searching, and then the grid that `best_grids` would give, if any."""
    rank = merit_reader(query, Vocabulary(lexicon, query))
    lines = [str(facing(grid, query.pattern.shape)) for grid in count.grids]
    known = [rank(line) for line in lines if query.is_clean(line)]
    if count.grids and not known:
        return
    top = max((ranked.merit for ranked in known), default=None)
    leaders: Sequence[Ranked] = [ranked for ranked in known if ranked.merit == top]
    if len(leaders) != 1:  # of equals, the best is the first that this search meets
        with closing(best_grids(lexicon, query, 1, open_pool, known)) as events:
            for event in events:
                if isinstance(event, Progress) and event.leaders:
                    leaders = event.leaders
                    if leaders[0].merit == top:
                        break
                yield None
    if leaders:
        yield Grid.parse(leaders[0].line)
