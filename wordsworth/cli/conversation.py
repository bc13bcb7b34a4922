"""A game at the terminal, turn by turn: what is shown, and what is done with each typed line."""

import re
import shlex
import sys
from collections.abc import Sequence

import click
from rich.console import Console, RenderableType
from rich.text import Text

from wordsworth.analysis.rulings import rule_on
from wordsworth.cli import screens
from wordsworth.cli.models import latest_notice
from wordsworth.cli.terminal import thinking, warnings_so_far, wipe, with_flags
from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.game.rules import Rules
from wordsworth.grid import Cell, Grid, cell_name
from wordsworth.session.state import Session
from wordsworth.session.wording import as_sentence, rules_in_brief
from wordsworth.storage.reading import MB
from wordsworth.text import capital, lower, printable

Typed = tuple[str | None, Cell | None]  # a move has no letter when placing, and no cell on paper
QUITTING = ("quit", "exit")
# A letter may be typed as several characters, such as ij, which the list then respells.
_LETTER, _COLUMN, _ROW = r"(?P<letter>[^\s\d]+)", "(?P<column>[a-zA-Z])", "(?P<row>[0-9]{1,2})"
_SHAPES = [
    re.compile(shape)
    for shape in (
        _LETTER,
        f"{_COLUMN} ?{_ROW}",
        f"{_ROW} ?{_COLUMN}",
        f"{_LETTER} ?{_COLUMN} ?{_ROW}",
        f"{_COLUMN}{_ROW} ?{_LETTER}",
        f"{_LETTER} {_ROW}{_COLUMN}",
        f"{_ROW}{_COLUMN} {_LETTER}",
    )
]
_FILLERS = ("", "in", "at", "to", "on")


class Conversation:
    """Ends with the game, or with an EOFError if people quit."""

    def __init__(self, session: Session, terminal: Console, notes: Sequence[str]) -> None:
        """`notes` go with the first screen."""
        self._session, self._terminal, self._notes = session, terminal, notes
        self._redraws = terminal.is_terminal and not session.paper
        has_secrets = len(session.people) > 1 and not session.rules.open_grids
        self._hides = self._redraws and has_secrets and bool(sys.stdin and sys.stdin.isatty())
        self._on_show: int | None = None  # whose hidden grid the screen has

    def hold(self) -> None:
        session = self._session
        opening = rules_in_brief(session.rules)
        if session.game.moves:
            opening = "Resuming your game; --new starts another."
        message: RenderableType | None = Text(f"{opening} Type help for more.")
        try:
            told = self._catch_up()
            while (person := session.to_move) is not None:
                self._hand_over(person)
                self._show(
                    "", screens.table_view(session, person), "", *filter(None, [message]), *told
                )
                message = self._take_turn(person)
                told = self._catch_up()
        finally:
            self._hide()
        self._show(*told)
        self._finish()

    def _catch_up(self) -> list[str]:
        """Play on to a person's next decision. On paper, letters to place are only announced."""
        session, game, told = self._session, self._session.game, {}
        session.save()
        saved = game.moves
        while session.awaits_computer or (session.paper and game.pending_letter):
            if session.awaits_computer:
                session.step()
            else:
                told[len(game.calls)] = screens.announcement(session)
                session.move(None, None)
        if game.moves != saved:
            session.save()
        return list(told.values())

    def _hide(self) -> None:
        if self._on_show is not None:
            wipe(self._terminal)
            self._on_show = None

    def _hand_over(self, person: int) -> None:
        if self._hides and self._on_show != person:
            self._hide()
            self._print_notes()  # people may quit here, before any screen
            name = screens.name_of(self._session, person)
            # Anything else may be the last person's, who has not noticed that their turn is over.
            while line := _ask(f"{name}'s turn. Press Enter when nobody else can see. "):
                if line.lower() in QUITTING:
                    raise EOFError
            self._on_show = person

    def _show(self, *parts: RenderableType) -> None:
        if self._redraws:
            self._terminal.clear()
            for warning in (*warnings_so_far(), *latest_notice()):
                self._terminal.print(printable(warning), style="yellow", soft_wrap=True)
        self._print_notes()
        self._notes = ()
        self._terminal.print(*parts, sep="\n")

    def _print_notes(self) -> None:
        for note in self._notes:
            self._terminal.print(printable(note), soft_wrap=True)

    def _take_turn(self, person: int) -> RenderableType | None:
        while True:
            try:
                return self._obey(_ask(screens.prompt(self._session, person)), person)
            except (InputError, IllegalMoveError) as error:
                self._terminal.print(as_sentence(printable(str(error))), style="yellow")

    def _obey(self, line: str, person: int) -> RenderableType | None:
        """Carry out a command or a move. Returns what to show under the grid."""
        session, rules, word = self._session, self._session.rules, line.lower()
        if word in QUITTING:
            raise EOFError
        if word in ("help", "?"):
            return Text(screens.help_text(session))
        if word == "hint":
            if session.paper:
                raise InputError(
                    "your grid is on paper: give it to wordsworth hint in another window"
                )
            with thinking():
                return screens.advice(session.game.grids[person], session.hints(person), 5)
        if word.startswith("check "):
            command = click.get_current_context().command
            rulings = [rule_on(text, rules.lexicon, rules.points) for text in line.split()[1:]]
            return Text("\n".join(printable(with_flags(str(each), command)) for each in rulings))
        if word == "undo":
            move = session.undo(person)
            where = "" if session.paper else f" in {cell_name(move.cell)}"
            return Text(f"Took back {capital(move.letter)}{where}.")
        session.move(*read_move(line, rules, session.game.pending_letter, paper=session.paper))
        return None

    def _finish(self) -> None:
        session = self._session
        for person in session.people:
            if session.paper and person not in session.paper_grids:
                self._take_paper_grid(person)
        self._terminal.print(screens.final_view(session))
        if session.is_saved:
            again = printable(f"To go over it: wordsworth review {shlex.quote(str(session.path))}")
            self._terminal.print(again, style="dim", soft_wrap=True)

    def _take_paper_grid(self, person: int) -> None:
        session = self._session
        prompt = "To have it scored, type your grid's rows with / between (or just Enter): "
        while True:
            try:
                if text := _ask(screens.addressed(session, person, prompt)):
                    rows = session.rules.lexicon.spell(text).replace("/", " ").split()
                    session.hand_in(person, Grid.parse("/".join(rows)))
                    session.save()
                return
            except InputError as error:
                self._terminal.print(printable(f"No: {error}"), style="yellow")
            except EOFError:
                self._terminal.print()
                return


