"""The base of the strategies that play by a model, and learn about their opponents."""

from collections.abc import Callable
from typing import Any, TypeVar

from wordsworth.engine.following import Follower
from wordsworth.engine.forecast import Forecaster
from wordsworth.engine.situation import Situation
from wordsworth.engine.valuation import best_values
from wordsworth.game.rules import Rules
from wordsworth.strategies.searcher import Searcher

F = TypeVar("F", bound=Follower)


class Modelled(Searcher):
    """Followers catch up from any view, so they can be dropped: for a new game, or for a copy."""

    partner_prior: float  # the higher, the more games it wins, and the fewer points against dice

    def __init__(self, seed: int | None, model: str | None) -> None:
        super().__init__(seed)
        self.model = model and str(model)
        self._followers: dict[tuple[type[Follower], int], Any] = {}  # by class and seat
        self._seeds: dict[tuple[type[Follower], int], int] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_followers": {}}

    def prepare(self, rules: Rules) -> None:
        self._followers.clear()
        best_values(rules, self.model)

    def forecaster(self, situation: Situation) -> Forecaster:
        """The one for this game, which also holds the game's values."""
        rules = situation.rules
        seat = (situation.view.seat + 1) % rules.players
        if situation.placed == 0:
            self._followers.clear()

        def make(seed: int) -> Forecaster:
            return Forecaster(seat, seed, rules, best_values(rules, self.model), self.partner_prior)

        return self.follower(Forecaster, seat, rules, make)

    def follower(self, cls: type[F], seat: int, rules: Rules, make: Callable[[int], F]) -> F:
        """The one of this class for a seat. `make` is given a seed, if a new one is needed."""
        key = cls, seat
        follower: F | None = self._followers.get(key)
        if follower is None or (follower.rules is not rules and follower.rules != rules):
            if key not in self._seeds:
                self._seeds[key] = self.rng.getrandbits(32)
            follower = self._followers[key] = make(self._seeds[key])
        return follower
