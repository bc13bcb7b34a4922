"""Walks: from a fill to a better one, by sweeping one region after another with a beam.

This is large neighbourhood search (Shaw, 1998). A region may be the whole grid. A walk depends on
nothing but its own few numbers, so any thread or machine can take it.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from itertools import cycle, islice
from typing import NamedTuple

from wordsworth._core import StopFlag
from wordsworth.grid import Grid
from wordsworth.lexicon.options import NO_SCORE
from wordsworth.parallel.pool import JobContext
from wordsworth.squares.filler.problems import Problem, Tables
from wordsworth.squares.search import Ranked


class Aim(Enum):
    """The part of a fill's merit that a walk works on. It gives up none of the parts before."""

    PREFERRED = auto()
    LOWEST = auto()
    TOTAL = auto()


SHARE_OF_WALKS = {Aim.PREFERRED: 2, Aim.LOWEST: 1, Aim.TOTAL: 1}
CARE_FOR_SCORES = {Aim.PREFERRED: 0.1, Aim.LOWEST: 0.0, Aim.TOTAL: 1.0}
FIRST_WALKS, MOST_WALKS = 8, 256  # in a round
FIRST_STEPS, MOST_STEPS = 1500, 30_000  # of a walk
GROWTH = 0.25  # of both, after each round that finds nothing better
STEPS_TO_START = 60  # a sweep's own steps leave out its setting up
TEMPERATURE = 3.0  # in preferred letters

# Each sweep draws these from between two values, since no one value suits every grid and list.
REGION_CELLS = 40, 260
STRETCH = 0.5, 2.0  # of a region, which is an ellipse
WIDTH = 400, 3000
PER_LETTER = 0.65, 1.7
PER_DEVIATION = 0.8, 2.5  # of a word's score from those of its length
WEAKNESS = 3.0, 10.0

NOISE = 0.5
CHANCE_TO_KEEP_THEME = 0.7
CHANCE_TO_INSIST = 0.4  # that a sweep for the lowest score takes no word that has it
MOST_NODES = 1 << 23  # in a beam's rows, so that a sweep takes under 100 MB


class Position(NamedTuple):
    layout: Grid
    fill: Ranked
    weakest: tuple[int, ...]  # the entries that have its lowest score

    def height(self, aim: Aim) -> tuple[int, ...]:
        preferred, lowest, total = self.fill.merit
        if aim is Aim.PREFERRED:
            return (preferred,)
        if aim is Aim.LOWEST:
            return preferred, lowest or 0, -len(self.weakest)
        return preferred, lowest or 0, total


class Walk(NamedTuple):
    start: Position
    aim: Aim
    seed: int
    steps: int
    widening: float  # of its beams


class Trail(NamedTuple):
    aim: Aim
    end: Position
    seen: list[Ranked]
    steps: int


class Walkers:
    """Plans rounds of walks, each from the `best` fill or from where a good walk ended."""

    def __init__(self, tables: Tables, best: Ranked, rng: random.Random) -> None:
        self._tables, self._rng = tables, rng
        self.best = self._best_before = best
        self._ends: dict[Aim, list[Position]] = {aim: [] for aim in Aim}
        self.scale = 1.0  # of a round: it grows while they find nothing better
        self.steps = 0

    def next_round(self) -> list[Walk]:
        """It is empty if the best fill has reached the bound of its layout."""
        problem = self._tables.problem_for(self._tables.query.layout_of(self.best.line))
        assert problem.bound
        parts = zip(Aim, self.best.merit, problem.bound, strict=True)
        aims = Counter({aim: SHARE_OF_WALKS[aim] for aim, has, most in parts if has != most})
        if self.steps and self.best is self._best_before:
            self.scale += GROWTH
        self._best_before, best = self.best, _position_of(self.best, problem)
        size = int(min(MOST_WALKS, FIRST_WALKS * self.scale))
        steps = int(min(MOST_STEPS, FIRST_STEPS * self.scale))
        return [
            Walk(start, aim, self._rng.getrandbits(64), steps, widening=math.sqrt(self.scale))
            for aim, number in Counter(islice(cycle(aims.elements()), size)).items()
            for start in self._starts(aim, number, best)
        ]

    def _starts(self, aim: Aim, number: int, best: Position) -> Iterator[Position]:
        """The higher half go on, twice each."""
        ends, self._ends[aim] = self._ends[aim], []
        highest = sorted([*ends, best], key=lambda each: each.height(aim), reverse=True)
        return islice(cycle(highest[: math.ceil(number / 2)]), number)

    def take(self, trail: Trail) -> None:
        self._ends[trail.aim].append(trail.end)
        self.steps += trail.steps


