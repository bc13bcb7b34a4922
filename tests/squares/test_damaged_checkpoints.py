"""Damaged checkpoints of searches and censuses are refused by name, or are harmless."""

import json
from pathlib import Path

import pytest
from fuzzing import fuzz, mutated, signed
from helpers import DATA

from wordsworth import Grid, InputError, Lexicon, count_squares

pytestmark = pytest.mark.usefixtures("small_list")

UNBEGUN = {"last_task": None, "count": 0}
CENSUS = "census --words common --threads 1 --sizes 2-3,5x6 --format json --checkpoint saved"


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
@pytest.mark.slow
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


@pytest.mark.slow
def test_fuzzed_census_checkpoints(run):
    def go_on():
        ran = run(CENSUS.replace(",5x6", ""))
        if not ran.status:
            for each in json.loads(ran.out)["shapes"]:
                # A count that has been changed and signed again cannot be told from a true one.
                assert bool(each["best"]) == bool(each["count"])
                if each["best"]:
                    grid = Grid.parse(each["best"])
                    assert grid.shape == (each["rows"], each["columns"])
                    assert all(word in Lexicon.load("common") for word in grid.entries)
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
