"""Choosing the line values for a set of rules, and lending them to threads."""

import hashlib
import os
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path

from wordsworth.engine import notices
from wordsworth.engine.cache import Buffer, cached_tables
from wordsworth.engine.closeness import close_lines
from wordsworth.engine.course import Course
from wordsworth.engine.first_use import FirstUse, first_use
from wordsworth.engine.graph import line_graph, no_phases, solve
from wordsworth.engine.kinds import DICE_KINDS, KINDS, nearest_dice
from wordsworth.engine.line_values import control_of, make_values, solved_table
from wordsworth.engine.shipped import (
    SHIPPED_MODEL,
    shipped_checksum,
    suits_shipped_tables,
    usual_lines,
)
from wordsworth.engine.short_training import Learned, short_weights
from wordsworth.errors import InputError
from wordsworth.game.evaluation import ChanceMethod
from wordsworth.game.lines import Lines, lines_of
from wordsworth.game.rules import Rules, as_rules
from wordsworth.kernels import engine
from wordsworth.lexicon.lexicon import amendments_of, unamended
from wordsworth.parallel.pool import worker_count
from wordsworth.storage.paths import data_folder
from wordsworth.storage.reading import GB, read_archive
from wordsworth.validation import OnProgress, reporter

READY = "ready"  # as a `model`: the best values that need no wait
MOST_MODEL_BYTES = GB


class _Loan:
    """Not a generator, which is slower: greedy borrows several times a move."""

    def __init__(self, values: engine.LineValues, idle: list[engine.LineValues]) -> None:
        self._values, self._idle = values, idle

    def __enter__(self) -> engine.LineValues:
        return self._values

    def __exit__(self, *_: object) -> None:
        self._idle.append(self._values)


class Valuation:
    """Line values for each kind of caller. Any number of threads may borrow them at once."""

    def __init__(self, makers: Sequence[Callable[[], engine.LineValues]]) -> None:
        self._makers = makers
        self._idle: list[list[engine.LineValues]] = [[] for _ in makers]

    def has_kind(self, kind: int) -> bool:
        return kind < len(self._makers)

    def stand_in(self, kind: int) -> int:
        """The kind whose values serve for this one."""
        count = len(self._makers)
        return kind if kind < count else min(nearest_dice(kind), count - 1)

    def borrow(self, kind: int = 0) -> _Loan:
        kind = self.stand_in(kind)
        idle = self._idle[kind]
        try:
            return _Loan(idle.pop(), idle)
        except IndexError:
            return _Loan(self._makers[kind](), idle)


def solved_values(rules: Rules) -> Valuation:
    """Values that need no training."""
    return _solved(lines_of(rules), control_of(rules))


@lru_cache(maxsize=4)
def _solved(lines: Lines, control: float) -> Valuation:
    name = f"solved-{lines.digest}-{control:.3f}"
    table = cached_tables(name, lambda: [solved_table(lines, control)])[0].cast("f")
    return Valuation([partial(make_values, lines, table, no_phases(lines.rules.size))])


@lru_cache(maxsize=8)
def evaluator_values(
    lines: Lines, method: ChanceMethod, chances: tuple[float, ...], samples: int
) -> Valuation:
    """The methods of `evaluate` that need no model, line by line."""
    phases = no_phases(lines.rules.size)
    if method == "exact" and (graph := line_graph(lines)):
        return Valuation([partial(engine.TableValues, graph, solve(graph, chances, 0), phases)])
    power = 1.0 if method == "exact" else 0.0
    samples = samples if method == "sample" else 0
    return Valuation(
        [partial(engine.ComputedValues, lines.automaton, chances, phases, power, samples)]
    )


def installed_model(rules: Rules) -> Path:
    """Where `train` puts a model for these rules, unless told otherwise."""
    return _model_path(lines_of(rules), rules)


def _model_path(lines: Lines, rules: Rules) -> Path:
    name = f"{lines.digest}-{max(rules.players, 2)}"
    if rules.follow_row:
        name += "-follow-row"
    return data_folder() / "models" / f"{name}.npz"


def best_values(rules: Rules, model: str | None = None) -> Valuation:
    """The named model; or else the shipped one, the user's own, or a short training's, as they fit.

    A model fits the words that it was trained for, and lists that are close to them.
    """
    if model == "none":
        return solved_values(rules)
    choices = first_use()
    if model == READY and not Path(model).exists():
        choices = choices._replace(skip_training=True)
    elif model is not None:
        return _model_values(lines_of(rules), Path(model))
    valuation, notice = _usual_values(rules, choices)
    if notice:
        choices.tell(notice, about=lines_of(rules).digest)
    return valuation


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
    choices = first_use()._replace(
        skip_training=False,
        threads=worker_count("threads", threads),
        progress=reporter(progress),
        quiet=True,
    )
    return _usual_values(as_rules(rules), choices)[1] or notices.SHIPPED


