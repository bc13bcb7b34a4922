"""Games from paper, reviews that teach, and hints that keep to their time."""

import json
import pickle
import re
import time
from pathlib import Path

import pexpect
import pytest
from helpers import in_terminal, plain

from wordsworth import (
    Game,
    GameRecord,
    Grid,
    Rules,
    hint,
    load_games,
    play_game,
    review,
    save_games,
    solve,
)
from wordsworth.engine.search.rollouts import ParallelRollouts

SQUARE = "cat/ore/wed"


def test_score_names_the_winner(run):
    out = run("score dew/ero/tac CAT/ORE/WED").out
    assert re.search(r"Grid 1: \d +Grid 2: 18.*Grid 2 wins\.\n$", out, re.DOTALL)
    assert "Grid 1 and Grid 3 share" in run(f"score {SQUARE} dew/ero/tac cow/are/ted").out
    settled = json.loads(run(f"score dew/ero/tac {SQUARE} --format json").out)
    assert (settled["winners"], settled["same_letters"]) == ([1], True)
    assert settled["grids"][1] == json.loads(run(f"score {SQUARE} --format json").out)


@pytest.mark.parametrize(
    ("grids", "flaw"),
    [
        (f"{SQUARE} cat/ore/wet", "Beside grid 1, grid 2 has T in place of D."),
        (f"cat/ore/wet {SQUARE} dew/ero/tac", "Beside grid 2, grid 1 has T in place of D."),
        (f"{SQUARE} cat/or./w.d", "grid 2 lacks E E."),
        (f"cat/ore/we. {SQUARE}", "grid 2 has D too."),
    ],
)
def test_score_says_whose_letters_differ(run, grids, flaw):
    out = run(f"score {grids}").out
    assert "do not hold the same letters" in out
    assert out.endswith(f"{flaw}\n")
    assert json.loads(run(f"score {grids} --format json").out)["same_letters"] is False


@pytest.mark.parametrize(
    ("grids", "cause"),
    [
        (f"{SQUARE} cats/ores/weds/oooo", "grid 2: it is 4x4"),
        (f"{SQUARE} cat/ore/we", "grid 2: row 3"),
        (f"{SQUARE} cat/ore/wéd", "grid 2: 'é'"),
        ("cat ore wed", "join its rows with /"),
    ],
)
def test_score_names_the_grid_that_is_wrong(run, grids, cause):
    assert run(f"score {grids}").refused(cause)


@pytest.mark.parametrize(("flags", "rules"), [("", {}), ("--words common", {"lexicon": "common"})])
def test_a_typed_grid_gets_the_best_from_its_letters(run, flags, rules):
    grid = "stoe/lare/tanp/sied"
    found = json.loads(run(f"review {grid} --format json {flags}").out)
    best = solve(Grid.empty(4), grid, rules=Rules(size=4, clean=True, **rules))
    assert (found["grid"], sorted(found["best_grid"])) == (grid, sorted(grid))
    assert found["best_score"] == best.total > found["score"]


def test_review_tells_a_file_from_a_grid(run):
    assert run("review games/old.jsonl").refused("no such file")
    assert run("review cat/ore/we").refused("row 3 of the grid has 2 cells")
    assert run(f"review {SQUARE} --seat 2").refused("--seat go with a saved game")
    assert "As played: 18" in run(f"review {SQUARE}").out
    Path(SQUARE).parent.mkdir(parents=True)
    save_games(SQUARE, [play_game("sleepy", "sleepy", rules=Rules(size=3))])
    assert "Moves by sleepy" in run(f"review {SQUARE}").out
    assert run(f"review {SQUARE} --words large").refused("its own rules")


