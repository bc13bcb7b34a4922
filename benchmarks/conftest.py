"""Targets are ratios to something timed side by side, so they carry over between machines."""

import subprocess
import sys
import time

import pytest

RATIOS = pytest.StashKey[list]()


@pytest.fixture(scope="session")
def command():
    """Run wordsworth as a whole process, and return what it prints."""

    def run(line):
        arguments = [sys.executable, "-m", "wordsworth", *line.split()]
        return subprocess.run(arguments, check=True, capture_output=True, text=True).stdout

    return run


@pytest.fixture
def peak_megabytes(benchmark):
    """Run wordsworth as a whole process, once, and return the most memory that it held."""
    # A child's peak starts at its parent's, so a small process stands in between.
    code = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )

    def run(line):
        arguments = [sys.executable, "-c", code, sys.executable, "-m", "wordsworth", *line.split()]
        peak = int(benchmark.pedantic(subprocess.check_output, [arguments]))
        return peak / (1e6 if sys.platform == "darwin" else 1e3)

    return run


@pytest.fixture(scope="session")
def seconds():
    def least(function, rounds=3):
        times = []
        for _ in range(rounds):
            start = time.perf_counter()
            function()
            times.append(time.perf_counter() - start)
        return min(times)

    return least


@pytest.fixture(scope="session")
def importing_numpy(seconds):
    return seconds(lambda: subprocess.run([sys.executable, "-c", "import numpy"], check=True), 7)


@pytest.fixture(scope="session")
def plain_count(command, seconds):
    return seconds(lambda: command("squares --count"))


@pytest.fixture
def ratio(request, benchmark):
    """Record a ratio for the summary, and hold it to its target."""

    def record(value, what, at_least=0.0, at_most=float("inf")):
        benchmark.extra_info[what] = value
        request.config.stash.setdefault(RATIOS, []).append((request.node.name, value, what))
        assert at_least <= value <= at_most

    return record


def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.section("ratios")
    for name, value, what in config.stash.get(RATIOS, []):
        terminalreporter.write_line(f"{name:44}{value:9.2f} {what}")
