"""Looking first where grids are likeliest.

A partial grid of two words or so has a promise: about the log of the grids that it leads to, for
the work that they take (promise.pxi). A hunt surveys those, and then goes through the tasks several
times, each time for a lower band of promise. So it finds every grid once, and most of them early.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from wordsworth.kernels.enumeration import LEVELS
from wordsworth.parallel.pool import Done, JobContext, Pool
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.search import Band, Batch, Progress, SearchEvents

FIRST_BAND = 1e5  # its cost, if its partial grids were like the rest; but they are far dearer
GROWTH = 4  # of the partial grids, from band to band
LAST_BAND = 0.2  # the share of them from which the rest are one band
LATE_BANDS = 3  # these wait until every part has had its others
TASKS_A_JOB = 16


class Survey(NamedTuple):
    """Of some of a part's tasks."""

    highest: Counter[int]  # by task, the promise of its likeliest partial grid
    counts: Counter[int]  # of partial grids, by their promise


def hunt(workload: Workload, pool: Pool, todo: Sequence[Batch]) -> SearchEvents:
    """List the grids of some tasks."""

    def richness(batch: Batch) -> float:
        order = workload.parts[batch.part].order
        return order.grids / (order.cost + 1)

    late = []
    for batch in sorted(todo, key=richness, reverse=True):
        survey = yield from _surveyed(batch, pool)
        bands = [*_bands(survey.counts, workload.parts[batch.part].order.cost)]
        for number, band in enumerate(bands):
            tasks = [task for task, highest in survey.highest.most_common() if highest >= band[0]]
            listing = _listing(workload, pool, Batch(batch.part, tasks), band)
            if number < len(bands) - LATE_BANDS:
                yield from listing
            else:
                late.append(listing)
    for listing in late:
        yield from listing


def _surveyed(batch: Batch, pool: Pool) -> Generator[Progress, None, Survey]:
    survey, starts = Survey(Counter(), Counter()), range(0, len(batch.tasks), TASKS_A_JOB)
    jobs = (Batch(batch.part, batch.tasks[at : at + TASKS_A_JOB]) for at in starts)
    with closing(pool.run(_survey, jobs)) as events:
        for event in events:
            if isinstance(event, Done):
                survey.highest.update(event.result.highest)
                survey.counts.update(event.result.counts)
            yield Progress(None)
    return survey


def _survey(workload: Workload, context: JobContext, batch: Batch) -> Survey:
    return Survey(*workload.runner(batch.part).survey(batch.tasks, context.stop))


def _bands(counts: Counter[int], cost: float) -> Iterator[Band]:
    total, high, passed = counts.total(), LEVELS, 0
    wanted = total * FIRST_BAND / (cost + 1)
    for promise in sorted(counts, reverse=True):
        passed += counts[promise]
        if wanted > LAST_BAND * total:
            break
        if passed >= wanted:
            yield promise, high
            high, wanted = promise, GROWTH * passed
    if passed and min(counts) < high:
        yield 0, high


def _listing(workload: Workload, pool: Pool, batch: Batch, band: Band) -> SearchEvents:
    with closing(workload.run(pool, [batch], listing=True, band=band)) as events:
        for event in events:
            yield event if isinstance(event, str) else Progress(None)
