"""Carrying a model over to another word list with the same alphabet.

A model's value for a line is the value solved from the list, plus a learned correction. So a
line's new value is the one solved from the new list, plus the same line's old correction.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordsworth.engine.cache import Buffer
from wordsworth.engine.graph import graph_tables
from wordsworth.engine.line_values import control_of, solved_table
from wordsworth.engine.model import Floats
from wordsworth.game.lines import Lines
from wordsworth.game.rules import default_rules

States = NDArray[np.int64]
STEPS_PER_POINT = 4096  # the precision at which values are compared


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


def carry_tables(tables: Floats, old: Lines, new: Lines) -> Floats:
    """A model's tables for `old`, by kind of caller, place and state, as tables for `new`."""
    control = control_of(default_rules())
    old_solved, new_solved = (np.array(solved_table(each, control)) for each in (old, new))
    if not len(old_solved):  # only the new lines have a graph, so there is nothing to correct
        return np.tile(new_solved, (*tables.shape[:-1], 1))
    matches = _matching_states(_Graph(old), old_solved, _Graph(new), new_solved)
    return np.ascontiguousarray(new_solved + (tables - old_solved)[..., matches])


def carry_weights(parts: Sequence[Buffer], old: Lines, new: Lines) -> list[Buffer]:
    """The same, for the bytes of each kind of caller's tables, phases and network in turn."""
    tables = np.stack([np.frombuffer(part, np.float32) for part in parts[::3]])
    by_place = tables.reshape(len(tables), old.rules.size, tables.shape[1] // old.rules.size)
    carried = list(parts)
    carried[::3] = [bytearray(each.tobytes()) for each in carry_tables(by_place, old, new)]
    return carried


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
