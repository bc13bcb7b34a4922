"""Going on from a saved run, and knowing when its games are another strategy's."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from helpers import DATA, start

from wordsworth import (
    InputError,
    Lexicon,
    Rules,
    compare,
    load_games,
    play_game,
    run_match,
    run_tournament,
)
from wordsworth.strategies.sleepy import Sleepy
from wordsworth.tournament.fingerprints import fingerprint

QUICK = {"rules": Rules(size=3), "workers": 1}


def test_a_run_is_extended_or_read_in_part(caplog):
    play = partial(run_tournament, ["sleepy", "random"], **QUICK)
    short = play(games=2, save="games")
    longer = play(games=6, save="games")
    assert longer == play(games=6, save="whole")
    assert load_games("games") == load_games("whole")
    before = Path("games").read_bytes()
    assert json.loads(before.splitlines()[0])["tournament"]["games"] == 6
    assert play(games=2, save="games") == short
    assert Path("games").read_bytes() == before
    assert (short.games_from_file, longer.games_from_file) == (0, 6)
    assert caplog.messages == ["6 games came from games."] * 2


def test_the_releases_file_is_extended():
    shutil.copy(DATA / "tournament-v1.jsonl", "games")
    results = run_tournament(["sleepy", "random"], games=4, workers=1, save="games")
    assert results == run_tournament(["sleepy", "random"], games=4, workers=1)
    assert results.games_from_file == 6


def test_a_file_without_sources_is_taken_on_trust_with_a_notice(caplog):
    run_match(Sleepy, "random", games=2, save="games", **QUICK)
    header, *games = Path("games").read_text().splitlines()
    header = {key: value for key, value in json.loads(header).items() if key != "sources"}
    Path("games").write_text("\n".join([json.dumps(header), *games]))
    assert run_match(Sleepy, "random", games=4, save="games", **QUICK).games_from_file == 2
    assert "does not record the source of Sleepy" in caplog.text
    assert len(load_games("games")) == 4


def test_a_match_and_a_comparison_do_not_share_a_file():
    run_match("sleepy", "random", games=2, save="games", **QUICK)
    with pytest.raises(InputError, match="another tournament"):
        compare("sleepy", "random", save="games", **QUICK)


@pytest.mark.parametrize("changed", ["bot.py", "settings.py", "weights"])
def test_the_command_refuses_games_of_a_changed_bot(changed):
    Path("weights").write_text("1")
    Path("settings.py").write_text("DEPTH = 1\n")
    Path("bot.py").write_text(
        "from settings import DEPTH\nimport wordsworth\n"
        "def make(model): return wordsworth.make_strategy('sleepy')\n"
    )

    def match(games):
        line = "match bot.py:make:model=weights random --size 3 --save games --games"
        with start(line, games) as process:
            return process.communicate()[1]

    match(2)
    assert "2 games came from games." in match(4)
    before = Path("games").read_bytes()
    Path(changed).write_text(Path(changed).read_text() + "DEPTH = 2\n")
    assert "the source of bot.py:make:model=weights has changed" in match(6)
    assert Path("games").read_bytes() == before


@pytest.mark.parametrize(
    "play",
    [
        lambda *specs: run_match(*specs, games=1, **QUICK).first_game,
        partial(play_game, rules=QUICK["rules"]),
    ],
)
def test_a_file_that_is_edited_between_runs_plays_as_it_is_now(play):
    for edits, letter in enumerate("es"):
        Path("bot.py").write_text(
            "from wordsworth.strategies.sleepy import Sleepy\nclass Bot(Sleepy):\n"
            f"    def call(self, view): return {letter!r}, view.legal_cells[0]\n"
        )
        os.utime("bot.py", (edits, edits))
        assert play("bot.py:Bot", "random").moves[0].letter == letter


SCRIPT = """
from wordsworth.tournament.fingerprints import fingerprint
from wordsworth.strategies.sleepy import Sleepy
LETTER, CACHE, moves = "e", {}, 0
def helper():
    return LETTER if "a" in {"a", "b", "c"} else 1
class Mine(Sleepy):
    depth = 2
    def call(self, view):
        global moves
        moves = CACHE[moves] = moves + 1
        return helper(), view.legal_cells[0]
print(fingerprint(Mine))
"""


def test_a_scripts_class_counts_by_its_own_code_and_constants():
    def digest(script):
        return subprocess.check_output([sys.executable, "-c", script], text=True)

    usual = digest(SCRIPT)
    assert digest(f"games = 200\n{SCRIPT}".replace("{}, 0", "{1: 2}, 9")) == usual
    for old, new in (('"e"', '"s"'), ("depth = 2", "depth = 3"), ("[0]", "[-1]")):
        assert digest(SCRIPT.replace(old, new)) != usual


NOTEBOOK = """
import enum, functools, numpy, wordsworth
Mode = enum.Enum("Mode", "BOLD TIMID")
depth = {}
class Mine:
    def __init__(self):
        self.depth = depth
    @functools.cached_property
    def width(self):
        return {}
"""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((1, 0), (2, 0)),
        ((0, 1), (0, 2)),
        (("numpy.int64(1)", 0), ("numpy.int64(2)", 0)),
        (("Mode.BOLD", 0), ("Mode.TIMID", 0)),
        (("min", 0), ("max", 0)),
        (("wordsworth.Rules()", 0), ("wordsworth.Rules(size=4)", 0)),
    ],
)
def test_a_notebooks_class_counts_by_constants_of_any_kind(before, after):
    def digest(settings):
        cell = {"__name__": "__main__"}
        exec(NOTEBOOK.format(*settings), cell)
        return fingerprint(cell["Mine"])

    assert digest(before) == digest(before) != digest(after)


def test_an_instance_that_holds_the_rules_is_not_changed_by_playing():
    agent = Sleepy()
    agent.rules = rules = Rules(size=3, lexicon=Lexicon(["zzz", "cat"]))
    for games in (2, 4):
        results = run_match(agent, "random", games=games, rules=rules, workers=1, save="games")
    assert results.games_from_file == 2


def test_an_instance_counts_by_its_state_too():
    def agent(weight):
        made = Sleepy()
        made.layers = {"first": [np.full(2000, 1.0)]}
        made.layers["first"][0][1000], made.itself = weight, made
        return made

    assert fingerprint(agent(1)) == fingerprint(agent(1)) != fingerprint(agent(2))
    run_match(agent(1), "random", games=2, save="games", **QUICK)
    with pytest.raises(InputError, match="source of Sleepy has changed"):
        run_match(agent(2), "random", games=4, save="games", **QUICK)


def test_an_option_too_long_for_a_files_name_is_only_text(run):
    Path("bot.py").write_text(
        "import wordsworth\ndef make(opening): return wordsworth.make_strategy('sleepy')\n"
    )
    line = f"match bot.py:make:opening={'a' * 300} random --size 3 --games 2"
    assert (run(line).status, run(line, "--save", "games").status) == (0, 0)
