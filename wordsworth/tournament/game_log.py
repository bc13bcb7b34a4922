"""A run's finished games: in brief in memory, and whole in a file to go on from."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from wordsworth import storage
from wordsworth.engine.first_use import LOGGER
from wordsworth.errors import InputError
from wordsworth.game import records
from wordsworth.game.rules import Rules
from wordsworth.game.saved_rules import same_rules
from wordsworth.storage.writing import naming_errors
from wordsworth.strategies.registry import files_of_strategy
from wordsworth.tournament.fingerprints import fingerprint
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.summary import Outcome, outcome_of
from wordsworth.validation import file_path, instance_of, whole_number

Sources = dict[str, str]  # fingerprints, by the names of the strategies that have one


class GameLog:
    first_game: records.GameRecord

    def __init__(
        self,
        rules: Rules,
        saved: Sequence[records.GameRecord] = (),
        keep: Callable[[bytes], None] | None = None,
        path: storage.StrPath | None = None,
    ) -> None:
        self._rules, self._keep, self.path = rules, keep, path
        self.outcomes = [outcome_of(record, record.replay()) for record in saved]
        if saved:
            self.first_game = saved[0]

    def add(self, line: bytes, outcome: Outcome) -> None:
        """Take the next game, as a line of a games file and in brief."""
        if not self.outcomes:
            self.first_game = records.parse_game(line, self._rules)
        self.outcomes.append(outcome)
        if self._keep:
            self._keep(line)


def open_game_log(
    path: storage.StrPath | None, schedule: Schedule
) -> AbstractContextManager[GameLog]:
    """Go on from the games in a file, and add to it. No other run may use it meanwhile."""
    if path is None:
        return nullcontext(GameLog(schedule.rules))
    path = file_path("save", path)
    inputs = {f"the strategy {name}": files_of_strategy(s) for name, s in schedule.players.items()}
    storage.refuse_overlap(outputs={"`save`": [path]}, inputs=inputs)
    return _opened(Path(path), schedule, sources_of(schedule))  # before `prepare` changes any


@contextmanager
def _opened(path: Path, schedule: Schedule, sources: Sources) -> Iterator[GameLog]:
    with storage.exclusive(path):
        if not path.exists() or not path.stat().st_size:
            with storage.atomic_write(path) as file:
                file.write(header_of(schedule, sources))
        saved = records.read_games_file(path)
        _check_games(path, saved, schedule)
        _check_sources(path, saved, sources)
        if len(saved.records) >= len(schedule):
            yield GameLog(schedule.rules, saved.records[: len(schedule)], path=path)
            return
        storage.check_writable(path, in_place=True)
        whole_bytes = _update_header(path, saved, schedule, sources)
        with naming_errors(path), path.open("r+b") as file:

            def keep(lines: bytes) -> None:
                if file.tell() + len(lines) > records.MOST_BYTES:  # it could not be read again
                    raise InputError(f"{path} is full: play on with another `seed` and file")
                file.write(lines)
                file.flush()

            file.truncate(whole_bytes)
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                keep(b"\n")
            yield GameLog(schedule.rules, saved.records, keep, path)
            os.fsync(file.fileno())


def sources_of(schedule: Schedule) -> Sources:
    digests = {name: fingerprint(spec) for name, spec in schedule.players.items()}
    return {name: digest for name, digest in digests.items() if digest}


def _about(schedule: Schedule, games: int) -> dict[str, object]:
    about = {"lineups": [*map(list, schedule.lineups)], "games": games, "seed": schedule.seed}
    return about | {"paired": True} if schedule.paired else about


def header_of(schedule: Schedule, sources: Sources) -> bytes:
    about = _about(schedule, schedule.games)
    return records.header_line(schedule.rules, tournament=about, sources=sources)


def _update_header(
    path: Path, saved: records.GamesFile, schedule: Schedule, sources: Sources
) -> int:
    """Have it say what this run is. Returns where the last whole game then ends."""
    is_longer = schedule.games > saved.header["tournament"]["games"]
    if not is_longer and saved.header.get("sources", {}) == sources:
        return saved.whole_bytes
    whole = storage.read_bytes(path, records.MOST_BYTES)[: saved.whole_bytes]
    _, *games = whole.splitlines(keepends=True)
    with storage.atomic_write(path) as file:
        file.writelines([header_of(schedule, sources), *games])
    return path.stat().st_size


def _check_games(path: Path, saved: records.GamesFile, schedule: Schedule) -> None:
    about = saved.header.get("tournament")
    fixtures = [schedule[number] for number in range(len(saved.records))]
    if (
        not isinstance(about, dict)
        or about != _about(schedule, about.get("games", 0))
        or not same_rules(saved.header, schedule.rules)
        or [fixture.seed for fixture in fixtures] != [record.seed for record in saved.records]
    ):
        raise InputError(f"{path} holds the games of another tournament: name another file")
    with storage.fields_of(path):
        whole_number("its number of games", about["games"], 1)
    for number, (record, fixture) in enumerate(zip(saved.records, fixtures, strict=True), 1):
        if flaw := _flaw_in(record, fixture.names):
            raise InputError(f"{path} is damaged: game {number} {flaw}")


def _check_sources(path: Path, saved: records.GamesFile, sources: Sources) -> None:
    with storage.fields_of(path):
        before = instance_of("the field sources", saved.header.get("sources", {}), dict)
    if not saved.records or before == sources:
        return
    if "sources" not in saved.header:
        LOGGER.warning(
            f"{path} does not record the source of {' or '.join(sources)},"
            " so its games are taken on trust."
        )
        return
    changed = [name for name in sources | before if sources.get(name) != before.get(name)]
    raise InputError(
        f"the source of {' and '.join(changed)} has changed since the games in {path} were played:"
        " name another file, or delete it"
    )


def _flaw_in(record: records.GameRecord, players: tuple[str, ...]) -> str | None:
    """What a game may have in other files, but never in a tournament's."""
    if record.players != players:
        return "has the wrong players"
    if not record.seconds:
        return "has no seconds"
    if not record.forfeit and len(record.moves) < len(players) * record.rules.size**2:
        return "is unfinished"
    return None
