"""What a hunter of records asks for, against brute force: misses, two lists, counts by word."""

import itertools
import json
import random
import re
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from wordsworth import (
    InputError,
    Lexicon,
    Puzzle,
    count_by_word,
    count_squares,
    estimate_squares,
    find_squares,
)
from wordsworth._core import Trie, WordTally
from wordsworth.squares.enumerator import runner
from wordsworth.squares.enumerator.workload import Workload
from wordsworth.squares.options import make_query

SEEDS = st.integers(0, 10**6)
PATTERNS = [
    "../..",
    ".../.../...",
    ".../.../...",
    "..../..../....",
    ".../.../.../...",
    "#../.../..#",
]


def words_from(rng, letters):
    spellings = (itertools.product(letters, repeat=length) for length in (2, 3, 4))
    words = {"".join(word) for word in itertools.chain(*spellings) if rng.random() < 0.45}
    return words | {letters[0] * 2, letters[:2] + letters[-1], letters[1] * 4}


def job_from(seed):
    """A pattern, its letters, and any mix of the options that go with a hunt."""
    rng = random.Random(seed)
    pattern = rng.choice(PATTERNS)
    letters = "αβ" if pattern.count(".") > 7 else "αβγ"
    if rng.random() < 0.15:
        pattern = (
            "".join(rng.choices(letters, k=pattern.index("/"))) + pattern[pattern.index("/") :]
        )
    elif rng.random() < 0.3:
        pattern = pattern.replace(".", rng.choice([letters[0], "[αβ]"]), 1)
    flags = {"distinct": 0.15, "no_transposes": 0.25, "trust_pattern": 0.3}
    if pattern.count("/") + 1 == len(pattern.split("/")[-1]):
        flags |= {"symmetric": 0.3, "diagonals": 0.15}
    return rng, pattern, letters, {flag: True for flag in flags if rng.random() < flags[flag]}


def every_grid(pattern, letters, is_word, most, excluded=(), **options):
    """Each with its misses. `is_word` takes the number of a line, rows first, and an entry."""
    symmetric, diagonals = options.get("symmetric"), options.get("diagonals")
    plain = reference.without_classes(pattern)
    typed = reference.typed_in_full(plain, symmetric, diagonals)
    trusted, height, grids = typed if options.get("trust_pattern") else (), plain.count("/") + 1, {}
    for choice in itertools.product(letters, repeat=plain.count(".")):
        grid = plain.replace(".", "{}").format(*choice)
        rows = grid.split("/")
        if not re.fullmatch(pattern, grid):
            continue
        if symmetric and rows != reference.columns(rows):
            continue
        placed = reference.placed_entries(rows, diagonals)
        counted = [e for e in placed if not (symmetric and height <= e[0] < 2 * height)]
        words = [word for *_, word in counted]
        if {*words} & {*excluded} or (options.get("distinct") and len({*words}) < len(words)):
            continue
        misses = [e[-1] for e in counted if e not in trusted and not is_word(e[0], e[-1])]
        if len(misses) <= most:
            grids[grid] = misses
    if options.get("no_transposes"):
        twins = {grid: "/".join(reference.columns(grid.split("/"))) for grid in grids}
        grids = {g: grids[g] for g, twin in twins.items() if twin not in grids or g <= twin}
    return grids


@contextmanager
def as_if_long():
    """Small searches then group their misses, hunt by bands, and are cut into tasks."""
    package = "wordsworth.squares.enumerator"
    with (
        mock.patch.multiple(f"{package}.misses", WORTH_GROUPING=0, COST_TO_FINISH=0),
        mock.patch.multiple(
            f"{package}.workload", LONG_SEARCH=0, COST_OF_A_RARE_GRID=0, MOST_SORTED=5
        ),
        mock.patch.multiple(f"{package}.hunting", FIRST_BAND=1, LAST_BAND=0.9, GROWTH=1.5),
        mock.patch.multiple(f"{package}.tasks", ENOUGH_TO_SIFT=3, CHEAP=0),
    ):
        yield


def check_every_way(expected, lexicon, **query):
    assert count_squares(lexicon, **query) == len(expected)
    with as_if_long():
        for way in ({}, {"limit": 10**6}, {"random": 10**6, "seed": 1}):
            grids = find_squares(lexicon, **query, **way)
            found = [(str(grid), grids.misses_in(grid)) for grid in grids]
            assert sorted(found) == sorted(expected.items()), way
        assert sum(count_squares(lexicon, shard=(n, 3), **query) for n in (1, 2, 3)) == len(
            expected
        )


