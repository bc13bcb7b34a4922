"""For the commands that use a model: the short training's flag, bar and notices."""

import logging

import click

from wordsworth.cli.terminal import ProgressBar, note, with_flags
from wordsworth.engine.store import LOGGER, Models
from wordsworth.validation import OnProgress

_NOTICE = "wordsworth.notice"

skip_training_option = click.option(
    "--skip-training",
    is_flag=True,
    help="If these rules have no model yet, do not wait for a short training.",
)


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


def show_notices() -> OnProgress:
    """Until the command ends. Returns what shows a short training's progress."""
    context, bar = click.get_current_context(), _TrainingBar()
    notices = _Notices(context)
    LOGGER.addHandler(notices)
    context.call_on_close(lambda: LOGGER.removeHandler(notices))
    context.call_on_close(bar.hide)
    return bar.show


def shown_models(*, skip_training: bool) -> Models:
    return Models(skip_training=skip_training, progress=show_notices())
