"""Making the crew that a caller asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wordsworth.errors import InputError
from wordsworth.workers.crew import Crew
from wordsworth.workers.threads import ThreadCrew


@contextmanager
def hire(shared: Any, size: int, executor: Any = None) -> Iterator[Crew]:
    """`executor` is None for threads, a scheduler's address, a Dask client or an Executor."""
    if executor is None:
        yield ThreadCrew(shared, size)
        return
    from wordsworth.workers import cluster, executors  # a local search starts faster without

    if isinstance(executor, str):
        with cluster.connect(executor) as client:
            yield cluster.ClusterCrew(shared, client)
    elif hasattr(executor, "get_executor"):
        yield cluster.ClusterCrew(shared, executor)
    elif hasattr(executor, "submit"):
        yield executors.ExecutorCrew(shared, executor, size)
    else:
        raise InputError(f"executor must be an Executor, a Dask client or an address: {executor!r}")
