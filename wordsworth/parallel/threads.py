"""A pool of threads, for jobs that spend their time in kernels. Output streams as it is made."""

import atexit
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from wordsworth._core import StopFlag
from wordsworth.parallel.pool import TICK_SECONDS, Done, Event, Job, JobContext

# For each thread, so that one slow job does not idle the others.
JOBS_AHEAD = 8  # that are unfinished or hold output
RESULTS_AHEAD = 128  # with those that have only a result to give
CHANNEL_CHARACTERS = 1 << 20
T = TypeVar("T")
R = TypeVar("R")


class _Channel:
    """Carries one job's events to the reader, and holds the job up if the reader is slow.

    It takes no lock, since Ctrl-C could stop the reader with one held, and the job for good.
    """

    def __init__(self, item: Any, stop: StopFlag) -> None:
        self.item, self._stop = item, stop
        self._events: SimpleQueue[Event | BaseException] = SimpleQueue()
        self._receipts: SimpleQueue[int] = SimpleQueue()  # the length of each text that was read
        self._unread = 0  # characters, as far as the job has heard
        self.has_only_a_result = False

    def put(self, event: str | Done | BaseException) -> None:
        if isinstance(event, str):
            while self._unread > CHANNEL_CHARACTERS and not self._stop.is_set():
                with suppress(Empty):
                    self._unread -= self._receipts.get(timeout=TICK_SECONDS)
            self._unread += len(event)
        else:
            self.has_only_a_result = not self._unread
        self._events.put(event)

    def wake_reader(self) -> None:
        self._events.put(None)

    def get(self) -> Event:
        try:
            event = self._events.get(timeout=TICK_SECONDS)
        except Empty:
            return None
        if isinstance(event, BaseException):
            raise event
        if isinstance(event, str):
            self._receipts.put(len(event))
        return event


class ThreadPool:
    job_seconds = 0.02

    def __init__(self, shared: Any, size: int) -> None:
        self._shared, self.size = shared, size

    def run(self, job: Job, items: Iterable[Any]) -> Generator[Event, None, None]:
        stop, remaining = StopFlag(), iter(items)
        waiting: SimpleQueue[_Channel | None] = SimpleQueue()
        unread: deque[_Channel] = deque()
        threads: list[threading.Thread] = []
        being_read = _Channel(None, stop)

        def work() -> None:
            while (channel := waiting.get()) and not stop.is_set():
                try:
                    result = job(self._shared, JobContext(channel.put, stop), channel.item)
                    channel.put(Done(channel.item, result))
                except BaseException as error:
                    channel.put(error)
                if waiting.qsize() < self.size:
                    being_read.wake_reader()  # to hand out more jobs

        def shut_down() -> None:
            stop.set()
            for _ in threads:
                waiting.put(None)
            for thread in threads:
                if thread is not threading.current_thread():  # the collector may run anywhere
                    thread.join()

        # A program may end with a search half read, and kernels must not outlive their memory.
        atexit.register(shut_down)
        try:
            while True:
                for item in islice(remaining, self._room(unread)):
                    unread.append(_Channel(item, stop))
                    waiting.put(unread[-1])
                    if len(threads) < self.size:
                        thread = threading.Thread(target=work, name="wordsworth", daemon=True)
                        thread.start()
                        threads.append(thread)
                if not unread:
                    return
                being_read = unread[0]
                event = being_read.get()
                if isinstance(event, Done):
                    unread.popleft()
                yield event
        finally:
            shut_down()
            atexit.unregister(shut_down)

    def _room(self, unread: deque[_Channel]) -> int:
        """How many more jobs may start. Only behind a slow one do results pile up."""
        room = JOBS_AHEAD * self.size - len(unread)
        if unread and not unread[0].has_only_a_result:
            room += sum(channel.has_only_a_result for channel in unread)
        return max(0, min(room, RESULTS_AHEAD * self.size - len(unread)))


def map_briefly(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """For calls that return within a moment: a thread for each item, this one among them."""
    if len(items) == 1:
        return [function(items[0])]
    from concurrent.futures import ThreadPoolExecutor  # a search starts faster without

    with ThreadPoolExecutor(len(items) - 1) as executor:
        others = executor.map(function, items[1:])
        return [function(items[0]), *others]


def map_with_progress(
    function: Callable[[T, StopFlag], R],
    items: Iterable[T],
    threads: int,
    report: Callable[[int], object],
) -> list[R]:
    """For long calls. `report` hears how many are done, after each and several times a second.

    If the caller is interrupted, or a call fails, the flag tells the others to return early.
    """

    def job(_: None, context: JobContext, item: T) -> R:
        return function(item, context.stop)

    results: list[R] = []
    with closing(ThreadPool(None, threads).run(job, items)) as events:
        for event in events:
            if isinstance(event, Done):
                results.append(event.result)
            report(len(results))
    return results
