"""The Grid: letters in rows and columns, and its cells as arrays hold them, a byte each."""

from __future__ import annotations

import operator
import re
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

from wordsworth import _core
from wordsworth._core import MAX_LENGTH, MAX_LETTERS, NO_LETTER
from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.text import lower
from wordsworth.validation import instance_of, refuse, whole_number

EMPTY, BLOCK = ".", "#"
BLOCK_CODE = 254
SEPARATORS = "/\n"
MAX_SIDE = MAX_LENGTH

# A place in a grid: its row, then its column, both from 0.
Cell = tuple[int, int]


def codes_of(alphabet: str) -> dict[str, int]:
    instance_of("alphabet", alphabet, str)
    if not (alphabet.isalpha() and len(set(alphabet)) == len(alphabet) <= MAX_LETTERS):
        refuse("alphabet", f"up to {MAX_LETTERS} different letters", alphabet)
    letters = {letter: index for index, letter in enumerate(alphabet)}
    return letters | {BLOCK: BLOCK_CODE, EMPTY: NO_LETTER}


@lru_cache(maxsize=8)
def _table(alphabet: str) -> bytes:
    return _core.cell_codes(codes_of(alphabet), SEPARATORS)


def cells_of(text: str, alphabet: str) -> bytearray:
    """The cells of any number of grids, written as `str(grid)` gives them."""
    cells = _core.translate_cells(text, _table(instance_of("alphabet", alphabet, str)))
    if cells is None:
        stranger = min(set(text).difference(codes_of(alphabet), SEPARATORS))
        raise InputError(f"{stranger!r} is not in the alphabet {alphabet}")
    return cells


def row_text(cells: list[int], alphabet: str) -> str:
    characters = {code: character for character, code in codes_of(alphabet).items()}
    if wrong := [cell for cell in cells if cell not in characters]:
        raise InputError(f"the array holds {wrong[0]}, but {what_cells_are(alphabet)}")
    return "".join([characters[cell] for cell in cells])


def what_cells_are(alphabet: str) -> str:
    return f"cells are 0 to {len(alphabet) - 1}, {BLOCK_CODE} for a block or {NO_LETTER} for empty"


def cell_type(alphabet: str) -> Any:
    """The dtype of an array of cells. Unless its alphabet starts with a to z, it carries that."""
    import numpy as np  # slow to import

    if alphabet.startswith(ascii_lowercase):
        return np.dtype(np.uint8)
    return np.dtype(np.uint8, metadata={"alphabet": alphabet})


def alphabet_in(array: Any) -> str | None:
    alphabet: str | None = (array.dtype.metadata or {}).get("alphabet")
    return alphabet


def as_cell(cell: Cell) -> Cell:
    try:
        row, column = cell
        return operator.index(row), operator.index(column)
    except (TypeError, ValueError):
        raise InputError(f"a cell is (row, column), not {cell!r}") from None


def column_name(column: int) -> str:
    return chr(ord("A") + column)


def cell_name(cell: Cell) -> str:
    """What people call a cell: its column's letter, then its row from 1."""
    return f"{column_name(cell[1])}{cell[0] + 1}"


