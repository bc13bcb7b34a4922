"""A plan: the same letters in the same cells in every game, found by simulated annealing."""

import random
from array import array
from typing import NamedTuple

from wordsworth._core import NO_LETTER, StopFlag
from wordsworth.engine.evaluator import chance_evaluator, line_graph
from wordsworth.game.evaluation import exact_scores
from wordsworth.game.letters import Frequencies, letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, as_rules, top_points
from wordsworth.grid import Grid
from wordsworth.kernels import engine
from wordsworth.parallel.pool import worker_count
from wordsworth.parallel.threads import map_with_progress
from wordsworth.validation import OnProgress, kernel_seed, reporter, whole_number

STEPS, STEPS_WITHOUT_GRAPH = 1_000_000, 50_000
RESTARTS = 100
HOT, COLD = 0.055, 0.02  # the first and the last temperature, in top word scores


class Plan(NamedTuple):
    """What `plan` found. The strategy "fixed:plan=GRID" plays it.

    Attributes:
        grid: Our letters. The other callers' letters take the empty cells, in any fixed order.
        expected: Its exact expected score.
    """

    grid: Grid
    expected: float


def plan(
    rules: Rules | None = None,
    *,
    seat: int = 0,
    frequencies: Frequencies = "uniform",
    restarts: int = RESTARTS,
    seed: int = 0,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> Plan:
    """Search for the fixed letters and cells with the highest expected score.

    Args:
        rules: By default the usual ones.
        seat: Whose plan, from 0. It settles how many of the letters are ours to call.
        frequencies: How the others call, as for `evaluate`.
        restarts: How many times to anneal from a random grid. More may find a better plan.
        seed: Chooses those grids. The result does not depend on `threads`.
        threads: How many to search on; by default one for each core.
        progress: Called with the restarts done and the restarts in all.

    Example:
        >>> len(plan(Rules(size=3), restarts=1).grid.empty_cells)  # the other player's four calls
        4
    """
    rules, report = as_rules(rules), reporter(progress)
    calls = rules.callers.count(whole_number("seat", seat, 0, rules.players - 1))
    restarts, seed = whole_number("restarts", restarts, 1, 10**6), kernel_seed(seed)
    chances, threads = letter_chances(frequencies, rules.lexicon), worker_count("threads", threads)
    lines, top = lines_of(rules), top_points(rules)
    evaluator = chance_evaluator(lines, "exact", chances, samples=0)
    steps = STEPS if line_graph(lines) else STEPS_WITHOUT_GRAPH

    def restart(number: int, stop: StopFlag) -> tuple[float, bytes]:
        rng = random.Random(f"{seed} {number}")
        cells = [rng.randrange(len(chances)) for _ in range(calls)]
        cells += [NO_LETTER] * (rules.size**2 - calls)
        rng.shuffle(cells)
        ours = [cell != NO_LETTER for cell in cells]
        with evaluator.borrow() as values:
            annealer = engine.Annealer(values, bytes(cells), ours, rng.getrandbits(64))
            return annealer.cool(steps, HOT * top, COLD * top, stop)

    found = map_with_progress(restart, range(restarts), threads, lambda n: report(n, restarts))
    _, best_cells = max(found)
    expected = array("d", [0])
    exact_scores(lines, chances, many=False).evaluate(best_cells, expected)
    return Plan(lines.grid(best_cells), expected[0])
