"""A Pattern: a grid's fixed letters and blocks, and its cells that allow only some letters."""

import os
import re
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, Cell, Grid
from wordsworth.lexicon import Lexicon
from wordsworth.storage import StrPath
from wordsworth.validation import file_path, refuse

_CLASS = re.compile(r"\[([^\[\]/\n]*)\]")
_FILE_NAME = re.compile(r"[^/]*|.*\.(txt|i?puz)", re.IGNORECASE)


class Pattern(NamedTuple):
    grid: Grid  # in which a cell with a class is empty
    classes: dict[Cell, str]  # the letters that each of those allows, sorted
    is_from_file: bool = False


def as_pattern(given: Grid | StrPath, lexicon: Lexicon) -> Pattern:
    """From a Grid, from its text with any classes, or from a file."""
    if isinstance(given, Grid):
        return parse_pattern(str(given), lexicon)
    if not isinstance(given, str | os.PathLike):
        refuse("pattern", "a Grid, its text or a file's path", given)
    # Unlike pathlib, os.path answers no for text that is too long to be a name.
    is_file = os.path.exists(given) and not os.path.isdir(given)  # noqa: PTH110, PTH112
    if isinstance(given, str) and not is_file:
        try:
            return parse_pattern(given, lexicon)
        except InputError as error:
            if _FILE_NAME.fullmatch(given):
                raise InputError(f"{given} is no file, and as a grid: {error}") from None
            raise
    from wordsworth.puzzles.reading import read_pattern

    path = file_path("pattern", given)
    text = read_pattern(path)
    try:
        return parse_pattern(text, lexicon)._replace(is_from_file=True)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_pattern(text: str, lexicon: Lexicon) -> Pattern:
    text = lexicon.spell(text)
    grid = Grid.parse(_CLASS.sub(_stand_in, text))
    cells = [found[0] for found in re.finditer(rf"{_CLASS.pattern}|[^\s/]", text)]
    classes = {
        divmod(index, grid.shape[1]): "".join(sorted(set(cell[1:-1])))
        for index, cell in enumerate(cells)
        if len(set(cell[1:-1])) > 1
    }
    return Pattern(grid, classes)


def _stand_in(found: re.Match[str]) -> str:
    letters = found[1]
    if not letters.isalpha():
        raise InputError(f"{found[0]} is not a class of letters, such as [aeiou]")
    return letters[0] if len(set(letters)) == 1 else EMPTY


def mirrored(pattern: Pattern) -> Pattern | None:
    """All that a pattern and its transpose ask between them; None if they disagree."""
    pairs = list(zip(str(pattern.grid), str(pattern.grid.transposed()), strict=True))
    if any(a != b and (BLOCK in (a, b) or EMPTY not in (a, b)) for a, b in pairs):
        return None
    grid, classes = Grid.parse("".join(b if a == EMPTY else a for a, b in pairs)), {}
    for (row, column), letters in pattern.classes.items():
        others = pattern.classes.get((column, row), letters)
        shared = "".join(letter for letter in letters if letter in others)
        if not shared or grid[row, column] not in EMPTY + shared:
            return None
        classes[row, column] = classes[column, row] = shared
    return Pattern(grid, classes)
