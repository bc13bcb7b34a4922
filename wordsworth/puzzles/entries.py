"""The entries of a grid: the runs of cells that must be words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordsworth.grid import BLOCK, EMPTY, Cell, Grid, cell_name, column_name

ACROSS, DOWN, DIAGONAL = "across", "down", "diagonal"

Bars = frozenset[tuple[Cell, Cell]]  # each is between a cell and the next, across or down


class Entry(NamedTuple):
    direction: str
    cells: tuple[Cell, ...]  # one for each letter, so that a rebus cell comes several times
    number: int | str | None = None  # of its clue, in a puzzle
    given: str = ""  # if it has a rebus: its letters so far, which no Grid can hold

    @property
    def name(self) -> str:
        """Unique in its grid. Checkpoints store it."""
        return f"{cell_name(self.cells[0])} {self.direction}"

    def describe(self, grid: Grid) -> str:
        row, column = self.cells[0]
        if self.number is not None:
            return clue_name(self.number, self.direction)
        if self.direction == ACROSS and len(self.cells) == grid.shape[1]:
            return f"row {row + 1}"
        if self.direction == DOWN and len(self.cells) == grid.shape[0]:
            return f"column {column_name(column)}"
        return self.name

    def read(self, grid: Grid) -> str:
        rows = grid.rows
        letters = [rows[row][column] for row, column in self.cells]
        if self.given:
            letters = [b if a == EMPTY else a for a, b in zip(self.given, letters, strict=True)]
        return "".join(letters)


def clue_name(number: int | str, direction: str) -> str:
    return f"{number}-{direction.title()}"


def entries_of(grid: Grid, *, diagonals: bool = False, bars: Bars = frozenset()) -> list[Entry]:
    """Across entries, then down, then diagonal."""
    letters, (rows, columns) = grid.rows, grid.shape
    lines = [(ACROSS, [(r, c) for c in range(columns)]) for r in range(rows)]
    lines += [(DOWN, [(r, c) for r in range(rows)]) for c in range(columns)]
    if diagonals:
        lines.append((DIAGONAL, [(i, i) for i in range(rows)]))
        lines.append((DIAGONAL, [(i, rows - 1 - i) for i in range(rows)]))

    def runs_in(cells: list[Cell]) -> Iterator[list[Cell]]:
        run: list[Cell] = []
        for cell in cells:
            is_block = letters[cell[0]][cell[1]] == BLOCK
            if run and (is_block or (run[-1], cell) in bars):
                yield run
                run = []
            if not is_block:
                run.append(cell)
        yield run

    return [
        Entry(direction, tuple(run))
        for direction, cells in lines
        for run in runs_in(cells)
        if len(run) > 1
    ]


def clue_numbers(entries: Iterable[Entry]) -> dict[Cell, int]:
    """The number in each cell where an entry starts, across or down, as crosswords print them."""
    starts = {entry.cells[0] for entry in entries if entry.direction != DIAGONAL}
    return {cell: number for number, cell in enumerate(sorted(starts), 1)}


def offsets_of(cells: Iterable[Cell], grid: Grid) -> list[int]:
    """Where some cells are in `str(grid)`."""
    stride = grid.shape[1] + 1
    return [row * stride + column for row, column in cells]
