"""The Puzzle: a crossword with all that its constructor has put in it."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, product
from typing import Any, NamedTuple

from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, MAX_SIDE, Cell, Grid, cell_name, unchecked_grid
from wordsworth.puzzles.entries import ACROSS, DOWN, Bars, clue_name, clue_numbers, entries_of
from wordsworth.storage import StrPath
from wordsworth.text import capital, lower
from wordsworth.validation import file_path, instance_of, items_of, refuse

TEXTS = ("title", "author", "copyright", "notes")
BLANKS = ("", " ", "-", "?", "_")  # what editors save for an empty cell
Cells = tuple[Cell, ...]
Spell = Callable[[str], str]  # as a word list does

_CELL = r"([a-z])\s*(\d{1,3})"
_ENTRY = re.compile(r"(\w+?)[\s-]*(a|d|ac|dn|across|down)")
_CELLS = re.compile(rf"{_CELL}(?:\s*:\s*{_CELL})?")


class PuzzleEntry(NamedTuple):
    """A numbered run of cells in a `Puzzle`.

    Attributes:
        number: That of its clue, or None if the puzzle gives its first cell none.
        direction: "across" or "down".
        cells: Each as (row, column).
        answer: In lower case, with a dot for each empty cell, and any rebus spelled out.
        clue: As plain text; empty if it has none.
    """

    number: int | str | None
    direction: str
    cells: tuple[Cell, ...]
    answer: str
    clue: str

    @property
    def name(self) -> str:
        """Such as "17-Across"."""
        return clue_name(self.number or cell_name(self.cells[0]), self.direction)


class Source(NamedTuple):
    """The file that a puzzle came from. Saving changes only what must change in it."""

    format: str
    data: bytes
    extras: tuple[str, ...] = ()  # what it holds that a Puzzle does not, as a message calls them
    remarks: tuple[str, ...] = ()  # on how it was read
    links: Mapping[Cells, list[Cells]] = {}  # by an entry whose clue is for several: all of those


@dataclass(frozen=True, kw_only=True, repr=False)
class Puzzle:
    """A crossword, filled or not, which never changes. `dataclasses.replace` makes another.

    One that was loaded also keeps the rest of its file, for when it is saved in the same format.

    Attributes:
        cells: Row by row, each cell's letter as a capital; or several letters, for a rebus; or "."
            if it is empty, or "#" for a block.
        voids: The blocks that are drawn as no part of the grid.
        bars: Each is a pair of neighbouring cells, in reading order, between which entries end.
        circles: The cells that have one.
        shading: By cell, its colour, such as "ffcc00".
        classes: By empty cell, the only letters that it may take.
        numbers: By cell, the clue numbers, if they are not the usual ones.
        clues: By an entry's first cell and its direction.
        title: As plain text, like the next three.
        author: Who made it.
        copyright: Its notice.
        notes: For the solver.

    Example:
        >>> puzzle = Puzzle.from_grid("cat/a../b..")
        >>> [(entry.name, entry.answer) for entry in puzzle.entries[:2]]
        [('1-Across', 'cat'), ('4-Across', 'a..')]
    """

    cells: tuple[tuple[str, ...], ...]
    voids: frozenset[Cell] = frozenset()
    bars: Bars = frozenset()
    circles: frozenset[Cell] = frozenset()
    shading: Mapping[Cell, str] = field(default_factory=dict, hash=False)
    classes: Mapping[Cell, str] = field(default_factory=dict, hash=False)
    numbers: Mapping[Cell, int | str] = field(default_factory=dict, hash=False)
    clues: Mapping[tuple[Cell, str], str] = field(default_factory=dict, hash=False)
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    _source: Source | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", _checked_cells(self.cells))
        for name in ("voids", "bars", "circles"):
            items = items_of(name, getattr(self, name), "cells")
            object.__setattr__(self, name, frozenset(instance_of(name, c, tuple) for c in items))
        for name in TEXTS:
            instance_of(name, getattr(self, name), str)
        _check_places(self)

    @classmethod
    def load(cls, path: StrPath) -> Puzzle:
        """Read an .ipuz or .puz file, an .svg that `save` wrote, or text with a row a line.

        Args:
            path: The file to read.
        """
        from wordsworth.puzzles.files import load

        return load(file_path("path", path))

    @classmethod
    def from_grid(cls, grid: Grid | str) -> Puzzle:
        """A puzzle whose clues give only the length of each answer.

        Args:
            grid: A Grid or its text.
        """
        return plain_puzzle(grid if isinstance(grid, Grid) else Grid.parse(grid))

    def save(self, path: StrPath, *, key: StrPath | None = None) -> None:
        """Write it. If the format cannot hold all of it, a warning says what is left out.

        Args:
            path: The file to write: .ipuz, .puz or .svg by its ending, and otherwise text.
            key: For .svg: a second file for the answers, so that the first has none.
        """
        from wordsworth.puzzles.files import save

        save(self, file_path("path", path), key=None if key is None else file_path("key", key))

    @cached_property
    def grid(self) -> Grid:
        """Its letters and blocks. A rebus gives its first letter, and a symbol an empty cell."""
        rows = ("".join(map(_in_a_grid, row)) for row in self.cells)
        return unchecked_grid("/".join(rows), len(self.cells[0]))

    @cached_property
    def blocks(self) -> frozenset[Cell]:
        """With the `voids`."""
        return frozenset(cell for cell, text in each_cell(self) if text == BLOCK)

    @cached_property
    def rebus(self) -> Mapping[Cell, str]:
        """The cells that hold several letters, with those."""
        return {cell: text for cell, text in each_cell(self) if len(text) > 1}

    @cached_property
    def entries(self) -> tuple[PuzzleEntry, ...]:
        """Those across and then those down, each in the order of their first cells."""
        runs, numbers = sorted(entries_of(self.grid, bars=self.bars)), numbers_of(self)
        return tuple(
            PuzzleEntry(
                numbers.get(cells[0]),
                direction,
                cells,
                lower("".join(self.cells[row][column] for row, column in cells)),
                self.clues.get((cells[0], direction), ""),
            )
            for direction, cells, *_ in runs
        )

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<Puzzle{title} {self.grid}>"


def _checked_cells(given: Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
    cells = tuple(tuple(items_of("cells", row, "rows")) for row in items_of("cells", given, "rows"))
    rows, columns = len(cells), len(cells[0]) if cells else 0
    if any(len(row) != columns for row in cells):
        raise InputError("its rows are not all of one length")
    if not (2 <= rows <= MAX_SIDE and 2 <= columns <= MAX_SIDE):
        raise InputError(f"the grid is {rows}x{columns}, but its sides must be 2 to {MAX_SIDE}")
    for text in chain(*cells):
        if not isinstance(text, str) or text in BLANKS:
            refuse("a cell", f"letters, {EMPTY} or {BLOCK}", text)
    return cells


def _check_places(puzzle: Puzzle) -> None:
    """What is put in a place that the grid lacks would be lost in silence."""
    cells = {cell for cell, _ in each_cell(puzzle)}
    a_cell = "a cell of the grid, as (row, column)"
    places: dict[str, tuple[Container[Any], str]] = {
        "voids": (puzzle.blocks, "a block, as (row, column)"),
        "bars": (
            {(a, b) for a in cells for b in ((a[0], a[1] + 1), (a[0] + 1, a[1])) if b in cells}
            if puzzle.bars
            else (),
            "a cell and the one to its right or below it",
        ),
        "clues": (set(product(cells, (ACROSS, DOWN))), 'a pair such as ((0, 0), "across")'),
        **dict.fromkeys(("circles", "shading", "classes", "numbers"), (cells, a_cell)),
    }
    for name in ("shading", "classes", "numbers", "clues"):
        if not isinstance(mapping := getattr(puzzle, name), Mapping):
            refuse(name, "a dict", mapping)
        for value in mapping.values():
            if not (name == "numbers" and isinstance(value, int)):
                instance_of(f"a value of `{name}`", value, str)
    for name, (known, wanted) in places.items():
        for place in getattr(puzzle, name):
            if place not in known:
                refuse(f"a place in `{name}`", wanted, place)
    for colour in puzzle.shading.values():
        if not re.fullmatch("[0-9a-f]{6}", colour):
            refuse("a colour", 'six hexadecimal digits in lower case, such as "ffcc00"', colour)


def _in_a_grid(text: str) -> str:
    first = lower(text)[0]
    return first if first.isalpha() or text == BLOCK else EMPTY


def each_cell(puzzle: Puzzle) -> Iterator[tuple[Cell, str]]:
    for row, texts in enumerate(puzzle.cells):
        yield from (((row, column), text) for column, text in enumerate(texts))


def numbers_of(puzzle: Puzzle) -> Mapping[Cell, int | str]:
    return puzzle.numbers or clue_numbers(entries_of(puzzle.grid, bars=puzzle.bars))


def source_of(puzzle: Puzzle) -> Source | None:
    return puzzle._source


def as_cell_text(letter: str, spell: Spell = lower) -> str:
    """The capital that a list reads as this letter. For i, that may be Turkish İ."""
    return next((each for each in (capital(letter), "İ") if spell(each) == letter), letter)


def plain_puzzle(grid: Grid, spell: Spell = lower) -> Puzzle:
    cells = tuple(tuple(as_cell_text(letter, spell) for letter in row) for row in grid.rows)
    clues = {(each.cells[0], each.direction): f"({len(each.cells)})" for each in entries_of(grid)}
    return Puzzle(cells=cells, clues=clues)


def has_a_clue(entry: PuzzleEntry) -> bool:
    """One that says more than the answer's length."""
    return entry.clue.strip() not in ("", f"({len(entry.cells)})")


