"""Finding the Model for some rules, and training one.

An entry point asks once, and passes the Model down to all that it runs. One that plays many games
keeps what it has found as its `Models`.
"""

import dataclasses
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from wordsworth.engine import cache
from wordsworth.engine.evaluator import line_graph
from wordsworth.engine.model import (
    Model,
    close_lines,
    model_in,
    shipped_checksum,
    shipped_model,
    solved_model,
    suits_shipped_tables,
    usual_lines,
    warm_start_model,
)
from wordsworth.errors import InputError
from wordsworth.game.lines import Lines, lines_of
from wordsworth.game.rules import LineRules, Rules, as_rules, line_rules
from wordsworth.lexicon.lexicon import amendments_of, unamended
from wordsworth.parallel.pool import usable_cores, worker_count
from wordsworth.storage.paths import StrPath, data_folder
from wordsworth.storage.reading import GB, read_archive
from wordsworth.validation import OnProgress, boolean, file_path, reporter

LOGGER = logging.getLogger("wordsworth")
MOST_MODEL_BYTES = GB
QUICK_VERSION = 3  # part of the cached files' names: raise it when the quick schedule changes

# What to tell people about the model in use. docs/strategies.md has the measurements.
SHIPPED = "Using the shipped model."
CARRIED = "Using the shipped model, carried over to these words; `train` would add little."
TRAINING = (
    "These rules have no model yet, so they get a short training, once. It takes under a minute;"
    " use `skip_training` to go without it."
)
SKIPPED_FOR_SHIPPED = (
    "Training is skipped, so using the shipped model, which was made for other rules."
    " A short training or `train` would add a few per cent, and more on a very short list."
)
SKIPPED_FOR_SOLVED = (
    "Training is skipped, so using values solved from the word list."
    " A short training or `train` would add about 5% to 20%."
)

# A Model, a model's file, "none", "ready", or None for the best: see `find_model`.
ModelSpec = Model | StrPath | None

notices_given: set[tuple[str, str]] = set()  # each with the variant that it was about
_in_mid_run = threading.local()
_quick_files: dict[str, bytes] = {}  # by name; this process may have no cache to keep them


class Choice(NamedTuple):
    model: Model
    notice: str


class Models:
    """Those of one run. Each is found once, and stays the same in every game and on every worker.

    Attributes:
        wanted: None where the run started. A worker finds no model itself: it lists here the
            requests that it could not meet, for the run to meet them.
    """

    def __init__(
        self,
        *,
        skip_training: bool = False,
        threads: int | None = None,
        progress: OnProgress | None = None,
        quiet: bool = False,
    ) -> None:
        is_skipped = os.environ.get("WORDSWORTH_SKIP_TRAINING", "") not in ("", "0")
        self._skip_training = boolean("skip_training", skip_training) or is_skipped
        self._threads = None if threads is None else worker_count("threads", threads)
        self._progress, self.is_quiet = progress, quiet
        self._found: dict[tuple[str, str | None], Model] = {}  # by variant and request
        self.wanted: list[tuple[Rules, str | None]] | None = None

    def get(self, rules: Rules, spec: ModelSpec = None) -> Model:
        spec = checked_spec(spec)
        if isinstance(spec, Model):
            if spec.lines.digest != lines_of(rules).digest:
                raise InputError("`model` is for other words, points, scoring or size")
            return spec
        key = _variant_name(lines_of(rules), rules), spec
        if key not in self._found:
            if self.wanted is not None:
                self.wanted.append((rules, spec))
                raise InputError("this game will be played again, once its model has been sent")
            self._found[key] = self._find(rules, spec)
        return self._found[key]

    def digests(self) -> dict[str, str]:
        """By request, of those that are found so far."""
        found = self._found.items()
        return {f"{variant} {spec or 'best'}": model.digest for (variant, spec), model in found}

    def move_to_worker(self) -> None:
        if self.wanted is None:
            self.wanted, self.is_quiet = [], True

    @contextmanager
    def answering(self) -> Iterator[None]:
        """While users' bots run. Nothing can be passed to one, yet it may call such as `hint`."""
        outer, _in_mid_run.models = current_models(), self
        try:
            yield
        finally:
            _in_mid_run.models = outer

    def _find(self, rules: Rules, name: str | None) -> Model:
        if name == "none":
            return solved_model(rules)
        if name is not None and (name != "ready" or Path(name).exists()):
            return _model_at(Path(name), rules)
        choice = _trained_model(rules)
        if not choice and (name == "ready" or self._skip_training):
            choice = _untrained_model(rules)
        if not choice:
            self._tell(TRAINING, rules)
            choice = best_model(rules, self._threads or usable_cores(), reporter(self._progress))
        if choice.notice != SHIPPED:
            self._tell(choice.notice, rules)
        return choice.model

    def _tell(self, notice: str, rules: Rules) -> None:
        given = notice, _variant_name(lines_of(rules), rules)
        if not self.is_quiet and given not in notices_given:
            notices_given.add(given)
            LOGGER.warning(notice)  # the lowest level that Python shows unasked

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_progress": None}


