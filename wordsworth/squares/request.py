"""A Request: a checked query and where to run it. The functions and the command share it."""

from __future__ import annotations

import copy
from contextlib import AbstractContextManager, closing
from typing import TYPE_CHECKING

from wordsworth.errors import InputError
from wordsworth.lexicon.lexicon import Lexicon, as_lexicon
from wordsworth.parallel.opening import checked_executor, open_pool
from wordsworth.parallel.pool import Executor, Pool, worker_count
from wordsworth.squares import choice
from wordsworth.squares.events import Batch, Progress, SearchEvents
from wordsworth.squares.options import QueryOptions, make_query
from wordsworth.squares.query import Query
from wordsworth.squares.selection import checked_seed
from wordsworth.squares.shards import WHOLE, Shard, checked_shard
from wordsworth.storage import StrPath

# Each kind of run imports its own modules, since start-up is most of a short search.
if TYPE_CHECKING:
    from wordsworth.squares.checkpoint import Checkpoint
    from wordsworth.squares.estimate import Estimate
    from wordsworth.squares.filling.puzzles import Tables
    from wordsworth.squares.search import Search


class Request:
    def __init__(
        self,
        lexicon: Lexicon | StrPath,
        options: QueryOptions,
        *,
        threads: int | None,
        executor: Executor | str | None,
        shard: Shard | None,
    ) -> None:
        self.lexicon = as_lexicon(lexicon)
        self.query = make_query(self.lexicon, options)
        self.threads, self.shard = worker_count("threads", threads), checked_shard(shard)
        self._executor = checked_executor(executor)
        self._last_tables: Tables | None = None

    def on(self, lexicon: Lexicon) -> Request:
        """The same, on a list with the same spelling."""
        other = copy.copy(self)
        other.lexicon, other._last_tables = lexicon, None
        return other

    def _open_pool(self, search: Search) -> AbstractContextManager[Pool]:
        return open_pool(search, self.threads, self._executor)

    def count(self) -> SearchEvents:
        query = self.query
        if query.blocks is not None:
            return self._by_layout(query, listing=False)
        if self.shard == WHOLE and choice.filler_lists(query):
            return self._count_a_large_grid()
        return self._by_batches(query, listing=False)

    def some(self, query: Query, seed: int | None = None, count: int = 1) -> SearchEvents:
        """A query's grids, by the search that has the first soonest; with a seed, at random."""
        if seed is None:
            return self._list(query, by_filler=choice.filler_finds_some(query))
        if choice.filler_finds_some(query):
            return self._by_filler(query, seed)
        from wordsworth.squares.sampling import random_grids

        return random_grids(self.lexicon, query, count, seed, self._open_pool)

    def all(self) -> SearchEvents:
        return self._list(self.query, by_filler=choice.filler_lists(self.query))

    def best(self, query: Query, count: int, barren: Batch | None) -> SearchEvents:
        """`barren` is the last batch of `some` before it found a grid."""
        if choice.filler_finds_best(query):
            from wordsworth.squares.filling.best import best_fills

            return best_fills(self._tables(query), count)
        from wordsworth.squares.ranking import best_grids

        return best_grids(self.lexicon, query, count, self._open_pool, barren=barren)

    def _list(self, query: Query, *, by_filler: bool) -> SearchEvents:
        if by_filler and self.shard == WHOLE:
            return self._by_filler(query)
        if query.blocks is not None:
            return self._by_layout(query, listing=True)
        return self._by_batches(query, listing=True)

    def _tables(self, query: Query) -> Tables:
        from wordsworth.squares.filling.puzzles import Tables

        if self._last_tables is None or self._last_tables.query is not query:
            self._last_tables = Tables(self.lexicon, query)
        return self._last_tables

    def _by_filler(self, query: Query, seed: int | None = None) -> SearchEvents:
        from wordsworth.squares.filling.listing import all_fills

        return all_fills(self._tables(query), seed)

    def _by_batches(self, query: Query, *, listing: bool) -> SearchEvents:
        from wordsworth.squares.search import Search

        search = Search(self.lexicon, query)
        yield from search.prepare(shards=self.shard[1])
        with self._open_pool(search) as pool:
            yield from search.run(pool, search.shard(self.shard), listing=listing)

    def _by_layout(self, query: Query, *, listing: bool) -> SearchEvents:
        """A batch search of each way to place the blocks."""
        from wordsworth.squares.blocks import Layouts
        from wordsworth.squares.transposes import drops_transposes, without_losers
        from wordsworth.squares.vocabulary import Vocabulary

        vocabulary, filtering = Vocabulary(self.lexicon, query), drops_transposes(query)
        for layout in Layouts(query, vocabulary).in_order():
            yield Progress(None)
            if layout is None:
                continue
            with closing(self._by_batches(layout, listing=listing or filtering)) as events:
                for event in events:
                    if isinstance(event, Progress):
                        yield Progress(None, 0 if filtering else event.found)
                        continue
                    text = without_losers(event, query, vocabulary) if filtering else event
                    yield text if listing and text else Progress(None, text.count("\n"))

    def _count_a_large_grid(self) -> SearchEvents:
        """The filler soon shows if there are few or none. Many are quicker counted in batches."""
        from wordsworth.squares.filling.listing import count_briefly

        if choice.has_many_placements(self.query):
            with closing(self._by_filler(self.query)) as events:
                for event in events:
                    yield Progress(None, event.count("\n")) if isinstance(event, str) else event
            return
        count, is_all = count_briefly(self.lexicon, self.query)
        if is_all:
            yield Progress(1, count)
        else:
            yield from self._by_batches(self.query, listing=False)

    def estimate(self, seed: int | None) -> Estimate:
        from wordsworth.squares.estimate import estimate

        self._refuse_blocks("estimate")
        return estimate(self.lexicon, self.query, self.shard, checked_seed(seed), self._open_pool)

    def checkpoint(
        self, path: StrPath, output: StrPath | None = None, style: str | None = None
    ) -> AbstractContextManager[Checkpoint]:
        from wordsworth.squares.checkpoint import open_checkpoint

        self._refuse_blocks("checkpoint")
        return open_checkpoint(path, self.lexicon, self.query, self.shard, output, style)

    def resume(self, checkpoint: Checkpoint) -> SearchEvents:
        with self._open_pool(checkpoint.search) as pool:
            yield from checkpoint.run(pool)

    def _refuse_blocks(self, keyword: str) -> None:
        if self.query.blocks is not None:
            raise InputError(f"`{keyword}` cannot be used with `blocks`: give a `pattern` of them")
