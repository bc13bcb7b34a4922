"""The long races of enumeration: against the baseline, and on more than one core."""

import math
import statistics
import subprocess
import time
from pathlib import Path

import pytest
from commands import arguments_of, command, peak_megabytes
from counts import COUNTS, PORTABLE_TO_USUAL, RATIO_TARGETS
from races import Runner, Side, race, times_as_fast_on_two_threads, two_cores
from timing import Alternation, Reference, cpu_seconds

from wordsworth import Lexicon, count_squares

pytestmark = pytest.mark.long

LONG_SEARCH_SECONDS = 20  # on one thread: twice what the target for two threads asks for


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    """Gives the command that makes a count with baseline.c."""
    folder = tmp_path_factory.mktemp("baseline")
    source, program = Path(__file__).with_name("baseline.c"), folder / "baseline"
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
    for words in {count.words for count in COUNTS.values()}:
        (folder / words).write_text("\n".join(Lexicon.load(words)))

    def arguments(count):
        flags = ["symmetric"] if count.symmetric else []
        return [program, folder / count.words, *map(str, count.size), *flags]

    return arguments


@pytest.fixture(scope="module")
def long_search_shards():
    """How many shards to cut the 7×7 count of `large` into, for one to be a long search here."""
    trial_shards, start = 100, cpu_seconds()
    count_squares("large", size=7, shard=(1, trial_shards), threads=1)
    return math.ceil((cpu_seconds() - start) * trial_shards / LONG_SEARCH_SECONDS)


@pytest.mark.benchmark(group="against the baseline")
@pytest.mark.parametrize("name", COUNTS)
def test_against_the_baseline(meter, baseline, name):
    count = COUNTS[name]
    ours, theirs = Runner(arguments_of(count.line)), Runner(baseline(count))
    meter.once(lambda: race(Side([ours], 0.05), Side([theirs], 0.3)))
    assert {int(lap.output) for lap in ours.laps + theirs.laps} == {count.grids}
    our_time = statistics.fmean(lap.cpu_seconds for lap in ours.laps)
    their_time = theirs.laps[0].cpu_seconds
    meter.hold(
        their_time / our_time,
        f"times as fast ({our_time:.2f} s to {their_time:.1f} s)",
        at_least=count.speedup,
        per_second=count.grids / our_time,
        work="grids",
    )


@two_cores
@pytest.mark.benchmark(group="in parallel")
def test_two_threads(meter, long_search_shards):
    line = f"squares --count --words large --size 7 --shard 1/{long_search_shards}"
    meter.hold(*meter.once(lambda: times_as_fast_on_two_threads(line)), at_least=1.85)


@two_cores
@pytest.mark.benchmark(group="in parallel")
def test_dask_against_threads(meter, long_search_shards):
    distributed = pytest.importorskip("distributed")

    def count(**where):
        return count_squares("large", size=7, shard=(1, long_search_shards), **where)

    threads = Reference("times two threads' time", lambda: count(threads=2), time.perf_counter)
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        meter.time(
            lambda: count(executor=cluster.scheduler_address),
            (1, "searches"),
            at_most=1.5,
            against=threads,
            rounds=1,
        )


@pytest.mark.benchmark(group="in parallel")
def test_shards_are_balanced(meter, yardstick):
    def cost(shard):
        alternation = Alternation(
            lambda: count_squares(size=6, shard=(shard, 8), threads=1), yardstick
        )
        alternation.run(rounds=5)
        return alternation.cost

    costs = meter.once(lambda: [cost(shard) for shard in range(1, 9)])
    meter.hold(max(costs) / statistics.fmean(costs), "times the mean, at worst", at_most=1.4)


@pytest.mark.benchmark(group="enumeration")
@pytest.mark.parametrize("name", PORTABLE_TO_USUAL)
def test_the_portable_kernels(meter, name):
    count = COUNTS[name]
    usual = Reference("times the usual kernels' time", lambda: command(count.line))

    def portably():
        arguments = ["env", "WORDSWORTH_PORTABLE=1", *arguments_of(count.line)]
        return int(subprocess.check_output(arguments))

    work, at_most = (count.grids, "grids"), PORTABLE_TO_USUAL[name]
    assert meter.time(portably, work, at_most=at_most, against=usual, rounds=3) == count.grids


@pytest.mark.benchmark(group="enumeration")
def test_writing_every_grid(meter, tmp_path):
    count, path = COUNTS["5x5"], tmp_path / "all.txt"
    counting = Reference("times the time of counting", lambda: command(count.line))
    line = f"squares --threads 1 --format line --output '{path}'"
    work, at_most = (count.grids, "grids"), RATIO_TARGETS["writing to counting"]
    meter.time(lambda: command(line), work, at_most=at_most, against=counting, rounds=3)
    assert path.read_bytes().count(b"\n") == count.grids


@pytest.mark.benchmark(group="memory")
def test_memory_while_writing_every_grid(meter, tmp_path):
    line = f"squares --threads 2 --output '{tmp_path / 'all.txt'}'"
    meter.hold(meter.once(lambda: peak_megabytes(line)), "MB", at_most=60)
