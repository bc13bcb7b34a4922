"""Annealing over whole grids, against plain scoring."""

from hypothesis import given, settings
from players import scorer, table_values
from samples import small_games

from wordsworth import Grid, _core
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine


@settings(max_examples=20)
@given(small_games(empty=(0, 0)))
def test_annealing_rearranges_the_letters_and_knows_their_score(game):
    rules, rows = game
    lines = lines_of(rules)
    start = lines.cells(Grid.parse("/".join(rows)))
    annealer = engine.Annealer(table_values(rules), start, [False] * len(start), 1)
    total, cells = annealer.cool(2000, 3, 0.1, _core.StopFlag())
    assert sorted(cells) == sorted(start)
    assert total == scorer(rules)(lines.grid(cells).rows) >= scorer(rules)(rows)
