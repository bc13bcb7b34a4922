"""Damaged records, checkpoints, models and training states are refused by name, or are harmless.

The fuzzers are seeded. For a longer run, set FUZZ_ROUNDS=5000 and FUZZ_SEED=2.
"""

import copy
import io
import json
import os
import random
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from helpers import DATA

from wordsworth import InputError, Rules, count_squares, load_games, play_game, save_games, train
from wordsworth.engine import training_run

ROUNDS, SEED = int(os.environ.get("FUZZ_ROUNDS", 80)), os.environ.get("FUZZ_SEED", "1")
ODD_VALUES = [
    None, True, False, 0, 1, -1, 2, 7, 255, 2**31, 2**63, 10**400, 0.5, 1.0, 1e300,
    float("inf"), float("nan"), "", "a", "A", "zzz", "\0", "\ud800", [], [0], [[]], {}, {"a": 1},
]  # fmt: skip
UNBEGUN = {"last_task": None, "count": 0}
SMALL = "--size 3 --words three.txt"
MATCH = f"match random sleepy --games 2 --workers 1 {SMALL} --format json --save saved"
TRAIN = f"train --games 200 --threads 1 {SMALL} --output model"


@pytest.fixture(autouse=True)
def small_list(private_folders):
    Path("three.txt").write_text("ate\neat\ntea\ntat\ntee\neta\nsea\nset\nsat\n")


def places_in(document):
    """Every (container, key) in parsed JSON, but only the first few of a long list."""
    if isinstance(document, dict | list):
        for key in list(document if isinstance(document, dict) else range(min(len(document), 4))):
            yield document, key
            yield from places_in(document[key])


def mutated(document, rng):
    document = copy.deepcopy(document)
    places = list(places_in(document))
    container, key = rng.choice(places)
    value, way = container[key], rng.randrange(6)
    if way == 0:
        del container[key]
    elif way == 1:
        other, other_key = rng.choice(places)
        container[key] = copy.deepcopy(other[other_key])
    elif way == 2 and isinstance(value, list | str):
        container[key] = rng.choice([value[::-1], value[1:], value[:-1], value * 2])
    elif way == 2 and isinstance(value, int):
        container[key] += rng.choice([-1, 1])
    else:
        container[key] = rng.choice(ODD_VALUES)
    return document


def scrambled(data, rng):
    at = rng.choice([rng.randrange(len(data)), max(0, len(data) - rng.randrange(1, 200))])
    noise = rng.randbytes(rng.choice([1, 4]))
    return data[:at] + rng.choice([b"", noise + data[at + len(noise) :], data[at + 1 :]])


def fuzz(path, mutate, use):
    """`use` runs a command, which may work or may refuse the file and leave it as it was."""
    whole, statuses = Path(path).read_bytes(), set()
    for number in range(ROUNDS):
        rng = random.Random(f"{SEED} {number}")
        damaged = scrambled(whole, rng) if number % 5 == 0 else mutate(whole, rng)
        Path(path).write_bytes(damaged)
        ran = use()
        statuses.add(ran.status)
        if ran.status:
            assert ran.refused(path) or ran.refused("on paper"), (number, ran, damaged[:2000])
            assert Path(path).read_bytes() == damaged
    assert statuses == {0, 2}


def lines_in(data):
    return [json.loads(line) for line in data.splitlines()]


def as_lines(documents):
    return "".join(json.dumps(document) + "\n" for document in documents).encode()


def mutated_lines(data, rng):
    return as_lines(mutated(lines_in(data), rng))


def test_fuzzed_tournaments(run):
    def go_on():
        ran = run(MATCH)
        if not ran.status:
            json.loads(ran.out, parse_constant=pytest.fail)
        return ran

    run(MATCH)
    fuzz("saved", mutated_lines, go_on)


@pytest.mark.parametrize("line", ["play --save saved", "review --threads 1 saved"])
def test_fuzzed_games(run, line, monkeypatch):
    monkeypatch.setattr("wordsworth.engine.annealing.STEPS", 100)
    monkeypatch.setattr("wordsworth.analysis.reviews.usual_rollouts", lambda _: 30)
    run(f"play {SMALL} --seed 1 --save saved", stdin=b"a a1\nb1\n")
    assert len(load_games("saved")[0].moves) > 2
    fuzz("saved", mutated_lines, lambda: run(line))


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"seed": float("inf")}, "the seed must be a whole number"),
     ({"seconds": [0.1]}, "seconds for 1 of 2 players"),
     ({"seconds": []}, "game 1 has no seconds"),
     ({"seconds": [0.1, float("nan")]}, "a thinking time must be"),
     ({"moves": []}, "game 1 is unfinished"),
     ({"players": ["sleepy", "random"]}, "game 1 has the wrong players"),
     ({"forfeit": {"seat": 1.0, "reason": ""}}, "the seat that forfeits")],
)  # fmt: skip
def test_a_damaged_game_is_refused(run, change, cause):
    run(MATCH)
    header, first, second = lines_in(Path("saved").read_bytes())
    damaged = as_lines([header, first | change, second]).replace(b"Infinity", b"1e999")
    Path("saved").write_bytes(damaged)
    assert run(MATCH).refused(cause)


def test_a_last_line_is_dropped_only_if_it_was_cut_short():
    record = play_game("random", "random", seed=1)
    save_games("saved", [record])
    header, game = lines_in(Path("saved").read_bytes())
    reordered = f"{json.dumps(header)}\n{json.dumps(game, sort_keys=True).replace(']}', '] }')}"
    Path("saved").write_text(reordered)
    assert load_games("saved") == [record]
    Path("saved").write_text(reordered[:-1])
    assert load_games("saved") == []