def current_models() -> Models | None:
    """The run's, if one of its bots is calling."""
    return getattr(_in_mid_run, "models", None)


def checked_spec(model: ModelSpec) -> Model | str | None:
    if callable(model):
        raise InputError(
            "`model` takes a Model or its file: give a function as the `evaluator` of greedy,"
            " expectimax or expert"
        )
    return model if isinstance(model, Model | None) else file_path("model", model) or None


def find_model(
    rules: Rules | None = None,
    model: ModelSpec = None,
    *,
    skip_training: bool = False,
    threads: int | None = None,
) -> Model:
    """The Model for some rules, to give as `model` to a strategy, `hint` or `move_values`.

    A bot that asks in the course of a match or a game gets the one that the run has.

    Args:
        rules: By default the usual ones.
        model: A file from `train`; "none" for values solved from the word list; "ready" for the
            best that needs no wait; or a Model, which must fit. By default it is one that you
            trained, the shipped one, or a short training's, which is done now if need be.
        skip_training: Do not wait for a short training.
        threads: How many to train on; by default one for each core. The result is the same.

    Example:
        >>> find_model().digest == find_model(model="none").digest
        False
    """
    if boolean("skip_training", skip_training) and model is None:
        model = "ready"
    return (current_models() or Models(threads=threads)).get(as_rules(rules), model)


def prepare(
    rules: Rules | None = None, *, threads: int | None = None, progress: OnProgress | None = None
) -> str:
    """Do now the short training that rules with no model get on first use, if they still need it.

    Args:
        rules: By default the usual ones.
        threads: How many to train on; by default one for each core. The result is the same.
        progress: Called with the work done and the work in all.

    Returns:
        Which values `greedy`, `expert`, `rival`, `hint` and `review` will use under these rules.

    Example:
        >>> prepare()
        'Using the shipped model.'
    """
    return best_model(as_rules(rules), worker_count("threads", threads), reporter(progress)).notice


def best_model(rules: Rules, threads: int, report: OnProgress) -> Choice:
    while not (choice := _trained_model(rules)):
        _train_quickly(_quick_rules(rules), threads, report)
    return choice


def _untrained_model(rules: Rules) -> Choice:
    lines = lines_of(rules)
    if close_lines(lines)[-1].digest == usual_lines().digest:
        return Choice(shipped_model(lines.rules), SKIPPED_FOR_SHIPPED)
    if suits_shipped_tables(lines):
        return Choice(warm_start_model(lines.rules), SKIPPED_FOR_SHIPPED)
    return Choice(solved_model(rules), SKIPPED_FOR_SOLVED)


