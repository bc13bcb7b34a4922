"""The best fills: a search that has an answer early, and proves it if it is left to finish.

Branch and bound would find them alone, but in a large grid it dwells on small gains. So there it
takes turns with searches that prove nothing, and raise the floor much sooner.
"""

import random
from collections.abc import Iterator

from wordsworth.kernels import fill
from wordsworth.squares.filler.portfolio import STEPS_A_TURN, Attempt, Portfolio
from wordsworth.squares.filler.problems import USUAL_NOISE, Problem, Tables
from wordsworth.squares.merit import Leaders
from wordsworth.squares.search import Progress, Ranked, SearchEvents

FEW_ENTRIES = 12
CLIMBS, REPAIRS, POLISHES = 4, 6, 4  # for each turn of the exact search
STEPS_A_REGION = 300
REGION_NOISE = 2.0
FIRST_SIZE = 6  # entries


def best_fills(tables: Tables, count: int) -> SearchEvents:
    leaders, rng = Leaders(count), random.Random(0)
    local_search: _LocalSearch | None = None
    for attempt in Portfolio(tables, seed=0, noise=USUAL_NOISE).turns():
        if attempt:
            found = _beat_the_floor(attempt, leaders)
            is_large = len(attempt.problem.entries) > FEW_ENTRIES
            if is_large and found and leaders.ranked[0] in found:
                if local_search is None or local_search.problem is not attempt.problem:
                    local_search = _LocalSearch(attempt.problem, leaders.ranked[0], rng)
                local_search.note(leaders.ranked[0])
        yield Progress(None, steps=tables.steps, leaders=leaders.ranked)
        for better in local_search.round() if local_search else ():
            leaders.add(filter(None, [better]))
            yield Progress(None, steps=tables.steps, leaders=leaders.ranked)


def _beat_the_floor(attempt: Attempt, leaders: Leaders) -> list[Ranked]:
    """One turn of the exact search."""
    if leaders.floor:
        lowest, total = leaders.floor
        attempt.filler.set_floor(lowest, total - attempt.problem.total_elsewhere, tie=lowest)
    found = list(map(attempt.problem.ranked, attempt.lines(leaders.count).splitlines()))
    leaders.add(found)
    return found


class _LocalSearch:
    """Works on the best fill of one layout, in three ways."""

    def __init__(self, problem: Problem, best: Ranked, rng: random.Random) -> None:
        self.problem, self._improver = problem, _Improver(problem, rng)
        self._best = self._repaired = best
        # It looks only for a fill whose worst word is better, until it shows that there is none.
        self._climber: fill.Filler = problem.filler(rng.getrandbits(64))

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
        line = self.problem.lines(self._climber, STEPS_A_TURN, most=1).rstrip("\n")
        return self.problem.ranked(line) if line else None


class _RegionSize:
    """Grows while regions turn out to hold nothing better, and shrinks when they take too long."""

    def __init__(self, most: int) -> None:
        self.entries, self._most = float(FIRST_SIZE), most

    def learn(self, *, exhausted: bool) -> None:
        self.entries = min(max(self.entries * (1.05 if exhausted else 0.9), 2), self._most)


class _Improver:
    """Fills one region of a fill again (Shaw, 1998: large neighbourhood search)."""

    def __init__(self, problem: Problem, rng: random.Random) -> None:
        self.problem, self._rng = problem, rng
        cells = [set(each) for each in problem.cells]
        self._crossing = [[i for i, other in enumerate(cells) if own & other] for own in cells]
        self._for_total, self._for_weakest = _RegionSize(len(cells)), _RegionSize(len(cells))

    def with_higher_total(self, fill: Ranked) -> Ranked | None:
        """No word of it is worse than the worst was."""
        centre = self._rng.randrange(len(self._crossing))
        region = self._region(centre, self._for_total, weak=set())
        lowest, total = fill.merit
        return self._refill(fill, region, self._for_total, lowest, total)

    def with_fewer_weak_words(self, fill: Ranked) -> Ranked | None:
        """One at least of its worst words is gone, and the words that came are better."""
        lowest = fill.merit[0]
        weak = {i for i, score in enumerate(self.problem.scores(fill.line)) if score == lowest}
        if not weak:
            return None
        region = self._region(self._rng.choice(sorted(weak)), self._for_weakest, weak)
        return self._refill(fill, region, self._for_weakest, lowest + 1, total=None)

    def _region(self, centre: int, size: _RegionSize, weak: set[int]) -> set[int]:
        """Entries that spread out from one. A weak word that they touch joins them."""
        region: set[int] = set()
        border = [centre]
        while border:
            touched = [entry for entry in border if entry in weak]
            if not touched and len(region) >= size.entries:
                break
            entry = touched[0] if touched else self._rng.choice(border)
            region.add(entry)
            border = [other for other in border + self._crossing[entry] if other not in region]
        return region

    def _refill(
        self, fill: Ranked, region: set[int], size: _RegionSize, lowest: int, total: int | None
    ) -> Ranked | None:
        problem = self.problem
        freed = {cell for entry in region for cell in problem.cells[entry]}
        masks = problem.masks_keeping(fill.line, freed)
        filler = problem.filler(self._rng.getrandbits(64), REGION_NOISE, masks)
        filler.set_floor(lowest, None if total is None else total - problem.total_elsewhere)
        if text := problem.lines(filler, STEPS_A_REGION, most=1):
            return problem.ranked(text.rstrip("\n"))
        size.learn(exhausted=filler.is_exhausted)
        return None
