"""Grids at random: that each is as likely as any other, and that it says when they are not."""

import math
from collections import Counter

import pytest
from samples import MINI, SEVEN

from wordsworth import Lexicon, NoFillError, count_by_word, count_squares, fills, find_squares


def chi_squared_in_deviations(draws, grids):
    """How far above its mean the statistic is, if every one of the grids is as likely."""
    counts, expected = Counter(draws), len(draws) / len(grids)
    assert counts.keys() <= set(grids) and expected >= 5
    statistic = sum((counts[grid] - expected) ** 2 / expected for grid in grids)
    return (statistic - (len(grids) - 1)) / math.sqrt(2 * (len(grids) - 1))


FEW = Lexicon([word for n in (3, 4) for word in Lexicon.load("common").words(n) if "t" in word])


@pytest.mark.parametrize(
    "query",
    [
        {"size": 3},
        {"pattern": "#.../..../..../...#", "no_transposes": True},
        {"size": 4, "blocks": 2, "no_transposes": True, "include": "star"},
    ],
)
def test_small_searches_pass_a_chi_squared_test(query):
    grids = list(find_squares(FEW, **query))
    assert 20 < len(grids) < 400
    each = len(grids) // 10
    draws = [g for n in range(60) for g in find_squares(FEW, random=each, seed=n, **query)]
    assert chi_squared_in_deviations(draws, grids) < 3.5


def test_the_fills_of_a_corner_pass_it_too():
    def corners(**way):
        return [str(p.grid) for p in fills("tea/.../...", "common", only="A2:C2", **way)]

    draws = [corner for seed in range(150) for corner in corners(random=1, seed=seed)]
    assert max(Counter(draws).values()) < 15 < len(set(draws))


def test_a_draw_goes_on_by_the_filler_where_the_rules_refuse_too_many(monkeypatch):
    monkeypatch.setattr("wordsworth.squares.drawing.REFUSALS_A_GRID", 0)
    monkeypatch.setattr("wordsworth.squares.drawing.FREE_REFUSALS", 50)

    def every(**way):
        found = []
        with pytest.raises(NoFillError):
            found.extend(fills("st../..../..../....", min_score=65, max_shared=1, **way))
        return {frozenset(puzzle.grid.entries) for puzzle in found}

    assert every(random=10**6, seed=1) == every(limit=10**6) != set()


@pytest.mark.parametrize("by_fills", [False, True])
def test_no_word_is_commoner_in_a_year_of_minis_than_chance_allows(by_fills):
    query = {"pattern": MINI, "distinct": True, "min_score": 65, "clean": True}
    total, by_word = count_squares(**query), count_by_word(**query)
    if by_fills:
        minis = [puzzle.grid for puzzle in fills(MINI, min_score=65, random=365, seed=1)]
    else:
        minis = list(find_squares(random=365, seed=1, **query))
    for word, uses in Counter(word for grid in minis for word in grid.entries).items():
        expected = 365 * by_word[word] / total
        assert uses <= expected + 4 * math.sqrt(expected) + 3, word


def test_a_draw_that_stops_counting_early_keeps_the_share_of_symmetric_squares():
    grids = [grid for seed in range(12) for grid in find_squares(random=10, seed=seed, clean=False)]
    assert 22 <= sum(grid == grid.transposed() for grid in grids) <= 52  # 30.3% of all are


@pytest.mark.parametrize(
    ("options", "is_uneven"),
    [("--size 4", False), ("--words large --size 6", True), (f"--pattern {SEVEN}", True)],
)
def test_a_draw_says_when_it_is_not_exact(run, options, is_uneven):
    ran = run(f"squares --random 2 --seed 1 --format line {options}")
    assert len(ran.out.split()) == 2
    assert ran.err.count("not exactly uniform\n") == ran.err.count("\n") == is_uneven


def test_a_seed_repeats_on_any_threads_though_counting_stops_early():
    one, three = (list(find_squares(random=5, seed=4, threads=n)) for n in (1, 3))
    assert one == three
