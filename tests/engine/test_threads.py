"""Threads that share one set of rules. Without the GIL, they really do run at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wordsworth

THREADS = 6


def everything(rules):
    grids = np.random.default_rng(0).integers(0, 26, (100, 3, 3), np.uint8)
    players = "rival:rollouts=20,threads=2", "expert:rollouts=20,threads=2"
    return (
        wordsworth.score_many(grids, rules=rules).tolist(),
        wordsworth.evaluate("c../.a./...", method="exact", rules=rules),
        wordsworth.count_squares(rules.lexicon, size=3, threads=2),
        list(wordsworth.find_squares(rules.lexicon, size=3, best=5, threads=2)),
        wordsworth.play_game(*players, rules=rules, seed=1).moves,
    )


@pytest.mark.parametrize("words", [200, 250, 300])
def test_threads_that_race_to_make_the_tables_agree_with_one_thread(words):
    short = [word for word in wordsworth.Lexicon.load("common") if len(word) == 3]
    rules = wordsworth.Rules(size=3, lexicon=wordsworth.Lexicon(short[:words]))
    barrier = threading.Barrier(THREADS)

    def race(_):
        barrier.wait()
        return everything(rules)

    with ThreadPoolExecutor(THREADS) as pool:
        found = list(pool.map(race, range(THREADS)))
    assert found == [everything(rules)] * THREADS
