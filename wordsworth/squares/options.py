"""The keywords that choose grids, and checking them."""

import dataclasses
import os
import re
import warnings
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import NamedTuple, TypedDict

from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, MAX_SIDE, Cell, Grid, cell_name
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.house import (
    Preferred,
    Words,
    preferred_words,
    typed_word,
    typed_words,
    words_in_files,
)
from wordsworth.lexicon.lexicon import (
    UnitedLexicon,
    amend,
    amendments_of,
    as_lexicon,
    spelling_in,
    tiers_of,
    unamended,
    unscored_among_scored,
)
from wordsworth.lexicon.options import MAX_SCORE, UNSCORED
from wordsworth.puzzles.entries import ACROSS, DOWN
from wordsworth.puzzles.puzzle import Puzzle
from wordsworth.puzzles.text import parse_pattern
from wordsworth.squares.query import Pattern, Query
from wordsworth.squares.vocabulary import unmatched
from wordsworth.storage import StrPath
from wordsworth.text import counted, listed
from wordsworth.validation import boolean, check_keywords, file_path, items_of, refuse, whole_number

DEFAULT_SIZE = 5
OBJECTIVES = ("lowest", "sum")
MOST_INCLUDED = 160
MOST_MISSES = 32
MOST_REBUS_LETTERS = 350
SYMBOL = "0"  # stands for a cell with neither letters nor digits, and is in no word
_WILDCARD = re.compile(r"[*?]")
_FILE_NAME = re.compile(r".*\.(txt|i?puz|svg)", re.IGNORECASE)


class QueryOptions(TypedDict, total=False):
    """The keywords that choose grids, for `count_squares`, `find_squares` and `estimate_squares`.

    With none of them, words may repeat, and a grid and its transpose both count.

    Attributes:
        size: The side of a square, or (rows, columns). Sides are 2 to 25; 5 by default.
        pattern: Fixed letters and blocks, such as "#../.a./..#", where "[aeiou]" is a cell with
            one of those letters; or a Puzzle, or the path of its file. It sets the size.
        trust_pattern: An entry typed in full need not be in the list. A puzzle implies this.
        blocks: Place up to this many more blocks: with half-turn symmetry, the other cells
            connected, and no run under three cells.
        symmetric: Each row equals its column.
        distinct: No word twice. In a symmetric grid the columns are not counted.
        no_transposes: Of a grid and its transpose, only the first in code point order.
        diagonals: Both long diagonals, read from the top, are words too.
        reversible: Every entry is a word backwards too.
        include: A word or phrase, or several, that must each be an entry. They need not be in
            the list.
        exclude: A word, or several, to leave out. In `*s`, `*` is any letters; `?` is any one.
        exclude_file: A file of words to leave out, or several files.
        letters: The letters that the grid must use, each as often as it is given.
        min_score: Use only words that score this much; 50 and up is everyday.
        misses: Up to so many entries may be no word. In a symmetric grid, a row and its column
            are one.
        across: A list for the across entries alone: a Lexicon, a bundled list's name or a path.
        down: The like, for the down entries.
    """

    size: int | tuple[int, int] | None
    pattern: Puzzle | Grid | StrPath | None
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
    misses: int | None
    across: Lexicon | StrPath | None
    down: Lexicon | StrPath | None


class Filling(NamedTuple):
    """What `fill` asks beyond the QueryOptions."""

    cleared: frozenset[Cell]
    only: frozenset[Cell] | None
    max_shared: int


class Ranking(NamedTuple):
    """What makes a grid one of the best."""

    prefer: Preferred | None = None  # first, the most letters in these words
    objective: str | None = None  # then one of the OBJECTIVES, by default the first


def with_lists_by_direction(
    lexicon: Lexicon, options: QueryOptions
) -> tuple[Lexicon, dict[str, Lexicon]]:
    """All the words, and each direction's own list if they differ. One not given is `lexicon`."""
    given = {ACROSS: options.get("across"), DOWN: options.get("down")}
    if all(each is None for each in given.values()):
        return lexicon, {}
    lists = {
        direction: unamended(lexicon) if each is None else as_lexicon(each, keyword=direction)
        for direction, each in given.items()
    }
    if spelling_in(lists[ACROSS]) != spelling_in(lists[DOWN]):
        raise InputError("the lists for `across` and `down` must have the same `spell` and accents")
    return amend(UnitedLexicon(*lists.values()), amendments_of(lexicon)), lists


def make_query(
    lexicon: Lexicon,
    options: QueryOptions,
    filling: Filling | None = None,
    ranking: Ranking | None = None,
) -> Query:
    """Check the options against each other and the list, and spell them as the list does."""
    query = spelled_query(lexicon, options, filling.cleared if filling else frozenset())
    if filling:
        query = dataclasses.replace(query, only=filling.only, max_shared=filling.max_shared)
    _check_shape(query)
    query = query.with_typed_entries()
    if ranking:
        query = _ranked(query, ranking, lexicon)
    _check_words(query, lexicon)
    if query.min_score is not None:
        mention_unscored(lexicon, query.lengths, "`min_score`")
    return query


