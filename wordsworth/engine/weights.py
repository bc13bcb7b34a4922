"""Learned weights as arrays: their files, and carrying them over to other rules.

The formats are in docs/formats.md. A warm cache does without this module, and so without numpy.
"""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.format import read_array
from numpy.typing import NDArray

from wordsworth import storage
from wordsworth.engine.evaluator import (
    control_of,
    graph_tables,
    line_graph,
    no_phases,
    solve,
    solved_table,
)
from wordsworth.engine.opponents import CHANCE_TYPES, MIDDLE, OpponentType, chances_for
from wordsworth.errors import InputError
from wordsworth.game.lines import Lines
from wordsworth.game.rules import default_rules, top_points
from wordsworth.kernels import engine
from wordsworth.validation import real_number

VERSION = 4  # of model files, and of training files
# Earlier versions name no types, and have these in this order; version 1 only the first five.
UNNAMED_TYPES = (
    "spiteful", "uniform", "middle", "english", "builder",
    "cooperative", "competitive-1", "competitive-2", "competitive-3",
)  # fmt: skip
# Before version 4 a network had no inputs from a dive, and so lacks this run of its weights.
DIVE_WEIGHTS = range(10_848, 11_232)
STEPS_TO_TOP_SCORE = 1024  # the precision that values are stored at
STEPS_PER_POINT = 4096  # and at which they are compared, to match the states of two graphs
MOST_BYTES = 2 << 30
LARGEST_VALUE = 1e6

Floats = NDArray[np.float32]
States = NDArray[np.int64]


class Weights(NamedTuple):
    """All that is learned about one type of opponent."""

    tables: Floats  # by a line's index and state; with no states if the rules have no graph
    phases: Floats
    network: Floats

    def copied(self) -> "Weights":
        return Weights(*map(np.copy, self))


ByType = dict[OpponentType, Weights]


def solved_weights(lines: Lines, control: float, seed: int = 0) -> Weights:
    """Those that need no games: the network corrects nothing yet."""
    size, network = lines.rules.size, np.empty(engine.network_size(), np.float32)
    engine.initialise_network(network, seed)
    table = np.array(solved_table(lines, control), np.float32)
    return Weights(np.tile(table, (size, 1)), np.array(no_phases(size)), network)


def stacked(weights: Mapping[Any, Weights]) -> list[Floats]:
    """The tables, the phases and the networks of them all."""
    return [np.stack(part) for part in zip(*weights.values(), strict=True)]


def unstacked(parts: Sequence[NDArray[Any]], version: int) -> list[Weights]:
    """Kernels choose a move by comparing values, and with NaN or an overflow they find none."""
    for part in parts:
        if part.dtype.kind != "f" or not (np.abs(part) < np.float32(LARGEST_VALUE)).all():
            raise ValueError("it holds values that are too large, or are not numbers")
    tables, phases, networks = (np.ascontiguousarray(part, np.float32) for part in parts)
    if version < 4:
        networks = np.insert(networks, [DIVE_WEIGHTS.start] * len(DIVE_WEIGHTS), 0, axis=1)
    return [Weights(*each) for each in zip(tables, phases, networks, strict=True)]


