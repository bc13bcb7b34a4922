"""The keywords that choose grids, and checking them."""

import os
import re
import warnings
from collections.abc import Iterable
from typing import TypedDict

from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, MAX_SIDE, Grid, cell_name
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.house import typed_word, typed_words, words_in_files
from wordsworth.lexicon.lexicon import tiers_of, unscored_among_scored
from wordsworth.lexicon.options import MAX_SCORE, UNSCORED
from wordsworth.squares.entries import entries_of
from wordsworth.squares.query import Pattern, Query
from wordsworth.storage import StrPath
from wordsworth.text import counted
from wordsworth.validation import boolean, file_path, refuse, whole_number

DEFAULT_SIZE = 5
MOST_INCLUDED = 160
_CLASS = re.compile(r"\[([^\[\]/\n]*)\]")
_FILE_NAME = re.compile(r"[^/]*|.*\.(txt|i?puz)", re.IGNORECASE)


class QueryOptions(TypedDict, total=False):
    """The keywords that choose grids, for `count_squares`, `find_squares` and `estimate_squares`.

    With none of them, words may repeat, and a grid and its transpose both count.

    Attributes:
        size: The side of a square, or (rows, columns). Sides are 2 to 15; 5 by default.
        pattern: Fixed letters and blocks, such as "#../.a./..#", where "[aeiou]" is a cell with
            one of those letters; or the path of a text, .ipuz or .puz file. It sets the size.
        trust_pattern: An entry typed in full need not be in the list. A file implies this.
        blocks: Place up to this many more blocks: with half-turn symmetry, the other cells
            connected, and no run under three cells.
        symmetric: Each row equals its column.
        distinct: No word twice. In a symmetric grid the columns are not counted.
        no_transposes: Of a grid and its transpose, only the first in code point order.
        diagonals: Both long diagonals, read from the top, are words too.
        reversible: Every entry is a word backwards too.
        include: A word or phrase, or several, that must each be an entry. They need not be in
            the list.
        exclude: A word, or several, to leave out.
        exclude_file: A file of words to leave out, or several files.
        letters: The letters that the grid must use, each as often as it is given.
        min_score: Use only words that score this much; 50 and up is everyday.
    """

    size: int | tuple[int, int] | None
    pattern: Grid | StrPath | None
    trust_pattern: bool
    blocks: int | None
    symmetric: bool
    distinct: bool
    no_transposes: bool
    diagonals: bool
    reversible: bool
    include: str | Iterable[str]
    exclude: str | Iterable[str]
    exclude_file: StrPath | Iterable[StrPath] | None
    letters: str | None
    min_score: int | None


def make_query(lexicon: Lexicon, options: QueryOptions) -> Query:
    """Check the options against each other and the list, and spell them as the list does."""
    query = spelled_query(lexicon, options)
    _check_shape(query)
    query = query.with_typed_entries()
    _check_words(query, lexicon)
    if query.min_score is not None:
        mention_unscored(lexicon, query.lengths, "`min_score`")
    return query


def mention_unscored(lexicon: Lexicon, lengths: Iterable[int], purpose: str) -> None:
    """Say so if a choice by score must set words that have none against those that have."""
    if words := unscored_among_scored(lexicon, lengths):
        warnings.warn(
            f"no list scores {counted(len(words), 'word')}, such as {words[len(words) // 2]},"
            f" so each counts as {UNSCORED} for {purpose}: `default_score` settles it",
            stacklevel=3,
        )


def spelled_query(lexicon: Lexicon, options: QueryOptions) -> Query:
    """With only the checks that hold whatever the grid's shape."""
    unknown = options.keys() - QueryOptions.__annotations__.keys()
    if unknown:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    letters, min_score = options.get("letters"), options.get("min_score")
    if letters is not None:
        letters = "".join(sorted(typed_word(letters, "letters", lexicon, joined=True)))
    if min_score is not None:
        min_score = whole_number("min_score", min_score, -MAX_SCORE, MAX_SCORE)
    excluded = typed_words(options.get("exclude", ()), "exclude", lexicon, joined=True)
    pattern, blocks = (
        _pattern(options.get("size"), options.get("pattern"), lexicon),
        options.get("blocks"),
    )
    phrases = options.get("include", ())
    query = Query(
        pattern=pattern.grid,
        classes=pattern.classes,
        trust_pattern=boolean("trust_pattern", options.get("trust_pattern"))
        or pattern.is_from_file,
        blocks=None if blocks is None else whole_number("blocks", blocks, 0, MAX_SIDE**2),
        reversible=boolean("reversible", options.get("reversible")),
        symmetric=boolean("symmetric", options.get("symmetric")),
        distinct=boolean("distinct", options.get("distinct")),
        no_transposes=boolean("no_transposes", options.get("no_transposes")),
        diagonals=boolean("diagonals", options.get("diagonals")),
        include=tuple(sorted(typed_words(phrases, "include", lexicon, joined=True))),
        exclude=excluded | words_in_files(options.get("exclude_file"), lexicon),
        letters=letters,
        min_score=min_score,
    )
    if both := query.exclude.intersection(query.include):
        raise InputError(f"{min(both)} is both included and excluded")
    return query


