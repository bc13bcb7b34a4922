"""The learned value of every move, for players written in Python."""

import numpy as np
from numpy.typing import NDArray

from wordsworth.engine.callers import nearest_kind, predict_calls
from wordsworth.engine.first_use import skipping_training
from wordsworth.engine.kinds import turns_against_chance
from wordsworth.engine.situation import Situation, situation_of
from wordsworth.engine.valuation import best_values
from wordsworth.errors import InputError
from wordsworth.game.letters import Frequencies, letter_chances
from wordsworth.game.view import View, checked_view
from wordsworth.kernels import engine


def move_values(
    view: View, *, frequencies: Frequencies | None = None, skip_training: bool = False
) -> NDArray[np.float64]:
    """The final score to expect after each move, by the model that `greedy` plays with.

    Args:
        view: A seat's view, as a strategy is given it. If a letter is waiting to be placed, only
            that letter's moves are legal. None is legal on another seat's call, or at the end.
        frequencies: How the others call, as for `evaluate`. By default that is guessed from their
            calls so far.
        skip_training: Use the best values that are ready, and do not wait for a short training.

    Returns:
        An array by letter, row and column, with NaN for each move that is not legal.

    Example:
        >>> import numpy
        >>> values = move_values(Game().view(0), frequencies="english")
        >>> values.shape, round(float(numpy.nanmax(values)), -1)
        ((26, 5, 5), 80.0)
    """
    view = checked_view(view)
    rules, situation = view.rules, _situation_to_move(view)
    chances = None if frequencies is None else letter_chances(frequencies, rules.lexicon)
    found = np.full((len(rules.alphabet), rules.size, rules.size), np.nan)
    with skipping_training(skip_training=skip_training):
        if situation is None:
            return found
        valuation = best_values(rules)
    chances = chances or _likely_calls(situation)
    turns = turns_against_chance(rules, view.seat, chances)
    with valuation.borrow(nearest_kind(chances, rules.lexicon)) as values:
        position = engine.Position(values, turns, situation.cells)
        position.evaluate_all(situation.letter, situation.row, found.reshape(len(found), -1))
    return found


def _situation_to_move(view: View) -> Situation | None:
    """None if the seat has no move to make."""
    calls, callers = view.calls, view.rules.callers
    placed = len(callers) - len(view.grid.empty_cells)
    if len(calls) == placed + 1:
        return situation_of(view, calls[-1].letter)
    if len(calls) != placed:
        raise InputError(f"the view's grid has {placed} letters, but its calls are {len(calls)}")
    if placed < len(callers) and callers[placed] == view.seat:
        return situation_of(view, None)
    return None


def _likely_calls(situation: Situation) -> tuple[float, ...]:
    rules = situation.rules
    if rules.players == 1:
        return letter_chances(rules.die, rules.lexicon)
    return predict_calls(situation.calls_by_others(), rules.lexicon)
