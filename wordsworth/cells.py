"""Between the text of grids and their cells as arrays hold them, a byte each."""

from functools import lru_cache
from string import ascii_lowercase
from typing import Any

from wordsworth import _core
from wordsworth._core import MAX_LETTERS, NO_LETTER
from wordsworth.errors import InputError
from wordsworth.validation import instance_of, refuse

EMPTY, BLOCK = ".", "#"
BLOCK_CODE = 254
SEPARATORS = "/\n"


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
