"""The best weights that can be had for any rules without playing a game.

The shipped model's phases and networks name no letter, and they hold the best layout that its long
training found. So they suit any game of its size. Its tables need its letters and points.
"""

import numpy as np

from wordsworth.engine.graph import line_graph, no_phases, solve
from wordsworth.engine.kinds import DICE_KINDS, MIDDLE, kinds_of_caller
from wordsworth.engine.line_values import control_of, solved_table
from wordsworth.engine.model import Floats, parse_model
from wordsworth.engine.shipped import SHIPPED_MODEL, suits_shipped_tables, usual_lines
from wordsworth.engine.training_state import Weights
from wordsworth.engine.transfer import carry_tables
from wordsworth.game.lines import Lines
from wordsworth.game.rules import USUAL_SIZE, default_rules, top_points
from wordsworth.kernels.engine import initialise_network, network_size


def head_start(lines: Lines) -> list[Weights]:
    """For each kind of dice. A short training has no league."""
    size, graph = lines.rules.size, line_graph(lines)
    solved = np.tile(np.array(solved_table(lines, control_of(default_rules()))), (size, 1))
    if size != USUAL_SIZE or graph is None:
        return [
            Weights(solved.copy(), np.array(no_phases(size)), _blank_network()) for _ in DICE_KINDS
        ]

    model = parse_model(SHIPPED_MODEL.read_bytes(), SHIPPED_MODEL)
    if not suits_shipped_tables(lines):
        model.tables = np.tile(solved, (len(DICE_KINDS), 1, 1))
    elif lines.digest != usual_lines().digest:
        model.tables = carry_tables(model.tables[: len(DICE_KINDS)], usual_lines(), lines)
    top_score = solve(graph, kinds_of_caller(lines.rules.lexicon)[MIDDLE], control=1)[-1]
    shifts = model.phases[:, 1::2]
    shifts *= top_score / top_points(default_rules())
    return [Weights(model.tables[k], model.phases[k], model.networks[k]) for k in DICE_KINDS]


def _blank_network() -> Floats:
    network = np.empty(network_size(), np.float32)
    initialise_network(network, 0)
    return network
