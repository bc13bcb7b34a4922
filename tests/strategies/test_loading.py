"""A bot that is named in text plays as its files are now."""

import importlib
from pathlib import Path

import pytest
from bots import SMALL, bot, first_letter, write
from helpers import start

from wordsworth import InputError, load_games, play_game, run_match

pytestmark = pytest.mark.usefixtures("own_modules")

# The strategy, the file that is edited and its text, and the other files.
LAYOUTS = {
    "a file": ("bot.py:Bot", "bot.py", bot("'?'"), {}),
    "a module": ("pkg.mod:Bot", "pkg/mod.py", bot("'?'"), {"pkg/__init__.py": ""}),
    "a package": (
        "pkg:Bot", "pkg/mod.py", bot("'?'"), {"pkg/__init__.py": "from .mod import Bot"},
    ),
    "a helper": (
        "bot.py:Bot", "aid.py", "LETTER = '?'", {"bot.py": bot("aid.LETTER", "import aid")},
    ),
    "a helper's helper": (
        "bot.py:Bot", "parts/deep.py", "LETTER = '?'",
        {"bot.py": bot("LETTER", "from aid import LETTER"),
         "aid.py": "from parts.deep import LETTER"},
    ),
    "a helper that a move imports": (
        "bot.py:Bot", "aid.py", "LETTER = '?'", {"bot.py": bot("aid.LETTER", first="import aid")},
    ),
}  # fmt: skip


def play(spec, **options):
    return first_letter(run_match(spec, "random", games=2, rules=SMALL, **options))


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_edit_plays(layout, workers):
    spec, edited, text, others = LAYOUTS[layout]
    for name, other in others.items():
        write(name, other)
    for letter in "zqz":
        write(edited, text.replace("?", letter))
        assert play(spec, workers=workers) == letter


def test_each_edit_plays_in_a_single_game():
    for letter in "zq":
        write("bot.py", bot(repr(letter)))
        assert play_game("bot.py:Bot", "random").moves[0].letter == letter


def test_each_edit_plays_in_a_new_process():
    write("bot.py", bot("aid.LETTER", "import aid"))
    for letter in "zq":
        write("aid.py", f"LETTER = {letter!r}")
        with start("match bot.py:Bot random --size 3 --games 1 --save", letter) as process:
            process.communicate()
        assert load_games(letter)[0].moves[0].letter == letter


def test_two_bots_keep_their_own_helpers_of_one_name():
    for letter in "zq":
        write(f"{letter}/bot.py", bot("aid.LETTER", "import aid"))
        write(f"{letter}/aid.py", f"LETTER = {letter!r}")
    moves = play_game("z/bot.py:Bot", "q/bot.py:Bot").moves
    assert (moves[0].letter, moves[2].letter) == ("z", "q")


def test_a_move_imports_the_helper_beside_its_own_bot_and_not_an_earlier_ones():
    for letter in "zq":
        write(f"{letter}/bot.py", bot("aid.LETTER", first="import aid"))
        write(f"{letter}/aid.py", f"LETTER = {letter!r}")
    assert [play(f"{letter}/bot.py:Bot") for letter in "zqz"] == [*"zqz"]


def test_what_was_set_in_a_module_stays_until_that_is_edited():
    write("aid.py", "LETTER = 'z'")
    write("bot.py", bot("aid.LETTER", "import aid"))
    aid = importlib.import_module("aid")
    aid.LETTER = "q"
    assert play("bot.py:Bot") == "q"
    write("bot.py", bot("aid.LETTER", "import aid  # edited"))
    assert play("bot.py:Bot") == "q"
    write("aid.py", "LETTER = 'x'  # edited")
    importlib.reload(aid).LETTER = "y"
    assert play("bot.py:Bot") == "y"


def test_modules_that_import_each_other_are_not_run_again_for_nothing():
    write("one.py", bot("LETTER", "import two\nLETTER = 'z'"))
    write("two.py", bot("'z'", "import one"))
    importlib.import_module("one").LETTER = "q"
    assert [play(f"{name}:Bot") for name in ("one", "two", "one")] == ["q", "z", "q"]


def test_a_broken_edit_is_refused_until_it_is_mended():
    write("mod.py", bot("'z'"))
    assert play("mod:Bot") == "z"
    for text, cause in [("class Bot(", "SyntaxError"), ("", "no class 'Bot'")]:
        write("mod.py", text)
        for _ in range(2):
            with pytest.raises(InputError, match=cause):
                play("mod:Bot")
    write("mod.py", bot("'q'"))
    assert play("mod:Bot") == "q"
    Path("mod.py").unlink()
    assert play("random")
