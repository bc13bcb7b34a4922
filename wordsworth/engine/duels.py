"""Choosing the values to play a whole duel by."""

import random

from wordsworth._core import NO_LETTER
from wordsworth.engine.callers import nearest_kind, predict_calls
from wordsworth.engine.kinds import DUELS, turns_for_kind
from wordsworth.engine.situation import Situation
from wordsworth.engine.valuation import Valuation
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY


def choose_duel(situation: Situation, valuation: Valuation, rng: random.Random) -> int:
    """Any at the start, so that an opponent cannot know which; later, the one that the grid fits.

    A model with no league gives the kind of dice that the others are most like.
    """
    if not valuation.has_kind(DUELS[0]):
        lexicon = situation.rules.lexicon
        return nearest_kind(predict_calls(situation.calls_by_others(), lexicon), lexicon)
    if situation.placed == 0:
        return rng.choice(DUELS)
    return min(DUELS, key=lambda kind: _regret(situation, valuation, kind))


def _regret(situation: Situation, valuation: Valuation, kind: int) -> float:
    """How much worse than their own these values think our moves so far."""
    view, regret = situation.view, 0.0
    turns = turns_for_kind(view.rules, view.seat, kind)
    cells = bytearray([NO_LETTER] * len(situation.cells))
    with valuation.borrow(kind) as values:
        for call in view.calls[: situation.placed]:
            position = engine.Position(values, turns, bytes(cells))
            letter = view.rules.alphabet.index(call.letter)
            ranked = position.ranked_moves(letter, ANY, len(cells))
            played = (move for move in ranked if situation.cells[move[1]] == letter)
            value, cell, _ = next(played, ranked[0])  # of like letters, the best placed came first
            regret += ranked[0][0] - value
            cells[cell] = letter
    return regret
