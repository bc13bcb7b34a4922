"""The filler, on patterns.txt: crossword patterns that were drawn at random, a GRID a line."""

import random
import statistics
from pathlib import Path

import pytest

from wordsworth import Lexicon

PATTERNS = Path(__file__).with_name("patterns.txt").read_text().split()
FILL = "squares --distinct --format line"
NAMES = "maria elena tobias ingrid kwame priyanka"


def entries(grid):
    rows = grid.strip().split("/")
    lines = rows + ["".join(column) for column in zip(*rows, strict=True)]
    return [run for line in lines for run in line.split("#") if len(run) > 1]


FULL_SIZE = [pattern for pattern in PATTERNS if len(entries(pattern)) == 76]


def test_first_fills(benchmark, command, seconds, plain_count, ratio):
    def time_of(pattern):
        return seconds(lambda: command(f"{FILL} --words large --pattern {pattern} --limit 1"), 1)

    times = benchmark.pedantic(lambda: list(map(time_of, PATTERNS)))
    mean = statistics.geometric_mean(times)
    ratio(mean / plain_count, f"times the time of counting ({mean:.2f} s)", at_most=0.7)


@pytest.mark.parametrize("number", range(3))
def test_the_floor_after_eight_seconds(benchmark, command, ratio, number):
    line = f"{FILL} --words large --pattern {FULL_SIZE[number]} --best 1 --seconds 8"
    words = entries(benchmark.pedantic(command, [line]))
    ratio(min(map(Lexicon.load("large").score, words)), "is the lowest score", at_least=50)


def test_six_theme_words(benchmark, command, plain_count, ratio):
    theme = " ".join(f"--include {name}" for name in NAMES.split())
    line = f"{FILL} --words large --pattern {FULL_SIZE[0]} {theme} --limit 1"
    assert set(NAMES.split()) <= set(entries(benchmark.pedantic(command, [line], rounds=3)))
    ratio(benchmark.stats["min"] / plain_count, "times the time of counting", at_most=3)


def test_the_best_costs_little_more_than_all(benchmark, command, seconds, ratio):
    line = "squares --words large --size 8 --symmetric"
    benchmark.pedantic(command, [f"{line} --best 1"], rounds=3)
    listing = seconds(lambda: command(line))
    ratio(benchmark.stats["min"] / listing, "times the time of listing", at_most=2)


def test_memory_with_half_a_million_words(peak_megabytes, ratio, tmp_path):
    rng, known = random.Random(0), list(Lexicon.load("large"))
    words = set(known)
    while len(words) < 500_000:
        words.add((rng.choice(known) + rng.choice(known))[: rng.randint(5, 15)])
    path = tmp_path / "words.txt"
    path.write_text("\n".join(words))
    line = f"{FILL} --words {path} --pattern {FULL_SIZE[0]} --limit 1"
    ratio(peak_megabytes(line), "MB", at_most=500)
