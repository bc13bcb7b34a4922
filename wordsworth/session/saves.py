"""Saved games: where they are kept, reading one back, and whether `play` goes on with it.

docs/formats.md describes the fields of a file's header.
"""

import dataclasses
import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from wordsworth import storage
from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.game.records import GamesFile, read_games_file
from wordsworth.game.rules import Rules
from wordsworth.game.saved_rules import same_rules
from wordsworth.grid import Grid, as_cell
from wordsworth.session.departures import Departures
from wordsworth.session.seating import Seating
from wordsworth.session.state import LEVELS, PERSON, USUAL_LEVEL, Session, fresh_seed
from wordsworth.session.wording import unnamed
from wordsworth.storage.drafts import HeldError
from wordsworth.storage.locks import InUseError, clear_leftovers
from wordsworth.storage.paths import data_folder, fresh_name
from wordsworth.strategies.registry import make_strategy
from wordsworth.tournament.referee import overlooking_own_failures
from wordsworth.validation import instance_of, whole_number

_ROOM_PREFIX = "room-"


def games_folder() -> Path:
    return data_folder() / "games"


def room_path(room: str) -> Path:
    return games_folder() / f"{_ROOM_PREFIX}{room}.jsonl"


def latest_game(*, in_rooms_too: bool) -> Path | None:
    try:
        games = [
            path
            for path in games_folder().glob("*.jsonl")
            if path.is_file() and (in_rooms_too or not path.name.startswith(_ROOM_PREFIX))
        ]
        return max(games, key=lambda path: (path.stat().st_mtime_ns, path.name), default=None)
    except OSError:
        return None


def holds_session(saved: GamesFile) -> bool:
    if len(saved.records) != 1 or "tournament" in saved.header:
        return False
    return "people" in saved.header or saved.records[0].players.count(PERSON) == 1


def session_from(saved: GamesFile, path: Path, kind: type[Session] = Session) -> Session:
    """This imports no strategy, but `Session.step` would: check its `opponents` first."""
    if not holds_session(saved):
        raise InputError(f"{path} is not a game from wordsworth play")
    header, record = saved.header, saved.records[0]
    with storage.fields_of(path):
        session = kind(
            record.rules,
            record.players,
            record.seed or 0,
            path,
            people=_people(saved),
            paper=bool(header.get("paper")),
            moves=record.moves,
        )
        for seat, text in header.get("paper_grids", {}).items():
            if not session.paper or seat not in map(str, session.people):
                raise InputError(f"seat {seat} had no grid on paper")
            session.hand_in(int(seat), Grid.parse(text))
        if "seating" in header:
            session.seating = Seating.from_json(header["seating"], len(record.players))
        for seat, cell in header.get("early", {}).items():
            try:
                session.place_early(int(seat), as_cell(cell))
            except IllegalMoveError as error:
                raise InputError(str(error)) from None
        if "departures" in header:
            seats = session.people, len(record.players)
            session.departures = Departures.from_json(header["departures"], *seats)
    session.saved_grids = session.grids
    return session


def _people(saved: GamesFile) -> tuple[int, ...]:
    players = saved.records[0].players
    if "people" not in saved.header:
        return (players.index(PERSON),)
    listed = instance_of("the field people", saved.header["people"], list)
    seats = {whole_number("a person's seat", seat, 0, len(players) - 1) for seat in listed}
    if not seats:
        raise InputError("the game has no people in it")
    return tuple(sorted(seats))


class Choices(NamedTuple):
    """What was asked for. None leaves a choice to the saved game, or to the default."""

    rules: Rules | None
    level: str | None
    people: int | None
    seat: int | None  # the first person's; the others follow
    seed: int | None
    paper: bool | None
    clean: bool | None = None

    def rules_if(self, *, clean_by_default: bool) -> Rules:
        clean = clean_by_default if self.clean is None else self.clean
        rules = self.rules or Rules()
        players = max(rules.players, self.people or 1)
        return dataclasses.replace(rules, clean=clean, players=players)

    def seats(self, people: int, players: int) -> tuple[int, ...]:
        first = self.seat or 0
        return tuple(sorted((first + offset) % players for offset in range(people)))


class Opened(NamedTuple):
    session: Session
    set_aside: Session | None = None  # the unfinished game that a plain `play` would have resumed


class _Saved(NamedTuple):
    session: Session
    fits: bool  # the choices


class _Asked(Session):
    """A game at the terminal. It goes on if its file is held, and the next move saves it again."""

    def save(self) -> None:
        try:
            super().save()
        except HeldError as error:
            warnings.warn(f"cannot replace {error.filename}: {error.strerror}", stacklevel=1)


class _Unasked(_Asked):
    """A game that is saved without having been asked to be, so a full disk must not end it."""

    def save(self) -> None:
        try:
            super().save()
        except (OSError, InputError):
            _warn_unsaved()


