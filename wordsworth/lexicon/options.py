"""The choices of how word lists are read, and the scale on which their words are scored."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from wordsworth.errors import InputError
from wordsworth.lexicon.alphabet import Respellings, Spelling, spelling_of
from wordsworth.storage.paths import Paths
from wordsworth.validation import boolean, one_of, whole_number

UNSCORED = 50  # an everyday word, and by default any word that no list scores
MAX_SCORE = 1_000_000
NO_SCORE = -MAX_SCORE - 1  # until lists are merged, when any score that is given beats it


# How a word file is laid out.
WordFileForm = Literal[
    "plain", "several", "scored", "counts", "definitions", "hunspell", "json", "grids"
]
# Whether a word file's capitalised entries are names, which are skipped, or words.
Capitals = Literal["names", "words"]

FORMS: tuple[WordFileForm, ...] = get_args(WordFileForm)
CAPITALS: tuple[Capitals, ...] = get_args(Capitals)


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None means that the file decides."""

    form: WordFileForm | None = None
    encoding: str | None = None
    capitals: Capitals | None = None
    fold_accents: bool = False
    spell: Respellings | None = None
    affixes: bool = False
    phrases: bool = False
    default_score: int | None = None
    rescore: Paths | None = None

    def __post_init__(self) -> None:
        one_of("form", self.form, (None, *FORMS))
        one_of("capitals", self.capitals, (None, *CAPITALS))
        boolean("fold_accents", self.fold_accents)
        boolean("affixes", self.affixes)
        boolean("phrases", self.phrases)
        if self.default_score is not None:
            whole_number("default_score", self.default_score, -MAX_SCORE, MAX_SCORE)
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, TypeError, ValueError):
            raise InputError(f"{self.encoding!r} is not a known text encoding") from None

    @cached_property
    def spelling(self) -> Spelling:
        return spelling_of(self.spell, folded=bool(self.fold_accents))
