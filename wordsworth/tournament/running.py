"""Running a schedule to its end or to an answer, saving games as they finish."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

from wordsworth.engine.store import LOGGER
from wordsworth.game.records import GameRecord
from wordsworth.game.rules import Rules
from wordsworth.strategies.specs import Spec
from wordsworth.text import counted
from wordsworth.tournament.game_log import GameLog, game_log
from wordsworth.tournament.hosting import Conditions, Host, RunOptions
from wordsworth.tournament.referee import ForfeitError, error_to_raise
from wordsworth.tournament.results import Results
from wordsworth.tournament.schedule import Schedule, match_schedule, tournament_schedule
from wordsworth.tournament.summary import Outcome, summarise
from wordsworth.validation import Unpack, reporter

USUAL_ENTRANTS = (
    "random", "english-random", "sleepy", "think-right", "expectimax", "mcts",
    "greedy", "expert", "rival",
)  # fmt: skip
MATCH_GAMES, TOURNAMENT_GAMES = 100, 30


def run_match(
    *strategies: Spec,
    games: int = MATCH_GAMES,
    seed: int = 0,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> Results:
    """Play games among some strategies, moving them round the seats.

    Args:
        *strategies: Each as for `make_strategy`, but an instance is copied for each seat of each
            game, with its random generators reseeded. If there are more seats than strategies,
            they take the seats in turn.
        games: How many to play, rounded up to share the seats equally.
        seed: Gives the same games on any number of workers, unless a strategy goes by the clock.
        rules: By default the usual ones.
        **options: How to play them: workers, executor, save, progress, skip_training, move_seconds
            and raise_errors. `RunOptions` explains each.

    Example:
        >>> run_match("greedy", "think-right", games=20).standings[0].wins
        20
    """
    schedule = match_schedule(strategies, games, seed, rules)
    return results_of(schedule, game_log(options.get("save")), Conditions(**options))


def run_tournament(
    strategies: Sequence[Spec] = USUAL_ENTRANTS,
    *,
    games: int = TOURNAMENT_GAMES,
    seed: int = 0,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> Results:
    """Play a match between every two strategies, and of each against itself.

    Args:
        strategies: Each as for `run_match`. By default nine of the built-in ones.
        games: How many each match has, rounded up to share the seats equally.
        seed: Gives the same games on any number of workers, unless a strategy goes by the clock.
        rules: By default the usual ones.
        **options: How to play them: workers, executor, save, progress, skip_training, move_seconds
            and raise_errors. `RunOptions` explains each.

    Example:
        >>> results = run_tournament(["random", "sleepy", "greedy"], games=4)
        >>> [tally.strategy for tally in results.standings]
        ['greedy', 'sleepy', 'random']
    """
    schedule = tournament_schedule(strategies, games, seed, rules)
    return results_of(schedule, game_log(options.get("save")), Conditions(**options))


def results_of(schedule: Schedule, log: GameLog, conditions: Conditions) -> Results:
    run = play_schedule(schedule, log, conditions)
    summary = summarise(schedule, run.outcomes, run.first_game)
    return Results(**vars(summary), games_from_file=run.games_from_file)


class Run(NamedTuple):
    outcomes: list[Outcome]
    first_game: GameRecord
    games_from_file: int


def play_schedule(
    schedule: Schedule,
    log: GameLog,
    conditions: Conditions,
    until: Callable[[int, Outcome], bool] = lambda number, outcome: False,
) -> Run:
    """`until` is given each game in order, saved ones too, and may say that it is the last."""

    def raise_if_asked(number: int, outcome: Outcome, error: BaseException | bytes | None) -> None:
        if conditions.raise_errors and (forfeit := outcome.forfeit):
            name = schedule[number].names[forfeit.seat]
            summary = f"{name} forfeited game {number + 1}: {forfeit.reason}"
            raise error_to_raise(error, ForfeitError(summary, forfeit.traceback))

    report, host = reporter(conditions.progress), Host(schedule, conditions)
    with log.opened(host.entrants), host.naming_the_slow_at_an_interrupt():
        from_file, is_settled = 0, False
        while from_file < len(log.outcomes) and not is_settled:
            is_settled = until(from_file, log.outcomes[from_file])
            from_file += 1
        to_go_on = not is_settled and from_file < len(schedule)
        host.get_ready()
        log.check_players(host.games, to_go_on=to_go_on)
        for number in range(from_file):
            raise_if_asked(number, log.outcomes[number], None)
        if from_file:
            LOGGER.warning(f"{counted(from_file, 'game')} came from {log.path}.")
        if not to_go_on:
            return Run(log.outcomes[:from_file], log.first_game, from_file)
        with closing(host.games(range(from_file, len(schedule)))) as games:
            log.begin()
            for played in games:
                if played:
                    number = len(log.outcomes)
                    raise_if_asked(number, played.outcome, played.error)
                    log.add(played.line, played.outcome)
                    is_settled = until(number, played.outcome)
                report(len(log.outcomes), len(schedule))
                if is_settled:
                    break
    return Run(log.outcomes, log.first_game, from_file)
