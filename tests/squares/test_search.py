"""Both searches against brute force, on small random lists and patterns, under every option."""

import itertools
from contextlib import contextmanager
from unittest import mock

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CYRILLIC_AND_LATIN

from wordsworth import InputError, Lexicon, count_squares, find_squares
from wordsworth.squares import drawing
from wordsworth.squares.diagnosis import why_nothing_fits
from wordsworth.squares.options import make_query

SHAPES = [(2, 2), (3, 3), (3, 3), (3, 3), (4, 4), (4, 4), (2, 4), (3, 2), (4, 3)]
SEARCHES = ["batch", "filler"]


def at_least(examples):
    return settings(max_examples=max(examples, settings.default.max_examples))


def random_list(rng, letters, rows, columns):
    scores = {}
    for length in (2, 3, 4):
        words = ["".join(word) for word in itertools.product(letters, repeat=length)]
        count = max(2, min(int(len(words) * rng.uniform(0.5, 1)), 10 if rows == 4 else 16))
        chosen = rng.sample(words, count)
        # Every length has a word of the top score, which is what an asked-for word counts as.
        scores |= {word: rng.choice([30, 50, 50, 70, 90]) for word in chosen} | {chosen[0]: 90}
    if rng.random() < 0.4:  # words that fit nowhere, but take the alphabet to 64 letters
        others = [letter for letter in CYRILLIC_AND_LATIN if letter not in letters]
        others += others[:3]
        scores |= {"".join(others[i : i + columns]): 50 for i in range(0, 61, columns)}
    return scores


def random_pattern(rng, letters, rows, columns, marks):
    cells = [["."] * columns for _ in range(rows)]
    if rng.random() < 0.25:
        cells[rng.randrange(rows)] = rng.choices(letters, k=columns)
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        row, column, mark = rng.randrange(rows), rng.randrange(columns), rng.choice(marks)
        cells[row][column] = mark
        if rows == columns and rng.random() < 0.6:
            cells[column][row] = mark
    return "/".join(map("".join, cells))


@st.composite
def queries(draw):
    """A small scored list, a pattern, and any mix of the other options."""
    rng = draw(st.randoms(use_true_random=True))
    rows, columns = rng.choice(SHAPES)
    letters = rng.sample(CYRILLIC_AND_LATIN, 2 if rows * columns > 9 else 3)
    scores = random_list(rng, letters, rows, columns)
    marks = ["#", "#", letters[0], f"[{letters[0]}{letters[-1]}]"]
    options = {}
    if rows == 4 and rng.random() < 0.5:
        options["blocks"], marks = rng.randint(0, 4), ["#", ".", ".", *marks[2:]]
    pattern = random_pattern(rng, letters, rows, columns, marks)

    flags = {"distinct": 0.25, "no_transposes": 0.3, "trust_pattern": 0.4, "reversible": 0.15}
    if rows == columns:
        flags |= {"symmetric": 0.25, "diagonals": 0.2}
    options |= {flag: True for flag, chance in flags.items() if rng.random() < chance}
    plain = reference.without_classes(pattern)
    lengths = [
        len(entry) for entry in reference.entries(plain.split("/"), options.get("diagonals"))
    ]
    if lengths and rng.random() < 0.35:
        words = ("".join(rng.choices(letters, k=rng.choice(lengths))) for _ in range(2))
        options["include"] = set(itertools.islice(words, rng.randint(1, 2)))
    if rng.random() < 0.25:
        options["exclude"] = set(rng.sample(sorted(scores), 3)) - options.get("include", set())
    if rng.random() < 0.25:
        options["min_score"] = 50
    if lengths and rng.random() < 0.15:
        placed = rng.choice([0, 2]) if "blocks" in options else 0
        options["letters"] = "".join(
            rng.choices(letters, k=rows * columns - plain.count("#") - placed)
        )
    return scores, pattern, options


@contextmanager
def only(search):
    """Send every query to one search, and cut the filler's work into the smallest pieces."""

    def suits_filler(goal, query):
        return search == "filler" or (query.blocks is not None and goal != "count")

    with (
        mock.patch.object(drawing, "suits_filler", suits_filler),
        mock.patch.multiple(
            "wordsworth.squares.request",
            suits_filler=suits_filler,
            has_many_placements=lambda _: True,
        ),
        mock.patch.multiple(
            "wordsworth.squares.filler.portfolio", STEPS_A_TURN=7, MOST_AT_ONCE=2, FIRST_PATIENCE=1
        ),
        mock.patch.multiple(
            "wordsworth.squares.filler.proof", STEPS_A_TURN=3, FEWEST_STEPS=6, MOST_STEPS=6
        ),
        mock.patch.multiple(
            "wordsworth.squares.enumerator.tasks",
            SIDE_FOR_LATEST_RULE=4,
            COST_FOR_LATEST_RULE=0,
            GROWTH_FOR_LATEST_RULE=0,
        ),
        mock.patch.multiple("wordsworth.squares.filler.best", EVEN_SHARES=8),
        mock.patch.multiple("wordsworth.squares.filler.walks", FIRST_STEPS=100, WIDTH=(1, 30)),
    ):
        yield


def texts(scores, pattern, options, **more):
    return [str(grid) for grid in find_squares(Lexicon(scores), pattern=pattern, **options, **more)]


