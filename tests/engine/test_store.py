"""Rules with no model get a short training on first use. Here it is made shorter still."""

import dataclasses
import json
import pickle
import shutil
import threading
from pathlib import Path

import pexpect
import pytest
from helpers import in_terminal, wait_until

import wordsworth
from wordsworth import Lexicon, Rules, make_strategy, play_game, prepare, run_match
from wordsworth.engine import course, notices, short_training, valuation
from wordsworth.engine.cache import one_at_a_time
from wordsworth.engine.first_use import first_use
from wordsworth.engine.kinds import ENGLISH, turns_against_chance
from wordsworth.engine.lessons import Lessons
from wordsworth.engine.valuation import best_values, solved_values
from wordsworth.game.letters import letter_chances
from wordsworth.game.lines import lines_of
from wordsworth.kernels.engine import NetworkTrainer
from wordsworth.tournament.entrants import Entrants
from wordsworth.tournament.schedule import match_schedule

SMALL = Rules(size=3, lexicon="common")
SMALL_FLAGS = "--size 3 --words common"
LESSONS = course.TRIALS + len(course.SHARES)


def start_afresh():
    """As another process would."""
    short_training._shelf.cache_clear()
    first_use().told.clear()


@pytest.fixture(autouse=True)
def lessons(monkeypatch):
    """The names of the lessons that were taken, with training switched on and nothing cached."""
    monkeypatch.delenv("WORDSWORTH_SKIP_TRAINING")
    monkeypatch.setenv("WORDSWORTH_CACHE", str(Path("cache").absolute()))
    monkeypatch.setattr(course, "FEWEST_GAMES", 1000)
    monkeypatch.setattr(course, "GAMES_A_STATE", 0)
    taken, learn = [], Lessons.learn

    def counted(self, lesson, stop):
        taken.append(lesson.name)
        return learn(self, lesson, stop)

    monkeypatch.setattr(Lessons, "learn", counted)
    start_afresh()
    yield taken
    start_afresh()


def cached_files():
    return {path.name: path.read_bytes() for path in Path("cache").glob("short*")}


def mean_score(player, rules, games, **options):
    results = run_match(player, "english-random", games=games, rules=rules, workers=1, **options)
    return results.pairing(player, "english-random").score.value


def test_it_makes_a_stronger_player_which_house_words_keep(lessons, monkeypatch):
    monkeypatch.setattr(course, "FEWEST_GAMES", 15_000)
    house = dataclasses.replace(SMALL, clean=True, allow="zax", exclude=["cat", "dog"])
    turns = [turns_against_chance(house, 0, letter_chances("english", house.lexicon))]

    def mean_with(chosen):
        with chosen.borrow(ENGLISH) as values:
            return NetworkTrainer(values, turns).train(range(2000), seed=1, rate=0)

    untrained = valuation._head_start_values(lines_of(house))
    assert mean_with(best_values(house)) > mean_with(untrained) + 0.3
    prepare(SMALL)
    assert len(lessons) == LESSONS


def test_it_is_cached_and_the_same_on_any_threads(lessons):
    heard = []
    prepare(SMALL, threads=1, progress=lambda *counts: heard.append(counts))
    assert heard == sorted(heard)
    assert 0 < heard[0][0] <= heard[-1][0] == heard[-1][1]
    first, moves = cached_files(), play_game("greedy", "greedy", seed=1, rules=SMALL).moves
    start_afresh()
    assert play_game("greedy", "greedy", seed=1, rules=SMALL).moves == moves
    assert (len(lessons), len(first)) == (LESSONS, 1)
    shutil.rmtree("cache")
    start_afresh()
    prepare(SMALL, threads=3)
    assert cached_files() == first


def test_an_interrupted_run_keeps_its_whole_lessons_only(lessons, monkeypatch):
    prepare(SMALL)
    whole, learn = cached_files(), Lessons.learn
    shutil.rmtree("cache")
    start_afresh()
    lessons.clear()
    in_third_lesson = threading.Event()

    def slow_third(self, lesson, stop):
        if len(lessons) == 2:
            in_third_lesson.set()
            wait_until(stop.is_set)
        return learn(self, lesson, stop)

    def interrupt(*_):
        if in_third_lesson.is_set():
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Lessons, "learn", slow_third)
        with pytest.raises(KeyboardInterrupt):
            prepare(SMALL, threads=1, progress=interrupt)
    assert len(cached_files()) == 2
    lessons.clear()
    prepare(SMALL)
    assert (len(lessons), cached_files()) == (LESSONS - 2, whole)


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
    with one_at_a_time(course.Course.of(lines_of(SMALL), SMALL).name, print):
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
    assert len(set(lessons)) == 3 * LESSONS


def test_rules_with_no_graph_learn_a_network(lessons, monkeypatch):
    monkeypatch.setattr(course, "MOST_GAMES_WITHOUT_GRAPH", 16)
    rules = Rules(size=6, lexicon=Lexicon(Lexicon.load("common").words(3)[::20]), exclude="ace")
    assert play_game("greedy", "random", seed=1, rules=rules).forfeit is None
    assert len(lessons) == 1


def test_each_way_to_skip_it(lessons, run, monkeypatch, caplog):
    monkeypatch.setattr("wordsworth.analysis.hints.ROLLOUTS", 3)
    contest = {"games": 2, "rules": SMALL, "workers": 1, "skip_training": True}
    record = play_game("greedy", "random", rules=SMALL, skip_training=True)
    assert caplog.messages == [notices.SKIPPED_FOR_SOLVED]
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
    assert best_values(SMALL) is solved_values(SMALL)
    assert lessons == []
    prepare(SMALL)
    start_afresh()
    assert best_values(SMALL) is not solved_values(SMALL)


def test_workers_elsewhere_skip_as_asked_and_say_nothing(lessons, caplog):
    schedule = match_schedule(["greedy", "random"], 2, 0, SMALL)
    entrants = Entrants(schedule, first_use()._replace(skip_training=True))
    entrants.prepare(["greedy"])
    start_afresh()
    caplog.clear()
    pickle.loads(pickle.dumps(entrants))
    assert (lessons, caplog.messages) == ([], [])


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
    path = wordsworth.train(SMALL, games=100).path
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
        best_values(rules)
    assert (lessons, caplog.messages) == ([], [])


@pytest.mark.usefixtures("shared_cache")
def test_a_file_like_the_standard_list_inherits_its_model(lessons, caplog):
    words = [word for length in (3, 4, 5) for word in Lexicon.load().words(length)]
    del words[::200]
    Path("words").write_text("\n".join(words))
    assert mean_score("greedy", Rules(lexicon="words"), 20) > 75
    assert (lessons, caplog.messages) == ([], [notices.CARRIED])


@pytest.mark.usefixtures("shared_cache")
def test_a_far_list_starts_from_the_shipped_model():
    """Solved values alone score 64."""
    assert mean_score("greedy", Rules(lexicon="common"), 20, skip_training=True) > 71