def _ask(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        return input(prompt).strip()
    print(prompt, end="", flush=True)
    if not (answer := sys.stdin.readline(MB + 1)):
        raise EOFError
    if len(answer) > MB:
        raise click.UsageError("a line of standard input holds more than 1 MB, and is no move")
    print(printable(answer.rstrip("\n")))  # as a terminal would have echoed it
    return answer.strip()


def _is_letter(text: str, rules: Rules) -> bool:
    spelled = rules.lexicon.spell(text)
    return len(spelled) == 1 and spelled.isalpha()


def read_move(text: str, rules: Rules, pending: str | None, *, paper: bool) -> Typed:
    """As a person types it: e b3, B3 E, eb3, 3b. An InputError says what to type instead."""
    example = "one letter, such as e" if paper else "a letter and a cell, such as e b3"
    if pending:
        example = f"a cell for {capital(pending)}, such as b3"
    words = re.split(r"[\s,;:=@]+", text.strip()[:100])
    tidy = " ".join(w for w in words if w.lower() not in _FILLERS or _is_letter(w, rules))
    found = next((match.groupdict() for shape in _SHAPES if (match := shape.fullmatch(tidy))), {})
    letter, cell = rules.lexicon.spell(found["letter"]) if "letter" in found else None, None
    if letter and len(letter) > 1 and len(lower(found["letter"])) == 1:
        raise InputError(f"Here {found['letter']} is spelled {letter}: call one letter at a time.")
    if not found or (letter is not None and not _is_letter(letter, rules)):
        complaint = f"{text.strip()[:20]!r} is not a move. " if text.strip() else ""
        raise InputError(f"{complaint}Type {example}; or help.")

    if "row" in found:
        cell = int(found["row"]) - 1, ord(found["column"].lower()) - ord("a")
        if not (0 <= cell[0] < rules.size and cell[1] < rules.size):
            last = cell_name((rules.size - 1, rules.size - 1))
            raise InputError(
                f"There is no cell {found['column'].upper()}{found['row']}: use A1 to {last}."
            )
    if pending and letter not in (None, pending):
        raise InputError(f"It is not your call. Type {example}.")
    if not pending and letter is None:
        raise InputError(f"It is your call, so name the letter. Type {example}.")
    if cell is None and not paper:
        raise InputError(f"Say where it goes. Type {example}.")
    return (None if pending else letter), (None if paper else cell)
