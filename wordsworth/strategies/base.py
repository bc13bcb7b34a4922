"""The bases of the strategies that search with the engine."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from wordsworth.engine.beliefs import Tracker
from wordsworth.engine.beliefs.calls import likely_calls
from wordsworth.engine.beliefs.forecast import Forecaster
from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, Observation, observe
from wordsworth.engine.opponents import Chances
from wordsworth.engine.search import Evaluate
from wordsworth.engine.store import Models, ModelSpec, checked_spec, find_model
from wordsworth.errors import InputError
from wordsworth.game.rules import Rules
from wordsworth.game.view import View
from wordsworth.grid import Cell
from wordsworth.validation import refuse

if TYPE_CHECKING:
    from wordsworth.engine.search.batched import BatchedSearch

T = TypeVar("T", bound=Tracker)


class Searcher(ABC):
    """A strategy that treats calling and placing as one problem: `choose` the best move."""

    def __init__(self, seed: int | None = None) -> None:
        self.rng = random.Random(seed)

    @abstractmethod
    def choose(self, observation: Observation) -> IndexedMove:
        """The move to make: a cell's index in reading order, and a letter's in the alphabet.

        Unless `observation.is_call`, the letter must be `observation.letter`.
        """

    def call(self, view: View) -> tuple[str, Cell]:
        cell, letter = self.choose(observe(view, None))
        return view.rules.alphabet[letter], divmod(cell, view.rules.size)

    def place(self, view: View, letter: str) -> Cell:
        cell, _ = self.choose(observe(view, letter))
        return divmod(cell, view.rules.size)

    def batched(
        self, evaluator: Evaluate, observation: Observation, chances: Chances | None = None
    ) -> "BatchedSearch":
        """A search on a user's evaluator. By default it guesses how the others call."""
        from wordsworth.engine.search.batched import BatchedSearch  # numpy is slow to import

        chances = chances or likely_calls(observation)
        return BatchedSearch(evaluator, observation, chances, self.rng.getrandbits(64))

    def any_best(self, values: Mapping[IndexedMove, float], margin: float = 0) -> IndexedMove:
        """Any move within a margin of the best. Ties should not all go to the letter a."""
        good_enough = max(values.values()) - margin
        return self.rng.choice([move for move, value in values.items() if value >= good_enough])


class Modelled(Searcher):
    """A strategy that plays by a Model, and learns about its opponents.

    Whoever runs a game has it `use` the Model that its option `model` asks for.
    With an `evaluator`, it plays by that instead, and needs no Model.
    Trackers catch up from any view, so they can be dropped: for a new game, or for a copy.
    """

    cooperative_prior = 0.0  # the higher, the more wins, and the fewer points against chance

    def __init__(self, seed: int | None, model: ModelSpec, evaluator: Evaluate | None) -> None:
        super().__init__(seed)
        if evaluator is not None and not callable(evaluator):
            refuse("evaluator", "a function from an array of grids to their values", evaluator)
        if evaluator is not None and model is not None:
            raise InputError("give `model` or `evaluator`, not both")
        # A file's name that is all digits arrives as a number.
        self.model = checked_spec(str(model) if isinstance(model, int | float) else model)
        self.evaluator = evaluator
        self._given: tuple[Rules, Model] | None = None
        self._trackers: dict[tuple[type[Tracker], int], Any] = {}  # by class and seat
        self._seeds: dict[tuple[type[Tracker], int], int] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_given": None, "_trackers": {}}

    def use(self, rules: Rules, model: Model) -> None:
        self._given = rules, model
        self._trackers.clear()

    def prepare(self, rules: Rules) -> None:
        """For a program that asks for the moves itself. Its first request will do instead."""
        if self.evaluator is None:
            self.use(rules, find_model(rules, self.model))

    def forecaster(self, observation: Observation) -> Forecaster:
        """The one for this game, which holds its Model."""
        rules = observation.rules
        seat = (observation.view.seat + 1) % rules.players
        if not self._given or (self._given[0] is not rules and self._given[0] != rules):
            self.prepare(rules)
        if observation.placed == 0:
            self._trackers.clear()

        def make(seed: int) -> Forecaster:
            assert self._given
            return Forecaster(seat, seed, rules, self._given[1], self.cooperative_prior)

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


def give_model(strategy: object, rules: Rules, models: Models) -> None:
    if isinstance(strategy, Modelled) and strategy.evaluator is None:
        strategy.use(rules, models.get(rules, strategy.model))
