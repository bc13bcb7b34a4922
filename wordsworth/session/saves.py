"""Where games are saved, and whether to go on with one or start another."""

import os
import time
import warnings
from pathlib import Path
from typing import NamedTuple

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.folders import data_folder
from wordsworth.game import records
from wordsworth.game.rules import Rules
from wordsworth.session.state import LEVELS, PERSON, USUAL_LEVEL, Session
from wordsworth.tournament.referee import prepare_strategies


class Choices(NamedTuple):
    """What the person asked for. None leaves a choice to the saved game, or to the default."""

    rules: Rules | None
    level: str | None
    seat: int | None
    seed: int | None
    paper: bool | None


def latest_game() -> Path | None:
    try:
        games = (data_folder() / "games").glob("*.jsonl")
        return max(games, key=lambda path: (path.stat().st_mtime_ns, path.name), default=None)
    except OSError:
        return None


def open_session(choices: Choices, file: str | None, *, new: bool) -> Session:
    """Go on with the unfinished game if it is the one chosen; an earlier one is never lost."""
    if file:
        storage.check_writable(file)
        if not Path(file).exists() or not Path(file).stat().st_size:
            return _start(choices, Path(file))
        if new:
            raise InputError(f"{file} exists: name another file for a new game")
        if saved := _resume(Path(file), choices):
            return saved
        raise InputError(
            f"{file} holds a game with other options: leave them out, or name another file"
        )

    if not new and (latest := latest_game()):
        try:
            if (saved := _resume(latest, choices)) and not saved.game.is_over:
                return saved
        except InputError as error:
            warnings.warn(f"starting a new game, since {error}", stacklevel=1)
    return _start(choices, _new_path())


def _resume(path: Path, choices: Choices) -> Session | None:
    saved = records.read_games_file(path)
    if len(saved.records) != 1 or "tournament" in saved.header:
        raise InputError(f"{path} is not a game from wordsworth play")
    record, paper = saved.records[0], bool(saved.header.get("paper"))
    session = Session(
        record.rules, record.players, record.seed or 0, path, paper=paper, moves=record.moves
    )
    opponents = set(record.players) - {PERSON}
    if (
        (choices.rules and not records.same_rules(saved.header, choices.rules))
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


def _start(choices: Choices, path: Path | None) -> Session:
    rules, level = choices.rules or Rules(), choices.level or USUAL_LEVEL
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
    return Session(rules, players, seed, path, paper=bool(choices.paper))


def _new_path() -> Path | None:
    path = data_folder() / "games" / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.jsonl"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        storage.check_writable(path)
    except (OSError, InputError):
        warnings.warn(f"cannot write to {path.parent}: use `save` to keep this game", stacklevel=1)
        return None
    return path
