"""Each part of expert and rival earns its keep."""

import copy
import math
import pickle
import random
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest
from helpers import SCRIPTED

from wordsworth import Game, Lexicon, Rules, make_strategy, play_game, run_match
from wordsworth.engine.beliefs.calls import predict_calls
from wordsworth.engine.model import Model, solved_model
from wordsworth.engine.observation import observe
from wordsworth.engine.opponents import COMPETITIVE, ENGLISH, SPITEFUL, turns_against_chance
from wordsworth.engine.store import find_model
from wordsworth.game.lines import lines_of
from wordsworth.kernels import engine
from wordsworth.strategies import greedy
from wordsworth.strategies.expert import SOMETIMES_EXACT
from wordsworth.strategies.protocol import take_turn
from wordsworth.strategies.rival import choose_competitive

RIVAL = "rival:rollouts=8"


def share_of(spec, opponent, games):
    """Not by a match, whose seeds depend on the players' names, and so on where their files lie."""
    shares = []
    for seed in range(games):
        seat, players = seed % 2, [spec, opponent]
        winners = play_game(*(players[::-1] if seat else players), seed=seed).replay().winners
        shares.append(winners.count(seat) / len(winners))
    return fmean(shares)


def exact_values(view):
    """Of each call, as (letter, cell), best first by the values that expert starts from."""
    rules = view.rules
    heard = [rules.alphabet.index(letter) for seat, letter in view.calls if seat != view.seat]
    turns = turns_against_chance(rules, view.seat, predict_calls(heard, rules.lexicon))
    with find_model(rules)[ENGLISH].borrow() as values:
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
    for seed in range(90):
        record = play_game("greedy:slips=0.4", "random", seed=seed, rules=rules)
        views = (game.view(0) for game, move in record.positions() if move.seat == 0)
        view = next(view for view in views if len(view.legal_cells) == SOMETIMES_EXACT + 1)
        values = exact_values(view)
        call = make_strategy("expert:rollouts=3000", seed=1).call(view)
        losses_without.append(max(values.values()) - next(iter(values.values())))
        losses_with.append(max(values.values()) - values[call])
    assert fmean(losses_without) > 0.2
    assert fmean(losses_with) < 0.8 * fmean(losses_without)


def test_rival_wastes_little_spite_on_dice():
    spec = "rival:rollouts=20,spite=3"
    results = run_match(spec, "english-random", games=10, workers=1)
    assert results.pairing(spec, "english-random").score.value > 55


def test_spite_takes_points_from_the_opponent():
    def opponents_score(spite):
        spec = f"rival:rollouts=20,spite={spite}"
        return run_match(spec, "greedy", games=8, workers=1).pairing("greedy", spec).score.value

    assert opponents_score(1) < opponents_score(0) - 10


@pytest.mark.parametrize(
    ("script", "least", "games"), [("xjz", 0.43, 1000), ("q", 0.53, 4000), ("....xq", 0.5, 1000)]
)
@pytest.mark.slow
def test_greedy_holds_its_own_against_a_script(script, least, games):
    assert share_of("greedy", f"{SCRIPTED}:script={script}", games) > least


@pytest.mark.slow
def test_the_bot_that_the_docs_teach_holds_its_own_against_greedy():
    wary = f"{Path(__file__).parents[2]}/examples/better_bot.py:Wary"
    assert share_of(wary, "greedy", games=200) > 0.46


@pytest.mark.parametrize(("spec", "games"), [("greedy", 60), ("expert:rollouts=8", 12)])
def test_games_between_equals_differ(spec, games):
    endings = {play_game(spec, spec, seed=seed).replay().grids[0] for seed in range(games)}
    assert len({min(str(grid), str(grid.transposed())) for grid in endings}) >= 0.8 * games


@pytest.mark.slow
def test_rival_has_no_word_that_most_of_its_games_hold():
    grids = [play_game(RIVAL, "greedy", seed=seed).replay().grids[0] for seed in range(60)]
    words = Counter(word for grid in grids for word in {*grid.rows, *grid.columns})
    assert words.most_common(1)[0][1] <= 0.45 * len(grids)


def test_on_a_large_grid_rival_opens_with_the_rare_letters_of_a_word():
    """A new rival makes each move, as in a saved game: the grid alone must hold the plan."""
    rules, words = Rules(size=6), set()
    for seed in range(8):
        game = Game(rules)
        take_turn(make_strategy(RIVAL, seed=seed), game)
        game.place((5, 5))
        game.call("e", (5, 4))
        game.place((5, 5))
        take_turn(make_strategy(RIVAL, seed=100 + seed), game)
        first, second = game.moves[0], game.moves[-1]
        assert (first.letter in "fjkqvwxz", first.cell[0], second.cell[0]) == (True, 0, 0)
        spelled = {(move.cell[1], move.letter) for move in (first, second)}
        words.add(next(word for word in rules.lexicon.words(6) if spelled <= {*enumerate(word)}))
    assert len(words) > 2


def test_looking_ahead_finds_better_moves(monkeypatch):
    games = [play_game("greedy", "english-random", seed=seed) for seed in range(60)]
    views = [[*record.positions()][-6][0].view(0) for record in games]  # with three cells left
    exact = list(map(exact_values, views))
    monkeypatch.setattr(greedy.Greedy, "cooperative_prior", 0)

    def loss():
        calls = [make_strategy("greedy", seed=1).call(view) for view in views]
        return sum(max(values.values()) - values[c] for values, c in zip(exact, calls, strict=True))

    looking = loss()
    monkeypatch.setattr(greedy, "LATE", 0)
    assert looking < 0.7 * loss()


@pytest.mark.parametrize("layouts", ["mum", "umm"])
def test_a_rival_that_joins_a_game_takes_up_the_values_that_fit_its_grid(layouts):
    """With the model's layout for some competitive types, and for one the untrained layout."""
    weights = {"m": find_model()._weights[ENGLISH], "u": solved_model(Rules())._weights[SPITEFUL]}
    by_type = {each: weights[layout] for each, layout in zip(COMPETITIVE, layouts, strict=True)}
    model = Model(lines_of(Rules()), by_type, find_model)
    positions = play_game("greedy:model=none", "english-random", seed=1).positions()
    game = next(game for game, _ in positions if len(game.moves) == 16)
    found = choose_competitive(observe(game.view(0), None), model, random.Random(0))
    assert found == COMPETITIVE[layouts.index("u")]


@pytest.mark.parametrize("name", ["greedy", "expert:rollouts=8", RIVAL])
def test_a_player_can_be_asked_out_of_turn_and_given_another_game(name):
    player, game = make_strategy(name, seed=1), Game()
    assert player.place(game.view(0), "x") in game.view(0).legal_cells
    assert player.call(game.view(1))[1] in game.view(1).legal_cells
    small = Game(Rules(size=3))
    while not small.is_over:
        take_turn(player, small)


@pytest.mark.parametrize("name", ["greedy", "expert:rollouts=8", RIVAL])
def test_a_player_can_be_copied_in_mid_game_and_asked_to_call_at_any_time(name):
    game = Game(Rules(size=3))
    players = [make_strategy(name, seed=seat) for seat in range(2)]
    while not game.is_over:
        player, view = players[game.to_move], game.view(game.to_move)
        copies = copy.deepcopy(player), pickle.loads(pickle.dumps(player))
        assert copies[0].call(view) == copies[1].call(view)
        take_turn(player, game)
