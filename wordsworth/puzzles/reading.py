"""Reading a grid from a file: text with a row a line, ipuz, or Across Lite's .puz."""

import json
import re
from pathlib import Path
from typing import Any

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, cell_name
from wordsworth.storage.reading import MB, as_text, read_input

MOST_BYTES = 16 * MB  # room for a picture in an ipuz file
_BLANKS = ("", " ", "-", "?", "_")  # what crossword editors save for an unfilled cell


def read_pattern(path: str) -> str:
    """The pattern as text, with a row a line."""
    if not Path(path).exists():
        raise InputError(f"{path} is no file")
    suffix, data = Path(path).suffix.lower(), read_input(Path(path), path, MOST_BYTES)
    if suffix == ".puz":
        return from_puz(data, path)
    text, _ = as_text(data, path)
    return from_ipuz(text, path) if suffix == ".ipuz" else _from_text(text)


def _from_text(text: str) -> str:
    """Spaces, tabs, commas or semicolons may stand between the cells, if between all of them."""
    rows = []
    for line in filter(str.strip, text.splitlines()):
        cells = re.split(r"\s*[,;]\s*|\s+", line.strip())
        is_spaced = all(re.fullmatch(r"\[.*\]|.", cell) for cell in cells)
        rows.append("".join(cells) if is_spaced else line)
    return "\n".join(rows)


def from_puz(data: bytes, path: str) -> str:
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


def from_ipuz(text: str, path: str) -> str:
    unwrapped = re.sub(r"(?s)^\s*ipuz\((.*)\)\s*$", r"\1", text)  # the format allows JSONP
    with storage.fields_of(path):
        document = json.loads(unwrapped)
        if not any("/crossword" in kind for kind in document["kind"]):
            raise InputError("this ipuz file is not a crossword")
        if re.search(
            r'"barred": "[TRBL]', json.dumps([document["puzzle"], document.get("styles")])
        ):
            raise InputError("this ipuz file has bars, but an entry here ends only at a block")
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
