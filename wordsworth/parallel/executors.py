"""A pool on any concurrent.futures executor. A job's output comes back whole, with its result."""

import os
import pickle
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent import futures
from dataclasses import dataclass
from itertools import filterfalse, islice
from typing import Any

from wordsworth._core import StopFlag
from wordsworth.errors import WordsworthError, WorkerError
from wordsworth.parallel.pool import TICK_SECONDS, Done, Event, Executor, Job, JobContext

# For each worker.
JOBS_AHEAD = 6  # that are unfinished or hold output
RESULTS_AHEAD = 256  # with those that have only a result to give
_KEPT = 4

Answer = tuple[list[str], Any]  # a job's output and its result

unpickled: dict[bytes, Any] = {}  # in a worker: the last few pools' shared objects
_unpickling = threading.Lock()


class NotSentError(Exception):
    """A job came without the shared object, to a worker that does not have it."""


def perform(
    key: bytes, pickled: bytes, job: Job, item: Any, stop: StopFlag | None = None
) -> Answer:
    """Do a job, in a worker."""
    with _unpickling:
        if key not in unpickled:
            if not pickled:
                raise NotSentError
            for old in list(unpickled)[:-_KEPT]:
                del unpickled[old]
            unpickled[key] = pickle.loads(pickled)
        shared = unpickled[key]
    output: list[str] = []
    return output, job(shared, JobContext(output.append, stop or StopFlag()), item)


def _has_only_a_result(future: futures.Future[Answer]) -> bool:
    return not (future.cancelled() or future.exception() or future.result()[0])


@dataclass
class Submitted:
    item: Any
    future: futures.Future[Answer]
    attempts: int = 1


class ExecutorPool:
    job_seconds = 0.25

    def __init__(self, pickled: bytes, executor: Executor, size: int) -> None:
        """`pickled` is the shared object."""
        self._pickled, self._executor, self._size = pickled, executor, size
        self._key = os.urandom(16)
        # No job can be sent to a given worker. So the first few carry the shared object, and
        # a few more whenever a worker turns out to lack it.
        self._to_carry = JOBS_AHEAD * size

    @property
    def size(self) -> int:
        return self._size

    def run(self, job: Job, items: Iterable[Any]) -> Generator[Event, None, None]:
        remaining = iter(items)
        unread: deque[Submitted] = deque()
        running: set[futures.Future[Answer]] = set()
        heavy: set[futures.Future[Answer]] = set()  # unread, with output or an error
        try:
            while True:
                # Behind a slow job, bare results may pile up, so that the workers stay busy.
                room = JOBS_AHEAD * self.size - len(running) - len(heavy)
                room = min(room, RESULTS_AHEAD * self.size - len(unread))
                for item in islice(remaining, max(0, room)):
                    unread.append(Submitted(item, self._submit(job, item)))
                    running.add(unread[-1].future)
                if not unread:
                    return
                first = unread[0]
                if not first.future.done():
                    done, running = futures.wait(running, TICK_SECONDS, futures.FIRST_COMPLETED)
                    heavy.update(filterfalse(_has_only_a_result, done))
                is_done = first.future.done()
                running.discard(first.future)
                heavy.discard(first.future)
                if not is_done or self._retried(job, first):
                    running.add(first.future)
                    self._check_alive()
                    yield None
                    continue
                output, result = first.future.result()
                unread.popleft()
                yield from output
                yield Done(first.item, result)
        except WordsworthError:
            raise
        except (Exception, futures.CancelledError) as error:
            raise self._failure(error) from error
        finally:
            self._cancel(unread)

    def _submit(self, job: Job, item: Any) -> Any:
        """Returns the job's future."""
        self._to_carry -= 1
        pickled = self._pickled if self._to_carry >= 0 else b""
        return self._executor.submit(perform, self._key, pickled, job, item)

    def _retried(self, job: Job, done: Submitted) -> bool:
        """Whether a job failed and was given a new future. A broken executor stays broken."""
        if done.future.cancelled() or not isinstance(done.future.exception(), NotSentError):
            return False
        if self._to_carry <= 0:
            self._to_carry = JOBS_AHEAD * self.size
        done.future = self._submit(job, done.item)
        return True

    def _check_alive(self) -> None:
        """An executor fails its futures itself when it breaks."""

    def _failure(self, error: BaseException) -> WorkerError:
        return WorkerError(f"the workers failed: {type(error).__name__}: {error}")

    def _cancel(self, unread: Iterable[Submitted]) -> None:
        for submitted in unread:
            submitted.future.cancel()
