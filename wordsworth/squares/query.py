"""A Query: which grids are wanted."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from wordsworth.grid import BLOCK, EMPTY, Cell, Grid, cell_name, unchecked_grid
from wordsworth.lexicon.lexicon import Lexicon, digest
from wordsworth.puzzles.entries import DOWN, Entry, entries_of, offsets_of
from wordsworth.puzzles.puzzle import Puzzle

SHORTEST_WITH_BLOCKS = 3


class Pattern(NamedTuple):
    """A grid's fixed letters and blocks, and its cells that allow only some letters."""

    grid: Grid  # in which a cell with a class is empty
    classes: dict[Cell, str]  # the letters that each of those allows, sorted


@dataclass(frozen=True, kw_only=True, repr=False)
class Query:
    """Checked, and spelled as the word list is. QueryOptions explains the fields."""

    pattern: Grid
    classes: dict[Cell, str] = field(hash=False)
    trust_pattern: bool
    blocks: int | None
    symmetric: bool
    distinct: bool
    no_transposes: bool
    diagonals: bool
    reversible: bool
    include: tuple[str, ...]
    exclude: frozenset[str]
    wildcards: tuple[str, ...] = ()  # more to exclude, such as "*s"
    letters: str | None  # sorted
    min_score: int | None
    misses: int = 0
    # By direction, if they differ: its own list, which is part of the whole.
    lists: dict[str, Lexicon] = field(default_factory=dict, compare=False)

    # What makes one grid better than another. A Ranking explains these.
    prefer: frozenset[str] = frozenset()
    objective: str = "lowest"

    # The puzzle that the pattern is from, as it was given. It has any bars, numbers and clues.
    puzzle: Puzzle | None = field(default=None, compare=False)
    rebus: dict[Cell, str] = field(default_factory=dict, hash=False)  # cells that no Grid can hold
    only: frozenset[Cell] | None = None  # the cells to fill, if not all
    max_shared: int | None = None  # with this, no two answers are relatives: see relatives.pxi

    # The entries that were typed in full, with their words. Placing blocks adds none.
    typed: dict[Entry, str] = field(default_factory=dict, hash=False)
    # Set by searches that narrow a query. They spare the words that were asked for.
    is_a_layout: bool = False  # one way to place the blocks of another query
    floor: int | None = None
    spent: frozenset[str] = frozenset()
    offensive: frozenset[str] = frozenset()  # these may not be read backwards either

    @cached_property
    def entries(self) -> list[Entry]:
        """The entries to fill. In a symmetric grid the rows stand for the columns too."""
        entries = self.entries_in(self.pattern)
        return [e for e in entries if e.direction != DOWN] if self.symmetric else entries

    def entries_in(self, grid: Grid) -> list[Entry]:
        """Those that must be words in one of its grids, whose blocks may be its own."""
        if self.puzzle is None or self.blocks is not None or self.is_a_layout:
            return entries_of(grid, diagonals=self.diagonals)
        return self._entries_of_puzzle

    @cached_property
    def _entries_of_puzzle(self) -> list[Entry]:
        assert self.puzzle
        numbers = {entry.cells: entry.number for entry in self.puzzle.entries}
        entries = []
        for entry in entries_of(self.pattern, diagonals=self.diagonals, bars=self.puzzle.bars):
            empty = {cell for cell in entry.cells if self.pattern[cell] == EMPTY}
            if not empty or empty - self.hidden:
                entries.append(self._spelled_out(entry._replace(number=numbers.get(entry.cells))))
        return entries

    def _spelled_out(self, entry: Entry) -> Entry:
        if self.rebus.keys().isdisjoint(entry.cells):
            return entry
        texts = {cell: self.rebus.get(cell, self.pattern[cell]) for cell in entry.cells}
        cells = tuple(cell for cell, text in texts.items() for _ in text)
        return entry._replace(cells=cells, given="".join(texts.values()))

    @cached_property
    def tail(self) -> str:
        """What follows a grid's line, for `offsets_of`: the letters of its rebus cells."""
        return "\n" + "".join(self.rebus.values()) if self.rebus else ""

    def offsets_of(self, entry: Entry) -> list[int]:
        """Where an entry's letters are, in a grid's line with the `tail`."""
        offsets, start = offsets_of(entry.cells, self.pattern), len(str(self.pattern)) + 1
        for cell, text in self.rebus.items():
            if cell in entry.cells:
                at = entry.cells.index(cell)
                offsets[at : at + len(text)] = range(start, start + len(text))
            start += len(text)
        return offsets

    def reader_of(self, entries: list[Entry]) -> Callable[[str], list[tuple[str, ...]]]:
        """From a grid's line to each entry's letters, quickly."""
        getters, tail = [itemgetter(*self.offsets_of(entry)) for entry in entries], self.tail

        def read(line: str) -> list[tuple[str, ...]]:
            line += tail
            return [get(line) for get in getters]

        return read

    @cached_property
    def hidden(self) -> frozenset[Cell]:
        """The empty cells outside `only`. They get letters just as a check."""
        return frozenset(() if self.only is None else set(self.pattern.empty_cells) - self.only)

    def shown(self, line: str) -> str:
        """A grid without the letters of its `hidden` cells."""
        if self.only is None:
            return line
        letters = list(line)
        for offset in offsets_of(self.hidden, self.pattern):
            letters[offset] = EMPTY
        return "".join(letters)

    @cached_property
    def lengths(self) -> frozenset[int]:
        """Those that an entry may have."""
        if self.blocks is None:
            return frozenset(len(entry.cells) for entry in self.entries)
        shortest = 2 if self.diagonals else SHORTEST_WITH_BLOCKS
        return frozenset(range(shortest, max(self.pattern.shape) + 1))

    @cached_property
    def start(self) -> Pattern | None:
        """The pattern, made symmetric if it must be; None if it cannot be."""
        pattern = Pattern(self.pattern, self.classes)
        return _mirrored(pattern) if self.symmetric else pattern

    @cached_property
    def has_regions(self) -> bool:
        """Whether blocks cut some line in two."""
        return any(BLOCK in line.strip(BLOCK) for line in self.pattern.rows + self.pattern.columns)

    @cached_property
    def is_its_own_transpose(self) -> bool:
        """Whether the transpose of each of its grids, blocks apart, is plainly another of them."""
        is_lopsided = self.symmetric or self.diagonals or self.classes or self.lists
        return not is_lopsided and self.pattern == self.pattern.transposed()

    @cached_property
    def asked_for(self) -> frozenset[str]:
        return frozenset([*self.include, *self.typed.values()])

    @cached_property
    def favoured(self) -> frozenset[str]:
        """These count as the most familiar, so that they hold no grid down."""
        return self.asked_for | self.prefer

    @cached_property
    def brought_lengths(self) -> frozenset[int]:
        """Those of the words that join the list, so that it need have none of its own."""
        return frozenset(map(len, [*self.include, *self.prefer]))

    def is_trusted(self, entry: Entry) -> bool:
        return self.trust_pattern and entry in self.typed

    def cells_of(self, entry: Entry, grid: Grid) -> list[str]:
        """What a grid has in an entry's cells, with an empty one's class in brackets."""
        classes = self.start.classes if self.start else {}
        return [
            f"[{classes[cell]}]" if letter == EMPTY and cell in classes else letter
            for cell, letter in zip(entry.cells, entry.read(grid), strict=True)
        ]

    def canonical(self, cell: Cell) -> Cell:
        """One name for the cells that must hold the same letter."""
        return (cell[1], cell[0]) if self.symmetric and cell[0] > cell[1] else cell

    def with_typed_entries(self) -> "Query":
        grid = self.start.grid if self.start else self.pattern
        typed = {entry: word for entry, word in self.words_of(grid).items() if EMPTY not in word}
        return dataclasses.replace(self, typed=typed)

    def without_offensive(self, words: frozenset[str]) -> "Query":
        fitting = frozenset(word for word in words if len(word) in self.lengths)
        return dataclasses.replace(self, offensive=fitting - self.favoured)

    def layout_of(self, line: str) -> Grid:
        """The pattern, with the blocks of one of its grids."""
        cells = (b if b == BLOCK else a for a, b in zip(str(self.pattern), line, strict=True))
        return unchecked_grid("".join(cells), self.pattern.shape[1])

    def laid_out(self, layout: Grid) -> "Query":
        """For one way to place its blocks."""
        return dataclasses.replace(
            self, pattern=layout, blocks=None, no_transposes=False, is_a_layout=True
        )

    def symmetric_ones(self) -> "Query | None":
        """For just those of its grids that are symmetric. None unless it plainly may have some."""
        if self.is_its_own_transpose and not (self.distinct or self.misses):
            return dataclasses.replace(self, symmetric=True)
        return None

    def words_of(self, grid: Grid) -> dict[Entry, str]:
        """Wherever its blocks are."""
        return {entry: entry.read(grid) for entry in self.entries_in(grid)}

    def words_in(self, line: str) -> list[str]:
        return [*self.words_of(unchecked_grid(line, self.pattern.shape[1])).values()]

    def is_clean(self, line: str) -> bool:
        words = self.words_in(line)
        backwards = [word[::-1] for word in words] if self.reversible else []
        return self.offensive.isdisjoint(words + backwards)

    def describe(self) -> dict[str, Any]:
        """As plain JSON values, for checkpoints."""
        always = {
            "pattern": str(self.pattern),
            "symmetric": self.symmetric,
            "distinct": self.distinct,
            "no_transposes": self.no_transposes,
            "diagonals": self.diagonals,
            "include": list(self.include),
            "exclude": sorted(self.exclude),
            "letters": self.letters,
            "min_score": self.min_score,
        }
        if_used = {
            "classes": {cell_name(cell): letters for cell, letters in self.classes.items()},
            "trust_pattern": self.trust_pattern,
            "reversible": self.reversible,
            "wildcards": list(self.wildcards),
            "misses": self.misses,
            **{direction: digest(words) for direction, words in self.lists.items()},
        }
        return always | {name: value for name, value in if_used.items() if value}


def _mirrored(pattern: Pattern) -> Pattern | None:
    """All that a pattern and its transpose ask between them; None if they disagree."""
    pairs = list(zip(str(pattern.grid), str(pattern.grid.transposed()), strict=True))
    if any(a != b and (BLOCK in (a, b) or EMPTY not in (a, b)) for a, b in pairs):
        return None
    grid, classes = Grid.parse("".join(b if a == EMPTY else a for a, b in pairs)), {}
    for (row, column), letters in pattern.classes.items():
        others = pattern.classes.get((column, row), letters)
        shared = "".join(letter for letter in letters if letter in others)
        if not shared or grid[row, column] not in EMPTY + shared:
            return None
        classes[row, column] = classes[column, row] = shared
    return Pattern(grid, classes)
