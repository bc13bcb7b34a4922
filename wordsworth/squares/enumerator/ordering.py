"""Choosing the order in which to fill a part's entries, which can matter tenfold.

The cost of an order is the number of partial grids that it makes. That is estimated as if the
entries were independent: multiply the number of different readings that each has on the filled
cells, by the chance that the entries which share a cell agree on it.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import mul
from typing import NamedTuple

from wordsworth.grid import Cell
from wordsworth.kernels.enumeration import MERGED_STEPS
from wordsworth.puzzles.entries import ACROSS, DOWN
from wordsworth.squares.enumerator.parts import Part, Slot

# Grids of one or two words have many more candidates to test than later ones.
COST_OF_A_GRID = (50.0, 3.0)
CHEAP = 1e5  # a search this small takes less time than ordering it well
DEAR = 1e10  # one this large is worth a wide search for its order
NARROW_BEAM, WIDE_BEAM = 2, 8


class FillOrder(NamedTuple):
    steps: tuple[int, ...]  # the index of the slot that each fills
    cost: float  # roughly in partial grids
    sizes: tuple[float, ...]  # how many of those wait for each step, and how many the last makes

    @property
    def grids(self) -> float:
        return self.sizes[-1]


class _Partial(NamedTuple):
    """The start of an order."""

    cost: float
    order: tuple[int, ...]
    sizes: tuple[float, ...]
    filled_by: dict[Cell, int]
    log_factors: list[float]  # by slot; their sum is the log of the number of partial grids


def choose_order(part: Part, lead: Sequence[int] = ()) -> FillOrder:
    """The cheapest order found that goes all across or all down, and starts with `lead`."""
    beam_search = _BeamSearch(part)
    directions = {slot.entry.direction for slot in part.slots} & {ACROSS, DOWN}
    if _is_alike_both_ways(part):
        directions.discard(DOWN)
    ways = sorted(directions) or [ACROSS]
    best = min((beam_search.run(way, lead, 1) for way in ways), key=_rank)
    if best.cost > CHEAP * len(part.slots):
        width = WIDE_BEAM if best.cost > DEAR and len(part.slots) <= 32 else NARROW_BEAM
        best = min(best, *(beam_search.run(way, lead, width) for way in ways), key=_rank)
    first_two = best.order[:2]
    if not lead and len({part.slots[index].candidates for index in first_two}) == 1:
        # Either way they make the same grids, but the first one's words make the tasks.
        first_two = tuple(
            sorted(first_two, key=lambda i: beam_search.unevenness(i, best.order[:3]))
        )
    return FillOrder(first_two + best.order[2:], best.cost, best.sizes)


def _is_alike_both_ways(part: Part) -> bool:
    if part.placed or part.pattern != part.pattern.transposed():
        return False
    return not (part.misses or part.has_two_lists)


def with_the_rest(order: Sequence[int], count: int) -> list[int]:
    """Then the slots that it leaves out, backwards, so that any loose ones come first."""
    return [*order, *(index for index in reversed(range(count)) if index not in order)]


def reading_orders(slots: Sequence[Slot], order: Sequence[int]) -> list[list[Cell]]:
    """Each slot's open cells, in the order in which they get filled."""
    step_of: dict[Cell, int] = {}
    turn_of_line: dict[int, int] = {}
    is_square = len({len(slot.entry.cells) for slot in slots}) == 1
    for step, slot in enumerate(slots[index] for index in with_the_rest(order, len(slots))):
        if step >= len(order) and step_of.keys() >= slot.open_cells.keys():
            continue
        step_of = dict.fromkeys(slot.open_cells, step) | step_of
        row, column = slot.entry.cells[0]
        if is_square:
            turn_of_line.setdefault(column if slot.entry.direction == DOWN else row, step)

    # The kernel searches once for words that differ only in a last cell that nothing crosses.
    crossings = Counter(cell for slot in slots for cell in slot.open_cells)
    last = {cell for cell, step in step_of.items() if crossings[cell] == 1 and step < MERGED_STEPS}

    def reading_order(slot: Slot) -> list[Cell]:
        # A word's own cells could go in any order. In this one, rows and columns share a trie.
        def place(cell: Cell) -> tuple[int, bool, int]:
            row, column = slot.entry.cells[slot.open_cells[cell]]
            line = row if slot.entry.direction == DOWN else column  # the one that crosses here
            return step_of[cell], cell in last, turn_of_line.get(line, len(slots) + line)

        return sorted(slot.open_cells, key=place)

    return [reading_order(slot) for slot in slots]


