"""Valuing moves one move deep, when it is not known how the game will go on."""

from collections.abc import Sequence

from wordsworth.engine.forecast import Forecast
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.valuation import Valuation
from wordsworth.game.rules import top_points
from wordsworth.kernels import engine

CONTENDING = 0.12  # in top word scores: further below the best, no other outlook will save a move


def hedged_values(
    situation: Situation,
    forecast: Forecast,
    valuation: Valuation,
    considered: int,
    bonus: Sequence[float] | None,
) -> dict[IndexedMove, float]:
    """The best moves by the likeliest outlook, with their mean values over all the outlooks.

    `bonus`, by letter, is part of the values.
    """
    (_, kind, turns), *others = forecast.outlooks
    with valuation.borrow(kind) as values:
        position = engine.Position(values, turns, situation.cells)
        first = position.evaluated_moves(situation.letter, situation.row, considered, bonus=bonus)
    if not others:
        return first
    least = max(first.values()) - CONTENDING * top_points(situation.rules)
    hedged = {move: value for move, value in first.items() if value >= least}
    if len(hedged) == 1:
        return hedged
    for weight, kind, turns in others:
        with valuation.borrow(kind) as values:
            opinions = engine.Position(values, turns, situation.cells).evaluate(hedged)
        for move, opinion in zip(hedged, opinions, strict=True):
            hedged[move] += weight * (opinion + (bonus[move[1]] if bonus else 0) - first[move])
    return hedged
