"""The wordsworth command. Each subcommand parses and prints; the library decides."""

import functools
import gc
import importlib
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

import click

from wordsworth import __version__
from wordsworth.cli.files import STDOUT, check_files
from wordsworth.cli.terminal import BAD_INPUT, FAILURE, INTERRUPTED, note, warn, with_flags
from wordsworth.errors import WordsworthError, WorkerError
from wordsworth.kernels import enumeration

# Each is a module here, imported only when it is run.
COMMANDS = (
    "squares", "fill", "candidates", "census", "words", "check", "stable", "score", "solve", "play",
    "serve", "hint", "review", "strategies", "match", "tournament", "compare", "plan", "train",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command_named(cmd_name)


@functools.cache
def _command_named(name: str) -> click.Command | None:
    if name not in COMMANDS:
        return None
    command: click.Command = importlib.import_module(f"wordsworth.cli.{name}").command
    perform = command.callback
    assert perform

    def perform_safely(**values: object) -> object:
        check_files()
        return perform(**values)

    command.callback = perform_safely
    return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message=f"%(version)s, {enumeration.instruction_set()} kernels")
def wordsworth() -> None:
    """Find word squares, and play the game whose perfect score is one."""


def run(arguments: Sequence[str]) -> int:
    """Run a command, turning every expected failure into one line and an exit status."""

    def in_its_terms(message: object) -> str:
        return with_flags(str(message), _command_named(arguments[0]))

    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn(in_its_terms(message))
            with wordsworth.make_context("wordsworth", list(arguments) or ["--help"]) as context:
                status = wordsworth.invoke(context)
        sys.stdout.flush()
        return status or 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as head, has seen enough
        _discard_output()
        return 0
    except click.ClickException as error:
        return _fail(" ".join(error.format_message().split()), BAD_INPUT)
    except WordsworthError as error:
        return _fail(in_its_terms(error), FAILURE if isinstance(error, WorkerError) else BAD_INPUT)
    except MemoryError:
        return _fail("out of memory", FAILURE)
    except OSError as error:
        _discard_output()
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}", FAILURE)


def _fail(message: str, status: int) -> int:
    note(f"wordsworth: {message}")
    return status


def _discard_output() -> None:
    """Keep Python from failing again at exit, on output that cannot be written."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    if sys.stderr is None:  # closed; print would send notes to standard output instead
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115 (it lasts as long as the process)
    for stream in (sys.stdin, sys.stdout):
        if stream and hasattr(stream, "reconfigure"):
            # Files and pipes get UTF-8 whatever the locale; a terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up, as for Ctrl-C
    status = run(sys.argv[1:])
    _discard_output()
    os.dup2(sys.stderr.fileno(), STDOUT)  # what a strategy prints at exit is no part of a report
    gc.freeze()  # spares Python a last search for garbage, which only delays the exit
    sys.exit(status)
