"""Inferring from a caller's letters which chance type it is like, and when it has changed."""

import random
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from wordsworth.engine.observation import Observation
from wordsworth.engine.opponents import (
    BUILDER,
    CHANCE_TYPES,
    ENGLISH,
    MIDDLE,
    SPITEFUL,
    UNIFORM,
    Chances,
    OpponentType,
    chances_by_type,
)
from wordsworth.game.letters import letter_chances
from wordsworth.lexicon import Lexicon


class Hypothesis(NamedTuple):
    """About a steady caller: a Dirichlet distribution around the letters of one type."""

    opponent: OpponentType
    concentration: int  # how many calls it takes to outweigh the type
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


class Regimes(NamedTuple):
    """The weights of a changing caller's two states, in a hidden Markov model."""

    building: float
    spoiling: float

    def after(self, building: float, spoiling: float) -> "Regimes":
        """The weights for the next call, given each state's chance of making this one."""
        building, spoiling = self.building * building, self.spoiling * spoiling
        change = STARTS_SPOILING * building - STOPS_SPOILING * spoiling
        return Regimes(building - change, spoiling + change)

    def scaled(self, scale: float) -> "Regimes":
        return Regimes(self.building * scale, self.spoiling * scale)


CHANGING = Regimes(building=0.04, spoiling=0.04)  # the rest of the prior
STARTS_SPOILING, STOPS_SPOILING = 0.1, 0.35  # chances, after each call
JUNK = {SPITEFUL: 0.35, UNIFORM: 0.65}  # what a spoiler calls

# The values to play by. The spoiling will not last: the caller's grid has the junk too.
WHILE_SPOILING = {MIDDLE: 0.5, ENGLISH: 0.5}


class Posterior(NamedTuple):
    steady: tuple[float, ...]  # by hypothesis
    changing: Regimes
    last_chance: float  # that the earlier calls gave the last


@lru_cache(maxsize=256)  # each call of a game builds on the last
def _posterior(letters: tuple[int, ...], lexicon: Lexicon) -> Posterior:
    if not letters:
        return Posterior(tuple(each.prior for each in STEADY), CHANGING, 1)
    usual, earlier, letter = chances_by_type(lexicon), letters[:-1], letters[-1]
    before, repeats = _posterior(earlier, lexicon), earlier.count(letter)
    steady = [
        weight * (concentration * usual[each][letter] + repeats) / (concentration + len(earlier))
        for weight, (each, concentration, _) in zip(before.steady, STEADY, strict=True)
    ]
    junk = sum([share * usual[each][letter] for each, share in JUNK.items()])
    changing = before.changing.after(usual[ENGLISH][letter], junk)
    total = sum(steady) + sum(changing)
    return Posterior(
        tuple([weight / total for weight in steady]), changing.scaled(1 / total), total
    )


def chance_of_last(letters: tuple[int, ...], lexicon: Lexicon) -> float:
    """What `predict_calls` gave a caller's last letter, from those before it."""
    return _posterior(letters, lexicon).last_chance


def likely_calls(observation: Observation) -> Chances:
    """The chances of the letters to come that are not ours."""
    rules = observation.rules
    if rules.players == 1:
        return letter_chances(rules.die, rules.lexicon)
    return predict_calls(observation.calls_by_others(), rules.lexicon)


def predict_calls(letters: Sequence[int], lexicon: Lexicon) -> Chances:
    """The chances of a caller's next letter: each hypothesis's, weighted by its evidence."""
    return _predict(tuple(letters), lexicon)


@lru_cache(maxsize=256)  # a player asks again on each of its moves
def _predict(letters: tuple[int, ...], lexicon: Lexicon) -> Chances:
    steady, changing, _ = _posterior(letters, lexicon)
    weights, repeating = dict.fromkeys(CHANCE_TYPES, 0.0), 0.0
    for weight, (opponent, concentration, _) in zip(steady, STEADY, strict=True):
        weights[opponent] += weight * concentration / (concentration + len(letters))
        repeating += weight / (concentration + len(letters))
    weights[ENGLISH] += changing.building
    for opponent, share in JUNK.items():
        weights[opponent] += share * changing.spoiling
    chances = [sum(map(mul, weights.values(), by_type)) for by_type in _by_letter(lexicon)]
    for letter in letters:
        chances[letter] += repeating
    return tuple(chances)


@lru_cache(maxsize=8)
def _by_letter(lexicon: Lexicon) -> list[tuple[float, ...]]:
    return list(zip(*chances_by_type(lexicon).values(), strict=True))


def type_weights(
    letters: tuple[int, ...], lexicon: Lexicon
) -> tuple[dict[OpponentType, float], float]:
    """How far to go by each type's values for the rest of a game with this caller.

    The second part is what is left: the chance that the caller is like none of the types.
    """
    (uniform, english, *odd), changing, _ = _posterior(letters, lexicon)
    weights = dict.fromkeys(CHANCE_TYPES, 0.0)
    weights[UNIFORM], weights[ENGLISH] = uniform, english + changing.building
    for opponent, share in WHILE_SPOILING.items():
        weights[opponent] += share * changing.spoiling
    return weights, sum(odd)


def nearest_type(chances: Sequence[float], lexicon: Lexicon) -> OpponentType:
    """The chance type whose letters are, on average, about as common as these."""
    commonness = sum(map(mul, chances, chances_by_type(lexicon)[ENGLISH]))
    gaps = [abs(commonness - other) for other in _commonness(lexicon)]
    return CHANCE_TYPES[gaps.index(min(gaps))]


@lru_cache(maxsize=8)
def _commonness(lexicon: Lexicon) -> list[float]:
    usual = letter_chances("english", lexicon)
    return [sum(map(mul, chances, usual)) for chances in chances_by_type(lexicon).values()]


def stubborn_callers(chances: Sequence[float], count: int) -> list[Chances]:
    """Callers like this one, except that each has a favourite letter, and may call little else."""
    rng, callers = random.Random(0), []
    for favourite in rng.choices(range(len(chances)), chances, k=count):
        share = rng.uniform(0.3, 1)
        only_favourite = [1 if letter == favourite else 0 for letter in range(len(chances))]
        pairs = zip(chances, only_favourite, strict=True)
        callers.append(tuple(usual + share * (only - usual) for usual, only in pairs))
    return callers
