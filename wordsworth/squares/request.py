"""A Request: a checked query and where to run it. The functions and the command share it."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from wordsworth.errors import InputError
from wordsworth.lexicon.lexicon import Lexicon, as_lexicon
from wordsworth.parallel.opening import checked_executor, open_pool
from wordsworth.parallel.pool import Executor, Pool, worker_count
from wordsworth.squares.query import QueryOptions, make_query
from wordsworth.squares.search import WHOLE, Search, SearchEvents, Shard, checked_shard, first_grids
from wordsworth.storage import StrPath
from wordsworth.validation import kernel_seed, whole_number

# Each kind of run imports its own module, since start-up is a tenth of a short search.
if TYPE_CHECKING:
    from wordsworth.squares.checkpoint import Checkpoint
    from wordsworth.squares.estimate import Estimate


class Selection:
    """Which of a query's grids are wanted: all, or a `count` of them, picked by some `way`."""

    def __init__(
        self,
        *,
        limit: int | None = None,
        best: int | None = None,
        random: int | None = None,
        seed: int | None = None,
    ) -> None:
        counts = {"limit": limit, "best": best, "random": random}
        ways = [way for way, count in counts.items() if count is not None]
        if len(ways) > 1:
            raise InputError(f"`{ways[0]}` and `{ways[1]}` cannot be used together")
        if seed is not None and random is None:
            raise InputError("`seed` goes with `random`")
        self.way = ways[0] if ways else None
        self.count = whole_number(self.way, counts[self.way], 0) if self.way else None
        self.seed = seed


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

    def _open_pool(self, search: Search) -> AbstractContextManager[Pool]:
        return open_pool(search, self.threads, self._executor)

    def _run(self, *, listing: bool) -> SearchEvents:
        search = Search(self.lexicon, self.query, shards=self.shard[1])
        with self._open_pool(search) as pool:
            yield from search.run(pool, search.shard(self.shard), listing=listing)

    def count(self) -> SearchEvents:
        return self._run(listing=False)

    def find(self, selection: Selection) -> SearchEvents:
        if selection.count is None:
            return self._run(listing=True)
        if selection.way != "limit" and self.shard != WHOLE:
            raise InputError(f"`shard` cannot be used with `{selection.way}`")
        if selection.way == "limit" or selection.count == 0:
            return first_grids(self._run(listing=True), selection.count)
        from wordsworth.squares import choosing

        if selection.way == "best":
            return choosing.best_grids(self.lexicon, self.query, selection.count, self._open_pool)
        return choosing.random_grids(
            self.lexicon, self.query, selection.count, _seed(selection.seed), self._open_pool
        )

    def estimate(self, seed: int | None) -> Estimate:
        from wordsworth.squares.estimate import estimate

        search = Search(self.lexicon, self.query, shards=self.shard[1])
        with self._open_pool(search) as pool:
            return estimate(search, pool, search.shard(self.shard), _seed(seed))

    def checkpoint(
        self, path: StrPath, output: StrPath | None = None, style: str | None = None
    ) -> AbstractContextManager[Checkpoint]:
        from wordsworth.squares.checkpoint import open_checkpoint

        return open_checkpoint(path, self.lexicon, self.query, self.shard, output, style)

    def resume(self, checkpoint: Checkpoint) -> SearchEvents:
        with self._open_pool(checkpoint.search) as pool:
            yield from checkpoint.run(pool)


def _seed(seed: int | None) -> int:
    return kernel_seed(None) if seed is None else whole_number("seed", seed, 0)
