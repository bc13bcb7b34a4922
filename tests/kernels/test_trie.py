"""The trie, against comparing every pair of words."""

import itertools
from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsworth import _core


@given(st.sets(st.tuples(*[st.sampled_from([0, 1, 40, 63])] * 3), min_size=1), st.integers(0, 3))
def test_neighbourhoods_match_comparing_every_pair(words, edits):
    words = sorted(words)
    trie = _core.Trie(bytes(itertools.chain(*words)), 3, range(3))
    found = _core.neighbourhoods(trie, edits, array("d", range(len(words))))
    for word, totals in zip(words, found, strict=True):
        changes = [sum(a != b for a, b in zip(word, other, strict=True)) for other in words]
        near = [rank for rank, count in enumerate(changes) if 0 < count <= edits]
        assert totals == (len(near), sum(near))


def test_words_that_are_the_same_are_refused():
    with pytest.raises(ValueError, match="the same"):
        _core.Trie(b"\0\1\0\1", 2, [0, 1])
