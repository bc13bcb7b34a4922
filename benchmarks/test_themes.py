"""The search for the best fill. A theme is some words of `large`, drawn with a fixed seed.

A number of tries always gives the same fill, so what they gain is held apart from what they cost.
"""

import random
import statistics

import pytest
from races import times_as_fast_on_two_threads, two_cores
from test_filling import PATTERNS, entries

from wordsworth import Lexicon, find_squares

pytestmark = pytest.mark.benchmark(group="filling")

TRIES = 200_000


def theme_of(count, seed):
    words = sorted(word for word in Lexicon.load("large") if 3 <= len(word) <= 9)
    return set(random.Random(seed).sample(words, count))


def best_words(number, tries=TRIES, **options):
    [grid] = find_squares("large", pattern=PATTERNS[number], distinct=True, tries=tries, **options)
    return entries(grid)


def test_the_cost_of_a_try(meter):
    theme = theme_of(400, seed=0)

    def improve():
        return best_words(0, tries=30_000, prefer=theme, threads=1)

    assert theme & set(meter.time(improve, (30_000, "tries"), at_most=80, rounds=3))


@pytest.mark.long
@pytest.mark.parametrize(("count", "at_least"), [(20, 44), (400, 94), (3000, 158)])
def test_theme_letters(meter, count, at_least):
    def letters(number):
        theme = theme_of(count, seed=number)
        return sum(len(word) for word in best_words(number, prefer=theme) if word in theme)

    found = meter.once(lambda: [*map(letters, range(0, 36, 6))])
    meter.hold(statistics.mean(found), "letters", at_least=at_least)


@pytest.mark.long
def test_the_highest_sum(meter):
    fills = meter.once(lambda: [best_words(n, objective="sum") for n in range(0, 36, 6)])
    scores = [Lexicon.load("large").score(word) for words in fills for word in words]
    meter.hold(statistics.mean(scores), "is the mean score", at_least=78)


@two_cores
@pytest.mark.long
@pytest.mark.benchmark(group="in parallel")
def test_two_threads_on_a_theme(meter, tmp_path):
    theme = tmp_path / "theme.txt"
    theme.write_text("\n".join(theme_of(400, seed=0)))
    line = f"fill {PATTERNS[0]} --prefer '{theme}' --tries 500000"
    meter.hold(*meter.once(lambda: times_as_fast_on_two_threads(line)), at_least=1.8)
