"""Keeping a strong player's games from all being one game."""

import math
import random

from wordsworth.engine.situation import Situation
from wordsworth.game.rules import top_points

# Two players who want the same letters would build the same square every time. Another letter
# costs the caller no more than it costs the other, so it can afford a strong whim.
WHIM = 0.13  # in top word scores


def gumbel(rng: random.Random, scale: float) -> float:
    """Noise with which the best of some moves is a draw from their softmax at that temperature."""
    return -scale * math.log(rng.expovariate(1) + 1e-12)


def is_early(situation: Situation) -> bool:
    """Whether a different move would still make a different game."""
    return situation.progress < 0.5


def whims(situation: Situation, partner: float, rng: random.Random) -> list[float]:
    """By letter: a bonus for calling it. Dice vary a game by themselves, so they get none."""
    rules = situation.rules
    if not (partner and is_early(situation)):
        return [0.0] * len(rules.alphabet)
    scale = WHIM * top_points(rules) * partner
    return [gumbel(rng, scale) for _ in rules.alphabet]
