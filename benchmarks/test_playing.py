"""Each of the game's searches, and whole games."""

from pathlib import Path

import pytest
from commands import peak_megabytes
from timing import Reference

from wordsworth import Game, Games, make_strategy, play_game, run_match

LETTERS = "staremoltinedcrapesunhb"  # called in turn, and written by both seats in reading order

# The strategy's name, its option for the amount of work, and the target for 2,000 of that.
PLAYOUTS = [("mcts", "playouts", 4.2), ("expert", "rollouts", 18), ("rival", "rollouts", 20)]
EXPECTIMAX_TARGETS = {"words": 19, "exact": 6.6, "sample": 30}
# The strategy, how many games, and the target.
GAMES = [
    ("random", 30, 2.8),
    ("greedy", 3, 1.9),
    ("expectimax", 1, 1.4),
    ("mcts", 1, 8),
    ("expert", 1, 32),
    ("rival", 1, 40),
]
# The flags, and the target in megabytes.
MEMORY_TARGETS = {
    "5x5": ("--size 5", 260),
    "6x6": ("--size 6 --skip-training", 150),
    "6x6-training": ("--size 6", 250),
}


def view_after(turns):
    game = Game()
    for turn, letter in enumerate(LETTERS[:turns]):
        game.call(letter, divmod(turn, 5))
        game.place(divmod(turn, 5))
    return game.view(game.to_move)


def calling(spec, view):
    return lambda: make_strategy(spec, seed=1).call(view)


@pytest.mark.benchmark(group="searching")
@pytest.mark.parametrize("case", PLAYOUTS, ids=lambda case: case[0])
def test_an_opening_move(meter, case):
    name, unit, at_most = case
    view = view_after(0)
    move = calling(f"{name}:{unit}=2000", view)
    _, cell = meter.time(move, (2000, unit), at_most=at_most, rounds=5)
    assert cell in view.legal_cells


@pytest.mark.benchmark(group="searching")
@pytest.mark.parametrize("evaluator", EXPECTIMAX_TARGETS)
def test_expectimax(meter, evaluator):
    view = view_after(12)

    def positions_searched():
        player = make_strategy("expectimax", depth=3, evaluator=evaluator, samples=3, seed=1)
        player.call(view)
        return player.nodes

    positions, at_most = positions_searched(), EXPECTIMAX_TARGETS[evaluator]
    meter.time(positions_searched, (positions, "positions"), at_most=at_most, rounds=5)
    assert positions > 0


@pytest.mark.benchmark(group="searching")
def test_guessing_the_hidden_grid(meter):
    """With so few rollouts, the time goes on moving the particles through the calls so far."""
    view = view_after(16)
    _, cell = meter.time(calling("rival:rollouts=1", view), (16, "calls"), at_most=5.9, rounds=5)
    assert cell in view.legal_cells


@pytest.mark.benchmark(group="searching")
def test_rivals_endgame(meter):
    """One player throughout, so that it guesses the hidden grid only once."""
    view, rival = view_after(21), make_strategy("rival:rollouts=1000", seed=1)
    _, cell = meter.time(lambda: rival.call(view), (1, "moves"), at_most=2.1)
    assert cell in view.legal_cells


@pytest.mark.benchmark(group="games")
@pytest.mark.parametrize("case", GAMES, ids=lambda case: case[0])
def test_whole_games(meter, case):
    name, games, at_most = case

    def play():
        return [play_game(name, "random", seed=seed) for seed in range(games)]

    records = meter.time(play, (games, "games"), at_most=at_most, rounds=5)
    assert not any(record.forfeit for record in records)


def play_at_random(count):
    games = Games(count, seed=1)
    while not games.is_over:
        if games.pending_letters is None:
            games.call(games.random_letters(), games.random_cells())
        else:
            games.place(games.random_cells())
    return games.scores()


@pytest.mark.benchmark(group="games")
def test_many_games_at_once(meter):
    def one_by_one():
        return [play_game("random", "random", seed=seed) for seed in range(20)]

    reference = Reference("times play_game's time for 200 times fewer", one_by_one)
    scores = meter.time(lambda: play_at_random(4000), (4000, "games"), at_most=1, against=reference)
    assert 3 < scores.mean() < 4


@pytest.mark.long
@pytest.mark.benchmark(group="searching")
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("case", PLAYOUTS, ids=lambda case: case[0])
def test_a_long_move(meter, case, threads):
    """Five times the work, and a second thread may add half as much CPU time again."""
    name, unit, at_most = case
    view = view_after(0)
    move = calling(f"{name}:{unit}=10000,threads={threads}", view)
    allowed = 5 * at_most * (1.5 if threads == 2 else 1)
    _, cell = meter.time(move, (10_000, unit), at_most=allowed, rounds=3)
    assert cell in view.legal_cells


@pytest.mark.long
@pytest.mark.benchmark(group="games")
def test_the_ten_line_bots_strength(meter):
    bot = f"{Path(__file__).parents[1] / 'examples' / 'better_bot.py'}:Learned"
    results = meter.once(lambda: run_match(bot, "english-random", games=600, seed=1, workers=1))
    meter.hold(results.standings[0].score.value, "points", at_least=79)


@pytest.mark.long
@pytest.mark.benchmark(group="memory")
@pytest.mark.parametrize("name", MEMORY_TARGETS)
def test_rivals_memory_with_no_cache(meter, monkeypatch, tmp_path, name):
    flags, at_most = MEMORY_TARGETS[name]
    monkeypatch.setenv("WORDSWORTH_CACHE", str(tmp_path))
    line = f"match rival random {flags} --games 1 --workers 1 --save '{tmp_path / 'game'}'"
    meter.hold(meter.once(lambda: peak_megabytes(line)), "MB", at_most=at_most)
