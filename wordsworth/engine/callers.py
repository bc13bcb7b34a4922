"""Learning what dice a caller is like from its letters so far, and when it has changed them."""

import random
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from wordsworth.engine.kinds import (
    BUILDER,
    DICE_KINDS,
    ENGLISH,
    MIDDLE,
    SPITEFUL,
    UNIFORM,
    kinds_of_caller,
)
from wordsworth.game.letters import letter_chances
from wordsworth.lexicon import Lexicon


class Hypothesis(NamedTuple):
    """About a steady caller: a Dirichlet distribution around the letters of one kind."""

    kind: int
    concentration: int  # how many calls it takes to outweigh the kind
    prior: float


# Odd callers give themselves away in a few calls, so they need little of the prior.
STEADY = (
    Hypothesis(UNIFORM, concentration=2000, prior=0.43),
    Hypothesis(ENGLISH, concentration=2000, prior=0.43),
    Hypothesis(MIDDLE, concentration=30, prior=0.01),
    Hypothesis(BUILDER, concentration=30, prior=0.04),
    Hypothesis(SPITEFUL, concentration=8, prior=0.005),
    Hypothesis(UNIFORM, concentration=1, prior=0.005),
)


class Moods(NamedTuple):
    """The weights of a changing caller's two moods, in a hidden Markov model."""

    building: float
    spoiling: float

    def after(self, building: float, spoiling: float) -> "Moods":
        """The weights for the next call, given each mood's chance of making this one."""
        building, spoiling = self.building * building, self.spoiling * spoiling
        change = STARTS_SPOILING * building - STOPS_SPOILING * spoiling
        return Moods(building - change, spoiling + change)

    def scaled(self, scale: float) -> "Moods":
        return Moods(self.building * scale, self.spoiling * scale)


CHANGING = Moods(building=0.04, spoiling=0.04)  # the rest of the prior
STARTS_SPOILING, STOPS_SPOILING = 0.1, 0.35  # chances, after each call
JUNK = {SPITEFUL: 0.35, UNIFORM: 0.65}  # what a spoiler calls

# The values to play by. Those for the kind in between are a second opinion, and a hedge.
SECOND_OPINION = 0.35
WHILE_SPOILING = {MIDDLE: 0.5, ENGLISH: 0.5}  # it will not last: the caller's grid has the junk too


class Posterior(NamedTuple):
    steady: tuple[float, ...]  # by hypothesis
    changing: Moods
    last_chance: float  # that the earlier calls gave the last


@lru_cache(maxsize=256)  # each call of a game builds on the last
def _posterior(letters: tuple[int, ...], lexicon: Lexicon) -> Posterior:
    if not letters:
        return Posterior(tuple(each.prior for each in STEADY), CHANGING, 1)
    kinds, earlier, letter = kinds_of_caller(lexicon), letters[:-1], letters[-1]
    before, repeats = _posterior(earlier, lexicon), earlier.count(letter)
    steady = [
        weight * (concentration * kinds[kind][letter] + repeats) / (concentration + len(earlier))
        for weight, (kind, concentration, _) in zip(before.steady, STEADY, strict=True)
    ]
    junk = sum([share * kinds[kind][letter] for kind, share in JUNK.items()])
    changing = before.changing.after(kinds[ENGLISH][letter], junk)
    total = sum(steady) + sum(changing)
    return Posterior(
        tuple([weight / total for weight in steady]), changing.scaled(1 / total), total
    )


def chance_of_last(letters: tuple[int, ...], lexicon: Lexicon) -> float:
    """What `predict_calls` gave a caller's last letter, from those before it."""
    return _posterior(letters, lexicon).last_chance


def predict_calls(letters: Sequence[int], lexicon: Lexicon) -> tuple[float, ...]:
    """The chances of a caller's next letter: each hypothesis's, weighted by its evidence."""
    return _predict(tuple(letters), lexicon)


@lru_cache(maxsize=256)  # a player asks again on each of its moves
def _predict(letters: tuple[int, ...], lexicon: Lexicon) -> tuple[float, ...]:
    steady, changing, _ = _posterior(letters, lexicon)
    weights, repeating = [0.0] * len(DICE_KINDS), 0.0
    for weight, (kind, concentration, _) in zip(steady, STEADY, strict=True):
        weights[kind] += weight * concentration / (concentration + len(letters))
        repeating += weight / (concentration + len(letters))
    weights[ENGLISH] += changing.building
    for kind, share in JUNK.items():
        weights[kind] += share * changing.spoiling
    chances = [sum(map(mul, weights, by_kind)) for by_kind in _by_letter(lexicon)]
    for letter in letters:
        chances[letter] += repeating
    return tuple(chances)


@lru_cache(maxsize=8)
def _by_letter(lexicon: Lexicon) -> list[tuple[float, ...]]:
    return list(zip(*kinds_of_caller(lexicon), strict=True))


def hedge(letters: tuple[int, ...], lexicon: Lexicon) -> tuple[list[float], float]:
    """How far to go by each kind's values for the rest of a game with this caller.

    The second part is what is left: the chance that the caller is like none of the usual dice.
    """
    (uniform, english, *odd), changing, _ = _posterior(letters, lexicon)
    weights = [0.0] * len(DICE_KINDS)
    for kind, weight in ((UNIFORM, uniform), (ENGLISH, english + changing.building)):
        weights[kind] += weight * (1 - SECOND_OPINION)
        weights[MIDDLE] += weight * SECOND_OPINION
    for kind, share in WHILE_SPOILING.items():
        weights[kind] += share * changing.spoiling
    return weights, sum(odd)


def nearest_kind(chances: Sequence[float], lexicon: Lexicon) -> int:
    """The kind whose letters are, on average, about as common as these."""
    commonness = sum(map(mul, chances, kinds_of_caller(lexicon)[ENGLISH]))
    gaps = [abs(commonness - other) for other in _commonness(lexicon)]
    return gaps.index(min(gaps))


@lru_cache(maxsize=8)
def _commonness(lexicon: Lexicon) -> list[float]:
    usual = letter_chances("english", lexicon)
    return [sum(map(mul, kind, usual)) for kind in kinds_of_caller(lexicon)]


def stubborn_callers(chances: Sequence[float], count: int) -> list[tuple[float, ...]]:
    """Callers like this one, except that each has a favourite letter, and may call little else."""
    rng, callers = random.Random(0), []
    for favourite in rng.choices(range(len(chances)), chances, k=count):
        share = rng.uniform(0.3, 1)
        only_favourite = [1 if letter == favourite else 0 for letter in range(len(chances))]
        pairs = zip(chances, only_favourite, strict=True)
        callers.append(tuple(usual + share * (only - usual) for usual, only in pairs))
    return callers
