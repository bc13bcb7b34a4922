"""The filler on real word lists, where it has to restart, and its kernel's guards."""

import itertools
import random
import re

import pytest
import reference
from samples import FIFTEEN, MINI, SEVEN

from wordsworth import InputError, Lexicon, count_squares, estimate_squares, find_squares
from wordsworth.kernels import fill
from wordsworth.squares.blocks import Layouts
from wordsworth.squares.diagnosis import why_nothing_fits
from wordsworth.squares.filler.problems import Problem, Tables
from wordsworth.squares.options import make_query
from wordsworth.squares.vocabulary import Vocabulary

NINE = "...#...../...#...../...#...../........./###...###/........./.....#.../.....#.../.....#..."


def tables_for(words="standard", **options):
    lexicon = Lexicon.load(words)
    return Tables(lexicon, make_query(lexicon, options))


def words_of(grid):
    return reference.entries(grid.rows)


def is_fill(grid, pattern, others=(), words="standard"):
    found = words_of(grid)
    strangers = {word for word in found if word not in Lexicon.load(words)}
    fits = re.fullmatch(pattern.replace(".", "[a-z]"), str(grid))
    return fits and len(set(found)) == len(found) and strangers <= set(others) <= set(found)


@pytest.mark.parametrize(
    "options",
    [
        {"pattern": "#...t/...../...../...../....#", "min_score": 80},
        {"pattern": "s..../...../...../...../.....", "symmetric": True, "min_score": 80},
        {"pattern": MINI, "include": ["elena", "this"], "distinct": True},
    ],
)
def test_restarts_neither_miss_nor_repeat_a_grid(options):
    tables = tables_for(**options)
    problem, rng, lines = Problem(tables.query, tables), random.Random(1), []
    filler, restarts = problem.filler(seed=1), 0
    while not filler.is_exhausted:
        lines += problem.lines(filler, rng.randint(1, 60), most=rng.randint(1, 9)).splitlines()
        filler.restart()
        restarts += 1
        assert restarts < 50_000, "it forgets where it has been, and would never end"
    assert restarts > 10
    assert len(lines) > 10
    assert sorted(lines) == sorted(map(str, find_squares(shard=(1, 1), **options)))


def test_a_full_size_crossword_with_a_theme():
    theme = ["Elena", "x-ray", "Maria", "Otto", "Ada", "big day"]
    (grid,) = find_squares(pattern=FIFTEEN, distinct=True, include=theme, limit=1, seconds=60)
    assert is_fill(grid, FIFTEEN, ["elena", "xray", "maria", "otto", "ada", "bigday"])


@pytest.mark.parametrize("way", [{"limit": 300}, {"random": 20, "seed": 3}])
def test_fills_differ_and_repeat_on_any_threads(way):
    one, three = (
        list(find_squares(pattern=SEVEN, distinct=True, threads=n, **way)) for n in (1, 3)
    )
    assert one == three
    assert len(set(one)) == max(way.values())
    assert all(is_fill(grid, SEVEN) for grid in one)


def test_random_fills_are_unlike_each_other_and_follow_the_seed():
    first, second = (list(find_squares(pattern=SEVEN, random=10, seed=seed)) for seed in (1, 2))
    assert not set(first) & set(second)
    assert len({grid.rows[2] for grid in first}) >= 8


def test_the_first_fills_are_of_everyday_words_where_those_come_easily():
    lexicon = Lexicon.load("large")
    for pattern in (MINI, SEVEN):
        for grid in find_squares(lexicon, pattern=pattern, distinct=True, limit=5):
            assert min(map(lexicon.score, words_of(grid))) >= 50


def test_familiar_words_are_tried_first_in_a_hard_grid_too(monkeypatch):
    def mean_score():
        tables = tables_for("large", pattern=FIFTEEN, distinct=True)
        problem = Problem(tables.query, tables)
        fills = [problem.lines(problem.filler(seed), 10**5, most=1)[:-1] for seed in range(3)]
        return sum(problem.ranked(line).merit.total for line in fills) / 3 / 76

    usual = mean_score()
    monkeypatch.setattr("wordsworth.squares.filler.problems.APPEAL", 0)
    assert usual > mean_score() + 8


def test_seconds_end_a_search_with_what_it_found():
    with pytest.warns(UserWarning, match="unproven"):
        (grid,) = find_squares(pattern=NINE, distinct=True, best=1, seconds=2)
    assert is_fill(grid, NINE)
    with pytest.warns(UserWarning, match="there may be more"):
        assert list(find_squares("large", size=10, seconds=0.01)) == []


def test_an_included_word_does_not_hold_the_floor_down():
    (grid,) = find_squares(include="elena", distinct=True, best=1)
    assert min(Lexicon.load().score(word) for word in words_of(grid) if word != "elena") == 65


def test_a_week_of_minis_shares_only_the_word_asked_for():
    week = list(find_squares(pattern=MINI, include="anna", distinct=True, varied=True, best=7))
    words = [word for grid in week for word in words_of(grid)]
    assert (len(week), words.count("anna"), len(set(words))) == (7, 7, 7 * 9 + 1)


