"""Models, their digests and their files."""

import copy
import io
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import DATA

import wordsworth
from wordsworth import InputError, Rules, WorkerError, find_model, play_game, run_match
from wordsworth.engine.beliefs.particle_filter import has_competitive
from wordsworth.engine.opponents import OpponentType
from wordsworth.engine.weights import archive

SMALL = Rules(size=3, lexicon="common")
V3, V4 = DATA / "model-v3.npz", DATA / "model-v4.npz"


def mean(spec):
    results = run_match(spec, "random", games=200, rules=SMALL, workers=1)
    return results.pairing(spec, "random").score.value


@pytest.mark.parametrize(("version", "has_league"), [(1, False), (2, True), (3, True), (4, True)])
def test_a_model_of_each_version_opens(version, has_league):
    path = DATA / f"model-v{version}.npz"
    assert has_competitive(find_model(SMALL, path)) == has_league
    assert mean(f"greedy:model={path}") > mean("greedy:model=none")
    assert play_game(f"rival:rollouts=8,model={path}", "greedy", rules=SMALL).forfeit is None


@pytest.mark.parametrize(("version", "value"), [(1, 10.696), (2, 10.1007), (3, 10.1007)])
def test_an_older_model_gives_the_values_that_it_gave(version, value):
    found = wordsworth.evaluate("c../.a./...", rules=SMALL, model=DATA / f"model-v{version}.npz")
    assert found == pytest.approx(value, abs=1e-4)


def rewritten(order, names=None):
    arrays = dict(np.load(V4))
    about = json.loads(arrays.pop("about").tobytes())
    about["types"] = names or [about["types"][index] for index in order]
    arrays = {name: each if name == "solved" else each[order] for name, each in arrays.items()}
    Path("changed.npz").write_bytes(archive("model", about, arrays))
    return "changed.npz"


def test_a_file_names_its_types_so_their_order_does_not_count():
    about = json.loads(np.load(io.BytesIO(V4.read_bytes()))["about"].tobytes())
    assert about["types"] == [opponent.value for opponent in OpponentType]
    assert find_model(SMALL, rewritten([*range(10)][::-1])).digest == find_model(SMALL, V4).digest
    assert not has_competitive(find_model(SMALL, rewritten([5, 0, 1, 2, 3, 4])))


@pytest.mark.parametrize(
    ("order", "names"),
    [([0, 1, 2, 3], None), ([0, 1, 2, 3, 4, 4], None), ([0, 1, 2, 3, 4], ["lucky"] * 5)],
)
def test_a_file_with_the_wrong_types_is_refused(order, names):
    with pytest.raises(InputError, match="damaged"):
        find_model(SMALL, rewritten(order, names))


def test_unusable_models_are_refused():
    Path("cut.npz").write_bytes((DATA / "model-v1.npz").read_bytes()[:-99])
    np.savez("pickled.npz", about=np.array([{}], object))
    causes = {"cut.npz": "damaged", "pickled.npz": "damaged", "gone.npz": "No such file"}
    for path, cause in (causes | {DATA / "model-v1.npz": "trained for other"}).items():
        with pytest.raises(InputError, match=cause):
            play_game(f"greedy:model={path}", "random")


def test_the_digest_is_of_the_values_and_not_of_the_file():
    """The files of versions 2 and 3 are from the same training."""
    digests = [find_model(SMALL, DATA / f"model-v{version}.npz").digest for version in (1, 2, 3)]
    assert digests[0] != digests[1] == digests[2] != find_model(SMALL, "none").digest
    house = Rules(size=3, lexicon="common", allow="zax")
    assert find_model(house, V3).digest not in digests


def test_a_pickled_model_needs_nothing_of_the_machine_that_sent_it(monkeypatch):
    Path("mine.npz").write_bytes(V3.read_bytes())
    models = [find_model(SMALL, "mine.npz"), find_model(SMALL, "none")]
    sent = pickle.dumps(models)
    Path("mine.npz").unlink()
    monkeypatch.setenv("WORDSWORTH_CACHE", "elsewhere")
    code = "import pickle, sys; print(*pickle.load(sys.stdin.buffer))"
    printed = subprocess.check_output([sys.executable, "-c", code], input=sent, timeout=60)
    assert printed.decode().split() == " ".join(map(repr, models)).split()
    assert copy.deepcopy(models[0]) is models[0]


def test_a_worker_that_would_make_other_values_refuses():
    model = find_model(SMALL, "none")
    with pytest.raises(WorkerError, match="another model"):
        pickle.loads(pickle.dumps(model).replace(model.digest.encode(), b"0" * 16))


def test_analysis_goes_by_the_model_that_it_is_given():
    record = play_game("random", "random", seed=1, rules=SMALL)
    uses = [
        lambda **model: wordsworth.evaluate("c../.../...", method="learned", rules=SMALL, **model),
        lambda **model: wordsworth.move_values(wordsworth.Game(SMALL).view(0), **model).tolist(),
        lambda **model: wordsworth.hint("c../.../...", rules=SMALL, rollouts=50, **model),
        lambda **model: wordsworth.review(record, rollouts=20, **model).moves,
    ]
    for use in uses:
        assert use(model=V3) == use(model=find_model(SMALL, V3)) != use()
    with pytest.raises(InputError, match="other words"):
        wordsworth.hint("c../.../...", model=find_model(SMALL, V3))
