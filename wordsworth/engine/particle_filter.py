"""Inferring an opponent's hidden grid from the calls.

A particle is one grid that the opponent may have. The kernel moves the particles on by a call,
and this module follows a game with it and keeps account of how well it predicts.
"""

import math
from typing import NamedTuple

from wordsworth._core import NO_LETTER
from wordsworth.engine.callers import nearest_kind, predict_calls, turns_against_chance
from wordsworth.engine.graph import line_graph
from wordsworth.engine.valuation import Valuation
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.game.state import View
from wordsworth.kernels import engine

PARTICLES, PARTICLES_WITHOUT_GRAPH = 200, 16
TOLERANCE = 0.08  # in top word scores: a move that loses this much is 16 times less likely
MOST_TRUST = 0.95


class Belief(NamedTuple):
    particles: bytes  # their cells, joined end to end
    trust: float  # the share of the opponent's calls that they should predict


def tolerance_of(rules: Rules) -> float:
    return TOLERANCE * top_points(rules)


class ParticleFilter:
    """Follows one seat. It catches up from any view, so it survives undo and resuming."""

    def __init__(self, seat: int, seed: int) -> None:
        self._seat, self._seed = seat, seed
        self._particles = b""
        self._followed: tuple[object, ...] = ()
        self._log_odds = 0.0  # that the particles explain the seat's calls better than dice do

    def belief(self, view: View, placed: int, valuation: Valuation) -> Belief:
        """What the seat's grid may be after `placed` letters."""
        rows = view.called_rows or (None,) * len(view.calls)
        history = tuple(zip(view.calls, rows, strict=True))[:placed]
        if not self._followed or self._followed != history[: len(self._followed)]:
            self._restart(view.rules)
        for turn in range(len(self._followed), placed):
            self._follow(view, turn, rows[turn], valuation)
        self._followed = history
        trust = MOST_TRUST / (1 + math.exp(-max(-30, self._log_odds)))
        return Belief(self._open_grid(view, placed) or self._particles, trust)

    def _restart(self, rules: Rules) -> None:
        count = PARTICLES if line_graph(lines_of(rules)) else PARTICLES_WITHOUT_GRAPH
        self._particles = bytes([NO_LETTER]) * rules.size**2 * count
        self._followed, self._log_odds = (), 0.0

    def _follow(self, view: View, turn: int, row: int | None, valuation: Valuation) -> None:
        rules, (caller, letter) = view.rules, view.calls[turn]
        index, lexicon = rules.alphabet.index, rules.lexicon
        # The seat will have sized up its opponents, as we do.
        heard = [
            index(c.letter) for c in view.calls[: turn + 1] if c.seat not in (self._seat, None)
        ]
        chances = predict_calls(heard, lexicon)
        with valuation.borrow(nearest_kind(chances, lexicon)) as values:
            self._particles, chance = engine.update_particles(
                values,
                turns_against_chance(rules, self._seat, chances),
                self._particles,
                turn,
                index(letter),
                engine.ANY if row is None else row,
                tolerance_of(rules),
                self._seed,
            )
        if caller == self._seat:
            said = [index(c.letter) for c in view.calls[:turn] if c.seat == caller]
            by_dice = predict_calls(said, lexicon)[index(letter)]
            # One surprise should not end all trust, so the particles share the dice's credit.
            self._log_odds += math.log(0.8 * chance / by_dice + 0.2)

    def _open_grid(self, view: View, placed: int) -> bytes | None:
        """The seat's real grid, if it is open, without a letter that we have yet to place."""
        if self._seat not in view.visible_grids:
            return None
        cells = lines_of(view.rules).cells(view.visible_grids[self._seat])
        if len(cells) - cells.count(NO_LETTER) == placed:
            return cells
        # Rollouts write the pending letter in every grid, so it is lifted out of this one.
        at = cells.rindex(view.rules.alphabet.index(view.calls[placed].letter))
        return cells[:at] + bytes([NO_LETTER]) + cells[at + 1 :]
