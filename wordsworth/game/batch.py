"""Many Games at once, in step with each other, with arrays in and out."""

from __future__ import annotations

import copy
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordsworth._core import ANY_ROW, NO_LETTER, GridBatch, draw_letters
from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.game.arrays import totals_of
from wordsworth.game.letters import Frequencies, letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.view import Call, View
from wordsworth.grid import cell_type
from wordsworth.validation import kernel_seed, refuse, whole_number

MOST_GAMES = 10_000_000

Indices = NDArray[np.uint8]  # one for each game


class Games:
    """Many games under the same rules, which all make each move together.

    They follow `Game`: the seat `to_move` must `place` the `pending_letters`, or `call` if there
    are none. A letter is its index in `rules.alphabet`, and a cell is `row * size + column`. Every
    array that comes back is a copy, which later moves leave alone. Other threads run during a move,
    and each needs Games of its own.

    Args:
        count: How many games, up to ten million. With the usual rules each takes 100 bytes.
        rules: By default the usual ones.
        seed: For the die, `random_letters` and `random_cells`.

    Example:
        >>> games = Games(1000, seed=1)
        >>> while not games.is_over:
        ...     if games.pending_letters is None:
        ...         games.call(games.random_letters("english"), games.random_cells())
        ...     else:
        ...         games.place(games.random_cells())
        >>> games.grids.shape, int(games.scores().mean())
        ((1000, 2, 5, 5), 8)
    """

    def __init__(self, count: int, rules: Rules | None = None, *, seed: int | None = None) -> None:
        count = whole_number("count", count, 1, MOST_GAMES)
        self._rules = rules = as_rules(rules)
        self._rng = np.random.default_rng(kernel_seed(seed))
        self._grids = np.empty((count, rules.players, rules.size**2), np.uint8)
        # These two are by turn, and then by game.
        self._letters = np.empty((rules.size**2, count), np.uint8)
        self._rows = np.empty_like(self._letters)
        self.reset()

    def reset(self) -> None:
        """Start as many new games. The die and the other random draws go on, and do not repeat."""
        self._grids.fill(NO_LETTER)
        self._rows.fill(ANY_ROW)
        self._called = 0
        self._to_place: tuple[int, ...] = ()
        self._roll_if_due()

    def __len__(self) -> int:
        return len(self._grids)

    @property
    def rules(self) -> Rules:
        """The rules that they are played by."""
        return self._rules

    @property
    def grids(self) -> NDArray[np.uint8]:
        """The letters by game, seat, row and column, with 255 in an empty cell."""
        size = self._rules.size
        return self._spelled(self._grids.reshape(len(self), -1, size, size))

    @property
    def calls(self) -> NDArray[np.uint8]:
        """The letters so far, by game and turn. `rules.callers` says whose each turn is."""
        return self._spelled(self._letters[: self._called].T)

    @property
    def called_rows(self) -> NDArray[np.uint8]:
        """The rows that were announced under `follow_row`, by game and turn; 255 for none."""
        return self._rows[: self._called].T.copy()

    @property
    def pending_letters(self) -> NDArray[np.uint8] | None:
        """The letter that the seat to move must place in each game, or None if it is to call."""
        return self._spelled(self._letters[self._called - 1]) if self._to_place else None

    @property
    def is_over(self) -> bool:
        """Whether every grid is full."""
        return not self._to_place and self._called == len(self._rules.callers)

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is in all of the games; None at the end."""
        if self._to_place:
            return self._to_place[0]
        return None if self.is_over else self._rules.callers[self._called]

    @property
    def legal_cells(self) -> NDArray[np.bool_]:
        """By game and cell, whether the seat to move may write there."""
        legal = np.zeros((len(self), self._rules.size**2), np.uint8)
        if (seat := self.to_move) is not None:
            self._kernel().mark_legal(seat, self._binding_rows(), legal)
        return legal.view(np.bool_)

    def scores(self) -> NDArray[np.int32]:
        """The totals so far, by game and seat."""
        size = self._rules.size
        return totals_of(self._grids.reshape(-1, size, size), self._rules).reshape(len(self), -1)

    def call(self, letters: ArrayLike, cells: ArrayLike) -> None:
        """In each game, the seat to move names a letter and writes it in its own grid.

        Args:
            letters: One for each game, or a single one for all.
            cells: Likewise.

        Raises:
            IllegalMoveError: If the rules forbid the move in any game. Then no game changes.
        """
        rules = self._rules
        letters = self._indices("letter", letters, len(rules.alphabet))
        cells, seat = self._indices("cell", cells, rules.size**2), self._mover()
        if self._to_place:
            raise IllegalMoveError(f"seat {seat} must first place the pending letters")
        self._write(seat, letters, cells)
        if rules.follow_row:
            self._rows[self._called] = cells // rules.size
        self._announce(seat, letters)
        self._roll_if_due()

    def place(self, cells: ArrayLike) -> None:
        """In each game, the seat to move writes the pending letter in its own grid.

        Args:
            cells: One for each game, or a single one for all.

        Raises:
            IllegalMoveError: If the rules forbid the move in any game. Then no game changes.
        """
        cells, seat = self._indices("cell", cells, self._rules.size**2), self._mover()
        if not self._to_place:
            raise IllegalMoveError(f"no letters are waiting: seat {seat} must call")
        self._write(seat, self._letters[self._called - 1], cells)
        self._to_place = self._to_place[1:]
        self._roll_if_due()

    def random_letters(self, frequencies: Frequencies = "uniform") -> NDArray[np.uint8]:
        """Draw a letter for each game.

        Args:
            frequencies: How often each letter comes, as for `evaluate`.
        """
        chances = letter_chances(frequencies, self._rules.lexicon)
        letters = np.empty(len(self), np.uint8)
        draw_letters(chances, self._rng.integers(2**63), letters)
        return letters

    def random_cells(self) -> NDArray[np.uint8]:
        """Draw one of the `legal_cells` for each game."""
        cells, seat = np.empty(len(self), np.uint8), self._mover()
        self._kernel().draw_legal(seat, self._binding_rows(), self._rng.integers(2**63), cells)
        return cells

    def view(self, game: int, seat: int) -> View:
        """What one seat may know of one game, for a strategy or for `Game.from_view`.

        Args:
            game: Its number, from 0.
            seat: Its number, from 0.
        """
        rules, lines = self._rules, lines_of(self._rules)
        game = whole_number("game", game, 0, len(self) - 1)
        seat = whole_number("seat", seat, 0, rules.players - 1)
        seen = range(rules.players) if rules.open_grids else [seat]
        grids = {each: lines.grid(self._grids[game, each].tobytes()) for each in seen}
        letters = [rules.alphabet[each] for each in self._letters[: self._called, game].tolist()]
        rows = self._rows[: self._called, game].tolist() if rules.follow_row else ()
        return View(
            rules,
            seat,
            grids.pop(seat),
            tuple(map(Call, rules.callers, letters)),
            grids,
            tuple(None if row == ANY_ROW else row for row in rows),
        )

    def copy(self) -> Games:
        """Games that go on apart from these. They will make the same random draws."""
        return copy.deepcopy(self)

    def __copy__(self) -> Games:
        return self.copy()

    def __repr__(self) -> str:
        return f"<{len(self):,} Games of {self._rules!r} after {self._called} calls>"

    def _kernel(self) -> GridBatch:
        """Not kept, so that Games can be copied and pickled."""
        return GridBatch(self._grids, self._rules.size)

    def _spelled(self, letters: NDArray[np.uint8]) -> NDArray[np.uint8]:
        spelled: NDArray[np.uint8] = letters.copy().view(cell_type(self._rules.alphabet))
        return spelled

    def _mover(self) -> int:
        if (seat := self.to_move) is None:
            raise IllegalMoveError("the games are over")
        return seat

    def _binding_rows(self) -> Indices:
        """No row has been announced yet for a call that is still to be made."""
        return np.asarray(self._rows[self._called - 1 if self._to_place else self._called])

    def _indices(self, kind: str, given: ArrayLike, count: int) -> Indices:
        numbers = one_for_each(f"{kind}s", given, len(self))
        if numbers.min() < 0 or numbers.max() >= count:
            game = ((numbers < 0) | (numbers >= count)).argmax()
            raise IllegalMoveError(
                f"game {game} has no {kind} {numbers[game]}: they go from 0 to {count - 1}"
            )
        return numbers.astype(np.uint8)

    def _write(self, seat: int, letters: Indices, cells: Indices) -> None:
        game = self._kernel().write(seat, letters, cells, self._binding_rows())
        if game is not None:
            self._refuse_cell(game, seat, int(cells[game]))

    def _refuse_cell(self, game: int, seat: int, cell: int) -> NoReturn:
        if self._grids[game, seat, cell] != NO_LETTER:
            raise IllegalMoveError(f"in game {game}, cell {cell} of seat {seat} is taken")
        row = self._binding_rows()[game]
        raise IllegalMoveError(
            f"in game {game}, the letter must go in the caller's row, {row}, and cell {cell} is not"
        )

    def _announce(self, caller: int | None, letters: Indices) -> None:
        self._letters[self._called] = letters
        self._called += 1
        self._to_place = tuple(seat for seat in range(self._rules.players) if seat != caller)

    def _roll_if_due(self) -> None:
        if not self.is_over and self.to_move is None:
            self._announce(None, self.random_letters(self._rules.die))


def one_for_each(name: str, given: ArrayLike, games: int) -> NDArray[np.integer[Any]]:
    """Whole numbers, one for each game, from those or from a single one for all."""
    try:
        numbers = np.asarray(given)
    except ValueError:
        refuse(name, "whole numbers", given)
    if numbers.dtype.kind not in "iu":
        refuse(name, "whole numbers", given)
    if numbers.shape not in ((), (games,)):
        raise InputError(f"`{name}` must have the shape ({games},), not {numbers.shape}")
    return np.broadcast_to(numbers, (games,))
