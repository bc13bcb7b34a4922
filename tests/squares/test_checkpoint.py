"""Killed and resumed runs give the results of one local run."""

import json
import multiprocessing
import resource
import shutil
import signal
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from helpers import DATA, start, wait_until

from wordsworth import count_squares, find_squares
from wordsworth.squares.enumerator.ordering import FillOrder

LISTING = "squares --format line --threads 1 --checkpoint saved --output"
# Saving after every batch makes a kill land in the middle, however fast the machine is.
EAGER = "import wordsworth.squares.checkpoint as c; c.SAVE_SECONDS = 0.02\n"


def saved():
    return json.loads(Path("saved").read_text()) if Path("saved").exists() else {"count": 0}


@pytest.fixture
def eager(monkeypatch):
    Path("sitecustomize.py").write_text(EAGER)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))


def kill_after_progress(line, *more, by=signal.SIGKILL):
    before = saved()["count"]
    with start(line, *more) as process:
        wait_until(lambda: saved()["count"] > before)
        process.send_signal(by)
        try:
            process.wait(60)
        finally:
            process.kill()
    assert not saved()["finished"]


@pytest.mark.slow
def test_a_killed_count_goes_on(run, eager):
    line = "squares --count --threads 1 --checkpoint saved"
    kill_after_progress(line)
    kill_after_progress(line, by=signal.SIGINT)
    assert run(line).out == "1787056\n"
    finished = Path("saved").stat().st_mtime_ns
    assert run(line).out == "1787056\n"
    assert Path("saved").stat().st_mtime_ns == finished


@pytest.mark.slow
def test_a_listing_survives_kills_and_a_full_disk(run, eager):
    run("squares --format line --output whole")
    kill_after_progress(LISTING, "parts")
    room = Path("parts").stat().st_size + 3_000_001

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with start(LISTING, "parts", preexec_fn=fill_disk) as process:
        assert (process.wait(), process.stderr.read().count("\n")) == (3, 1)
    kill_after_progress(LISTING, "parts")
    for _ in range(2):
        assert run(LISTING, "parts", "--threads", 3).status == 0
        assert Path("parts").read_bytes() == Path("whole").read_bytes()


@pytest.mark.parametrize(
    ("change", "cause"),
    [("--distinct", "another query"), ("--words knuth", "another word list"),
     ("--shard 1/2", "another shard"), ("--format grid", "another --format"),
     ("--output other", "not the output")],
)  # fmt: skip
def test_another_runs_checkpoint_is_left_alone(run, change, cause):
    line = f"{LISTING} out --include heart"
    run(line)
    before = Path("saved").read_bytes(), Path("out").read_bytes()
    assert run(f"{line} {change}").refused(cause)
    assert (Path("saved").read_bytes(), Path("out").read_bytes()) == before


@pytest.mark.parametrize(
    "damage", [lambda text: text[:50], lambda text: text.replace('t": 4', 't": 5')]
)
def test_a_damaged_checkpoint_is_refused(run, damage):
    line = "squares --size 4 --count --checkpoint saved"
    run(line)
    Path("saved").write_text(damage(Path("saved").read_text()))
    assert run(line).refused("damaged")


@pytest.mark.parametrize("reordered", [False, True])
def test_a_version_1_checkpoint_goes_on_even_under_another_order(reordered, monkeypatch):
    shutil.copy(DATA / "checkpoint-v1.json", "saved")
    assert 0 < saved()["count"] < 1_787_056
    if reordered:

        def upwards(part, lead=()):
            return FillOrder(tuple(dict.fromkeys([*lead, 4, 3, 2, 1, 0])), 1e9, (1.0,) * 6)

        monkeypatch.setattr("wordsworth.squares.enumerator.tasks.choose_order", upwards)
    assert count_squares(checkpoint="saved") == 1_787_056


def test_any_executor_will_do():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert list(find_squares("common", executor=pool)) == list(find_squares("common"))
