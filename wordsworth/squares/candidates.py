"""The words that fit each entry, and the tables that the batch search makes from them."""

import re
from array import array
from collections.abc import Sequence
from functools import cached_property

from wordsworth._core import Trie
from wordsworth.grid import EMPTY
from wordsworth.kernels import enumeration
from wordsworth.lexicon.alphabet import encode
from wordsworth.squares.vocabulary import Vocabulary

Projection = tuple[int, list[list[float]]]


class Candidates:
    """Sorted words of one length, with the tables made from them."""

    def __init__(self, words: Sequence[str], length: int, vocabulary: Vocabulary) -> None:
        self.words, self.length, self._vocabulary = words, length, vocabulary
        self._tries: dict[tuple[tuple[int, ...], bool], Trie] = {}
        self._projections: dict[tuple[int, ...], Projection] = {}

    @cached_property
    def _encoded(self) -> bytes:
        return encode("".join(self.words), self._vocabulary.alphabet)

    @cached_property
    def _scores(self) -> "array[int]":
        return array("i", self._vocabulary.scores(self.words))

    def trie(self, positions: tuple[int, ...], *, scored: bool) -> Trie:
        if (positions, scored) not in self._tries:
            scores = self._scores if scored else None
            self._tries[positions, scored] = Trie(self._encoded, self.length, positions, scores)
        return self._tries[positions, scored]

    def project(self, positions: tuple[int, ...]) -> Projection:
        """How many different readings the words have at the positions, and the letters' shares."""
        if positions not in self._projections:
            self._projections[positions] = enumeration.project(
                self._encoded, self.length, positions, len(self._vocabulary.alphabet)
            )
        return self._projections[positions]


class Matcher:
    """Finds candidates. Entries that ask for the same get the same object, and share its tables."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._found: dict[tuple[object, ...], Candidates] = {}

    def matching(
        self, cells: Sequence[str], banned: frozenset[str], *, palindrome: bool
    ) -> Candidates:
        """Each cell is a letter, a dot, or a class in brackets."""
        pattern = "".join(cells)
        key = pattern, banned, palindrome
        if key not in self._found:
            words = self.vocabulary.words(len(cells))
            if pattern.strip(EMPTY):
                words = list(filter(re.compile(pattern).match, words))
            if banned or palindrome:
                words = [w for w in words if w not in banned and (not palindrome or w == w[::-1])]
            self._found[key] = Candidates(words, len(cells), self.vocabulary)
        return self._found[key]

    def trusted(self, word: str, banned: frozenset[str]) -> Candidates:
        return Candidates([] if word in banned else [word], len(word), self.vocabulary)
