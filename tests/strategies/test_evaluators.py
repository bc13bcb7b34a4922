"""A user's own values in the built-in searches."""

import functools
import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import GREEK, move_at_random, positions, variants

from wordsworth import (
    Game,
    Grid,
    InputError,
    Rules,
    evaluate,
    hint,
    make_strategy,
    play_game,
    run_match,
    score,
    score_many,
)
from wordsworth.engine import store
from wordsworth.engine.observation import observe
from wordsworth.engine.search import batched
from wordsworth.engine.search.batched import BatchedSearch

SEARCHES = ["greedy", "expectimax", "expert:rollouts=20"]
SMALL = Rules(size=3, lexicon=GREEK)


def arbitrary(grids):
    """Values with no pattern, and hardly a tie."""
    weights = np.sqrt(np.arange(2, grids[0].size + 2))
    return np.sin(grids.reshape(len(grids), -1) @ weights)


def plain_value(grid, view, chances, depth):
    rules = view.rules
    if grid.is_full:
        return score(grid, rules=rules).total
    if depth == 0:
        return arbitrary(grid.to_array(rules.alphabet)[None])[0]
    best = [
        max(plain_value(grid.with_letter(c, a), view, chances, depth - 1) for c in grid.empty_cells)
        for a in rules.alphabet
    ]
    is_ours = rules.callers[-len(grid.empty_cells)] == view.seat
    return max(best) if is_ours else np.dot(best, chances)


@settings(max_examples=25)
@given(variants(sizes=[3], lexicon=GREEK), st.integers(0, 999), st.integers(1, 3))
def test_expectimax_against_plain_python(rules, seed, depth):
    late = [game for game in positions(rules, seed) if game.to_move is not None][-6:]
    game, chances = random.Random(seed).choice(late), (0.5, 0.3, 0.2)
    view = game.view(game.to_move)
    search = BatchedSearch(arbitrary, observe(view, game.pending_letter), chances)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batched, "GRIDS_AT_ONCE", 40)
        found = search.expectimax(search.legal_moves(), depth)
    expected = {
        (row * 3 + column, rules.alphabet.index(letter)): plain_value(
            view.grid.with_letter((row, column), letter), view, chances, depth - 1
        )
        for letter in game.pending_letter or rules.alphabet
        for row, column in view.legal_cells
    }
    assert found == pytest.approx(expected)


def test_rollouts_on_true_values_have_no_noise():
    game, rng, chances = Game(SMALL), random.Random(1), (0.5, 0.3, 0.2)
    for _ in range(10):
        move_at_random(game, rng)
    view = game.view(game.to_move)

    def true_values(grids):
        return [plain_value(Grid.from_array(grid), view, chances, 9) for grid in grids]

    search = BatchedSearch(true_values, observe(view, None), chances)
    values = search.move_values()
    totals, count = search.totals(list(values), 3, math.inf)
    assert count == 3 and len(set(values.values())) > 2
    assert [total / 3 for total in totals] == pytest.approx(list(values.values()))


@pytest.mark.parametrize("spec", SEARCHES)
def test_each_search_goes_by_the_evaluator_in_large_batches(spec):
    sizes = []

    def q_in_the_corner(grids):
        assert grids.dtype == np.uint8 and grids.shape[1:] == (4, 4)
        sizes.append(len(grids))
        values = grids[:, 3, 0] == 16
        grids[:] = 0  # which must do the search no harm
        return values

    view = Game(Rules(size=4)).view(0)
    player = make_strategy(spec, seed=1, evaluator=q_in_the_corner)
    assert player.call(view) == ("q", (3, 0))
    assert min(sizes) > 5 and 400 < max(sizes) <= batched.GRIDS_AT_ONCE


@pytest.mark.parametrize("spec", SEARCHES)
def test_ties_go_anywhere(spec):
    players = [make_strategy(spec, seed=seed, evaluator=score_many) for seed in range(8)]
    calls = [player.call(Game(Rules(size=3)).view(0)) for player in players]
    assert len({cell for _, cell in calls}) > 2


def test_a_players_name_has_its_evaluator():
    player = make_strategy("greedy", evaluator=arbitrary)
    assert play_game(player, "random", rules=SMALL).players[0] == "Greedy(evaluator=arbitrary)"


def test_searching_improves_on_the_evaluator():
    rules = Rules(size=4)
    words_so_far = functools.partial(score_many, rules=rules)
    greedy, expert = (
        functools.partial(make_strategy, spec, evaluator=words_so_far)
        for spec in ("greedy", "expert:rollouts=60")
    )
    means = [
        run_match(each, "random", games=16, rules=rules, seed=1, workers=1).standings[0].score.value
        for each in (greedy, expert)
    ]
    assert 10 < means[0] < means[1] - 3


@pytest.mark.parametrize("spec", [*SEARCHES, "expectimax:seconds=0.002", "expert:seconds=0.002"])
def test_an_evaluator_needs_no_model_under_any_rules(spec, monkeypatch):
    monkeypatch.delattr(store.Models, "get")
    rules = Rules(size=3, players=3, follow_row=True, random_first=True, lexicon=GREEK)
    player = functools.partial(make_strategy, spec, evaluator=arbitrary)
    record = play_game(player, "random", player, rules=rules, seed=1)
    assert record.forfeit is None and record.replay().is_over


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda grids: 1.0, "one number for each of its 650 grids"),
        (lambda grids: grids, r"shape \(650, 5, 5\)"),
        (lambda grids: None, "one number for each"),
        (lambda grids: ["good"] * len(grids), "list, not numbers"),
        (lambda grids: np.full(len(grids), np.nan), "returned nan"),
    ],
)
def test_a_wrong_answer_is_refused(answer, cause):
    with pytest.raises(InputError, match=cause):
        make_strategy("greedy", evaluator=answer).call(Game().view(0))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: make_strategy("expert", model=arbitrary), "as the evaluator of"),
        (lambda: hint(Grid.empty(), model=arbitrary), "as the `evaluator` of"),
        (lambda: make_strategy("greedy:evaluator=exact"), "must be a function"),
        (lambda: make_strategy("greedy:model=none", evaluator=arbitrary), "not both"),
        (lambda: make_strategy("rival", evaluator=arbitrary), "no option 'evaluator'"),
        (lambda: evaluate(Grid.empty(), method="exact", model="none"), "goes with"),
    ],
)
def test_mistaken_options(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_a_model_is_never_ignored():
    grid = "crams/...../...../...../....."
    assert evaluate(grid, model="none") == evaluate(grid, model="none", method="learned")
    assert evaluate(grid, model="none") != evaluate(grid) == evaluate(grid, method="exact")
