"""OpenSpiel's information-set MCTS, as one of our strategies."""

import random
from typing import Any

from wordsworth.extras import import_extra
from wordsworth.game.state import View
from wordsworth.grid import Cell
from wordsworth.validation import whole_number

EXPLORATION = 1.0


class Ismcts:
    """OpenSpiel's information-set MCTS, with random playouts. Needs the openspiel extra.

    simulations: its effort for each move.
    """

    def __init__(self, *, seed: int | None = None, simulations: int = 100) -> None:
        self._ismcts = import_extra("open_spiel.python.algorithms.ismcts", "openspiel")
        self._mcts = import_extra("open_spiel.python.algorithms.mcts", "openspiel")
        self.simulations = whole_number("simulations", simulations, 2)
        self.rng = random.Random(seed)

    def call(self, view: View) -> tuple[str, Cell]:
        return self._search(view)

    def place(self, view: View, letter: str) -> Cell:
        return self._search(view)[1]

    def _search(self, view: View) -> tuple[str, Cell]:
        import numpy as np

        from wordsworth.adapters import encoding, openspiel

        game = openspiel.make_game(view.rules)
        generator = np.random.RandomState(self.rng.getrandbits(32))
        evaluator = self._mcts.RandomRolloutEvaluator(1, generator)
        settings = EXPLORATION * game.max_utility(), self.simulations
        if view.rules.players == 1:  # nothing is hidden, and ISMCTS refuses such games
            bot = self._mcts.MCTSBot(
                game, *settings, evaluator, solve=False, random_state=generator
            )
        else:
            bot = self._ismcts.ISMCTSBot(game, evaluator, *settings, random_state=generator)
            bot.set_resampler(lambda s, seat: s.resample_from_infostate(seat, self.rng.random))
        return encoding.from_action(bot.step(self._state(game, view)), view.rules)

    def _state(self, game: Any, view: View) -> Any:
        """Any state that gives this view: the bot resamples the hidden grids anyway."""
        from wordsworth.adapters.encoding import to_action

        rules, state = view.rules, game.new_initial_state()
        known = {view.seat: view.grid} | view.visible_grids
        placed = rules.size**2 - len(view.grid.empty_cells)
        while True:
            seat, calls = state.game.to_move, len(state.game.calls)
            turn = calls - 1 if state.game.pending_letter else calls
            if (seat, turn) == (view.seat, placed):
                return state
            letter = view.calls[turn].letter
            if seat is None:
                state.apply_action(rules.alphabet.index(letter))
                continue
            cells = state.game.view(seat).legal_cells
            if view.called_rows:
                cells = [cell for cell in cells if cell[0] == view.called_rows[turn]] or cells
            if seat in known:
                cells = [cell for cell in cells if known[seat][cell] == letter] or cells
            state.apply_action(to_action(letter, cells[0], rules))