def _ranked(query: Query, ranking: Ranking, lexicon: Lexicon) -> Query:
    objective = OBJECTIVES[0] if ranking.objective is None else ranking.objective
    if objective not in OBJECTIVES:
        refuse("objective", " or ".join(map(repr, OBJECTIVES)), objective)
    given = preferred_words(ranking.prefer, lexicon)
    allowed = unmatched(given - query.exclude - amendments_of(lexicon).exclude, query.wildcards)
    prefer = frozenset(word for word in allowed if len(word) in query.lengths)
    if allowed and not prefer:
        raise InputError(
            f"no word of `prefer` is as long as an entry: they have {_span(map(len, allowed))}"
            f" letters, and the entries {_span(query.lengths)}"
        )
    _mention_strange_letters(prefer, lexicon)
    return dataclasses.replace(query, prefer=prefer, objective=objective)


def _mention_strange_letters(prefer: frozenset[str], lexicon: Lexicon) -> None:
    if strange := sorted(word for word in prefer if not {*word} <= {*lexicon.alphabet}):
        warnings.warn(
            f"{counted(len(strange), 'word')} of `prefer`, such as {strange[0]}, can hardly be"
            " crossed, for letters that the list lacks: `fold_accents` reads é as e",
            stacklevel=5,
        )


def _span(lengths: Iterable[int]) -> str:
    return listed([str(length) for length in sorted(set(lengths))])


def mention_unscored(lexicon: Lexicon, lengths: Iterable[int], purpose: str) -> None:
    """Say so if a choice by score must set words that have none against those that have."""
    if words := unscored_among_scored(lexicon, lengths):
        warnings.warn(
            f"no list scores {counted(len(words), 'word')}, such as {words[len(words) // 2]},"
            f" so each counts as {UNSCORED} for {purpose}: `default_score` settles it",
            stacklevel=3,
        )


def spelled_query(
    lexicon: Lexicon, options: QueryOptions, cleared: frozenset[Cell] = frozenset()
) -> Query:
    """With only the checks that hold whatever the grid's shape."""
    check_keywords(options, QueryOptions)
    letters, min_score = options.get("letters"), options.get("min_score")
    if letters is not None:
        letters = "".join(sorted(typed_word(letters, "letters", lexicon, joined=True)))
    if min_score is not None:
        min_score = whole_number("min_score", min_score, -MAX_SCORE, MAX_SCORE)
    excluded, wildcards = _exclusions(options.get("exclude"), lexicon)
    size, given, blocks = options.get("size"), options.get("pattern"), options.get("blocks")
    blank = Pattern(Grid.empty(DEFAULT_SIZE if size is None else size), classes={})
    source = blank if given is None else given_pattern(given, lexicon, "pattern")
    if isinstance(source, Pattern):
        puzzle, pattern, rebus = None, source, dict[Cell, str]()
    else:
        puzzle, (pattern, rebus) = source, _as_pattern(source, cleared, lexicon)
    if size is not None and pattern.grid.shape != blank.grid.shape:
        shapes = *blank.grid.shape, *pattern.grid.shape
        raise InputError("`size` is {}x{} but `pattern` is {}x{}".format(*shapes))
    phrases, misses = options.get("include", ()), options.get("misses")
    query = Query(
        pattern=pattern.grid,
        classes=pattern.classes,
        puzzle=puzzle,
        rebus=rebus,
        wildcards=wildcards,
        trust_pattern=boolean("trust_pattern", options.get("trust_pattern")) or bool(puzzle),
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
        misses=0 if misses is None else whole_number("misses", misses, 0, MOST_MISSES),
    )
    if query.misses and query.wildcards:
        raise InputError("`misses` cannot be used with wildcards in `exclude`")
    if query.misses and query.include:
        raise InputError("`misses` cannot be used with `include`: type the word into `pattern`")
    if both := query.exclude.intersection(query.include):
        raise InputError(f"{min(both)} is both included and excluded")
    return query


def _exclusions(words: Words | None, lexicon: Lexicon) -> tuple[frozenset[str], tuple[str, ...]]:
    """The plain words, and those with wildcards."""
    several = [words] if isinstance(words, str) else items_of("exclude", words or (), "words")
    wild = {each for each in several if isinstance(each, str) and _WILDCARD.search(each)}
    for each in wild:
        typed_word(_WILDCARD.sub("a", each), "exclude", lexicon)
    plain = [each for each in several if not (isinstance(each, str) and each in wild)]
    wildcards = sorted(lexicon.spell(each.strip()) for each in wild)
    return typed_words(plain, "exclude", lexicon, joined=True), tuple(wildcards)


