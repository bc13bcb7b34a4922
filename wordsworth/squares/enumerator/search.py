"""The enumerator as a Search."""

import random
from collections.abc import Sequence
from contextlib import closing

from wordsworth.lexicon import Lexicon
from wordsworth.parallel.opening import PoolOpener
from wordsworth.parallel.pool import Done, JobContext
from wordsworth.squares.enumerator.best import best_grids
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.query import Query
from wordsworth.squares.search import Batch, Progress, Ranked, Search, SearchEvents, Shard
from wordsworth.squares.transposes import drops_transposes, without_losers
from wordsworth.squares.vocabulary import Vocabulary

SAMPLED_FROM = 512  # a task's random grids come from at least its first so many


class EnumeratorSearch(Search):
    """It runs on a pool. Only `count` and `grids` keep to a shard, or place blocks."""

    def __init__(self, lexicon: Lexicon, query: Query, open_pool: PoolOpener, shard: Shard) -> None:
        super().__init__(lexicon, query, open_pool)
        self._shard = shard
        self._barren: Batch | None = None  # the last that `grids` finished before it found one

    def count(self) -> SearchEvents:
        return self._run(listing=False)

    def grids(self) -> SearchEvents:
        has_found = False
        with closing(self._run(listing=True)) as events:
            for event in events:
                if isinstance(event, str):
                    has_found = True
                elif event.batch and not has_found:
                    self._barren = event.batch
                yield event

    def sample(self, count: int, seed: int) -> SearchEvents:
        """Take one grid from each task, in random order; then more from each, until enough."""
        rng = random.Random(seed)
        workload = Workload(self.lexicon, self.query, shuffle=rng.getrandbits(64))
        yield from workload.prepare()
        tasks = [(part, task) for part, numbers in workload.shard() for task in numbers]
        rng.shuffle(tasks)
        seen: set[str] = set()
        quota = 1
        with self._open_pool(workload) as pool:
            while tasks:
                round_seed, unspent = rng.getrandbits(64), []
                items = ((part, task, quota, round_seed) for part, task in tasks)
                with closing(pool.run(_sample_task, items)) as events:
                    for event in events:
                        if isinstance(event, Done):
                            lines, has_more = event.result
                            fresh = [line for line in lines if line not in seen][
                                : count - len(seen)
                            ]
                            seen.update(fresh)
                            if fresh:
                                yield "".join(fresh)
                            if len(seen) == count:
                                return
                            if has_more:
                                unspent.append(event.item[:2])
                        yield Progress(len(seen) / count)
                tasks, quota = unspent, quota * 4

    def best(self, count: int, first: Sequence[Ranked], seed: int) -> SearchEvents:
        lexicon, query = self.lexicon, self.query
        return best_grids(lexicon, query, count, self._open_pool, first=first, barren=self._barren)

    def _run(self, *, listing: bool) -> SearchEvents:
        if self.query.blocks is None:
            return self._run_layout(self.query, listing=listing)
        return self._run_every_layout(listing=listing)

    def _run_layout(self, layout: Query, *, listing: bool) -> SearchEvents:
        workload = Workload(self.lexicon, layout)
        yield from workload.prepare(shards=self._shard[1])
        with self._open_pool(workload) as pool:
            yield from workload.run(pool, workload.shard(self._shard), listing=listing)

    def _run_every_layout(self, *, listing: bool) -> SearchEvents:
        from wordsworth.squares.blocks import Layouts  # most searches start faster without

        query = self.query
        vocabulary, filtering = Vocabulary(self.lexicon, query), drops_transposes(query)
        for layout in Layouts(query, vocabulary).in_order():
            yield Progress(None)
            if layout is None:
                continue
            with closing(self._run_layout(layout, listing=listing or filtering)) as events:
                for event in events:
                    if isinstance(event, Progress):
                        yield Progress(None, 0 if filtering else event.found)
                        continue
                    text = without_losers(event, query, vocabulary) if filtering else event
                    yield text if listing and text else Progress(None, text.count("\n"))


def _sample_task(
    workload: Workload, context: JobContext, item: tuple[int, ...]
) -> tuple[list[str], bool]:
    part, task, quota, seed = item
    lines: list[str] = []

    def receive(text: str) -> bool:
        lines.extend(text.splitlines(keepends=True))
        return len(lines) > max(SAMPLED_FROM, 2 * quota)

    workload.runner(part).run([task], context.stop, receive)
    rng = random.Random(f"{seed} {part} {task}")
    return rng.sample(lines, min(quota, len(lines))), len(lines) > quota
