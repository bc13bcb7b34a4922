"""The Lexicon: an unchanging set of scored words."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, filterfalse, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wordsworth._core import MAX_LETTERS
from wordsworth.errors import InputError
from wordsworth.lexicon import alphabet, bundled
from wordsworth.lexicon.alphabet import AS_WRITTEN, Respellings, Spelling
from wordsworth.lexicon.options import MAX_SCORE, UNSCORED, Capitals, ReadOptions, WordFileForm
from wordsworth.storage.paths import Paths, StrPath
from wordsworth.text import lower
from wordsworth.validation import boolean, instance_of, items_of, whole_number

if TYPE_CHECKING:
    from wordsworth.lexicon.merging import MergedWords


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

    _difference: frozenset[str] = frozenset()  # the words that amendments add or remove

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
        self._adopt(scores, "the word list", AS_WRITTEN)

    def _adopt(self, scores: dict[str, int], name: str, spelling: Spelling) -> Lexicon:
        self._scores = scores
        self._set_up(name, spelling, alphabet.alphabet_of(scores))
        return self

    def _set_up(self, name: str, spelling: Spelling, letters: str) -> None:
        self._name, self._spelling, self._alphabet = name, spelling, letters
        self._groups: dict[int, dict[str, int]] = {}
        self._known_tiers: dict[int, dict[int, Sequence[str]]] = {}
        if len(self._alphabet) > MAX_LETTERS:
            folded = set(alphabet.fold_accents(self._alphabet, spare=spelling.chosen_letters))
            advice = "`spell` can merge letters, each written as FROM=TO"
            if len(folded) <= MAX_LETTERS:
                advice = "`fold_accents` or `spell` can merge letters"
            raise InputError(
                f"{name} uses {len(self._alphabet)} different letters, and the most is"
                f" {MAX_LETTERS}: {advice}"
            )

    @classmethod
    def load(
        cls,
        source: StrPath = "standard",
        *more_sources: StrPath,
        form: WordFileForm | None = None,
        encoding: str | None = None,
        capitals: Capitals | None = None,
        fold_accents: bool = False,
        spell: Respellings | None = None,
        affixes: bool = False,
        phrases: bool = False,
        default_score: int | None = None,
        rescore: Paths | None = None,
        clean: bool = False,
    ) -> Lexicon:
        """Read a word list, or merge several.

        Args:
            source: A bundled list ("standard", "knuth", "common" or "large"), a file's path,
                or "-" for standard input.
            *more_sources: Lists to merge with it. A word has the highest score that any gives it.
            form: How the files are laid out, where that is ambiguous.
            encoding: The files' text encoding, where that is ambiguous.
            capitals: "names" skips capitalised entries, and "words" keeps them.
            fold_accents: Read é as e, in the files and in all that is looked up later.
            spell: Respell them too, as in {"ij": "ĳ"} or "ö=oe". This comes before
                `fold_accents`, which spares the letters that it writes.
            affixes: Read a hunspell dictionary with the forms that its .aff file makes.
            phrases: Keep "ice cream" as icecream in any list, as a scored one does.
            default_score: The score of the words that no list scores; 50 by default.
            rescore: A scored file, or several, whose scores replace the lists'. It adds no word.
            clean: Leave out English slurs, obscenities and sexual terms.

        Example:
            >>> len(Lexicon.load("knuth"))
            5757
            >>> "damn" in Lexicon.load("common", clean=True)
            False
        """
        options = ReadOptions(
            form=form,
            encoding=encoding,
            capitals=capitals,
            fold_accents=fold_accents,
            spell=spell,
            affixes=affixes,
            phrases=phrases,
            default_score=default_score,
            rescore=rescore,
        )
        is_bundled = isinstance(source, str) and source in bundled.NAMES
        if is_bundled and not (more_sources or rescore or options.spelling.pairs):
            return as_lexicon(_bundled(str(source), options.spelling), clean=clean)
        from wordsworth.lexicon.reading import read_lists  # a bundled list starts faster without

        lists = read_lists([source, *more_sources], options)
        lexicon = MergedLexicon(lists.words, lists.name, options.spelling)
        for reading in lists.readings:
            reading.warn()
        return as_lexicon(lexicon, clean=clean)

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
        word = self._as_listed(instance_of("word", word, str))
        return self._group(len(word))[word]

    def _as_listed(self, text: str) -> str:
        """Spelling a listed word again could change it, where folding has made a digraph."""
        is_listed = self._spelling.pairs and text in self._group(len(text))
        return text if is_listed else self.spell(text)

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
        scores = self._select(length)
        by_score = groupby(sorted(scores, key=scores.__getitem__), scores.__getitem__)
        return {score: sorted(words) for score, words in by_score}

    @cached_property
    def _scores(self) -> dict[str, int]:
        return self._select(None)

    def _select(self, length: int | None) -> dict[str, int]:
        """The words of one length, or of all."""
        if length is None:
            return self._scores
        return {word: score for word, score in self._scores.items() if len(word) == length}

    def _listed_among(self, words: frozenset[str]) -> set[str]:
        return self._scores.keys() & words

    def spell(self, text: str) -> str:
        """Spell text as this list spells its words: in lower case, respelled and folded.

        Args:
            text: Anything that a person typed.
        """
        text = lower(instance_of("text", text, str), turkish="ı" in self._alphabet)
        return self._spelling.apply(text)

    @cached_property
    def _offensive(self) -> frozenset[str]:
        return bundled.offensive_by_root(self._scores) | bundled.offensive_respelled(self._spelling)

    @cached_property
    def _bundled_offensive(self) -> frozenset[str]:
        return frozenset()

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
        return isinstance(word, str) and (word := self._as_listed(word)) in self._group(len(word))

    def __eq__(self, other: object) -> bool:
        if self is other or not isinstance(other, Lexicon):
            return self is other
        bases = unamended(self), unamended(other)
        if all(isinstance(base, BundledLexicon) for base in bases):  # without reading it all
            return bases[0].name == bases[1].name and self._difference == other._difference
        return self._alphabet == other._alphabet and self._scores == other._scores

    def __hash__(self) -> int:
        return hash(self._alphabet)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words from {self._name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"_bundled_offensive": self._bundled_offensive}
        return of_spelled_words, (self._scores, self._name, self._spelling), state


class BundledLexicon(Lexicon):
    """Reads its words a length at a time, since most uses need only a few lengths."""

    def __init__(self, name: str, spelling: Spelling) -> None:
        self._set_up(name, spelling, alphabet.ENGLISH)

    @cached_property
    def _offensive(self) -> frozenset[str]:
        return bundled.offensive()

    @cached_property
    def _bundled_offensive(self) -> frozenset[str]:
        return self._offensive

    def _select(self, length: int | None) -> dict[str, int]:
        return bundled.select(self._name, length)

    def _tiers(self, length: int) -> dict[int, Sequence[str]]:
        return bundled.tiers(self._name, length)

    def _listed_among(self, words: frozenset[str]) -> set[str]:
        tiers = (tier for length in set(map(len, words)) for tier in self._tiers(length).values())
        return set(words.intersection(chain.from_iterable(tiers)))

    def __repr__(self) -> str:
        folded = ", fold_accents=True" if self._spelling.folded else ""
        return f"Lexicon.load({self._name!r}{folded})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _bundled, (self._name, self._spelling)


class MergedLexicon(Lexicon):
    """One file or several lists, kept as they were read until words of some length are needed."""

    def __init__(self, words: MergedWords, name: str, spelling: Spelling) -> None:
        self._words = words
        self._set_up(name, spelling, words.alphabet)

    def _select(self, length: int | None) -> dict[str, int]:
        return self._words.select(length)

    @cached_property
    def _offensive(self) -> frozenset[str]:
        suspects = (
            each.containing(bundled.OFFENSIVE_ROOTS.split("|")) for each in self._words.files
        )
        return bundled.offensive_by_root(chain(*suspects)) | bundled.offensive_respelled(
            self._spelling
        )

    @cached_property
    def _bundled_offensive(self) -> frozenset[str]:
        return self._words.only_bundled(bundled.offensive_respelled(self._spelling))


class UnitedLexicon(Lexicon):
    """The words of two lists that are spelled alike, each with the higher of its scores."""

    def __init__(self, first: Lexicon, second: Lexicon) -> None:
        self._first, self._second = first, second
        letters = alphabet.alphabet_of([first.alphabet, second.alphabet])
        self._set_up(f"{first.name} + {second.name}", first._spelling, letters)

    def _select(self, length: int | None) -> dict[str, int]:
        first, second = self._first._select(length), self._second._select(length)
        return first | second | {w: max(first[w], second[w]) for w in first.keys() & second}

    @cached_property
    def _offensive(self) -> frozenset[str]:
        return self._first._offensive | self._second._offensive

    @cached_property
    def _bundled_offensive(self) -> frozenset[str]:
        return bundled_offensive(self._first) | bundled_offensive(self._second)


class Amendments(NamedTuple):
    """Changes to a list. An allowed word is in it, whatever the others say."""

    clean: bool = False
    allow: frozenset[str] = frozenset()
    exclude: frozenset[str] = frozenset()
    always_clean: bool = False  # the list was loaded so, which a game's rules cannot undo
    offensive: frozenset[str] | None = None  # what `clean` meant when a game was saved


class AmendedLexicon(Lexicon):
    """Another list with some changes, made a length at a time. It keeps that list's alphabet."""

    def __init__(self, base: Lexicon, amendments: Amendments) -> None:
        self.base, self.amendments = base, amendments
        self._set_up(base._name, base._spelling, base._alphabet)

    @cached_property
    def _offensive(self) -> frozenset[str]:
        return self.base._offensive - self.amendments.allow

    @property
    def _unclean(self) -> frozenset[str]:
        if not self.amendments.clean:
            return frozenset()
        saved = self.amendments.offensive
        return self.base._offensive if saved is None else saved

    @cached_property
    def _cleaned_out(self) -> frozenset[str]:
        return frozenset(self.base._listed_among(self._unclean))

    @cached_property
    def _removed(self) -> frozenset[str]:
        return (self._unclean | self.amendments.exclude) - self.amendments.allow

    @cached_property
    def _difference(self) -> frozenset[str]:  # type: ignore[override]
        allowed, listed_among = self.amendments.allow, self.base._listed_among
        return frozenset(listed_among(self._removed) | (allowed - listed_among(allowed)))

    def _select(self, length: int | None) -> dict[str, int]:
        allowed = sorted(word for word in self.amendments.allow if length in (None, len(word)))
        scores = dict.fromkeys(allowed, UNSCORED) | self.base._select(length)
        for word in self._removed:
            scores.pop(word, None)
        return scores

    def _tiers(self, length: int) -> dict[int, Sequence[str]]:
        if self.amendments.allow:
            return super()._tiers(length)
        tiers, is_removed = self.base._tiers(length), self._removed.__contains__
        kept = {score: [*filterfalse(is_removed, words)] for score, words in tiers.items()}
        return {score: words for score, words in kept.items() if words}

    def __repr__(self) -> str:
        only_clean = not (self.amendments.allow or self.amendments.exclude)
        if only_clean and isinstance(self.base, BundledLexicon):
            return f"{repr(self.base).removesuffix(')')}, clean=True)"
        return super().__repr__()

    def __reduce__(self) -> tuple[Any, ...]:
        return amend, (self.base, self.amendments)


