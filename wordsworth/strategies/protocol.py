"""What a strategy is."""

from typing import Protocol

from wordsworth.game.state import Game, View
from wordsworth.grid import Cell


class Strategy(Protocol):
    """Any class with these two methods. Each game makes one, as `cls(seed=..., **options)`."""

    def call(self, view: View) -> tuple[str, Cell]:
        """Name a letter, and the cell of your own grid that it goes in."""

    def place(self, view: View, letter: str) -> Cell:
        """Choose the cell for someone else's letter."""


def take_turn(strategy: Strategy, game: Game) -> None:
    """Let a strategy make the move that is due."""
    assert game.to_move is not None
    view, letter = game.view(game.to_move), game.pending_letter
    if letter is not None:
        game.place(strategy.place(view, letter))
        return
    answer = strategy.call(view)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise TypeError(f"call() must return (letter, (row, column)), not {answer!r}")
    game.call(*answer)
