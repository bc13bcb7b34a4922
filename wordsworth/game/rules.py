"""The Rules of one variant of the game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from itertools import cycle, islice
from typing import Any, Literal, NamedTuple, NoReturn, get_args

from wordsworth._core import MAX_SIZE
from wordsworth.errors import InputError
from wordsworth.game.letters import DICE, Die
from wordsworth.kernels.engine import MAX_PLAYERS
from wordsworth.lexicon.house import with_house_words
from wordsworth.lexicon.lexicon import Lexicon, amendments_of, as_lexicon, unamended
from wordsworth.storage import StrPath
from wordsworth.validation import boolean, instance_of, one_of, refuse, whole_number

# Which of the words in a line count: see `Rules`.
Scoring = Literal["best", "disjoint", "maximal", "all"]

SCORINGS: tuple[Scoring, ...] = get_args(Scoring)
SMALLEST, USUAL_SIZE, LARGEST = 3, 5, MAX_SIZE
USUAL_PLAYERS = 2
USUAL_POINTS = {3: 3, 4: 4, 5: 10, 6: 15}
MOST_POINTS = 1000
HOUSE_FIELDS = ("clean", "allow", "exclude")


class LineRules(NamedTuple):
    """All that a line's score depends on, and so the key to every table."""

    size: int
    points: tuple[tuple[int, int], ...]
    scoring: Scoring
    lexicon: Lexicon


class _Points(dict[int, int]):
    """Refuses changes. It is a dict, not a proxy, so that json and pickle still take it."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("rules cannot be changed: make others with dataclasses.replace")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return _Points, (dict(self),)


@dataclass(frozen=True, kw_only=True, init=False, repr=False)
class Rules:
    """A variant of the game, which never changes. `Rules()` is the usual one.

    Each argument is kept as an attribute of the same name, but `exclude_file` joins `exclude`.
    The attribute `lexicon` has the words that count, after `clean`, `allow` and `exclude`. Given
    to other Rules, it brings along those of the three that they leave out.

    Args:
        size: The grid's side, from 3 to 6.
        points: What a word scores, by its length. By default 3, 4, 10 and 15 for three to six
            letters, as far as they fit.
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        players: From 2 to 6, who call in seat order; or 1, who takes turns with the die.
        scoring: What a line scores: its "best" word, its best "disjoint" set of words, each
            "maximal" word that is not inside a longer one, or "all" its words.
        random_first: The die gives the first letter.
        open_grids: Everyone sees every grid.
        follow_row: The caller announces their row, and everyone must use it while it has room.
        die: The die's letter frequencies: "uniform" or "english".
        clean: Leave out English slurs, obscenities and sexual terms.
        allow: A word, or several, that count although the list lacks them or `clean` objects.
        exclude: A word, or several, that do not count.
        exclude_file: A file of words that do not count, or several files.

    Example:
        >>> Rules(size=4, lexicon="common").points
        {3: 3, 4: 4}
        >>> "zax" in Rules(allow="zax").lexicon
        True
    """

    size: int = USUAL_SIZE
    points: Mapping[int, int] = field(default_factory=dict, hash=False)
    lexicon: Lexicon = field(default_factory=Lexicon.load)
    players: int = USUAL_PLAYERS
    scoring: Scoring = "best"
    random_first: bool = False
    open_grids: bool = False
    follow_row: bool = False
    die: Die = "uniform"
    clean: bool = False
    allow: tuple[str, ...] = field(default=(), hash=False)
    exclude: tuple[str, ...] = field(default=(), hash=False)

    # Written out, since the arguments' types are wider than the attributes'.
    def __init__(
        self,
        *,
        size: int = USUAL_SIZE,
        points: Mapping[int, int] | None = None,
        lexicon: Lexicon | StrPath = "standard",
        players: int = USUAL_PLAYERS,
        scoring: Scoring = "best",
        random_first: bool = False,
        open_grids: bool = False,
        follow_row: bool = False,
        die: Die = "uniform",
        clean: bool | None = None,
        allow: str | Iterable[str] | None = None,
        exclude: str | Iterable[str] | None = None,
        exclude_file: StrPath | Iterable[StrPath] | None = None,
    ) -> None:
        size = whole_number("size", size, SMALLEST, LARGEST)
        words = with_house_words(
            as_lexicon(lexicon),
            clean=clean,
            allow=allow,
            exclude=exclude,
            exclude_file=exclude_file,
        )
        house = amendments_of(words)
        vars(self).update(  # the way into a frozen instance
            size=size,
            points=checked_points(points, size),
            lexicon=words,
            players=whole_number("players", players, 1, MAX_PLAYERS),
            scoring=one_of("scoring", scoring, SCORINGS),
            random_first=boolean("random_first", random_first),
            open_grids=boolean("open_grids", open_grids),
            follow_row=boolean("follow_row", follow_row),
            die=one_of("die", die, DICE),
            clean=house.clean,
            allow=tuple(sorted(house.allow)),
            exclude=tuple(sorted(house.exclude)),
        )
        if not any(self.lexicon.words(length) for length in self.points):
            lengths = " or ".join(map(str, self.points))
            raise InputError(f"{self.lexicon.name} has no word of {lengths} letters")

    @property
    def alphabet(self) -> str:
        """The letters that may be called, in order."""
        return self.lexicon.alphabet

    @cached_property
    def callers(self) -> tuple[int | None, ...]:
        """For each turn, the seat that calls its letter, or None for the die."""
        one_round: list[int | None] = [*range(self.players)] if self.players > 1 else [0, None]
        turns = tuple(islice(cycle(one_round), self.size**2))
        return (None, *turns[:-1]) if self.random_first else turns

    @cached_property
    def _lines(self) -> LineRules:
        return LineRules(self.size, tuple(self.points.items()), self.scoring, self.lexicon)

    def __repr__(self) -> str:
        usual = default_rules(self.size)
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        values["lexicon"] = unamended(self.lexicon)
        shown = [name for name, value in values.items() if value != getattr(usual, name)]
        if self.size != USUAL_SIZE:
            shown.insert(0, "size")
        return f"Rules({', '.join(f'{name}={values[name]!r}' for name in shown)})"

    def __deepcopy__(self, memo: dict[int, Any]) -> Rules:
        return self


def checked_points(points: Mapping[int, int] | None, size: int) -> _Points:
    """In order of length, and without the lengths that score nothing."""
    if not points:
        return _Points({length: value for length, value in USUAL_POINTS.items() if length <= size})
    if not isinstance(points, Mapping):
        refuse("points", "a mapping of word lengths to points", points)
    scoring = {}
    for given_length, given_value in points.items():
        length = whole_number(f"a word length on a {size}x{size} grid", given_length, 2, size)
        if value := whole_number("a word's points", given_value, 0, MOST_POINTS):
            scoring[length] = value
    if not scoring:
        raise InputError("some word length must score points")
    return _Points(sorted(scoring.items()))


def line_rules(rules: Rules) -> LineRules:
    return rules._lines


def top_points(rules: Rules) -> int:
    """The most that one word scores: the scale of every margin and temperature in the engine."""
    return max(rules.points.values())


@cache
def default_rules(size: int = USUAL_SIZE) -> Rules:
    return Rules(size=size)


def as_rules(rules: Rules | None) -> Rules:
    return default_rules() if rules is None else instance_of("rules", rules, Rules)
