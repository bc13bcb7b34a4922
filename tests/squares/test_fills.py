"""A constructor's fills, and the candidates for an entry, against brute force."""

import itertools
import random
import warnings
from dataclasses import replace

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from wordsworth import Lexicon, NoFillError, Puzzle, candidates, fill, fills

ENDINGS = ("s", "es", "ness")  # all that can be spelled with LETTERS
LETTERS = "aes"


def are_relatives(a, b, max_shared):
    runs = {a[at : at + max_shared + 1] for at in range(len(a) - max_shared)}
    has_an_ending = any(x == y + ending for x, y in ((a, b), (b, a)) for ending in ENDINGS)
    return a == b or has_an_ending or any(run in b for run in runs)


def answers_of(puzzle, cells):
    return ["".join(cells[r][c] for r, c in entry.cells).lower() for entry in puzzle.entries]


def every_fill(puzzle, words, max_shared):
    """Each as its answers, in the order of the entries."""
    empty, cells = puzzle.grid.empty_cells, [list(row) for row in puzzle.cells]
    is_open = ["." in entry.answer for entry in puzzle.entries]
    for letters in itertools.product(LETTERS, repeat=len(empty)):
        for (row, column), letter in zip(empty, letters, strict=True):
            cells[row][column] = letter
        answers = answers_of(puzzle, cells)
        if not words.issuperset(itertools.compress(answers, is_open)):
            continue
        pairs = itertools.combinations(zip(answers, is_open, strict=True), 2)
        if not any((x or y) and are_relatives(a, b, max_shared) for (a, x), (b, y) in pairs):
            yield tuple(answers)


SEEDS = st.integers(0, 10**6)
SHAPES = ["..../.##./....", ".../.../#..", "..../#..#", "...../.#.#.", "..#../..#.."]


def job_from(seed):
    """A small puzzle that may have letters, a rebus and a bar; and its words."""
    rng = random.Random(seed)
    puzzle = Puzzle.from_grid(rng.choice(SHAPES))
    cells, empty = [list(row) for row in puzzle.cells], list(puzzle.grid.empty_cells)
    for row, column in rng.sample(empty, max(len(empty) - 6, rng.randrange(4))):
        cells[row][column] = rng.choice(LETTERS).upper()
    if rng.random() < 0.4:
        row, column = rng.choice(empty)
        cells[row][column] = rng.choice(["AS", "SE"])
    has_a_bar = "#" not in cells[0] and rng.random() < 0.4
    bars = frozenset({((0, 1), (0, 2))} if has_a_bar else ())
    spellings = (itertools.product(LETTERS, repeat=length) for length in range(2, 7))
    words = {"".join(w) for w in itertools.chain(*spellings) if len(w) < 3 or rng.random() < 0.7}
    return Puzzle(cells=tuple(map(tuple, cells)), bars=bars), words, rng.randint(2, 4)


