"""A run's strategies, made ready to play here and on any worker that they are sent to."""

import copy
import dataclasses
import os
import pickle
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordsworth.engine.store import LOGGER, Models
from wordsworth.errors import InputError, WordsworthError, WorkerError
from wordsworth.strategies import loading
from wordsworth.strategies.protocol import Strategy
from wordsworth.strategies.registry import resolved
from wordsworth.strategies.specs import Spec, is_instance
from wordsworth.tournament.fingerprints import Fingerprint, fingerprints
from wordsworth.tournament.referee import prepare_strategies
from wordsworth.tournament.schedule import Schedule
from wordsworth.tournament.scoresheet import Warm

Pickler = Callable[[object], bytes]
_TOKEN = os.urandom(8)  # with the process's id, which another machine may have too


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


def _entered(name: str, spec: Spec, *, quietly: bool) -> Spec:
    """What makes a player for each game. An instance comes back only if it cannot be copied."""
    if not is_instance(spec):
        return spec
    try:
        return Copies(name, spec)
    except Exception as error:
        if quietly:
            return spec
        LOGGER.warning(
            f"{name} cannot be copied ({type(error).__name__}: {error}), so the one object plays"
            " all its games, one at a time. Enter a function that makes it to use every core."
        )
        return spec


class Entrants:
    """Made once for a run. A worker that is no fork of it makes its own, and checks that they are
    the same: so a file that is missing or different there is an error, and changes no result.
    """

    def __init__(self, schedule: Schedule, models: Models, pickler: Pickler = pickle.dumps) -> None:
        loading.look_again()
        self.schedule, self.models, self._pickler = schedule, models, pickler
        self.players = {
            name: _entered(name, resolved(spec), quietly=models.is_quiet)
            for name, spec in schedule.players.items()
        }
        self.warm: Warm = set()
        self._prepared: Sequence[str] = ()
        self._reloads = len(loading.reloaded)

    @cached_property
    def fingerprints(self) -> dict[str, Fingerprint]:
        """Whoever needs them asks before `prepare`, which may fill a strategy's caches."""
        return fingerprints(self.schedule.players, self.schedule.rules)

    def identities(self) -> dict[str, dict[str, str]]:
        """By player, a digest of each of its parts."""
        return {name: each.digests() for name, each in self.fingerprints.items()}

    def check_unedited(self) -> None:
        """Another run in this process may have imported a bot again, under this one."""
        if self._reloads == len(loading.reloaded) or "fingerprints" not in vars(self):
            return
        self._reloads = len(loading.reloaded)
        for name, now in fingerprints(self.schedule.players, self.schedule.rules).items():
            if now.parts.get("code") != self.fingerprints[name].parts.get("code"):
                raise WorkerError(
                    f"{name} was edited, and another run has imported it under this one:"
                    " undo the edit to go on"
                )

    def prepare(self, names: Sequence[str]) -> None:
        """Make these once, and let them build their tables."""
        players = [self.players[name] for name in names]
        originals = [each.original if isinstance(each, Copies) else each for each in players]
        with self.models.answering():
            prepare_strategies(originals, self.schedule.rules, self.models)
        self._prepared = names

    def __reduce__(self) -> tuple[object, ...]:
        serialised = _Serialised(
            dataclasses.replace(self.schedule, players={}),
            _pickled(self.schedule.players, self._pickler),
            self.models,
            self._prepared,
            self.fingerprints,
            (os.getpid(), _TOKEN),
        )
        return _Serialised.on_worker, (serialised,)


class _Serialised(NamedTuple):
    schedule: Schedule  # without its players
    players: dict[str, bytes]
    models: Models
    prepared: Sequence[str]
    fingerprints: dict[str, Fingerprint]
    process: tuple[int, bytes]  # that sent it, which a worker that is a thread shares

    def on_worker(self) -> Entrants:
        try:
            is_elsewhere = self.process != (os.getpid(), _TOKEN)
            entrants = self._checked_afresh() if is_elsewhere else self._entrants()
            entrants.prepare(self.prepared)
        except InputError as error:
            raise WorkerError(f"on a worker: {error}") from None
        return entrants

    def _checked_afresh(self) -> Entrants:
        """A worker outlives its runs, so it may only have to import their code again."""
        with suppress(WordsworthError):
            return self._checked()
        modules = [name for each in self.fingerprints.values() for name in each.modules]
        file_bots = [name for name in list(sys.modules) if name.startswith(loading.FILE_BOT)]
        for name in dict.fromkeys(modules + file_bots):  # those are named for their paths here
            with suppress(Exception):  # the check will tell
                loading.reload(name)
        return self._checked()

    def _checked(self) -> Entrants:
        entrants = self._entrants()
        for name, expected in self.fingerprints.items():
            if difference := expected.difference(entrants.fingerprints[name]):
                raise WorkerError(f"a worker has another {name}: {difference}")
        return entrants

    def _entrants(self) -> Entrants:
        schedule = dataclasses.replace(self.schedule, players=_unpickled(self.players))
        self.models.move_to_worker()
        return Entrants(schedule, self.models)


def _pickled(players: Mapping[str, Spec], pickler: Pickler) -> dict[str, bytes]:
    """One at a time, so that one that cannot be is named."""
    pickles = {}
    for name, spec in players.items():
        with _naming_failure(name):
            pickles[name] = pickler(spec)
    return pickles


def _unpickled(pickles: dict[str, bytes]) -> dict[str, Spec]:
    players = {}
    for name, data in pickles.items():
        with _naming_failure(name):  # such as a notebook's class, which pickles as a mere name
            players[name] = pickle.loads(data)
    return players


@contextmanager
def _naming_failure(name: str) -> Iterator[None]:
    try:
        yield
    except WordsworthError:
        raise
    except Exception as error:
        raise InputError(
            f"{name} cannot be sent to a worker ({type(error).__name__}: {error}): enter a class or"
            " a function from a module that the workers can import, or play here, with `workers`"
            " set to 1 and no `executor` or `move_seconds`"
        ) from error


class Sendable(dict[str, Spec]):
    """Players by name, for a worker that needs nothing else."""

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (_pickled(self, pickle.dumps),)
