"""Branch and bound, cut into cases that any thread or machine can search.

A case is a layout with some of its letters fixed. One that is not settled within its steps gives
way to a case for each letter of one more cell (Heule and others, 2011: cube and conquer).
"""

import random
from itertools import islice
from typing import NamedTuple

from wordsworth.grid import Grid
from wordsworth.kernels import fill
from wordsworth.parallel.pool import JobContext
from wordsworth.squares.filler.portfolio import STEPS_A_TURN, layouts_of
from wordsworth.squares.filler.problems import Problem, Tables
from wordsworth.squares.merit import Leaders
from wordsworth.squares.search import Merit, Ranked

# What a case has searched is searched again if it is split. So its steps are a small share of the
# proof's so far, and yet enough that most cases need no splitting.
FEWEST_STEPS, MOST_STEPS, SHARE_OF_STEPS = 2000, 50_000, 1 / 100
STEPS_TO_START = 40  # a filler's own steps leave out its setting up
FEWEST_CASES, MOST_CASES = 2, 256  # in a round
LAYOUTS_A_ROUND = 8  # those of a large grid take a while to draw


class Case(NamedTuple):
    layout: Grid
    fixed: tuple[tuple[int, int], ...] = ()  # cells, each with the mask of its letter
    bound: Merit | None = None  # that none of its fills beats, if that is known


class Trial(NamedTuple):
    case: Case
    floor: Merit | None
    wanted: int  # of fills
    seed: int
    steps: int


class Verdict(NamedTuple):
    found: list[Ranked]
    rest: list[Case]  # that take the case's place
    steps: int


class Proof:
    """The cases that are still open. The newest go first, so there are never many."""

    def __init__(self, tables: Tables, rng: random.Random) -> None:
        self._rng = rng
        self._layouts = layouts_of(tables, rng)
        self._has_more_layouts = True
        self._open: list[Case] = []
        self.steps = self._tried = 0

    @property
    def is_done(self) -> bool:
        return not (self._has_more_layouts or self._open)

    @property
    def bound(self) -> Merit | None:
        """Between rounds: what no fill that is yet to be found can beat, if that is known."""
        bounds = [case.bound for case in self._open if case.bound]
        return None if self._has_more_layouts else max(bounds, default=None)

    def next_round(self, leaders: Leaders) -> list[Trial]:
        """Every layout gets a trial before any gets a second."""
        size = min(FEWEST_CASES + self._tried // 2, MOST_CASES)
        to_draw = min(size, LAYOUTS_A_ROUND)
        drawn = list(islice(self._layouts, to_draw))
        self._has_more_layouts = len(drawn) == to_draw
        cases = [Case(layout.pattern) for layout in drawn if layout]
        if not self._has_more_layouts:
            cases += (self._open.pop() for _ in range(min(size, len(self._open))))
        steps = int(min(max(FEWEST_STEPS, SHARE_OF_STEPS * self.steps), MOST_STEPS))
        floor, count = leaders.floor, leaders.wanted
        return [Trial(case, floor, count, self._rng.getrandbits(64), steps) for case in cases]

    def take(self, verdict: Verdict) -> None:
        self._open += verdict.rest
        self.steps += verdict.steps
        self._tried += 1


def try_case(tables: Tables, context: JobContext, trial: Trial) -> Verdict:
    problem, leaders = tables.problem_for(trial.case.layout), Leaders(trial.wanted)
    if not problem.is_possible:
        return Verdict([], [], STEPS_TO_START)
    masks = problem.masks.copy()
    for offset, mask in trial.case.fixed:
        masks[offset] = mask
    filler = problem.filler(trial.seed, masks=masks)
    bound = problem.bound_on(filler)
    if bound is None or (trial.floor and bound <= trial.floor):
        return Verdict([], [], STEPS_TO_START)
    while filler.steps < trial.steps and not (filler.is_exhausted or context.stop.is_set()):
        if floor := leaders.floor_with(trial.floor):
            problem.set_floor(filler, floor)
        lines = problem.lines(filler, STEPS_A_TURN, most=trial.wanted)
        leaders.add(map(problem.ranked, lines.splitlines()))
    rest = [] if filler.is_exhausted else _split(trial.case._replace(bound=bound), problem, filler)
    return Verdict([*leaders], rest, STEPS_TO_START + filler.steps)


def _split(case: Case, problem: Problem, filler: fill.Filler) -> list[Case]:
    """At the cell that has had the most conflicts for the letters that it has left."""
    masks, conflicts = filler.masks(), filler.conflicts()

    def urgency(offset: int) -> float:
        letters = masks[offset].bit_count()
        return (1 + conflicts[offset]) / letters if letters > 1 else 0

    offset = max(problem.offsets, key=urgency)
    letters = (1 << letter for letter in range(len(problem.tables.alphabet)))
    fitting = (letter for letter in letters if letter & masks[offset])
    return [case._replace(fixed=(*case.fixed, (offset, letter))) for letter in fitting]