def rewritten(puzzle: Puzzle, texts: Mapping[Cell, str]) -> Puzzle:
    """With other texts in some cells. A clue stays while its answer does."""
    cells = tuple(
        tuple(texts.get((row, column), text) for column, text in enumerate(line))
        for row, line in enumerate(puzzle.cells)
    )
    classes = {cell: own for cell, own in puzzle.classes.items() if texts.get(cell, EMPTY) == EMPTY}
    numbers = {} if BLOCK in texts.values() else puzzle.numbers
    after = dataclasses.replace(puzzle, cells=cells, classes=classes, numbers=numbers)
    before, clues = {entry.cells: entry for entry in puzzle.entries}, {}
    changed = {
        new.cells for new in after.entries if before.get(new.cells, new).answer != new.answer
    }
    links = puzzle._source.links if puzzle._source else {}
    for entry in after.entries:
        is_stale = not changed.isdisjoint(links.get(entry.cells, [entry.cells]))
        if not (old := before.get(entry.cells)):
            clues[entry.cells[0], entry.direction] = f"({len(entry.cells)})"
        elif old.clue and not (is_stale and has_a_clue(old)):
            clues[entry.cells[0], entry.direction] = old.clue
    return dataclasses.replace(after, clues=clues)


def entry_named(puzzle: Puzzle, name: str, keyword: str) -> PuzzleEntry:
    """From such as "17a", "17 across" or "3-Down"."""
    if not (found := _ENTRY.fullmatch(instance_of(keyword, name, str).strip().lower())):
        refuse(keyword, "an entry such as 17a or 3d", name)
    wanted = clue_name(found[1], ACROSS if found[2][0] == "a" else DOWN)
    for entry in puzzle.entries:
        if entry.name.lower() == wanted.lower():
            return entry
    raise InputError(f"the puzzle has no {wanted}")


def cells_named(puzzle: Puzzle, places: Iterable[str], keyword: str) -> frozenset[Cell]:
    """Without the blocks. Each place is an entry, a cell, or two corners such as "A1:E5"."""
    cells: set[Cell] = set()
    for place in places:
        text = instance_of(keyword, place, str).strip().lower()
        if found := _CELLS.fullmatch(text):
            rows = sorted(int(row) - 1 for row in (found[2], found[4] or found[2]))
            columns = sorted(ord(each) - ord("a") for each in (found[1], found[3] or found[1]))
            height, width = puzzle.grid.shape
            if rows[0] < 0 or rows[1] >= height or columns[1] >= width:
                corner = cell_name((height - 1, width - 1))
                raise InputError(f"`{keyword}` has {place}, but the grid runs from A1 to {corner}")
            cells.update(product(range(rows[0], rows[1] + 1), range(columns[0], columns[1] + 1)))
        elif _ENTRY.fullmatch(text):
            cells.update(entry_named(puzzle, place, keyword).cells)
        else:
            refuse(keyword, "an entry such as 17a, or cells such as A1:E5", place)
    return frozenset(cells) - puzzle.blocks
