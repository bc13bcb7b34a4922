import re
import shutil
import signal
from pathlib import Path

import pexpect
import pytest
from helpers import CLEAR, DATA, in_terminal, plain

from wordsworth import InputError, Rules, load_games
from wordsworth.cli.conversation import read_move

PROMPT = [r"Your call \(such as e b3\): ", r"Where\? ", pexpect.EOF]
CELLS = [f"{column}{row}" for row in "12345" for column in "abcde"]


class Sitting:
    """A person at a real terminal."""

    def __init__(self, line):
        self.child, self.screens = in_terminal(line), []
        self.wait()

    def wait(self):
        self.asked = self.child.expect(PROMPT)
        self.screens.append(plain(self.child.before.rpartition(CLEAR)[2]))
        return plain(self.child.before)

    def type(self, text):
        self.child.sendline(text)
        return self.wait()

    def move(self, cell):
        return self.type(f"e {cell}" if self.asked == 0 else cell)


@pytest.mark.slow
def test_a_whole_game_with_mistakes_undo_a_kill_and_a_resume():
    sitting = Sitting("play --level hard --seed 1 --save game.jsonl")
    assert "is not a move" in sitting.type("7 a1")
    assert "no cell F9" in sitting.type("e f9")
    assert "Say where" in sitting.type("e")
    assert "no move of yours" in sitting.type("undo")
    assert re.search("Thinking.*aims at", sitting.type("hint"), re.DOTALL)
    assert "take back" in sitting.type("help")
    sitting.type("Q A1")
    assert "A1 already holds 'q'" in sitting.type("a1")
    assert "Took back Q in A1" in sitting.type("undo")
    for cell in CELLS[:10]:
        sitting.move(cell)
    sitting.child.kill(signal.SIGKILL)
    screens = sitting.screens

    sitting = Sitting("play --save game.jsonl")
    assert "Letter 11 of 25" in sitting.screens[0]
    for cell in CELLS[10:]:
        sitting.move(cell)
    *during, ending = screens + sitting.screens
    sitting.child.close()
    assert sitting.child.exitstatus == 0

    game = load_games("game.jsonl")[0].replay()
    assert game.grids[0].rows[0][::2] == "eee"
    assert f"Computer (hard): {game.scores[1]}" in ending
    assert "Computer (hard) wins." in ending
    hidden = game.grids[1].rows[-1]
    assert hidden in ending.replace(" ", "").lower()
    for screen in during:
        # The hint came before any letter was written, and may aim at the same word by chance.
        assert hidden not in screen.replace(" ", "").lower() or "aims at" in screen
        assert screen.count("┼") <= 1
    for screen in [*during, ending]:
        assert len(screen.splitlines()) <= 24
        assert max(map(len, screen.splitlines())) <= 80


def test_ctrl_c_saves_and_plain_play_resumes(run):
    sitting = Sitting("play --size 3 --seat 2")
    sitting.move("b2")
    sitting.child.sendintr()
    assert "Saved" in sitting.wait()
    sitting.child.close()
    assert sitting.child.exitstatus == 130
    assert "Letter 2 of 9" in run("play").out
    assert "Letter 1 of 16" in run("play --size 4").out
    assert len(list(Path("data/games").iterdir())) == 2


def test_undo_cannot_buy_another_letter(run):
    out = run("play --players 1", stdin=b"e a1\nundo\ns b2\n").out
    first, second = re.findall(r"The die calls (\w)", out)
    assert first == second


def test_a_paper_game(run):
    ran = run(
        "play --paper --size 3 --level sleepy",
        stdin=b"c\na\nt\nx\nundo\ns\no\nabc/def/ghi\ncat/soz/zzz\n",
    )
    assert "┼" not in ran.out.partition("To have it scored")[0]
    assert "not the letters called" in ran.out
    assert "You: 6" in ran.out
    reviewed = run("review").out
    assert "As played: 6" in reviewed
    assert "The best found from these letters" in reviewed


def test_more_players_from_a_pipe(run):
    moves = "".join(f"{'e ' * (turn % 3 == 2)}{cell}\n" for turn, cell in enumerate(CELLS))
    ran = run("play --players 3 --seat 3 --open-grids", stdin=moves.encode())
    assert (ran.status, "\x1b" in ran.out) == (0, False)
    assert re.search(r"Computer 1 \(\w+\): \d+.*Computer 2 .*You: \d+", ran.out, re.DOTALL)


def test_a_version_1_game_resumes(run):
    shutil.copy(DATA / "play-v1.jsonl", "game.jsonl")
    assert "You: E S" in run("play --save game.jsonl").out


def test_a_saved_game_never_imports_a_strategy_or_gets_overwritten(run):
    text = (DATA / "play-v1.jsonl").read_text().replace('"casual"', '"evil.py:Bot"')
    Path("game.jsonl").write_text(text)
    Path("evil.py").write_text("open('ran', 'w')")
    assert run("play --save game.jsonl").refused("only with --level")
    assert run("play --save game.jsonl --new").refused("exists")
    assert run("play --save evil.py").refused("not a wordsworth games file")
    assert run("play --level nightmare").refused("beginner, easy")
    assert (Path("ran").exists(), Path("game.jsonl").read_text()) == (False, text)


@pytest.mark.parametrize(
    "text", ["e b3", "B3 E", "eb3", "b3e", "E, b3", "e at B3", "e 3b", " e b 3 "]
)
def test_ways_to_type_a_call(text):
    assert read_move(text, Rules(), None, paper=False) == ("e", (2, 1))


def test_placing_takes_only_the_pending_letter():
    assert read_move("s b3", Rules(), "s", paper=False) == (None, (2, 1))
    with pytest.raises(InputError, match="not your call"):
        read_move("e b3", Rules(), "s", paper=False)
