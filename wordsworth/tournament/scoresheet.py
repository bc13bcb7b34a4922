"""A game in progress, noted move by move where it can be read if its worker dies."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordsworth.game.rules import Rules
from wordsworth.game.view import Move

if TYPE_CHECKING:  # it brings multiprocessing, which one game starts faster without
    from wordsworth.parallel.processes import Watch

LEAST_SECONDS_TO_START = 5  # a constructor may load a model, however short the limit on a move
# For the first call and the first placing in a worker, which fill caches. Without it, a strategy
# that is late only then would lose its worker each time, and so every game.
SECONDS_TO_WARM_UP = 1
# Places in a watch's notes. Each seat's seconds come next, and then the moves.
# A seat is noted from 1, with 0 for nobody.
_SEAT, _IS_MOVING, _SINCE, _MOVES_MADE, _SECONDS = range(5)
_NOTES_A_MOVE = 4

Warm = set[tuple[str, bool]]  # who has moved in this process, and whether by calling


def notes_needed(rules: Rules) -> int:
    return _SECONDS + rules.players + _NOTES_A_MOVE * rules.players * rules.size**2


def seconds_to_start(move_seconds: float | None) -> float:
    return max(move_seconds or math.inf, LEAST_SECONDS_TO_START)


class Scoresheet:
    """The worker's side, which also runs the clock.

    `names` are by seat. `warm` is the worker's, and is added to.
    """

    def __init__(
        self, watch: Watch, names: Sequence[str], move_seconds: float | None, warm: Warm
    ) -> None:
        self._watch, self._notes, self._move_seconds = watch, watch.notes, move_seconds
        self._names, self._warm = names, warm
        self._first_move = _SECONDS + len(names)
        self._notes[: self._first_move] = [0] * self._first_move

    def making(self, seat: int) -> None:
        self._notes[_SINCE], self._notes[_SEAT] = time.monotonic(), seat + 1
        self._watch.start(seconds_to_start(self._move_seconds))

    def moving(self, seat: int, *, is_call: bool) -> None:
        self._notes[_SINCE] = time.monotonic()
        self._notes[_SEAT], self._notes[_IS_MOVING] = seat + 1, 1
        if self._move_seconds:
            kind = self._names[seat], is_call
            extra = 0 if kind in self._warm else SECONDS_TO_WARM_UP
            self._warm.add(kind)
            self._watch.start(self._move_seconds + extra)

    def stop_clock(self) -> None:
        if self._move_seconds:
            self._watch.stop()

    def moved(self, moves: Sequence[Move], seconds_so_far: float) -> None:
        self.stop_clock()
        seat, letter, cell = moves[-1]
        end = self._first_move + _NOTES_A_MOVE * len(moves)
        self._notes[end - _NOTES_A_MOVE : end] = seat, ord(letter), *cell
        self._notes[_SECONDS + seat], self._notes[_MOVES_MADE] = seconds_so_far, len(moves)

    def close(self) -> None:
        self.stop_clock()
        self._notes[_SEAT] = 0


class Reading:
    """The supervisor's side. `seat` is that of the strategy that was running, if one was."""

    def __init__(self, notes: Sequence[float], rules: Rules) -> None:
        self.seat = int(notes[_SEAT]) - 1 if notes[_SEAT] else None
        self.was_moving, self.since = bool(notes[_IS_MOVING]), notes[_SINCE]
        first_move = _SECONDS + rules.players
        self.seconds = tuple(notes[_SECONDS:first_move])
        moves = []
        for number in range(int(notes[_MOVES_MADE])):
            start = first_move + _NOTES_A_MOVE * number
            seat, letter, row, column = map(int, notes[start : start + _NOTES_A_MOVE])
            moves.append(Move(seat, chr(letter), (row, column)))
        self.moves = tuple(moves)