@pytest.fixture(scope="module")
def blunder():
    """A game in which the first seat, two cells from a word square, puts its E in the wrong one."""
    game, square = Game(), "storewaterotherreeveerred"
    for index in [*range(13), *range(14, 24)]:
        for _ in range(2):
            cell = divmod(index, 5)
            game.place(cell) if game.pending_letter else game.call(square[index], cell)
    game.call("e", (2, 3))
    game.place((4, 4))
    return GameRecord(game.rules, ("a", "b"), game.moves)


def test_a_costly_move_comes_with_its_grid_and_the_words_it_shut_out(blunder):
    worst = review(blunder, rollouts=30).moves[0]
    turn, _, played, best, cost = worst
    assert (turn, played.cell, best.cell) == (23, (4, 4), (2, 3))
    assert cost > 10
    assert str(worst.grid) == "store/water/oth.r/reeve/erre."
    assert (worst.makes, worst.kept_open, worst.aims) == (("other", "reeve"), ("erred",), ())
    assert worst.lines == {"other": ("across", 2), "reeve": ("down", 3), "erred": ("across", 4)}
    assert cost < worst.expected <= 100
    assert pickle.loads(pickle.dumps(worst)).kept_open == ("erred",)


def test_the_review_command_teaches(run, blunder, monkeypatch):
    monkeypatch.setattr("wordsworth.analysis.hints.ROLLOUTS", 90)
    save_games("game.jsonl", [blunder])
    out = run("review game.jsonl --top 1").out
    assert re.search(r"3 o  t  h \[E\] r +makes +row 3: other", out)
    assert "keeps open  row 5: erred" in out
    assert "keeps open  words that it leaves room for" in out
    assert "5 e  r  r  e (E)" in out
    worst = json.loads(run("review game.jsonl --format json").out)["moves"][0]
    assert (worst["grid"], worst["kept_open"]) == ("store/water/oth.r/reeve/erre.", ["erred"])


def test_an_unfinished_game_has_no_best_grid(run):
    run("play --save game.jsonl", stdin=b"e a1\nb1\n")
    out = run("review game.jsonl").out
    assert ("Unfinished, at 0" in out, "best found" in out) == (True, False)
    assert review(load_games("game.jsonl")[0], rollouts=30).best_score == 0
    run("play --paper --save paper.jsonl", stdin=b"e\n")
    assert run("review paper.jsonl").refused("once it is over")


def test_a_hints_time_covers_all_that_it_does(monkeypatch):
    """By a clock on which each grid that is played out for its words takes a millisecond."""
    now, played_out = [0.0], ParallelRollouts.final_grid

    def slowly(*arguments):
        now[0] += 0.001
        return played_out(*arguments)

    monkeypatch.setattr(ParallelRollouts, "final_grid", slowly)
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    hints = hint("...../...../..s../...e./.....", seconds=0.5, rollouts=100)
    assert 0.3 < now[0] < 0.6
    assert all(each.words for each in hints[:3])


def test_a_hints_rollouts_stop_in_time(monkeypatch):
    totals, seconds_given = ParallelRollouts.totals, []

    def noting(rollouts, moves, each, deadline):
        seconds_given.append(deadline - time.monotonic())
        return totals(rollouts, moves, each, deadline)

    monkeypatch.setattr(ParallelRollouts, "totals", noting)
    hint("...../...../..s../...e./.....", seconds=5, rollouts=100)
    assert max(seconds_given) < 5


def test_a_hint_with_a_time_waits_for_no_training(run, monkeypatch):
    monkeypatch.delenv("WORDSWORTH_SKIP_TRAINING")
    ran = run("hint c../.../... --seconds 0.01 --points 3:7")
    assert "Training is skipped" in ran.err
    assert "aims at" in ran.out


def test_hint_shows_a_terminal_alone_that_it_is_thinking(run):
    line = "hint ...../...../..s../...e./..... --seconds 0.1"
    child = in_terminal(line)
    child.expect(pexpect.EOF)
    assert re.search("Thinking.*aims at", plain(child.before), re.DOTALL)
    assert run(line).err == ""
