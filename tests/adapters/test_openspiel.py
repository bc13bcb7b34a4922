import copy
import itertools
import pickle
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import GREEK, variants

from wordsworth import IllegalMoveError, InputError, Lexicon, Rules, load_games, play_game

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python.observation import make_observation  # noqa: E402

from wordsworth.adapters.openspiel import StrategyBot, make_game  # noqa: E402

SEEDS = st.integers(0, 2**32)
DATA = Path(__file__).parents[1] / "data"
VARIANTS = {
    "usual": Rules(),
    "solo": Rules(size=3, players=1, die="english", random_first=True, follow_row=True),
    "three": Rules(size=3, players=3),
    "six": Rules(size=3, players=6, open_grids=True),
    "stray": Rules(size=3, players=3, follow_row=True, random_first=True),
    "large": Rules(size=6, players=1, lexicon="common", scoring="disjoint"),
    "points": Rules(size=4, points={2: 1, 4: 9}, scoring="all"),
    "one length": Rules(size=3, points={3: 5}),
    "house words": Rules(size=3, clean=True, allow=["zax", "qat"], exclude="true"),
    "own list": Rules(size=3, lexicon=GREEK, players=1, die="english", allow="ααα"),
    "own scores": Rules(size=3, lexicon=Lexicon({"cat": 90, "act": -3, "a": 1}), exclude="act"),
    "folded": Rules(size=3, lexicon=Lexicon.load("common", fold_accents=True, clean=True)),
}


def played(game, actions, seed=1, letters=None):
    """The state after some random actions, or at the end. It uses only the first `letters`."""
    state, rng = game.new_initial_state(), random.Random(seed)
    while len(state.history()) < actions and not state.is_terminal():
        legal = state.legal_actions()
        if letters and not state.game.pending_letter:
            legal = legal[: letters * len(legal) // len(game.rules.alphabet)]
        state.apply_action(rng.choice(legal))
    return state


def after(game, *moves):
    """Moves are written as OpenSpiel shows them."""
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


@pytest.mark.parametrize("name", VARIANTS)
def test_random_simulations(name):
    game = make_game(VARIANTS[name], observe_rows=name == "stray")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def reloaded(game):
    return pyspiel.load_game(str(game))


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("travel", [pickled, copy.copy, copy.deepcopy, reloaded])
def test_a_game_keeps_its_rules(name, travel):
    game = make_game(VARIANTS[name], observe_rows=True)
    other = travel(game)
    assert (other.rules, str(other)) == (VARIANTS[name], str(game))
    assert other.num_players() == game.rules.players
    assert other.observation_tensor_shape() == game.observation_tensor_shape()


def serialised(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


@pytest.mark.parametrize("name", ["solo", "stray", "own list"])
@pytest.mark.parametrize("travel", [pickled, copy.copy, copy.deepcopy, serialised])
def test_a_state_goes_on_apart_from_its_copy(name, travel):
    state = played(make_game(VARIANTS[name]), 7)
    other, before = travel(state), str(state)
    assert (other.history(), other.game.rules) == (state.history(), VARIANTS[name])
    action = other.legal_actions()[-1]
    other.apply_action(action)
    assert str(state) == before != str(other) == str(state.child(action))


def test_a_list_keeps_its_spelling_and_outlives_its_file():
    path = Path("a, b=(c).txt")
    path.write_text("ijsje\nbijl\nvrij\nélan\n", encoding="utf-8")
    rules = Rules(size=3, lexicon=Lexicon.load(path, spell="ij=ĳ", fold_accents=True))
    text = str(make_game(rules))
    path.unlink()
    lexicon = pyspiel.load_game(text).rules.lexicon
    assert (lexicon, lexicon.name) == (rules.lexicon, rules.lexicon.name)
    assert lexicon.spell("IJé") == "ĳe"


@pytest.mark.parametrize("name", ["play-v1-hebrew.jsonl", "play-v2.jsonl"])
def test_the_rules_of_a_saved_game(name):
    [record] = load_games(DATA / name)
    assert reloaded(make_game(record.rules)).rules == record.rules


FRESH = """
import pickle, sys
state, text = pickle.load(sys.stdin.buffer)  # before anything has registered the game
import pyspiel
game, other = pyspiel.deserialize_game_and_state(text)
pickle.dump([(each.game.rules, str(each)) for each in (state, other)], sys.stdout.buffer)
"""


def test_states_reach_a_fresh_process_which_exits_cleanly():
    rules = Rules(size=3, players=3, lexicon=GREEK, random_first=True)
    state = played(make_game(rules), 9)
    sent = pickle.dumps((state, pyspiel.serialize_game_and_state(state.get_game(), state)))
    answer = subprocess.check_output([sys.executable, "-c", FRESH], input=sent)
    assert pickle.loads(answer) == [(rules, str(state))] * 2


# Users store these, so this one must always load.
PACKED = (
    "packed1:eJxVi0EKwzAMBL8S9uxDr_FXSglClmlAtUPk1C3Bf49OhR53ZvYEqdaOeAdxwyP47vS1hVWoIGZSk4D_JR"
    "_WI4mfvM9V00LMUpr9ikIv12hPmXrd06SrNQTUnKXY-nZXDtUA47qL304wNcT5NpxtoupojAuh_jXU"
)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("wordsworth", {}),
        ("wordsworth_solo", {"players": 1}),
        ("wordsworth(size=3,points=usual)", {"size": 3}),
        ("wordsworth(players=3,points=2:1 3:5)", {"players": 3, "points": {2: 1, 3: 5}}),
        ("wordsworth(clean=True,allow=zax qat)", {"clean": True, "allow": ["qat", "zax"]}),
        (f"wordsworth(words={PACKED})", {"lexicon": Lexicon({"cat": 90}), "allow": "act"}),
    ],
)
def test_parameters(text, options):
    assert pyspiel.load_game(text).rules == Rules(**options)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"points": "3=3"}, "`points` is written as in"),
        ({"points": "3:3 3:4"}, "length 3 twice"),
        ({"size": 9}, "from 3 to 6"),
        ({"words": make_game(Rules(size=3, lexicon=GREEK)).get_parameters()["words"][:-9]}, "cut"),
    ],
)
def test_bad_parameters(parameters, cause):
    with pytest.raises(InputError, match=cause):
        pyspiel.load_game("wordsworth", parameters)


