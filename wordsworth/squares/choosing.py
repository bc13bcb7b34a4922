"""Picking a few grids without listing them all: the best ones, or varied ones at random."""

import dataclasses
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from operator import itemgetter

from wordsworth.lexicon import Lexicon
from wordsworth.parallel.pool import Done, JobContext, Pool
from wordsworth.squares.layout import entries_of, offset_of
from wordsworth.squares.query import Query
from wordsworth.squares.runner import Merit
from wordsworth.squares.search import Batch, Progress, Search, SearchEvents
from wordsworth.squares.vocabulary import Vocabulary

PoolOpener = Callable[[Search], AbstractContextManager[Pool]]
Ranked = list[tuple[Merit, str]]

LIST_GROWTH = 1.3  # between one score threshold and the next
WIDEST_WAVE = 512
TASKS_A_JOB = 16
SAMPLED_FROM = 512  # a task's random grids come from at least its first so many


def best_grids(lexicon: Lexicon, query: Query, count: int, open_pool: PoolOpener) -> SearchEvents:
    """Search ever larger lists, best words first, until one gives enough grids.

    Any grid that a list misses has a lower-scoring word than every grid that it gives.
    """
    best: Ranked = []
    for threshold in _thresholds(lexicon, query):
        search = Search(lexicon, dataclasses.replace(query, min_score=threshold), scored=True)
        jobs, best, done = list(_small_batches(search.shard())), [], 0
        with open_pool(search) as pool:
            while done < len(jobs):
                # A wave's floor comes from earlier waves only, so timing cannot break ties.
                wave = jobs[done : done + min(done // 2 + 1, WIDEST_WAVE)]
                items = [(batch, _floor(best, count), count) for batch in wave]
                with closing(pool.run(_best_of_batch, items)) as events:
                    for event in events:
                        if isinstance(event, Done):
                            best, done = _keep_best(best, event.result, count), done + 1
                        yield Progress(done / len(jobs))
        if len(best) == count:
            break
    if best:
        yield "".join(f"{line}\n" for _, line in best)


def _thresholds(lexicon: Lexicon, query: Query) -> Iterator[int | None]:
    vocabulary = Vocabulary(lexicon, query)
    lengths = {len(entry.cells) for entry in query.entries}
    scores = sorted(
        (vocabulary.score(w) for n in lengths for w in vocabulary.words(n)), reverse=True
    )
    # Above an included word's score, the lowest score no longer tells the lists apart.
    ceiling = min(map(vocabulary.score, query.include), default=scores[0] if scores else 0)
    kept = 0
    for words in range(1, len(scores)):
        last = scores[words - 1]
        allowed = last <= ceiling and (query.min_score is None or last > query.min_score)
        if allowed and last > scores[words] and words >= kept * LIST_GROWTH:
            kept = words
            yield last
    yield query.min_score


def _small_batches(batches: Sequence[Batch]) -> Iterator[Batch]:
    for part, tasks in batches:
        for start in range(0, len(tasks), TASKS_A_JOB):
            yield Batch(part, tasks[start : start + TASKS_A_JOB])


def _floor(best: Ranked, count: int) -> Merit | None:
    return best[-1][0] if len(best) == count else None


def _keep_best(best: Ranked, more: Ranked, count: int) -> Ranked:
    """Of equals, the first found stays."""
    return sorted(best + more, key=itemgetter(0), reverse=True)[:count] if more else best


def _best_of_batch(
    search: Search, context: JobContext, item: tuple[Batch, Merit | None, int]
) -> Ranked:
    batch, floor, count = item
    pattern, best = search.query.pattern, Ranked()
    readers = [
        itemgetter(*(offset_of(cell, pattern) for cell in entry.cells))
        for entry in entries_of(pattern, diagonals=search.query.diagonals)
    ]

    def merit(line: str) -> Merit:
        scores = [search.vocabulary.score("".join(read(line))) for read in readers]
        return min(scores), sum(scores)

    def receive(text: str) -> None:
        nonlocal best
        best = _keep_best(best, [(merit(line), line) for line in text.splitlines()], count)

    search.runner(batch.part).run(
        batch.tasks, context.stop, receive, floor=lambda: _floor(best, count) or floor
    )
    return best


def random_grids(
    lexicon: Lexicon, query: Query, count: int, seed: int, open_pool: PoolOpener
) -> SearchEvents:
    """Take one grid from each task, in random order; then more from each, until enough."""
    rng = random.Random(seed)
    search = Search(lexicon, query, shuffle=rng.getrandbits(64))
    tasks = [(part, task) for part, numbers in search.shard() for task in numbers]
    rng.shuffle(tasks)
    seen: set[str] = set()
    quota = 1
    with open_pool(search) as pool:
        while tasks:
            round_seed, unspent = rng.getrandbits(64), []
            items = ((part, task, quota, round_seed) for part, task in tasks)
            with closing(pool.run(_sample_task, items)) as events:
                for event in events:
                    if isinstance(event, Done):
                        lines, has_more = event.result
                        fresh = [line for line in lines if line not in seen][: count - len(seen)]
                        seen.update(fresh)
                        if fresh:
                            yield "".join(fresh)
                        if len(seen) == count:
                            return
                        if has_more:
                            unspent.append(event.item[:2])
                    yield Progress(len(seen) / count)
            tasks, quota = unspent, quota * 4


def _sample_task(
    search: Search, context: JobContext, item: tuple[int, ...]
) -> tuple[list[str], bool]:
    part, task, quota, seed = item
    lines: list[str] = []

    def receive(text: str) -> bool:
        lines.extend(text.splitlines(keepends=True))
        return len(lines) > max(SAMPLED_FROM, 2 * quota)

    search.runner(part).run([task], context.stop, receive)
    rng = random.Random(f"{seed} {part} {task}")
    return rng.sample(lines, min(quota, len(lines))), len(lines) > quota
