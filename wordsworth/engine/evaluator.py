"""What a line of a grid is worth: the line graph, the values on it, and lending them to threads."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from wordsworth.engine.cache import Buffer, cached_tables
from wordsworth.engine.opponents import MIDDLE, Chances, chances_for
from wordsworth.game.evaluation import ChanceMethod
from wordsworth.game.lines import Lines
from wordsworth.game.rules import Rules
from wordsworth.kernels import engine

MOST_DENSE_BYTES = 512 << 20  # for the table of all lines, which building a graph needs
MOST_GRAPH_BYTES = 256 << 20
CONTROL = 0.6  # how much of its share of the calls a line can count on
OPTIMISM = 3.0  # the power mean that stands in for control where there is no graph


class Loan:
    """Not a generator, which is slower: greedy borrows several times a move."""

    def __init__(self, values: engine.LineValues, idle: list[engine.LineValues]) -> None:
        self._values, self._idle = values, idle

    def __enter__(self) -> engine.LineValues:
        return self._values

    def __exit__(self, *_: object) -> None:
        self._idle.append(self._values)


class Evaluator:
    """One set of line values. Each thread borrows a kernel object of its own, as those cache."""

    def __init__(self, make: Callable[[], engine.LineValues]) -> None:
        self._make = make
        self._idle: list[engine.LineValues] = []

    def borrow(self) -> Loan:
        try:
            return Loan(self._idle.pop(), self._idle)
        except IndexError:
            return Loan(self._make(), self._idle)


@lru_cache(maxsize=8)
def chance_evaluator(
    lines: Lines, method: ChanceMethod, chances: Chances, samples: int
) -> Evaluator:
    """The methods of `evaluate` that need no model, line by line."""
    phases = no_phases(lines.rules.size)
    if method == "exact" and (graph := line_graph(lines)):
        return Evaluator(partial(engine.TableValues, graph, solve(graph, chances, 0), phases))
    power = 1.0 if method == "exact" else 0.0
    samples = samples if method == "sample" else 0
    return Evaluator(
        partial(engine.ComputedValues, lines.automaton, chances, phases, power, samples)
    )


def make_values(
    lines: Lines, tables: Buffer, phases: Buffer, network: Buffer = None
) -> engine.LineValues:
    """From tables if the rules have a graph, and else straight from the lexicon."""
    values: engine.LineValues
    if graph := line_graph(lines):
        values = engine.TableValues(graph, tables, phases)
    else:
        chances = chances_for(MIDDLE, lines.rules.lexicon)
        values = engine.ComputedValues(lines.automaton, chances, phases, OPTIMISM, 0)
    if network is not None:
        values.add_network(network)
    return values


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


def solved_table(lines: Lines, control: float) -> "array[float]":
    graph = line_graph(lines)
    if graph is None:
        return array("f")
    return solve(graph, chances_for(MIDDLE, lines.rules.lexicon), control)


def control_of(rules: Rules) -> float:
    return CONTROL / max(rules.players, 2)


def no_phases(size: int) -> "array[float]":
    """Phases that leave every value as it is."""
    return array("f", [1, 0]) * ((size * size + 1) * 2 * size << size)
