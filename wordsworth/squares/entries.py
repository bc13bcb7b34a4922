"""The entries of a grid: the runs of cells that must be words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wordsworth.grid import BLOCK, Cell, Grid, cell_name, column_name

ACROSS, DOWN, DIAGONAL = "across", "down", "diagonal"
_RUN = re.compile(f"[^{BLOCK}]{{2,}}")


class Entry(NamedTuple):
    direction: str
    cells: tuple[Cell, ...]

    @property
    def name(self) -> str:
        """Unique in its grid. Checkpoints store it."""
        return f"{cell_name(self.cells[0])} {self.direction}"

    def describe(self, grid: Grid) -> str:
        row, column = self.cells[0]
        if self.direction == ACROSS and len(self.cells) == grid.shape[1]:
            return f"row {row + 1}"
        if self.direction == DOWN and len(self.cells) == grid.shape[0]:
            return f"column {column_name(column)}"
        return self.name

    def read(self, grid: Grid) -> str:
        rows = grid.rows
        return "".join([rows[row][column] for row, column in self.cells])


def entries_of(grid: Grid, *, diagonals: bool) -> list[Entry]:
    """Across entries, then down, then diagonal."""
    letters, (rows, columns) = grid.rows, grid.shape
    lines = [(ACROSS, [(r, c) for c in range(columns)]) for r in range(rows)]
    lines += [(DOWN, [(r, c) for r in range(rows)]) for c in range(columns)]
    if diagonals:
        lines.append((DIAGONAL, [(i, i) for i in range(rows)]))
        lines.append((DIAGONAL, [(i, rows - 1 - i) for i in range(rows)]))
    return [
        Entry(direction, tuple(cells[run.start() : run.end()]))
        for direction, cells in lines
        for run in _RUN.finditer("".join([letters[row][column] for row, column in cells]))
    ]


def clue_numbers(entries: Iterable[Entry]) -> dict[Cell, int]:
    """The number in each cell where an entry starts, across or down, as crosswords print them."""
    starts = {entry.cells[0] for entry in entries if entry.direction != DIAGONAL}
    return {cell: number for number, cell in enumerate(sorted(starts), 1)}


def offsets_of(cells: Iterable[Cell], grid: Grid) -> list[int]:
    """Where some cells are in `str(grid)`."""
    stride = grid.shape[1] + 1
    return [row * stride + column for row, column in cells]
