"""Drawing a query's grids at random: by the enumerator's counts wherever it can make them."""

import dataclasses
import random
from collections.abc import Callable, Generator
from contextlib import closing
from itertools import islice

from wordsworth.squares.blocks import Layouts
from wordsworth.squares.enumerator.pieces import MOST_PIECES
from wordsworth.squares.enumerator.sampling import Sample
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.filler.problems import Tables
from wordsworth.squares.filler.search import FillerSearch
from wordsworth.squares.query import Query
from wordsworth.squares.request import (
    MOST_ENTRIES_TO_LIST,
    Request,
    needs_the_enumerator,
    suits_filler,
)
from wordsworth.squares.search import Progress, SearchEvents
from wordsworth.squares.transposes import drops_transposes, loses_to_transpose
from wordsworth.squares.vocabulary import Vocabulary

MOST_LAYOUTS = 40
# Costs are in partial grids. With regions, a few pieces of a long search can be most of it.
DEAREST_WITH_REGIONS, DEAREST_TASK = 3e10, 2e7 * MOST_PIECES
REFUSALS_A_GRID, FREE_REFUSALS = 50, 500  # beyond these, the filler does better


def draw(request: Request, query: Query, count: int, seed: int, seconds: float) -> SearchEvents:
    """Every grid once, in random order. It prepares for `count` of them, within some `seconds`."""
    given: set[str] = set()
    workloads = yield from _workloads(request, query)
    if workloads is not None:
        with request.open_pool(workloads) as pool:
            events = Sample(workloads, seed, seconds).grids(pool, count)
            if (yield from _by_rejection(events, _judge(request, query), given)):
                return
    yield from _by_the_filler(request, query, seed, given)


def _by_rejection(
    events: SearchEvents, is_wanted: Callable[[str], bool] | None, given: set[str]
) -> Generator[str | Progress, None, bool]:
    """Pass on the wanted grids, and note them as `given`. False if so few are that it gives up."""
    refused = 0
    with closing(events):
        for event in events:
            if isinstance(event, Progress) or is_wanted is None:
                yield event
                continue
            for line in event.splitlines():
                if is_wanted(line):
                    given.add(line)
                    yield f"{line}\n"
                elif (refused := refused + 1) > FREE_REFUSALS + REFUSALS_A_GRID * len(given):
                    return False
                else:
                    yield Progress(None)
    return True


def _workloads(request: Request, query: Query) -> Generator[Progress, None, list[Workload] | None]:
    """One for each layout, with a few grids too many. None if the enumerator does not suit."""
    plain = dataclasses.replace(query, max_shared=None, no_transposes=False)
    typed = [*query.typed.values()]
    if query.only is not None or (query.max_shared and len(set(typed)) < len(typed)):
        return None
    layouts: list[Query | None] = [plain]
    if query.blocks is not None:
        every = Layouts(plain, Vocabulary(request.lexicon, plain)).in_order()
        layouts = [*islice(every, MOST_LAYOUTS + 1)]
    if len(layouts) > MOST_LAYOUTS:
        return None
    workloads = []
    for layout in filter(None, layouts):
        if suits_filler("all", layout):
            return None
        workloads.append(workload := Workload(request.lexicon, layout))
        yield from workload.prepare()
        is_endless = any(t.order.cost > DEAREST_TASK * t.count for t in workload.parts) or (
            layout.has_regions and workload.cost > DEAREST_WITH_REGIONS
        )
        if is_endless and not needs_the_enumerator(query):
            return None
    return workloads


def _judge(request: Request, query: Query) -> Callable[[str], bool] | None:
    """For what the workloads leave out of account, if anything."""
    drops = drops_transposes(query)
    if not (drops or query.max_shared):
        return None
    tables = Tables(request.lexicon, query)

    def is_wanted(line: str) -> bool:
        if drops and loses_to_transpose(line, query, tables.vocabulary):
            return False
        if not query.max_shared:
            return True
        problem = tables.problem_for(query.layout_of(line))
        return problem.is_possible and problem.admits(line)

    return is_wanted


def _by_the_filler(request: Request, query: Query, seed: int, given: set[str]) -> SearchEvents:
    search = FillerSearch(request.lexicon, query, request.open_pool)
    is_small = (
        query.blocks is None and len(query.entries) - len(query.typed) <= MOST_ENTRIES_TO_LIST
    )
    lines = search.list_briefly() if is_small else None
    if lines is not None:
        random.Random(seed).shuffle(lines)
        yield from (f"{line}\n" for line in lines if line not in given)
        return
    yield Progress(None, is_uneven=True)
    with closing(search.scattered(seed)) as events:
        for event in events:
            if isinstance(event, Progress):
                yield event
            else:
                yield from (f"{line}\n" for line in event.splitlines() if line not in given)
