"""A pool of processes on this machine, for jobs that run Python."""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from wordsworth._core import StopFlag
from wordsworth.parallel import executors
from wordsworth.parallel.pool import Done, Event, Job, JobContext, Pool

MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


class _SerialPool:
    """The calling thread does every job, which is also where a debugger can follow."""

    size, job_seconds = 1, 0.1

    def __init__(self, shared: Any) -> None:
        self._shared = shared

    def run(self, job: Job, items: Iterable[Any]) -> Generator[Event, None, None]:
        for item in items:
            output: list[str] = []
            result = job(self._shared, JobContext(output.append, StopFlag()), item)
            yield from output
            yield Done(item, result)


def _start_worker(key: bytes, shared: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers itself
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    executors.unpacked[key] = shared

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def open_process_pool(shared: Any, size: int) -> Iterator[Pool]:
    if size == 1 or multiprocessing.current_process().daemon:
        yield _SerialPool(shared)
        return
    if sys.platform == "win32":
        size = min(size, MOST_ON_WINDOWS)
    # Forked workers share the tables already built, and see classes defined in a notebook.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    key, others = os.urandom(16), set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(size, context, _start_worker, (key, shared))
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)  # numpy's idle threads
            executor.submit(int)
        yield executors.ExecutorPool(b"", executor, size, key)
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        executor.shutdown()
