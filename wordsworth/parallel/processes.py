"""Supervised processes on this machine, for tasks that run Python and may hang or crash.

A ProcessPoolExecutor breaks for good when one worker dies, and cannot say what it was doing.
"""

import ctypes
import faulthandler
import math
import mmap
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

from wordsworth.errors import WordsworthError, WorkerError
from wordsworth.parallel.output import STDERR, STDOUT, flush_output
from wordsworth.parallel.pool import BatchSizer, Done

_PR_SET_PDEATHSIG = 1
_MISSED = -math.inf
# Forked workers share the tables already built, and see classes defined in a notebook.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
MOST_ON_WINDOWS = 61  # it cannot wait on many more pipes at once
WATCH_SECONDS = 0.05  # between looks at the deadlines
LAST_WORDS_SECONDS = 1  # for a worker to write its stack and go
MOST_A_BATCH = 256
BATCHES_AHEAD = 6  # for each worker, while an earlier result is awaited


def _inherited(kind: Any) -> Any:
    return kind.from_buffer(mmap.mmap(-1, ctypes.sizeof(kind)))


class Watch:
    """Memory that a worker shares with its supervisor, and that outlives the worker.

    It holds a deadline, and `notes`: numbers in which a task may say how far it has got.
    """

    def __init__(self, notes: int, *, for_fork: bool) -> None:
        # A RawValue can be sent to a new interpreter, but is a file, which a full disk refuses.
        share: Any = _inherited if for_fork else multiprocessing.RawValue
        self._deadline: Any = share(ctypes.c_double)
        self._deadline.value = math.inf
        self.notes: Any = share(ctypes.c_double * max(1, notes))

    def start(self, seconds: float) -> None:
        """Have this worker ended, unless it calls `stop` in time."""
        self._deadline.value = time.monotonic() + seconds

    def stop(self) -> None:
        # Cleared before the clock is read, so that a worker that was seen to be late never goes on.
        deadline, self._deadline.value = self._deadline.value, math.inf
        if time.monotonic() > deadline:
            self._deadline.value = _MISSED
            os._exit(1)

    def is_overdue(self) -> bool:
        return bool(time.monotonic() > self._deadline.value)

    def was_missed(self) -> bool:
        """Whether the worker found that it was late, and ended itself."""
        return bool(self._deadline.value == _MISSED)


Task = Callable[[Any, Watch, int], Any]  # task(shared, watch, number)


class Failed(NamedTuple):
    """Sent in place of a result, for the supervisor to raise."""

    error: BaseException


def serve(
    task: Task, get_shared: Callable[[], Any], watch: Watch, pipe: Connection, stacks: Connection
) -> None:
    """Do each batch of tasks that arrives, sending every result at once, until killed."""
    _settle_in(stacks)
    try:
        shared = get_shared()
        while True:
            for number in pipe.recv():
                result = task(shared, watch, number)
                flush_output()
                pipe.send(result)
    except (EOFError, BrokenPipeError):
        pass  # the supervisor has died
    except (WordsworthError, KeyboardInterrupt) as error:
        pipe.send(Failed(error))
    except Exception as error:
        pipe.send(Failed(WorkerError(f"a worker failed: {type(error).__name__}: {error}")))


def _settle_in(stacks: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the supervisor ends its workers itself
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.dup2(STDERR, STDOUT)
    # A new stream, since at the fork a progress bar's thread may have held the old one's lock.
    sys.stdout = sys.stderr = os.fdopen(
        STDERR, "w", buffering=1, errors="backslashreplace", closefd=False
    )
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()  # or every fork would draw the same numbers; `random` sees to itself
    if sys.platform != "win32":
        os.setpgid(0, 0)  # so that whatever a task starts can be killed with it
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # and it may still write to the terminal
        signal.signal(signal.SIGUSR1, signal.SIG_DFL)
        faulthandler.enable(stacks.fileno(), all_threads=False)
        faulthandler.register(signal.SIGUSR1, stacks.fileno(), all_threads=False, chain=True)
    if sys.platform == "linux":  # a thread cannot act while a task is stuck in C with the GIL
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Lost(NamedTuple):
    """In place of the result of a task whose worker died or ran past its deadline."""

    overdue: bool
    ending: str  # such as "exited with status 1"
    stack: str  # where Python was, if the worker could say
    notes: list[float]


def can_supervise() -> bool:
    return not multiprocessing.current_process().daemon


class _Worker:
    def __init__(self, task: Task, get_shared: Callable[[], Any], notes: int) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self.watch = Watch(notes, for_fork=START_METHOD == "fork")
        self.pipe, far_pipe = context.Pipe()
        self._stacks, far_stacks = context.Pipe(duplex=False)
        self._far_ends = far_pipe, far_stacks
        self.process = context.Process(
            target=serve, args=(task, get_shared, self.watch, *self._far_ends)
        )
        self.unfinished: deque[int] = deque()
        self.batch_size, self.batch_began = 0, 0.0

    def start(self) -> None:
        flush_output()  # or a fork would write it again
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)  # numpy's idle threads
            self.process.start()
        for end in self._far_ends:
            end.close()

    def give(self, numbers: Sequence[int]) -> None:
        self.unfinished.extend(numbers)
        self.batch_size, self.batch_began = len(numbers), time.monotonic()
        with suppress(OSError):  # its death is noticed when it is next heard
            self.pipe.send(numbers)

    def hear(self, results: dict[int, Any]) -> bool:
        """Take what it has sent. Returns whether its pipe is still open."""
        while self.unfinished:
            try:
                if not self.pipe.poll():  # on Windows, even this fails once the worker is dead
                    break
                result = self.pipe.recv()
            except (EOFError, OSError):
                return False
            if isinstance(result, Failed):
                raise result.error
            results[self.unfinished.popleft()] = result
        return True

    def post_mortem(self, *, overdue: bool) -> Lost:
        if overdue and sys.platform != "win32":
            with suppress(ProcessLookupError):
                os.kill(self.process.pid, signal.SIGUSR1)
        self.process.join(LAST_WORDS_SECONDS)
        stack = b""
        with suppress(OSError):
            if sys.platform != "win32" and self._stacks.poll():
                stack = os.read(self._stacks.fileno(), 1 << 16)
        self.end()
        return Lost(
            overdue or self.watch.was_missed(),
            _ending(self.process.exitcode),
            _task_frames(stack.decode(errors="replace")),
            list(self.watch.notes),
        )

    def end(self) -> None:
        if self.process.pid and not self.pipe.closed:
            self.process.kill()
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):  # the group may be empty
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.join()
        self.pipe.close()
        self._stacks.close()


