"""Ranking grids by their preferred words, and by how familiar their words are."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from wordsworth.grid import unchecked_grid
from wordsworth.puzzles.entries import Entry
from wordsworth.squares.query import Query
from wordsworth.squares.search import Merit, Ranked
from wordsworth.squares.vocabulary import Vocabulary
from wordsworth.text import counted


def merit_reader(query: Query, vocabulary: Vocabulary) -> Callable[[str], Ranked]:
    """Ranks the lines of grids that have the query's blocks."""
    entries = query.entries_in(query.pattern)
    read = query.reader_of(entries)

    def ranked(line: str) -> Ranked:
        return Ranked(_merit_of(entries, [*map("".join, read(line))], query, vocabulary), line)

    return ranked


def ranked_anywhere(line: str, query: Query, vocabulary: Vocabulary) -> Ranked:
    """Ranks a grid wherever its blocks are."""
    words = query.words_of(unchecked_grid(line, query.pattern.shape[1]))
    return Ranked(_merit_of([*words], [*words.values()], query, vocabulary), line)


def _merit_of(
    entries: list[Entry], words: list[str], query: Query, vocabulary: Vocabulary
) -> Merit:
    scores = [*map(vocabulary.score, words)]
    preferred = 0
    if query.prefer:  # a word that is only a check on a region is never written
        shown = (w for e, w in zip(entries, words, strict=True) if query.hidden.isdisjoint(e.cells))
        preferred = sum(len(word) for word in shown if word in query.prefer)
    return Merit(preferred, min(scores) if query.objective == "lowest" else None, sum(scores))


class Leaders(Sequence[Ranked]):
    """The best so many of the grids seen, the best first. Of equals, the first seen comes first."""

    def __init__(self, wanted: int) -> None:
        self.wanted = wanted
        self._heap: list[tuple[Merit, int, Ranked]] = []  # with the worst on top
        self._lines: set[str] = set()
        self._arrivals = count(0, -1)
        self._best: Ranked | None = None

    def add(self, more: Iterable[Ranked]) -> None:
        for grid in more:
            floor = self.floor
            if grid.line in self._lines or (floor and grid.merit <= floor):
                continue
            self._lines.add(grid.line)
            heapq.heappush(self._heap, (grid.merit, next(self._arrivals), grid))
            if floor:
                self._lines.remove(heapq.heappop(self._heap)[-1].line)
            if self._best is None or grid.merit > self._best.merit:
                self._best = grid

    @property
    def floor(self) -> Merit | None:
        """What a grid must beat to join them."""
        return self._heap[0][0] if len(self._heap) == self.wanted else None

    def floor_with(self, other: Merit | None) -> Merit | None:
        return max(filter(None, [self.floor, other]), default=None)

    def __len__(self) -> int:
        return len(self._heap)

    def __iter__(self) -> Iterator[Ranked]:
        return (grid for *_, grid in sorted(self._heap, reverse=True))

    def __getitem__(self, index: Any) -> Any:
        """The best is at hand, but any other takes a sort."""
        return self._best if index == 0 and self._best else [*self][index]


def described(merit: Merit, query: Query) -> str:
    parts = [counted(merit.preferred, "preferred letter")] if query.prefer else []
    if merit.lowest is not None:
        parts.append(f"lowest score {merit.lowest}")
    return ", ".join([*parts, f"sum {merit.total:,}"])


def room_above(merit: Merit, bound: Merit) -> str:
    """How much better a grid could be, in the first respect that is still open."""
    if bound.preferred > merit.preferred:
        return f"none has more than {counted(bound.preferred, 'preferred letter')}"
    if bound.lowest != merit.lowest:
        return f"a better one has a lowest score of at most {bound.lowest}"
    return f"a better one has a sum of at most {bound.total:,}"
