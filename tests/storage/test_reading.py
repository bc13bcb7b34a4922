"""No file is read past its limit."""

import tracemalloc
from pathlib import Path

import pytest

from wordsworth import load_games

READERS = [
    "review huge",
    "play --save huge",
    "match sleepy sleepy --save huge",
    "squares --count --checkpoint huge",
    "census --checkpoint huge",
    "squares --words huge",
    "squares --exclude-file huge",
    "squares --rescore huge",
    "squares --pattern huge",
    "match greedy:model=huge sleepy",
    "play --level greedy:model=huge",
    "match huge.py:Bot sleepy",
    "train --size 3 --games 1 --output big",
]


def sparse(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)


@pytest.mark.parametrize("line", READERS)
def test_a_huge_file_is_refused_unread(run, line):
    for name in ("huge", "huge.py", "big.partial"):
        sparse(name, 3 << 30)
    tracemalloc.start()
    try:
        ran, peak = run(line), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert ran.refused("the most that is read")
    assert peak < 200 << 20


def test_a_file_within_the_limit_is_read_only_until_it_is_seen_to_be_wrong(run, monkeypatch):
    monkeypatch.setattr("wordsworth.storage.reading.MOST_TEXT_BYTES", 1 << 20)
    sparse("large", 900 << 20)
    assert run("review large").refused("a line of large holds more than 1 MB")
    assert run("play --level greedy:model=large").refused("not a wordsworth model")
    assert run("play", stdin=b"e" * (2 << 20)).refused("more than 1 MB")


def test_a_run_stops_before_its_file_is_too_large_to_open(run, monkeypatch):
    monkeypatch.setattr("wordsworth.game.records.MOST_BYTES", 3000)
    assert run("match sleepy sleepy --games 20 --workers 1 --save games").refused("is full")
    assert 0 < len(load_games("games")) < 20
