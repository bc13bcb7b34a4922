"""No file is read past its limit, replaced unasked, or lost because another program holds it."""

import errno
import os
import tracemalloc
from pathlib import Path

import pytest

from wordsworth import load_games
from wordsworth.storage import drafts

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


@pytest.mark.parametrize("older", ["v-1.ipuz", "v-128.ipuz", "v-001.ipuz"])
def test_a_series_neither_replaces_nor_joins_older_files(run, older):
    Path(older).write_text("precious")
    ran = run("squares --size 10 --words large --random 2 --output v.ipuz")  # a search of hours
    assert ran.refused(f"{older} exists")
    assert "name another --output" in ran.err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(older, "precious")]


def test_a_series_is_written_beside_other_files(run):
    for name in ("v.ipuz", "v-1.svg", "v-old.ipuz", "vv-1.ipuz"):
        Path(name).write_text("precious")
    assert run("squares --random 2 --output v.ipuz").err == "v-1.ipuz to v-2.ipuz hold 2 grids\n"
    assert Path("v.ipuz").read_text() == "precious"


@pytest.fixture
def held(monkeypatch):
    """For each name, how many more renames from it or to it fail, as they do on Windows."""
    failures, replace = {}, Path.replace

    def unless_held(source, target):
        for name in (Path(target).name, source.suffix):
            if failures.get(name):
                failures[name] -= 1
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", unless_held)
    monkeypatch.setattr(drafts, "PAUSES", (0,) * 5)
    return failures


def test_a_rename_is_tried_again(run, held):
    held["out.txt"] = 5
    assert run("squares --size 2 --count --output out.txt").status == 0
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("out.txt", "600\n")]


@pytest.mark.parametrize("name", ["out.txt", ".tmp"], ids=["the file", "the draft"])
def test_a_finished_draft_is_kept_and_named(run, held, name, monkeypatch):
    Path("out.txt").write_text("older")
    held[name] = 99
    ran = run("squares --size 2 --count --output out.txt")
    kept = Path(ran.err.split()[-1])
    assert (ran.status, kept.read_text(), Path("out.txt").read_text()) == (3, "600\n", "older")
    held.clear()
    monkeypatch.setattr(drafts, "_kept", {})  # as in a later run
    run("squares --size 3 --count --output out.txt")
    assert sorted(path.name for path in Path().iterdir()) == ["out.txt", kept.name]


@pytest.mark.parametrize("flags", ["", "--save game.jsonl"])
def test_a_game_is_saved_again_once_its_file_is_free(run, held, flags):
    held[".tmp"] = 14  # two saves, each of six tries and one at another name
    ran = run(f"play --level sleepy {flags}", stdin=b"e a1\nb1\n")
    (path,) = Path().rglob("*.jsonl")
    assert "cannot replace" in ran.err and "Saved." in ran.out
    assert len(load_games(path)[0].moves) == 4


def test_a_game_that_stays_held_is_kept_whole_and_not_called_saved(run, held):
    held["game.jsonl"] = 999
    ran = run("play --level sleepy --save game.jsonl", stdin=b"e a1\nb1\n")
    (kept,) = Path().glob("*.jsonl")
    assert kept.name in ran.err and "Saved." not in ran.out
    assert len(load_games(kept)[0].moves) == 4
