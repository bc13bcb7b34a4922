"""A grid and its transpose: matching their cells, and telling by their words which to keep."""

from itertools import product

from wordsworth.grid import BLOCK, EMPTY, Grid, unchecked_grid
from wordsworth.puzzles.entries import offsets_of
from wordsworth.squares.query import Query
from wordsworth.squares.vocabulary import Vocabulary


def drops_transposes(query: Query) -> bool:
    rows, columns = query.pattern.shape
    return query.no_transposes and rows == columns and not query.symmetric


def loses_to_transpose(line: str, query: Query, vocabulary: Vocabulary) -> bool:
    """Whether a solution's transpose comes first in code point order, and is a solution too."""
    twin = unchecked_grid(line, query.pattern.shape[1]).transposed()
    if str(twin) >= line or not _fits_pattern(twin, query):
        return False
    words = query.words_of(twin)
    return (
        sum(not vocabulary.allows(entry, word) for entry, word in words.items()) <= query.misses
        and set(query.include) <= set(words.values())
        and not (query.distinct and len(set(words.values())) < len(words))
    )


def without_losers(text: str, query: Query, vocabulary: Vocabulary) -> str:
    lines = text.splitlines()
    return "".join(f"{line}\n" for line in lines if not loses_to_transpose(line, query, vocabulary))


def _fits_pattern(grid: Grid, query: Query) -> bool:
    for wanted, found in zip(str(query.pattern), str(grid), strict=True):
        is_free = wanted == EMPTY and (found != BLOCK or query.blocks is not None)
        if wanted != found and not is_free:
            return False
    return all(grid[cell] in letters for cell, letters in query.classes.items())


def transposed_offsets(grid: Grid) -> list[int]:
    """For each character of a grid's line, where it is in the transpose's, if that is square."""
    offsets, (rows, columns) = list(range(len(f"{grid}\n"))), grid.shape
    if rows == columns:
        for row, column in product(range(rows), repeat=2):
            here, there = offsets_of([(row, column), (column, row)], grid)
            offsets[here] = there
    return offsets
