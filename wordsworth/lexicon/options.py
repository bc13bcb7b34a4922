"""The choices that settle how an ambiguous word file is read."""

import codecs
from dataclasses import dataclass

from wordsworth.errors import InputError

FORMS = ("plain", "several", "scored", "counts", "definitions", "hunspell", "json")
CAPITALS = ("names", "words")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None means that the file decides."""

    form: str | None = None
    encoding: str | None = None
    capitals: str | None = None
    fold_accents: bool = False

    def __post_init__(self) -> None:
        if self.form not in (None, *FORMS):
            raise InputError(f"form must be one of {', '.join(FORMS)}, not {self.form!r}")
        if self.capitals not in (None, *CAPITALS):
            raise InputError(f"capitals must be names or words, not {self.capitals!r}")
        try:
            codecs.decode(b"", self.encoding or "utf-8").encode()
        except (LookupError, AttributeError, TypeError):
            raise InputError(f"{self.encoding!r} is not a known text encoding") from None
