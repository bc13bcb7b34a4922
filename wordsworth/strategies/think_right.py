from wordsworth.game.view import View
from wordsworth.grid import EMPTY, Cell
from wordsworth.strategies.uniform_random import Random


class ThinkRight(Random):
    """Spells THINK and RIGHT on top, then calls at random; others' letters fill from the end."""

    def call(self, view: View) -> tuple[str, Cell]:
        for row, word in enumerate(("think", "right")):
            for column, letter in enumerate(word[: view.rules.size]):
                if view.grid[row, column] == EMPTY and letter in view.rules.alphabet:
                    return letter, (row, column)
        return super().call(view)

    def place(self, view: View, letter: str) -> Cell:
        return view.legal_cells[-1]