def archive(kind: str, about: dict[str, Any], arrays: dict[str, Any]) -> bytes:
    """An .npz file, with no timestamps, so that the same arrays give the same bytes."""
    header = {"format": f"wordsworth-{kind}", "version": VERSION, **about}
    arrays = arrays | {"about": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as members:
        for name, array in arrays.items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            member = zipfile.ZipInfo(f"{name}.npy")
            members.writestr(member, content.getvalue(), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def parse_archive(data: bytes, kind: str, source: object) -> tuple[dict[str, Any], dict[str, Any]]:
    arrays = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as members:
            if sum(member.file_size for member in members.infolist()) > MOST_BYTES:
                raise ValueError("too large")
            for name in members.namelist():
                content = io.BytesIO(members.read(name))
                arrays[name.removesuffix(".npy")] = read_array(content, allow_pickle=False)
        header = arrays.pop("about").tobytes()
    except Exception:  # zipfile, its codecs and NumPy each raise many kinds, and document few
        raise InputError(f"{source} is not a wordsworth {kind} file, or is damaged") from None
    return storage.parse_document(header, kind, VERSION, source), arrays


def _corrections(tables: Floats, solved: Floats) -> tuple[NDArray[np.int16], float]:
    step = max(float(solved.max(initial=0)), 1) / STEPS_TO_TOP_SCORE
    return np.rint((tables - solved) / step).clip(-32768, 32767).astype("<i2"), step


def as_stored(weights: Weights, solved: Floats) -> Weights:
    """What a model file would give back."""
    corrections, step = _corrections(weights.tables, solved)
    return weights._replace(tables=solved + np.float32(step) * corrections)


def model_file(about: dict[str, Any], weights: ByType, solved: Floats) -> bytes:
    """Tables are stored as corrections to the solved one, most of which are zero."""
    tables, phases, networks = stacked(weights)
    corrections, step = _corrections(tables, solved)
    arrays = {"solved": solved, "corrections": corrections, "phases": phases, "networks": networks}
    return archive("model", about | {"types": list(weights), "step": step}, arrays)


def parse_model(data: bytes, source: object, close: Sequence[Lines]) -> ByType:
    """The weights in a file that was trained for any of the `close` lines, for the first."""
    about, arrays = parse_archive(data, "model", source)
    trained_for = next((lines for lines in close if lines.digest == about.get("lines")), None)
    if trained_for is None:
        raise InputError(f"{source} was trained for other words, points, scoring or size")
    with storage.fields_of(source):
        solved, corrections = arrays["solved"], arrays["corrections"]
        if corrections.dtype != "<i2" or corrections.shape[2:] != solved.shape or solved.ndim != 1:
            raise ValueError("its tables have the wrong shape or type")
        step = np.float32(real_number("its step", about["step"], 0, LARGEST_VALUE))
        parts = solved + step * corrections, arrays["phases"], arrays["networks"]
        found = unstacked(parts, about["version"])
        names = about["types"] if about["version"] >= 3 else UNNAMED_TYPES[: len(found)]
        weights = dict(zip(map(OpponentType, names), found, strict=True))
        if len(weights) < len(found) or not weights.keys() >= set(CHANCE_TYPES):
            raise ValueError("it repeats a type of opponent, or lacks one")
        check_shapes(found, trained_for)
    in_order = {opponent: weights[opponent] for opponent in OpponentType if opponent in weights}
    return carried(in_order, trained_for, close[0])


def check_shapes(found: Sequence[Weights], lines: Lines) -> None:
    size, graph = lines.rules.size, line_graph(lines)
    states = graph.state_count if graph else 0
    shapes = [(size, states), (len(no_phases(size)),), (engine.network_size(),)]
    if any([part.shape for part in weights] != shapes for weights in found):
        raise ValueError("its tables have the wrong shape")


def borrowed(shipped: ByType, lines: Lines, tables_for: Lines | None) -> ByType:
    """The shipped model's weights against chance, for any game of its size that has a graph.

    Its phases and networks name no letter, and hold the best layout that its long training found.
    Its tables need its letters and points: without `tables_for`, solved ones take their place.
    """
    weights = {opponent: shipped[opponent] for opponent in CHANCE_TYPES}
    if tables_for:
        weights = carried(weights, tables_for, lines)
    else:
        solved = solved_weights(lines, control_of(default_rules())).tables
        weights = {key: each._replace(tables=solved.copy()) for key, each in weights.items()}
    graph = line_graph(lines)
    assert graph
    top_score = solve(graph, chances_for(MIDDLE, lines.rules.lexicon), control=1)[-1]
    for each in weights.values():
        shifts = each.phases[1::2]
        shifts *= top_score / top_points(default_rules())
    return weights


def rotated(weights: Weights, lines: Lines) -> Weights:
    """With the layout turned by half a turn, for a list whose words start as ours end.

    Tables name letters, and so cannot turn: solved ones take their place.
    """
    size, network = lines.rules.size, weights.network.copy()
    reversed_patterns = [int(f"{pattern:0{size}b}"[::-1], 2) for pattern in range(1 << size)]
    engine.rotate_network(network, size, reversed_patterns)
    phases = weights.phases.reshape(-1, size, 1 << size, 2)[:, ::-1, reversed_patterns]
    tables = solved_weights(lines, control_of(default_rules())).tables
    return Weights(tables, phases.flatten(), network)


def carried(weights: ByType, old: Lines, new: Lines) -> ByType:
    """For another word list with the same alphabet.

    A model's value for a line is the value solved from the list, plus a learned correction. So a
    line's new value is the one solved from the new list, plus the same line's old correction.
    """
    if old.digest == new.digest or not line_graph(new):
        return weights
    control, tables = control_of(default_rules()), stacked(weights)[0]
    old_solved, new_solved = (np.array(solved_table(each, control)) for each in (old, new))
    if line_graph(old):
        matches = _matching_states(_Graph(old), old_solved, _Graph(new), new_solved)
        tables = np.ascontiguousarray(new_solved + (tables - old_solved)[..., matches])
    else:  # there is nothing to correct
        tables = np.tile(new_solved, (*tables.shape[:-1], 1))
    pairs = zip(weights, tables, strict=True)
    return {opponent: weights[opponent]._replace(tables=own) for opponent, own in pairs}


class _Graph:
    """The tables of kernels/engine/graph.pxi, in which the empty line is the last state."""

    def __init__(self, lines: Lines) -> None:
        _, patterns, successors = graph_tables(lines)
        bits = np.array([pattern.bit_count() for pattern in range(256)])
        self.empty_cells = bits[np.frombuffer(patterns, np.uint8)]
        self._first_rows = np.cumsum(self.empty_cells) - self.empty_cells
        self._rows = np.frombuffer(successors, np.uint32).reshape(-1, len(lines.alphabet))

    def successors(self, states: States, nth_empty_cell: int) -> States:
        rows = self._rows[self._first_rows[states] + nth_empty_cell]
        return np.asarray(rows, np.int64).ravel()


def _matching_states(old: _Graph, old_solved: Floats, new: _Graph, new_solved: Floats) -> States:
    """For each new state, an old one that the same letters lead to.

    A state stands for many lines, which the old graph may tell apart. Of their states, the
    one with the nearest value is taken.
    """
    # A candidate is its distance in the high half and its state in the low, so the least is best.
    best = np.full(len(new_solved), np.iinfo(np.int64).max)
    best[-1] = len(old_solved) - 1
    low_half = 2**32 - 1
    for empty_cells in range(new.empty_cells[-1], 0, -1):
        states = np.flatnonzero(new.empty_cells == empty_cells)
        for nth in range(empty_cells):
            reached = new.successors(states, nth)
            candidates = old.successors(best[states] & low_half, nth)
            distances = np.abs(new_solved[reached] - old_solved[candidates]) * STEPS_PER_POINT
            np.minimum.at(best, reached, distances.astype(np.int64) << 32 | candidates)
    return np.asarray(best & low_half)
