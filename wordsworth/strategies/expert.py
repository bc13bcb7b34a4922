import math
import time
from contextlib import ExitStack
from functools import partial

from wordsworth.engine.callers import predict_calls
from wordsworth.engine.effort import ENDLESS, Effort
from wordsworth.engine.forecast import Forecast
from wordsworth.engine.hedging import hedged_values
from wordsworth.engine.kinds import PARTNER, PARTNER_STAKE, turns_against_chance
from wordsworth.engine.opposed_search import Aim, OpposedSearch
from wordsworth.engine.rollouts import CONSIDERED, best_by_rollouts, open_rollouts
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.valuation import Valuation
from wordsworth.engine.variety import whims
from wordsworth.kernels import engine
from wordsworth.kernels.engine import MAX_MOVES
from wordsworth.strategies.modelled import Modelled

ROLLOUTS = 300
ALWAYS_EXACT, SOMETIMES_EXACT = 3, 5  # empty cells
NODES_A_ROLLOUT = 30  # they take about the same time
SURE = 0.5  # of a partner: from here on its shadows stand for its grid


class Expert(Modelled):
    """Plays for its own score: rollouts on learned values, and exact search in the endgame.

    It learns how the others call from their letters so far.
    seconds or rollouts: its effort for each move; 300 rollouts if neither is given.
    model: as for greedy.
    """

    partner_prior = 0.03  # less than greedy's, as its search wins the close games anyway

    def __init__(
        self,
        *,
        seed: int | None = None,
        seconds: float | None = None,
        rollouts: int | None = None,
        threads: int = 1,
        model: str | None = None,
    ) -> None:
        super().__init__(seed, model)
        self.effort = Effort.of(seconds, rollouts, threads, unit="rollouts", usual=ROLLOUTS)

    def choose(self, situation: Situation) -> IndexedMove:
        forecaster = self.forecaster(situation)
        deadline, valuation = self.effort.deadline(), forecaster.valuation
        forecast, by_letter = forecaster.forecast(situation), None
        if situation.is_call and forecast.partner:
            by_letter = whims(situation, forecast.partner, self.rng)
        if forecast.partner > SURE and situation.rules.players == 2 and situation.is_in_turn:
            shadows = forecaster.shadows(situation)
            believers = {shadows.seat: shadows.belief}
            search = OpposedSearch(situation, valuation, PARTNER, believers, Aim(PARTNER_STAKE))
            return search.best_move(self.effort, deadline, self.rng, by_letter=by_letter)
        if situation.empty_cells <= SOMETIMES_EXACT:
            chances = predict_calls(situation.calls_by_others(), situation.rules.lexicon)
            turns = turns_against_chance(situation.rules, situation.view.seat, chances)
            with valuation.borrow(forecast.outlooks[0].kind) as values:
                solver = engine.Expectimax(values, turns, situation.cells)
                if solved := self._solve(solver, situation, deadline):
                    return solved
        return self._against_dice(situation, forecast, valuation, by_letter, deadline)

    def _solve(
        self, solver: engine.Expectimax, situation: Situation, deadline: float
    ) -> IndexedMove | None:
        """Search to the last cell, with up to half of the effort."""
        ranked = solver.ranked_moves(situation.letter, situation.row, MAX_MOVES, distinct=False)
        moves = [move[1:] for move in ranked]
        nodes = min(self.effort.work * NODES_A_ROLLOUT // 2, ENDLESS)
        until = (time.monotonic() + deadline) / 2
        if situation.empty_cells <= ALWAYS_EXACT:
            nodes, until = ENDLESS, math.inf
        values = solver.search(
            moves,
            situation.empty_cells,
            pruning=True,
            all_exact=False,
            most_nodes=nodes,
            deadline=until,
        )
        return moves[values.index(max(values))] if values else None

    def _against_dice(
        self,
        situation: Situation,
        forecast: Forecast,
        valuation: Valuation,
        by_letter: list[float] | None,
        deadline: float,
    ) -> IndexedMove:
        values = hedged_values(situation, forecast, valuation, CONSIDERED, by_letter)
        bonuses = {move: by_letter[move[1]] for move in values} if by_letter else {}
        with ExitStack() as stack:
            searches = []
            for share, kind, turns in forecast.outlooks:
                make = partial(engine.Rollouts, turns=turns, grid=situation.cells)
                seed = self.rng.getrandbits(64)
                rollouts = open_rollouts(
                    valuation, kind, make, self.effort.threads, situation.row, seed
                )
                searches.append((share, stack.enter_context(rollouts)))
            return best_by_rollouts(
                searches, values, bonuses, situation.rules, self.effort, deadline
            )
