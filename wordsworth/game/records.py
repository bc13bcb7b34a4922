"""Saved games: a header line with the rules, then a line for each game. See docs/formats.md."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordsworth import storage
from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.game.rules import Rules
from wordsworth.game.saved_rules import rules_from_json, rules_to_json
from wordsworth.game.state import Game, game_html
from wordsworth.game.view import Move
from wordsworth.storage.reading import GB, read_lines
from wordsworth.text import lower
from wordsworth.validation import (
    file_path,
    instance_of,
    items_of,
    real_number,
    refuse,
    whole_number,
)

KIND, VERSION = "games", 3
LONGEST_SECONDS = 1e9
MOST_BYTES = 2 * GB  # in a file: about three million games


class _Forfeit(NamedTuple):
    seat: int
    reason: str


class Forfeit(_Forfeit):
    """How a game ended early. It unpacks and compares as (seat, reason).

    Attributes:
        seat: Whose strategy raised an error, moved illegally, hung or crashed.
        reason: The error, in one line.
        traceback: Where it happened, as Python prints it; empty if that is not known.
    """

    traceback: str = ""

    def __new__(cls, seat: int, reason: str, traceback: str = "") -> Forfeit:
        forfeit = super().__new__(cls, seat, reason)
        forfeit.traceback = traceback
        return forfeit


@dataclass(frozen=True)
class GameRecord:
    """One game, finished or not. Players are names only: replaying imports no strategy.

    Attributes:
        rules: The rules that it was played by.
        players: A name for each seat.
        moves: Every letter written, in order.
        seed: What the die and the strategies were seeded from.
        forfeit: Who ended the game early, if anyone did.
        seconds: Each seat's thinking time.

    Example:
        >>> from wordsworth import play_game
        >>> play_game("sleepy", "sleepy").replay().scores
        (30, 30)
    """

    rules: Rules
    players: tuple[str, ...]
    moves: tuple[Move, ...]
    seed: int | None = None
    forfeit: Forfeit | None = None
    seconds: tuple[float, ...] = field(default=(), compare=False)

    def positions(self) -> Iterator[tuple[Game, Move]]:
        """Each move, with the game as it stood just before."""
        game = Game(self.rules, manual_die=True)
        for move in self.moves:
            if game.to_move is None:
                game.roll(move.letter)
            yield game.copy(), move
            make_move(game, move)

    def replay(self) -> Game:
        """The game after the last move."""
        game = Game(self.rules, manual_die=True)
        for move in self.moves:
            if game.to_move is None:
                game.roll(move.letter)
            make_move(game, move)
        return game

    def _repr_html_(self) -> str:
        return game_html(self.replay(), self.players, self.forfeit)


def make_move(game: Game, move: Move) -> None:
    if move.seat != game.to_move or game.pending_letter not in (None, move.letter):
        raise IllegalMoveError(f"it is not seat {move.seat}'s turn to write {move.letter!r}")
    if game.pending_letter is None:
        game.call(move.letter, move.cell)
    else:
        game.place(move.cell)


def header_line(rules: Rules, **about: Any) -> bytes:
    header = {"format": f"wordsworth-{KIND}", "version": VERSION, **about}
    return _line(header | {"rules": rules_to_json(rules)})


def game_line(record: GameRecord) -> bytes:
    return _line(
        {
            "players": record.players,
            "seed": record.seed,
            "forfeit": _forfeit_fields(record.forfeit) if record.forfeit else None,
            "seconds": [round(seconds, 6) for seconds in record.seconds],
            "moves": [[seat, letter, *cell] for seat, letter, cell in record.moves],
        }
    )


def with_models(line: bytes, digests: dict[str, str]) -> bytes:
    return _line({"models": digests} | json.loads(line))


def _forfeit_fields(forfeit: Forfeit) -> dict[str, Any]:
    return forfeit._asdict() | ({"traceback": forfeit.traceback} if forfeit.traceback else {})


def _line(document: dict[str, Any]) -> bytes:
    return json.dumps(document, separators=(",", ":")).encode() + b"\n"


def save_games(path: storage.StrPath, records: Iterable[GameRecord]) -> None:
    """Write games that share their rules, replacing any file of that name.

    Args:
        path: The file to write.
        records: One game or more.
    """
    path, games = file_path("path", path), items_of("records", records, "a list of GameRecords")
    for record in games:
        instance_of("each of the `records`", record, GameRecord)
    if not games or any(record.rules != games[0].rules for record in games):
        raise InputError("a file of games needs at least one game, and one set of rules")
    with storage.atomic_write(path) as file:
        file.write(header_line(games[0].rules))
        file.writelines(map(game_line, games))


class GamesFile(NamedTuple):
    header: dict[str, Any]
    records: list[GameRecord]


class GameLines(NamedTuple):
    """A file whose games are not parsed yet."""

    path: storage.StrPath
    header: dict[str, Any]
    rules: Rules
    lines: list[bytes]
    line_numbers: list[int]
    whole_bytes: int  # up to the end of the last whole game

    def game(self, index: int) -> GameRecord:
        with storage.fields_of(f"line {self.line_numbers[index]} of {self.path}"):
            return parse_game(self.lines[index], self.rules)

    def models(self) -> dict[str, str]:
        """The digests that its games record."""
        with storage.fields_of(self.path):
            noted = [json.loads(line)["models"] for line in self.lines if b'"models":' in line]
            return {request: digest for each in noted for request, digest in each.items()}


def read_game_lines(path: storage.StrPath) -> GameLines:
    with closing(read_lines(path, MOST_BYTES)) as lines:
        first = next(lines, b"")
        header, size = storage.parse_document(first, KIND, VERSION, path), len(first)
        with storage.fields_of(path):
            rules = rules_from_json(header["rules"])
            instance_of("the field paper", header.get("paper", False), bool)
        games = {}
        for number, line in enumerate(lines, 2):
            if not line.endswith(b"\n") and not _is_json(line):
                break  # cut short by a crash while it was being appended
            size += len(line)
            if not line.isspace():
                games[number] = line
    return GameLines(path, header, rules, [*games.values()], [*games], size)


def read_games_file(path: storage.StrPath) -> GamesFile:
    file = read_game_lines(path)
    return GamesFile(file.header, [*map(file.game, range(len(file.lines)))])


def load_games(path: storage.StrPath) -> list[GameRecord]:
    """Read the games that `play`, `match`, `tournament` or `save_games` wrote.

    Args:
        path: The file to read.
    """
    return read_games_file(file_path("path", path)).records


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


class Facts(NamedTuple):
    """What a game's line says besides its moves."""

    players: tuple[str, ...]
    seed: int | None
    forfeit: Forfeit | None
    seconds: tuple[float, ...]


