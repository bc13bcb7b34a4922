import random

from wordsworth.game.letters import Die, letter_chances
from wordsworth.game.view import View
from wordsworth.grid import Cell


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
