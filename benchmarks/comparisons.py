"""How often `compare` errs, and how many games it needs: the figures of docs/matches.md.

Run as `python benchmarks/comparisons.py`.
"""

import random
import statistics
from collections import Counter

from wordsworth import Rules, compare, make_strategy
from wordsworth.tournament.comparison import ERROR_RATE, MOST_GAMES
from wordsworth.tournament.sequential import ConfidenceSequence


def twin_of(spec):
    """The same strategy with other luck. With the same seeds it would tie exactly."""
    return lambda seed: make_strategy(spec, seed=seed + 1)


def report(title, runs, *strategies, **options):
    found = [compare(*strategies, seed=seed, workers=1, **options) for seed in range(runs)]
    verdicts = dict(Counter(each.verdict for each in found))
    games = statistics.median(each.games for each in found)
    difference = statistics.fmean(each.difference.value for each in found)
    print(f"{title}: {verdicts}, median {games:g} games, difference {difference:.2f}", flush=True)


def is_coin_called_biased(seed):
    """With no margin to stop it early, so that it has every chance to err."""
    rng, sequence = random.Random(seed), ConfidenceSequence(1, ERROR_RATE)
    for _ in range(MOST_GAMES // 2):
        sequence.add(statistics.fmean(rng.choices((-1, 1), k=2)))
        if sequence.is_above(0) or sequence.is_below(0):
            return True
    return False


if __name__ == "__main__":
    small, english = Rules(size=3), "english-random"
    report("a tenth of slips", 20, "greedy", "greedy:slips=0.1")
    report("a fiftieth of slips, against", 20, "greedy", "greedy:slips=0.02", english)
    report("equal, against", 100, twin_of(english), english, "sleepy", rules=small)
    report("equal", 200, twin_of(english), english, rules=small)
    print("fair coins called biased, of 400:", sum(map(is_coin_called_biased, range(400))))
