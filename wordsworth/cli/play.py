"""wordsworth play"""

import shlex
import sys

import click
from rich.console import Console, RenderableType
from rich.text import Text

from wordsworth.analysis.rulings import rule_on
from wordsworth.cli import screens
from wordsworth.cli.first_use import first_use_option, latest_notice
from wordsworth.cli.options import optional_from_one
from wordsworth.cli.rule_options import Variant, any_rule_was_given, clean_as_given, rule_options
from wordsworth.cli.terminal import console, warnings_so_far, with_flags
from wordsworth.cli.typed_moves import read_move
from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.grid import Grid, cell_name
from wordsworth.session.saves import Choices, open_session
from wordsworth.session.state import LEVELS, USUAL_LEVEL, Session
from wordsworth.text import capital, printable


@click.command("play")
@click.option(
    "--level",
    "--opponent",
    metavar="LEVEL",
    help=f"{', '.join(LEVELS)}, or any strategy; default {USUAL_LEVEL}.",
)
@click.option("--seat", type=int, metavar="N", help="Yours; 1, the default, calls first.")
@click.option("--paper", is_flag=True, help="Keep your grid on paper, and exchange only letters.")
@click.option("--save", metavar="FILE", help="Keep the game here, and go on from it.")
@click.option("--new", is_flag=True, help="Start a game even if the last one is unfinished.")
@click.option("--seed", type=int, metavar="N", help="Makes the computer repeatable.")
@rule_options
@first_use_option
def command(
    level: str | None,
    seat: int | None,
    paper: bool,
    save: str | None,
    new: bool,
    seed: int | None,
    variant: Variant,
) -> None:
    """Play against the computer. An unfinished game resumes where it stopped."""
    rules = variant.rules()
    choices = Choices(
        rules=rules if any_rule_was_given() else None,
        level=level,
        seat=optional_from_one("--seat", seat, rules.players),
        seed=seed,
        paper=paper or None,
        clean=clean_as_given(),
    )
    session = click.get_current_context().with_resource(open_session(choices, save, new=new))
    terminal = console()
    try:
        session.prepare()
        _converse(session, terminal)
    except EOFError:
        terminal.print()
    finally:
        if session.path and session.path.exists() and not session.game.is_over:
            again = f" --save {shlex.quote(save)}" if save else ""
            terminal.print(printable(f"Saved. To go on: wordsworth play{again}"), soft_wrap=True)


def _ask(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    answer = input(prompt)
    if not sys.stdin.isatty():
        print(printable(answer))  # as a terminal would have echoed it
    return answer


def _converse(session: Session, terminal: Console) -> None:
    if session.game.moves:
        opening = "Resuming your game; --new starts another."
    else:
        opening = screens.rules_in_brief(session.rules)
    message: RenderableType | None = Text(f"{opening} Type help for more.")
    while True:
        told = _catch_up(session)
        if terminal.is_terminal and not session.paper:
            terminal.clear()
            for warning in (*warnings_so_far(), *latest_notice()):
                terminal.print(printable(warning), style="yellow", soft_wrap=True)
        if session.game.is_over:
            terminal.print(*told, sep="\n")
            _finish(session, terminal)
            return
        terminal.print(
            "", screens.table_view(session), "", *filter(None, [message]), *told, sep="\n"
        )
        while True:
            try:
                message = _obey(_ask(screens.prompt(session)), session)
                break
            except (InputError, IllegalMoveError) as error:
                complaint = printable(str(error))
                terminal.print(complaint[0].upper() + complaint[1:], style="yellow")


def _catch_up(session: Session) -> list[str]:
    """Play on to the person's next decision. On paper, others' letters are only announced."""
    told = []
    session.advance()
    while session.paper and session.game.pending_letter:
        told.append(screens.announcement(session))
        session.move(None, None)
        session.advance()
    return told


def _obey(line: str, session: Session) -> RenderableType | None:
    """Carry out a command or a move. Returns what to show under the grid."""
    word = line.strip().lower()
    if word in ("quit", "exit"):
        raise EOFError
    if word in ("help", "?"):
        return Text(screens.help_text(session))
    if word == "hint":
        if session.paper:
            raise InputError("Your grid is on paper: give it to wordsworth hint in another window.")
        return screens.advice(session.game.view(session.seat).grid, session.hints(), 5)
    if word.startswith("check "):
        rules = session.rules
        rulings = [rule_on(text, rules.lexicon, rules.points) for text in line.split()[1:]]
        return Text("\n".join(printable(with_flags(str(each), command)) for each in rulings))
    if word == "undo":
        if not (move := session.undo()):
            raise InputError("There is no move of yours to take back.")
        where = "" if session.paper else f" in {cell_name(move.cell)}"
        return Text(f"Took back {capital(move.letter)}{where}.")
    session.move(*read_move(line, session.rules, session.game.pending_letter, paper=session.paper))
    return None


def _finish(session: Session, terminal: Console) -> None:
    grids = dict(enumerate(session.game.grids))
    if session.paper:
        del grids[session.seat]
        if grid := _paper_grid(session, terminal):
            grids[session.seat] = grid
    terminal.print(screens.final_view(session, grids))
    if session.path and not session.paper:
        again = printable(shlex.quote(str(session.path)))
        terminal.print(f"To go over it: wordsworth review {again}", style="dim", soft_wrap=True)


def _paper_grid(session: Session, terminal: Console) -> Grid | None:
    while True:
        try:
            text = _ask("To have it scored, type your grid's rows with / between (or just Enter): ")
            if not text.strip():
                return None
            grid = Grid.parse("/".join(session.rules.lexicon.spell(text).replace("/", " ").split()))
            session.check_paper_grid(grid)
            return grid
        except InputError as error:
            terminal.print(printable(f"No: {error}"), style="yellow")
        except EOFError:
            terminal.print()
            return None
