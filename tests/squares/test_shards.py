"""A shard holds the same grids in every release. Release 0.2.0 gave these digests: keep them."""

import hashlib
from unittest import mock

import pytest
from samples import SEVEN

from wordsworth import Lexicon, count_squares, find_squares
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.options import make_query

# By kind: the list, the number of shards, the query, and a digest of each shard's grids.
PINNED = {
    "blank": ("common", 3, {}, "7f1166c4ac2a4119"),
    "symmetric": ("standard", 4, {"size": 6, "symmetric": True}, "b8be0c8fbf505d2e"),
    "runs of words": ("standard", 2, {"size": 7}, "906e6c29004e6228"),
    "wide": ("common", 3, {"size": (4, 6)}, "fe77d83eadceabaa"),
    "tall": ("common", 5, {"size": (6, 3), "distinct": True}, "6f6ba6f2b7a0355d"),
    "included": ("standard", 3, {"include": "heart", "no_transposes": True}, "193a6809aee72c8e"),
    "a pattern": (
        "common", 7, {"pattern": "#[aeiou].../...../..e../...../....#"}, "d5301f2aef1ba706"
    ),
    "placed blocks": (
        "common", 2, {"size": 4, "blocks": 2, "include": ["tom", "anna"]}, "d29680ae23c52919"
    ),
    "diagonals": ("common", 2, {"size": 4, "diagonals": True, "min_score": 80}, "67cbc50736aed511"),
    "letters": ("standard", 2, {"size": 4, "letters": "aaeeeeilrrsssttn"}, "9b15053cb5428390"),
    "clean": ("common", 3, {"size": (3, 7), "clean": True, "exclude": "cat"}, "e65d94d8b1d39aaa"),
}  # fmt: skip


@pytest.mark.parametrize(("words", "count", "query", "digest"), PINNED.values(), ids=PINNED)
def test_each_shard_holds_the_grids_that_it_always_has(words, count, query, digest):
    shards = [
        sorted(map(str, find_squares(words, shard=(number, count), **query)))
        for number in range(1, count + 1)
    ]
    assert hashlib.sha256(repr(shards).encode()).hexdigest()[:16] == digest


# Searches of `large` that are too long to run: shards, query, number of tasks, and split.
LONG = [
    (100, {"size": 8}, 37_174,
     (("A7 across",), ("A7 across", "A8 across", "A6 across"), (6, 7, 5, 4, 3, 0, 1, 2), 1, 2)),
    (2, {"size": 10, "symmetric": True}, 2033,
     (("A9 across",), (), (9, 7, 6, 5, 0, 1, 2, 3, 4, 8), 16, 2)),
    (8, {"size": (6, 9)}, 9200, (("A1 across",), (), tuple(range(9)), 4, 2)),
    (2, {"pattern": SEVEN}, 1150, (("A6 across",), (), (0, 1, 2), 1, 2)),
    (2, {"pattern": "qu....." + "/......." * 6}, 2686,
     (("A1 down", "B1 down"), (), (1, 2, 3, 4, 6, 5), 48, 2)),
]  # fmt: skip


@pytest.mark.parametrize(("shards", "query", "count", "split"), LONG)
def test_a_long_search_has_the_tasks_that_it_always_has(shards, query, count, split):
    large = Lexicon.load("large")
    (tasks,) = Workload(large, make_query(large, query)).prepared(shards=shards).parts
    assert (tasks.count, tasks.split) == (count, split)


def test_counts_and_checkpoints_use_the_same_shards():
    assert count_squares("common", shard=(1, 3)) == 19_132
    assert count_squares("common", shard=(3, 3), checkpoint="saved") == 15_552


def test_choosing_grids_from_a_shard_does_not_change_the_shard():
    query = {"size": (4, 6), "shard": (2, 3)}
    clean = set(find_squares("common", size=(4, 6), clean=True))
    whole = list(find_squares("common", **query))
    chosen = list(find_squares("common", limit=10**6, **query))
    assert chosen == [grid for grid in whole if grid in clean] != whole


def test_a_checkpoint_of_another_split_goes_on_but_says_what_it_adds_up_with(run):
    line = "squares --words common --size 4 --count --shard 1/2 --checkpoint"
    with mock.patch("wordsworth.squares.enumerator.tasks.RUNS_A_SHARD", 10):
        older = run(line, "older").out
    assert run(line, "usual").out != older
    assert run(line, "usual").err == ""
    ran = run(line, "older")
    assert ran.out == older
    assert "add it up only with shards of that release" in ran.err
