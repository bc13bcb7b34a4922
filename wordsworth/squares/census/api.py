"""The public function for a census."""

from collections.abc import Iterable
from contextlib import closing

from wordsworth.lexicon.lexicon import Lexicon, as_lexicon
from wordsworth.parallel.pool import Executor
from wordsworth.squares.census.results import Census
from wordsworth.squares.census.running import CensusRun
from wordsworth.squares.census.shapes import DEFAULT_SIZES, Sizes
from wordsworth.squares.checkpoint import checked_path
from wordsworth.squares.options import QueryOptions
from wordsworth.storage import StrPath
from wordsworth.validation import OnProgress, reporter

ALL_THE_WORK = 10_000


def census(
    lexicon: Lexicon | StrPath = "standard",
    *,
    sizes: Sizes = DEFAULT_SIZES,
    symmetric: bool = False,
    distinct: bool = False,
    no_transposes: bool = False,
    diagonals: bool = False,
    reversible: bool = False,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    exclude_file: StrPath | Iterable[StrPath] | None = None,
    min_score: int | None = None,
    clean: bool | None = None,
    threads: int | None = None,
    executor: Executor | str | None = None,
    checkpoint: StrPath | None = None,
    progress: OnProgress | None = None,
) -> Census:
    """Count the grids of every shape in a range, and find each shape's most familiar one.

    Args:
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        sizes: "2-10" or range(2, 11) is every shape with both sides in that range. 5 is one
            square, "4x11" one shape, and "3x2-15" all with three rows. Join several with commas,
            or put them in a list, where a shape may also be (rows, columns).
        symmetric: Each row equals its column. Only the square shapes are taken.
        distinct: No word twice. In a symmetric grid the columns are not counted.
        no_transposes: Of a square and its transpose, only the first in code point order.
        diagonals: Both long diagonals are words too. Only the square shapes are taken.
        reversible: Every entry is a word backwards too.
        include: A word, or several, that must each be an entry. A shape with no entry of such a
            length has no grids.
        exclude: A word, or several, to leave out.
        exclude_file: A file of words to leave out, or several files.
        min_score: Use only words that score this much; 50 and up is everyday.
        clean: Leave out English slurs, obscenities and sexual terms, unless included. By default
            they are counted, but a bundled list's are in no most familiar grid.
        threads: How many to search on; by default one for each core.
        executor: Where to search instead: a concurrent.futures executor, a Dask client or a
            Dask scheduler's address.
        checkpoint: A file to save progress in. A call with the same words and constraints goes
            on from it, whatever its `sizes`.
        progress: Called now and then with an estimate of the work done, and the work in all.

    Example:
        >>> shapes = census("common", sizes="2-4")
        >>> len(shapes), shapes[3, 3].count, shapes[2, 4].best.shape
        (9, 41068, (2, 4))
    """
    lexicon, report = as_lexicon(lexicon, clean=clean), reporter(progress)
    options = QueryOptions(
        symmetric=symmetric,
        distinct=distinct,
        no_transposes=no_transposes,
        diagonals=diagonals,
        reversible=reversible,
        include=include,
        exclude=exclude,
        exclude_file=exclude_file,
        min_score=min_score,
    )
    work = CensusRun(lexicon, sizes, options, threads=threads, executor=executor, clean=clean)
    if checkpoint is not None:
        checkpoint = checked_path(checkpoint, lexicon)
    with closing(work.run(checkpoint)) as events:
        for each in events:
            report(int(each.fraction * ALL_THE_WORK), ALL_THE_WORK)
    report(ALL_THE_WORK, ALL_THE_WORK)
    return Census(work.counted)
