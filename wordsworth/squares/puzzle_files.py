"""The formats that hold one grid, as a puzzle. Clues are left to crossword editors."""

import json
from collections.abc import Iterator
from html import escape
from itertools import product

from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, Grid
from wordsworth.squares.entries import ACROSS, DOWN, Entry, clue_numbers, entries_of
from wordsworth.text import capital

# For SVG, in millimetres. The page fits on both A4 and US Letter.
WIDTH, HEIGHT, MARGIN = 190, 260, 8
PUZZLE_SIDE, LARGEST_CELL = 150, 20
KEY_SIDE, LARGEST_KEY_CELL = 66, 10
GAP = 6
LARGEST_LINE = 4.5


def puzzle_file(grid: Grid, style: str) -> bytes:
    if style == "puz":
        return _as_puz(grid)
    return (_as_ipuz(grid) if style == "ipuz" else _as_svg(grid)).encode()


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


def _as_svg(grid: Grid) -> str:
    """A page to print: the empty, numbered grid, and below a line to fold on, its key."""
    rows, columns = grid.shape
    cell = min(PUZZLE_SIDE / max(rows, columns), LARGEST_CELL)
    key_cell = min(KEY_SIDE / max(rows, columns), LARGEST_KEY_CELL)
    fold = MARGIN + rows * cell + 2 * GAP
    key_top = fold + 2 * GAP
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}mm" height="{HEIGHT}mm"'
        f' viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif">',
        f"<title>A {rows}×{columns} crossword and its key</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        *_squares(grid, (WIDTH - columns * cell) / 2, MARGIN, cell, solved=False),
        f'<path d="M0 {fold:.2f}H{WIDTH}" stroke="gray" stroke-width="0.2" stroke-dasharray="2"/>',
        _text("Key", MARGIN, key_top - 2.5, 3.5, 'font-weight="bold"'),
        *_squares(grid, MARGIN, key_top, key_cell, solved=True),
        *_answers(grid, MARGIN + columns * key_cell + GAP, key_top),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _text(text: str, x: float, y: float, size: float, style: str = "") -> str:
    attributes = f'x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}" {style}'.strip()
    return f"<text {attributes}>{escape(text)}</text>"


def _squares(grid: Grid, left: float, top: float, side: float, *, solved: bool) -> Iterator[str]:
    numbers = clue_numbers(entries_of(grid, diagonals=False))
    for row, column in product(*map(range, grid.shape)):
        x, y, letter = left + column * side, top + row * side, grid[row, column]
        yield (
            f'<rect x="{x:.2f}" y="{y:.2f}" width="{side:.2f}" height="{side:.2f}"'
            f' fill="{"black" if letter == BLOCK else "none"}" stroke="black"'
            f' stroke-width="{side / 40:.2f}"/>'
        )
        if solved and letter != BLOCK:
            middle = 'text-anchor="middle"'
            yield _text(capital(letter), x + side / 2, y + 0.73 * side, 0.65 * side, middle)
        elif not solved and (row, column) in numbers:
            yield _text(str(numbers[row, column]), x + 0.07 * side, y + 0.29 * side, 0.26 * side)


def _answers(grid: Grid, left: float, top: float) -> Iterator[str]:
    """The words across and down by number, each list in one column or, if long, in two."""
    entries = sorted(entries_of(grid, diagonals=False), key=lambda entry: entry.cells[0])
    numbers, half_width = clue_numbers(entries), (WIDTH - left) / 2
    lists = [[entry for entry in entries if entry.direction == way] for way in (ACROSS, DOWN)]
    longest = max(map(len, lists))
    to_a_column = longest if longest * LARGEST_LINE <= KEY_SIDE else (longest + 1) // 2
    line = min(KEY_SIDE / to_a_column, LARGEST_LINE)
    size = min(0.75 * line, 3.2 if to_a_column == longest else 2.3)
    for half, (heading, listed) in enumerate(zip(("Across", "Down"), lists, strict=True)):
        yield _text(heading, left + half * half_width, top - 2.5, 3.5, 'font-weight="bold"')
        for index, entry in enumerate(listed):
            column, row = divmod(index, to_a_column)
            x, y = left + (half + column / 2) * half_width + 1.2 * size, top + (row + 0.75) * line
            yield _text(
                str(numbers[entry.cells[0]]), x, y, size, 'text-anchor="end" fill="dimgray"'
            )
            yield _text(entry.read(grid), x + size / 2, y, size)
