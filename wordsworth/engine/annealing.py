"""Improving whole grids by simulated annealing."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from wordsworth.engine.graph import line_graph
from wordsworth.engine.valuation import evaluator_values
from wordsworth.game.letters import letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.game.scoring import score
from wordsworth.grid import Cell, Grid
from wordsworth.kernels import engine
from wordsworth.validation import kernel_seed

STEPS, STEPS_WITHOUT_GRAPH = 1_000_000, 50_000


class Cooling(NamedTuple):
    """The first and the last temperature, in top word scores."""

    hot: float
    cold: float


ARRANGING = Cooling(0.145, 0.08)


class Annealing:
    """Seeks the highest expected score when empty cells get letters by `chances`.

    Threads may share one.
    """

    def __init__(self, rules: Rules, chances: tuple[float, ...], cooling: Cooling) -> None:
        lines, top = lines_of(rules), top_points(rules)
        self._valuation = evaluator_values(lines, "exact", chances, samples=0)
        self._steps = STEPS if line_graph(lines) else STEPS_WITHOUT_GRAPH
        self._hot, self._cold = cooling.hot * top, cooling.cold * top

    def run(self, cells: bytes, free: Sequence[bool], seed: int) -> tuple[float, bytes]:
        """Move the cells about, and respell the `free` ones. Returns the best value and cells."""
        with self._valuation.borrow() as values:
            annealer = engine.Annealer(values, cells, free, seed)
            return annealer.cool(self._steps, self._hot, self._cold)


def best_arrangement(
    grid: Grid, rules: Rules, restarts: int, seed: int, free: Collection[Cell] = ()
) -> Grid:
    """The highest-scoring grid found with a grid's letters, and never a worse one.

    The letters that start in `free` cells may be exchanged for any others.
    """
    lines, found = lines_of(rules), [grid]
    is_free = [cell in free for cell in Grid.empty(rules.size).empty_cells]
    annealing = Annealing(rules, letter_chances("uniform", rules.lexicon), ARRANGING)
    for number in range(restarts):
        _, cells = annealing.run(lines.cells(grid), is_free, kernel_seed(seed + number))
        found.append(lines.grid(cells))
    return max(found, key=lambda each: score(each, rules=rules).total)
