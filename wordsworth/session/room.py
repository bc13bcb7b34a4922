"""A room: a game that people play from their own devices, on an event loop.

A change is made to a copy of the session, which takes its place only once it is saved. So nobody
sees a move that a crash could lose, and a refused or unsaved one leaves no trace.
"""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from wordsworth.analysis.hints import Hint
from wordsworth.errors import IllegalMoveError, InputError, WordsworthError
from wordsworth.grid import Cell
from wordsworth.parallel.lanes import BusyError
from wordsworth.session import lobby
from wordsworth.session.lobby import seating_of
from wordsworth.session.presence import Presence
from wordsworth.session.reviewing import Reviewing, rehearse
from wordsworth.session.state import Session
from wordsworth.session.thinker import STINT_SECONDS, Thinker
from wordsworth.storage.drafts import discard_kept
from wordsworth.storage.paths import real_path
from wordsworth.text import capital

MOST_VISITORS = 40  # beyond these, none may wait for a change
RETRY_SECONDS = 3  # after the computer has failed to move
TICK_SECONDS = 1  # between looks at who is away
_STALE = "the game has moved on since then"


class NoSeatError(WordsworthError):
    """The token holds no seat in this game."""


def stage_of(session: Session) -> str:
    if lobby.unfilled_seats(session):
        return "cancelled" if session.is_over else "waiting"
    return "over" if session.is_over else "playing"


def seat_in(session: Session, token: str) -> int:
    seat = seating_of(session).seat_of(token)
    if seat is None:
        raise NoSeatError("you have no seat in this game")
    return seat


def is_turn_of(session: Session, seat: int) -> bool:
    return stage_of(session) == "playing" and seat in session.present and seat in session.movers


