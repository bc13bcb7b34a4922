"""Varied grids at random by the batch search, without listing them all."""

import random
from contextlib import closing

from wordsworth.lexicon import Lexicon
from wordsworth.parallel.pool import Done, JobContext
from wordsworth.squares.events import Progress, SearchEvents
from wordsworth.squares.query import Query
from wordsworth.squares.search import PoolOpener, Search

SAMPLED_FROM = 512  # a task's random grids come from at least its first so many


def random_grids(
    lexicon: Lexicon, query: Query, count: int, seed: int, open_pool: PoolOpener
) -> SearchEvents:
    """Take one grid from each task, in random order; then more from each, until enough."""
    rng = random.Random(seed)
    search = Search(lexicon, query, shuffle=rng.getrandbits(64))
    yield from search.prepare()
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
