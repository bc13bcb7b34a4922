"""What a person is shown. Everything fits 80 columns, and reads without colour."""

import textwrap
from collections.abc import Iterable, Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from wordsworth.analysis.hints import Hint
from wordsworth.game import display
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import score
from wordsworth.grid import Cell, Grid, cell_name
from wordsworth.session import wording
from wordsworth.session.departures import Departures
from wordsworth.session.state import Session
from wordsworth.text import capital, printable

# By how many points a cell is behind the best one.
HEAT = ((0.25, "bold black on bright_green"), (1, "black on green"), (3, "black on yellow"))
COLD = "red"


def name_of(session: Session, seat: int | None) -> str:
    return printable(wording.name_of(session, seat))


def help_text(session: Session) -> str:
    moves = ["e      call E"] if session.paper else [
        "e b3   call E, and write it in column B, row 3",
        "b3     write someone else's letter there",
        "hint   show the best moves",
    ]  # fmt: skip
    lines = [
        "check  and a word: does it count?",
        "undo   take back your last move",
        "quit   stop; the game is saved, and play resumes it",
    ]
    rules = wording.rules_in_brief(session.rules)
    return "\n".join([rules, *(f"  {line}" for line in moves + lines)])


def side_by_side(*parts: RenderableType) -> Table:
    table = Table.grid(padding=(0, 4))
    table.add_row(*parts)
    return table


def titled_grid(title: str, grid: Grid, rules: Rules) -> Text:
    scored = score(grid, rules=rules)
    words = [
        part
        for line in display.word_list(scored)
        for part in textwrap.wrap(line, 37, subsequent_indent=" " * 7)
    ]
    parts = [Text(title, "bold"), display.as_text(grid, scored), *map(Text, words)]
    return Text("\n").join(parts)


def grids_in_columns(titled: Iterable[tuple[str, Grid]], rules: Rules) -> RenderableType:
    return Columns([titled_grid(title, grid, rules) for title, grid in titled], padding=(1, 3))


def table_view(session: Session, person: int) -> RenderableType:
    """A person's own grid and what is public. It is drawn from their view alone."""
    rules, view = session.rules, session.game.view(person)
    turn = len(view.calls) if session.game.pending_letter else len(view.calls) + 1
    notes = Text(f"Letter {turn} of {rules.size**2}\n", "bold")
    for seat in dict.fromkeys(call.seat for call in view.calls):
        letters = " ".join(capital(call.letter) for call in view.calls if call.seat == seat)
        notes += Text(f"\n{name_of(session, seat)}: {letters}", "not bold")
    if session.paper:
        return notes
    scored = score(view.grid, rules=rules)
    notes += Text("\n\n" + "\n".join(display.word_list(scored)), "not bold")
    own = side_by_side(display.as_text(view.grid, scored), notes)
    others = [
        Text(f"{name_of(session, seat)}\n") + display.as_text(grid, None, width=2)
        for seat, grid in view.visible_grids.items()
    ]
    return Group(own, "", Columns(others, padding=(0, 2))) if others else own


def addressed(session: Session, person: int, question: str) -> str:
    return f"{name_of(session, person)}: {question}" if len(session.people) > 1 else question


def prompt(session: Session, person: int) -> str:
    if session.game.pending_letter is None:
        example = "a letter" if session.paper else "such as e b3"
        return addressed(session, person, f"Your call ({example}): ")
    rows = session.game.view(person).called_rows
    where = f"Where in row {rows[-1] + 1}? " if rows and rows[-1] is not None else "Where? "
    return f"{announcement(session)} {addressed(session, person, where)}"


def announcement(session: Session) -> str:
    seat, letter = session.game.calls[-1]
    return f"{name_of(session, seat)} calls {capital(letter)}."


def final_view(session: Session) -> RenderableType:
    """It leaves out a grid that stayed on paper."""
    grids = {
        seat: session.paper_grids.get(seat, grid)
        for seat, grid in enumerate(session.grids)
        if not session.paper or seat not in session.people or seat in session.paper_grids
    }
    names = [name_of(session, seat) for seat in grids]
    if len(grids) < session.rules.players:
        own = "your own grid" if len(session.people) == 1 else "the grids on paper"
        return standings(names, [*grids.values()], session.rules, f"Score {own} to see who won.")
    return standings(names, [*grids.values()], session.rules, departures=session.departures)


def standings(
    names: Sequence[str],
    grids: Sequence[Grid],
    rules: Rules,
    ending: str | None = None,
    departures: Departures | None = None,
) -> RenderableType:
    """Each grid with its total, and then who won."""
    totals = [score(grid, rules=rules).total for grid in grids]
    titles = [f"{name}: {total}" for name, total in zip(names, totals, strict=True)]
    panels = grids_in_columns(zip(titles, grids, strict=True), rules)
    departures = departures or Departures()
    verdict = wording.verdict(names, totals, departures.resigned)
    usual_ending = f"{wording.how_it_ended(names, departures)} {verdict}".strip()
    return Group(panels, "", Text(ending or usual_ending, "bold"))


def advice(grid: Grid, hints: Sequence[Hint], top: int) -> RenderableType:
    """The best moves, beside a heatmap of each cell's best expected score."""
    heat: dict[Cell, tuple[str, str]] = {}
    for each in hints:
        behind = hints[0].expected - each.expected
        style = next((style for limit, style in HEAT if behind < limit), COLD)
        digits = 1 if hints[0].expected < 99.9 else 0  # three figures fit in a cell
        heat.setdefault((each.row, each.column), (f"{each.expected:.{digits}f}", style))
    moves = Table.grid(padding=(0, 2))
    moves.add_row("move", "expected", "aims at", style="dim")
    for each in hints[:top]:
        move = f"{capital(each.letter)} {cell_name((each.row, each.column))}"
        moves.add_row(Text(move), f"{each.expected:8.1f}", Text(" ".join(each.words) or "-"))
    return side_by_side(display.as_text(grid, None, heat, width=5), moves)
