"""Playing one game between strategies, in which one that fails forfeits."""

import pickle
import random
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from wordsworth.engine.store import LOGGER, Models, current_models
from wordsworth.errors import InputError, WordsworthError, WorkerError
from wordsworth.game.records import Forfeit, GameRecord
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.state import Game
from wordsworth.strategies.base import give_model
from wordsworth.strategies.loading import look_again
from wordsworth.strategies.protocol import take_turn
from wordsworth.strategies.registry import make_strategy
from wordsworth.strategies.specs import Spec, distinct_names, spec_name
from wordsworth.tournament.scoresheet import Scoresheet
from wordsworth.validation import boolean, kernel_seed

LONGEST_REASON, LONGEST_TRACEBACK = 300, 20_000  # characters


def play_game(
    *strategies: Spec,
    seed: int | None = None,
    rules: Rules | None = None,
    skip_training: bool = False,
    raise_errors: bool = False,
) -> GameRecord:
    """Play one game, with a strategy for each seat. One that fails or cheats forfeits.

    Args:
        *strategies: In seat order, each as for `make_strategy`. An instance plays itself.
        seed: Makes the game repeatable, unless a strategy goes by the clock.
        rules: By default the usual ones.
        skip_training: Use the best values that are ready, and do not wait for a short training.
        raise_errors: Raise a strategy's error, in place of a forfeit.

    Example:
        >>> play_game("greedy", "random", seed=1).replay().winners
        (0,)
    """
    rules = as_rules(rules)
    if len(strategies) != rules.players:
        raise InputError(f"the rules are for {rules.players} players, not {len(strategies)}")
    seed, names = kernel_seed(seed), distinct_names(strategies)
    raise_errors = boolean("raise_errors", raise_errors)
    if not (models := current_models()):  # or else a bot is trying a game out, in mid-run
        models = Models(skip_training=skip_training)
        look_again()
    with models.answering():
        prepare_strategies(strategies, rules, models)
        record, _, error = referee(names, strategies, seed, rules, models)
    if raise_errors and error is not None:
        raise error
    return record


def prepare_strategies(specs: Sequence[Spec], rules: Rules, models: Models) -> None:
    """Refuse unknown names and options now, and let any `prepare(rules)` build its tables.

    A strategy's own failures are left to forfeit its games.
    """
    made = []
    for spec in specs:  # all of them first, since preparing one may take a while
        with overlooking_own_failures():
            made.append((spec_name(spec), make_strategy(spec, seed=0)))
    for name, strategy in made:
        give_model(strategy, rules, models)
        try:
            if hasattr(strategy, "prepare"):
                strategy.prepare(rules)
        except WordsworthError:
            raise
        except KeyboardInterrupt:
            LOGGER.warning(f"{name} was still in its prepare().")
            raise
        except BaseException as error:  # no forfeit will name it, as one does a constructor's
            if not models.is_quiet:
                LOGGER.warning(f"{name} plays on, but its prepare() failed: {reason_for(error)}")


@contextmanager
def overlooking_own_failures() -> Iterator[None]:
    try:
        yield
    except (WordsworthError, KeyboardInterrupt):
        raise
    except BaseException:
        pass


class Refereed(NamedTuple):
    record: GameRecord
    game: Game
    error: BaseException | None  # what caused the forfeit


def referee(
    names: Sequence[str],
    specs: Sequence[Spec],
    seed: int,
    rules: Rules,
    models: Models,
    sheet: Scoresheet | None = None,
) -> Refereed:
    """In a supervised worker, the `sheet` is kept up with who is running and what was played."""
    rng = random.Random(seed)
    game = Game(rules, seed=rng.getrandbits(63))
    seconds, error, seat = [0.0] * rules.players, None, 0
    try:
        players = []
        for seat in range(rules.players):
            if sheet:
                sheet.making(seat)
            players.append(make_strategy(specs[seat], seed=rng.getrandbits(32)))
            give_model(players[seat], rules, models)
            if sheet:
                sheet.stop_clock()
        while (mover := game.to_move) is not None:
            seat, start = mover, time.perf_counter()
            if sheet:
                sheet.moving(seat, is_call=game.pending_letter is None)
            take_turn(players[seat], game)
            seconds[seat] += time.perf_counter() - start
            if sheet:
                sheet.moved(game.moves, seconds[seat])
    except KeyboardInterrupt:
        raise
    except BaseException as raised:
        error = raised
    if sheet:
        sheet.close()
    forfeit = None if error is None else forfeit_for(seat, error)
    record = GameRecord(rules, tuple(names), game.moves, seed, forfeit, tuple(seconds))
    return Refereed(record, game, error)


def reason_for(error: BaseException) -> str:
    reason = type(error).__name__
    with suppress(Exception):  # its __str__ is the strategy's code too
        reason += f": {error}"
    return reason[:LONGEST_REASON]


def forfeit_for(seat: int, error: BaseException) -> Forfeit:
    text = "".join(traceback.format_exception(error))
    return Forfeit(seat, reason_for(error), text[-LONGEST_TRACEBACK:])


class ForfeitError(WorkerError):
    """A forfeit under `raise_errors`, where the strategy's own error is not to be had."""

    def __init__(self, summary: str, traceback: str = "") -> None:
        super().__init__(summary, traceback)
        self.summary, self.traceback = summary, traceback

    def __str__(self) -> str:
        return f"{self.summary}\n{self.traceback}".rstrip()


def pickled_error(error: BaseException) -> bytes | None:
    with suppress(Exception):
        return pickle.dumps(error)
    return None


def error_to_raise(error: BaseException | bytes | None, account: ForfeitError) -> BaseException:
    """The strategy's own if possible. One that was pickled has lost its traceback to `account`."""
    if isinstance(error, BaseException):
        return error
    if error:
        with suppress(Exception):
            unpickled: BaseException = pickle.loads(error)
            unpickled.__cause__ = account
            return unpickled
    return account
