"""What a strategy is."""

from typing import Protocol

from wordsworth.game.state import Game
from wordsworth.game.view import View
from wordsworth.grid import Cell


class Strategy(Protocol):
    """A player: any class with these two methods. It need not inherit from this one.

    Each game makes its own, as `cls(seed=..., **options)`. An instance, or a function that returns
    one, may be given wherever a class may. If it has a method `prepare(rules)`, that is called
    once before a tournament, to build shared tables.

    Example:
        >>> class Vowels:
        ...     def call(self, view):
        ...         return "e", view.legal_cells[0]
        ...
        ...     def place(self, view, letter):
        ...         return view.legal_cells[-1]
        >>> from wordsworth import play_game
        >>> play_game(Vowels, "sleepy").players
        ('Vowels', 'sleepy')
    """

    def call(self, view: View) -> tuple[str, Cell]:
        """Name a letter, and the cell of your own grid that it goes in.

        Args:
            view: What your seat knows.
        """

    def place(self, view: View, letter: str) -> Cell:
        """Choose the cell for someone else's letter.

        Args:
            view: What your seat knows.
            letter: The letter to write.
        """


def take_turn(strategy: Strategy, game: Game) -> None:
    """Let a strategy make the move that is due."""
    assert game.to_move is not None
    view, letter = game.view(game.to_move), game.pending_letter
    if letter is None:
        game.call(*ask_for_call(strategy, view))
    else:
        game.place(strategy.place(view, letter))


def ask_for_call(strategy: Strategy, view: View) -> tuple[str, Cell]:
    answer = strategy.call(view)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise TypeError(f"call() must return (letter, (row, column)), not {answer!r}")
    return answer
