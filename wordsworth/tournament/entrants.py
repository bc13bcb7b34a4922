"""A run's strategies, made ready to play here and on any worker that they are sent to."""

import copy
import dataclasses
import pickle
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing

import numpy as np

from wordsworth.engine.first_use import LOGGER, FirstUse, first_use, on_first_use
from wordsworth.errors import InputError, WordsworthError, WorkerError
from wordsworth.parallel.processes import Supervisor, Watch
from wordsworth.strategies.protocol import Strategy
from wordsworth.strategies.registry import is_built_in, make_strategy, resolved
from wordsworth.strategies.specs import Spec, is_instance
from wordsworth.tournament.referee import overlooking_own_failures, prepare_strategies
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.scoresheet import Warm, seconds_to_start


class Copies:
    """A factory of copies of an instance, as it was when it was entered."""

    def __init__(self, name: str, instance: Strategy) -> None:
        self.name, self.original = name, copy.deepcopy(instance)

    def __call__(self, *, seed: int) -> Strategy:
        parts: dict[int, object] = {}  # deepcopy lists here all that it makes, however deep
        made = copy.deepcopy(self.original, parts)
        _reseed(parts.values(), random.Random(seed))
        return made


def _reseed(parts: Iterable[object], seeds: random.Random) -> None:
    """Or each copy would play the same game."""
    for part in parts:
        if isinstance(part, random.Random | np.random.RandomState):
            part.seed(seeds.getrandbits(32))
        elif isinstance(part, np.random.Generator):
            part.bit_generator.state = type(part.bit_generator)(seeds.getrandbits(32)).state


def entered(name: str, spec: Spec) -> Spec:
    """What makes a player for each game. An instance comes back only if it cannot be copied."""
    if not is_instance(spec):
        return spec
    try:
        return Copies(name, spec)
    except Exception as error:
        if first_use().quiet:
            return spec
        LOGGER.warning(
            f"{name} cannot be copied ({type(error).__name__}: {error}), so the one object plays"
            " all its games, one at a time. Enter a function that makes it to use every core."
        )
        return spec


def original_of(spec: Spec) -> Spec:
    return spec.original if isinstance(spec, Copies) else spec


Pack = Callable[[object], bytes]


class Prepared:
    """A schedule whose strategies are ready. Each worker that receives it readies them again, so
    that a file missing on that machine is an error, and not a run of forfeits.

    Of its players, those in `to_prepare` are made here, and the others only looked up.
    """

    def __init__(
        self,
        schedule: Schedule,
        choices: FirstUse,
        to_prepare: Sequence[str],
        pack: Pack = pickle.dumps,
    ) -> None:
        with on_first_use(choices):
            self.players = {
                name: entered(name, resolved(spec)) for name, spec in schedule.players.items()
            }
            specs = [original_of(self.players[name]) for name in to_prepare]
            prepare_strategies(specs, schedule.rules)
        self.warm: Warm = set()
        self.schedule, self._to_prepare, self._pack = schedule, to_prepare, pack
        # Workers do as was chosen here, whatever their environment, and show no progress.
        self.choices = choices._replace(skip_training=not choices.may_train(), progress=None)

    def __reduce__(self) -> tuple[object, ...]:
        players = _Luggage(self.schedule.players, self._pack)
        schedule = dataclasses.replace(self.schedule, players=players)
        return _prepared_elsewhere, (schedule, self.choices, self._to_prepare)


def _prepared_elsewhere(schedule: Schedule, choices: FirstUse, names: Sequence[str]) -> Prepared:
    try:
        return Prepared(schedule, choices._replace(quiet=True), names)
    except InputError as error:
        raise WorkerError(f"on a worker: {error}") from None


class _Luggage(dict[str, Spec]):
    """Players by name, pickled one at a time, so that one that cannot travel is named."""

    def __init__(self, players: Mapping[str, Spec], pack: Pack) -> None:
        super().__init__(players)
        self._pack = pack

    def __reduce__(self) -> tuple[object, ...]:
        packed = {}
        for name, spec in self.items():
            try:
                packed[name] = self._pack(spec)
            except WordsworthError:
                raise
            except Exception as error:
                raise _stranded(name, error) from error
        return _unpacked, (packed,)


def _unpacked(packed: dict[str, bytes]) -> dict[str, Spec]:
    players = {}
    for name, data in packed.items():
        try:
            players[name] = pickle.loads(data)
        except Exception as error:  # such as a notebook's class, which pickles as a mere name
            raise _stranded(name, error) from error
    return players


def _stranded(name: str, error: Exception) -> InputError:
    return InputError(
        f"{name} cannot be sent to a worker ({type(error).__name__}: {error}): enter a class or"
        " a function from a module that the workers can import, or play here, with `workers` set"
        " to 1 and no `executor` or `move_seconds`"
    )


def safe_to_prepare(players: Mapping[str, Spec], move_seconds: float | None) -> list[str]:
    """Those that have a `prepare`, and whose constructors neither hang nor end a process.

    All that are not built in or made already are tried in a worker, which also refuses
    their bad options.
    """
    found = {name: resolved(spec) for name, spec in players.items()}  # once, for every fork
    strangers = {
        name: spec
        for name, spec in found.items()
        if not is_built_in(spec) and not is_instance(spec)
    }
    shared = _Luggage(strangers, pickle.dumps), seconds_to_start(move_seconds)
    with closing(Supervisor(_has_prepare, shared, 1).run(range(len(strangers)))) as events:
        answers = dict(zip(strangers, (event.result for event in events if event), strict=True))
    return [name for name in players if answers.get(name, True) is True]


def _has_prepare(shared: tuple[dict[str, Spec], float], watch: Watch, number: int) -> bool:
    players, seconds = shared
    spec, strategy = [*players.values()][number], None
    watch.start(seconds)
    with overlooking_own_failures():
        strategy = make_strategy(spec, seed=0)
    watch.stop()
    return hasattr(strategy, "prepare")
