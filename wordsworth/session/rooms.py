"""Rooms: games that people play from their own devices, on an event loop.

A change is made to a copy of the session, which takes its place only once it is saved. So nobody
sees a move that a crash could lose, and a refused or unsaved one leaves no trace.
"""

import asyncio
import os
import re
import secrets
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from wordsworth import storage
from wordsworth.analysis.hints import Hint
from wordsworth.analysis.reviews import Review
from wordsworth.errors import IllegalMoveError, InputError, WordsworthError
from wordsworth.game.lines import lines_of
from wordsworth.game.records import read_games_file
from wordsworth.grid import Cell
from wordsworth.parallel.lanes import BusyError
from wordsworth.session.guests import free_seats, rematch_of, seating_of, take_seat
from wordsworth.session.saves import games_folder, room_path, session_from
from wordsworth.session.state import LEVELS, Session
from wordsworth.session.thinker import STINT_SECONDS, Thinker
from wordsworth.storage.drafts import discard_kept
from wordsworth.storage.locks import InUseError, clear_leftovers
from wordsworth.storage.paths import real_path
from wordsworth.text import capital

T = TypeVar("T")
MOST_VISITORS = 40  # beyond these, none may wait for a change
RETRY_SECONDS = 3  # after the computer has failed to move
# docs/browser.md states these limits.
MOST_ROOMS = 100
IDLE_SECONDS = 600
_NAME_BYTES = 10  # a room's name is its invitation, so it must not be guessed
_NAME = re.compile(f"[0-9a-f]{{{2 * _NAME_BYTES}}}")


class NoRoomError(WordsworthError):
    """There is no such game, or its file cannot be used."""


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


@dataclass
class _OpenRoom:
    room: Room
    file_lock: ExitStack
    last_visit: float = field(default_factory=time.monotonic)

    @property
    def may_close(self) -> bool:
        is_idle = time.monotonic() > self.last_visit + IDLE_SECONDS
        return not self.room.is_in_use and (is_idle or self.room.session.game.is_over)


class Rooms:
    """Those that a server has open. Any other is only a file, until somebody visits it."""

    def __init__(self) -> None:
        games_folder().mkdir(parents=True, exist_ok=True)
        storage.check_writable(room_path("any"))
        clear_leftovers(games_folder())
        self._open: dict[str, _OpenRoom] = {}
        self._one_opening = asyncio.Lock()
        self._thinker = Thinker(MOST_ROOMS)

    async def create(self, session: Session) -> Room:
        name = secrets.token_hex(_NAME_BYTES)
        session.path = room_path(name)
        async with self._one_opening:
            with self._claim(name) as file_lock:
                await save(session)
                return self._add(name, session, file_lock)

    @asynccontextmanager
    async def visit(self, name: str) -> AsyncIterator[Room]:
        """The room stays open until the block ends."""
        if name not in self._open:
            await self._reopen(name)
        opened = self._open[name]
        room = opened.room
        room.visitors += 1
        try:
            room.wake_computer()
            yield room
        finally:
            room.visitors -= 1
            opened.last_visit = time.monotonic()

    def stop(self) -> None:
        """Let every visitor go, and end all thinking."""
        for opened in self._open.values():
            opened.room.close()

    def close(self) -> None:
        for name in [*self._open]:
            self._close(name)

    async def _reopen(self, name: str) -> None:
        if not _NAME.fullmatch(name) or not room_path(name).exists():
            raise NoRoomError("there is no such game here")
        async with self._one_opening:
            if name not in self._open:
                with self._claim(name) as file_lock:
                    self._add(name, await asyncio.to_thread(_load, name), file_lock)

    def _claim(self, name: str) -> ExitStack:
        """Make space for a room, and lock its file."""
        if len(self._open) >= MOST_ROOMS:
            spare = [key for key, opened in self._open.items() if opened.may_close]
            if not spare:
                raise BusyError(f"{MOST_ROOMS} games are going on, which is the limit: try later")
            self._close(min(spare, key=lambda key: self._open[key].last_visit))
        file_lock = ExitStack()
        try:
            file_lock.enter_context(storage.exclusive(room_path(name), with_links=False))
        except InUseError:
            raise BusyError("this game is open in another run of wordsworth") from None
        return file_lock

    def _add(self, name: str, session: Session, file_lock: ExitStack) -> Room:
        room = Room(name, session, self._thinker)
        self._open[name] = _OpenRoom(room, file_lock.pop_all())
        return room

    def _close(self, name: str) -> None:
        opened = self._open.pop(name)
        opened.room.close()
        opened.file_lock.close()


def _load(name: str) -> Session:
    path = room_path(name)
    try:
        session = session_from(read_games_file(path), path)
    except InputError as error:
        raise NoRoomError(str(error).replace(str(path), "this game's file")) from None
    rules = session.rules
    is_plain = not (session.paper or None in rules.callers or rules.open_grids or rules.follow_row)
    if not (session.seating and is_plain and session.opponents <= LEVELS.keys()):
        raise NoRoomError("this game is not one that can be played in a browser")
    lines_of(rules)  # built now, off the event loop
    return session
