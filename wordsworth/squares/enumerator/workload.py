"""A Workload: a query on a list, cut into tasks, and running those in order."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from typing import Any

from wordsworth.lexicon import Lexicon
from wordsworth.parallel.pool import BatchSizer, Done, JobContext, Pool
from wordsworth.squares.enumerator.parts import Part, parts_of
from wordsworth.squares.enumerator.runner import TaskRunner
from wordsworth.squares.enumerator.tasks import Split, Tasks
from wordsworth.squares.query import Query
from wordsworth.squares.search import WHOLE, Band, Batch, Progress, SearchEvents, Shard
from wordsworth.squares.vocabulary import Vocabulary

RUNNERS_KEPT = 2
MOST_TASKS_A_BATCH = 1024
MOST_SORTED = 50_000  # grids
LONG_SEARCH, COST_OF_A_RARE_GRID = 1e8, 300  # in partial grids


class Workload:
    """It has no tasks until it is prepared."""

    def __init__(self, lexicon: Lexicon, query: Query, *, scored: bool = False) -> None:
        self.lexicon, self.query, self._scored = lexicon, query, scored
        self.vocabulary = Vocabulary(lexicon, query)
        self.parts: list[Tasks] = []
        self._runners: dict[int, TaskRunner] = {}
        self._building = threading.Lock()

    def prepare(
        self, splits: Sequence[Split] | None = None, *, shards: int | None = None
    ) -> Iterator[Progress]:
        """Cut it into tasks, which can take seconds and so may be stopped.

        Give `splits` to get the tasks of an earlier one, or `shards` to allow long tasks.
        """
        parts = []
        for part in self._parts():
            if part:
                parts.append(part)
            yield Progress(None)
        given = [None] * len(parts) if splits is None else splits
        for part, split in zip(parts, given, strict=True):
            self.parts.append(Tasks(part, self.query, split, shards))
            yield Progress(None)

    def _parts(self) -> Iterator[Part | None]:
        if not (self.query.misses and self.query.start):
            return parts_of(self.query, self.vocabulary)
        from wordsworth.squares.enumerator.misses import (
            PartsWithMisses,  # most start faster without
        )

        return PartsWithMisses(self.query, self.vocabulary).parts()

    @cached_property
    def has_rare_grids(self) -> bool:
        """In a search that takes a while."""
        return self.cost > max(LONG_SEARCH, COST_OF_A_RARE_GRID * self.grids)

    @property
    def grids(self) -> float:
        """Very roughly."""
        return sum(tasks.order.grids for tasks in self.parts)

    @property
    def cost(self) -> float:
        """Roughly, in partial grids. A thread gets through some hundreds of millions a second."""
        return sum(tasks.order.cost for tasks in self.parts)

    def prepared(
        self, splits: Sequence[Split] | None = None, *, shards: int | None = None
    ) -> "Workload":
        for _ in self.prepare(splits, shards=shards):
            pass
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        rebuild = partial(Workload, scored=self._scored)
        return rebuild, (self.lexicon, self.query), {"splits": [t.split for t in self.parts]}

    def __setstate__(self, state: dict[str, list[Split]]) -> None:
        self.prepared(state["splits"])

    def runner(self, part: int) -> TaskRunner:
        with self._building:
            if part not in self._runners:
                for old in list(self._runners)[:-RUNNERS_KEPT]:
                    del self._runners[old]
                self._runners[part] = TaskRunner(
                    self.parts[part], self.query, self.vocabulary, scored=self._scored
                )
            return self._runners[part]

    def shard(self, shard: Shard = WHOLE) -> list[Batch]:
        """A shard's tasks, part by part. Dealing them out in turn balances the shards."""
        batches, dealt = [], 0
        for part, tasks in enumerate(self.parts):
            first = (shard[0] - 1 - dealt) % shard[1]
            batches.append(Batch(part, range(first, tasks.count, shard[1])))
            dealt += tasks.count
        return batches

    def run(
        self, pool: Pool, todo: Sequence[Batch], *, listing: bool, band: Band | None = None
    ) -> SearchEvents:
        total, finished = sum(len(batch.tasks) for batch in todo), 0
        sizer = BatchSizer(pool, MOST_TASKS_A_BATCH)

        def batches() -> Iterator[tuple[Batch, bool, Band | None]]:
            left = total
            for part, tasks in todo:
                while tasks:
                    count = sizer.next_size(left)
                    yield Batch(part, tasks[:count]), listing, band
                    left -= len(tasks[:count])
                    tasks = tasks[count:]

        with closing(pool.run(_run_batch, batches())) as events:
            for event in events:
                if isinstance(event, Done):
                    (batch, *_), (found, seconds) = event
                    sizer.observe(len(batch.tasks), seconds)
                    finished += len(batch.tasks)
                    yield Progress(finished / total, found, batch)
                else:
                    yield event or Progress(finished / total)


def _run_batch(
    workload: Workload, context: JobContext, item: tuple[Batch, bool, Band | None]
) -> tuple[int, float]:
    batch, listing, band = item
    runner, start = workload.runner(batch.part), time.thread_time()
    if listing and workload.has_rare_grids:
        found = sum(_list_a_few(runner, context, task, band) for task in batch.tasks)
    else:
        sink = context.emit if listing else None
        found = runner.run(batch.tasks, context.stop, sink, band=band).grids
    return found, time.thread_time() - start


def _list_a_few(runner: TaskRunner, context: JobContext, task: int, band: Band | None) -> int:
    """Sorting a task's grids lets the widest vectors find them, in whatever order they like."""
    lines: list[str] = []

    def receive(text: str) -> bool:
        lines.extend(text.splitlines(keepends=True))
        return len(lines) > MOST_SORTED

    runner.run([task], context.stop, receive, band=band, in_any_order=True)
    if len(lines) > MOST_SORTED:
        return runner.run([task], context.stop, context.emit, band=band).grids
    if lines:
        context.emit("".join(sorted(lines)))
    return len(lines)