def found_by_fills(puzzle, lexicon, **options):
    found = []
    with pytest.raises(NoFillError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for filled in fills(puzzle, lexicon, limit=10**6, clean=False, **options):
            found.append(filled)
    return found


@given(SEEDS, st.sampled_from(["lowest", "sum"]))
def test_the_best_fill_by_a_constructors_rules(seed, objective):
    puzzle, words, max_shared = job_from(seed)
    rng, typed = random.Random(seed), {entry.answer.lower() for entry in puzzle.entries}
    scores = {word: rng.choice([10, 50, 60]) for word in sorted(words)}
    scores |= {"a" * length: 90 for length in range(2, 7)}
    lengths = [len(entry.answer) for entry in puzzle.entries]
    theme = {"".join(rng.choices(LETTERS, k=length)) for length in lengths * 2}

    def merit(answers):
        worths = [90 if word in theme | typed else scores[word] for word in answers]
        preferred = sum(len(word) for word in answers if word in theme)
        return preferred, min(worths) if objective == "lowest" else 0, sum(worths)

    if expected := list(every_fill(puzzle, scores.keys() | theme, max_shared)):
        options = {"prefer": theme, "objective": objective, "max_shared": max_shared}
        filled = fill(puzzle, Lexicon(scores), clean=False, **options)
        assert merit(answers_of(puzzle, filled.cells)) == max(map(merit, expected))


@given(SEEDS)
def test_a_series_has_each_set_of_answers_that_keeps_the_rules_once(seed):
    puzzle, words, max_shared = job_from(seed)
    found = found_by_fills(puzzle, Lexicon(words), max_shared=max_shared)
    answers = [tuple(answers_of(puzzle, filled.cells)) for filled in found]
    expected = set(every_fill(puzzle, words, max_shared))
    assert set(answers) <= expected
    assert sorted(map(sorted, answers)) == sorted(map(list, {tuple(sorted(e)) for e in expected}))


@given(SEEDS, st.integers(0, 20), st.sampled_from([1, 3]))
def test_each_candidate_is_settled_rightly(seed, choice, threads):
    puzzle, words, max_shared = job_from(seed)
    entry = puzzle.entries[index := choice % len(puzzle.entries)]
    options = {"max_shared": max_shared, "threads": threads, "clean": False, "seconds": 60}
    found = candidates(puzzle, entry.name, Lexicon(words), **options)
    fillable = {answers[index] for answers in every_fill(puzzle, words, max_shared)}
    assert {word for word, _, verdict in found if verdict} == fillable
    assert None not in {verdict for _, _, verdict in found}


@given(SEEDS)
def test_a_region_leaves_a_word_for_each_entry_that_crosses_out(seed):
    rng = random.Random(seed)
    words = set(rng.sample(["".join(w) for w in itertools.product("abcde", repeat=3)], 12))
    found = found_by_fills(Puzzle.from_grid(".../.#./..."), Lexicon(words), only="1a")
    for filled in found:
        top, *rest = filled.grid.rows
        assert rest == [".#.", "..."]
        assert top in words
        assert all(any(word[0] == top[at] for word in words - {top}) for at in (0, 2))
    sure = {
        top
        for top, left, right in itertools.permutations(words, 3)
        if (left[0], right[0]) == (top[0], top[2])
    }
    assert sure == {filled.grid.rows[0] for filled in found}


@given(SEEDS)
def test_a_series_has_every_filling_of_a_region_that_holds_no_whole_entry(seed):
    rng = random.Random(seed)
    words = set(rng.sample(["".join(w) for w in itertools.product("abc", repeat=3)], 12))
    found = found_by_fills(Puzzle.from_grid(".../.../..."), Lexicon(words), only="A1:B2")
    expected = {
        frozenset(word[:2] for word in four)
        for four in itertools.permutations(words, 4)
        if reference.columns([four[0][:2], four[1][:2]]) == [four[2][:2], four[3][:2]]
    }
    starts = [frozenset(e.answer[:2] for e in each.entries) - {".."} for each in found]
    assert (set(starts), len(starts)) == (expected, len(expected))


@pytest.mark.parametrize(
    ("typed", "word", "is_allowed"),
    [
        ("area", "areas", False),
        ("areas", "area", False),
        ("bake", "baking", False),
        ("try", "tries", False),
        ("tap", "tapped", False),
        ("starling", "darling", False),
        ("start", "tart", True),
        ("are", "area", True),
    ],
)
def test_which_answers_are_too_alike(typed, word, is_allowed):
    rows = [typed, "", "." * len(word)]
    puzzle = Puzzle.from_grid("/".join(row.ljust(8, "#") for row in rows))
    assert len(found_by_fills(puzzle, Lexicon([word]))) == is_allowed


def test_answers_that_were_asked_for_may_be_alike():
    puzzle = Puzzle.from_grid("....#/#####/.....")
    [filled] = found_by_fills(puzzle, Lexicon(["cat"]), include=["area", "areas"])
    assert reference.entries(filled.grid.rows) == ["area", "areas"]


def test_a_rebus_stands_for_its_letters_both_ways():
    puzzle = replace(Puzzle.from_grid("../.#"), cells=(("STAR", "."), (".", "#")))
    [filled] = found_by_fills(puzzle, Lexicon(["start", "stare", "so"]), max_shared=5)
    assert sorted(entry.answer for entry in filled.entries) == ["stare", "start"]
    assert filled.rebus == {(0, 0): "STAR"}
