"""Cutting a part into tasks that are defined by their content.

A task is a word for each of a few named entries, or for the last of them a run of words that start
alike. It holds the grids with those words there. Tasks are numbered in alphabetical order, so
numbers too depend on content alone.

The split is part of the format, since a shard holds the same grids in every release. So it must
not change with the constants here or the order that it is made from: test_shards.py pins it.
A better fill order can still run these tasks, as it does those of an old checkpoint.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from wordsworth.grid import Grid
from wordsworth.squares.enumerator.ordering import CHEAP, choose_order, reading_orders
from wordsworth.squares.enumerator.parts import Part
from wordsworth.squares.query import Query

ENOUGH_TASKS, MOST_TASKS = 256, 200_000
# Grids from words that start alike are searched together, up to 1.5 times as fast. Runs are kept
# short enough to checkpoint often and to deal out evenly.
LONGEST_RUN, COST_OF_A_RUN = 48, 3e7
STRETCH_OF_A_WHOLE = 2  # of both, for a search that is not cut into shards
RUNS_FOR_THREADS, RUNS_A_SHARD = 128, 1000  # threads take the next task, and shards cannot
ENOUGH_TO_SIFT = 200_000  # partial grids
# The latest rule is the quickest in larger squares. Shards keep to the one that they began with.
MIRROR_RULE, RULE_FOR_SHARDS = 3, 2
SIDE_FOR_LATEST_RULE, COST_FOR_LATEST_RULE, GROWTH_FOR_LATEST_RULE = 5, 1e8, 8


class Split(NamedTuple):
    entries: tuple[str, ...]  # the entries whose words make a task
    # The three rows that decide which of a grid and its transpose names the task of both.
    mirror: tuple[str, ...]
    reading: tuple[int, ...]  # the positions by which the last entry's words are sorted
    run: int  # how many of them a task takes
    mirror_rule: int


class Tasks:
    """A part's tasks, under a split from a checkpoint or else the one that suits the best order.

    A new split has runs of words only if it is told how many `shards` will share them.
    """

    def __init__(self, part: Part, query: Query, split: Split | None, shards: int | None) -> None:
        self.part = part
        self._names = [slot.entry.name for slot in part.slots]
        side = part.pattern.shape[0]
        blank_square = side > 2 and part.pattern == Grid.empty(side)
        self._can_mirror = blank_square and query.is_its_own_transpose and not query.misses
        self.order = choose_order(part)
        self.split = self.usual_split = self._best_split(shards)
        if split is not None:
            if (split.entries, split.mirror) != (self.split.entries, self.split.mirror):
                self.order = choose_order(
                    part, [self._names.index(name) for name in self._lead(split)]
                )
            self.split = split
        self._slots = [part.slots[index] for index in self.order.steps[: len(self.split.entries)]]
        self._counts = [len(slot.candidates.words) for slot in self._slots]
        if self._slots:
            self._counts[-1] = math.ceil(self._counts[-1] / self.split.run)
        self.count = math.prod(self._counts)

    def _best_split(self, shards: int | None) -> Split:
        slots, order = self.part.slots, self.order.steps
        depth, count = 0, 1
        for index in order:
            more = count * len(slots[index].candidates.words)
            if depth and (count >= ENOUGH_TASKS or more > MOST_TASKS or self.order.cost < CHEAP):
                break
            depth, count = depth + 1, more
        names = tuple(self._names[index] for index in order)
        reading, run = tuple[int, ...](), 1
        if depth:
            last = order[depth - 1]
            cells = reading_orders(slots + self.part.loose, order)[last]
            reading = tuple(slots[last].open_cells[cell] for cell in cells)
        if shards:
            wanted = RUNS_A_SHARD * shards if shards > 1 else RUNS_FOR_THREADS
            stretch = 1 if shards > 1 else STRETCH_OF_A_WHOLE
            affordable = int(stretch * COST_OF_A_RUN * count / (self.order.cost + 1))
            run = max(1, min(stretch * LONGEST_RUN, affordable, count // wanted))
        mirror = names[:3] if self._can_mirror else ()
        is_latest = mirror and (shards or 1) == 1 and self._suits_the_latest_rule()
        return Split(
            names[:depth], mirror, reading, run, MIRROR_RULE if is_latest else RULE_FOR_SHARDS
        )

    def _suits_the_latest_rule(self) -> bool:
        """It spares grids of three words, at the price of more that have two."""
        steps, cost, sizes = self.order
        is_large = len(steps) >= SIDE_FOR_LATEST_RULE and cost >= COST_FOR_LATEST_RULE
        return is_large and sizes[3] >= GROWTH_FOR_LATEST_RULE * sizes[2]

    @property
    def sifted_step(self) -> int:
        """The one at which a hunt looks at the promise of partial grids."""
        sizes = self.order.sizes[:-1]
        return next((step for step, size in enumerate(sizes) if size > ENOUGH_TO_SIFT), 0)

    def _lead(self, split: Split) -> tuple[str, ...]:
        """The entries that an order must start with, to run the tasks of someone else's split."""
        lead = max(split.entries, split.mirror, key=len)
        consistent = all(lead[: len(names)] == names for names in (split.entries, split.mirror))
        mirror_fits = not split.mirror or (self._can_mirror and len(split.mirror) == 3)
        if len(set(lead)) < len(lead) or not consistent or not mirror_fits:
            raise ValueError("its split does not fit the query")
        return lead

    @cached_property
    def _sorted(self) -> list[int]:
        """The last entry's candidates, in the order in which runs take them."""
        return self._slots[-1].candidates.trie(self.split.reading, scored=False).order()

    def indexes(self, task: int) -> list[Sequence[int]]:
        """For each of a task's entries, where its words are among the entry's candidates."""
        indexes: list[Sequence[int]] = []
        for count in reversed(self._counts):
            task, at = divmod(task, count)
            run = self.split.run
            indexes.append([at] if indexes else self._sorted[at * run : (at + 1) * run])
        return indexes[::-1]

    def words(self, task: int) -> list[str]:
        """The words that name a task: of its run, the first."""
        pairs = zip(self._slots, self.indexes(task), strict=True)
        return [slot.candidates.words[indexes[0]] for slot, indexes in pairs]

    def number(self, chosen: Sequence[str]) -> int:
        task = 0
        for slot, count, word in zip(self._slots, self._counts, chosen, strict=True):
            at = slot.candidates.words.index(word)
            if slot is self._slots[-1]:
                at = self._sorted.index(at) // self.split.run
            task = task * count + at
        return task
