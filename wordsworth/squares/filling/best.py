"""The best fills: a search that has an answer early, and proves it if it is left to finish.

Branch and bound would find them alone, but in a large grid it dwells on small gains. So there it
takes turns with searches that prove nothing, and raise the floor much sooner.
"""

import random
from collections.abc import Iterator

from wordsworth.kernels import fill
from wordsworth.squares.events import Progress, Ranked, SearchEvents
from wordsworth.squares.filling.improving import Improver
from wordsworth.squares.filling.portfolio import STEPS_A_TURN, Attempt, Portfolio
from wordsworth.squares.filling.puzzles import USUAL_NOISE, Puzzle, Tables
from wordsworth.squares.merit import Leaders

FEW_ENTRIES = 12
CLIMBS, REPAIRS, POLISHES = 4, 6, 4  # for each turn of the exact search


def best_fills(tables: Tables, count: int) -> SearchEvents:
    leaders, rng = Leaders(count), random.Random(0)
    local_search: _LocalSearch | None = None
    for attempt in Portfolio(tables, seed=0, noise=USUAL_NOISE).turns():
        if attempt:
            found = _beat_the_floor(attempt, leaders)
            is_large = len(attempt.puzzle.entries) > FEW_ENTRIES
            if is_large and found and leaders.ranked[0] in found:
                if local_search is None or local_search.puzzle is not attempt.puzzle:
                    local_search = _LocalSearch(attempt.puzzle, leaders.ranked[0], rng)
                local_search.note(leaders.ranked[0])
        yield Progress(None, steps=tables.steps, leaders=leaders.ranked)
        for better in local_search.round() if local_search else ():
            leaders.add(filter(None, [better]))
            yield Progress(None, steps=tables.steps, leaders=leaders.ranked)


def _beat_the_floor(attempt: Attempt, leaders: Leaders) -> list[Ranked]:
    """One turn of the exact search."""
    if leaders.floor:
        lowest, total = leaders.floor
        attempt.filler.set_floor(lowest, total - attempt.puzzle.total_elsewhere, tie=lowest)
    found = list(map(attempt.puzzle.ranked, attempt.lines(leaders.count).splitlines()))
    leaders.add(found)
    return found


class _LocalSearch:
    """Works on the best fill of one layout, in three ways."""

    def __init__(self, puzzle: Puzzle, best: Ranked, rng: random.Random) -> None:
        self.puzzle, self._improver = puzzle, Improver(puzzle, rng)
        self._best = self._repaired = best
        # It looks only for a fill whose worst word is better, until it shows that there is none.
        self._climber: fill.Filler = puzzle.filler(rng.getrandbits(64))

    def note(self, found: Ranked | None) -> Ranked | None:
        if found and found.merit > self._best.merit:
            self._best = found
            if found.merit[0] > self._repaired.merit[0]:
                self._repaired = found
        return found

    def round(self) -> Iterator[Ranked | None]:
        """What each of some short searches found."""
        for _ in range(CLIMBS):
            if not self._climber.is_exhausted:
                yield self.note(self._climb())
        for _ in range(REPAIRS):
            if not self._climber.is_exhausted:
                repaired = self._improver.with_fewer_weak_words(self._repaired)
                self._repaired = repaired or self._repaired
                yield self.note(repaired)
        for _ in range(POLISHES):
            yield self.note(self._improver.with_higher_total(self._best))

    def _climb(self) -> Ranked | None:
        self._climber.set_floor(self._best.merit[0] + 1)
        line = self.puzzle.lines(self._climber, STEPS_A_TURN, most=1).rstrip("\n")
        return self.puzzle.ranked(line) if line else None
