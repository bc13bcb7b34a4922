"""A pool on a Dask cluster."""

import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wordsworth.errors import InputError, WorkerError
from wordsworth.extras import import_extra
from wordsworth.parallel.executors import ExecutorPool

CONNECT_SECONDS = 4
RECOUNT_SECONDS = 5


class DaskPool(ExecutorPool):
    def __init__(self, shared: Any, client: Any) -> None:
        super().__init__(shared, client.get_executor(pure=False), 1)
        self._client, self._counted_at, self._warned = client, -float("inf"), False
        # As a task's result it goes to each worker once. Unlike scattered data, the scheduler
        # can make it again when the workers that hold it die.
        self._packed = client.submit(bytes, self._packed, pure=False)

    @property
    def size(self) -> int:
        """Workers come and go, so they are counted again now and then."""
        if time.monotonic() > self._counted_at + RECOUNT_SECONDS:
            self._check_alive()
            threads = sum(self._client.nthreads().values())
            if not threads and not self._warned:
                self._warned = True
                warnings.warn("the cluster has no workers yet: waiting for one", stacklevel=1)
            self._size, self._counted_at = max(1, threads), time.monotonic()
        return self._size

    def _check_alive(self) -> None:
        if self._client.status != "running":
            raise WorkerError("lost the connection to the Dask scheduler")


@contextmanager
def connect(address: str) -> Iterator[Any]:
    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address!r} is not a scheduler's address: {error}") from None
    except OSError:
        raise WorkerError(
            f"no Dask scheduler answered at {address} within {CONNECT_SECONDS} seconds"
        ) from None
    with client:
        yield client