def _trained_model(rules: Rules) -> Choice | None:
    """The user's own or the shipped one, for this list or a close one; or a short training's."""
    lines = lines_of(rules)
    for close in close_lines(lines):
        if is_usual_game(close, rules):
            return Choice(shipped_model(lines.rules), CARRIED if _differs(lines) else SHIPPED)
        if os.access(path := own_model_path(close, rules), os.R_OK):
            try:
                return Choice(_model_at(path, rules), f"Using the model that you trained: {path}")
            except InputError as error:
                raise InputError(f"{error}; delete it, or `train` again") from None
    if not (data := _quick_file(_quick_name(rules))):
        return None
    gain = "may add a few per cent" if line_graph(lines) else "is not known to add anything"
    notice = f"Using a short training for these rules; `train` takes far longer, and {gain}."
    return Choice(model_in(data, "the short training", lines.rules), notice)


def is_usual_game(lines: Lines, rules: Rules) -> bool:
    usual_turns = rules.players == 1 or (rules.players == 2 and not rules.follow_row)
    return usual_turns and lines.digest == usual_lines().digest


def _differs(lines: Lines) -> bool:
    """From the usual words. Games in the terminal are clean unless asked, so that is usual too."""
    lexicon, usual = lines.rules.lexicon, usual_lines()
    house = amendments_of(lexicon)
    only_clean = unamended(lexicon) is usual.rules.lexicon and not (house.allow or house.exclude)
    return not only_clean and lines.digest != usual.digest


def own_model_path(lines: Lines, rules: Rules) -> Path:
    return data_folder() / "models" / f"{_variant_name(lines, rules)}.npz"


def _variant_name(lines: Lines, rules: Rules) -> str:
    """A lone player's game is that of two, but that the die names no row."""
    rows = "-follow-row" if rules.follow_row and rules.players > 1 else ""
    return f"{lines.digest}-{max(rules.players, 2)}{rows}"


def _model_at(path: Path, rules: Rules) -> Model:
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"cannot read the model {path}: {error.strerror}") from None
    return _read_model(path.absolute(), line_rules(rules), (status.st_ino, status.st_ctime_ns))


@lru_cache(maxsize=4)
def _read_model(path: Path, rules: LineRules, _version: object) -> Model:
    return model_in(read_archive(path, "model", MOST_MODEL_BYTES), str(path), rules)


def _quick_rules(rules: Rules) -> Rules:
    """All that a short training depends on, so that variants and house words can share one."""
    size, points, scoring, lexicon = close_lines(lines_of(rules))[-1].rules
    shared = Rules(size=size, points=dict(points), scoring=scoring, lexicon=lexicon)
    follow_row = rules.follow_row and rules.players > 1
    return dataclasses.replace(shared, players=max(rules.players, 2), follow_row=follow_row)


@lru_cache(maxsize=8)
def _quick_name(rules: Rules) -> str:
    shared = _quick_rules(rules)
    variant = _variant_name(lines_of(shared), shared)
    return f"quick{QUICK_VERSION}-{variant}-{shipped_checksum()}"


def _quick_file(name: str) -> bytes | None:
    if name not in _quick_files and (tables := cache.stored_tables(name)):
        _quick_files[name] = bytes(tables[0])
    return _quick_files.get(name)


def _train_quickly(rules: Rules, threads: int, report: OnProgress) -> None:
    """Or wait for another run that is at it. The cache is only a help: no fault of it counts."""
    # A warm cache does without numpy, which these import.
    from wordsworth.engine.training.schedules import QuickSchedule
    from wordsworth.engine.training.trainer import Trainer, state_file

    name, schedule = _quick_name(rules), QuickSchedule(rules)
    state_path = state_file(cache.path_of(name))

    def train() -> list[bytes]:
        trainer = Trainer(schedule, threads, report)
        with suppress(OSError, InputError):
            trainer.resume(state_path)
        for _ in trainer.run():
            with suppress(OSError, InputError):
                trainer.save(state_path)
        return [trainer.model_file()]

    with cache.one_at_a_time(name, while_waiting=lambda: report(0, schedule.work)):
        _quick_files[name] = bytes(cache.cached_tables(name, train)[0])
        with suppress(OSError):
            state_path.unlink()
    report(schedule.work, schedule.work)
