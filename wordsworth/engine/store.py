"""Finding the Model for some rules, and training one.

A command or a public function asks once, and passes the Model down to all that it runs. A strategy
is given nothing but views, so a run passes its `Models` down with the rules in those.
"""

import copy
import dataclasses
import logging
import os
from contextlib import suppress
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
QUICK_VERSION = 2  # part of the cached files' names: raise it when the quick schedule changes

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
_quick_files: dict[str, bytes] = {}  # by name; this process may have no cache to keep them


class Choice(NamedTuple):
    model: Model
    notice: str


class Models:
    """Those of one run. Each is found once, and stays the same in every game and on every worker.

    Its `rules` equal the `plain_rules`, but `find_model` answers for them from here.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        skip_training: bool = False,
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> None:
        is_skipped = os.environ.get("WORDSWORTH_SKIP_TRAINING", "") not in ("", "0")
        self._skip_training = boolean("skip_training", skip_training) or is_skipped
        self._threads = None if threads is None else worker_count("threads", threads)
        self._progress = progress
        self.is_quiet = False
        self._found: dict[str | None, Model] = {}  # by what was asked for
        self.given: set[Model] = set()  # since it was last cleared
        self.plain_rules, self.rules = rules, copy.copy(rules)
        vars(self.rules)["_models"] = self

    def get(self, spec: ModelSpec = None, *, skip_training: bool = False) -> Model:
        spec = checked_spec(spec)
        if spec is None and skip_training and None not in self._found:
            spec = "ready"
        if isinstance(spec, Model):
            if spec.lines.digest != lines_of(self.rules).digest:
                raise InputError("`model` is for other words, points, scoring or size")
            model = spec
        else:
            model = self._found[spec] = self._found.get(spec) or self._find(spec)
        self.given.add(model)
        return model

    def quieten(self) -> "Models":
        """For where nobody is watching, such as on a worker."""
        self._progress, self.is_quiet = None, True
        return self

    def _find(self, name: str | None) -> Model:
        if name == "none":
            return solved_model(self.rules)
        if name is not None and (name != "ready" or Path(name).exists()):
            return _model_at(Path(name), self.rules)
        if name == "ready" or self._skip_training:
            choice = ready_model(self.rules)
        else:
            choice = _trained_model(self.rules) or self._train()
        if choice.notice != SHIPPED:
            self._tell(choice.notice)
        return choice.model

    def _train(self) -> Choice:
        self._tell(TRAINING)
        return best_model(self.rules, self._threads or usable_cores(), reporter(self._progress))

    def _tell(self, notice: str) -> None:
        given = notice, own_model_path(lines_of(self.rules), self.rules).name
        if not self.is_quiet and given not in notices_given:
            notices_given.add(given)
            LOGGER.warning(notice)  # the lowest level that Python shows unasked

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_progress": None, "is_quiet": True, "given": set()}


def checked_spec(model: ModelSpec) -> Model | str | None:
    return model if isinstance(model, Model | None) else file_path("model", model) or None


def find_model(
    rules: Rules | None = None,
    model: ModelSpec = None,
    *,
    skip_training: bool = False,
    threads: int | None = None,
) -> Model:
    """The Model for some rules, to give as `model` to a strategy, `hint` or `move_values`.

    Args:
        rules: By default the usual ones. A view's, in a match, bring the match's model along.
        model: A file from `train`; "none" for values solved from the word list; "ready" for the
            best that needs no wait; or a Model, which must fit. By default it is one that you
            trained, the shipped one, or a short training's, which is done now if need be.
        skip_training: Do not wait for a short training.
        threads: How many to train on; by default one for each core. The result is the same.

    Example:
        >>> find_model().digest == find_model(model="none").digest
        False
    """
    rules, skip_training = as_rules(rules), boolean("skip_training", skip_training)
    models: Models = vars(rules).get("_models") or Models(rules, threads=threads)
    return models.get(model, skip_training=skip_training)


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


def ready_model(rules: Rules) -> Choice:
    """The best that needs no wait."""
    lines = lines_of(rules)
    if choice := _trained_model(rules):
        return choice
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
            return Choice(_model_at(path, rules), f"Using the model that you trained: {path}")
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
    rows = "-follow-row" if rules.follow_row else ""
    return data_folder() / "models" / f"{lines.digest}-{max(rules.players, 2)}{rows}.npz"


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
    # A lone player's game is that of two, but that the die names no row.
    follow_row = rules.follow_row and rules.players > 1
    return dataclasses.replace(shared, players=max(rules.players, 2), follow_row=follow_row)


@lru_cache(maxsize=8)
def _quick_name(rules: Rules) -> str:
    shared = _quick_rules(rules)
    variant = own_model_path(lines_of(shared), shared).stem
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