def _position_of(fill: Ranked, problem: Problem) -> Position:
    scores = problem.scores(fill.line)
    weakest = (entry for entry, score in enumerate(scores) if score == fill.merit.lowest)
    return Position(problem.query.pattern, fill, tuple(weakest))


def take_walk(tables: Tables, context: JobContext, walk: Walk) -> Trail:
    problem, rng = tables.problem_for(walk.start.layout), random.Random(walk.seed)
    here, seen, steps = walk.start, [], 0
    while steps < walk.steps and not context.stop.is_set():
        fill, taken = _sweep(problem, here, walk, rng, context.stop)
        steps += STEPS_TO_START + taken
        if fill and fill != here.fill:
            seen.append(fill)
            there = _position_of(fill, problem)
            if _is_worth_going(here, there, walk.aim, rng):
                here = there
    return Trail(walk.aim, here, seen, steps)


def _is_worth_going(here: Position, there: Position, aim: Aim, rng: random.Random) -> bool:
    """Preferred words lock each other in, so a walk for them may go downhill, as in annealing."""
    if aim is Aim.PREFERRED:
        loss = here.fill.merit.preferred - there.fill.merit.preferred
        return loss <= rng.expovariate(1 / TEMPERATURE)
    return there.height(aim) >= here.height(aim)


def _sweep(
    problem: Problem, here: Position, walk: Walk, rng: random.Random, stop: StopFlag
) -> tuple[Ranked | None, int]:
    """Fill one region again. Gives the fill, if it finds one, and the steps that it took."""
    aim, lowest = walk.aim, here.fill.merit.lowest
    masks = problem.masks_keeping(here.fill.line, _cells_to_free(problem, here, aim, rng))
    filler = problem.filler(rng.getrandbits(64), masks=masks)
    if aim is not Aim.PREFERRED and lowest is not None:
        insists = aim is Aim.LOWEST and rng.random() < CHANCE_TO_INSIST
        filler.set_floor(lowest + 1 if insists else lowest)
    per_deviation = CARE_FOR_SCORES[aim] * _between(PER_DEVIATION, rng)
    tastes = {
        "per_letter": _between(PER_LETTER, rng),
        "per_point": per_deviation / problem.tables.deviation,
        "weak_score": lowest if aim is Aim.LOWEST and lowest is not None else NO_SCORE,
        "weakness": _between(WEAKNESS, rng),
        "noise": NOISE,
    }
    width = min(_between(WIDTH, rng) * walk.widening, MOST_NODES / len(problem.cells))
    return problem.swept(filler, int(width), tastes, stop), filler.steps


def _cells_to_free(problem: Problem, here: Position, aim: Aim, rng: random.Random) -> set[int]:
    is_repair = aim is Aim.LOWEST and here.weakest
    centre = rng.choice(problem.cells[rng.choice(here.weakest)] if is_repair else problem.offsets)
    stride, stretch = problem.query.pattern.shape[1] + 1, _between(STRETCH, rng)
    row, column = (each + rng.uniform(-0.5, 0.5) for each in divmod(centre, stride))

    def distance(offset: int) -> float:
        return (offset // stride - row) ** 2 * stretch + (offset % stride - column) ** 2 / stretch

    region = set(sorted(problem.offsets, key=distance)[: int(_between(REGION_CELLS, rng))])
    if aim is not Aim.PREFERRED and rng.random() < CHANCE_TO_KEEP_THEME:
        return region - problem.cells_of_favourites(here.fill.line)
    return region


def _between(ends: tuple[float, float], rng: random.Random) -> float:
    """Evenly on a scale of ratios."""
    return math.exp(rng.uniform(*map(math.log, ends)))