class _BeamSearch:
    def __init__(self, part: Part) -> None:
        self.slots = part.slots
        self._stops_early = len(part.loose) > 1  # and leaves the loose entries' cells open
        self.through: dict[Cell, list[int]] = {}
        for index, slot in enumerate(self.slots):
            for cell in slot.open_cells:
                self.through.setdefault(cell, []).append(index)
        self._shares = [_letter_shares(slot) for slot in self.slots]
        self._factors: dict[tuple[int | None, ...], float] = {}
        self._agreements: dict[tuple[int, int], float] = {}

    def run(self, direction: str, lead: Sequence[int], width: int) -> _Partial:
        beam, finished = [self._after(lead)], []
        while beam:
            reached: dict[frozenset[int], _Partial] = {}
            for partial in beam:
                choices = self._choices(partial, direction)
                if not choices:
                    finished.append(partial)
                for after in (self._step(partial, index) for index in choices):
                    key = frozenset(after.order)
                    if key not in reached or _rank(after) < _rank(reached[key]):
                        reached[key] = after
            beam = sorted(reached.values(), key=_rank)
            if beam and len(beam[0].order) > 3 and sum(beam[0].log_factors) < math.log(CHEAP):
                width = 1  # the search has all but died out by now
            if width == 1 or (beam and len(beam[0].order) > 1):
                del beam[width:]
        return min(finished, key=_rank)

    def unevenness(self, index: int, opening: Sequence[int]) -> float:
        """How much a slot's words differ in their numbers of ways to fill the opening slots."""
        filled, ratio = {cell for i in opening for cell in self.slots[i].open_cells}, 1.0
        for cell, ours in self._shares[index].items():
            for slot in (self.slots[i] for i in self.through[cell] if i != index):
                cells = [each for each in slot.open_cells if each in filled]
                _, shares = slot.candidates.project(tuple(map(slot.open_cells.__getitem__, cells)))
                pairs = list(zip(ours, shares[cells.index(cell)], strict=True))
                mean, mean_square = (sum(a * b**power for a, b in pairs) for power in (1, 2))
                ratio *= mean_square / (mean**2 or 1)
        return float(f"{ratio:.8g}")

    def _after(self, order: Sequence[int]) -> _Partial:
        return reduce(self._step, order, _Partial(0.0, (), (1.0,), {}, [0.0] * len(self.slots)))

    def _choices(self, partial: _Partial, direction: str) -> list[int]:
        unfinished = [
            index
            for index, slot in enumerate(self.slots)
            if not partial.filled_by.keys() >= slot.open_cells.keys()
        ]
        # Cells that no entry in this direction covers are left for the end.
        ours = [i for i in unfinished if self.slots[i].entry.direction == direction]
        return ours if ours or self._stops_early else unfinished

    def _step(self, partial: _Partial, index: int) -> _Partial:
        new = [cell for cell in self.slots[index].open_cells if cell not in partial.filled_by]
        filled_by = partial.filled_by | dict.fromkeys(new, index)
        factors = partial.log_factors.copy()
        for crossed in {other for cell in new for other in self.through[cell]}:
            factors[crossed] = self._log_factor(crossed, filled_by)
        steps = len(partial.order)
        weight = COST_OF_A_GRID[steps] if steps < len(COST_OF_A_GRID) else 1.0
        size = math.exp(min(sum(factors), 500))
        cost, order = partial.cost + weight * size, (*partial.order, index)
        return _Partial(cost, order, (*partial.sizes, size), filled_by, factors)

    def _log_factor(self, index: int, filled_by: dict[Cell, int]) -> float:
        slot = self.slots[index]
        key = (index, *map(filled_by.get, slot.open_cells))
        if key not in self._factors:
            cells = [cell for cell in slot.open_cells if cell in filled_by]
            readings, shares = slot.candidates.project(tuple(slot.open_cells[c] for c in cells))
            factor = math.log(readings)
            for cell, share in zip(cells, shares, strict=True):
                if filled_by[cell] != index:
                    factor += self._log_agreement(share, self._shares[filled_by[cell]][cell])
            self._factors[key] = factor
        return self._factors[key]

    def _log_agreement(self, ours: list[float], theirs: list[float]) -> float:
        key = id(ours), id(theirs)  # candidates keep their shares, and many slots have the same
        if key not in self._agreements:
            self._agreements[key] = math.log(sum(map(mul, ours, theirs)) or 1e-30)
        return self._agreements[key]


def _letter_shares(slot: Slot) -> dict[Cell, list[float]]:
    _, shares = slot.candidates.project(tuple(range(slot.candidates.length)))
    return {cell: shares[position] for cell, position in slot.open_cells.items()}


def _rank(partial: _Partial) -> tuple[float, tuple[int, ...]]:
    # Rounded, so that the last bits of a logarithm cannot decide between equal orders.
    return float(f"{partial.cost:.8g}"), partial.order
