"""How many cores this process may really use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

MEMBERSHIP, CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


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
