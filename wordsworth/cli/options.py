"""Building commands from groups of options."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import click

from wordsworth.validation import whole_number

Command = Callable[..., Any]
Option = Callable[[Command], Command]


def option_group(name: str, build: Callable[..., object], *options: Option) -> Option:
    """Add options whose values reach the command as one parameter, made by `build`.

    `build` is a function or a class whose annotations name those values. An option may
    itself be a group.
    """

    members = inspect.get_annotations(build).keys() - {"return"}

    def add_to(command: Command) -> Command:
        @functools.wraps(command)
        def grouped(**values: object) -> object:
            group = build(**{member: values.pop(member) for member in members})
            return command(**values, **{name: group})

        decorated: Command = grouped
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return add_to


text_or_json = click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", help="Default: text."
)
threads_option = click.option("--threads", type=int, metavar="N", help="Default: all cores.")
seed_option = click.option("--seed", type=int, default=0, metavar="N", help="Default: 0.")
scheduler_option = click.option(
    "--scheduler", "executor", metavar="ADDRESS", help="Run on a Dask cluster."
)


def refuse_together(values_by_flag: dict[str, object]) -> None:
    used = [flag for flag, value in values_by_flag.items() if value]
    if len(used) > 1:
        raise click.UsageError(f"{' and '.join(used)} cannot be used together")


def from_one(flag: str, number: int, most: int) -> int:
    """People count seats, rows and games from 1, and the library from 0."""
    return whole_number(flag, number, 1, most) - 1


def optional_from_one(flag: str, number: int | None, most: int) -> int | None:
    return None if number is None else from_one(flag, number, most)
