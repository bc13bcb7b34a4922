"""What to do when rules have no model yet: whether to train, and whom to tell.

Strategies ask for their values from deep inside a game, and a user's own may wrap ours. So the
choice is made around the game, for the thread that plays it, and is not handed down.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from wordsworth.validation import OnProgress, boolean

LOGGER = logging.getLogger("wordsworth")


class FirstUse(NamedTuple):
    told: set[tuple[str, str]]  # the notices given so far, each with what it was about
    skip_training: bool | None = None  # None leaves it to the environment
    threads: int | None = None
    progress: OnProgress | None = None
    quiet: bool = False

    def may_train(self) -> bool:
        if self.skip_training is None:
            return os.environ.get("WORDSWORTH_SKIP_TRAINING", "") in ("", "0")
        return not self.skip_training

    def tell(self, notice: str, about: str) -> None:
        if (notice, about) not in self.told:
            self.told.add((notice, about))
            if not self.quiet:
                LOGGER.warning(notice)  # the lowest level that Python shows unasked


_USUAL = FirstUse(told=set())
_current = ContextVar("first_use", default=_USUAL)


def first_use() -> FirstUse:
    return _current.get()


@contextmanager
def on_first_use(choices: FirstUse) -> Iterator[None]:
    token = _current.set(choices)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def skipping_training(*, skip_training: bool) -> Iterator[None]:
    """For the public keyword, which can ask to skip, and otherwise leaves things as they are."""
    choices = first_use()
    if boolean("skip_training", skip_training):
        choices = choices._replace(skip_training=True)
    with on_first_use(choices):
        yield
