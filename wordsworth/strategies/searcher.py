"""The base of the strategies that search with the engine."""

import random
from abc import ABC, abstractmethod

from wordsworth.engine.situation import IndexedMove, Situation, situation_of
from wordsworth.game.view import View
from wordsworth.grid import Cell


class Searcher(ABC):
    """A strategy that treats calling and placing as one problem: `choose` the best move."""

    def __init__(self, seed: int | None) -> None:
        self.rng = random.Random(seed)

    @abstractmethod
    def choose(self, situation: Situation) -> IndexedMove:
        """The move to make."""

    def call(self, view: View) -> tuple[str, Cell]:
        cell, letter = self.choose(situation_of(view, None))
        return view.rules.alphabet[letter], divmod(cell, view.rules.size)

    def place(self, view: View, letter: str) -> Cell:
        cell, _ = self.choose(situation_of(view, letter))
        return divmod(cell, view.rules.size)
