"""The computer's thinking for many games at once, within limits and off the event loop."""

import asyncio
import time
from functools import partial

from wordsworth.analysis.hints import Hint, usual_rollouts
from wordsworth.analysis.reviews import Review, review
from wordsworth.game.view import Move
from wordsworth.parallel.lanes import Lane
from wordsworth.session.state import AMATEURS, SEARCHERS, Session

# docs/browser.md states these limits.
MOVE_SECONDS = HINT_SECONDS = 2
JOB_SECONDS = 60  # leaves time to build a variant's tables
WORKERS, MOST_WAITING = 2, 12
STINT_SECONDS = 0.2  # moves that take less than this together are shown together


class Thinker:
    def __init__(self, most_games: int) -> None:
        lane = partial(Lane, workers=WORKERS, seconds=JOB_SECONDS)
        self._quick_moves = lane("moves", most_jobs=most_games)
        self._searches = lane("moves", most_jobs=most_games)
        self._hints = lane("hints", most_jobs=MOST_WAITING)
        self._reviews = lane("reviews", most_jobs=MOST_WAITING)

    async def moves(self, session: Session) -> tuple[Move, ...]:
        """The game's moves, after one or more of the computer's."""
        job = partial(_play_a_stint, session.copy())
        if session.opponents.issubset(AMATEURS):  # a move takes less time than a trip to a process
            return await asyncio.to_thread(job)
        lane = self._quick_moves if session.opponents.isdisjoint(SEARCHERS) else self._searches
        return await lane.run(job)

    async def hints(self, session: Session, seat: int) -> list[Hint]:
        return await self._hints.run(partial(session.copy().hints, seat, HINT_SECONDS))

    async def review(self, session: Session, seat: int) -> Review:
        return await self._reviews.run(partial(_review, session, seat))


def _play_a_stint(session: Session) -> tuple[Move, ...]:
    deadline = time.monotonic() + STINT_SECONDS
    session.step(MOVE_SECONDS)
    while session.awaits_computer and time.monotonic() < deadline:
        session.step(MOVE_SECONDS)
    return session.game.moves


def _review(session: Session, seat: int) -> Review:
    rollouts = usual_rollouts(session.rules) // 10  # a few seconds in all
    model = session.models.get(session.rules)
    return review(session.record, seat=seat, rollouts=rollouts, model=model)
