"""Grids for the eye: scoring words marked, and each line's points in the margins."""

from __future__ import annotations

import html
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from wordsworth.errors import InputError
from wordsworth.game.scoring import LineScore, Score, score
from wordsworth.grid import EMPTY, Cell, Grid, column_name
from wordsworth.text import capital

if TYPE_CHECKING:
    from rich.text import Text

# By how many scoring words a cell is in. Those cells are also the only ones in capitals.
TERMINAL_STYLES = ("", "bold green", "bold bright_cyan")
NOTEBOOK_COLOURS = ("#fff", "#cdeccd", "#8fd3a0")
# These classes stop a notebook from reading $ in a name as mathematics.
NO_MATHEMATICS = "tex2jax_ignore mathjax_ignore"


def usual_score(grid: Grid) -> Score | None:
    """The score under the usual rules, if they cover this grid."""
    try:
        return score(grid)
    except InputError:
        return None


def _words_through(scored: Score | None) -> Counter[Cell]:
    """For each cell, in how many of the two directions it is part of a scoring word."""
    if scored is None:
        return Counter()
    across = _covered(scored.rows)
    down = {(row, column) for column, row in _covered(scored.columns)}
    return Counter([*across, *down])


def _covered(lines: Sequence[LineScore]) -> set[Cell]:
    return {
        (index, at)
        for index, line in enumerate(lines)
        for word in line.words
        for at in range(word.start, word.start + len(word.text))
    }


def _shown(letter: str, words: int) -> str:
    if letter == EMPTY:
        return "·"
    return capital(letter) if words else letter


def as_text(
    grid: Grid,
    scored: Score | None,
    notes: Mapping[Cell, tuple[str, str]] | None = None,
    width: int = 3,
    *,
    centred: bool = False,
) -> Text:
    """`notes` replaces some cells by a text and its style."""
    from rich.text import Text

    layout = f"^{width}" if centred else f">{width}"
    marks, (rows, columns) = _words_through(scored), grid.shape
    text = Text(no_wrap=True)
    text.append("  " + "".join(f"{column_name(c):{layout}}" for c in range(columns)), "dim")
    for row in range(rows):
        text.append(f"\n{row + 1:>2}", "dim")
        for cell in ((row, column) for column in range(columns)):
            shown, style = _shown(grid[cell], marks[cell]), TERMINAL_STYLES[marks[cell]]
            if notes and cell in notes:
                shown, style = notes[cell]
            text.append(f"{shown:{layout}}", style)
        if scored:
            text.append(" │", "dim").append(f"{scored.rows[row].points:>3}")
    if scored:
        text.append(f"\n  {'─' * (width * columns + 1)}┼───\n", "dim")
        text.append("  " + "".join(f"{line.points:>{width}}" for line in scored.columns))
        text.append(" │", "dim").append(f"{scored.total:>3}", "bold")
    return text


def scored_html(grid: Grid, scored: Score | None) -> str:
    marks = _words_through(scored)

    def cell(text: object, style: str = "color:#888") -> str:
        box = "width:2em;height:2em;padding:0;text-align:center"
        return f'<td style="{box};{style}">{html.escape(str(text))}</td>'

    table = []
    for row, letters in enumerate(grid.rows):
        cells = []
        for column, letter in enumerate(letters):
            mark = marks[row, column]
            style = f"border:1px solid #999;color:#000;background:{NOTEBOOK_COLOURS[mark]}"
            cells.append(cell(_shown(letter, mark), style))
        table.append(cells + ([cell(scored.rows[row].points)] if scored else []))
    if scored:
        totals = [cell(line.points) for line in scored.columns]
        table.append([*totals, cell(scored.total, "font-weight:bold")])
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in table)
    return f'<table style="border-collapse:collapse;font-family:monospace">{body}</table>'


def word_list(scored: Score) -> list[str]:
    """A line each for the words across and down."""
    return [
        f"{label:7}{' '.join(word.text for line in lines for word in line.words) or '-'}"
        for label, lines in (("across", scored.rows), ("down", scored.columns))
    ]
