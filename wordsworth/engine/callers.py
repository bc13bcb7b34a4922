"""Kinds of caller, and learning which kind an opponent is from the letters so far."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from wordsworth.game.letters import letter_chances
from wordsworth.game.rules import Rules
from wordsworth.kernels import engine
from wordsworth.lexicon import Lexicon

# A kind calls each letter in proportion to its frequency raised to one of these powers: from the
# spiteful, through uniform (0) and English (1), to someone who is building words too.
EXPONENTS = (-2.0, 0.0, 0.5, 1.0, 2.0)
SPITEFUL, UNIFORM, MIDDLE, ENGLISH, BUILDER = KINDS = range(len(EXPONENTS))


class Hypothesis(NamedTuple):
    """About a caller: a Dirichlet distribution around the letters of one kind."""

    kind: int
    concentration: int  # how many calls it takes to outweigh the kind
    prior: float


# Odd callers give themselves away in a few calls, so they need little of the prior.
HYPOTHESES = (
    Hypothesis(UNIFORM, concentration=2000, prior=0.44),
    Hypothesis(ENGLISH, concentration=2000, prior=0.44),
    Hypothesis(MIDDLE, concentration=30, prior=0.02),
    Hypothesis(BUILDER, concentration=30, prior=0.07),
    Hypothesis(SPITEFUL, concentration=8, prior=0.015),
    Hypothesis(UNIFORM, concentration=1, prior=0.015),
)


@lru_cache(maxsize=8)
def kinds_of_caller(lexicon: Lexicon) -> list[tuple[float, ...]]:
    usual = letter_chances("english", lexicon)
    kinds = []
    for exponent in EXPONENTS:
        # The margin keeps the very rarest letter from being all that the spiteful call.
        margin = 0.1 / len(usual) if exponent < 0 else 0
        kinds.append(letter_chances([(chance + margin) ** exponent for chance in usual], lexicon))
    return kinds


def stubborn_callers(chances: Sequence[float], count: int) -> list[tuple[float, ...]]:
    """Callers like this one, except that each has a favourite letter, and may call little else."""
    rng, callers = random.Random(0), []
    for favourite in rng.choices(range(len(chances)), chances, k=count):
        share = rng.uniform(0.3, 1)
        only_favourite = [1 if letter == favourite else 0 for letter in range(len(chances))]
        pairs = zip(chances, only_favourite, strict=True)
        callers.append(tuple(usual + share * (only - usual) for usual, only in pairs))
    return callers


def predict_calls(letters: Sequence[int], lexicon: Lexicon) -> tuple[float, ...]:
    """The chances of a caller's next letter: each hypothesis's, weighted by its evidence."""
    return _predict(tuple(letters), lexicon)


@lru_cache(maxsize=256)  # a player asks again on each of its moves
def _predict(letters: tuple[int, ...], lexicon: Lexicon) -> tuple[float, ...]:
    kinds, heard = kinds_of_caller(lexicon), [0] * len(lexicon.alphabet)
    repeats = []
    for letter in letters:
        repeats.append((letter, heard[letter]))
        heard[letter] += 1
    weights, total_evidence = [0.0] * len(kinds), 0.0
    for kind, concentration, prior in HYPOTHESES:
        chances = kinds[kind]
        evidence = prior * math.prod([concentration * chances[k] + before for k, before in repeats])
        evidence /= math.perm(concentration + len(letters), len(letters) + 1)
        weights[kind] += evidence * concentration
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
    callers = [engine.US if caller == seat else engine.CHANCE for caller in rules.callers]
    return engine.Turns(callers, chances, follow_row=rules.follow_row and rules.players > 1)