@settings(max_examples=max(60, settings.default.max_examples))
@given(SEEDS, st.sampled_from([0, 1, 1, 1, 2, 3]))
def test_misses(seed, most):
    rng, pattern, letters, options = job_from(seed)
    words = words_from(rng, letters) | {letters}
    excluded = [] if options.get("trust_pattern") else rng.choice([[], [], ["αβα", "ββ"]])
    expected = every_grid(pattern, letters, lambda _, w: w in words, most, excluded, **options)
    query = {"pattern": pattern, "misses": most, "exclude": excluded, **options}
    check_every_way(expected, Lexicon(words), **query)


@given(SEEDS, st.sampled_from([0, 0, 1]))
def test_two_lists(seed, most):
    rng, pattern, letters, options = job_from(seed)
    across, down = (words_from(rng, letters) | {letters} for _ in range(2))
    height, width = pattern.count("/") + 1, len(pattern.split("/")[-1])

    def is_word(line, word):
        if line >= height + width:
            return word in across | down
        return word in (
            across & down if options.get("symmetric") else [across, down][line >= height]
        )

    expected = every_grid(pattern, letters, is_word, most, **options)
    query = {"pattern": pattern, "misses": most, **options}
    check_every_way(expected, Lexicon(across), down=Lexicon(down), **query)


@given(SEEDS, st.sampled_from([0, 0, 1]))
def test_counts_by_word(seed, most):
    rng, pattern, letters, options = job_from(seed)
    words = words_from(rng, letters) | {letters}
    grids = every_grid(pattern, letters, lambda _, word: word in words, most, **options)
    expected = Counter()
    for grid, misses in grids.items():
        expected.update({*reference.entries(grid.split("/"), options.get("diagonals"))} - {*misses})
    counts = count_by_word(Lexicon(words), pattern=pattern, misses=most, **options)
    assert list(counts.items()) == sorted(expected.items(), key=lambda each: (-each[1], each[0]))


def test_counts_by_word_wherever_the_blocks_are():
    query = {"size": 4, "blocks": 2, "include": "tom", "min_score": 90}
    expected = Counter(word for grid in find_squares(**query) for word in {*grid.entries})
    assert count_by_word(**query) == expected and expected["tom"] > 10


def test_groups_of_loose_rows_find_what_single_ones_do(monkeypatch):
    query, lexicon = {"size": 7, "misses": 1, "min_score": 65}, Lexicon.load()
    monkeypatch.setattr("wordsworth.squares.enumerator.misses.WORTH_GROUPING", 0)
    parts = Workload(lexicon, make_query(lexicon, query)).prepared().parts
    assert max(len(tasks.part.loose) for tasks in parts) > 1
    grouped = sorted(map(str, find_squares(**query)))
    monkeypatch.setattr("wordsworth.squares.enumerator.misses.LARGEST_GROUP", 1)
    assert sorted(map(str, find_squares(**query))) == grouped != []