class Grid:
    """An unchanging rectangle of letters, empty cells (.) and blocks (#).

    `grid[row, column]` is a cell's character, and `str(grid)` is the rows joined by /. A grid
    draws itself in notebooks and with `rich.print`. `numpy.asarray(grid)` is `grid.to_array()`.

    Args:
        text: The rows, as for `Grid.parse`.

    Example:
        >>> grid = Grid.parse("CAT/a../b.#")
        >>> grid.columns[0], grid[0, 2]
        ('cab', 't')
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
        """Read rows joined by / or by line breaks, in any letter case.

        Args:
            text: Such as "cat/a../b.#". Sides are 2 to 25 cells.
        """
        return cls(text)

    @classmethod
    def empty(cls, size: int | tuple[int, int] = 5) -> Grid:
        """A grid of empty cells.

        Args:
            size: The side of a square, or (rows, columns).
        """
        sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
        if len(sides) != 2:
            raise InputError(f"a size is a number or (rows, columns), not {size!r}")
        rows, columns = (whole_number("a side", side, 2, MAX_SIDE) for side in sides)
        return unchecked_grid("/".join([EMPTY * columns] * rows), columns)

    @classmethod
    def from_array(cls, cells: Any, alphabet: str | None = None) -> Grid:
        """The way back from `to_array`.

        Args:
            cells: Integers of shape (rows, columns).
            alphabet: The letters that they index. By default those that the array carries, if it is
                from `to_array` or `squares_array`, and otherwise a to z.
        """
        import numpy as np  # slow to import

        try:
            array = np.asarray(cells)
        except ValueError:
            raise InputError("the rows of `cells` are not all of one length") from None
        if array.ndim != 2 or array.dtype.kind not in "iu" or max(array.shape) > MAX_SIDE:
            raise InputError(
                f"expected integers of shape (rows, columns), up to {MAX_SIDE} each,"
                f" not {array.dtype} of shape {array.shape}"
            )
        if alphabet is None:
            alphabet = alphabet_in(array) or ascii_lowercase
        return cls("/".join(row_text(row, alphabet) for row in array.tolist()))

    def to_array(self, alphabet: str = ascii_lowercase) -> Any:
        """A NumPy array of uint8: each letter's index, 255 for an empty cell and 254 for a block.

        Args:
            alphabet: For a list that is not in a to z, its `Lexicon.alphabet`.
        """
        import numpy as np  # slow to import

        return np.frombuffer(cells_of(self._text, alphabet), cell_type(alphabet)).reshape(
            self.shape
        )

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("a Grid holds text, so its array is always a copy")
        if not self._text.isascii():
            raise InputError(f"{self} is not in a to z: use grid.to_array(lexicon.alphabet)")
        return self.to_array().astype(dtype or "uint8", copy=False)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, then of columns."""
        return (len(self._text) + 1) // (self._width + 1), self._width

    @property
    def rows(self) -> tuple[str, ...]:
        """Each row as text, from the top."""
        return tuple(self._text.split("/"))

    @property
    def columns(self) -> tuple[str, ...]:
        """Each column as text, from the left."""
        return tuple(self._text[column :: self._width + 1] for column in range(self._width))

    @property
    def entries(self) -> tuple[str, ...]:
        """The runs of two or more cells between blocks: those of each row, then of each column."""
        runs = [run for line in self.rows + self.columns for run in line.split(BLOCK)]
        return tuple(run for run in runs if len(run) > 1)

    @property
    def empty_cells(self) -> list[Cell]:
        """The cells that hold neither a letter nor a block, in reading order."""
        stride = self._width + 1
        return [divmod(at, stride) for at, letter in enumerate(self._text) if letter == EMPTY]

    @property
    def is_full(self) -> bool:
        """Whether no cell is empty."""
        return EMPTY not in self._text

    def transposed(self) -> Grid:
        """The grid whose rows are this one's columns."""
        return unchecked_grid("/".join(self.columns), self.shape[0])

    def with_letter(self, cell: Cell, letter: str) -> Grid:
        """A copy with a letter written in an empty cell.

        Args:
            cell: Where it goes, as (row, column).
            letter: One letter, in either case.

        Raises:
            IllegalMoveError: If the cell is taken, or outside the grid.
        """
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
        row, column = as_cell(cell)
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

    def __rich__(self) -> object:
        from wordsworth.game import display  # a layer above, so it is loaded only to draw

        return display.as_text(self, display.usual_score(self))

    def _repr_html_(self) -> str:
        from wordsworth.game import display

        return display.scored_html(self, display.usual_score(self))


def unchecked_grid(text: str, width: int) -> Grid:
    """Wrap text that is already in the form that `str(grid)` gives."""
    grid = object.__new__(Grid)
    grid._text, grid._width = text, width
    return grid
