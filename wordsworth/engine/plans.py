"""A plan: the same letters in the same cells, to play in every game."""

import random
from array import array
from typing import NamedTuple

from wordsworth._core import NO_LETTER, StopFlag
from wordsworth.engine.annealing import Annealing, Cooling
from wordsworth.game.evaluation import exact_scores
from wordsworth.game.letters import Frequencies, letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import Rules, as_rules
from wordsworth.grid import Grid
from wordsworth.parallel.pool import worker_count
from wordsworth.parallel.threads import map_with_progress
from wordsworth.validation import OnProgress, kernel_seed, reporter, whole_number

RESTARTS = 100
PLANNING = Cooling(0.055, 0.02)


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
    annealing = Annealing(rules, chances, PLANNING)

    def restart(number: int, stop: StopFlag) -> tuple[float, bytes]:
        rng = random.Random(f"{seed} {number}")
        cells = [rng.randrange(len(chances)) for _ in range(calls)]
        cells += [NO_LETTER] * (rules.size**2 - calls)
        rng.shuffle(cells)
        ours = [cell != NO_LETTER for cell in cells]
        return annealing.run(bytes(cells), ours, rng.getrandbits(64), stop)

    found = map_with_progress(restart, range(restarts), threads, lambda n: report(n, restarts))
    _, best_cells = max(found)
    lines, expected = lines_of(rules), array("d", [0])
    exact_scores(lines, chances, many=False).evaluate(best_cells, expected)
    return Plan(lines.grid(best_cells), expected[0])
