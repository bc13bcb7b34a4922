"""A Game in progress, and how it draws itself in notebooks."""

from __future__ import annotations

import copy
import html
import random
from collections.abc import Sequence

from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.game.determinisation import determinise
from wordsworth.game.display import NO_MATHEMATICS, scored_html
from wordsworth.game.letters import letter_chances
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.scoring import score
from wordsworth.game.view import Call, Move, View, checked_view
from wordsworth.grid import EMPTY, Cell, Grid, as_cell
from wordsworth.text import capital, counted, printable
from wordsworth.validation import boolean, python_seed, whole_number

_SIDE_BY_SIDE = "display:flex;flex-wrap:wrap;align-items:flex-end;gap:1em 2em;margin-bottom:0.5em"


class Game:
    """A game in progress, which refuses illegal moves.

    The seat `to_move` must `place` the `pending_letter`, or `call` a letter if there is none. A
    game draws itself, with every grid, in notebooks.

    Args:
        rules: By default the usual ones.
        seed: For the die, where the rules have one.
        manual_die: Wait for `roll` to give each of the die's letters. `to_move` is None meanwhile.

    Example:
        >>> game = Game()
        >>> game.call("e", (2, 3))
        >>> game.to_move, game.pending_letter
        (1, 'e')
        >>> game.place((4, 4))
    """

    def __init__(
        self, rules: Rules | None = None, *, seed: int | None = None, manual_die: bool = False
    ) -> None:
        self._rules = rules = as_rules(rules)
        self._grids = (Grid.empty(rules.size),) * rules.players
        self._calls: tuple[Call, ...] = ()
        self._called_rows: tuple[int | None, ...] = ()
        self._moves: tuple[Move, ...] = ()
        self._to_place: tuple[int, ...] = ()
        self._rolls = ""  # by turn
        seed_of_die = python_seed(seed)
        if not boolean("manual_die", manual_die) and None in rules.callers:
            chances = letter_chances(rules.die, rules.lexicon)
            rolls = random.Random(seed_of_die).choices(
                rules.alphabet, chances, k=len(rules.callers)
            )
            self._rolls = "".join(rolls)
        self._roll_if_due()

    @classmethod
    def from_view(cls, view: View, *, seed: int | None = None, manual_die: bool = False) -> Game:
        """A game drawn at random from those that fit all that a seat knows.

        Hidden grids hold the called letters, with every legal way to place them equally likely.
        A view does not show who else has placed the last letter, so the others have placed it
        unless they come after the viewer. A view that was taken while a manual die was awaited
        gives a game that awaits that `roll` too.

        Args:
            view: What the seat knows.
            seed: For the hidden grids, the order of repeated letters, and the die's later rolls.
            manual_die: Wait for `roll` to give each of those.

        Raises:
            InputError: If the view fits no game.

        Example:
            >>> game = Game()
            >>> game.call("e", (2, 3))
            >>> guess = Game.from_view(game.view(1), seed=1)
            >>> guess.view(1) == game.view(1), guess.to_move, guess.pending_letter
            (True, 1, 'e')
        """
        view, rng = checked_view(view), random.Random(python_seed(seed))
        game = cls(view.rules, seed=rng.getrandbits(63), manual_die=manual_die)
        game._calls, game._called_rows = view.calls, view.called_rows
        game._grids, game._moves, game._to_place = determinise(view, rng)
        return game

    @property
    def rules(self) -> Rules:
        """The rules that it is played by."""
        return self._rules

    @property
    def grids(self) -> tuple[Grid, ...]:
        """Each seat's grid."""
        return self._grids

    @property
    def calls(self) -> tuple[Call, ...]:
        """Every call so far, in order."""
        return self._calls

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every letter written so far, in order."""
        return self._moves

    @property
    def pending_letter(self) -> str | None:
        """The letter that the seat to move must place, or None if it is to call."""
        return self._calls[-1].letter if self._to_place else None

    @property
    def is_over(self) -> bool:
        """Whether every grid is full."""
        return not self._to_place and len(self._calls) == len(self._rules.callers)

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is; None at the end, and while a manual die is awaited."""
        if self._to_place:
            return self._to_place[0]
        return None if self.is_over else self._rules.callers[len(self._calls)]

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total so far."""
        return tuple(score(grid, rules=self._rules).total for grid in self._grids)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total, once the game is over. Several are a draw."""
        scores = self.scores if self.is_over else ()
        return tuple(seat for seat, total in enumerate(scores) if total == max(scores))

    def view(self, seat: int) -> View:
        """What one seat may know.

        Args:
            seat: Its number, from 0.
        """
        seat = whole_number("seat", seat, 0, self._rules.players - 1)
        others = enumerate(self._grids) if self._rules.open_grids else ()
        visible = {other: grid for other, grid in others if other != seat}
        return View(self._rules, seat, self._grids[seat], self._calls, visible, self._called_rows)

    def call(self, letter: str, cell: Cell) -> None:
        """The seat to move names a letter and writes it in its own grid.

        Args:
            letter: One letter of the alphabet, in either case.
            cell: An empty cell, as (row, column).

        Raises:
            IllegalMoveError: If the rules forbid the move.
        """
        letter, cell = checked_letter(letter, self._rules), as_cell(cell)
        seat = self._mover()
        if self._to_place:
            raise IllegalMoveError(f"seat {seat} must first place {self.pending_letter!r}")
        self._write(seat, letter, cell)
        self._announce(seat, letter, cell[0])
        self._roll_if_due()

    def place(self, cell: Cell) -> None:
        """The seat to move writes the pending letter in its own grid.

        Args:
            cell: An empty cell, as (row, column).

        Raises:
            IllegalMoveError: If the rules forbid the move.
        """
        cell, seat, letter = as_cell(cell), self._mover(), self.pending_letter
        if letter is None:
            raise IllegalMoveError(f"no letter is waiting: seat {seat} must call one")
        row = self._called_rows[-1] if self._called_rows else None
        if row is not None and cell[0] != row and EMPTY in self._grids[seat].rows[row]:
            raise IllegalMoveError(f"the letter must go in the caller's row, row {row + 1}")
        self._write(seat, letter, cell)
        self._to_place = self._to_place[1:]
        self._roll_if_due()

    def roll(self, letter: str) -> None:
        """Give the manual die's letter.

        Args:
            letter: One letter of the alphabet, in either case.
        """
        letter = checked_letter(letter, self._rules)
        if self.is_over or self.to_move is not None:
            raise IllegalMoveError("it is not the die's turn")
        self._announce(None, letter, None)

    def copy(self) -> Game:
        """A game that goes on apart from this one."""
        return copy.copy(self)  # every field is immutable

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        return self.copy()

    def _mover(self) -> int:
        seat = self.to_move
        if seat is None:
            raise IllegalMoveError("the game is over" if self.is_over else "it is the die's turn")
        return seat

    def _write(self, seat: int, letter: str, cell: Cell) -> None:
        grid = self._grids[seat].with_letter(cell, letter)
        self._grids = (*self._grids[:seat], grid, *self._grids[seat + 1 :])
        self._moves += (Move(seat, letter, cell),)

    def _announce(self, caller: int | None, letter: str, row: int | None) -> None:
        self._calls += (Call(caller, letter),)
        if self._rules.follow_row:
            self._called_rows += (row,)
        self._to_place = tuple(seat for seat in range(self._rules.players) if seat != caller)

    def _roll_if_due(self) -> None:
        if self._rolls and not self.is_over and self.to_move is None:
            self._announce(None, self._rolls[len(self._calls)], None)

    def __repr__(self) -> str:
        return f"<Game of {self._rules!r} after {len(self._calls)} calls>"

    def _repr_html_(self) -> str:
        return game_html(self)


