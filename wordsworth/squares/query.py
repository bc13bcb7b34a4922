"""A Query: which grids are wanted."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypedDict

from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, Cell, Grid, cell_name
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.house import typed_word, typed_words, words_in_files
from wordsworth.lexicon.scores import MAX_SCORE
from wordsworth.squares.layout import DOWN, Entry, entries_of
from wordsworth.storage import StrPath
from wordsworth.validation import boolean, instance_of, refuse, whole_number

DEFAULT_SIZE = 5


class QueryOptions(TypedDict, total=False):
    """The keywords that choose grids, for `count_squares`, `find_squares` and `estimate_squares`.

    With none of them, words may repeat, and a grid and its transpose both count.

    Attributes:
        size: The side of a square, or (rows, columns). Sides are 2 to 15; 5 by default.
        pattern: Fixed letters and blocks, such as "#../.a./..#". It sets the size.
        symmetric: Each row equals its column.
        distinct: No word twice. In a symmetric grid the columns are not counted.
        no_transposes: Of a grid and its transpose, only the first in code point order.
        diagonals: Both long diagonals, read from the top, are words too.
        include: A word, or several, that must each be an entry. They need not be in the list.
        exclude: A word, or several, to leave out.
        exclude_file: A file of words to leave out, or several files.
        letters: The letters that the grid must use, each as often as it is given.
        min_score: Use only words that score this much; 50 and up is everyday.
    """

    size: int | tuple[int, int] | None
    pattern: str | Grid | None
    symmetric: bool
    distinct: bool
    no_transposes: bool
    diagonals: bool
    include: str | Iterable[str]
    exclude: str | Iterable[str]
    exclude_file: StrPath | Iterable[StrPath] | None
    letters: str | None
    min_score: int | None


@dataclass(frozen=True)
class Query:
    pattern: Grid
    symmetric: bool
    distinct: bool
    no_transposes: bool
    diagonals: bool
    include: tuple[str, ...]
    exclude: frozenset[str]
    letters: str | None  # sorted
    min_score: int | None

    @cached_property
    def entries(self) -> list[Entry]:
        """The entries to fill. In a symmetric grid the rows stand for the columns too."""
        entries = entries_of(self.pattern, diagonals=self.diagonals)
        return [e for e in entries if e.direction != DOWN] if self.symmetric else entries

    def canonical(self, cell: Cell) -> Cell:
        """One name for the cells that must hold the same letter."""
        return (cell[1], cell[0]) if self.symmetric and cell[0] > cell[1] else cell

    def describe(self) -> dict[str, Any]:
        """As plain JSON values."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        words = {"include": list(self.include), "exclude": sorted(self.exclude)}
        return values | words | {"pattern": str(self.pattern)}


def make_query(lexicon: Lexicon, options: QueryOptions) -> Query:
    """Check the options against each other and the list, and spell them as the list does."""
    unknown = options.keys() - QueryOptions.__annotations__.keys()
    if unknown:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    letters, min_score = options.get("letters"), options.get("min_score")
    if letters is not None:
        unspaced = "".join(instance_of("letters", letters, str).split())
        letters = "".join(sorted(typed_word(unspaced, "letters", lexicon)))
    if min_score is not None:
        min_score = whole_number("min_score", min_score, -MAX_SCORE, MAX_SCORE)
    excluded = typed_words(options.get("exclude", ()), "exclude", lexicon)
    query = Query(
        pattern=_pattern(options.get("size"), options.get("pattern"), lexicon),
        symmetric=boolean("symmetric", options.get("symmetric")),
        distinct=boolean("distinct", options.get("distinct")),
        no_transposes=boolean("no_transposes", options.get("no_transposes")),
        diagonals=boolean("diagonals", options.get("diagonals")),
        include=tuple(sorted(typed_words(options.get("include", ()), "include", lexicon))),
        exclude=excluded | words_in_files(options.get("exclude_file"), lexicon),
        letters=letters,
        min_score=min_score,
    )
    _check_shape(query)
    _check_words(query, lexicon)
    return query


def _pattern(
    size: int | tuple[int, int] | None, pattern: str | Grid | None, lexicon: Lexicon
) -> Grid:
    blank = Grid.empty(DEFAULT_SIZE if size is None else size)
    if pattern is None:
        return blank
    if not isinstance(pattern, str | Grid):
        refuse("pattern", "a Grid or its text", pattern)
    grid = Grid.parse(lexicon.spell(str(pattern)))
    if size is not None and grid.shape != blank.shape:
        raise InputError("`size` is {}x{} but `pattern` is {}x{}".format(*blank.shape, *grid.shape))
    return grid


def _check_shape(query: Query) -> None:
    rows, columns = query.pattern.shape
    for keyword, wanted in (("symmetric", query.symmetric), ("diagonals", query.diagonals)):
        if wanted and rows != columns:
            raise InputError(f"`{keyword}` needs a square, but the grid is {rows}x{columns}")
    entries = entries_of(query.pattern, diagonals=query.diagonals)
    if not entries:
        raise InputError("`pattern` has no room for a word")
    covered = {cell for entry in entries for cell in entry.cells}
    for cell in query.pattern.empty_cells:
        if cell not in covered:
            raise InputError(f"{cell_name(cell)} of `pattern` is in no word: fill it or block it")
    cells = rows * columns - str(query.pattern).count(BLOCK)
    if query.letters is not None and len(query.letters) != cells:
        raise InputError(f"`letters` has {len(query.letters)} letters, but the grid takes {cells}")


def _check_words(query: Query, lexicon: Lexicon) -> None:
    lengths = {len(entry.cells) for entry in entries_of(query.pattern, diagonals=query.diagonals)}
    for word in query.include:
        if word in query.exclude:
            raise InputError(f"{word} is both included and excluded")
        if len(word) not in lengths:
            raise InputError(f"cannot include {word}: the grid has no entry of {len(word)} letters")
    for length in sorted(lengths - set(map(len, query.include))):
        if not lexicon.words(length):
            raise InputError(f"{lexicon.name} has no word of {length} letters")