def test_an_illegal_action_changes_nothing():
    state = make_game(Rules(players=1, random_first=True)).new_initial_state()
    with pytest.raises(IllegalMoveError, match="the die has no action 26"):
        state.apply_action(26)
    assert (state.history(), state.game.calls) == ([], ())


def test_the_top_utility_allows_for_short_words_that_outscore_long_ones():
    rules = Rules(players=1, lexicon=Lexicon(["aaa"]), points={3: 5, 5: 6}, scoring="maximal")
    game = make_game(rules)
    assert played(game, 99, letters=1).returns() == [game.max_utility()] == [150]
    assert make_game(Rules(players=1, scoring="maximal")).max_utility() == 100


def observed(state, player, *, public=True, private="SINGLE_PLAYER", recall=False):
    kind = pyspiel.IIGObservationType(
        public_info=public,
        perfect_recall=recall,
        private_info=getattr(pyspiel.PrivateInfoType, private),
    )
    observer = make_observation(state.get_game(), kind)
    observer.set_from(state, player)
    return observer.string_from(state, player), observer.tensor.tolist()


def changes(first, second, **kind):
    """Whether seat 0's string differs between two states, and whether its tensor does."""
    pairs = zip(observed(first, 0, **kind), observed(second, 0, **kind), strict=True)
    return tuple(one != other for one, other in pairs)


@pytest.mark.parametrize("open_grids", [False, True])
@pytest.mark.parametrize("private", ["NONE", "SINGLE_PLAYER", "ALL_PLAYERS"])
def test_observers_show_just_the_grids_that_their_type_allows(open_grids, private):
    game = make_game(Rules(size=3, open_grids=open_grids))
    state = after(game, "e A1", "e A1")
    own_moved, other_moved = after(game, "e B2", "e A1"), after(game, "e A1", "e B2")
    for public, recall in itertools.product([False, True], repeat=2):
        kind = {"public": public, "private": private, "recall": recall}
        sees_own = public if open_grids else private != "NONE"
        sees_other = public if open_grids else private == "ALL_PLAYERS"
        assert changes(state, own_moved, **kind) == (sees_own, sees_own)
        assert changes(state, other_moved, **kind) == (sees_other, sees_other)


def test_calls_and_rows_are_public():
    game = make_game(Rules(size=3, follow_row=True))
    for other in ("t A1", "e A2"):
        states = after(game, "e A1"), after(game, other)
        assert changes(*states, private="NONE") == (True, True)
        assert changes(*states, private="NONE", public=False) == (False, False)


