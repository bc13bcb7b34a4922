"""Mapping a function over items on threads, for callers that need only its results."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from wordsworth._core import StopFlag
from wordsworth.parallel.pool import Done, JobContext
from wordsworth.parallel.threads import ThreadPool

T = TypeVar("T")
R = TypeVar("R")


def map_briefly(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """For calls that return within a moment: a thread for each item, this one among them."""
    if len(items) == 1:
        return [function(items[0])]
    with ThreadPoolExecutor(len(items) - 1) as executor:
        others = executor.map(function, items[1:])
        return [function(items[0]), *others]


def map_with_progress(
    function: Callable[[T, StopFlag], R],
    items: Iterable[T],
    threads: int,
    report: Callable[[int], object],
) -> list[R]:
    """For long calls. `report` hears how many are done, after each and several times a second.

    If the caller is interrupted, or a call fails, the flag tells the others to return early.
    """

    def job(_: None, context: JobContext, item: T) -> R:
        return function(item, context.stop)

    results: list[R] = []
    with closing(ThreadPool(None, threads).run(job, items)) as events:
        for event in events:
            if isinstance(event, Done):
                results.append(event.result)
            report(len(results))
    return results
