"""The searches for a move. Here are the limits that they all keep to."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wordsworth.parallel.pool import MAX_WORKERS
from wordsworth.validation import real_number, whole_number

SLICE_SECONDS = 0.1  # kernels come back this often, so that Ctrl-C is heard
ENDLESS = 2**60
ROLLOUTS_A_SECOND = 10_000  # roughly; for sizing other work to match

# A user's evaluator: from uint8 grids of shape (n, rows, columns) to their n values.
Evaluate = Callable[[Any], Any]


@dataclass(frozen=True)
class SearchLimits:
    """A time, or a fixed amount of work, on some threads."""

    seconds: float
    work: int
    threads: int

    @classmethod
    def of(
        cls, seconds: float | None, work: int | None, threads: int, *, unit: str, usual: int
    ) -> "SearchLimits":
        """With neither limit, the usual work is done; with both, the first reached holds."""
        if work is None:
            work = usual if seconds is None else ENDLESS
        return cls(
            math.inf if seconds is None else real_number("seconds", seconds, 1e-6, 1e6),
            whole_number(unit, work, 1, ENDLESS),
            whole_number("threads", threads, 1, MAX_WORKERS),
        )

    @property
    def rollouts(self) -> float:
        """About how many there is time for."""
        return min(self.work, self.seconds * ROLLOUTS_A_SECOND)

    def deadline(self) -> float:
        return time.monotonic() + self.seconds


def slice_end(deadline: float) -> float:
    return min(deadline, time.monotonic() + SLICE_SECONDS)
