"""Kinds of caller, and learning which kind an opponent is from the letters so far."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from operator import mul

from wordsworth.game.letters import letter_chances
from wordsworth.game.rules import Rules
from wordsworth.kernels import core
from wordsworth.lexicon import Lexicon

# A kind calls each letter in proportion to its frequency raised to one of these powers: from the
# spiteful, through uniform (0) and English (1), to someone who is building words too.
LEANINGS = (-2.0, 0.0, 0.5, 1.0, 2.0)
MIDDLE = LEANINGS.index(0.5)
# Theories of a caller: a kind, how many calls it takes to outweigh that, and a prior probability.
THEORIES = ((1, 300, 0.3), (3, 300, 0.3), (2, 20, 0.1), (4, 20, 0.15), (0, 8, 0.05), (1, 1, 0.1))

US, CHANCE = 0, -1  # callers, as the kernels know them


@lru_cache(maxsize=8)
def kinds_of_caller(lexicon: Lexicon) -> list[tuple[float, ...]]:
    usual = letter_chances("english", lexicon)
    rare = 0.1 / len(usual)  # keeps the very rarest letter from being all that the spiteful call
    return [
        letter_chances([(chance + rare * (leaning < 0)) ** leaning for chance in usual], lexicon)
        for leaning in LEANINGS
    ]


def predict_calls(letters: Sequence[int], lexicon: Lexicon) -> list[float]:
    """The chances of a caller's next letter: each theory's, weighted by how well it has done."""
    kinds, counts = kinds_of_caller(lexicon), Counter(letters)
    weights = []
    for kind, strength, prior in THEORIES:  # a Dirichlet distribution about the kind
        evidence = prior / math.prod(range(strength, strength + len(letters) + 1))
        for letter, count in counts.items():
            for earlier in range(count):
                evidence *= strength * kinds[kind][letter] + earlier
        weights.append(evidence)
    chances = [0.0] * len(lexicon.alphabet)
    for (kind, strength, _), weight in zip(THEORIES, weights, strict=True):
        chances = [c + weight * strength * k for c, k in zip(chances, kinds[kind], strict=True)]
    for letter, count in counts.items():
        chances[letter] += sum(weights) * count
    total = sum(chances)
    return [chance / total for chance in chances]


def nearest_kind(chances: Sequence[float], lexicon: Lexicon) -> int:
    """The kind whose letters are, on average, about as common as these."""
    usual = letter_chances("english", lexicon)
    commonness = sum(map(mul, chances, usual))
    gaps = [abs(commonness - other) for other in _commonness(lexicon)]
    return gaps.index(min(gaps))


@lru_cache(maxsize=8)
def _commonness(lexicon: Lexicon) -> list[float]:
    usual = letter_chances("english", lexicon)
    return [sum(map(mul, kind, usual)) for kind in kinds_of_caller(lexicon)]


def turns_against_chance(rules: Rules, seat: int, chances: Sequence[float]) -> core.Turns:
    callers = [US if caller == seat else CHANCE for caller in rules.callers]
    return core.Turns(callers, chances, rules.follow_row and rules.players > 1)
