"""A Workload: a query on a list, cut into tasks, and running those in order."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from wordsworth.lexicon import Lexicon
from wordsworth.parallel.pool import BatchSizer, Done, JobContext, Pool
from wordsworth.squares.enumerator.parts import parts_of
from wordsworth.squares.enumerator.runner import TaskRunner
from wordsworth.squares.enumerator.tasks import Split, Tasks
from wordsworth.squares.query import Query
from wordsworth.squares.search import WHOLE, Batch, Progress, SearchEvents, Shard
from wordsworth.squares.vocabulary import Vocabulary

RUNNERS_KEPT = 4
MOST_TASKS_A_BATCH = 1024


class Workload:
    """It has no tasks until it is prepared."""

    def __init__(
        self, lexicon: Lexicon, query: Query, *, shuffle: int | None = None, scored: bool = False
    ) -> None:
        self.lexicon, self.query, self._shuffle, self._scored = lexicon, query, shuffle, scored
        self.vocabulary = Vocabulary(lexicon, query, shuffle)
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
        for part in parts_of(self.query, self.vocabulary):
            if part:
                parts.append(part)
            yield Progress(None)
        given = [None] * len(parts) if splits is None else splits
        for part, split in zip(parts, given, strict=True):
            self.parts.append(Tasks(part, self.query, split, shards))
            yield Progress(None)

    def prepared(
        self, splits: Sequence[Split] | None = None, *, shards: int | None = None
    ) -> "Workload":
        for _ in self.prepare(splits, shards=shards):
            pass
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        rebuild = partial(Workload, shuffle=self._shuffle, scored=self._scored)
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

    def run(self, pool: Pool, todo: Sequence[Batch], *, listing: bool) -> SearchEvents:
        total, finished = sum(len(batch.tasks) for batch in todo), 0
        sizer = BatchSizer(pool, MOST_TASKS_A_BATCH)

        def batches() -> Iterator[tuple[Batch, bool]]:
            left = total
            for part, tasks in todo:
                while tasks:
                    count = sizer.next_size(left)
                    yield Batch(part, tasks[:count]), listing
                    left -= len(tasks[:count])
                    tasks = tasks[count:]

        with closing(pool.run(_run_batch, batches())) as events:
            for event in events:
                if isinstance(event, Done):
                    (batch, _), (found, seconds) = event
                    sizer.observe(len(batch.tasks), seconds)
                    finished += len(batch.tasks)
                    yield Progress(finished / total, found, batch)
                else:
                    yield event or Progress(finished / total)


def _run_batch(
    workload: Workload, context: JobContext, item: tuple[Batch, bool]
) -> tuple[int, float]:
    batch, listing = item
    runner, start = workload.runner(batch.part), time.thread_time()
    found = runner.run(batch.tasks, context.stop, context.emit if listing else None)
    return found, time.thread_time() - start
