"""Finding a few entries that cannot be filled together, in a grid that has no fill."""

import dataclasses
import time
from collections.abc import Sequence

from wordsworth.kernels import fill
from wordsworth.squares.entries import Entry
from wordsworth.squares.filling.portfolio import STEPS_A_TURN
from wordsworth.squares.filling.puzzles import Puzzle, Tables

STEPS_A_PROOF, STEPS_IN_ALL = 20_000, 100_000


class ConflictFinder:
    """Looks at the entries alone, without the included words or the stock of letters."""

    def __init__(self, tables: Tables, deadline: float) -> None:
        self._tables, self._deadline = tables, deadline
        self._query = dataclasses.replace(tables.query, include=(), letters=None)
        self._last_step = tables.steps + STEPS_IN_ALL
        self.is_fillable = False

    def entries_at_fault(self) -> list[Entry]:
        """None of them is needless, if the steps last. Empty if nothing could be shown."""
        puzzle = Puzzle(self._query, self._tables)
        filler = puzzle.filler(seed=0)
        self.is_fillable = self._finds_a_fill(filler, STEPS_A_PROOF)
        if self.is_fillable or not filler.is_exhausted:
            return []
        conflicts = filler.conflicts()
        conflicts_of = {
            entry: sum(conflicts[cell] for cell in cells)
            for entry, cells in zip(puzzle.entries, puzzle.cells, strict=True)
        }
        # Drop halves, then quarters and so on, while the rest still fails.
        suspects = sorted(puzzle.entries, key=conflicts_of.__getitem__)
        size = len(suspects)
        while size > 1:
            size, start = (size + 1) // 2, 0
            while start < len(suspects):
                rest = suspects[:start] + suspects[start + size :]
                if self._has_no_fill(rest):
                    suspects = rest
                else:
                    start += size
        return [entry for entry in puzzle.entries if entry in suspects]

    def _has_no_fill(self, entries: Sequence[Entry]) -> bool:
        steps = min(STEPS_A_PROOF, self._last_step - self._tables.steps)
        if steps <= 0 or time.monotonic() > self._deadline:
            return False
        puzzle = Puzzle(self._query, self._tables, only=entries)
        filler = puzzle.filler(seed=0)
        found = self._finds_a_fill(filler, steps)
        self._tables.steps += filler.steps
        return filler.is_exhausted and not found

    def _finds_a_fill(self, filler: fill.Filler, steps: int) -> bool:
        while (
            filler.steps < steps and not filler.is_exhausted and time.monotonic() < self._deadline
        ):
            if filler.run(min(STEPS_A_TURN, steps - filler.steps), 1):
                return True
        return False
