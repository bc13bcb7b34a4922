"""The Grid: letters in rows and columns."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from wordsworth.errors import IllegalMoveError, InputError, whole_number
from wordsworth.lexicon.alphabet import lower

if TYPE_CHECKING:
    from rich.text import Text

EMPTY, BLOCK = ".", "#"
MAX_SIDE = 15

Cell = tuple[int, int]


def column_name(column: int) -> str:
    return chr(ord("A") + column)


def cell_name(cell: Cell) -> str:
    """What people call a cell: its column's letter, then its row from 1."""
    return f"{column_name(cell[1])}{cell[0] + 1}"


class Grid:
    """An unchanging rectangle of letters, empty cells (.) and blocks (#).

    Make one with `Grid.parse` or `Grid.empty`. `grid[row, column]` is a cell's character.
    """

    __slots__ = ("_text", "_width")
    _text: str
    _width: int

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise InputError(f"a grid is text such as 'ab/c.', not {text!r}")
        rows = re.split(r"\s*[/\n]\s*", lower(text).strip().rstrip("/"))
        for number, row in enumerate(rows, 1):
            for character in row:
                if not character.isalpha() and character not in (EMPTY, BLOCK):
                    raise InputError(
                        f"row {number} of the grid has {character!r}: use letters,"
                        f" {EMPTY} for an empty cell and {BLOCK} for a block, with / between rows"
                    )
            if len(row) != len(rows[0]):
                raise InputError(
                    f"row {number} of the grid has {len(row)} cells, but row 1 has {len(rows[0])}"
                )
        if not (2 <= len(rows) <= MAX_SIDE and 2 <= len(rows[0]) <= MAX_SIDE):
            raise InputError(
                f"the grid is {len(rows)}x{len(rows[0])}, but its sides must be 2 to {MAX_SIDE}:"
                " join its rows with /"
            )
        self._text, self._width = "/".join(rows), len(rows[0])

    @classmethod
    def parse(cls, text: str) -> Grid:
        """Read rows joined by / or by line breaks, in any letter case."""
        return cls(text)

    @classmethod
    def empty(cls, size: int | tuple[int, int] = 5) -> Grid:
        sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
        if len(sides) != 2:
            raise InputError(f"a size is a number or (rows, columns), not {size!r}")
        rows, columns = (whole_number("a side", side, 2, MAX_SIDE) for side in sides)
        return unchecked_grid("/".join([EMPTY * columns] * rows), columns)

    @property
    def shape(self) -> tuple[int, int]:
        return (len(self._text) + 1) // (self._width + 1), self._width

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(self._text.split("/"))

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self._text[column :: self._width + 1] for column in range(self._width))

    @property
    def empty_cells(self) -> list[Cell]:
        """In reading order."""
        stride = self._width + 1
        return [divmod(at, stride) for at, letter in enumerate(self._text) if letter == EMPTY]

    @property
    def is_full(self) -> bool:
        return EMPTY not in self._text

    def transposed(self) -> Grid:
        return unchecked_grid("/".join(self.columns), self.shape[0])

    def with_letter(self, cell: Cell, letter: str) -> Grid:
        """A copy with a letter written in an empty cell."""
        if not (isinstance(letter, str) and len(letter) == 1 and letter.isalpha()):
            raise InputError(f"{letter!r} is not a letter")
        try:
            at = self._offset(cell)
        except IndexError as error:
            raise IllegalMoveError(str(error)) from None
        if self._text[at] != EMPTY:
            raise IllegalMoveError(f"{cell_name(cell)} already holds {self._text[at]!r}")
        return unchecked_grid(self._text[:at] + lower(letter) + self._text[at + 1 :], self._width)

    def _offset(self, cell: Cell) -> int:
        row, column = cell
        at = row * (self._width + 1) + column
        if row < 0 or not 0 <= column < self._width or at >= len(self._text):
            raise IndexError(f"cell {cell} is outside the {self.shape[0]}x{self._width} grid")
        return at

    def __getitem__(self, cell: Cell) -> str:
        return self._text[self._offset(cell)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Grid.parse({self._text!r})"

    def __rich__(self) -> Text:
        from wordsworth.game import drawing  # it scores, and scoring needs Grid

        return drawing.for_terminal(self, drawing.default_score(self))

    def _repr_html_(self) -> str:
        from wordsworth.game import drawing

        return drawing.for_notebook(self, drawing.default_score(self))


def unchecked_grid(text: str, width: int) -> Grid:
    """Wrap text that is already in the form that `str(grid)` gives."""
    grid = object.__new__(Grid)
    grid._text, grid._width = text, width
    return grid