@contextmanager
def open_session(choices: Choices, file: str | None, *, new: bool) -> Iterator[Opened]:
    """Go on with the unfinished game if it is the one chosen; an earlier one is never lost.

    No other run may use the game's file until the block ends.
    """
    if file == os.devnull:
        yield Opened(_start(choices, None, Session))
    elif file:
        with storage.exclusive(file):
            yield Opened(_session_in(Path(file), choices, new=new))
    else:
        with ExitStack() as locks:
            yield _session_in_folder(choices, locks, new=new)


def _session_in(path: Path, choices: Choices, *, new: bool) -> Session:
    storage.check_writable(path)
    if not path.exists() or not path.stat().st_size:
        return _start(choices, path, _Asked)
    if new:
        raise InputError(f"{path} exists: name another file for a new game")
    return _resume(path, choices, _Asked)


def _resume(path: Path, choices: Choices, kind: type[Session]) -> Session:
    saved = _load(path, choices, kind)
    if not saved.fits:
        raise InputError(
            f"{path} holds a game with other options: leave them out, or name another file"
        )
    if unasked := _unasked_strategy(saved.session, choices):
        raise InputError(f"the game in {path} goes on only with `level={unasked!r}`")
    session = saved.session
    if not session.present:  # they all left it in their browsers, so this is their return
        for seat in set(session.people) - set(session.departures.resigned):
            session.come_back(seat)
    return session


def _session_in_folder(choices: Choices, locks: ExitStack, *, new: bool) -> Opened:
    clear_leftovers(games_folder())
    latest = latest_game(in_rooms_too=False)
    last = _unfinished(latest, choices, quietly=new) if latest else None
    if latest and last and last.fits and not new and not _unasked_strategy(last.session, choices):
        try:
            locks.enter_context(storage.exclusive(latest))
        except InUseError:
            raise InputError(
                "your last game is in use by another run of wordsworth:"
                " go on there, or start another with `new`"
            ) from None
        return Opened(_resume(latest, choices, _Unasked))  # as it stands now that it is ours
    if path := _new_path():
        locks.enter_context(storage.exclusive(path))
    return Opened(_start(choices, path, _Unasked), last.session if last else None)


def _unfinished(path: Path, choices: Choices, *, quietly: bool) -> _Saved | None:
    try:
        saved = _load(path, choices, _Unasked)
    except InputError as error:
        if not quietly:
            warnings.warn(f"starting a new game, since {error}", stacklevel=1)
        return None
    return None if saved.session.is_over else saved


def _load(path: Path, choices: Choices, kind: type[Session]) -> _Saved:
    saved = read_games_file(path)
    session = session_from(saved, path, kind)
    asked = choices.rules_if(clean_by_default=session.rules.clean)
    people, players = len(session.people), session.rules.players
    differs = (
        (choices.rules and not same_rules(saved.header, asked))
        or (choices.level and session.opponents - {choices.level})
        or choices.people not in (None, people)
        or (choices.seat is not None and choices.seats(people, players) != session.people)
        or choices.seed not in (None, session.seed)
        or choices.paper not in (None, session.paper)
    )
    return _Saved(session, fits=not differs)


def _unasked_strategy(session: Session, choices: Choices) -> str | None:
    """A file alone must never cause a strategy's code to be imported."""
    return min(session.opponents - LEVELS.keys() - {choices.level}, default=None)


def _start(choices: Choices, path: Path | None, kind: type[Session]) -> Session:
    rules, level = choices.rules_if(clean_by_default=True), choices.level or USUAL_LEVEL
    if level not in LEVELS:
        try:
            with overlooking_own_failures():
                make_strategy(level, seed=0)
        except InputError as error:
            raise InputError(
                f"the levels are {', '.join(LEVELS)}, or a strategy; {error}"
            ) from None
    people = choices.seats(choices.people or 1, rules.players)
    if choices.level and len(people) == rules.players > 1:
        raise InputError(
            f"people fill all {len(people)} seats: for `level`, ask for more `players`"
        )
    names = {seat: PERSON if len(people) == 1 else unnamed(seat) for seat in people}
    players = tuple(names.get(seat, level) for seat in range(rules.players))
    seed = fresh_seed() if choices.seed is None else choices.seed
    return kind(rules, players, seed, path, people=people, paper=bool(choices.paper))


def _new_path() -> Path | None:
    path = games_folder() / f"{fresh_name()}.jsonl"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        storage.check_writable(path)
    except (OSError, InputError):
        _warn_unsaved()
        return None
    return path


def _warn_unsaved() -> None:
    warnings.warn(f"cannot write to {games_folder()}: use `save` to keep a game", stacklevel=1)
