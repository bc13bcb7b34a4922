"""The terminal: results on standard output, notes and progress on standard error."""

from __future__ import annotations

import functools
import re
import sys
import time
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

import click

from wordsworth.text import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

NOTHING_FOUND, BAD_INPUT, FAILURE, INTERRUPTED = 1, 2, 3, 130  # exit statuses
UNFINISHED = NOTHING_FOUND
QUIET_SECONDS = 0.7
_WARNINGS = "wordsworth.warnings"


def note(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    note(f"warning: {message}")
    if context := click.get_current_context(silent=True):
        context.meta.setdefault(_WARNINGS, []).append(f"warning: {message}")


def warnings_so_far() -> list[str]:
    """For a command that clears the screen, and so must show them again."""
    return list(click.get_current_context().meta.get(_WARNINGS, ()))


def with_flags(message: str, command: click.Command | None) -> str:
    """Turn the keywords that a library message names into a command's flags."""
    flags = {"lexicon": "--words"}
    for parameter in command.params if command else []:
        flags[str(parameter.name)] = parameter.opts[0]
        flags |= {flag.lstrip("-").replace("-", "_"): flag for flag in parameter.opts}
        if parameter.secondary_opts:
            message = message.replace(f"`{parameter.name}=False`", parameter.secondary_opts[0])

    def flag_for(found: re.Match[str]) -> str:
        keyword, value = found.groups()
        if keyword not in flags:
            return found[0]
        return flags[keyword] if value is None else f"{flags[keyword]} {value}"

    return re.sub(r"`(\w+)(?:='([^`]*)')?`", flag_for, message)


def console() -> Console:
    """For results. Nothing that it prints is read as markup."""
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit with status 1

    wide = None if sys.stdout.isatty() else 200
    return Plain(markup=False, highlight=False, emoji=False, width=wide)


@functools.cache
def _notes_console() -> Console:
    """One for all that moves, so that a bar and a spinner can show together."""
    from rich.console import Console

    return Console(stderr=True)


def thinking() -> AbstractContextManager[object]:
    """Shows a spinner, but only on a terminal."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.live import Live
    from rich.spinner import Spinner

    spinner = Spinner("line", "Thinking")
    return Live(spinner, console=_notes_console(), transient=True, redirect_stdout=False)


def wipe(terminal: Console) -> None:
    """Clear the screen, and the lines that have scrolled off it."""
    if terminal.is_dumb_terminal:
        terminal.line(2 * terminal.height)
    else:
        terminal.clear()
        print("\x1b[3J", end="", flush=True)


def duration(seconds: float) -> str:
    for unit, size in (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {unit}"
    return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"


class ProgressBar:
    """Shows progress and time left, but only on a terminal and once the work has lasted a while."""

    def __init__(self, activity: str) -> None:
        self._activity, self._wanted = activity, sys.stderr.isatty()
        self._started = self._measured_since = self._quiet_since = time.monotonic()
        self._first_fraction: float | None = None
        self._bar: Progress | None = None

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def update(self, fraction: float | None, detail: str = "") -> None:
        """Where there is no telling what `fraction` is done, it shows the time so far."""
        now = time.monotonic()
        if self._first_fraction is None:  # resumed work starts part of the way in
            self._first_fraction, self._measured_since = fraction, now
        if not self._wanted or now < self._quiet_since + QUIET_SECONDS:
            return
        timing, gained = (
            duration(now - self._started),
            (fraction or 0) - (self._first_fraction or 0),
        )
        if fraction and gained > 0:
            timing = f"{duration((now - self._measured_since) * (1 - fraction) / gained)} left"
        bar = self._bar or self._show(is_measured=fraction is not None)
        bar.update(bar.task_ids[0], completed=fraction, detail=f"{timing}  {detail}")

    def count(self, done: int, total: int) -> None:
        self.update(done / total, f"{done:,} of {total:,}")

    def _show(self, *, is_measured: bool) -> Progress:
        from rich import progress  # slow to import, and most runs are short

        self._bar = progress.Progress(
            self._activity,
            progress.BarColumn(24 if is_measured else 10),
            progress.TaskProgressColumn(),
            "{task.fields[detail]}",
            console=_notes_console(),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._bar.add_task("", total=1 if is_measured else None, detail="")
        self._bar.start()
        return self._bar

    def hide(self) -> None:
        """Make way for other output. The bar comes back after the next quiet spell."""
        if self._bar:
            self._bar.stop()
        self._bar, self._quiet_since = None, time.monotonic()
