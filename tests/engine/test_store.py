"""Which model some rules get. Those with none get a short training, here made shorter still."""

import dataclasses
import json
import shutil
import threading
from pathlib import Path

import pexpect
import pytest
from helpers import DATA, in_terminal, interrupted_training

import wordsworth
from wordsworth import (
    Game,
    Lexicon,
    Rules,
    find_model,
    make_strategy,
    play_game,
    prepare,
    run_match,
    score,
)
from wordsworth.engine import store
from wordsworth.engine.cache import one_at_a_time
from wordsworth.engine.model import solved_model, warm_start_model
from wordsworth.engine.opponents import ENGLISH, turns_against
from wordsworth.engine.training.schedules import QuickSchedule
from wordsworth.engine.training.trainer import Trainer
from wordsworth.game.lines import lines_of
from wordsworth.kernels.engine import NetworkTrainer

SMALL = Rules(size=3, lexicon="common")
SMALL_FLAGS = "--size 3 --words common"
LESSONS = QuickSchedule.TRIALS + 1 + 2 * len(QuickSchedule.SHARES)


def start_afresh():
    """As another process would."""
    store._quick_files.clear()
    store.notices_given.clear()


@pytest.fixture(autouse=True)
def lessons(monkeypatch):
    """The lessons that were taken, with training switched on and nothing cached."""
    monkeypatch.delenv("WORDSWORTH_SKIP_TRAINING")
    monkeypatch.setenv("WORDSWORTH_CACHE", str(Path("cache").absolute()))
    monkeypatch.setattr(QuickSchedule, "FEWEST_GAMES", 1000)
    monkeypatch.setattr(QuickSchedule, "GAMES_A_STATE", 0)
    taken, learn = [], Trainer._learn

    def counted(self, weights, lesson, *more):
        taken.append(lesson)
        return learn(self, weights, lesson, *more)

    monkeypatch.setattr(Trainer, "_learn", counted)
    start_afresh()
    yield taken
    start_afresh()


def cached_files():
    return {path.name: path.read_bytes() for path in Path("cache").glob("quick*")}


def mean_score(player, rules, games, **options):
    results = run_match(player, "english-random", games=games, rules=rules, workers=1, **options)
    return results.pairing(player, "english-random").score.value


def test_it_makes_a_stronger_player_which_house_words_keep(lessons, monkeypatch):
    monkeypatch.setattr(QuickSchedule, "FEWEST_GAMES", 15_000)
    house = dataclasses.replace(SMALL, clean=True, allow="zax", exclude=["cat", "dog"])
    turns = [turns_against(house, 0, ENGLISH)]

    def mean_with(chosen):
        with chosen[ENGLISH].borrow() as values:
            return NetworkTrainer(values, turns).train(range(2000), seed=1, rate=0)

    untrained = warm_start_model(lines_of(house).rules)
    assert mean_with(find_model(house)) > mean_with(untrained) + 0.3
    prepare(SMALL)
    assert len(lessons) == LESSONS


@pytest.mark.slow
def test_a_list_that_is_spelled_backwards_gets_a_layout_that_is_turned_round(monkeypatch):
    monkeypatch.setattr(QuickSchedule, "FEWEST_GAMES", 60_000)
    words = [word[::-1] for length in (3, 4, 5) for word in Lexicon.load().words(length)]
    rules = Rules(lexicon=Lexicon(words))
    grids = [
        play_game("greedy", "random", rules=rules, seed=n).replay().grids[0] for n in range(20)
    ]
    scores = [score(grid, rules=rules) for grid in grids]
    first, last = (sum(each.rows[row].points for each in scores) / 20 for row in (0, -1))
    assert first > 8 and last < 4


def test_it_is_cached_and_the_same_on_any_threads(lessons):
    heard = []
    prepare(SMALL, threads=1, progress=lambda *counts: heard.append(counts))
    assert heard == sorted(heard)
    assert 0 <= heard[0][0] <= heard[-1][0] == heard[-1][1]
    first, moves = cached_files(), play_game("greedy", "greedy", seed=1, rules=SMALL).moves
    start_afresh()
    assert play_game("greedy", "greedy", seed=1, rules=SMALL).moves == moves
    assert (len(lessons), len(first)) == (LESSONS, 1)
    shutil.rmtree("cache")
    start_afresh()
    prepare(SMALL, threads=3)
    assert cached_files() == first


@pytest.mark.parametrize(("damaged", "again"), [(False, LESSONS - 2), (True, LESSONS)])
def test_an_interrupted_run_goes_on_or_starts_again(lessons, damaged, again):
    prepare(SMALL)
    whole = cached_files()
    shutil.rmtree("cache")
    start_afresh()
    with interrupted_training(after_step=2):
        prepare(SMALL, threads=1)
    [state] = cached_files()
    if damaged:
        Path("cache", state).write_text("ruined")
    lessons.clear()
    prepare(SMALL)
    assert (len(lessons), cached_files()) == (again, whole)


def test_a_damaged_result_is_made_again(lessons):
    prepare(SMALL)
    whole = cached_files()
    Path("cache", max(whole)).write_bytes(whole[max(whole)][:-100])
    start_afresh()
    prepare(SMALL)
    assert (len(lessons), cached_files()) == (2 * LESSONS, whole)


def test_a_second_run_waits_for_the_first_and_takes_its_result(lessons):
    prepare(SMALL)
    whole, waiting = cached_files(), threading.Event()
    shutil.rmtree("cache")
    start_afresh()
    options = {"rules": SMALL, "progress": lambda *_: waiting.set()}
    second = threading.Thread(target=prepare, kwargs=options)
    with one_at_a_time(store._quick_name(SMALL), print):
        second.start()
        assert waiting.wait(30)
        for name, content in whole.items():
            Path("cache", name).write_bytes(content)
    second.join()
    assert len(lessons) == LESSONS


