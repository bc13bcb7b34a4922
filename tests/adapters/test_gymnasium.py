import numpy as np
import pytest
from random_games import GREEK

from wordsworth import IllegalMoveError, InputError, Rules, WordsworthError
from wordsworth.adapters import encoding

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env  # noqa: E402

NAME = "wordsworth.adapters.gymnasium:Wordsworth-v0"
STRAY = Rules(size=3, players=3, follow_row=True, random_first=True, open_grids=True)
VARIANTS = [
    {},
    {"opponent": "greedy", "reward": "win"},
    {"rules": Rules(players=1)},
    {"rules": Rules(size=3, lexicon=GREEK), "opponent": "random", "seat": 1},
    {"rules": STRAY, "opponent": "sleepy", "seat": 1, "observe_rows": True},
]


def first_legal(observations):
    return observations["action_mask"].argmax(axis=1)


def episode(envs, seed=None):
    """The last step's result."""
    observations, _ = envs.reset(seed=seed)
    while True:
        observations, *rest = envs.step(first_legal(observations))
        if rest[1].all():
            return observations, *rest


@pytest.mark.filterwarnings("error", "ignore:an action was outside")
@pytest.mark.parametrize("options", VARIANTS)
def test_gymnasiums_own_checks(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


@pytest.mark.parametrize("options", VARIANTS)
def test_observations_and_masks_are_those_of_the_other_adapters(options):
    envs = gymnasium.make_vec(NAME, num_envs=3, **options)
    observations, _ = envs.reset(seed=1)
    games, seat, rows = envs.unwrapped.games, options.get("seat", 0), "observe_rows" in options
    for _ in games.rules.callers:
        assert observations in envs.observation_space
        for game in range(3):
            view = games.view(game, seat)
            planes = encoding.observation(view, observe_rows=rows)
            np.testing.assert_array_equal(observations["observation"][game], planes)
            letters = games.rules.alphabet if games.pending_letters is None else view.calls[-1][1]
            moves = [(letter, cell) for letter in letters for cell in view.legal_cells]
            actions = [encoding.to_action(*move, games.rules) for move in moves]
            assert np.flatnonzero(observations["action_mask"][game]).tolist() == actions
        masks = tuple(observations["action_mask"])
        observations, _, terminated, _, info = envs.step(envs.action_space.sample(masks))
    assert terminated.all()
    assert (info["score"] == games.scores()[:, seat]).all()


def test_rewards_come_at_the_end_and_the_next_step_starts_again():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(NAME, num_envs=40))
    _, rewards, _, _, info = episode(envs, seed=1)
    assert rewards.any() and (rewards == info["score"]).all()
    assert (info["episode"]["r"] == rewards).all() and (info["episode"]["l"] == 25).all()
    observations, rewards, terminated, _, _ = envs.step(np.zeros(40, int))
    assert observations["action_mask"].all() and not rewards.any() and not terminated.any()


def test_the_reward_for_winning():
    envs = gymnasium.make_vec(NAME, num_envs=100, opponent="random", reward="win", seat=1)
    rewards, scores = episode(envs, seed=1)[1], envs.unwrapped.games.scores()
    assert (rewards == np.sign(scores[:, 1] - scores[:, 0])).all()
    assert set(rewards) == {-1, 0, 1}


@pytest.mark.parametrize(("opponent", "share"), [("random", 1 / 26), (None, 0.11)])
def test_dice_call_by_their_frequencies(opponent, share):
    envs = gymnasium.make_vec(NAME, num_envs=500, opponent=opponent)
    episode(envs, seed=1)
    assert (envs.unwrapped.games.calls[:, 1::2] == 4).mean() == pytest.approx(share, abs=0.012)


@pytest.mark.parametrize("opponent", ["random", "think-right"])
def test_a_seed_settles_the_games_that_follow(opponent):
    def two_episodes(seed):
        envs = gymnasium.make_vec(NAME, num_envs=2, opponent=opponent)
        return [episode(envs, each)[0]["observation"].tolist() for each in (seed, None)]

    first, second = two_episodes(1)
    assert first != second and first[0] != first[1]
    assert two_episodes(1) == [first, second] != two_episodes(2)


@pytest.mark.parametrize("wrong", [-1, 650, 0, 26 * 25 + 1, "another letter"])
def test_if_strict_an_illegal_action_changes_nothing(wrong):
    envs = gymnasium.make_vec(NAME, num_envs=2, opponent="sleepy", strict=True)
    envs.reset()
    actions = first_legal(envs.step([0, 0])[0])
    before, actions[1] = envs.unwrapped.games.grids, 1 if wrong == "another letter" else wrong
    with pytest.raises(IllegalMoveError, match="not legal in game 1"):
        envs.step(actions)
    assert (envs.unwrapped.games.grids == before).all()


def test_by_default_an_illegal_action_warns_and_becomes_a_random_one():
    envs = gymnasium.make_vec(NAME, num_envs=2)
    envs.reset(seed=1)
    with pytest.warns(UserWarning, match="outside the action_mask"):
        assert envs.step([4 * 25 + 7, -1])[4]["illegal_action"].tolist() == [False, True]
    grids = envs.unwrapped.games.grids[:, 0]
    assert grids[0, 1, 2] == 4 and (grids[1] != 255).sum() == 1


class OffTheGrid:
    def call(self, view):
        return "e", (0, 7)

    def place(self, view, letter):
        return 0, 7  # as a number, that would be a cell


def test_an_opponents_failure_is_no_win():
    envs = gymnasium.make_vec(NAME, num_envs=2, opponent=OffTheGrid)
    envs.reset()
    with pytest.raises(WordsworthError, match=r"opponent in seat 1 failed.*\(0, 7\)"):
        envs.step([0, 0])
    with pytest.raises(WordsworthError, match="reset"):
        envs.step([1, 1])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponent": "nobody"}, "no strategy 'nobody'"),
        ({"opponent": OffTheGrid()}, "one instance cannot"),
        ({"seat": 2}, "`seat`"),
        ({"reward": "points"}, "`reward`"),
        ({"rules": Rules(players=1), "opponent": "random"}, "no seat for an `opponent`"),
        ({"rules": Rules(players=1), "reward": "win"}, "nobody"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        gymnasium.make_vec(NAME, num_envs=2, **options)


def test_some_games_cannot_be_reset_alone():
    with pytest.raises(InputError, match="together"):
        gymnasium.make_vec(NAME, num_envs=2).reset(options={"reset_mask": np.array([True, False])})


def test_one_game_renders_and_ends():
    env = gymnasium.make(NAME, rules=Rules(size=3), opponent="sleepy", render_mode="ansi")
    observation, _ = env.reset()
    for _ in range(9):
        observation, reward, terminated, _, info = env.step(observation["action_mask"].argmax())
    assert env.render().splitlines()[0] == "aza   zzz"
    assert terminated and reward == info["score"] == env.unwrapped.games.scores()[0, 0]
    with pytest.raises(IllegalMoveError, match="over"):
        env.step(0)
