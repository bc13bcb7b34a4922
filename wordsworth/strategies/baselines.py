"""The players that do not think, to measure the others against."""

import random

from wordsworth.game.letters import Die, letter_chances
from wordsworth.game.view import View
from wordsworth.grid import EMPTY, Cell


class Random:
    """Calls a uniform letter, and writes every letter in a random cell."""

    letter_model: Die = "uniform"

    def __init__(self, *, seed: int | None = None) -> None:
        self.rng = random.Random(seed)

    def call(self, view: View) -> tuple[str, Cell]:
        chances = letter_chances(self.letter_model, view.rules.lexicon)
        return self.rng.choices(view.rules.alphabet, chances)[0], self.rng.choice(view.legal_cells)

    def place(self, view: View, letter: str) -> Cell:
        return self.rng.choice(view.legal_cells)


class EnglishRandom(Random):
    """Calls letters as often as English dictionaries use them, into random cells."""

    letter_model = "english"


class Sleepy:
    """Calls Z and fills from the top, to spell ZZZ; others' letters fill from the end."""

    def __init__(self, *, seed: int | None = None) -> None:
        pass

    def call(self, view: View) -> tuple[str, Cell]:
        alphabet = view.rules.alphabet
        return "z" if "z" in alphabet else alphabet[-1], view.legal_cells[0]

    def place(self, view: View, letter: str) -> Cell:
        return view.legal_cells[-1]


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
