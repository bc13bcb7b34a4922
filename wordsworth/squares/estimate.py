"""Predicting a search's count and time from a random sample of its tasks."""

import math
import random
import statistics
import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import accumulate
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.intervals import Interval, Z
from wordsworth.parallel.pool import Done, JobContext, Pool
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.filler.search import FillerSearch
from wordsworth.squares.finding import checked_seed
from wordsworth.squares.request import Request, has_many_placements, suits_filler
from wordsworth.squares.search import WHOLE, Batch

SECONDS = 4.4  # so that the answer is there in five
FEWEST_SAMPLES, MOST_SAMPLES = 20, 500_000
MOST_ENTRIES = 40  # with more to fill, just choosing their order takes seconds
SAMPLE_COST = 2e5  # in partial grids; a task that is expected to cost more is sampled in pieces
MOST_PIECES = 4096
# A few tasks hold most grids, and a sample that misses them also looks steadier than it is. This
# many standard errors above gave 95% coverage from 300 samples of the 5x5 and 6x6 searches.
UPPER_Z = 3.3


class Estimate(NamedTuple):
    """What `estimate_squares` predicts.

    Attributes:
        grids: How many there are.
        cpu_seconds: How long counting them would take on one thread.
        share_searched: How much of the search the sample was, from 0 to 1.
    """

    grids: Interval
    cpu_seconds: Interval
    share_searched: float


def estimate(request: Request, seed: int | None) -> Estimate:
    request.refuse_unless_it_has_tasks("estimate")
    lexicon, query, shard, seed = request.lexicon, request.query, request.shard, checked_seed(seed)
    started, count = time.monotonic(), 0
    if suits_filler("count", query):
        count, is_all = FillerSearch(lexicon, query, request.open_pool).count_briefly()
        if is_all and shard == WHOLE:
            seconds = time.monotonic() - started
            return Estimate(_total([count], 1), _total([seconds], 1), share_searched=1.0)
        if len(query.entries) - len(query.typed) > MOST_ENTRIES or has_many_placements(query):
            raise _too_large()
    workload = Workload(lexicon, query).prepared(shards=shard[1])
    with request.open_pool(workload) as pool:
        result = _from_a_sample(workload, pool, workload.shard(shard), seed, started + SECONDS)
    if count and result.grids.value == 0 and result.share_searched < 1:
        raise _too_large()  # the sample has missed the pieces that matter
    return result


def _too_large() -> InputError:
    return InputError(
        "cannot estimate this search: too little of it can be sampled in a few seconds."
        " To see some of its grids, use `limit`"
    )


def _from_a_sample(
    workload: Workload, pool: Pool, todo: Sequence[Batch], seed: int, deadline: float
) -> Estimate:
    pieces = [_pieces(workload, batch.part) for batch in todo]
    ends = list(accumulate(len(b.tasks) * n for b, n in zip(todo, pieces, strict=True)))
    population = ends[-1] if ends else 0

    def draws() -> Iterator[tuple[int, int, int, int]]:
        for draw in random.Random(seed).sample(range(population), min(population, MOST_SAMPLES)):
            part = bisect_right(ends, draw)
            task, piece = divmod(ends[part] - 1 - draw, pieces[part])
            yield todo[part].part, todo[part].tasks[task], piece, pieces[part]

    samples: list[tuple[int, float]] = []
    sampled_at = time.monotonic()
    with closing(pool.run(_time_piece, draws())) as events:
        for event in events:
            if isinstance(event, Done):
                samples.append(event.result)
                sampled_at = time.monotonic()
            if time.monotonic() > deadline:
                break
    # A piece that will not end may well be most of the search.
    is_stuck = time.monotonic() > sampled_at + SECONDS / 3
    if is_stuck or len(samples) < min(FEWEST_SAMPLES, population):
        raise _too_large()
    return Estimate(
        _total([found for found, _ in samples], population),
        _total([seconds for _, seconds in samples], population),
        len(samples) / population if population else 1.0,
    )


def _pieces(workload: Workload, part: int) -> int:
    tasks = workload.parts[part]
    if len(tasks.split.entries) == len(tasks.order.steps):
        return 1
    return max(1, int(min(tasks.order.cost / tasks.count / SAMPLE_COST, MOST_PIECES)))


def _time_piece(
    workload: Workload, context: JobContext, item: tuple[int, int, int, int]
) -> tuple[int, float]:
    part, task, piece, pieces = item
    runner, start = workload.runner(part), time.thread_time()
    found = runner.run([task], context.stop, share=(piece, pieces) if pieces > 1 else None)
    return found, time.thread_time() - start


def _total(sample: Sequence[float], population: int) -> Interval:
    """The population's sum. Tasks are very uneven, so the interval is taken on a log scale."""
    seen = sum(sample)
    if len(sample) == population:
        return Interval(seen, seen, seen)
    scale = (population - len(sample)) / len(sample)
    if not seen:
        return Interval(0, 0, 3 * scale)  # the rule of three, at one grid to a task
    error = statistics.stdev(sample) / statistics.fmean(sample) / math.sqrt(len(sample))
    error *= math.sqrt(population / (population - len(sample)))
    rest = seen * scale
    low, high = rest * math.exp(-Z * error), rest * math.exp(UPPER_Z * error)
    return Interval(seen + rest, seen + low, seen + high)
