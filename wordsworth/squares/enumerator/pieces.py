"""Tasks cut into pieces of about a millisecond, and taken in random order."""

import random
import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from wordsworth.parallel.pool import JobContext
from wordsworth.squares.enumerator.runner import Share
from wordsworth.squares.enumerator.tasks import Tasks
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.search import WHOLE, Shard

COST_OF_A_PIECE = 2e5  # in partial grids; a task that is expected to cost more is cut up
MOST_PIECES = 4096  # of a task


class Piece(NamedTuple):
    workload: int
    part: int
    task: int
    share: Share | None


class Counted(NamedTuple):
    grids: int
    work: int  # in partial grids
    seconds: float


class Shuffle:
    """Numbers from 0 in random order, each once, in memory that grows only with those drawn."""

    def __init__(self, rng: random.Random) -> None:
        self._rng, self._moved, self.drawn = rng, dict[int, int](), 0

    def draw(self, stop: int) -> int:
        """One under `stop`, which may rise from draw to draw."""
        at = self._rng.randrange(self.drawn, stop)
        number = self._moved.get(at, at)
        self._moved[at] = self._moved.pop(self.drawn, self.drawn)
        self.drawn += 1
        return number


class Pieces:
    """Those of some workloads, in an order that is drawn as far as it is read."""

    def __init__(self, workloads: Sequence[Workload], seed: int, shard: Shard = WHOLE) -> None:
        self._parts = [
            (number, batch, _pieces_a_task(workload.parts[batch.part]))
            for number, workload in enumerate(workloads)
            for batch in workload.shard(shard)
        ]
        self._ends = [0, *accumulate(len(batch.tasks) * n for _, batch, n in self._parts)]
        self._shuffle, self._order = Shuffle(random.Random(seed)), list[int]()
        self.count = self._ends[-1]

    def __getitem__(self, at: int) -> Piece:
        while len(self._order) <= at:
            self._order.append(self._shuffle.draw(self.count))
        which = bisect_right(self._ends, self._order[at]) - 1
        workload, batch, pieces = self._parts[which]
        task, piece = divmod(self._order[at] - self._ends[which], pieces)
        share = (piece, pieces) if pieces > 1 else None
        return Piece(workload, batch.part, batch.tasks[task], share)

    def starting_at(self, first: int) -> Iterator[Piece]:
        return map(self.__getitem__, range(first, self.count))


def _pieces_a_task(tasks: Tasks) -> int:
    if len(tasks.split.entries) == len(tasks.order.steps):
        return 1
    return max(1, int(min(tasks.order.cost / tasks.count / COST_OF_A_PIECE, MOST_PIECES)))


def count_piece(workloads: Sequence[Workload], context: JobContext, piece: Piece) -> Counted:
    runner, start = workloads[piece.workload].runner(piece.part), time.thread_time()
    grids, work = runner.run([piece.task], context.stop, share=piece.share)
    return Counted(grids, work, time.thread_time() - start)
