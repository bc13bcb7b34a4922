"""The enumeration's kernel, on lists that reach what other tests reach only slowly."""

import itertools
import random

import pytest
import reference
from samples import GREEK

from wordsworth import Lexicon, count_squares, find_squares

THREE_LETTERS = list(map("".join, itertools.product(GREEK[:3], repeat=3)))


@pytest.mark.parametrize(
    "letters", [GREEK, "".join(map(chr, range(0x4E00, 0x4E40)))], ids=["4", "64"]
)
@pytest.mark.parametrize("symmetric", [False, True])
def test_enumeration_with_full_frontiers_matches_brute_force(letters, symmetric):
    """Enough partial grids to be walked in batches, in a narrow alphabet and in the widest."""
    possible = list(map("".join, itertools.product(letters[:2] + letters[-2:], repeat=3)))
    words = {*random.Random(1).sample(possible, 50), *(letter * 3 for letter in letters)}
    starts = {word[:2] for word in words}
    tops = [
        top
        for top in itertools.product(words, repeat=2)
        if starts.issuperset(map("".join, zip(*top, strict=True)))
    ]
    expected = {
        rows
        for rows in ((*top, word) for top in tops for word in words)
        if words.issuperset(columns := tuple(map("".join, zip(*rows, strict=True))))
        and (columns == rows or not symmetric)
    }
    options = {"size": 3, "symmetric": symmetric, "threads": 1}
    assert count_squares(Lexicon(words), **options) == len(expected)
    assert {grid.rows for grid in find_squares(Lexicon(words), **options)} == expected


def test_constraints_keep_the_grids_that_meet_them():
    lexicon = Lexicon(random.Random(1).sample(THREE_LETTERS, 20))
    every = [grid.rows for grid in find_squares(lexicon, size=3)]

    def found(**options):
        return {grid.rows for grid in find_squares(lexicon, size=3, threads=1, **options)}

    distinct = {rows for rows in every if len({*rows, *reference.columns(rows)}) == 6}
    assert found(distinct=True) == distinct != set()
    assert found(no_transposes=True) == {min(r, tuple(reference.columns(r))) for r in every}
    letters = sorted("".join(every[len(every) // 2]))
    assert found(letters="".join(letters)) == {r for r in every if sorted("".join(r)) == letters}
    assert len(found(best=3) & set(every)) == 3
