"""The bases of the strategies that search with the engine."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from wordsworth.engine.beliefs import Tracker
from wordsworth.engine.beliefs.forecast import Forecaster
from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, Observation, observe
from wordsworth.engine.store import ModelSpec, find_model
from wordsworth.game.rules import Rules
from wordsworth.game.view import View
from wordsworth.grid import Cell

T = TypeVar("T", bound=Tracker)


class Searcher(ABC):
    """A strategy that treats calling and placing as one problem: `choose` the best move."""

    def __init__(self, seed: int | None) -> None:
        self.rng = random.Random(seed)

    @abstractmethod
    def choose(self, observation: Observation) -> IndexedMove:
        """The move to make."""

    def call(self, view: View) -> tuple[str, Cell]:
        cell, letter = self.choose(observe(view, None))
        return view.rules.alphabet[letter], divmod(cell, view.rules.size)

    def place(self, view: View, letter: str) -> Cell:
        cell, _ = self.choose(observe(view, letter))
        return divmod(cell, view.rules.size)


class Modelled(Searcher):
    """A strategy that plays by a Model, and learns about its opponents.

    The option `model` says which. In a match or a game, that is among the run's `Models`.
    Trackers catch up from any view, so they can be dropped: for a new game, or for a copy.
    """

    cooperative_prior = 0.0  # the higher, the more wins, and the fewer points against chance

    def __init__(self, seed: int | None, model: ModelSpec) -> None:
        super().__init__(seed)
        self.model = model if isinstance(model, Model | None) else str(model)
        self._trackers: dict[tuple[type[Tracker], int], Any] = {}  # by class and seat
        self._seeds: dict[tuple[type[Tracker], int], int] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_trackers": {}}

    def prepare(self, rules: Rules) -> None:
        find_model(rules, self.model)

    def forecaster(self, observation: Observation) -> Forecaster:
        """The one for this game, which holds its Model."""
        rules = observation.rules
        seat = (observation.view.seat + 1) % rules.players
        if observation.placed == 0 or any(each.rules != rules for each in self._trackers.values()):
            self._trackers.clear()

        def make(seed: int) -> Forecaster:
            model = find_model(rules, self.model)
            return Forecaster(seat, seed, rules, model, self.cooperative_prior)

        return self.tracker(Forecaster, seat, make)

    def tracker(self, cls: type[T], seat: int, make: Callable[[int], T]) -> T:
        """The one of this class for a seat. `make` is given a seed, if a new one is needed."""
        key = cls, seat
        tracker: T | None = self._trackers.get(key)
        if tracker is None:
            if key not in self._seeds:
                self._seeds[key] = self.rng.getrandbits(32)
            tracker = self._trackers[key] = make(self._seeds[key])
        return tracker
