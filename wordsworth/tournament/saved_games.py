"""Reading a schedule's saved games quickly, as outcomes.

Replaying a game takes about as long as playing it. But finished games, as they are written, all
have moves of the same length and layout, so those are checked and scored together, as one array.
Any game that fails a check is left to `parse_game`, which says what is wrong with it, if anything.
"""

import json
import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.game.arrays import totals_of
from wordsworth.game.determinisation import writing_order
from wordsworth.game.records import Facts, GameLines, facts_in
from wordsworth.game.rules import Rules
from wordsworth.game.saved_rules import same_rules
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.summary import Outcome, outcome_of
from wordsworth.validation import whole_number

GAMES_AT_ONCE = 2000
MOVE, ENDING = b'[0,"a",0,0],', b"]}\n"
SEAT, LETTER, ROW, COLUMN = 1, 4, 7, 9  # their places in a move
PUNCTUATION = [place for place in range(len(MOVE)) if place not in (SEAT, LETTER, ROW, COLUMN)]
FIRST_CODE = 128  # letters are coded from here, as bytes that are in no such line

Bytes = NDArray[np.uint8]


def about(schedule: Schedule, games: int) -> dict[str, object]:
    """What a file's header says of it."""
    fields = {"lineups": [*map(list, schedule.lineups)], "games": games, "seed": schedule.seed}
    return fields | {"paired": True} if schedule.paired else fields


def outcomes_in(file: GameLines, schedule: Schedule) -> list[Outcome]:
    """A file of other games is refused, and so is a damaged one."""
    foreign = InputError(f"{file.path} holds the games of another tournament: name another file")
    saved = file.header.get("tournament")
    is_ours = isinstance(saved, dict) and saved == about(schedule, saved.get("games", 0))
    if not is_ours or not same_rules(file.header, schedule.rules):
        raise foreign
    with storage.fields_of(file.path):
        whole_number("its number of games", file.header["tournament"]["games"], 1)
    outcomes = []
    seatings = [schedule[number].names for number in range(schedule.games_a_round)]
    for number, (facts, outcome) in enumerate(_games_in(file, schedule.rules)):
        if facts.seed != schedule.seed_of(number):
            raise foreign
        if flaw := _flaw_in(facts, outcome, seatings[number % len(seatings)], schedule.rules):
            raise InputError(f"{file.path} is damaged: game {number + 1} {flaw}")
        outcomes.append(outcome)
    return outcomes


def _flaw_in(facts: Facts, outcome: Outcome, players: tuple[str, ...], rules: Rules) -> str | None:
    """What a game may have in other files, but never in a tournament's."""
    if facts.players != players:
        return "has the wrong players"
    if not facts.seconds:
        return "has no seconds"
    if not facts.forfeit and sum(outcome.moves) < rules.players * rules.size**2:
        return "is unfinished"
    return None


def _games_in(file: GameLines, rules: Rules) -> Iterator[tuple[Facts, Outcome]]:
    all_moves = (rules.size**2,) * rules.players
    for first in range(0, len(file.lines), GAMES_AT_ONCE):
        lines = file.lines[first : first + GAMES_AT_ONCE]
        halves = [line.rpartition(b',"moves":[') for line in lines]
        scores = _scores_after([moves for _, _, moves in halves], rules)
        for index, (head, _, _) in enumerate(halves):
            if index in scores and (facts := _facts_or_none(head + b"}", rules)):
                yield facts, Outcome(scores[index], facts.seconds, all_moves, facts.forfeit)
            else:
                record = file.game(first + index)
                facts = Facts(record.players, record.seed, record.forfeit, record.seconds)
                yield facts, outcome_of(record, record.replay())


def _facts_or_none(text: bytes, rules: Rules) -> Facts | None:
    try:
        return facts_in(json.loads(text.decode()), rules)
    except Exception:
        return None


def _scores_after(texts: list[bytes], rules: Rules) -> dict[int, tuple[int, ...]]:
    """By their index, for those texts that are the moves of a legal and finished game."""
    indices, moves = _as_array(texts, rules)
    seats = np.array([writing_order(caller, rules.players) for caller in rules.callers])
    # What is too low wraps round, and is too high.
    letters = moves[..., LETTER] - np.uint8(FIRST_CODE)
    movers, rows, columns = (moves[..., at] - np.uint8(ord("0")) for at in (SEAT, ROW, COLUMN))
    is_sound = (moves[..., PUNCTUATION] == np.frombuffer(MOVE, np.uint8)[PUNCTUATION]).all(-1)
    is_sound &= (movers == seats) & (rows < rules.size) & (columns < rules.size)
    is_sound &= (letters < len(rules.alphabet)) & (letters == letters[..., :1])

    by_seat = seats.argsort()[np.newaxis]
    own_cells = np.take_along_axis(rows * np.uint8(rules.size) + columns, by_seat, -1)
    turn_of_cell = own_cells.argsort(1, kind="stable")
    every_cell = np.arange(rules.size**2)[:, np.newaxis]
    is_sound &= np.take_along_axis(own_cells, turn_of_cell, 1) == every_cell
    if rules.follow_row:
        is_sound &= _follows(np.take_along_axis(rows, by_seat, -1), rows[..., :1], rules)

    sound = is_sound.all((1, 2))
    grids = np.take_along_axis(letters, turn_of_cell, 1)[sound].transpose(0, 2, 1)
    totals = totals_of(np.ascontiguousarray(grids).reshape(-1, rules.size, rules.size), rules)
    scores = map(tuple, totals.reshape(-1, rules.players).tolist())
    return dict(zip(np.array(indices)[sound].tolist(), scores, strict=True))


def _as_array(texts: list[bytes], rules: Rules) -> tuple[list[int], Bytes]:
    """The indices of those of the right length, and their bytes by game, turn, mover and place."""
    shape = (rules.size**2, rules.players, len(MOVE))
    codes = {letter: bytes([FIRST_CODE + at]) for at, letter in enumerate(rules.alphabet)}
    plain = {letter: code for letter, code in codes.items() if letter.isascii()}
    table = bytes.maketrans("".join(plain).encode(), b"".join(plain.values()))
    escapes = {json.dumps(letter)[1:-1].encode(): codes[letter] for letter in codes.keys() - plain}
    kept = {}
    for index, text in enumerate(texts):
        if text.isascii() and text.endswith(ENDING):
            moves = text.removesuffix(ENDING) + b","
            for escape, code in escapes.items():
                moves = moves.replace(escape, code)
            if len(moves) == math.prod(shape):
                kept[index] = moves.translate(table)
    return [*kept], np.frombuffer(b"".join(kept.values()), np.uint8).reshape(-1, *shape)


def _follows(own_rows: Bytes, called_rows: Bytes, rules: Rules) -> NDArray[np.bool_]:
    """By game, turn and seat, whether it used the caller's row, or did not have to."""
    follows: NDArray[np.bool_] = own_rows == called_rows
    for turn, caller in enumerate(rules.callers):
        written = (own_rows[:, :turn] == called_rows[:, turn, np.newaxis]).sum(1)
        follows[:, turn] |= (written == rules.size) | (caller is None)
    return follows
