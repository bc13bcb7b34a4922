"""Training, model files and the cache."""

import os
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from helpers import DATA

from wordsworth import InputError, Lexicon, Rules, evaluate, plan, play_game, run_match, train
from wordsworth.engine.cache import cached_tables

SMALL = Rules(size=3, lexicon="common")


def mean(spec, rules):
    results = run_match(spec, "random", games=200, rules=rules, workers=1)
    return results.pairing(spec, "random").score.value


def test_training_helps_and_its_model_is_found():
    rules = Rules(size=4, lexicon="common")
    untrained = mean("greedy", rules)
    trained = train(rules, games=80_000)
    assert mean("greedy", rules) == pytest.approx(trained.against_uniform, abs=1)
    assert mean("greedy", rules) > untrained + 1
    assert mean("greedy:model=none", rules) == pytest.approx(untrained, abs=1)


def test_training_repeats_on_any_threads_and_across_an_interruption(monkeypatch):
    monkeypatch.setattr("wordsworth.engine.training_run.SAVE_SECONDS", 0)
    train(SMALL, games=5000, seed=1, threads=1, output="whole.npz")
    for stop_at in (600, 1800, 3000):

        def interrupt(done, total, stop_at=stop_at):
            if done > stop_at:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            train(SMALL, games=5000, seed=1, threads=3, output="parts.npz", progress=interrupt)
    with pytest.raises(InputError, match="unfinished run"):
        train(SMALL, games=5000, seed=2, output="parts.npz")
    train(SMALL, games=5000, seed=1, output="parts.npz")
    assert Path("parts.npz").read_bytes() == Path("whole.npz").read_bytes()
    assert not Path("parts.npz.partial").exists()


def test_a_version_1_model_opens():
    assert mean(f"greedy:model={DATA / 'model-v1.npz'}", SMALL) > mean("greedy:model=none", SMALL)


def test_a_version_1_training_run_goes_on():
    Path("m.npz.partial").write_bytes((DATA / "training-v1.npz").read_bytes())
    seen = []
    train(SMALL, games=20_000, output="m.npz", progress=lambda done, _: seen.append(done))
    assert seen[0] > 6000


def test_unusable_models_are_refused():
    Path("cut.npz").write_bytes((DATA / "model-v1.npz").read_bytes()[:-99])
    np.savez("pickled.npz", about=np.array([{}], object))
    causes = {"cut.npz": "damaged", "pickled.npz": "damaged", "gone.npz": "No such file"}
    for path, cause in (causes | {DATA / "model-v1.npz": "trained for other"}).items():
        with pytest.raises(InputError, match=cause):
            play_game(f"greedy:model={path}", "random")


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-70], lambda data: data.replace(b"xyz", b"xyq")]
)
def test_a_damaged_cache_is_rebuilt(damage, monkeypatch):
    monkeypatch.setenv("WORDSWORTH_CACHE", "cache")
    builds = []

    def tables():
        return list(map(bytes, cached_tables("t", lambda: builds.append(1) or [b"abc", b"xyz"])))

    assert (tables(), tables(), len(builds)) == ([b"abc", b"xyz"], [b"abc", b"xyz"], 1)
    (path,) = Path("cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert (tables(), tables(), len(builds)) == ([b"abc", b"xyz"], [b"abc", b"xyz"], 2)


def test_everything_works_with_nowhere_to_write(run, monkeypatch):
    for folder in ("WORDSWORTH_CACHE", "WORDSWORTH_DATA"):
        monkeypatch.setenv(folder, f"{os.devnull}/nowhere")
    assert run("match greedy random --size 3 --points 2:1,3:7 --games 2").status == 0
    ran = run("play --size 3", stdin=b"e b2\n")
    assert (ran.status, "--save" in ran.err) == (0, True)


def test_the_plan_is_the_best_there_is_on_a_tiny_game():
    rules = Rules(size=3, lexicon=Lexicon(["ααβ", "βαβ", "ββα"]))

    def grids():
        for cells, letters in product(combinations(range(9), 4), product("αβ", repeat=4)):
            text = "".join(dict(zip(cells, letters, strict=True)).get(i, ".") for i in range(9))
            yield f"{text[:3]}/{text[3:6]}/{text[6:]}"

    best = max(evaluate(grid, rules=rules) for grid in grids())
    assert plan(rules, seat=1, restarts=1).expected == pytest.approx(best)


def test_fixed_earns_what_the_plan_promises(run):
    found = plan(restarts=4)
    assert len(found.grid.empty_cells) == 12
    results = run_match(f"fixed:plan={found.grid}", games=1500, rules=Rules(players=1), workers=1)
    assert results.standings[0].score.value == pytest.approx(found.expected, abs=0.5)
    assert "fixed:plan=" in run("plan --size 3 --restarts 1 --seat 2").out
