import pickle

import numpy as np
import pytest
from random_games import GREEK

from wordsworth import IllegalMoveError, InputError, Rules, WordsworthError, make_strategy

checks = pytest.importorskip("pettingzoo.test")

from wordsworth.adapters.pettingzoo import env  # noqa: E402

STRAY = Rules(size=3, players=3, follow_row=True, random_first=True)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": Rules(players=1)},
        {"rules": Rules(size=3, players=3, open_grids=True, lexicon=GREEK)},
        {"rules": STRAY, "observe_rows": True},
        {"rules": Rules(size=3), "opponent": "random"},
        {"rules": STRAY, "opponent": "random", "seat": 1, "observe_rows": True},
    ],
)
def test_pettingzoos_own_checks(options):
    checks.api_test(env(**options), num_cycles=60)
    checks.seed_test(lambda: env(**options), num_cycles=30)


@pytest.mark.parametrize("opponent", [None, "random"])
def test_an_illegal_action_changes_nothing(opponent):
    table = env(opponent=opponent)
    table.reset(seed=1)
    with pytest.raises(IllegalMoveError):
        table.step(10**6)
    assert table.unwrapped.game.moves == ()


@pytest.mark.parametrize(
    ("options", "planes", "ones"),
    [({}, 2, [[1, 0, 4]]), ({"observe_rows": True}, 5, [[1, 0, 4], [4, 0, 4]])],
)
def test_the_observation_has_the_rows_on_request(options, planes, ones):
    table = env(Rules(size=3, follow_row=True), **options)
    table.reset()
    table.step(4 * 9 + 6)  # E, in the last row
    observation = table.observe("player_1")["observation"]
    assert observation.shape == (planes, 9, 26)
    assert np.argwhere(observation).tolist() == ones


def episode(table, seed=None):
    """Take the first legal action each time. Returns each turn's agent, reward and info."""
    table.reset(seed=seed)
    turns = []
    for agent in table.agent_iter():
        observation, reward, over, _, info = table.last()
        turns.append((agent, reward, info))
        table.step(None if over else observation["action_mask"].argmax())
    return turns


@pytest.mark.parametrize("seat", [0, 1])
def test_the_learner_plays_one_seat_against_a_strategy(seat):
    table, agent = env(opponent="greedy", seat=seat), f"player_{seat}"
    *moves, end = episode(table, seed=1)
    game = table.unwrapped.game
    assert table.possible_agents == [agent]
    assert moves == [(agent, 0, {})] * 25
    assert end == (agent, -1, {"score": game.scores[seat]})
    assert game.winners == (1 - seat,)


def test_a_seed_settles_the_opponents_in_the_games_that_follow():
    def two_games(table, seed):
        episode(table, seed)
        first = table.unwrapped.game.moves
        episode(table)
        return first, table.unwrapped.game.moves

    table = env(Rules(size=3, players=3), opponent="random")
    twin = pickle.loads(pickle.dumps(table))
    first, second = two_games(table, 1)
    assert first != second
    assert two_games(twin, 1) == (first, second) != two_games(table, 2)


def test_an_opponent_is_prepared_once():
    prepared = []

    class Prepared(type(make_strategy("random"))):
        def prepare(self, rules):
            prepared.append(rules)

    episode(env(STRAY, opponent=Prepared))
    assert prepared == [STRAY]


class OffTheGrid:
    def call(self, view):
        return "e", (9, 9)

    def place(self, view, letter):
        return 9, 9


def test_an_opponents_failure_is_not_blamed_on_the_learner():
    table = env(opponent=OffTheGrid)
    table.reset()
    with pytest.raises(WordsworthError, match="the opponent in seat 1 failed") as raised:
        table.step(0)
    assert not isinstance(raised.value, IllegalMoveError)
    with pytest.raises(WordsworthError, match="reset the environment"):
        table.step(1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seat": 1}, "`seat` needs an `opponent`"),
        ({"opponent": "random", "seat": 2}, "from 0 to 1"),
        ({"opponent": "random", "rules": Rules(players=1)}, "no seat for an `opponent`"),
        ({"opponent": "gredy"}, "there is no strategy 'gredy'"),
        ({"observe_rows": "yes"}, "observe_rows"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        env(**options)
