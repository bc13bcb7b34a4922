"""Running a schedule on all cores or a cluster, saving games as they finish."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import combinations_with_replacement
from typing import Any

from wordsworth import storage
from wordsworth.errors import InputError, whole_number
from wordsworth.game.records import game_line
from wordsworth.game.rules import Rules, as_rules
from wordsworth.parallel.opening import open_pool
from wordsworth.parallel.pool import BatchSizer, Done, JobContext, worker_count
from wordsworth.parallel.processes import open_process_pool
from wordsworth.strategies.registry import Spec, spec_name
from wordsworth.tournament.game_log import open_game_log
from wordsworth.tournament.referee import prepare_strategies, referee
from wordsworth.tournament.results import Outcome, Results, outcome_of, summarise
from wordsworth.tournament.schedule import Schedule

USUAL_ENTRANTS = (
    "random", "english-random", "sleepy", "think-right", "expectimax", "mcts",
    "greedy", "expert", "rival",
)  # fmt: skip
MATCH_GAMES, TOURNAMENT_GAMES = 100, 30
MOST_GAMES_A_BATCH = 256

OnProgress = Callable[[int, int], object]  # games finished, and games in all


def run_match(
    *strategies: Spec,
    games: int = MATCH_GAMES,
    seed: int = 0,
    rules: Rules | None = None,
    workers: int | None = None,
    executor: Any = None,
    save: storage.StrPath | None = None,
    progress: OnProgress | None = None,
) -> Results:
    """Play games among some strategies, moving them round the seats.

    If there are more seats than strategies, they take the seats in turn. A seed gives the same
    games on any number of workers, unless a strategy goes by the clock. Games are appended to
    `save` as they finish, and the same call goes on from those.
    """
    rules = as_rules(rules)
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
    executor: Any = None,
    save: storage.StrPath | None = None,
    progress: OnProgress | None = None,
) -> Results:
    """Play a match of `games` between every two strategies, and each against itself."""
    rules = as_rules(rules)
    if isinstance(strategies, str) or not strategies:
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
    executor: Any,
    save: storage.StrPath | None,
    progress: OnProgress | None,
) -> Results:
    size = min(worker_count("workers", workers), len(schedule))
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
                if progress:
                    progress(len(log.outcomes), len(schedule))
    return summarise(schedule, log.outcomes, log.first_game)


def _play_batch(
    schedule: Schedule, _: JobContext, numbers: range
) -> tuple[list[tuple[bytes, Outcome]], float]:
    games, start = [], time.perf_counter()
    for fixture in map(schedule.__getitem__, numbers):
        record, game = referee(fixture.specs, fixture.seed, schedule.rules)
        games.append((game_line(record), outcome_of(record, game)))
    return games, time.perf_counter() - start
