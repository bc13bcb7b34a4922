"""A puzzle as a page to print. The page holds it as ipuz too, so that it can be read back."""

import dataclasses
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape, unescape

from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, Cell
from wordsworth.puzzles import ipuz
from wordsworth.puzzles.entries import ACROSS, DOWN
from wordsworth.puzzles.puzzle import Puzzle, each_cell, has_a_clue, numbers_of
from wordsworth.text import printable

# In millimetres. The page fits on both A4 and US Letter, and grows if its text needs more room.
WIDTH, HEIGHT, MARGIN, GAP = 190, 260, 8, 6
PUZZLE_SIDE, SIDE_ABOVE_CLUES, LARGEST_CELL = 150, 120, 20
KEY_SIDE, LARGEST_KEY_CELL = 66, 10
LEADING, LETTER_WIDTH = 1.3, 0.53  # in sizes of type
FEW_CLUES = 24  # more get smaller type, in more columns
FONTS = "Helvetica, Arial, sans-serif"
BOLD, GREY = 'font-weight="bold"', 'fill="dimgray"'


def pages(puzzle: Puzzle, *, apart: bool) -> list[str]:
    """The empty grid with its clues, and below a line to fold on, its key; or a page for each."""
    page = _Page(puzzle)
    page.add_heading()
    page.add_puzzle()
    if not apart:
        page.add_fold()
        page.add_key()
        return [page.finished(puzzle, "and its key")]
    key = _Page(puzzle)
    key.add_heading()
    key.add_key()
    cells = tuple(tuple(BLOCK if text == BLOCK else EMPTY for text in row) for row in puzzle.cells)
    blank = dataclasses.replace(puzzle, cells=cells, _source=None)  # which may tell the answers
    return [page.finished(blank, "to solve"), key.finished(puzzle, "with its answers")]


def embedded_ipuz(text: str, name: str) -> str:
    if not (found := re.search(r'<metadata id="ipuz">([^<]*)</metadata>', text)):
        raise InputError(
            f"{name} is only a picture: wordsworth reads the .svg files that it writes"
        )
    return unescape(found[1])


def _is_right_to_left(puzzle: Puzzle) -> bool:
    """By its letters, or by its clues if it has none yet."""
    letters = [*filter(str.isalpha, str(puzzle.grid))] or "".join(puzzle.clues.values())
    ways = [unicodedata.bidirectional(letter) for letter in letters]
    return ways.count("R") + ways.count("AL") > ways.count("L")


