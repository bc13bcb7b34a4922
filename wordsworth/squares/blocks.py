"""Placing blocks: with half-turn symmetry, no run under three cells, and the rest connected.

A set of cells is an integer, with a bit for each character of the grid's text. Shifting it by one
moves it across, and the separators keep it from wrapping round.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator
from itertools import product

from wordsworth.grid import BLOCK, Cell, unchecked_grid
from wordsworth.squares.query import Query
from wordsworth.squares.vocabulary import Vocabulary

FEW_CELLS = 64  # a grid this small has few enough layouts to list and sort
DRAWN_FOR_ONE_LISTED = 8
SITES_COMPARED, SITES_TRIED = 12, 200
CROSSING_COST = 2.75  # minus the log of the chance that two words agree on a letter
AMPLE = 1.8  # the most that an entry counts for, or every word would have three letters


class Layouts:
    """The ways to place a query's blocks. Each is given as a query that places none."""

    def __init__(self, query: Query, vocabulary: Vocabulary) -> None:
        self._query, self._vocabulary = query, vocabulary
        self._rows, self._columns = query.pattern.shape
        self._stride = self._columns + 1
        cells = list(product(range(self._rows), range(self._columns)))
        self._everything = self._bits(cells)
        self._orbits = list(dict.fromkeys(map(self._orbit, cells)))
        given = [cell for cell in cells if query.pattern[cell] == BLOCK]
        lettered = [c for c in cells if query.pattern[c].isalpha() or c in query.classes]
        self._given, self._kept = self._with_orbits(given), self._with_orbits(lettered)
        self._most = len(given) + (query.blocks or 0)
        self._wanted = Counter(map(len, query.include))

    def in_order(self) -> Iterator[Query | None]:
        """Every layout once. None is a sign of life."""
        return map(self._as_query, self._all())

    def promising_first(self, rng: random.Random) -> Iterator[Query | None]:
        """The same: in a small grid by fewest blocks, and in a large one the easiest to fill."""
        if self._rows * self._columns <= FEW_CELLS:
            layouts = list(self._all())
            rng.shuffle(layouts)
            yield from filter(None, map(self._as_query, sorted(layouts, key=int.bit_count)))
            return
        seen = set()
        for listed in self._all():
            for blocks in [*(self._draw(rng) for _ in range(DRAWN_FOR_ONE_LISTED)), None]:
                blocks = listed if blocks is None else blocks
                yield None if blocks in seen else self._as_query(blocks)
                seen.add(blocks)

    def _all(self) -> Iterator[int]:
        def adding_to(blocks: int, first: int, barred: int) -> Iterator[int]:
            yield blocks
            for index in range(first, len(self._orbits)):
                orbit = self._orbits[index]
                if not orbit & blocks:
                    if (more := self._closed(blocks | orbit, barred)) is not None:
                        yield from adding_to(more, index + 1, barred)
                    barred |= orbit  # the layouts that have it are done

        if (least := self._closed(self._given, self._kept)) is not None:
            yield from adding_to(least, 0, self._kept)

    def _draw(self, rng: random.Random) -> int:
        """Make room for the included words, and then break up the rest where it helps most."""
        blocks, kept = self._closed(self._given, self._kept) or 0, self._kept
        for length in sorted(self._wanted.elements(), reverse=True):
            if length > 5 or self._lengths(blocks)[length] < self._wanted[length]:
                blocks, kept = self._with_room_for(length, blocks, kept, rng)
        while True:
            ease = self._ease(blocks)
            gains = {}
            for orbit in rng.sample(self._orbits, len(self._orbits)):
                more = None if orbit & blocks else self._closed(blocks | orbit, kept)
                if more and self._is_connected(more):
                    gains[more] = (self._ease(more) - ease) / (more ^ blocks).bit_count()
                    if len(gains) == SITES_COMPARED:
                        break
            if not gains or max(gains.values()) <= 0:
                return blocks
            blocks = max(gains, key=gains.__getitem__)

    def _with_room_for(
        self, length: int, blocks: int, kept: int, rng: random.Random
    ) -> tuple[int, int]:
        """Bound a new run across, if there is a place for one. Its cells are then kept too."""
        for _ in range(SITES_TRIED if length <= self._columns else 0):
            row, start = rng.randrange(self._rows), rng.randint(0, self._columns - length)
            run = self._with_orbits([(row, start + i) for i in range(length)])
            ends = [(row, c) for c in (start - 1, start + length) if 0 <= c < self._columns]
            more = self._closed(blocks | self._with_orbits(ends), kept | run)
            if more is not None and run & ~kept and self._is_connected(more):
                return more, kept | run
        return blocks, kept

    def _closed(self, blocks: int, barred: int) -> int | None:
        """With the cells of short runs blocked too; None if that takes too many, or barred ones."""
        while blocks.bit_count() <= self._most and not blocks & barred:
            free = self._everything & ~blocks
            short = free & ~(_in_long_runs(free, 1) & _in_long_runs(free, self._stride))
            if not short:
                return blocks
            blocks |= short
        return None

    def _is_connected(self, blocks: int) -> bool:
        free, stride = self._everything & ~blocks, self._stride
        reached, before = free & -free, 0
        while reached != before:
            before = reached
            reached |= (reached << 1 | reached >> 1 | reached << stride | reached >> stride) & free
        return reached == free != 0

    def _lengths(self, blocks: int) -> Counter[int]:
        """How many runs there are of each length."""
        lengths: Counter[int] = Counter()
        free = self._everything & ~blocks
        for step in (1, self._stride):
            ends, length = free & ~(free << step), 1
            while ends:
                longer = ends << step & free
                if ended := ends.bit_count() - longer.bit_count():
                    lengths[length] += ended
                ends, length = longer, length + 1
        return lengths

    def _ease(self, blocks: int) -> float:
        """About the log of the number of fills, as if the entries were independent."""
        lengths = self._lengths(blocks)
        spare = {
            length: math.log(self._vocabulary.count(length) or 1e-9) - length * CROSSING_COST / 2
            for length in lengths
        }
        homeless = (self._wanted - lengths).total()
        return sum(min(spare[n], AMPLE) * runs for n, runs in lengths.items()) - 20 * homeless

    def _as_query(self, blocks: int) -> Query | None:
        """None if it is not connected, or plainly has no fill."""
        query = self._query
        free = (self._everything & ~blocks).bit_count()
        if not self._is_connected(blocks) or (query.letters and len(query.letters) != free):
            return None
        if not query.diagonals and self._wanted - self._lengths(blocks):
            return None
        text = "".join(BLOCK if blocks >> i & 1 else c for i, c in enumerate(str(query.pattern)))
        return query.laid_out(unchecked_grid(text, self._columns))

    def _bits(self, cells: list[Cell]) -> int:
        return sum(1 << row * self._stride + column for row, column in set(cells))

    def _orbit(self, cell: Cell) -> int:
        """A cell, with those that must be blocks if it is one."""
        cells = [cell, (self._rows - 1 - cell[0], self._columns - 1 - cell[1])]
        if self._query.symmetric:
            cells += [(column, row) for row, column in cells]
        return self._bits(cells)

    def _with_orbits(self, cells: list[Cell]) -> int:
        return sum(set(map(self._orbit, cells)))


def _in_long_runs(free: int, step: int) -> int:
    starts = free & free >> step & free >> 2 * step
    return starts | starts << step | starts << 2 * step
