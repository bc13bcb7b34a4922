"""Guessing an opponent's hidden grid from the calls."""

import math

from wordsworth.engine.callers import nearest_kind, predict_calls, turns_against_chance
from wordsworth.engine.situation import ANY
from wordsworth.engine.valuation import Valuation
from wordsworth.game.lines import NO_LETTER, lines_of
from wordsworth.game.state import View
from wordsworth.kernels import engine

GUESSES = 200
GUESSES_WITHOUT_GRAPH = 16
TOLERANCE = 0.08  # in top word scores: a move that loses this much is 16 times less likely
MOST_TRUST = 0.95


class Tracker:
    """Follows one seat. It catches up from any view, so it survives undo and resuming."""

    def __init__(self, seat: int, seed: int, guesses: int) -> None:
        self._seat, self._seed, self._count = seat, seed, guesses
        self._start(0)

    def _start(self, area: int) -> None:
        self._guesses = bytes([NO_LETTER]) * area * self._count
        self._followed: tuple[object, ...] = ()
        self._log_odds = 0.0  # that the guesses explain the seat's calls better than dice do

    def guesses(self, view: View, placed: int, valuation: Valuation) -> tuple[bytes, float]:
        """Grids that the seat may have after so many letters, and how far to trust them."""
        rules = view.rules
        rows = view.called_rows or (None,) * len(view.calls)
        history = tuple(zip(view.calls, rows, strict=True))[:placed]
        if not self._followed or self._followed != history[: len(self._followed)]:
            self._start(rules.size**2)
        for turn in range(len(self._followed), placed):
            self._follow(view, turn, rows[turn], valuation)
        self._followed = history
        trust = MOST_TRUST / (1 + math.exp(-max(-30, self._log_odds)))
        return self._seen(view, placed) or self._guesses, trust

    def _follow(self, view: View, turn: int, row: int | None, valuation: Valuation) -> None:
        rules, (caller, letter) = view.rules, view.calls[turn]
        index, lexicon = rules.alphabet.index, rules.lexicon
        # The seat will have sized up its opponents, as we do.
        heard = [
            index(c.letter) for c in view.calls[: turn + 1] if c.seat not in (self._seat, None)
        ]
        chances = predict_calls(heard, lexicon)
        with valuation.borrow(nearest_kind(chances, lexicon)) as values:
            self._guesses, chance = engine.update_particles(
                values,
                turns_against_chance(rules, self._seat, chances),
                self._guesses,
                turn,
                index(letter),
                ANY if row is None else row,
                TOLERANCE * max(rules.points.values()),
                self._seed,
            )
        if caller == self._seat:
            said = [index(c.letter) for c in view.calls[:turn] if c.seat == caller]
            by_dice = predict_calls(said, lexicon)[index(letter)]
            # One surprise should not end all trust, so the guesses share the dice's credit.
            self._log_odds += math.log(0.8 * chance / by_dice + 0.2)

    def _seen(self, view: View, placed: int) -> bytes | None:
        """The seat's real grid, if it is open, without a letter that we have yet to place."""
        if self._seat not in view.visible_grids:
            return None
        cells = lines_of(view.rules).cells(view.visible_grids[self._seat])
        if len(cells) - cells.count(NO_LETTER) == placed:
            return cells
        # Rollouts write the pending letter in every grid, so it is lifted out of this one.
        at = cells.rindex(view.rules.alphabet.index(view.calls[placed].letter))
        return cells[:at] + bytes([NO_LETTER]) + cells[at + 1 :]
