import copy
import pickle
import random
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import GREEK, variants

from wordsworth import (
    Game,
    Games,
    Grid,
    IllegalMoveError,
    InputError,
    Rules,
    move_values,
    score_many,
)


def move_at_random(games):
    if games.pending_letters is None:
        games.call(games.random_letters(), games.random_cells())
    else:
        games.place(games.random_cells())


def played(games):
    while not games.is_over:
        move_at_random(games)
    return games


def assert_same(games, singles):
    rules, size = games.rules, games.rules.size
    for number, game in enumerate(singles):
        if game.to_move is None and not game.is_over:
            game.roll(rules.alphabet[games.pending_letters[number]])
        assert (games.to_move, games.is_over) == (game.to_move, game.is_over)
        assert tuple(map(Grid.from_array, games.grids[number])) == game.grids
        assert tuple(games.scores()[number]) == game.scores
        assert [rules.alphabet[each] for each in games.calls[number]] == [
            call.letter for call in game.calls
        ]
        for seat in range(rules.players):
            assert games.view(number, seat) == game.view(seat)
        pending = games.pending_letters
        assert game.pending_letter == (None if pending is None else rules.alphabet[pending[number]])
        legal = [divmod(cell, size) for cell in np.flatnonzero(games.legal_cells[number])]
        assert legal == ([] if game.is_over else game.view(game.to_move).legal_cells)


def move(game, letters, cells):
    if letters is None:
        game.place(cells)
    else:
        game.call(letters, cells)


@given(variants(), st.integers(0, 2**32))
def test_games_follow_game_and_refuse_what_it_refuses(rules, seed):
    rng, games = random.Random(seed), Games(2, rules, seed=seed)
    singles = [Game(rules, manual_die=True) for _ in range(2)]
    assert_same(games, singles)
    while not games.is_over:
        calling = (games.pending_letters is None) != (rng.random() < 0.05)
        letters, cells = games.random_letters() if calling else None, games.random_cells()
        if rng.random() < 0.3:
            cells[rng.randrange(2)] = rng.randrange(rules.size**2)
        after = [game.copy() for game in singles]
        try:
            for number, game in enumerate(after):
                letter = rules.alphabet[letters[number]] if calling else None
                move(game, letter, divmod(int(cells[number]), rules.size))
        except IllegalMoveError:
            with pytest.raises(IllegalMoveError):
                move(games, letters, cells)
        else:
            move(games, letters, cells)
            singles = after
        assert_same(games, singles)


@pytest.mark.parametrize(
    ("letters", "cells", "error", "cause"),
    [
        ([0, 26], 1, IllegalMoveError, "game 1 has no letter 26"),
        (0, [-1, 1], IllegalMoveError, "game 0 has no cell -1"),
        (0, [1, 257], IllegalMoveError, "game 1 has no cell 257"),  # which is 1 as a byte
        (0, [1, 0], IllegalMoveError, "in game 1, cell 0 of seat 1 is taken"),
        (0, [1, 2, 3], InputError, r"shape \(2,\), not \(3,\)"),
        (0, [[1, 2], [3]], InputError, "`cells` must be whole numbers"),
        (0, [1.0, 2.0], InputError, "`cells` must be whole numbers"),
        ("e", 1, InputError, "`letters` must be whole numbers"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(letters, cells, error, cause):
    games = Games(2)
    games.call(4, 0)
    games.place(0)
    before = pickle.dumps(games)
    with pytest.raises(error, match=cause):
        games.call(letters, cells)
    assert pickle.dumps(games) == before


def test_the_callers_row_binds():
    games = Games(2, Rules(follow_row=True))
    games.call(4, [0, 12])
    assert games.called_rows.tolist() == [[0], [2]]
    with pytest.raises(IllegalMoveError, match=r"in game 1, .* row, 2, and cell 1 is not"):
        games.place(1)


def test_no_move_follows_the_end_but_a_reset_starts_other_games():
    games = played(Games(3, Rules(players=1), seed=1))
    first = games.grids
    for action in (lambda: games.place(0), lambda: games.call(0, 0), games.random_cells):
        with pytest.raises(IllegalMoveError, match="over"):
            action()
    games.reset()
    assert (games.grids == 255).all()
    assert (played(games).grids != first).any()
    assert (played(Games(3, Rules(players=1), seed=1)).grids == first).all()


def test_the_draws_are_fair():
    games = Games(20_000, Rules(random_first=True, die="english"), seed=1)
    shares = np.bincount(games.pending_letters) / len(games)
    assert shares[[4, 16]] == pytest.approx([0.11, 0.002], abs=0.006)
    assert np.bincount(games.random_cells()) / len(games) == pytest.approx([0.04] * 25, abs=0.005)


def test_arrays_and_copies_are_left_alone_by_later_moves():
    games, letters = Games(2), np.array([1, 2], np.uint8)
    grids, twin = games.grids, copy.copy(games)
    games.call(letters, 0)
    letters[:] = games.grids[:] = games.pending_letters[:] = 9
    assert (grids == 255).all() and (twin.grids == 255).all()
    assert games.grids[:, 0, 0, 0].tolist() == games.pending_letters.tolist() == [1, 2]


def test_grids_carry_another_alphabet():
    games = played(Games(50, Rules(size=3, lexicon=GREEK), seed=1))
    assert (score_many(games.grids[:, 1], rules=games.rules) == games.scores()[:, 1]).all()
    assert games.scores().any()


def test_memory_grows_no_faster_than_the_games():
    def peak(count):
        tracemalloc.start()
        played(Games(count)).scores()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(20_000) <= 10 * peak(2000) < 20_000 * 200


@pytest.mark.parametrize("rules", [Rules(), Rules(size=3, players=3, follow_row=True)])
def test_the_values_of_every_move_in_every_game(rules):
    games = Games(2, rules, seed=1)
    while not games.is_over:
        each = [move_values(games.view(game, games.to_move)) for game in range(2)]
        np.testing.assert_array_equal(move_values(games), each)
        assert (np.isfinite(each).any(axis=1).reshape(2, -1) == games.legal_cells).all()
        move_at_random(games)
    assert np.isnan(move_values(games)).all()
