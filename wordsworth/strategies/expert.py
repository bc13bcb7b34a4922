import math
import time
from collections.abc import Callable

from wordsworth.engine.callers import nearest_kind, predict_calls, turns_against_chance
from wordsworth.engine.effort import ENDLESS, Effort
from wordsworth.engine.rollouts import open_rollouts
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.valuation import best_values
from wordsworth.game.rules import Rules, top_points
from wordsworth.kernels import engine
from wordsworth.kernels.engine import MAX_MOVES
from wordsworth.strategies.searcher import Searcher

ROLLOUTS = 300
ALWAYS_EXACT, SOMETIMES_EXACT = 3, 5  # empty cells
NODES_A_ROLLOUT = 30  # they take about the same time


class Expert(Searcher):
    """Plays for its own score: rollouts on learned values, and exact search in the endgame.

    It learns how the others call from their letters so far.
    seconds or rollouts: its effort for each move; 300 rollouts if neither is given.
    model: as for greedy.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        seconds: float | None = None,
        rollouts: int | None = None,
        threads: int = 1,
        model: str | None = None,
    ) -> None:
        super().__init__(seed)
        self.effort = Effort.of(seconds, rollouts, threads, unit="rollouts", usual=ROLLOUTS)
        self.model = model and str(model)

    def prepare(self, rules: Rules) -> None:
        best_values(rules, self.model)

    def choose(self, situation: Situation) -> IndexedMove:
        rules, valuation = situation.rules, best_values(situation.rules, self.model)
        deadline = self.effort.deadline()
        chances = predict_calls(situation.calls_by_others(), rules.lexicon)
        kind = nearest_kind(chances, rules.lexicon)
        turns = turns_against_chance(rules, situation.view.seat, chances)
        if situation.empty_cells <= SOMETIMES_EXACT:
            with valuation.borrow(kind) as values:
                solver = engine.Expectimax(values, turns, situation.cells)
                if solved := self._solve(solver, situation, deadline):
                    return solved
        return self.by_rollouts(
            situation,
            kind,
            lambda values: engine.Rollouts(values, turns, situation.cells),
            deadline,
        )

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

    def by_rollouts(
        self,
        situation: Situation,
        kind: int,
        make: Callable[[engine.LineValues], engine.Rollouts],
        deadline: float,
    ) -> IndexedMove:
        rules, seed = situation.rules, self.rng.getrandbits(64)
        valuation = best_values(rules, self.model)
        with open_rollouts(
            valuation, kind, make, self.effort.threads, situation.row, seed
        ) as rollouts:
            return rollouts.best(situation.letter, top_points(rules), self.effort, deadline)
