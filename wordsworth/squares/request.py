"""A Request: a checked query and where to run it. The functions and the command share it."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from wordsworth.errors import InputError, whole_number
from wordsworth.lexicon.lexicon import Lexicon, as_lexicon
from wordsworth.parallel.opening import open_pool
from wordsworth.parallel.pool import Pool, worker_count
from wordsworth.squares.query import QueryOptions, make_query
from wordsworth.squares.search import WHOLE, Results, Search, Shard, checked_shard, first_grids
from wordsworth.storage import StrPath

# Each kind of run imports its own module, since start-up is a tenth of a short search.
if TYPE_CHECKING:
    from wordsworth.squares.checkpoint import Checkpoint
    from wordsworth.squares.estimate import Estimate


class Request:
    def __init__(
        self,
        lexicon: Lexicon | StrPath,
        options: QueryOptions,
        threads: int | None,
        executor: Any,
        shard: Shard | None,
    ) -> None:
        self.lexicon = as_lexicon(lexicon)
        self.query = make_query(self.lexicon, options)
        self.threads, self.shard = worker_count("threads", threads), checked_shard(shard)
        self._executor = executor

    def _open_pool(self, search: Search) -> AbstractContextManager[Pool]:
        return open_pool(search, self.threads, self._executor)

    def _run(self, *, listing: bool) -> Results:
        search = Search(self.lexicon, self.query, shards=self.shard[1])
        with self._open_pool(search) as pool:
            yield from search.run(pool, search.shard(self.shard), listing=listing)

    def count(self) -> Results:
        return self._run(listing=False)

    def find(
        self, *, limit: int | None, best: int | None, random: int | None, seed: int | None
    ) -> Results:
        from wordsworth.squares import choosing

        amounts = {"--limit": limit, "--best": best, "--random": random}
        given = {flag: whole_number(flag, n, 0) for flag, n in amounts.items() if n is not None}
        if len(given) > 1:
            raise InputError(f"{' and '.join(given)} cannot be used together")
        if seed is not None and random is None:
            raise InputError("--seed goes with --random")
        if self.shard != WHOLE and (best is not None or random is not None):
            raise InputError(f"--shard cannot be used with {min(given)}")
        if best:
            return choosing.best_grids(self.lexicon, self.query, best, self._open_pool)
        if random:
            return choosing.random_grids(
                self.lexicon, self.query, random, _seed(seed), self._open_pool
            )
        results = self._run(listing=True)
        return first_grids(results, min(given.values())) if given else results

    def estimate(self, seed: int | None) -> Estimate:
        from wordsworth.squares.estimate import estimate

        search = Search(self.lexicon, self.query, shards=self.shard[1])
        with self._open_pool(search) as pool:
            return estimate(search, pool, search.shard(self.shard), _seed(seed))

    def checkpoint(
        self, path: StrPath, output: StrPath | None = None, form: str | None = None
    ) -> Checkpoint:
        from wordsworth.squares.checkpoint import Checkpoint

        return Checkpoint(path, self.lexicon, self.query, self.shard, output, form)

    def resume(self, checkpoint: Checkpoint) -> Results:
        with self._open_pool(checkpoint.search) as pool:
            yield from checkpoint.run(pool)


def _seed(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "big") if seed is None else whole_number("seed", seed, 0)
