"""Reading a pattern from a file: text with a row a line, ipuz, or Across Lite's .puz."""

import json
import re
from pathlib import Path
from typing import Any

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, cell_name
from wordsworth.lexicon.files import read_bytes, read_text

MOST_CHARACTERS = 4_000_000  # room for a picture in an ipuz file
_BLANKS = ("", " ", "-", "?", "_")  # what crossword editors save for an unfilled cell


def read_pattern(path: str) -> str:
    """The pattern as text, with a row a line."""
    if not Path(path).exists():
        raise InputError(f"{path} is no file")
    suffix, source = Path(path).suffix.lower(), Path(path)
    if suffix == ".puz":
        return _from_puz(read_bytes(source, path), path)
    text, _ = read_text(source, path, encoding=None)
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{path} has over {MOST_CHARACTERS:,} characters, too many for a pattern")
    return _from_ipuz(text, path) if suffix == ".ipuz" else _from_text(text)


def _from_text(text: str) -> str:
    """Spaces, tabs, commas or semicolons may stand between the cells, if between all of them."""
    rows = []
    for line in filter(str.strip, text.splitlines()):
        cells = re.split(r"\s*[,;]\s*|\s+", line.strip())
        is_spaced = all(re.fullmatch(r"\[.*\]|.", cell) for cell in cells)
        rows.append("".join(cells) if is_spaced else line)
    return "\n".join(rows)


def _from_puz(data: bytes, path: str) -> str:
    import puz

    try:
        puzzle = puz.load(data)
    except (puz.PuzzleFormatError, ValueError, LookupError) as error:
        raise InputError(f"{path} is not a .puz file, or is damaged: {error}") from None
    if puzzle.is_solution_locked():
        raise InputError(f"{path} has a scrambled solution: unlock it in a crossword program")
    if puzzle.has_rebus():
        raise InputError(f"{path} has a rebus, but a cell here holds one letter")
    cells = [BLOCK if cell == puzzle.blacksquare() else cell for cell in puzzle.solution]
    width = max(puzzle.width, 1)
    return _joined([cells[start : start + width] for start in range(0, len(cells), width)], path)


def _from_ipuz(text: str, path: str) -> str:
    unwrapped = re.sub(r"(?s)^\s*ipuz\((.*)\)\s*$", r"\1", text)  # the format allows JSONP
    with storage.fields_of(path):
        document = json.loads(unwrapped)
        if not any("/crossword" in kind for kind in document["kind"]):
            raise InputError("this ipuz file is not a crossword")
        block, empty = document.get("block", BLOCK), document.get("empty", 0)

        def letter(shape: Any, answer: Any) -> str:
            given = shape.get("value") if isinstance(shape, dict) else None
            label = shape.get("cell", empty) if isinstance(shape, dict) else shape
            answer = answer.get("value") if isinstance(answer, dict) else answer
            if label is None or block in (label, answer):
                return BLOCK
            is_blank = answer in (None, empty, str(empty), *_BLANKS)
            return str(given or "") if is_blank else str(answer)

        shapes = document["puzzle"]
        answers = document.get("solution") or [[None] * len(row) for row in shapes]
        rows = [
            [letter(*cell) for cell in zip(*row, strict=True)]
            for row in zip(shapes, answers, strict=True)
        ]
    return _joined(rows, path)


def _joined(rows: list[list[str]], path: str) -> str:
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if len(cell) > 1:
                place = cell_name((row, column))
                raise InputError(f"{path} has {cell!r} in {place}, but a cell holds one letter")
    return "\n".join("".join(EMPTY if cell in _BLANKS else cell for cell in row) for row in rows)
