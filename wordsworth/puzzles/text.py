"""Puzzles as text: a character for each cell, or a class of letters in brackets."""

import re

from wordsworth.errors import InputError
from wordsworth.grid import EMPTY, Cell, Grid

_CLASS = re.compile(r"\[([^\[\]/\n]*)\]")


def parse_pattern(text: str) -> tuple[Grid, dict[Cell, str]]:
    """A grid in which a cell with a class is empty, and the letters of each class, sorted."""
    grid = Grid.parse(_CLASS.sub(_stand_in, text))
    cells = [found[0] for found in re.finditer(rf"{_CLASS.pattern}|[^\s/]", text)]
    classes = {
        divmod(index, grid.shape[1]): "".join(sorted(set(cell[1:-1])))
        for index, cell in enumerate(cells)
        if len(set(cell[1:-1])) > 1
    }
    return grid, classes


def _stand_in(found: re.Match[str]) -> str:
    letters = found[1]
    if not letters.isalpha():
        raise InputError(f"{found[0]} is not a class of letters, such as [aeiou]")
    return letters[0] if len(set(letters)) == 1 else EMPTY


def without_separators(text: str) -> str:
    """Spaces, tabs, commas or semicolons may stand between the cells, if between all of them."""
    rows = []
    for line in filter(str.strip, text.splitlines()):
        cells = re.split(r"\s*[,;]\s*|\s+", line.strip())
        is_spaced = all(re.fullmatch(r"\[.*\]|.", cell) for cell in cells)
        rows.append("".join(cells) if is_spaced else line)
    return "\n".join(rows)


def pattern_text(grid: Grid, classes: dict[Cell, str]) -> str:
    rows = [list(row) for row in grid.rows]
    for (row, column), letters in classes.items():
        rows[row][column] = f"[{letters}]"
    return "".join(f"{''.join(row)}\n" for row in rows)
