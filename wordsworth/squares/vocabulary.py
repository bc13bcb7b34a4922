"""The words that a query may use, and the ones among them that fit each entry."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from wordsworth import _core
from wordsworth._core import MAX_LETTERS
from wordsworth.errors import InputError
from wordsworth.grid import EMPTY
from wordsworth.kernels import enumeration
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.alphabet import alphabet_of, encode
from wordsworth.lexicon.lexicon import scores_of
from wordsworth.lexicon.scores import UNSCORED
from wordsworth.squares.query import Query

Projection = tuple[int, list[list[float]]]


class Vocabulary:
    """With `shuffle`, the letters are numbered at random, which varies the order of a search."""

    def __init__(self, lexicon: Lexicon, query: Query, shuffle: int | None = None) -> None:
        self._lexicon, self._query = lexicon, query
        self._matches: dict[tuple[object, ...], Candidates] = {}
        lengths = {len(entry.cells) for entry in query.entries}
        self._words = {length: self._usable(length) for length in lengths}
        fixed = filter(str.isalpha, str(query.pattern))
        letters = list(alphabet_of([*fixed, *map("".join, self._words.values())]))
        if len(letters) > MAX_LETTERS:
            raise InputError(f"the query brings the alphabet above {MAX_LETTERS} letters")
        if shuffle is not None:
            import random  # only a random search pays for loading it

            random.Random(shuffle).shuffle(letters)
        self.alphabet = "".join(letters)

    def _usable(self, length: int) -> Sequence[str]:
        query, scores = self._query, scores_of(self._lexicon, length)
        words = list(scores)
        if query.min_score is not None:
            words = [word for word in words if scores[word] >= query.min_score]
        if query.exclude:
            words = [word for word in words if word not in query.exclude]
        if query.include:
            words = sorted({*words, *(word for word in query.include if len(word) == length)})
        if query.letters is not None:
            kinds, stock = set(query.letters), Counter(query.letters)
            words = [word for word in words if kinds.issuperset(word) and Counter(word) <= stock]
        return words

    def words(self, length: int) -> Sequence[str]:
        return self._words[length]

    def __contains__(self, word: str) -> bool:
        words = self._words[len(word)]
        return word in words[(at := bisect_left(words, word)) : at + 1]

    def score(self, word: str) -> int:
        return scores_of(self._lexicon, len(word)).get(word, UNSCORED)

    def matching(self, pattern: str, banned: frozenset[str], *, palindrome: bool) -> "Candidates":
        key = pattern, banned, palindrome
        if key not in self._matches:
            words = self._words[len(pattern)]
            if pattern.strip(EMPTY):
                words = list(filter(re.compile(pattern).match, words))
            if banned or palindrome:
                words = [w for w in words if w not in banned and (not palindrome or w == w[::-1])]
            self._matches[key] = Candidates(words, len(pattern), self)
        return self._matches[key]


class Candidates:
    """Sorted words of one length, with the tables made from them."""

    def __init__(self, words: Sequence[str], length: int, vocabulary: Vocabulary) -> None:
        self.words, self.length, self._vocabulary = words, length, vocabulary
        self._tries: dict[tuple[tuple[int, ...], bool], _core.Trie] = {}
        self._projections: dict[tuple[int, ...], Projection] = {}

    @cached_property
    def _encoded(self) -> bytes:
        return encode("".join(self.words), self._vocabulary.alphabet)

    def trie(self, positions: tuple[int, ...], *, scored: bool) -> _core.Trie:
        if (positions, scored) not in self._tries:
            scores = array("i", map(self._vocabulary.score, self.words)) if scored else None
            self._tries[positions, scored] = _core.Trie(
                self._encoded, self.length, positions, scores
            )
        return self._tries[positions, scored]

    def project(self, positions: tuple[int, ...]) -> Projection:
        """How many different readings the words have at the positions, and the letters' shares."""
        if positions not in self._projections:
            self._projections[positions] = enumeration.project(
                self._encoded, self.length, positions, len(self._vocabulary.alphabet)
            )
        return self._projections[positions]
