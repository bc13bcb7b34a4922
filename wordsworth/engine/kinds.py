"""The kinds of opponent that a model has values for."""

from collections.abc import Sequence
from functools import lru_cache

from wordsworth.game.letters import letter_chances
from wordsworth.game.rules import Rules
from wordsworth.kernels import engine
from wordsworth.lexicon import Lexicon

# The first kinds are dice, which call each letter in proportion to its frequency raised to one of
# these powers: from the spiteful, through uniform (0) and English (1), to someone building words.
EXPONENTS = (-2.0, 0.0, 0.5, 1.0, 2.0)
SPITEFUL, UNIFORM, MIDDLE, ENGLISH, BUILDER = DICE_KINDS = range(len(EXPONENTS))

# The rest are learned in the league, and not every model has them.
PARTNER = len(DICE_KINDS)  # for our own score, against a player who builds words as we do
DUELS = range(PARTNER + 1, PARTNER + 4)  # for the lead, against anyone
KINDS = range(DUELS.stop)

# The weight of the opponent's score against ours, with those values.
PARTNER_STAKE = 0.3  # enough to choose between calls that suit us about equally
DUEL_STAKE = 0.8  # in training, where the learner sees the other grid, and so would overrate spite


def nearest_dice(kind: int) -> int:
    """The dice that stand in for a kind: as its network's input, and where a model lacks it."""
    if kind in DICE_KINDS:
        return kind
    return ENGLISH if kind == PARTNER else MIDDLE


def chances_for(kind: int, lexicon: Lexicon) -> tuple[float, ...]:
    return kinds_of_caller(lexicon)[nearest_dice(kind)]


@lru_cache(maxsize=8)
def kinds_of_caller(lexicon: Lexicon) -> list[tuple[float, ...]]:
    usual = letter_chances("english", lexicon)
    kinds = []
    for exponent in EXPONENTS:
        # The margin keeps the very rarest letter from being all that the spiteful call.
        margin = 0.1 / len(usual) if exponent < 0 else 0
        kinds.append(letter_chances([(chance + margin) ** exponent for chance in usual], lexicon))
    return kinds


@lru_cache(maxsize=64)
def turns_for_kind(rules: Rules, seat: int, kind: int) -> engine.Turns:
    return turns_against_chance(rules, seat, chances_for(kind, rules.lexicon))


def turns_against_chance(rules: Rules, seat: int, chances: Sequence[float]) -> engine.Turns:
    callers = [engine.US if caller == seat else engine.CHANCE for caller in rules.callers]
    return engine.Turns(callers, chances, follow_row=rules.follow_row and rules.players > 1)
