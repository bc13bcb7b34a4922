"""A query's parts: one for each way to place the included words.

A word counts as placed in the first entry that holds it, so no grid is in two parts.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.grid import EMPTY, Cell, Grid
from wordsworth.squares.candidates import Candidates, Matcher
from wordsworth.squares.entries import DIAGONAL, Entry
from wordsworth.squares.query import Query
from wordsworth.squares.vocabulary import Vocabulary

MAX_PARTS = 20_000


class Slot(NamedTuple):
    """An entry, with what is left to choose."""

    entry: Entry
    candidates: Candidates
    open_cells: dict[Cell, int]  # each one's canonical cell, and its position in the word


class Part(NamedTuple):
    pattern: Grid  # with the included words written in
    placed: dict[str, str]  # each included word's entry, by name
    slots: list[Slot]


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
            candidates = matcher.matching(wanted, banned, palindrome=palindrome)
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
