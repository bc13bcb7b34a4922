from wordsworth.engine.callers import nearest_kind, predict_calls, turns_against_chance
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.valuation import best_values
from wordsworth.game.rules import Rules, top_points
from wordsworth.game.state import View
from wordsworth.grid import Cell
from wordsworth.kernels import engine
from wordsworth.strategies.english_random import EnglishRandom
from wordsworth.strategies.searcher import Searcher
from wordsworth.validation import real_number

# In top word scores. Choosing among moves this close keeps its games from all being one game.
AS_GOOD = 0.002
CONSIDERED = 10


class Greedy(Searcher):
    """Looks one move ahead, on learned line values and a network that corrects their sum.

    model: a file from `wordsworth train`, or none for values solved from the word list.
    slips: the share of moves made at random, for an easier opponent.
    """

    def __init__(
        self, *, seed: int | None = None, model: str | None = None, slips: float = 0
    ) -> None:
        super().__init__(seed)
        self.model, self.slips = model and str(model), real_number("slips", slips, 0, 1)

    def prepare(self, rules: Rules) -> None:
        best_values(rules, self.model)

    def choose(self, situation: Situation) -> IndexedMove:
        rules = situation.rules
        chances = predict_calls(situation.calls_by_others(), rules.lexicon)
        turns = turns_against_chance(rules, situation.view.seat, chances)
        with best_values(rules, self.model).borrow(nearest_kind(chances, rules.lexicon)) as values:
            position = engine.Position(values, turns, situation.cells)
            ranked = position.evaluated_moves(situation.letter, situation.row, CONSIDERED)
        good_enough = ranked[0][0] - AS_GOOD * top_points(rules)
        return self.rng.choice([move[1:] for move in ranked if move[0] >= good_enough])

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