def test_it_is_public_whether_the_mover_is_to_call_or_to_place():
    game = make_game(Rules(size=3))
    placing, calling = after(game, "e A1"), after(game, "e A1", "e A1")
    assert changes(placing, calling, private="NONE") == (True, True)


def test_a_players_own_grid_comes_first():
    state = after(make_game(Rules(size=3, open_grids=True)), "e A1", "e C3")
    assert state.observation_string(1) == "1 .../.../..e e 1 e../.../..."


def test_only_perfect_recall_keeps_the_order_of_moves():
    game = make_game(Rules(size=3))
    first = after(game, "e A1", "e A1", "e B2", "e B2")
    second = after(game, "e B2", "e A1", "e B2", "e A1")
    assert changes(first, second) == (False, False)
    assert changes(first, second, recall=True) == (True, True)


def test_the_tensor_has_the_rows_on_request():
    rules = Rules(size=3, follow_row=True)
    usual, with_rows = make_game(rules), make_game(rules, observe_rows=True)
    assert usual.observation_tensor_shape() == [2, 9, 26]
    assert with_rows.observation_tensor_shape() == [5, 9, 26]
    planes = np.reshape(after(with_rows, "e A3").observation_tensor(1), (5, 9, 26))
    assert np.argwhere(planes).tolist() == [[1, 0, 4], [4, 0, 4]]
    assert after(usual, "e A3").observation_tensor(1) == planes[:2].ravel().tolist()


def test_observers_from_cpp():
    game = make_game(Rules(size=3))
    state = after(game, "e A1")
    kind = pyspiel.IIGObservationType(perfect_recall=True)
    observation = pyspiel._Observation(game, pyspiel.Game.make_observer(game, kind, {}))
    assert observation.string_from(state, 0) == state.information_state_string(0)


def check_resampling(state, player, seed):
    other = state.resample_from_infostate(player, random.Random(seed).random)
    assert other.information_state_string(player) == state.information_state_string(player)
    assert observed(other, player, recall=True) == observed(state, player, recall=True)
    assert len(other.history()) == len(state.history())
    return other


@settings(max_examples=40)
@given(variants(), st.integers(0, 60), SEEDS)
def test_resampling_keeps_all_that_a_player_knows(rules, actions, seed):
    state = played(make_game(rules), actions, seed, letters=2)
    check_resampling(state, seed % rules.players, seed)


@pytest.mark.parametrize("players", [2, 3])
def test_resampling_keeps_the_rows_after_a_stray_first_letter(players):
    game = make_game(Rules(size=3, players=players, follow_row=True, random_first=True))
    for actions, player in itertools.product(range(9 * players + 2), range(players)):
        check_resampling(played(game, actions, seed=actions), player, seed=player)


def test_resampling_reaches_every_hidden_cell():
    state = after(make_game(Rules(size=3, follow_row=True)), "e A2", "e A2")
    grids = {str(check_resampling(state, 0, seed).game.grids[1]) for seed in range(30)}
    assert grids == {".../e../...", ".../.e./...", ".../..e/..."}


@pytest.mark.parametrize("name", ["solo", "stray", "own list"])
def test_ismcts_plays_the_variants(name):
    rules = VARIANTS[name]
    record = play_game(*["ismcts:simulations=3"] * rules.players, rules=rules, seed=1)
    assert record.forfeit is None
    assert record.replay().is_over


def test_our_strategies_are_bots():
    state = pyspiel.load_game("wordsworth").new_initial_state()
    bots = [StrategyBot("greedy", seed=1), pyspiel.make_uniform_random_bot(1, 1)]
    assert pyspiel.evaluate_bots(state, bots, 1) == [1, -1]


@pytest.mark.parametrize("random_first", [False, True])
@pytest.mark.parametrize("open_grids", [False, True])
def test_a_game_declares_only_the_chance_and_secrets_that_it_has(open_grids, random_first):
    rules = Rules(size=3, open_grids=open_grids, random_first=random_first)
    for game in (make_game(rules), pyspiel.load_game(str(make_game(rules)))):
        kind = game.get_type()
        assert (kind.information == kind.Information.PERFECT_INFORMATION) == open_grids
        assert (kind.chance_mode == kind.ChanceMode.DETERMINISTIC) != random_first


def test_alpha_beta_search_takes_a_game_with_open_grids():
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = make_game(Rules(size=3, open_grids=True))
    state = game.new_initial_state()
    while len(state.history()) < 16:
        state.apply_action(state.legal_actions()[0])
    value, action = alpha_beta_search(game, state)
    assert value in (-1, 0, 1)
    assert action in state.legal_actions()
