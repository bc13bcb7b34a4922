"""The public functions for word squares."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING, Any

from wordsworth.grid import Grid, unchecked_grid
from wordsworth.lexicon import Lexicon
from wordsworth.squares.query import QueryOptions
from wordsworth.squares.request import Request
from wordsworth.squares.search import Progress, Results, Shard
from wordsworth.storage import StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from wordsworth.squares.estimate import Estimate


def count_squares(
    lexicon: Lexicon | StrPath = "standard",
    *,
    threads: int | None = None,
    executor: Any = None,
    shard: Shard | None = None,
    checkpoint: StrPath | None = None,
    **query: Unpack[QueryOptions],
) -> int:
    """Count the grids whose rows and columns are all words.

    The keywords that choose grids mirror the flags of `wordsworth squares`: size, pattern,
    symmetric, distinct, no_transposes, diagonals, include, exclude, exclude_file, letters and
    min_score. `executor` is a concurrent.futures executor, a Dask client or a scheduler's address.
    """
    request = Request(lexicon, query, threads, executor, shard)
    if checkpoint is None:
        return sum(step.found for step in request.count() if isinstance(step, Progress))
    saved = request.checkpoint(checkpoint)
    for _ in request.resume(saved):
        pass
    return saved.count


def find_squares(
    lexicon: Lexicon | StrPath = "standard",
    *,
    limit: int | None = None,
    best: int | None = None,
    random: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Any = None,
    shard: Shard | None = None,
    **query: Unpack[QueryOptions],
) -> Generator[Grid, None, None]:
    """Yield the grids that `count_squares` counts, searching only a little ahead of the reader.

    Give at most one of `limit` (the first so many), `best` and `random`. The order, and what a
    seed gives, are the same on any number of threads but may change between releases.
    """
    request = Request(lexicon, query, threads, executor, shard)
    results = request.find(limit=limit, best=best, random=random, seed=seed)
    return _as_grids(results, request.query.pattern.shape[1])


def estimate_squares(
    lexicon: Lexicon | StrPath = "standard",
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Any = None,
    shard: Shard | None = None,
    **query: Unpack[QueryOptions],
) -> Estimate:
    """Predict what `count_squares` would return and its CPU time, from a few seconds' sample."""
    return Request(lexicon, query, threads, executor, shard).estimate(seed)


def _as_grids(results: Results, width: int) -> Generator[Grid, None, None]:
    with closing(results):
        for result in results:
            if isinstance(result, str):
                for line in result.splitlines():
                    yield unchecked_grid(line, width)