class _Page:
    """Drawn from the top. Each x is measured from the side where reading starts."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._is_mirrored = puzzle, _is_right_to_left(puzzle)
        self._parts: list[str] = []
        self._top: float = MARGIN

    def finished(self, content: Puzzle, purpose: str) -> str:
        rows, columns = self._puzzle.grid.shape
        height = max(HEIGHT, round(self._top + MARGIN))
        direction = ' direction="rtl"' if self._is_mirrored else ""
        # JSON has a spelling for the two characters that XML lacks.
        data = re.sub("[\ufffe\uffff]", lambda c: ascii(c[0])[1:-1], ipuz.write(content).strip())
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}mm" height="{height}mm"'
            f' viewBox="0 0 {WIDTH} {height}" font-family="{FONTS}"{direction}>',
            f"<title>A {rows}×{columns} crossword {purpose}</title>",
            f'<metadata id="ipuz">{escape(data, quote=False)}</metadata>',
            f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
            *self._parts,
            "</svg>",
        ]
        return "\n".join(lines) + "\n"

    def add_heading(self) -> None:
        puzzle = self._puzzle
        credits = " · ".join(filter(None, (puzzle.author, puzzle.copyright)))
        for text, size, style in (
            (puzzle.title, 6, BOLD),
            (credits, 3.2, GREY),
            (puzzle.notes, 3.2, ""),
        ):
            for line in _wrapped(text, WIDTH - 2 * MARGIN, size):
                self._top += LEADING * size
                self._text(line, MARGIN, self._top, size, style)
        if self._parts:
            self._top += GAP

    def add_puzzle(self) -> None:
        entries, (rows, columns) = self._puzzle.entries, self._puzzle.grid.shape
        has_clues = any(map(has_a_clue, entries))
        side = min(
            (SIDE_ABOVE_CLUES if has_clues else PUZZLE_SIDE) / max(rows, columns), LARGEST_CELL
        )
        self._grid((WIDTH - columns * side) / 2, side, solved=False)
        self._top += rows * side + GAP
        if has_clues:
            self._top = self._list([entry.clue for entry in entries], MARGIN)

    def add_fold(self) -> None:
        self._top += GAP
        self._parts.append(
            f'<path d="M0 {self._top:.2f}H{WIDTH}" stroke="gray" stroke-width="0.2"'
            ' stroke-dasharray="2"/>'
        )
        self._top += GAP

    def add_key(self) -> None:
        entries, (rows, columns) = self._puzzle.entries, self._puzzle.grid.shape
        side = min(KEY_SIDE / max(rows, columns), LARGEST_KEY_CELL)
        self._text("Key", MARGIN, self._top + 3.5, 3.5, BOLD)
        top, self._top = self._top, self._top + GAP
        self._grid(MARGIN, side, solved=True)
        bottom, self._top = self._top + rows * side, top
        answers = [entry.answer for entry in entries]
        self._top = max(bottom, self._list(answers, MARGIN + columns * side + GAP))

    def _list(self, texts: Sequence[str], start: float) -> float:
        """A text for each entry, in columns from the top. Returns where the longest ends."""
        is_short = len(texts) <= FEW_CLUES
        size, columns = (3.4, 1) if is_short else (2.4, 2)
        width, indent = (WIDTH - MARGIN - start) / (2 * columns), 2 * size
        bottom = self._top
        for half, direction in enumerate((ACROSS, DOWN)):
            left = start + half * columns * width
            self._text(direction.title(), left, self._top + 3.5, 3.5, BOLD)
            items = [
                (str(entry.number or ""), _wrapped(text, width - indent - size, size) or [""])
                for entry, text in zip(self._puzzle.entries, texts, strict=True)
                if entry.direction == direction
            ]
            to_a_column = -(-sum(len(lines) for _, lines in items) // columns)
            column = row = 0
            for number, lines in items:
                if row >= to_a_column:
                    column, row = column + 1, 0
                x, y = (
                    left + column * width + indent,
                    self._top + GAP + (row + 0.7) * LEADING * size,
                )
                self._text(number, x - size / 2, y, size, f'text-anchor="end" {GREY}')
                for below, line in enumerate(lines):
                    self._text(line, x, y + below * LEADING * size, size)
                row += len(lines)
                bottom = max(bottom, y + (len(lines) - 1) * LEADING * size)
        return bottom

    def _grid(self, start: float, side: float, *, solved: bool) -> None:
        puzzle, numbers = self._puzzle, numbers_of(self._puzzle)

        def corner(cell: Cell) -> tuple[float, float]:
            return start + cell[1] * side, self._top + cell[0] * side

        for cell, text in each_cell(puzzle):
            if cell in puzzle.voids:
                continue
            x, y = corner(cell)
            self._parts += self._square(cell, self._x(x + side / 2), y, side)
            if solved and text not in (BLOCK, EMPTY):
                size = min(0.65, 1.3 / len(text)) * side
                self._text(
                    text, x + side / 2, y + side / 2 + 0.35 * size, size, 'text-anchor="middle"'
                )
            elif not solved and cell in numbers:
                self._text(str(numbers[cell]), x + 0.07 * side, y + 0.29 * side, 0.26 * side)
        for before, cell in sorted(puzzle.bars):
            x, y = corner(cell)
            end = f"V{y + side:.2f}" if before[0] == cell[0] else f"H{self._x(x + side):.2f}"
            self._parts.append(
                f'<path d="M{self._x(x):.2f} {y:.2f}{end}" stroke="black"'
                f' stroke-width="{side / 8:.2f}" stroke-linecap="square"/>'
            )

    def _square(self, cell: Cell, middle: float, top: float, side: float) -> Iterator[str]:
        puzzle, outline = self._puzzle, f'stroke="black" stroke-width="{side / 40:.2f}"'
        colour = f"#{escape(puzzle.shading[cell])}" if cell in puzzle.shading else "none"
        yield (
            f'<rect x="{middle - side / 2:.2f}" y="{top:.2f}" width="{side:.2f}"'
            f' height="{side:.2f}" fill="{"black" if cell in puzzle.blocks else colour}"'
            f" {outline}/>"
        )
        if cell in puzzle.circles:
            centre = f'cx="{middle:.2f}" cy="{top + side / 2:.2f}"'
            yield f'<circle {centre} r="{0.48 * side:.2f}" fill="none" {outline}/>'

    def _x(self, x: float) -> float:
        return WIDTH - x if self._is_mirrored else x

    def _text(self, text: str, x: float, y: float, size: float, style: str = "") -> None:
        attributes = f'x="{self._x(x):.2f}" y="{y:.2f}" font-size="{size:.2f}" {style}'.strip()
        self._parts.append(f"<text {attributes}>{escape(printable(text))}</text>")


def _wrapped(text: str, width: float, size: float) -> list[str]:
    letters = max(int(width / (LETTER_WIDTH * size)), 8)
    return [
        part
        for line in text.splitlines()
        for part in textwrap.wrap(" ".join(line.split()), letters)
    ]
