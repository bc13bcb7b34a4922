"""A run's finished games: in brief in memory, and whole in a file to go on from."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from wordsworth import storage
from wordsworth.engine.store import LOGGER
from wordsworth.errors import InputError
from wordsworth.game import records
from wordsworth.storage.growing import GrowingFile
from wordsworth.strategies.registry import files_of_strategy
from wordsworth.tournament.entrants import Entrants
from wordsworth.tournament.fingerprints import PARTS
from wordsworth.tournament.hosting import Games
from wordsworth.tournament.saved_games import about, outcomes_in
from wordsworth.tournament.summary import Outcome
from wordsworth.validation import file_path

# A change in one of these parts of a player may well change no move, as most upgrades do not.
UPGRADES = {"wordsworth", "kernels", "python"}
# If k games come out the same, then at 95% fewer than 3 in k of all would not. With this many times
# the root of their number, that is less than the standard error of a win rate.
REPLAYS = 6
WAY_ON = "name another file, or delete it"
MAY_DIFFER = "so they may not be what these strategies would play now"

Play = Callable[[Sequence[int]], Games]


class GameLog:
    """This one keeps no file."""

    path: Path | None = None
    first_game: records.GameRecord

    def __init__(self) -> None:
        self.outcomes: list[Outcome] = []
        self._models: dict[str, str] = {}  # the digests that its games record, by request

    @contextmanager
    def opened(self, entrants: Entrants) -> Iterator[None]:
        """Read the games that there are."""
        self._entrants, self._schedule = entrants, entrants.schedule
        with ExitStack() as self._closing:
            self._open()
            yield

    def _open(self) -> None:
        pass

    def check_players(self, play: Play, *, to_go_on: bool) -> None:
        """Refuse games of other players. `play` plays numbered games with the present ones."""

    def begin(self) -> None:
        """Get ready for more games."""

    def add(self, line: bytes, outcome: Outcome) -> None:
        """Take the next game, as a line of a games file and in brief."""
        if not self.outcomes:
            self.first_game = records.parse_game(line, self._schedule.rules)
        self.outcomes.append(outcome)

    def _with_new_models(self, line: bytes) -> bytes:
        """A bot may first ask for a model in any game, so that game's line records it."""
        found = self._entrants.models.digests()
        if found.keys() <= self._models.keys():
            return line
        self._models |= found
        return records.with_models(line, found)


def header_of(entrants: Entrants, games: int) -> bytes:
    schedule, players = entrants.schedule, entrants.identities()
    return records.header_line(schedule.rules, tournament=about(schedule, games), players=players)


def game_log(save: storage.StrPath | None) -> GameLog:
    return GameLog() if save is None else SavedLog(Path(file_path("save", save)))


