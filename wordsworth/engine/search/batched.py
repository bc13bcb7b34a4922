"""Searching on a user's evaluator, which is Python, and so is given many grids at a time.

Here a grid is a row of cells in reading order, and all the grids of an array are at one turn.
"""

import math
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordsworth._core import NO_LETTER
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.opponents import Chances
from wordsworth.engine.search import Evaluate
from wordsworth.errors import InputError
from wordsworth.game.arrays import totals_of
from wordsworth.grid import cell_type

GRIDS_AT_ONCE = 1 << 15
HORIZON = 5  # turns of a rollout after its first move

Grids = NDArray[np.uint8]
Values = NDArray[np.float64]


class _OutOfTime(Exception):
    pass


class BatchedSearch:
    """One seat's position, against a caller of independent letters.

    Attributes:
        nodes: The grids that it has valued so far.
    """

    def __init__(
        self, evaluate: Evaluate, observation: Observation, chances: Chances, seed: int = 0
    ) -> None:
        self._evaluate, self._observation, self._rules = evaluate, observation, observation.rules
        self._chances, self._rng = np.array(chances), np.random.default_rng(seed)
        self._alphabet = np.arange(len(chances), dtype=np.uint8)
        self.nodes = 0

    def legal_moves(self) -> list[IndexedMove]:
        """In random order, so that ties do not all go to the letter a."""
        observation, size = self._observation, self._rules.size
        cells = [cell for cell, letter in enumerate(observation.cells) if letter == NO_LETTER]
        cells = [cell for cell in cells if cell // size == observation.row] or cells
        letters = range(len(self._alphabet)) if observation.is_call else [observation.letter]
        moves = [(cell, letter) for cell in cells for letter in letters]
        return [moves[index] for index in self._rng.permutation(len(moves))]

    def expectimax(
        self, moves: Sequence[IndexedMove], depth: int, deadline: float = math.inf
    ) -> dict[IndexedMove, float] | None:
        """Each move's value, looking `depth` letters ahead with it; None if the time ran out."""
        placed = self._observation.placed
        try:
            values = self._ahead(self._after(moves), placed + 1, placed + depth, deadline)
        except _OutOfTime:
            return None
        return dict(zip(moves, values.tolist(), strict=True))

    def move_values(self) -> dict[IndexedMove, float]:
        """Of every legal move, one move deep."""
        values = self.expectimax(self.legal_moves(), depth=1)
        assert values
        return values

    def totals(
        self, moves: Sequence[IndexedMove], each: int, deadline: float
    ) -> tuple[list[float], int]:
        """Roll every move out on the same fresh letters, `each` times or until the deadline."""
        starts, totals, count = self._after(moves), np.zeros(len(moves)), 0
        at_once = max(1, self._parents_at_once(self._observation.placed) // len(moves))
        while count < each and (not count or time.monotonic() < deadline):
            now = min(at_once, each - count)
            totals += self._roll_out(starts, now).sum(axis=0)
            count += now
        return totals.tolist(), count

    def _after(self, moves: Sequence[IndexedMove]) -> Grids:
        grids = np.tile(np.frombuffer(self._observation.cells, np.uint8), (len(moves), 1))
        cells, letters = np.transpose(moves)
        grids[np.arange(len(moves)), cells] = letters
        return grids

    def _is_ours(self, turn: int) -> bool:
        return self._rules.callers[turn] == self._observation.view.seat

    def _parents_at_once(self, turn: int) -> int:
        moves = (self._rules.size**2 - turn) * len(self._alphabet)
        return max(1, GRIDS_AT_ONCE // moves)

    def _children(self, grids: Grids) -> Grids:
        """By grid, letter and empty cell: the grid after that move."""
        cells = np.nonzero(grids == NO_LETTER)[1].reshape(len(grids), 1, -1, 1)
        shape = len(grids), len(self._alphabet), cells.shape[2], grids.shape[1]
        children = np.broadcast_to(grids[:, None, None], shape).copy()
        np.put_along_axis(children, cells, self._alphabet[:, None, None], axis=3)
        return children

    def _ahead(self, grids: Grids, turn: int, horizon: int, deadline: float) -> Values:
        if time.monotonic() > deadline:
            raise _OutOfTime
        if turn in (horizon, self._rules.size**2):
            return self._values(grids)
        found, step = [], self._parents_at_once(turn)
        for start in range(0, len(grids), step):
            children = self._children(grids[start : start + step])
            values = self._ahead(children.reshape(-1, grids.shape[1]), turn + 1, horizon, deadline)
            by_letter = values.reshape(children.shape[:3]).max(axis=2)
            found.append(
                by_letter.max(axis=1) if self._is_ours(turn) else by_letter @ self._chances
            )
        return np.concatenate(found)

    def _roll_out(self, starts: Grids, count: int) -> Values:
        """By rollout and start: the value at the end, less the luck of the letters on the way."""
        grids, first = np.tile(starts, (count, 1)), self._observation.placed + 1
        each, luck = np.arange(len(grids)), np.zeros(len(grids))
        for turn in range(first, min(first + HORIZON, self._rules.size**2)):
            children = self._children(grids)
            values = self._values(children.reshape(-1, grids.shape[1])).reshape(children.shape[:3])
            by_letter = values.max(axis=2)
            if self._is_ours(turn):
                letters = by_letter.argmax(axis=1)
            else:
                drawn = self._rng.choice(len(self._chances), count, p=self._chances)
                letters = drawn.repeat(len(starts))
                luck += by_letter[each, letters] - by_letter @ self._chances
            grids = children[each, letters, values[each, letters].argmax(axis=1)]
        return (self._values(grids) - luck).reshape(count, len(starts))

    def _values(self, grids: Grids) -> Values:
        """A full grid is worth its score, whatever the evaluator would say."""
        rules, self.nodes = self._rules, self.nodes + len(grids)
        squares = grids.reshape(-1, rules.size, rules.size)
        if NO_LETTER not in grids[0]:
            return totals_of(squares, rules).astype(np.float64)
        copy = squares.copy().view(cell_type(rules.alphabet))  # the evaluator may change it
        return _checked(self._evaluate(copy), len(grids))


def _checked(answer: Any, count: int) -> Values:
    try:
        values = np.asarray(answer, np.float64)
    except (TypeError, ValueError):
        raise InputError(f"the evaluator returned {type(answer).__name__}, not numbers") from None
    if values.shape not in ((count,), (count, 1)):
        raise InputError(
            f"the evaluator must return one number for each of its {count} grids,"
            f" not {type(answer).__name__} of shape {values.shape}"
        )
    if not np.isfinite(values).all():
        raise InputError(f"the evaluator returned {values[~np.isfinite(values)][0]} for a grid")
    return values.reshape(count)
