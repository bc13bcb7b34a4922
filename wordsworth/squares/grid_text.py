"""A grid as the kernels hold it: its line of output, with a code for each character."""

import codecs
from collections.abc import Iterable
from itertools import product

from wordsworth._core import MAX_LETTERS
from wordsworth.grid import BLOCK, EMPTY, Cell, Grid


class Codes:
    """Letters are numbered as in an alphabet, and the other characters come after them."""

    def __init__(self, alphabet: str) -> None:
        self._characters = alphabet.ljust(MAX_LETTERS) + EMPTY + BLOCK + "/\n"

    def encode(self, grid: Grid | str) -> bytes:
        return bytes(map(self._characters.index, f"{grid}\n"))

    def decode(self, text: bytes) -> str:
        return codecs.charmap_decode(text, "strict", self._characters)[0]


def offsets_of(cells: Iterable[Cell], grid: Grid) -> list[int]:
    """Where some cells are in `str(grid)`."""
    stride = grid.shape[1] + 1
    return [row * stride + column for row, column in cells]


def transposed_offsets(grid: Grid) -> bytes:
    """For each character of a grid's line, where it is in the transpose's, if that is square."""
    offsets, (rows, columns) = bytearray(range(len(f"{grid}\n"))), grid.shape
    if rows == columns:
        for row, column in product(range(rows), repeat=2):
            here, there = offsets_of([(row, column), (column, row)], grid)
            offsets[here] = there
    return bytes(offsets)
