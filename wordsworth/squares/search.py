"""A Search: what the enumerator and the filler both do, and the events that they yield."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Literal, NamedTuple

from wordsworth.errors import InputError
from wordsworth.lexicon import Lexicon
from wordsworth.parallel.opening import PoolOpener
from wordsworth.squares.query import Query
from wordsworth.validation import whole_number

Shard = tuple[int, int]  # this part, from 1, of so many
WHOLE: Shard = (1, 1)
Band = tuple[int, int]  # of the promise of partial grids: from one, to under the other


class Batch(NamedTuple):
    part: int
    tasks: Sequence[int]


class Merit(NamedTuple):
    """What grids are ranked by, in this order."""

    preferred: int  # the letters of its entries that have a preferred word
    lowest: int | None  # of its words' scores; None if the objective is their sum alone
    total: int


class Ranked(NamedTuple):
    merit: Merit
    line: str


class Progress(NamedTuple):
    fraction: float | None  # of the search; None if there is no telling
    found: int = 0  # grids counted since the last report
    batch: Batch | None = None  # the one that just finished
    steps: int = 0  # words that the filler has tried
    leaders: Sequence[Ranked] = ()  # the best grids so far, which have yet to be given
    bound: Merit | None = None  # that no grid beats, if that is known
    is_uneven: bool = False  # some grids of a draw are likelier than others
    stopped_by: Literal["seconds", "tries"] | None = None  # and only its leaders are still to come


# Whole lines, each `str(grid)`, with reports of progress among them.
SearchEvents = Generator[str | Progress, None, None]


class Search(ABC):
    """One way to find a query's grids. All ways find the same ones, each in an order of its own.

    A method does nothing until its events are asked for, and stops when they are closed. It
    yields several times a second, also while it gets ready, so that its caller can keep the time.
    """

    def __init__(self, lexicon: Lexicon, query: Query, open_pool: PoolOpener) -> None:
        self.lexicon, self.query, self._open_pool = lexicon, query, open_pool

    @abstractmethod
    def count(self) -> SearchEvents:
        """Only progress, whose `found` add up to the number of grids."""

    @abstractmethod
    def grids(self) -> SearchEvents:
        """Every grid, once."""

    def likeliest_first(self) -> SearchEvents:
        """The same, for a caller that may stop early."""
        return self.grids()

    @abstractmethod
    def best(self, count: int, first: Sequence[Ranked], seed: int) -> SearchEvents:
        """Only progress, whose last `leaders` are the best so many. `first` has a grid at least."""


def checked_shard(shard: Shard | None) -> Shard:
    if shard is None:
        return WHOLE
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise InputError(f"`shard` must be (part, parts), not {shard!r}")
    shards = whole_number("the number of shards", shard[1], 1)
    return whole_number("the shard", shard[0], 1, shards), shards


def lines_of(leaders: Sequence[Ranked]) -> str:
    return "".join(f"{leader.line}\n" for leader in leaders)


def first_grids(events: SearchEvents, limit: int) -> SearchEvents:
    """Cut a search's events off after so many grids, and stop the search."""
    with closing(events):
        if limit == 0:
            return
        for event in events:
            if isinstance(event, str):
                count = event.count("\n")
                if count >= limit:
                    yield event[: limit * (event.index("\n") + 1)]
                    return
                limit -= count
            yield event


def until(events: SearchEvents, deadline: float, tries: float = math.inf) -> SearchEvents:
    """Run a search to its end, a time on the monotonic clock or so many tries; give its leaders."""
    last = Progress(None)
    with closing(events):
        for event in events:
            if isinstance(event, Progress):
                last = event
            yield event
            if last.steps >= tries or time.monotonic() > deadline:
                end = Progress(None, leaders=last.leaders, bound=last.bound)
                yield end._replace(stopped_by="tries" if last.steps >= tries else "seconds")
                break
    if last.leaders:
        yield lines_of(last.leaders)
