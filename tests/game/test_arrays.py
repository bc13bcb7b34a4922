"""The functions that value many grids or moves at once."""

import threading
from functools import partial

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from samples import GREEK, small_games

from wordsworth import (
    Game,
    Grid,
    InputError,
    Lexicon,
    Rules,
    View,
    evaluate,
    evaluate_many,
    find_squares,
    move_values,
    play_game,
    score,
    score_many,
)
from wordsworth.analysis import evaluation

CHANCES = dict(zip(GREEK, (0.2, 0.5, 0.3), strict=False))


def random_cells(count, size=5, letters=26):
    rng = np.random.default_rng(size)
    cells = rng.integers(0, letters, (count, size, size), np.uint8)
    cells[rng.random(cells.shape) < rng.random((count, 1, 1))] = 255
    return cells


@pytest.mark.parametrize("size", [4, 5])
def test_score_many_takes_grids_in_any_form(size, monkeypatch):
    monkeypatch.setattr("wordsworth.game.arrays.GRIDS_AT_ONCE", 7)
    grids = list(find_squares(size=size, blocks=2, random=20, seed=1))
    expected = [score(grid).total for grid in grids]
    assert any("#" in str(grid) for grid in grids)
    texts = [str(grid).upper() for grid in grids]
    cells = np.asarray(grids)
    for given_grids in (grids, iter(grids), texts, np.array(texts), cells):
        assert score_many(given_grids).tolist() == expected
    assert score_many([]).tolist() == []


@pytest.mark.parametrize("function", [score_many, evaluate_many])
@pytest.mark.parametrize(
    ("grids", "cause"),
    [
        (Grid.empty(), "put it in a list"),
        (memoryview(np.zeros((1, 5, 5), np.uint8)), "a NumPy array"),
        ([Grid.empty(3), Grid.empty(3), Grid.empty(4)], r"grids\[2\] is 4x4"),
        ([Grid.empty(3), 7], "must be a Grid"),
        (["été/.../..."], "'é' is not in the alphabet"),
        ([Grid.empty((4, 5))], "squares of 3 to 6"),
        ([[[0] * 3] * 3, [[0] * 4] * 4], "one shape"),
        (np.full((1, 5, 5), 253, np.uint8), r"grids\[0, 0, 0\] is 253"),
        (np.full((1, 3, 3), 26, np.uint8), "is 26"),
    ],
)
def test_bad_grids_are_refused(function, grids, cause):
    with pytest.raises(InputError, match=cause):
        function(grids)


def test_only_scores_take_blocks():
    with pytest.raises(InputError, match=r"grids\[1\] has one"):
        evaluate_many(["cat/.../...", "cat/.#./..."])


@settings(max_examples=40)
@given(small_games(empty=(0, 12)))
def test_the_table_of_exact_values_matches_the_reference(game):
    rules, rows = game
    exact = reference.expected_score(rows, set(rules.lexicon), rules.points, CHANCES, rules.scoring)
    grids = [Grid.parse("/".join(rows))] * evaluation.WORTH_A_TABLE
    values = evaluate_many(grids, frequencies=CHANCES, rules=rules)
    assert values == pytest.approx(exact)


@pytest.mark.parametrize("size", [3, 5, 6])
@pytest.mark.parametrize("method", evaluation.METHODS)
def test_many_grids_get_the_values_that_each_gets_alone(method, size, monkeypatch):
    for name in ("GRIDS_AT_ONCE", "LEARNED_AT_ONCE", "SAMPLES_AT_ONCE"):
        monkeypatch.setattr(evaluation, name, 7)
    cells = random_cells(20, size)
    cells[0, 0, :3] = [2, 0, 19]
    options = {"method": method, "frequencies": "english", "samples": 3, "seed": 1}
    alone = [evaluate(Grid.from_array(each), **options) for each in cells]
    assert evaluate_many(cells, **options).tolist() == alone
    assert len(set(alone)) > 1
    assert evaluate_many(cells[:0], **options).shape == (0,)


def test_learned_values_foretell_the_score():
    games = [play_game("greedy", "english-random", seed=seed) for seed in range(60)]
    views = [[g.view(0) for g, move in record.positions() if move.seat == 0] for record in games]
    learned = partial(evaluate_many, method="learned", frequencies="english")
    finals = [record.replay().grids[0] for record in games]
    assert learned(finals).tolist() == score_many(finals).tolist()
    for seat in (0, 1):
        assert learned([Grid.empty()], seat=seat)[0] == pytest.approx(80, abs=3)
    for turn, least_correlation in ((12, 0.2), (22, 0.6)):
        foretold = learned([each[turn].grid for each in views])
        assert foretold.mean() == pytest.approx(score_many(finals).mean(), abs=2.5)
        assert np.corrcoef(foretold, score_many(finals))[0, 1] > least_correlation


