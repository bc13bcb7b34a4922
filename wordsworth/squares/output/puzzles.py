"""The formats that hold one grid, as a puzzle. Clues are left to crossword editors."""

import json

from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, Grid
from wordsworth.squares.entries import ACROSS, DOWN, Entry, clue_numbers, entries_of
from wordsworth.squares.output.svg import as_svg
from wordsworth.text import capital


def puzzle_file(grid: Grid, style: str) -> bytes:
    if style == "puz":
        return _as_puz(grid)
    return (_as_ipuz(grid) if style == "ipuz" else as_svg(grid)).encode()


def _blank_clue(entry: Entry) -> str:
    return f"({len(entry.cells)})"


def _as_ipuz(grid: Grid) -> str:
    rows, columns = grid.shape
    entries = entries_of(grid, diagonals=False)
    numbers = clue_numbers(entries)
    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "origin": "wordsworth",
        "dimensions": {"width": columns, "height": rows},
        "block": BLOCK,
        "empty": 0,
        "puzzle": [
            [BLOCK if grid[r, c] == BLOCK else numbers.get((r, c), 0) for c in range(columns)]
            for r in range(rows)
        ],
        "solution": [[capital(letter) for letter in row] for row in grid.rows],
        "clues": {
            direction.title(): sorted(
                [numbers[entry.cells[0]], _blank_clue(entry)]
                for entry in entries
                if entry.direction == direction
            )
            for direction in (ACROSS, DOWN)
        },
    }
    return json.dumps(document, ensure_ascii=False) + "\n"


def _as_puz(grid: Grid) -> bytes:
    import puz

    cells, puzzle = "".join(grid.rows), puz.Puzzle()
    puzzle.height, puzzle.width = grid.shape
    puzzle.solution = "".join("." if cell == BLOCK else capital(cell) for cell in cells)
    puzzle.fill = "".join("." if cell == BLOCK else "-" for cell in cells)
    if max(puzzle.solution) > "\xff":
        raise InputError(
            f"a .puz file holds Latin-1 letters only, and not {max(puzzle.solution)}: use ipuz"
        )
    # The format has no numbers: its clues come by first cell, across before down.
    entries = sorted(entries_of(grid, diagonals=False), key=lambda entry: entry.cells[0])
    puzzle.clues = list(map(_blank_clue, entries))
    return bytes(puzzle.tobytes())
