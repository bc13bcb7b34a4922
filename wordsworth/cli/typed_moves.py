"""Reading a move as a person would type it: e b3, B3 E, eb3, 3b."""

import re
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.game.rules import Rules
from wordsworth.grid import Cell, cell_name
from wordsworth.text import capital, lower

# A letter may be typed as several characters, such as ij, which the list then respells.
_LETTER, _COLUMN, _ROW = r"(?P<letter>[^\s\d]+)", "(?P<column>[a-zA-Z])", "(?P<row>[0-9]{1,2})"
_SHAPES = [
    re.compile(shape)
    for shape in (
        _LETTER,
        f"{_COLUMN} ?{_ROW}",
        f"{_ROW} ?{_COLUMN}",
        f"{_LETTER} ?{_COLUMN} ?{_ROW}",
        f"{_COLUMN}{_ROW} ?{_LETTER}",
        f"{_LETTER} {_ROW}{_COLUMN}",
        f"{_ROW}{_COLUMN} {_LETTER}",
    )
]
_FILLERS = ("", "in", "at", "to", "on")


class Typed(NamedTuple):
    letter: str | None  # None when placing
    cell: Cell | None  # None on paper


def _is_letter(text: str, rules: Rules) -> bool:
    spelled = rules.lexicon.spell(text)
    return len(spelled) == 1 and spelled.isalpha()


def read_move(text: str, rules: Rules, pending: str | None, *, paper: bool) -> Typed:
    """Raises an InputError that tells the person what to type instead."""
    example = "one letter, such as e" if paper else "a letter and a cell, such as e b3"
    if pending:
        example = f"a cell for {capital(pending)}, such as b3"
    words = re.split(r"[\s,;:=@]+", text.strip()[:100])
    tidy = " ".join(w for w in words if w.lower() not in _FILLERS or _is_letter(w, rules))
    found = next((match.groupdict() for shape in _SHAPES if (match := shape.fullmatch(tidy))), {})
    letter, cell = rules.lexicon.spell(found["letter"]) if "letter" in found else None, None
    if letter and len(letter) > 1 and len(lower(found["letter"])) == 1:
        raise InputError(f"Here {found['letter']} is spelled {letter}: call one letter at a time.")
    if not found or (letter is not None and not _is_letter(letter, rules)):
        complaint = f"{text.strip()[:20]!r} is not a move. " if text.strip() else ""
        raise InputError(f"{complaint}Type {example}; or help.")

    if "row" in found:
        cell = int(found["row"]) - 1, ord(found["column"].lower()) - ord("a")
        if not (0 <= cell[0] < rules.size and cell[1] < rules.size):
            last = cell_name((rules.size - 1, rules.size - 1))
            raise InputError(
                f"There is no cell {found['column'].upper()}{found['row']}: use A1 to {last}."
            )
    if pending and letter not in (None, pending):
        raise InputError(f"It is not your call. Type {example}.")
    if not pending and letter is None:
        raise InputError(f"It is your call, so name the letter. Type {example}.")
    if cell is None and not paper:
        raise InputError(f"Say where it goes. Type {example}.")
    return Typed(None if pending else letter, None if paper else cell)
