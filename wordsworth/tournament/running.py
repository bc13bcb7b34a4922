"""Running a schedule on all cores or a cluster, saving games as they finish."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import combinations_with_replacement

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.game.records import game_line
from wordsworth.game.rules import Rules, as_rules
from wordsworth.parallel.opening import checked_executor, open_pool
from wordsworth.parallel.pool import BatchSizer, Done, Executor, JobContext, worker_count
from wordsworth.parallel.processes import open_process_pool
from wordsworth.progress import OnProgress, reporter
from wordsworth.strategies.registry import Spec, spec_name
from wordsworth.tournament.game_log import open_game_log
from wordsworth.tournament.referee import prepare_strategies, referee
from wordsworth.tournament.results import Results
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.summary import summarise
from wordsworth.tournament.tallies import Outcome, outcome_of
from wordsworth.validation import file_path, items_of, whole_number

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

    Example:
        >>> run_match("greedy", "think-right", games=20).standings[0].wins
        20
    """
    rules = as_rules(rules)
    for spec in strategies:
        spec_name(spec)  # refuses what is no strategy
    if not min(2, rules.players) <= len(strategies) <= rules.players:
        wanted = f"2 to {rules.players}" if rules.players > 2 else rules.players
        raise InputError(
            f"a match under these rules takes {wanted} strategies, not {len(strategies)}"
        )
    return _run(_schedule([strategies], games, seed, rules), workers, executor, save, progress)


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
) -> Results:
    """Play a match between every two strategies, and of each against itself.

    Args:
        strategies: Each a class or a name as for `make_strategy`. By default the built-in ones,
            but for `fixed` and `ismcts`.
        games: How many each match has, rounded up to share the seats equally.
        seed: Gives the same games on any number of workers, unless a strategy goes by the clock.
        rules: By default the usual ones.
        workers: How many processes to play on; by default one for each core.
        executor: Where to play instead: a concurrent.futures executor, a Dask client or a Dask
            scheduler's address.
        save: A file that games are added to as they finish. The same call goes on from it.
        progress: Called with the games finished and the games in all.

    Example:
        >>> results = run_tournament(["random", "sleepy", "greedy"], games=4)
        >>> [tally.strategy for tally in results.standings]
        ['greedy', 'sleepy', 'random']
    """
    rules = as_rules(rules)
    strategies = items_of("strategies", strategies, "a list of strategies")
    if not strategies:
        raise InputError("a tournament needs a list of strategies")
    names = [spec_name(spec) for spec in strategies]
    if len(set(names)) < len(names):
        raise InputError(f"{max(names, key=names.count)} is entered twice")
    lineups = combinations_with_replacement(strategies, min(2, rules.players))
    return _run(_schedule(list(lineups), games, seed, rules), workers, executor, save, progress)


def _schedule(lineups: Sequence[tuple[Spec, ...]], games: int, seed: int, rules: Rules) -> Schedule:
    games, members = whole_number("games", games, 1, 10**9), len(lineups[0])
    if games > 1:  # one game is for watching; more are rounded up to share the seats equally
        games += -games % members
    return Schedule(tuple(lineups), games, whole_number("seed", seed, 0), rules)


def _run(
    schedule: Schedule,
    workers: int | None,
    executor: Executor | str | None,
    save: storage.StrPath | None,
    progress: OnProgress | None,
) -> Results:
    size = min(worker_count("workers", workers), len(schedule))
    executor, report = checked_executor(executor), reporter(progress)
    save = None if save is None else file_path("save", save)
    entrants = list(dict.fromkeys(spec for lineup in schedule.lineups for spec in lineup))
    prepare_strategies(entrants, schedule.rules)
    opening = (
        open_process_pool(schedule, size)
        if executor is None
        else open_pool(schedule, size, executor)
    )
    with open_game_log(save, schedule) as log, opening as pool:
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


def _play_batch(
    schedule: Schedule, _: JobContext, numbers: range
) -> tuple[list[tuple[bytes, Outcome]], float]:
    games, start = [], time.perf_counter()
    for fixture in map(schedule.__getitem__, numbers):
        record, game = referee(fixture.specs, fixture.seed, schedule.rules)
        games.append((game_line(record), outcome_of(record, game)))
    return games, time.perf_counter() - start
