from wordsworth.engine.beliefs.forecast import Forecast
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.opponents import COOPERATIVE_SPITE
from wordsworth.engine.search import Evaluate
from wordsworth.engine.search.shallow import (
    Shortlist,
    expected_values,
    exploration_noise,
    looked_ahead,
)
from wordsworth.engine.store import ModelSpec
from wordsworth.game.rules import top_points
from wordsworth.game.view import View
from wordsworth.grid import Cell
from wordsworth.strategies.base import Modelled
from wordsworth.strategies.baselines import EnglishRandom
from wordsworth.validation import real_number

# In top word scores. It chooses at random among moves this close to the best.
AS_GOOD, AS_GOOD_TO_OPEN = 0.002, 0.012
OPENING = 0.4  # the share of the turns
LEAST_SPITE = 0.05  # that is worth guessing the other grid for
CONSIDERED = 10  # moves
LATE = 18  # empty cells; with more, looking ahead costs more time than it is worth
SHORTLIST = Shortlist(most=3, window=0.02)


class Greedy(Modelled):
    """Goes by learned line values, a network that corrects their sum, and a short look ahead.

    model: a file from `wordsworth train`, or none for values solved from the word list.
    evaluator: in Python, a function that values an array of grids, in place of the model.
    slips: the share of moves made at random, for an easier opponent.
    """

    cooperative_prior = 0.12

    def __init__(
        self,
        *,
        seed: int | None = None,
        model: ModelSpec = None,
        evaluator: Evaluate | None = None,
        slips: float = 0,
    ) -> None:
        super().__init__(seed, model, evaluator)
        self.slips = real_number("slips", slips, 0, 1)

    def choose(self, observation: Observation) -> IndexedMove:
        if self.evaluator is not None:
            return self.any_best(self.batched(self.evaluator, observation).move_values())
        forecaster = self.forecaster(observation)
        model, forecast, bonus = forecaster.model, forecaster.forecast(observation), None
        spite = _spite(observation, forecast) if observation.is_call else 0
        if spite > LEAST_SPITE and observation.is_in_turn:
            gains = forecaster.filter(observation).gains()
            pairs = zip(
                exploration_noise(observation, forecast.cooperation, self.rng), gains, strict=True
            )
            bonus = [noise - spite * gain for noise, gain in pairs]
        values = expected_values(observation, forecast, model, CONSIDERED, bonus)
        if observation.empty_cells <= LATE:
            values = looked_ahead(observation, forecast, model, values, SHORTLIST) or values
        margin = AS_GOOD_TO_OPEN if observation.progress < OPENING else AS_GOOD
        return self.any_best(values, margin * top_points(observation.rules))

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


def _spite(observation: Observation, forecast: Forecast) -> float:
    """The weight of the opponent's score against ours.

    A small spite costs almost nothing against chance, and wins close games against a player. So a
    suspicion is enough for it, and the more so as the game goes on.
    """
    return COOPERATIVE_SPITE * min(
        1.25, forecast.cooperative_chance * (0.5 + 3.5 * observation.progress)
    )
