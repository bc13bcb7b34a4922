"""A Selection: which of a query's grids are wanted, and for how long to look."""

import dataclasses
import math
import time
from collections.abc import Callable
from contextlib import closing

from wordsworth.errors import InputError
from wordsworth.grid import unchecked_grid
from wordsworth.squares.entries import entries_of
from wordsworth.squares.events import SearchEvents
from wordsworth.squares.query import Query
from wordsworth.validation import boolean, kernel_seed, real_number, whole_number

# Takes a query, the number of grids given so far, and a time to stop by.
FindOne = Callable[[Query, int, float], SearchEvents]


class Selection:
    """All the grids, or a `count` of them that are picked in some `way`."""

    def __init__(
        self,
        *,
        limit: int | None = None,
        best: int | None = None,
        random: int | None = None,
        seed: int | None = None,
        varied: bool = False,
        seconds: float | None = None,
    ) -> None:
        counts = {"limit": limit, "best": best, "random": random}
        ways = [way for way, count in counts.items() if count is not None]
        if len(ways) > 1:
            raise InputError(f"`{ways[0]}` and `{ways[1]}` cannot be used together")
        if seed is not None and random is None:
            raise InputError("`seed` goes with `random`")
        self.way = ways[0] if ways else None
        self.count = whole_number(self.way, counts[self.way], 0) if self.way else None
        self.seed, self.varied = checked_seed(seed), boolean("varied", varied)
        self.seconds = math.inf if seconds is None else real_number("seconds", seconds, 1e-3, 1e9)


def checked_seed(seed: int | None) -> int:
    return kernel_seed(None) if seed is None else whole_number("seed", seed, 0)


def varied_grids(
    query: Query, selection: Selection, find_one: FindOne, deadline: float
) -> SearchEvents:
    """Find one grid at a time, each without the words of those before."""
    given = 0
    while given != selection.count:
        share_ends = deadline
        if selection.way == "best" and selection.count:  # it would use all the time that it got
            now = time.monotonic()
            share_ends = now + (deadline - now) / (selection.count - given)
        words: set[str] = set()
        with closing(find_one(query, given, share_ends)) as events:
            for event in events:
                if isinstance(event, str):
                    grid = unchecked_grid(event.rstrip("\n"), query.pattern.shape[1])
                    words = {e.read(grid) for e in entries_of(grid, diagonals=query.diagonals)}
                yield event
        if words <= query.asked_for:  # there was no grid, or the next search would find it again
            return
        query, given = dataclasses.replace(query, spent=query.spent | words), given + 1
