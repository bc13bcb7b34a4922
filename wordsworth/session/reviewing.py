"""A seat's review in a room. It is shown as it grows, and kept in the cache once it is whole."""

import asyncio
import hashlib
import json
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from wordsworth import __version__
from wordsworth.analysis.decency import best_decent_arrangement
from wordsworth.analysis.hints import usual_rollouts
from wordsworth.analysis.reviews import MoveReviewer, move_as_json
from wordsworth.engine import cache
from wordsworth.engine.search import SearchLimits
from wordsworth.game import records
from wordsworth.parallel.lanes import BusyError
from wordsworth.session.state import Session
from wordsworth.session.thinker import Thinker

REPORT_SECONDS = 0.4  # between reports of progress


class Reviewing:
    """A review that is under way, or done. Nothing is started until somebody waits for it.

    Attributes:
        moves: Those that are reviewed so far, as `move_as_json` gives them.
        best_grid: Found last, and only for a full grid.
        steps: How many there are to do: one for each of the person's own moves, and one to finish.
    """

    def __init__(self, session: Session, seat: int, thinker: Thinker) -> None:
        self._session, self._seat, self._thinker = session, seat, thinker
        made = range(sum(move.seat == seat for move in session.game.moves))
        self._turns = [turn for turn in made if not session.departures.was_absent(seat, turn)]
        self.moves: list[dict[str, Any]] = []
        self.best_grid: str | None = None
        self.steps, self.steps_done = len(self._turns) + 1, 0
        self._task: asyncio.Task[None] | None = None
        self._advanced = asyncio.Event()

    async def wait_beyond(self, steps_done: int, seconds: float) -> None:
        """A failure is raised, and the next call goes on from where it was."""
        if not self._task:
            self._task = asyncio.create_task(self._work())
            self._task.add_done_callback(lambda _: self._announce())
        task, deadline = self._task, time.monotonic() + seconds
        with suppress(asyncio.TimeoutError):
            while self.steps_done <= steps_done and not task.done():
                await asyncio.wait_for(self._advanced.wait(), deadline - time.monotonic())
        if task.cancelled():
            raise BusyError("the server is stopping")
        if task.done() and (error := task.exception()):
            self._task = None
            raise error

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def _work(self) -> None:
        naming = partial(_name_in_cache, self._session, self._seat, self._turns)
        name = await self._thinker.review(self._session, naming)
        if stored := await asyncio.to_thread(cache.stored_tables, name):
            self.moves, self.best_grid = json.loads(bytes(stored[0]))
        else:
            await self._review()
            whole = json.dumps([self.moves, self.best_grid]).encode()
            await asyncio.to_thread(cache.cached_tables, name, lambda: [whole])
        self.steps_done = self.steps

    async def _review(self) -> None:
        session, seat = self._session, self._seat
        think = partial(self._thinker.review, session)
        reviewed = {move["turn"] for move in self.moves}
        turns = [turn for turn in self._turns if turn not in reviewed]
        turns = await think(partial(_worst_looking_first, session, seat, turns))
        while turns:
            seconds = REPORT_SECONDS if self.moves else 0  # the first is shown at once
            found = await think(partial(_review_a_stint, session, seat, turns, seconds))
            self.moves, turns = self.moves + found, turns[len(found) :]
            self.steps_done = len(self.moves)
            self._announce()
        if not (grid := session.grids[seat]).empty_cells:
            search = partial(best_decent_arrangement, grid, session.rules, 0)
            self.best_grid = str(await think(search))

    def _announce(self) -> None:
        self._advanced.set()
        self._advanced = asyncio.Event()


def _name_in_cache(session: Session, seat: int, turns: Sequence[int]) -> str:
    model = session.models.get(session.rules).digest  # a training makes a review out of date
    header = records.header_line(
        session.rules, wordsworth=__version__, model=model, seat=seat, turns=turns
    )
    return f"review-{hashlib.sha256(header + records.game_line(session.record)).hexdigest()[:32]}"


def rehearse(session: Session, seat: int) -> None:
    """Loads all that a review needs, and does next to nothing."""
    _reviewer(session, seat).apparent_cost(0)


def _reviewer(session: Session, seat: int) -> MoveReviewer:
    rollouts = usual_rollouts(session.rules) // 10  # a few seconds for a game
    limits = SearchLimits.of(None, rollouts, 1, unit="rollouts", usual=rollouts)
    return MoveReviewer(session.record, seat, session.models.get(session.rules), limits, seed=0)


def _worst_looking_first(session: Session, seat: int, turns: Sequence[int]) -> list[int]:
    return sorted(turns, key=_reviewer(session, seat).apparent_cost, reverse=True)


def _review_a_stint(
    session: Session, seat: int, turns: Sequence[int], seconds: float
) -> list[dict[str, Any]]:
    reviewer, deadline, found = _reviewer(session, seat), time.monotonic() + seconds, []
    for turn in turns:
        found.append(move_as_json(reviewer.review(turn)))
        if time.monotonic() >= deadline:
            break
    return found
