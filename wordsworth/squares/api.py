"""The public functions for word squares."""

import warnings
from collections.abc import Generator, Iterator
from contextlib import closing

from wordsworth.errors import OutOfTimeWarning
from wordsworth.grid import Grid, unchecked_grid
from wordsworth.lexicon.house import Preferred
from wordsworth.lexicon.lexicon import Lexicon, as_lexicon
from wordsworth.parallel.pool import Executor
from wordsworth.squares.estimate import Estimate, estimate
from wordsworth.squares.finding import Finding, Selection
from wordsworth.squares.options import QueryOptions, Ranking
from wordsworth.squares.request import Request
from wordsworth.squares.search import Progress, Shard
from wordsworth.storage import StrPath
from wordsworth.validation import Unpack


class FoundGrids(Iterator[Grid]):
    """What `find_squares` returns: an iterator of grids, which can say why it gave no more.

    Example:
        >>> grids = find_squares(pattern="qx./.../...")
        >>> list(grids), grids.is_out_of_time, grids.reason
        ([], False, 'no grid exists: no 3-letter word matches qx. in row 1')
    """

    def __init__(self, finding: Finding) -> None:
        self._finding = finding
        self._grids = _as_grids(lines_found(finding), finding.request.query.pattern.shape[1])

    @property
    def is_out_of_time(self) -> bool:
        """Whether `seconds` or `tries` has cut the search short."""
        return self._finding.is_out_of_time

    @property
    def is_proven(self) -> bool:
        """Once it has ended: whether it was a search for the best, and there are none better."""
        return self._finding.is_proven

    @property
    def account(self) -> str | None:
        """Of a search for the best: what its first grid has, and how much more one could have."""
        return self._finding.account

    @property
    def reason(self) -> str | None:
        """Once it has ended: why it gave no grid, too few, or unproven ones. Otherwise None.

        Working that out can take a second search of a few seconds.
        """
        return self._finding.reason

    def __next__(self) -> Grid:
        return next(self._grids)

    def close(self) -> None:
        """Stop the search."""
        self._grids.close()


def count_squares(
    lexicon: Lexicon | StrPath = "standard",
    *,
    threads: int | None = None,
    executor: Executor | str | None = None,
    shard: Shard | None = None,
    checkpoint: StrPath | None = None,
    clean: bool = False,
    **query: Unpack[QueryOptions],
) -> int:
    """Count the grids whose rows and columns are all words.

    Args:
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        threads: How many to search on; by default one for each core.
        executor: Where to search instead: a concurrent.futures executor, a Dask client or a
            Dask scheduler's address.
        shard: (i, n) searches only the ith, from 1, of n disjoint parts.
        checkpoint: A file to save progress in. The same call goes on from it.
        clean: Leave out English slurs, obscenities and sexual terms, unless included.
        **query: Which grids: size, pattern, trust_pattern, blocks, symmetric, distinct,
            no_transposes, diagonals, reversible, include, exclude, exclude_file, letters and
            min_score. `QueryOptions` explains each.

    Example:
        >>> count_squares("standard", size=5, symmetric=True)
        541968
    """
    lexicon = as_lexicon(lexicon, clean=clean)
    request = Request(lexicon, query, threads=threads, executor=executor, shard=shard)
    if checkpoint is None:
        events = request.search("count").count()
        return sum(event.found for event in events if isinstance(event, Progress))
    from wordsworth.squares.checkpoint import checked_path, open_checkpoint  # slow to load

    with open_checkpoint(request, checked_path(checkpoint, lexicon)) as saved:
        for _ in saved.events():
            pass
    return saved.count


