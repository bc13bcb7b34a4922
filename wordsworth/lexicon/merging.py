"""The words that each list gave, and making one list of several, a length at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordsworth.lexicon import bundled
from wordsworth.lexicon.alphabet import ENGLISH, alphabet_of
from wordsworth.lexicon.entries import Scores
from wordsworth.lexicon.lines import TextLines
from wordsworth.lexicon.options import NO_SCORE, UNSCORED


class KeptWords(NamedTuple):
    """In the file's order, with an empty line for each entry that was skipped."""

    lines: TextLines
    scores: Scores | None
    is_bundled: bool = False  # such a list is read as a file is, if it must be respelled

    def select(self, length: int | None, if_unscored: int = NO_SCORE) -> dict[str, int]:
        """The words of one length, or of all. One that comes twice has its highest score."""
        longest = len(self.lines.text)
        if length is not None and not 0 < length < longest:
            return {}
        indexes = self.lines.of_length(length or 1, length or longest)
        words = self.lines.pick(indexes)
        if not self.scores:
            return dict.fromkeys(words, if_unscored)
        given = self.scores.pick(indexes)
        scores = dict(zip(words, given, strict=True))
        if len(scores) < len(words):
            for word, score in zip(words, given, strict=True):
                scores[word] = max(score, scores[word])
        return scores

    def containing(self, parts: Iterable[str]) -> Iterator[str]:
        """The words with any of some runs of letters, perhaps more than once."""
        text = self.lines.text
        for part in parts:
            at = text.find(part)
            while at >= 0:
                end = text.index("\n", at)
                yield text[text.rfind("\n", 0, at) + 1 : end]
                at = text.find(part, end)


class MergedWords(NamedTuple):
    """A word has the highest score that any list gives it, unless it is rescored."""

    names: Sequence[str]  # of bundled lists
    files: Sequence[KeptWords]
    rescores: Sequence[KeptWords] = ()
    default_score: int | None = None
    keeps_phrases: bool = False
    least_if_unscored: int = NO_SCORE  # what a list without scores gives; 50 up to release 0.2

    @property
    def alphabet(self) -> str:
        letters = [each.lines.characters for each in self.files]
        return alphabet_of([*letters, ENGLISH] if self.names else letters)

    def select(self, length: int | None, default: int | None = None) -> dict[str, int]:
        if default is None:
            default = UNSCORED if self.default_score is None else self.default_score
        if_unscored = self.least_if_unscored if self.names or self.files[1:] else default
        scores, *others = (
            *(bundled.select(name, length) for name in self.names),
            *(each.select(length, if_unscored) for each in self.files),
        )
        for more in others:
            scores |= more | {w: scores[w] for w in more.keys() & scores if scores[w] > more[w]}
        for rescored in (each.select(length) for each in self.rescores):
            scores |= {w: new for w, new in rescored.items() if w in scores and new != NO_SCORE}
        if NO_SCORE in scores.values():
            scores |= {word: default for word, score in scores.items() if score == NO_SCORE}
        return scores

    def unscored_among_scored(self, lengths: Iterable[int]) -> list[str]:
        """The words that no list scores, if others are scored and no default score is given."""
        has_scores = self.names or self.rescores or any(each.scores for each in self.files)
        has_gaps = any(not each.scores or each.scores.has_gaps for each in self.files)
        if self.default_score is not None or not (has_scores and has_gaps):
            return []
        given = (self.select(length, NO_SCORE) for length in sorted(lengths))
        return [word for scores in given for word, score in scores.items() if score == NO_SCORE]

    def only_bundled(self, words: frozenset[str]) -> frozenset[str]:
        """Those of some words that no file of the user's has, if any list is bundled."""
        own = [each.lines for each in self.files if not each.is_bundled]
        has_bundled = self.names or len(own) < len(self.files)
        return words.difference(*own) if has_bundled else frozenset()
