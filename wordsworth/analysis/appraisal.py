"""The expected final score after each of some moves: what hints and reviews both need."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from wordsworth.analysis.decency import completes_offence
from wordsworth.engine.beliefs.calls import nearest_type
from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.search.rollouts import ParallelRollouts, open_rollouts
from wordsworth.game.lines import lines_of
from wordsworth.game.scoring import Score, score
from wordsworth.grid import EMPTY, Cell, Grid
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY, MAX_MOVES
from wordsworth.lexicon.lexicon import offensive_words
from wordsworth.puzzles.entries import ACROSS, DOWN

EXACT_CELLS, EXACT_NODES = 4, 400_000
PROMISING_CALLS = 16
GRIDS_FOR_AIMS, FEWEST_GRIDS = 60, 3
WORDS_SHOWN = 4
FREQUENT = 0.1  # a word is an aim if it ends up in this share of the rollouts


class LineWord(NamedTuple):
    text: str
    direction: str  # ACROSS or DOWN
    line: int  # which row or column, from 0


class Appraisal:
    def __init__(
        self, observation: Observation, rollouts: ParallelRollouts, solver: engine.Expectimax
    ) -> None:
        self._observation, self._rollouts, self._solver = observation, rollouts, solver

    def candidates(self) -> list[IndexedMove]:
        """Every cell for a given letter; or the likeliest calls, and each cell's best one.

        None completes an offensive word, unless every move does.
        """
        observation, moves = self._observation, [*self._values()]
        moves = [move for move in moves if not self._offends(move)] or moves
        if observation.letter != ANY or observation.empty_cells <= EXACT_CELLS:
            return moves
        best_by_cell = {cell: (cell, letter) for cell, letter in reversed(moves)}
        return list(dict.fromkeys([*moves[:PROMISING_CALLS], *best_by_cell.values()]))

    def _values(self) -> dict[IndexedMove, float]:
        """Of each move, one move deep, the best first."""
        letter, row = self._observation.letter, self._observation.row
        ranked = self._solver.ranked_moves(letter, row, MAX_MOVES, distinct=False)
        return {(cell, letter): value for value, cell, letter in ranked}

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

    def apparent_cost(self, move: IndexedMove) -> float:
        """By the values one move deep, which take no time."""
        values = self._values()
        return max(values.values()) - values.get(move, min(values.values()))

    def makes(self, move: IndexedMove) -> list[LineWord]:
        """The words that the move itself completes."""
        rules = self._observation.rules
        after = score(self._grid_after(move), rules=rules)
        completed = Counter(_words_through(after, divmod(move[0], rules.size)))
        return [word for word, _ in self._commonest_decent(completed)]

    def aims(self, move: IndexedMove, deadline: float = math.inf) -> list[LineWord]:
        """The words that most often come to run through the move's cell."""
        cell = divmod(move[0], self._observation.rules.size)
        outcomes = list(self._outcomes(move, deadline))
        words = Counter(word for scored in outcomes for word in _words_through(scored, cell))
        likeliest = self._commonest_decent(words)
        frequent = [word for word, count in likeliest if count >= FREQUENT * len(outcomes)]
        return frequent or [word for word, count in likeliest[:2] if count > 1]

    def kept_open(self, better: IndexedMove, played: IndexedMove) -> list[LineWord]:
        """The words that earn the most after one move, and that another shuts out of their line."""
        row, column = divmod(played[0], self._observation.rules.size)
        after = self._grid_after(played)
        earnings: Counter[LineWord] = Counter()
        for scored in self._outcomes(better, math.inf):
            across = ACROSS, row, scored.rows[row], after.rows[row]
            down = DOWN, column, scored.columns[column], after.columns[column]
            for direction, index, line, text in (across, down):
                shut_out = [word for word in line.words if not _fits(word.text, text)]
                earnings.update({LineWord(w.text, direction, index): w.points for w in shut_out})
        return [word for word, _ in self._commonest_decent(earnings)]

    def _grid_after(self, move: IndexedMove) -> Grid:
        rules, grid = self._observation.rules, self._observation.view.grid
        return grid.with_letter(divmod(move[0], rules.size), rules.alphabet[move[1]])

    def _outcomes(self, move: IndexedMove, deadline: float) -> Iterator[Score]:
        """The scores of some grids that the move may lead to."""
        rules = self._observation.rules
        for seed in range(GRIDS_FOR_AIMS):
            if seed >= FEWEST_GRIDS and time.monotonic() > deadline:
                return
            cells = self._rollouts.final_grid(move, seed)
            yield score(lines_of(rules).grid(cells), rules=rules)

    def _commonest_decent(self, words: Counter[LineWord]) -> list[tuple[LineWord, int]]:
        """A word that comes in both lines counts as one, in the line where it is commoner."""
        offensive = offensive_words(self._observation.rules.lexicon)
        texts: Counter[str] = Counter()
        for word, count in words.items():
            texts[word.text] += count
        commonest = {word.text: word for word, _ in reversed(words.most_common())}
        decent = [(commonest[text], n) for text, n in texts.most_common() if text not in offensive]
        return decent[:WORDS_SHOWN]


def _words_through(scored: Score, cell: Cell) -> list[LineWord]:
    row, column = cell
    lines = (ACROSS, row, scored.rows[row], column), (DOWN, column, scored.columns[column], row)
    return [
        LineWord(word.text, direction, index)
        for direction, index, line, at in lines
        for word in line.words
        if 0 <= at - word.start < len(word.text)
    ]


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
