"""Choosing the line values for a set of rules, and lending them to threads."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path

from wordsworth import storage
from wordsworth.engine.cache import Buffer, cached_tables
from wordsworth.engine.graph import line_graph, no_phases, solve
from wordsworth.engine.kinds import DICE_KINDS, KINDS, nearest_dice
from wordsworth.engine.line_values import control_of, make_values, solved_table
from wordsworth.errors import InputError
from wordsworth.folders import data_folder
from wordsworth.game.evaluation import EvaluationMethod
from wordsworth.game.lines import Lines, lines_for, lines_of
from wordsworth.game.rules import LineRules, Rules, default_rules, line_rules
from wordsworth.kernels import engine
from wordsworth.lexicon.lexicon import unamended

SHIPPED_MODEL = Path(__file__).with_name("standard.npz")
CLOSE = 0.2  # the share of its scoring words by which a list may differ and still use a model


class Valuation:
    """Line values for each kind of caller. Any number of threads may borrow them at once."""

    def __init__(self, makers: Sequence[Callable[[], engine.LineValues]]) -> None:
        self._makers = makers
        self._idle: list[list[engine.LineValues]] = [[] for _ in makers]

    def has_kind(self, kind: int) -> bool:
        return kind < len(self._makers)

    def stand_in(self, kind: int) -> int:
        """The kind whose values serve for this one."""
        return kind if self.has_kind(kind) else min(nearest_dice(kind), len(self._makers) - 1)

    @contextmanager
    def borrow(self, kind: int = 0) -> Iterator[engine.LineValues]:
        kind = self.stand_in(kind)
        try:
            values = self._idle[kind].pop()
        except IndexError:
            values = self._makers[kind]()
        try:
            yield values
        finally:
            self._idle[kind].append(values)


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
    lines: Lines, method: EvaluationMethod, chances: tuple[float, ...], samples: int
) -> Valuation:
    """The three methods of `evaluate`, line by line."""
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
    """The named model; or else the shipped one, the user's own, or solved values, as they fit.

    A model fits the words that it was trained for, and lists that are close to them.
    """
    if model == "none":
        return solved_values(rules)
    lines = lines_of(rules)
    path = _usual_model(rules) if model is None else Path(model)
    if path is None:
        return solved_values(rules)
    try:
        changed = 0 if path is SHIPPED_MODEL else path.stat().st_mtime_ns
    except OSError as error:
        raise InputError(f"cannot read the model {model}: {error.strerror}") from None
    return _trained(lines, path.absolute(), changed)


def _usual_model(rules: Rules) -> Path | None:
    standard = lines_of(default_rules()).digest
    for lines in _close_lines(lines_of(rules)):
        if lines.digest == standard and rules.players <= 2 and not rules.follow_row:
            return SHIPPED_MODEL
        if os.access(path := _model_path(lines, rules), os.R_OK):
            return path
        if lines.digest == standard:
            return SHIPPED_MODEL
    return None


@lru_cache(maxsize=8)
def _close_lines(lines: Lines) -> tuple[Lines, ...]:
    """These lines, then those on its list as it comes and on the standard list, if close."""
    own, usual = lines.rules, line_rules(default_rules())
    others = [own._replace(lexicon=unamended(own.lexicon))]
    if own._replace(lexicon=usual.lexicon) == usual:
        others.append(usual)
    return (lines, *(lines_for(other) for other in others if _is_close(own, other)))


def _is_close(rules: LineRules, other: LineRules) -> bool:
    if rules.lexicon is other.lexicon or rules.lexicon.alphabet != other.lexicon.alphabet:
        return False
    ours, theirs = (
        {word for length, _ in each.points for word in each.lexicon.words(length)}
        for each in (rules, other)
    )
    return len(ours ^ theirs) <= CLOSE * len(theirs)


@lru_cache(maxsize=4)
def _trained(lines: Lines, path: Path, _changed: int) -> Valuation:
    data = storage.read_bytes(path)
    name = f"model-{lines.digest}-{hashlib.sha256(data).hexdigest()[:16]}"
    parts = [part.cast("f") for part in cached_tables(name, lambda: _unpack(data, path, lines))]
    by_kind = [parts[3 * kind : 3 * kind + 3] for kind in range(len(parts) // 3)]
    return Valuation([partial(make_values, lines, *each) for each in by_kind])


def _unpack(data: bytes, path: Path, lines: Lines) -> list[Buffer]:
    """A model's tables, phases and network for each kind of caller, made to fit these lines."""
    # A warm cache does without numpy.
    from wordsworth.engine.model import parse_model
    from wordsworth.engine.transfer import carry_tables

    model, size = parse_model(data, path), lines.rules.size
    kinds = len(KINDS if len(model.networks) > len(DICE_KINDS) else DICE_KINDS)
    fitting = (each for each in _close_lines(lines) if each.digest == model.about.get("lines"))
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
        solved = partial(solved_table, control=control_of(default_rules()))
        model.tables = carry_tables(model.tables, trained_for, lines, solved)
    by_kind = zip(model.tables, model.phases, model.networks, strict=True)
    return [bytearray(part.tobytes()) for parts in by_kind for part in parts]
