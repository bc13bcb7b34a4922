"""A pool on a concurrent.futures executor."""

import threading
from concurrent.futures import ThreadPoolExecutor

from wordsworth.parallel import executors
from wordsworth.parallel.opening import open_pool
from wordsworth.parallel.pool import Done


class Counting(ThreadPoolExecutor):
    carried = 0

    def submit(self, function, key, pickled, *more):
        self.carried += bool(pickled)
        return super().submit(function, key, pickled, *more)


def test_a_slow_job_does_not_idle_the_other_workers():
    last_has_run = threading.Event()

    def job(_, __, item):
        return last_has_run.wait(20) if item == 0 else item == 200 and last_has_run.set()

    with ThreadPoolExecutor(2) as executor, open_pool(None, 2, executor) as pool:
        first = next(event for event in pool.run(job, range(201)) if isinstance(event, Done))
    assert first.result is True


def test_the_shared_object_is_sent_again_only_to_a_worker_that_lacks_it():
    def job(shared, _, item):
        if item == 50:
            executors.unpickled.clear()  # as if the worker were replaced
        return shared + item

    with Counting(1) as executor, open_pool(1000, 1, executor) as pool:
        events = [*pool.run(job, range(200))]
    assert [event.result for event in events if isinstance(event, Done)] == [*range(1000, 1200)]
    assert executor.carried < 30
