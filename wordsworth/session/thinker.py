"""The computer's thinking for many games at once, within limits and off the event loop."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from wordsworth.analysis.hints import Hint
from wordsworth.engine.store import Models
from wordsworth.errors import WordsworthError
from wordsworth.game.rules import Rules
from wordsworth.game.view import Move
from wordsworth.parallel.lanes import BusyError, Lane
from wordsworth.session.state import AMATEURS, SEARCHERS, Session

T = TypeVar("T")
# docs/browser.md states these limits.
MOVE_SECONDS = HINT_SECONDS = 2
JOB_SECONDS = 60  # leaves time to build a variant's tables
TRAINING_SECONDS = 3600  # it gets only the time that nothing else wants
WORKERS, MOST_WAITING = 2, 12
STINT_SECONDS = 0.2  # moves that take less than this together are shown together
_LOWEST_PRIORITY = 19


class Thinker:
    def __init__(self, most_games: int) -> None:
        lane = partial(Lane, workers=WORKERS, most_jobs=MOST_WAITING, seconds=JOB_SECONDS)
        self._quick_moves = lane("moves", most_jobs=most_games)
        self._searches = lane("moves", most_jobs=most_games)
        self._hints = lane("hints")
        self._reviews = lane("reviews")
        self._trainings = lane(
            "trainings", workers=1, seconds=TRAINING_SECONDS, niceness=_LOWEST_PRIORITY
        )
        self._trained: set[Rules] = set()  # or in training
        self._unawaited: set[asyncio.Task[None]] = set()
        self._getting_ready: asyncio.Task[None] | None = None

    async def moves(self, session: Session) -> tuple[Move, ...]:
        """The game's moves, after one or more of the computer's."""
        job = partial(_play_a_stint, session.copy())
        if session.opponents.issubset(AMATEURS):  # a move takes less time than a trip to a process
            return await asyncio.to_thread(job)
        self._train_for(session.rules)
        lane = self._quick_moves if session.opponents.isdisjoint(SEARCHERS) else self._searches
        return await lane.run(job)

    async def hints(self, session: Session, seat: int) -> list[Hint]:
        self._train_for(session.rules)
        return await self._hints.run(partial(session.copy().hints, seat, HINT_SECONDS))

    async def review(self, session: Session, step: Callable[[], T]) -> T:
        self._train_for(session.rules)
        return await self._reviews.run(step)

    def get_ready_to_review(self, rehearsal: Callable[[], object]) -> None:
        """Start a worker and load its tables, so that a review's first card need not wait."""

        async def get_ready() -> None:
            with suppress(WordsworthError):  # the review itself will tell of it
                await self._reviews.run(rehearsal)

        if not self._getting_ready or self._getting_ready.done():
            self._getting_ready = self._start(get_ready())

    def close(self) -> None:
        for task in self._unawaited:
            task.cancel()
        moves = self._quick_moves, self._searches
        for lane in (*moves, self._hints, self._reviews, self._trainings):
            lane.close()

    def _train_for(self, rules: Rules) -> None:
        """Nothing waits for it. Each job takes the best model that is ready by then."""

        async def train() -> None:
            try:
                await self._trainings.run(partial(_train, rules))
            except BusyError:
                self._trained.discard(rules)  # to be asked for again
            except WordsworthError:
                pass  # it would only fail again, and the game goes on without it

        if rules not in self._trained:
            self._trained.add(rules)
            self._start(train())

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._unawaited.add(task)
        task.add_done_callback(self._unawaited.discard)
        return task


def _play_a_stint(session: Session) -> tuple[Move, ...]:
    deadline = time.monotonic() + STINT_SECONDS
    session.step(MOVE_SECONDS)
    while session.awaits_computer and time.monotonic() < deadline:
        session.step(MOVE_SECONDS)
    return session.game.moves


def _train(rules: Rules) -> None:
    Models(threads=1, quiet=True).get(rules)
