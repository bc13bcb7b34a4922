"""How far a pool of threads runs ahead of a slow job, how it sizes its jobs, and how it stops."""

import subprocess
import sys
import threading
from contextlib import closing

import pytest

from wordsworth.parallel import threads
from wordsworth.parallel.pool import BatchSizer, Done
from wordsworth.parallel.threads import JOBS_AHEAD, RESULTS_AHEAD, ThreadPool


@pytest.mark.parametrize(("output", "ahead"), [("", RESULTS_AHEAD), ("grid\n", JOBS_AHEAD)])
def test_jobs_run_ahead_of_a_slow_one_as_far_as_memory_allows(monkeypatch, output, ahead):
    monkeypatch.setattr(threads, "TICK_SECONDS", 0.01)
    released, finished = threading.Event(), []

    def job(_, context, item):
        if item == 0:
            assert released.wait(60)
        elif output:
            context.emit(output)
        finished.append(item)

    with closing(ThreadPool(None, 2).run(job, range(1000))) as events:
        while len(finished) < 2 * ahead - 1:
            assert next(events) is None
        for _ in range(10):
            assert next(events) is None
        assert finished == list(range(1, 2 * ahead))
        released.set()
        assert [event.item for event in events if isinstance(event, Done)] == list(range(1000))


def test_a_few_cheap_tasks_do_not_make_a_long_job():
    pool = ThreadPool(None, 2)
    sizer = BatchSizer(pool, most=1024)
    for _ in range(50):
        sizer.observe(1, pool.job_seconds)
    for _ in range(5):
        sizer.observe(sizer.next_size(10**6), 0.0)
    assert sizer.next_size(10**6) == 1
    for _ in range(200):
        sizer.observe(sizer.next_size(10**6), 0.0)
    assert sizer.next_size(10**6) == 1024


# Python hears a signal after any call of a C function, such as the one that takes a lock.
INTERRUPTED_EVERYWHERE = """
import sys, time
from wordsworth.parallel.threads import ThreadPool

def job(_, context, item):
    for text in "ab":
        context.emit(text)
        time.sleep(0.001)

def interrupt_after(calls):
    def count(frame, event, argument):
        nonlocal calls
        calls -= event == "c_return"
        if calls < 0:
            raise KeyboardInterrupt
    return count

for calls in range(40):
    events = ThreadPool(None, 1).run(job, range(50))
    next(events)
    try:
        sys.setprofile(interrupt_after(calls))
        list(events)
    except KeyboardInterrupt:
        continue
    sys.exit("it was never interrupted")
"""


def test_ctrl_c_at_any_moment_stops_the_pool():
    subprocess.run([sys.executable, "-c", INTERRUPTED_EVERYWHERE], timeout=60, check=True)
