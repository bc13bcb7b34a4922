"""The words that a query may use, and the scores that they count for."""

import codecs
import fnmatch
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, filterfalse

from wordsworth._core import MAX_LETTERS
from wordsworth.errors import InputError
from wordsworth.grid import BLOCK, EMPTY, Grid, unchecked_grid
from wordsworth.lexicon import Lexicon
from wordsworth.lexicon.alphabet import ENGLISH, alphabet_of, encode
from wordsworth.lexicon.lexicon import removed_from, scores_of, tiers_of
from wordsworth.lexicon.options import UNSCORED
from wordsworth.puzzles.entries import ACROSS, DIAGONAL, DOWN, Entry
from wordsworth.squares.query import Query

Tiers = dict[int, Sequence[str]]  # by score, from the highest: its words, sorted


class Vocabulary:
    def __init__(self, lexicon: Lexicon, query: Query) -> None:
        self._lexicon, self._query = lexicon, query
        listed = {length: tiers_of(lexicon, length) for length in query.lengths}
        self.top_score = max(chain(*listed.values()), default=UNSCORED)
        self.tiers = {length: self._usable(tiers, length) for length, tiers in listed.items()}
        self.has_two_lists = bool(query.lists)
        self._words: dict[int, list[str]] = {}
        self._rankings: dict[int, list[tuple[int, Sequence[str]]]] = {}

    def _usable(self, listed: Tiers, length: int) -> Tiers:
        query = self._query
        tiers = {s: w for s, w in listed.items() if query.min_score is None or s >= query.min_score}
        tiers = _without(tiers, query.exclude | query.offensive)
        if query.wildcards:
            tiers = {score: unmatched(words, query.wildcards) for score, words in tiers.items()}
        if favoured := {word for word in query.favoured if len(word) == length}:
            allowed = favoured.intersection(chain(query.include, query.prefer, *tiers.values()))
            tiers = _without(tiers, favoured)
            tiers[self.top_score] = sorted([*allowed, *tiers.get(self.top_score, ())])
        if query.reversible:
            backwards = {word[::-1] for words in tiers.values() for word in words}
            tiers = {score: sorted(backwards.intersection(words)) for score, words in tiers.items()}
        if query.letters is not None:
            tiers = {score: _spelled_from(words, query.letters) for score, words in tiers.items()}
        tiers = _without(tiers, query.spent - query.asked_for)
        scores = (score for score in tiers if query.floor is None or score >= query.floor)
        return {score: tiers[score] for score in sorted(scores, reverse=True) if tiers[score]}

    @cached_property
    def alphabet(self) -> str:
        query = self._query
        typed = "".join(filter(str.isalpha, f"{query.pattern}{query.tail}"))
        brought = "".join([typed, *query.include, *query.prefer])
        if self._lexicon.alphabet == ENGLISH and brought.isascii():
            letters = list(ENGLISH)
        else:
            words = ("".join(words) for tiers in self.tiers.values() for words in tiers.values())
            spare = self._lexicon.alphabet if query.misses else ""  # where two misses cross
            letters = list(alphabet_of([typed, spare, *words]))
        if len(letters) > MAX_LETTERS:
            raise InputError(f"the query brings the alphabet above {MAX_LETTERS} letters")
        return "".join(letters)

    @cached_property
    def _characters(self) -> str:
        """By their codes in the kernels: the letters, and then the rest of what a line holds."""
        return self.alphabet.ljust(MAX_LETTERS) + EMPTY + BLOCK + "/\n"

    def encode_line(self, grid: Grid | str) -> bytes:
        return bytes(map(self._characters.index, f"{grid}\n"))

    def encode_lines(self, text: str) -> bytes:
        return encode(text, self._characters)

    def encode_word(self, word: str) -> bytes:
        """Any character that is no letter of the alphabet becomes one that matches none."""
        return bytes(self.alphabet.find(character) % 256 for character in word)

    def decode_lines(self, codes: bytes) -> str:
        return codecs.charmap_decode(codes, "strict", self._characters)[0]

    def words(self, length: int) -> Sequence[str]:
        """Sorted."""
        if length not in self._words:
            self._words[length] = sorted(chain(*self.tiers[length].values()))
        return self._words[length]

    def words_for(self, entry: Entry) -> Sequence[str]:
        """Sorted."""
        words = self.words(len(entry.cells))
        return [w for w in words if self._goes(w, entry.direction)] if self._query.lists else words

    def _goes(self, word: str, direction: str) -> bool:
        query = self._query
        ways = (ACROSS, DOWN) if query.symmetric and direction != DIAGONAL else (direction,)
        lists = (query.lists[way] for way in ways if way in query.lists)
        readings = {word, word[::-1]} if query.reversible else {word}
        needed = readings.difference(query.include, query.prefer) if query.favoured else readings
        return all(needed <= scores_of(each, len(word)).keys() for each in lists)

    def allows(self, entry: Entry, word: str) -> bool:
        is_listed = word in self and self._goes(word, entry.direction)
        return is_listed or self._query.is_trusted(entry)

    def misses_in(self, line: str, *, with_mirrored: bool = False) -> dict[Entry, str]:
        """In a symmetric grid a row stands for its column too, unless it is `with_mirrored`."""
        query = self._query
        grid = unchecked_grid(line, query.pattern.shape[1])
        entries = query.entries_in(grid) if with_mirrored else query.entries
        words = ((entry, entry.read(grid)) for entry in entries if query.misses)
        return {entry: word for entry, word in words if not self.allows(entry, word)}

    @cached_property
    def unwanted(self) -> frozenset[str]:
        """What may not be an entry, even as a miss."""
        query = self._query
        unless_asked_for = query.offensive | removed_from(self._lexicon) | query.spent
        return query.exclude | (unless_asked_for - query.asked_for)

    def count(self, length: int) -> int:
        return sum(map(len, self.tiers.get(length, {}).values()))

    def ranking(self, length: int) -> list[tuple[int, Sequence[str]]]:
        """Runs of sorted words, each with its score: the preferred words, and then the tiers."""
        if length not in self._rankings:
            tiers, prefer = dict(self.tiers.get(length, {})), self._query.prefer
            preferred = sorted(prefer.intersection(tiers.get(self.top_score, ()))) if prefer else []
            if preferred:
                tiers[self.top_score] = [*filterfalse(prefer.__contains__, tiers[self.top_score])]
            self._rankings[length] = [(self.top_score, preferred), *tiers.items()]
        return self._rankings[length]

    def rank(self, word: str) -> int | None:
        """Its place in the ranking of its length; None if it is not there."""
        before = 0
        for _, words in self.ranking(len(word)):
            at = bisect_left(words, word)
            if word in words[at : at + 1]:
                return before + at
            before += len(words)
        return None

    def __contains__(self, word: str) -> bool:
        return self.rank(word) is not None

    def worths(self, words: Sequence[str]) -> list[int]:
        """Of some words of one length, what counts first: preferred letters, or else scores."""
        if self._query.prefer:
            return [len(word) if word in self._query.prefer else 0 for word in words]
        if self._query.favoured or not words:
            return list(map(self.score, words))
        return list(map(scores_of(self._lexicon, len(words[0])).__getitem__, words))

    def sizes_by_score(self) -> Counter[int]:
        sizes: Counter[int] = Counter()
        for tiers in self.tiers.values():
            sizes.update({score: len(words) for score, words in tiers.items()})
        return sizes

    def score(self, word: str) -> int:
        if word in self._query.favoured:
            return self.top_score
        return scores_of(self._lexicon, len(word))[word]


def unmatched(words: Iterable[str], wildcards: Sequence[str]) -> list[str]:
    is_match = re.compile("|".join(map(fnmatch.translate, wildcards))).match
    return [*filterfalse(is_match, words)] if wildcards else [*words]


def _without(tiers: Tiers, unwanted: frozenset[str] | set[str]) -> Tiers:
    if not unwanted:
        return tiers
    return {score: [*filterfalse(unwanted.__contains__, words)] for score, words in tiers.items()}


def _spelled_from(words: Sequence[str], letters: str) -> list[str]:
    kinds, stock = set(letters), Counter(letters)
    return [word for word in words if kinds.issuperset(word) and Counter(word) <= stock]
