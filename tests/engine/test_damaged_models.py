"""Damaged models and training states are refused by name, or are harmless."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from fuzzing import SMALL, fuzz, mutated
from helpers import interrupted_training

from wordsworth import Rules, train

pytestmark = pytest.mark.usefixtures("small_list")

TRAIN = f"train --games 200 --threads 1 {SMALL} --output model"


def arrays_in(data):
    return dict(np.load(io.BytesIO(data)))


def as_archive(arrays):
    data = io.BytesIO()
    np.savez(data, **arrays)
    return data.getvalue()


def with_one(array, value):
    changed = array.astype(np.float32)
    changed.flat[-1] = value
    return changed


ARRAY_DAMAGE = {
    "NaN": lambda array: np.full(array.shape, np.nan, np.float32),
    "one infinity": lambda array: with_one(array, np.inf),
    "vast": lambda array: np.full(array.shape, -1e35, np.float32),
    "short": lambda array: array[..., :-1],
    "long": lambda array: np.concatenate([array, array]),
    "empty": lambda array: array[:0],
    "flat": lambda array: array.reshape(-1),
    "transposed": lambda array: array.T,
    "a number": lambda array: array.flat[0],
    "text": lambda array: array.astype("S3"),
    "complex": lambda array: array.astype(np.complex64),
    "objects": lambda array: array.astype(object),
}
ARRAY_ODDITIES = [
    *ARRAY_DAMAGE.values(),
    np.asfortranarray,
    np.zeros_like,
    lambda array: array.astype(">f8"),
    lambda array: np.full(array.shape, 9e5, np.float32),
    lambda array: np.full(array.shape, -9e5, np.float32),
    lambda array: np.random.default_rng(0).uniform(-9e5, 9e5, array.shape).astype(np.float32),
]


def mutated_archive(data, rng):
    arrays = arrays_in(data)
    name, way = rng.choice(sorted(arrays)), rng.randrange(10)
    if way == 0:
        del arrays[name]
    elif way == 1:
        return with_scrambled_header(data, f"{name}.npy", rng)
    elif name == "about":
        about = mutated(json.loads(arrays[name].tobytes()), rng)
        arrays[name] = np.frombuffer(json.dumps(about).encode(), np.uint8)
    else:
        arrays[name] = rng.choice(ARRAY_ODDITIES)(arrays[name])
    return as_archive(arrays)


def with_scrambled_header(data, member, rng):
    """The archive's own checksums stay right."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            content = bytearray(old.read(name))
            if name == member:
                content[rng.randrange(90)] = rng.choice(b"9(,'{ \0\xff")
            new.writestr(name, bytes(content))
    return changed.getvalue()


def interrupt_training(step):
    with interrupted_training(after_step=step):
        train(Rules(size=3, lexicon="three.txt"), games=200, threads=1, output="model")


@pytest.mark.parametrize("name", ["tables", "phases", "networks"])
def test_a_damaged_training_state_is_refused(run, name):
    interrupt_training(45)
    arrays = arrays_in(Path("model.partial").read_bytes())
    for kind, damage in ARRAY_DAMAGE.items():
        Path("model.partial").write_bytes(as_archive(arrays | {name: damage(arrays[name])}))
        assert run(TRAIN).refused("model.partial"), kind


@pytest.mark.parametrize("step", [1, 32, 42, 43, 62, 63, 64, 65, 81])
def test_a_sound_training_state_goes_on(run, step):
    run(TRAIN, "--output", "whole")
    interrupt_training(step)
    assert run(TRAIN).status == 0
    assert Path("model").read_bytes() == Path("whole").read_bytes()


@pytest.mark.slow
def test_fuzzed_training_states(run):
    interrupt_training(50)
    fuzz("model.partial", mutated_archive, lambda: run(TRAIN))


@pytest.mark.slow
def test_fuzzed_models(run):
    run(TRAIN)
    rivals = "expert:model=model,rollouts=4 rival:model=model,rollouts=4"

    def play():
        ran = run(f"match {rivals} --games 1 --workers 1 {SMALL} --format json")
        assert ran.status or not json.loads(ran.out)["forfeits"]
        return ran

    fuzz("model", mutated_archive, play)