def test_it_needs_no_cache(lessons):
    Path("cache").write_text("a file where the folder should be")
    for seed in range(2):
        assert play_game("greedy", "greedy", seed=seed, rules=SMALL).forfeit is None
    assert len(lessons) == LESSONS


def test_other_turns_get_a_training_of_their_own(lessons):
    for same in ({}, {"players": 1, "follow_row": True}, {"random_first": True}):
        prepare(dataclasses.replace(SMALL, **same))
    assert len(lessons) == LESSONS
    for other in ({"players": 3}, {"follow_row": True}):
        prepare(dataclasses.replace(SMALL, **other))
    assert len(lessons) == 3 * LESSONS


def test_rules_with_no_graph_learn_a_network(lessons, monkeypatch):
    monkeypatch.setattr(QuickSchedule, "MOST_GAMES_WITHOUT_GRAPH", 16)
    rules = Rules(size=6, lexicon=Lexicon(Lexicon.load("common").words(3)[::20]), exclude="ace")
    assert play_game("greedy", "random", seed=1, rules=rules).forfeit is None
    assert len(lessons) == 1


def test_each_way_to_skip_it(lessons, run, monkeypatch, caplog):
    monkeypatch.setattr("wordsworth.analysis.hints.ROLLOUTS", 3)
    contest = {"games": 2, "rules": SMALL, "workers": 1, "skip_training": True}
    record = play_game("greedy", "random", rules=SMALL, skip_training=True)
    assert caplog.messages == [store.SKIPPED_FOR_SOLVED]
    run_match("greedy", "random", **contest)
    wordsworth.run_tournament(["greedy"], **contest)
    wordsworth.hint("cat/.../...", rules=SMALL, rollouts=1, skip_training=True)
    wordsworth.review(record, rollouts=1, skip_training=True)
    make_strategy("expert:model=ready").prepare(SMALL)
    make_strategy("expert:model=none").prepare(SMALL)
    wordsworth.save_games("games", [record])
    lines = ["play --level hard", "hint cat/dog/...", "match greedy random", "tournament greedy"]
    for line in [*(f"{line} {SMALL_FLAGS}" for line in lines), "review games"]:
        small = [] if line.startswith(("play", "hint", "review")) else ["--games=2", "--workers=1"]
        assert run(line, "--skip-training", *small).err.count("Training is skipped") == 1
    monkeypatch.setenv("WORDSWORTH_SKIP_TRAINING", "1")
    assert find_model(SMALL) is solved_model(SMALL)
    assert lessons == []
    prepare(SMALL)
    start_afresh()
    assert find_model(SMALL) is not solved_model(SMALL)


def test_a_player_that_is_asked_for_a_move_by_hand_gets_it_too(lessons):
    make_strategy("greedy").call(Game(SMALL).view(0))
    assert len(lessons) == LESSONS


def test_a_match_gives_each_notice_once_and_keeps_its_json_clean(run):
    line = f"match greedy expert:rollouts=5 {SMALL_FLAGS} --games 4 --workers 2 --format json"
    first, second = run(line), run(line)
    assert json.loads(first.out)["rules"]["size"] == 3
    assert first.err.count("--skip-training") == first.err.count("Using a short training") == 1
    assert "--skip-training" not in second.err
    assert second.err.count("wordsworth train") == 1


def test_a_bad_strategy_is_refused_before_the_wait(lessons, run):
    assert run(f"match greedy nobody {SMALL_FLAGS}").refused("no strategy 'nobody'")
    assert lessons == []


def test_your_own_model_comes_first(lessons):
    path = store.own_model_path(lines_of(SMALL), SMALL)
    path.parent.mkdir(parents=True)
    shutil.copy(DATA / "model-v1.npz", path)
    assert str(path) in prepare(SMALL)
    assert lessons == []


def test_play_shows_the_notice_after_clearing_the_screen():
    child = in_terminal(f"play --level hard {SMALL_FLAGS} --skip-training")
    child.expect("Your call")
    assert "Training is skipped" in child.before.rpartition("\x1b[2J")[2]
    child.sendeof()
    child.expect(pexpect.EOF)


@pytest.fixture
def shared_cache(monkeypatch, private_cache):
    """The graphs of 5×5 are too slow to build again for each test."""
    monkeypatch.setenv("WORDSWORTH_CACHE", private_cache)


@pytest.mark.usefixtures("shared_cache")
def test_the_usual_game_needs_no_training_or_notice(lessons, caplog):
    for rules in (Rules(), Rules(clean=True), Rules(players=1, random_first=True)):
        find_model(rules)
    assert (lessons, caplog.messages) == ([], [])


@pytest.mark.usefixtures("shared_cache")
def test_a_file_like_the_standard_list_inherits_its_model(lessons, caplog):
    words = [word for length in (3, 4, 5) for word in Lexicon.load().words(length)]
    del words[::200]
    Path("words").write_text("\n".join(words))
    assert mean_score("greedy", Rules(lexicon="words"), 20) > 75
    assert (lessons, caplog.messages) == ([], [store.CARRIED])


@pytest.mark.usefixtures("shared_cache")
def test_a_far_list_starts_from_the_shipped_model():
    """Solved values alone score 64."""
    assert mean_score("greedy", Rules(lexicon="common"), 20, skip_training=True) > 71
