"""Determinisation: drawing, uniformly, the moves of a game that fits one seat's view.

Given the calls, each grid's history is independent of the others', so they are drawn one by one.
First comes a *route*, which gives each turn its row, or None where any row will do. Then each turn
gets a cell: any in its row if the grid is hidden, and one that holds its letter if it is known.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.game.view import Move, View
from wordsworth.grid import EMPTY, Cell, Grid, unchecked_grid
from wordsworth.text import counted

Route = tuple[int | None, ...]


class Determinisation(NamedTuple):
    grids: tuple[Grid, ...]
    moves: tuple[Move, ...]
    to_place: tuple[int, ...]  # the seats that have yet to write the last call


def determinise(view: View, rng: random.Random) -> Determinisation:
    """Takes a view from `checked_view`, and raises an InputError if its grids fit no game."""
    players, known = view.rules.players, {view.seat: view.grid} | view.visible_grids
    to_place = _seats_to_place(view, known)
    grids, cells = [], []
    for seat in range(players):
        turns = len(view.calls) - 1 if seat in to_place else len(view.calls)
        if seat in known:
            cells.append(_known_cells(view, seat, known[seat], turns, rng))
            grids.append(known[seat])
        else:
            cells.append(_hidden_cells(view, seat, turns, rng))
            grids.append(_grid_of(view, cells[seat]))
    orders = {caller: writing_order(caller, players) for caller in (None, *range(players))}
    moves = [
        Move(seat, letter, cells[seat][turn])
        for turn, (caller, letter) in enumerate(view.calls)
        for seat in orders[caller]
        if turn < len(cells[seat])
    ]
    return Determinisation(tuple(grids), tuple(moves), to_place)


def _hidden_cells(view: View, seat: int, turns: int, rng: random.Random) -> list[Cell]:
    """Where a seat may have written each of the first `turns` calls."""
    size, routes = view.rules.size, _routes(view, seat, turns)
    route = routes[0]
    if len(routes) > 1:
        # Routes differ in their number of histories only by the room for the last stray letter.
        called = Counter(view.called_rows[:turns])
        room = [size - called[_last_stray_row(each, view)] for each in routes]
        [route] = rng.choices(routes, room)
    if None in route:  # then all are: only a lone player, who is never hidden, has a mixture
        return [divmod(index, size) for index in rng.sample(range(size**2), turns)]
    columns = {row: rng.sample(range(size), size) for row in range(size)}
    return [(row, columns[row].pop()) for row in route if row is not None]


def _last_stray_row(route: Route, view: View) -> int | None:
    pairs = zip(route, view.called_rows, strict=False)
    return [row for row, called in pairs if row != called][-1]


def _known_cells(view: View, seat: int, grid: Grid, turns: int, rng: random.Random) -> list[Cell]:
    """The cells of a grid, in an order in which they may have been written."""
    letters = [call.letter for call in view.calls[:turns]]
    written = [
        (letter, (row, column))
        for row, text in enumerate(grid.rows)
        for column, letter in enumerate(text)
        if letter != EMPTY
    ]
    _check_letters(seat, [letter for letter, _ in written], letters)
    routes = _routes(view, seat, turns)
    rng.shuffle(routes)  # those that fit have equally many histories
    rng.shuffle(written)
    for route in routes:
        if (cells := _matched(written, letters, route)) is not None:
            return cells
    raise InputError(
        f"the grid of seat {seat} breaks `follow_row`: its letters are not in the rows that were"
        " called for them"
    )


def _matched(
    written: list[tuple[str, Cell]], letters: list[str], route: Route
) -> list[Cell] | None:
    """A cell with each turn's letter in that turn's row, if there are enough."""
    turns_wanting: dict[tuple[str, int | None], list[int]] = defaultdict(list)
    for turn, wanted in enumerate(zip(letters, route, strict=True)):
        turns_wanting[wanted].append(turn)
    cells = {}
    for letter, cell in written:
        turns = turns_wanting.get((letter, cell[0])) or turns_wanting.get((letter, None))
        if not turns:
            return None
        cells[turns.pop()] = cell
    return [cells[turn] for turn in range(len(letters))]


def _routes(view: View, seat: int, turns: int) -> list[Route]:
    """All the routes that a seat may have taken: at most 2 ** (size - 1).

    Under `follow_row` grids fill their rows in step, unless the die gave the first letter. That
    one strays into any row, which is then full a call early. So the row's last call strays in its
    turn, and so on. The seat cannot have made that call itself.
    """
    rules, called = view.rules, view.called_rows[:turns]
    if not rules.follow_row:
        return [(None,) * turns]
    if not (rules.random_first and rules.players > 1 and turns):
        return [called]
    latest = {row: turn for turn, row in enumerate(called)}
    last_call = {row: latest[row] for row in range(rules.size) if called.count(row) == rules.size}

    def straying(route: Route, turn: int) -> Iterator[Route]:
        for row in range(rules.size):
            strayed = (*route[:turn], row, *route[turn + 1 :])
            if row not in last_call:
                yield strayed
            elif last_call[row] > turn and rules.callers[last_call[row]] != seat:
                yield from straying(strayed, last_call[row])

    return list(straying(called, 0))


def writing_order(caller: int | None, players: int) -> list[int]:
    others = [seat for seat in range(players) if seat != caller]
    return others if caller is None else [caller, *others]


def _seats_to_place(view: View, known: dict[int, Grid]) -> tuple[int, ...]:
    """As few as the known grids allow, so that it is the viewer's turn if it can be."""
    calls, area = len(view.calls), view.rules.size**2
    written = {seat: area - str(grid).count(EMPTY) for seat, grid in known.items()}
    for seat, count in written.items():
        may_wait = calls > 0 and view.calls[-1].seat != seat
        if count != calls and not (may_wait and count == calls - 1):
            raise InputError(
                f"the grid of seat {seat} has {counted(count, 'letter')}"
                f" after {counted(calls, 'call')}"
            )
    waiting = [seat for seat, count in written.items() if count < calls]
    if not waiting:
        return ()
    first, caller = min(waiting), view.calls[-1].seat
    to_place = tuple(seat for seat in range(first, view.rules.players) if seat != caller)
    if early := [seat for seat in to_place if written.get(seat) == calls]:
        raise InputError(f"seat {early[0]} has placed the last call before seat {first}")
    return to_place


def _check_letters(seat: int, written: list[str], called: list[str]) -> None:
    if sorted(written) != sorted(called):
        extra, missing = Counter(written) - Counter(called), Counter(called) - Counter(written)
        raise InputError(
            f"the grid of seat {seat} has {''.join(extra.elements())!r} where the calls have"
            f" {''.join(missing.elements())!r}"
        )


def _grid_of(view: View, cells: Sequence[Cell]) -> Grid:
    size = view.rules.size
    rows = [[EMPTY] * size for _ in range(size)]
    for (row, column), call in zip(cells, view.calls, strict=False):
        rows[row][column] = call.letter
    return unchecked_grid("/".join(map("".join, rows)), size)