def of_spelled_words(scores: dict[str, int], name: str, spelling: Spelling) -> Lexicon:
    """Wrap words that are already spelled as a Lexicon keeps them, without checking each."""
    return Lexicon.__new__(Lexicon)._adopt(scores, name, spelling)


def as_lexicon(
    source: Lexicon | StrPath, *, clean: bool | None = False, keyword: str = "lexicon"
) -> Lexicon:
    if not isinstance(source, Lexicon | str | os.PathLike):
        raise InputError(
            f"`{keyword}` must be a Lexicon, a list's name or a path; wrap words in Lexicon()"
        )
    lexicon = source if isinstance(source, Lexicon) else Lexicon.load(source)
    if not boolean("clean", clean):
        return lexicon
    return amend(unamended(lexicon), amendments_of(lexicon)._replace(clean=True, always_clean=True))


def amend(base: Lexicon, amendments: Amendments) -> Lexicon:
    changes_anything = amendments.clean or amendments.allow or amendments.exclude
    return AmendedLexicon(base, amendments) if changes_anything else base


def unamended(lexicon: Lexicon) -> Lexicon:
    return lexicon.base if isinstance(lexicon, AmendedLexicon) else lexicon


def amendments_of(lexicon: Lexicon) -> Amendments:
    return lexicon.amendments if isinstance(lexicon, AmendedLexicon) else Amendments()


