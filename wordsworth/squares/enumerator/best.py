"""The best grids, without listing them all."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from wordsworth.grid import Grid
from wordsworth.lexicon import Lexicon
from wordsworth.parallel.opening import PoolOpener
from wordsworth.parallel.pool import Done, JobContext
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.merit import Leaders, merit_reader
from wordsworth.squares.query import Query
from wordsworth.squares.search import Batch, Merit, Progress, Ranked, SearchEvents
from wordsworth.squares.vocabulary import Vocabulary

# A search's cost grows as the fourth power of its list, or faster. So lists that are this much
# apart, and this far short of the whole, cost little more between them than the last alone.
LIST_GROWTH, LARGEST_SHARE = 1.4, 2 / 3
WIDEST_WAVE = 64
JOBS = 256


def best_grids(
    lexicon: Lexicon,
    query: Query,
    count: int,
    open_pool: PoolOpener,
    known: Sequence[Ranked] = (),
    first: Sequence[Ranked] = (),
) -> SearchEvents:
    """Search ever larger lists, best words first, until one gives enough grids.

    Any grid that a list misses has a lower-scoring word than every grid that it gives. Where that
    is not what counts most, the short lists just raise the floor for the whole one.
    If all the query's grids are `known`, only their tasks are run, and ties fall the same way.
    """
    # If it is stopped, it falls back on all that it has seen, in an order that timing may affect.
    leaders, seen = Leaders(count), Leaders(count)
    seen.add(first)
    yield Progress(None, leaders=seen)
    for floor in _floors(Vocabulary(lexicon, query)):
        expected = [line for merit, line in known if floor is None or (merit.lowest or 0) >= floor]
        if known and not expected:
            continue
        workload = Workload(lexicon, dataclasses.replace(query, floor=floor), scored=True)
        for _ in workload.prepare(shards=1):
            yield Progress(None, leaders=seen)
        ranked = merit_reader(query, workload.vocabulary)
        jobs, done = list(_small_batches(workload.shard())), 0
        if known:
            jobs = list(_narrowed(jobs, _tasks_holding(expected, workload)))
        with open_pool(workload) as pool:
            while done < len(jobs):
                # A wave's floor comes from earlier waves only, so timing cannot break ties.
                wave = jobs[done : done + min(done // 2 + 1, WIDEST_WAVE)]
                items = [(batch, leaders.floor, count) for batch in wave if batch.tasks]
                done += len(wave) - len(items)
                with closing(pool.run(_best_of_batch, items)) as events:
                    for event in events:
                        if isinstance(event, Done):
                            leaders.add(event.result)
                            seen.add(event.result)
                            done += 1
                        elif event:
                            seen.add([ranked(event.rstrip())])
                        yield Progress(done / len(jobs), leaders=seen)
        if leaders.floor and query.objective == "lowest" and not query.prefer:
            break
    yield Progress(1, leaders=leaders)


def _floors(vocabulary: Vocabulary) -> Iterator[int | None]:
    sizes = vocabulary.sizes_by_score()
    size, last_size, total = 0, 0, sizes.total()
    for score in sorted(sizes, reverse=True):
        size += sizes[score]
        if last_size * LIST_GROWTH <= size <= total * LARGEST_SHARE:
            last_size = size
            yield score
    yield None


def _small_batches(batches: Sequence[Batch]) -> Iterator[Batch]:
    size = 1 + sum(len(batch.tasks) for batch in batches) // JOBS
    for part, tasks in batches:
        for start in range(0, len(tasks), size):
            yield Batch(part, tasks[start : start + size])


def _tasks_holding(lines: Sequence[str], workload: Workload) -> set[tuple[int, int]]:
    """Each (part, task) that may hold one of the grids. With a mirror, its transpose's may."""
    entries = {entry.name: entry for entry in workload.query.entries}
    grids, holding = list(map(Grid.parse, lines)), set()
    for part, tasks in enumerate(workload.parts):
        twins = [grid.transposed() for grid in grids] if tasks.split.mirror else []
        naming = [entries[name] for name in tasks.split.entries]
        for words in {tuple(entry.read(grid) for entry in naming) for grid in grids + twins}:
            with suppress(ValueError):  # they are not among this part's candidates
                holding.add((part, tasks.number(words)))
    return holding


def _narrowed(batches: Sequence[Batch], wanted: set[tuple[int, int]]) -> Iterator[Batch]:
    """Each batch, from its first wanted task to its last. One with none is left empty."""
    for part, tasks in batches:
        kept = [task for task in tasks if (part, task) in wanted]
        yield Batch(part, range(kept[0], kept[-1] + 1) if kept else range(0))


def _best_of_batch(
    workload: Workload, context: JobContext, item: tuple[Batch, Merit | None, int]
) -> list[Ranked]:
    batch, floor, count = item
    leaders, ranked = Leaders(count), merit_reader(workload.query, workload.vocabulary)

    def receive(text: str) -> None:
        before = leaders[0] if leaders else None
        leaders.add(map(ranked, text.splitlines()))
        if leaders[0] != before:  # a batch of a long list may outlast the time allowed
            context.emit(f"{leaders[0].line}\n")

    runner = workload.runner(batch.part)
    runner.run(batch.tasks, context.stop, receive, floor=lambda: leaders.floor_with(floor))
    return [*leaders]
