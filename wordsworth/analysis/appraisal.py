"""The expected final score after each of some moves: what hints and reviews both need."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wordsworth.analysis.decency import completes_offence
from wordsworth.engine.beliefs.calls import nearest_type
from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.search.rollouts import ParallelRollouts, open_rollouts
from wordsworth.game.lines import lines_of
from wordsworth.game.scoring import Score, score
from wordsworth.grid import EMPTY
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY, MAX_MOVES
from wordsworth.lexicon.lexicon import offensive_words

EXACT_CELLS, EXACT_NODES = 4, 400_000
PROMISING_CALLS = 16
GRIDS_FOR_AIMS, FEWEST_GRIDS = 60, 3
WORDS_SHOWN = 4
FREQUENT = 0.1  # a word is an aim if it ends up in this share of the rollouts


class Appraisal:
    def __init__(
        self, observation: Observation, rollouts: ParallelRollouts, solver: engine.Expectimax
    ) -> None:
        self._observation, self._rollouts, self._solver = observation, rollouts, solver

    def candidates(self) -> list[IndexedMove]:
        """Every cell for a given letter; or the likeliest calls, and each cell's best one.

        None completes an offensive word, unless every move does.
        """
        observation = self._observation
        ranked = self._solver.ranked_moves(
            observation.letter, observation.row, MAX_MOVES, distinct=False
        )
        moves = [(cell, letter) for _, cell, letter in ranked]
        moves = [move for move in moves if not self._offends(move)] or moves
        if observation.letter != ANY or observation.empty_cells <= EXACT_CELLS:
            return moves
        best_by_cell = {cell: (cell, letter) for cell, letter in reversed(moves)}
        return list(dict.fromkeys([*moves[:PROMISING_CALLS], *best_by_cell.values()]))

    def _offends(self, move: IndexedMove) -> bool:
        rules, grid = self._observation.rules, self._observation.view.grid
        return completes_offence(grid, divmod(move[0], rules.size), rules.alphabet[move[1]], rules)

    def expected(
        self, moves: Sequence[IndexedMove], rollouts: int, deadline: float = math.inf
    ) -> list[float]:
        """Exact near the end, and by rollouts before that."""
        if (depth := self._observation.empty_cells) <= EXACT_CELLS:
            exact = self._solver.search(
                moves,
                depth,
                pruning=True,
                all_exact=True,
                most_nodes=EXACT_NODES,
                deadline=deadline,
            )
            if exact:
                return exact
        totals, count = self._rollouts.totals(moves, max(1, rollouts // len(moves)), deadline)
        return [max(0.0, total / count) for total in totals]

    def aims(self, move: IndexedMove, deadline: float = math.inf) -> tuple[str, ...]:
        """The words that most often come to run through the move's cell."""
        row, column = divmod(move[0], self._observation.rules.size)
        outcomes = list(self._outcomes(move, deadline))
        words: Counter[str] = Counter()
        for scored in outcomes:
            for line, at in ((scored.rows[row], column), (scored.columns[column], row)):
                words.update(w.text for w in line.words if 0 <= at - w.start < len(w.text))
        likeliest = self._commonest_decent(words)
        frequent = [word for word, count in likeliest if count >= FREQUENT * len(outcomes)]
        return tuple(frequent or [word for word, count in likeliest[:2] if count > 1])

    def kept_open(self, better: IndexedMove, played: IndexedMove) -> tuple[str, ...]:
        """The words that earn the most after one move, and that another shuts out of their line."""
        rules = self._observation.rules
        row, column = divmod(played[0], rules.size)
        after = self._observation.view.grid.with_letter((row, column), rules.alphabet[played[1]])
        earnings: Counter[str] = Counter()
        for scored in self._outcomes(better, math.inf):
            across = scored.rows[row], after.rows[row]
            down = scored.columns[column], after.columns[column]
            for line, text in (across, down):
                earnings.update({w.text: w.points for w in line.words if not _fits(w.text, text)})
        return tuple(word for word, _ in self._commonest_decent(earnings))

    def _outcomes(self, move: IndexedMove, deadline: float) -> Iterator[Score]:
        """The scores of some grids that the move may lead to."""
        rules = self._observation.rules
        for seed in range(GRIDS_FOR_AIMS):
            if seed >= FEWEST_GRIDS and time.monotonic() > deadline:
                return
            cells = self._rollouts.final_grid(move, seed)
            yield score(lines_of(rules).grid(cells), rules=rules)

    def _commonest_decent(self, words: Counter[str]) -> list[tuple[str, int]]:
        offensive = offensive_words(self._observation.rules.lexicon)
        return [each for each in words.most_common() if each[0] not in offensive][:WORDS_SHOWN]


def _fits(word: str, line: str) -> bool:
    stretches = (line[start : start + len(word)] for start in range(len(line) - len(word) + 1))
    return any(
        all(cell in (EMPTY, letter) for cell, letter in zip(stretch, word, strict=True))
        for stretch in stretches
    )


@contextmanager
def appraise(
    observation: Observation,
    model: Model,
    turns: engine.Turns,
    chances: tuple[float, ...],
    threads: int,
    seed: int,
) -> Iterator[Appraisal]:
    opponent = nearest_type(chances, observation.rules.lexicon)

    def make(values: engine.LineValues) -> engine.Rollouts:
        return engine.Rollouts(values, turns, observation.cells)

    with (
        open_rollouts(model, opponent, make, threads, observation.row, seed) as rollouts,
        model[opponent].borrow() as values,
    ):
        yield Appraisal(observation, rollouts, engine.Expectimax(values, turns, observation.cells))