def signed(document):
    document.pop("checksum", None)
    checksum = zlib.crc32(json.dumps(document, sort_keys=True).encode())
    return json.dumps(document | {"checksum": checksum}).encode()


@pytest.mark.parametrize(
    "query",
    [
        "--size 4",
        "--size 3 --include ate",
        "--pattern s../.../..#",
        "--size 3 --shard 2/3",
    ],
)
@pytest.mark.parametrize("begun", [False, True])
def test_fuzzed_checkpoints(run, query, begun):
    line = f"squares --words three.txt --threads 1 {query} --count --checkpoint saved"
    with Path("three.txt").open("a") as file:
        file.write("at\nas\nseat\neast\nasea\ntate\nteat\nsate\netas\nsees\ntest\nsets\nease\n")
    right = run(line).out
    assert int(right) > 0
    document = json.loads(Path("saved").read_text()) | {"finished": False}
    Path("saved").write_bytes(signed(document if begun else document | UNBEGUN))

    def go_on():
        ran = run(line)
        if not ran.status:
            assert ran.out.strip().isdigit()
            # Any way to split the work that is accepted must still cover it all.
            assert begun or "shard" in query or ran.out == right
        return ran

    fuzz("saved", lambda data, rng: signed(mutated(json.loads(data), rng)), go_on)


@pytest.mark.parametrize(
    "change",
    [{"run": 0}, {"run": -1}, {"reading": [0, 0, 0]}, {"reading": [0, 1, 200]}, {"reading": []},
     {"entries": ["A1 down"], "mirror": ["A1 down", "A2 across", "B1 down"]}],
)  # fmt: skip
def test_a_split_that_does_not_fit_is_refused(change):
    count_squares("common", size=3, checkpoint="saved")
    document = json.loads(Path("saved").read_text()) | UNBEGUN | {"finished": False}
    document["parts"][0] |= change
    Path("saved").write_bytes(signed(document))
    with pytest.raises(InputError, match="saved"):
        count_squares("common", size=3, checkpoint="saved")


CENSUS = "census --words common --threads 1 --sizes 2-3,5x6 --format json --checkpoint saved"


def test_fuzzed_census_checkpoints(run):
    def go_on():
        ran = run(CENSUS.replace(",5x6", ""))
        if not ran.status:
            for each in json.loads(ran.out)["shapes"]:
                assert each["count"] >= 0
                assert not each["best"] or each["best"].count("/") == each["rows"] - 1
        return ran

    Path("saved").write_bytes((DATA / "census-checkpoint-v1.json").read_bytes())
    fuzz("saved", lambda data, rng: signed(mutated(json.loads(data), rng)), go_on)


@pytest.mark.parametrize(
    ("shape", "change", "cause"),
    [(0, {"count": -1}, "a count must be"),
     (0, {"count": 0}, "best grid of 2x2 too soon"),
     (0, {"best": ["zq/qz"]}, "not a grid of its shape and words"),
     (0, {"best": ["ago/nor"]}, "not a grid of its shape and words"),
     (0, {"columns": 3, "best": []}, "2x3 is out of place"),
     (1, {"rows": 3, "columns": 2}, "3x2 is out of place"),
     (3, {"count": 1000}, "do not match their count"),
     (3, {"bookmark": {}}, "it lacks 'parts'")],
)  # fmt: skip
def test_a_damaged_census_checkpoint_is_refused(run, shape, change, cause):
    document = json.loads((DATA / "census-checkpoint-v1.json").read_text())
    document["shapes"][shape] |= change
    Path("saved").write_text(json.dumps(document))
    assert run(CENSUS).refused("its checksum is wrong")
    Path("saved").write_bytes(signed(document))
    assert run(CENSUS).refused(cause)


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


@pytest.fixture
def interrupt_training(monkeypatch):
    def interrupt_at(step):
        def save_and_stop(path, about, state):
            if state.steps == step:
                save_state(path, about, state)
                raise KeyboardInterrupt

        save_state = training_run.save_state
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(training_run, "SAVE_SECONDS", -1)
            patch.setattr(training_run, "save_state", save_and_stop)
            train(Rules(size=3, lexicon="three.txt"), games=200, threads=1, output="model")

    return interrupt_at


@pytest.mark.parametrize("name", ["tables", "phases", "networks"])
def test_a_damaged_training_state_is_refused(run, interrupt_training, name):
    interrupt_training(45)
    arrays = arrays_in(Path("model.partial").read_bytes())
    for kind, damage in ARRAY_DAMAGE.items():
        Path("model.partial").write_bytes(as_archive(arrays | {name: damage(arrays[name])}))
        assert run(TRAIN).refused("model.partial"), kind


@pytest.mark.parametrize("step", [1, 32, 42, 43, 62, 63, 64, 65, 81])
def test_a_sound_training_state_goes_on(run, interrupt_training, step):
    run(TRAIN, "--output", "whole")
    interrupt_training(step)
    assert run(TRAIN).status == 0
    assert Path("model").read_bytes() == Path("whole").read_bytes()


def test_fuzzed_training_states(run, interrupt_training):
    interrupt_training(50)
    fuzz("model.partial", mutated_archive, lambda: run(TRAIN))


def test_fuzzed_models(run):
    run(TRAIN)
    rivals = "expert:model=model,rollouts=4 rival:model=model,rollouts=4"

    def play():
        ran = run(f"match {rivals} --games 1 --workers 1 {SMALL} --format json")
        assert ran.status or not json.loads(ran.out)["forfeits"]
        return ran

    fuzz("model", mutated_archive, play)
