"""Playing one game between strategies."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wordsworth.engine.first_use import skipping_training
from wordsworth.errors import InputError, WordsworthError
from wordsworth.game.records import Forfeit, GameRecord
from wordsworth.game.rules import Rules, as_rules
from wordsworth.game.state import Game
from wordsworth.strategies.protocol import take_turn
from wordsworth.strategies.registry import Spec, make_strategy, spec_name
from wordsworth.validation import kernel_seed


def play_game(
    *strategies: Spec,
    seed: int | None = None,
    rules: Rules | None = None,
    skip_training: bool = False,
) -> GameRecord:
    """Play one game, with a strategy for each seat. One that fails or cheats forfeits.

    Args:
        *strategies: In seat order, each a class or a name as for `make_strategy`.
        seed: Makes the game repeatable, unless a strategy goes by the clock.
        rules: By default the usual ones.
        skip_training: Use the best values that are ready, and do not wait for a short training.

    Example:
        >>> play_game("greedy", "random", seed=1).replay().winners
        (0,)
    """
    rules = as_rules(rules)
    if len(strategies) != rules.players:
        raise InputError(f"the rules are for {rules.players} players, not {len(strategies)}")
    seed = kernel_seed(seed)
    with skipping_training(skip_training=skip_training):
        prepare_strategies(strategies, rules)
        return referee(strategies, seed, rules)[0]


def prepare_strategies(specs: Sequence[Spec], rules: Rules) -> None:
    """Refuse unknown names and options now, and let any `prepare(rules)` build its tables.

    A strategy's own failures are left to forfeit its games.
    """
    strategies = []
    for spec in specs:  # all of them first, since preparing one may take a while
        with _overlooking_own_failures():
            strategies.append(make_strategy(spec, seed=0))
    for strategy in strategies:
        with _overlooking_own_failures():
            if hasattr(strategy, "prepare"):
                strategy.prepare(rules)


@contextmanager
def _overlooking_own_failures() -> Iterator[None]:
    try:
        yield
    except WordsworthError:
        raise
    except (Exception, SystemExit):
        pass


def referee(specs: Sequence[Spec], seed: int, rules: Rules) -> tuple[GameRecord, Game]:
    rng = random.Random(seed)
    game = Game(rules, seed=rng.getrandbits(63))
    seconds, forfeit, seat = [0.0] * rules.players, None, 0
    try:
        players = []
        for seat in range(rules.players):
            players.append(make_strategy(specs[seat], seed=rng.getrandbits(32)))
        while (mover := game.to_move) is not None:
            seat, start = mover, time.perf_counter()
            take_turn(players[seat], game)
            seconds[seat] += time.perf_counter() - start
    except (Exception, SystemExit) as error:
        forfeit = Forfeit(seat, f"{type(error).__name__}: {error}"[:300])
    names = tuple(map(spec_name, specs))
    return GameRecord(rules, names, game.moves, seed, forfeit, tuple(seconds)), game
