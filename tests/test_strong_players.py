"""Each part of expert and rival earns its keep."""

import math
import random
from statistics import fmean

import pytest

from wordsworth import Game, Lexicon, Rules, make_strategy, play_game, run_match
from wordsworth.engine.callers import predict_calls, turns_against_chance
from wordsworth.engine.particle_filter import PARTICLES, ParticleFilter
from wordsworth.engine.valuation import best_values
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine
from wordsworth.strategies.expert import SOMETIMES_EXACT


def exact_values(view):
    """Of each call, as (letter, cell), best first by the values that expert starts from."""
    rules = view.rules
    heard = [rules.alphabet.index(letter) for seat, letter in view.calls if seat != view.seat]
    turns = turns_against_chance(rules, view.seat, predict_calls(heard, rules.lexicon))
    with best_values(rules).borrow() as values:
        search = engine.Expectimax(values, turns, lines_of(rules).cells(view.grid))
        ranked = search.ranked_moves(engine.ANY, engine.ANY, engine.MAX_MOVES, distinct=False)
        moves, depth = [move[1:] for move in ranked], len(view.legal_cells)
        exact = search.search(
            moves, depth, pruning=True, all_exact=True, most_nodes=2**60, deadline=math.inf
        )
    return {
        (rules.alphabet[letter], divmod(cell, rules.size)): value
        for (cell, letter), value in zip(moves, exact, strict=True)
    }


def test_rollouts_find_better_moves_than_the_values_that_they_start_from():
    """One cell before the exact endgame begins, where the true values can still be had."""
    rng, letters = random.Random(1), "αβγδε"
    words = {"".join(rng.choices(letters, k=rng.choice((3, 4)))) for _ in range(70)}
    rules = Rules(size=4, lexicon=Lexicon(words), points={3: 3, 4: 10})
    losses_without, losses_with = [], []
    for seed in range(30):
        record = play_game("greedy:slips=0.4", "random", seed=seed, rules=rules)
        views = (game.view(0) for game, move in record.positions() if move.seat == 0)
        view = next(view for view in views if len(view.legal_cells) == SOMETIMES_EXACT + 1)
        values = exact_values(view)
        call = make_strategy("expert:rollouts=3000", seed=1).call(view)
        losses_without.append(max(values.values()) - next(iter(values.values())))
        losses_with.append(max(values.values()) - values[call])
    assert fmean(losses_without) > 0.2
    assert fmean(losses_with) < 0.7 * fmean(losses_without)


def view_after(turns, opponent, seed):
    """Seat 0's view of a game against an opponent, and that opponent's real grid."""
    positions = play_game("greedy", opponent, seed=seed).positions()
    game = next(game for game, _ in positions if len(game.moves) == 2 * turns)
    return game.view(0), game.grids[1]


def belief_after(turns, view):
    return ParticleFilter(1, seed=0).belief(view, turns, best_values(view.rules))


@pytest.mark.parametrize(
    ("opponent", "least", "most"), [("greedy", 0.85, 1), ("english-random", 0, 0.35)]
)
def test_trust_goes_to_opponents_whose_calls_the_particles_predict(opponent, least, most):
    trusts = [belief_after(18, view_after(18, opponent, seed)[0]).trust for seed in range(8)]
    assert least < fmean(trusts) < most


def test_particles_come_close_to_the_hidden_grid():
    shares = []
    for seed in range(8):
        view, hidden = view_after(12, "greedy", seed)
        real = lines_of(view.rules).cells(hidden)
        particles = belief_after(12, view).particles
        grids = [particles[start : start + 25] for start in range(0, len(particles), 25)]
        assert len(grids) == PARTICLES
        assert all(sorted(grid) == sorted(real) for grid in grids)
        # A grid and its transpose are equally good, so no call can tell them apart.
        either = real, lines_of(view.rules).cells(hidden.transposed())
        shares += [max(letters_in_common(grid, one) for one in either) / 12 for grid in grids]
    assert fmean(shares) > 0.7


def letters_in_common(grid, other):
    return sum(a == b != 255 for a, b in zip(grid, other, strict=True))


def test_the_filter_catches_up_and_goes_back_to_the_same_beliefs():
    view, following = view_after(14, "greedy", 1)[0], ParticleFilter(1, seed=0)
    for turns in (3, 4, 14, 9):
        assert following.belief(view, turns, best_values(view.rules)) == belief_after(turns, view)


def test_the_filter_sees_an_open_grid_without_the_letter_still_to_be_placed():
    game = Game(Rules(open_grids=True))
    game.call("a", (2, 2))
    game.place((0, 1))
    game.call("b", (4, 4))
    seen = lines_of(game.rules).grid(belief_after(1, game.view(0)).particles)
    assert str(seen) == ".a.../...../...../...../....."


def test_rival_wastes_little_spite_on_dice():
    spec = "rival:rollouts=20,spite=3"
    results = run_match(spec, "english-random", games=16, workers=1)
    assert results.pairing(spec, "english-random").score.value > 60


def test_spite_takes_points_from_the_opponent():
    def opponents_score(spite):
        spec = f"rival:rollouts=20,spite={spite}"
        return run_match(spec, "greedy", games=10, workers=1).pairing("greedy", spec).score.value

    assert opponents_score(1) < opponents_score(0) - 10
