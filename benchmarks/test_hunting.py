"""What a hunter of records waits for, each beside a full count."""

from unittest import mock

import pytest
from timing import Reference

from wordsworth import count_by_word, count_squares, find_squares

pytestmark = pytest.mark.benchmark(group="hunting")


def counting(words="standard", **query):
    return Reference("counts", lambda: count_squares(words, threads=1, **query))


def some(words="standard", **query):
    return lambda: list(find_squares(words, threads=1, **query))


def test_three_at_random(meter):
    draw = some(random=3, seed=1)
    assert len(meter.time(draw, (3, "grids"), at_most=0.8, against=counting(), rounds=3)) == 3


def test_counts_by_word(meter):
    def tally():
        return count_by_word(threads=1)

    assert meter.time(tally, (1_787_056, "grids"), at_most=4.2, against=counting(), rounds=3)


@pytest.mark.long
def test_a_tenth_of_the_rare_grids(meter):
    query = {"words": "large", "size": (5, 9)}
    tenth = count_squares("large", size=(5, 9)) // 10
    hunt, whole = some(limit=tenth, **query), counting(**query)
    assert len(meter.time(hunt, (tenth, "grids"), at_most=0.05, against=whole, rounds=1)) == tenth


@pytest.mark.long
def test_one_miss_against_each_entry_in_turn(meter):
    def count():
        return count_squares(size=7, misses=1, threads=1)

    def in_turn():
        with (
            mock.patch("wordsworth.squares.enumerator.misses.LARGEST_GROUP", 1),
            mock.patch("wordsworth.squares.query.Query.is_its_own_transpose", new=False),
        ):
            return count()

    against = Reference("searches in turn", in_turn)
    assert meter.time(count, (1, "searches"), at_most=0.45, against=against, rounds=1) == 1595


@pytest.mark.long
def test_ten_times_as_many_of_the_best(meter):
    fewer = Reference("tenths as many", some(best=10_000))
    best = meter.time(some(best=100_000), (100_000, "grids"), at_most=15, against=fewer, rounds=1)
    assert len(best) == 100_000
