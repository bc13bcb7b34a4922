"""The search for the best fill of a large grid: what it gains, and that it repeats."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import reference
from hypothesis import given
from hypothesis import strategies as st
from samples import FIFTEEN, MINI, SEVEN

from wordsworth import Lexicon, fill, find_squares
from wordsworth._core import StopFlag
from wordsworth.squares.filler.problems import Tables
from wordsworth.squares.merit import Leaders
from wordsworth.squares.options import Ranking, make_query
from wordsworth.squares.search import Merit, Ranked

LARGE = Lexicon.load("large")


def theme_of(count):
    return set(random.Random(1).sample(sorted(w for w in LARGE if len(w) < 8), count))


def best_words(**options):
    (grid,) = find_squares("large", pattern=FIFTEEN, distinct=True, **options)
    words = reference.entries(grid.rows)
    assert len(set(words)) == 76 and all(word in LARGE for word in words)
    return words


def test_the_lowest_score_rises_to_everyday_words():
    first, best = (
        [*map(LARGE.score, best_words(**way))] for way in ({"limit": 1}, {"tries": 100_000})
    )
    assert min(first) < 50 <= min(best)
    assert sum(best) > 76 * 76


def test_a_sum_is_bought_with_a_few_weak_words():
    assert sum(map(LARGE.score, best_words(objective="sum", tries=30_000))) > 78 * 76


def test_a_theme_takes_over_the_grid():
    theme = theme_of(2000)
    assert sum(len(w) for w in best_words(prefer=theme, tries=30_000) if w in theme) > 150


def test_a_seed_and_some_tries_repeat_on_any_pool():
    def filled(seed, **where):
        return fill(FIFTEEN, prefer=theme_of(300), seed=seed, tries=15_000, **where)

    with ThreadPoolExecutor(2) as executor:
        assert filled(1, threads=1) == filled(1, threads=3) == filled(1, executor=executor)
    assert filled(1) != filled(2)


def test_a_stopped_search_has_a_bound_that_the_finished_one_keeps_to():
    query = {"pattern": SEVEN, "distinct": True, "prefer": theme_of(60)}
    stopped, finished = find_squares("common", tries=3000, **query), find_squares("common", **query)
    assert list(stopped) and list(finished)
    assert finished.is_proven and not stopped.is_proven and "unproven" in stopped.reason
    so_far, bound = (int(word) for word in stopped.account.split() if word.isdigit())
    assert so_far <= int(finished.account.removeprefix("proven best: ").split()[0]) <= bound


def test_preferred_words_pass_every_filter_but_an_exclusion():
    def words(**options):
        (grid,) = find_squares(pattern=MINI, prefer=["Elena", "turd"], min_score=50, **options)
        return set(reference.entries(grid.rows))

    assert {"elena", "turd"} & words(exclude="elena") == {"turd"}
    assert {"elena", "turd"} & words(exclude="t*d") == {"elena"}


@given(st.integers(0, 10**6))
def test_a_beam_that_drops_nothing_finds_the_fill_of_the_most_worth(seed):
    rng = random.Random(seed)
    words = ["".join(w) for n in (2, 3, 4) for w in itertools.product("abc", repeat=n)]
    scores = {word: rng.randint(1, 9) for word in words if len(word) == 2 or rng.random() < 0.6}
    pattern = rng.choice([".../.../...", "#.../..../...#"])
    lexicon = Lexicon(scores)
    tables = Tables(lexicon, make_query(lexicon, {"pattern": pattern}, None, Ranking(None, "sum")))
    problem = tables.problem_for(tables.query.pattern)
    tastes = {"per_letter": 0, "per_point": 1, "weak_score": -1, "weakness": 0, "noise": 0}
    found = problem.swept(problem.filler(seed), 100_000, tastes, StopFlag())
    grids = (grid.split("/") for grid in reference.squares(scores, pattern))
    totals = [sum(map(scores.get, reference.entries(rows))) for rows in grids]
    assert (found and found.merit.total) == max(totals, default=None)


@given(st.lists(st.integers(0, 30)), st.integers(1, 9))
def test_leaders_are_the_best_and_of_equals_the_first(numbers, wanted):
    grids = [Ranked(Merit(0, None, number // 3), str(number)) for number in numbers]
    leaders = Leaders(wanted)
    leaders.add(grids)
    expected = sorted(dict.fromkeys(grids), key=lambda grid: -grid.merit.total)[:wanted]
    assert list(leaders) == expected == [leaders[at] for at in range(len(leaders))]