def checked_letter(letter: str, rules: Rules) -> str:
    spelled = rules.lexicon.spell(letter) if isinstance(letter, str) else ""
    if len(spelled) != 1 or not spelled.isalpha():
        raise InputError(f"{letter!r} is not a letter")
    if spelled not in rules.alphabet:
        raise IllegalMoveError(f"{letter!r} is not in this game's alphabet")
    return spelled


def game_html(game: Game, names: Sequence[str] = (), forfeit: tuple[int, str] | None = None) -> str:
    """`names` are by seat, and `forfeit` is a seat and a reason."""
    view = game.view(0)
    named = {seat: f"{name} (seat {seat})" for seat, name in enumerate(names)}
    titles = [named.get(seat, f"Seat {seat}") for seat in range(view.rules.players)]
    panels = "".join(
        f"<div>{_html_line(title, 'font-weight:bold;max-width:16em')}"
        f"{scored_html(grid, score(grid, rules=view.rules))}</div>"
        for title, grid in zip(titles, game.grids, strict=True)
    )
    calls = "".join(map(_html_line, _call_lines(view, titles)))
    status = f"{titles[forfeit[0]]} forfeited: {forfeit[1]}" if forfeit else _status(game, titles)
    return (
        f'<div class="{NO_MATHEMATICS}"><div style="{_SIDE_BY_SIDE}">{panels}</div>'
        f"{calls}{_html_line(status, 'font-weight:bold')}</div>"
    )


def _html_line(text: str, style: str = "") -> str:
    return f'<div style="overflow-wrap:anywhere;{style}">{html.escape(printable(text))}</div>'


def _call_lines(view: View, titles: list[str]) -> list[str]:
    """A line for each caller."""
    letters: dict[str, list[str]] = {}
    for seat, letter in view.calls:
        caller = "The die" if seat is None else titles[seat]
        letters.setdefault(caller, []).append(capital(letter))
    return [f"{caller} called {' '.join(called)}" for caller, called in letters.items()]


def _status(game: Game, titles: list[str]) -> str:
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
