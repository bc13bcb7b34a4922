"""The base of the strategies that play by a model, and learn about their opponents."""

from wordsworth.engine.forecast import Forecast, Forecaster
from wordsworth.engine.shadows import Shadows
from wordsworth.engine.situation import Situation
from wordsworth.engine.valuation import Valuation, best_values
from wordsworth.game.rules import Rules
from wordsworth.strategies.searcher import Searcher


class Opposition:
    """What a player has learned in one game, and the values that it plays that game by."""

    def __init__(self, seat: int, seed: int, rules: Rules, valuation: Valuation) -> None:
        self.seat, self.rules, self.valuation = seat, rules, valuation
        next_seat = (seat + 1) % rules.players
        self._forecaster = Forecaster(next_seat, seed, rules, valuation)
        self._shadows = Shadows(next_seat, seed, rules, valuation)

    def forecast(self, situation: Situation) -> Forecast:
        return self._forecaster.forecast(situation)

    def shadows(self, situation: Situation) -> Shadows:
        """They cost time, so they catch up only when they are wanted."""
        self._shadows.catch_up(situation)
        return self._shadows


class Modelled(Searcher):
    def __init__(self, seed: int | None, model: str | None) -> None:
        super().__init__(seed)
        self.model = model and str(model)
        self._opposition: Opposition | None = None

    def prepare(self, rules: Rules) -> None:
        best_values(rules, self.model)

    def opposition(self, situation: Situation) -> Opposition:
        """A new one if the player has been given another game, or another seat."""
        known, rules, seat = self._opposition, situation.rules, situation.view.seat
        if known is None or (known.seat, known.rules) != (seat, rules):
            valuation = best_values(rules, self.model)
            known = self._opposition = Opposition(seat, self.rng.getrandbits(32), rules, valuation)
        return known
