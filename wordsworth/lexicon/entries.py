"""What a word file is cut into, before its words are spelled and sifted."""

from dataclasses import dataclass, field
from typing import NamedTuple

TITLES = "titles and headers"


class Doubt(NamedTuple):
    """Something that the user should know about a reading, and how to settle it."""

    finding: str
    advice: str = ""


@dataclass
class Entries:
    """A file's would-be words, as written."""

    form: str
    texts: list[str]
    scores: list[int] | None = None
    crossword: bool = False  # so phrases lose their spaces and punctuation
    left_out: dict[str, list[str]] = field(default_factory=dict)  # by reason
    doubts: list[Doubt] = field(default_factory=list)

    def leave_out(self, reason: str, texts: list[str]) -> None:
        self.left_out.setdefault(reason, []).extend(texts)
