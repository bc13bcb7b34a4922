"""The games of commands that were not asked to save them."""

from pathlib import Path

from wordsworth import load_games, storage


def match(run, games):
    """Returns the file that it names."""
    ran = run("match sleepy random --size 3 --workers 1 --games", games)
    return Path(ran.err.removeprefix("The games are in ").strip())


def kept():
    return sorted(len(load_games(path)) for path in Path("data/runs").iterdir())


def test_a_later_run_leaves_an_earlier_one(run):
    first, second = match(run, 2), match(run, 4)
    assert [len(load_games(path)) for path in (first, second)] == [2, 4]
    assert kept() == [2, 4]
    assert "2 games came" in run("match sleepy random --size 3 --games 6 --save", first).err


def test_a_run_that_plays_no_game_changes_nothing(run, monkeypatch):
    monkeypatch.setattr("wordsworth.tournament.recent.MOST_RUNS", 1)
    match(run, 2)
    Path("bad.py").write_text("class Bot:\n    call = place = None\n")
    assert run("match bad.py:Bot random --raise-errors").status == 3
    assert run("match sleepy random --scheduler nonsense://").status == 2
    assert kept() == [2]


def test_the_oldest_go_first_unless_they_are_in_use(run, monkeypatch):
    monkeypatch.setattr("wordsworth.tournament.recent.MOST_RUNS", 2)
    with storage.exclusive(match(run, 2)):
        for games in (4, 6, 8):
            match(run, games)
    assert kept() == [2, 6, 8]
    monkeypatch.setattr("wordsworth.tournament.recent.MOST_BYTES", 1)
    match(run, 10)
    assert kept() == [10]
