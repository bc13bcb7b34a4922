"""The base of the strategies that play by a model, and learn about their opponents."""

from wordsworth.engine.forecast import Forecaster
from wordsworth.engine.situation import Situation
from wordsworth.engine.valuation import best_values
from wordsworth.game.rules import Rules
from wordsworth.strategies.searcher import Searcher


class Modelled(Searcher):
    partner_prior: float  # the more, the more games it wins, and the fewer points against dice

    def __init__(self, seed: int | None, model: str | None) -> None:
        super().__init__(seed)
        self.model = model and str(model)
        self._forecaster: Forecaster | None = None

    def prepare(self, rules: Rules) -> None:
        best_values(rules, self.model)

    def forecaster(self, situation: Situation) -> Forecaster:
        """The one for this game, which also holds the game's values."""
        rules = situation.rules
        next_seat = (situation.view.seat + 1) % rules.players
        if not (self._forecaster and self._forecaster.suits(rules, next_seat)):
            valuation, seed = best_values(rules, self.model), self.rng.getrandbits(32)
            self._forecaster = Forecaster(next_seat, seed, rules, valuation, self.partner_prior)
        return self._forecaster
