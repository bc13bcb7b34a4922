"""Where a schedule's games are played: in this process, in supervised ones, or on an executor."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from wordsworth.engine.first_use import first_use, on_first_use
from wordsworth.errors import InputError, WorkerError
from wordsworth.game.records import Forfeit, GameRecord, game_line
from wordsworth.parallel import processes
from wordsworth.parallel.opening import checked_executor, open_pool, pickler_for
from wordsworth.parallel.pool import BatchSizer, Done, Executor, JobContext, worker_count
from wordsworth.parallel.processes import Watch
from wordsworth.strategies.specs import is_instance
from wordsworth.tournament import scoresheet
from wordsworth.tournament.entrants import Prepared, safe_to_prepare
from wordsworth.tournament.referee import packed_error, referee
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.summary import Outcome, outcome_of
from wordsworth.validation import boolean, real_number

MOST_GAMES_A_BATCH = 256
SHORTEST_LIMIT, LONGEST_LIMIT = 0.001, 1e6  # seconds


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """How games are to be played, as the caller gave it. `run_match` explains the fields."""

    workers: int | None = None
    executor: Executor | str | None = None
    move_seconds: float | None = None
    raise_errors: bool = False
    for_command: bool = False  # never play in this process, nor raise a strategy's own error

    def __post_init__(self) -> None:
        worker_count("workers", self.workers)
        checked_executor(self.executor)
        boolean("raise_errors", self.raise_errors)
        if self.move_seconds is not None:
            limit = real_number("move_seconds", self.move_seconds, SHORTEST_LIMIT, LONGEST_LIMIT)
            object.__setattr__(self, "move_seconds", limit)  # a float32 would round the deadlines
            if self.executor is not None:
                raise InputError(
                    "`move_seconds` and `executor` cannot be used together:"
                    " only workers on this machine can be stopped in mid-move"
                )
            if not processes.can_supervise():
                raise InputError("`move_seconds` needs workers, which a daemon cannot start")

    @property
    def wants_errors(self) -> bool:
        return bool(self.raise_errors) and not self.for_command


class Played(NamedTuple):
    line: bytes  # of a games file
    outcome: Outcome
    error: BaseException | bytes | None = None  # behind its forfeit, if wanted; packed by a worker


Games = Generator[Played | None, None, None]  # in order. None is a tick, while there is no news


class Host:
    """Making one readies the strategies, and refuses any that cannot play there."""

    def __init__(self, schedule: Schedule, conditions: Conditions) -> None:
        self._schedule, self._conditions = schedule, conditions
        self._workers = worker_count("workers", conditions.workers)
        to_prepare = [*schedule.players]
        if conditions.executor is None and self._needs_processes():
            to_prepare = safe_to_prepare(schedule.players, conditions.move_seconds)
        choices = first_use()._replace(threads=self._workers)
        self._prepared = Prepared(schedule, choices, to_prepare, pickler_for(conditions.executor))
        for name, spec in self._prepared.players.items():
            if is_instance(spec):
                if conditions.executor is not None:
                    raise InputError(f"{name} cannot be copied, so it cannot be sent to a worker")
                self._workers = 1

    def games_from(self, start: int) -> Games:
        """Closing stops the work."""
        numbers = range(start, len(self._schedule))
        if self._conditions.executor is not None:
            return self._on_executor(numbers)
        return self._supervised(numbers) if self._needs_processes() else self._here(numbers)

    def _needs_processes(self) -> bool:
        if not processes.can_supervise():
            return False
        if self._conditions.for_command or self._conditions.move_seconds:
            return True
        # One game is not worth a new interpreter, which might also not find the strategies.
        return self._workers > 1 and (len(self._schedule) > 1 or processes.START_METHOD == "fork")

    def _here(self, numbers: range) -> Games:
        """This is where a debugger can follow."""
        for number in numbers:
            yield _play(self._prepared, number)

    def _supervised(self, numbers: range) -> Games:
        task = partial(_play_watched, self._conditions)
        notes = scoresheet.notes_needed(self._schedule.rules)
        supervisor = processes.Supervisor(task, self._prepared, self._workers, notes)
        with closing(supervisor.run(numbers)) as events:
            for event in events:
                if event and isinstance(event.result, processes.Lost):
                    yield self._abandoned(event.item, event.result)
                else:
                    yield event.result if event else None

    def _abandoned(self, number: int, lost: processes.Lost) -> Played:
        """The game that a worker died in, as a forfeit by whoever was running."""
        rules, fixture = self._schedule.rules, self._schedule[number]
        sheet, limit = scoresheet.AbandonedSheet(lost.notes, rules), self._conditions.move_seconds
        if sheet.seat is None:
            raise WorkerError(f"a worker {lost.ending} while no strategy was running")
        if not lost.overdue:
            reason = f"its process {lost.ending}"
        elif sheet.was_moving:
            reason = f"it took more than {limit:g} s over a move"
        else:
            reason = f"it took more than {scoresheet.seconds_to_start(limit):g} s to start"
        forfeit = Forfeit(sheet.seat, reason, lost.stack)
        record = GameRecord(rules, fixture.names, sheet.moves, fixture.seed, forfeit, sheet.seconds)
        return Played(game_line(record), outcome_of(record, record.replay()))

    def _on_executor(self, numbers: range) -> Games:
        job = partial(_play_batch, wants_errors=self._conditions.wants_errors)
        size = min(self._workers, len(self._schedule))
        with open_pool(self._prepared, size, self._conditions.executor) as pool:
            sizer = BatchSizer(pool, MOST_GAMES_A_BATCH)
            with closing(pool.run(job, _batches(numbers, sizer))) as events:
                for event in events:
                    if isinstance(event, Done):
                        games, seconds = event.result
                        sizer.observe(len(games), seconds)
                        yield from games
                    else:
                        yield None


def _batches(numbers: range, sizer: BatchSizer) -> Iterator[range]:
    while numbers:
        count = sizer.next_size(len(numbers))
        yield numbers[:count]
        numbers = numbers[count:]


def _play(prepared: Prepared, number: int, sheet: scoresheet.Scoresheet | None = None) -> Played:
    schedule = prepared.schedule
    fixture = schedule[number]
    specs = [prepared.players[name] for name in fixture.names]
    with on_first_use(prepared.choices):
        record, game, error = referee(fixture.names, specs, fixture.seed, schedule.rules, sheet)
    return Played(game_line(record), outcome_of(record, game), error)


def _to_send(played: Played, *, wants_errors: bool) -> Played:
    if wants_errors and isinstance(played.error, BaseException):
        return played._replace(error=packed_error(played.error))
    return played._replace(error=None)


def _play_watched(conditions: Conditions, prepared: Prepared, watch: Watch, number: int) -> Played:
    names = prepared.schedule[number].names
    sheet = scoresheet.Scoresheet(watch, names, conditions.move_seconds, prepared.warm)
    return _to_send(_play(prepared, number, sheet), wants_errors=conditions.wants_errors)


def _play_batch(
    prepared: Prepared, context: JobContext, numbers: range, *, wants_errors: bool
) -> tuple[list[Played], float]:
    games, start = [], time.perf_counter()
    for number in numbers:
        if context.stop.is_set():
            break
        games.append(_to_send(_play(prepared, number), wants_errors=wants_errors))
    return games, time.perf_counter() - start
