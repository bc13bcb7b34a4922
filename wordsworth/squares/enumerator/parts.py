"""A query's parts, one for each way to place the included words, and their entries' candidates.

A word counts as placed in the first entry that holds it, so no grid is in two parts.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from wordsworth._core import Trie
from wordsworth.errors import InputError
from wordsworth.grid import EMPTY, Cell, Grid
from wordsworth.kernels import enumeration
from wordsworth.lexicon.alphabet import encode
from wordsworth.puzzles.entries import DIAGONAL, Entry
from wordsworth.squares.query import Query
from wordsworth.squares.vocabulary import Vocabulary

Projection = tuple[int, list[list[float]]]
MAX_PARTS = 20_000
TRIES_KEPT = 16


class Candidates:
    """Sorted words of one length, with the tables made from them."""

    def __init__(self, words: Sequence[str], length: int, vocabulary: Vocabulary) -> None:
        self.words, self.length, self.vocabulary = words, length, vocabulary
        self.trie = lru_cache(TRIES_KEPT)(self._trie)
        self._projections: dict[tuple[int, ...], Projection] = {}

    @cached_property
    def _encoded(self) -> bytes:
        return encode("".join(self.words), self.vocabulary.alphabet)

    @cached_property
    def _worths(self) -> "array[int]":
        return array("i", self.vocabulary.worths(self.words))

    def _trie(self, positions: tuple[int, ...], *, scored: bool) -> Trie:
        return Trie(self._encoded, self.length, positions, self._worths if scored else None)

    def project(self, positions: tuple[int, ...]) -> Projection:
        """How many different readings the words have at the positions, and the letters' shares."""
        if positions not in self._projections:
            self._projections[positions] = enumeration.project(
                self._encoded, self.length, positions, len(self.vocabulary.alphabet)
            )
        return self._projections[positions]


class Matcher:
    """Finds candidates. Entries that ask for the same get the same object, and share its tables."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._found: dict[tuple[object, ...], Candidates] = {}

    def matching(
        self, entry: Entry, cells: Sequence[str], banned: frozenset[str], *, palindrome: bool
    ) -> Candidates:
        """Each cell is a letter, a dot, or a class in brackets."""
        pattern = "".join(cells)
        key = pattern, banned, palindrome, self.vocabulary.has_two_lists and entry.direction
        if key not in self._found:
            words = self.vocabulary.words_for(entry)
            if pattern.strip(EMPTY):
                words = list(filter(re.compile(pattern).match, words))
            if banned or palindrome:
                words = [w for w in words if w not in banned and (not palindrome or w == w[::-1])]
            self._found[key] = Candidates(words, len(cells), self.vocabulary)
        return self._found[key]

    def trusted(self, word: str, banned: frozenset[str]) -> Candidates:
        return Candidates([] if word in banned else [word], len(word), self.vocabulary)


class Slot(NamedTuple):
    """An entry, with what is left to choose."""

    entry: Entry
    candidates: Candidates
    open_cells: dict[Cell, int]  # each one's canonical cell, and its position in the word


class Misses(NamedTuple):
    """The entries that may be no word. A set of them is a number, with a bit for each."""

    loose: list[Slot]
    unwanted: list[Trie]  # for each, what it may not be even as a miss
    most: int
    certain: int  # no word fits these
    groups: list[int]  # each must have a miss
    with_transposes: bool  # a grid with a miss stands for its transpose too
    classes: list[int]  # for each character of the grid's line, the letters that it may be


class Part(NamedTuple):
    pattern: Grid  # with the included words written in
    placed: dict[str, str]  # each included word's entry, by name
    slots: list[Slot]  # that must be words
    misses: Misses | None = None

    @property
    def has_two_lists(self) -> bool:
        return any(slot.candidates.vocabulary.has_two_lists for slot in self.slots)

    @property
    def loose(self) -> list[Slot]:
        return self.misses.loose if self.misses else []


def slots_of(
    pattern: Grid, query: Query, matcher: Matcher, placed: dict[str, int]
) -> Iterator[Slot]:
    for index, entry in enumerate(query.entries):
        cells = [query.canonical(cell) for cell in entry.cells]
        banned = frozenset(
            word for word, first in placed.items() if index < first and len(word) == len(cells)
        )
        # In a symmetric grid, the rising diagonal meets each of its letters twice.
        palindrome = entry.direction == DIAGONAL and len(set(cells)) < len(cells)
        if query.is_trusted(entry):
            candidates = matcher.trusted(query.typed[entry], banned)
        else:
            wanted = query.cells_of(entry, pattern)
            candidates = matcher.matching(entry, wanted, banned, palindrome=palindrome)
        open_cells = {cell: cells.index(cell) for cell in cells if pattern[cell] == EMPTY}
        yield Slot(entry, candidates, open_cells)


def parts_of(query: Query, vocabulary: Vocabulary) -> Iterator[Part | None]:
    """The parts in which every entry has a candidate, in the order of the placements.

    None is a sign of life, since most placements come to nothing.
    """
    matcher, found = Matcher(vocabulary), count(1)

    def place(pattern: Grid, placed: dict[str, int]) -> Iterator[Part | None]:
        slots = []
        for slot in slots_of(pattern, query, matcher, placed):
            if not slot.candidates.words:
                yield None
                return
            slots.append(slot)
        if len(placed) == len(query.include):
            if next(found) > MAX_PARTS:
                raise InputError(
                    f"the included words fit in more than {MAX_PARTS:,} ways:"
                    " write some of them into `pattern`"
                )
            names = {word: query.entries[index].name for word, index in placed.items()}
            yield Part(pattern, names, slots)
            return
        word = query.include[len(placed)]
        for index, slot in enumerate(slots):
            if slot.candidates.length == len(word) and word in slot.candidates.words:
                yield from place(_write(pattern, slot, word, query), placed | {word: index})

    if query.start:
        yield from place(query.start.grid, {})


def _write(pattern: Grid, slot: Slot, word: str, query: Query) -> Grid:
    for (row, column), position in slot.open_cells.items():
        pattern = pattern.with_letter((row, column), word[position])
        if query.symmetric and row != column:
            pattern = pattern.with_letter((column, row), word[position])
    return pattern
