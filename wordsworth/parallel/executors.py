"""A pool on any concurrent.futures executor. A job's output comes back whole, with its result."""

import os
import pickle
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent import futures
from itertools import islice
from typing import Any

from wordsworth._core import StopFlag
from wordsworth.errors import WordsworthError, WorkerError
from wordsworth.parallel.pool import TICK_SECONDS, Done, Event, Executor, Job, JobContext

JOBS_AHEAD = 6
_KEPT = 4

unpacked: dict[bytes, Any] = {}  # in a worker: the last few pools' shared objects
_unpacking = threading.Lock()


def _perform(key: bytes, packed: bytes, job: Job, item: Any) -> tuple[list[str], Any]:
    with _unpacking:
        if key not in unpacked:
            for old in list(unpacked)[:-_KEPT]:
                del unpacked[old]
            unpacked[key] = pickle.loads(packed)
        shared = unpacked[key]
    output: list[str] = []
    return output, job(shared, JobContext(output.append, StopFlag()), item)


class ExecutorPool:
    job_seconds = 0.25

    def __init__(
        self, shared: Any, executor: Executor, size: int, key: bytes | None = None
    ) -> None:
        """With a `key`, the workers already hold the shared object under it."""
        self._executor, self._size = executor, size
        self._key = key or os.urandom(16)
        self._cancels = key is None  # a pool of our own is shut down whole
        self._packed: Any = pickle.dumps(shared)

    @property
    def size(self) -> int:
        return self._size

    def run(self, job: Job, items: Iterable[Any]) -> Generator[Event, None, None]:
        remaining = iter(items)
        unread: deque[tuple[Any, futures.Future[tuple[list[str], Any]]]] = deque()
        try:
            while True:
                for item in islice(remaining, max(0, JOBS_AHEAD * self.size - len(unread))):
                    future = self._executor.submit(_perform, self._key, self._packed, job, item)
                    unread.append((item, future))
                if not unread:
                    return
                item, future = unread[0]
                futures.wait([future], TICK_SECONDS)
                if not future.done():
                    self._check_alive()
                    yield None
                    continue
                output, result = future.result()
                unread.popleft()
                yield from output
                yield Done(item, result)
        except WordsworthError:
            raise
        except (Exception, futures.CancelledError) as error:
            raise WorkerError(f"the workers failed: {type(error).__name__}: {error}") from error
        finally:
            if self._cancels:
                for _, future in unread:
                    future.cancel()

    def _check_alive(self) -> None:
        """An executor fails its futures itself when it breaks."""
