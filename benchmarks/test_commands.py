"""Whole processes: start-up, small jobs and memory."""

import json
import re
from functools import partial

import pytest
from commands import STARTING_PYTHON, command, peak_megabytes, python

from wordsworth.tournament.schedule import match_schedule

# The flags, and the target in starts of Python.
QUERIES = {
    "first": ("--limit 1", 3),
    "include": ("--include maria --limit 10", 4.2),
    "best": ("--best 10 --distinct", 6.3),
    "random": (
        "--pattern #..../...../...../...../....# --distinct --min-score 50 --random 5 --seed 1",
        13,
    ),
    "last-row": ("--pattern ...../...../...../...../trees --count", 3.4),
    "letters": ("--symmetric --letters aabbeeeeeeeehmosrrrruttvv --count", 2.9),
}


@pytest.fixture
def time_process(meter):
    return partial(meter.time, work=(1, "runs"), against=STARTING_PYTHON, rounds=3)


@pytest.mark.benchmark(group="start-up")
def test_a_small_count_on_a_big_list(time_process, big_list):
    line = f"squares --count --size 2 --threads 1 --words '{big_list}'"
    printed = time_process(lambda: command(line), work=(500_000, "words"), at_most=6.3, rounds=5)
    pairs = {word for word in big_list.read_text().split() if len(word) == 2}
    assert int(printed) == sum(
        a + c in pairs and b + d in pairs for a, b in pairs for c, d in pairs
    )


@pytest.mark.benchmark(group="start-up")
@pytest.mark.parametrize("name", QUERIES)
def test_a_small_search(time_process, name):
    flags, at_most = QUERIES[name]
    assert time_process(lambda: command(f"squares --threads 1 {flags}"), at_most=at_most).strip()


@pytest.mark.benchmark(group="start-up")
def test_experts_first_move(time_process):
    code = "import wordsworth as w; print(w.make_strategy('expert').call(w.Game().view(0))[0])"
    python(code)  # fills the cache
    assert time_process(lambda: python(code), at_most=5.3).strip().isalpha()


@pytest.mark.benchmark(group="memory")
@pytest.mark.parametrize("action", ["--count", "--format line"], ids=["counting", "listing"])
def test_memory_does_not_grow(meter, action):
    """All 4.7 million 4×4 grids, against a tenth of them."""
    line = f"squares --size 4 --threads 2 {action}"
    growth = meter.once(lambda: peak_megabytes(line)) / peak_megabytes(f"{line} --shard 1/10")
    meter.hold(growth, "times the peak for a tenth", at_most=1.25)


@pytest.mark.benchmark(group="start-up")
def test_reopening_a_finished_match(time_process, tmp_path):
    """Two games are played, and then written 10,000 times each, with the right seeds."""
    saved = tmp_path / "games.jsonl"
    line = f"match sleepy think-right --format json --save '{saved}' --games"
    score = json.loads(command(f"{line} 2"))["standings"][0]["score"]
    header, *games = saved.read_bytes().splitlines(keepends=True)
    schedule = match_schedule(["sleepy", "think-right"], 20_000, 0, None)
    with saved.open("wb") as file:
        file.write(header)
        for number in range(len(schedule)):
            seed = b'"seed":%d' % schedule.seed_of(number)
            file.write(re.sub(rb'"seed":\d+', seed, games[number % 2]))
    printed = time_process(lambda: command(f"{line} 20000"), work=(20_000, "games"), at_most=30)
    best = json.loads(printed)["standings"][0]
    assert (best["games"], best["score"]) == (20_000, score)
