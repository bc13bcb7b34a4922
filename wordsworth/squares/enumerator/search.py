"""The enumerator as a Search."""

from collections.abc import Sequence
from contextlib import closing
from itertools import filterfalse

from wordsworth.lexicon import Lexicon
from wordsworth.parallel.opening import PoolOpener
from wordsworth.squares.enumerator.best import best_grids
from wordsworth.squares.enumerator.hunting import hunt
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.query import Query
from wordsworth.squares.search import WHOLE, Progress, Ranked, Search, SearchEvents, Shard
from wordsworth.squares.transposes import drops_transposes, without_losers
from wordsworth.squares.vocabulary import Vocabulary

FEW_GRIDS = 1000  # by the estimate of a fill order, which does not see symmetric squares


class EnumeratorSearch(Search):
    """It runs on a pool. `best` neither keeps to a shard, nor places blocks."""

    def __init__(self, lexicon: Lexicon, query: Query, open_pool: PoolOpener, shard: Shard) -> None:
        super().__init__(lexicon, query, open_pool)
        self._shard = shard

    def count(self) -> SearchEvents:
        return self._run(listing=False)

    def grids(self) -> SearchEvents:
        return self._run(listing=True)

    def likeliest_first(self) -> SearchEvents:
        if self.query.blocks is not None:
            yield from self.grids()
            return
        workload = Workload(self.lexicon, self.query)
        yield from workload.prepare(shards=self._shard[1])
        todo, given = workload.shard(self._shard), set[str]()
        if workload.has_rare_grids and workload.grids < FEW_GRIDS and self._shard == WHOLE:
            yield from self._symmetric_ones(given)
        with self._open_pool(workload) as pool:
            if not workload.has_rare_grids:
                yield from workload.run(pool, todo, listing=True)
                return
            with closing(hunt(workload, pool, todo)) as events:
                for event in events:
                    if isinstance(event, str) and given:
                        lines = event.splitlines(keepends=True)
                        yield "".join(filterfalse(given.__contains__, lines)) or Progress(None)
                    else:
                        yield event

    def _symmetric_ones(self, given: set[str]) -> SearchEvents:
        """Of large squares these are nearly all, and far quicker to find. It notes them."""
        if symmetric := self.query.symmetric_ones():
            search = EnumeratorSearch(self.lexicon, symmetric, self._open_pool, WHOLE)
            with closing(search.likeliest_first()) as events:
                for event in events:
                    if isinstance(event, str):
                        given.update(event.splitlines(keepends=True))
                    yield event

    def best(self, count: int, first: Sequence[Ranked], seed: int) -> SearchEvents:
        lexicon, query = self.lexicon, self.query
        return best_grids(lexicon, query, count, self._open_pool, first=first)

    def _run(self, *, listing: bool) -> SearchEvents:
        if self.query.blocks is None:
            return self._run_layout(self.query, listing=listing)
        return self._run_every_layout(listing=listing)

    def _run_layout(self, layout: Query, *, listing: bool) -> SearchEvents:
        workload = Workload(self.lexicon, layout)
        yield from workload.prepare(shards=self._shard[1])
        with self._open_pool(workload) as pool:
            yield from workload.run(pool, workload.shard(self._shard), listing=listing)

    def _run_every_layout(self, *, listing: bool) -> SearchEvents:
        from wordsworth.squares.blocks import Layouts  # most searches start faster without

        query = self.query
        vocabulary, filtering = Vocabulary(self.lexicon, query), drops_transposes(query)
        for layout in Layouts(query, vocabulary).in_order():
            yield Progress(None)
            if layout is None:
                continue
            with closing(self._run_layout(layout, listing=listing or filtering)) as events:
                for event in events:
                    if isinstance(event, Progress):
                        yield Progress(None, 0 if filtering else event.found)
                        continue
                    text = without_losers(event, query, vocabulary) if filtering else event
                    yield text if listing and text else Progress(None, text.count("\n"))
