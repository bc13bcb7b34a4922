"""Ranking grids by how familiar their words are."""

from collections.abc import Callable, Iterable
from operator import attrgetter, itemgetter

from wordsworth.squares.entries import entries_of
from wordsworth.squares.events import Merit, Ranked
from wordsworth.squares.grid_text import offsets_of
from wordsworth.squares.query import Query
from wordsworth.squares.vocabulary import Vocabulary


def merit_reader(query: Query, vocabulary: Vocabulary) -> Callable[[str], Ranked]:
    """Ranks the lines of grids that have the query's blocks."""
    entries = entries_of(query.pattern, diagonals=query.diagonals)
    readers = [itemgetter(*offsets_of(entry.cells, query.pattern)) for entry in entries]

    def ranked(line: str) -> Ranked:
        scores = [vocabulary.score("".join(read(line))) for read in readers]
        return Ranked((min(scores), sum(scores)), line)

    return ranked


class Leaders:
    """The best so many of the grids seen. Of equals, the first seen stays."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.ranked: tuple[Ranked, ...] = ()

    def add(self, more: Iterable[Ranked]) -> None:
        if fresh := list(more):
            different = dict.fromkeys([*self.ranked, *fresh])
            self.ranked = tuple(sorted(different, key=attrgetter("merit"), reverse=True))[
                : self.count
            ]

    @property
    def floor(self) -> Merit | None:
        """What a grid must beat to join them."""
        return self.ranked[-1].merit if len(self.ranked) == self.count else None