def test_the_seat_says_who_calls_the_last_letter():
    nearly = "store/water/other/reeve/err.d"
    assert evaluate(nearly, method="learned", seat=0) == pytest.approx(100, abs=1.5)
    assert evaluate(nearly, method="learned", seat=1) < 95


@pytest.mark.parametrize(
    "options",
    [{}, {"size": 4, "follow_row": True, "players": 3}, {"size": 3, "players": 1}, {"size": 6}],
)
def test_move_values_are_those_of_the_legal_moves_and_the_grids_they_make(options):
    rules = Rules(**options)
    record = play_game(*["english-random"] * rules.players, rules=rules, seed=2)
    for game, move in list(record.positions())[3::5]:
        view = game.view(move.seat)
        values = move_values(view, frequencies="english")
        letters = game.pending_letter or rules.alphabet
        legal = {(rules.alphabet.index(a), *cell) for a in letters for cell in view.legal_cells}
        assert set(map(tuple, np.argwhere(~np.isnan(values)).tolist())) == legal
        after = view.grid.with_letter(move.cell, move.letter)
        worth = evaluate(
            after, method="learned", frequencies="english", seat=move.seat, rules=rules
        )
        assert values[rules.alphabet.index(move.letter)][move.cell] == pytest.approx(
            worth, abs=0.01
        )


def test_no_move_is_legal_out_of_turn_or_at_the_end():
    assert np.isnan(move_values(Game().view(1))).all()
    assert np.isnan(move_values(play_game("random", "random", seed=1).replay().view(0))).all()


@pytest.mark.parametrize(
    ("opponent", "true", "false"),
    [("random", "uniform", "english"), ("english-random", "english", "uniform")],
)
def test_move_values_learn_how_the_other_calls(opponent, true, false):
    games = [list(play_game("greedy", opponent, seed=seed).positions()) for seed in range(10)]
    views = [positions[24][0].view(0) for positions in games]
    guessed, right, wrong = (
        np.array([np.nanmax(move_values(view, frequencies=die)) for view in views])
        for die in (None, true, false)
    )
    assert 2 * abs(guessed - right).sum() < abs(guessed - wrong).sum()


def test_a_view_that_no_game_gives_is_refused():
    with pytest.raises(InputError, match="has 3 letters"):
        move_values(View(Rules(size=3), 0, Grid.parse("cat/.../..."), (), {}))


@pytest.mark.parametrize("method", ["exact", "sample", "learned"])
def test_threads_share_the_kernels(method):
    cells, found = random_cells(600), []
    work = partial(evaluate_many, cells, method=method, samples=20, seed=1)
    threads = [threading.Thread(target=lambda: found.append(work().tolist())) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == [work().tolist()] * 4


GAPPY = Lexicon(["all", "lei", "élu", "zuz"])  # it lacks most of a to z, so its indexes differ


@pytest.mark.parametrize("many", [score_many, evaluate_many])
def test_an_array_is_never_read_in_the_wrong_alphabet(many):
    rules, grid = Rules(size=3, lexicon=GAPPY), Grid.parse("all/lei/lei")
    right, own = many([grid], rules=rules).tolist(), grid.to_array(GAPPY.alphabet)
    assert right == [score(grid, rules=rules).total] == [12]
    for cells in ([own], np.stack([own]), own[None].copy(), [grid.to_array("ileza")]):
        assert many(cells, rules=rules).tolist() == right
    for cells in ([np.asarray(grid)], np.stack([np.asarray(grid)]), [own.tolist()]):
        with pytest.raises(InputError, match="`alphabet`"):
            many(cells, rules=rules)
    assert many([own.tolist()], rules=rules, alphabet=rules.alphabet).tolist() == right
    assert many([np.asarray(grid)], rules=rules, alphabet=Rules().alphabet).tolist() == right
    assert many([own]).tolist() == many([grid]).tolist()
    with pytest.raises(InputError, match="one alphabet"):
        many([own, np.asarray(grid)], rules=rules)
    with pytest.raises(InputError, match="'é' is not in the alphabet"):
        many([Grid.parse("élu/.../...").to_array(GAPPY.alphabet)])
