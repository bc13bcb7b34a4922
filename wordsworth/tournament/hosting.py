"""Where a schedule's games are played: in this process, in supervised ones, or on an executor."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypedDict

from wordsworth.engine.store import LOGGER, Models
from wordsworth.errors import InputError, WorkerError
from wordsworth.game.records import Forfeit, GameRecord, game_line
from wordsworth.game.rules import Rules
from wordsworth.parallel import processes
from wordsworth.parallel.opening import checked_executor, open_pool, pickler_for
from wordsworth.parallel.pool import BatchSizer, Done, Executor, JobContext, worker_count
from wordsworth.parallel.processes import Watch
from wordsworth.storage import StrPath
from wordsworth.strategies.registry import is_built_in, make_strategy
from wordsworth.strategies.specs import Spec, is_instance
from wordsworth.tournament import scoresheet
from wordsworth.tournament.entrants import Copies, Entrants, Sendable
from wordsworth.tournament.referee import overlooking_own_failures, pickled_error, referee
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.summary import Outcome, outcome_of
from wordsworth.validation import OnProgress, boolean, real_number

MOST_GAMES_A_BATCH = 256
SHORTEST_LIMIT, LONGEST_LIMIT = 0.001, 1e6  # seconds
SLOW_SECONDS = 10  # over one move, before a strategy is named
SLOW_AT_AN_INTERRUPT = 0.5


class RunOptions(TypedDict, total=False):
    """The keywords that say how `run_match`, `run_tournament` and `compare` play their games.

    Attributes:
        workers: How many processes to play on; by default one for each core. With 1 and no
            `move_seconds`, the games are played in this process.
        executor: Where to play instead: a concurrent.futures executor, a Dask client or a Dask
            scheduler's address.
        save: A file that games are added to as they finish. A later call goes on from it, also
            with more `games` or a smaller `margin`.
        progress: Called with the games finished and the most that there may be.
        skip_training: Use the best model that is ready, and do not wait for a short training.
        move_seconds: A strategy that takes longer over a move forfeits the game.
        raise_errors: Raise a strategy's error, in place of the first forfeit.
    """

    workers: int | None
    executor: Executor | str | None
    save: StrPath | None
    progress: OnProgress | None
    skip_training: bool
    move_seconds: float | None
    raise_errors: bool


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """RunOptions once they are checked, and what a command adds to them."""

    workers: int | None = None
    executor: Executor | str | None = None
    save: StrPath | None = None
    progress: OnProgress | None = None
    move_seconds: float | None = None
    raise_errors: bool = False
    skip_training: bool = False
    training_progress: OnProgress | None = None
    for_command: bool = False  # never play in this process, nor raise a strategy's own error

    def __post_init__(self) -> None:
        worker_count("workers", self.workers)
        checked_executor(self.executor)
        boolean("raise_errors", self.raise_errors)
        boolean("skip_training", self.skip_training)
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
    error: BaseException | bytes | None = None  # behind its forfeit, if wanted; pickled by a worker
    wanted: Sequence[tuple[Rules, str | None]] = ()  # models that it lacked: so it does not count


Games = Generator[Played | None, None, None]  # in order. None is a tick, while there is no news


class Stall(NamedTuple):
    since: float  # by time.monotonic
    who: str
    doing: str


class Host:
    """Plays a run's games, once it has readied the strategies."""

    def __init__(self, schedule: Schedule, conditions: Conditions) -> None:
        self._schedule, self._conditions = schedule, conditions
        self._workers = worker_count("workers", conditions.workers)
        models = Models(
            skip_training=conditions.skip_training,
            threads=self._workers,
            progress=conditions.training_progress,
        )
        self.entrants = Entrants(schedule, models, pickler_for(conditions.executor))
        self._stalls: Callable[[], Iterable[Stall]] = list  # what is being waited for
        self._named: set[str] = set()

    def games(self, numbers: Sequence[int]) -> Games:
        """Closing stops the work."""
        play = self._supervised if self._needs_processes() else self._here
        if self._conditions.executor is not None:
            play = self._on_executor
        while numbers:
            with closing(play(numbers)) as games:
                for played in games:
                    if played and played.wanted:
                        break
                    numbers = numbers[1:] if played else numbers
                    yield played
            for rules, spec in played.wanted if played else ():  # for a new set of workers
                self.entrants.models.get(rules, spec)

    @contextmanager
    def naming_the_slow_at_an_interrupt(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self._named.clear()
            self._name_the_slow(SLOW_AT_AN_INTERRUPT)
            raise

    def _name_the_slow(self, seconds: float) -> None:
        """Say who has kept the run waiting for so long."""
        for since, who, doing in self._stalls():
            waited = time.monotonic() - since
            if waited >= seconds and who not in self._named:
                self._named.add(who)
                is_local = self._conditions.executor is None
                hint = " `move_seconds` sets a limit." if is_local else ""
                LOGGER.warning(f"{who} has been {doing} for {waited:.0f} s.{hint}")

    def get_ready(self) -> None:
        """Or refuse the strategies."""
        executor, to_prepare = self._conditions.executor, [*self._schedule.players]
        if executor is not None or (self._needs_processes() and processes.START_METHOD != "fork"):
            self.entrants.identities()  # for the workers, before `prepare` changes any
        if executor is None and self._needs_processes():
            to_prepare = self._safe_to_prepare()
        self.entrants.prepare(to_prepare)
        for name, spec in self.entrants.players.items():
            if is_instance(spec):
                if executor is not None:
                    raise InputError(f"{name} cannot be copied, so it cannot be sent to a worker")
                self._workers = 1

    def _safe_to_prepare(self) -> list[str]:
        """Those that have a `prepare`, and whose constructors neither hang nor end a process.

        All that are not built in or made already are tried in a worker, which also refuses
        their bad options.
        """
        untried = Sendable(
            (name, spec)
            for name, spec in self.entrants.players.items()
            if not (is_built_in(spec) or is_instance(spec) or isinstance(spec, Copies))
        )
        names, unsafe = [*untried], set()
        shared = untried, scoresheet.seconds_to_start(self._conditions.move_seconds)
        supervisor = processes.Supervisor(_has_prepare, shared, 1)
        self._stalls = lambda: [
            Stall(notes[0], names[number], "starting")
            for number, notes in supervisor.running()
            if notes[0]
        ]
        with closing(supervisor.run(range(len(names)))) as events:
            for event in events:
                if not event:
                    self._name_the_slow(SLOW_SECONDS)
                elif event.result is not True:
                    unsafe.add(names[event.item])
        return [name for name in self._schedule.players if name not in unsafe]

    def _needs_processes(self) -> bool:
        if not processes.can_supervise():
            return False
        if self._conditions.for_command or self._conditions.move_seconds:
            return True
        # One game is not worth a new interpreter, which might also not find the strategies.
        return self._workers > 1 and (len(self._schedule) > 1 or processes.START_METHOD == "fork")

    def _here(self, numbers: Sequence[int]) -> Games:
        """This is where a debugger can follow."""
        for number in numbers:
            yield _play(self.entrants, number)

    def _supervised(self, numbers: Sequence[int]) -> Games:
        limit, wants_errors = self._conditions.move_seconds, self._conditions.wants_errors
        task = partial(_play_watched, limit=limit, wants_errors=wants_errors)
        notes = scoresheet.notes_needed(self._schedule.rules)
        supervisor = processes.Supervisor(task, self.entrants, self._workers, notes)
        self._stalls = partial(self._stalls_of, supervisor)
        with closing(supervisor.run(numbers)) as events:
            for event in events:
                if not event:
                    self._name_the_slow(SLOW_SECONDS)
                    yield None
                elif isinstance(event.result, processes.Lost):
                    yield self._abandoned(event.item, event.result)
                else:
                    yield event.result

    def _stalls_of(self, supervisor: processes.Supervisor) -> Iterator[Stall]:
        for number, notes in supervisor.running():
            sheet = scoresheet.Reading(notes, self._schedule.rules)
            if sheet.seat is not None:
                doing = f"over one move of game {number + 1}" if sheet.was_moving else "starting"
                yield Stall(sheet.since, self._schedule[number].names[sheet.seat], doing)

    def _abandoned(self, number: int, lost: processes.Lost) -> Played:
        """The game that a worker died in, as a forfeit by whoever was running."""
        rules, fixture = self._schedule.rules, self._schedule[number]
        sheet, limit = scoresheet.Reading(lost.notes, rules), self._conditions.move_seconds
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

    def _on_executor(self, numbers: Sequence[int]) -> Games:
        job = partial(_play_batch, wants_errors=self._conditions.wants_errors)
        size = min(self._workers, len(self._schedule))
        awaited, since = numbers, time.monotonic()

        def stalls() -> Iterator[Stall]:
            """Nothing is known here of a game until it ends."""
            for number in awaited[:1]:
                who = f"A game of {' and '.join(self._schedule[number].lineup)}"
                yield Stall(since, who, "awaited")

        self._stalls = stalls
        with open_pool(self.entrants, size, self._conditions.executor) as pool:
            sizer = BatchSizer(pool, MOST_GAMES_A_BATCH)
            with closing(pool.run(job, _batches(numbers, sizer))) as events:
                for event in events:
                    if isinstance(event, Done):
                        games, seconds = event.result
                        sizer.observe(len(games), seconds)
                        awaited, since = awaited[len(games) :], time.monotonic()
                        yield from games
                    else:
                        self._name_the_slow(SLOW_SECONDS)
                        yield None


def _has_prepare(shared: tuple[dict[str, Spec], float], watch: Watch, number: int) -> bool:
    players, seconds = shared
    spec, strategy = [*players.values()][number], None
    watch.notes[0] = time.monotonic()
    watch.start(seconds)
    with overlooking_own_failures(), Models(skip_training=True, quiet=True).answering():
        strategy = make_strategy(spec, seed=0)
    watch.stop()
    return hasattr(strategy, "prepare")


def _batches(numbers: Sequence[int], sizer: BatchSizer) -> Iterator[Sequence[int]]:
    while numbers:
        count = sizer.next_size(len(numbers))
        yield numbers[:count]
        numbers = numbers[count:]


def _play(entrants: Entrants, number: int, sheet: scoresheet.Scoresheet | None = None) -> Played:
    fixture = entrants.schedule[number]
    specs = [entrants.players[name] for name in fixture.names]
    rules, models = entrants.schedule.rules, entrants.models
    with models.answering():
        record, game, error = referee(fixture.names, specs, fixture.seed, rules, models, sheet)
    entrants.check_unedited()
    return Played(game_line(record), outcome_of(record, game), error, models.wanted or ())


def _to_send(played: Played, *, wants_errors: bool) -> Played:
    if wants_errors and isinstance(played.error, BaseException):
        return played._replace(error=pickled_error(played.error))
    return played._replace(error=None)


def _play_watched(
    entrants: Entrants, watch: Watch, number: int, *, limit: float | None, wants_errors: bool
) -> Played:
    entrants.models.move_to_worker()  # which a fork has not been told
    names = entrants.schedule[number].names
    sheet = scoresheet.Scoresheet(watch, names, limit, entrants.warm)
    return _to_send(_play(entrants, number, sheet), wants_errors=wants_errors)


def _play_batch(
    entrants: Entrants, context: JobContext, numbers: Sequence[int], *, wants_errors: bool
) -> tuple[list[Played], float]:
    games, start = [], time.perf_counter()
    for number in numbers:
        if context.stop.is_set():
            break
        games.append(_to_send(_play(entrants, number), wants_errors=wants_errors))
    return games, time.perf_counter() - start
