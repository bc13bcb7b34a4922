"""The Model that a player goes by, and the ways to make one. store.py chooses among them."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordsworth.engine.cache import Buffer, cached_tables
from wordsworth.engine.evaluator import (
    Evaluator,
    control_of,
    line_graph,
    make_values,
    no_phases,
    solved_table,
)
from wordsworth.engine.opponents import CHANCE_TYPES, OpponentType, as_chance
from wordsworth.errors import WorkerError
from wordsworth.game.lines import Lines, lines_for, lines_of
from wordsworth.game.rules import USUAL_SIZE, LineRules, Rules, default_rules, line_rules
from wordsworth.lexicon.lexicon import unamended

if TYPE_CHECKING:
    from wordsworth.engine.weights import ByType

SHIPPED_MODEL = Path(__file__).with_name("standard.npz")
CLOSE = 0.2  # the share of its scoring words by which a list may differ and still use a model


class Model:
    """What the strong players value grids by, under one set of rules. `find_model` gives one.

    It never changes, and threads may share it. Pickled, it is the same model on any machine.
    """

    def __init__(
        self,
        lines: Lines,
        weights: Mapping[OpponentType, Sequence[Buffer]],
        remake: Callable[[], "Model"],
    ) -> None:
        self.lines, self._weights, self._remake = lines, weights, remake
        # For each type of opponent, the one whose values serve: itself, if the model has it.
        self.stand_ins = {opponent: _stand_in(opponent, weights) for opponent in OpponentType}
        self._evaluators = {
            opponent: Evaluator(partial(make_values, lines, *parts))
            for opponent, parts in weights.items()
        }

    @cached_property
    def digest(self) -> str:
        """The same for two models only if they hold the same values for the same lines."""
        digest = hashlib.sha256(self.lines.digest.encode())
        for opponent, parts in self._weights.items():
            for part in (opponent.value.encode(), *parts):
                digest.update(part)
        return digest.hexdigest()[:16]

    def __contains__(self, opponent: object) -> bool:
        """Whether it has values of its own for a type, and needs no stand-in."""
        return opponent in self._weights

    def __getitem__(self, opponent: OpponentType) -> Evaluator:
        return self._evaluators[self.stand_ins[opponent]]

    def __repr__(self) -> str:
        return f"<Model {self.digest}>"

    def __deepcopy__(self, memo: dict[int, Any]) -> "Model":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Its file travels, or nothing if the package has all that it takes: tables are large."""
        return _remade, (self._remake, self.digest)


def _stand_in(opponent: OpponentType, types: Collection[OpponentType]) -> OpponentType:
    return next(each for each in (opponent, as_chance(opponent), *types) if each in types)


def _remade(remake: Callable[[], Model], digest: str) -> Model:
    model = remake()
    if model.digest != digest:
        raise WorkerError("a worker's wordsworth makes another model: install the same one on all")
    return model


def solved_model(rules: Rules) -> Model:
    """Values solved from the word list, which need no training and are the same against all."""
    return _solved_model(line_rules(rules), control_of(rules))


@lru_cache(maxsize=4)
def _solved_model(rules: LineRules, control: float) -> Model:
    lines = lines_for(rules)
    name = f"solved-{lines.digest}-{control:.3f}"
    [table] = cached_tables(name, lambda: [solved_table(lines, control)])
    weights = {CHANCE_TYPES[0]: [table.cast("f"), no_phases(rules.size)]}
    return Model(lines, weights, partial(_solved_model, rules, control))


@lru_cache(maxsize=4)
def shipped_model(rules: LineRules) -> Model:
    parse = partial(_parsed, SHIPPED_MODEL.read_bytes, SHIPPED_MODEL, rules)
    return _cached(f"model-{shipped_checksum()}", rules, parse, partial(shipped_model, rules))


@lru_cache(maxsize=4)
def model_in(data: bytes, source: str, rules: LineRules) -> Model:
    """From a model file's bytes. It fits the words that it was trained for, and close lists."""
    parse = partial(_parsed, lambda: data, source, rules)
    return _cached(f"model-{_checksum(data)}", rules, parse, partial(model_in, data, source, rules))


@lru_cache(maxsize=4)
def warm_start_model(rules: LineRules) -> Model:
    build = partial(warm_start, lines_for(rules))
    return _cached(f"start-{shipped_checksum()}", rules, build, partial(warm_start_model, rules))


def warm_start(lines: Lines) -> "ByType":
    """The best weights that can be had for any rules without playing a game."""
    from wordsworth.engine.weights import borrowed, solved_weights

    if lines.rules.size != USUAL_SIZE or not line_graph(lines):
        solved = solved_weights(lines, control_of(default_rules()))
        return {opponent: solved.copied() for opponent in CHANCE_TYPES}
    shipped = _parsed(SHIPPED_MODEL.read_bytes, SHIPPED_MODEL, usual_lines().rules)
    return borrowed(shipped, lines, usual_lines() if suits_shipped_tables(lines) else None)


def _parsed(read: Callable[[], bytes], source: object, rules: LineRules) -> "ByType":
    from wordsworth.engine.weights import parse_model

    return parse_model(read(), source, close_lines(lines_for(rules)))


def _cached(
    name: str, rules: LineRules, build: Callable[[], "ByType"], remake: Callable[[], Model]
) -> Model:
    def as_tables() -> list[Buffer]:
        weights = build()
        parts = [bytearray(part.tobytes()) for each in weights.values() for part in each]
        return [" ".join(weights).encode(), *parts]

    lines = lines_for(rules)
    names, *tables = cached_tables(f"{name}-for-{lines.digest}", as_tables)
    parts = (table.cast("f") for table in tables)
    types = map(OpponentType, bytes(names).decode().split())
    return Model(lines, {each: [next(parts) for _ in range(3)] for each in types}, remake)


@cache
def shipped_checksum() -> str:
    """For the names of cached tables that were made from the shipped model."""
    return _checksum(SHIPPED_MODEL.read_bytes())


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def usual_lines() -> Lines:
    """Those that the shipped model was trained for."""
    return lines_of(default_rules())


def _scores_as_usual(lines: Lines) -> bool:
    """Whether only the words differ from the usual game's: not the letters, size or points."""
    own, usual = lines.rules, usual_lines().rules
    same_letters = own.lexicon.alphabet == usual.lexicon.alphabet
    return same_letters and own._replace(lexicon=usual.lexicon) == usual


@lru_cache(maxsize=8)
def suits_shipped_tables(lines: Lines) -> bool:
    """They give up short words for long ones, which loses points if the list has few of those."""
    words = lines.rules.lexicon.words
    return _scores_as_usual(lines) and len(words(USUAL_SIZE)) > len(words(USUAL_SIZE - 1))


@lru_cache(maxsize=8)
def close_lines(lines: Lines) -> tuple[Lines, ...]:
    """These lines, then those on its list as it comes and on the standard list, if close."""
    own = lines.rules
    others = [own._replace(lexicon=unamended(own.lexicon))]
    if _scores_as_usual(lines):
        others.append(usual_lines().rules)
    return (lines, *(lines_for(other) for other in others if _is_close(own, other)))


def _is_close(rules: LineRules, other: LineRules) -> bool:
    if rules.lexicon is other.lexicon:
        return False
    ours, theirs = (
        {word for length, _ in each.points for word in each.lexicon.words(length)}
        for each in (rules, other)
    )
    return len(ours ^ theirs) <= CLOSE * len(theirs)
