"""Which everyday words come to a person's mind for a line, and what they hope it will score."""

import random
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from wordsworth.game.lines import Lines, Window
from wordsworth.grid import EMPTY
from wordsworth.lexicon import bundled
from wordsworth.lexicon.lexicon import (
    BundledLexicon,
    Lexicon,
    offensive_words,
    scores_of,
    unamended,
)
from wordsworth.lexicon.options import UNSCORED

COMMON_SCORE = 100 - bundled.HIGHEST_LEVEL["common"]
FEWEST = 0.25  # of a scored list's words, whatever scale its scores are on


def everyday_words(lexicon: Lexicon, lengths: Collection[int]) -> list[str]:
    """Those of some lengths, without the offensive ones.

    A list with no scores is judged by the bundled `common` if it is English, and else taken whole.
    """
    scores = {word: score for n in lengths for word, score in scores_of(lexicon, n).items()}
    if isinstance(unamended(lexicon), BundledLexicon):
        words = [word for word, score in scores.items() if score >= COMMON_SCORE]
    elif len(set(scores.values())) > 1:
        ranked = sorted(scores.values(), reverse=True)
        least = min(UNSCORED, ranked[int(FEWEST * len(ranked))])
        if least == ranked[-1] < UNSCORED:  # the tail of a list of counts is one long tie
            least += 1
        words = [word for word, score in scores.items() if score >= least]
    else:
        common = {word for n in lengths for word in bundled.select("common", n)}
        shared = [word for word in scores if word in common]
        is_english = 2 * len(shared) > min(len(common), len(scores))
        words = shared if is_english else list(scores)
    offensive = offensive_words(lexicon)
    return [word for word in words if word not in offensive]


# The chance that a person gives an empty cell of being filled as they need: if just one letter
# will do, and then how much of the remaining doubt is left by each other letter that would.
HOPE, DOUBT_LEFT = 0.42, 0.95


class WordIndex:
    """The everyday words of each length that scores. A set of them is a number, with a bit each."""

    def __init__(self, lines: Lines) -> None:
        self.lines, lengths = lines, [length for length, _ in lines.rules.points]
        words = everyday_words(lines.rules.lexicon, lengths)
        random.Random(0).shuffle(words)  # so that a run of bits is a fair sample
        self.counts = dict.fromkeys(lengths, 0)
        self.with_letter: dict[tuple[int, int, str], int] = {}  # by length, position and letter
        for length in lengths:
            text = "".join(word for word in words if len(word) == length)
            self.counts[length] = len(text) // length
            for position in range(length):
                letters = text[position::length]
                zeros = dict.fromkeys(map(ord, set(letters)), "0")
                for letter in set(letters):
                    bits = letters.translate(zeros | {ord(letter): "1"})
                    self.with_letter[length, position, letter] = int(bits, 2)

    def sample(self, length: int, share: float, rng: random.Random) -> int:
        """Some of the words of one length, each with this chance."""
        count = self.counts[length]
        run = ((1 << int(share * count + rng.random())) - 1) << int(count * rng.random())
        return (run | run >> count) & self.all_words(length)

    def all_words(self, length: int) -> int:
        return (1 << self.counts[length]) - 1

    def fitting(self, text: str) -> int:
        words = self.all_words(len(text))
        for position, letter in enumerate(text):
            if letter != EMPTY:
                words &= self.with_letter.get((len(text), position, letter), 0)
        return words


@lru_cache(maxsize=8)
def word_index(lines: Lines) -> WordIndex:
    return WordIndex(lines)


class _Opening(NamedTuple):
    """A stretch of a line that could still become a word."""

    window: Window
    words: int
    gaps: int


class Recall:
    """The words that come to mind during one move. Those already written are never overlooked."""

    def __init__(self, words_known: WordIndex, share: float, rng: random.Random) -> None:
        self._words_known = words_known
        self._in_mind = {n: words_known.sample(n, share, rng) for n in words_known.counts}

    def prospect(self, line: str) -> "Prospect":
        scored, openings = 0, []
        for window in self._words_known.lines.windows:
            text = line[window.start : window.stop]
            words = self._words_known.fitting(text)
            if words and EMPTY not in text:
                scored = max(scored, window.points)
            elif words := words & self._in_mind[len(text)]:
                openings.append(_Opening(window, words, text.count(EMPTY)))
        return Prospect(self._words_known, scored, openings)


class Prospect(NamedTuple):
    """A line as a person sees it: its best word so far, and the better ones that it could hold.

    They hope for the best of those, and never count the calls that are left to get it.
    """

    words_known: WordIndex
    scored: int
    openings: list[_Opening]

    @property
    def hope(self) -> float:
        """The points that the line should yet gain."""
        return max((self._hope(*each) for each in self.openings), default=0)

    def hope_with(self, position: int, letter: str) -> float:
        """The same, if a letter is written in an empty cell."""
        best = 0.0
        for window, words, gaps in self.openings:
            if window.start <= position < window.stop:
                key = window.stop - window.start, position - window.start, letter
                words, gaps = words & self.words_known.with_letter.get(key, 0), gaps - 1
            if words:
                best = max(best, self._hope(window, words, gaps))
        return best

    def _hope(self, window: Window, words: int, gaps: int) -> float:
        chance = 1.0
        if gaps:
            letters_a_gap = words.bit_count() ** (1 / gaps)
            chance = (1 - (1 - HOPE) * DOUBT_LEFT ** (letters_a_gap - 1)) ** gaps
        return max(window.points - self.scored, 0) * chance