def _check_shape(query: Query) -> None:
    rows, columns = query.pattern.shape
    for keyword, wanted in (("symmetric", query.symmetric), ("diagonals", query.diagonals)):
        if wanted and rows != columns:
            raise InputError(f"`{keyword}` needs a square, but the grid is {rows}x{columns}")
    if query.rebus or query.only is not None or (query.puzzle and query.puzzle.bars):
        what = "`only`" if query.only is not None else "a rebus or bars"
        for keyword in ("symmetric", "diagonals", "no_transposes", "letters", "blocks"):
            if getattr(query, keyword) or (keyword == "blocks" and query.blocks is not None):
                raise InputError(f"`{keyword}` cannot be used with {what}")
    entries = query.entries_in(query.pattern)
    if not entries:
        raise InputError("the grid has no room for a word")
    if query.blocks is not None:  # which may yet mend a loose cell, or leave fewer to fill
        return
    covered = {cell for entry in entries for cell in entry.cells}
    for cell in query.pattern.empty_cells:
        if cell not in covered and cell not in query.hidden:
            raise InputError(f"{cell_name(cell)} is in no word: fill it or block it")
    cells = rows * columns - str(query.pattern).count(BLOCK)
    if query.letters is not None and len(query.letters) != cells:
        raise InputError(f"`letters` has {len(query.letters)} letters, but the grid takes {cells}")


def _check_words(query: Query, lexicon: Lexicon) -> None:
    entries = query.entries_in(query.pattern)
    lengths = query.lengths | {len(entry.cells) for entry in entries}
    place = "the grid has no"
    if query.only is not None:
        lengths = frozenset(len(e.cells) for e in entries if query.hidden.isdisjoint(e.cells))
        place = "`only` has no whole"
    for word in query.include:
        if len(word) not in lengths:
            raise InputError(f"cannot include {word}: {place} entry of {len(word)} letters")
    for entry, word in query.typed.items():
        if query.trust_pattern and word in query.exclude:
            raise InputError(
                f"{word} is in {entry.describe(query.pattern)} already, but `exclude` or"
                " `exclude_file` leaves it out: drop it from one of them"
            )
    if len(query.include) > MOST_INCLUDED:
        raise InputError(f"`include` has more than {MOST_INCLUDED} words, and no grid has room")
    if query.blocks is not None:
        return
    to_find = {
        len(entry.cells): entry for entry in reversed(entries) if not query.is_trusted(entry)
    }
    for length, entry in sorted(to_find.items()):
        place = "" if entry.number is None else f", for {entry.describe(query.pattern)}"
        if length > MAX_SIDE:
            raise InputError(f"an entry has at most {MAX_SIDE} letters, not {length}{place}")
        if not (tiers_of(lexicon, length) or length in query.brought_lengths or query.misses):
            raise InputError(f"{lexicon.name} has no word of {length} letters{place}")


def given_pattern(
    given: Puzzle | Grid | StrPath, lexicon: Lexicon, keyword: str
) -> Puzzle | Pattern:
    """From a Grid, from its text with any classes, or from a file."""
    if isinstance(given, Grid):
        given = str(given)
    # Unlike pathlib, os.path answers no for text that is too long to be a name.
    if isinstance(given, str) and (not os.path.exists(given) or Path(given).is_dir()):  # noqa: PTH110
        try:
            return Pattern(*parse_pattern(lexicon.spell(given)))
        except InputError as error:
            if _FILE_NAME.fullmatch(given):
                raise InputError(f"{given} is no file") from None
            if "/" not in given:
                raise InputError(f"{given} is no file, and as a grid: {error}") from None
            raise
    if isinstance(given, Puzzle):
        return given
    if not isinstance(given, str | os.PathLike):
        refuse(keyword, "a Puzzle, a Grid, its text or a file's path", given)
    from wordsworth.puzzles.files import load  # most searches start faster without

    return load(file_path(keyword, given), lexicon.spell)


def _as_pattern(
    puzzle: Puzzle, cleared: frozenset[Cell], lexicon: Lexicon
) -> tuple[Pattern, dict[Cell, str]]:
    """With the cells that hold anything but one letter. The grid has a stand-in for those."""
    rows, rebus = [list(row) for row in puzzle.cells], {}
    for row, column in product(*map(range, puzzle.grid.shape)):
        text = EMPTY if (row, column) in cleared else rows[row][column]
        if text not in (EMPTY, BLOCK):
            text = "".join(filter(str.isalnum, lexicon.spell(text))) or SYMBOL
            if len(text) > 1 or not text.isalpha():
                rebus[row, column] = text
                text = next(filter(str.isalpha, text), lexicon.alphabet[0])
        rows[row][column] = text
    if len("".join(rebus.values())) > MOST_REBUS_LETTERS:
        raise InputError(f"its rebus cells hold more than {MOST_REBUS_LETTERS} letters in all")
    classes = {cell: lexicon.spell(letters) for cell, letters in puzzle.classes.items()}
    return Pattern(Grid.parse("/".join(map("".join, rows))), classes), rebus
