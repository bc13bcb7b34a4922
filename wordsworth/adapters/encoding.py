"""Moves as numbers and views as arrays, the same for every framework."""

from collections.abc import Iterable
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordsworth._core import ANY_ROW, NO_LETTER
from wordsworth.errors import IllegalMoveError
from wordsworth.game.batch import Games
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


def action_masks(games: Games) -> NDArray[np.int8]:
    """By game and action: 1 for the legal ones of the seat to move."""
    cells, pending = games.legal_cells, games.pending_letters
    masks = np.zeros((len(games), len(games.rules.alphabet), cells.shape[1]), np.int8)
    if pending is None:
        masks[:] = cells[:, None]
    else:
        masks[np.arange(len(games)), pending] = cells
    return masks.reshape(len(games), -1)


def spaces(gymnasium_spaces: ModuleType, rules: Rules, *, observe_rows: bool) -> tuple[Any, Any]:
    """Of one seat's observations, and of its actions."""
    actions, shape = action_count(rules), observation_shape(rules, observe_rows=observe_rows)
    observed = gymnasium_spaces.Dict(
        observation=gymnasium_spaces.Box(0, 1, shape, np.int8),
        action_mask=gymnasium_spaces.Box(0, 1, (actions,), np.int8),
    )
    return observed, gymnasium_spaces.Discrete(actions)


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


def observations(games: Games, seat: int, *, observe_rows: bool) -> NDArray[np.int8]:
    """The `observation` of each game."""
    rules, grids = games.rules, games.grids.reshape(len(games), games.rules.players, -1)
    called = games.calls
    unused = (0, 0), (0, rules.size**2 - called.shape[1])
    calls = np.pad(called, unused, constant_values=NO_LETTER)
    planes = [grids[:, seat], calls]
    if rules.open_grids:
        planes += [grids[:, other] for other in range(rules.players) if other != seat]
    if observe_rows and rules.follow_row:
        rows = np.pad(games.called_rows, unused, constant_values=ANY_ROW)
        planes += [np.where(rows == row, calls, NO_LETTER) for row in range(rules.size)]
    one_hot = np.eye(NO_LETTER + 1, len(rules.alphabet), dtype=np.int8)
    return one_hot.take(np.stack(planes, axis=1), axis=0)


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
    """A lone player gets the score, and others their `wins`."""
    if not game.is_over:
        return [0.0] * game.rules.players
    if game.rules.players == 1:
        return [float(game.scores[0])]
    return list(map(float, wins(np.array([game.scores]))[0]))


def wins(scores: NDArray[Any]) -> NDArray[np.float64]:
    """From final scores by game and seat: rewards that sum to zero. With two, 1 for a win."""
    players, has_won = scores.shape[1], scores == scores.max(axis=1, keepdims=True)
    shares = has_won / has_won.sum(axis=1, keepdims=True)
    return np.asarray((shares * players - 1) / (players - 1))


def side_by_side(grids: Iterable[Grid]) -> str:
    rows = zip(*(grid.rows for grid in grids), strict=True)
    return "\n".join("   ".join(row) for row in rows)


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
