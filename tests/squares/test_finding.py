"""How a search ends: in time, with the best that it has, and with a true reason."""

import itertools
import math
import warnings
from pathlib import Path
from types import SimpleNamespace

import pytest
from samples import SEVEN

from wordsworth import InputError, Lexicon, OutOfTimeWarning, fills, find_squares, squares_array
from wordsworth.squares.enumerator import parts, tasks
from wordsworth.squares.enumerator.search import EnumeratorSearch
from wordsworth.squares.filler.search import FillerSearch

TEN = ["accordance", "adolescent", "agreements", "amplifiers", "antiseptic"]


@pytest.fixture
def clock(monkeypatch):
    """Time stands still until a test moves it."""
    clock = SimpleNamespace(now=0.0)
    for module in ("search", "finding", "diagnosis"):
        fake = SimpleNamespace(monotonic=lambda: clock.now)
        monkeypatch.setattr(f"wordsworth.squares.{module}.time", fake)
    return clock


def tick_on(monkeypatch, owner, name, clock):
    """Each call takes a second."""
    original = getattr(owner, name)

    def slowly(*arguments, **options):
        clock.now += 1
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, slowly)


def test_an_impossible_query_has_the_commands_reason(run):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        grids = find_squares(pattern="q.x/.../...", seconds=60)
        assert grids.reason is None
        assert (list(grids), grids.is_out_of_time) == ([], False)
    assert grids.reason + "\n" == run("squares --pattern q.x/.../...").err
    assert "no 3-letter word matches q.x" in grids.reason
    with pytest.warns(UserWarning, match="no 3-letter word matches q.x"):
        assert squares_array(pattern="q.x/.../...").shape == (0, 3, 3)


@pytest.mark.parametrize("way", [{}, {"limit": 1}, {"best": 1}, {"random": 1}, {"varied": True}])
def test_a_search_that_runs_out_of_time_says_so(way):
    with pytest.warns(OutOfTimeWarning, match="there may be more"):
        grids = find_squares("large", size=10, seconds=0.01, **way)
        assert (list(grids), grids.is_out_of_time) == ([], True)
    assert "no grid exists" not in grids.reason
    with pytest.warns(OutOfTimeWarning):
        squares_array("large", size=10, seconds=0.01, **way)


def test_a_search_that_has_all_that_was_asked_is_not_out_of_time(clock):
    grids = find_squares(size=3, limit=1, seconds=1)
    next(grids)
    clock.now = 5
    assert (list(grids), grids.is_out_of_time, grids.reason) == ([], False, None)


@pytest.mark.parametrize("query", [{"size": 4}, {"pattern": SEVEN}, {"size": 5, "blocks": 4}])
@pytest.mark.parametrize("way", [{"best": 1}, {"best": 4, "varied": True}])
def test_a_stopped_best_has_a_grid_once_limit_would(query, way, clock, monkeypatch):
    def with_no_time(best):
        def stopped_at_once(*arguments):
            clock.now = math.inf
            return best(*arguments)

        return stopped_at_once

    first = next(find_squares(limit=1, **query))
    for search in (EnumeratorSearch, FillerSearch):
        monkeypatch.setattr(search, "best", with_no_time(search.best))
    with pytest.warns(OutOfTimeWarning, match="unproven"):  # even if only one grid is read
        assert next(find_squares(seconds=9, **way, **query)) == first


def test_a_stopped_best_has_what_an_unfinished_batch_has_seen(clock, monkeypatch):
    words = list(map("".join, itertools.product("abcd", repeat=6)))  # no batch of these ends
    lexicon = Lexicon({word: 90 if "a" not in word else 10 for word in words} | {"dddddd": 99})
    monkeypatch.setattr("wordsworth.squares.enumerator.best._floors", lambda _: [None])
    best = EnumeratorSearch.best

    def until_a_sighting(*arguments):
        for event in best(*arguments):
            if any(each.merit.total > 120 for each in event.leaders):
                clock.now = math.inf
            yield event

    monkeypatch.setattr(EnumeratorSearch, "best", until_a_sighting)
    with pytest.warns(OutOfTimeWarning):
        (grid,) = find_squares(lexicon, size=6, best=1, seconds=9)
    assert sum(map(lexicon.score, grid.entries)) > 120


def test_a_long_series_of_the_best_is_one_search_and_starts_with_the_best():
    names = ["anna", "maria", "paris", "david"]
    series = list(fills("/".join(["....."] * 5), prefer=names, best=40))
    counts = [sum(entry.answer in names for entry in puzzle.entries) for puzzle in series]
    assert counts == sorted(counts, reverse=True) and counts[0] == 2 and len(counts) == 40


def test_a_series_with_no_time_to_improve_is_still_full(monkeypatch):
    monkeypatch.setattr("wordsworth.squares.fills.SECONDS_TO_IMPROVE", 0)
    assert len(set(fills(SEVEN, best=5))) == 5


@pytest.mark.parametrize("way", [{}, {"limit": 1}, {"best": 1}, {"random": 1}])
@pytest.mark.parametrize(
    ("owner", "name", "include"), [(parts, "slots_of", TEN), (tasks, "choose_order", TEN[0])]
)
def test_seconds_cover_getting_ready(way, owner, name, include, clock, monkeypatch):
    tick_on(monkeypatch, owner, name, clock)
    with pytest.warns(OutOfTimeWarning):
        assert list(find_squares(size=10, include=include, seconds=2, **way)) == []
    assert clock.now < 8


def test_seconds_cover_looking_for_the_reason(clock, monkeypatch):
    from wordsworth.squares.filler.problems import Problem

    def reason(seconds):
        grids = find_squares(pattern=f"z..#.../.u.#.../..x....{SEVEN[23:]}", seconds=seconds)
        assert list(grids) == []
        with monkeypatch.context() as patch:
            tick_on(patch, Problem, "filler", clock)
            return grids.reason

    assert "these entries cannot all be filled" in reason(None)
    unhurried, clock.now = clock.now, 0
    assert reason(1.5).startswith("no grid exists")
    assert clock.now <= 2 < unhurried


@pytest.mark.parametrize("way", ["", "--best 3", "--random 3", "--limit 3"])
def test_a_grid_of_only_included_words_does_not_end_a_varied_search(run, way):
    Path("list").write_text("ab\nbd\ncd\nac\n")
    line = "squares --words list --size 2 --include ab --include bd --varied --format line"
    ran = run(f"{line} {way}")
    assert len(ran.out.split()) == 2
    assert "ab/bd" in ran.out
    assert ran.err == ("only 2 grids: every other one shares a word with those\n" if way else "")


@pytest.mark.parametrize("flags", ["--exclude THINKS", "--exclude-file banned"])
def test_a_pattern_cannot_hold_an_excluded_word(run, flags):
    Path("pattern.txt").write_text("THINKS\n......\n......\n")
    Path("banned").write_text("thinks\nthanks\n")
    ran = run(f"squares --pattern pattern.txt {flags}")
    assert ran.refused("thinks is in 1-Across already, but --exclude")
    typed = run(f"squares --pattern thinks/....../...... {flags}")
    assert (typed.status, "--exclude" in typed.err, "--trust" in typed.err) == (1, True, False)
    with pytest.raises(InputError, match="thinks"):
        find_squares(pattern="thinks/......", trust_pattern=True, exclude="thinks")