def find_squares(
    lexicon: Lexicon | StrPath = "standard",
    *,
    limit: int | None = None,
    best: int | None = None,
    random: int | None = None,
    prefer: Preferred | None = None,
    objective: str | None = None,
    seed: int | None = None,
    varied: bool = False,
    max_uses: int | None = None,
    seconds: float | None = None,
    tries: int | None = None,
    threads: int | None = None,
    executor: Executor | str | None = None,
    shard: Shard | None = None,
    clean: bool | None = None,
    **query: Unpack[QueryOptions],
) -> FoundGrids:
    """Yield the grids that `count_squares` counts, searching only a little ahead of the reader.

    Give at most one of `limit`, `best` and `random`. The order, and what a seed gives, are the
    same on any number of threads but may change between releases. Closing the iterator stops
    the search. If it ends with no grid, or with too few, its `reason` says why.

    Args:
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        limit: Only the first so many.
        best: Only so many, the highest by `prefer` and `objective`. A word that was included,
            preferred or typed counts as the most familiar.
        random: Only so many, spread over the search.
        prefer: Words to fit as many letters of as can be, before anything else counts: a file's
            path, or a list of words and Paths. They join the list. This implies `best=1`.
        objective: What counts next: "lowest", the lowest score and then the sum, which is the
            default; or "sum" alone. This implies `best=1`.
        seed: Makes `random` repeatable. Another seed sends `best` down other paths.
        varied: No two grids share a word, other than those that were asked for.
        max_uses: No such word is in more than so many grids, and no two have the same words.
        seconds: Stop this long after the first grid is asked for, with an `OutOfTimeWarning`.
            For `best`, that gives the best so far.
        tries: Stop improving the first grid after this much work, which repeats exactly.
        threads: How many to search on; by default one for each core.
        executor: Where to search instead: a concurrent.futures executor, a Dask client or a
            Dask scheduler's address.
        shard: (i, n) searches only the ith, from 1, of n disjoint parts.
        clean: Leave out English slurs, obscenities and sexual terms, unless included. By default,
            `limit`, `best`, `random` and `varied` leave out those of a bundled list.
        **query: Which grids: size, pattern, trust_pattern, blocks, symmetric, distinct,
            no_transposes, diagonals, reversible, include, exclude, exclude_file, letters and
            min_score. `QueryOptions` explains each.

    Example:
        >>> pattern = "heart/...../...../...../trend"
        >>> next(find_squares("common", pattern=pattern, symmetric=True, best=1)).rows
        ('heart', 'ember', 'abuse', 'resin', 'trend')
    """
    lexicon = as_lexicon(lexicon, clean=clean)
    ranking = Ranking(prefer, objective)
    request = Request(
        lexicon, query, threads=threads, executor=executor, shard=shard, ranking=ranking
    )
    selection = Selection(
        limit=limit,
        best=best,
        random=random,
        seed=seed,
        varied=varied,
        max_uses=max_uses,
        seconds=seconds,
        tries=tries,
        clean=clean,
        ranking=ranking,
    )
    return FoundGrids(Finding(request, selection))


def estimate_squares(
    lexicon: Lexicon | StrPath = "standard",
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | str | None = None,
    shard: Shard | None = None,
    clean: bool = False,
    **query: Unpack[QueryOptions],
) -> Estimate:
    """Predict what `count_squares` would return and its CPU time, from a few seconds' sample.

    Args:
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        seed: Chooses the sample.
        threads: How many to search on; by default one for each core.
        executor: Where to search instead: a concurrent.futures executor, a Dask client or a
            Dask scheduler's address.
        shard: (i, n) predicts for only the ith, from 1, of n disjoint parts.
        clean: Leave out English slurs, obscenities and sexual terms, unless included.
        **query: Which grids: size, pattern, trust_pattern, blocks, symmetric, distinct,
            no_transposes, diagonals, reversible, include, exclude, exclude_file, letters and
            min_score. `QueryOptions` explains each.

    Raises:
        InputError: If too little of the search can be sampled, as in a large crossword.

    Example:
        >>> estimate = estimate_squares("common", size=3)
        >>> estimate.share_searched, estimate.grids.value == count_squares("common", size=3)
        (1.0, True)
    """
    lexicon = as_lexicon(lexicon, clean=clean)
    return estimate(Request(lexicon, query, threads=threads, executor=executor, shard=shard), seed)


def lines_found(finding: Finding) -> Generator[str, None, None]:
    """Each text holds whole lines, a grid on each."""
    has_warned = False
    with closing(finding.events()) as events:
        for event in events:
            if isinstance(event, str):
                yield event
            elif event.is_out_of_time and finding.is_past_deadline and not has_warned:
                has_warned = True
                warnings.warn(
                    f"`seconds` ran out; {finding.reason}", OutOfTimeWarning, stacklevel=4
                )


def _as_grids(chunks: Generator[str, None, None], width: int) -> Generator[Grid, None, None]:
    with closing(chunks):
        for lines in chunks:
            for line in lines.splitlines():
                yield unchecked_grid(line, width)
