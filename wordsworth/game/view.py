"""Calls and moves, and the View of a game that one seat may have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.game.rules import Rules
from wordsworth.grid import BLOCK, Cell, Grid
from wordsworth.text import counted
from wordsworth.validation import instance_of, items_of, refuse, whole_number


class Call(NamedTuple):
    """A letter that everyone must write.

    Attributes:
        seat: Who called it, or None for the die.
        letter: The letter.
    """

    seat: int | None
    letter: str


class Move(NamedTuple):
    """A letter written in a grid, whether its writer called it or not.

    Attributes:
        seat: Whose grid.
        letter: The letter.
        cell: Where it went, as (row, column).
    """

    seat: int
    letter: str
    cell: Cell


@dataclass(frozen=True)
class View:
    """What one seat may know of a game, from `Game.view`. It holds no reference to the game.

    Attributes:
        rules: The game's rules.
        seat: Whose view it is, from 0.
        grid: That seat's own grid.
        calls: Every call so far, with the letter that is waiting to be placed.
        visible_grids: The other seats' grids, if the rules have `open_grids`.
        called_rows: For each call, the row announced under `follow_row`; None for the die's.
    """

    rules: Rules
    seat: int
    grid: Grid
    calls: tuple[Call, ...]
    visible_grids: dict[int, Grid]
    called_rows: tuple[int | None, ...] = ()

    @property
    def legal_cells(self) -> list[Cell]:
        """Where this seat may write its next letter, in reading order."""
        cells = self.grid.empty_cells
        placing = len(self.calls) > self.rules.size**2 - len(cells)
        if placing and self.called_rows:
            return [cell for cell in cells if cell[0] == self.called_rows[-1]] or cells
        return cells


def checked_view(view: View) -> View:
    """One that a user may have built by hand, in a game's own types.

    Whether its grids fit its calls is left to `determinise`.
    """
    view = instance_of("view", view, View)
    rules = instance_of("the view's rules", view.rules, Rules)
    seat = whole_number("the view's seat", view.seat, 0, rules.players - 1)
    calls = _checked_calls(view)
    visible = _checked_visible_grids(view)
    for owner, grid in ({seat: view.grid} | visible).items():
        _check_grid(grid, owner, rules)
    return View(rules, seat, view.grid, calls, visible, _checked_rows(view, calls))


def _checked_calls(view: View) -> tuple[Call, ...]:
    callers, letters = view.rules.callers, set(view.rules.alphabet)
    given = items_of("the view's calls", view.calls, "a tuple of Calls")
    if len(given) > len(callers):
        raise InputError(f"the view has {len(given)} calls, but a game has only {len(callers)}")
    calls = []
    for turn, (call, caller) in enumerate(zip(given, callers, strict=False), 1):
        if not isinstance(call, tuple | list) or len(call) != 2:
            refuse(f"call {turn}", "(seat, letter)", call)
        seat, letter = call
        if seat != caller:
            raise InputError(f"call {turn} belongs to {_name(caller)}, not to {_name(seat)}")
        if not isinstance(letter, str) or letter not in letters:
            refuse(f"the letter of call {turn}", f"one of {view.rules.alphabet}", letter)
        calls.append(Call(caller, letter))
    return tuple(calls)


def _name(caller: object) -> str:
    return "the die" if caller is None else f"seat {caller!r}"


def _checked_visible_grids(view: View) -> dict[int, Grid]:
    rules, visible = view.rules, view.visible_grids
    if not isinstance(visible, Mapping):
        refuse("the view's visible_grids", "a mapping of seats to Grids", visible)
    if not rules.open_grids:
        if visible:
            raise InputError("the view has visible_grids, but its rules do not have `open_grids`")
        return {}
    others = [seat for seat in range(rules.players) if seat != view.seat]
    if visible.keys() != set(others):
        raise InputError(
            f"under `open_grids` the view's visible_grids must be those of seats {others},"
            f" not {list(visible)}"
        )
    return {seat: visible[seat] for seat in others}


def _check_grid(grid: Grid, seat: int, rules: Rules) -> None:
    name = f"the grid of seat {seat}"
    rows, columns = instance_of(name, grid, Grid).shape
    if (rows, columns) != (rules.size, rules.size):
        raise InputError(
            f"{name} is {rows}x{columns}, but the rules are for {rules.size}x{rules.size}"
        )
    if BLOCK in str(grid):
        raise InputError(f"the game has no blocks, but {name} has {BLOCK}")


def _checked_rows(view: View, calls: tuple[Call, ...]) -> tuple[int | None, ...]:
    size, given = view.rules.size, items_of("the view's called_rows", view.called_rows, "a tuple")
    if not view.rules.follow_row:
        if given:
            raise InputError("the view has called_rows, but its rules do not have `follow_row`")
        return ()
    if len(given) != len(calls):
        raise InputError(
            f"under `follow_row` each call has an entry in called_rows, but the view has"
            f" {counted(len(calls), 'call')} and {counted(len(given), 'row')}"
        )
    rows: list[int | None] = []
    for turn, (call, row) in enumerate(zip(calls, given, strict=True), 1):
        if call.seat is not None:
            rows.append(whole_number(f"the row of call {turn}", row, 0, size - 1))
        elif row is None:
            rows.append(None)
        else:
            refuse(f"the row of call {turn}, which is the die's,", "None", row)
    for row, times in Counter(rows).items():
        if row is not None and times > size:
            raise InputError(f"row {row} is called {times} times, but has only {size} cells")
    return tuple(rows)
