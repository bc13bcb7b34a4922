"""Making the pool that a caller asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wordsworth.errors import InputError
from wordsworth.parallel.pool import Pool
from wordsworth.parallel.threads import ThreadPool


@contextmanager
def open_pool(shared: Any, size: int, executor: Any = None) -> Iterator[Pool]:
    """`executor` is None for threads, a scheduler's address, a Dask client or an Executor."""
    if executor is None:
        yield ThreadPool(shared, size)
        return
    from wordsworth.parallel import cluster, executors  # a local search starts faster without

    if isinstance(executor, str):
        with cluster.connect(executor) as client:
            yield cluster.DaskPool(shared, client)
    elif hasattr(executor, "get_executor"):
        yield cluster.DaskPool(shared, executor)
    elif hasattr(executor, "submit"):
        yield executors.ExecutorPool(shared, executor, size)
    else:
        raise InputError(f"executor must be an Executor, a Dask client or an address: {executor!r}")
