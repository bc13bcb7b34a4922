"""A Selection: which of a query's grids are wanted, and for how long to look."""

import dataclasses
import math
import time
from collections.abc import Callable, Generator
from contextlib import closing

from wordsworth.errors import InputError
from wordsworth.squares.events import Progress, SearchEvents
from wordsworth.squares.query import Query
from wordsworth.validation import boolean, kernel_seed, real_number, whole_number

# Takes a query, how many grids are wanted, a seed, and when to stop improving on them.
Pick = Callable[[Query, int, int, float], SearchEvents]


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
        clean: bool | None = None,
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
        # Unless told otherwise, grids that are chosen for someone have no offensive word.
        self.is_clean = clean is None and bool(self.way or self.varied)


def checked_seed(seed: int | None) -> int:
    return kernel_seed(None) if seed is None else whole_number("seed", seed, 0)


def varied_grids(
    query: Query, selection: Selection, pick: Pick, deadline: float
) -> Generator[str | Progress, None, tuple[Query, int]]:
    """Find one grid at a time, each without the words of those before.

    Returns the query that is left, and how many of its grids were given already.
    """
    given, wordless = 0, set[str]()  # a grid of only asked-for words would be found again
    while given != selection.count:
        share_ends = deadline
        if selection.way == "best" and selection.count:  # it would use all the time that it got
            now = time.monotonic()
            share_ends = now + (deadline - now) / (selection.count - given)
        lines: list[str] = []
        events = pick(query, 2 * len(wordless) + 1, selection.seed + given, share_ends)
        with closing(events):
            for event in events:
                if isinstance(event, str):
                    lines += [line for line in event.splitlines() if line not in wordless]
                else:
                    yield event._replace(leaders=()) if wordless else event
        if not lines:
            break
        for line in lines:
            yield f"{line}\n"
            given += 1
            words = set(query.words_in(line)) - query.asked_for
            if words or given == selection.count:
                query = dataclasses.replace(query, spent=query.spent | words)
                break
            wordless.add(line)
    return query, len(wordless)
