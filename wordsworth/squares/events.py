"""What a search yields as it goes, and the ways to cut that short."""

import time
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple

Merit = tuple[int, int]  # a grid's lowest word score, and the sum of its word scores


class Batch(NamedTuple):
    part: int
    tasks: range


class Ranked(NamedTuple):
    merit: Merit
    line: str


class Progress(NamedTuple):
    fraction: float | None  # of the search; None if there is no telling
    found: int = 0  # grids counted since the last report
    batch: Batch | None = None  # the one that just finished
    steps: int = 0  # words that the filler has tried
    leaders: tuple[Ranked, ...] = ()  # the best grids so far, which have yet to be given
    sighted: tuple[Ranked, ...] = ()  # grids to fall back on, if it is stopped before it beats them
    is_out_of_time: bool = False  # and so the search ends unfinished, with only its leaders to come


# Whole lines, each `str(grid)`, with reports of progress among them.
SearchEvents = Generator[str | Progress, None, None]


def lines_of(leaders: tuple[Ranked, ...]) -> str:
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


def until(events: SearchEvents, deadline: float) -> SearchEvents:
    """Run a search to its end or to a time on the monotonic clock, and then give its leaders."""
    leaders: tuple[Ranked, ...] = ()
    with closing(events):
        for event in events:
            if isinstance(event, Progress):
                leaders = event.leaders or leaders
            yield event
            if time.monotonic() > deadline:
                yield Progress(None, leaders=leaders, is_out_of_time=True)
                break
    if leaders:
        yield lines_of(leaders)
