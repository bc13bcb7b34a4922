"""Cutting a part into tasks that are defined by their content.

A task is a word for each of a few named entries, and holds the grids with those words there.
Tasks are numbered in alphabetical order, so numbers too depend on content alone.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from wordsworth.game.grid import Grid
from wordsworth.squares.parts import Part
from wordsworth.squares.planner import CHEAP, plan
from wordsworth.squares.query import Query

ENOUGH_TASKS, MOST_TASKS = 256, 200_000


class Split(NamedTuple):
    entries: tuple[str, ...]  # the entries whose words make a task
    # The three rows that decide which of a grid and its transpose names the task of both.
    mirror: tuple[str, ...]


class Tasks:
    """A part's tasks, under a split from a checkpoint or else the one that suits the best order."""

    def __init__(self, part: Part, query: Query, split: Split | None = None) -> None:
        self.part = part
        self._names = [slot.entry.name for slot in part.slots]
        side = part.pattern.shape[0]
        blank_square = side > 2 and part.pattern == Grid.empty(side)
        self._can_mirror = blank_square and not (query.symmetric or query.diagonals)
        self.plan = plan(part, mirrored=self._can_mirror)
        self.split = self._best_split()
        if split is not None and split != self.split:
            self.split = self._checked(split)
            self.plan = plan(part, [self._names.index(name) for name in max(split, key=len)])
        self._words = [
            self._words_of(index) for index in self.plan.order[: len(self.split.entries)]
        ]
        self.count = math.prod(map(len, self._words))

    def _words_of(self, slot: int) -> Sequence[str]:
        return self.part.slots[slot].candidates.words

    def _best_split(self) -> Split:
        depth, count = 0, 1
        for index in self.plan.order:
            more = count * len(self._words_of(index))
            if depth and (count >= ENOUGH_TASKS or more > MOST_TASKS or self.plan.cost < CHEAP):
                break
            depth, count = depth + 1, more
        names = tuple(self._names[index] for index in self.plan.order)
        return Split(names[:depth], names[:3] if self._can_mirror else ())

    def _checked(self, split: Split) -> Split:
        lead = max(split, key=len)
        consistent = len(set(lead)) == len(lead) and all(lead[: len(s)] == s for s in split)
        if not consistent or len(split.mirror) not in (0, 3 * self._can_mirror):
            raise ValueError("its split does not fit the query")
        return split

    def indexes(self, task: int) -> list[int]:
        """Where each of a task's words is among its entry's candidates."""
        indexes = []
        for words in reversed(self._words):
            task, index = divmod(task, len(words))
            indexes.append(index)
        return indexes[::-1]

    def words(self, task: int) -> list[str]:
        return [words[i] for words, i in zip(self._words, self.indexes(task), strict=True)]

    def number(self, chosen: Sequence[str]) -> int:
        task = 0
        for words, word in zip(self._words, chosen, strict=True):
            index = bisect_left(words, word)
            if words[index] != word:
                raise ValueError(f"{word!r} is in no task")
            task = task * len(words) + index
        return task
