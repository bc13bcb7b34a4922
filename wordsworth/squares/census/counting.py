"""The work on one shape: counting its grids, and then finding the most familiar."""

import dataclasses
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import NamedTuple

from wordsworth.grid import Grid
from wordsworth.lexicon import Lexicon
from wordsworth.parallel.pool import Pool
from wordsworth.squares.census.shapes import Shape, facing
from wordsworth.squares.checkpoint import Bookmark
from wordsworth.squares.events import Progress
from wordsworth.squares.merit import merit_reader
from wordsworth.squares.query import Query
from wordsworth.squares.ranking import best_grids
from wordsworth.squares.search import PoolOpener
from wordsworth.squares.vocabulary import Vocabulary

# Up to this many grids are kept as they are counted. With more, some nearly always use only the
# commoner words, and so a search for the best ends on a small part of the list.
FEW = 2000


class Count(NamedTuple):
    """The grids found so far of a shape, which stands for its transpose too."""

    found: int
    grids: tuple[Grid, ...]  # all of them while they are few, and otherwise none
    bookmark: Bookmark | None  # None once the count is finished


def with_shape(query: Query, shape: Shape) -> Query:
    return dataclasses.replace(query, pattern=Grid.empty(shape))


def continued(count: Count, pool: Pool) -> Generator[Count, None, None]:
    """Yield the count as it stands, several times a second, and last of all finished."""
    if len(count.grids) == count.found:
        with closing(_by_batches(count, pool, listing=True)) as counts:
            for latest in counts:
                count = latest
                yield count
    if count.bookmark:
        yield from _by_batches(count, pool, listing=False)


def _by_batches(count: Count, pool: Pool, *, listing: bool) -> Generator[Count, None, None]:
    """A listing stops short, and gives up the batch in hand, once the grids are not few."""
    assert count.bookmark
    search, todo = count.bookmark.search, count.bookmark.remaining()
    lines: list[str] = []
    with closing(search.run(pool, todo, listing=listing)) as events:
        for event in events:
            if isinstance(event, str):
                if count.found + len(lines) + event.count("\n") > FEW:
                    return
                lines += event.splitlines()
                continue
            if event.batch:
                grids = (*count.grids, *map(Grid.parse, lines)) if listing else ()
                last = event.batch.part, event.batch.tasks[-1]
                count, lines = Count(count.found + event.found, grids, Bookmark(search, last)), []
            yield count
    yield count._replace(bookmark=None)


def most_familiar(
    lexicon: Lexicon, query: Query, count: Count, open_pool: PoolOpener
) -> Iterator[Grid | None]:
    """Yield None while searching, and then the grid that `best_grids` would give, if any."""
    rank = merit_reader(query, Vocabulary(lexicon, query))
    lines = [str(facing(grid, query.pattern.shape)) for grid in count.grids]
    known = [rank(line) for line in lines if query.is_clean(line)]
    if count.grids and not known:
        return
    top = max((ranked.merit for ranked in known), default=None)
    leaders = tuple(ranked for ranked in known if ranked.merit == top)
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
