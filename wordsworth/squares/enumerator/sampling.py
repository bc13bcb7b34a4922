"""Grids at random, each as likely as any other.

It counts the grids of each piece of the search, draws numbers up to their total, and lists just
the pieces that hold those. Pieces are counted in random order, so it can stop short of all:

- Once so many are in that the rest would change a grid's chance by about a hundredth at most.
- Where counting all would take too long. The draw is then as even as that much work makes it.
"""

import math
import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from itertools import islice

from wordsworth.parallel.pool import BatchSizer, Done, JobContext, Pool
from wordsworth.squares.enumerator.pieces import Counted, Piece, Pieces, Shuffle, count_piece
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.search import Progress, SearchEvents

# Work is in partial grids, so that a seed repeats on any machine.
WORK_A_SECOND = 1e8
WORK_A_PIECE = 2000  # to start it
SECONDS_FOR_ALL, SECONDS_FOR_SOME, SECONDS_AT_LEAST = 12, 1.5, 0.1
# Uneven pieces count for fewer: this is of as many even ones as would do as well.
PIECES_AT_LEAST, PIECES_A_GRID = 100, 10
FIRST_DRAW, MOST_DRAWN, GROWTH = 20_000, 1_000_000, 4  # grids at once
MOST_A_JOB, PIECES_TO_LIST = 256, 16

Pick = tuple[Piece, list[int]]  # the grids that are wanted of it, by their places in its listing


class Sample:
    """`seconds` is about the most that it should spend on counting."""

    def __init__(self, workloads: Sequence[Workload], seed: int, seconds: float) -> None:
        rng = random.Random(seed)
        self._pieces, self._shuffle = Pieces(workloads, rng.getrandbits(64)), Shuffle(rng)
        self._most_work = WORK_A_SECOND * min(SECONDS_FOR_ALL, seconds)
        self._ends = [0]  # of each counted piece's grids
        self._squares = self._work = self._work_at_last_draw = 0

    @property
    def _share_counted(self) -> float:
        return (len(self._ends) - 1) / self._pieces.count if self._pieces.count else 1

    @property
    def _is_too_large(self) -> bool:
        return self._share_counted < 1 and self._work > self._most_work * self._share_counted

    def _has_enough(self, wanted: int) -> bool:
        total, seconds = self._ends[-1], self._work / WORK_A_SECOND
        if total == self._shuffle.drawn or seconds < SECONDS_AT_LEAST:
            return self._share_counted == 1
        even_pieces = total**2 / self._squares
        needed = max(PIECES_AT_LEAST, PIECES_A_GRID * wanted) * (1 - self._share_counted)
        patience = min(SECONDS_FOR_SOME * WORK_A_SECOND, self._most_work / 3)
        has_tried = self._work > self._work_at_last_draw + patience
        return even_pieces >= needed or (self._is_too_large and has_tried)

    def grids(self, pool: Pool, count: int) -> SearchEvents:
        """All of them in the end, but it prepares for the first `count`."""
        at_once = min(count, FIRST_DRAW)
        while True:
            yield from self._count_enough(pool, max(count, self._shuffle.drawn + at_once))
            yield Progress(None, is_uneven=self._is_too_large)
            left = self._ends[-1] - self._shuffle.drawn
            if not left:
                return
            numbers = [self._shuffle.draw(self._ends[-1]) for _ in range(min(at_once, left))]
            yield from self._list(pool, numbers)
            self._work_at_last_draw, at_once = self._work, min(GROWTH * at_once, MOST_DRAWN)

    def _count_enough(self, pool: Pool, wanted: int) -> SearchEvents:
        if self._has_enough(wanted):
            return
        sizer, pieces = BatchSizer(pool, MOST_A_JOB), self._pieces.starting_at(len(self._ends) - 1)
        jobs = iter(lambda: [*islice(pieces, sizer.next_size(self._pieces.count))], [])
        with closing(pool.run(_count, jobs)) as events:
            for event in events:
                if isinstance(event, Done):
                    sizer.observe(len(event.item), sum(each.seconds for each in event.result))
                    for counted in event.result:  # one by one, so that timing changes nothing
                        self._add(counted)
                        if self._has_enough(wanted):
                            return
                yield Progress(None)

    def _add(self, counted: Counted) -> None:
        self._ends.append(self._ends[-1] + counted.grids)
        self._squares += counted.grids**2
        self._work += counted.work + WORK_A_PIECE

    def _list(self, pool: Pool, numbers: list[int]) -> SearchEvents:
        places: dict[int, list[int]] = defaultdict(list)
        for number in sorted(numbers):
            at = bisect_right(self._ends, number) - 1
            places[at].append(number - self._ends[at])
        picks = [(self._pieces[at], wanted) for at, wanted in places.items()]
        size = min(PIECES_TO_LIST, math.ceil(len(picks) / pool.size))
        lines: list[str] = []
        jobs = (picks[at : at + size] for at in range(0, len(picks), size))
        with closing(pool.run(_pick, jobs)) as events:
            for event in events:
                if isinstance(event, Done):
                    lines += event.result
                yield Progress(None)
        line_of = dict(zip(sorted(numbers), lines, strict=True))
        yield "".join(map(line_of.__getitem__, numbers))


def _count(
    workloads: Sequence[Workload], context: JobContext, pieces: list[Piece]
) -> list[Counted]:
    return [count_piece(workloads, context, piece) for piece in pieces]


def _pick(workloads: Sequence[Workload], context: JobContext, picks: list[Pick]) -> list[str]:
    return [line for pick in picks for line in _pick_from(workloads, context, *pick)]


def _pick_from(
    workloads: Sequence[Workload], context: JobContext, piece: Piece, places: list[int]
) -> list[str]:
    lines: list[str] = []
    passed = 0

    def receive(text: str) -> bool:
        nonlocal passed
        width = text.index("\n") + 1
        first, passed = passed, passed + len(text) // width
        for place in places[len(lines) : bisect_right(places, passed - 1)]:
            start = (place - first) * width
            lines.append(text[start : start + width])
        return len(lines) == len(places)

    runner = workloads[piece.workload].runner(piece.part)
    runner.run([piece.task], context.stop, receive, share=piece.share)
    return lines
