"""A Game in progress, and the View of it that one seat may have."""

from __future__ import annotations

import copy
import operator
import random
from dataclasses import dataclass
from typing import NamedTuple

from wordsworth.errors import IllegalMoveError, InputError, whole_number
from wordsworth.game.letters import letter_chances
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.scoring import score
from wordsworth.grid import EMPTY, Cell, Grid


class Call(NamedTuple):
    seat: int | None  # None for the die
    letter: str


class Move(NamedTuple):
    seat: int
    letter: str
    cell: Cell


@dataclass(frozen=True)
class View:
    """What one seat may know. It holds no reference to the game."""

    rules: Rules
    seat: int
    grid: Grid
    calls: tuple[Call, ...]  # with the letter that is waiting to be placed
    visible_grids: dict[int, Grid]  # the other seats', if grids are open
    called_rows: tuple[int | None, ...] = ()  # by call: the row announced under `follow_row`

    @property
    def legal_cells(self) -> list[Cell]:
        """Where this seat may write its next letter, in reading order."""
        cells = self.grid.empty_cells
        placing = len(self.calls) > self.rules.size**2 - len(cells)
        if placing and self.called_rows:
            return [cell for cell in cells if cell[0] == self.called_rows[-1]] or cells
        return cells


class Game:
    """The referee. Seat `to_move` must `place` the `pending_letter`, or `call` if there is none.

    Where the rules have a die, the game rolls it from `seed`. With `manual_die` it waits for
    `roll` instead, and `to_move` is None meanwhile.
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
        if None in rules.callers and not manual_die:
            chances = letter_chances(rules.die, rules.lexicon)
            rolls = random.Random(seed).choices(rules.alphabet, chances, k=len(rules.callers))
            self._rolls = "".join(rolls)
        self._roll_if_due()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def grids(self) -> tuple[Grid, ...]:
        return self._grids

    @property
    def calls(self) -> tuple[Call, ...]:
        return self._calls

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every letter written so far, in order."""
        return self._moves

    @property
    def pending_letter(self) -> str | None:
        return self._calls[-1].letter if self._to_place else None

    @property
    def is_over(self) -> bool:
        return not self._to_place and len(self._calls) == len(self._rules.callers)

    @property
    def to_move(self) -> int | None:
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
        seat = whole_number("seat", seat, 0, self._rules.players - 1)
        others = enumerate(self._grids) if self._rules.open_grids else ()
        visible = {other: grid for other, grid in others if other != seat}
        return View(self._rules, seat, self._grids[seat], self._calls, visible, self._called_rows)

    def call(self, letter: str, cell: Cell) -> None:
        """The seat to move names a letter and writes it in its own grid."""
        letter, cell = self._checked_letter(letter), _checked_cell(cell)
        seat = self._mover()
        if self._to_place:
            raise IllegalMoveError(f"seat {seat} must first place {self.pending_letter!r}")
        self._write(seat, letter, cell)
        self._announce(seat, letter, cell[0])
        self._roll_if_due()

    def place(self, cell: Cell) -> None:
        """The seat to move writes the pending letter in its own grid."""
        cell, seat, letter = _checked_cell(cell), self._mover(), self.pending_letter
        if letter is None:
            raise IllegalMoveError(f"no letter is waiting: seat {seat} must call one")
        row = self._called_rows[-1] if self._called_rows else None
        if row is not None and cell[0] != row and EMPTY in self._grids[seat].rows[row]:
            raise IllegalMoveError(f"the letter must go in the caller's row, row {row + 1}")
        self._write(seat, letter, cell)
        self._to_place = self._to_place[1:]
        self._roll_if_due()

    def roll(self, letter: str) -> None:
        """Give the manual die's letter."""
        letter = self._checked_letter(letter)
        if self.is_over or self.to_move is not None:
            raise IllegalMoveError("it is not the die's turn")
        self._announce(None, letter, None)

    def copy(self) -> Game:
        return copy.copy(self)  # every field is immutable

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        return self.copy()

    def _mover(self) -> int:
        seat = self.to_move
        if seat is None:
            raise IllegalMoveError("the game is over" if self.is_over else "it is the die's turn")
        return seat

    def _checked_letter(self, letter: str) -> str:
        spelled = self._rules.lexicon.spell(letter) if isinstance(letter, str) else ""
        if len(spelled) != 1 or not spelled.isalpha():
            raise InputError(f"{letter!r} is not a letter")
        if spelled not in self._rules.alphabet:
            raise IllegalMoveError(f"{letter!r} is not in this game's alphabet")
        return spelled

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


def _checked_cell(cell: Cell) -> Cell:
    try:
        row, column = cell
        return operator.index(row), operator.index(column)
    except (TypeError, ValueError):
        raise InputError(f"a cell is (row, column), not {cell!r}") from None
