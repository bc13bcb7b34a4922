"""The Rules of one variant of the game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from typing import Any, NamedTuple

from wordsworth.errors import InputError, one_of, whole_number
from wordsworth.lexicon.lexicon import Lexicon, as_lexicon

SMALLEST, LARGEST, MOST_PLAYERS, MOST_POINTS = 3, 6, 6, 1000
USUAL_POINTS = {3: 3, 4: 4, 5: 10, 6: 15}
SCORINGS = ("best", "disjoint", "maximal", "all")
DICE = ("uniform", "english")


class LineRules(NamedTuple):
    """All that a line's score depends on, and so the key to every table."""

    size: int
    points: tuple[tuple[int, int], ...]
    scoring: str
    lexicon: Lexicon


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """`Rules()` is the usual game. docs/game.md explains each variant."""

    size: int = 5
    points: Mapping[int, int] = field(default_factory=dict, hash=False)  # by word length
    lexicon: Lexicon = field(default_factory=Lexicon.load)
    players: int = 2  # a lone player takes turns with the die
    scoring: str = "best"
    random_first: bool = False
    open_grids: bool = False
    follow_row: bool = False
    die: str = "uniform"

    def __post_init__(self) -> None:
        size = whole_number("size", self.size, SMALLEST, LARGEST)
        if not isinstance(self.points or {}, Mapping):
            raise InputError(f"points must map word lengths to points, not {self.points!r}")
        given = self.points or {n: points for n, points in USUAL_POINTS.items() if n <= size}
        points = {
            whole_number(f"a word length on a {size}x{size} grid", length, 2, size): whole_number(
                "a word's points", value, 0, MOST_POINTS
            )
            for length, value in given.items()
        }
        settled = {
            "size": size,
            "points": {length: points[length] for length in sorted(points) if points[length]},
            "lexicon": as_lexicon(self.lexicon),
            "players": whole_number("players", self.players, 1, MOST_PLAYERS),
        }
        for name, value in settled.items():
            object.__setattr__(self, name, value)
        one_of("scoring", self.scoring, SCORINGS)
        one_of("die", self.die, DICE)
        if not self.points:
            raise InputError("some word length must score points")
        if not any(self.lexicon.words(length) for length in self.points):
            lengths = " or ".join(map(str, self.points))
            raise InputError(f"{self.lexicon.name} has no word of {lengths} letters")

    @property
    def alphabet(self) -> str:
        return self.lexicon.alphabet

    @cached_property
    def callers(self) -> tuple[int | None, ...]:
        """For each turn, the seat that calls its letter, or None for the die."""
        rota = [*range(self.players)] if self.players > 1 else [0, None]
        turns = [None] * self.random_first + rota * self.size**2
        return tuple(turns[: self.size**2])

    @cached_property
    def _lines(self) -> LineRules:
        return LineRules(self.size, tuple(self.points.items()), self.scoring, self.lexicon)

    def __repr__(self) -> str:
        usual = default_rules(self.size)
        shown = (f.name for f in fields(self) if getattr(self, f.name) != getattr(usual, f.name))
        options = [f"size={self.size}"] * (self.size != 5)
        options += [f"{name}={getattr(self, name)!r}" for name in shown]
        return f"Rules({', '.join(options)})"

    def __deepcopy__(self, memo: dict[int, Any]) -> Rules:
        return self


def line_rules(rules: Rules) -> LineRules:
    return rules._lines


@cache
def default_rules(size: int = 5) -> Rules:
    return Rules(size=size)


def as_rules(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise InputError(f"rules must be a Rules, not {rules!r}")
    return rules or default_rules()
