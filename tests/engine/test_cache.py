import os
from pathlib import Path

import pytest

from wordsworth import Rules, find_model, play_game
from wordsworth.engine import cache
from wordsworth.engine.cache import cached_tables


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


def test_the_tables_used_longest_ago_make_room(monkeypatch):
    monkeypatch.setenv("WORDSWORTH_CACHE", "cache")
    monkeypatch.setattr(cache, "MOST_BYTES", 650_000)
    Path("cache").mkdir()
    Path("cache/notes.txt").write_bytes(bytes(10**6))
    for age, name in enumerate("abcdef"):
        cached_tables(name, lambda: [bytes(100_000)])
        os.utime(cache.path_of(name), (age, age))
    assert cache.stored_tables("a")
    for name in "gh":
        cached_tables(name, lambda: [bytes(100_000)])
    assert sorted(path.name[0] for path in Path("cache").iterdir()) == list("adefghn")


def test_house_words_do_not_grow_it_for_good_and_a_game_outlives_its_tables(monkeypatch):
    monkeypatch.setenv("WORDSWORTH_CACHE", "cache")
    monkeypatch.setattr(cache, "MOST_BYTES", 1)
    sets = [Rules(size=3, lexicon="common", allow=f"zq{letter}") for letter in "abcd"]
    before = play_game("greedy", "greedy", seed=1, rules=sets[0]).moves
    for rules in sets:
        find_model(rules)
    assert len(list(Path("cache").iterdir())) == cache.ALWAYS_KEPT
    assert play_game("greedy", "greedy", seed=1, rules=sets[0]).moves == before
