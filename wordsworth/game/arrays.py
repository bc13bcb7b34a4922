"""Grids as NumPy arrays. The rest of the game does without NumPy, which is slow to import."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordsworth._core import NO_LETTER
from wordsworth.errors import InputError
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import LARGEST, SMALLEST, Rules, as_rules, default_rules


def score_many(grids: ArrayLike, *, rules: Rules | None = None) -> NDArray[np.int32]:
    """The total score of each of many grids.

    Args:
        grids: Integers of shape (n, size, size). Each is a letter's index in the alphabet, so
            that a is 0, or 255 for an empty cell. An array of uint8 is read with no copy.
        rules: By default the usual ones for the grids' size.

    Example:
        >>> import numpy
        >>> score_many(numpy.full((2, 5, 5), 25, numpy.uint8)).tolist()  # zzz in every line
        [30, 30]
    """
    try:
        cells: NDArray[Any] = np.asarray(grids)
    except ValueError:
        raise InputError("the grids are not all of one shape") from None
    if cells.ndim != 3 or cells.dtype.kind not in "iu":
        raise InputError(
            f"expected integers of shape (n, size, size), not {cells.dtype} of shape {cells.shape}"
        )
    if rules is None and SMALLEST <= cells.shape[1] <= LARGEST:
        rules = default_rules(cells.shape[1])
    rules = as_rules(rules)
    if cells.shape[1:] != (rules.size, rules.size):
        raise InputError(f"expected shape (n, {rules.size}, {rules.size}), not {cells.shape}")

    totals = np.empty(len(cells), np.int32)
    fits = cells.dtype == np.uint8 or ((cells >= 0) & (cells <= NO_LETTER)).all()
    flat = np.ascontiguousarray(cells, np.uint8).reshape(-1)
    if not (fits and lines_of(rules).bulk_scorer.score(flat, totals)):
        wrong = (cells < 0) | ((cells >= len(rules.alphabet)) & (cells != NO_LETTER))
        at = tuple(np.argwhere(wrong)[0].tolist())
        raise InputError(
            f"grids{list(at)} is {cells[at]}, but cells are 0 to {len(rules.alphabet) - 1},"
            f" or {NO_LETTER} for empty"
        )
    return totals
