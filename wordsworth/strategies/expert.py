import math
import time
from contextlib import ExitStack
from functools import partial

from wordsworth.engine.beliefs.calls import predict_calls
from wordsworth.engine.beliefs.forecast import Forecast
from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.opponents import COOPERATIVE, COOPERATIVE_SPITE, turns_against_chance
from wordsworth.engine.search import ENDLESS, Evaluate, SearchLimits
from wordsworth.engine.search.opposed import OpposedSearch, Utility
from wordsworth.engine.search.rollouts import (
    AFTER_LOOKING_AHEAD,
    CONSIDERED,
    WITH_NETWORK,
    Halving,
    open_rollouts,
)
from wordsworth.engine.search.shallow import (
    Shortlist,
    expected_values,
    exploration_noise,
    looked_ahead,
)
from wordsworth.engine.store import ModelSpec
from wordsworth.kernels import engine
from wordsworth.kernels.engine import MAX_MOVES
from wordsworth.strategies.base import Modelled

ROLLOUTS = 300
SHORTLIST = Shortlist(most=6, window=0.07)
ALWAYS_EXACT, SOMETIMES_EXACT = 3, 5  # empty cells
NODES_A_ROLLOUT = 30  # they take about the same time
SURE = 0.7  # that the opponent is cooperative: from here on, particles stand for its grid


class Expert(Modelled):
    """Plays for its own score: rollouts on learned values, and exact search in the endgame.

    It learns how the others call from their letters so far.
    seconds or rollouts: its work for each move; 300 rollouts if neither is given.
    model, evaluator: as for greedy.
    """

    cooperative_prior = 0.03  # less than greedy's, as its search wins the close games anyway

    def __init__(
        self,
        *,
        seed: int | None = None,
        seconds: float | None = None,
        rollouts: int | None = None,
        threads: int = 1,
        model: ModelSpec = None,
        evaluator: Evaluate | None = None,
    ) -> None:
        super().__init__(seed, model, evaluator)
        self.limits = SearchLimits.of(seconds, rollouts, threads, unit="rollouts", usual=ROLLOUTS)

    def choose(self, observation: Observation) -> IndexedMove:
        if self.evaluator is not None:
            return self._by_evaluator(self.evaluator, observation)
        forecaster = self.forecaster(observation)
        deadline, model = self.limits.deadline(), forecaster.model
        forecast, by_letter = forecaster.forecast(observation), None
        if observation.is_call and forecast.cooperation:
            by_letter = exploration_noise(observation, forecast.cooperation, self.rng)
        if (
            forecast.cooperative_chance > SURE
            and observation.rules.players == 2
            and observation.is_in_turn
        ):
            particles = forecaster.filter(observation)
            beliefs = {particles.seat: particles.belief}
            search = OpposedSearch(
                observation, model, COOPERATIVE, beliefs, Utility(COOPERATIVE_SPITE)
            )
            return search.best_move(self.limits, deadline, self.rng, by_letter=by_letter)
        if observation.empty_cells <= SOMETIMES_EXACT:
            chances = predict_calls(observation.calls_by_others(), observation.rules.lexicon)
            turns = turns_against_chance(observation.rules, observation.view.seat, chances)
            with model[forecast.posterior[0].opponent].borrow() as values:
                solver = engine.Expectimax(values, turns, observation.cells)
                if solved := self._solve(solver, observation, deadline):
                    return solved
        return self._against_chance(observation, forecast, model, by_letter, deadline)

    def _by_evaluator(self, evaluator: Evaluate, observation: Observation) -> IndexedMove:
        search, deadline = self.batched(evaluator, observation), self.limits.deadline()
        if observation.empty_cells <= ALWAYS_EXACT:
            exact = search.expectimax(search.legal_moves(), observation.empty_cells)
            assert exact
            return self.any_best(exact)
        halving = Halving(observation.rules, WITH_NETWORK, self.limits, deadline)
        return halving.best([(1, search)], search.move_values(), bonuses={})

    def _solve(
        self, solver: engine.Expectimax, observation: Observation, deadline: float
    ) -> IndexedMove | None:
        """Search to the last cell, with up to half of the work."""
        ranked = solver.ranked_moves(observation.letter, observation.row, MAX_MOVES, distinct=False)
        moves = [move[1:] for move in ranked]
        nodes = min(self.limits.work * NODES_A_ROLLOUT // 2, ENDLESS)
        until = (time.monotonic() + deadline) / 2
        if observation.empty_cells <= ALWAYS_EXACT:
            nodes, until = ENDLESS, math.inf
        values = solver.search(
            moves,
            observation.empty_cells,
            pruning=True,
            all_exact=False,
            most_nodes=nodes,
            deadline=until,
        )
        return moves[values.index(max(values))] if values else None

    def _against_chance(
        self,
        observation: Observation,
        forecast: Forecast,
        model: Model,
        by_letter: list[float] | None,
        deadline: float,
    ) -> IndexedMove:
        values = expected_values(observation, forecast, model, CONSIDERED, by_letter)
        better_values = looked_ahead(observation, forecast, model, values, SHORTLIST)
        bonuses = {move: by_letter[move[1]] for move in values} if by_letter else {}
        with ExitStack() as stack:
            searches = []
            for share, opponent, turns in forecast.posterior:
                make = partial(engine.Rollouts, turns=turns, grid=observation.cells)
                seed = self.rng.getrandbits(64)
                rollouts = open_rollouts(
                    model, opponent, make, self.limits.threads, observation.row, seed
                )
                searches.append((share, stack.enter_context(rollouts)))
            breadth = AFTER_LOOKING_AHEAD if better_values else searches[0][1].breadth
            halving = Halving(observation.rules, breadth, self.limits, deadline)
            return halving.best(searches, better_values or values, bonuses)
