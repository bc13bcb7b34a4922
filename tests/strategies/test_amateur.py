"""The easy levels aim at everyday words only."""

import pytest

from wordsworth import Game, Grid, Lexicon, Rules, View, make_strategy, play_game, score
from wordsworth.session.state import LEVELS
from wordsworth.strategies.recall import everyday_words


def view_of(grid, rules=None):
    return View(rules or Rules(), 0, Grid.parse(grid), (), {}, ())


@pytest.mark.slow
def test_the_levels_are_well_spaced_and_score_with_everyday_words():
    means, lexicon = [], Lexicon.load()
    for level in ("beginner", "easy", "casual"):
        games = [play_game(LEVELS[level], "english-random", seed=seed) for seed in range(60)]
        lines = [line for game in games for line in score(game.replay().grids[0]).lines]
        total = sum(line.points for line in lines)
        obscure = [line for line in lines if any(lexicon.score(w.text) < 50 for w in line.words)]
        assert sum(line.points for line in obscure) < 0.15 * total
        means.append(total / len(games))
    assert means == pytest.approx([19, 34, 48], abs=2.5)


@pytest.mark.parametrize(("row", "finishes"), [("knif.", True), ("anen.", False), ("peni.", False)])
def test_it_finishes_no_obscure_or_offensive_word_on_purpose(row, finishes):
    view = view_of(f"{row}/qqqqq/qqqqq/qqqqq/qqqqq")
    calls = [make_strategy("amateur:skill=1", seed=seed).call(view)[0] for seed in range(12)]
    words = [row.replace(".", letter) in view.rules.lexicon for letter in calls]
    assert all(words) == finishes


def test_with_little_skill_it_sees_the_row_and_overlooks_the_column():
    rules = Rules(size=3, lexicon=Lexicon(["cat"]))

    def words_made(grid, skill):
        players = (make_strategy("amateur", seed=seed, skill=skill) for seed in range(200))
        view = view_of(grid, rules)
        grids = (
            view.grid.with_letter(cell, letter) for letter, cell in (p.call(view) for p in players)
        )
        return sum(score(each, rules=rules).total > 0 for each in grids)

    across, down = "ca./qqq/qqq", "cqq/aqq/.qq"
    assert words_made(across, 1) == words_made(down, 1) == 200
    assert 200 > words_made(across, 0.7) > words_made(down, 0.7) > words_made(down, 0)


def test_it_needs_no_tables(monkeypatch, tmp_path):
    monkeypatch.setenv("WORDSWORTH_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("WORDSWORTH_SKIP_TRAINING")
    make_strategy("amateur").call(Game(Rules(points={4: 1, 5: 2})).view(0))
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize(
    ("words", "everyday"),
    [
        ({"cat": 60, "ens": 40, "dog": 50, "tit": 90}, "cat dog"),
        ({"cat": 9, "ens": 2, "dog": 8, "zax": 1, "qat": 3}, "cat dog"),
        ({"cat": 30, "ens": 1, "zax": 1, "qat": 1, "pyx": 1}, "cat"),
        (["cat", "ens", "dog"], "cat dog"),
        (["und", "der", "die", "das"], "das der die und"),
    ],
    ids=["scores", "another scale", "a long tail", "English", "another language"],
)
def test_the_everyday_words_of_your_own_list(words, everyday):
    assert everyday_words(Lexicon(words), [3]) == everyday.split()
