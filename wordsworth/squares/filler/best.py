"""The best fills: a search that has an answer early, and proves it if it is left to finish.

Branch and bound would find them alone, but in a large grid it dwells on small gains. So it takes
turns with walks, which prove nothing and raise the floor much sooner.

Both work in rounds of jobs. What a round does depends only on the rounds before it, and its
results are taken in order. So the number of threads changes nothing but the time.
"""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any

from wordsworth.parallel.pool import Done, Job, Pool
from wordsworth.squares.filler.problems import Tables
from wordsworth.squares.filler.proof import Proof, Verdict, try_case
from wordsworth.squares.filler.walks import Trail, Walkers, take_walk
from wordsworth.squares.merit import Leaders
from wordsworth.squares.search import Merit, Progress, Ranked, SearchEvents

# In a grid of this many entries, the proof gets as many steps as the walks. Its share falls with
# the cube of the entries, as its hope of finishing does, and rises as the walks get stuck.
EVEN_SHARES = 20


class BestFills:
    """It starts from a `first` fill."""

    def __init__(self, tables: Tables, count: int, first: Ranked, seed: int) -> None:
        rng = random.Random(seed)
        self._leaders, self._proof = Leaders(count), Proof(tables, rng)
        self._walkers = Walkers(tables, first, rng)
        self._leaders.add([first])
        self._proof_share = (EVEN_SHARES / len(tables.query.words_in(first.line))) ** 3
        self._bound: Merit | None = None

    def events(self, pool: Pool) -> SearchEvents:
        proof, walkers = self._proof, self._walkers
        while not proof.is_done:
            is_proof_ahead = proof.steps > self._proof_share * walkers.scale * walkers.steps
            if is_proof_ahead and (walks := walkers.next_round()):
                yield from self._round(pool, take_walk, walks, self._take_trail)
            else:
                trials = proof.next_round(self._leaders)
                yield from self._round(pool, try_case, trials, self._take_verdict)
                self._bound = proof.bound
            yield self.progress

    def _round(
        self, pool: Pool, job: Job, items: Sequence[Any], take: Callable[[Any], None]
    ) -> SearchEvents:
        with closing(pool.run(job, items)) as events:
            for event in events:
                if isinstance(event, Done):
                    take(event.result)
                yield self.progress

    def _take_trail(self, trail: Trail) -> None:
        self._walkers.take(trail)
        self._note(trail.seen)

    def _take_verdict(self, verdict: Verdict) -> None:
        self._proof.take(verdict)
        self._note(verdict.found)

    def _note(self, fills: Iterable[Ranked]) -> None:
        self._leaders.add(fills)
        self._walkers.best = self._leaders[0]

    @property
    def progress(self) -> Progress:
        steps = self._proof.steps + self._walkers.steps
        bound = self._bound and max(self._bound, self._leaders[0].merit)
        return Progress(None, steps=steps, leaders=self._leaders, bound=bound)
