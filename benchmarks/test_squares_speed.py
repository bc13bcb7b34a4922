import os
import statistics
import subprocess
import time
from pathlib import Path

import pytest

from wordsworth import Lexicon, count_squares

WORKLOADS = {
    "5x5": ("standard", 5, 5, False),
    "5x6": ("standard", 5, 6, False),
    "6x6": ("standard", 6, 6, False),
    "7x7": ("standard", 7, 7, False),
    "7-symmetric": ("large", 7, 7, True),
    "8-symmetric": ("large", 8, 8, True),
}
QUERIES = {
    "include": "--include maria --limit 10",
    "best": "--best 10 --distinct",
    "random": "--pattern #..../...../...../...../....# --distinct --min-score 50 --random 5",
    "last-row": "--pattern ...../...../...../...../trees --count",
    "letters": "--symmetric --letters aabbeeeeeeeehmosrrrruttvv --count",
}
two_cores = pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")


def counting(name, threads=1):
    words, rows, columns, symmetric = WORKLOADS[name]
    flags = f"--words {words} --size {rows}x{columns} --threads {threads}"
    return f"squares --count {flags} --symmetric" if symmetric else f"squares --count {flags}"


@pytest.fixture(scope="session")
def baseline(tmp_path_factory):
    """Counts a workload with baseline.c."""
    folder = tmp_path_factory.mktemp("baseline")
    source, program = Path(__file__).with_name("baseline.c"), folder / "baseline"
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
    for words in ("standard", "large"):
        (folder / words).write_text("\n".join(Lexicon.load(words)))

    def count(name):
        words, rows, columns, symmetric = WORKLOADS[name]
        shape = [str(rows), str(columns), *(["symmetric"] if symmetric else [])]
        return int(subprocess.check_output([program, folder / words, *shape]))

    return count


speedups = {}


@pytest.mark.parametrize("name", WORKLOADS)
def test_against_the_baseline(benchmark, command, baseline, ratio, name):
    start = time.perf_counter()
    expected = baseline(name)
    theirs = time.perf_counter() - start
    assert int(benchmark.pedantic(command, [counting(name)], rounds=3)) == expected
    speedups[name] = theirs / benchmark.stats["min"]
    ratio(
        speedups[name], f"times the baseline's speed ({theirs:.1f} s)", 12 if name == "5x5" else 1
    )
    if len(speedups) == len(WORKLOADS):
        ratio(statistics.geometric_mean(speedups.values()), "geometric mean of the six", 4.5)


@pytest.mark.parametrize("name", ["5x5", "7x7", "7-symmetric"])
def test_the_portable_kernels(benchmark, command, seconds, ratio, monkeypatch, name):
    usual = seconds(lambda: command(counting(name)))
    monkeypatch.setenv("WORDSWORTH_PORTABLE", "1")
    benchmark.pedantic(command, [counting(name)], rounds=3)
    ratio(benchmark.stats["min"] / usual, "times the usual kernels' time", at_most=5)


@two_cores
def test_two_threads(benchmark, command, seconds, ratio):
    benchmark.pedantic(command, [counting("7x7", threads=2)], rounds=5)
    one = seconds(lambda: command(counting("7x7")), 5)
    ratio(one / benchmark.stats["min"], "times one thread's speed", at_least=1.7)


def test_writing_every_grid(benchmark, command, plain_count, ratio, tmp_path):
    benchmark.pedantic(command, [f"squares --output {tmp_path / 'all.txt'}"], rounds=3)
    most = 2 + 1 / plain_count
    ratio(benchmark.stats["min"] / plain_count, "times the time of counting", at_most=most)


def test_memory_while_writing_every_grid(peak_megabytes, ratio, tmp_path):
    ratio(peak_megabytes(f"squares --output {tmp_path / 'all.txt'}"), "MB", at_most=60)


def test_the_first_grid(benchmark, command, importing_numpy, ratio):
    benchmark.pedantic(command, ["squares --limit 1"], rounds=7)
    ratio(benchmark.stats["min"] / importing_numpy, "times importing numpy", at_most=4)


@pytest.mark.parametrize("name", QUERIES)
def test_constrained(benchmark, command, plain_count, ratio, name):
    benchmark.pedantic(command, [f"squares {QUERIES[name]}"], rounds=3)
    most = max(0.5, 1 / plain_count)
    ratio(benchmark.stats["min"] / plain_count, "times the time of counting", at_most=most)


def test_shards_are_balanced(benchmark, ratio):
    def cpu_seconds(shard):
        start = time.process_time()
        count_squares(size=6, shard=(shard, 8), threads=1)
        return time.process_time() - start

    def all_shards():
        rounds = [[cpu_seconds(shard) for shard in range(1, 9)] for _ in range(3)]
        return list(map(min, *rounds))

    times = benchmark.pedantic(all_shards, rounds=1)
    mean = statistics.fmean(times)
    ratio(max(abs(each / mean - 1) for each in times), "of the mean, at most, off it", at_most=0.25)


@two_cores
def test_dask_against_threads(benchmark, seconds, ratio):
    distributed = pytest.importorskip("distributed")
    search = {"lexicon": "large", "size": 7, "shard": (1, 4)}
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        remote = search | {"executor": cluster.scheduler_address}
        benchmark.pedantic(count_squares, kwargs=remote, rounds=1)
    local = seconds(lambda: count_squares(**search, threads=2), 1)
    ratio(benchmark.stats["min"] / local, f"times two threads' time ({local:.0f} s)", at_most=1.3)
