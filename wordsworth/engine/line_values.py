"""Making the kernels' line values, from tables that are solved or learned."""

from array import array

from wordsworth.engine.cache import Buffer
from wordsworth.engine.graph import line_graph, solve
from wordsworth.engine.kinds import MIDDLE, kinds_of_caller
from wordsworth.game.lines import Lines
from wordsworth.game.rules import Rules
from wordsworth.kernels import engine

CONTROL = 0.6  # how much of its share of the calls a line can count on
OPTIMISM = 3.0  # the power mean that stands in for control where there is no graph


def make_values(
    lines: Lines, tables: Buffer, phases: Buffer, network: Buffer = None
) -> engine.LineValues:
    """From tables if the rules have a graph, and else straight from the lexicon."""
    values: engine.LineValues
    if graph := line_graph(lines):
        values = engine.TableValues(graph, tables, phases)
    else:
        chances = kinds_of_caller(lines.rules.lexicon)[MIDDLE]
        values = engine.ComputedValues(lines.automaton, chances, phases, OPTIMISM, 0)
    if network is not None:
        values.add_network(network)
    return values


def solved_table(lines: Lines, control: float) -> "array[float]":
    graph = line_graph(lines)
    if graph is None:
        return array("f")
    return solve(graph, kinds_of_caller(lines.rules.lexicon)[MIDDLE], control)


def control_of(rules: Rules) -> float:
    return CONTROL / max(rules.players, 2)
