"""What a word file is cut into, before it is sifted: entries, and numbers that become scores."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from wordsworth._core import MAX_DIGITS
from wordsworth.errors import InputError
from wordsworth.lexicon.lines import TextLines
from wordsworth.lexicon.options import MAX_SCORE, NO_SCORE

MAX_ENTRIES = 5_000_000
TITLES = "titles and headers"
Meaning = Literal["score", "count", "rank", "logarithm"]
TOP_SCORE = 100  # of a crossword list's usual scale
TOP_LOGARITHM = 255  # of a count, in Android's lists
FINEST = 10  # scores with fractions that are all this near 0 would lose their order if rounded
is_number = re.compile(r"[-+]?(\d[\d.,'_ \u00a0\u202f]*|[.,]\d+)([eE][-+]?\d+)?\s?%?").fullmatch
_is_grouped = re.compile(r"[-+]?[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*").fullmatch


class Scores:
    """Those that a column stands for, each worked out when it is needed."""

    def __init__(self, numbers: Sequence[float | None], meaning: Meaning = "score") -> None:
        different = set(numbers)
        self._numbers, self.has_gaps = numbers, None in different
        self._score_of = cache(_scale(different - {None}, meaning))

    def rounded(self) -> "Scores":
        """As they are written, however near to each other."""
        return Scores([number and round(number) for number in self._numbers])

    def pick(self, indexes: Iterable[int]) -> list[int]:
        return list(map(self._score_of, map(self._numbers.__getitem__, indexes)))


class Doubt(NamedTuple):
    """Something that the user should know about a reading, and how to settle it."""

    finding: str
    advice: str = ""

    def __str__(self) -> str:
        return f"{self.finding} ({self.advice})" if self.advice else self.finding


class Entries:
    """A file's would-be words, as written."""

    def __init__(self, form: str, texts: Iterable[str], scores: Scores | None = None) -> None:
        self.form, self.texts, self.scores = form, TextLines.of(texts), scores
        self.joins_phrases = False  # if so, they lose their spaces and punctuation
        self.left_out: dict[str, list[str]] = {}  # by reason
        self.doubts: list[Doubt] = []

    def leave_out(self, reason: str, texts: Iterable[str]) -> None:
        self.left_out.setdefault(reason, []).extend(texts)


def check_entry_count(count: int, name: str) -> None:
    if count > MAX_ENTRIES:
        raise InputError(f"{name} has more than {MAX_ENTRIES:,} entries, the most that is read")


def not_plain_numbers(cells: TextLines) -> list[int]:
    """The indexes of the cells that are anything but a few of the digits 0 to 9."""
    return cells.other_than("0123456789".__contains__, MAX_DIGITS)


def parse_column(cells: TextLines) -> list[float | None]:
    """The decimal mark is decided for a whole column, since 1,234 alone could be either."""
    numbers, others = cells.whole_numbers(), dict(cells.numbered(not_plain_numbers(cells)))
    marked = (cell for cell in others.values() if ("." in cell or "," in cell) and is_number(cell))
    fraction = next((cell for cell in marked if not _is_grouped(cell)), "")
    decimal_mark = re.sub("[^.,]", "", fraction)[-1:]
    filler = re.compile(rf"[^-+eE\d{decimal_mark}]")
    for at, cell in others.items():
        numbers[at] = _parse(cell, filler)
    return numbers


def _parse(cell: str, filler: re.Pattern[str]) -> float | None:
    if cell.isdecimal() and len(cell) < 20:
        return int(cell)
    if not is_number(cell):
        return None
    try:
        number = float(filler.sub("", cell).replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _scale(known: set[Any], meaning: Meaning) -> Callable[[float | None], int]:
    """Scores stay as they are written. Other numbers are spread from 1 to 100, in their order."""
    low, high = min(known, default=0), max(known, default=0)
    is_fine = low >= -FINEST and high <= FINEST and any(number % 1 for number in known)
    if meaning == "score" and not is_fine:
        return lambda n: NO_SCORE if n is None else round(max(-MAX_SCORE, min(n, MAX_SCORE)))
    if meaning == "logarithm":
        return _spread(float, 0, TOP_LOGARITHM)
    if meaning == "score":
        return _spread(float, low, high, missing=NO_SCORE)
    if low < 0:  # so they are no counts; asinh is even near 0, and a logarithm far from it
        return _spread(float if high <= TOP_SCORE and low > -MAX_SCORE else math.asinh, low, high)
    if meaning == "rank":
        return _spread(lambda rank: -math.log(rank + 1 if low == 0 else rank), high, low)
    by_count = _spread(math.log, min(known - {0}, default=1), high or 1)
    return lambda count: 0 if count == 0 < high else by_count(count)


def _spread(
    curve: Callable[[float], float], worst: float, best: float, missing: int = 1
) -> Callable[[float | None], int]:
    least, span = curve(worst), curve(best) - curve(worst)
    if not span:
        return lambda _: NO_SCORE
    return lambda n: missing if n is None else round(1 + 99 * (curve(n) - least) / span)
