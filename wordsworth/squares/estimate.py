"""Predicting a search's count and time from a random sample of its tasks."""

import math
import statistics
import time
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.intervals import Interval, Z
from wordsworth.parallel.pool import TICK_SECONDS, Done, Pool
from wordsworth.squares.enumerator.pieces import Counted, Pieces, count_piece
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.filler.search import FillerSearch
from wordsworth.squares.request import Request, has_many_placements, suits_filler
from wordsworth.squares.search import WHOLE
from wordsworth.squares.selection import checked_seed
from wordsworth.squares.transposes import drops_transposes
from wordsworth.validation import real_number

SECONDS = 4.4  # so that the answer is there in five
FEWEST_SAMPLES, MOST_SAMPLES = 20, 2_000_000
MOST_ENTRIES = 40  # with more to fill, just choosing their order takes seconds
FEWEST_FINDS = 3  # pieces with a grid; with fewer, a model does better than the sample
# On 24 searches whose counts are known, Bethe's approximation was 1.7 to 25 times too low.
BETHE_SHORTFALL, MODEL_ERROR = 4.5, 6
MOST_PARTS = 20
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


def estimate(request: Request, seed: int | None, seconds: float | None) -> tuple[Estimate, bool]:
    """With whether its number of grids is from a model, as the sample had too few."""
    request.refuse_unless_it_has_tasks("`estimate`")
    lexicon, query, shard, seed = request.lexicon, request.query, request.shard, checked_seed(seed)
    seconds = SECONDS if seconds is None else real_number("seconds", seconds, 1e-3, 1e9)
    started, count = time.monotonic(), 0
    if suits_filler("count", query):
        count, is_all = FillerSearch(lexicon, query, request.open_pool).count_briefly()
        if is_all and shard == WHOLE:
            taken = time.monotonic() - started
            return Estimate(_total([count], 1), _total([taken], 1), share_searched=1.0), False
        if len(query.entries) - len(query.typed) > MOST_ENTRIES or has_many_placements(query):
            raise _too_large()
    workload = Workload(lexicon, query).prepared(shards=shard[1])
    pieces = Pieces([workload], seed, shard)
    with request.open_pool([workload]) as pool:
        samples = _sample(pieces, pool, started, seconds)
    grids = [each.grids for each in samples]
    share = len(samples) / pieces.count if pieces.count else 1.0
    if count and not any(grids) and share < 1:
        raise _too_large()  # the sample has missed the pieces that matter
    cpu_seconds = _total([each.seconds for each in samples], pieces.count)
    is_thin = share < 1 and len(grids) - grids.count(0) < FEWEST_FINDS
    if is_thin and (expected := _by_the_model(workload)) is not None:
        rest = expected * (1 - share) / shard[1]
        return Estimate(_modelled_total(sum(grids), rest), cpu_seconds, share), True
    return Estimate(_total(grids, pieces.count), cpu_seconds, share), False


def _too_large() -> InputError:
    return InputError(
        "cannot estimate this search: too little of it can be sampled in the time."
        " Give more `seconds` or, to see some of its grids, `limit`"
    )


def _sample(pieces: Pieces, pool: Pool, started: float, seconds: float) -> list[Counted]:
    samples: list[Counted] = []
    sampled_at = time.monotonic()
    with closing(pool.run(count_piece, islice(pieces.starting_at(0), MOST_SAMPLES))) as events:
        for event in events:
            if isinstance(event, Done):
                samples.append(event.result)
                sampled_at = time.monotonic()
            if time.monotonic() > started + seconds:
                break
    # A piece that will not end may well be most of the search.
    is_stuck = time.monotonic() > sampled_at + max(seconds / 3, TICK_SECONDS)
    if is_stuck or len(samples) < min(FEWEST_SAMPLES, pieces.count):
        raise _too_large()
    return samples


def _by_the_model(workload: Workload) -> float | None:
    """None if the query has conditions that the model does not know."""
    query = workload.query
    if query.misses or query.letters or query.diagonals or len(workload.parts) > MOST_PARTS:
        return None
    grids = sum(workload.runner(part).grids_by_bethe() for part in range(len(workload.parts)))
    if drops_transposes(query) and query.is_its_own_transpose:
        grids /= 2
    # It takes rows and columns to be independent, and so never sees a symmetric square.
    symmetric = query.symmetric_ones()
    more = symmetric and _by_the_model(Workload(workload.lexicon, symmetric).prepared())
    return BETHE_SHORTFALL * grids + (more or 0)


def _modelled_total(seen: int, rest: float) -> Interval:
    """Even if the model is right, there is chance in how many there are."""
    low, high = rest / MODEL_ERROR, rest * MODEL_ERROR
    return Interval(seen + rest, seen + max(0, low - Z * low**0.5), seen + high + Z * high**0.5)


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
