"""What a word file is cut into, before its words are spelled and sifted."""

from collections.abc import Iterable
from typing import NamedTuple

from wordsworth.errors import InputError
from wordsworth.lexicon.lines import TextLines
from wordsworth.lexicon.numbers import Scores

MAX_ENTRIES = 5_000_000
TITLES = "titles and headers"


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
