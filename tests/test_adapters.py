import random

import pytest

from wordsworth import IllegalMoveError, Rules


@pytest.fixture
def pyspiel():
    module = pytest.importorskip("pyspiel")
    import wordsworth.adapters.openspiel  # noqa: F401

    return module


@pytest.mark.parametrize(
    "name",
    [
        "wordsworth",
        "wordsworth_solo",
        "wordsworth(size=3,players=3,random_first=True,follow_row=True)",
    ],
)
def test_openspiel_random_simulations(pyspiel, name):
    game = pyspiel.load_game(name)
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)
    assert game.new_initial_state().game.rules.players == game.num_players()


def test_information_states_hide_the_other_grid(pyspiel):
    state, rng = pyspiel.load_game("wordsworth").new_initial_state(), random.Random(1)
    for _ in range(15):
        state.apply_action(rng.choice(state.legal_actions()))
    other = state.resample_from_infostate(0, rng.random)
    assert other.information_state_string(0) == state.information_state_string(0)
    assert other.observation_tensor(0) == state.observation_tensor(0)
    assert other.information_state_string(1) != state.information_state_string(1)


def test_our_strategies_are_openspiel_bots(pyspiel):
    from wordsworth.adapters.openspiel import StrategyBot

    state = pyspiel.load_game("wordsworth").new_initial_state()
    bots = [StrategyBot("greedy", seed=1), pyspiel.make_uniform_random_bot(1, 1)]
    assert pyspiel.evaluate_bots(state, bots, 1) == [1, -1]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "rules", [Rules(), Rules(players=1), Rules(size=3, players=3, open_grids=True)]
)
def test_pettingzoo(rules):
    checks = pytest.importorskip("pettingzoo.test")
    from wordsworth.adapters.pettingzoo import env

    checks.api_test(env(rules), num_cycles=60)
    checks.seed_test(lambda: env(rules))
    table = env(rules)
    table.reset(seed=1)
    with pytest.raises(IllegalMoveError):
        table.step(10**6)