def offensive_words(lexicon: Lexicon) -> frozenset[str]:
    """Words not to volunteer, whether the list has them or not. An allowed word is not one."""
    return lexicon._offensive


def bundled_offensive(lexicon: Lexicon) -> frozenset[str]:
    """Those of them that it can have only from a bundled list, and so not by its user's choice."""
    house = amendments_of(lexicon)
    return frozenset() if house.clean else unamended(lexicon)._bundled_offensive - house.allow


def unscored_among_scored(lexicon: Lexicon, lengths: Iterable[int]) -> list[str]:
    base = unamended(lexicon)
    return base._words.unscored_among_scored(lengths) if isinstance(base, MergedLexicon) else []


def cleaned_out(lexicon: Lexicon) -> frozenset[str]:
    """The words of the unamended list that `clean` objects to."""
    return lexicon._cleaned_out if isinstance(lexicon, AmendedLexicon) else frozenset()


def removed_from(lexicon: Lexicon) -> frozenset[str]:
    """The words that its amendments rule out, whether the unamended list has them or not."""
    return lexicon._removed if isinstance(lexicon, AmendedLexicon) else frozenset()


def keeps_phrases(lexicon: Lexicon) -> bool:
    return isinstance(base := unamended(lexicon), MergedLexicon) and base._words.keeps_phrases


