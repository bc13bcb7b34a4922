"""The expected final score after each of some moves: what hints and reviews both need."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wordsworth.engine.callers import nearest_kind
from wordsworth.engine.effort import Effort
from wordsworth.engine.rollouts import ParallelRollouts, open_rollouts
from wordsworth.engine.situation import IndexedMove, Situation
from wordsworth.engine.valuation import best_values
from wordsworth.game.lines import lines_of
from wordsworth.game.scoring import score
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY, MAX_MOVES
from wordsworth.lexicon.lexicon import offensive_words

EXACT_CELLS, EXACT_NODES = 4, 400_000
PROMISING_CALLS = 16
GRIDS_FOR_AIMS = 60
FREQUENT = 0.1  # a word is an aim if it ends up in this share of the rollouts


class Appraisal:
    def __init__(
        self, situation: Situation, rollouts: ParallelRollouts, solver: engine.Expectimax
    ) -> None:
        self._situation, self._rollouts, self._solver = situation, rollouts, solver

    def candidates(self) -> list[IndexedMove]:
        """Every cell for a given letter; or the likeliest calls, and each cell's best one."""
        situation = self._situation
        ranked = self._solver.ranked_moves(
            situation.letter, situation.row, MAX_MOVES, distinct=False
        )
        moves = [(cell, letter) for _, cell, letter in ranked]
        if situation.letter != ANY or situation.empty_cells <= EXACT_CELLS:
            return moves
        best_by_cell = {cell: (cell, letter) for cell, letter in reversed(moves)}
        return list(dict.fromkeys([*moves[:PROMISING_CALLS], *best_by_cell.values()]))

    def expected(self, moves: Sequence[IndexedMove], effort: Effort) -> list[float]:
        """Exact near the end, and by rollouts before that."""
        if (depth := self._situation.empty_cells) <= EXACT_CELLS:
            exact = self._solver.search(
                moves,
                depth,
                pruning=True,
                all_exact=True,
                most_nodes=EXACT_NODES,
                deadline=math.inf,
            )
            if exact:
                return exact
        totals, count = self._rollouts.totals(
            moves, max(1, effort.work // len(moves)), effort.deadline()
        )
        return [max(0.0, total / count) for total in totals]

    def aims(self, move: IndexedMove) -> tuple[str, ...]:
        """The words that most often come to run through the move's cell, but no offensive one."""
        rules = self._situation.rules
        row, column = divmod(move[0], rules.size)
        words: Counter[str] = Counter()
        for seed in range(GRIDS_FOR_AIMS):
            cells = self._rollouts.final_grid(move, seed)
            scored = score(lines_of(rules).grid(cells), rules=rules)
            for line, at in ((scored.rows[row], column), (scored.columns[column], row)):
                words.update(w.text for w in line.words if 0 <= at - w.start < len(w.text))
        for word in offensive_words(rules.lexicon).intersection(words):
            del words[word]
        likeliest = words.most_common(4)
        frequent = [word for word, count in likeliest if count >= FREQUENT * GRIDS_FOR_AIMS]
        return tuple(frequent or [word for word, count in likeliest[:2] if count > 1])


@contextmanager
def appraise(
    situation: Situation, turns: engine.Turns, chances: tuple[float, ...], threads: int, seed: int
) -> Iterator[Appraisal]:
    valuation, kind = best_values(situation.rules), nearest_kind(chances, situation.rules.lexicon)

    def make(values: engine.LineValues) -> engine.Rollouts:
        return engine.Rollouts(values, turns, situation.cells)

    with (
        open_rollouts(valuation, kind, make, threads, situation.row, seed) as rollouts,
        valuation.borrow(kind) as values,
    ):
        yield Appraisal(situation, rollouts, engine.Expectimax(values, turns, situation.cells))