def expected_or_refused(scores, pattern, options):
    """None if it must be refused: for no entry, a cell in none, or an excluded word on trust."""
    plain = reference.without_classes(pattern)
    marked = "".join(c if c in "#/" else chr(0x100 + at) for at, c in enumerate(plain))
    covered = "".join(reference.entries(marked.split("/"), options.get("diagonals")))
    is_loose = any(c == "." and mark not in covered for c, mark in zip(plain, marked, strict=True))
    if not covered or (is_loose and "blocks" not in options):
        with pytest.raises(InputError, match=r"is in no word|has no room for a word"):
            count_squares(Lexicon(scores), pattern=pattern, **options)
        return None
    typed = reference.typed_in_full(plain, options.get("symmetric"), options.get("diagonals"))
    if options.get("trust_pattern") and {e[-1] for e in typed} & options.get("exclude", set()):
        with pytest.raises(InputError, match="`exclude`"):
            count_squares(Lexicon(scores), pattern=pattern, **options)
        return None
    return reference.squares(scores, pattern, **options)


@at_least(200)
@given(queries())
def test_listing_and_counting(query):
    scores, pattern, options = query
    if (expected := expected_or_refused(*query)) is None:
        return
    for search in SEARCHES:
        with only(search):
            assert sorted(texts(*query)) == sorted(expected), search
            assert count_squares(Lexicon(scores), pattern=pattern, **options) == len(expected)


@at_least(150)
@given(queries(), st.integers(1, 12), st.sampled_from(SEARCHES))
def test_the_best_the_first_and_some_at_random(query, count, search):
    scores, pattern, options = query
    if (expected := expected_or_refused(*query)) is None:
        return

    def merit(grid):
        return reference.merit(grid, scores, pattern, **options)

    with only(search):
        best, first = texts(*query, best=count), texts(*query, limit=count)
        sample, everything = (texts(*query, random=n, seed=1) for n in (count, 10**6))
    assert list(map(merit, best)) == sorted(map(merit, expected), reverse=True)[:count]
    for chosen in (best, first, sample):
        assert len(set(chosen) & expected) == len(chosen) == min(count, len(expected))
    assert sorted(everything) == sorted(expected)


@at_least(200)
@given(queries(), st.randoms(use_true_random=True))
def test_the_best_by_preferred_words_and_by_sum(query, rng):
    scores, pattern, options = query
    if expected_or_refused(*query) is None:
        return
    letters = sorted({*"".join(word for word in scores if len(word) == 2)})[:3]
    plain = reference.without_classes(pattern).split("/")
    lengths = [len(entry) for entry in reference.entries(plain, options.get("diagonals"))]
    lengths = [length for length in lengths if length > 2 or "blocks" not in options]
    theme = {"".join(rng.choices(letters, k=n)) for n in lengths[: rng.choice([0, 2, 8])]}
    theme -= options.get("exclude", set())
    ranking = {"objective": rng.choice(["lowest", "sum"])} | ({"prefer": theme} if theme else {})
    expected = reference.squares(scores | dict.fromkeys(theme, 90), pattern, **options)

    def merit(grid):
        return reference.merit(grid, scores, pattern, **options, **ranking)

    count = rng.choice([1, 1, 5])
    for search in SEARCHES:
        with only(search):
            best = texts(*query, best=count, seed=rng.randrange(99), **ranking)
        assert len(set(best) & expected) == len(best)
        assert list(map(merit, best)) == sorted(map(merit, expected), reverse=True)[:count], search


@at_least(120)
@given(queries(), st.sampled_from(SEARCHES), st.sampled_from([{}, {"best": 9}, {"random": 9}]))
def test_varied_grids_share_no_word_and_leave_none_that_could_follow(query, search, way):
    _, pattern, options = query
    if (expected := expected_or_refused(*query)) is None:
        return
    diagonals, plain = options.get("diagonals"), reference.without_classes(pattern)
    typed = reference.typed_in_full(plain, options.get("symmetric"), diagonals)
    asked = {*options.get("include", ()), *(entry[-1] for entry in typed)}

    def words(grid):
        return set(reference.entries(grid.split("/"), diagonals)) - asked

    with only(search):
        found = texts(*query, varied=True, **way)
    assert len(set(found) & expected) == len(found)
    assert not any(words(a) & words(b) for a, b in itertools.combinations(found, 2))
    if len(found) < 9:
        used = set().union(*map(words, found))
        assert all(words(grid) & used for grid in expected - set(found))


@at_least(80)
@given(queries(), st.integers(2, 5), st.sampled_from([1, 1000]))
def test_shards_partition_the_search(query, shards, runs):
    if (expected := expected_or_refused(*query)) is None:
        return
    # So that tasks fix several words, and may take a run of the last.
    with mock.patch.multiple("wordsworth.squares.enumerator.tasks", CHEAP=0, RUNS_A_SHARD=runs):
        parts = [texts(*query, shard=(i + 1, shards)) for i in range(shards)]
    assert sorted(itertools.chain(*parts)) == sorted(expected)


@at_least(200)
@given(queries())
def test_a_reason_is_given_only_where_there_is_no_grid(query):
    scores, pattern, options = query
    if (expected := expected_or_refused(*query)) is None:
        return
    lexicon = Lexicon(scores)
    reason = why_nothing_fits(lexicon, make_query(lexicon, {"pattern": pattern, **options}))
    # With blocks or included words, the last resort takes the search's word for it.
    if expected and reason:
        assert reason.startswith(("wherever", "no way to place")), reason
