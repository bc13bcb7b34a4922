"""The folder where games are kept unless a file is named."""

from pathlib import Path

from wordsworth.storage.paths import data_folder, fresh_name

_ROOM_PREFIX = "room-"


def games_folder() -> Path:
    return data_folder() / "games"


def new_terminal_path() -> Path:
    return games_folder() / f"{fresh_name()}.jsonl"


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
