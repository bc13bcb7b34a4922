"""The line graph of a set of rules, where it is small enough to have."""

from array import array
from collections.abc import Sequence
from functools import lru_cache

from wordsworth.engine.cache import Buffer, cached_tables
from wordsworth.game.lines import Lines
from wordsworth.kernels import engine

MOST_DENSE_BYTES = 512 << 20  # for the table of all lines, which building a graph needs
MOST_GRAPH_BYTES = 256 << 20


@lru_cache(maxsize=4)
def line_graph(lines: Lines) -> engine.LineGraph | None:
    if not (tables := graph_tables(lines)):
        return None
    scores, patterns, successors = tables
    size, letters = lines.rules.size, len(lines.alphabet)
    return engine.LineGraph(size, letters, scores.cast("I"), patterns, successors.cast("I"))


def graph_tables(lines: Lines) -> list[memoryview]:
    """The scores, patterns and successors of the graph; or nothing, if it is too large."""
    if 4 * (len(lines.alphabet) + 1) ** lines.rules.size > MOST_DENSE_BYTES:
        return []

    def build() -> Sequence[Buffer]:
        built = engine.GraphBuilder(lines.automaton, MOST_GRAPH_BYTES).build()
        return [array("I", built[0]), *built[1:]] if built else []

    return cached_tables(f"graph-{lines.digest}", build)


def solve(graph: engine.LineGraph, chances: Sequence[float], control: float) -> "array[float]":
    """Each state's expected score, if we choose a share `control` of the letters to come."""
    values = array("f", bytes(4 * graph.state_count))
    graph.solve(chances, control, values)
    return values


def no_phases(size: int) -> "array[float]":
    """Phases that leave every value as it is."""
    return array("f", [1, 0]) * ((size * size + 1) * 2 * size << size)
