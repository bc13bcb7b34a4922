"""Reading a move as a person would type it: e b3, B3 E, eb3, 3b."""

import re
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.game.rules import Rules
from wordsworth.grid import Cell, cell_name
from wordsworth.text import capital

_LETTER, _COLUMN, _ROW = r"(?P<letter>[^\W\d_])", "(?P<column>[a-zı])", "(?P<row>[0-9]{1,2})"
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


class Typed(NamedTuple):
    letter: str | None  # None when placing
    cell: Cell | None  # None on paper


def read_move(text: str, rules: Rules, pending: str | None, *, paper: bool) -> Typed:
    """Raises an InputError that tells the person what to type instead."""
    example = "one letter, such as e" if paper else "a letter and a cell, such as e b3"
    if pending:
        example = f"a cell for {capital(pending)}, such as b3"
    words = re.split(r"[\s,;:=@]+", rules.lexicon.spell(text).strip())
    tidy = " ".join(word for word in words if word not in ("", "in", "at", "to", "on"))
    found = next((match.groupdict() for shape in _SHAPES if (match := shape.fullmatch(tidy))), None)
    if found is None:
        complaint = f"{text.strip()[:20]!r} is not a move. " if text.strip() else ""
        raise InputError(f"{complaint}Type {example}; or help.")

    letter, cell = found.get("letter"), None
    if "row" in found:
        cell = int(found["row"]) - 1, ord(found["column"]) - ord("a")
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
