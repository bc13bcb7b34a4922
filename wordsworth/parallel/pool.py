"""What every kind of pool has in common, and how many workers one has by default."""

import math
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, Protocol

from wordsworth._core import StopFlag
from wordsworth.validation import whole_number

FADING = 0.95  # the weight of a job's time, after each later job
TICK_SECONDS = 0.2
MAX_WORKERS = 1024
MEMBERSHIP, CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


class Executor(Protocol):
    """Somewhere else to run a search or a tournament.

    Any `concurrent.futures.Executor` is one, and so is a Dask `Client`.
    """

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Any:
        """Start a call, and return its future.

        Args:
            function: What to call.
            *arguments: What to call it with.
        """


class JobContext(NamedTuple):
    """What a running job may use to reach its caller."""

    emit: Callable[[str], object]  # hands over output ahead of the job's result
    stop: StopFlag


class Done(NamedTuple):
    item: Any
    result: Any


# job(shared, context, item): `shared` is the same for all of a pool's jobs, and is sent once.
Job = Callable[[Any, JobContext, Any], Any]
# For each item in order: its output, then Done. None is a tick, while there is nothing to say.
Event = str | Done | None


class Capacity(Protocol):
    @property
    def size(self) -> int:
        """How many jobs run at once."""

    @property
    def job_seconds(self) -> float:
        """How long a job should be for the cost of handing it out not to matter."""


class Pool(Capacity, Protocol):
    def run(self, job: Job, items: Iterable[Any]) -> Generator[Event, None, None]:
        """Items are taken only a little ahead of the reader. Closing stops the work."""


class BatchSizer:
    """Learns how many tasks make a job of the length that a pool likes."""

    def __init__(self, pool: Capacity, most: int) -> None:
        self._pool, self._most, self._size = pool, most, 1
        self._tasks = self._seconds = 0.0  # of late

    def next_size(self, tasks_left: int) -> int:
        # Small batches near the end let the workers finish together.
        return max(1, min(self._size, tasks_left // (4 * self._pool.size)))

    def observe(self, tasks: int, seconds: float) -> None:
        # Tasks can differ a hundredfold, so a few cheap ones must not set the size.
        self._tasks = FADING * self._tasks + tasks
        self._seconds = FADING * self._seconds + seconds
        fitting = self._tasks * self._pool.job_seconds / max(self._seconds, 1e-6)
        self._size = int(max(1, min(fitting, 2 * self._size, self._most)))


def worker_count(name: str, asked: int | None) -> int:
    """What was asked for, or else one for each core that this process may use."""
    if asked is not None:
        return whole_number(name, asked, 1, MAX_WORKERS)
    return usable_cores()


def usable_cores() -> int:
    """A container often sees all the machine's cores, but has a quota of only a few."""
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    return min([cores, *filter(None, map(_quota, _cgroup_folders()))])


def _cgroup_folders() -> Iterator[Path]:
    """This process's groups and those above them, whose quotas bind it too."""
    with suppress(OSError, ValueError):
        for line in MEMBERSHIP.read_text().splitlines():
            _, controllers, name = line.split(":", 2)  # version 2 names no controllers
            if not controllers or "cpu" in controllers.split(","):
                group = PurePosixPath(name.lstrip("/"))
                yield from (CGROUPS / controllers / each for each in (group, *group.parents))


def _quota(folder: Path) -> int | None:
    """In cores, rounded up. No quota is written as "max" in version 2, and as -1 in version 1."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            text = " ".join((folder / name).read_text() for name in names)
            allowed, period = map(int, text.split())
            return math.ceil(allowed / period) if allowed > 0 else None
    return None
