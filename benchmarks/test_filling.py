"""The filler, on patterns.txt: crossword patterns that were drawn at random, a GRID a line."""

import statistics
from pathlib import Path

import pytest
from commands import STARTING_PYTHON, command, peak_megabytes
from counts import RATIO_TARGETS
from timing import Alternation, Reference

from wordsworth import Lexicon, Puzzle, candidates, fills, find_squares

pytestmark = pytest.mark.benchmark(group="filling")

PATTERNS = Path(__file__).with_name("patterns.txt").read_text().split()
FILL = "squares --distinct --format line"
NAMES = ["maria", "elena", "tobias", "ingrid", "kwame", "priyanka"]


def entries(grid):
    rows = str(grid).strip().split("/")
    lines = rows + ["".join(column) for column in zip(*rows, strict=True)]
    return [run for line in lines for run in line.split("#") if len(run) > 1]


FULL_SIZE = [pattern for pattern in PATTERNS if len(entries(pattern)) == 76]


def first_fill(pattern, **query):
    [grid] = find_squares("large", pattern=pattern, distinct=True, limit=1, threads=1, **query)
    return grid


def test_first_fills(meter):
    patterns = PATTERNS[::3]

    def fill_all():
        return [first_fill(pattern) for pattern in patterns]

    grids = meter.time(fill_all, (len(patterns), "fills"), at_most=55, rounds=3)
    lexicon = Lexicon.load("large")
    assert all(word in lexicon for grid in grids for word in entries(grid))


def test_six_theme_words(meter):
    def fill():
        return first_fill(FULL_SIZE[0], include=NAMES)

    assert set(NAMES) <= set(entries(meter.time(fill, (1, "fills"), at_most=4.4, rounds=5)))


def test_many_fills_of_one_pattern(meter):
    def fill():
        return list(find_squares("large", pattern=FULL_SIZE[0], limit=2000, threads=1))

    assert len(set(meter.time(fill, (2000, "fills"), at_most=5.5, rounds=5))) == 2000


def test_a_constructors_rules_cost_little(meter):
    patterns = [pattern for pattern in PATTERNS if pattern.count("/") == 14]
    distinct = Reference("distinct fills", lambda: [*map(first_fill, patterns)])

    def fill_all():
        return [next(fills(pattern, "large", limit=1, threads=1)) for pattern in patterns]

    filled = meter.time(fill_all, (len(patterns), "fills"), at_most=2, against=distinct, rounds=1)
    assert all(puzzle.grid.is_full for puzzle in filled)


def test_candidates(meter):
    puzzles = [Puzzle.from_grid(pattern) for pattern in FULL_SIZE]
    puzzle, entry = next((p, e) for p in puzzles for e in p.entries if len(e.cells) == 7)

    def settle():
        return candidates(puzzle, entry.name, "large", top=500, threads=1, seconds=60)

    found = meter.time(settle, (500, "words"), at_most=260, rounds=3)
    assert sum(each.fillable is not None for each in found) == 500


def test_a_year_of_minis(meter):
    def fill_all():
        return list(fills("#..../...../...../...../....#", random=365, max_uses=3, seed=1))

    assert len(set(meter.time(fill_all, (365, "minis"), at_most=460, rounds=3))) == 365


@pytest.mark.long
def test_first_fills_as_commands(meter):
    def timed(pattern):
        line = f"{FILL} --words large --pattern {pattern} --limit 1"
        alternation = Alternation(lambda: command(line), STARTING_PYTHON)
        assert "." not in alternation.run(rounds=1)
        return alternation

    fills = meter.once(lambda: [timed(pattern) for pattern in PATTERNS])
    cost = statistics.geometric_mean(fill.cost for fill in fills)
    rate = 1 / statistics.geometric_mean(fill.seconds for fill in fills)
    meter.hold(cost, STARTING_PYTHON.unit, at_most=4.1, per_second=rate, work="fills")


@pytest.mark.long
@pytest.mark.parametrize("number", range(3))
def test_the_floor_after_eight_seconds(meter, number):
    line = f"{FILL} --words large --pattern {FULL_SIZE[number]} --best 1 --seconds 8"
    words = entries(meter.once(lambda: command(line)))
    meter.hold(min(map(Lexicon.load("large").score, words)), "is the lowest score", at_least=50)


@pytest.mark.long
def test_the_best_costs_little_more_than_all(meter):
    line = "squares --words large --size 8 --symmetric --threads 1"
    listing = Reference("listings", lambda: command(line))

    def best():
        return command(f"{line} --best 1")

    assert (
        meter.time(
            best,
            (1, "searches"),
            at_most=RATIO_TARGETS["best to listing"],
            against=listing,
            rounds=3,
        )
        in listing.run()
    )


@pytest.mark.long
@pytest.mark.benchmark(group="memory")
def test_memory_with_half_a_million_words(meter, big_list):
    line = f"{FILL} --words '{big_list}' --pattern {FULL_SIZE[0]} --limit 1"
    meter.hold(meter.once(lambda: peak_megabytes(line)), "MB", at_most=100)