def _usual_values(rules: Rules, choices: FirstUse) -> tuple[Valuation, str | None]:
    """The values, and any notice that should go with them."""
    lines = lines_of(rules)
    close = close_lines(lines)
    course = Course.of(close[-1], rules)
    for each in close:
        if each.digest == usual_lines().digest and course.players == 2 and not rules.follow_row:
            break
        if os.access(path := _model_path(each, rules), os.R_OK):
            return _model_values(lines, path), notices.own_model(path)
    has_usual_words = course.lines.digest == usual_lines().digest
    if has_usual_words and course.players == 2 and not course.follow_row:
        notice = None if _is_usual_but_for_clean(lines) else notices.CARRIED
        return _model_values(lines, SHIPPED_MODEL), notice
    if weights := short_weights(course, choices):
        return _short_values(lines, course.lines, weights), notices.short_training(lines)
    if has_usual_words:
        return _model_values(lines, SHIPPED_MODEL), notices.SKIPPED_FOR_SHIPPED
    if suits_shipped_tables(lines):
        return _head_start_values(lines), notices.SKIPPED_FOR_SHIPPED
    return solved_values(rules), notices.SKIPPED_FOR_SOLVED


def _is_usual_but_for_clean(lines: Lines) -> bool:
    """Games in the terminal are clean unless asked not to be, so that is the usual game too."""
    lexicon, usual = lines.rules.lexicon, usual_lines()
    house = amendments_of(lexicon)
    only_clean = unamended(lexicon) is usual.rules.lexicon and not (house.allow or house.exclude)
    return only_clean or lines.digest == usual.digest


def _by_kind(lines: Lines, parts: Sequence[memoryview]) -> Valuation:
    """From the tables, phases and network of each kind of caller in turn."""
    floats = [part.cast("f") for part in parts]
    firsts = range(0, len(floats), 3)
    return Valuation([partial(make_values, lines, *floats[at : at + 3]) for at in firsts])


@lru_cache(maxsize=4)
def _short_values(lines: Lines, trained_for: Lines, weights: Learned) -> Valuation:
    if lines.digest == trained_for.digest or not line_graph(lines):
        return _by_kind(lines, weights.parts)

    def carry() -> list[Buffer]:
        from wordsworth.engine.transfer import carry_weights  # a warm cache does without numpy

        return carry_weights(weights.parts, trained_for, lines)

    return _by_kind(lines, cached_tables(f"{weights.name}-for-{lines.digest}", carry))


@lru_cache(maxsize=4)
def _head_start_values(lines: Lines) -> Valuation:
    def build() -> list[Buffer]:
        from wordsworth.engine.head_start import head_start  # a warm cache does without numpy

        return [bytearray(part.tobytes()) for weights in head_start(lines) for part in weights]

    return _by_kind(lines, cached_tables(f"start-{lines.digest}-{shipped_checksum()}", build))


def _model_values(lines: Lines, path: Path) -> Valuation:
    try:
        changed = 0 if path is SHIPPED_MODEL else path.stat().st_mtime_ns
    except OSError as error:
        raise InputError(f"cannot read the model {path}: {error.strerror}") from None
    return _trained(lines, path.absolute(), changed)


@lru_cache(maxsize=4)
def _trained(lines: Lines, path: Path, _changed: int) -> Valuation:
    data = read_archive(path, "model", MOST_MODEL_BYTES)
    name = f"model-{lines.digest}-{hashlib.sha256(data).hexdigest()[:16]}"
    return _by_kind(lines, cached_tables(name, lambda: _unpack(data, path, lines)))


def _unpack(data: bytes, path: Path, lines: Lines) -> list[Buffer]:
    """A model's tables, phases and network for each kind of caller, made to fit these lines."""
    # A warm cache does without numpy.
    from wordsworth.engine.model import parse_model
    from wordsworth.engine.transfer import carry_tables

    model, size = parse_model(data, path), lines.rules.size
    kinds = len(KINDS if len(model.networks) > len(DICE_KINDS) else DICE_KINDS)
    fitting = (each for each in close_lines(lines) if each.digest == model.about.get("lines"))
    if (trained_for := next(fitting, None)) is None:
        raise InputError(f"{path} was trained for other words, points, scoring or size")
    graph = line_graph(trained_for)
    shapes = [
        (kinds, size, graph.state_count if graph else 0),
        (kinds, len(no_phases(size))),
        (kinds, engine.network_size()),
    ]
    if [model.tables.shape, model.phases.shape, model.networks.shape] != shapes:
        raise InputError(f"{path} is damaged: its tables have the wrong shape")
    if trained_for is not lines and line_graph(lines):
        model.tables = carry_tables(model.tables, trained_for, lines)
    by_kind = zip(model.tables, model.phases, model.networks, strict=True)
    return [bytearray(part.tobytes()) for parts in by_kind for part in parts]
