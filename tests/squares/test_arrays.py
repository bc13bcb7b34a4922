"""The grids of a search as one array."""

import numpy as np
import pytest

from wordsworth import (
    Grid,
    InputError,
    Lexicon,
    find_squares,
    squares_array,
)
from wordsworth.squares import arrays


@pytest.mark.parametrize(
    "options",
    [
        {"size": (2, 3), "lexicon": "common"},
        {"size": 4, "best": 7},
        {"pattern": "#..../...../...../...../....#", "limit": 40},
        {"size": 4, "blocks": 2, "random": 3, "seed": 1},
        {"lexicon": Lexicon(["да", "ад", "яд"]), "size": 2},
        {"pattern": "qq./.../..."},
    ],
)
@pytest.mark.filterwarnings("ignore:no grid exists")
def test_squares_array_holds_what_find_squares_yields(options):
    alphabet = getattr(options.get("lexicon"), "alphabet", Lexicon.load().alphabet)
    grids, cells = list(find_squares(**options)), squares_array(**options)
    assert [Grid.from_array(each, alphabet) for each in cells] == grids
    assert (cells.dtype, cells.ndim) == (np.uint8, 3)


def test_too_large_an_array_is_refused(monkeypatch):
    monkeypatch.setattr(arrays, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="`limit`"):
        squares_array()
