"""The types of opponent that a model has values for, and the letters that each is taken to call."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import cycle

from wordsworth.game.letters import letter_chances
from wordsworth.game.rules import Rules
from wordsworth.kernels import engine
from wordsworth.lexicon import Lexicon

Chances = tuple[float, ...]  # by letter


class OpponentType(str, Enum):
    """A model file names each by its value."""

    # Chance: they call independent letters, from the rarest to those of someone building words.
    SPITEFUL = "spiteful"
    UNIFORM = "uniform"
    MIDDLE = "middle"
    ENGLISH = "english"
    BUILDER = "builder"
    # The rest are learned in the league, and not every model has them.
    COOPERATIVE = "cooperative"  # for our own score, against a player who builds words as we do
    COMPETITIVE_1 = "competitive-1"  # for the lead, against anyone
    COMPETITIVE_2 = "competitive-2"
    COMPETITIVE_3 = "competitive-3"
    VETERAN = "veteran"  # their forerunner: never played, but others may have found its opening


SPITEFUL, UNIFORM, MIDDLE = OpponentType.SPITEFUL, OpponentType.UNIFORM, OpponentType.MIDDLE
ENGLISH, BUILDER, COOPERATIVE = OpponentType.ENGLISH, OpponentType.BUILDER, OpponentType.COOPERATIVE
COMPETITIVE = OpponentType.COMPETITIVE_1, OpponentType.COMPETITIVE_2, OpponentType.COMPETITIVE_3
VETERAN = OpponentType.VETERAN

# Each calls a letter in proportion to its frequency raised to this power.
EXPONENTS = {SPITEFUL: -2.0, UNIFORM: 0.0, MIDDLE: 0.5, ENGLISH: 1.0, BUILDER: 2.0}
CHANCE_TYPES = tuple(EXPONENTS)

# The weight of the opponent's score against ours, with the league's values.
COOPERATIVE_SPITE = 0.3  # enough to choose between calls that suit us about equally
COMPETITIVE_SPITE = 0.8  # in training, where the learner sees the other grid and would overrate it
RARE_SHARE = 0.12  # of the letters


def as_chance(opponent: OpponentType) -> OpponentType:
    """The chance type that stands in for one: as its network's input, and if a model lacks it."""
    if opponent in EXPONENTS:
        return opponent
    return ENGLISH if opponent is COOPERATIVE else MIDDLE


def chances_for(opponent: OpponentType, lexicon: Lexicon) -> Chances:
    return chances_by_type(lexicon)[as_chance(opponent)]


@lru_cache(maxsize=8)
def chances_by_type(lexicon: Lexicon) -> dict[OpponentType, Chances]:
    usual = letter_chances("english", lexicon)
    by_type = {}
    for opponent, exponent in EXPONENTS.items():
        # The margin keeps the very rarest letter from being all that the spiteful call.
        margin = 0.1 / len(usual) if exponent < 0 else 0
        weights = [(chance + margin) ** exponent for chance in usual]
        by_type[opponent] = letter_chances(weights, lexicon)
    return by_type


def forsworn_letters(player: str, lexicon: Lexicon) -> list[int]:
    """Those that a competitive type builds no plans on.

    The strongest openings turn on a rare letter. So that the types open differently, the rarest
    letters are dealt out among them, and each forswears the others'.
    """
    if player not in COMPETITIVE:
        return []
    chances = chances_for(ENGLISH, lexicon)
    rarest = sorted(range(len(chances)), key=chances.__getitem__)[: int(RARE_SHARE * len(chances))]
    return [letter for letter, owner in zip(rarest, cycle(COMPETITIVE)) if owner != player]


@lru_cache(maxsize=64)
def turns_against(rules: Rules, seat: int, opponent: OpponentType) -> engine.Turns:
    return turns_against_chance(rules, seat, chances_for(opponent, rules.lexicon))


def turns_against_chance(rules: Rules, seat: int, chances: Sequence[float]) -> engine.Turns:
    callers = [engine.US if caller == seat else engine.CHANCE for caller in rules.callers]
    return engine.Turns(callers, chances, follow_row=rules.follow_row and rules.players > 1)
