"""The shortcuts in reading a long list, each against doing it the long way."""

import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wordsworth import InputError, Lexicon
from wordsworth.lexicon import ReadOptions, bundled, tables
from wordsworth.lexicon.lexicon import as_lexicon, cleaned_out, offensive_words, tiers_of
from wordsworth.lexicon.lines import TextLines
from wordsworth.lexicon.reading import read_words

thoroughly = settings(max_examples=5 * settings.default.max_examples)

# Python keeps a string in 1, 2 or 4 bytes a character, and the kernel reads all three.
SIGNS = "ab;09 \0éж𐐀"
LINES = st.lists(st.text(SIGNS, max_size=4) | st.text("0189", min_size=17, max_size=20))


def where(lines, test):
    return [at for at, line in enumerate(lines) if test(line)]


@thoroughly
@given(LINES, st.text(SIGNS, max_size=3))
def test_lines_are_searched_as_a_list_is(plain, some):
    lines = TextLines.of(plain)
    assert (list(lines), lines[1::2], len(lines)) == (plain, plain[1::2], len(plain))
    assert lines.characters == "".join(sorted(set("".join(plain))))
    assert lines.of_length(1, 2) == where(plain, lambda line: 1 <= len(line) <= 2)
    assert lines.holding(some) == where(plain, set(some).intersection)
    assert lines.edged_with(some) == where(plain, lambda line: {*some} & {line[:1], line[-1:]})
    assert lines.other_than(str.isalpha, 3) == where(
        plain, lambda line: not line.isalpha() or len(line) > 3
    )
    assert lines.whole_numbers() == [
        int(line) if line.isdecimal() and len(line) <= 18 else None for line in plain
    ]


@given(LINES, st.sampled_from(SIGNS), st.dictionaries(st.integers(0, 5), st.none() | st.just("ж")))
def test_lines_are_cut_and_edited_as_a_list_is(plain, delimiter, changes):
    lines = TextLines.of(plain)
    pairs = [line.partition(delimiter)[::2] for line in plain]
    assert list(zip(*lines.cut(delimiter), strict=True)) == pairs
    changes = {at: line for at, line in changes.items() if at < len(plain)}
    edited = [changes.get(at, line) for at, line in enumerate(plain)]
    assert list(lines.edited(changes)) == [line for line in edited if line is not None]


def test_the_kernel_checks_its_arguments():
    with pytest.raises(ValueError, match="no newline"):
        TextLines("a\nb")
    for misuse in (lambda lines: lines.pick([1]), lambda lines: lines.edited({1: ""})):
        with pytest.raises(IndexError):
            misuse(TextLines("a\n"))


WORDS = st.sampled_from(
    ["cat", "dog", "dogs", "Paris", "été", "кот", "кoт", "ısı", "ĳs", "total", "a" * 65]
)
SCRAPS = st.sampled_from([*" \t;,#\"'-.5²٣\u00a0\u0301\n", "//", "'s", ",5", "9" * 19])


@st.composite
def word_files(draw):
    """Mostly tidy, as the shortcuts need, but with some scraps thrown in."""
    words = draw(st.lists(WORDS, min_size=1, max_size=12))
    if delimiter := draw(st.sampled_from(["", "", ";", "\t", ",", " "])):
        words = [f"{word}{delimiter}{draw(st.integers(0, 120))}" for word in words]
    text = draw(st.sampled_from([str, str.upper]))("\n".join(words))
    for scrap in draw(st.lists(SCRAPS, max_size=3)):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + scrap + text[at:]
    return text


def outcome(options):
    try:
        reading = read_words("list", options)
        reading.require_words()
    except InputError as error:
        return str(error)
    scores, skipped = list(reading.kept.select(None).items()), list(reading.skipped.items())
    return scores, reading.form, skipped, reading.doubts


def take_no_shortcuts(patch):
    def every_line(lines, *_):
        return list(range(len(lines)))

    for search in ("holding", "edged_with", "other_than"):
        patch.setattr(TextLines, search, every_line)
    patch.setattr(
        TextLines, "with_any", lambda lines, test: where(lines, lambda s: any(map(test, s)))
    )
    patch.setattr(tables, "_are_pairs", lambda _: False)
    patch.setattr(TextLines, "characters", property(lambda lines: lines.text.replace("\n", "")))


@thoroughly
@given(word_files(), st.sampled_from([{}, {}, {"fold_accents": True}, {"form": "scored"}]))
@example("\u00a0cat\ndog\u00a0\n//ape\n%ant\n;bee\n--cow\n```\n#emu\n,\n\t\nfox ,", {})
def test_a_file_reads_the_same_when_every_line_is_examined(text, options):
    Path("list").write_text(text, "utf-8")
    quick = outcome(ReadOptions(**options))
    with pytest.MonkeyPatch.context() as patch:
        take_no_shortcuts(patch)
        assert outcome(ReadOptions(**options)) == quick


SCORED = st.lists(
    st.tuples(
        st.sampled_from(["cat", "dog", "dogs", "damn", "sonofabitch", "été"]), st.integers(1, 3)
    ),
    min_size=1,
)


@given(st.lists(SCORED, min_size=1, max_size=2), st.booleans())
def test_words_taken_a_length_at_a_time_are_those_of_the_whole(lists, clean):
    highest = dict(sorted(pair for pairs in lists for pair in pairs))
    paths = [Path(f"{number}.dict") for number in range(len(lists))]
    for path, pairs in zip(paths, lists, strict=True):
        path.write_text("".join(f"{word};{score}\n" for word, score in pairs) + "r2d2;9", "utf-8")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        lexicon = Lexicon.load(*paths, form="scored", clean=clean)
    removed = highest.keys() & {"damn", "sonofabitch"} if clean else set()
    for length in (0, 3, 4, 11, 10**30):
        tiers = {}
        for word in sorted(highest.keys() - removed):
            if len(word) == length:
                tiers.setdefault(highest[word], []).append(word)
        assert list(tiers_of(lexicon, length).items()) == sorted(tiers.items())
    assert cleaned_out(lexicon) == removed
    assert offensive_words(lexicon) == bundled.offensive() | bundled.offensive_by_root(highest)
    assert lexicon == as_lexicon(Lexicon(highest), clean=clean)


def test_a_small_count_loads_nothing_that_it_does_not_use():
    Path("list").write_text("\ufeffAT\r\nTÉ\r\n", "utf-8", newline="")
    code = (
        "import sys; from wordsworth.cli import run;"
        " run('squares --size 2 --count --words list --encoding utf-8'.split());"
        " print(*sys.modules)"
    )
    count, *loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert count == "1"
    assert {"chardet", "hashlib", "json", "logging", "numpy", "rich"}.isdisjoint(loaded)
