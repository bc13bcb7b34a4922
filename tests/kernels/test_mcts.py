"""The tree of the Monte Carlo search."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st
from players import alternating_turns, table_values
from samples import small_games

from wordsworth import Grid, _core
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine


@settings(max_examples=20)
@given(small_games(empty=(2, 36)), st.integers(1, 50), st.booleans())
def test_a_full_tree_goes_on_counting_playouts(game, room, follow_row):
    rules, rows = game
    cells = lines_of(rules).cells(Grid.parse("/".join(rows)))
    turns = alternating_turns(rules, follow_row=follow_row)
    tree = engine.Tree(table_values(rules), turns, cells, engine.ANY, engine.ANY, 5, 1, room)
    assert tree.grow(200, math.inf) == 200
    assert sum(visits for _, _, visits in tree.root()) == 200
    assert all(cells[cell] == _core.NO_LETTER for cell, _, _ in tree.root())
