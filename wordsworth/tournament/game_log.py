"""A tournament's finished games: in brief in memory, and whole in a file to go on from."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.game import records
from wordsworth.game.rules import Rules
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.tallies import Outcome, outcome_of


class GameLog:
    first_game: records.GameRecord

    def __init__(
        self, rules: Rules, saved: Sequence[records.GameRecord] = (), file: BinaryIO | None = None
    ) -> None:
        self._rules, self._file = rules, file
        self.outcomes = [outcome_of(record, record.replay()) for record in saved]
        if saved:
            self.first_game = saved[0]

    def add(self, games: Sequence[tuple[bytes, Outcome]]) -> None:
        """Take the next games, each a line of a games file with its outcome."""
        if not self.outcomes:
            self.first_game = records.parse_game(games[0][0], self._rules)
        self.outcomes += [outcome for _, outcome in games]
        if self._file:
            self._file.writelines(line for line, _ in games)
            self._file.flush()


@contextmanager
def open_game_log(path: storage.StrPath | None, schedule: Schedule) -> Iterator[GameLog]:
    if path is None:
        yield GameLog(schedule.rules)
        return
    saved = _read_or_start(Path(path), schedule)
    if len(saved.records) == len(schedule):
        yield GameLog(schedule.rules, saved.records)
        return
    storage.check_writable(path)
    with Path(path).open("r+b") as file:
        file.truncate(saved.whole_bytes)
        file.seek(-1, os.SEEK_END)
        if file.read(1) != b"\n":
            file.write(b"\n")
        yield GameLog(schedule.rules, saved.records, file)
        os.fsync(file.fileno())


def _read_or_start(path: Path, schedule: Schedule) -> records.GamesFile:
    lineups = [schedule.names(lineup) for lineup in range(len(schedule.lineups))]
    about = {"lineups": lineups, "games": schedule.games, "seed": schedule.seed}
    if path.exists() and not path.is_file():
        raise InputError(f"games must be saved to an ordinary file, not {path}")
    if not path.exists() or not path.stat().st_size:
        with storage.atomic_write(path) as file:
            file.write(records.header_line(schedule.rules, tournament=about))
    saved = records.read_games_file(path)
    seeds = [schedule[number].seed for number in range(min(len(saved.records), len(schedule)))]
    if (
        saved.header.get("tournament") != about
        or not records.same_rules(saved.header, schedule.rules)
        or seeds != [record.seed for record in saved.records]
    ):
        raise InputError(f"{path} holds the games of another tournament: name another file")
    return saved
