"""Running a schedule on all cores or a cluster, saving games as they finish."""

import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing

from wordsworth import storage
from wordsworth.engine.first_use import FirstUse, first_use, on_first_use, skipping_training
from wordsworth.errors import InputError, WorkerError
from wordsworth.game.records import game_line
from wordsworth.game.rules import Rules
from wordsworth.parallel.opening import checked_executor, open_pool
from wordsworth.parallel.pool import BatchSizer, Done, Executor, JobContext, worker_count
from wordsworth.parallel.processes import open_process_pool
from wordsworth.progress import OnProgress, reporter
from wordsworth.strategies.registry import Spec, files_of_strategy, spec_name
from wordsworth.tournament.game_log import GameLog, open_game_log
from wordsworth.tournament.referee import prepare_strategies, referee
from wordsworth.tournament.results import Results
from wordsworth.tournament.schedule import Schedule, match_schedule, tournament_schedule
from wordsworth.tournament.summary import summarise
from wordsworth.tournament.tallies import Outcome, outcome_of
from wordsworth.validation import file_path

USUAL_ENTRANTS = (
    "random", "english-random", "sleepy", "think-right", "expectimax", "mcts",
    "greedy", "expert", "rival",
)  # fmt: skip
MATCH_GAMES, TOURNAMENT_GAMES = 100, 30
MOST_GAMES_A_BATCH = 256


def run_match(
    *strategies: Spec,
    games: int = MATCH_GAMES,
    seed: int = 0,
    rules: Rules | None = None,
    workers: int | None = None,
    executor: Executor | str | None = None,
    save: storage.StrPath | None = None,
    progress: OnProgress | None = None,
    skip_training: bool = False,
) -> Results:
    """Play games among some strategies, moving them round the seats.

    Args:
        *strategies: Each a class or a name as for `make_strategy`. If there are more seats than
            strategies, they take the seats in turn.
        games: How many to play, rounded up to share the seats equally.
        seed: Gives the same games on any number of workers, unless a strategy goes by the clock.
        rules: By default the usual ones.
        workers: How many processes to play on; by default one for each core.
        executor: Where to play instead: a concurrent.futures executor, a Dask client or a Dask
            scheduler's address.
        save: A file that games are added to as they finish. The same call goes on from it.
        progress: Called with the games finished and the games in all.
        skip_training: Use the best values that are ready, and do not wait for a short training.

    Example:
        >>> run_match("greedy", "think-right", games=20).standings[0].wins
        20
    """
    schedule = match_schedule(strategies, games, seed, rules)
    with skipping_training(skip_training=skip_training):
        return play_schedule(schedule, game_log_for(schedule, save), workers, executor, progress)


def run_tournament(
    strategies: Sequence[Spec] = USUAL_ENTRANTS,
    *,
    games: int = TOURNAMENT_GAMES,
    seed: int = 0,
    rules: Rules | None = None,
    workers: int | None = None,
    executor: Executor | str | None = None,
    save: storage.StrPath | None = None,
    progress: OnProgress | None = None,
    skip_training: bool = False,
) -> Results:
    """Play a match between every two strategies, and of each against itself.

    Args:
        strategies: Each a class or a name as for `make_strategy`. By default the built-in ones,
            but for `amateur`, `fixed` and `ismcts`.
        games: How many each match has, rounded up to share the seats equally.
        seed: Gives the same games on any number of workers, unless a strategy goes by the clock.
        rules: By default the usual ones.
        workers: How many processes to play on; by default one for each core.
        executor: Where to play instead: a concurrent.futures executor, a Dask client or a Dask
            scheduler's address.
        save: A file that games are added to as they finish. The same call goes on from it.
        progress: Called with the games finished and the games in all.
        skip_training: Use the best values that are ready, and do not wait for a short training.

    Example:
        >>> results = run_tournament(["random", "sleepy", "greedy"], games=4)
        >>> [tally.strategy for tally in results.standings]
        ['greedy', 'sleepy', 'random']
    """
    schedule = tournament_schedule(strategies, games, seed, rules)
    with skipping_training(skip_training=skip_training):
        return play_schedule(schedule, game_log_for(schedule, save), workers, executor, progress)


def game_log_for(
    schedule: Schedule, save: storage.StrPath | None
) -> AbstractContextManager[GameLog]:
    if save is not None:
        save = file_path("save", save)
        inputs = {f"the strategy {spec_name(s)}": files_of_strategy(s) for s in schedule.entrants}
        storage.refuse_overlap(outputs={"`save`": [save]}, inputs=inputs)
    return open_game_log(save, schedule)


def play_schedule(
    schedule: Schedule,
    game_log: AbstractContextManager[GameLog],
    workers: int | None,
    executor: Executor | str | None,
    progress: OnProgress | None,
) -> Results:
    workers = worker_count("workers", workers)
    size = min(workers, len(schedule))
    executor, report = checked_executor(executor), reporter(progress)
    prepared = _Prepared(schedule, first_use()._replace(threads=workers))
    opening = (
        open_process_pool(prepared, size)
        if executor is None
        else open_pool(prepared, size, executor)
    )
    with game_log as log, opening as pool:
        sizer = BatchSizer(pool, MOST_GAMES_A_BATCH)

        def batches(start: int) -> Iterator[range]:
            while start < len(schedule):
                stop = start + sizer.next_size(len(schedule) - start)
                yield range(start, stop)
                start = stop

        with closing(pool.run(_play_batch, batches(len(log.outcomes)))) as events:
            for event in events:
                if isinstance(event, Done):
                    games, seconds = event.result
                    sizer.observe(len(games), seconds)
                    log.add(games)
                report(len(log.outcomes), len(schedule))
    return Results(**vars(summarise(schedule, log.outcomes, log.first_game)))


class _Prepared:
    """A schedule whose strategies are ready. Each worker that receives it readies them again, so
    that a file missing on that machine is an error, and not a run of forfeits.
    """

    def __init__(self, schedule: Schedule, choices: FirstUse) -> None:
        with on_first_use(choices):
            prepare_strategies(schedule.entrants, schedule.rules)
        self.schedule = schedule
        # Workers do as was chosen here, whatever their environment, and show no progress.
        self.choices = choices._replace(skip_training=not choices.may_train(), progress=None)

    def __reduce__(self) -> tuple[object, ...]:
        return _prepared_elsewhere, (self.schedule, self.choices)


def _prepared_elsewhere(schedule: Schedule, choices: FirstUse) -> _Prepared:
    try:
        return _Prepared(schedule, choices._replace(quiet=True))
    except InputError as error:
        raise WorkerError(f"on a worker: {error}") from None


def _play_batch(
    prepared: _Prepared, context: JobContext, numbers: range
) -> tuple[list[tuple[bytes, Outcome]], float]:
    schedule, games, start = prepared.schedule, [], time.perf_counter()
    for fixture in map(schedule.__getitem__, numbers):
        if context.stop.is_set():
            break
        with on_first_use(prepared.choices):
            record, game = referee(fixture.specs, fixture.seed, schedule.rules)
        games.append((game_line(record), outcome_of(record, game)))
    return games, time.perf_counter() - start
