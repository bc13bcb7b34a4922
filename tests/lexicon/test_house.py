import copy
import dataclasses
import json
import pickle
import shutil
from pathlib import Path

import pytest
from helpers import DATA

import wordsworth
from wordsworth import InputError, Lexicon, Rules, load_games, play_game, save_games, score
from wordsworth.cli import COMMANDS
from wordsworth.engine.model import solved_model
from wordsworth.engine.store import find_model, own_model_path
from wordsworth.game.lines import lines_of

HOUSE = {"clean": True, "allow": ["ZAX", "ass"], "exclude": "cat"}
GRID = "zax/cat/ass"


def row_points(rules):
    return [line.points for line in score(GRID, rules=rules).rows]


def header(path):
    return json.loads(Path(path).read_text().splitlines()[0])


def test_house_words_change_what_scores():
    assert row_points(Rules(size=3)) == [0, 3, 3]
    assert row_points(Rules(size=3, **HOUSE)) == [3, 0, 3]
    assert row_points(Rules(size=3, clean=True)) == [0, 3, 0]
    Path("banned").write_text("CAT\nAss\nzax\n")
    rules = Rules(size=3, exclude_file="banned", allow="zax")
    assert (row_points(rules), rules.exclude) == ([3, 0, 0], ("ass", "cat"))


def test_rules_with_house_words_are_plain_values():
    rules = Rules(size=3, **HOUSE)
    assert repr(rules) == "Rules(size=3, clean=True, allow=('ass', 'zax'), exclude=('cat',))"
    for same in (pickle.loads(pickle.dumps(rules)), copy.copy(rules), eval(repr(rules))):
        assert (same, hash(same), row_points(same)) == (rules, hash(rules), [3, 0, 3])
    assert rules != Rules(size=3, **HOUSE | {"exclude": "dog"})
    assert Rules(size=3, lexicon=rules.lexicon) == rules
    assert rules.lexicon == Lexicon({word: rules.lexicon.score(word) for word in rules.lexicon})


def test_replacing_house_words():
    rules, replace = Rules(size=3, **HOUSE), dataclasses.replace
    assert row_points(replace(rules, players=3)) == [3, 0, 3]
    assert row_points(replace(rules, lexicon="common")) == [3, 0, 3]
    assert row_points(replace(rules, allow=())) == [0, 0, 0]
    assert replace(rules, clean=False, allow=(), exclude=()) == Rules(size=3)
    assert row_points(replace(Rules(size=3), lexicon=Lexicon.load(clean=True))) == [0, 3, 0]


def test_bad_house_words(run):
    assert run("score", GRID, "--allow", "cat", "--exclude", "CAT").refused("both allowed and")
    assert run("score", GRID, "--allow", "r2d2").refused("--allow takes letters only")
    assert run("score", GRID, "--allow", "café").refused("--fold-accents")
    assert run("score", GRID, "--exclude-file", "nowhere").refused("nowhere is no file")
    assert "qi is allowed, but --points" in run("score", GRID, "--allow", "qi").err


def test_every_game_command_takes_house_words(run):
    helps = [run(f"{command} --help").out for command in COMMANDS]
    of_games = [text for text in helps if "--scoring" in text]
    assert len(of_games) >= 8
    assert all(
        flag in text for text in of_games for flag in ("--allow", "--exclude-file", "--clean")
    )


def test_check(run):
    ran = run("check HEART qi zax cat ass it's --allow zax --exclude cat --clean")
    assert ran.status == 1
    assert ran.out.splitlines() == [
        "heart: yes, 10 points, score 90",
        "qi: no, not in standard",
        "zax: yes, 3 points, score 50; allowed by the house",
        "cat: no, excluded by the house",
        "ass: no, left out by --clean",
        "it's: no, not in standard",
    ]
    ran = run("check ass at --format json")
    assert (ran.status, [each["points"] for each in json.loads(ran.out)]) == (0, [3, 0])
    assert "not with --clean" in ran.out


def test_stable_says_when_its_word_is_not_in_the_list(run):
    assert "wtaer is not in the list" in run("stable wtaer").err
    assert run("stable water").err == ""
    assert json.loads(run("stable wtaer --format json").out)["in_list"] is False


@pytest.mark.parametrize("lexicon", ["standard", Lexicon(["cat", "ass", "tit", "dog"])])
def test_house_words_are_stored_with_a_game(lexicon):
    record = play_game("sleepy", "sleepy", rules=Rules(size=3, lexicon=lexicon, **HOUSE))
    save_games("game", [record])
    rules = load_games("game")[0].rules
    assert (rules.clean, rules.allow, rules.exclude) == (True, ("ass", "zax"), ("cat",))
    assert rules.lexicon.words(3) == record.rules.lexicon.words(3)
    save_games("again", load_games("game"))
    assert header("again") == header("game")


def test_a_bundled_list_is_stored_by_name_and_changes():
    record = play_game("sleepy", "sleepy", rules=Rules(**HOUSE))
    save_games("game", [record])
    assert (header("game")["rules"]["lexicon"], load_games("game")) == ("standard", [record])


def test_a_version_2_game_resumes(run):
    shutil.copy(DATA / "play-v2.jsonl", "game")
    out = run("play --save game", stdin="check zax cat shit naïve\n".encode()).out
    assert all(said in out for said in ("You: E", "zax: yes", "cat: no", "shit: no", "naive: yes"))


@pytest.mark.parametrize(
    "change", [{"exclude_file": "game"}, {"allow": 3}, {"offensive": 3}, {"clean": "no"}]
)
def test_damaged_house_words_are_refused(change):
    saved = header(DATA / "play-v2.jsonl")
    Path("game").write_text(json.dumps(saved | {"rules": saved["rules"] | change}) + "\n")
    with pytest.raises(InputError, match="game"):
        load_games("game")


def test_a_match_goes_on_only_with_the_same_house_words(run):
    line = "match sleepy random --size 3 --games 2 --save games --format json --clean --allow"
    assert "offensive" not in json.loads(run(f"{line} zax").out)["rules"]
    assert run(f"{line} zax").status == 0
    assert run(f"{line} zex").refused("another tournament")


def mean_score(player, rules):
    results = wordsworth.run_match(player, "english-random", games=150, rules=rules, workers=1)
    return results.pairing(player, "english-random").score.value


def test_the_shipped_model_carries_over_to_a_close_list():
    """Solved values alone score 68, and the model 80 on its own list."""
    added = sorted(set(Lexicon.load("large").words(5)) - set(Lexicon.load().words(5)))[::100]
    rules = Rules(clean=True, allow=added, exclude=Lexicon.load().words(5)[::200])
    assert mean_score("greedy", rules) > 78


def test_a_trained_model_carries_over_to_its_list_with_house_words_but_no_further():
    rules = Rules(size=3, lexicon="common")
    house, other = dataclasses.replace(rules, **HOUSE), dataclasses.replace(rules, lexicon="large")
    assert find_model(house) is solved_model(house)
    path = own_model_path(lines_of(rules), rules)
    path.parent.mkdir(parents=True)
    path.write_bytes((DATA / "model-v2.npz").read_bytes())
    assert find_model(house) is find_model(house, path)
    with pytest.raises(InputError, match="trained for other words"):
        find_model(other, path)
