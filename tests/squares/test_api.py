import itertools
import subprocess
import sys
import threading

import pytest
import reference
from samples import CYRILLIC_AND_LATIN

from wordsworth import Grid, InputError, Lexicon, count_squares, estimate_squares, find_squares


def texts(*arguments, **options):
    return [str(grid) for grid in find_squares(*arguments, **options)]


@pytest.mark.parametrize(
    ("words", "options", "count"),
    [
        ("standard", {"size": 5}, 1_787_056),
        ("standard", {"symmetric": True}, 541_968),
        ("standard", {"distinct": True}, 646_528),
        ("standard", {"distinct": True, "no_transposes": True}, 323_264),
        ("standard", {"size": 4}, 4_389_514),
        ("standard", {"size": (5, 6)}, 21_519),
        ("standard", {"size": 6}, 18_553),
        ("standard", {"size": 7}, 55),
        ("large", {"size": 7, "symmetric": True}, 59_332),
        ("large", {"size": 8, "symmetric": True}, 38),
    ],
)
def test_known_counts(words, options, count):
    assert count_squares(words, **options) == count


def test_sator_square():
    latin = Lexicon(["rotas", "opera", "tenet", "arepo", "sator"])
    assert sorted(texts(latin)) == [
        "rotas/opera/tenet/arepo/sator",
        "sator/arepo/tenet/opera/rotas",
    ]


def test_a_wide_alphabet_gives_the_same_grids_under_other_names():
    """Large enough for batches, walks and full pools; the stray words use up the low letters."""
    words = Lexicon.load("common").words(4)
    rename = str.maketrans(CYRILLIC_AND_LATIN[:26], CYRILLIC_AND_LATIN[33:59])
    strays = [CYRILLIC_AND_LATIN[i : i + 4] for i in range(0, 24, 4)]
    wide = Lexicon([word.translate(rename) for word in words] + strays)
    for options in ({"limit": 10**7}, {"symmetric": True}, {"diagonals": True}):
        options |= {"size": 4, "pattern": "..../..../..../...."}
        narrow = texts(Lexicon(words), **options)
        assert narrow
        assert sorted(texts(wide, **options)) == sorted(g.translate(rename) for g in narrow)


def test_the_largest_size():
    rows = [(CYRILLIC_AND_LATIN * 2)[3 * i : 3 * i + 15] for i in range(15)]
    found = texts(Lexicon(rows + reference.columns(rows)), size=15)
    assert sorted(found) == sorted(["/".join(rows), "/".join(reference.columns(rows))])


def test_a_crossword_with_blocks():
    pattern = "...#.../...#.../......./##...##/......./...#.../...#..."
    (grid,) = find_squares(pattern=pattern, distinct=True, min_score=50, random=1, seed=3)
    words = reference.entries(grid.rows)
    assert len(set(words)) == len(words) == 22
    assert min(map(Lexicon.load().score, words)) >= 50


@pytest.mark.parametrize(
    "options",
    [{}, {"include": "heart"}, {"best": 20}, {"random": 50, "seed": 4}, {"symmetric": True}],
)
def test_order_does_not_depend_on_threads(options):
    found = texts("common", threads=1, **options)
    assert found
    assert texts("common", threads=5, **options) == found


def test_random_grids_are_varied_and_follow_the_seed():
    first, second = (list(find_squares(random=20, seed=seed)) for seed in (1, 2))
    assert not set(first) & set(second)
    assert len({grid.rows[0] for grid in first}) >= 18


def test_best_stops_early_when_all_scores_are_equal():
    endless = Lexicon(map("".join, itertools.product("abcd", repeat=6)))  # 4 ** 36 grids
    assert len(texts(endless, size=6, best=3)) == 3


def test_finding_is_lazy_and_closing_ends_the_threads():
    before = threading.active_count()
    grids = find_squares(Lexicon(map("".join, itertools.product("abcd", repeat=6))), size=6)
    assert isinstance(next(grids), Grid)
    grids.close()
    assert threading.active_count() == before


def test_a_program_may_end_with_a_search_half_read():
    code = "import wordsworth; grids = wordsworth.find_squares('large'); print(next(grids))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr, len(done.stdout)) == (0, "", 30)


def test_bad_queries_are_refused_before_the_first_grid():
    with pytest.raises(InputError, match="2 to 25"):
        find_squares(size=26)
    with pytest.raises(TypeError, match="symetric"):
        find_squares(symetric=True)


def test_an_estimate_from_a_sample_holds_the_truth(monkeypatch):
    monkeypatch.setattr("wordsworth.squares.estimate.SECONDS", 600)
    monkeypatch.setattr("wordsworth.squares.estimate.MOST_SAMPLES", 1000)
    monkeypatch.setattr(
        "wordsworth.squares.enumerator.pieces.COST_OF_A_PIECE", 30_000
    )  # over 5,000 pieces
    estimate = estimate_squares(seed=1)
    assert estimate.share_searched < 0.2
    assert estimate.grids.low < 1_787_056 < estimate.grids.high < 2 * estimate.grids.low


def test_pieces_of_tasks_add_up(monkeypatch):
    monkeypatch.setattr("wordsworth.squares.estimate.SECONDS", 600)
    monkeypatch.setattr("wordsworth.squares.enumerator.pieces.COST_OF_A_PIECE", 2000)
    assert estimate_squares("common", size=4).grids.value == count_squares("common", size=4)
