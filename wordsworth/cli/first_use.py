"""For the commands that use learned values: the short training's flag, bar and notices."""

import functools
import logging

import click

from wordsworth.cli.options import Command
from wordsworth.cli.terminal import ProgressBar, note, with_flags
from wordsworth.engine.first_use import LOGGER, FirstUse, on_first_use

_NOTICE = "wordsworth.notice"


class _Notices(logging.Handler):
    def __init__(self, context: click.Context) -> None:
        super().__init__()
        self.context = context

    def emit(self, record: logging.LogRecord) -> None:
        notice = with_flags(record.getMessage(), self.context.command)
        self.context.meta[_NOTICE] = notice = notice.replace("`train`", "wordsworth train")
        note(notice)


class _TrainingBar:
    """Made only once training starts, which in a game may be long after the command did."""

    bar: ProgressBar | None = None

    def show(self, done: int, total: int) -> None:
        if done == total:
            self.hide()
        else:
            self.bar = self.bar or ProgressBar("Training")
            self.bar.update(done / total)

    def hide(self) -> None:
        if self.bar:
            self.bar.hide()


def latest_notice() -> list[str]:
    """That of the values in use, if there is one: for a command that clears the screen."""
    notice = click.get_current_context().meta.get(_NOTICE)
    return [notice] if notice else []


def first_use_option(command: Command) -> Command:
    @click.option(
        "--skip-training",
        is_flag=True,
        help="If these rules have no model yet, do not wait for a short training.",
    )
    @functools.wraps(command)
    def with_notices(*, skip_training: bool, **values: object) -> object:
        bar, notices = _TrainingBar(), _Notices(click.get_current_context())
        choices = FirstUse(told=set(), skip_training=skip_training or None, progress=bar.show)
        LOGGER.addHandler(notices)
        try:
            with on_first_use(choices):
                return command(**values)
        finally:
            LOGGER.removeHandler(notices)
            bar.hide()

    return with_notices