def _pattern(
    size: int | tuple[int, int] | None, given: Grid | StrPath | None, lexicon: Lexicon
) -> Pattern:
    blank = Grid.empty(DEFAULT_SIZE if size is None else size)
    if given is None:
        return Pattern(blank, classes={})
    pattern = _as_pattern(given, lexicon)
    if size is not None and pattern.grid.shape != blank.shape:
        shapes = *blank.shape, *pattern.grid.shape
        raise InputError("`size` is {}x{} but `pattern` is {}x{}".format(*shapes))
    return pattern


def _check_shape(query: Query) -> None:
    rows, columns = query.pattern.shape
    for keyword, wanted in (("symmetric", query.symmetric), ("diagonals", query.diagonals)):
        if wanted and rows != columns:
            raise InputError(f"`{keyword}` needs a square, but the grid is {rows}x{columns}")
    entries = entries_of(query.pattern, diagonals=query.diagonals)
    if not entries:
        raise InputError("`pattern` has no room for a word")
    if query.blocks is not None:  # which may yet mend a loose cell, or leave fewer to fill
        return
    covered = {cell for entry in entries for cell in entry.cells}
    for cell in query.pattern.empty_cells:
        if cell not in covered:
            raise InputError(f"{cell_name(cell)} of `pattern` is in no word: fill it or block it")
    cells = rows * columns - str(query.pattern).count(BLOCK)
    if query.letters is not None and len(query.letters) != cells:
        raise InputError(f"`letters` has {len(query.letters)} letters, but the grid takes {cells}")


def _check_words(query: Query, lexicon: Lexicon) -> None:
    entries = entries_of(query.pattern, diagonals=query.diagonals)
    lengths = query.lengths | {len(entry.cells) for entry in entries}
    for word in query.include:
        if len(word) not in lengths:
            raise InputError(f"cannot include {word}: the grid has no entry of {len(word)} letters")
    for entry, word in query.typed.items():
        if query.trust_pattern and word in query.exclude:
            raise InputError(
                f"{word} is in {entry.describe(query.pattern)} of `pattern`, but `exclude` or"
                " `exclude_file` leaves it out: drop it from one of them"
            )
    if len(query.include) > MOST_INCLUDED:
        raise InputError(f"`include` has more than {MOST_INCLUDED} words, and no grid has room")
    if query.blocks is not None:
        return
    to_find = {len(entry.cells) for entry in entries if not query.is_trusted(entry)}
    for length in sorted(to_find - set(map(len, query.include))):
        if not tiers_of(lexicon, length):
            raise InputError(f"{lexicon.name} has no word of {length} letters")


def _as_pattern(given: Grid | StrPath, lexicon: Lexicon) -> Pattern:
    """From a Grid, from its text with any classes, or from a file."""
    if isinstance(given, Grid):
        return _parse_pattern(str(given), lexicon)
    if not isinstance(given, str | os.PathLike):
        refuse("pattern", "a Grid, its text or a file's path", given)
    # Unlike pathlib, os.path answers no for text that is too long to be a name.
    is_file = os.path.exists(given) and not os.path.isdir(given)  # noqa: PTH110, PTH112
    if isinstance(given, str) and not is_file:
        try:
            return _parse_pattern(given, lexicon)
        except InputError as error:
            if _FILE_NAME.fullmatch(given):
                raise InputError(f"{given} is no file, and as a grid: {error}") from None
            raise
    from wordsworth.puzzles.reading import read_pattern

    path = file_path("pattern", given)
    text = read_pattern(path)
    try:
        return _parse_pattern(text, lexicon)._replace(is_from_file=True)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _parse_pattern(text: str, lexicon: Lexicon) -> Pattern:
    text = lexicon.spell(text)
    grid = Grid.parse(_CLASS.sub(_stand_in, text))
    cells = [found[0] for found in re.finditer(rf"{_CLASS.pattern}|[^\s/]", text)]
    classes = {
        divmod(index, grid.shape[1]): "".join(sorted(set(cell[1:-1])))
        for index, cell in enumerate(cells)
        if len(set(cell[1:-1])) > 1
    }
    return Pattern(grid, classes)


def _stand_in(found: re.Match[str]) -> str:
    letters = found[1]
    if not letters.isalpha():
        raise InputError(f"{found[0]} is not a class of letters, such as [aeiou]")
    return letters[0] if len(set(letters)) == 1 else EMPTY
