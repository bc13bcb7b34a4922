"""The rooms of a server: making them, opening them from their files, and closing them."""

import asyncio
import re
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field

from wordsworth import storage
from wordsworth.errors import IllegalMoveError, InputError, WordsworthError
from wordsworth.game.lines import lines_of
from wordsworth.game.records import read_games_file
from wordsworth.parallel.lanes import BusyError
from wordsworth.session.lobby import rematch_of
from wordsworth.session.room import Room, save
from wordsworth.session.saves import games_folder, room_path, session_from
from wordsworth.session.state import LEVELS, Session
from wordsworth.session.thinker import Thinker
from wordsworth.storage.locks import InUseError, clear_leftovers
from wordsworth.validation import one_of

# docs/browser.md states these limits.
MOST_ROOMS = 100
IDLE_SECONDS = 600
_NAME_BYTES = 10  # a room's name is its invitation, so it must not be guessed
ROOM_NAME = re.compile(f"[0-9a-f]{{{2 * _NAME_BYTES}}}")


class NoRoomError(WordsworthError):
    """There is no such game, or its file cannot be used."""


@dataclass
class _OpenRoom:
    room: Room
    file_lock: ExitStack
    last_visit: float = field(default_factory=time.monotonic)

    @property
    def may_close(self) -> bool:
        is_idle = time.monotonic() > self.last_visit + IDLE_SECONDS
        return not self.room.is_in_use and (is_idle or self.room.session.is_over)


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

    async def glance(self, name: str) -> tuple[Session, float]:
        """A game, and when it was last saved. It opens no room, and wakes no computer."""
        saved_at = _saved_at(name)
        opened = self._open.get(name)
        session = opened.room.session if opened else await asyncio.to_thread(_load, name)
        return session, saved_at

    async def rematch(self, room: Room, token: str, level: str | None) -> str:
        """Accept the rematch that is on offer, or else offer one. Returns its room's name."""
        if level is not None:
            one_of("level", level, [*LEVELS])

        async def find(seat: int, offered: str | None) -> str:
            if offered and await self._accept(offered, token, room.session.players[seat], level):
                return offered
            return (await self.create(rematch_of(room.session, room.name, seat, level))).name

        return await room.rematch(token, find)

    async def _accept(self, offered: str, token: str, name: str, level: str | None) -> bool:
        with suppress(NoRoomError, IllegalMoveError, InputError):
            async with self.visit(offered) as rematch:
                session = rematch.session
                is_alone = len(session.people) == 1  # friends must end up in one game
                is_as_asked = not (level and is_alone) or session.opponents == {level}
                if is_as_asked and not session.is_over:
                    await rematch.join(token, name)
                    return True
        return False

    def stop(self) -> None:
        """Let every visitor go, and end all thinking."""
        for opened in self._open.values():
            opened.room.close()
        self._thinker.close()

    def close(self) -> None:
        for name in [*self._open]:
            self._close(name)
        self._thinker.close()

    async def _reopen(self, name: str) -> None:
        _saved_at(name)  # or a lock would be made for a room that is not there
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


def _saved_at(name: str) -> float:
    with suppress(OSError):
        if ROOM_NAME.fullmatch(name):
            return room_path(name).stat().st_mtime
    raise NoRoomError("there is no such game here")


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
