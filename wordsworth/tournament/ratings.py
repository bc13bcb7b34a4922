"""Elo ratings: the Bradley-Terry strengths that make the results most likely."""

import math

import numpy as np

from wordsworth.intervals import Interval, Z

AVERAGE = 1500
ELO = 400 / math.log(10)
# Half a win each way in every pairing, so that a clean sweep has a finite rating.
PRIOR_WINS = 0.5


def ratings(wins: list[list[float]]) -> list[Interval]:
    """`wins[a][b]` is how often a beat b, a draw being half."""
    won = np.array(wins) + PRIOR_WINS
    np.fill_diagonal(won, 0)
    played, strengths = won + won.T, np.zeros(len(won))
    for _ in range(200):  # Newton's method; the pseudo-inverse keeps the mean at zero
        chance = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        information = played * chance * (1 - chance)
        covariance = np.linalg.pinv(
            np.diag(information.sum(1)) - information, 1e-12, hermitian=True
        )
        step = covariance @ (won - played * chance).sum(1)
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    centres = (AVERAGE + ELO * strengths).round(3).tolist()
    errors = (Z * ELO * np.sqrt(covariance.diagonal().clip(0))).round(3).tolist()
    return [Interval(c, c - e, c + e) for c, e in zip(centres, errors, strict=True)]
