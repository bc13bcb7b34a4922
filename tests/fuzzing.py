"""Damaging stored files at random, to see that each is refused by name or is harmless.

The fuzzers are seeded. For a longer run, set FUZZ_ROUNDS=5000 and FUZZ_SEED=2.
"""

import copy
import json
import os
import random
import zlib
from pathlib import Path

ROUNDS, SEED = int(os.environ.get("FUZZ_ROUNDS", 80)), os.environ.get("FUZZ_SEED", "1")
ODD_VALUES = [
    None, True, False, 0, 1, -1, 2, 7, 255, 2**31, 2**63, 10**400, 0.5, 1.0, 1e300,
    float("inf"), float("nan"), "", "a", "A", "zzz", "\0", "\ud800", [], [0], [[]], {}, {"a": 1},
]  # fmt: skip
SMALL = "--size 3 --words three.txt"  # see the fixture `small_list`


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


def signed(document):
    document.pop("checksum", None)
    checksum = zlib.crc32(json.dumps(document, sort_keys=True).encode())
    return json.dumps(document | {"checksum": checksum}).encode()
