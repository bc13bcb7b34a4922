"""A plain version of the engine's model of a player, whose line values are expected scores."""

import reference
from samples import GREEK

from wordsworth import Grid
from wordsworth.engine.evaluator import line_graph, no_phases, solve
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine

CHANCES = dict(zip(GREEK, (0.2, 0.5, 0.3), strict=False))
CALL_POLICIES = [(0.5, 0, 0.8), (0.3, 1.5, 2)]  # share, spite and temperature; chance has the rest


def kernel_values(rules):
    chances = list(CHANCES.values())
    return engine.ComputedValues(lines_of(rules).automaton, chances, no_phases(rules.size), 1, 0)


def table_values(rules):
    graph = line_graph(lines_of(rules))
    return engine.TableValues(graph, solve(graph, list(CHANCES.values()), 0), no_phases(rules.size))


def alternating_turns(rules, *, follow_row=False):
    callers = [(engine.US, engine.CHANCE)[turn % 2] for turn in range(rules.size**2)]
    return engine.Turns(callers, list(CHANCES.values()), follow_row=follow_row)


def kernel_call_mixture():
    return engine.CallMixture(CALL_POLICIES, list(CHANCES.values()))


def cells_of(rules, rows):
    return lines_of(rules).cells(Grid.parse("/".join(rows)))


def kernel_particles(rules, weights):
    by_cells = {cells_of(rules, rows): weight for rows, weight in weights.items()}
    return engine.Particles(rules.size, len(CHANCES), by_cells)


def relettered(rows):
    return tuple(row.translate(str.maketrans(GREEK[:3], GREEK[1:3] + GREEK[0])) for row in rows)


def scorer(rules):
    words = set(rules.lexicon)
    return lambda rows: reference.grid_score(rows, words, rules.points, rules.scoring)


def value(rules, rows):
    return reference.expected_score(rows, set(rules.lexicon), rules.points, CHANCES, rules.scoring)


def placings(rules, rows, letter, row=None):
    """The value of each grid that the letter may make."""
    cells = Grid.parse("/".join(rows)).empty_cells
    legal = [cell for cell in cells if cell[0] == row] or cells
    grids = [reference.written(rows, cell, letter) for cell in legal]
    return {grid: value(rules, grid) for grid in grids}


def gains(rules, rows):
    return {letter: max(placings(rules, rows, letter).values()) for letter in CHANCES}


def choice_chances(values, temperature):
    best = max(values.values())
    weights = {
        key: (temperature / (temperature + best - each)) ** 4 for key, each in values.items()
    }
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


def calls_by_policy(own, target):
    """For each policy, the chances of a caller to whom the letters are worth `own`."""
    return [
        choice_chances(
            {letter: own[letter] - spite * target[letter] for letter in own}, temperature
        )
        for _, spite, temperature in CALL_POLICIES
    ]


def call_chance(own, target, letter):
    shares = [share for share, _, _ in CALL_POLICIES]
    by_policy = zip(shares, calls_by_policy(own, target), strict=True)
    return (1 - sum(shares)) * CHANCES[letter] + sum(s * calls[letter] for s, calls in by_policy)