class Room:
    def __init__(self, name: str, session: Session, thinker: Thinker) -> None:
        self.name, self.session, self._thinker = name, session, thinker
        self.presence = Presence(session)
        self.trouble: str | None = None  # why the computer has not moved
        self.visitors = 0  # requests that are being answered
        self._is_closed = False
        self._one_change = asyncio.Lock()
        self._changed = asyncio.Event()
        self._computer: asyncio.Task[None] | None = None
        self._hints: dict[int, asyncio.Task[list[Hint]]] = {}  # by revision
        self._reviews: dict[int, Reviewing] = {}  # by seat

    @property
    def revision(self) -> int:
        return seating_of(self.session).revision

    @property
    def is_in_use(self) -> bool:
        return self.visitors > 0 or bool(self._computer and not self._computer.done())

    @property
    def allows_help(self) -> bool:
        """Hints and undo are for games against the computer alone."""
        return len(self.session.people) == 1 and not self.session.is_over

    def may_end(self, seat: int) -> bool:
        """Only when kept waiting or left alone, or whoever was ahead could stop the game."""
        session, missing = self.session, self.presence.missing()
        is_left_alone = len(session.people) > 1 and session.present == {seat}
        return is_left_alone or (bool(missing) and seat in session.present - missing.keys())

    def may_arrange(self, seat: int) -> bool:
        """The host may, and once the host has gone so may anyone who is seated."""
        host = lobby.host_of(self.session)
        is_seated = seat not in lobby.unfilled_seats(self.session)
        return is_seated and host is not None and (seat == host or self.presence.is_gone(host))

    async def join(self, token: str, name: str) -> None:
        async with self._change() as draft:
            lobby.join(draft, name, token)
        self.presence.see(token)

    async def arrange(self, token: str, revision: int, change: Callable[[Session], None]) -> None:
        """Make one of the lobby's changes to the seats."""
        async with self._change() as draft:
            seat = seat_in(draft, token)
            self._check_stage("waiting", "the seats can be changed only before the game")
            if not self.may_arrange(seat):
                raise IllegalMoveError("only the host can change the seats")
            if revision != self.revision:
                raise IllegalMoveError("the seats have just changed: look again")
            change(draft)

    async def move(self, token: str, revision: int, letter: str, cell: Cell) -> None:
        async with self._change() as draft:
            seat = self._seat_as_at(token, revision)
            self._check_turn(seat)
            pending = draft.game.pending_letter
            if pending and draft.rules.lexicon.spell(letter) != pending:
                raise IllegalMoveError(f"the letter to write is {capital(pending)}")
            if seat == draft.game.to_move:
                draft.move(None if pending else letter, cell)
            else:
                draft.place_early(seat, cell)
        if self.session.turn_of(seat) == self.session.rules.size**2 - 1:
            self._thinker.get_ready_to_review(partial(rehearse, self.session, seat))
        if self._computer:  # a quick answer comes back with the move
            await asyncio.wait([self._computer], timeout=STINT_SECONDS)

    async def undo(self, token: str, revision: int) -> None:
        async with self._change() as draft:
            seat = self._seat_as_at(token, revision)
            self._check_help("undo is")
            draft.undo(seat)

    async def leave(self, token: str) -> None:
        """Before the game, it frees the seat. During it, the computer stands in."""
        async with self._change() as draft:
            seat = seat_in(draft, token)
            if stage_of(draft) == "waiting":
                lobby.free_seat(draft, seat)
            elif not draft.is_over and len(draft.people) > 1:  # or else nobody is kept waiting
                draft.leave(seat)

    async def hand_over(self, token: str, missing: int) -> None:
        """Let the computer stand in for somebody who is keeping the others waiting."""
        async with self._change() as draft:
            self._seat_in_play(token)
            if missing not in self.presence.missing() and missing not in draft.departures.absent:
                raise IllegalMoveError("that player is here")
            draft.leave(missing)

    async def come_back(self, token: str) -> None:
        async with self._change() as draft:
            draft.come_back(self._seat_in_play(token))

    async def resign(self, token: str) -> None:
        async with self._change() as draft:
            draft.resign(self._seat_in_play(token))

    async def end(self, token: str) -> None:
        async with self._change() as draft:
            if not self.may_end(self._seat_in_play(token)):
                raise IllegalMoveError("a game can be ended early only once somebody else has gone")
            draft.end()

    async def hints(self, token: str) -> list[Hint]:
        """All who ask share one answer, even across a reload."""
        seat, revision = seat_in(self.session, token), self.revision
        self._check_help("hints are")
        self._check_turn(seat)
        if revision not in self._hints:
            self._hints = {old: task for old, task in self._hints.items() if not task.done()}
            self._hints[revision] = asyncio.create_task(self._thinker.hints(self.session, seat))
        task = self._hints[revision]
        await asyncio.wait([task])
        if task.cancelled():
            raise BusyError("the server is stopping")
        if task.exception():
            self._hints.pop(revision, None)  # so that it can be asked again
        return task.result()

    def review(self, token: str) -> Reviewing:
        seat = seat_in(self.session, token)
        self._check_stage("over", "a review must wait until the game is over")
        if seat not in self._reviews:
            self._reviews[seat] = Reviewing(self.session, seat, self._thinker)
        return self._reviews[seat]

    async def rematch(self, token: str, find: Callable[[int, str | None], Awaitable[str]]) -> str:
        """The next game's room, as `find` gives it from the seat and any earlier answer."""
        async with self._change() as draft:
            seat, seating = seat_in(draft, token), seating_of(draft)
            self._check_stage("over", "a rematch must wait until the game is over")
            name = await find(seat, seating.rematch)
            draft.seating = seating._replace(rematch=name)
            return name

    async def wait_for_change(self, token: str, revision: int, seconds: float) -> None:
        """Somebody's going or coming back is a change too. The waiter counts as here meanwhile."""
        if self.visitors > MOST_VISITORS:
            raise BusyError("this game is open in too many places")
        deadline, before = time.monotonic() + seconds, (self.trouble, self.presence.missing())
        while revision == self.revision and not self._is_closed and time.monotonic() < deadline:
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._changed.wait(), TICK_SECONDS)
            self.presence.see(token)
            if (self.trouble, self.presence.missing()) != before:
                return

    def wake_computer(self) -> None:
        is_awake = self._computer and not self._computer.done()
        is_due = self.session.awaits_computer and stage_of(self.session) == "playing"
        if is_due and not (is_awake or self._is_closed):
            self._computer = asyncio.create_task(self._play_computer())

    def close(self) -> None:
        """Stop all thinking, and let everyone who is waiting go."""
        self._is_closed = True
        for thinking in filter(None, [self._computer, *self._hints.values()]):
            thinking.cancel()
        for reviewing in self._reviews.values():
            reviewing.cancel()
        self._announce()

    def _seat_as_at(self, token: str, revision: int) -> int:
        """A move that was meant for an earlier state of the seat's grid is refused."""
        seat = seat_in(self.session, token)
        if not seating_of(self.session).is_current(seat, revision):
            raise IllegalMoveError(_STALE)
        return seat

    def _seat_in_play(self, token: str) -> int:
        seat = seat_in(self.session, token)
        self._check_stage("playing", "the game is not going on")
        if seat in self.session.departures.resigned:
            raise IllegalMoveError("you have resigned")
        return seat

    def _check_turn(self, seat: int) -> None:
        if self.session.is_over:
            raise IllegalMoveError("the game is over")
        if seat in self.session.departures.absent:
            raise IllegalMoveError("the computer is playing your seat")
        if not is_turn_of(self.session, seat):
            raise IllegalMoveError("it is not your turn")

    def _check_help(self, subject: str) -> None:
        if not self.allows_help:
            raise IllegalMoveError(f"{subject} only for unfinished games against the computer")

    def _check_stage(self, stage: str, otherwise: str) -> None:
        if stage_of(self.session) != stage:
            raise IllegalMoveError(otherwise)

    @asynccontextmanager
    async def _change(self) -> AsyncIterator[Session]:
        async with self._one_change:
            draft = self.session.copy()
            yield draft
            await save(draft)
            self.session, self.trouble = draft, None
            self.presence.follow(draft)
            self._announce()
            self.wake_computer()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _play_computer(self) -> None:
        while (asked := self.session).awaits_computer:
            try:
                moves = await self._thinker.moves(asked)
                async with self._change() as draft:
                    if (draft.game.moves, draft.departures) != (asked.game.moves, asked.departures):
                        raise IllegalMoveError(_STALE)
                    draft.catch_up(moves)
            except IllegalMoveError:
                continue  # a move or a seat was taken back meanwhile
            except WordsworthError as error:
                self.trouble = str(error)
                self._announce()
                await asyncio.sleep(RETRY_SECONDS)
                if not self.visitors:
                    return


async def save(session: Session) -> None:
    try:
        await asyncio.to_thread(session.save)
    except (OSError, InputError) as error:
        if session.path:
            discard_kept(real_path(session.path))  # the move is refused, and will be sent again
        # Guests are not told the host's paths.
        number = error.errno if isinstance(error, OSError) else None
        cause = os.strerror(number) if number else "its file cannot be written"
        raise WordsworthError(f"the game could not be saved: {cause}") from None
