"""Improving whole grids by simulated annealing."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from wordsworth._core import StopFlag
from wordsworth.engine.graph import line_graph
from wordsworth.engine.valuation import evaluator_values
from wordsworth.game.letters import letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, top_points
from wordsworth.game.scoring import score
from wordsworth.grid import Cell, Grid
from wordsworth.kernels import engine
from wordsworth.parallel.mapping import map_with_progress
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

    def run(
        self, cells: bytes, free: Sequence[bool], seed: int, stop: StopFlag
    ) -> tuple[float, bytes]:
        """Move the cells about, and respell the `free` ones. Returns the best value and cells."""
        with self._valuation.borrow() as values:
            annealer = engine.Annealer(values, cells, free, seed)
            return annealer.cool(self._steps, self._hot, self._cold, stop)


def best_arrangement(
    grid: Grid, rules: Rules, restarts: int, seed: int, free: Collection[Cell] = ()
) -> Grid:
    """The highest-scoring grid found with a grid's letters, and never a worse one.

    The letters that start in `free` cells may be exchanged for any others.
    """
    lines = lines_of(rules)
    is_free = [cell in free for cell in Grid.empty(rules.size).empty_cells]
    annealing = Annealing(rules, letter_chances("uniform", rules.lexicon), ARRANGING)

    def restart(number: int, stop: StopFlag) -> Grid:
        _, cells = annealing.run(lines.cells(grid), is_free, kernel_seed(seed + number), stop)
        return lines.grid(cells)

    # On a thread of its own, since this one hears no Ctrl-C while it is in a kernel.
    found = map_with_progress(restart, range(restarts), threads=1, report=lambda _: None)
    return max([grid, *found], key=lambda each: score(each, rules=rules).total)