def test_blocks_make_room_for_names_of_different_lengths():
    names = ["elena", "anna", "bob"]
    (grid,) = find_squares(size=5, blocks=6, include=names, distinct=True, limit=1)
    layout = re.sub("[a-z]", ".", str(grid))
    assert reference.is_crossword(layout)
    assert 0 < layout.count("#") <= 6
    assert is_fill(grid, layout, names)


def test_blocks_are_found_for_a_large_grid():
    (grid,) = find_squares(size=11, blocks=22, include="birthday", distinct=True, limit=1)
    layout = re.sub("[a-z]", ".", str(grid))
    assert reference.is_crossword(layout)
    assert layout.count("#") <= 22
    assert is_fill(grid, layout, ["birthday"])


@pytest.mark.parametrize("few_cells", [0, 64])
@pytest.mark.parametrize(
    ("pattern", "most"),
    [
        ("...../" * 5, 5),
        ("a....../......./......./...#.../" + "......./" * 3, 3),
        ("#...../" + "....../" * 3, 5),
    ],
)
def test_every_layout_comes_once(pattern, most, few_cells, monkeypatch):
    monkeypatch.setattr("wordsworth.squares.blocks.FEW_CELLS", few_cells)
    query = make_query(Lexicon.load(), {"pattern": pattern, "blocks": most})
    layouts = Layouts(query, Vocabulary(Lexicon.load(), query))
    expected = sorted(reference.layouts(str(query.pattern), most))
    assert len(expected) > 1
    for found in (layouts.in_order(), layouts.promising_first(random.Random(1))):
        assert sorted(str(layout.pattern) for layout in found if layout) == expected


def test_the_entries_at_fault_are_named_and_none_is_needless():
    lexicon, pattern = Lexicon.load(), "z..#.../.u.#.../..x..../##...##/......./...#.../...#..."
    assert list(find_squares(pattern=pattern, limit=1)) == []
    assert count_squares(pattern=pattern) == estimate_squares(pattern=pattern).grids.high == 0
    reason = why_nothing_fits(lexicon, make_query(lexicon, {"pattern": pattern}))
    assert reason == (
        "these entries cannot all be filled: A2 across (.u.), row 3 (..x....) and A1 down (z..)"
    )


def test_an_estimate_says_when_it_cannot_be_made(monkeypatch):
    with pytest.raises(InputError, match="cannot estimate"):
        estimate_squares(pattern=FIFTEEN)
    monkeypatch.setattr("wordsworth.squares.estimate.SECONDS", 0.5)
    endless = Lexicon(map("".join, itertools.product("abcd", repeat=6)))
    with pytest.raises(InputError, match="cannot estimate"):
        estimate_squares(endless, size=6)


def test_the_kernel_refuses_what_would_crash_it():
    table, template, sources = fill.WordTable(b"\0\1", 2, 2, [(1, 50, 0)]), b"\0\0", b"\0\1"
    options = {"required": [], "distinct": False, "stock": None, "shown_size": 2}
    problem = fill.Problem([(table, [0, 1], 1)], template, sources, **options)
    filler = fill.Filler(problem, [3, 3], 0, 1)
    tastes = dict.fromkeys(["per_letter", "per_point", "weak_score", "weakness", "noise"], 0)
    for make, cause in [
        (lambda: fill.WordTable(b"\0\2", 2, 2, [(1, 50, 0)]), "no letter 2"),
        (lambda: fill.WordTable(b"\0\1", 2, 2, [(2, 50, 0)]), "every word"),
        (lambda: fill.WordTable(b"\0\1\1\1", 2, 2, [(1, 5, 0), (1, 9, 0)]), "best first"),
        (lambda: fill.Problem([(table, [0, 2], 1)], template, sources, **options), "outside"),
        (lambda: fill.Problem([(table, [0], 1)], template, sources, **options), "as long as"),
        (lambda: fill.Problem([(table, [0, 1], 1)] * 5, template, sources, **options), "too many"),
        (lambda: fill.Problem([], template, b"\0\7", **options), "another grid"),
        (
            lambda: fill.Problem([], template, sources, **options | {"required": [(table, 1)]}),
            "not in",
        ),
        (lambda: fill.Filler(fill.Problem([], template, sources, **options), [1], 0, 1), "another"),
        (lambda: problem.bar_relatives(0, [], []), "a letter at least"),
        (lambda: problem.bar_relatives(2, [b"s"], []), "in pairs"),
        (lambda: problem.hide([2]), "outside"),
        (lambda: filler.suppose(1, 0), "no such entry"),
        (lambda: filler.strike(-1, [0]), "no such entry"),
        (lambda: filler.last_word(1), "no such entry"),
        (lambda: fill.Beam(filler, 0, tastes), "a width"),
        (lambda: filler.run(1, 1) + fill.Beam(filler, 9, tastes), "a new filler"),
    ]:
        with pytest.raises(ValueError, match=cause):
            make()
