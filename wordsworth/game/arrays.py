"""Many grids at once, as NumPy arrays. The rest of the game does without that slow import."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from string import ascii_lowercase
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordsworth._core import NO_LETTER
from wordsworth.errors import InputError
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import LARGEST, SMALLEST, Rules, as_rules, default_rules
from wordsworth.game.scoring import grid_and_rules
from wordsworth.grid import BLOCK_CODE, Grid, alphabet_in, cells_of, codes_of, what_cells_are
from wordsworth.validation import refuse

# Grids, their texts, or integers of shape (n, size, size).
Grids = Iterable[Grid | str] | ArrayLike

GRIDS_AT_ONCE = 10_000  # so that a long generator is never held as objects


def score_many(
    grids: Grids, *, rules: Rules | None = None, alphabet: str | None = None
) -> NDArray[np.int32]:
    """The total score of each of many grids.

    Args:
        grids: Any iterable of Grids or their texts; or integers of shape (n, size, size), each a
            letter's index in the alphabet, so that a is 0, or 255 for an empty cell, or 254 for a
            block. An array of uint8 is read with no copy.
        rules: By default the usual ones for the grids' size.
        alphabet: The letters that integers index. By default those that their array carries, if it
            is from `Grid.to_array` or `squares_array`, and otherwise the rules'. It must be given
            where those could be mistaken for a to z.

    Example:
        >>> import numpy
        >>> score_many(numpy.full((2, 5, 5), 25, numpy.uint8)).tolist()  # zzz in every line
        [30, 30]
        >>> score_many(find_squares(size=4, limit=3)).tolist()
        [32, 32, 32]
    """
    return totals_of(*cells_and_rules(grids, rules, alphabet))


def totals_of(cells: NDArray[np.uint8], rules: Rules) -> NDArray[np.int32]:
    totals = np.empty(len(cells), np.int32)
    if not lines_of(rules).bulk_scorer.score(cells.reshape(-1), totals):
        refuse_odd_cells(cells, rules.alphabet)
    return totals


def cells_and_rules(
    grids: Grids, rules: Rules | None, alphabet: str | None
) -> tuple[NDArray[np.uint8], Rules]:
    """The array is contiguous and has the rules' shape, but any byte may be in it."""
    if alphabet is not None:
        codes_of(alphabet)
    if isinstance(grids, Grid | str):
        raise InputError("`grids` must be many grids, not one: put it in a list")
    if isinstance(grids, memoryview):
        refuse("grids", "Grids or a NumPy array", grids)
    if hasattr(grids, "__array__") or not isinstance(grids, Iterable):
        given: NDArray[Any] = np.asarray(grids)
        if given.dtype.kind not in "OU" or given.ndim != 1:
            return _from_integers(given, rules, alphabet or alphabet_in(given))
        grids = given
    items: Iterator[Any] = iter(grids)
    first = list(islice(items, 1))
    if not first or isinstance(first[0], Grid | str):
        rules = grid_and_rules(first[0], rules)[1] if first else as_rules(rules)
        return _from_grids(chain(first, items), rules), rules
    each_grid = [*first, *items]
    try:
        given = np.asarray(each_grid)
    except ValueError:
        raise InputError("the grids are not all of one shape") from None
    carried = {alphabet_in(each) if isinstance(each, np.ndarray) else None for each in each_grid}
    if len(carried) > 1 and not alphabet:
        raise InputError("the grids' arrays are not all in one alphabet")
    return _from_integers(given, rules, alphabet or carried.pop())


def _from_grids(grids: Iterator[Grid | str], rules: Rules) -> NDArray[np.uint8]:
    cells, shape = bytearray(), (rules.size, rules.size)
    while batch := list(islice(grids, GRIDS_AT_ONCE)):
        parsed = [each if type(each) is Grid else grid_and_rules(each, rules)[0] for each in batch]
        for number, grid in enumerate(parsed, len(cells) // rules.size**2):
            if grid.shape != shape:
                raise InputError(
                    "grids[{}] is {}x{}, but the rules are for {}x{}".format(
                        number, *grid.shape, *shape
                    )
                )
        cells += cells_of("".join(map(str, parsed)), rules.alphabet)
    return np.frombuffer(cells, np.uint8).reshape(-1, *shape)


def _from_integers(
    cells: NDArray[Any], rules: Rules | None, alphabet: str | None
) -> tuple[NDArray[np.uint8], Rules]:
    if cells.ndim != 3 or cells.dtype.kind not in "iu":
        raise InputError(
            "expected Grids, or integers of shape (n, size, size),"
            f" not {cells.dtype} of shape {cells.shape}"
        )
    if rules is None and SMALLEST <= cells.shape[1] <= LARGEST:
        rules = default_rules(cells.shape[1])
    rules = as_rules(rules)
    if cells.shape[1:] != (rules.size, rules.size):
        raise InputError(f"expected shape (n, {rules.size}, {rules.size}), not {cells.shape}")
    if alphabet is None and _is_mistakable(rules.alphabet):
        raise InputError(
            f"the integers may index a to z, as numpy.asarray(grid) does, or {rules.alphabet}:"
            " give Grids, or say which with `alphabet`, such as rules.alphabet"
        )
    if alphabet and alphabet != rules.alphabet:
        return _respelled(cells, alphabet, rules), rules
    if cells.dtype != np.uint8:
        refuse_odd_cells(cells, rules.alphabet)
    return np.ascontiguousarray(cells, np.uint8), rules


@lru_cache(maxsize=8)
def _is_mistakable(alphabet: str) -> bool:
    """Whether it gives one of the letters a to z another index than they usually have."""
    return any(ascii_lowercase.find(letter) not in (-1, at) for at, letter in enumerate(alphabet))


def _respelled(cells: NDArray[Any], alphabet: str, rules: Rules) -> NDArray[np.uint8]:
    given, wanted = codes_of(alphabet), codes_of(rules.alphabet)
    refuse_odd_cells(cells, alphabet)
    table = np.zeros(256, np.uint8)
    for character, code in given.items():
        if character in wanted:
            table[code] = wanted[character]
        elif (cells == code).any():
            raise InputError(f"{character!r} is not in the alphabet {rules.alphabet}")
    return np.ascontiguousarray(table[cells])


def refuse_odd_cells(cells: NDArray[Any], alphabet: str) -> None:
    is_letter = (cells >= 0) & (cells < len(alphabet))
    wrong = ~is_letter & (cells != NO_LETTER) & (cells != BLOCK_CODE)
    if wrong.any():
        at = [int(index) for index in np.unravel_index(wrong.argmax(), wrong.shape)]
        raise InputError(f"grids{at} is {cells[tuple(at)]}, but {what_cells_are(alphabet)}")
