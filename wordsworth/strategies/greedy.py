from wordsworth.engine.forecast import Forecast
from wordsworth.engine.hedging import hedged_values
from wordsworth.engine.kinds import PARTNER_STAKE
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.variety import whims
from wordsworth.game.rules import top_points
from wordsworth.game.view import View
from wordsworth.grid import Cell
from wordsworth.strategies.english_random import EnglishRandom
from wordsworth.strategies.modelled import Modelled
from wordsworth.validation import real_number

# In top word scores. It chooses at random among moves this close to the best.
AS_GOOD, AS_GOOD_TO_OPEN = 0.002, 0.012
OPENING = 0.4  # the share of the turns
LEAST_STAKE = 0.05  # that is worth guessing the other grid for
CONSIDERED = 10  # moves


class Greedy(Modelled):
    """Looks one move ahead, on learned line values and a network that corrects their sum.

    model: a file from `wordsworth train`, or none for values solved from the word list.
    slips: the share of moves made at random, for an easier opponent.
    """

    partner_prior = 0.17

    def __init__(
        self, *, seed: int | None = None, model: str | None = None, slips: float = 0
    ) -> None:
        super().__init__(seed, model)
        self.slips = real_number("slips", slips, 0, 1)

    def choose(self, situation: Situation) -> IndexedMove:
        forecaster = self.forecaster(situation)
        forecast, bonus = forecaster.forecast(situation), None
        stake = _stake(situation, forecast) if situation.is_call else 0
        if stake > LEAST_STAKE and situation.is_in_turn:
            gains = forecaster.shadows(situation).gains()
            pairs = zip(whims(situation, forecast.partner, self.rng), gains, strict=True)
            bonus = [whim - stake * gain for whim, gain in pairs]
        values = hedged_values(situation, forecast, forecaster.valuation, CONSIDERED, bonus)
        margin = AS_GOOD_TO_OPEN if situation.progress < OPENING else AS_GOOD
        good_enough = max(values.values()) - margin * top_points(situation.rules)
        return self.rng.choice([move for move, value in values.items() if value >= good_enough])

    def call(self, view: View) -> tuple[str, Cell]:
        return self._careless().call(view) if self._slips() else super().call(view)

    def place(self, view: View, letter: str) -> Cell:
        if self._slips():
            return self._careless().place(view, letter)
        return super().place(view, letter)

    def _slips(self) -> bool:
        return self.rng.random() < self.slips

    def _careless(self) -> EnglishRandom:
        return EnglishRandom(seed=self.rng.getrandbits(32))


def _stake(situation: Situation, forecast: Forecast) -> float:
    """The weight of the opponent's score against ours.

    A small stake costs almost nothing against dice, and wins close games against a player. So a
    suspicion is enough for it, and the more so as the game goes on.
    """
    return PARTNER_STAKE * min(1.25, forecast.suspicion * (0.5 + 3.5 * situation.progress))