class SavedLog(GameLog):
    """Goes on from the games in a file, and adds to it. No other run may use it meanwhile."""

    path: Path

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self._file = path, GrowingFile(path)
        self._saved: records.GameLines | None = None
        self._size = 0  # up to the end of its last whole game

    def _open(self) -> None:
        players = self._schedule.players.items()
        inputs = {f"the strategy {name}": files_of_strategy(spec) for name, spec in players}
        storage.refuse_overlap(outputs={"`save`": [self.path]}, inputs=inputs)
        self._closing.enter_context(storage.exclusive(self.path))
        self._identities = self._entrants.identities()  # before `prepare` changes any
        if self.path.exists() and self.path.stat().st_size:
            saved = records.read_game_lines(self.path)
            self.outcomes = outcomes_in(saved, self._schedule)[: len(self._schedule)]
            self._saved, self._size = saved, saved.whole_bytes
            self._models = saved.models()
            if self.outcomes:
                self.first_game = saved.game(0)
        else:
            storage.check_writable(self.path)

    def check_players(self, play: Play, *, to_go_on: bool) -> None:
        if not to_go_on and self._has_another_model():
            LOGGER.warning(f"{self._of_another_model()}, {MAY_DIFFER}.")
            return
        self._check_models()
        saved = self._saved
        if not saved or not saved.lines or saved.header.get("players") == self._identities:
            return
        changes = _changes(saved, self._identities)
        parts = set().union(*changes.values())
        # Data may be only a cache, and another Python compiles the same code differently.
        doubtful = {"data", "code"} if "python" in parts else {"data"}
        if certain := parts - UPGRADES - doubtful:
            changes = {name: own & certain for name, own in changes.items()}
            raise InputError(f"{_account_of(changes, self.path)}: {WAY_ON}")
        cause = _account_of(changes, self.path)
        if to_go_on or parts & doubtful:
            numbers = _sample(len(self.outcomes))
            with closing(play(numbers)) as games:
                for number, played in zip(numbers, filter(None, games), strict=True):
                    again = records.parse_game(played.line, saved.rules)
                    if again.moves != saved.game(number).moves:
                        raise InputError(
                            f"{cause}, and game {number + 1} now goes differently: {WAY_ON}"
                        )
            ending = f"but {len(numbers):,} of them were played again, with the same moves"
        else:
            ending = MAY_DIFFER
        LOGGER.warning(f"{cause}, {ending}.")

    def begin(self) -> None:
        storage.check_writable(self.path, in_place=True)
        header, lines = (self._saved.header, self._saved.lines) if self._saved else ({}, [])
        asked = header["tournament"]["games"] if header else 0
        if self._schedule.games > asked or header.get("players") != self._identities:
            with storage.atomic_write(self.path) as file:
                file.write(header_of(self._entrants, max(asked, self._schedule.games)))
                file.writelines(lines)
                self._size = file.tell()
        self._saved = None  # it may be large
        self._closing.enter_context(self._file.continuing(self._size))
        self._closing.callback(self._file.sync)
        with self.path.open("rb") as file:
            file.seek(self._size - 1)
            if file.read(1) != b"\n":
                self._append(b"\n")

    def add(self, line: bytes, outcome: Outcome) -> None:
        self._check_models()
        super().add(line, outcome)
        self._append(self._with_new_models(line))

    def _has_another_model(self) -> bool:
        found = self._entrants.models.digests()
        return any(self._models.get(request, now) != now for request, now in found.items())

    def _of_another_model(self) -> str:
        return f"a player's model has changed since the games in {self.path} were played"

    def _check_models(self) -> None:
        if self._has_another_model():
            causes = "as after `train`, or if only they had `skip_training`"
            raise InputError(f"{self._of_another_model()}, {causes}: {WAY_ON}")

    def _append(self, data: bytes) -> None:
        self._size += len(data)
        if self._size > records.MOST_BYTES:  # it could not be read again
            raise InputError(f"{self.path} is full: play on with another `seed` and file")
        self._file.write(data)
        self._file.flush()


def _changes(saved: records.GameLines, now: dict[str, dict[str, str]]) -> dict[str, set[str]]:
    """By player, the parts that are not as they were. An older file does not say."""
    if "players" not in saved.header:
        return {}
    with storage.fields_of(saved.path):
        before = saved.header["players"]
        return {
            name: {part for part, _ in before[name].items() ^ now[name].items()} for name in now
        }


def _account_of(changes: dict[str, set[str]], path: Path) -> str:
    things = dict.fromkeys(
        f"the {PARTS.get(part, part)}" + ("" if part in UPGRADES else f" of {name}")
        for name, parts in changes.items()
        for part in sorted(parts)
    )
    if not things:
        return f"{path} does not record what its games were played by"
    verb = "has" if len(things) == 1 else "have"
    return f"{' and '.join(things)} {verb} changed since the games in {path} were played"


def _sample(games: int) -> list[int]:
    count = min(games, math.ceil(REPLAYS * math.sqrt(games)))
    return sorted(random.Random(0).sample(range(games), count))
