"""Improving a fill by filling one region of it again (Shaw, 1998: large neighbourhood search)."""

import random

from wordsworth.squares.events import Ranked
from wordsworth.squares.filling.puzzles import Puzzle

STEPS_A_REGION = 300
NOISE = 2.0
FIRST_SIZE = 6  # entries


class RegionSize:
    """Grows while regions turn out to hold nothing better, and shrinks when they take too long."""

    def __init__(self, most: int) -> None:
        self.entries, self._most = float(FIRST_SIZE), most

    def learn(self, *, exhausted: bool) -> None:
        self.entries = min(max(self.entries * (1.05 if exhausted else 0.9), 2), self._most)


class Improver:
    def __init__(self, puzzle: Puzzle, rng: random.Random) -> None:
        self.puzzle, self._rng = puzzle, rng
        cells = [set(each) for each in puzzle.cells]
        self._crossing = [[i for i, other in enumerate(cells) if own & other] for own in cells]
        self._for_total, self._for_weakest = RegionSize(len(cells)), RegionSize(len(cells))

    def with_higher_total(self, fill: Ranked) -> Ranked | None:
        """No word of it is worse than the worst was."""
        centre = self._rng.randrange(len(self._crossing))
        region = self._region(centre, self._for_total, weak=set())
        lowest, total = fill.merit
        return self._refill(fill, region, self._for_total, lowest, total)

    def with_fewer_weak_words(self, fill: Ranked) -> Ranked | None:
        """One at least of its worst words is gone, and the words that came are better."""
        lowest = fill.merit[0]
        weak = {i for i, score in enumerate(self.puzzle.scores(fill.line)) if score == lowest}
        if not weak:
            return None
        region = self._region(self._rng.choice(sorted(weak)), self._for_weakest, weak)
        return self._refill(fill, region, self._for_weakest, lowest + 1, total=None)

    def _region(self, centre: int, size: RegionSize, weak: set[int]) -> set[int]:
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
        self, fill: Ranked, region: set[int], size: RegionSize, lowest: int, total: int | None
    ) -> Ranked | None:
        puzzle = self.puzzle
        freed = {cell for entry in region for cell in puzzle.cells[entry]}
        masks = puzzle.masks_keeping(fill.line, freed)
        filler = puzzle.filler(self._rng.getrandbits(64), NOISE, masks)
        filler.set_floor(lowest, None if total is None else total - puzzle.total_elsewhere)
        if text := puzzle.lines(filler, STEPS_A_REGION, most=1):
            return puzzle.ranked(text.rstrip("\n"))
        size.learn(exhausted=filler.is_exhausted)
        return None
