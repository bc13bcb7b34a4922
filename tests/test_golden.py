"""Golden tests: a seed and an amount of work give what they gave when they were recorded.

A deliberate change in play changes these. Accept it by a match, then record them anew:

    python tests/test_golden.py
"""

import hashlib
import json
import os
import tempfile
from pathlib import Path

import pytest
from helpers import DATA

import wordsworth
from wordsworth import Game, Rules

GOLDEN = DATA / "golden.json"
SMALL = {"size": 4, "lexicon": "common"}
# Each is its strategies, in seat order, and its rules.
GAMES = [
    (["greedy", "greedy:slips=0.3"], {}),
    (["expert:rollouts=200", "english-random"], {}),
    (["rival:rollouts=100", "expert:rollouts=50"], {}),
    (["think-right", "rival:rollouts=50,spite=1.2"], {"random_first": True}),
    (["mcts:playouts=400", "expectimax:letters=english"], {}),
    (["rival:rollouts=50", "random"], {"follow_row": True}),
    (["expectimax:evaluator=sample,samples=9", "expectimax:evaluator=words,depth=3"], SMALL),
    (["rival:rollouts=60", "greedy", "mcts"], SMALL | {"players": 3, "open_grids": True}),
    (["expert:rollouts=100"], SMALL | {"players": 1, "die": "english", "scoring": "all"}),
    (["rival:rollouts=20", "greedy"], {"size": 6, "lexicon": "common", "points": {3: 3, 4: 4}}),
]
QUERIES = [
    {"limit": 500},
    {"best": 5, "distinct": True},
    {"random": 20, "seed": 1, "include": "heart"},
    {"pattern": "#..../...../...../...../....#", "min_score": 80},
]


def name_of(game):
    return " against ".join(game[0])


def moves_of(strategies, options):
    record = wordsworth.play_game(*strategies, seed=7, rules=Rules(**options))
    assert record.forfeit is None
    return " ".join(f"{letter}{row}{column}" for _, letter, (row, column) in record.moves)


def other_results():
    """Digests of the rest of what a seed and an amount of work settle."""
    small = Rules(size=3, lexicon="common")
    record = wordsworth.play_game("english-random", "greedy", seed=1, rules=small)
    with tempfile.TemporaryDirectory() as folder:
        trained = wordsworth.train(small, games=3000, seed=1, output=Path(folder) / "model.npz")
        player = wordsworth.make_strategy("greedy", seed=1, model=trained.path)
        after_training = trained[1:3], player.call(Game(small).view(0))
    results = {
        "train": after_training,
        "hint": wordsworth.hint("...../...../..s../...e./.....", letter="t", rollouts=500),
        "review": wordsworth.review(record, rollouts=100),
        "plan": wordsworth.plan(small, restarts=2).grid,
        "evaluate": wordsworth.evaluate("cat../" + "...../" * 4, method="sample", seed=1),
    }
    for query in QUERIES:
        results[f"find_squares {query}"] = list(wordsworth.find_squares(**query, clean=False))
    return {
        name: hashlib.sha256(repr(result).encode()).hexdigest()[:16]
        for name, result in results.items()
    }


@pytest.mark.parametrize("game", GAMES, ids=name_of)
def test_games_are_the_same_move_for_move(game):
    assert moves_of(*game) == json.loads(GOLDEN.read_text())["games"][name_of(game)]


def test_other_seeded_results_are_the_same():
    assert other_results() == json.loads(GOLDEN.read_text())["results"]


if __name__ == "__main__":
    empty = tempfile.TemporaryDirectory()  # as under pytest, no model of yours may be found
    os.environ.update(
        WORDSWORTH_SKIP_TRAINING="1", WORDSWORTH_CACHE=empty.name, WORDSWORTH_DATA=empty.name
    )
    games = {name_of(game): moves_of(*game) for game in GAMES}
    GOLDEN.write_text(json.dumps({"games": games, "results": other_results()}, indent=2) + "\n")
