"""OpenSpiel's information-set MCTS, as one of our strategies."""

import random
from types import ModuleType

from wordsworth.errors import import_extra
from wordsworth.game.state import Game
from wordsworth.game.view import View
from wordsworth.grid import Cell
from wordsworth.validation import whole_number

EXPLORATION = 1.0


def _algorithm(name: str) -> ModuleType:
    return import_extra(f"open_spiel.python.algorithms.{name}", "openspiel")


class Ismcts:
    """OpenSpiel's information-set MCTS, with random playouts. Needs the openspiel extra.

    simulations: its effort for each move.
    """

    def __init__(self, *, seed: int | None = None, simulations: int = 100) -> None:
        _algorithm("ismcts")  # a missing extra is refused now, and not as a forfeit
        self.simulations = whole_number("simulations", simulations, 2)
        self.rng = random.Random(seed)

    def call(self, view: View) -> tuple[str, Cell]:
        return self._search(view)

    def place(self, view: View, letter: str) -> Cell:
        return self._search(view)[1]

    def _search(self, view: View) -> tuple[str, Cell]:
        import numpy as np

        from wordsworth.adapters import encoding, openspiel

        mcts, game = _algorithm("mcts"), openspiel.make_game(view.rules)
        generator = np.random.RandomState(self.rng.getrandbits(32))
        evaluator = mcts.RandomRolloutEvaluator(1, generator)
        settings = EXPLORATION * game.max_utility(), self.simulations
        if view.rules.players == 1 or view.rules.open_grids:  # ISMCTS needs something hidden
            bot = mcts.MCTSBot(game, *settings, evaluator, solve=False, random_state=generator)
        else:
            bot = _algorithm("ismcts").ISMCTSBot(game, evaluator, *settings, random_state=generator)
            bot.set_resampler(lambda s, seat: s.resample_from_infostate(seat, self.rng.random))
        state = openspiel.state_of(game, Game.from_view(view, seed=self.rng.getrandbits(63)))
        return encoding.from_action(bot.step(state), view.rules)
