"""A seat's view of the game, encoded for the kernels."""

from typing import NamedTuple

from wordsworth._core import NO_LETTER
from wordsworth.errors import IllegalMoveError, InputError
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules
from wordsworth.game.view import View
from wordsworth.kernels.engine import ANY
from wordsworth.validation import instance_of

# A move as the kernels know it: a cell's index in reading order, and a letter's in the alphabet.
IndexedMove = tuple[int, int]


class Observation(NamedTuple):
    view: View
    cells: bytes
    letter: int  # to place; ANY if we are to call
    row: int  # that it must go in

    @property
    def rules(self) -> Rules:
        return self.view.rules

    @property
    def empty_cells(self) -> int:
        return self.cells.count(NO_LETTER)

    @property
    def placed(self) -> int:
        return len(self.cells) - self.cells.count(NO_LETTER)

    @property
    def progress(self) -> float:
        """The share of the cells that are filled."""
        return self.placed / len(self.cells)

    @property
    def is_call(self) -> bool:
        return self.letter == ANY

    @property
    def is_in_turn(self) -> bool:
        """Whether the view has the calls that this move needs: a program may ask out of turn."""
        placing = self.rules.callers[self.placed] != self.view.seat
        if placing and self.is_call:
            return False
        return len(self.view.calls) == self.placed + (1 if placing else 0)

    def earlier_cells(self, placed: int) -> bytes:
        """Our grid when it had so many letters, or nearly: like letters may have changed places."""
        if placed >= self.placed:
            return self.cells
        cells = bytearray(self.cells)
        for call in self.view.calls[placed : self.placed]:
            if (cell := cells.find(self.rules.alphabet.index(call.letter))) >= 0:
                cells[cell] = NO_LETTER
        return bytes(cells)

    def calls_by_others(self) -> list[int]:
        """The opponents' letters, or the die's for a lone player."""
        view = self.view
        index, alone = view.rules.alphabet.index, view.rules.players == 1
        return [
            index(letter)
            for seat, letter in view.calls
            if seat != view.seat and (alone or seat is not None)
        ]


def observe(view: View, letter: str | None) -> Observation:
    cells, alphabet = lines_of(view.rules).cells(view.grid), view.rules.alphabet
    if view.grid.is_full:
        raise IllegalMoveError("the grid is full")
    if letter is None:
        return Observation(view, cells, ANY, ANY)
    spelled = view.rules.lexicon.spell(instance_of("letter", letter, str))
    if len(spelled) != 1 or spelled not in alphabet:
        raise InputError(f"{letter!r} is not a letter of this game's alphabet")
    row = view.called_rows[-1] if view.called_rows else None
    return Observation(view, cells, alphabet.index(spelled), ANY if row is None else row)