def spelling_in(lexicon: Lexicon) -> Spelling:
    return lexicon._spelling


def scores_of(lexicon: Lexicon, length: int) -> Mapping[str, int]:
    """The words of one length in order, with their scores."""
    return lexicon._group(length)


def tiers_of(lexicon: Lexicon, length: int) -> dict[int, Sequence[str]]:
    """The words of one length by their score, each score's in order."""
    if length not in lexicon._known_tiers:
        lexicon._known_tiers[length] = lexicon._tiers(length)
    return lexicon._known_tiers[length]


def digest(lexicon: Lexicon) -> str:
    """A hash of the words and their scores. Checkpoints store it, so it must never change."""
    return lexicon._digest


def as_scored_before(lexicon: Lexicon) -> Lexicon:
    """The list as it was merged up to release 0.2, for the checkpoints that were begun on it."""
    base = unamended(lexicon)
    if not isinstance(base, MergedLexicon):
        return lexicon
    words = base._words._replace(least_if_unscored=UNSCORED)
    return amend(MergedLexicon(words, base._name, base._spelling), amendments_of(lexicon))


@cache
def _bundled(name: str, spelling: Spelling) -> Lexicon:
    return BundledLexicon(name, spelling)


def files_of_list(source: object) -> list[Path]:
    """Those not to write over: none for a bundled list or standard input, two for hunspell."""
    if isinstance(source, Lexicon):  # it is named after the paths that it was loaded from
        return [file for name in source.name.split(" + ") for file in files_of_list(name)]
    if not isinstance(source, str | os.PathLike) or source in (*bundled.NAMES, "-"):
        return []
    path = Path(source)
    return [path, path.with_suffix(".aff")] if path.suffix.lower() == ".dic" else [path]
