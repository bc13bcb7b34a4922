"""Rollouts against chance. test_opposed.py has those against beliefs."""

import math

import pytest
from hypothesis import given
from players import CHANCES, scorer
from samples import small_games

from wordsworth import Grid, Rules
from wordsworth.engine.model import solved_model
from wordsworth.engine.opponents import UNIFORM, turns_against_chance
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY


@given(small_games(sizes=(3, 4), empty=(3, 3)))
def test_taking_luck_off_leaves_rollouts_unbiased(game):
    """With a chance letter and then our last call to come, greedy play is easy to follow."""
    rules, rows = game
    lines, grid, area = lines_of(rules), Grid.parse("/".join(rows)), rules.size**2
    turns = engine.Turns([0] * (area - 2) + [-1, 0], list(CHANCES.values()), follow_row=False)
    cell = grid.empty_cells[0]
    with solved_model(rules)[UNIFORM].borrow() as values:
        rollouts = engine.Rollouts(values, turns, lines.cells(grid))
        move = cell[0] * rules.size + cell[1], 0
        (total,), count = rollouts.run([move], ANY, 1, range(4000), math.inf)
        finals = [lines.grid(rollouts.final_grid(move, seed)).rows for seed in range(1500)]
    scores = {final: scorer(rules)(final) for final in set(finals)}
    assert total / count == pytest.approx(sum(map(scores.get, finals)) / len(finals), abs=0.8)


def test_a_grid_or_a_move_that_would_crash_a_search_is_refused():
    rules = Rules(size=3)
    turns = turns_against_chance(rules, 0, [1 / 26] * 26)
    with solved_model(rules)[UNIFORM].borrow() as values:
        for cells in (b"\xff" * 8, b"\x1a" + b"\xff" * 8, b"\0" * 9):
            with pytest.raises(ValueError, match=r"grid|letter"):
                engine.Position(values, turns, cells)
        with pytest.raises(ValueError, match="taken"):
            engine.Rollouts(values, turns, b"\0" + b"\xff" * 8).run([(0, 0)], ANY, 0, range(1), 0)
