"""Playing a schedule's games on threads, and the file from which a run goes on after a break."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from wordsworth import storage
from wordsworth._core import StopFlag
from wordsworth.engine.evaluator import control_of
from wordsworth.engine.opponents import turns_against_chance
from wordsworth.engine.training.league import League, Players, values_of
from wordsworth.engine.training.schedules import COMMON, Lesson, Schedule, work_of
from wordsworth.engine.weights import (
    MOST_BYTES,
    Weights,
    archive,
    check_shapes,
    model_file,
    parse_archive,
    solved_weights,
    stacked,
    unstacked,
)
from wordsworth.errors import InputError
from wordsworth.kernels.engine import LineValues, NetworkTrainer, TableTrainer
from wordsworth.parallel.threads import map_with_progress
from wordsworth.storage.reading import read_archive
from wordsworth.validation import OnProgress, real_number, whole_number

SAVE_SECONDS = 10
ARRAYS = ("tables", "phases", "networks")

Kernel = TableTrainer | NetworkTrainer

T = TypeVar("T")
R = TypeVar("R")


def state_file(model: Path) -> Path:
    return model.with_name(f"{model.name}.partial")


class Trainer:
    """The result depends on the schedule alone: not on the threads, nor on any breaks."""

    def __init__(self, schedule: Schedule, threads: int, report: OnProgress) -> None:
        self._schedule, self._threads, self._report = schedule, threads, report
        self.steps_done = self._work_done = 0
        self._best_trial = -1.0  # its mean score
        self._players: Players = {COMMON: schedule.first_weights(0)}
        self._counting = threading.Lock()

    def run(self) -> Iterator[None]:
        """Train to the end, with a pause whenever it is time to `save`."""
        trials, saved_at = len(self._schedule.trials), -math.inf
        while (step := self.steps_done) < len(self._schedule.steps):
            if step < trials:
                self._run_trials(range(step, min(step + self._threads, trials)))
            else:
                self._run_round(step - trials)
            if time.monotonic() > saved_at + SAVE_SECONDS:
                yield
                saved_at = time.monotonic()

    def model_file(self) -> bytes:
        schedule = self._schedule
        solved = solved_weights(schedule.lines, control_of(schedule.rules)).tables[0]
        return model_file(schedule.about, schedule.result(self._players), solved)

    def save(self, path: Path) -> None:
        progress = {"steps": self.steps_done, "best_heat": self._best_trial}
        about = {"training": self._schedule.about, "players": list(self._players), **progress}
        arrays = dict(zip(ARRAYS, stacked(self._players), strict=True))
        with storage.atomic_write(path) as file:
            file.write(archive("training", about, arrays))

    def resume(self, path: Path) -> None:
        """Go on from a saved run, if there is one. It must be one that this could have reached."""
        if not path.exists():
            return
        schedule, players = self._schedule, self._players
        saved, arrays = parse_archive(read_archive(path, "training", MOST_BYTES), "training", path)
        if saved.get("training") != schedule.about:
            raise InputError(
                f"{path} is an unfinished run with other rules, games or seed:"
                " finish it, delete it, or name another `output`"
            )
        with storage.fields_of(path):
            steps = whole_number("the number of steps", saved["steps"], 1, len(schedule.steps))
            best_trial = real_number("the best trial's score", saved["best_heat"], -1, math.inf)
            for number in range(steps - len(schedule.trials)):
                players = schedule.regrouped(number, players)
            found = unstacked([arrays[name] for name in ARRAYS], saved["version"])
            check_shapes(found, schedule.lines)
            if len(found) != len(players) or saved.get("players", [*players]) != [*players]:
                raise ValueError("it holds the wrong sets of weights")
        self._players, self._best_trial = dict(zip(players, found, strict=True)), best_trial
        self.steps_done, self._work_done = steps, work_of(schedule.steps[:steps])

    def _run_trials(self, numbers: range) -> None:
        for score, weights in self._on_threads(self._run_trial, numbers):
            if score > self._best_trial:
                self._best_trial, self._players = score, {COMMON: weights}
        self.steps_done += len(numbers)

    def _run_trial(self, number: int, stop: StopFlag) -> tuple[float, Weights]:
        weights, test = self._schedule.first_weights(number), self._schedule.test
        trial = self._schedule.trials[number]
        self._learn(self._kernel(weights, trial, {}), trial, stop)
        player = self._kernel(weights, test, {})
        return player.train(range(test.games), test.seed, rate=0, stop=stop), weights

    def _run_round(self, number: int) -> None:
        lessons = self._schedule.rounds[number]
        players = self._players = self._schedule.regrouped(number, self._players)
        # What the others meet stays as it is now, whatever is learned meanwhile.
        others = {
            name: values_of(each.copied(), self._schedule.rules) for name, each in players.items()
        }

        def take(lesson: Lesson, stop: StopFlag) -> None:
            self._learn(self._kernel(players[lesson.learner], lesson, others), lesson, stop)

        self._on_threads(take, lessons)
        self.steps_done += 1

    def _kernel(self, weights: Weights, lesson: Lesson, others: Mapping[str, LineValues]) -> Kernel:
        rules = self._schedule.rules
        make = partial(lesson.learns, values_of(weights, rules))
        if lesson.league_seed:
            league = League(rules, others)
            return make(*league.fixtures(lesson.learner, lesson.games, lesson.league_seed))
        seats = range(rules.players)
        rotation = [turns_against_chance(rules, s, each) for each in lesson.callers for s in seats]
        return make(rotation, guides=[others[name] for name in lesson.guides])

    def _learn(self, kernel: Kernel, lesson: Lesson, stop: StopFlag) -> None:
        first_rate, last_rate = lesson.rates
        for first in range(0, lesson.games, self._schedule.games_a_rate):
            if stop.is_set():
                return
            numbers = range(first, min(first + self._schedule.games_a_rate, lesson.games))
            rate = first_rate + (last_rate - first_rate) * first / lesson.games
            kernel.train(numbers, lesson.seed, rate, stop)
            with self._counting:
                self._work_done += lesson.cost * len(numbers)

    def _on_threads(self, job: Callable[[T, StopFlag], R], items: Iterable[T]) -> list[R]:
        work = self._schedule.work
        return map_with_progress(
            job, items, self._threads, lambda _: self._report(self._work_done, max(work, 1))
        )
