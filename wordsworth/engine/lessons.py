"""The games of a short training.

Learning soon settles on an opening, and some are two points better than others. So a few trials go
on from the head start, and every kind of caller from the best of those. That also keeps the kinds
to one layout, so that a player loses nothing by changing its mind about the opponent.
"""

import threading
import zlib
from functools import partial

import numpy as np

from wordsworth._core import StopFlag
from wordsworth.engine.cache import Buffer, cached_tables, is_cached
from wordsworth.engine.callers import stubborn_callers
from wordsworth.engine.course import NETWORK_GAME_COST, Course, Lesson
from wordsworth.engine.head_start import head_start
from wordsworth.engine.kinds import ENGLISH, kinds_of_caller
from wordsworth.engine.line_values import make_values
from wordsworth.engine.training_state import Weights
from wordsworth.kernels.engine import NetworkTrainer, TableTrainer
from wordsworth.parallel.threads import map_with_progress
from wordsworth.validation import OnProgress

TABLE_RATE, NETWORK_RATE = 1.3, 0.5  # at the start of a lesson; they fall evenly to nothing
CHUNK = 200  # games between changes of the learning rate
GAMES_A_TEST_GAME = 20
STUBBORN_CALLERS = 8


class Lessons:
    def __init__(self, course: Course, threads: int, report: OnProgress) -> None:
        self.course, self.threads, self.report = course, threads, report
        self.start = [Weights(*map(np.ravel, each)) for each in head_start(course.lines)]
        self.callers = kinds_of_caller(course.lines.rules.lexicon)
        everything = course.trials() + course.lessons()
        self.work = sum(lesson.work for lesson in everything)
        self.work_done = sum(lesson.work for lesson in everything if is_cached(lesson.name))
        self.counting = threading.Lock()

    def take_all(self) -> list[Buffer]:
        """The tables, phases and network of each kind of caller in turn."""
        if trials := self.course.trials():
            self.go_on_from(max(self.take(trials), key=self.test_score))
        lessons = self.course.lessons()
        taken = zip(lessons, self.take(lessons), strict=True)
        by_kind = {kind: weights for lesson, weights in taken for kind in lesson.kinds}
        return [bytearray(part.tobytes()) for kind in sorted(by_kind) for part in by_kind[kind]]

    def take(self, lessons: list[Lesson]) -> list[Weights]:
        def take_one(lesson: Lesson, stop: StopFlag) -> Weights:
            parts = cached_tables(lesson.name, partial(self.learn, lesson, stop))
            return Weights(*(np.frombuffer(part, np.float32).copy() for part in parts))

        def report(_: int) -> None:
            self.report(min(self.work_done, self.work - 1), self.work)  # the end is the caller's

        return map_with_progress(take_one, lessons, self.threads, report)

    def test_score(self, weights: Weights) -> float:
        values = make_values(self.course.lines, *weights)
        player = TableTrainer(values, self.course.seatings([self.callers[ENGLISH]]))
        games = self.course.trials()[0].table_games // GAMES_A_TEST_GAME
        return player.train(range(games), seed=0, rate=0)

    def go_on_from(self, trial: Weights) -> None:
        """Give every kind of caller what a trial learned."""
        before = self.start[ENGLISH]
        tables, phases = trial.tables - before.tables, trial.phases - before.phases
        self.start = [
            Weights(each.tables + tables, each.phases + phases, each.network) for each in self.start
        ]

    def learn(self, lesson: Lesson, stop: StopFlag) -> list[Buffer]:
        weights = [part.copy() for part in self.start[lesson.kinds[0]]]
        values = make_values(self.course.lines, *weights)
        seed = zlib.crc32(lesson.name.removeprefix(self.course.name).encode())

        def play(
            trainer: TableTrainer | NetworkTrainer, games: int, rate: float, cost: int
        ) -> None:
            for first in range(0, games, CHUNK):
                numbers = range(first, min(first + CHUNK, games))
                trainer.train(numbers, seed, rate * (1 - first / games), stop)
                if stop.is_set():
                    raise InterruptedError  # so that half a lesson is never cached
                with self.counting:
                    self.work_done += cost * len(numbers)

        usual = [self.callers[kind] for kind in lesson.kinds]
        tables = TableTrainer(values, self.course.seatings(usual))
        play(tables, lesson.table_games, TABLE_RATE, cost=1)
        # A network sees the chances, and so can learn to meet odd ones, in a few of its games.
        odd = stubborn_callers(usual[-1], STUBBORN_CALLERS)
        mixed = [caller for each in odd for caller in (*usual * (7 // len(usual)), each)]
        network = NetworkTrainer(values, self.course.seatings(mixed))
        play(network, lesson.network_games, NETWORK_RATE, cost=NETWORK_GAME_COST)
        return [bytearray(part.tobytes()) for part in weights]
