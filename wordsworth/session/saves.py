"""Where games are saved, and whether to go on with one or start another."""

import dataclasses
import os
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.folders import data_folder
from wordsworth.game import records
from wordsworth.game.rules import Rules
from wordsworth.game.saved_rules import same_rules
from wordsworth.session.state import LEVELS, PERSON, USUAL_LEVEL, Session
from wordsworth.storage.locks import InUseError, clear_leftovers
from wordsworth.tournament.referee import prepare_strategies


class Choices(NamedTuple):
    """What the person asked for. None leaves a choice to the saved game, or to the default."""

    rules: Rules | None
    level: str | None
    seat: int | None
    seed: int | None
    paper: bool | None
    clean: bool | None = None

    def rules_if(self, *, clean_by_default: bool) -> Rules:
        clean = clean_by_default if self.clean is None else self.clean
        return dataclasses.replace(self.rules or Rules(), clean=clean)


class _Unasked(Session):
    """A game that is saved without having been asked to be, so a full disk must not end it."""

    def save(self) -> None:
        try:
            super().save()
        except (OSError, InputError):
            _warn_unsaved()
            self.path = None


def _games_folder() -> Path:
    return data_folder() / "games"


def latest_game() -> Path | None:
    try:
        games = filter(Path.is_file, _games_folder().glob("*.jsonl"))
        return max(games, key=lambda path: (path.stat().st_mtime_ns, path.name), default=None)
    except OSError:
        return None


@contextmanager
def open_session(choices: Choices, file: str | None, *, new: bool) -> Iterator[Session]:
    """Go on with the unfinished game if it is the one chosen; an earlier one is never lost.

    No other run may use the game's file until the block ends.
    """
    if file == os.devnull:
        yield _start(choices, None, Session)
    elif file:
        with storage.exclusive(file):
            yield _session_in(Path(file), choices, new=new)
    else:
        clear_leftovers(_games_folder())
        with ExitStack() as lock:
            if not new and (latest := latest_game()) and _unfinished(latest, choices):
                try:
                    lock.enter_context(storage.exclusive(latest))
                except InUseError:
                    raise InputError(
                        "your last game is in use by another run of wordsworth:"
                        " go on there, or start another with `new`"
                    ) from None
                if saved := _unfinished(latest, choices):  # as it stands now that it is ours
                    yield saved
                    return
            if path := _new_path():
                lock.enter_context(storage.exclusive(path))
            yield _start(choices, path, _Unasked)


def _session_in(path: Path, choices: Choices, *, new: bool) -> Session:
    storage.check_writable(path)
    if not path.exists() or not path.stat().st_size:
        return _start(choices, path, Session)
    if new:
        raise InputError(f"{path} exists: name another file for a new game")
    if saved := _resume(path, choices, Session):
        return saved
    raise InputError(
        f"{path} holds a game with other options: leave them out, or name another file"
    )


def _unfinished(path: Path, choices: Choices) -> Session | None:
    try:
        saved = _resume(path, choices, _Unasked)
    except InputError as error:
        warnings.warn(f"starting a new game, since {error}", stacklevel=1)
        return None
    return saved if saved and not saved.game.is_over else None


def _resume(path: Path, choices: Choices, kind: type[Session]) -> Session | None:
    saved = records.read_games_file(path)
    if len(saved.records) != 1 or "tournament" in saved.header:
        raise InputError(f"{path} is not a game from wordsworth play")
    record, paper = saved.records[0], bool(saved.header.get("paper"))
    session = kind(
        record.rules, record.players, record.seed or 0, path, paper=paper, moves=record.moves
    )
    opponents = set(record.players) - {PERSON}
    asked = choices.rules_if(clean_by_default=record.rules.clean)
    if (
        (choices.rules and not same_rules(saved.header, asked))
        or (choices.level and opponents - {choices.level})
        or choices.seat not in (None, session.seat)
        or choices.seed not in (None, session.seed)
        or choices.paper not in (None, paper)
    ):
        return None
    # A file alone must never cause a strategy's code to be imported.
    if unasked := opponents - LEVELS.keys() - {choices.level}:
        raise InputError(f"the game in {path} goes on only with `level={min(unasked)!r}`")
    return session


def _start(choices: Choices, path: Path | None, kind: type[Session]) -> Session:
    rules, level = choices.rules_if(clean_by_default=True), choices.level or USUAL_LEVEL
    if level not in LEVELS:
        try:
            prepare_strategies([level], rules)
        except InputError as error:
            raise InputError(
                f"the levels are {', '.join(LEVELS)}, or a strategy; {error}"
            ) from None
    players = tuple(
        PERSON if seat == (choices.seat or 0) else level for seat in range(rules.players)
    )
    seed = int.from_bytes(os.urandom(4), "big") if choices.seed is None else choices.seed
    return kind(rules, players, seed, path, paper=bool(choices.paper))


def _new_path() -> Path | None:
    path = _games_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.jsonl"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        storage.check_writable(path)
    except (OSError, InputError):
        _warn_unsaved()
        return None
    return path


def _warn_unsaved() -> None:
    warnings.warn(f"cannot write to {_games_folder()}: use `save` to keep a game", stacklevel=1)