def parse_game(line: bytes, rules: Rules) -> GameRecord:
    saved = json.loads(line)
    players, seed, forfeit, seconds = facts_in(saved, rules)
    written = instance_of("the moves", saved["moves"], list)
    moves = tuple(
        # The first release stored Hebrew's final letters as letters of their own.
        Move(seat, lower(instance_of("a letter", letter, str)), (row, column))
        for seat, letter, row, column in written
    )
    try:
        game = GameRecord(rules, players, moves).replay()
    except IllegalMoveError as error:
        raise InputError(f"the game has an illegal move: {error}") from None
    # The game's own moves, since it takes a letter in either case and 1.0 for a seat.
    return GameRecord(rules, players, game.moves, seed, forfeit, seconds)


def facts_in(saved: dict[str, Any], rules: Rules) -> Facts:
    names = instance_of("the players", saved["players"], list)
    players = tuple(instance_of("a player's name", name, str) for name in names)
    if len(players) != rules.players:
        raise InputError(f"the game is not one of {rules.players} players")
    times = instance_of("the seconds", saved["seconds"], list)
    seconds = tuple(real_number("a thinking time", each, 0, LONGEST_SECONDS) for each in times)
    if len(seconds) not in (0, rules.players):
        raise InputError(f"the game has seconds for {len(seconds)} of {rules.players} players")
    if (seed := saved["seed"]) is not None and type(seed) is not int:
        refuse("the seed", "a whole number", seed)
    forfeit = None
    if saved["forfeit"] is not None:
        seat = whole_number("the seat that forfeits", saved["forfeit"]["seat"], 0, len(players) - 1)
        reason = instance_of("its reason", saved["forfeit"]["reason"], str)
        traceback = instance_of("its traceback", saved["forfeit"].get("traceback", ""), str)
        forfeit = Forfeit(seat, reason, traceback)
    return Facts(players, seed, forfeit, seconds)
