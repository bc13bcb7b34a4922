"""The best whole grids: a fixed plan to play every game, and the best use of known letters."""

import random
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from wordsworth.engine.graph import line_graph
from wordsworth.engine.valuation import evaluator_values
from wordsworth.errors import whole_number
from wordsworth.game.letters import LetterModel, letter_chances
from wordsworth.game.lines import NO_LETTER, lines_of
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.scoring import evaluate, kernel_seed, score
from wordsworth.grid import Cell, Grid
from wordsworth.kernels import engine
from wordsworth.parallel.pool import worker_count

RESTARTS = 100
STEPS = 1_000_000
STEPS_WITHOUT_GRAPH = 50_000
# As shares of the highest points for a word.
PLAN_TEMPERATURES = (0.055, 0.02)
ANAGRAM_TEMPERATURES = (0.145, 0.08)


class Plan(NamedTuple):
    grid: Grid  # our letters; the other callers' letters take the empty cells, in any fixed order
    expected: float


def plan(
    rules: Rules | None = None,
    *,
    seat: int = 0,
    frequencies: LetterModel = "uniform",
    restarts: int = RESTARTS,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Plan:
    """Search for the letters and cells with the highest exact expected score, for one seat.

    The search is by annealing, so more `restarts` may find a better plan.
    """
    rules = as_rules(rules)
    calls = rules.callers.count(whole_number("seat", seat, 0, rules.players - 1))
    restarts, seed = whole_number("restarts", restarts, 1, 10**6), kernel_seed(seed)
    lines, chances = lines_of(rules), letter_chances(frequencies, rules.lexicon)
    valuation = evaluator_values(lines, "exact", chances, 0)

    def restart(number: int) -> tuple[float, bytes]:
        rng = random.Random(f"{seed} {number}")
        cells = [rng.randrange(len(chances)) for _ in range(calls)]
        cells += [NO_LETTER] * (rules.size**2 - calls)
        rng.shuffle(cells)
        with valuation.borrow() as values:
            free = [cell != NO_LETTER for cell in cells]
            annealer = engine.Annealer(values, bytes(cells), free, rng.getrandbits(64))
            return annealer.cool(_steps(rules), *_scaled(PLAN_TEMPERATURES, rules))

    found = []
    pool = ThreadPoolExecutor(worker_count("threads", threads))
    try:
        for result in pool.map(restart, range(restarts)):
            found.append(result)
            if progress:
                progress(len(found), restarts)
    finally:
        pool.shutdown(cancel_futures=True)
    grid = lines.grid(max(found)[1])
    return Plan(grid, evaluate(grid, frequencies=chances, rules=rules))


def best_arrangement(
    grid: Grid, rules: Rules, restarts: int, seed: int, free: Collection[Cell] = ()
) -> Grid:
    """The highest-scoring grid found with a grid's letters, and never a worse one.

    The letters that start in `free` cells may be exchanged for any others.
    """
    lines, best = lines_of(rules), grid
    marks = [cell in free for cell in Grid.empty(rules.size).empty_cells]
    valuation = evaluator_values(lines, "exact", letter_chances("uniform", rules.lexicon), 0)
    with valuation.borrow() as values:
        for number in range(restarts):
            annealer = engine.Annealer(values, lines.cells(grid), marks, kernel_seed(seed + number))
            _, cells = annealer.cool(_steps(rules), *_scaled(ANAGRAM_TEMPERATURES, rules))
            best = max(best, lines.grid(cells), key=lambda each: score(each, rules=rules).total)
    return best


def _steps(rules: Rules) -> int:
    return STEPS if line_graph(lines_of(rules)) else STEPS_WITHOUT_GRAPH


def _scaled(temperatures: tuple[float, float], rules: Rules) -> tuple[float, float]:
    top = max(rules.points.values())
    return temperatures[0] * top, temperatures[1] * top
