"""The public functions for word squares."""

import warnings
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property

from wordsworth.errors import OutOfTimeWarning
from wordsworth.grid import Grid, unchecked_grid
from wordsworth.lexicon.house import Preferred
from wordsworth.lexicon.lexicon import Lexicon, as_lexicon
from wordsworth.parallel.pool import Executor
from wordsworth.squares.estimate import Estimate, estimate
from wordsworth.squares.finding import Finding
from wordsworth.squares.options import QueryOptions, Ranking
from wordsworth.squares.request import Request
from wordsworth.squares.search import Progress, Shard
from wordsworth.squares.selection import Selection
from wordsworth.squares.vocabulary import Vocabulary
from wordsworth.storage import StrPath
from wordsworth.validation import Unpack, instance_of, refuse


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
        """Whether `seconds` has cut the search short."""
        return self._finding.stopped_by == "seconds"

    @property
    def is_uneven(self) -> bool:
        """Whether `random` met too many grids to count, and so its draw is not exactly uniform."""
        return self._finding.is_uneven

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

    def misses_in(self, grid: Grid) -> list[str]:
        """The entries of one of its grids that are no words.

        Args:
            grid: One that it has given.
        """
        shape = self._finding.request.query.pattern.shape
        if instance_of("grid", grid, Grid).shape != shape:
            refuse("grid", "{}x{}, as those of the search are".format(*shape), grid)
        return [*self._vocabulary.misses_in(str(grid)).values()]

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._finding.request.lexicon, self._finding.request.query)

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
            no_transposes, diagonals, reversible, include, exclude, exclude_file, letters,
            min_score, misses, across and down. `QueryOptions` explains each.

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

    with open_checkpoint(request, checked_path(checkpoint, request.lexicon)) as saved:
        for _ in saved.events():
            pass
    return saved.count


def count_by_word(
    lexicon: Lexicon | StrPath = "standard",
    *,
    threads: int | None = None,
    executor: Executor | str | None = None,
    shard: Shard | None = None,
    clean: bool = False,
    **query: Unpack[QueryOptions],
) -> dict[str, int]:
    """For each word that is in some grid, the number of grids that have it, the commonest first.

    Args:
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        threads: How many to search on; by default one for each core.
        executor: Where to search instead, as for `count_squares`.
        shard: (i, n) searches only the ith, from 1, of n disjoint parts.
        clean: Leave out English slurs, obscenities and sexual terms, unless included.
        **query: Which grids: size, pattern, trust_pattern, blocks, symmetric, distinct,
            no_transposes, diagonals, reversible, include, exclude, exclude_file, letters,
            min_score, misses, across and down. `QueryOptions` explains each.

    Example:
        >>> count_by_word(Lexicon(["at", "to", "ox"]), size=2)
        {'to': 2, 'at': 1, 'ox': 1}
    """
    from wordsworth.squares.by_word import WordCounts  # most searches start faster without

    lexicon = as_lexicon(lexicon, clean=clean)
    counts = WordCounts(Request(lexicon, query, threads=threads, executor=executor, shard=shard))
    for _ in counts.events():
        pass
    return counts.commonest_first()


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
        limit: Only so many, looked for where they are likeliest.
        best: Only so many, the highest by `prefer` and `objective`. A word that was included,
            preferred or typed counts as the most familiar.
        random: Only so many, each as likely as any other.
        prefer: Words to fit as many letters of as can be, before anything else counts: a file's
            path, or a list of words and Paths. They join the list. This implies `best=1`.
        objective: What counts next: "lowest", the lowest score and then the sum, which is the
            default; or "sum" alone. This implies `best=1`.
        seed: Makes `random` repeatable. Another seed sends `best` down other paths.
        varied: No two grids share a word, other than those that were asked for.
        max_uses: No such word is in more than so many grids, and no two have the same words.
        seconds: Stop this long after the first grid is asked for, with an `OutOfTimeWarning`.
            For `best`, that gives the best so far.
        tries: End `best` after this much work, and not by the clock, so that it repeats.
        threads: How many to search on; by default one for each core.
        executor: Where to search instead: a concurrent.futures executor, a Dask client or a
            Dask scheduler's address.
        shard: (i, n) searches only the ith, from 1, of n disjoint parts.
        clean: Leave out English slurs, obscenities and sexual terms, unless included. By default,
            `limit`, `best`, `random` and `varied` leave out those of a bundled list.
        **query: Which grids: size, pattern, trust_pattern, blocks, symmetric, distinct,
            no_transposes, diagonals, reversible, include, exclude, exclude_file, letters,
            min_score, misses, across and down. `QueryOptions` explains each.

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
    seconds: float | None = None,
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
        seconds: How long to sample for; about five by default.
        threads: How many to search on; by default one for each core.
        executor: Where to search instead: a concurrent.futures executor, a Dask client or a
            Dask scheduler's address.
        shard: (i, n) predicts for only the ith, from 1, of n disjoint parts.
        clean: Leave out English slurs, obscenities and sexual terms, unless included.
        **query: Which grids: size, pattern, trust_pattern, blocks, symmetric, distinct,
            no_transposes, diagonals, reversible, include, exclude, exclude_file, letters,
            min_score, misses, across and down. `QueryOptions` explains each.

    Raises:
        InputError: If too little of the search can be sampled, as in a large crossword.

    Example:
        >>> estimate = estimate_squares("common", size=3)
        >>> estimate.share_searched, estimate.grids.value == count_squares("common", size=3)
        (1.0, True)
    """
    lexicon = as_lexicon(lexicon, clean=clean)
    request = Request(lexicon, query, threads=threads, executor=executor, shard=shard)
    return estimate(request, seed, seconds)[0]


def lines_found(finding: Finding) -> Generator[str, None, None]:
    """Each text holds whole lines, a grid on each."""
    has_warned = False
    with closing(finding.events()) as events:
        for event in events:
            if isinstance(event, str):
                yield event
            elif event.stopped_by == "seconds" and not has_warned:
                has_warned = True
                warnings.warn(
                    f"`seconds` ran out; {finding.reason}", OutOfTimeWarning, stacklevel=4
                )


def _as_grids(chunks: Generator[str, None, None], width: int) -> Generator[Grid, None, None]:
    with closing(chunks):
        for lines in chunks:
            for line in lines.splitlines():
                yield unchecked_grid(line, width)
