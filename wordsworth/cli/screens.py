"""What a person is shown. Everything fits 80 columns, and reads without colour."""

import textwrap
from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from wordsworth.analysis.hints import Hint
from wordsworth.game import display
from wordsworth.game.rules import Rules
from wordsworth.game.scoring import score
from wordsworth.grid import Cell, Grid, cell_name
from wordsworth.session.state import PERSON, Session
from wordsworth.text import capital, printable

# By how many points a cell is behind the best one.
HEAT = ((0.25, "bold black on bright_green"), (1, "black on green"), (3, "black on yellow"))
COLD = "red"
SCORING = {
    "best": "its best word",
    "disjoint": "its best words that do not overlap",
    "maximal": "each word not inside a longer one",
    "all": "every word in it",
}


def name_of(session: Session, seat: int | None) -> str:
    if seat is None:
        return "The die"
    name = printable(session.players[seat])
    if name == PERSON:
        return "You"
    return f"Computer ({name})" if session.rules.players == 2 else f"Player {seat + 1}"


def rules_in_brief(rules: Rules) -> str:
    points = ", ".join(
        f"{value} for {n} letters" for n, value in reversed(list(rules.points.items()))
    )
    following = " It must go in the caller's row." if rules.follow_row else ""
    clean = " Crude words do not count." if rules.clean else ""
    house = " House words apply." if rules.allow or rules.exclude else ""
    return (
        f"Take turns to call a letter; everyone writes it in their own grid.{following}"
        f" Each row and column scores {SCORING[rules.scoring]}: {points}.{clean}{house}"
    )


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
    return "\n".join([rules_in_brief(session.rules), *(f"  {line}" for line in moves + lines)])


def _side_by_side(*parts: RenderableType) -> Table:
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


def table_view(session: Session) -> RenderableType:
    """The person's own grid and what is public. It is drawn from their view alone."""
    rules, view = session.rules, session.game.view(session.seat)
    turn = len(view.calls) if session.game.pending_letter else len(view.calls) + 1
    notes = Text(f"Letter {turn} of {rules.size**2}\n", "bold")
    for seat in dict.fromkeys(call.seat for call in view.calls):
        letters = " ".join(capital(call.letter) for call in view.calls if call.seat == seat)
        notes += Text(f"\n{name_of(session, seat)}: {letters}", "not bold")
    if session.paper:
        return notes
    scored = score(view.grid, rules=rules)
    notes += Text("\n\n" + "\n".join(display.word_list(scored)), "not bold")
    own = _side_by_side(display.as_text(view.grid, scored), notes)
    others = [
        Text(f"{name_of(session, seat)}\n") + display.as_text(grid, None, width=2)
        for seat, grid in view.visible_grids.items()
    ]
    return Group(own, "", Columns(others, padding=(0, 2))) if others else own


def prompt(session: Session) -> str:
    game, view = session.game, session.game.view(session.seat)
    if game.pending_letter is None:
        return "Your call (a letter): " if session.paper else "Your call (such as e b3): "
    row = view.called_rows[-1] if view.called_rows else None
    where = "Where" if row is None else f"Where in row {row + 1}"
    return f"{announcement(session)} {where}? "


def announcement(session: Session) -> str:
    seat, letter = session.game.calls[-1]
    return f"{name_of(session, seat)} calls {capital(letter)}."


def final_view(session: Session, grids: dict[int, Grid]) -> RenderableType:
    """`grids` lacks the person's if that stayed on paper."""
    rules = session.rules
    totals = {seat: score(grid, rules=rules).total for seat, grid in grids.items()}
    panels = [titled_grid(f"{name_of(session, s)}: {totals[s]}", grids[s], rules) for s in grids]
    winners = [name_of(session, seat) for seat in totals if totals[seat] == max(totals.values())]
    if len(grids) < rules.players:
        verdict = "Score your own grid to see who won."
    elif rules.players == 1:
        verdict = f"You scored {totals[0]}."
    elif len(winners) > 1:
        verdict = f"A draw: {' and '.join(winners)} share the top score."
    else:
        verdict = "You win!" if winners == ["You"] else f"{winners[0]} wins."
    return Group(Columns(panels, padding=(1, 3)), "", Text(verdict, "bold"))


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
    return _side_by_side(display.as_text(grid, None, heat, width=5), moves)
