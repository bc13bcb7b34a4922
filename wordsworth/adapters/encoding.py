"""Moves as numbers and views as arrays, the same for every framework."""

import numpy as np
from numpy.typing import NDArray

from wordsworth._core import NO_LETTER
from wordsworth.errors import IllegalMoveError
from wordsworth.game.lines import lines_of
from wordsworth.game.records import make_move
from wordsworth.game.rules import Rules
from wordsworth.game.state import Game, Move, View
from wordsworth.grid import Cell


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


def observation_shape(rules: Rules) -> tuple[int, int, int]:
    open_grids = rules.players - 1 if rules.open_grids else 0
    return 2 + open_grids, rules.size**2, len(rules.alphabet)


def observation(view: View) -> NDArray[np.int8]:
    """One-hot letters: plane 0 is the grid by cell, 1 the calls by turn, then any open grids."""
    rules, lines = view.rules, lines_of(view.rules)
    calls = bytes(rules.alphabet.index(call.letter) for call in view.calls)
    planes = np.zeros(observation_shape(rules), np.int8)
    contents = [lines.cells(view.grid), calls, *map(lines.cells, view.visible_grids.values())]
    for plane, letters in zip(planes, contents, strict=True):
        for index, letter in enumerate(letters):
            if letter != NO_LETTER:
                plane[index, letter] = 1
    return planes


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
    letter, cell = from_action(action, game.rules)
    assert game.to_move is not None
    make_move(game, Move(game.to_move, letter, cell))
