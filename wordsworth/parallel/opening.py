"""Opening the pool that a caller asked for."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from wordsworth.parallel.pool import Executor, Pool
from wordsworth.parallel.threads import ThreadPool
from wordsworth.validation import refuse

PoolOpener = Callable[[object], AbstractContextManager[Pool]]  # takes the jobs' shared object


def checked_executor(executor: Executor | str | None) -> Executor | str | None:
    if not (executor is None or isinstance(executor, str) or hasattr(executor, "submit")):
        refuse("executor", "an Executor, a Dask client or a scheduler's address", executor)
    return executor


def pickler_for(executor: Executor | str | None) -> Callable[[object], bytes]:
    """How the shared object will be serialised."""
    import pickle

    from wordsworth.parallel import cluster

    is_dask = isinstance(executor, str) or hasattr(executor, "get_executor")
    return cluster.serialise if is_dask else pickle.dumps


@contextmanager
def connected(executor: Executor | str | None) -> Iterator[Executor | None]:
    """A client in place of a scheduler's address, so that several pools can share it."""
    if not isinstance(executor, str):
        yield executor
        return
    from wordsworth.parallel import cluster  # a local search starts faster without

    with cluster.connect(executor) as client:
        yield client


@contextmanager
def open_pool(shared: object, size: int, executor: Executor | str | None) -> Iterator[Pool]:
    """Threads, unless there is an executor, a Dask client or a scheduler's address."""
    if executor is None:
        yield ThreadPool(shared, size)
        return
    import pickle  # a local search starts faster without these

    from wordsworth.parallel import cluster, executors

    if isinstance(executor, str):
        with cluster.connect(executor) as client:
            yield cluster.DaskPool(shared, client)
    elif hasattr(executor, "get_executor"):
        yield cluster.DaskPool(shared, executor)
    else:
        yield executors.ExecutorPool(pickle.dumps(shared), executor, size)
