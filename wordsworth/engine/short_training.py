"""The short training that rules get on first use, when no model fits them: done once, and kept.

course.py says how many games it has, and lessons.py plays them.
"""

import threading
from dataclasses import dataclass, field
from functools import lru_cache

from wordsworth.engine import notices
from wordsworth.engine.cache import (
    Buffer,
    cached_tables,
    discard,
    is_cached,
    one_at_a_time,
    stored_tables,
)
from wordsworth.engine.course import Course
from wordsworth.engine.first_use import FirstUse
from wordsworth.parallel.pool import worker_count
from wordsworth.validation import reporter


@dataclass(frozen=True, eq=False)
class Learned:
    name: str
    parts: list[memoryview]  # the tables, phases and network of each kind of caller in turn


@dataclass
class _Shelf:
    """Holds a course's result for this process, which may have no cache to hold it."""

    learned: Learned | None
    training: threading.Lock = field(default_factory=threading.Lock)


def short_weights(course: Course, choices: FirstUse) -> Learned | None:
    """None if the course has not been taken, and may not be now."""
    shelf = _shelf(course)
    if shelf.learned is None and choices.may_train():
        with shelf.training:
            shelf.learned = shelf.learned or Learned(course.name, _train(course, choices))
    return shelf.learned


@lru_cache(maxsize=8)
def _shelf(course: Course) -> _Shelf:
    parts = stored_tables(course.name)
    return _Shelf(Learned(course.name, parts) if parts else None)


def _train(course: Course, choices: FirstUse) -> list[memoryview]:
    """Take the lessons that are missing, after waiting for any other run that is at them."""
    choices.tell(notices.TRAINING, about=course.name)
    lessons, report = course.trials() + course.lessons(), reporter(choices.progress)
    work = sum(lesson.work for lesson in lessons)

    def report_other_run() -> None:
        report(sum(lesson.work for lesson in lessons[:-1] if is_cached(lesson.name)), work)

    def take_lessons() -> list[Buffer]:
        from wordsworth.engine.lessons import Lessons  # a warm cache does without numpy

        return Lessons(course, worker_count("threads", choices.threads), report).take_all()

    with one_at_a_time(course.name, report_other_run):
        parts = cached_tables(course.name, take_lessons)
        for lesson in lessons:
            discard(lesson.name)
    report(work, work)
    return parts
