"""Ranking grids by how familiar their words are."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from operator import attrgetter

from wordsworth.squares.query import Query
from wordsworth.squares.search import Merit, Progress, Ranked, SearchEvents
from wordsworth.squares.vocabulary import Vocabulary


def merit_reader(query: Query, vocabulary: Vocabulary) -> Callable[[str], Ranked]:
    """Ranks the lines of grids that have the query's blocks."""
    read = query.reader_of(query.entries_in(query.pattern))

    def ranked(line: str) -> Ranked:
        scores = [vocabulary.score("".join(letters)) for letters in read(line)]
        return Ranked((min(scores), sum(scores)), line)

    return ranked


def ranked_anywhere(line: str, query: Query, vocabulary: Vocabulary) -> Ranked:
    """Ranks a grid wherever its blocks are."""
    scores = [vocabulary.score(word) for word in query.words_in(line)]
    return Ranked((min(scores), sum(scores)), line)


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

    def has_room_for(self, grid: Ranked) -> bool:
        return self.floor is None or grid.merit > self.floor

    @property
    def floor(self) -> Merit | None:
        """What a grid must beat to join them."""
        return self.ranked[-1].merit if len(self.ranked) == self.count else None


def with_fallback(events: SearchEvents, first: Sequence[Ranked], count: int) -> SearchEvents:
    """A search for the best, whose leaders are the best of all that have been seen so far.

    Of equals its own come first, so left to finish it gives what it would alone.
    """
    sighted, shown = Leaders(count), Leaders(count)
    sighted.add(first)
    own: tuple[Ranked, ...] | None = None
    yield Progress(None, leaders=sighted.ranked)
    with closing(events):
        for event in events:
            assert isinstance(event, Progress)
            if event.leaders is not own or event.sighted:
                own, shown = event.leaders, Leaders(count)
                sighted.add(event.sighted)
                shown.ranked = own
                shown.add(each for each in sighted.ranked if shown.has_room_for(each))
            yield event._replace(leaders=shown.ranked)
