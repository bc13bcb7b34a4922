"""Worker processes for a server: a queue for each kind of job, so that none waits for another."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from wordsworth.errors import WordsworthError, WorkerError

T = TypeVar("T")
NICENESS = 10  # the server's own work comes first
IDLE_SECONDS = 300  # and then a worker gives back its memory
# Python would put the current folder first on the path. This replaces the path before any import.
_START = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as lanes; lanes.work()"


class BusyError(WordsworthError):
    """A limit has been reached, for now."""


class Lane:
    def __init__(
        self,
        jobs_name: str,
        *,
        workers: int,
        most_jobs: int,
        seconds: float,
        niceness: int = NICENESS,
    ) -> None:
        """A job's process is killed after `seconds`, not counting its wait for a turn."""
        self._jobs_name, self._most_jobs, self._seconds = jobs_name, most_jobs, seconds
        self._niceness = niceness
        self._turns = asyncio.Semaphore(workers)
        self._threads = ThreadPoolExecutor(workers)  # each waits on a worker's pipe
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._jobs = 0

    async def run(self, job: Callable[[], T]) -> T:
        if self._jobs >= self._most_jobs:
            raise BusyError(f"{self._jobs} {self._jobs_name} are waiting already: try again soon")
        self._jobs += 1
        try:
            async with self._turns:
                error, result = await self._on_a_worker(job)
        except asyncio.TimeoutError:
            raise WorkerError(f"the computer gave up after {self._seconds:g} seconds") from None
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkerError("the computer's process stopped while it was thinking") from None
        finally:
            self._jobs -= 1
        if error:
            raise error
        return result

    def close(self) -> None:
        """End the idle workers. A busy one ends when its job is cancelled."""
        for worker in [*self._idle]:
            self._retire(worker)

    async def _on_a_worker(self, job: Callable[[], T]) -> tuple[Exception | None, T]:
        loop, worker = asyncio.get_running_loop(), self._free_worker()
        try:
            asking = loop.run_in_executor(self._threads, worker.ask, job)
            answer: tuple[Exception | None, T] = await asyncio.wait_for(asking, self._seconds)
        except BaseException:
            worker.stop()
            raise
        self._idle[worker] = loop.call_later(IDLE_SECONDS, self._retire, worker)
        return answer

    def _free_worker(self) -> "_Worker":
        if not self._idle:
            return _Worker(self._niceness)
        worker, retirement = self._idle.popitem()  # the last used, whose tables are loaded
        retirement.cancel()
        return worker

    def _retire(self, worker: "_Worker") -> None:
        self._idle.pop(worker).cancel()
        worker.stop()


class _Worker:
    def __init__(self, niceness: int) -> None:
        command = [sys.executable, "-c", _START, str(niceness), *_import_path()]
        self._process = _start_deaf_to_ctrl_c(command)  # the server hears it, and ends its workers

    def ask(self, job: Callable[[], object]) -> Any:
        assert self._process.stdin and self._process.stdout
        pickle.dump(job, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def stop(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


def _start_deaf_to_ctrl_c(command: list[str]) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        own_group = subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=own_group)
    # It inherits the mask. A session of its own would do too, but Linux would ignore its niceness.
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return subprocess.Popen(command, stdin=pipe, stdout=pipe)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _import_path() -> list[str]:
    """The server's, without the current folder unless wordsworth itself is there."""
    unwanted = {Path.cwd()} - {Path(__file__).resolve().parents[2]}
    return [entry for entry in sys.path if Path(entry).resolve() not in unwanted]


def work() -> None:
    """A worker's life. It answers each job with an error or a result, until the server has gone."""
    if sys.platform != "win32":
        os.nice(max(0, int(sys.argv[1]) - os.nice(0)))
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def listen() -> None:
        """Beside the work, so that a long job does not outlive a server that was killed."""
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            pickle.dump(_outcome_of(jobs.get()), answers)
            answers.flush()
    finally:
        os._exit(1)  # the server tells of it, if it is still there


def _outcome_of(job: Callable[[], T]) -> tuple[Exception | None, T | None]:
    try:
        return None, job()
    except Exception as error:
        return error, None
