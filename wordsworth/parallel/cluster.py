"""A pool on a Dask cluster: the client's side, and then the worker's."""

import logging
import pickle
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Any

from wordsworth import __version__
from wordsworth._core import StopFlag
from wordsworth.errors import InputError, WorkerError, import_extra
from wordsworth.parallel import executors
from wordsworth.parallel.executors import ExecutorPool, Submitted
from wordsworth.parallel.pool import TICK_SECONDS, Job

CONNECT_SECONDS = 4
RECOUNT_SECONDS = 5
RESTART_SECONDS = 10  # for a nanny to bring a dead worker back
# Dask gives a task up once four workers have died under it, which on machines that come and go is
# mere bad luck. But a job that kills its workers must not do so for ever.
MOST_ATTEMPTS = 8


class DaskPool(ExecutorPool):
    def __init__(self, shared: Any, client: Any) -> None:
        super().__init__(serialise(shared), client.get_executor(pure=False), 1)
        self._client, self._counted_at, self._warned = client, -float("inf"), False
        self._entry_point = entry_point()
        self._sent: Any = None

    @property
    def size(self) -> int:
        """Workers come and go, so they are counted again now and then."""
        if time.monotonic() > self._counted_at + RECOUNT_SECONDS:
            threads = self._count_threads()
            if not threads and not self._warned:
                self._warned = True
                warnings.warn("the cluster has no workers now: waiting for one", stacklevel=1)
            self._size, self._counted_at = max(1, threads), time.monotonic()
        return self._size

    def _count_threads(self) -> int:
        self._check_alive()
        try:
            return sum(self._client.nthreads().values())
        except OSError:
            raise _lost() from None

    def _submit(self, job: Job, item: Any) -> Any:
        self._check_alive()
        if self._sent is None or self._sent.status == "error":
            # As a task's result it goes to each worker once. Unlike scattered data, the scheduler
            # can make it again when the workers that hold it die.
            self._sent = self._client.submit(bytes, self._pickled, pure=False)
        call = serialise((job, item))
        return self._executor.submit(self._entry_point, self._key, self._sent, call)

    def _retried(self, job: Job, done: Submitted) -> bool:
        killed = import_extra("distributed", "dask").KilledWorker
        if done.future.cancelled() or not isinstance(done.future.exception(), killed):
            return False
        if done.attempts == MOST_ATTEMPTS:
            raise WorkerError("one job kills every Dask worker that takes it: see their logs")
        deadline = time.monotonic() + RESTART_SECONDS
        while not self._count_threads():
            if time.monotonic() > deadline:
                raise WorkerError("all the Dask workers have died: see their logs")
            time.sleep(TICK_SECONDS)
        done.future, done.attempts = self._submit(job, done.item), done.attempts + 1
        return True

    def _check_alive(self) -> None:
        if self._client.status != "running":
            raise _lost()

    def _failure(self, error: BaseException) -> WorkerError:
        if self._client.status != "running":
            return _lost()
        if isinstance(error, futures.CancelledError):
            return WorkerError("the Dask scheduler dropped the work: it may have been restarted")
        if isinstance(error, ImportError) and error.name == "wordsworth":
            return WorkerError(str(error))
        return super()._failure(error)

    def _cancel(self, unread: Iterable[Submitted]) -> None:
        if unread and self._client.status == "running":
            # One message for all. Cancelled one by one, each would make room for the next to start.
            with suppress(OSError):
                self._executor.shutdown(wait=False)  # type: ignore[attr-defined]
            self._executor = self._client.get_executor(pure=False)


def _lost() -> WorkerError:
    return WorkerError("lost the connection to the Dask scheduler")


def serialise(shared: Any) -> bytes:
    """Unlike pickle, cloudpickle sends the code of a class that a script or notebook defines."""
    pickled: bytes = import_extra("cloudpickle", "dask").dumps(shared)
    return pickled


@contextmanager
def connect(address: str) -> Iterator[Any]:
    distributed = import_extra("distributed", "dask")
    if address.startswith(("tls://", "wss://")):
        _check_tls(distributed, address)
    with _unlogged():
        try:
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise InputError(f"{address!r} is not a scheduler's address: {error}") from None
        except OSError:
            raise WorkerError(
                f"no Dask scheduler answered at {address} within {CONNECT_SECONDS} seconds"
            ) from None
        except Exception as error:  # each of Dask's transports fails in its own way
            raise WorkerError(f"cannot connect to {address}: {error}") from None
        try:
            yield client
        finally:
            with suppress(OSError, futures.CancelledError):  # its scheduler may be gone
                client.close()


def _check_tls(distributed: Any, address: str) -> None:
    try:
        context = distributed.Security().get_connection_args("client")["ssl_context"]
    except (OSError, ValueError) as error:
        raise InputError(f"cannot use Dask's TLS set-up for {address}: {error}") from None
    if context is None:
        raise InputError(
            f"{address} needs TLS: give Dask's configuration distributed.comm.tls.ca-file,"
            " and that section's client.cert and client.key"
        )


@contextmanager
def _unlogged() -> Iterator[None]:
    """A client logs tracebacks about the same troubles that reach the caller as a WorkerError."""
    with ExitStack() as restoring:
        for logger in map(logging.getLogger, ("distributed.client", "distributed.batched")):
            restoring.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield


def entry_point() -> Callable[[bytes, bytes, bytes], object]:
    """What a task calls.

    A nested function is sent whole, not by name, and its arguments are plain bytes. So it runs
    on a worker with any release or none, where it can say what is wrong.
    """
    wanted = __version__

    def wordsworth_job(key: bytes, pickled: bytes, call: bytes) -> object:
        import distributed

        try:
            found = import_module("wordsworth").__version__
            module = import_module("wordsworth.parallel.cluster")
        except ImportError as error:
            trouble = str(error)
        else:
            if found == wanted:
                return module.perform_until_cancelled(key, pickled, call)
            trouble = f"it has {found}"
        raise ImportError(
            f"the Dask worker at {distributed.get_worker().address} does not have this release of"
            f" wordsworth ({trouble}): install {wanted} on every machine",
            name="wordsworth",
        )

    return wordsworth_job


def perform_until_cancelled(key: bytes, pickled: bytes, call: bytes) -> executors.Answer:
    """Dask never interrupts a running task. It only marks it, also when its client has died."""
    distributed = import_extra("distributed", "dask")
    worker = distributed.get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    stop, finished = StopFlag(), threading.Event()

    def watch() -> None:
        while not finished.wait(TICK_SECONDS):
            if task.state == "cancelled" or worker.status.name in ("closing", "closed"):
                stop.set()

    threading.Thread(target=watch, name="wordsworth", daemon=True).start()
    try:
        job, item = pickle.loads(call)
        answer = executors.perform(key, pickled, job, item, stop)
    finally:
        finished.set()
    if stop.is_set():  # a cancelled task may be wanted again, and half an answer must not pass
        raise distributed.Reschedule
    return answer
