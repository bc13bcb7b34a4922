"""The scores of several lists together, and of numbers on other scales."""

import pickle
import shutil
import warnings
from pathlib import Path

import pytest
from helpers import DATA
from hypothesis import given
from hypothesis import strategies as st

from wordsworth import InputError, Lexicon, count_squares

SAMPLES = DATA / "word-files"


def scores_of(*sources, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        lexicon = Lexicon.load(*sources, **options)
    return {word: lexicon.score(word) for word in lexicon}


def written(name, text):
    Path(name).write_text(text)
    return name


WORDS = st.sampled_from(["cat", "dog", "emus", "gnus"])
SCORED = st.dictionaries(WORDS, st.integers(-5, 100), min_size=1)


@given(st.lists(SCORED | st.sets(WORDS, min_size=1), min_size=1, max_size=3), SCORED, st.data())
def test_a_word_has_the_highest_score_that_is_given(lists, rescores, data):
    def as_file(name, words):
        lines = [f"{w};{words[w]}" if isinstance(words, dict) else w for w in sorted(words)]
        return written(name, "\n".join(lines))

    default = data.draw(st.none() | st.integers(0, 99))
    paths = [as_file(str(number), words) for number, words in enumerate(lists)]
    expected = {
        word: max(
            (words[word] for words in lists if isinstance(words, dict) and word in words),
            default=50 if default is None else default,
        )
        for word in set().union(*lists)
    }
    assert scores_of(*paths, default_score=default) == expected
    rescored = scores_of(*paths, default_score=default, rescore=as_file("mine", rescores))
    assert rescored == {word: rescores.get(word, score) for word, score in expected.items()}


def test_an_unscored_list_leaves_a_bundled_lists_scores_alone():
    merged = Lexicon.load("large", written("mine", "aroba\nslirt\n"), default_score=10)
    assert (merged.score("aroba"), merged.score("slirt")) == (20, 10)
    assert pickle.loads(pickle.dumps(merged)) == merged


@pytest.mark.parametrize(
    "line", ["squares --size 3 --best 1", "squares --size 3 --min-score 50 --count",
             "squares --size 3 --min-score 50 --best 1", "census --sizes 3"],
)  # fmt: skip
def test_unscored_words_among_scored_ones_get_one_line(run, line):
    mine = written("mine", "cat\nzqx\nzqxjv\n")
    (warning,) = run(f"{line} --words common --words {mine}").err.splitlines()
    assert "1 word, such as zqx, so each counts as 50" in warning
    assert "--default-score" in warning
    assert run(f"{line} --words common --words {mine} --default-score 50").err == ""
    assert "warning" not in run(f"{line} --words {mine}").err
    assert run(f"squares --size 3 --limit 1 --words common --words {mine}").err == ""


@pytest.mark.parametrize(
    "text", ["CAT;5\nICE AGE;70\n", "cat 5\n", "cat;4.9\nfig;0.5\n", "word,score\ncat,5\n"]
)
def test_rescoring_lowers_a_score_however_it_is_written(text):
    lexicon = Lexicon.load("common", rescore=written("mine", text))
    assert (lexicon.score("cat"), len(lexicon)) == (5, len(Lexicon.load("common")))
    assert count_squares(lexicon, pattern="cat/.../...", min_score=10) == 0


def test_a_file_for_rescoring_needs_scores_and_is_never_an_output(run):
    for text in ("cat\ndog\n", '["cat"]'):
        with pytest.raises(InputError, match=r"mine has no (column of numbers|scores)"):
            Lexicon.load(rescore=written("mine", text))
    assert run("squares --rescore mine --output mine").refused("different files")


def test_words_reports_on_several_lists(run):
    lists = written("a", "cat;30\ndog;40\n"), written("b", "cat\nemu\nemu\nr2d2\n")
    assert run("words --list", *lists).out.split() == ["cat", "dog", "emu"]
    first, second, merged = run("words --default-score 7", *lists).out.split("\n\n")
    assert "2 words" in first and "r2d2" in second and "1 repeats: emu" in second
    assert "3 words" in merged and "7 to 40" in merged


def test_a_checkpoint_goes_on_with_the_scores_that_it_began_with(run):
    shutil.copy(DATA / "checkpoint-v2-merged.json", "saved")  # from release 0.2.0
    mine = written("mine", "aba\nbaa\ncat\nzzz\nyex\n")
    line = f"squares --words standard --words {mine} --size 3 --min-score 50 --count"
    ran = run(line, "--checkpoint", "saved")
    assert (ran.status, "goes on with the scores that it began with" in ran.err) == (0, True)
    assert int(ran.out) > int(run(line).out)


def test_a_first_entry_of_digits_is_no_header():
    expected = {"cat": 50, "dog": 50, "emu": 25, "gnu": 60, "iceage": 40, "yak": 30}
    assert scores_of(SAMPLES / "digits-first.dict") == expected


@pytest.mark.parametrize("form", [None, "scored", "counts"])
def test_signed_numbers_keep_their_order(form):
    scores = scores_of(SAMPLES / "signed-scores.txt", form=form)
    assert sorted(scores, key=scores.get) == ["gnu", "emu", "dog", "owl", "cat", "yak"]
    assert len(set(scores.values())) == 6


@pytest.mark.parametrize(
    "text",
    [
        "gnu 0\nemu 1\ndog 5000\n",
        "gnu -7\nemu -1\ndog 90000\n",
        "gnu -9.5\nemu -4.1\ndog -2\n",
        "gnu;-5\nemu;0\ndog;1\n",
        "gnu;0.1\nemu;0.2\ndog;0.4\n",
        "rank,word\n2,gnu\n1,emu\n0,dog\n",
    ],
)
def test_scores_are_in_the_order_of_the_numbers(text):
    scores = scores_of(written("list", text))
    assert scores["gnu"] < scores["emu"] < scores["dog"]


def test_an_android_list_has_only_its_words_on_an_even_scale():
    expected = {"the": 87, "river": 51, "paris": 48, "fjord": 20, "rare": 5}
    assert scores_of(SAMPLES / "android.combined") == expected
    text = (SAMPLES / "android.combined").read_text().replace("0\n", "0,flags=,originalFreq=9\n")
    assert scores_of(written("list", text)) == expected


def test_phrases_are_kept_when_asked_for():
    plain = scores_of(SAMPLES / "phrases.txt").keys()
    joined = scores_of(SAMPLES / "phrases.txt", phrases=True).keys()
    assert joined - plain == {"icecream", "nosweat", "xray", "dogear"}
    assert scores_of(written("list", "hot dog\nred fox\n"), phrases=True).keys() == {
        "hotdog",
        "redfox",
    }


def test_a_phrase_in_a_file_of_exclusions_is_joined_only_with_phrases(run):
    line = f"check well --words {written('list', 'well')} --exclude-file"
    ran = run(line, written("no", "we'll\nqat\n"))
    assert (ran.status, "we'll" in ran.err) == (0, True)
    assert run(line, "no", "--phrases")[::2] == (1, "")
