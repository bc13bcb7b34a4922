"""A Grid's entries, and a Grid as an array."""

import numpy as np
import pytest
from samples import CYRILLIC_AND_LATIN

from wordsworth import (
    Grid,
    InputError,
    Lexicon,
    find_squares,
    squares_array,
)


def test_a_grid_becomes_an_array_and_comes_back():
    grid = Grid.parse("ab#/z.c")
    cells = np.asarray(grid)
    assert (cells.dtype, cells.tolist()) == (np.uint8, [[0, 1, 254], [25, 255, 2]])
    assert Grid.from_array(cells) == Grid.from_array(cells.tolist()) == grid
    assert np.asarray([grid, grid], float).shape == (2, 2, 3)


def test_other_alphabets_must_be_named():
    grid = Grid.parse("aя/ε.")
    cells = grid.to_array(CYRILLIC_AND_LATIN)
    assert cells.tolist() == [[0, 58], [63, 255]]
    assert Grid.from_array(cells, CYRILLIC_AND_LATIN) == grid
    with pytest.raises(InputError, match="to_array"):
        np.asarray(grid)
    with pytest.raises(InputError, match="'ε' is not in the alphabet"):
        grid.to_array("aя")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[0, 26], [0, 0]],), "holds 26"),
        (([[0, -1], [0, 0]],), "holds -1"),
        (([[0, 1], [0]],), "one length"),
        (([0, 1],), "shape"),
        ((np.zeros((2, 2)),), "float64"),
        (([[0, 1]],), "sides must be"),
        (([[0, 1], [0, 1]], "aa"), "different letters"),
    ],
)
def test_bad_arrays_make_no_grid(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Grid.from_array(*arguments)


def test_entries_are_the_runs_between_blocks():
    assert Grid.parse("cat#/a#o./bee#").entries == ("cat", "o.", "bee", "cab", "toe")


def test_an_array_gives_back_its_grid_in_its_own_alphabet():
    (grid,) = find_squares(Lexicon(["all", "lei", "lié"]), size=3)
    cells = squares_array(Lexicon(["all", "lei", "lié"]), size=3)
    assert Grid.from_array(cells[0]) == Grid.from_array(grid.to_array("éliae")) == grid
