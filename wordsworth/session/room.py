"""A Room: one game that people play from their own devices, on an event loop.

A change is made to a copy of the session, which takes its place only once it is saved. So nobody
sees a move that a crash could lose, and a refused or unsaved one leaves no trace.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from wordsworth.analysis.hints import Hint
from wordsworth.analysis.reviews import Review
from wordsworth.errors import IllegalMoveError, InputError, WordsworthError
from wordsworth.grid import Cell
from wordsworth.parallel.lanes import BusyError
from wordsworth.session.guests import free_seats, rematch_of, seating_of, take_seat
from wordsworth.session.state import Session
from wordsworth.session.thinker import STINT_SECONDS, Thinker
from wordsworth.storage.drafts import discard_kept
from wordsworth.storage.paths import real_path
from wordsworth.text import capital

T = TypeVar("T")
MOST_VISITORS = 40  # beyond these, none may wait for a change
RETRY_SECONDS = 3  # after the computer has failed to move


class Room:
    def __init__(self, name: str, session: Session, thinker: Thinker) -> None:
        self.name, self.session, self._thinker = name, session, thinker
        self.trouble: str | None = None  # why the computer has not moved
        self.visitors = 0  # requests that are being answered
        self._is_closed = False
        self._one_change = asyncio.Lock()
        self._changed = asyncio.Event()
        self._computer: asyncio.Task[None] | None = None
        self._advice: dict[Hashable, asyncio.Task[Any]] = {}  # for the game as it stands

    @property
    def revision(self) -> int:
        return seating_of(self.session).revision

    @property
    def is_in_use(self) -> bool:
        return self.visitors > 0 or bool(self._computer and not self._computer.done())

    @property
    def allows_help(self) -> bool:
        """Hints and undo are for games against the computer alone."""
        return len(self.session.people) == 1 and not self.session.game.is_over

    def is_turn_of(self, seat: int | None) -> bool:
        return seat is not None and seat == self.session.game.to_move and self._has_begun

    @property
    def _has_begun(self) -> bool:
        return not free_seats(self.session)

    async def join(self, name: str) -> str:
        """Returns the seat's token."""
        async with self._change() as draft:
            return take_seat(draft, name)

    async def move(self, seat: int, revision: int, letter: str, cell: Cell) -> None:
        async with self._change(revision) as draft:
            self._check_turn(seat)
            pending = draft.game.pending_letter
            if pending and draft.rules.lexicon.spell(letter) != pending:
                raise IllegalMoveError(f"the letter to write is {capital(pending)}")
            draft.move(None if pending else letter, cell)
        if self._computer:  # a quick answer comes back with the move
            await asyncio.wait([self._computer], timeout=STINT_SECONDS)

    async def undo(self, seat: int, revision: int) -> None:
        async with self._change(revision) as draft:
            self._check_help("undo is")
            draft.undo(seat)

    async def hints(self, seat: int) -> list[Hint]:
        self._check_help("hints are")
        self._check_turn(seat)
        session = self.session
        return await self._once(
            ("hints", self.revision), lambda: self._thinker.hints(session, seat)
        )

    async def review(self, seat: int) -> Review:
        self._check_over("a review")
        return await self._once(("review", seat), lambda: self._thinker.review(self.session, seat))

    async def rematch(self, open_room: Callable[[Session], Coroutine[Any, Any, "Room"]]) -> str:
        """The name of the next game's room, which is the same for all who ask."""
        self._check_over("a rematch")
        async with self._change() as draft:
            seating = seating_of(draft)
            name = seating.rematch or (await open_room(rematch_of(draft))).name
            draft.seating = seating._replace(rematch=name)
            return name

    async def wait_for_change(self, revision: int, seconds: float) -> None:
        if self.visitors > MOST_VISITORS:
            raise BusyError("this game is open in too many places")
        if revision == self.revision and not self._is_closed:
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)

    def wake_computer(self) -> None:
        is_awake = self._computer and not self._computer.done()
        if self.session.awaits_computer and self._has_begun and not (is_awake or self._is_closed):
            self._computer = asyncio.create_task(self._play_computer())

    def close(self) -> None:
        """Stop all thinking, and let everyone who is waiting go."""
        self._is_closed = True
        for task in filter(None, [self._computer, *self._advice.values()]):
            task.cancel()
        self._announce()

    def _check_turn(self, seat: int) -> None:
        if not self.is_turn_of(seat):
            over = self.session.game.is_over
            raise IllegalMoveError("the game is over" if over else "it is not your turn")

    def _check_help(self, subject: str) -> None:
        if not self.allows_help:
            raise IllegalMoveError(f"{subject} only for unfinished games against the computer")

    def _check_over(self, subject: str) -> None:
        if not self.session.game.is_over:
            raise IllegalMoveError(f"{subject} must wait until the game is over")

    @asynccontextmanager
    async def _change(self, revision: int | None = None) -> AsyncIterator[Session]:
        """With a `revision`, it is refused unless that is still how the game stands."""
        async with self._one_change:
            if revision not in (None, self.revision):
                raise IllegalMoveError("the game has moved on since then")
            draft = self.session.copy()
            yield draft
            await save(draft)
            self.session, self.trouble = draft, None
            self._announce()
            self.wake_computer()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _play_computer(self) -> None:
        while self.session.awaits_computer:
            try:
                revision = self.revision
                moves = await self._thinker.moves(self.session)
                async with self._change(revision) as draft:
                    draft.replay(moves)
            except IllegalMoveError:
                continue  # a move was taken back meanwhile
            except WordsworthError as error:
                self.trouble = str(error)
                self._announce()
                await asyncio.sleep(RETRY_SECONDS)
                if not self.visitors:
                    return

    async def _once(self, key: Hashable, think: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """All who ask the same question share one answer, even across a reload."""
        if key not in self._advice:
            if not self.session.game.is_over:  # old hints are of no use
                self._advice = {k: task for k, task in self._advice.items() if not task.done()}
            self._advice[key] = asyncio.create_task(think())
        task: asyncio.Task[T] = self._advice[key]
        await asyncio.wait([task])
        if task.cancelled():
            raise BusyError("the server is stopping")
        if task.exception():
            self._advice.pop(key, None)  # so that it can be asked again
        return task.result()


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
