"""Stable words: those that stay words when letters change."""

import math
from array import array
from operator import ne
from typing import NamedTuple

from wordsworth import _core
from wordsworth.errors import InputError
from wordsworth.game.letters import letter_chances
from wordsworth.grid import MAX_SIDE
from wordsworth.lexicon.alphabet import encode
from wordsworth.lexicon.lexicon import Lexicon, as_lexicon
from wordsworth.storage import StrPath
from wordsworth.validation import boolean, instance_of, whole_number


class Stability(NamedTuple):
    """One word's place in `stable_words`.

    Attributes:
        word: The word.
        neighbours: How many other words it can become.
        weight: The sum, over those, of the product of their letters' frequencies.
    """

    word: str
    neighbours: int
    weight: float


def stable_words(
    lexicon: Lexicon | StrPath = "standard",
    *,
    length: int = 5,
    edits: int = 1,
    weighted: bool = False,
    top: int | None = None,
    clean: bool = False,
) -> list[Stability]:
    """Rank words by their neighbours: the other words that differ in at most `edits` letters.

    Args:
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        length: Of the words to rank.
        edits: How many letters may change.
        weighted: Rank by how likely the neighbours' letters are, not by their number.
        top: Return only so many.
        clean: Leave out English slurs, obscenities and sexual terms.

    Example:
        >>> stable_words("knuth", edits=2, top=1)
        [Stability(word='cares', neighbours=256, weight=...)]
    """
    weighted = boolean("weighted", weighted)
    lexicon = as_lexicon(lexicon, clean=clean)
    length = whole_number("length", length, 1, MAX_SIDE)
    edits = min(whole_number("edits", edits, 1), length)
    top = None if top is None else whole_number("top", top, 1)
    words = _words(lexicon, length)
    chance = dict(zip(lexicon.alphabet, letter_chances("english", lexicon), strict=True))
    weights = array("d", [math.prod(map(chance.__getitem__, word)) for word in words])
    trie = _core.Trie(encode("".join(words), lexicon.alphabet), length, range(length))
    totals = _core.neighbourhoods(trie, edits, weights)
    ranking = [Stability(word, *total) for word, total in zip(words, totals, strict=True)]
    ranking.sort(key=lambda entry: -entry.weight if weighted else -entry.neighbours)
    return ranking[:top]


def neighbours(
    word: str, lexicon: Lexicon | StrPath = "standard", *, edits: int = 1, clean: bool = False
) -> list[str]:
    """The words that differ from `word`, which need not be one, in 1 to `edits` letters.

    Args:
        word: Any letters.
        lexicon: The words: a Lexicon, a bundled list's name or a file's path.
        edits: How many letters may change.
        clean: Leave out English slurs, obscenities and sexual terms.

    Example:
        >>> neighbours("heart", "common")
        ['heard', 'hears']
    """
    lexicon, edits = as_lexicon(lexicon, clean=clean), whole_number("edits", edits, 1)
    spelled = lexicon.spell(instance_of("word", word, str))
    if not spelled.isalpha():
        raise InputError(f"{word!r} is not a word: it must be letters only")
    return [w for w in _words(lexicon, len(spelled)) if 0 < sum(map(ne, w, spelled)) <= edits]


def _words(lexicon: Lexicon, length: int) -> tuple[str, ...]:
    if not lexicon.words(length):
        raise InputError(f"{lexicon.name} has no word of {length} letters")
    return lexicon.words(length)
