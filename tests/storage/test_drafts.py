"""No file is lost because another program holds it."""

import errno
import os
from pathlib import Path

import pytest

from wordsworth import load_games
from wordsworth.storage import drafts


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
