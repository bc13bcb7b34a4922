"""Races between long processes, on a machine whose speed changes from second to second.

The sides take turns of a fraction of a second, and are suspended in between, so all of them meet
the same slow spells. A process that ends starts again, and so the load stays the same to the end.
"""

import os
import signal
import statistics
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from commands import arguments_of

from wordsworth.parallel.pool import usable_cores

two_cores = pytest.mark.skipif(
    usable_cores() < 2 or "PYTEST_XDIST_WORKER" in os.environ, reason="needs two cores to itself"
)


class Lap(NamedTuple):
    """One run of a command to its end."""

    output: str
    cpu_seconds: float
    clock_seconds: float  # of its own turns


class Runner:
    """A command that prints little, run over and over."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self.laps: list[Lap] = []
        self._arguments = arguments
        self._process: subprocess.Popen[str] | None = None
        self._clock_seconds = self._resumed = 0.0

    def resume(self) -> None:
        self._resumed = time.perf_counter()
        if self._process:
            os.kill(self._process.pid, signal.SIGCONT)
        else:
            self._process = subprocess.Popen(self._arguments, stdout=subprocess.PIPE, text=True)

    def suspend(self) -> None:
        os.kill(self._process.pid, signal.SIGSTOP)
        self._clock_seconds += time.perf_counter() - self._resumed

    def note_lap(self) -> None:
        """If the process has ended. Popen would not tell its CPU time."""
        ended, status, usage = os.wait4(self._process.pid, os.WNOHANG)
        if not ended:
            return
        process, self._process = self._process, None
        process.returncode = os.waitstatus_to_exitcode(status)
        output, _ = process.communicate()
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, self._arguments, output)
        self.laps.append(Lap(output, usage.ru_utime + usage.ru_stime, self._clock_seconds))
        self._clock_seconds = 0.0

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()


class Side(NamedTuple):
    runners: Sequence[Runner]  # which run at the same time
    turn_seconds: float

    def take_turn(self) -> None:
        for runner in self.runners:
            runner.resume()
        time.sleep(self.turn_seconds)
        for runner in self.runners:
            runner.suspend()
        for runner in self.runners:
            runner.note_lap()


def race(*sides: Side) -> None:
    """Go on until every runner has a lap."""
    runners = [runner for side in sides for runner in side.runners]
    with ExitStack() as stack:
        for runner in runners:
            stack.callback(runner.close)
        while not all(runner.laps for runner in runners):
            for side in sides:
                side.take_turn()


def times_as_fast_on_two_threads(line: str) -> tuple[float, str]:
    """One thread's speed is taken from two processes at once, so both sides get the same cores."""
    threaded = Runner(arguments_of(f"{line} --threads 2"))
    singles = [Runner(arguments_of(f"{line} --threads 1")) for _ in range(2)]
    race(Side([threaded], 0.05), Side(singles, 0.1))
    assert len({runner.laps[0].output for runner in [threaded, *singles]}) == 1
    one = statistics.harmonic_mean([runner.laps[0].clock_seconds for runner in singles])
    two = threaded.laps[0].clock_seconds
    return one / two, f"times as fast ({two:.1f} s to {one:.1f} s)"