def test_a_hunt_has_a_tenth_of_the_grids_for_a_small_share_of_the_work(monkeypatch):
    work, run = [], runner.TaskRunner.run

    def noted(*arguments, **keywords):
        work.append((outcome := run(*arguments, **keywords)).work)
        return outcome

    monkeypatch.setattr(runner.TaskRunner, "run", noted)
    query = {"size": (5, 7), "threads": 1}
    total, whole = count_squares(**query), sum(work)
    work.clear()
    assert len(list(find_squares(limit=total // 10, **query))) > 50
    assert sum(work) < whole / 25


def test_a_hunt_repeats_on_any_threads_and_tries_symmetric_squares_first():
    one, three = (list(find_squares(size=(5, 7), limit=200, threads=n)) for n in (1, 3))
    assert one == three
    with mock.patch.object(Workload, "run", autospec=True, side_effect=Workload.run) as run:
        (grid,) = find_squares("large", size=8, limit=1)
    assert grid == grid.transposed() and all(c.args[0].query.symmetric for c in run.call_args_list)
    assert len({*find_squares(size=7, limit=99, clean=False)}) == 55


def test_a_rare_shape_gets_a_useful_estimate(monkeypatch):
    monkeypatch.setattr("wordsworth.squares.estimate.MOST_SAMPLES", 30)
    for size, count in [((5, 8), 9), (7, 55)]:
        grids = estimate_squares(size=size, seed=1).grids
        assert grids.low <= count <= grids.high < 30 * count and grids.value > count / 5


def test_misses_are_marked_in_every_format(run):
    Path("list").write_text("ab\nac\nbd\n")
    line = "squares --words list --pattern ab/c. --misses 1 --format"
    assert run(line, "line").out == "ab/cd (no word: cd)\n"
    assert run(line, "grid").out == "ab\ncd\n(no word: cd)\n\n"
    assert json.loads(run(line, "jsonl").out)["misses"] == ["cd"]
    header, *rows = run(line, "csv").out.split()
    assert header.endswith("score,miss")
    assert [row.split(",")[-3] for row in rows if row.endswith(",,true")] == ["cd"]
    for style in ("ipuz", "puz", "svg"):
        run(line, style, "--output", f"near.{style}")
        entries = Puzzle.load(f"near.{style}").entries
        assert [entry.answer for entry in entries if entry.clue == "(no word)"] == ["cd"]
    for style, form in [("line", None), ("grid", "grids"), ("csv", None), ("jsonl", None)]:
        run(line, style, "--output", "near.txt")
        assert set(Lexicon.load("near.txt", form=form)) == {"ab", "ac", "bd", "cd"}


def test_a_typed_word_that_is_excluded_is_no_miss():
    assert count_squares("common", pattern="cat/.../...", exclude="cat", misses=1) == 0


def test_no_miss_is_an_offensive_word(run):
    found = run(
        "squares --pattern sh.t/hare/..../test --misses 1 --symmetric --clean --format line"
    ).out
    assert "shbt/" in found and "shit/" not in found


@pytest.mark.parametrize("options", ["--misses 1", "--down common", "--misses 1 --across knuth"])
def test_an_hour_tonight_goes_on_tomorrow(run, options):
    line = f"squares --pattern qu.../...../...../...../..... {options} --count"
    stopped = run(line, "--checkpoint=saved.json", "--seconds=0.001")
    assert (stopped.status, stopped.out) == (1, "") and "the same command goes on" in stopped.err
    assert run(line.replace(options, ""), "--checkpoint=saved.json").refused("another query")
    assert run(line, "--checkpoint=saved.json", "--seconds=99").out == run(line).out != ""


def test_the_lists_of_a_bilingual_square_are_read_alike(run):
    Path("french").write_text("été\nète\ntôt\nera\n", encoding="utf-8")
    Path("rows").write_text("ete\ntot\n")
    assert run("squares --size 3 --across rows --down french --fold-accents --count").out == "1\n"
    assert run("squares --across rows --down french --output rows").refused("different files")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--misses 1 --best 1", "--misses cannot be used with --best"),
        ("--misses 1 --include heart", "--misses cannot be used with --include"),
        ("--misses 1 --blocks 2", "--misses cannot be used with --blocks"),
        ("--misses 9 --size 9", "allow fewer"),
        ("--misses 1 --exclude *s", "--misses cannot be used with wildcards"),
        ("--size 4 --down knuth", "knuth has no word of 4 letters to go down"),
        ("--count --by-word --format jsonl", "--by-word writes CSV"),
        ("--misses -1", "--misses must be"),
        ("--down common --size 16", "--down cannot be used with a side"),
        ("--across common --tries 5", "--tries cannot be used with --across"),
        ("--across common --down knuth --words large", "--words has no entries"),
        ("--by-word", "--by-word goes with --count"),
        ("--count --by-word --checkpoint c.json", "--by-word and --checkpoint"),
    ],
)
def test_what_does_not_go_together_is_refused_by_name(run, options, cause):
    assert run(f"squares {options}").refused(cause)


def test_a_tally_refuses_what_would_crash_it():
    trie = Trie(b"\0\1", 2, (0, 1))
    tally = WordTally([trie])
    for entries, cause in [([[0, 1, 2]], "no trie"), ([[0, 3]], "outside"), ([[-1, 0]], "outside")]:
        with pytest.raises(ValueError, match=cause):
            tally.add(b"\0\1\2", 3, entries)
    tally.add(b"\0\1\xff\xff\1\0\0", 3, [[0, 1], [0, 1], [1, 2]])
    assert tally.counts(trie) == [1]


def test_two_lists_must_be_spelled_alike():
    with pytest.raises(InputError, match="same `spell`"):
        count_squares(down=Lexicon.load("common", spell={"qu": "q"}))
