"""The part of a Dask pool that runs on a worker."""

import pickle
import threading
from collections.abc import Callable
from importlib import import_module

from wordsworth import __version__
from wordsworth._core import StopFlag
from wordsworth.errors import import_extra
from wordsworth.parallel import executors
from wordsworth.parallel.pool import TICK_SECONDS


def entry_point() -> Callable[[bytes, bytes, bytes], object]:
    """What a task calls.

    A nested function is sent whole, not by name, and its arguments are plain bytes. So it runs
    on a worker with any release or none, where it can say what is wrong.
    """
    wanted = __version__

    def wordsworth_job(key: bytes, packed: bytes, call: bytes) -> object:
        import distributed

        try:
            found = import_module("wordsworth").__version__
            module = import_module("wordsworth.parallel.cluster_worker")
        except ImportError as error:
            trouble = str(error)
        else:
            if found == wanted:
                return module.perform_until_cancelled(key, packed, call)
            trouble = f"it has {found}"
        raise ImportError(
            f"the Dask worker at {distributed.get_worker().address} does not have this release of"
            f" wordsworth ({trouble}): install {wanted} on every machine",
            name="wordsworth",
        )

    return wordsworth_job


def perform_until_cancelled(key: bytes, packed: bytes, call: bytes) -> executors.Answer:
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
        answer = executors.perform(key, packed, job, item, stop)
    finally:
        finished.set()
    if stop.is_set():  # a cancelled task may be wanted again, and half an answer must not pass
        raise distributed.Reschedule
    return answer
