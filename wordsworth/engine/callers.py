"""Kinds of caller, and learning which kind an opponent is from the letters so far."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from operator import mul

from wordsworth.game.letters import letter_chances
from wordsworth.game.rules import Rules
from wordsworth.kernels import engine
from wordsworth.lexicon import Lexicon

# A kind calls each letter in proportion to its frequency raised to one of these powers: from the
# spiteful, through uniform (0) and English (1), to someone who is building words too.
LEANINGS = (-2.0, 0.0, 0.5, 1.0, 2.0)
MIDDLE = LEANINGS.index(0.5)
# Theories of a caller: a kind, how many calls it takes to outweigh that, and a prior probability.
# Odd callers give themselves away in a few calls, so they need little of the prior.
THEORIES = (
    (1, 2000, 0.44), (3, 2000, 0.44), (2, 30, 0.02), (4, 30, 0.07), (0, 8, 0.015), (1, 1, 0.015),
)  # fmt: skip

US, CHANCE = 0, -1  # callers, as the kernels know them


@lru_cache(maxsize=8)
def kinds_of_caller(lexicon: Lexicon) -> list[tuple[float, ...]]:
    usual = letter_chances("english", lexicon)
    rare = 0.1 / len(usual)  # keeps the very rarest letter from being all that the spiteful call
    return [
        letter_chances([(chance + rare * (leaning < 0)) ** leaning for chance in usual], lexicon)
        for leaning in LEANINGS
    ]


def stubborn_callers(chances: Sequence[float], count: int) -> list[tuple[float, ...]]:
    """Callers like this one, except that each has a favourite letter, and may call little else."""
    rng, callers = random.Random(0), []
    for favourite in rng.choices(range(len(chances)), chances, k=count):
        share = rng.uniform(0.3, 1)
        callers.append(
            tuple(p + share * ((letter == favourite) - p) for letter, p in enumerate(chances))
        )
    return callers


def predict_calls(letters: Sequence[int], lexicon: Lexicon) -> tuple[float, ...]:
    """The chances of a caller's next letter: each theory's, weighted by how well it has done."""
    return _predict(tuple(letters), lexicon)


@lru_cache(maxsize=256)  # a player asks again on each of its moves
def _predict(letters: tuple[int, ...], lexicon: Lexicon) -> tuple[float, ...]:
    kinds, heard = kinds_of_caller(lexicon), [0] * len(lexicon.alphabet)
    repeats = []
    for letter in letters:
        repeats.append((letter, heard[letter]))
        heard[letter] += 1
    weights, total_evidence = [0.0] * len(kinds), 0.0
    for kind, strength, prior in THEORIES:  # a Dirichlet distribution about the kind
        chances = kinds[kind]
        evidence = prior * math.prod([strength * chances[k] + before for k, before in repeats])
        evidence /= math.perm(strength + len(letters), len(letters) + 1)
        weights[kind] += evidence * strength
        total_evidence += evidence
    total = sum(weights) + total_evidence * len(letters)
    return tuple(
        [
            (sum(map(mul, weights, by_kind)) + total_evidence * count) / total
            for by_kind, count in zip(zip(*kinds, strict=True), heard, strict=True)
        ]
    )


@lru_cache(maxsize=256)
def nearest_kind(chances: tuple[float, ...], lexicon: Lexicon) -> int:
    """The kind whose letters are, on average, about as common as these."""
    commonness = sum(map(mul, chances, letter_chances("english", lexicon)))
    gaps = [abs(commonness - other) for other in _commonness(lexicon)]
    return gaps.index(min(gaps))


@lru_cache(maxsize=8)
def _commonness(lexicon: Lexicon) -> list[float]:
    usual = letter_chances("english", lexicon)
    return [sum(map(mul, kind, usual)) for kind in kinds_of_caller(lexicon)]


def turns_against_chance(rules: Rules, seat: int, chances: Sequence[float]) -> engine.Turns:
    callers = [US if caller == seat else CHANCE for caller in rules.callers]
    return engine.Turns(callers, chances, follow_row=rules.follow_row and rules.players > 1)
