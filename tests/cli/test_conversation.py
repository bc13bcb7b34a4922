"""Several people at one terminal, and going back to an earlier game."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pexpect
import pytest
from helpers import CLEAR, DATA, in_terminal, plain

from wordsworth import load_games

WIPE = "\x1b[3J"
HAND_OVER = r"Player (\d)'s turn\. Press Enter[^.]*\. "
PROMPT = r"Player (\d): (Your call[^:]*: |Where\? )"
# Player 1 makes cat/ore/wed. Player 2 fills the same letters in from the other end.
LETTERS, CELLS = "catorewed", [f"{column}{row}" for row in "123" for column in "abc"]


def typed_game():
    lines = []
    for turn, letter in enumerate(LETTERS):
        cells = CELLS[turn], CELLS[-1 - turn]
        lines += [f"{letter} {cells[turn % 2]}", cells[1 - turn % 2]]
    return lines


def latest():
    return max(Path("data/games").glob("*.jsonl"), key=lambda path: path.stat().st_mtime_ns)


def test_a_pipe_just_gives_the_moves(run):
    ran = run("play --people 2 --size 3", stdin="\n".join(typed_game()).encode())
    assert re.search(r"Player 1: 18 +Player 2: \d.*Player 1 wins", ran.out, re.DOTALL)
    assert "Press Enter" not in ran.out
    assert [*map(str, load_games(latest())[0].replay().grids)] == ["cat/ore/wed", "dew/ero/tac"]
    assert "Give --seat 2 for Player 2" in run("review --top 1").out


def test_a_terminal_never_shows_one_grid_to_the_other():
    child, moves = in_terminal("play --people 2 --size 3"), iter(typed_game()[:9])
    seated, hand_overs = None, 0
    while True:
        is_hand_over = child.expect([PROMPT, HAND_OVER])
        if is_hand_over:
            assert seated is None or WIPE in child.before
            assert "┼" not in child.before
            seated, hand_overs = child.match[1], hand_overs + 1
            child.sendline("")
            continue
        assert (child.match[1], plain(child.before).count("┼")) == (seated, 1)
        move = next(moves, "quit")
        child.sendline(move)
        if move == "quit":
            break
    child.expect(pexpect.EOF)
    assert re.search(f"{re.escape(WIPE)}.*Saved", child.before, re.DOTALL)
    assert hand_overs == 6  # nobody is asked again between placing a letter and calling the next

    resumed = in_terminal("play")
    assert resumed.expect([PROMPT, HAND_OVER]) == 1
    assert ("┼" in resumed.before, resumed.match[1]) == (False, "2")
    resumed.sendline("b2")  # a move too many, from whoever had the keyboard
    assert resumed.expect([PROMPT, HAND_OVER]) == 1
    resumed.sendline("")
    resumed.expect(PROMPT)
    resumed.sendintr()
    resumed.expect(pexpect.EOF)
    assert WIPE in resumed.before


def test_a_terminal_that_cannot_clear_scrolls_the_grid_away(monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    child = in_terminal("play --people 2")
    for prompt, line in ((HAND_OVER, ""), (PROMPT, "e a1"), (HAND_OVER, "quit")):
        child.expect(prompt)
        child.sendline(line)
    assert "\r\n" * 24 in child.before
    child.expect(pexpect.EOF)


@pytest.mark.parametrize(
    ("flags", "players"),
    [
        ("--people 3", ("Player 1", "Player 2", "Player 3")),
        ("--people 2 --players 3 --level easy", ("Player 1", "Player 2", "easy")),
        ("--people 2 --players 4 --seat 4", ("Player 1", "casual", "casual", "Player 4")),
        ("--people 1", ("you", "casual")),
    ],
)
def test_the_computer_has_the_other_seats(run, flags, players):
    run(f"play {flags}", stdin=b"e a1\nb2\n")
    game = latest()
    assert load_games(game)[0].players == players
    for again in ("play", f"play {flags}"):
        assert "Resuming" in run(again).out
        assert latest() == game


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--people 0", "--people must be"),
        ("--people 7", "--people must be"),
        ("--people 3 --players 2", "too few for 3 people"),
        ("--people 2 --level hard", "more --players"),
    ],
)
def test_people_who_do_not_fit(run, flags, cause):
    assert run(f"play {flags}").refused(cause)


def test_undo_cannot_take_back_what_another_has_answered(run):
    out = run("play --people 2", stdin=b"e a1\nb2\nundo\nc3\ns a1\nundo\n").out
    assert "Took back E in B2" in out
    assert "only until somebody else has moved" in out
    assert [move.cell for move in load_games(latest())[0].moves] == [(0, 0), (2, 2), (0, 0)]


def test_two_people_on_paper(run):
    typed = [*LETTERS, "cat/ore/wex", "cat ore wed", ""]
    out = run("play --people 2 --paper --size 3", stdin="\n".join(typed).encode()).out
    assert "it has X in place of D" in out
    assert "Score the grids on paper" in out
    first, second = (json.loads(run(f"review --seat {n} --format json").out) for n in (1, 2))
    assert (first["grid"], first["score"], first["moves"]) == ("cat/ore/wed", 18, [])
    assert (second["grid"], second["best_score"]) == (None, 18)
    assert "Player 1 wins" in run("play --save", latest(), stdin=b"dew/ero/tac\n").out


@pytest.mark.parametrize("other", ["--size 4", "--new", "--people 2", "--level easy"])
@pytest.mark.parametrize("level", ["casual", "sleepy"])
def test_a_new_game_says_how_to_go_back_to_the_old(run, level, other):
    assert "go back" not in run(f"play --level {level}", stdin=b"q a1\n").out
    old = latest()
    way_back = re.search("to go back: wordsworth (.*)", run(f"play {other}").out)[1]
    assert str(old.resolve()) in way_back
    assert "You: Q" in run("", *shlex.split(way_back)).out


def test_the_way_back_survives_clearing_the_screen(run):
    run("play", stdin=b"q a1\n")
    child = in_terminal("play --size 3")
    child.expect("Your call")
    assert "to go back" in child.before.rpartition(CLEAR)[2]
    child.close()


def test_the_way_back_is_shown_to_people_who_quit_at_once(run):
    run("play", stdin=b"q a1\n")
    child = in_terminal("play --people 2")
    child.expect(HAND_OVER)
    assert "to go back" in child.before
    child.sendline("quit")
    child.expect(pexpect.EOF)


def test_a_stored_game_between_people_resumes(run):
    shutil.copy(DATA / "room-v2.jsonl", "game.jsonl")
    assert "Ann calls E. Bo: Where?" in run("play --save game.jsonl", stdin=b"a1\n").out
    before, after = (
        json.loads(p.read_text().partition("\n")[0])
        for p in (DATA / "room-v2.jsonl", Path("game.jsonl"))
    )
    assert after["seating"]["digests"] == before["seating"]["digests"]
    assert after["seating"]["revision"] > before["seating"]["revision"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"people": []}, "no people"),
        ({"people": [0, 5]}, "a person's seat"),
        ({"people": "all"}, "the field people"),
        ({"people": [0]}, "only with --level Bo"),
        ({"seating": {"digests": ["a"], "revision": 1, "rematch": None}}, "not for 2 players"),
        ({"seating": 3}, "damaged"),
        ({"paper_grids": {"0": "cat/ore/wed"}}, "no grid on paper"),
    ],
)
def test_a_damaged_header_is_refused(run, fields, cause):
    header, game = (DATA / "room-v2.jsonl").read_text().splitlines()
    Path("game.jsonl").write_text(f"{json.dumps(json.loads(header) | fields)}\n{game}\n")
    assert run("play --save game.jsonl").refused(cause)
