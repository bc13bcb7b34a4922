"""A tournament's finished games: in brief in memory, and whole in a file to go on from."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.game import records
from wordsworth.game.rules import Rules
from wordsworth.game.saved_rules import same_rules
from wordsworth.storage.writing import naming_errors
from wordsworth.strategies.registry import spec_name
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.tallies import Outcome, outcome_of


class GameLog:
    first_game: records.GameRecord

    def __init__(
        self,
        rules: Rules,
        saved: Sequence[records.GameRecord] = (),
        keep: Callable[[bytes], None] | None = None,
    ) -> None:
        self._rules, self._keep = rules, keep
        self.outcomes = [outcome_of(record, record.replay()) for record in saved]
        if saved:
            self.first_game = saved[0]

    def add(self, games: Sequence[tuple[bytes, Outcome]]) -> None:
        """Take the next games, each a line of a games file with its outcome."""
        if not self.outcomes:
            self.first_game = records.parse_game(games[0][0], self._rules)
        self.outcomes += [outcome for _, outcome in games]
        if self._keep:
            self._keep(b"".join(line for line, _ in games))


@contextmanager
def open_game_log(path: storage.StrPath | None, schedule: Schedule) -> Iterator[GameLog]:
    """Go on from the games in a file, and add to it. No other run may use it meanwhile."""
    if path is None:
        yield GameLog(schedule.rules)
        return
    with storage.exclusive(path):
        saved = _read_or_start(Path(path), schedule)
        if len(saved.records) == len(schedule):
            yield GameLog(schedule.rules, saved.records)
            return
        storage.check_writable(path, in_place=True)
        with naming_errors(path), Path(path).open("r+b") as file:

            def keep(lines: bytes) -> None:
                file.write(lines)
                file.flush()

            file.truncate(saved.whole_bytes)
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                keep(b"\n")
            yield GameLog(schedule.rules, saved.records, keep)
            os.fsync(file.fileno())


def _about(schedule: Schedule) -> dict[str, object]:
    lineups = [schedule.names(lineup) for lineup in range(len(schedule.lineups))]
    return {"lineups": lineups, "games": schedule.games, "seed": schedule.seed}


def header_of(schedule: Schedule) -> bytes:
    return records.header_line(schedule.rules, tournament=_about(schedule))


def _read_or_start(path: Path, schedule: Schedule) -> records.GamesFile:
    if not path.exists() or not path.stat().st_size:
        with storage.atomic_write(path) as file:
            file.write(header_of(schedule))
    saved = records.read_games_file(path)
    seeds = [schedule[number].seed for number in range(min(len(saved.records), len(schedule)))]
    if (
        saved.header.get("tournament") != _about(schedule)
        or not same_rules(saved.header, schedule.rules)
        or seeds != [record.seed for record in saved.records]
    ):
        raise InputError(f"{path} holds the games of another tournament: name another file")
    for number, record in enumerate(saved.records):
        if flaw := _flaw_in(record, tuple(map(spec_name, schedule[number].specs))):
            raise InputError(f"{path} is damaged: game {number + 1} {flaw}")
    return saved


def _flaw_in(record: records.GameRecord, players: tuple[str, ...]) -> str | None:
    """What a game may have in other files, but never in a tournament's."""
    if record.players != players:
        return "has the wrong players"
    if not record.seconds:
        return "has no seconds"
    if not record.forfeit and len(record.moves) < len(players) * record.rules.size**2:
        return "is unfinished"
    return None
