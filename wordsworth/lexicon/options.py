"""The choices that settle how an ambiguous word file is read."""

from dataclasses import dataclass

from wordsworth.errors import InputError, one_of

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
        one_of("form", self.form, (None, *FORMS))
        one_of("capitals", self.capitals, (None, *CAPITALS))
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, TypeError, ValueError):
            raise InputError(f"{self.encoding!r} is not a known text encoding") from None
