"""Grids and games for the eye: scoring words marked, and each line's points in the margins."""

from __future__ import annotations

import html
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from wordsworth.errors import InputError
from wordsworth.game.scoring import LineScore, Score, score
from wordsworth.game.view import View
from wordsworth.grid import EMPTY, Cell, Grid, column_name
from wordsworth.text import capital, counted, printable

if TYPE_CHECKING:
    from rich.text import Text

# By how many scoring words a cell is in. Those cells are also the only ones in capitals.
TERMINAL_STYLES = ("", "bold green", "bold bright_cyan")
NOTEBOOK_COLOURS = ("#fff", "#cdeccd", "#8fd3a0")
_SIDE_BY_SIDE = "display:flex;flex-wrap:wrap;align-items:flex-end;gap:1em 2em;margin-bottom:0.5em"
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


class Drawable(Protocol):
    """What is drawn of a Game, which imports this module."""

    @property
    def grids(self) -> tuple[Grid, ...]: ...
    @property
    def to_move(self) -> int | None: ...
    @property
    def pending_letter(self) -> str | None: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def winners(self) -> tuple[int, ...]: ...
    def view(self, seat: int) -> View: ...


def game_html(
    game: Drawable, names: Sequence[str] = (), forfeit: tuple[int, str] | None = None
) -> str:
    """`names` are by seat, and `forfeit` is a seat and a reason."""
    view = game.view(0)
    named = {seat: f"{name} (seat {seat})" for seat, name in enumerate(names)}
    titles = [named.get(seat, f"Seat {seat}") for seat in range(view.rules.players)]
    panels = "".join(
        f"<div>{_line(title, 'font-weight:bold;max-width:16em')}"
        f"{scored_html(grid, score(grid, rules=view.rules))}</div>"
        for title, grid in zip(titles, game.grids, strict=True)
    )
    calls = "".join(map(_line, _calls(view, titles)))
    status = f"{titles[forfeit[0]]} forfeited: {forfeit[1]}" if forfeit else _status(game, titles)
    return (
        f'<div class="{NO_MATHEMATICS}"><div style="{_SIDE_BY_SIDE}">{panels}</div>'
        f"{calls}{_line(status, 'font-weight:bold')}</div>"
    )


def _line(text: str, style: str = "") -> str:
    return f'<div style="overflow-wrap:anywhere;{style}">{html.escape(printable(text))}</div>'


def _calls(view: View, titles: list[str]) -> list[str]:
    """A line for each caller."""
    letters: dict[str, list[str]] = {}
    for seat, letter in view.calls:
        caller = "The die" if seat is None else titles[seat]
        letters.setdefault(caller, []).append(capital(letter))
    return [f"{caller} called {' '.join(called)}" for caller, called in letters.items()]


def _status(game: Drawable, titles: list[str]) -> str:
    if winners := game.winners:
        points = counted(game.scores[winners[0]], "point")
        names = " and ".join(titles[seat] for seat in winners)
        if len(titles) == 1:
            return f"{names} scored {points}."
        return f"{names} {'won' if len(winners) == 1 else 'drew'} with {points}."
    if game.to_move is None:
        return "The die is to roll."
    if game.pending_letter is None:
        return f"{titles[game.to_move]} is to call."
    view = game.view(game.to_move)
    row = view.legal_cells[0][0]
    where = f" in row {row + 1}" if view.called_rows[-1:] == (row,) else ""
    return f"{titles[game.to_move]} is to place {capital(game.pending_letter)}{where}."
