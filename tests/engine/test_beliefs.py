"""What the strong players make of an opponent's calls."""

from statistics import fmean

import pytest
from helpers import SCRIPTED

from wordsworth import Game, Lexicon, Rules, play_game
from wordsworth.engine.beliefs.calls import chance_of_last, predict_calls, type_weights
from wordsworth.engine.beliefs.forecast import Forecaster
from wordsworth.engine.beliefs.particle_filter import SOLVED, ParticleFilter
from wordsworth.engine.observation import observe
from wordsworth.engine.opponents import COMPETITIVE, COOPERATIVE, ENGLISH, UNIFORM
from wordsworth.engine.store import find_model
from wordsworth.game.lines import lines_of
from wordsworth.strategies.rival import spite_for


def letters(text):
    return tuple(ord(letter) - ord("a") for letter in text)


def observation_after(turns, record):
    """Seat 0's, and the real grid of seat 1."""
    game = next(game for game, _ in record.positions() if len(game.moves) == 2 * turns)
    return observe(game.view(0), None), game.grids[1]


def followed(observation, particles=100):
    rules = observation.rules
    tracker = ParticleFilter(1, 0, rules, find_model(rules), particles)
    tracker.catch_up(observation)
    return tracker


def filters_of(opponent, turns=18, games=6):
    records = [play_game("greedy", opponent, seed=seed) for seed in range(games)]
    return [followed(observation_after(turns, record)[0]) for record in records]


def forecast_after(turns, record):
    observation = observation_after(turns, record)[0]
    forecaster = Forecaster(1, 0, observation.rules, find_model(observation.rules), prior=0.17)
    return forecaster.forecast(observation)


def test_predictions_are_chances_and_agree_with_the_evidence():
    heard, lexicon = letters("xeetaqq"), Lexicon.load()
    for count in range(len(heard)):
        chances = predict_calls(heard[:count], lexicon)
        assert sum(chances) == pytest.approx(1)
        assert chance_of_last(heard[: count + 1], lexicon) == pytest.approx(chances[heard[count]])


def test_an_opening_of_junk_is_forgiven_once_real_letters_come():
    weights, _ = type_weights(letters("xjzetar"), Lexicon.load())
    assert weights[ENGLISH] > 2 * weights[UNIFORM]


def test_steady_callers_are_told_apart():
    for calls, opponent in (("kwbeyhmfuc", UNIFORM), ("estranilod", ENGLISH)):
        weights, _ = type_weights(letters(calls), Lexicon.load())
        assert weights[opponent] > 0.6


def test_a_cooperative_player_is_told_from_chance_even_after_junk():
    def suspicion(opponent):
        records = [play_game("greedy", opponent, seed=seed) for seed in range(20)]
        return fmean(forecast_after(16, record).cooperative_chance for record in records)

    assert suspicion("greedy") > 0.6
    assert suspicion(f"{SCRIPTED}:script=xj") > 2 * suspicion("english-random")


def test_the_layout_is_hedged_until_the_opponent_is_known():
    record = play_game("greedy", f"{SCRIPTED}:script=kwbeyhmfucdg", seed=3)
    assert {UNIFORM, ENGLISH} <= {each.opponent for each in forecast_after(0, record).posterior}
    late = forecast_after(20, record).posterior
    assert late[0].opponent == UNIFORM
    assert {ENGLISH, COOPERATIVE}.isdisjoint(each.opponent for each in late)


@pytest.mark.parametrize(
    ("opponent", "least", "most"), [("greedy", 0.7, 1), ("english-random", 0, 0.45)]
)
def test_trust_goes_to_opponents_whose_calls_the_particles_predict(opponent, least, most):
    assert least < fmean(each.trust for each in filters_of(opponent)) < most


def test_the_placement_policy_is_inferred():
    def chance_of(values, filters):
        pairs = [
            pair for each in filters for pair in zip(each.placements, each.chances, strict=True)
        ]
        return sum(chance for policy, chance in pairs if policy.values in values) / len(filters)

    competitors, untrained = filters_of("rival:rollouts=8"), filters_of("greedy:model=none")
    assert chance_of(COMPETITIVE, competitors) > chance_of(COMPETITIVE, untrained) + 0.4
    assert chance_of([SOLVED], untrained) > chance_of([SOLVED], competitors) + 0.3


def test_spite_is_inferred_and_answered_even_after_a_misleading_opening():
    spoilers = filters_of(f"{SCRIPTED}:player=rival,script=hmlg,rollouts=8,spite=1.4")
    builders = filters_of("greedy:model=none")
    assert fmean(each.spite for each in spoilers) > 1.5 * fmean(each.spite for each in builders)
    assert fmean(spite_for(each, 1) / each.trust for each in spoilers) > 2
    assert fmean(spite_for(each, 1) / each.trust for each in builders) < 1.5


def test_spite_is_not_answered_with_more_where_others_would_gain_by_it():
    def spite(players):
        rules = Rules(players=players, size=4)
        record = play_game(
            "greedy", *["rival:rollouts=4,spite=3"] * (players - 1), rules=rules, seed=1
        )
        game = next(game for game, _ in record.positions() if len(game.moves) == 12 * players)
        tracker = followed(observe(game.view(0), None))
        return spite_for(tracker, 1) / tracker.trust

    assert spite(3) == 1 < spite(2)


def test_particles_come_close_to_the_hidden_grid():
    shares = []
    for seed in range(8):
        observation, hidden = observation_after(12, play_game("greedy", "greedy", seed=seed))
        tracker = followed(observation)
        either = [lines_of(observation.rules).cells(grid) for grid in (hidden, hidden.transposed())]
        shares.append(0)
        for chance, particles in zip(tracker.chances, tracker.particles, strict=True):
            for grid, weight in particles.weights().items():
                assert sorted(grid) == sorted(either[0])
                shares[-1] += chance * weight * max(in_common(grid, real) for real in either) / 12
    assert fmean(shares) > 0.6


def in_common(grid, other):
    return sum(a == b != 255 for a, b in zip(grid, other, strict=True))


def test_the_filter_goes_back_when_moves_are_undone():
    record = play_game("greedy", "greedy", seed=1)
    earlier, later = (observation_after(turns, record)[0] for turns in (8, 14))
    tracker = followed(later)
    tracker.catch_up(earlier)
    assert tracker.chances == followed(earlier).chances != followed(later).chances


def test_an_open_grid_is_seen_and_not_guessed():
    game = Game(Rules(open_grids=True))
    game.call("a", (2, 2))
    game.place((0, 1))
    game.call("b", (4, 4))
    [seen] = followed(observe(game.view(0), "b")).particles[0].weights()
    assert str(lines_of(game.rules).grid(seen)) == ".a.../...../...../...../....b"


def test_an_open_grid_is_seen_once_its_player_has_placed():
    game = Game(Rules(open_grids=True, players=3, size=3))
    game.call("a", (1, 1))
    game.place((0, 1))
    game.place((2, 2))
    game.call("b", (0, 0))
    game.place((1, 0))
    game.place((1, 0))
    game.call("c", (0, 0))
    tracker = followed(observe(game.view(0), "c"))
    game.place((2, 0))
    game.place((2, 1))
    tracker.catch_up(observe(game.view(0), None))
    assert list(tracker.particles[0].weights()) == [lines_of(game.rules).cells(game.grids[1])]
