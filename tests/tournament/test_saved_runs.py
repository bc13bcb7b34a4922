"""Going on from a saved run, and knowing when its games are another strategy's."""

import importlib
import json
import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from bots import bot, write
from helpers import DATA, start, wait_until

import wordsworth
from wordsworth import (
    InputError,
    Lexicon,
    Rules,
    compare,
    load_games,
    run_match,
    run_tournament,
)
from wordsworth.strategies.baselines import Sleepy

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


@pytest.mark.parametrize("version", [1, 3])
def test_a_file_of_each_version_is_extended_if_its_games_come_out_the_same(version, caplog):
    shutil.copy(DATA / f"tournament-v{version}.jsonl", "games")
    play = partial(run_tournament, ["sleepy", "random"], workers=1)
    results = play(games=4, save="games")
    assert (results, results.games_from_file) == (play(games=4), 6)
    assert "but 6 of them were played again, with the same moves" in caplog.text
    caplog.clear()
    play(games=6, save="games")
    assert caplog.messages == ["12 games came from games."]


def test_a_file_that_cannot_be_checked_reports_but_is_not_extended_by_another_player(run):
    shutil.copy(DATA / "tournament-v2.jsonl", "games")
    original = (Path(__file__).parents[2] / "examples/my_bot.py").read_text()
    write("my_bot.py", original.replace('letter="e"', 'letter="q"'))
    line = "match my_bot.py:MyBot english-random --size 3 --clean --save games --games"
    ran = run(line, 4)
    assert "2-1-1" in ran.out and "games does not record what its games were played by" in ran.err
    assert run(line, 6).refused("game 1 now goes differently: name another file")
    assert Path("games").read_bytes() == (DATA / "tournament-v2.jsonl").read_bytes()
    write("my_bot.py", original)
    assert (run(line, 6).status, len(load_games("games"))) == (0, 6)


def test_an_upgrade_strands_a_match_only_if_it_changes_play():
    package = Path(wordsworth.__file__).parent
    shutil.copytree(package, "wordsworth", ignore=shutil.ignore_patterns("*.c", "*.pyc"))
    if not Path("wordsworth/wordlists").exists():
        Path("wordlists").symlink_to(package.parent / "wordlists")

    def match(games):  # python -m finds the copy
        with start("match sleepy random --size 3 --save games --games", games) as process:
            return process.communicate()[1]

    def upgrade(file, text):
        with Path("wordsworth", file).open("a") as source:
            source.write(text)

    match(100)
    upgrade("kernels/engine.pyx", "# a harmless change\n")
    assert "wordsworth has changed since the games in games were played, but 60 of" in match(102)
    upgrade("strategies/baselines.py", "Sleepy.call = lambda _, view: ('q', view.legal_cells[0])\n")
    assert "now goes differently" in match(104)
    assert "102 games came from games" in match(102)
    assert len(load_games("games")) == 102


@pytest.mark.parametrize("games", [4, 6])
def test_an_edited_global_is_refused(games, own_modules):
    write("mod.py", bot("SETTINGS['letter']", "SETTINGS = {'letter': 'z'}"))
    module = importlib.import_module("mod")
    run_match(module.Bot, "random", games=4, save="games", **QUICK)
    module.SETTINGS["letter"] = "q"
    with pytest.raises(InputError, match=r"the data of Bot has changed.*game 1 now goes diff"):
        run_match(module.Bot, "random", games=games, save="games", **QUICK)


@pytest.mark.parametrize("imported", [{"top": "import aid"}, {"first": "import aid"}])
@pytest.mark.parametrize("as_text", [False, True])
def test_a_helper_that_is_edited_in_a_live_process_is_refused(imported, as_text, own_modules):
    write("aid.py", "LETTER = 'z'")
    write("mod.py", bot("aid.LETTER", **imported))
    spec = "mod:Bot" if as_text else importlib.import_module("mod").Bot
    for games in (2, 4):
        run_match(spec, "random", games=games, save="games", **QUICK)
    write("aid.py", "LETTER = 'q'")
    with pytest.raises(InputError, match=r"the code .*Bot ha\w+ changed"):
        run_match(spec, "random", games=6, save="games", **QUICK)


def test_a_bot_that_caches_in_a_global_goes_on_here_and_in_a_new_process(own_modules):
    write("bot.py", bot("SEEN.setdefault(view.grid, 'z')", "SEEN = {}"))
    play = partial(run_match, "bot.py:Bot", "random", save="games", **QUICK)
    assert (play(games=2).games_from_file, play(games=4).games_from_file) == (0, 2)
    with start("match bot.py:Bot random --size 3 --games 6 --save games") as process:
        assert "4 games came from games" in process.communicate()[1]
    assert len(load_games("games")) == 6


def test_another_python_is_no_change_of_code():
    run_match(Sleepy, "random", games=2, save="games", **QUICK)
    header, *games = Path("games").read_text().splitlines()
    header = json.loads(header)
    header["players"]["Sleepy"] |= {"code": "other bytecode", "python": "other"}
    Path("games").write_text("\n".join([json.dumps(header), *games]))
    assert run_match(Sleepy, "random", games=4, save="games", **QUICK).games_from_file == 2


def test_a_match_and_a_comparison_do_not_share_a_file():
    run_match("sleepy", "random", games=2, save="games", **QUICK)
    with pytest.raises(InputError, match="another tournament"):
        compare("sleepy", "random", save="games", **QUICK)


@pytest.mark.parametrize(
    ("changed", "part"), [("bot.py", "code"), ("settings.py", "code"), ("weights", "file")]
)
def test_the_command_refuses_games_of_a_changed_bot(changed, part, run, own_modules):
    Path("weights").write_text("1")
    Path("settings.py").write_text("DEPTH = 1\n")
    Path("bot.py").write_text(
        "from settings import DEPTH\nimport wordsworth\n"
        "def make(model): return wordsworth.make_strategy('sleepy')\n"
    )

    def match(games):
        return run("match bot.py:make:model=weights random --size 3 --save games --games", games)

    match(2)
    assert "2 games came from games." in match(4).err
    before = Path("games").read_bytes()
    Path(changed).write_text(Path(changed).read_text() + "DEPTH = 2\n")
    assert match(6).refused(f"the {part} of bot.py:make:model=weights has changed")
    assert Path("games").read_bytes() == before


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

    for games in (2, 4):
        run_match(agent(1), "random", games=games, save="games", **QUICK)
    with pytest.raises(InputError, match="set-up of Sleepy has changed"):
        run_match(agent(2), "random", games=4, save="games", **QUICK)


def test_an_option_too_long_for_a_files_name_is_only_text(run):
    Path("bot.py").write_text(
        "import wordsworth\ndef make(opening): return wordsworth.make_strategy('sleepy')\n"
    )
    line = f"match bot.py:make:opening={'a' * 300} random --size 3 --games 2"
    assert (run(line).status, run(line, "--save", "games").status) == (0, 0)


@pytest.mark.slow
def test_a_killed_tournament_goes_on(run):
    line = "tournament sleepy expectimax random --games 24 --format csv --save"
    with start(line, "parts") as process:
        wait_until(lambda: Path("parts").exists() and Path("parts").stat().st_size > 5000)
        process.kill()
    assert 0 < len(load_games("parts")) < 144
    wait_until(lambda: run(line, "parts").status == 0)  # workers leave a moment after their parent
    run(line, "whole")
    assert load_games("parts") == load_games("whole")