def _task_frames(stack: str) -> str:
    """Below `serve`, a forked worker's stack is its supervisor's, which would bury the rest."""
    lines = stack.splitlines(keepends=True)
    return "".join(takewhile(lambda line: not _is_frame_of_serve(line), lines))


def _is_frame_of_serve(line: str) -> bool:
    return "processes.py" in line and line.endswith(f" in {serve.__name__}\n")


def _ending(exit_code: int) -> str:
    if exit_code >= 0:
        return f"exited with status {exit_code}"
    names = {each.value: each.name for each in signal.Signals}
    return f"was killed by {names.get(-exit_code, f'signal {-exit_code}')}"


class Supervisor:
    """Does numbered tasks on `size` processes, and replaces any that dies or is late."""

    job_seconds = 0.1

    def __init__(self, task: Task, shared: Any, size: int, notes: int = 0) -> None:
        self.size = min(size, MOST_ON_WINDOWS) if sys.platform == "win32" else size
        if START_METHOD == "fork":
            self._new_worker = partial(_Worker, task, lambda: shared, notes)
        else:  # unpickled by the worker's own code, which can report a failure
            unpickle = partial(pickle.loads, pickle.dumps(shared))
            self._new_worker = partial(_Worker, task, unpickle, notes)
        self._workers: list[_Worker] = []
        self._results: dict[int, Any] = {}
        self._sizer = BatchSizer(self, MOST_A_BATCH)

    def run(self, numbers: Sequence[int]) -> Generator[Done | None, None, None]:
        """Each number with its result or a Lost, in order, and ticks. Closing ends the workers."""
        waiting = numbers
        try:
            for number in numbers:
                while number not in self._results:
                    waiting = self._hand_out(waiting)
                    busy = [worker for worker in self._workers if worker.unfinished]
                    if not wait([worker.pipe for worker in busy], WATCH_SECONDS):
                        yield None
                    for worker in busy:
                        self._attend(worker)
                yield Done(number, self._results.pop(number))
        finally:
            for worker in self._workers:
                worker.end()

    def running(self) -> list[tuple[int, list[float]]]:
        """The task and the notes of each busy worker, now or when it was ended."""
        busy = [worker for worker in self._workers if worker.unfinished]
        return [(worker.unfinished[0], list(worker.watch.notes)) for worker in busy]

    def _hand_out(self, waiting: Sequence[int]) -> Sequence[int]:
        while waiting and len(self._results) < BATCHES_AHEAD * MOST_A_BATCH * self.size:
            idle = next((worker for worker in self._workers if not worker.unfinished), None)
            if not idle and len(self._workers) == self.size:
                break
            count = self._sizer.next_size(len(waiting))
            (idle or self._start_worker()).give(waiting[:count])
            waiting = waiting[count:]
        return waiting

    def _start_worker(self) -> _Worker:
        worker = self._new_worker()
        self._workers.append(worker)  # first, so that an interrupt cannot leave it behind
        worker.start()
        return worker

    def _attend(self, worker: _Worker) -> None:
        # Looked at before its results are taken, since it sends none once it is dead or late.
        alive = worker.process.is_alive()
        overdue = alive and worker.watch.is_overdue()
        connected = worker.hear(self._results)
        if not worker.unfinished:
            self._sizer.observe(worker.batch_size, time.monotonic() - worker.batch_began)
        elif overdue or not (alive and connected):
            self._results[worker.unfinished.popleft()] = worker.post_mortem(overdue=overdue)
            self._workers.remove(worker)
            if worker.unfinished:
                self._start_worker().give(list(worker.unfinished))
