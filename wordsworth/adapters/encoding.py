"""Moves as numbers and views as arrays, the same for every framework."""

import numpy as np
from numpy.typing import NDArray

from wordsworth.errors import IllegalMoveError
from wordsworth.game.lines import lines_of
from wordsworth.game.records import make_move
from wordsworth.game.rules import Rules
from wordsworth.game.state import Game
from wordsworth.game.view import Move, View
from wordsworth.grid import EMPTY, Cell, Grid


def action_count(rules: Rules) -> int:
    return rules.size**2 * len(rules.alphabet)


def to_action(letter: str, cell: Cell, rules: Rules) -> int:
    """Calling and placing are alike: letter * cells + cell."""
    return (rules.alphabet.index(letter) * rules.size + cell[0]) * rules.size + cell[1]


def from_action(action: int, rules: Rules) -> tuple[str, Cell]:
    if not 0 <= action < action_count(rules):
        raise IllegalMoveError(f"there is no action {action}")
    letter, cell = divmod(int(action), rules.size**2)
    return rules.alphabet[letter], divmod(cell, rules.size)


def legal_actions(game: Game) -> list[int]:
    if game.to_move is None:
        return []
    rules, area = game.rules, game.rules.size**2
    cells = [row * rules.size + column for row, column in game.view(game.to_move).legal_cells]
    letters = map(rules.alphabet.index, game.pending_letter or rules.alphabet)
    return [letter * area + cell for letter in letters for cell in cells]


def observation_shape(rules: Rules, *, observe_rows: bool) -> tuple[int, ...]:
    return observation(Game(rules, manual_die=True).view(0), observe_rows=observe_rows).shape


def observation(view: View, *, observe_rows: bool) -> NDArray[np.int8]:
    """Planes of one-hot letters: the grid, the calls, any open grids, then any `row_planes`."""
    rules = view.rules
    planes = [grid_plane(view.grid, rules), calls_plane(view)]
    planes += [grid_plane(grid, rules) for grid in view.visible_grids.values()]
    if observe_rows and rules.follow_row:
        planes.extend(row_planes(view))
    return np.array(planes)


def grid_plane(grid: Grid, rules: Rules) -> NDArray[np.int8]:
    return _one_hot("".join(grid.rows), rules)


def calls_plane(view: View) -> NDArray[np.int8]:
    return _one_hot("".join(call.letter for call in view.calls), view.rules)


def row_planes(view: View) -> NDArray[np.int8]:
    """For each row of the grid, the calls that were announced in it, by turn."""
    rules = view.rules
    planes = np.zeros((rules.size, rules.size**2, len(rules.alphabet)), np.int8)
    for turn, (call, row) in enumerate(zip(view.calls, view.called_rows, strict=True)):
        if row is not None:
            planes[row, turn, rules.alphabet.index(call.letter)] = 1
    return planes


def _one_hot(letters: str, rules: Rules) -> NDArray[np.int8]:
    alphabet = rules.alphabet
    plane = np.zeros((rules.size**2, len(alphabet)), np.int8)
    for index, letter in enumerate(letters):
        if letter != EMPTY:
            plane[index, alphabet.index(letter)] = 1
    return plane


def reward_range(rules: Rules) -> tuple[float, float]:
    if rules.players > 1:
        return -1.0, 1.0
    return 0.0, float(lines_of(rules).score_bound)


def rewards(game: Game) -> list[float]:
    """A lone player gets the score. Otherwise they sum to zero: with two, 1 for a win and -1."""
    players, winners = game.rules.players, game.winners
    if not game.is_over:
        return [0.0] * players
    if players == 1:
        return [float(game.scores[0])]
    shares = [1 / len(winners) if seat in winners else 0.0 for seat in range(players)]
    return [(share * players - 1) / (players - 1) for share in shares]


def apply_action(game: Game, action: int) -> None:
    """A manual die's action is its letter's index."""
    if game.is_over:
        raise IllegalMoveError("the game is over")
    if game.to_move is not None:
        make_move(game, Move(game.to_move, *from_action(action, game.rules)))
    elif 0 <= action < len(game.rules.alphabet):
        game.roll(game.rules.alphabet[action])
    else:
        raise IllegalMoveError(f"the die has no action {action}")
