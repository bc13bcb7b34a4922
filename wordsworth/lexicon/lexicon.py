"""The Lexicon: an unchanging set of scored words."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import groupby
from typing import Any

from wordsworth._core import MAX_LETTERS
from wordsworth.errors import InputError
from wordsworth.lexicon import alphabet, bundled
from wordsworth.lexicon.options import Capitals, ReadOptions, WordFileForm
from wordsworth.lexicon.scores import MAX_SCORE, UNSCORED
from wordsworth.storage import StrPath
from wordsworth.text import lower
from wordsworth.validation import file_path, instance_of, items_of, whole_number


class Lexicon:
    """A word list that never changes. Each word has a score, which says how familiar it is.

    `len`, `in` and iteration work as for a set. `Lexicon.load` reads a bundled list or a file.

    Args:
        words: Words in any letter case, which each score 50, or a mapping of words to scores.

    Example:
        >>> lexicon = Lexicon({"Cat": 90, "act": 70})
        >>> list(lexicon), "CAT" in lexicon
        (['act', 'cat'], True)
    """

    def __init__(self, words: Iterable[str] | Mapping[str, int]) -> None:
        if isinstance(words, str):
            raise InputError("Lexicon() takes words; use Lexicon.load() for a name or a path")
        if isinstance(words, Lexicon):
            words = words._scores
        scored: Iterable[tuple[str, int]]
        if isinstance(words, Mapping):
            scored = words.items()
        else:
            scored = ((word, UNSCORED) for word in items_of("words", words, "a list of words"))
        scores: dict[str, int] = {}
        for entry, score in scored:
            word = lower(entry) if isinstance(entry, str) else ""
            if not word.isalpha():
                raise InputError(f"{entry!r} is not a word: it must be letters only")
            score = whole_number(f"the score of {word}", score, -MAX_SCORE, MAX_SCORE)
            scores[word] = max(score, scores.get(word, score))
        self._adopt(scores, "the word list")

    def _adopt(self, scores: dict[str, int], name: str, *, folded: bool = False) -> Lexicon:
        self._scores, self._name, self._folded = scores, name, folded
        self._groups: dict[int, dict[str, int]] = {}
        self._alphabet = alphabet.alphabet_of(scores)
        if len(self._alphabet) > MAX_LETTERS:
            raise InputError(
                f"{name} uses {len(self._alphabet)} different letters, and the most is"
                f" {MAX_LETTERS}: `fold_accents` may help"
            )
        return self

    @classmethod
    def load(
        cls,
        source: StrPath = "standard",
        *more_sources: StrPath,
        form: WordFileForm | None = None,
        encoding: str | None = None,
        capitals: Capitals | None = None,
        fold_accents: bool = False,
    ) -> Lexicon:
        """Read a word list, or merge several.

        Args:
            source: A bundled list ("standard", "knuth", "common" or "large"), a file's path,
                or "-" for standard input.
            *more_sources: Lists to merge with it. A word keeps its highest score.
            form: How the files are laid out, where that is ambiguous.
            encoding: The files' text encoding, where that is ambiguous.
            capitals: "names" skips capitalised entries, and "words" keeps them.
            fold_accents: Read é as e, in the files and in all that is looked up later.

        Example:
            >>> len(Lexicon.load("knuth"))
            5757
        """
        options = ReadOptions(
            form=form, encoding=encoding, capitals=capitals, fold_accents=fold_accents
        )
        parts = [_load_one(each, options) for each in (source, *more_sources)]
        if len(parts) == 1:
            return parts[0]
        scores: dict[str, int] = {}
        for part in parts:
            for word, score in part._scores.items():
                scores[word] = max(score, scores.get(word, score))
        return of_spelled_words(
            scores, " + ".join(part.name for part in parts), folded=fold_accents
        )

    @property
    def name(self) -> str:
        """Where the words came from, for messages."""
        return self._name

    @property
    def alphabet(self) -> str:
        """The letters, in order. Arrays and kernels use indexes into this."""
        return self._alphabet

    def score(self, word: str) -> int:
        """How familiar a word is: 50 and up is everyday.

        Args:
            word: One of the list's words, in any letter case.

        Raises:
            KeyError: If it is not in the list.
        """
        word = self.spell(instance_of("word", word, str))
        return self._group(len(word))[word]

    def words(self, length: int) -> tuple[str, ...]:
        """The words of one length, sorted.

        Args:
            length: Their number of letters.
        """
        return tuple(self._group(whole_number("length", length, 0)))

    def _group(self, length: int) -> dict[str, int]:
        if length not in self._groups:
            scores = self._select(length)
            self._groups[length] = {word: scores[word] for word in sorted(scores)}
        return self._groups[length]

    def _tiers(self, length: int) -> dict[int, Sequence[str]]:
        scores = self._group(length)
        by_score = groupby(sorted(scores, key=scores.__getitem__), scores.__getitem__)
        return {score: list(words) for score, words in by_score}

    def _select(self, length: int) -> dict[str, int]:
        return {word: score for word, score in self._scores.items() if len(word) == length}

    def spell(self, text: str) -> str:
        """Spell text as this list spells its words: in lower case, and folded if they are.

        Args:
            text: Anything that a person typed.
        """
        text = lower(instance_of("text", text, str), turkish="ı" in self._alphabet)
        return alphabet.fold_accents(text) if self._folded else text

    @cached_property
    def _digest(self) -> str:
        import hashlib  # slow to load, and most runs do without

        lines = "".join(f"{word};{self._scores[word]}\n" for word in self)
        return hashlib.sha256(lines.encode()).hexdigest()

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._scores))

    def __len__(self) -> int:
        return len(self._scores)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and (word := self.spell(word)) in self._group(len(word))

    def __eq__(self, other: object) -> bool:
        if isinstance(self, BundledLexicon) and isinstance(other, BundledLexicon):
            return self._name == other._name  # without reading either
        return self is other or (isinstance(other, Lexicon) and self._scores == other._scores)

    def __hash__(self) -> int:
        return hash(self._alphabet)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words from {self._name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(of_spelled_words, folded=self._folded), (self._scores, self._name)


class BundledLexicon(Lexicon):
    """Reads its words a length at a time, since most uses need only a few lengths."""

    def __init__(self, name: str) -> None:
        self._name, self._folded, self._alphabet, self._groups = name, False, alphabet.ENGLISH, {}

    @cached_property
    def _scores(self) -> dict[str, int]:  # type: ignore[override]
        return bundled.all_words(self._name)

    def _select(self, length: int) -> dict[str, int]:
        return bundled.words_of_length(self._name, length)

    def __repr__(self) -> str:
        return f"Lexicon.load({self._name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _bundled, (self._name,)


def of_spelled_words(scores: dict[str, int], name: str, *, folded: bool = False) -> Lexicon:
    """Wrap words that are already spelled as a Lexicon keeps them, without checking each."""
    return Lexicon.__new__(Lexicon)._adopt(scores, name, folded=folded)


def as_lexicon(source: Lexicon | StrPath) -> Lexicon:
    if isinstance(source, Lexicon):
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "`lexicon` must be a Lexicon, a list's name or a path; wrap words in Lexicon()"
        )
    return Lexicon.load(source)


def scores_of(lexicon: Lexicon, length: int) -> Mapping[str, int]:
    """The words of one length in order, with their scores."""
    return lexicon._group(length)


def tiers_of(lexicon: Lexicon, length: int) -> dict[int, Sequence[str]]:
    """The words of one length by their score, each score's in order."""
    return lexicon._tiers(length)


def digest(lexicon: Lexicon) -> str:
    """A hash of the words and their scores. Checkpoints store it, so it must never change."""
    return lexicon._digest


@cache
def _bundled(name: str) -> Lexicon:
    return BundledLexicon(name)


def _load_one(source: StrPath, options: ReadOptions) -> Lexicon:
    if isinstance(source, str) and source in bundled.NAMES:
        return _bundled(source)
    file_path("source", source)
    from wordsworth.lexicon.reading import read_words  # the bundled lists start faster without

    reading = read_words(source, options)
    reading.require_words()
    for warning in reading.warnings:
        warnings.warn(warning, stacklevel=4)
    return of_spelled_words(reading.scores, reading.name, folded=options.fold_accents)
