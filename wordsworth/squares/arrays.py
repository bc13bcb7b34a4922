"""The grids of a search as one NumPy array, with no Python object for each."""

import warnings
from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from wordsworth.errors import InputError
from wordsworth.grid import cell_type, cells_of
from wordsworth.lexicon.house import Preferred
from wordsworth.lexicon.lexicon import Lexicon, as_lexicon
from wordsworth.parallel.pool import Executor
from wordsworth.squares.api import lines_found
from wordsworth.squares.finding import Finding
from wordsworth.squares.options import QueryOptions, Ranking
from wordsworth.squares.request import Request
from wordsworth.squares.search import Shard
from wordsworth.squares.selection import Selection
from wordsworth.storage import StrPath
from wordsworth.validation import Unpack

MOST_BYTES = 4 << 30


def squares_array(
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
) -> NDArray[np.uint8]:
    """The grids that `find_squares` yields, in its order, as an array of (n, rows, columns).

    A cell is its letter's index in the lexicon's alphabet, or 254 for a block. If there is no
    grid, a warning says why.

    Args:
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        limit: Only the first so many.
        best: Only so many, the most familiar.
        random: Only so many, each as likely as any other.
        prefer: Words to fit as many letters of as can be, as for `find_squares`.
        objective: "lowest" or "sum", as for `find_squares`.
        seed: Makes `random` repeatable. Another seed sends `best` down other paths.
        varied: No two grids share a word, other than those that were asked for.
        max_uses: No such word is in more than so many grids, and no two have the same words.
        seconds: Stop after this long, with the grids found so far and an `OutOfTimeWarning`.
        tries: End `best` after this much work, and not by the clock, so that it repeats.
        threads: How many to search on; by default one for each core.
        executor: Where to search instead, as for `find_squares`.
        shard: (i, n) searches only the ith, from 1, of n disjoint parts.
        clean: Leave out English slurs, obscenities and sexual terms, unless included. By default,
            `limit`, `best`, `random` and `varied` leave out those of a bundled list.
        **query: Which grids: size, pattern, trust_pattern, blocks, symmetric, distinct,
            no_transposes, diagonals, reversible, include, exclude, exclude_file, letters,
            min_score, misses, across and down. `QueryOptions` explains each.

    Raises:
        InputError: If the array would pass 4 GiB.

    Example:
        >>> squares_array("standard", symmetric=True).shape
        (541968, 5, 5)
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
    finding, cells = Finding(request, selection), bytearray()
    with closing(lines_found(finding)) as chunks:
        for lines in chunks:
            cells += cells_of(lines, lexicon.alphabet)
            if len(cells) > MOST_BYTES:
                raise InputError(
                    f"the grids take more than {MOST_BYTES >> 30} GiB: give a `limit` or a `shard`"
                )
    if not (cells or finding.stopped_by) and finding.reason:
        warnings.warn(finding.reason, stacklevel=2)
    return np.frombuffer(cells, cell_type(lexicon.alphabet)).reshape(
        -1, *request.query.pattern.shape
    )
