import sys
from pathlib import Path

import pytest

from wordsworth import Game, InputError, Lexicon, Rules, make_strategy, play_game, run_match
from wordsworth.engine.beliefs.calls import predict_calls
from wordsworth.strategies.registry import BUILT_IN

QUICK = {
    "expert": "expert:rollouts=60",
    "rival": "rival:rollouts=60",
    "mcts": "mcts:playouts=30",
    "ismcts": "ismcts:simulations=2",
}
RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", RUSSIAN[7:])
VARIANTS = {
    "usual": {},
    "3x3 solo": {"size": 3, "players": 1, "die": "english"},
    "4x4 for six": {"size": 4, "players": 6, "scoring": "disjoint", "points": {2: 2, 3: 3, 4: 4}},
    "open rows": {
        "size": 4,
        "players": 3,
        "open_grids": True,
        "follow_row": True,
        "random_first": True,
    },
    "33 letters": {
        "size": 4,
        "scoring": "all",
        "lexicon": Lexicon(
            [*RUSSIAN, *(w.translate(CYRILLIC) for w in Lexicon.load("common").words(4))]
        ),
    },
    "6x6": {"size": 6, "lexicon": "common", "points": {3: 3, 4: 4}, "scoring": "maximal"},
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", BUILT_IN)
def test_every_strategy_plays_every_variant_legally_and_repeatably(name, variant, monkeypatch):
    if name == "ismcts":
        pytest.importorskip("pyspiel")
    monkeypatch.setattr("wordsworth.engine.search.plans.STEPS", 500)
    monkeypatch.setattr("wordsworth.engine.search.plans.STEPS_WITHOUT_GRAPH", 10)
    rules, spec = Rules(**VARIANTS[variant]), QUICK.get(name, name)
    first, second = (play_game(*[spec] * rules.players, seed=5, rules=rules) for _ in range(2))
    assert first.forfeit is None
    assert first.replay().is_over
    assert first.moves == second.moves


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", ["greedy", "expert", "rival"])
@pytest.mark.slow
def test_the_strong_stay_far_ahead(name, variant):
    rules = Rules(**VARIANTS[variant])

    def mean(spec):
        lineup = [spec, "random"][: rules.players]
        results = run_match(*lineup, games=6, rules=rules, workers=1)
        return next(tally.score.value for tally in results.standings if tally.strategy == spec)

    # With more seats a strategy has several, and rivals spoil each other's grids.
    lead = 1 if name == "rival" and rules.players > 2 else 1.5
    assert mean(QUICK.get(name, name)) > lead * max(map(mean, ["sleepy", "think-right"]))


@pytest.mark.parametrize(
    "spec", ["expert:rollouts=300", "rival:rollouts=300", "mcts:playouts=900", "expectimax:depth=2"]
)
def test_fixed_work_is_the_same_on_any_threads(spec):
    one, three = (play_game(f"{spec},threads={n}", "greedy", seed=2).moves for n in (1, 3))
    assert one == three


@pytest.mark.parametrize("name", ["expert", "rival", "mcts", "expectimax"])
def test_a_time_limit_however_short_gives_a_legal_move(name):
    record = play_game(f"{name}:seconds=0.000001", f"{name}:seconds=0.002,threads=2", seed=1)
    assert record.replay().is_over


@pytest.mark.parametrize(
    ("spec", "mean"),
    [("english-random", 5.8), ("sleepy", 16.5), ("think-right", 23.2), ("random", 3.5)],
)
def test_the_articles_strategies_score_what_they_should(spec, mean):
    results = run_match(spec, "random", games=800, workers=1)
    assert results.pairing(spec, "random").score.value == pytest.approx(mean, abs=0.4)


@pytest.mark.parametrize(
    ("spec", "games", "least"), [("greedy", 300, 71), ("expectimax", 30, 50), ("mcts", 10, 58)]
)
def test_strength_against_uniform_letters(spec, games, least):
    assert (
        run_match(spec, "random", games=games, workers=1).pairing(spec, "random").score.value
        > least
    )


def test_rival_beats_greedy():
    results = run_match("rival:rollouts=20", "greedy", games=20, workers=1)
    assert results.pairing("rival:rollouts=20", "greedy").share.value > 0.8


def test_a_caller_of_nothing_but_z_is_learned_and_coped_with():
    assert predict_calls([25] * 4, Lexicon.load())[25] > 0.7
    assert max(predict_calls([3, 17, 9, 22, 0], Lexicon.load())) < 0.1
    results = run_match("expert:rollouts=200", "sleepy", games=16, workers=1)
    assert results.pairing("expert:rollouts=200", "sleepy").score.value > 52


def test_the_articles_spellings():
    assert type(make_strategy("EnglishRandom")) is type(make_strategy("english-random"))
    assert make_strategy("ThinkRight").call(Game().view(0)) == ("t", (0, 0))


BOT = """
class Bot:
    "Says one letter."
    def __init__(self, *, seed, letter="a"):
        self.letter = letter
    def call(self, view):
        return self.letter, view.legal_cells[0]
    def place(self, view, letter):
        return view.legal_cells[0]
"""


def test_a_users_strategy_by_file_module_and_entry_point(run, monkeypatch):
    Path("my_bot.py").write_text(BOT)
    Path("bots-1.dist-info").mkdir()
    Path("bots-1.dist-info/METADATA").write_text("Name: bots\nVersion: 1\n")
    Path("bots-1.dist-info/entry_points.txt").write_text(
        "[wordsworth.strategies]\nmine = my_bot:Bot\n"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    for name in ("my_bot.py:Bot", "my_bot:Bot", "mine"):
        assert make_strategy(f"{name}:letter=q", seed=1).call(Game().view(0)) == ("q", (0, 0))
    assert "mine\n    Says one letter.\n    Defaults: letter=a" in run("strategies").out
    del sys.modules["my_bot"]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("nobody", "no strategy 'nobody'"),
        ("expert:speed=3", "no option 'speed'"),
        ("expert:seconds=fast", "seconds must be a number"),
        ("expert:seconds=1,threads", "key=value"),
        ("expectimax:depth=0", "depth"),
        ("expectimax:evaluator=luck", "words, sample, exact"),
        ("missing.py:Bot", "FileNotFoundError"),
        ("missing.py", "name the class"),
        ("json:JSONDecoder", "call and place"),
    ],
)
def test_bad_specs(spec, cause):
    with pytest.raises(InputError, match=cause):
        make_strategy(spec)
